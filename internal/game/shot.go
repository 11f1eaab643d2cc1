package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	blastRadius   = 3.5  // metres
	missileRadius = 0.15 // metres
	missileLife   = 8.0  // seconds
)

// A shot is what one pull of a trigger sends out.
type shot struct {
	melee   bool
	missile Missile // empty for what arrives at once
	speed   float64 // of a missile, in metres a second
	count   int     // pellets or missiles
	fan     float64 // radians to each side, over which they are spread evenly
	scatter float64 // radians by which each strays at random
	damage  int     // of each; for a rocket, at the heart of its blast
	reach   float64 // metres
}

// shoot sends a shot along aim, a unit vector. What arrives at once is judged at the tick seen.
func (g *Game) shoot(owner Ref, s *shot, from, aim geom.Vec3, seen int, cause string) {
	left := aim.XY().Unit().Left().At(0)
	muzzle := from.Add(aim.Scale(0.35))
	if owner.Slot() != Nobody {
		muzzle.Z -= 0.2 // from the hand, so that its owner sees the shot go
	}
	if !s.melee {
		g.show(Muzzle, from, muzzle, owner)
	}
	for i := range s.count {
		aside := s.scatter * g.hidden.Dice.either()
		if s.count > 1 {
			aside += s.fan * (2*float64(i)/float64(s.count-1) - 1)
		}
		way := aim.Add(left.Scale(aside)).Add(geom.Vec3{Z: s.scatter * g.hidden.Dice.either() / 2}).Unit()
		if s.missile != "" {
			if len(g.Projectiles) < maxProjectiles {
				g.Projectiles = append(g.Projectiles, Projectile{s.missile, from, way.Scale(s.speed), g.Now, owner, s.damage})
			}
			continue
		}
		by := way.Scale(s.reach)
		wall := g.Trace(from, from.Add(by))
		victim, fraction := g.firstInLine(owner, from, by, wall.Fraction, seen)
		at := from.Add(by.Scale(fraction)).Sub(way.Scale(0.05))
		if !s.melee && i%3 == 0 {
			g.show(Tracer, muzzle, at, owner)
		}
		if victim != 0 {
			g.strike(victim, at, blow{by: owner, from: from, damage: s.damage, cause: cause})
		} else if wall.Surface != level.Nothing && wall.Surface != level.OpenSky {
			g.show(Spark, from, at, owner)
		}
	}
}

// stops reports whether an actor stops an owner's shots. They pass through friends.
func (g *Game) stops(victim, owner Ref) bool {
	a := g.Actor(victim)
	switch {
	case !a.Alive() || victim == owner:
		return false
	case victim > 0:
		return owner < 0 || g.Rules.Mode == Deathmatch
	default:
		return owner >= 0 || a.Kind == level.Barrel
	}
}

// firstInLine is the first actor to stop a shot before a fraction of its way, and the fraction reached.
func (g *Game) firstInLine(owner Ref, from, by geom.Vec3, fraction float64, seen int) (victim Ref, reached float64) {
	across := by.XY().Unit()
	for r, a := range g.living() {
		if !g.stops(r, owner) {
			continue
		}
		if at := g.past(a, seen); math.Abs(across.Cross(at.Sub(from).XY())) < crowdSlack {
			if t := pierce(a, at, from, by, 0); t < fraction {
				victim, fraction = r, t
			}
		}
	}
	return victim, fraction
}

// pierce is the fraction of the way at which a line enters an actor standing at feet, grown by a
// margin, or infinity.
func pierce(a *Actor, feet, from, by geom.Vec3, margin float64) float64 {
	kind := bestiary[a.Kind]
	offset, along, radius := from.Sub(feet).XY(), by.XY(), kind.girth+margin
	squared, half := along.Dot(along), offset.Dot(along)
	root := half*half - squared*(offset.Dot(offset)-radius*radius)
	if root <= 0 {
		return math.Inf(1)
	}
	enter, leave := max((-half-math.Sqrt(root))/squared, 0), (-half+math.Sqrt(root))/squared
	below, above := feet.Z+a.Hover-margin-from.Z, feet.Z+a.Hover+kind.height+margin-from.Z
	if by.Z != 0 {
		enter, leave = max(enter, min(below/by.Z, above/by.Z)), min(leave, max(below/by.Z, above/by.Z))
	} else if below > 0 || above < 0 {
		return math.Inf(1)
	}
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}

func (g *Game) flyProjectiles() {
	flying := g.Projectiles[:0]
	for _, m := range g.Projectiles {
		if g.fly(&m) {
			flying = append(flying, m)
		}
	}
	g.Projectiles = flying
}

// fly moves a missile, and reports whether it is still in the air.
func (g *Game) fly(m *Projectile) bool {
	by := m.Velocity.Scale(tickTime)
	wall := g.Trace(m.At, m.At.Add(by))
	victim, fraction := Ref(0), wall.Fraction
	for r := range g.crowd.Near(m.At.XY(), by.Len()+missileRadius+crowdSlack) {
		if a := g.Actor(Ref(r)); g.stops(Ref(r), m.Owner) {
			if t := pierce(a, a.At, m.At, by, missileRadius); t < fraction {
				victim, fraction = Ref(r), t
			}
		}
	}
	if victim == 0 && (wall.Surface == level.Nothing || wall.Surface == level.OpenSky) {
		m.At = wall.At
		return wall.Surface == level.Nothing && g.Age(m.Since) < missileLife
	}
	at := m.At.Add(by.Scale(fraction)).Sub(by.Unit().Scale(0.1))
	b := blow{by: m.Owner, from: at.Sub(m.Velocity), damage: m.Damage, cause: Launcher.String()}
	if m.Owner < 0 {
		b.cause = string(g.Actor(m.Owner).Kind)
	}
	switch {
	case m.Kind == Rocket:
		g.explode(at, b)
	case victim != 0:
		g.strike(victim, at, b)
	default:
		g.show(Spark, b.from, at, m.Owner)
	}
	return false
}

// explode hurts what is near and not behind a wall, less with distance. No shield helps.
func (g *Game) explode(at geom.Vec3, b blow) {
	g.show(Explosion, at, at, b.by)
	whole := float64(b.damage)
	b.from = at
	for r := range g.crowd.Near(at.XY(), blastRadius+crowdSlack) {
		victim, a := Ref(r), g.Actor(Ref(r))
		// A barrel spares no enemy, whoever set it off, and a rocket does not spare its player.
		harmed := g.stops(victim, b.by) || victim > 0 && victim == b.by || victim < 0 && b.cause == barrelCause
		kind := bestiary[a.Kind]
		if !harmed || !a.Alive() {
			continue
		}
		core := a.At.XY().At(min(max(at.Z, a.At.Z+a.Hover), a.At.Z+a.Hover+kind.height))
		share := min(1-(core.Sub(at).Len()-kind.girth-0.3)/blastRadius, 1)
		if victim == b.by {
			share /= 2
		}
		if share <= 0 {
			continue
		}
		if _, open := g.exposed(at, a.At, a); open {
			b.damage = int(whole * share)
			g.hurt(victim, b)
		}
	}
}
