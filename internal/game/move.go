package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	// crowdSlack is how far from its box in Game.crowd the edge of a body can be. All but the largest
	// are there as points.
	crowdSlack = 1.0
	moveSlack  = 0.15 // metres of that which are left for moving within the tick

	fastestPush = 33.0 // metres a second
	restSpeed   = 0.07 // metres a second below which a sliding body stops
)

// An actor's trail has a sample every trailStep ticks, reaching MaxLag back.
const (
	trailStep    = 4
	trailSamples = MaxLag/trailStep + 1
)

// A blocker is a round thing that a body is about to meet.
type blocker struct {
	at    geom.Vec2
	apart float64 // the nearest that the body's centre may come
}

// walk moves an actor along walls, scenery and other bodies, and returns how far it went: nowhere,
// if it walked into a teleporter.
func (g *Game) walk(self Ref, by geom.Vec2) geom.Vec2 { return g.moveTo(self, g.slid(self, by)) }

// slid is where walk would take an actor's body.
func (g *Game) slid(self Ref, by geom.Vec2) level.Body {
	a := g.Actor(self)
	from, stride := a.At.XY(), by.Len()
	var buffer [12]blocker
	blockers := g.blockers(buffer[:0], self, stride)
	to := from.Add(by)
	for range 2 {
		for _, b := range blockers {
			if away := to.Sub(b.at); away.Len() < b.apart {
				to = b.at.Add(away.Unit().Scale(b.apart))
			}
		}
	}
	moved := g.Slide(a.Body, to.Sub(from))
	for _, b := range blockers {
		// Wedged between it and something else.
		if gap := moved.At.XY().Sub(b.at).Len(); gap < b.apart-0.02 && gap < from.Sub(b.at).Len() {
			return a.Body
		}
	}
	return moved
}

func (g *Game) moveTo(self Ref, moved level.Body) geom.Vec2 {
	a := g.Actor(self)
	from := a.At.XY()
	a.Body = moved
	went := moved.At.XY().Sub(from)
	a.Walked += went.Len()
	if g.stepOn(self, from) {
		return geom.Vec2{}
	}
	return went
}

// blockers appends what an actor could meet within a stride, as many as there is room for.
func (g *Game) blockers(found []blocker, self Ref, stride float64) []blocker {
	a := g.Actor(self)
	p := a.At.XY()
	note := func(at geom.Vec2, apart float64) {
		offset := p.Sub(at)
		if offset.Dot(offset) >= (apart+stride)*(apart+stride) || len(found) == cap(found) {
			return
		}
		// What it has landed in, or been placed in, lets it out in any direction.
		if offset.Len() > apart-0.1 {
			found = append(found, blocker{at, apart})
		}
	}
	for _, scenery := range g.scenery {
		for o := range scenery.Near(p, a.Radius+stride) {
			if o.Meets(a.Body) {
				note(o.Nearest(p), a.Radius+o.Radius)
			}
		}
	}
	for r := range g.crowd.Near(p, a.Radius+crowdSlack) {
		if other := g.Actor(Ref(r)); other != a && other.Alive() && other.At.Z < a.At.Z+a.Height && a.At.Z < other.At.Z+other.Height {
			note(other.At.XY(), a.Radius+other.Radius)
		}
	}
	return found
}

// coast moves an actor by its momentum. It loses what a wall takes, and on the ground what friction does.
func (g *Game) coast(self Ref) {
	a := g.Actor(self)
	speed := a.Velocity.Len()
	went := g.walk(self, a.Velocity.Scale(min(fastestPush/speed, 1)*tickTime)).Scale(Rate)
	if went.Len() <= speed { // being eased out of something is no gain in speed
		a.Velocity = went
	}
	if a.Fall == 0 {
		a.Velocity = a.Velocity.Scale(g.Cast.grip())
	}
	if a.Velocity.Len() < restSpeed {
		a.Velocity = geom.Vec2{}
	}
}

// grip is the share of its speed that a sliding body keeps from one tick to the next.
func (c *Cast) grip() float64 {
	if c.Friction == 0 {
		return 0
	}
	return math.Exp(-c.Friction * tickTime)
}

func (a *Actor) forgetTrail() {
	for i := range a.Trail {
		a.Trail[i] = a.At
	}
}

// Past is where an actor was when a tick ended, up to MaxLag ago.
func (s *State) Past(a *Actor, tick int) geom.Vec3 {
	sampled := s.Now - s.Now%trailStep - 1
	switch {
	case tick >= s.Now-1:
		return a.At
	case tick >= sampled:
		return a.Trail[0].Lerp(a.At, float64(tick-sampled)/float64(s.Now-1-sampled))
	}
	back := min(sampled-tick, MaxLag)
	i := min(back/trailStep, trailSamples-2)
	return a.Trail[i].Lerp(a.Trail[i+1], float64(back-i*trailStep)/trailStep)
}

// turned is an angle brought nearer to another, by no more than a limit.
func turned(from, to, most float64) float64 {
	return geom.Turn(0, from+clamp(geom.Turn(from, to), most))
}

// bumped is somebody ahead of an actor, and within some metres of touching it, whom it could hurt; or 0.
func (g *Game) bumped(self Ref, ahead geom.Vec2, slack float64) Ref {
	a := g.Actor(self)
	for r := range g.crowd.Near(a.At.XY(), a.Def.Girth+slack+crowdSlack) {
		other := g.Actor(Ref(r))
		way := other.At.Sub(a.At)
		if g.stops(Ref(r), self) && way.XY().Len() < a.Def.Girth+other.Def.Girth+slack && way.XY().Dot(ahead) > 0 &&
			math.Abs(way.Z) < a.Def.Height && g.Spots(a, Ref(r)) {
			return Ref(r)
		}
	}
	return 0
}

// indexCrowd notes where the living stand, for collisions and for judging late shots.
func (g *Game) indexCrowd() {
	g.crowd.Reset(cap(g.Actors) + len(g.Players))
	for r, a := range g.Living() {
		g.crowd.Add(int32(r), geom.Around(a.At.XY()).Grown(max(a.Def.Girth+moveSlack-crowdSlack, 0)))
		if g.Now%trailStep == 0 {
			copy(a.Trail[1:], a.Trail[:])
			a.Trail[0] = a.At
		}
	}
	g.crowd.Build()
}
