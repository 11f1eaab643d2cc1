package doom

import (
	"cellblock/internal/game"
	"cellblock/level"
)

// The powers.
const (
	Invulnerability game.Power = iota + 1
	Berserk
	Invisibility
	RadiationSuit
	LightGoggles
)

func powers() []game.PowerDef {
	return []game.PowerDef{
		Invulnerability: {Name: "invulnerability", Seconds: 30, Boost: game.Boost{Invulnerable: true}},
		Berserk:         {Name: "berserk", Boost: game.Boost{Strength: 10}},
		Invisibility:    {Name: "invisibility", Seconds: 60, Boost: game.Boost{Unseen: true}},
		RadiationSuit:   {Name: "suit", Seconds: 60, Boost: game.Boost{HazardProof: true}},
		LightGoggles:    {Name: "goggles", Seconds: 120, Boost: game.Boost{NightVision: true}},
	}
}

// The share of a blow that each armour stops.
const greenArmour, blueArmour = 1.0 / 3, 1.0 / 2

type pickupRow struct {
	number         int
	kind           level.Kind
	words          string // after "Picked up"
	sprite, script string
	game.Pickup
}

func pickupRows() []pickupRow {
	type gives = game.Pickup
	rounds := func(of game.Ammo, count int) gives { return gives{Ammo: []game.Rounds{{Of: of, Count: count}}} }
	weapon := func(w game.Weapon, with gives) gives {
		with.Weapon, with.Sound = w, "WPNUP"
		return with
	}
	bonus := func(item gives) gives {
		item.MostHealth, item.MostArmour, item.Always, item.Counted = 200, 200, true, true
		return item
	}
	artifact := func(item gives) gives {
		item.Counted, item.Sound = true, "GETPOW"
		return item
	}
	const blink = "A10 B10*"
	return []pickupRow{
		{2011, "stimpack", "a stimpack", "STIM", "A", gives{Health: 10}},
		{2012, "medikit", "a medikit", "MEDI", "A", gives{Health: 25}},
		{2014, "health-bonus", "a health bonus", "BON1", "ABCDCB6", bonus(gives{Health: 1})},
		{2015, "armour-bonus", "an armour bonus", "BON2", "ABCDCB6", bonus(gives{Armour: 1, Absorbs: greenArmour})},
		{2018, "green-armour", "light armour", "ARM1", "A6 B7*", gives{Armour: 100, Absorbs: greenArmour}},
		{2019, "blue-armour", "heavy armour", "ARM2", "A6 B6*", gives{Armour: 200, MostArmour: 200, Absorbs: blueArmour}},

		{2013, "soulsphere", "a soul sphere: 100 health", "SOUL", "ABCDCB6*", artifact(bonus(gives{Health: 100}))},
		{83, "megasphere", "a megasphere: full health and armour", "MEGA", "ABCD6*", artifact(bonus(gives{Health: 200, Armour: 200, Absorbs: blueArmour}))},
		{2022, "invulnerability", "invulnerability", "PINV", "ABCD6*", artifact(gives{Power: Invulnerability})},
		{2023, "berserk", "a berserk pack: fists of ten times the strength", "PSTR", "A*", artifact(gives{Power: Berserk, Health: 100, Selects: Fist})},
		{2024, "invisibility", "partial invisibility", "PINS", "ABCD6*", artifact(gives{Power: Invisibility})},
		{2025, "suit", "a suit against burning floors", "SUIT", "A*", gives{Power: RadiationSuit, Sound: "GETPOW"}},
		{2026, "map", "a map of the level", "PMAP", "ABCDCB6*", artifact(gives{Map: true})},
		{2045, "goggles", "night goggles", "PVIS", "A6* B6", artifact(gives{Power: LightGoggles})},

		{2007, "clip", "a clip", "CLIP", "A", rounds(Bullets, 10)},
		{2048, "bullet-box", "a box of bullets", "AMMO", "A", rounds(Bullets, 50)},
		{2008, "shells", "shells", "SHEL", "A", rounds(Shells, 4)},
		{2049, "shell-box", "a box of shells", "SBOX", "A", rounds(Shells, 20)},
		{2010, "rocket", "a rocket", "ROCK", "A", rounds(Rockets, 1)},
		{2046, "rocket-box", "a box of rockets", "BROK", "A", rounds(Rockets, 5)},
		{2047, "cell", "a cell", "CELL", "A", rounds(Cells, 20)},
		{17, "cell-pack", "a pack of cells", "CELP", "A", rounds(Cells, 100)},
		{8, "backpack", "a backpack: room for twice the ammunition", "BPAK", "A", gives{
			Pack: true, Ammo: []game.Rounds{{Of: Bullets, Count: 10}, {Of: Shells, Count: 4}, {Of: Rockets, Count: 1}, {Of: Cells, Count: 20}},
		}},

		{2005, "chainsaw", "the chainsaw", "CSAW", "A", weapon(Chainsaw, gives{})},
		{2001, "shotgun", "the shotgun", "SHOT", "A", weapon(Shotgun, rounds(Shells, 8))},
		{82, "super-shotgun", "the super shotgun", "SGN2", "A", weapon(SuperShotgun, rounds(Shells, 8))},
		{2002, "chaingun", "the chaingun", "MGUN", "A", weapon(Chaingun, rounds(Bullets, 20))},
		{2003, "rocket-launcher", "the rocket launcher", "LAUN", "A", weapon(RocketLauncher, rounds(Rockets, 2))},
		{2004, "plasma-gun", "the plasma gun", "PLAS", "A", weapon(PlasmaGun, rounds(Cells, 40))},
		{2006, "bfg", "the BFG", "BFUG", "A", weapon(BFG, rounds(Cells, 40))},

		{13, "red-card", "the red keycard", "RKEY", blink, gives{Key: level.Red}},
		{5, "blue-card", "the blue keycard", "BKEY", blink, gives{Key: level.Blue}},
		{6, "yellow-card", "the yellow keycard", "YKEY", blink, gives{Key: level.Yellow}},
		{38, "red-skull", "the red skull key", "RSKU", blink, gives{Key: level.RedSkull}},
		{40, "blue-skull", "the blue skull key", "BSKU", blink, gives{Key: level.BlueSkull}},
		{39, "yellow-skull", "the yellow skull key", "YSKU", blink, gives{Key: level.YellowSkull}},
	}
}

func pickups() (all []thing) {
	for _, row := range pickupRows() {
		if row.Power != Invulnerability && row.Power != Invisibility {
			row.Returns = 30
		}
		all = append(all, thing{number: row.number, kind: row.kind, prop: &game.PropDef{Pickup: &row.Pickup, Frames: frames(row.sprite, row.script)}})
	}
	return all
}
