package prison

import "cellblock/internal/game"

// The weapons. Saves hold their names, so the numbers may change.
const (
	Fists game.Weapon = iota + 1
	Pistol
	Shotgun
	Launcher
	Chaingun
	Railgun
)

// The sorts of ammunition.
const (
	Bullets game.Ammo = iota + 1
	Shells
	Rockets
	Cells
)

const (
	rocket game.Missile = "rocket" // from a launcher or the warden
	bolt   game.Missile = "bolt"   // a slow ball of energy
	slug   game.Missile = "slug"   // a sentry's small, quick round
)

func ammo() []game.AmmoDef {
	return []game.AmmoDef{
		Bullets: {Name: "bullets", Capacity: 240},
		Shells:  {Name: "shells", Capacity: 40},
		Rockets: {Name: "rockets", Capacity: 20},
		Cells:   {Name: "cells", Capacity: 24},
	}
}

func weapons() []game.WeaponDef {
	all := []game.WeaponDef{
		Fists:    {Name: "fists", Slot: 1, Cycle: 0.4, Shot: game.Shot{Melee: true, UsesStrength: true, Damage: 20, Reach: 1.9, HitSound: "punch"}},
		Pistol:   {Name: "pistol", Slot: 2, Cycle: 0.33, Ammo: Bullets, Cost: 1, Noise: 14, Shot: game.Shot{Damage: 15, Reach: 60}},
		Shotgun:  {Name: "shotgun", Slot: 3, Cycle: 0.85, Ammo: Shells, Cost: 1, Noise: 18, Shot: game.Shot{Count: 7, Fan: 0.075, Scatter: 0.015, Stray: 0.0075, Damage: 11, Reach: 40}},
		Launcher: {Name: "launcher", Slot: 4, Cycle: 0.95, Ammo: Rockets, Cost: 1, Noise: 18, Shot: game.Shot{Missile: rocket, Speed: 20, Damage: 110, Reach: 60}},
		// Its shots come as fast as their flashes fade, so the light is steady and does not strobe.
		Chaingun: {Name: "chaingun", Slot: 5, Cycle: 0.1, Ammo: Bullets, Cost: 1, Noise: 18, Shot: game.Shot{Scatter: 0.03, Stray: 0.01, Damage: 12, Reach: 50}},
		Railgun:  {Name: "railgun", Slot: 6, Cycle: 1.2, Ammo: Cells, Cost: 1, Noise: 18, Shot: game.Shot{Pierces: true, Streak: railStreak, Damage: 90, Reach: 90}},
	}
	// Each fires at the start of its cycle, with the sound of its own name. The rest is recoil and reloading.
	for i := 1; i < len(all); i++ {
		w := &all[i]
		strike := step(game.Attacking, w.Cycle)
		strike.Do, w.Shot.Sound = game.Shoot, w.Name
		w.States = game.States{game.Stand: {step(game.Idle, game.Forever)}, game.Strike: {strike}}
	}
	return all
}

func rocketBlast() *game.Blast {
	return &game.Blast{Core: 0.3, Radius: 3.5, SelfDamage: 0.5, Effect: explosion}
}

func missiles() map[game.Missile]*game.MissileDef {
	const radius, life = 0.15, 8
	return map[game.Missile]*game.MissileDef{
		rocket: {Radius: radius, Life: life, Blast: rocketBlast()},
		bolt:   {Radius: radius, Life: life},
		slug:   {Radius: radius, Life: life},
	}
}
