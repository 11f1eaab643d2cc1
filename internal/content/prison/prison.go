// Package prison is the game's own cast: the guards, machines, weapons and furniture of the prison.
package prison

import (
	"sync"

	"cellblock/internal/content"
	"cellblock/internal/content/prison/looks"
	"cellblock/internal/content/prison/sounds"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
)

// Cast is the one value that serves a whole process.
func Cast() *game.Cast { return cast() }

var cast = sync.OnceValue(func() *game.Cast {
	return content.Cast{Rules: rules(), Looks: looks.New(), Words: words(), Sounds: sounds.Bank()}.Build()
})

// The prison's own effects, besides those that the rules ask for.
const (
	blood      game.EffectKind = "blood"
	explosion  game.EffectKind = "explosion"
	railStreak game.EffectKind = "rail"
	hotStreak  game.EffectKind = "beam"
	mendStreak game.EffectKind = "mend"
)

func rules() game.Cast {
	lasts := func(seconds float64, sound string) *game.EffectDef {
		return &game.EffectDef{Frames: game.Sequence{{Seconds: seconds}}, Sound: sound}
	}
	return game.Cast{
		Name: "prison", Player: player(), Actors: actors(), Props: props(), Spare: 64,
		Weapons: weapons(), Ammo: ammo(), Missiles: missiles(), Powers: powers(),
		Effects: map[game.EffectKind]*game.EffectDef{
			game.Tracer: lasts(0.1, ""), game.Muzzle: lasts(0.1, ""), game.Spark: lasts(0.25, ""), blood: lasts(0.3, ""),
			game.Deflect: lasts(0.25, "deflect"), explosion: lasts(0.6, "explosion"), game.Arrival: lasts(0.6, "arrival"), game.Restock: lasts(0.6, "arrival"),
			railStreak: lasts(0.45, ""), hotStreak: lasts(0.25, ""), mendStreak: lasts(0.6, "arrival"),
		},
		Difficulties: map[game.Difficulty]*game.DifficultyDef{
			game.Easy:   {Things: level.EasyGames, Damage: 0.3, LowHealthDamage: 0.5, Pace: 1.5, Ammo: 1.5},
			game.Normal: {Things: level.NormalGames, Damage: 1, LowHealthDamage: 0.6, Pace: 1, Ammo: 1},
			game.Hard:   {Things: level.HardGames, Damage: 1.25, LowHealthDamage: 1, Pace: 0.75, Ammo: 1},
		},
		Sounds: map[game.EventKind]string{
			game.DoorOpened: "door-open", game.DoorClosed: "door-close", game.LiftStarted: "lift-start", game.LiftStopped: "lift-stop",
			game.NeedsKey: "locked", game.NeedsSwitch: "locked", game.NeedsKill: "locked", game.Switched: "switch",
			game.FoundSecret: "secret", game.NoAmmo: "empty", game.Took: "pickup",
		},
	}
}

// body is the size that our level formats build for, or less tall.
func body(height float64) level.Body {
	b := level.Player(geom.Vec3{})
	b.Height = min(b.Height, height)
	return b
}

func player() game.PlayerDef {
	const kind = "prisoner"
	start := game.Loadout{Health: 100, Gear: game.Gear{Absorbs: armourShare, Weapons: game.SetOf(Fists, Pistol), Weapon: Pistol}}
	start.Ammo[Bullets] = 40
	least := start
	least.Health = 70
	return game.PlayerDef{
		Kind: kind, Armour: 100, Eye: level.EyeHeight, Strafe: 1, Reach: 1.3, ReachDown: 1, ReachUp: 1.4,
		Start: start, Least: least, Raise: 0.2, Lower: 0.12,
		// The launcher is too dangerous to be a surprise while there is a gun.
		Fallbacks: []game.Weapon{Chaingun, Shotgun, Pistol, Railgun, Launcher, Fists},
		ActorDef: game.ActorDef{
			Health: 100, Girth: level.PlayerRadius, Height: level.PlayerHeight, Body: body(level.PlayerHeight), Speed: 6, Wound: blood,
			DeathSounds: []string{kind + "-death"},
			States: game.States{
				game.Stand:  {step(game.Idle, game.Forever)},
				game.Walk:   {step(game.Walking, game.Forever)},
				game.Strike: {step(game.Attacking, 0.25)},
				game.Pain:   {sounding(step(game.Flinching, 0.15), kind+"-pain")},
				game.Die:    {step(game.Falling, 0.5), step(game.Lying, 1.5), step(game.Fading, 0.5)},
			},
		},
	}
}

// step is a state. The looks go by its activity, and by its pose if it is given one.
func step(doing game.Activity, seconds float64) game.Step {
	return game.Step{Doing: doing, Seconds: seconds}
}

func sounding(s game.Step, sound string) game.Step {
	s.Sound = sound
	return s
}

func words() *content.Words {
	return &content.Words{
		Pickups: map[level.Kind]string{
			"bandage": "a bandage", "medkit": "a medkit", "pistol": "a pistol", "shotgun": "the shotgun", "launcher": "the launcher",
			"chaingun": "the chaingun", "railgun": "the railgun",
			"overcharge": "an overcharge: triple damage", "forcefield": "a forcefield: nothing can hurt you", "adrenaline": "adrenaline: quick feet and deadly fists",
			"red-key": "the red key", "blue-key": "the blue key", "yellow-key": "the yellow key",
		},
		Tips: map[level.Kind]string{
			"guard":    "He stops to aim: move, and he misses.",
			"hound":    "Back away as you fire. The shotgun is best.",
			"drone":    "Its bolts are slow: step sideways.",
			"sentry":   "Its turret turns slowly: circle it, or use cover.",
			"enforcer": "His shield opens once he has fired.",
			"charger":  "Step aside, then shoot it from behind.",
			"mender":   "It raises the fallen: shoot it first.",
			"sniper":   "Leave the beam when it turns white.",
			"warden":   "Keep moving, and away from walls.",
			"overseer": "Circle it, and find the gaps.",
		},
		Difficulties: map[game.Difficulty]content.Difficulty{
			game.Easy:   {Name: "Easy", Note: "Fewer enemies, and they hurt less."},
			game.Normal: {Name: "Normal", Note: "As it is meant to be played."},
			game.Hard:   {Name: "Hard", Note: "More enemies, quicker and harsher."},
		},
	}
}
