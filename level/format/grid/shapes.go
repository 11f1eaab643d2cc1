package grid

import (
	"cmp"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// A Shape is a way of cutting up a cell, by the name that level files use.
type Shape string

// The shapes.
const (
	Door     Shape = "door"
	Bars     Shape = "bars"
	Window   Shape = "window"
	Diagonal Shape = "diagonal"
	Round    Shape = "round"
	Square   Shape = "square"
	Stairs   Shape = "stairs"
	Lift     Shape = "lift"
)

const (
	doorHeight  = 2.5
	jambWidth   = 0.15
	roundFacets = 12
)

// A Feature is a shape with its details. Zero values pick defaults.
type Feature struct {
	Shape           Shape
	Material        *texture.Material
	Size, Top, Sill float64
	Key             level.Key
	Tag             string
	Hidden          bool
	Group           Group       // of a door that triggers work
	Along           geom.Vec2   // a flight of stairs runs this way
	Flight          Flight      // of stairs that lead out of the map, and so cannot be worked out
	Changes         func(*Area) // the author's, laid over the rooms of stairs and lifts

	// The compiler fills these in, in a copy.
	rising Direction // of stairs
	sides  [4]*Area  // of a diagonal: the room along each side of its cell
}

// Shape is "" for a plain cell.
func (c Cell) Shape() Shape {
	if c.Feature == nil {
		return ""
	}
	return c.Feature.Shape
}

// IsDivider reports whether the cell is a piece of wall with an opening in it.
func (c Cell) IsDivider() bool { s := c.Shape(); return s == Door || s == Bars || s == Window }

// Open reports whether the cell is neither solid nor a divider.
func (c Cell) Open() bool { return c.Area != nil && !c.IsDivider() }

// passage is the direction, east or north, in which one goes through a divider.
func (g *Grid) passage(s Spot) Direction {
	score := func(d Direction) (n int) {
		for _, end := range [...]Direction{d, d.opposite()} {
			if next := g.At(s.Step(end)); next.Open() {
				n += 2
			} else if next.Area == nil {
				n--
			}
		}
		return n
	}
	if score(East) > score(North) {
		return East
	}
	return North
}

// beside is the room on one side of a divider, or the divider's own if there is none.
func (g *Grid) beside(s Spot, d Direction) Area {
	next, own := g.At(s.Step(d)), g.At(s).Area
	if !next.Open() || next.Shape() == Stairs || next.Shape() == Lift || next.Shape() == Diagonal {
		return own.Base().detached()
	}
	return next.Area.Base().detached()
}

// addDivider cuts a door, a window or bars into two halves with a panel between them.
func (c *compiler) addDivider(s Spot) {
	here, ahead := c.At(s), c.passage(s)
	ft, f := here.Feature, frame{s.Centre(), ahead}
	halves := [2]Area{c.beside(s, ahead.opposite()), c.beside(s, ahead)}
	if here.Faces == nil {
		c.Cells[c.Index(s)].Faces = cmp.Or(c.At(s.Step(ahead.Left())).Faces, c.At(s.Step(ahead.Right())).Faces)
	}
	if ft.Shape == Door && ft.Hidden {
		c.addHiddenDoor(s, ahead)
		return
	}
	floor, ceiling := max(halves[0].Floor, halves[1].Floor), min(halves[0].Ceiling, halves[1].Ceiling)
	if here.Area.Original != nil && here.Area.Floor != here.Area.Original.Floor {
		floor = here.Area.Floor
	}
	panel := level.Panel{Bottom: floor, Top: ceiling, Material: cmp.Or(ft.Material, texture.Builtin("bars"))}
	left, right := -1.0, 1.0
	switch ft.Shape {
	case Door:
		panel.Top = max(min(floor+cmp.Or(ft.Top, doorHeight), ceiling), floor+min(cmp.Or(ft.Top, 2), 2))
		panel.Material = cmp.Or(ft.Material, texture.Builtin("door-"+ft.Key.String()), texture.Builtin("door"))
		panel.Door, panel.Key, panel.Tag = true, ft.Key, ft.Tag
	case Window:
		panel.Bottom = floor + cmp.Or(ft.Sill, 1)
		panel.Top = max(min(floor+cmp.Or(ft.Top, 2.4), ceiling), panel.Bottom+0.2)
	default:
		if ft.Top != 0 {
			panel.Top = floor + ft.Top
		}
	}
	if ft.Shape != Bars {
		if c.At(s.Step(ahead.Left())).Shape() != ft.Shape {
			left += jambWidth
		}
		if c.At(s.Step(ahead.Right())).Shape() != ft.Shape {
			right -= jambWidth
		}
	}
	panel.A, panel.B = f.point(0, left), f.point(0, right)
	if left == -1 && right < 1 {
		panel.A, panel.B = panel.B, panel.A // the leaves of a double door slide apart
	}
	c.addPanel(panel, ft)
	for i, half := range halves {
		if ft.Shape != Bars {
			half = half.recess(panel.Bottom, panel.Top)
		}
		half.Hint, half.Secret = here.Area.Hint, 0
		half.Groups = here.Area.Groups[len(here.Area.Base().Groups):] // the cell's own, not those of the room it borrowed
		c.add(c.Intern(half), f.box(float64(i-1), float64(i), left, right)...)
	}
}

// recess is an opening in the room's wall.
func (r Area) recess(floor, ceiling float64) Area {
	if r.Outdoors {
		r.Outdoors, r.CeilingMaterial = false, r.Walls
	}
	if floor-r.Floor > level.PlayerStep {
		r.FloorMaterial = r.Walls
	}
	r.Floor, r.Ceiling, r.FloorSide, r.CeilingSide, r.Hazard, r.Secret = floor, ceiling, nil, nil, 0, 0
	return r
}

// addHiddenDoor sets a door flush with the wall on the side that a player comes to first.
func (c *compiler) addHiddenDoor(s Spot, ahead Direction) {
	if c.arrival == nil {
		c.arrival = make([]int, len(c.Cells))
		walk := c.Flood(c.StartCell, make([]bool, len(c.Cells)), func(c Cell) bool { return c.Open() || c.Shape() == Door })
		for i, found := range walk {
			c.arrival[c.Index(found)] = len(walk) - i
		}
	}
	frontness := func(d Direction) int {
		switch next := s.Step(d); {
		case c.At(next).Area == nil:
			return -2
		case c.At(next).Area.Secret != 0:
			return -1
		default:
			return c.arrival[c.Index(next)]
		}
	}
	if frontness(ahead.opposite()) > frontness(ahead) {
		ahead = ahead.opposite()
	}
	here, front, f := c.At(s), c.beside(s, ahead), frame{s.Centre(), ahead}
	inner := front.recess(front.Floor, min(front.Floor+cmp.Or(here.Feature.Top, doorHeight), front.Ceiling))
	material := front.Walls
	if here.Faces != nil {
		material = here.Faces[ahead.opposite()]
	}
	c.add(c.Intern(inner), f.box(-1, 1, -1, 1)...)
	c.addPanel(level.Panel{
		A: f.point(1, 1), B: f.point(1, -1), Bottom: inner.Floor, Top: inner.Ceiling, Material: cmp.Or(here.Feature.Material, material),
		Door: true, Hidden: true, Key: here.Feature.Key, Tag: here.Feature.Tag,
	}, here.Feature)
}

// jamb is the finish of the sides of a divider's opening.
func (ft *Feature) jamb(wall *level.Wall, around *texture.Material) level.Finish {
	if ft.Shape != Door {
		return level.Finish{Lower: level.Face{Material: around}}
	}
	jamb := texture.Builtin("jamb")
	// Each half of the opening shows its own half of the texture.
	shift := startingAt(wall, jamb, math.Abs(math.Round(math.Remainder(wall.B.Dot(wall.Along), CellSize))))
	return level.Finish{Lower: level.Face{Material: jamb, Shift: geom.Vec2{X: shift}}}
}

// addDiagonal walls off the corner between two walls, or else steps between two rooms.
func (c *compiler) addDiagonal(s Spot) *source.Error {
	solidity := func(d Direction) int {
		switch next := c.At(s.Step(d)); {
		case !next.Open():
			return 2
		case next.Shape() == Diagonal:
			return 1
		}
		return 0
	}
	// A corner is named by the side that comes before it, going counter-clockwise.
	corner, best := East, 0
	for d := range Directions {
		score := solidity(d) + solidity(d.Left()) - solidity(d.opposite()) - solidity(d.Right())
		if solidity(d) > 0 && solidity(d.Left()) > 0 && score > best {
			corner, best = d, score
		}
	}
	here := c.At(s)
	inner, outer := (*Area)(nil), here.Area
	if best == 0 {
		corner, inner, outer = c.diagonalStep(s)
		if inner == nil {
			return c.Fault(s, "a diagonal needs walls on two sides that meet, or a different room on each side of it")
		}
	} else if here.Feature.Material != nil {
		here.Faces = AllFaces(here.Feature.Material)
	} else {
		here.Faces = cmp.Or(c.At(s.Step(corner)).Faces, c.At(s.Step(corner.Left())).Faces)
	}
	here.Feature = new(*here.Feature)
	for d := range Directions {
		here.Feature.sides[(corner+d)%Directions] = [...]*Area{inner, outer}[d/2]
	}
	c.Set(s, here)

	for i, half := range [...]*Area{inner, outer} {
		if half == nil {
			continue
		}
		f := frame{s.Centre(), (corner + 2*Direction(i)) % Directions}
		c.add(half, f.point(1, 1), f.point(1, -1), f.point(-1, -1))
		if other := [...]*Area{outer, inner}[i]; other != nil && half.Railing != nil && half.Floor-other.Floor > level.PlayerStep {
			c.addRailing(half, f.point(1, 1), f.point(-1, -1))
		}
	}
	return nil
}

// diagonalStep finds the corner that parts two rooms most cleanly. The rooms are nil if none does.
func (c *compiler) diagonalStep(s Spot) (corner Direction, inner, outer *Area) {
	around := func(d Direction) (r *Area, agreement int) {
		for _, side := range [...]Direction{d, d.Left()} {
			if next := c.At(s.Step(side)); next.Open() && next.Shape() != Diagonal && next.Shape() != Stairs && next.Shape() != Lift {
				if r != nil && r != next.Area.Base() {
					return r, 0
				}
				r, agreement = next.Area.Base(), agreement+1
			}
		}
		return r, agreement
	}
	best := 0
	for _, d := range [...]Direction{East, North} {
		near, nearAgreement := around(d)
		far, farAgreement := around(d.opposite())
		if score := nearAgreement + farAgreement; near != nil && far != nil && near != far && score > best {
			corner, inner, outer, best = d, near, far, score
		}
	}
	return corner, inner, outer
}

func (ft *Feature) facets() (count int, radius float64) {
	if ft.Shape == Square {
		return 4, cmp.Or(ft.Size, 1) / math.Sqrt2
	}
	return roundFacets, cmp.Or(ft.Size, 1) / 2
}

// addPillar rings a pillar or a block with a piece of floor for each of its faces.
func (c *compiler) addPillar(s Spot) {
	here := c.At(s)
	ft := here.Feature
	count, radius := ft.facets()
	inner, outer := make([]geom.Vec2, count), make([]geom.Vec2, count)
	for i := range count {
		ray := geom.Heading(math.Pi/4 + 2*math.Pi*float64(i)/float64(count))
		edge := ray.Scale(1 / max(math.Abs(ray.X), math.Abs(ray.Y)))
		// Rounding puts points exactly on the cell's sides.
		edge = geom.Vec2{X: math.Round(edge.X*4096) / 4096, Y: math.Round(edge.Y*4096) / 4096}
		inner[i], outer[i] = s.Centre().Add(ray.Scale(radius)), s.Centre().Add(edge)
	}
	for i := range count {
		next := (i + 1) % count
		c.add(here.Area, inner[i], outer[i], outer[next], inner[next])
	}
	if block := here.Area.detached(); ft.Top != 0 && block.Floor+ft.Top < block.Headroom() {
		block.Floor += ft.Top
		block.FloorMaterial, block.FloorSide, block.Hazard = cmp.Or(ft.Material, block.Walls), nil, 0
		c.add(c.Intern(block), inner...)
	}
}

// wrap runs the texture round a pillar without a break, and fits it to each side of a square block.
func (ft *Feature) wrap(wall *level.Wall, s Spot, floor float64, finish level.Finish) level.Finish {
	count, radius := ft.facets()
	a, b := wall.A.Sub(s.Centre()), wall.B.Sub(s.Centre())
	if max(a.Len(), b.Len()) > radius+1e-6 {
		return finish
	}
	face := &finish.Lower
	face.Material = cmp.Or(ft.Material, face.Material)
	switch {
	case ft.Shape == Round:
		face.Shift.X = startingAt(wall, face.Material, b.Angle()/(2*math.Pi)*float64(count)*wall.Length)
	case ft.Top != 0 && ft.Material != nil:
		face.Shift = geom.Vec2{X: startingAt(wall, face.Material, 0), Y: floor}
	}
	return finish
}
