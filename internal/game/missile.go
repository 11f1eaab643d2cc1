package game

import (
	"cmp"

	"cellblock/level"
	"cellblock/level/geom"
)

// A Missile names one of a cast's missiles.
type Missile string

// A MissileDef is a sort of projectile.
type MissileDef struct {
	Radius float64
	Life   float64  // seconds, after which it is dropped
	Frames Sequence // played round and round
	Homing float64  // radians a second by which it turns to its target
	Trail  EffectKind

	// Where it ends:
	Impact EffectKind // if empty, what a bullet would show
	Blast  *Blast
	Spawns level.Kind // an actor, facing the way that it flew and acting for its owner
}

// A Projectile is a missile in flight.
type Projectile struct {
	Kind          Missile
	Def           *MissileDef
	At            geom.Vec3
	Velocity      geom.Vec3 // metres a second
	Since         int
	Owner, Target Ref
	Damage        int
	Cause         string // as in a Kill
}

// trailEvery is the ticks between the puffs of a missile's trail.
const trailEvery = 7

// launch completes a projectile whose Velocity is a unit vector, and sets it flying.
func (g *Game) launch(s *Shot, m Projectile) {
	m.Kind, m.Def, m.Since = s.Missile, g.Cast.Missiles[s.Missile], g.Now
	speed := s.Speed
	if g.difficulty.Fast {
		speed = cmp.Or(s.FastSpeed, speed)
	}
	m.Velocity, m.Damage = m.Velocity.Scale(speed), g.rollDamage(s)
	if m.Def != nil && len(g.Projectiles) < maxProjectiles {
		g.Projectiles = append(g.Projectiles, m)
	}
}

func (g *Game) flyProjectiles() {
	// By index, since an impact may lead to a launch.
	flying := 0
	for i := 0; i < len(g.Projectiles); i++ {
		if g.fly(&g.Projectiles[i]) {
			g.Projectiles[flying] = g.Projectiles[i]
			flying++
		}
	}
	g.Projectiles = g.Projectiles[:flying]
}

// fly moves a missile, and reports whether it is still in the air.
func (g *Game) fly(m *Projectile) bool {
	def := m.Def
	if target := g.Actor(m.Target); def.Homing > 0 && g.isAlive(m.Target) {
		m.steer(target.At.Add(geom.Vec3{Z: target.Hover + 0.7*target.Def.Height}))
	}
	if def.Trail != "" && (g.Now-m.Since)%trailEvery == trailEvery-1 {
		g.show(def.Trail, m.At, m.At, m.Owner)
	}
	by := m.Velocity.Scale(tickTime)
	wall := g.Trace(m.At, m.At.Add(by))
	victim, fraction := Ref(0), wall.Fraction
	for r := range g.crowd.Near(m.At.XY(), by.Len()+def.Radius+crowdSlack) {
		if a := g.Actor(Ref(r)); g.stops(Ref(r), m.Owner) {
			if t := pierce(a, a.At, m.At, by, def.Radius); t < fraction {
				victim, fraction = Ref(r), t
			}
		}
	}
	g.shootLines(level.Agent{Who: level.Missiles, ID: int(m.Owner)}, m.At, m.At.Add(by.Scale(fraction)))
	if victim == 0 && (wall.Surface == level.Nothing || wall.Surface == level.OpenSky) {
		m.At = wall.At
		return wall.Surface == level.Nothing && g.Age(m.Since) < def.Life
	}
	g.land(m, victim, m.At.Add(by.Scale(fraction)).Sub(by.Unit().Scale(0.1)))
	return false
}

// steer turns a missile towards a point, at the same speed.
func (m *Projectile) steer(to geom.Vec3) {
	way, speed, most := to.Sub(m.At), m.Velocity.Len(), m.Def.Homing*tickTime
	climb := m.Velocity.Z / speed
	climb += clamp(way.Unit().Z-climb, most/2)
	m.Velocity = geom.Heading(turned(m.Velocity.XY().Angle(), way.XY().Angle(), most)).At(climb).Unit().Scale(speed)
}

// land ends a missile's flight on a victim, or on a wall if that is 0.
func (g *Game) land(m *Projectile, victim Ref, at geom.Vec3) {
	def, damage, wound := m.Def, m.Damage, Spark
	if a, owner := g.Actor(victim), g.Actor(m.Owner); a != nil {
		wound = a.Def.Wound
		if owner != nil && a.Def.Kin != "" && a.Def.Kin == owner.Def.Kin {
			damage = 0
		}
	}
	impact := Event{Kind: Impact, Who: victim, By: m.Owner, At: at, From: at.Sub(m.Velocity), Name: m.Cause, Effect: cmp.Or(def.Impact, wound)}
	if def.Blast == nil || def.Blast.Damage != 0 {
		g.strike(impact, damage, false)
	}
	if def.Blast != nil {
		blast := *def.Blast
		blast.Damage = cmp.Or(blast.Damage, m.Damage)
		g.Explode(&blast, at, m.Owner, m.Cause)
	}
	if def.Spawns != "" {
		if a := g.Actor(g.Spawn(level.Thing{Kind: def.Spawns, Place: level.Place{At: at.XY(), Angle: m.Velocity.XY().Angle()}})); a != nil {
			a.At, a.KilledBy = at, m.Owner
		}
	}
}
