package plain

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/mapfile"
	"cellblock/level/source"
)

// A table is the cells of a plain grid. A number is held as its negative; 0 is floor.
type table struct {
	cells  gridtext.Chars
	rows   []gridtext.Row
	parted bool // by commas or spaces
}

// fault is an error at a cell's place in the file.
func (t table) fault(file source.File) func(grid.Spot, string) error {
	place := gridtext.Locator(file, t.rows)
	return func(at grid.Spot, cause string) error {
		if !t.parted || at == grid.Nowhere {
			return place(at, cause)
		}
		r, n := t.rows[at.Row], at.Col
		if at.Row > 0 && r == t.rows[0] { // all on one line
			n += at.Row * t.width()
		}
		for offset := range fields(r.Text) {
			if n--; n < 0 {
				return r.Fault(file, offset, cause)
			}
		}
		return file.At(r.Line, cause)
	}
}

var sizeLine = regexp.MustCompile(`^\s*(\d{1,4})(?:\s*[\sx×X,;]\s*(\d{1,4}))?[\s,;]*$`)

// readTable finds the grid in a file that may be a program's source, a spreadsheet or a drawing.
func readTable(file source.File) (table, error) {
	if err := gridtext.CheckBytes(file); err != nil {
		return table{}, err
	}
	file.Text = withoutComments(file.Text)
	rows, err := gridtext.Rows(file)
	if err != nil {
		return table{}, err
	}
	if written := literalIn(file.Text, rows); written != nil {
		rows = written
	}
	rows = gridtext.WithoutTitle(slices.DeleteFunc(rows, func(r gridtext.Row) bool { return strings.Trim(r.Text, ",;\"") == "" }))
	if len(rows) == 0 || len(rows) > gridtext.MaxLines {
		return table{}, file.At(1, "there is no grid within the limit of "+mapfile.Count(grid.MaxSide, "row"))
	}
	for n := min(2, len(rows)-1); n > 0; n-- {
		if size := statedSize(rows[:n]); size != nil {
			t, err := splitCells(file, rows[n:], size)
			if err == nil && t.measures(size) {
				return t, nil
			}
			if err == nil && n == 1 && len(size) == 2 && len(rows[0].Text) < gridtext.Widest(rows[1:]) && (separated(rows[1:]) || !strings.ContainsAny(rows[1].Text, "0123456789")) {
				return t, file.At(rows[0].Line, fmt.Sprintf("the size is given as %dx%d, but the grid is %dx%d", size[0], size[1], t.width(), len(t.cells)))
			}
		}
	}
	return splitCells(file, rows, nil)
}

// statedSize is the one or two numbers of a size written above a grid, or nil.
func statedSize(rows []gridtext.Row) (size []int) {
	for _, r := range rows {
		found := sizeLine.FindStringSubmatch(r.Text[:min(len(r.Text), 200)])
		if found == nil {
			return nil
		}
		for _, digits := range found[1:] {
			if n, err := strconv.Atoi(digits); err == nil {
				size = append(size, n)
			}
		}
	}
	if len(size) > 2 {
		return nil
	}
	return size
}

func (t table) width() (n int) {
	for _, cells := range t.cells {
		n = max(n, len(cells))
	}
	return n
}

// measures accepts a size in either order, since programs differ.
func (t table) measures(size []int) bool {
	a, b := size[0], size[len(size)-1]
	return a == t.width() && b == len(t.cells) || b == t.width() && a == len(t.cells)
}

func isSeparator(r rune) bool {
	return r == ',' || r == ';' || r == '"' || r == '\'' || unicode.IsSpace(r)
}

// fields yields the cells of a row whose cells are parted, each with its offset in bytes.
func fields(text string) iter.Seq2[int, string] {
	if strings.Contains(text, ",") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "' '", "'.'"), `" "`, `"."`) // a space in quotes is a cell
	}
	return func(yield func(int, string) bool) {
		offset := 0
		for field := range strings.FieldsFuncSeq(text, isSeparator) {
			if offset += strings.Index(text[offset:], field); !yield(offset, field) {
				return
			}
			offset += len(field)
		}
	}
}

