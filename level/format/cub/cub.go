// Package cub reads the .cub scenes of the 42 school's cub3D project.
package cub

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/mapfile"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const wallHeight = 2.5 // metres; a cube's 2 would put the eye too near the ceiling

var wallKey = regexp.MustCompile(`(?m)^[ \t]*(?:(?:NO|SO|WE|EA)[ \t]+\S*[./]|(?:no|so|we|ea)[ \t]+\S*\.[a-z]{3}\b)`)

// Detect reports whether text looks like this format.
func Detect(text string) bool { return wallKey.MatchString(source.Head(text)) }

// sideKeys names the texture seen when looking in each direction.
func sideKeys() []string { return []string{"EA", "NO", "WE", "SO"} }

// A scene is a cub3D scene, split into its header and its grid.
type scene struct {
	source.File
	keys     map[string]gridtext.Row // the text is the value
	rows     []gridtext.Row
	pitch    int  // columns to a cell
	extended bool // it has keys beyond the two standard dialects, so it may have other cells too
	loader   *mesh.Loader
}

// Read builds the level. Its error has a place in the file.
func Read(file source.File) (*mapfile.Map, error) {
	c := scene{File: file, keys: map[string]gridtext.Row{}, loader: mesh.NewLoader()}
	if err := c.split(); err != nil {
		return nil, err
	}
	for _, key := range []string{"NO", "SO", "WE", "EA", "F", "C"} {
		if c.keys[key].Blank() && c.keys[key+"T"].Blank() {
			return nil, file.At(c.endOfHeader(), "missing "+key+", which must come before the grid")
		}
	}
	if len(c.rows) == 0 {
		return nil, file.At(c.endOfHeader(), "there is no grid after the header")
	}
	g, err := c.emptyGrid()
	if err != nil {
		return nil, err
	}
	if err := c.fill(g); err != nil {
		return nil, err
	}
	built, err := g.Compile()
	if err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("%dx%d cells, %s", c.writtenWidth(), g.Rows, g.StartText((c.rows[0].Column-1)/c.pitch))
	if doors := grid.CountDoors(built); doors > 0 {
		summary += ", " + mapfile.Count(doors, "door")
	}
	if len(g.Things) > 0 {
		summary += ", " + mapfile.Count(len(g.Things), "sprite")
	}
	return &mapfile.Map{Level: built, Summary: summary, Warnings: c.loader.Warnings(mapfile.StandInsUsed), Files: c.loader.Files}, nil
}

// emptyGrid brings the rows to a character a cell, and makes a grid of their size.
func (c *scene) emptyGrid() (g *grid.Grid, err error) {
	gridtext.Unindent(c.rows, gridtext.IndentOf(c.rows))
	c.pitch = closeUp(c.rows)
	c.rows, err = gridtext.WithoutTabs(c.File, c.rows, func(rows []gridtext.Row) bool { return c.leak(gridtext.CharsOf(rows)) == grid.Nowhere })
	if err != nil {
		return nil, err
	}
	g, err = grid.New(gridtext.Widest(c.rows), len(c.rows))
	if err != nil {
		return nil, c.At(c.rows[0].Line, err.Error())
	}
	place := gridtext.Locator(c.File, c.rows)
	g.Visibility, g.Fault = 200, func(at grid.Spot, cause string) *source.Error {
		if at != grid.Nowhere {
			at.Col *= c.pitch
		}
		return place(at, cause)
	}
	return g, nil
}

// closeUp takes out the space that early scenes have after every cell. It returns the columns to a cell.
func closeUp(rows []gridtext.Row) (pitch int) {
	closed := slices.Clone(rows)
	for i, r := range rows {
		var cells []byte
		for col, char := range []byte(r.Text) {
			if col%2 == 0 {
				cells = append(cells, char)
			} else if char != ' ' && char != '\t' {
				return 1
			}
		}
		closed[i].Text = string(cells)
	}
	copy(rows, closed)
	return 2
}

// writtenWidth counts the spaces around the grid, which are cells of nothing.
func (c *scene) writtenWidth() (width int) {
	lines := strings.SplitN(c.Text, "\n", gridtext.MaxLines+1)
	for _, r := range c.rows {
		width = max(width, (utf8.RuneCountInString(lines[r.Line-1])+c.pitch-1)/c.pitch)
	}
	return max(width, gridtext.Widest(c.rows))
}

