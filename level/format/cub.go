package format

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const cubHeight = 2.5 // metres; a cube's 2 would put the eye too near the ceiling

var cubWallKey = regexp.MustCompile(`(?m)^[ \t]*(?:(?:NO|SO|WE|EA)[ \t]+\S*[./]|(?:no|so|we|ea)[ \t]+\S*\.[a-z]{3}\b)`)

func isCub(text string) bool { return cubWallKey.MatchString(head(text)) }

// cubSides names the texture seen when looking in each direction.
func cubSides() []string { return []string{"EA", "NO", "WE", "SO"} }

// A cubFile is a cub3D scene, split into its header and its grid.
type cubFile struct {
	source.File
	keys     map[string]row // the text is the value
	rows     []row
	pitch    int  // columns to a cell
	extended bool // it has keys beyond the two standard dialects, so it may have other cells too
	loader   mesh.Loader
	refusal  error // of an image
}

func readCub(file source.File) (*Map, error) {
	c := cubFile{File: file, keys: map[string]row{}}
	if err := c.split(); err != nil {
		return nil, err
	}
	for _, key := range []string{"NO", "SO", "WE", "EA", "F", "C"} {
		if c.keys[key].blank() && c.keys[key+"T"].blank() {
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
	built, err := g.compile()
	if err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("%dx%d cells, %s", c.writtenWidth(), g.rows, g.startText((c.rows[0].column-1)/c.pitch))
	if doors := doorsIn(built); doors > 0 {
		summary += ", " + counted(doors, "door")
	}
	if len(g.things) > 0 {
		summary += ", " + counted(len(g.things), "sprite")
	}
	return &Map{Level: built, Summary: summary, Warnings: c.loader.Warnings(standInsUsed), Files: c.loader.Files}, nil
}

// emptyGrid brings the rows to a character a cell, and makes a grid of their size.
func (c *cubFile) emptyGrid() (g *grid, err error) {
	unindent(c.rows, indentOf(c.rows))
	c.pitch = closeUp(c.rows)
	if c.rows, err = untabbed(c.File, c.rows, func(rows []row) bool { return c.leak(charsOf(rows)) == nowhere }); err != nil {
		return nil, err
	}
	if g, err = newGrid(widest(c.rows), len(c.rows)); err != nil {
		return nil, c.At(c.rows[0].line, err.Error())
	}
	place := locator(c.File, c.rows)
	g.Visibility, g.fault = 200, func(at spot, cause string) error {
		if at != nowhere {
			at.col *= c.pitch
		}
		return place(at, cause)
	}
	return g, nil
}

// closeUp takes out the space that early scenes have after every cell. It returns the columns to a cell.
func closeUp(rows []row) (pitch int) {
	closed := slices.Clone(rows)
	for i, r := range rows {
		var cells []byte
		for col, char := range []byte(r.text) {
			if col%2 == 0 {
				cells = append(cells, char)
			} else if char != ' ' && char != '\t' {
				return 1
			}
		}
		closed[i].text = string(cells)
	}
	copy(rows, closed)
	return 2
}

// writtenWidth counts the spaces around the grid, which are cells of nothing.
func (c *cubFile) writtenWidth() (width int) {
	lines := strings.SplitN(c.Text, "\n", maxLines+1)
	for _, r := range c.rows {
		width = max(width, (utf8.RuneCountInString(lines[r.line-1])+c.pitch-1)/c.pitch)
	}
	return max(width, widest(c.rows))
}

func (c *cubFile) endOfHeader() int {
	if len(c.rows) > 0 {
		return c.rows[0].line
	}
	return strings.Count(strings.TrimSpace(c.Text), "\n") + 1
}

func (c *cubFile) split() error {
	lines, err := rowsOf(c.File)
	if err := cmp.Or(checkGridBytes(c.File), err); err != nil {
		return err
	}
	for _, line := range lines {
		text := strings.TrimSpace(line.text)
		key, value := text, ""
		if at := strings.IndexAny(text, " \t"); at > 0 {
			key, value = text[:at], strings.TrimSpace(text[at:])
		}
		// A title may begin with No or So, but does not go on with a path or a colour.
		_, isColor := cubColor(value)
		setting := isColor || isImageName(value) && !strings.Contains(value, " ")
		if setting {
			key = strings.ToUpper(key)
		}
		standard := slices.Contains(append(cubSides(), "F", "C", "R"), key) || key == "S" && !isCubRow(text)
		if standard && len(c.rows) == 1 && len(c.keys) == 0 {
			c.rows = nil // it was a title, such as E1M1
		}
		switch {
		case text == "" || text[0] == '#' || strings.HasPrefix(text, "//"):
		case !standard && (isCubRow(text) || len(c.rows) > 0 && line.line == c.rows[len(c.rows)-1].line+1 && !isProse(text)):
			c.rows = append(c.rows, line)
		case len(c.rows) > 0:
			return c.At(line.line, fmt.Sprintf("the grid (from line %d) is not last: %s follows it", c.rows[0].line, source.Quote(text)))
		case standard:
			if err := c.setKey(key, row{value, line.line, 1}); err != nil {
				return err
			}
		case len(key) <= 8 && value != "" && (len(c.keys) > 0 || setting):
			c.extended, c.keys[key] = true, cmp.Or(c.keys[key], row{value, line.line, 1})
		case len(c.keys) > 0:
			c.loader.Warn(c.At(line.line, "skipped "+source.Quote(text)))
		}
	}
	// A blank line after every row is a way of saving the file; one among them cuts the grid.
	for i := 2; i < len(c.rows); i++ {
		if gap, first := c.rows[i].line-c.rows[i-1].line, c.rows[1].line-c.rows[0].line; gap > first {
			return c.At(c.rows[i-1].line+1, "a blank line cuts the grid in two")
		} else if gap < first {
			return c.At(c.rows[0].line+1, "a blank line cuts the grid in two")
		}
	}
	return nil
}

func isCubRow(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	if strings.ContainsAny(text, "/,.") || len(first) > 1 && !strings.ContainsFunc(first, unicode.IsDigit) {
		return false
	}
	return text[0] == '1' || text[0] == '0' || text[len(text)-1] == '1' && !isProse(first)
}

func (c *cubFile) setKey(key string, value row) error {
	if earlier, ok := c.keys[key]; ok && key != "S" {
		return c.At(value.line, fmt.Sprintf("duplicate %s: it is already given on line %d", key, earlier.line))
	}
	c.keys[key] = value
	_, isColor := cubColor(value.text)
	switch {
	case value.blank():
		return c.At(value.line, key+" has no value")
	case (key == "F" || key == "C") && !isColor && !isImageName(value.text):
		return c.At(value.line, fmt.Sprintf("bad colour for %s: %s is not three numbers from 0 to 255, parted by commas", key, source.Quote(value.text)))
	case key == "R":
		size := strings.Fields(value.text)
		if len(size) != 2 || slices.ContainsFunc(size, func(n string) bool { return strings.Trim(n, "0123456789") != "" || strings.Trim(n, "0") == "" }) {
			return c.At(value.line, "bad resolution: R needs a width and a height above 0")
		}
	}
	return nil
}

func isImageName(text string) bool {
	return strings.ContainsAny(text, "./") && strings.ContainsFunc(text, unicode.IsLetter) && !strings.Contains(text, ",")
}

func cubColor(text string) (texture.Color, bool) {
	var channels []int
	for _, part := range strings.SplitN(text, ",", 4) {
		n, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimSpace(part), "+"), 10, 8)
		if err != nil {
			return 0, false
		}
		channels = append(channels, int(n))
	}
	if len(channels) != 3 {
		return 0, false
	}
	return texture.RGBA(channels[0], channels[1], channels[2], 255), true
}
