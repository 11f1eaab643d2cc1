package format

import (
	"fmt"
	"iter"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// Limits on every kind of grid.
const (
	maxSide   = 4096
	maxCells  = 1 << 20
	maxThings = 100_000 // and as many lights
)

var errGridSize = fmt.Errorf("the grid is beyond the limit of %d cells a side and %d in all", maxSide, maxCells)

const cellSize = 2 // metres

// A grid is what every cell-based format is read into. Its top row is north.
type grid struct {
	level.Setting
	cols, rows int
	cells      []cell
	things     []level.Thing
	lamps      []lamp
	start      spot

	rooms map[room]*room // equal rooms share one pointer, so that their cells merge
	// fault makes an error at a cell's place in the file.
	fault func(at spot, cause string) error
}

// A cell without a room is solid.
type cell struct {
	room    *room
	faces   *faces // how its solid parts look; nil wears the walls of the room that looks at it
	feature *feature
}

// faces holds a wall's material for each direction in which it may be looked at.
type faces [4]*texture.Material

func allFaces(m *texture.Material) *faces { return &faces{m, m, m, m} }

// A room is how open cells look.
type room struct {
	level.Space
	height                 float64 // if not 0, the ceiling is this far above the floor
	walls                  *texture.Material
	floorSide, ceilingSide *texture.Material // nil wears the walls of the room that looks at it
	railing                *texture.Material
	plain                  *room // what this room is a one-cell change to, if it is
}

// A spot is a cell's place: columns run east and rows south.
type spot struct{ col, row int }

// nowhere stands for a whole grid, in an error.
var nowhere = spot{-1, -1}

// A direction is a quarter turn counter-clockwise from the one before.
type direction int

const (
	east direction = iota
	north
	west
	south
	directions
)

func (d direction) left() direction     { return (d + 1) % directions }
func (d direction) opposite() direction { return (d + 2) % directions }
func (d direction) right() direction    { return (d + 3) % directions }
func (d direction) angle() float64      { return d.vector().Angle() }

func (d direction) vector() geom.Vec2 {
	return [...]geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[d]
}

// directionOf is the direction nearest to a vector.
func directionOf(v geom.Vec2) direction {
	best := east
	for d := range directions {
		if d.vector().Dot(v) > best.vector().Dot(v) {
			best = d
		}
	}
	return best
}

func (s spot) step(d direction) spot {
	by := [...]spot{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}[d]
	return spot{s.col + by.col, s.row + by.row}
}

func newGrid(cols, rows int) (*grid, error) {
	if err := checkGridSize(cols, rows); err != nil {
		return nil, err
	}
	return &grid{cols: cols, rows: rows, cells: make([]cell, cols*rows), rooms: map[room]*room{}}, nil
}

func checkGridSize(cols, rows int) error {
	if cols > maxSide || rows > maxSide || cols*rows > maxCells {
		return errGridSize
	}
	return nil
}

func (g *grid) holds(s spot) bool {
	return s.col >= 0 && s.col < g.cols && s.row >= 0 && s.row < g.rows
}

func (g *grid) index(s spot) int { return s.row*g.cols + s.col }

// at is solid outside the grid.
func (g *grid) at(s spot) cell {
	if !g.holds(s) {
		return cell{}
	}
	return g.cells[g.index(s)]
}

func (g *grid) set(s spot, c cell) { g.cells[g.index(s)] = c }

func (g *grid) spots() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for row := range g.rows {
			for col := range g.cols {
				if !yield(spot{col, row}) {
					return
				}
			}
		}
	}
}

// centre puts the grid's north-west corner at the origin, so that a level can grow to the south
// and east without moving the player who is in it.
func (s spot) centre() geom.Vec2 {
	return geom.Vec2{X: (float64(s.col) + 0.5) * cellSize, Y: -(float64(s.row) + 0.5) * cellSize}
}

func spotAt(p geom.Vec2) spot {
	// Adding one first makes truncation round down just outside the grid too.
	return spot{int(p.X/cellSize+1) - 1, int(-p.Y/cellSize+1) - 1}
}

// shared is the one copy of a room, with its ceiling worked out.
func (g *grid) shared(r room) *room {
	if r.height != 0 {
		r.Ceiling, r.height = r.Floor+r.height, 0
	}
	if known, ok := g.rooms[r]; ok {
		return known
	}
	kept := new(r)
	g.rooms[r] = kept
	return kept
}

func (r *room) unchanged() *room {
	if r != nil && r.plain != nil {
		return r.plain
	}
	return r
}

// flood visits the cells joined to from for which joins is true, nearest first, and marks them in seen.
func (g *grid) flood(from spot, seen []bool, joins func(cell) bool) []spot {
	found := []spot{from}
	seen[g.index(from)] = true
	for i := 0; i < len(found); i++ {
		for d := range directions {
			if next := found[i].step(d); g.holds(next) && !seen[g.index(next)] && joins(g.at(next)) {
				seen[g.index(next)] = true
				found = append(found, next)
			}
		}
	}
	return found
}

// outlook is the direction with the longest open stretch from a cell, and its length in cells.
func (g *grid) outlook(s spot) (best direction, length int) {
	const farEnough = 12
	best = north
	for _, d := range [...]direction{north, east, south, west} {
		n := 0
		for next := s.step(d); n < farEnough && g.at(next).room != nil; next = next.step(d) {
			if n++; g.at(next).divides() {
				break
			}
		}
		if n > length {
			best, length = d, n
		}
	}
	return best, length
}

func (g *grid) startAt(s spot, angle float64) {
	g.start, g.Start = s, level.Place{At: s.centre(), Angle: angle}
}

// place puts a thing in the middle of a cell, facing open space.
func (g *grid) place(kind level.Kind, s spot) {
	facing, _ := g.outlook(s)
	g.things = append(g.things, level.Thing{Kind: kind, Place: level.Place{At: s.centre(), Angle: facing.angle()}})
}

func (g *grid) size() string { return fmt.Sprintf("%dx%d cells", g.cols, g.rows) }

// counted is "1 door" or "2 doors".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func doorsIn(l *level.Level) (n int) {
	for _, panel := range l.Panels {
		if panel.Door {
			n++
		}
	}
	return n
}

func tooManyThings() string {
	return fmt.Sprintf("more than the limit of %d things or lights", maxThings)
}

// startText counts columns and rows from 0.
func (g *grid) startText(indent int) string {
	facing := [...]string{"east", "north", "west", "south"}[directionOf(geom.Heading(g.Start.Angle))]
	return fmt.Sprintf("start at col %d row %d facing %s", indent+g.start.col, g.start.row, facing)
}
