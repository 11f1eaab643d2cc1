package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const (
	easyRise  = 0.25 // metres to a step, where there is room for it
	maxTreads = 6    // to a cell
	steepest  = 2.4  // metres to a cell; any more and a player's head meets an ordinary ceiling
	headroom  = 2.2  // the least that stairs leave above their top
)

// group is the cells that touch s and have its feature. They are marked as done.
func (c *compiler) group(s Spot) []Spot {
	ft := c.At(s).Feature
	return c.Flood(s, c.done, func(other Spot) bool { return c.At(other).Feature == ft })
}

// A Flight is a run of stairs.
type Flight struct {
	Rising    Direction
	First     int // how far along rising its lowest cells lie
	Length    int // in cells
	Low, High *Area
}

// flightAlong finds the floors at the two ends of some cells of stairs, if they differ.
func (c *compiler) flightAlong(cells []Spot, d Direction) (f Flight, ok bool) {
	end := func(d Direction) (distance int, beyond *Area) {
		distance = slices.MaxFunc(cells, func(a, b Spot) int { return a.Distance(d) - b.Distance(d) }).Distance(d)
		for _, s := range cells {
			next := c.At(s.Step(d))
			if s.Distance(d) != distance || next.Area == nil || next.Shape() == Stairs || next.IsDivider() && next.Shape() != Door {
				continue
			}
			if far := c.At(s.Step(d).Step(d)); next.Shape() == Door && far.Open() {
				next = far
			}
			if beyond == nil || next.Feature == nil {
				beyond = next.Area.Base()
			}
		}
		return distance, beyond
	}
	front, high := end(d)
	back, low := end(d.opposite())
	if low == nil || high == nil || low.Floor >= high.Floor {
		return f, false
	}
	return Flight{d, -back, front + back + 1, low, high}, true
}

func (c *compiler) addStairs(s Spot) *source.Error {
	ft, cells := c.At(s).Feature, c.group(s)
	f := ft.Flight
	for d := range Directions {
		if ft.Along.Len() > 0 && directionOf(ft.Along)%2 != d%2 {
			continue
		}
		if other, ok := c.flightAlong(cells, d); ok && other.Length > f.Length {
			f = other
		}
	}
	if f.Length == 0 {
		return c.Fault(s, "stairs need floors of different heights at their two ends")
	}
	rise := f.High.Floor - f.Low.Floor
	treads := min(max(int(math.Round((rise/easyRise-1)/float64(f.Length))), 1), maxTreads)
	risers := float64(treads*f.Length + 1)
	if rise > steepest*float64(f.Length)+1e-9 {
		return c.Fault(s, fmt.Sprintf("these stairs rise %g m, which needs at least %g cells", rise, math.Ceil(rise/steepest)))
	}
	// In a shaft of their own the ceiling climbs with them; in a room they keep its ceiling.
	shaft := !slices.ContainsFunc(cells, func(s Spot) bool {
		left, right := c.At(s.Step(f.Rising.Left())), c.At(s.Step(f.Rising.Right()))
		return left.Open() && left.Shape() != Stairs || right.Open() && right.Shape() != Stairs
	})
	placed := new(*ft)
	placed.rising = f.Rising
	for _, s := range cells {
		c.Cells[c.Index(s)].Feature = placed
	}
	for _, s := range cells {
		for i := 0; i < treads && !c.overfull(); i++ {
			tread := c.Intern(f.tread(float64((s.Distance(f.Rising)-f.First)*treads+i+1)/risers, shaft, ft))
			back, front := 2*float64(i)/float64(treads)-1, 2*float64(i+1)/float64(treads)-1
			at := frame{s.Centre(), f.Rising}
			c.add(tread, at.box(back, front, -1, 1)...)
			for side, d := range [...]Direction{f.Rising.Left(), f.Rising.Right()} {
				if next := c.At(s.Step(d)); tread.Railing != nil && next.Open() && next.Shape() != Stairs && next.Area.Floor < tread.Floor-level.PlayerStep {
					c.addRailing(tread, at.point(back, float64(2*side-1)), at.point(front, float64(2*side-1)))
				}
			}
			if i == treads/2 {
				c.Cells[c.Index(s)].Area = tread
			}
		}
	}
	return nil
}

// tread is the step that lies a fraction of the way up.
func (f Flight) tread(up float64, shaft bool, ft *Feature) Area {
	r := *f.Low
	if !r.Outdoors && r.Ceiling < f.High.Floor+headroom {
		r.Ceiling += (f.High.Ceiling - r.Ceiling) * up
		if !shaft {
			r = *f.High
		}
	}
	r.Ambient = f.Low.Ambient.Scale(float32(1 - up)).Add(f.High.Ambient.Scale(float32(up)))
	r.FloorMaterial, r.FloorSide, r.Railing = f.High.FloorMaterial, cmp.Or(ft.Material, f.High.FloorSide), nil
	r.Hazard, r.Hint, r.Secret = 0, "", min(f.Low.Secret, f.High.Secret)
	r.Floor = f.Low.Floor + (f.High.Floor-f.Low.Floor)*up
	// A player's feet are on the highest tread that they touch, up to half a cell ahead.
	ahead := min(r.Floor+(f.High.Floor-f.Low.Floor)/float64(2*f.Length), f.High.Floor)
	r.Ceiling = max(r.Ceiling, r.Floor+headroom, ahead+level.PlayerHeight+0.05)
	floor := r.Floor
	ft.change(&r)
	r.Floor = floor
	return r.detached()
}

func (ft *Feature) change(r *Area) {
	if ft.Changes != nil {
		ft.Changes(r)
	}
}

func (c *compiler) addLift(s Spot) *source.Error {
	ft, cells := c.At(s).Feature, c.group(s)
	var around []*Area
	for _, s := range cells {
		for d := range Directions {
			next := c.At(s.Step(d))
			if next.Shape() == Door {
				next = c.At(s.Step(d).Step(d))
			}
			if next.Open() && !next.Climbs() {
				around = append(around, next.Area.Base())
			}
		}
	}
	if around == nil {
		return c.Fault(s, "a lift needs a floor beside it")
	}
	byFloor := func(a, b *Area) int { return cmp.Compare(a.Floor, b.Floor) }
	low, high := slices.MinFunc(around, byFloor), slices.MaxFunc(around, byFloor)
	r := high.detached()
	r.Floor, r.Hazard, r.Hint = low.Floor, 0, ""
	r.FloorMaterial, r.FloorSide = cmp.Or(ft.Material, texture.Builtin("lift")), texture.Builtin("metal")
	ft.change(&r)
	travel := level.Lift{Low: r.Floor, High: high.Floor, Tag: ft.Tag}
	if ft.Top != 0 {
		travel.High = r.Floor + ft.Top
	}
	if travel.High <= travel.Low {
		return c.Fault(s, "a lift needs floors of different heights beside it, or a top")
	}
	c.plan.Lifts = append(c.plan.Lifts, travel)
	r.Lift, r.Ceiling = len(c.plan.Lifts), max(r.Ceiling, travel.High+headroom)
	for _, s := range cells {
		c.Cells[c.Index(s)].Area = c.Intern(r)
		if !c.overfull() {
			c.add(c.At(s).Area, frame{s.Centre(), East}.box(-1, 1, -1, 1)...)
		}
	}
	return nil
}
