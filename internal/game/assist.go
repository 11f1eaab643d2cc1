package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

// This file is help for players whose keyboards do not report releases.

// walkGuessed moves a player whose movement is only guessed. There is no momentum to carry them on,
// and at a ledge or a hazard they go along the edge or stop.
func (g *Game) walkGuessed(slot int, wish geom.Vec2, top float64) {
	p := &g.Players[slot]
	gain := top / runUp
	if g.Cast.Friction > 0 {
		gain = top * (1 - g.Cast.grip()) // no quicker off the mark than anybody else
	}
	stride := min(p.Velocity.Len()+gain, min(wish.Len(), 1)*top) * tickTime
	p.Velocity = geom.Vec2{}
	if stride == 0 {
		return
	}
	for _, swerve := range [...]float64{0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2} {
		moved := g.slid(PlayerRef(slot), geom.Heading(wish.Angle()+swerve).Scale(stride*math.Cos(swerve)))
		if g.safeStep(p, moved) {
			p.Velocity = g.moveTo(PlayerRef(slot), moved).Scale(Rate)
			return
		}
	}
}

// safeStep reports whether a player would neither come over a drop too deep to walk back up, nor
// enter a hazard.
func (g *Game) safeStep(p *Player, to level.Body) bool {
	from := p.Body
	was, is := g.SectorAt(from.At.XY()), g.SectorAt(to.At.XY())
	if was == level.None || is == level.None {
		return true
	}
	support, _ := g.Clearance(to)
	if g.Floor(is) < g.Floor(was)-p.Step || support < from.At.Z-p.Step {
		return false
	}
	burns := func(sector int) bool { return g.Space(sector).Hazard > 0 }
	// Somebody whose middle is over a hazard may still be standing on its rim.
	wading := burns(was) && from.At.Z <= g.Floor(was)+0.01
	return !burns(is) || wading || burns(was) && support > g.Floor(is)+0.01 || g.Boost(p).HazardProof
}

const (
	freshWound  = 1.5  // seconds for which whoever dealt it counts as having just hit
	woundArc    = 0.5  // radians from where a blow came, within which its dealer is looked for
	facingRange = 40.0 // metres
	facedArc    = 0.03 // radians; an enemy this near the crosshair is faced already
)

// TurnToEnemy is the turn, in radians to the left, that a player most likely means by a turn key:
// to whatever has just hit them, or else to the nearest enemy in view on that side. side is 1 for
// left and -1 for right, and halfView is the radians that they see to each side.
func (s *State) TurnToEnemy(slot int, side, halfView float64) (turn float64, found bool) {
	p := &s.Players[slot]
	// Either key will do for what is nearly behind.
	towards := func(angle float64) float64 { return math.Mod(side*geom.Turn(p.Facing, angle)+2*math.Pi, 2*math.Pi) }
	wounded := p.Hurt.Directed && s.Age(p.Hurt.Tick) < freshWound
	nearest := math.Inf(1)
	if arc := towards(p.Hurt.Angle); wounded && arc > halfView && arc < math.Pi+woundArc {
		nearest = arc + woundArc // so that its dealer, if in sight, comes first
		turn = side * arc
	}
	for r, a := range s.Living() {
		rival := r > 0 && r != PlayerRef(slot) && s.Rules.Mode == Deathmatch && !s.Boost(&s.Players[r.Slot()]).Unseen
		way := a.At.Sub(p.At).XY()
		if !rival && (r > 0 || !a.Def.Enemy) || way.Len() > facingRange {
			continue
		}
		arc, limit := towards(way.Angle()), halfView
		if wounded && math.Abs(geom.Turn(p.Hurt.Angle, way.Angle())) < woundArc {
			limit = math.Pi + woundArc
		}
		if arc < facedArc || arc > limit || arc >= nearest {
			continue
		}
		if _, open := exposed(&s.World, p.EyeAt(), a.At, a); open {
			nearest, turn = arc, side*arc
		}
	}
	return turn, turn != 0
}

// UnderAttack reports whether a player has cause to dodge: an enemy has just begun an attack on them,
// or a missile is about to pass close.
func (s *State) UnderAttack(slot int) bool {
	const seconds, margin = 1.2, 1.0
	p := &s.Players[slot]
	for i := range s.Projectiles {
		m := &s.Projectiles[i]
		if m.Owner != PlayerRef(slot) && pierce(&p.Actor, p.At, m.At, m.Velocity, margin) < seconds {
			return true
		}
	}
	return p.Menaced > 0 && s.Age(p.Menaced) < seconds
}
