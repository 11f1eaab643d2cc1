package doom

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level/geom"
)

// The weapons, in the order in which a player cycles through them.
const (
	Fist game.Weapon = iota + 1
	Chainsaw
	Pistol
	Shotgun
	SuperShotgun
	Chaingun
	RocketLauncher
	PlasmaGun
	BFG
)

// The sorts of ammunition.
const (
	Bullets game.Ammo = iota + 1
	Shells
	Rockets
	Cells
)

func ammo() []game.AmmoDef {
	return []game.AmmoDef{
		Bullets: {Name: "bullets", Capacity: 200},
		Shells:  {Name: "shells", Capacity: 50},
		Rockets: {Name: "rockets", Capacity: 50},
		Cells:   {Name: "cells", Capacity: 300},
	}
}

const (
	bulletReach = 2048 * unit
	anyDistance = 1e4 // metres: a shot is heard wherever sound can get to
)

// pellets is bullets of 5 to 15 damage that stray by up to some degrees.
func pellets(count int, degrees float64, sound string) game.Shot {
	return game.Shot{Count: count, Damage: 5, Dice: 3, Scatter: degrees * degree, Triangular: true, Reach: bulletReach, Sound: sound}
}

// missile is a shot of 1 to 8 times some damage, at a speed in units a tic.
func missile(kind game.Missile, damage int, speed float64, sound string) game.Shot {
	return game.Shot{Missile: kind, Damage: damage, Dice: 8, Speed: speed * perTic, Reach: bulletReach, Sound: sound}
}

// weapons keep Doom's rates of fire. But all except the BFG fire as the trigger is pulled, and take their
// wind-up afterwards: a terminal and its link add delay enough.
func weapons() []game.WeaponDef {
	shoot, refire := game.Shoot, game.Refire
	bullet, buckshot := pellets(1, 5.6, "PISTOL"), pellets(20, 11.2, "DSHTGN")
	bullet.AccurateFirst, buckshot.Stray = true, 7.1*degree
	punch := game.Shot{Melee: true, UsesStrength: true, Damage: 2, Dice: 10, Reach: 64 * unit, HitSound: "PUNCH"}
	saw := game.Shot{Melee: true, Damage: 2, Dice: 10, Reach: 65 * unit, Sound: "SAWFUL", HitSound: "SAWHIT"}

	all := make([]game.WeaponDef, BFG+1)
	for w, row := range map[game.Weapon]struct {
		name          string
		slot          int
		ammo          game.Ammo
		cost          int
		shot          game.Shot
		sprite, flash string
		strike        string // its last step is the one that a held trigger skips
		actions       []game.Action
	}{
		Fist:     {"fist", 1, 0, 0, punch, "PUNG", "", "C4! D5 C4 B4 A0!", []game.Action{shoot, refire}},
		Chainsaw: {"chainsaw", 1, 0, 0, saw, "SAWG", "", "AB4! B0!", []game.Action{shoot, refire}},
		Pistol:   {"pistol", 2, Bullets, 1, bullet, "PISG", "PISF", "B6!/A C4 B4 A0!", []game.Action{shoot, refire}},
		Shotgun:  {"shotgun", 3, Shells, 1, pellets(7, 5.6, "SHOTGN"), "SHTG", "SHTF", "A4!/A A3/B BC5 D4 CB5 A3 A3 A7!", []game.Action{shoot, refire}},
		SuperShotgun: {
			"super-shotgun", 3, Shells, 2, buckshot, "SHT2", "SHT2", "A4!/I A3/J BC7 D7! E7 F7! G6 H6! A3 A5!",
			[]game.Action{shoot, sound("DBOPN"), sound("DBLOAD"), sound("DBCLS"), refire},
		},
		Chaingun:       {"chaingun", 4, Bullets, 1, bullet, "CHGG", "CHGF", "A4!/A B4!/B B0!", []game.Action{shoot, shoot, refire}},
		RocketLauncher: {"rocket-launcher", 5, Rockets, 1, missile(rocket, 20, 20, "RLAUNC"), "MISG", "MISF", "B3!/A B3/B B3/C B3/D B8 B0!", []game.Action{shoot, refire}},
		PlasmaGun:      {"plasma-gun", 6, Cells, 1, missile(plasma, 5, 25, "PLASMA"), "PLSG", "PLSF", "A3!/A B20!", []game.Action{shoot, refire}},
		BFG:            {"bfg", 7, Cells, 40, missile(bfgBall, 100, 25, ""), "BFGG", "BFGF", "A20! B10/A B6!/B B4 B20!", []game.Action{sound("BFG"), shoot, refire}},
	} {
		strike := script(row.sprite, game.Attacking, row.strike, row.actions...)
		for i := range strike {
			if flash := &strike[i].Flash; flash.Pose != "" {
				flash.Sprite, flash.Bright = row.flash, true
			}
		}
		all[w] = game.WeaponDef{
			Name: row.name, Slot: row.slot, Ammo: row.ammo, Cost: row.cost, Shot: row.shot, Noise: anyDistance,
			Cycle:  strike[:len(strike)-1].Seconds(),
			States: game.States{game.Stand: frames(row.sprite, "A"), game.Strike: strike},
		}
	}
	all[Chainsaw].RaiseSound, all[Chainsaw].States[game.Stand] = "SAWUP", looped(game.Stand, script("SAWG", game.Idle, "C4! D4", sound("SAWIDL")))
	all[Chainsaw].NoKnockback = true
	all[Chainsaw].Cycle /= 2 // these two fire twice in a strike
	all[Chaingun].Cycle /= 2
	return all
}

// sprayRays is the BFG's second blow: forty rays, fanned over a quarter turn from where its player
// now stands, the way that the ball flew. Each finds its own height.
func sprayRays(g *game.Game, self game.Ref) {
	const rays, reach = 40, 1024 * unit
	blast := g.Actor(self)
	slot := blast.KilledBy.Slot()
	if slot == game.Nobody {
		return
	}
	eye := g.Players[slot].EyeAt()
	for ray := range rays {
		along := geom.Heading(blast.Facing + 90*degree*(float64(ray)/rays-0.5))
		victim, nearest := game.Ref(0), reach
		for r, a := range g.Targets(slot) {
			way := a.At.Sub(eye).XY()
			if depth := way.Dot(along); depth > 0 && depth < nearest && math.Abs(way.Cross(along)) < a.Def.Girth && game.CanAimAt(&g.World, eye, a) {
				victim, nearest = r, depth
			}
		}
		if a := g.Actor(victim); a != nil {
			damage := 0
			for range 15 {
				damage += 1 + int(8*g.Roll())
			}
			g.Emit(game.Event{Kind: game.Impact, Who: victim, By: blast.KilledBy, At: a.At.Add(geom.Vec3{Z: a.Height / 4}), From: eye, Name: "bfg", Effect: bfgRay})
			g.Hurt(victim, game.Blow{By: blast.KilledBy, From: eye, Damage: damage, Cause: "bfg"})
		}
	}
}
