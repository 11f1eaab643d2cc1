package plain

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/mapfile"
	"cellblock/level/source"
)

// A table is a plain grid with a character to a cell, however it was written.
type table struct {
	cells   []gridtext.Row
	written map[int]gridtext.Row // by line, where the file has separators between the cells
}

// The characters for numbers that are no digit: -1, and n from 10 up as numbered+n.
const (
	minusOne = '−'
	numbered = 0xf0000 // the start of a plane of Unicode for private use
)

var sizeLine = regexp.MustCompile(`^\s*(\d{1,4})(?:\s*[\sx×X,;]\s*(\d{1,4}))?[\s,;]*$`)

// readTable finds the grid in a file that may be a program's source, a spreadsheet or a drawing.
func readTable(file source.File) (table, error) {
	if isTiled(file.Text) {
		return table{}, file.At(1, "this is a map of the Tiled editor; export its layer of walls as CSV, and open that")
	}
	file.Text = withoutComments(file.Text)
	rows, err := gridtext.Rows(file)
	found := gridsIn(file.Text, rows)
	switch {
	case len(found) == 1: // however many lines it takes
		return splitCells(file, found[0], 0)
	case err != nil:
		return table{}, err
	case len(found) == 0:
		return readSized(file, withoutCaptions(slices.DeleteFunc(rows, gridtext.Row.Blank)))
	}
	var lines []string
	for _, rows := range found {
		lines = append(lines, strconv.Itoa(rows[0].Line))
	}
	return table{}, file.At(found[0][0].Line, fmt.Sprintf("%d arrays could be the map, on lines %s; copy it to a file of its own", len(found), source.Few(lines, 8)))
}

func isTiled(text string) bool { return strings.Contains(text, `"tilelayer"`) }

