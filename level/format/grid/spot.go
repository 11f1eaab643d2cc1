package grid

import (
	"cellblock/level/geom"
)

// A Spot is a cell's place: columns run east and rows south.
type Spot struct{ Col, Row int }

// Nowhere stands for a whole grid, in an error.
var Nowhere = Spot{-1, -1}

// A Direction is a quarter turn counter-clockwise from the one before.
type Direction int

// The directions, and their number.
const (
	East Direction = iota
	North
	West
	South
	Directions
)

// Left is a quarter turn counter-clockwise.
func (d Direction) Left() Direction     { return (d + 1) % Directions }
func (d Direction) opposite() Direction { return (d + 2) % Directions }

// Right is a quarter turn clockwise.
func (d Direction) Right() Direction { return (d + 3) % Directions }

// Angle is in radians from east.
func (d Direction) Angle() float64 { return d.Vector().Angle() }

// Vector has length 1.
func (d Direction) Vector() geom.Vec2 {
	return [...]geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[d]
}

// directionOf is the direction nearest to a vector.
func directionOf(v geom.Vec2) Direction {
	best := East
	for d := range Directions {
		if d.Vector().Dot(v) > best.Vector().Dot(v) {
			best = d
		}
	}
	return best
}

// Step is the neighbouring cell.
func (s Spot) Step(d Direction) Spot {
	by := [...]Spot{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}[d]
	return Spot{s.Col + by.Col, s.Row + by.Row}
}

// Distance counts cells from the origin in a direction.
func (s Spot) Distance(d Direction) int { return [...]int{s.Col, -s.Row, -s.Col, s.Row}[d] }

// Centre puts the grid's north-west corner at the origin, so that a level can grow to the south
// and east without moving the player who is in it.
func (s Spot) Centre() geom.Vec2 {
	return geom.Vec2{X: (float64(s.Col) + 0.5) * CellSize, Y: -(float64(s.Row) + 0.5) * CellSize}
}

// SpotAt is the cell that holds a point.
func SpotAt(p geom.Vec2) Spot {
	// Adding one first makes truncation round down just outside the grid too.
	return Spot{int(p.X/CellSize+1) - 1, int(-p.Y/CellSize+1) - 1}
}
