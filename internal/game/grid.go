package game

import (
	"iter"
	"math"

	"cellblock/level/geom"
)

const (
	gridCell = 2.0 // metres
	gridSide = 64  // cells; a power of two
)

// A grid finds what may be near a point. It wraps round at its edges, so it serves a level of any
// size, and what it finds may be far away or be listed twice.
type grid struct {
	last    [gridSide * gridSide]int32 // for each cell, 1 + the index of its last entry
	entries []gridEntry
}

type gridEntry struct{ item, before int32 }

func (g *grid) clear() {
	clear(g.last[:])
	g.entries = g.entries[:0]
}

func gridRange(from, to float64) (first, last int) {
	first = int(math.Floor(from / gridCell))
	return first, min(int(math.Floor(to/gridCell)), first+gridSide-1)
}

func (g *grid) cell(col, row int) *int32 {
	return &g.last[row&(gridSide-1)*gridSide+col&(gridSide-1)]
}

func (g *grid) add(item int32, area geom.Box) {
	left, right := gridRange(area.Min.X, area.Max.X)
	bottom, top := gridRange(area.Min.Y, area.Max.Y)
	for row := bottom; row <= top; row++ {
		for col := left; col <= right; col++ {
			g.entries = append(g.entries, gridEntry{item, *g.cell(col, row)})
			*g.cell(col, row) = int32(len(g.entries))
		}
	}
}

// near yields the items that may be within reach of p.
func (g *grid) near(p geom.Vec2, reach float64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		left, right := gridRange(p.X-reach, p.X+reach)
		bottom, top := gridRange(p.Y-reach, p.Y+reach)
		for row := bottom; row <= top; row++ {
			for col := left; col <= right; col++ {
				for i := *g.cell(col, row); i != 0; i = g.entries[i-1].before {
					if !yield(g.entries[i-1].item) {
						return
					}
				}
			}
		}
	}
}
