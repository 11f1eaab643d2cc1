package plain

import (
	"cmp"
	"fmt"
	"iter"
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

// A table is the cells of a plain grid. A number above 0 is held as its negative, 0 as '0', -1 as
// minusOne, and an empty cell as a space.
type table struct {
	cells     gridtext.Chars
	rows      []gridtext.Row
	separator string // "" if a character is a cell
}

const minusOne = '−'

var sizeLine = regexp.MustCompile(`^\s*(\d{1,4})(?:\s*[\sx×X,;]\s*(\d{1,4}))?[\s,;]*$`)

// readTable finds the grid in a file that may be a program's source, a spreadsheet or a drawing.
func readTable(file source.File) (table, error) {
	if isTiled(file.Text) {
		return table{}, file.At(1, "this is a map of the Tiled editor; export its layer of walls as CSV, and open that")
	}
	if err := gridtext.CheckBytes(file); err != nil {
		return table{}, err
	}
	file.Text = withoutComments(file.Text)
	rows, err := gridtext.Rows(file)
	if err != nil {
		return table{}, err
	}
	switch found := gridsIn(file.Text, rows); len(found) {
	case 0:
		return readSized(file, withoutCaptions(slices.DeleteFunc(rows, gridtext.Row.Blank)))
	case 1:
		return splitCells(file, found[0], 0)
	default:
		var lines []string
		for _, rows := range found[:min(len(found), 8)] {
			lines = append(lines, strconv.Itoa(rows[0].Line))
		}
		return table{}, file.At(found[0][0].Line, fmt.Sprintf("%d arrays could be the map, on lines %s; copy it to a file of its own", len(found), strings.Join(lines, ", ")))
	}
}

func isTiled(text string) bool { return strings.Contains(text, `"tilelayer"`) }

// withoutCaptions drops the titles above some rows, with the rules under them, and the remarks below.
func withoutCaptions(rows []gridtext.Row) []gridtext.Row {
	for len(rows) > 1 && isCaption(rows[0], rows[1:min(len(rows), 64)]) {
		rows = rows[1:]
		if len(rows) > 1 && strings.Trim(rows[0].Text, " =-") == "" && gridtext.Widest(rows[:1]) != gridtext.Widest(rows[1:2]) {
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
	width := func(r gridtext.Row) (n int) {
		for range fields(strings.TrimRight(r.Text, ",;"), separator) {
			n++
		}
		return n
	}
	// The next line may be another title or a size, so one further down speaks for parted cells.
	fits := width(line) == width(others[0])
	if separator != "" {
		fits = fits && width(line) == width(others[len(others)/2])
	}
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
		case a == t.width() && b == len(t.cells) || b == t.width() && a == len(t.cells):
			return t, nil
		case n == 1 && len(size) == 2 && t.width() > 2 && (t.separator != "" || !strings.ContainsAny(rows[1].Text, "0123456789")):
			return t, file.At(rows[0].Line, fmt.Sprintf("the size is given as %dx%d, but the grid is %dx%d", a, b, t.width(), len(t.cells)))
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

// fields yields the cells of a row, without their quotes, each with its offset in bytes.
func fields(text, separator string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		offset, parts := 0, strings.SplitSeq(text, separator)
		if separator == " " {
			parts = strings.FieldsSeq(text)
		}
		for part := range parts {
			offset += strings.Index(text[offset:], part)
			field := part
			if separator != "" {
				field = strings.Trim(part, " \t\n\"'")
			}
			if !yield(offset+strings.Index(part, field), field) {
				return
			}
			offset += len(part)
		}
	}
}

// splitCells reads rows. A single row is cut to a width, or if that is 0 into a square.
func splitCells(file source.File, rows []gridtext.Row, width int) (table, error) {
	if len(rows) == 0 || len(rows) > gridtext.MaxLines {
		return table{}, file.At(1, "there is no grid within the limit of "+mapfile.Count(grid.MaxSide, "row"))
	}
	t, count := table{rows: slices.Clone(rows), separator: separatorOf(rows)}, 0
	if t.separator == "" {
		return t.drawn(file)
	}
	for _, r := range rows {
		var cells []rune
		for offset, field := range fields(r.Text, t.separator) {
			cell, err := cellOf(field)
			if count++; count > 2*grid.MaxCells {
				err = grid.ErrSize
			}
			if err != nil {
				return t, r.Fault(file, offset, err.Error())
			}
			cells = append(cells, cell)
		}
		t.cells = append(t.cells, cells)
	}
	t.crop()
	if len(t.cells) == 1 {
		count = len(t.cells[0])
		side := cmp.Or(width, int(math.Sqrt(float64(count))))
		if count%side != 0 || width == 0 && side*side != count {
			return t, file.At(rows[0].Line, fmt.Sprintf("%d cells on one line make no square; put each row on a line of its own", count))
		}
		t.cells, t.rows = slices.Collect(slices.Chunk(t.cells[0], side)), slices.Repeat(t.rows, count/side)
	}
	for i, cells := range t.cells {
		if len(cells) != len(t.cells[0]) {
			return t, file.At(t.rows[i].Line, fmt.Sprintf("this row has %s, but the first has %d", mapfile.Count(len(cells), "cell"), len(t.cells[0])))
		}
	}
	return t, nil
}

func cellOf(field string) (rune, error) {
	if char, size := utf8.DecodeRuneInString(cmp.Or(field, " ")); size >= len(field) && !unicode.IsDigit(char) {
		return char, nil
	}
	switch n, err := source.Number(field); {
	case err != nil:
		return 0, err
	case n != math.Trunc(n):
		return 0, fmt.Errorf("%s is not a whole number", source.Quote(field))
	case n == 0:
		return '0', nil
	case n == -1:
		return minusOne, nil
	default:
		return -rune(math.Abs(n)), nil
	}
}

// crop drops the empty cells that spreadsheets and trailing commas leave round a grid, and the empty
// rows inside it too unless an empty cell is how this grid writes floor.
func (t *table) crop() {
	first, end, emptyIsFloor := math.MaxInt, 0, false
	for _, cells := range t.cells {
		if from, to := filled(cells); from < to {
			first, end, emptyIsFloor = min(first, from), max(end, to), emptyIsFloor || slices.Contains(cells[from:to], ' ')
		}
	}
	cells, rows, kept := t.cells, t.rows, 0
	t.cells, t.rows = nil, nil
	for i, row := range cells {
		from, to := filled(row)
		if from < to || emptyIsFloor && kept > 0 {
			t.cells, t.rows = append(t.cells, row[min(first, len(row)):min(end, len(row))]), append(t.rows, rows[i])
		}
		if from < to {
			kept = len(t.cells)
		}
	}
	t.cells, t.rows = t.cells[:kept], t.rows[:kept]
}

// filled is the span of cells from the first that is not empty to the last.
func filled(cells []rune) (from, to int) {
	for to = len(cells); to > 0 && cells[to-1] == ' '; to-- {
	}
	return max(slices.IndexFunc(cells, func(cell rune) bool { return cell != ' ' }), 0), to
}

// drawn reads a character to a cell.
func (t table) drawn(file source.File) (table, error) {
	gridtext.Unindent(t.rows, gridtext.IndentOf(t.rows))
	if i := slices.IndexFunc(t.rows, func(r gridtext.Row) bool { return gridtext.IsProse(r.Text) }); i >= 0 {
		return t, file.At(t.rows[i].Line, "this line is not a row of the grid: "+source.Quote(strings.TrimSpace(t.rows[i].Text)))
	}
	if err := grid.CheckSize(gridtext.Widest(t.rows), len(t.rows)); err != nil {
		return t, file.At(t.rows[0].Line, err.Error())
	}
	rows, err := gridtext.WithoutTabs(file, t.rows, func(rows []gridtext.Row) bool {
		width := gridtext.Widest(rows)
		return !slices.ContainsFunc(rows, func(r gridtext.Row) bool { return utf8.RuneCountInString(r.Text) != width })
	})
	t.cells, t.rows = gridtext.CharsOf(rows), rows
	for _, cells := range t.cells {
		for i, char := range cells {
			if char >= '1' && char <= '9' {
				cells[i] = '0' - char
			}
		}
	}
	return t, err
}

func (t table) width() (n int) {
	for _, cells := range t.cells {
		n = max(n, len(cells))
	}
	return n
}

// fault is an error at a cell's place in the file.
func (t table) fault(file source.File) func(grid.Spot, string) *source.Error {
	if t.separator == "" || len(t.rows) == 0 {
		return gridtext.Locator(file, t.rows)
	}
	return func(at grid.Spot, cause string) *source.Error {
		r, n, begun := t.rows[max(at.Row, 0)], at.Col, false
		if at.Row > 0 && r == t.rows[0] { // all on one line
			n += at.Row * t.width()
		}
		for offset, field := range fields(r.Text, t.separator) {
			if begun = begun || field != ""; begun && n == 0 {
				return r.Fault(file, offset, cause)
			} else if begun {
				n--
			}
		}
		return file.At(r.Line, cause)
	}
}
