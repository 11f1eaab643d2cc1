// Package plain reads a grid of characters or numbers, from a drawing, a spreadsheet or a program.
package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/mapfile"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const (
	floorChars = " ._·"
	wallChars  = "#Xx*+-|=%"
	startChars = "pP@^>v<NSEW"
)

// Detect looks for lines made mostly of what grids are made of.
func Detect(text string) bool {
	if strings.ContainsRune(source.Head(text), 0) || strings.Contains(source.Head(text), "XPM") {
		return false // an image
	}
	rows, cells := 0, 0
	for line := range strings.Lines(source.Head(text)) {
		if quoted := quotedRow.FindStringSubmatch(line); quoted != nil {
			line = quoted[1]
		}
		known, all := 0, 0
		for _, r := range line {
			if unicode.IsSpace(r) || strings.ContainsRune(`,;"'{}[]()`, r) {
				continue
			}
			all++
			if isWall(r) || strings.ContainsRune(floorChars, r) {
				known++
			}
		}
		if known >= 2 && 5*known > 3*all && !strings.HasPrefix(line, "v ") || known > 8 && strings.ContainsAny(line, `"[{`) {
			rows, cells = rows+1, cells+known
		}
	}
	return isTiled(text) || rows >= 2 && cells >= 6 || cells >= 9 && strings.ContainsAny(text, ",")
}

func isWall(r rune) bool {
	const firstBoxDrawing, lastBlock = 0x2500, 0x25a0
	return r >= '0' && r <= '9' || r >= numbered || strings.ContainsRune(wallChars, r) || r >= firstBoxDrawing && r <= lastBlock
}

// wallFaces picks a material for a wall's number or character.
func wallFaces(char rune) *grid.Faces {
	names := [...]string{"brick", "stone", "slate", "sandstone", "wood", "moss", "tile", "rust", "emblem", "concrete", "rubble", "metal", "xor"}
	switch {
	case char >= numbered:
		char -= numbered + 1
	case char >= '0' && char <= '9':
		char = (char - '1' + 10) % 10
	case !unicode.IsLetter(char):
		char = 0
	}
	return grid.AllFaces(texture.Builtin(names[int(char)%len(names)]))
}

// Read builds the level. Its error has a place in the file.
func Read(file source.File) (*mapfile.Map, error) {
	t, err := readTable(file)
	if err != nil {
		return nil, err
	}
	fault := gridtext.Locator(file, t.cells)
	g, err := grid.New(gridtext.Widest(t.cells), len(t.cells))
	if err != nil {
		return nil, fault(grid.Nowhere, err.Error())
	}
	cells := gridtext.CharsOf(t.cells)
	edge := edgeOf(cells)
	floors, err := t.floors(file, edge)
	if err != nil {
		return nil, err
	}
	g.Fault, g.Sky, g.Fog, g.Visibility = fault, grid.SunnyDay(), grid.SunnyDay().Horizon, 150
	yard := g.Intern(grid.Area{
		Space:  level.Space{Outdoors: true, FloorMaterial: texture.Builtin("flagstone"), Ambient: grid.Daylight()},
		Height: 3, Walls: texture.Builtin("rubble"),
	})
	m, start := &mapfile.Map{}, t.start()
	walls, doorway := map[rune]*grid.Faces{}, &grid.Feature{Shape: grid.Door}
	var unknown []rune
	warn := func(s grid.Spot, takenAs string) {
		if char := cells.At(s); len(unknown) < 5 && !slices.Contains(unknown, char) {
			unknown = append(unknown, char)
			row := cmp.Or(t.written[t.cells[s.Row].Line], t.cells[s.Row])
			m.Warnings = append(m.Warnings, row.Fault(file, max(strings.IndexRune(row.Text, char), 0), source.Quote(string(char))+" has no meaning in a plain grid, and is taken as "+takenAs))
		}
	}
	for s := range g.Spots() {
		switch char := cells.At(s); {
		case s.Col >= len(cells[s.Row]):
		case s == start || strings.ContainsRune(floors, char):
			g.Set(s, grid.Cell{Area: yard})
		case char == 'D' && edge[char] < 2:
			g.Set(s, grid.Cell{Area: yard, Feature: doorway})
		case char == 'E' && edge[char] < 2:
			g.Set(s, grid.Cell{Area: yard})
			g.Things = append(g.Things, level.Thing{Kind: "exit", Place: level.Place{At: s.Centre()}})
		case isWall(char) || edge[char] > 1:
			if !isWall(char) {
				warn(s, "wall, since it lies round the edge")
			}
			if walls[char] == nil {
				walls[char] = wallFaces(char)
			}
			g.Set(s, grid.Cell{Faces: walls[char]})
		default:
			g.Set(s, grid.Cell{Area: yard})
			warn(s, "floor")
		}
	}
	if len(g.Things) > grid.MaxThings {
		return nil, g.Fault(grid.Nowhere, grid.TooManyThings())
	}
	chooseStart(g, start, cells.At(start))
	if g.StartCell == grid.Nowhere {
		return nil, g.Fault(grid.Nowhere, "there is no open space")
	}
	m.Level, err = g.Compile()
	if err != nil {
		return nil, err
	}
	m.Summary = fmt.Sprintf("%s, %s of wall, %s", g.Size(), mapfile.Count(len(walls), "kind"), g.StartText(0))
	return m, nil
}

