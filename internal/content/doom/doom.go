// Package doom is the cast of Doom and Doom II: their monsters, weapons, pickups and decorations.
//
// Sprites and poses are named as a WAD's lumps are, and sounds likewise but for the leading DS. The figures
// follow published descriptions of the game, and the tables give them in Doom's own units.
package doom

import (
	"math"
	"sync"

	"cellblock/internal/art"
	"cellblock/internal/content"
	"cellblock/internal/game"
	audio "cellblock/internal/sound"
	"cellblock/level"
	"cellblock/level/format/wad"
)

// Doom's units, in ours.
const (
	unit    = wad.Unit
	tic     = wad.Tic
	perTic  = unit / tic
	degree  = math.Pi / 180
	gravity = unit / (tic * tic)
)

// Cast is the cast with the looks and sounds of some WAD, which may be nil if nothing is to be shown.
func Cast(looks art.Looks, sounds audio.Bank) *game.Cast {
	return content.Cast{Rules: rules(), Looks: looks, Sounds: sounds, Words: words()}.Build()
}

func rules() game.Cast {
	c := game.Cast{
		Name: "doom", Player: player(), Spare: 256,
		Actors: map[level.Kind]*game.ActorDef{}, Props: map[level.Kind]*game.PropDef{},
		Weapons: weapons(), Ammo: ammo(), Powers: powers(), Missiles: missiles(), Effects: effects(),
		Friction: -math.Log(29.0/32) / tic, // a body keeps 29/32 of its speed each tic
		Difficulties: map[game.Difficulty]*game.DifficultyDef{
			game.Easiest: {Things: level.EasyGames, Damage: 0.5, LowHealthDamage: 1, Pace: 2, Ammo: 2},
			game.Easy:    {Things: level.EasyGames, Damage: 1, LowHealthDamage: 1, Pace: 2, Ammo: 1},
			game.Normal:  {Things: level.NormalGames, Damage: 1, LowHealthDamage: 1, Pace: 2, Ammo: 1},
			game.Hard:    {Things: level.HardGames, Damage: 1, LowHealthDamage: 1, Pace: 2, Ammo: 1},
			game.Hardest: {Things: level.HardGames, Damage: 1, LowHealthDamage: 1, Ammo: 2, Fast: true, Respawn: 12},
		},
		Sounds: map[game.EventKind]string{
			game.DoorOpened: "DOROPN", game.DoorClosed: "DORCLS", game.LiftStarted: "PSTART", game.LiftStopped: "PSTOP",
			game.NeedsKey: "OOF", game.Switched: "SWTCHN", game.Took: "ITEMUP",
		},
		MoverSounds: map[string]map[game.EventKind]string{
			"fast-door": {game.DoorOpened: "BDOPN", game.DoorClosed: "BDCLS"},
			"floor":     {game.LiftStarted: "STNMOV", game.DoorOpened: "STNMOV", game.DoorClosed: "STNMOV"},
			"crusher":   {game.LiftStarted: "STNMOV"},
		},
	}
	for _, t := range things() {
		if t.actor != nil {
			c.Actors[t.kind] = t.actor
		} else {
			c.Props[t.kind] = t.prop
		}
	}
	return c
}

// A thing is one kind, which is an actor or else a prop.
type thing struct {
	number int // in a WAD's THINGS; 0 for one that appears only in play
	kind   level.Kind
	actor  *game.ActorDef
	prop   *game.PropDef
}

func things() (all []thing) {
	for _, m := range monsters() {
		all = append(all, thing{number: m.number, kind: m.kind, actor: m.def()})
	}
	for _, group := range [][]thing{fixtures(), lastLevel(), marks(), pickups(), decorations()} {
		all = append(all, group...)
	}
	return all
}

// KindOf is the kind of a thing's number, or empty. The first player's start and the teleport landing
// have none, since they become part of the level itself.
func KindOf(number int) level.Kind { return kinds()[number] }

var kinds = sync.OnceValue(func() map[int]level.Kind {
	kinds := map[int]level.Kind{}
	for _, t := range things() {
		if t.number != 0 {
			kinds[t.number] = t.kind
		}
	}
	return kinds
})

func body(radius, height float64) level.Body {
	return level.Body{Radius: radius * unit, Height: height * unit, Step: 24 * unit, Gravity: gravity}
}

// mass is ActorDef.Mass for one of Doom's, where a point of damage moves a mass of 100 by an eighth of a unit a tic.
func mass(doom float64) float64 { return doom / 12.5 / perTic }

func player() game.PlayerDef {
	start := game.Loadout{Health: 100, Gear: game.Gear{Absorbs: greenArmour, Weapons: game.SetOf(Fist, Pistol), Weapon: Pistol}}
	start.Ammo[Bullets] = 50
	figure := func(doing game.Activity, text string, actions ...game.Action) game.Sequence {
		return script("PLAY", doing, text, actions...)
	}
	// A runner falls off the least step, and so clears a gap that is not deep. Only the fastest lift is kept up with.
	runner := body(16.1, 56)
	runner.Cling = 5 * unit
	lies := func(pose string) game.Sequence { return figure(game.Lying, pose+"35") }
	return game.PlayerDef{
		Kind: "marine", Armour: 100, Eye: 41 * unit, ArmouredFeet: true, Strafe: 40.0 / 50,
		// Doom's bodies are squares, which touch from farther off at their corners.
		Reach: 42 * unit, ReachDown: 32 * unit, ReachUp: 57 * unit,
		Start: start, Least: game.Loadout{Health: 1}, Raise: 15 * tic, Lower: 15 * tic,
		Fallbacks: []game.Weapon{PlasmaGun, SuperShotgun, Chaingun, Shotgun, Pistol, Chainsaw, RocketLauncher, BFG, Fist},
		ActorDef: game.ActorDef{
			// A little over 16 in radius, since a gap of exactly 32 is a barrier.
			Health: 100, Girth: 18 * unit, Height: 56 * unit, Body: runner, Mass: mass(100), Speed: 50.0 / 3 * perTic,
			Wound: blood, DeathSounds: []string{"PLDETH"},
			States: game.States{
				game.Stand:  figure(game.Idle, "A"),
				game.Walk:   looped(game.Walk, figure(game.Walking, "ABCD4")),
				game.Strike: figure(game.Attacking, "F6* E12"),
				game.Pain:   figure(game.Flinching, "G8!", sound("PLPAIN")),
				game.Die:    append(figure(game.Falling, "HIJKLM10"), lies("N")...),
				game.Burst:  append(figure(game.Falling, "O5! PQRSTUV5", sound("SLOP")), lies("W")...),
			},
		},
	}
}
