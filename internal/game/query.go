package game

import (
	"iter"

	"cellblock/level"
	"cellblock/level/geom"
)

// This file is what bots and checks may ask of the rules. Nothing in it changes a game.

// Distances that the rules work by, in metres.
const (
	UseReach    = useReach    // to a door or a switch
	PickupReach = pickupReach // to a pickup or an exit
	SightRange  = sightRange
	BlastRadius = blastRadius
)

// PlayerRef names the player in a slot.
func PlayerRef(slot int) Ref { return playerRef(slot) }

// ActorRef names one of State.Actors.
func ActorRef(index int) Ref { return actorRef(index) }

// Targets yields the living that a player's shots would hit.
func (g *Game) Targets(slot int) iter.Seq2[Ref, *Actor] {
	return func(yield func(Ref, *Actor) bool) {
		for r, a := range g.living() {
			if g.stops(r, playerRef(slot)) && !yield(r, a) {
				return
			}
		}
	}
}

// CanAimAt reports whether some part of an actor is in sight of an eye, and not too steeply above or below.
func (g *Game) CanAimAt(eye geom.Vec3, a *Actor) bool {
	spot, open := g.exposed(eye, a.At, a)
	rise, run := spot.Z-eye.Z, steepestAim*a.At.Sub(eye).XY().Len()
	return open && rise < run && -rise < run
}

// LineOfFire is the first actor that a player's shot would meet within a distance, and whether the
// level itself is clear that far.
func (g *Game) LineOfFire(slot int, distance float64) (first Ref, open bool) {
	_, aim := g.aimHelp(slot, g.Now)
	eye, by := g.Players[slot].EyeAt(), aim.Scale(distance)
	first, _ = g.firstInLine(playerRef(slot), eye, by, 1, g.Now)
	return first, g.Sees(eye, eye.Add(by))
}

// TimeToImpact is the seconds until a missile would hit an actor that stood still, or come near
// enough to hurt it much; infinite if it would miss.
func (m *Projectile) TimeToImpact(a *Actor) float64 {
	margin := 2 * missileRadius
	if m.Kind == Rocket {
		margin = blastRadius / 2
	}
	return pierce(a, a.At, m.At, m.Velocity, margin)
}

// Past is where an actor was when a tick ended, up to MaxLag ago.
func (s *State) Past(a *Actor, tick int) geom.Vec3 { return s.past(a, tick) }

// A Threat is what somebody who knows an actor's kind can tell of it.
type Threat struct {
	Hostile   bool
	Explosive bool    // it blows up when destroyed
	Shielded  bool    // it carries a shield
	Melee     bool    // its next attack needs it close
	Range     float64 // metres within which it begins that attack
}

// Threat describes an actor.
func (g *Game) Threat(a *Actor) Threat {
	kind := bestiary[a.Kind]
	t := Threat{Hostile: kind.hostile(), Explosive: a.Kind == level.Barrel, Shielded: kind.shield}
	if t.Hostile {
		t.Melee, t.Range = a.attack(kind).melee, a.attack(kind).within
	}
	return t
}

// Shields reports whether an actor's shield would now stop a shot from a place.
func (g *Game) Shields(a *Actor, from geom.Vec3) bool { return a.shields(from) }

// An Arm is a weapon as somebody choosing one sees it.
type Arm struct {
	Weapon    Weapon
	Melee     bool
	Explosive bool
	Reach     float64 // metres
	Spread    float64 // radians to each side
	Power     float64 // damage a second, if all of it hits
}

// Arm describes a weapon.
func (g *Game) Arm(w Weapon) Arm {
	s := &weapons[w].shot
	return Arm{w, s.melee, s.missile == Rocket, s.reach, s.fan + s.scatter, float64(s.damage*s.count) / max(weapons[w].cycle, tickTime)}
}

// Arms yields the weapons that a player owns and could fire.
func (g *Game) Arms(slot int) iter.Seq[Arm] {
	return func(yield func(Arm) bool) {
		for w := Fists; w <= Launcher; w++ {
			if g.Players[slot].loaded(w) && !yield(g.Arm(w)) {
				return
			}
		}
	}
}

// Touchable lists the props that are pickups, switches or exits. The caller must not change it.
func (g *Game) Touchable() []int32 { return g.cast.touchable }

// An Offer is what a prop would do for a player now. It is zero for one that is gone or of no use.
type Offer struct {
	Exit, Switch bool
	Tag          string    // that a switch works
	Key          level.Key // that the player lacks
	NewWeapon    bool
	Health       int
	Armour       int
	Ammo         bool
	Stock        float64 // how much of that ammunition the player has, 0..1
	Fires        bool    // the player has a weapon for it
}

// Offer is what one of State.Props would do for a player.
func (g *Game) Offer(slot, index int) Offer {
	p, prop := &g.Players[slot], &g.Props[index]
	switch {
	case prop.Gone || prop.On:
		return Offer{}
	case prop.Kind == level.Exit, prop.Kind == level.Switch:
		return Offer{Exit: prop.Kind == level.Exit, Switch: prop.Kind == level.Switch, Tag: g.cast.propTags[index]}
	case !g.hasUseFor(slot, prop):
		return Offer{}
	}
	item, owned := pickups[prop.Kind], p.Weapons.Has(pickups[prop.Kind].weapon)
	o := Offer{Key: prop.Kind.Key() &^ p.Keys, NewWeapon: item.isWeapon && !owned, Health: item.health, Armour: item.armour}
	if item.rounds > 0 {
		rounds, _ := p.Ammo.For(item.weapon)
		o.Ammo, o.Stock, o.Fires = true, float64(rounds)/float64(weapons[item.weapon].capacity), owned
	}
	return o
}

// AtHand reports whether a prop is at a height for somebody standing at feet, with nothing between.
func (g *Game) AtHand(feet geom.Vec3, prop *Prop) bool { return g.atHand(feet, prop) }

// ActorTag is the tag that the death of one of State.Actors helps to work, or empty.
func (g *Game) ActorTag(index int) string { return g.cast.actorTags[index] }

// KeysOf is the locks that a player can open.
func (g *Game) KeysOf(slot int) level.Key { return g.keysOf(&g.Players[slot]) }
