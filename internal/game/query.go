package game

import (
	"cmp"
	"iter"

	"cellblock/level"
	"cellblock/level/geom"
)

// This file is what bots and checks may ask of the rules. Nothing in it changes a game.

// Targets yields the living that a player's shots would hit.
func (g *Game) Targets(slot int) iter.Seq2[Ref, *Actor] {
	return func(yield func(Ref, *Actor) bool) {
		for r, a := range g.Living() {
			if g.stops(r, PlayerRef(slot)) && !yield(r, a) {
				return
			}
		}
	}
}

// CanAimAt reports whether some part of an actor is in sight of an eye, and not too steeply above or below.
func CanAimAt(w *level.World, eye geom.Vec3, a *Actor) bool {
	_, open := aimPoint(w, eye, a.At, a)
	return open
}

// LineOfFire is the first actor that a player's shot would meet within a distance, and whether the
// level itself is clear that far.
func (g *Game) LineOfFire(slot int, distance float64) (first Ref, open bool) {
	_, aim := g.aimHelp(slot, g.Now)
	eye, by := g.Players[slot].EyeAt(), aim.Scale(distance)
	first, _ = g.nextInLine(PlayerRef(slot), eye, by, -1, 1, g.Now)
	return first, g.Sees(eye, eye.Add(by))
}

// An Arm is a weapon as somebody choosing one sees it.
type Arm struct {
	Weapon Weapon
	Melee  bool
	Blast  *Blast  // nil unless it explodes
	Reach  float64 // metres
	Spread float64 // radians to each side
	Power  float64 // damage a second, if all of it hits
}

// Arm describes a weapon.
func (g *Game) Arm(w Weapon) Arm {
	def := &g.Cast.Weapons[w]
	s := &def.Shot
	damage := float64(s.Damage*max(s.Count, 1)) * float64(1+max(s.Dice, 1)) / 2
	var blast *Blast
	if missile := g.Cast.Missiles[s.Missile]; missile != nil && missile.Blast != nil {
		blast, damage = missile.Blast, damage+float64(missile.Blast.Damage)
	}
	return Arm{w, s.Melee, blast, s.Reach, s.Fan + s.Scatter, damage / max(cmp.Or(def.Cycle, def.States[Strike].Seconds()), tickTime)}
}

// Arms yields the weapons that a player owns and could fire.
func (g *Game) Arms(slot int) iter.Seq[Arm] {
	return func(yield func(Arm) bool) {
		for w := range Weapon(len(g.Cast.Weapons)) {
			if g.Cast.Loaded(&g.Players[slot].Gear, w) && !yield(g.Arm(w)) {
				return
			}
		}
	}
}

// An Offer is what a pickup would do for a player now. It is zero for one that is gone or of no use.
type Offer struct {
	NewWeapon bool
	Health    int
	Armour    int
	Ammo      bool
	Stock     float64 // how much of that ammunition the player has, 0..1
	Fires     bool    // the player has a weapon for it
}

// Offer is what one of State.Props would do for a player.
func (g *Game) Offer(slot, index int) Offer {
	p, prop := &g.Players[slot], &g.Props[index]
	if prop.Gone || !g.hasUseFor(slot, prop) {
		return Offer{}
	}
	item := prop.Def.Pickup
	o := Offer{NewWeapon: item.Weapon != NoWeapon && !p.Weapons.Has(item.Weapon), Health: item.Health, Armour: item.Armour}
	if len(item.Ammo) > 0 {
		ammo := item.Ammo[0].Of
		o.Ammo, o.Stock = true, float64(p.Ammo[ammo])/float64(g.Cast.Capacity(&p.Gear, ammo))
		for w := range g.Cast.Weapons {
			o.Fires = o.Fires || g.Cast.Weapons[w].Ammo == ammo && p.Weapons.Has(Weapon(w))
		}
	}
	return o
}
