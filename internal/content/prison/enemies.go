package prison

import (
	"cmp"
	"fmt"

	"cellblock/internal/game"
	"cellblock/level"
)

// An enemy is a row of the bestiary, from which its states are made. Times are seconds.
type enemy struct {
	game.ActorDef
	flinch, fall float64
	stages       [][]attack // as it loses health; each stage's are taken in turn
}

// An attack is a warning, then one shot or a burst, then a rest.
type attack struct {
	game.Shot
	within  float64 // metres to the farthest foe that it is begun on
	windUp  float64
	repeats int     // shots after the first
	recover float64 // after each shot
	rest    float64 // before the next wind-up; up to half as long again, by chance
}

func only(a attack) [][]attack { return [][]attack{{a}} }

func bestiary() map[level.Kind]enemy {
	wardenRocket := game.Shot{Missile: rocket, Speed: 9, Damage: 30}
	wardenBolts := func(count int) game.Shot {
		return game.Shot{Missile: bolt, Speed: 8, Count: count, Fan: 0.16 * float64(count-1), Damage: 15}
	}
	large := body(2.6)
	large.Radius, large.Height = 0.75, 2.6
	return map[level.Kind]enemy{
		// Shoot first: any hit spoils its aim. It aims where its foe just was, so a sidestep beats it too.
		"guard": {
			ActorDef: game.ActorDef{Health: 30, Girth: 0.4, Height: 1.75, Wound: blood, Drops: "bullets", Speed: 2.6, Turn: 7, Keeps: 6},
			flinch:   0.35, fall: 0.5,
			stages: only(attack{Shot: game.Shot{Scatter: 0.06, Stray: 0.03, Damage: 7, Reach: 40, Lags: true}, within: 20, windUp: 0.7, recover: 0.3, rest: 1}),
		},
		// Stop it on its way in, or back away from the bite.
		"hound": {
			ActorDef: game.ActorDef{Health: 30, Girth: 0.45, Height: 0.9, Wound: game.Spark, Speed: 5.2, Turn: 9, Keeps: 1.4},
			flinch:   0.25, fall: 0.5,
			stages: only(attack{Shot: game.Shot{Melee: true, Damage: 8, Reach: 1.9}, within: 1.8, windUp: 0.4, recover: 0.3, rest: 0.5}),
		},
		// Step out of the way of its bolts.
		"drone": {
			ActorDef: game.ActorDef{Health: 45, Girth: 0.45, Height: 0.6, Hover: 1.15, Wound: game.Spark, Speed: 2.4, Turn: 6, Keeps: 8, Weaves: true, Poise: 1.5},
			flinch:   0.25, fall: 0.5,
			stages: only(attack{Shot: game.Shot{Missile: bolt, Speed: 7, Damage: 12}, within: 22, windUp: 0.6, recover: 0.3, rest: 1.3}),
		},
		// Too tough to outshoot in the open: duck out of sight for its burst, or outrun its turret.
		"sentry": {
			ActorDef: game.ActorDef{Health: 105, Girth: 0.6, Height: 1.3, Wound: game.Spark, Drops: "bullets", Speed: 1.2, Turn: 1.1, Turret: true, Keeps: 9, Poise: 4},
			flinch:   0.2, fall: 0.8,
			stages: only(attack{Shot: game.Shot{Missile: slug, Speed: 15, Scatter: 0.03, Stray: 0.015, Damage: 5}, within: 24, windUp: 0.9, repeats: 3, recover: 0.15, rest: 1.6}),
		},
		// Get round the shield, blast it, or fire while it has the shield aside to shoot.
		"enforcer": {
			ActorDef: game.ActorDef{Health: 75, Girth: 0.5, Height: 1.9, Wound: blood, Drops: "shells", Speed: 2, Turn: 1.5, Shield: 1.1, Keeps: 3, Poise: 2.5},
			flinch:   0.7, fall: 0.6,
			stages: only(attack{Shot: game.Shot{Count: 5, Fan: 0.11, Scatter: 0.02, Stray: 0.01, Damage: 4, Reach: 16, Lags: true}, within: 9, windUp: 1, recover: 0.8, rest: 1}),
		},
		// Fans of bolts, then rockets, then both in a hurry. It reels as each stage ends.
		"warden": {
			ActorDef: game.ActorDef{Health: 1500, Girth: 0.85, Height: 2.6, Body: large, Squeezes: true, Boss: true, Wound: game.Spark, Speed: 1.8, Turn: 2.5, Keeps: 7, Poise: 6},
			flinch:   0.2, fall: 1.5,
			stages: [][]attack{
				{{Shot: wardenBolts(3), within: 30, windUp: 0.9, recover: 0.5, rest: 1.1}},
				{{Shot: wardenRocket, within: 30, windUp: 1.1, recover: 0.6, rest: 1}},
				{
					{Shot: wardenBolts(5), within: 30, windUp: 0.7, repeats: 1, recover: 0.5, rest: 1},
					{Shot: wardenRocket, within: 30, windUp: 0.9, recover: 0.5, rest: 1},
				},
			},
		},
	}
}

