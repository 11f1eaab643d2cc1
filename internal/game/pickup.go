package game

import (
	"cmp"

	"cellblock/level"
	"cellblock/level/geom"
)

// switchReach is the metres from a switch at which a player has walked into it, which throws it.
const switchReach = 0.7

// A Pickup is what a prop gives. A player who has no use for any of it leaves it lying.
type Pickup struct {
	Health, Armour         int
	MostHealth, MostArmour int     // it adds nothing beyond these; 0 is the player's usual limit
	Absorbs                float64 // the share of a blow that the armour stops
	Weapon                 Weapon
	Selects                Weapon // taken in hand, though not given
	Ammo                   []Rounds
	Pack                   bool // it raises the limits on ammunition
	Key                    level.Key
	Power                  Power
	Map                    bool // it shows the whole level

	Always  bool    // it is taken even if it is of no use
	Counted bool    // in Tally.Items
	Returns float64 // seconds after which it is back, in a deathmatch; 0 is never
	Sound   string
}

// Rounds is an amount of ammunition.
type Rounds struct {
	Of    Ammo
	Count int
}

// AtHand reports whether a prop is at a height for somebody standing at feet, with nothing between.
func (c *Cast) AtHand(w *level.World, feet, prop geom.Vec3) bool {
	rise, player := prop.Z-feet.Z, &c.Player
	return rise > -player.ReachDown && rise < player.ReachUp && w.Sees(feet.Add(geom.Vec3{Z: player.Eye}), prop.Add(geom.Vec3{Z: 0.4}))
}

func (g *Game) touchProps(slot int) {
	p, reach := &g.Players[slot], g.Cast.Player.Reach
	for i := range g.Props {
		prop := &g.Props[i]
		way := prop.At.Sub(p.At).XY()
		if way.Dot(way) > reach*reach || prop.Gone || !prop.Def.Touchable() || prop.Def.Switch && way.Len() > switchReach || !g.Cast.AtHand(&g.World, p.At, prop.At) {
			continue
		}
		switch {
		case prop.Def.Switch:
			g.throw(slot, prop)
		case prop.Def.Exit:
			if p.Stirred {
				g.end(Escaped)
			}
		case g.hasUseFor(slot, prop):
			g.take(slot, prop)
		}
	}
}

// limits is the most health and armour that a pickup leads to.
func (c *Cast) limits(item *Pickup) (health, armour int) {
	return cmp.Or(item.MostHealth, c.Player.Health), cmp.Or(item.MostArmour, c.Player.Armour)
}

func (g *Game) hasUseFor(slot int, prop *Prop) bool {
	p, item := &g.Players[slot], prop.Def.Pickup
	if item == nil || prop.TakenBy&(1<<slot) != 0 {
		return false
	}
	for _, rounds := range item.Ammo {
		if p.Ammo[rounds.Of] < g.Cast.Capacity(&p.Gear, rounds.Of) {
			return true
		}
	}
	health, armour := g.Cast.limits(item)
	return item.Always || item.Key != 0 || item.Power != 0 || item.Map || item.Pack ||
		item.Health > 0 && p.Health < health ||
		item.Armour > 0 && p.Armour < armour ||
		item.Weapon != NoWeapon && !p.Weapons.Has(item.Weapon)
}

func (g *Game) take(slot int, prop *Prop) {
	p, item := &g.Players[slot], prop.Def.Pickup
	g.give(p, item, prop.Dropped)
	g.Emit(Event{Kind: Took, Who: PlayerRef(slot), At: prop.At, Name: string(prop.Kind), Key: item.Key, Sound: item.Sound})
	if item.Counted && prop.Changed == 0 {
		g.Tally.Items++
	}
	if item.Weapon != NoWeapon && g.Rules.Mode == Coop && !prop.Dropped {
		prop.TakenBy |= 1 << slot
	} else {
		prop.Gone, prop.Changed = true, g.Now
	}
	g.send(prop.Tags, PlayerRef(slot))
}

// give hands a pickup's contents over. One that an enemy dropped has half the rounds.
func (g *Game) give(p *Player, item *Pickup, dropped bool) {
	c := g.Cast
	health, armour := c.limits(item)
	// A scrap of armour adds to what is worn without changing how good that is.
	if item.Armour > 0 && item.Armour >= p.Armour {
		p.Absorbs = item.Absorbs
	}
	p.Health, p.Armour = max(p.Health, min(p.Health+item.Health, health)), max(p.Armour, min(p.Armour+item.Armour, armour))
	p.Pack = p.Pack || item.Pack

	unarmed := c.Weapons[c.fallback(&p.Gear)].Ammo == 0
	for _, rounds := range item.Ammo {
		count := float64(rounds.Count) * g.difficulty.Ammo
		if dropped {
			count /= 2
		}
		p.Ammo[rounds.Of] = min(p.Ammo[rounds.Of]+int(count), c.Capacity(&p.Gear, rounds.Of))
	}
	switch {
	case item.Weapon != NoWeapon && !p.Weapons.Has(item.Weapon):
		p.Weapons, p.Next = p.Weapons.With(item.Weapon), item.Weapon
	case p.Weapons.Has(item.Selects):
		p.Next = item.Selects
	case unarmed && len(item.Ammo) > 0:
		p.Next = c.fallback(&p.Gear)
	}
	if item.Power != 0 {
		p.Powers[item.Power] = g.Now + Ticks(cmp.Or(c.Powers[item.Power].Seconds, wholeLevel))
	}
	if item.Map {
		g.revealMap()
	}
	g.hidden.Keys |= item.Key
	for i := range g.Players {
		if other := &g.Players[i]; other.Present {
			other.Keys |= item.Key
		}
	}
}

// restock brings back the pickups of a deathmatch.
func (g *Game) restock() {
	if g.Rules.Mode != Deathmatch {
		return
	}
	for i := range g.Props {
		prop := &g.Props[i]
		if item := prop.Def.Pickup; prop.Gone && !prop.Dropped && item != nil && item.Returns > 0 && g.Age(prop.Changed) >= item.Returns {
			prop.Gone, prop.Changed = false, g.Now
			g.Emit(Event{Kind: Appeared, At: prop.At, Effect: Restock})
		}
	}
}