func (c *scene) endOfHeader() int {
	if len(c.rows) > 0 {
		return c.rows[0].Line
	}
	return strings.Count(strings.TrimSpace(c.Text), "\n") + 1
}

func (c *scene) split() error {
	lines, err := gridtext.Rows(c.File)
	if err != nil {
		return err
	}
	for _, line := range lines {
		text := strings.TrimSpace(line.Text)
		key, value := text, ""
		if at := strings.IndexAny(text, " \t"); at > 0 {
			key, value = text[:at], strings.TrimSpace(text[at:])
		}
		// A title may begin with No or So, but does not go on with a path or a colour.
		_, isColor := parseColor(value)
		setting := isColor || isImageName(value) && !strings.Contains(value, " ")
		if setting {
			key = strings.ToUpper(key)
		}
		standard := slices.Contains(append(sideKeys(), "F", "C", "R"), key) || key == "S" && !isRow(text)
		if standard && len(c.rows) == 1 && len(c.keys) == 0 {
			c.rows = nil // it was a title, such as E1M1
		}
		switch {
		case text == "" || text[0] == '#' || strings.HasPrefix(text, "//"):
		case !standard && (isRow(text) || len(c.rows) > 0 && line.Line == c.rows[len(c.rows)-1].Line+1 && !gridtext.IsProse(text)):
			c.rows = append(c.rows, line)
		case len(c.rows) > 0:
			return c.At(line.Line, fmt.Sprintf("the grid (from line %d) is not last: %s follows it", c.rows[0].Line, source.Quote(text)))
		case standard:
			if err := c.setKey(key, gridtext.Row{Text: value, Line: line.Line, Column: 1}); err != nil {
				return err
			}
		case len(key) <= 8 && value != "" && (len(c.keys) > 0 || setting):
			c.extended, c.keys[key] = true, cmp.Or(c.keys[key], gridtext.Row{Text: value, Line: line.Line, Column: 1})
		case len(c.keys) > 0:
			c.loader.Warn(c.At(line.Line, "skipped "+source.Quote(text)))
		}
	}
	// A blank line after every row is a way of saving the file; one among them cuts the grid.
	for i := 2; i < len(c.rows); i++ {
		if gap, first := c.rows[i].Line-c.rows[i-1].Line, c.rows[1].Line-c.rows[0].Line; gap > first {
			return c.At(c.rows[i-1].Line+1, "a blank line cuts the grid in two")
		} else if gap < first {
			return c.At(c.rows[0].Line+1, "a blank line cuts the grid in two")
		}
	}
	return nil
}

func isRow(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	if strings.ContainsAny(text, "/,.") || len(first) > 1 && !strings.ContainsFunc(first, unicode.IsDigit) {
		return false
	}
	return text[0] == '1' || text[0] == '0' || text[len(text)-1] == '1' && !gridtext.IsProse(first)
}

func (c *scene) setKey(key string, value gridtext.Row) error {
	if earlier, ok := c.keys[key]; ok && key != "S" {
		return c.At(value.Line, fmt.Sprintf("duplicate %s: it is already given on line %d", key, earlier.Line))
	}
	c.keys[key] = value
	_, isColor := parseColor(value.Text)
	switch {
	case value.Blank():
		return c.At(value.Line, key+" has no value")
	case (key == "F" || key == "C") && !isColor && !isImageName(value.Text):
		return c.At(value.Line, fmt.Sprintf("bad colour for %s: %s is not three numbers from 0 to 255, parted by commas", key, source.Quote(value.Text)))
	case key == "R":
		size := strings.Fields(value.Text)
		if len(size) != 2 || slices.ContainsFunc(size, func(n string) bool { return strings.Trim(n, "0123456789") != "" || strings.Trim(n, "0") == "" }) {
			return c.At(value.Line, "bad resolution: R needs a width and a height above 0")
		}
	}
	return nil
}

func isImageName(text string) bool {
	return strings.ContainsAny(text, "./") && strings.ContainsFunc(text, unicode.IsLetter) && !strings.Contains(text, ",")
}

func parseColor(text string) (texture.Color, bool) {
	hex, parts := uint32(0), strings.SplitN(text, ",", 4)
	for _, part := range parts {
		n, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimSpace(part), "+"), 10, 8)
		if err != nil {
			return 0, false
		}
		hex = hex<<8 | uint32(n)
	}
	return texture.RGB(hex), len(parts) == 3
}
