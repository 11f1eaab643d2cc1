package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	hazardCause = "hazard"
	barrelCause = string(level.Barrel)

	barrelFuse   = 0.15 // seconds, so that a chain is seen to run
	barrelDamage = 100
	armourShare  = 0.5 // of a blow, while it lasts
	nearlyDead   = 30  // health
	shieldArc    = 1.1 // radians to each side
)

// A blow is damage on its way to somebody.
type blow struct {
	by     Ref
	from   geom.Vec3
	damage int
	cause  string
}

// shields reports whether an actor's shield would stop a shot from a place.
func (a *Actor) shields(from geom.Vec3) bool {
	return bestiary[a.Kind].shield && (a.Doing == Idle || a.Doing == Walking) &&
		math.Abs(geom.Turn(a.Facing, from.Sub(a.At).XY().Angle())) < shieldArc
}

// strike lands a shot on an actor.
func (g *Game) strike(victim Ref, at geom.Vec3, b blow) {
	a := g.Actor(victim)
	if a.shields(b.from) {
		g.show(Deflect, b.from, at, b.by)
		g.alert(a, b.by)
		return
	}
	g.show(bestiary[a.Kind].wound, b.from, at, b.by)
	g.hurt(victim, b)
}

func (g *Game) hurt(victim Ref, b blow) {
	a := g.Actor(victim)
	if g.Outcome != Playing || b.damage <= 0 || !a.Alive() {
		return
	}
	if slot := victim.Slot(); slot != Nobody {
		p := &g.Players[slot]
		if !p.Stirred || g.Now < p.Protected {
			return
		}
		b.damage = g.absorb(p, b)
	}
	a.Health, a.Hit = max(a.Health-b.damage, 0), g.Now
	if slot := b.by.Slot(); slot != Nobody && b.by != victim && a.Kind != level.Barrel {
		if g.Players[slot].Landed = g.Now; !a.Alive() {
			g.Players[slot].Killed = g.Now
		}
	}
	switch {
	case victim > 0 && !a.Alive():
		g.killPlayer(victim.Slot(), b)
	case victim > 0:
		g.begin(a, Flinching, 0.15)
	case a.Kind == level.Barrel:
		if !a.Alive() {
			a.Mind.Foe = b.by // who gets the credit
			g.begin(a, Falling, barrelFuse)
		}
	case !a.Alive():
		g.killEnemy(int(-victim - 1))
	default:
		g.alert(a, b.by)
		g.flinch(a)
	}
}

// absorb notes a blow for the player's HUD, and returns what gets through their armour.
func (g *Game) absorb(p *Player, b blow) int {
	if b.by < 0 {
		d := &difficulties[g.Rules.Difficulty]
		share := d.damage
		if p.Health <= nearlyDead {
			share *= d.mercy
		}
		b.damage = int(math.Ceil(float64(b.damage) * share))
	}
	if p.Hurt.Tick != g.Now {
		p.Hurt = Hurt{Tick: g.Now}
	}
	p.Hurt.Amount += b.damage
	if b.cause == hazardCause {
		return b.damage
	}
	p.Hurt.Directed, p.Hurt.Angle = true, b.from.Sub(p.At).XY().Angle()
	stopped := min(int(float64(b.damage)*armourShare), p.Armour)
	p.Armour -= stopped
	return b.damage - stopped
}

func (g *Game) killPlayer(slot int, b blow) {
	p := &g.Players[slot]
	g.begin(&p.Actor, Falling, fallTime)
	p.Deaths++
	p.KilledBy, p.Target, p.Velocity, p.Turning = b.by, 0, geom.Vec2{}, 0
	p.Hand, p.HandSpan = Lowering, g.span(fallTime)
	kill := Kill{Tick: g.Now, Killer: b.by.Slot(), Victim: slot, VictimName: p.Name, Cause: b.cause}
	if kill.Killer != Nobody {
		kill.KillerName = g.Players[kill.Killer].Name
	}
	g.Feed = pushed(g.Feed, maxFeed, kill)
	switch {
	case g.Rules.Mode == Solo:
		g.end(Died)
	case g.Rules.Mode == Coop:
	case kill.Killer == slot || b.cause == hazardCause:
		p.Frags = max(p.Frags-1, 0)
	case kill.Killer != Nobody:
		g.Players[kill.Killer].Frags++
	}
}

func (g *Game) killEnemy(index int) {
	a := &g.Actors[index]
	g.begin(a, Falling, bestiary[a.Kind].fall)
	a.Mind = Mind{}
	g.Tally.Kills++
	if i, drops := g.cast.drops[index]; drops {
		floor, _ := g.Clearance(a.Body)
		prop := &g.Props[i]
		prop.At, prop.Gone, prop.Changed, prop.Seen = a.At.XY().At(floor), false, g.Now, a.Seen
	}
	if tag := g.cast.actorTags[index]; !g.guarded(tag) {
		g.trip(tag)
	}
}

// decay takes a dead enemy or barrel through its stages.
func (g *Game) decay(a *Actor) {
	a.Hover = max(a.Hover-3*tickTime, 0)
	switch {
	case g.Now < a.Until:
	case a.Kind == level.Barrel:
		g.carryOn(a, Gone)
		g.explode(a.At.Add(geom.Vec3{Z: 0.7}), blow{by: a.Mind.Foe, damage: barrelDamage, cause: barrelCause})
	case a.Doing == Falling:
		g.begin(a, Lying, lieTime)
	case a.Doing == Lying:
		g.begin(a, Fading, fadeTime)
	default:
		g.carryOn(a, Gone)
	}
}
