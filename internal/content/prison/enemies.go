package prison

import (
	"cellblock/internal/game"
	"cellblock/level"
)

// The sequences of the enemies that have their own.
const (
	struck  game.Label = "struck"
	mending game.Label = "mending"
)

// bestiary is tuned so that whoever stands still in a crowd dies, however well they aim: nearly every
// attack hits a still target, and every one misses a player who moves during its warning.
func bestiary() map[level.Kind]enemy {
	return map[level.Kind]enemy{
		// It aims where its foe just was, so a sidestep beats it. The first hit spoils its aim, but not the next.
		"guard": {
			ActorDef: game.ActorDef{Health: 45, Girth: 0.4, Height: 1.75, Wound: blood, Drops: "bullets", Speed: 2.8, Turn: 7, Standoff: 7, Strafes: true, FlinchCooldown: 2},
			flinch:   0.3, fall: 0.5,
			stages: only(attack{Shot: game.Shot{Scatter: 0.025, Stray: 0.01, Damage: 12, Reach: 40, AimsLate: true}, within: 24, windUp: 0.7, recover: 0.3, rest: 0.9}),
		},
		// Back away from the bite.
		"hound": {
			ActorDef: game.ActorDef{Health: 45, Girth: 0.45, Height: 0.9, Wound: game.Spark, Speed: 5.2, Turn: 9, Standoff: 1.4, FlinchCooldown: 1.5},
			flinch:   0.2, fall: 0.5,
			stages: only(attack{Shot: game.Shot{Melee: true, Damage: 14, Reach: 1.9}, within: 1.8, windUp: 0.4, recover: 0.3, rest: 0.4}),
		},
		// Step out of the way of its bolts, which still come after it has died.
		"drone": {
			ActorDef: game.ActorDef{Health: 60, Girth: 0.45, Height: 0.6, Hover: 1.15, Wound: game.Spark, Speed: 2.4, Turn: 6, Standoff: 8, Strafes: true, FlinchCooldown: 2.5},
			flinch:   0.2, fall: 0.5,
			stages: only(attack{Shot: game.Shot{Missile: bolt, Speed: 8, Damage: 13}, within: 24, windUp: 0.6, repeats: 1, recover: 0.25, rest: 1.2}),
		},
		// Too tough to outshoot in the open: duck out of sight for its burst, or outrun its turret.
		"sentry": {
			ActorDef: game.ActorDef{Health: 180, Girth: 0.6, Height: 1.3, Wound: game.Spark, Drops: "bullets", Speed: 1.2, Turn: 1.1, Turret: true, Standoff: 9},
			fall:     0.8,
			stages:   only(attack{Shot: game.Shot{Missile: slug, Speed: 14, Scatter: 0.02, Stray: 0.01, Damage: 7}, within: 24, windUp: 0.9, repeats: 4, recover: 0.15, rest: 1.4}),
		},
		// Its shield opens only once it has fired: sidestep the shot and answer it, get round, or blast it.
		"enforcer": {
			ActorDef: game.ActorDef{Health: 130, Girth: 0.5, Height: 1.9, Wound: blood, Drops: "shells", Speed: 2.2, Turn: 1.5, Shield: 1.1, Standoff: 4, FlinchCooldown: 4},
			flinch:   0.5, fall: 0.6,
			stages: only(attack{Shot: game.Shot{Count: 5, Fan: 0.06, Scatter: 0.01, Stray: 0.01, Damage: 6, Reach: 16, AimsLate: true}, within: 10, windUp: 0.9, recover: 1, rest: 0.6}),
		},
		// Its beam follows its foe, then stops and turns white: that is the moment to be elsewhere.
		"sniper": {
			ActorDef: game.ActorDef{Health: 90, Girth: 0.35, Height: 1.85, Wound: blood, Drops: "bullets", Speed: 2, Turn: 5, Standoff: 38, WakeRange: 36},
			fall:     0.5,
			stages:   only(attack{Shot: beam(40), within: 40, windUp: 0.9, lock: 0.55, recover: 0.5, rest: 1.2}),
		},
		"mender":   mender(),
		"charger":  charger(),
		"warden":   warden(),
		"overseer": overseer(),
	}
}

func beam(damage int) game.Shot { return game.Shot{Damage: damage, Reach: 60, Streak: hotStreak} }

