package grid

import (
	"encoding/binary"

	"cellblock/level"
	"cellblock/level/geom"
)

// A Group numbers some cells, from 1, so that triggers can name what is made of them.
type Group int32

// Groups is a set of groups that can be compared.
type Groups string

// With is the set with one more.
func (g Groups) With(group Group) Groups {
	return Groups(binary.LittleEndian.AppendUint32([]byte(g), uint32(group)))
}

// Parts is what the compiler has made of each group.
type Parts struct {
	Spaces map[Group][]*level.Space
	Doors  map[Group][]int          // indices of panels
	Lines  map[Group][]geom.Segment // where those stand
}

// collectSpaces lists each group's spaces, in the order of their first shapes.
func (c *compiler) collectSpaces() {
	listed := map[*Area]bool{}
	for _, area := range c.owners {
		if area.Groups == "" || listed[area] {
			continue
		}
		listed[area] = true
		for rest := []byte(area.Groups); len(rest) > 0; rest = rest[4:] {
			group := Group(binary.LittleEndian.Uint32(rest))
			c.parts.Spaces[group] = append(c.parts.Spaces[group], &area.Space)
		}
	}
}

// addPanel hangs a door, bars or a window.
func (c *compiler) addPanel(panel level.Panel, of *Feature) {
	if of.Group != 0 {
		c.parts.Doors[of.Group] = append(c.parts.Doors[of.Group], len(c.plan.Panels))
		c.parts.Lines[of.Group] = append(c.parts.Lines[of.Group], geom.Segment{A: panel.A, B: panel.B})
	}
	c.plan.Panels = append(c.plan.Panels, panel)
}

// detached is a copy of the area that no trigger names: stairs and doorways beside a moving floor stay put.
func (r Area) detached() Area {
	r.Groups, r.FloorMoves, r.CeilingMoves = "", false, false
	return r
}

// Outline is the sides of some cells that open cells lie beyond.
func (g *Grid) Outline(cells []Spot) (sides []geom.Segment) {
	inside := map[Spot]bool{}
	for _, s := range cells {
		inside[s] = true
	}
	for _, s := range cells {
		for d := range Directions {
			if f := (frame{s.Centre(), d}); !inside[s.Step(d)] && g.At(s.Step(d)).Area != nil {
				sides = append(sides, geom.Segment{A: f.point(1, 1), B: f.point(1, -1)})
			}
		}
	}
	return sides
}
