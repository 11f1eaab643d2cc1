package plain

import (
	"slices"
	"strings"

	"cellblock/level/format/grid"
)

// chooseStart starts at a marked cell, or else at the best view in the largest open area.
func chooseStart(g *grid.Grid, at grid.Spot, mark rune) {
	if at == grid.Nowhere {
		area := largestArea(g)
		best := -1
		for _, s := range area[:min(len(area), 4096)] {
			if score := viewScore(g, s); score > best && g.At(s).Open() {
				at, best = s, score
			}
		}
	}
	facing, _ := g.LongestView(at)
	for d, marks := range [...]string{">E", "^N", "<W", "vS"} {
		// A lone S is as likely to mean start as south, so it must not face a wall.
		if strings.ContainsRune(marks, mark) && (mark != 'S' || g.At(at.Step(grid.South)).Area != nil) {
			facing = grid.Direction(d)
		}
	}
	g.StartAt(at, facing.Angle())
}

// largestArea counts an area that lies along the edge at an eighth, since it may be a drawing's blank margin.
func largestArea(g *grid.Grid) (largest []grid.Spot) {
	seen, most := make([]bool, len(g.Cells)), 0
	for s := range g.Spots() {
		if !g.At(s).Open() || seen[g.Index(s)] {
			continue
		}
		area := g.Flood(s, seen, func(s grid.Spot) bool { return g.At(s).Area != nil })
		size, inland := len(area), func(s grid.Spot) bool { return s.Col > 0 && s.Row > 0 && s.Col < g.Cols-1 && s.Row < g.Rows-1 }
		if len(slices.DeleteFunc(slices.Clone(area), inland)) > 4 {
			size = (size + 7) / 8
		}
		if size > most {
			largest, most = area, size
		}
	}
	return largest
}

// viewScore rates a cell by the open space ahead of it and to the sides of that.
func viewScore(g *grid.Grid, s grid.Spot) int {
	d, length := g.LongestView(s)
	score := 2 * length
	for range min(length, 3) {
		s = s.Step(d)
		if left, right := g.At(s.Step(d.Left())).Open(), g.At(s.Step(d.Right())).Open(); left && right {
			score += 3
		} else if left || right {
			score++
		}
	}
	return score
}
