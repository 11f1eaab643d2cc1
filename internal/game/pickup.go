package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

// How near a player's centre must come, in metres.
const (
	pickupReach = 1.3
	switchReach = 0.7 // walking into a switch throws it
)

type pickup struct {
	name           string
	health, armour int
	weapon         Weapon // that it is, or that it feeds
	isWeapon       bool
	rounds         int
	returns        float64 // seconds, in a deathmatch
}

var pickups = map[level.Kind]pickup{
	level.Bandage:   {name: "a bandage", health: 15, returns: 15},
	level.Medkit:    {name: "a medkit", health: 40, returns: 25},
	level.Armour:    {name: "armour", armour: 75, returns: 30},
	level.Bullets:   {name: "bullets", weapon: Pistol, rounds: 16, returns: 15},
	level.Shells:    {name: "shells", weapon: Shotgun, rounds: 6, returns: 15},
	level.Rockets:   {name: "rockets", weapon: Launcher, rounds: 3, returns: 25},
	level.Pistol:    {name: "a pistol", weapon: Pistol, isWeapon: true, rounds: 16, returns: 8},
	level.Shotgun:   {name: "the shotgun", weapon: Shotgun, isWeapon: true, rounds: 8, returns: 8},
	level.Launcher:  {name: "the launcher", weapon: Launcher, isWeapon: true, rounds: 4, returns: 20},
	level.RedKey:    {name: "the red key"},
	level.BlueKey:   {name: "the blue key"},
	level.YellowKey: {name: "the yellow key"},
}

func reachOf(kind level.Kind) float64 {
	if kind == level.Switch {
		return switchReach
	}
	return pickupReach
}

// atHand reports whether a prop is at a height for somebody standing at feet, with nothing between.
func (g *Game) atHand(feet geom.Vec3, prop *Prop) bool {
	rise := prop.At.Z - feet.Z
	return rise > -1 && rise < 1.4 && g.Sees(feet.Add(geom.Vec3{Z: level.EyeHeight}), prop.At.Add(geom.Vec3{Z: 0.4}))
}

func (g *Game) touchProps(slot int) {
	p := &g.Players[slot]
	for _, i := range g.cast.touchable {
		prop := &g.Props[i]
		way := prop.At.Sub(p.At).XY()
		if way.Dot(way) > pickupReach*pickupReach || prop.Gone || way.Len() > reachOf(prop.Kind) || !g.atHand(p.At, prop) {
			continue
		}
		switch {
		case prop.Kind == level.Switch:
			g.throw(int(i))
		case prop.Kind == level.Exit:
			if p.Stirred {
				g.end(Escaped)
			}
		case g.hasUseFor(slot, prop):
			g.take(slot, prop)
		}
	}
}

func (g *Game) hasUseFor(slot int, prop *Prop) bool {
	p, item := &g.Players[slot], pickups[prop.Kind]
	rounds, _ := p.Ammo.For(item.weapon)
	return prop.TakenBy&(1<<slot) == 0 && (prop.Kind.Key() != 0 ||
		item.health > 0 && p.Health < MaxHealth ||
		item.armour > 0 && p.Armour < MaxArmour ||
		item.isWeapon && !p.Weapons.Has(item.weapon) ||
		item.rounds > 0 && rounds < weapons[item.weapon].capacity)
}

func (g *Game) take(slot int, prop *Prop) {
	p, item := &g.Players[slot], pickups[prop.Kind]
	p.Health, p.Armour = min(p.Health+item.health, MaxHealth), min(p.Armour+item.armour, MaxArmour)
	if pool := p.Ammo.pool(item.weapon); pool != nil {
		unarmed := p.fallback() == Fists
		rounds := float64(item.rounds) * difficulties[g.Rules.Difficulty].ammo
		if prop.Dropped {
			rounds /= 2
		}
		*pool = min(*pool+int(rounds), weapons[item.weapon].capacity)
		if item.isWeapon && !p.Weapons.Has(item.weapon) {
			p.Weapons, p.Next = p.Weapons.With(item.weapon), item.weapon
		} else if unarmed {
			p.Next = p.fallback()
		}
	}
	p.PickedUp = g.Now
	g.tell(p, Notice{Kind: Took, Thing: prop.Kind})
	if key := prop.Kind.Key(); key != 0 {
		g.hidden.Keys |= key
		g.tellAll(p.Notice)
		for i := range g.Players {
			if other := &g.Players[i]; other.Present {
				other.Keys |= key
			}
		}
	}
	if item.isWeapon && g.Rules.Mode == Coop {
		prop.TakenBy |= 1 << slot
		return
	}
	prop.Gone, prop.Changed = true, g.Now
}

// restock brings back the pickups of a deathmatch.
func (g *Game) restock() {
	if g.Rules.Mode != Deathmatch {
		return
	}
	for _, i := range g.cast.touchable {
		if prop := &g.Props[i]; prop.Gone && g.Age(prop.Changed) >= pickups[prop.Kind].returns {
			prop.Gone, prop.Changed = false, g.Now
			g.show(Arrival, prop.At, prop.At, 0)
		}
	}
}
