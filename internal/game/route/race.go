package route

import (
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// A layer is the search while some parts are set moving, for as far as can be run before they go back.
type layer struct {
	heap    nav.Heap[int32]
	visited []int32 // by region, the round in which it last was
	round   int32
	areas   []geom.Box // of what is moving
	limit   float64    // metres that can be run before it is too late
	remote  bool       // what is moving is not at hand, so doors on the way to it may have to be opened
	origin  int32      // the region of the first layer from which it began
}

// tooLate reports whether a step is too far from all that is moving to get there in time.
func (l *layer) tooLate(s *Step) bool {
	return len(l.areas) > 0 && !slices.ContainsFunc(l.areas, func(area geom.Box) bool { return s.run+distance(s.At, area) <= l.limit })
}

func distance(n *nav.Node, area geom.Box) float64 {
	return geom.Around(n.At.XY()).Within(area).Min.Sub(n.At.XY()).Len()
}

// races reports whether to search on from a step that sets something moving for a time. While something
// else is moving, that is needed only where a player cannot stop and let it go back, or on the way to it.
func (p *Planner) races(depth int, e *effect, target Target, step *Step) bool {
	if depth == 0 {
		return len(e.during) > 0 && p.cheapest(target, step)
	}
	if step.At.Rides() && !p.result.Regions[p.RegionOf(step.At)] {
		return len(e.during) > 0
	}
	return p.layers[depth].remote && len(e.during) == 1 && p.farthest(step.At, e) < atHand
}

// farthest is the metres from a node to the farthest of the parts that an effect moves.
func (p *Planner) farthest(n *nav.Node, e *effect) (metres float64) {
	for _, x := range e.during {
		metres = max(metres, distance(n, p.level.Area(x.Part.Part, x.Index)))
	}
	return metres
}

// race searches on from a step for as long as the parts that it has set moving give a way.
func (p *Planner) race(depth int, step Step, e *effect) {
	const roundAbout = 12 // metres
	if depth+1 == len(p.layers) || len(e.during) == 0 {
		return
	}
	l := &p.layers[depth+1]
	l.round++
	l.areas, l.origin = l.areas[:0], p.layers[depth].origin
	if step.parent == level.None {
		l.origin = p.RegionOf(step.At)
	}
	rooms, doors := make([]nav.Room, len(e.during)), make([]bool, len(e.during))
	var widest float64
	widens := false
	for i, x := range e.during {
		area := p.level.Area(x.Part.Part, x.Index)
		l.areas, widest = append(l.areas, area), max(widest, area.Size().Len())
		if x.Part.Part == level.Slide {
			doors[i] = p.passage.Doors[x.Index]
		} else {
			rooms[i] = p.passage.Spaces[x.Index]
		}
		p.passage.Include(x.Part.Part, x.Index, x.values.Low)
		p.passage.Include(x.Part.Part, x.Index, x.values.High)
		p.show(x.Part)
		widens = widens || x.Part.Part == level.Slide && !doors[i] || x.Part.Part != level.Slide && rooms[i] != p.passage.Spaces[x.Index]
	}
	if !widens {
		return
	}
	// What is at hand can be crossed once it has been got to, and going far round to it gains nothing.
	l.limit = e.seconds*p.Speed*hurry + atHand
	l.remote = p.farthest(step.At, e) >= atHand
	switch outer := &p.layers[depth]; {
	case depth > 0 && outer.remote && !step.At.Rides(): // the first clock runs on
		l.areas, l.limit, step.run = append(l.areas[:0], outer.areas...), outer.limit, step.run+p.Speed*hurry*opening
	case l.remote:
		step.run = 0
	default:
		l.limit, step.run = min(l.limit, roundAbout)+widest, 0
	}
	p.push(depth+1, step)
	p.spread(depth + 1)
	for i, x := range slices.Backward(e.during) {
		if x.Part.Part == level.Slide {
			p.passage.Doors[x.Index] = doors[i]
		} else {
			p.passage.Spaces[x.Index] = rooms[i]
		}
		p.show(x.Part)
	}
}