// withoutCaptions drops the titles above some rows, with the rules under them, and the remarks below.
func withoutCaptions(rows []gridtext.Row) []gridtext.Row {
	for len(rows) > 1 && isCaption(rows[0], rows[1:min(len(rows), 64)]) {
		rows = rows[1:]
		if len(rows) > 1 && strings.Trim(rows[0].Text, " =-") == "" && rows[0].Width() != rows[1].Width() {
			rows = rows[1:]
		}
	}
	for len(rows) > 1 && gridtext.IsProse(rows[len(rows)-1].Text) && isCaption(rows[len(rows)-1], rows[len(rows)-2:len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// isCaption reports whether a line has words, or letters that other rows lack, and yet is no row with
// a slip in it, which would have as many cells as they have.
func isCaption(line gridtext.Row, others []gridtext.Row) bool {
	strange := 0
	for _, r := range line.Text[:min(len(line.Text), 200)] {
		if unicode.IsLetter(r) && !slices.ContainsFunc(others, func(other gridtext.Row) bool { return strings.ContainsRune(other.Text, r) }) {
			strange++
		}
	}
	separator := separatorOf(others[len(others)/2:])
	width := func(r gridtext.Row) int { return len(fields(strings.TrimRight(r.Text, ",;"), separator)) }
	// The next line may be another title or a size, so one further down speaks for parted cells.
	fits := width(line) == width(others[0]) && (separator == "" || width(line) == width(others[len(others)/2]))
	return (strange >= 2 || gridtext.IsProse(line.Text)) && (!fits || isWords(line.Text) && strings.TrimSpace(separator) == "")
}

// readSized reads rows that may have their size, in either order, on the one or two lines above them.
func readSized(file source.File, rows []gridtext.Row) (table, error) {
	var size []int
	for n := 1; n < len(rows) && len(size) < 2 && len(rows[n-1].Text) < 100 && sizeLine.MatchString(rows[n-1].Text); n++ {
		for _, digits := range sizeLine.FindStringSubmatch(rows[n-1].Text)[1:] {
			if side, err := strconv.Atoi(digits); err == nil {
				size = append(size, side)
			}
		}
		a, b := size[0], size[len(size)-1]
		t, err := splitCells(file, rows[n:], a)
		switch {
		case err != nil:
		case a == gridtext.Widest(t.cells) && b == len(t.cells) || b == gridtext.Widest(t.cells) && a == len(t.cells):
			return t, nil
		case n == 1 && len(size) == 2 && gridtext.Widest(t.cells) > 2 && (t.written != nil || !strings.ContainsAny(rows[1].Text, "0123456789")):
			return t, file.At(rows[0].Line, fmt.Sprintf("the size is given as %dx%d, but the grid is %dx%d", a, b, gridtext.Widest(t.cells), len(t.cells)))
		}
	}
	return splitCells(file, rows, 0)
}

// separatorOf is what parts the cells of most rows. Spaces do only if something else is the floor.
func separatorOf(rows []gridtext.Row) string {
	for _, separator := range []string{";", ",", "\t"} {
		n := 0
		for _, r := range rows {
			n += min(strings.Count(strings.TrimSpace(r.Text), separator), 1)
		}
		if n == len(rows) || 2*n > len(rows) && separator != "\t" {
			return separator
		}
	}
	floor := false
	for _, r := range rows {
		cells := strings.Fields(r.Text)
		if len(cells) < 2 {
			return ""
		}
		floor = floor || slices.ContainsFunc(cells, func(cell string) bool { return slices.Contains([]string{"0", "00", "-1", ".", "_"}, cell) })
	}
	if floor || len(rows) == 1 && !strings.Contains(strings.TrimSpace(rows[0].Text), "  ") {
		return " "
	}
	return ""
}

// fields is the cells of a row, as they are written.
func fields(text, separator string) []string {
	if separator == " " {
		return strings.Fields(text)
	}
	return strings.Split(text, separator)
}

// splitCells reads rows. A single row is cut to a width, or if that is 0 into a square.
func splitCells(file source.File, rows []gridtext.Row, width int) (t table, err error) {
	if len(rows) == 0 || len(rows) > gridtext.MaxLines {
		return t, file.At(1, "there is no grid within the limit of "+mapfile.Count(grid.MaxSide, "row"))
	}
	separator := separatorOf(rows)
	if separator == "" {
		return drawn(file, slices.Clone(rows))
	}
	t.written = map[int]gridtext.Row{}
	for _, r := range rows {
		var cells []rune
		for _, field := range fields(r.Text, separator) {
			field = strings.Trim(field, " \t\n\"'")
			cell, err := cellOf(field)
			if err != nil {
				return t, r.Fault(file, field, err.Error())
			}
			cells = append(cells, cell)
		}
		t.written[r.Line], t.cells = r, append(t.cells, gridtext.Row{Text: string(cells), Line: r.Line})
	}
	t.cells = cropped(t.cells)
	if len(t.cells) == 0 {
		return t, file.At(rows[0].Line, "every cell is empty")
	}
	if len(t.cells) == 1 {
		cells := []rune(t.cells[0].Text)
		side := cmp.Or(width, int(math.Sqrt(float64(len(cells)))))
		if len(cells)%side != 0 || width == 0 && side*side != len(cells) {
			return t, file.At(rows[0].Line, fmt.Sprintf("%d cells on one line make no square; put each row on a line of its own", len(cells)))
		}
		t.cells = nil
		for row := range slices.Chunk(cells, side) {
			t.cells = append(t.cells, gridtext.Row{Text: string(row), Line: rows[0].Line})
		}
	}
	if i := ragged(t.cells); i >= 0 {
		return t, file.At(t.cells[i].Line, fmt.Sprintf("this row has %s, but the first has %d", mapfile.Count(t.cells[i].Width(), "cell"), t.cells[0].Width()))
	}
	return t, nil
}

// cellOf gives a space for an empty cell.
func cellOf(field string) (rune, error) {
	if char, size := utf8.DecodeRuneInString(cmp.Or(field, " ")); size >= len(field) {
		return char, nil
	}
	n, err := source.Number(field)
	switch size := rune(math.Abs(n)); {
	case err == nil && n != math.Trunc(n):
		return 0, fmt.Errorf("%s is not a whole number", source.Quote(field))
	case n == -1:
		return minusOne, nil
	case size < 10:
		return '0' + size, err
	default:
		return numbered + size%0xff00, nil
	}
}

// cropped drops the empty cells that spreadsheets and trailing commas leave round a grid, and the
// empty rows inside it too unless an empty cell is how this grid writes floor.
func cropped(rows []gridtext.Row) []gridtext.Row {
	isEmpty := func(r gridtext.Row) bool { return strings.TrimSpace(r.Text) == "" }
	var filled []gridtext.Row
	for _, r := range slices.DeleteFunc(slices.Clone(rows), isEmpty) {
		filled = append(filled, gridtext.Row{Text: strings.TrimRight(r.Text, " "), Line: r.Line})
	}
	emptyIsFloor := slices.ContainsFunc(filled, func(r gridtext.Row) bool { return strings.Contains(strings.TrimSpace(r.Text), " ") })
	rows = slices.DeleteFunc(rows, func(r gridtext.Row) bool {
		return isEmpty(r) && (!emptyIsFloor || r.Line < filled[0].Line || r.Line > filled[len(filled)-1].Line)
	})
	width := gridtext.Widest(filled)
	for i, r := range rows {
		rows[i].Text = string([]rune(r.Text)[:min(width, r.Width())])
	}
	gridtext.Unindent(rows, gridtext.IndentOf(filled))
	return rows
}

// drawn reads a character to a cell.
func drawn(file source.File, rows []gridtext.Row) (t table, err error) {
	gridtext.Unindent(rows, gridtext.IndentOf(rows))
	if i := slices.IndexFunc(rows, func(r gridtext.Row) bool { return gridtext.IsProse(r.Text) }); i >= 0 {
		return t, file.At(rows[i].Line, "this line is not a row of the grid: "+source.Quote(strings.TrimSpace(rows[i].Text)))
	}
	t.cells, err = gridtext.WithoutTabs(file, rows, func(rows []gridtext.Row) bool { return ragged(rows) < 0 })
	return t, err
}

// ragged is the index of the first row that is not as wide as the top one, or -1.
func ragged(rows []gridtext.Row) int {
	width := rows[0].Width()
	return slices.IndexFunc(rows, func(r gridtext.Row) bool { return r.Width() != width })
}
