package doom

import "cellblock/internal/game"

// The missiles. Each bursts in the effect of the same name.
const (
	rocket        game.Missile = "rocket"
	plasma        game.Missile = "plasma"
	bfgBall       game.Missile = "bfg-ball"
	impBall       game.Missile = "imp-ball"
	cacodemonBall game.Missile = "cacodemon-ball"
	baronBall     game.Missile = "baron-ball"
	mancubusBall  game.Missile = "mancubus-ball"
	spiderPlasma  game.Missile = "arachnotron-plasma"
	plainMissile  game.Missile = "revenant-missile"
	homingMissile game.Missile = "revenant-homer"
)

// The effects, besides those and the ones that the rules ask for.
const (
	blood     game.EffectKind = "blood"
	smoke     game.EffectKind = "smoke"
	bfgRay    game.EffectKind = "bfg-ray"
	spawnFire game.EffectKind = "spawn-fire"
)

type missileRow struct {
	radius        float64
	flying, burst game.Sequence
	sound         string
}

func missileRows() map[game.Missile]missileRow {
	revenants := missileRow{11, frames("FATB", "AB2*"), frames("FBXP", "A8* B6* C4*"), "BAREXP"}
	explosion := frames("MISL", "B8* C6* D4*")
	return map[game.Missile]missileRow{
		rocket:        {11, frames("MISL", "A*"), explosion, "BAREXP"},
		plasma:        {13, frames("PLSS", "AB6*"), frames("PLSE", "ABCDE4*"), "FIRXPL"},
		bfgBall:       {13, frames("BFS1", "AB4*"), nil, "RXPLOD"}, // it leaves an actor, which is what is seen
		impBall:       {6, frames("BAL1", "AB4*"), frames("BAL1", "CDE6*"), "FIRXPL"},
		cacodemonBall: {6, frames("BAL2", "AB4*"), frames("BAL2", "CDE6*"), "FIRXPL"},
		baronBall:     {6, frames("BAL7", "AB4*"), frames("BAL7", "CDE6*"), "FIRXPL"},
		mancubusBall:  {6, frames("MANF", "AB4*"), explosion, "FIRXPL"},
		spiderPlasma:  {13, frames("APLS", "AB5*"), frames("APBX", "ABCDE5*"), "FIRXPL"},
		plainMissile:  revenants,
		homingMissile: revenants,
	}
}

// explosion is a blast that loses a point of damage with each unit of distance on the plan. The brain
// of the last level, in its pit, can be hurt no other way.
func explosion(damage int) *game.Blast {
	return &game.Blast{Damage: damage, Radius: float64(damage) * unit, SelfDamage: 1, HurtsAllies: true, IgnoresHeight: true}
}

func missiles() map[game.Missile]*game.MissileDef {
	const life = 30 // seconds
	all := map[game.Missile]*game.MissileDef{}
	for kind, row := range missileRows() {
		all[kind] = &game.MissileDef{Radius: row.radius * unit, Life: life, Frames: row.flying, Impact: game.EffectKind(kind)}
	}
	all[rocket].Blast = explosion(128)
	all[bfgBall].Spawns = bfgBlast
	all[homingMissile].Homing, all[homingMissile].Trail = 16.875*degree/(4*tic), smoke
	return all
}

func effects() map[game.EffectKind]*game.EffectDef {
	all := map[game.EffectKind]*game.EffectDef{
		game.Muzzle:  {Frames: game.Sequence{{Seconds: 4 * tic}}}, // only a light
		game.Spark:   {Frames: frames("PUFF", "A4* BCD4"), Rise: perTic},
		game.Arrival: {Frames: frames("TFOG", "ABABCDEFGHIJ6*"), Sound: "TELEPT"},
		game.Restock: {Frames: frames("IFOG", "ABABCDE6*"), Sound: "ITMBK"},
		blood:        {Frames: frames("BLUD", "CBA6"), Rise: -perTic},
		smoke:        {Frames: frames("PUFF", "BCBCD4"), Rise: perTic},
		bfgRay:       {Frames: frames("BFE2", "ABCD8*")},
		spawnFire:    {Frames: frames("FIRE", "ABCDEFGH4*"), Sound: "TELEPT"},
	}
	for kind, row := range missileRows() {
		all[game.EffectKind(kind)] = &game.EffectDef{Frames: row.burst, Sound: row.sound}
	}
	return all
}
