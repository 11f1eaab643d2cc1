// Package grid compiles a grid of cells, with doors, stairs, pillars and the like, into the convex
// sectors of a level. Every reader of a cell-based format fills one in. It knows no file format.
package grid

import (
	"fmt"
	"iter"

	"cellblock/level"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// Limits on every kind of grid.
const (
	MaxSide   = 4096
	MaxCells  = 1 << 20
	MaxThings = 100_000 // and as many lights
)

// ErrSize is the cause of refusing a grid beyond MaxSide or MaxCells.
var ErrSize = fmt.Errorf("the grid is beyond the limit of %d cells a side and %d in all", MaxSide, MaxCells)

// ErrThings is the cause of refusing a grid beyond MaxThings.
var ErrThings = fmt.Errorf("more than the limit of %d things or lights", MaxThings)

// CellSize is the side of a cell.
const CellSize = 2 // metres

// A Grid is what every cell-based format is read into. Its top row is north.
type Grid struct {
	level.Setting
	Cols, Rows int
	Cells      []Cell
	Things     []level.Thing
	Lamps      []Lamp
	StartCell  Spot

	// Wire, if set, gives the triggers. It is called once the cells have been cut into shapes.
	Wire       func(Parts) ([]level.Trigger, error)
	Switches   map[*Faces]int // walls that show a switch's state, as in level.Finish
	Placements map[*texture.Material]Placement

	areas map[Area]*Area // equal areas share one pointer, so that their cells merge
	// Fault makes an error at a cell's place in the file.
	Fault func(at Spot, cause string) *source.Error
}

// A Cell without an area is solid.
type Cell struct {
	Area    *Area
	Faces   *Faces // how its solid parts look; nil wears the walls of the area that looks at it
	Feature *Feature
}

// Faces holds a wall's material for each direction in which it may be looked at.
type Faces [4]*texture.Material

// AllFaces looks the same from every side.
func AllFaces(m *texture.Material) *Faces { return &Faces{m, m, m, m} }

// An Area is what open cells are like: their heights, materials and light.
type Area struct {
	level.Space
	Height                 float64 // if not 0, the ceiling is this far above the floor
	Walls                  *texture.Material
	FloorSide, CeilingSide *texture.Material // nil wears the walls of the area that looks at it
	Railing                *texture.Material
	Original               *Area // what this area is a one-cell change to, if it is

	Groups                   Groups
	FloorMoves, CeilingMoves bool // by triggers: its sides move with it, and no railing is put up
}

// New makes a solid grid. Its error is ErrSize.
func New(cols, rows int) (*Grid, error) {
	if err := CheckSize(cols, rows); err != nil {
		return nil, err
	}
	return &Grid{Cols: cols, Rows: rows, Cells: make([]Cell, cols*rows), areas: map[Area]*Area{}, Switches: map[*Faces]int{}}, nil
}

// CheckSize returns ErrSize if a grid would be too large.
func CheckSize(cols, rows int) error {
	if cols > MaxSide || rows > MaxSide || cols*rows > MaxCells {
		return ErrSize
	}
	return nil
}

// Contains reports whether s is one of the cells.
func (g *Grid) Contains(s Spot) bool {
	return s.Col >= 0 && s.Col < g.Cols && s.Row >= 0 && s.Row < g.Rows
}

// Index is the place in Cells of a cell that the grid contains.
func (g *Grid) Index(s Spot) int { return s.Row*g.Cols + s.Col }

// At is solid outside the grid.
func (g *Grid) At(s Spot) Cell {
	if !g.Contains(s) {
		return Cell{}
	}
	return g.Cells[g.Index(s)]
}

// Set changes a cell that the grid contains.
func (g *Grid) Set(s Spot, c Cell) { g.Cells[g.Index(s)] = c }

// Spots yields every cell, row by row.
func (g *Grid) Spots() iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for row := range g.Rows {
			for col := range g.Cols {
				if !yield(Spot{col, row}) {
					return
				}
			}
		}
	}
}

// Intern is the one copy of an area, with its ceiling worked out.
func (g *Grid) Intern(r Area) *Area {
	if r.Height != 0 {
		r.Ceiling, r.Height = r.Floor+r.Height, 0
	}
	if known, ok := g.areas[r]; ok {
		return known
	}
	kept := new(r)
	g.areas[r] = kept
	return kept
}

// Base is the area without its one-cell changes.
func (r *Area) Base() *Area {
	if r != nil && r.Original != nil {
		return r.Original
	}
	return r
}

// Flood visits the cells joined to from for which joins is true, nearest first, and marks them in seen.
func (g *Grid) Flood(from Spot, seen []bool, joins func(Spot) bool) []Spot {
	found := []Spot{from}
	seen[g.Index(from)] = true
	for i := 0; i < len(found); i++ {
		for d := range Directions {
			if next := found[i].Step(d); g.Contains(next) && !seen[g.Index(next)] && joins(next) {
				seen[g.Index(next)] = true
				found = append(found, next)
			}
		}
	}
	return found
}

// LongestView is the direction with the longest open stretch from a cell, and its length in cells.
func (g *Grid) LongestView(s Spot) (best Direction, length int) {
	const farEnough = 12
	best = North
	for _, d := range [...]Direction{North, East, South, West} {
		n := 0
		for next := s.Step(d); n < farEnough && g.At(next).Area != nil; next = next.Step(d) {
			n++
			if g.At(next).IsDivider() {
				break
			}
		}
		if n > length {
			best, length = d, n
		}
	}
	return best, length
}

// StartAt starts the player in the middle of a cell, facing an angle in radians.
func (g *Grid) StartAt(s Spot, angle float64) {
	g.StartCell, g.Start = s, level.Place{At: s.Centre(), Angle: angle}
}

// PlainMaterial is one colour all over.
func PlainMaterial(c texture.Color) *texture.Material {
	return &texture.Material{Texture: texture.Plain(c), Name: fmt.Sprintf("#%06x", uint32(c)&0xffffff), Width: CellSize, Height: CellSize}
}
