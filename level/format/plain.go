package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"cellblock/level"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const (
	plainFloors = " ._·"
	plainWalls  = "#Xx*+-|=%"
	plainStarts = "pP@^>v<NSEW"
)

// isPlain looks for lines made mostly of what grids are made of.
func isPlain(text string) bool {
	if strings.ContainsRune(head(text), 0) || strings.Contains(head(text), "XPM") {
		return false // an image
	}
	rows, cells := 0, 0
	for line := range strings.Lines(head(text)) {
		if quoted := quotedRow.FindStringSubmatch(line); quoted != nil {
			line = quoted[1]
		}
		known, all := 0, 0
		for _, r := range line {
			if isSeparator(r) || strings.ContainsRune("{}[]()", r) {
				continue
			}
			if all++; unicode.IsDigit(r) || isPlainWall(r) || strings.ContainsRune(plainFloors, r) {
				known++
			}
		}
		if known >= 2 && 5*known > 3*all && !strings.HasPrefix(line, "v ") || known > 8 && strings.ContainsAny(line, `"[{`) {
			rows, cells = rows+1, cells+known
		}
	}
	return rows >= 2 && cells >= 6 || cells >= 9 && strings.ContainsAny(text, ",")
}

func isPlainWall(r rune) bool {
	const firstBoxDrawing, lastBlock = 0x2500, 0x25a0
	return r < 0 || strings.ContainsRune(plainWalls, r) || r >= firstBoxDrawing && r <= lastBlock
}

// plainWall picks a material for a wall's number or character.
func plainWall(char rune) *faces {
	names := [...]string{"brick", "stone", "slate", "sandstone", "wood", "moss", "tile", "rust", "emblem", "concrete", "rubble", "metal", "xor"}
	switch {
	case char < 0:
		char = -char - 1
	case !unicode.IsLetter(char):
		char = 0
	}
	return allFaces(texture.Builtin(names[int(char)%len(names)]))
}

func readPlain(file source.File) (*Map, error) {
	t, err := readTable(file)
	if err != nil {
		return nil, err
	}
	g, err := newGrid(t.width(), len(t.cells))
	if err != nil {
		return nil, file.At(t.rows[0].line, err.Error())
	}
	g.fault, g.Sky, g.Fog, g.Visibility = t.fault(file), sunnyDay(), sunnyDay().Horizon, 150
	yard := g.shared(room{
		Space:  level.Space{Outdoors: true, FloorMaterial: texture.Builtin("flagstone"), Ambient: daylight()},
		height: 3, walls: texture.Builtin("rubble"),
	})
	m, start := &Map{}, t.start()
	walls, edge, doorway := map[rune]*faces{}, t.edgeChars(), &feature{shape: door}
	var unknown []rune
	for s := range g.spots() {
		switch char := t.cells.at(s); {
		case s.col >= len(t.cells[s.row]):
		case char == 0 || s == start || strings.ContainsRune(plainFloors, char):
			g.set(s, cell{room: yard})
		case char == 'D' && !edge[char]:
			g.set(s, cell{room: yard, feature: doorway})
		case char == 'E' && !edge[char]:
			g.set(s, cell{room: yard})
			g.things = append(g.things, level.Thing{Kind: level.Exit, Place: level.Place{At: s.centre()}})
		case isPlainWall(char) || edge[char]:
			if walls[char] == nil {
				walls[char] = plainWall(char)
			}
			g.set(s, cell{faces: walls[char]})
		default:
			if g.set(s, cell{room: yard}); len(unknown) < 5 && !slices.Contains(unknown, char) {
				unknown = append(unknown, char)
				m.Warnings = append(m.Warnings, g.fault(s, source.Quote(string(char))+" has no meaning in a plain grid, and is taken as floor"))
			}
		}
	}
	if len(g.things) > maxThings {
		return nil, g.fault(nowhere, tooManyThings())
	}
	if g.chooseStart(start, t.cells.at(start)); g.start == nowhere {
		return nil, g.fault(nowhere, "there is no open space")
	}
	if m.Level, err = g.compile(); err != nil {
		return nil, err
	}
	m.Summary = fmt.Sprintf("%s, %s of wall, %s", g.size(), counted(len(walls), "kind"), g.startText(0))
	return m, nil
}

// start is the cell of the likeliest character for a start that is there just once, or nowhere.
func (t table) start() spot {
	for _, mark := range plainStarts {
		found, count := nowhere, 0
		for row, cells := range t.cells {
			for col, char := range cells {
				if char == mark {
					found, count = spot{col, row}, count+1
				}
			}
		}
		if count == 1 {
			return found
		}
	}
	return nowhere
}

// edgeChars are those that occur more than once round the outside, and so are surely walls.
func (t table) edgeChars() map[rune]bool {
	again := map[rune]bool{}
	for row, cells := range t.cells {
		for col, char := range cells {
			if row == 0 || row == len(t.cells)-1 || col == 0 || col == len(cells)-1 {
				_, again[char] = again[char]
			}
		}
	}
	return again
}

// chooseStart starts at a mark if there is one, or else at the best view in the largest open area.
func (g *grid) chooseStart(marked spot, mark rune) {
	if marked == nowhere {
		var largest []spot
		seen, most := make([]bool, len(g.cells)), 0
		for s := range g.spots() {
			if g.at(s).open() && !seen[g.index(s)] {
				area := g.flood(s, seen, func(c cell) bool { return c.room != nil })
				if score := g.enclosure(area); score > most {
					largest, most = area, score
				}
			}
		}
		best := -1
		for _, s := range largest[:min(len(largest), 4096)] {
			if score := g.view(s); score > best && g.at(s).open() {
				marked, best = s, score
			}
		}
	}
	facing, _ := g.outlook(marked)
	for d, marks := range [...]string{">E", "^N", "<W", "vS"} {
		// A lone S is as likely to mean start as south, so it must not face a wall.
		if strings.ContainsRune(marks, mark) && (mark != 'S' || g.at(marked.step(south)).room != nil) {
			facing = direction(d)
		}
	}
	g.startAt(marked, facing.angle())
}

// enclosure rates an open area by its size, but the blank margin of a drawing low.
func (g *grid) enclosure(area []spot) int {
	onEdge := 0
	for _, s := range area {
		if s.col == 0 || s.row == 0 || s.col == g.cols-1 || s.row == g.rows-1 {
			onEdge++
		}
	}
	if onEdge > 4 {
		return (len(area) + 7) / 8
	}
	return len(area)
}

// view rates a cell by the open space ahead of it and to the sides of that.
func (g *grid) view(s spot) int {
	d, length := g.outlook(s)
	score := 2 * length
	for range min(length, 3) {
		s = s.step(d)
		left, right := g.at(s.step(d.left())).open(), g.at(s.step(d.right())).open()
		if left && right {
			score += 3
		} else if left || right {
			score++
		}
	}
	return score
}
