package grid

import (
	"cmp"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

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
