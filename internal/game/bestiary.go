package game

import "cellblock/level"

// The stages of death, in seconds.
const (
	fallTime = 0.5
	lieTime  = 8.0
	fadeTime = 1.5
)

// A species is a kind of actor. Lengths are metres and times are seconds.
type species struct {
	health        int
	girth, height float64 // of the cylinder that shots hit
	hover         float64
	bulky         bool // walls stop it at its own size, not at a player's
	wound         EffectKind
	fall          float64
	drops         level.Kind

	speed  float64
	turn   float64 // radians a second, of what it aims with
	turret bool    // it aims apart from the way that it faces
	shield bool
	keeps  float64 // it comes no nearer than this to a foe in sight
	weaves bool    // at that distance it moves from side to side
	flinch float64
	poise  float64 // after one flinch, how long until it can be made to flinch again
	// stages are its attacks as it loses health, each stage's taken in turn.
	stages [][]attack
}

// An attack is a warning, then one shot or a burst, then a rest.
type attack struct {
	shot
	within  float64 // the farthest foe that it is begun on
	windUp  float64
	repeats int     // shots after the first
	recover float64 // after each shot
	rest    float64 // before the next wind-up; up to half as long again, by chance
}

func (s *species) hostile() bool { return len(s.stages) > 0 }

func only(a attack) [][]attack { return [][]attack{{a}} }

var bestiary = map[level.Kind]*species{
	Prisoner:     {girth: level.PlayerRadius, height: level.PlayerHeight, wound: Blood},
	level.Barrel: {health: 15, girth: 0.4, height: 1.1, wound: Spark},

	// Shoot first: any hit spoils its aim. It aims where its foe just was, so a sidestep beats it too.
	level.Guard: {
		health: 30, girth: 0.4, height: 1.75, wound: Blood, fall: fallTime, drops: level.Bullets,
		speed: 2.6, turn: 7, keeps: 6, flinch: 0.35,
		stages: only(attack{shot: shot{count: 1, scatter: 0.06, damage: 7, reach: 40}, within: 20, windUp: 0.7, recover: 0.3, rest: 1}),
	},
	// Stop it on its way in, or back away from the bite.
	level.Hound: {
		health: 30, girth: 0.45, height: 0.9, wound: Spark, fall: fallTime,
		speed: 5.2, turn: 9, keeps: 1.4, flinch: 0.25,
		stages: only(attack{shot: shot{melee: true, count: 1, damage: 8, reach: 1.9}, within: 1.8, windUp: 0.4, recover: 0.3, rest: 0.5}),
	},
	// Step out of the way of its bolts.
	level.Drone: {
		health: 45, girth: 0.45, height: 0.6, hover: 1.15, wound: Spark, fall: fallTime,
		speed: 2.4, turn: 6, keeps: 8, weaves: true, flinch: 0.25, poise: 1.5,
		stages: only(attack{shot: shot{missile: Bolt, speed: 7, count: 1, damage: 12}, within: 22, windUp: 0.6, recover: 0.3, rest: 1.3}),
	},
	// Too tough to outshoot in the open: duck out of sight for its burst, or outrun its turret.
	level.Sentry: {
		health: 105, girth: 0.6, height: 1.3, wound: Spark, fall: 0.8, drops: level.Bullets,
		speed: 1.2, turn: 1.1, turret: true, keeps: 9, flinch: 0.2, poise: 4,
		stages: only(attack{shot: shot{missile: Slug, speed: 15, count: 1, scatter: 0.03, damage: 5}, within: 24, windUp: 0.9, repeats: 3, recover: 0.15, rest: 1.6}),
	},
	// Get round the shield, blast it, or fire while it has the shield aside to shoot.
	level.Enforcer: {
		health: 75, girth: 0.5, height: 1.9, wound: Blood, fall: 0.6, drops: level.Shells,
		speed: 2, turn: 1.5, shield: true, keeps: 3, flinch: 0.7, poise: 2.5,
		stages: only(attack{shot: shot{count: 5, fan: 0.11, scatter: 0.02, damage: 4, reach: 16}, within: 9, windUp: 1, recover: 0.8, rest: 1}),
	},
	// Fans of bolts, then rockets, then both in a hurry. It reels as each stage ends.
	level.Warden: {
		health: 1500, girth: 0.85, height: 2.6, bulky: true, wound: Spark, fall: 1.5,
		speed: 1.8, turn: 2.5, keeps: 7, flinch: 0.2, poise: 6,
		stages: [][]attack{
			{{shot: wardenBolts(3), within: 30, windUp: 0.9, recover: 0.5, rest: 1.1}},
			{{shot: wardenRocket, within: 30, windUp: 1.1, recover: 0.6, rest: 1}},
			{
				{shot: wardenBolts(5), within: 30, windUp: 0.7, repeats: 1, recover: 0.5, rest: 1},
				{shot: wardenRocket, within: 30, windUp: 0.9, recover: 0.5, rest: 1},
			},
		},
	},
}

var wardenRocket = shot{missile: Rocket, speed: 9, count: 1, damage: 30}

func wardenBolts(count int) shot {
	return shot{missile: Bolt, speed: 8, count: count, fan: 0.16 * float64(count-1), damage: 15}
}