// start is the cell of the likeliest character for a start that is there just once, or nowhere.
func (t table) start() grid.Spot {
	for _, mark := range startChars {
		found, count := grid.Nowhere, 0
		for row, r := range t.cells {
			if before, _, has := strings.Cut(r.Text, string(mark)); has {
				found, count = grid.Spot{Col: utf8.RuneCountInString(before), Row: row}, count+strings.Count(r.Text, string(mark))
			}
		}
		if count == 1 {
			return found
		}
	}
	return grid.Nowhere
}

// edgeOf counts the characters round the outside.
func edgeOf(rows gridtext.Chars) map[rune]int {
	counts := map[rune]int{}
	for row, cells := range rows {
		for col, char := range cells {
			if row == 0 || row == len(rows)-1 || col == 0 || col == len(cells)-1 {
				counts[char]++
			}
		}
	}
	return counts
}

// floors is the characters that are floor. 0 is one, unless it lies round the edge and something
// else is the floor: spaces in a drawing, or -1 in what Tiled exports.
func (t table) floors(file source.File, edge map[rune]int) (string, error) {
	lineWith := func(chars string) int {
		for _, r := range t.cells {
			if strings.ContainsAny(strings.TrimSpace(r.Text), chars) {
				return r.Line
			}
		}
		return 0
	}
	around, others := 0, floorChars+string(minusOne)
	for _, n := range edge {
		around += n
	}
	if 4*edge['0'] >= around && lineWith(others) > 0 {
		return others, nil
	}
	if zero, minus := lineWith("0"), lineWith(string(minusOne)); zero > 0 && minus > 0 {
		return "", file.At(minus, fmt.Sprintf("either -1 (line %d) or 0 (line %d) could be the floor; write floor as 0 and walls from 1", minus, zero))
	}
	return others + "0", nil
}

// chooseStart starts at a mark if there is one, or else at the best view in the largest open area.
func chooseStart(g *grid.Grid, marked grid.Spot, mark rune) {
	if marked == grid.Nowhere {
		var largest []grid.Spot
		seen, most := make([]bool, len(g.Cells)), 0
		for s := range g.Spots() {
			if g.At(s).Open() && !seen[g.Index(s)] {
				area := g.Flood(s, seen, func(c grid.Cell) bool { return c.Area != nil })
				if score := enclosure(g, area); score > most {
					largest, most = area, score
				}
			}
		}
		best := -1
		for _, s := range largest[:min(len(largest), 4096)] {
			if score := viewScore(g, s); score > best && g.At(s).Open() {
				marked, best = s, score
			}
		}
	}
	facing, _ := g.LongestView(marked)
	for d, marks := range [...]string{">E", "^N", "<W", "vS"} {
		// A lone S is as likely to mean start as south, so it must not face a wall.
		if strings.ContainsRune(marks, mark) && (mark != 'S' || g.At(marked.Step(grid.South)).Area != nil) {
			facing = grid.Direction(d)
		}
	}
	g.StartAt(marked, facing.Angle())
}

// enclosure rates an open area by its size, but the blank margin of a drawing low.
func enclosure(g *grid.Grid, area []grid.Spot) int {
	onEdge := 0
	for _, s := range area {
		if s.Col == 0 || s.Row == 0 || s.Col == g.Cols-1 || s.Row == g.Rows-1 {
			onEdge++
		}
	}
	if onEdge > 4 {
		return (len(area) + 7) / 8
	}
	return len(area)
}

// viewScore rates a cell by the open space ahead of it and to the sides of that.
func viewScore(g *grid.Grid, s grid.Spot) int {
	d, length := g.LongestView(s)
	score := 2 * length
	for range min(length, 3) {
		s = s.Step(d)
		left, right := g.At(s.Step(d.Left())).Open(), g.At(s.Step(d.Right())).Open()
		if left && right {
			score += 3
		} else if left || right {
			score++
		}
	}
	return score
}
