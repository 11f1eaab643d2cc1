package grid

import (
	"cellblock/level"
	"cellblock/level/geom"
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

// Climbs reports whether the cell is stairs or a lift.
func (c Cell) Climbs() bool { return c.Shape() == Stairs || c.Shape() == Lift }

// oneFloor reports whether the cell is open, with its own area's floor along all its sides.
func (c Cell) oneFloor() bool { return c.Open() && !c.Climbs() && c.Shape() != Diagonal }