// separated tells cells parted by commas or spaces from a drawing in which a space is floor.
func separated(rows []gridtext.Row) bool {
	commas, floor, spaced := true, false, true
	for _, r := range rows {
		commas = commas && strings.ContainsAny(r.Text, ",;")
		n := 0
		for _, field := range fields(r.Text) {
			n++
			floor = floor || field == "0" || field == "00" || field == "." || field == "_"
			spaced = spaced && len(field) <= 4
		}
		spaced = spaced && n > 1
	}
	return commas || spaced && floor
}

func splitCells(file source.File, rows []gridtext.Row, size []int) (table, error) {
	if i := slices.IndexFunc(rows, func(r gridtext.Row) bool { return gridtext.IsProse(r.Text) }); i >= 0 {
		return table{}, file.At(rows[i].Line, "this line is not a row of the grid: "+source.Quote(strings.TrimSpace(rows[i].Text)))
	}
	if !separated(rows) {
		return drawnCells(file, slices.Clone(rows))
	}
	t, count := table{rows: rows, parted: true}, 0
	for _, r := range rows {
		cells, err := splitRow(file, r)
		if err != nil {
			return t, err
		}
		if count += len(cells); count > grid.MaxCells {
			return t, file.At(r.Line, grid.ErrSize.Error())
		}
		t.cells = append(t.cells, cells)
	}
	if len(rows) == 1 {
		width := int(math.Sqrt(float64(count)))
		if len(size) == 2 {
			width = size[0]
		}
		if width == 0 || count%width != 0 || len(size) < 2 && width*width != count {
			return t, file.At(rows[0].Line, fmt.Sprintf("%d cells on one line make no square; put each row on a line of its own", count))
		}
		t.cells = slices.Collect(slices.Chunk(t.cells[0], width))
		t.rows = slices.Repeat(rows, len(t.cells))
	}
	for i, cells := range t.cells {
		if len(cells) != len(t.cells[0]) {
			return t, file.At(t.rows[i].Line, fmt.Sprintf("this row has %s, but the first has %d", mapfile.Count(len(cells), "cell"), len(t.cells[0])))
		}
	}
	return t, nil
}

func splitRow(file source.File, r gridtext.Row) (cells []rune, err error) {
	for offset, field := range fields(r.Text) {
		if letters := []rune(field); len(letters) == 1 && !unicode.IsDigit(letters[0]) {
			cells = append(cells, letters[0])
			continue
		}
		n, err := source.Number(field)
		if err == nil && n != math.Trunc(n) {
			err = fmt.Errorf("%s is not a whole number", source.Quote(field))
		}
		if err != nil {
			return nil, r.Fault(file, offset, err.Error())
		}
		cells = append(cells, -rune(math.Abs(n)))
	}
	return cells, nil
}

// drawnCells reads a character to a cell.
func drawnCells(file source.File, rows []gridtext.Row) (table, error) {
	gridtext.Unindent(rows, gridtext.IndentOf(rows))
	if err := grid.CheckSize(gridtext.Widest(rows), len(rows)); err != nil {
		return table{}, file.At(rows[0].Line, err.Error())
	}
	rows, err := gridtext.WithoutTabs(file, rows, func(rows []gridtext.Row) bool {
		width := gridtext.Widest(rows)
		return !slices.ContainsFunc(rows, func(r gridtext.Row) bool { return gridtext.Widest([]gridtext.Row{r}) != width })
	})
	t := table{cells: gridtext.CharsOf(rows), rows: rows}
	for _, cells := range t.cells {
		for i, char := range cells {
			if char >= '0' && char <= '9' {
				cells[i] = '0' - char
			}
		}
	}
	return t, err
}
