package game

import (
	"cmp"
	"slices"
)

// The most rows in a cast's tables. They are fixed so that a player is plain data, which a snapshot copies.
const (
	MaxWeapons = 64
	MaxAmmo    = 16
	MaxPowers  = 16
)

// An Ammo is an index in Cast.Ammo. Zero is none.
type Ammo uint8

// An AmmoDef is a sort of ammunition.
type AmmoDef struct {
	Name     string
	Capacity int // the most that can be carried; a pack doubles it
}

// A WeaponSet is the weapons that a player owns.
type WeaponSet uint64

// SetOf is the set of some weapons.
func SetOf(weapons ...Weapon) (s WeaponSet) {
	for _, w := range weapons {
		s = s.With(w)
	}
	return s
}

// Has reports whether w is in the set.
func (s WeaponSet) Has(w Weapon) bool { return s&(1<<w) != 0 }

// With is the set with w added.
func (s WeaponSet) With(w Weapon) WeaponSet { return s | 1<<w }

// Gear is a player's arms and armour.
type Gear struct {
	Armour  int
	Absorbs float64 // the share of a blow that the armour stops, while it lasts
	Weapons WeaponSet
	Weapon  Weapon       // in hand
	Ammo    [MaxAmmo]int // rounds, by Ammo
	Pack    bool
}

// A Loadout is what a player carries from level to level. The zero value stands for the cast's starting one.
type Loadout struct {
	Health int
	Gear
}

// Capacity is the most rounds of a sort that somebody can carry.
func (c *Cast) Capacity(g *Gear, a Ammo) int {
	if g.Pack {
		return 2 * c.Ammo[a].Capacity
	}
	return c.Ammo[a].Capacity
}

// Rounds is the rounds that a weapon has left, and whether it uses any.
func (c *Cast) Rounds(g *Gear, w Weapon) (rounds int, uses bool) {
	ammo := c.Weapons[w].Ammo
	return g.Ammo[ammo], ammo != 0
}

// Loaded reports whether a weapon is owned and could fire.
func (c *Cast) Loaded(g *Gear, w Weapon) bool {
	return g.Weapons.Has(w) && g.Ammo[c.Weapons[w].Ammo] >= c.Weapons[w].Cost
}

// fallback is the weapon to turn to when another is empty.
func (c *Cast) fallback(g *Gear) Weapon {
	order := c.Player.Fallbacks
	if i := slices.IndexFunc(order, func(w Weapon) bool { return c.Loaded(g, w) }); i >= 0 {
		return order[i]
	}
	return order[len(order)-1]
}

// Carried is what a player would take into the next level. It is never less than the cast's least.
func (c *Cast) Carried(p *Player) Loadout {
	return c.toppedUp(Loadout{p.Health, p.Gear}, c.Player.Least)
}

// toppedUp is a loadout with at least the health, weapons and rounds of another, and a gun in hand if it has one.
func (c *Cast) toppedUp(l, least Loadout) Loadout {
	l.Health, l.Weapons = max(l.Health, least.Health), l.Weapons|least.Weapons
	for a := range l.Ammo {
		l.Ammo[a] = max(l.Ammo[a], least.Ammo[a])
	}
	if !c.Loaded(&l.Gear, l.Weapon) || c.Weapons[l.Weapon].Ammo == 0 {
		l.Weapon = c.fallback(&l.Gear)
	}
	return l
}

// withinLimits is a loadout within the cast's limits.
func (c *Cast) withinLimits(l Loadout) Loadout {
	if l.Health <= 0 {
		return c.Player.Start
	}
	health, armour := c.Player.Health, c.Player.Armour
	for _, def := range c.Props {
		if item := def.Pickup; item != nil {
			health, armour = max(health, item.MostHealth), max(armour, item.MostArmour)
		}
	}
	l.Health, l.Armour = min(l.Health, health), min(max(l.Armour, 0), armour)
	l.Absorbs = min(max(cmp.Or(l.Absorbs, c.Player.Start.Absorbs), 0), 1)
	for a := range l.Ammo {
		most := 0
		if a < len(c.Ammo) {
			most = c.Capacity(&l.Gear, Ammo(a))
		}
		l.Ammo[a] = min(max(l.Ammo[a], 0), most)
	}
	known := WeaponSet(1)<<len(c.Weapons) - 2
	l.Weapons = (l.Weapons & known).With(c.fallback(&Gear{}))
	if !l.Weapons.Has(l.Weapon) {
		l.Weapon = c.fallback(&l.Gear)
	}
	return l
}
