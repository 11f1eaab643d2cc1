package format

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/texture"
)

const (
	easyRise  = 0.25 // metres to a step, where there is room for it
	maxTreads = 6    // to a cell
	steepest  = 2.4  // metres to a cell; any more and a player's head meets an ordinary ceiling
	headroom  = 2.2  // the least that stairs leave above their top
)

// group is the cells that touch s and have its feature. They are marked as done.
func (c *compiler) group(s spot) []spot {
	ft := c.at(s).feature
	return c.flood(s, c.done, func(other cell) bool { return other.feature == ft })
}

// A flight is a run of stairs.
type flight struct {
	rising    direction
	first     int // how far along rising its lowest cells lie
	length    int // in cells
	low, high *room
}

func (s spot) distance(d direction) int { return [...]int{s.col, -s.row, -s.col, s.row}[d] }

// flightAlong finds the floors at the two ends of some cells of stairs, if they differ.
func (c *compiler) flightAlong(cells []spot, d direction) (f flight, ok bool) {
	end := func(d direction) (distance int, beyond *room) {
		distance = slices.MaxFunc(cells, func(a, b spot) int { return a.distance(d) - b.distance(d) }).distance(d)
		for _, s := range cells {
			next := c.at(s.step(d))
			if s.distance(d) != distance || next.room == nil || next.shape() == stairs || next.divides() && next.shape() != door {
				continue
			}
			if far := c.at(s.step(d).step(d)); next.shape() == door && far.open() {
				next = far
			}
			if beyond == nil || next.feature == nil {
				beyond = next.room.unchanged()
			}
		}
		return distance, beyond
	}
	front, high := end(d)
	back, low := end(d.opposite())
	if low == nil || high == nil || low.Floor >= high.Floor {
		return f, false
	}
	return flight{d, -back, front + back + 1, low, high}, true
}

func (c *compiler) addStairs(s spot) error {
	ft, cells := c.at(s).feature, c.group(s)
	f := ft.flight
	for d := range directions {
		if ft.along.Len() > 0 && directionOf(ft.along)%2 != d%2 {
			continue
		}
		if other, ok := c.flightAlong(cells, d); ok && other.length > f.length {
			f = other
		}
	}
	if f.length == 0 {
		return c.fault(s, "stairs need floors of different heights at their two ends")
	}
	rise := f.high.Floor - f.low.Floor
	treads := min(max(int(math.Round((rise/easyRise-1)/float64(f.length))), 1), maxTreads)
	risers := float64(treads*f.length + 1)
	if rise > steepest*float64(f.length)+1e-9 {
		return c.fault(s, fmt.Sprintf("these stairs rise %g m, which needs at least %g cells", rise, math.Ceil(rise/steepest)))
	}
	// In a shaft of their own the ceiling climbs with them; in a room they keep its ceiling.
	shaft := !slices.ContainsFunc(cells, func(s spot) bool {
		left, right := c.at(s.step(f.rising.left())), c.at(s.step(f.rising.right()))
		return left.open() && left.shape() != stairs || right.open() && right.shape() != stairs
	})
	placed := new(*ft)
	placed.rising = f.rising
	for _, s := range cells {
		c.cells[c.index(s)].feature = placed
	}
	for _, s := range cells {
		for i := 0; i < treads && !c.overfull(); i++ {
			tread := c.shared(f.tread(float64((s.distance(f.rising)-f.first)*treads+i+1)/risers, shaft, ft))
			back, front := 2*float64(i)/float64(treads)-1, 2*float64(i+1)/float64(treads)-1
			at := frame{s.centre(), f.rising}
			c.add(tread, at.box(back, front, -1, 1)...)
			for side, d := range [...]direction{f.rising.left(), f.rising.right()} {
				if next := c.at(s.step(d)); tread.railing != nil && next.open() && next.shape() != stairs && next.room.Floor < tread.Floor-level.PlayerStep {
					c.addRailing(tread, at.point(back, float64(2*side-1)), at.point(front, float64(2*side-1)))
				}
			}
			if i == treads/2 {
				c.cells[c.index(s)].room = tread
			}
		}
	}
	return nil
}

// tread is the step that lies a fraction of the way up.
func (f flight) tread(up float64, shaft bool, ft *feature) room {
	r := *f.low
	if !r.Outdoors && r.Ceiling < f.high.Floor+headroom {
		if r.Ceiling += (f.high.Ceiling - r.Ceiling) * up; !shaft {
			r = *f.high
		}
	}
	r.Ambient = f.low.Ambient.Scale(float32(1 - up)).Add(f.high.Ambient.Scale(float32(up)))
	r.FloorMaterial, r.floorSide, r.railing = f.high.FloorMaterial, cmp.Or(ft.material, f.high.floorSide), nil
	r.Hazard, r.Hint, r.Secret = 0, "", min(f.low.Secret, f.high.Secret)
	r.Floor = f.low.Floor + (f.high.Floor-f.low.Floor)*up
	// A player's feet are on the highest tread that they touch, up to half a cell ahead.
	ahead := min(r.Floor+(f.high.Floor-f.low.Floor)/float64(2*f.length), f.high.Floor)
	r.Ceiling = max(r.Ceiling, r.Floor+headroom, ahead+level.PlayerHeight+0.05)
	floor := r.Floor
	ft.change(&r)
	r.Floor = floor
	return r
}

func (ft *feature) change(r *room) {
	if ft.changes != nil {
		ft.changes(r)
	}
}

func (c *compiler) addLift(s spot) error {
	ft, cells := c.at(s).feature, c.group(s)
	var around []*room
	for _, s := range cells {
		for d := range directions {
			next := c.at(s.step(d))
			if next.shape() == door {
				next = c.at(s.step(d).step(d))
			}
			if next.open() && next.shape() != lift && next.shape() != stairs {
				around = append(around, next.room.unchanged())
			}
		}
	}
	if around == nil {
		return c.fault(s, "a lift needs a floor beside it")
	}
	byFloor := func(a, b *room) int { return cmp.Compare(a.Floor, b.Floor) }
	low, high := slices.MinFunc(around, byFloor), slices.MaxFunc(around, byFloor)
	r := *high
	r.Floor, r.Hazard, r.Hint = low.Floor, 0, ""
	r.FloorMaterial, r.floorSide = cmp.Or(ft.material, texture.Builtin("lift")), texture.Builtin("metal")
	ft.change(&r)
	travel := level.Lift{Low: r.Floor, High: high.Floor, Tag: ft.tag}
	if ft.top != 0 {
		travel.High = r.Floor + ft.top
	}
	if travel.High <= travel.Low {
		return c.fault(s, "a lift needs floors of different heights beside it, or a top")
	}
	c.plan.Lifts = append(c.plan.Lifts, travel)
	r.Lift, r.Ceiling = len(c.plan.Lifts), max(r.Ceiling, travel.High+headroom)
	for _, s := range cells {
		if c.cells[c.index(s)].room = c.shared(r); !c.overfull() {
			c.add(c.at(s).room, frame{s.centre(), east}.box(-1, 1, -1, 1)...)
		}
	}
	return nil
}
