package format

import (
	"cmp"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A shape is a way of cutting up a cell, by the name that level files use.
type shape string

const (
	door     shape = "door"
	bars     shape = "bars"
	window   shape = "window"
	diagonal shape = "diagonal"
	round    shape = "round"
	square   shape = "square"
	stairs   shape = "stairs"
	lift     shape = "lift"
)

const (
	doorHeight  = 2.5
	jambWidth   = 0.15
	roundFacets = 12
)

// A feature is a shape with its details. Zero values pick defaults.
type feature struct {
	shape           shape
	material        *texture.Material
	size, top, sill float64
	key             level.Key
	tag             string
	hidden          bool
	along           geom.Vec2   // a flight of stairs runs this way
	flight          flight      // of stairs that lead out of the map, and so cannot be worked out
	changes         func(*room) // the author's, laid over the rooms of stairs and lifts

	// The compiler fills these in, in a copy.
	rising direction // of stairs
	sides  [4]*room  // of a diagonal: the room along each side of its cell
}

func (c cell) shape() shape {
	if c.feature == nil {
		return ""
	}
	return c.feature.shape
}

// divides reports whether the cell is a piece of wall with an opening in it.
func (c cell) divides() bool { s := c.shape(); return s == door || s == bars || s == window }

func (c cell) open() bool { return c.room != nil && !c.divides() }

// passage is the direction, east or north, in which one goes through a divider.
func (g *grid) passage(s spot) direction {
	score := func(d direction) (n int) {
		for _, end := range [...]direction{d, d.opposite()} {
			if next := g.at(s.step(end)); next.open() {
				n += 2
			} else if next.room == nil {
				n--
			}
		}
		return n
	}
	if score(east) > score(north) {
		return east
	}
	return north
}

// beside is the room on one side of a divider, or the divider's own if there is none.
func (g *grid) beside(s spot, d direction) room {
	next, own := g.at(s.step(d)), g.at(s).room
	if !next.open() || next.shape() == stairs || next.shape() == lift || next.shape() == diagonal {
		return *own.unchanged()
	}
	return *next.room.unchanged()
}

// addDivider cuts a door, a window or bars into two halves with a panel between them.
func (c *compiler) addDivider(s spot) {
	here, ahead := c.at(s), c.passage(s)
	ft, f := here.feature, frame{s.centre(), ahead}
	halves := [2]room{c.beside(s, ahead.opposite()), c.beside(s, ahead)}
	if here.faces == nil {
		c.cells[c.index(s)].faces = cmp.Or(c.at(s.step(ahead.left())).faces, c.at(s.step(ahead.right())).faces)
	}
	if ft.shape == door && ft.hidden {
		c.addHiddenDoor(s, ahead)
		return
	}
	floor, ceiling := max(halves[0].Floor, halves[1].Floor), min(halves[0].Ceiling, halves[1].Ceiling)
	if here.room.plain != nil && here.room.Floor != here.room.plain.Floor {
		floor = here.room.Floor
	}
	panel := level.Panel{Bottom: floor, Top: ceiling, Material: cmp.Or(ft.material, texture.Builtin("bars"))}
	left, right := -1.0, 1.0
	switch ft.shape {
	case door:
		panel.Top = max(min(floor+cmp.Or(ft.top, doorHeight), ceiling), floor+min(cmp.Or(ft.top, 2), 2))
		panel.Material = cmp.Or(ft.material, texture.Builtin("door-"+ft.key.String()), texture.Builtin("door"))
		panel.Door, panel.Key, panel.Tag = true, ft.key, ft.tag
	case window:
		panel.Bottom = floor + cmp.Or(ft.sill, 1)
		panel.Top = max(min(floor+cmp.Or(ft.top, 2.4), ceiling), panel.Bottom+0.2)
	default:
		if ft.top != 0 {
			panel.Top = floor + ft.top
		}
	}
	if ft.shape != bars {
		if c.at(s.step(ahead.left())).shape() != ft.shape {
			left += jambWidth
		}
		if c.at(s.step(ahead.right())).shape() != ft.shape {
			right -= jambWidth
		}
	}
	panel.A, panel.B = f.point(0, left), f.point(0, right)
	if left == -1 && right < 1 {
		panel.A, panel.B = panel.B, panel.A // the leaves of a double door slide apart
	}
	c.plan.Panels = append(c.plan.Panels, panel)
	for i, half := range halves {
		if ft.shape != bars {
			half = half.recess(panel.Bottom, panel.Top)
		}
		half.Hint, half.Secret = here.room.Hint, 0
		c.add(c.shared(half), f.box(float64(i-1), float64(i), left, right)...)
	}
}

// recess is an opening in the room's wall.
func (r room) recess(floor, ceiling float64) room {
	if r.Outdoors {
		r.Outdoors, r.CeilingMaterial = false, r.walls
	}
	if floor-r.Floor > level.PlayerStep {
		r.FloorMaterial = r.walls
	}
	r.Floor, r.Ceiling, r.floorSide, r.ceilingSide, r.Hazard, r.Secret = floor, ceiling, nil, nil, 0, 0
	return r
}

// addHiddenDoor sets a door flush with the wall on the side that a player comes to first.
func (c *compiler) addHiddenDoor(s spot, ahead direction) {
	if c.arrival == nil {
		c.arrival = make([]int, len(c.cells))
		walk := c.flood(c.start, make([]bool, len(c.cells)), func(c cell) bool { return c.open() || c.shape() == door })
		for i, found := range walk {
			c.arrival[c.index(found)] = len(walk) - i
		}
	}
	frontness := func(d direction) int {
		switch next := s.step(d); {
		case c.at(next).room == nil:
			return -2
		case c.at(next).room.Secret != 0:
			return -1
		default:
			return c.arrival[c.index(next)]
		}
	}
	if frontness(ahead.opposite()) > frontness(ahead) {
		ahead = ahead.opposite()
	}
	here, front, f := c.at(s), c.beside(s, ahead), frame{s.centre(), ahead}
	inner := front.recess(front.Floor, min(front.Floor+cmp.Or(here.feature.top, doorHeight), front.Ceiling))
	material := front.walls
	if here.faces != nil {
		material = here.faces[ahead.opposite()]
	}
	c.add(c.shared(inner), f.box(-1, 1, -1, 1)...)
	c.plan.Panels = append(c.plan.Panels, level.Panel{
		A: f.point(1, 1), B: f.point(1, -1), Bottom: inner.Floor, Top: inner.Ceiling, Material: cmp.Or(here.feature.material, material),
		Door: true, Hidden: true, Key: here.feature.key, Tag: here.feature.tag,
	})
}

// jamb is the finish of the sides of a divider's opening.
func (ft *feature) jamb(wall *level.Wall, around *texture.Material) level.Finish {
	if ft.shape != door {
		return level.Finish{Lower: around}
	}
	jamb := texture.Builtin("jamb")
	// Each half of the opening shows its own half of the texture.
	return level.Finish{Lower: jamb, Shift: geom.Vec2{X: startingAt(wall, jamb, math.Abs(math.Round(math.Remainder(wall.B.Dot(wall.Along), cellSize))))}}
}

// addDiagonal walls off the corner between two walls, or else steps between two rooms.
func (c *compiler) addDiagonal(s spot) error {
	solidity := func(d direction) int {
		switch next := c.at(s.step(d)); {
		case !next.open():
			return 2
		case next.shape() == diagonal:
			return 1
		}
		return 0
	}
	// A corner is named by the side that comes before it, going counter-clockwise.
	corner, best := east, 0
	for d := range directions {
		score := solidity(d) + solidity(d.left()) - solidity(d.opposite()) - solidity(d.right())
		if solidity(d) > 0 && solidity(d.left()) > 0 && score > best {
			corner, best = d, score
		}
	}
	here := c.at(s)
	inner, outer := (*room)(nil), here.room
	if best == 0 {
		if corner, inner, outer = c.diagonalStep(s); inner == nil {
			return c.fault(s, "a diagonal needs walls on two sides that meet, or a different room on each side of it")
		}
	} else if here.feature.material != nil {
		here.faces = allFaces(here.feature.material)
	} else {
		here.faces = cmp.Or(c.at(s.step(corner)).faces, c.at(s.step(corner.left())).faces)
	}
	here.feature = new(*here.feature)
	for d := range directions {
		here.feature.sides[(corner+d)%directions] = [...]*room{inner, outer}[d/2]
	}
	c.set(s, here)

	for i, half := range [...]*room{inner, outer} {
		if half == nil {
			continue
		}
		f := frame{s.centre(), (corner + 2*direction(i)) % directions}
		c.add(half, f.point(1, 1), f.point(1, -1), f.point(-1, -1))
		if other := [...]*room{outer, inner}[i]; other != nil && half.railing != nil && half.Floor-other.Floor > level.PlayerStep {
			c.addRailing(half, f.point(1, 1), f.point(-1, -1))
		}
	}
	return nil
}

// diagonalStep finds the corner that parts two rooms most cleanly. The rooms are nil if none does.
func (c *compiler) diagonalStep(s spot) (corner direction, inner, outer *room) {
	around := func(d direction) (r *room, agreement int) {
		for _, side := range [...]direction{d, d.left()} {
			if next := c.at(s.step(side)); next.open() && next.shape() != diagonal && next.shape() != stairs && next.shape() != lift {
				if r != nil && r != next.room.unchanged() {
					return r, 0
				}
				r, agreement = next.room.unchanged(), agreement+1
			}
		}
		return r, agreement
	}
	best := 0
	for _, d := range [...]direction{east, north} {
		near, nearAgreement := around(d)
		far, farAgreement := around(d.opposite())
		if score := nearAgreement + farAgreement; near != nil && far != nil && near != far && score > best {
			corner, inner, outer, best = d, near, far, score
		}
	}
	return corner, inner, outer
}

func (ft *feature) facets() (count int, radius float64) {
	if ft.shape == square {
		return 4, cmp.Or(ft.size, 1) / math.Sqrt2
	}
	return roundFacets, cmp.Or(ft.size, 1) / 2
}

// addPillar rings a pillar or a block with a piece of floor for each of its faces.
func (c *compiler) addPillar(s spot) {
	here := c.at(s)
	ft := here.feature
	count, radius := ft.facets()
	inner, outer := make([]geom.Vec2, count), make([]geom.Vec2, count)
	for i := range count {
		ray := geom.Heading(math.Pi/4 + 2*math.Pi*float64(i)/float64(count))
		edge := ray.Scale(1 / max(math.Abs(ray.X), math.Abs(ray.Y)))
		// Rounding puts points exactly on the cell's sides.
		edge = geom.Vec2{X: math.Round(edge.X*4096) / 4096, Y: math.Round(edge.Y*4096) / 4096}
		inner[i], outer[i] = s.centre().Add(ray.Scale(radius)), s.centre().Add(edge)
	}
	for i := range count {
		next := (i + 1) % count
		c.add(here.room, inner[i], outer[i], outer[next], inner[next])
	}
	if block := *here.room; ft.top != 0 && block.Floor+ft.top < block.Headroom() {
		block.Floor += ft.top
		block.FloorMaterial, block.floorSide, block.Hazard = cmp.Or(ft.material, block.walls), nil, 0
		c.add(c.shared(block), inner...)
	}
}

// wrap runs the texture round a pillar without a break, and fits it to each side of a square block.
func (ft *feature) wrap(wall *level.Wall, s spot, floor float64, finish level.Finish) level.Finish {
	count, radius := ft.facets()
	a, b := wall.A.Sub(s.centre()), wall.B.Sub(s.centre())
	if max(a.Len(), b.Len()) > radius+1e-6 {
		return finish
	}
	finish.Lower = cmp.Or(ft.material, finish.Lower)
	switch {
	case ft.shape == round:
		finish.Shift.X = startingAt(wall, finish.Lower, b.Angle()/(2*math.Pi)*float64(count)*wall.Length)
	case ft.top != 0 && ft.material != nil:
		finish.Shift = geom.Vec2{X: startingAt(wall, finish.Lower, 0), Y: floor}
	}
	return finish
}