func actors() map[level.Kind]*game.ActorDef {
	all := map[level.Kind]*game.ActorDef{"barrel": barrel()}
	for kind, e := range bestiary() {
		all[kind] = e.def(string(kind))
	}
	return all
}

// def adds what all the prison's enemies have in common. Each has sounds named KIND-wake, -wind-up,
// -attack, -pain and -death.
func (e enemy) def(kind string) *game.ActorDef {
	const reelTime, lieTime, fadeTime = 1.2, 8, 1.5
	d := e.ActorDef
	d.Enemy, d.Side, d.Think, d.Flinch, d.Stages = true, "prison", game.Track, 1, len(e.stages)
	d.Body, d.Notices = cmp.Or(d.Body, body(d.Hover+d.Height)), cmp.Or(d.Notices, 24)
	d.WakeSounds, d.DeathSounds = []string{kind + "-wake"}, []string{kind + "-death"}
	stand, walk := step(kind, game.Idle, game.Forever), step(kind, game.Walking, game.Forever)
	stand.Each, walk.Each = game.Hunt, game.Hunt
	d.States = game.States{
		game.Stand: {stand},
		game.Walk:  {walk},
		game.Pain:  {sounding(step(kind, game.Flinching, e.flinch), kind+"-pain")},
		game.Reel:  {sounding(step(kind, game.Flinching, reelTime), kind+"-pain")},
		game.Die:   {step(kind, game.Falling, e.fall), step(kind, game.Lying, lieTime), step(kind, game.Fading, fadeTime)},
	}
	for stage, attacks := range e.stages {
		for _, a := range attacks {
			label := game.Label(fmt.Sprint("attack-", len(d.Attacks)+1))
			d.Attacks = append(d.Attacks, game.Attack{Label: label, Stage: stage, Within: a.within, Melee: a.Melee})
			d.States[label] = a.steps(kind)
		}
	}
	return &d
}

func (a attack) steps(kind string) game.Sequence {
	a.Sound = cmp.Or(a.Sound, kind+"-attack")
	steps := game.Sequence{sounding(step(kind, game.WindingUp, a.windUp), kind+"-wind-up")}
	shot := step(kind, game.Attacking, a.recover)
	shot.Do = game.Fire(a.Shot)
	for range a.repeats {
		steps = append(steps, shot)
	}
	shot.Do = game.All(game.Rest(a.rest), shot.Do)
	return append(steps, shot)
}

func barrel() *game.ActorDef {
	const fuse = 0.15 // seconds, so that a chain is seen to run
	burst, blast := step("barrel", game.Falling, 0), rocketBlast()
	blast.Damage, blast.Wild = 100, true
	burst.Do = game.Detonate(*blast)
	return &game.ActorDef{
		Health: 15, Girth: 0.4, Height: 1.1, Body: body(1.1), Wound: game.Spark, Explosive: true,
		States: game.States{game.Stand: {step("barrel", game.Idle, game.Forever)}, game.Die: {step("barrel", game.Falling, fuse), burst}},
	}
}
