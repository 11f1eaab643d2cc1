package prison

import (
	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// armourShare is how much of a blow armour stops.
const armourShare = 0.5

// The powers.
const (
	Overcharge game.Power = iota + 1
	Forcefield
	Adrenaline
)

func powers() []game.PowerDef {
	return []game.PowerDef{
		Overcharge: {Name: "overcharge", Seconds: 20, Boost: game.Boost{Damage: 3}},
		Forcefield: {Name: "forcefield", Seconds: 15, Boost: game.Boost{Invulnerable: true, HazardProof: true}},
		Adrenaline: {Name: "adrenaline", Seconds: 30, Boost: game.Boost{Speed: 1.3, Strength: 5}},
	}
}

func props() map[level.Kind]*game.PropDef {
	rounds := func(of game.Ammo, count int) []game.Rounds { return []game.Rounds{{Of: of, Count: count}} }
	return map[level.Kind]*game.PropDef{
		"bandage":    {Pickup: &game.Pickup{Health: 15, Returns: 15, Sound: "health"}},
		"medkit":     {Pickup: &game.Pickup{Health: 40, Returns: 25, Sound: "health"}},
		"armour":     {Pickup: &game.Pickup{Armour: 75, Absorbs: armourShare, Returns: 30}},
		"bullets":    {Pickup: &game.Pickup{Ammo: rounds(Bullets, 20), Returns: 15}},
		"shells":     {Pickup: &game.Pickup{Ammo: rounds(Shells, 6), Returns: 15}},
		"rockets":    {Pickup: &game.Pickup{Ammo: rounds(Rockets, 3), Returns: 25}},
		"pistol":     {Pickup: &game.Pickup{Weapon: Pistol, Ammo: rounds(Bullets, 16), Returns: 8, Sound: "weapon"}},
		"shotgun":    {Pickup: &game.Pickup{Weapon: Shotgun, Ammo: rounds(Shells, 8), Returns: 8, Sound: "weapon"}},
		"launcher":   {Pickup: &game.Pickup{Weapon: Launcher, Ammo: rounds(Rockets, 4), Returns: 20, Sound: "weapon"}},
		"cells":      {Pickup: &game.Pickup{Ammo: rounds(Cells, 5), Returns: 25}},
		"chaingun":   {Pickup: &game.Pickup{Weapon: Chaingun, Ammo: rounds(Bullets, 60), Returns: 15, Sound: "weapon"}},
		"railgun":    {Pickup: &game.Pickup{Weapon: Railgun, Ammo: rounds(Cells, 8), Returns: 25, Sound: "weapon"}},
		"overcharge": {Pickup: &game.Pickup{Power: Overcharge, Returns: 90, Sound: "power"}},
		"forcefield": {Pickup: &game.Pickup{Power: Forcefield, Returns: 120, Sound: "power"}},
		"adrenaline": {Pickup: &game.Pickup{Power: Adrenaline, Health: 25, MostHealth: 125, Returns: 60, Sound: "power"}},
		"red-key":    {Pickup: &game.Pickup{Key: level.Red, Sound: "key"}},
		"blue-key":   {Pickup: &game.Pickup{Key: level.Blue, Sound: "key"}},
		"yellow-key": {Pickup: &game.Pickup{Key: level.Yellow, Sound: "key"}},

		"exit":   {Exit: true},
		"switch": {Switch: true, Footprint: nav.Obstacle{Radius: 0.15, Top: 1.3}},
		"spawn":  {Start: game.Deathmatch},

		"lamp":      {Drop: 0.9},
		"lamp-post": {Footprint: nav.Obstacle{Radius: 0.15, Top: 3}},
		"brazier":   {Footprint: nav.Obstacle{Radius: 0.35, Top: 1.1}},
		"bunk":      {Footprint: nav.Obstacle{Half: geom.Vec2{X: 0.9, Y: 0.35}, Radius: 0.1, Top: 0.6}},
		"table":     {Footprint: nav.Obstacle{Half: geom.Vec2{X: 0.3, Y: 0.6}, Radius: 0.15, Top: 0.8}},
		"console":   {Footprint: nav.Obstacle{Half: geom.Vec2{X: 0.2, Y: 0.5}, Radius: 0.1, Top: 1.2}},
		"tree":      {Footprint: nav.Obstacle{Radius: 0.3, Top: 3}},
		"bush":      {},
	}
}
