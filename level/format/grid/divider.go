package grid

import (
	"cmp"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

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
	if !next.oneFloor() {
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
		walk := c.Flood(c.StartCell, make([]bool, len(c.Cells)), func(s Spot) bool { return c.At(s).Open() || c.At(s).Shape() == Door })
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
