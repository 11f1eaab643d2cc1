// Package plain reads a grid of characters or numbers, from a drawing, a spreadsheet or a program.
package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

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
		if (known >= 2 || strings.HasSuffix(line, ",\n")) && 5*known > 3*all && !strings.HasPrefix(line, "v ") || known > 8 && strings.ContainsAny(line, `"[{`) {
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
	g, err := grid.New(gridtext.Widest(t.cells), len(t.cells))
	if err != nil {
		return nil, file.At(t.cells[0].Line, err.Error())
	}
	chars := gridtext.CharsOf(t.cells)
	uses := usesOf(chars)
	floors, err := t.floors(file, uses)
	if err != nil {
		return nil, err
	}
	g.Fault, g.Sky, g.Fog, g.Visibility = gridtext.Locator(file, t.cells), grid.SunnyDay(), grid.SunnyDay().Horizon, 150
	yard := g.Intern(grid.Area{
		Space:  level.Space{Outdoors: true, FloorMaterial: texture.Builtin("flagstone"), Ambient: grid.Daylight()},
		Height: 3, Walls: texture.Builtin("rubble"),
	})
	start := grid.Nowhere
	if i := strings.IndexFunc(startChars, func(mark rune) bool { return uses[mark].count == 1 }); i >= 0 {
		start = uses[rune(startChars[i])].first
	}
	m, cells, walls := &mapfile.Map{}, map[rune]grid.Cell{}, 0
	for s := range g.Spots() {
		if s.Col >= len(chars[s.Row]) {
			continue
		}
		char := chars.At(s)
		if use := uses[char]; s == use.first {
			cell, guess := grid.Cell{Area: yard}, ""
			switch {
			case s == start || strings.ContainsRune(floors, char) || char == 'E' && use.onEdge < 2:
			case char == 'D' && use.onEdge < 2:
				cell.Feature = &grid.Feature{Shape: grid.Door}
			case isWall(char) || use.onEdge > 1:
				cell, guess, walls = grid.Cell{Faces: wallFaces(char)}, "wall, since it lies round the edge", walls+1
			default:
				guess = "floor"
			}
			cells[char] = cell
			if row := cmp.Or(t.written[t.cells[s.Row].Line], t.cells[s.Row]); guess != "" && !isWall(char) && len(m.Warnings) < 5 {
				m.Warnings = append(m.Warnings, row.Fault(file, string(char), source.Quote(string(char))+" has no meaning in a plain grid, and is taken as "+guess))
			}
		}
		g.Set(s, cells[char])
		if char == 'E' && s != start && g.At(s).Open() {
			g.Things = append(g.Things, level.Thing{Kind: "exit", Place: level.Place{At: s.Centre()}})
		}
	}
	chooseStart(g, start, chars.At(start))
	if g.StartCell == grid.Nowhere {
		return nil, g.Fault(grid.Nowhere, "there is no open space")
	}
	m.Level, err = g.Compile()
	if err != nil {
		return nil, err
	}
	m.Summary = fmt.Sprintf("%s, %s of wall, %s", g.Size(), mapfile.Count(walls, "kind"), g.StartText(0))
	return m, nil
}

// A use is where a character is in a grid.
type use struct {
	first         grid.Spot
	count, onEdge int
}

func usesOf(chars gridtext.Chars) map[rune]use {
	uses := map[rune]use{}
	for row, cells := range chars {
		for col, char := range cells {
			u := cmp.Or(uses[char], use{first: grid.Spot{Col: col, Row: row}})
			if row == 0 || row == len(chars)-1 || col == 0 || col == len(cells)-1 {
				u.onEdge++
			}
			uses[char] = use{u.first, u.count + 1, u.onEdge}
		}
	}
	return uses
}

// floors is the characters that are floor. 0 is one, unless it lies round the edge and something
// else is the floor: spaces in a drawing, or -1 in what Tiled exports.
func (t table) floors(file source.File, uses map[rune]use) (string, error) {
	edge, others := 0, floorChars+string(minusOne)
	for _, u := range uses {
		edge += u.onEdge
	}
	zero, minus := uses['0'], uses[minusOne]
	switch {
	case 4*zero.onEdge >= edge && slices.ContainsFunc(t.cells, func(r gridtext.Row) bool { return strings.ContainsAny(strings.TrimSpace(r.Text), others) }):
		return others, nil
	case zero.count > 0 && minus.count > 0:
		line := t.cells[minus.first.Row].Line
		return "", file.At(line, fmt.Sprintf("either -1 (line %d) or 0 (line %d) could be the floor; write floor as 0 and walls from 1", line, t.cells[zero.first.Row].Line))
	}
	return others + "0", nil
}
