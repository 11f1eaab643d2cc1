package nav

import (
	"iter"

	"cellblock/level"
	"cellblock/level/geom"
)

// An Obstacle is the shape of a piece of scenery: an upright box with rounded edges.
type Obstacle struct {
	Centre, Along geom.Vec2
	Half          geom.Vec2 // along and across
	Radius        float64
	Bottom, Top   float64
}

// Nearest is the point of the obstacle's box, before rounding, that is closest to p.
func (o *Obstacle) Nearest(p geom.Vec2) geom.Vec2 {
	offset, across := p.Sub(o.Centre), o.Along.Left()
	along, aside := min(max(offset.Dot(o.Along), -o.Half.X), o.Half.X), min(max(offset.Dot(across), -o.Half.Y), o.Half.Y)
	return o.Centre.Add(o.Along.Scale(along)).Add(across.Scale(aside))
}

// Meets reports whether the obstacle is at a height to stop a body.
func (o *Obstacle) Meets(b level.Body) bool { return o.Top > b.At.Z+0.2 && o.Bottom < b.At.Z+b.Height }

// Scenery is what stands in a level besides its walls. It never changes once made.
type Scenery struct {
	obstacles     []Obstacle
	clutter       []geom.Vec2
	obstacleIndex geom.Index
	clutterIndex  geom.Index
}

// NewScenery takes the obstacles, and the places of clutter: things such as barrels, which can be
// cleared away but are better walked round.
func NewScenery(obstacles []Obstacle, clutter []geom.Vec2) *Scenery {
	s := &Scenery{obstacles: obstacles, clutter: clutter}
	for i, o := range obstacles {
		s.obstacleIndex.Add(int32(i), geom.Around(o.Centre).Grown(o.Half.Len()+o.Radius))
	}
	for i, at := range clutter {
		s.clutterIndex.Add(int32(i), geom.Around(at))
	}
	s.obstacleIndex.Build()
	s.clutterIndex.Build()
	return s
}

// Near yields the obstacles that may be within reach of p.
func (s *Scenery) Near(p geom.Vec2, reach float64) iter.Seq[*Obstacle] {
	return func(yield func(*Obstacle) bool) {
		for i := range s.obstacleIndex.Near(p, reach) {
			if !yield(&s.obstacles[i]) {
				return
			}
		}
	}
}

// WayOut is the move that takes a body out of the obstacle that it overlaps most; zero if it is clear.
func (s *Scenery) WayOut(b level.Body) (move geom.Vec2) {
	deepest := 0.001
	for o := range s.Near(b.At.XY(), b.Radius) {
		away := b.At.XY().Sub(o.Nearest(b.At.XY()))
		if depth := b.Radius + o.Radius - away.Len(); depth > deepest && o.Meets(b) {
			if away == (geom.Vec2{}) {
				away = o.Along
			}
			move, deepest = away.Unit().Scale(depth), depth
		}
	}
	return move
}

func (s *Scenery) cluttered(p geom.Vec2, reach float64) bool {
	for i := range s.clutterIndex.Near(p, reach) {
		if s.clutter[i].Sub(p).Len() < reach {
			return true
		}
	}
	return false
}