// fan is a row of bolts, an angle apart.
func fan(count int, apart float64) game.Shot {
	return game.Shot{Missile: bolt, Speed: 8, Count: count, Fan: apart * float64(count-1) / 2, Damage: 20}
}

// mender hangs back and raises the fallen, so it has to be reached first.
func mender() enemy {
	const kind, reach = "mender", 14
	raising := attack{does: game.Mend(reach, mendStreak), windUp: 0.8, recover: 0.4, rest: 0.8}
	return enemy{
		ActorDef: game.ActorDef{
			Health: 150, Girth: 0.45, Height: 1.5, Hover: 0.3, Wound: game.Spark, Speed: 3, Turn: 6, Standoff: 14, Strafes: true, FlinchCooldown: 4,
			States: game.States{mending: raising.steps(kind)},
		},
		flinch: 0.2, fall: 0.5, hunts: game.Tend(reach, mending), final: true,
		stages: only(attack{Shot: fan(1, 0), within: 20, windUp: 0.7, recover: 0.3, rest: 1.8}),
	}
}

// charger is armoured in front and runs in a straight line. Step aside, and shoot it from behind or
// while it reels from a wall.
func charger() enemy {
	const kind = "charger"
	run, skid := fixed(step(game.WindingUp, 1.3), "charging"), fixed(step(game.Attacking, 1), "")
	run.Sound, run.Do, run.Each = kind+"-attack", game.Rest(0.6), game.Rush(12, 30, struck, game.Reel)
	return enemy{
		ActorDef: game.ActorDef{
			Health: 200, Girth: 0.75, Height: 1.5, Wound: game.Spark, Drops: "shells", Speed: 3, Turn: 2.2, Shield: 0.8, Standoff: 7,
			States: game.States{struck: {skid}, game.Reel: {sounding(fixed(step(game.Flinching, 2), ""), kind+"-pain")}},
		},
		fall:   0.7,
		stages: only(attack{within: 14, windUp: 0.6, then: game.Sequence{fixed(step(game.WindingUp, 0.35), ""), run, skid}}),
	}
}

// warden fires fans of bolts, then rockets, then both in a hurry. It reels as each stage ends.
func warden() enemy {
	rocket := game.Shot{Missile: rocket, Speed: 10, Damage: 45}
	return enemy{
		ActorDef: game.ActorDef{Health: 2100, Girth: 0.85, Height: 2.6, Body: largeBody(0.75, 2.6), Shrinks: true, Boss: true, Wound: game.Spark, Speed: 1.8, Turn: 2.5, Standoff: 7},
		fall:     1.5, final: true,
		stages: [][]attack{
			{{Shot: fan(3, 0.32), within: 30, windUp: 0.8, repeats: 1, recover: 0.45, rest: 0.7}},
			{{Shot: rocket, within: 30, windUp: 0.9, repeats: 1, recover: 0.6, rest: 0.7}},
			{
				{Shot: fan(5, 0.32), within: 30, windUp: 0.7, repeats: 1, recover: 0.5, rest: 0.7},
				{Shot: rocket, within: 30, windUp: 0.8, repeats: 1, recover: 0.5, rest: 0.7},
			},
		},
	}
}

// overseer has a sniper's beam, a hose of slugs and walls of bolts, and calls drones as it weakens.
func overseer() enemy {
	stare := attack{Shot: beam(50), within: 40, windUp: 0.8, lock: 0.55, recover: 0.4, rest: 0.5}
	hose := attack{Shot: game.Shot{Missile: slug, Speed: 13, Scatter: 0.02, Damage: 7}, within: 40, windUp: 0.8, repeats: 9, recover: 0.14, rest: 0.7}
	wall := attack{Shot: fan(7, 0.3), within: 40, windUp: 0.8, repeats: 1, recover: 0.7, rest: 0.7}
	call := attack{does: game.Summon("drone", 3), within: 40, windUp: 0.7, recover: 0.4, rest: 0.3}
	return enemy{
		ActorDef: game.ActorDef{
			Health: 3000, Girth: 1.25, Height: 2.5, Hover: 0.4, Body: largeBody(1.1, 2.9), Shrinks: true, Boss: true, Wound: game.Spark,
			Speed: 2, Turn: 3, Standoff: 11, Strafes: true, WakeRange: 30,
		},
		fall: 2, final: true,
		stages: [][]attack{{hose, stare}, {call, wall, stare, hose}, {call, stare, stare, wall, hose}},
	}
}
