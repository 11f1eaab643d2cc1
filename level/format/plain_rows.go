package format

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cellblock/level/source"
)

// A table is the cells of a plain grid. A number is held as its negative; 0 is floor.
type table struct {
	cells charGrid
	rows  []row
}

var (
	sizeLine  = regexp.MustCompile(`^\s*(\d{1,4})(?:\s*[\sx×X,;]\s*(\d{1,4}))?[\s,;]*$`)
	quotedRow = regexp.MustCompile(`^[^"']*["']([^"',]{2,})["'][^"']*$`)
)

// readTable finds the grid in a file that may be a program's source, a spreadsheet or a drawing.
func readTable(file source.File) (table, error) {
	if err := checkGridBytes(file); err != nil {
		return table{}, err
	}
	file.Text = withoutComments(file.Text)
	rows, err := rowsOf(file)
	if err != nil {
		return table{}, err
	}
	if quoted := quotedRows(rows); len(quoted) > 1 {
		rows = quoted
	} else if inner := literalRows(file.Text); len(inner) > 0 {
		rows = inner
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return strings.Trim(r.text, ",;\"") == "" })
	for len(rows) > 0 && isProse(rows[0].text) {
		if len(rows) > 1 && len(rows[1].text) == len(rows[0].text) && strings.Trim(rows[1].text, "=-") == "" {
			rows = rows[1:] // the title is underlined
		}
		rows = rows[1:]
	}
	for len(rows) > 0 && isProse(rows[len(rows)-1].text) {
		rows = rows[:len(rows)-1]
	}
	if len(rows) == 0 || len(rows) > maxLines {
		return table{}, file.At(1, "there is no grid within the limit of "+counted(maxSide, "row"))
	}
	for n := min(2, len(rows)-1); n > 0; n-- {
		if size := statedSize(rows[:n]); size != nil {
			t, err := splitCells(file, rows[n:], size)
			if err == nil && t.measures(size) {
				return t, nil
			}
			if err == nil && n == 1 && len(size) == 2 && len(rows[0].text) < widest(rows[1:]) && (separated(rows[1:]) || !strings.ContainsAny(rows[1].text, "0123456789")) {
				return t, file.At(rows[0].line, fmt.Sprintf("the size is given as %dx%d, but the grid is %dx%d", size[0], size[1], t.width(), len(t.cells)))
			}
		}
	}
	return splitCells(file, rows, nil)
}

// withoutComments blanks the comments of C and its kin, keeping everything else in its place.
func withoutComments(text string) string {
	kept := []byte(text)
	for at := 0; at < len(text)-1; at++ {
		closing := "\n"
		if text[at] != '/' || text[at+1] != '/' && text[at+1] != '*' {
			continue
		} else if text[at+1] == '*' {
			closing = "*/"
		}
		_, after, _ := strings.Cut(text[at+2:], closing)
		for ; at < len(text)-len(after); at++ {
			if kept[at] != '\n' {
				kept[at] = ' '
			}
		}
		at--
	}
	return string(kept)
}

// quotedRows is the longest run of lines that each hold one string, as in map += "#..#".
func quotedRows(rows []row) (longest []row) {
	var run []row
	for _, r := range rows {
		if r.blank() {
			continue
		}
		var at []int
		if strings.ContainsAny(r.text, `"'`) {
			at = quotedRow.FindStringSubmatchIndex(r.text)
		}
		if at == nil || isProse(r.text[at[2]:at[3]]) {
			run = nil
		} else if run = append(run, row{r.text[at[2]:at[3]], r.line, at[2] + 1}); len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// literalRows is the rows of the longest array literal: its inner arrays, or else its lines.
func literalRows(text string) (longest []row) {
	type opening struct {
		at, line int
		inner    []row
	}
	var open []opening
	line, size := 1, 0
	for at := range len(text) {
		switch text[at] {
		case '\n':
			line++
		case '{', '[':
			if len(open) > maxNesting {
				return nil
			}
			open = append(open, opening{at: at + 1, line: line})
		case '}', ']':
			if len(open) == 0 {
				continue
			}
			last := open[len(open)-1]
			body := text[last.at:at]
			if open = open[:len(open)-1]; !strings.Contains(body, ",") {
				continue
			}
			rows := last.inner
			if len(rows) < 2 && !strings.ContainsAny(body, "{[") && !isProse(body) {
				rows = nil
				for i, part := range strings.SplitN(body, "\n", maxLines+1) {
					rows = append(rows, row{strings.TrimSpace(part), last.line + i, 1})
				}
				if len(open) > 0 && len(open[len(open)-1].inner) <= maxLines {
					open[len(open)-1].inner = append(open[len(open)-1].inner, row{body, last.line, 1})
				}
			} else if len(rows) < 2 {
				continue
			}
			if len(body) > size {
				longest, size = rows, len(body)
			}
		}
	}
	return longest
}

// statedSize is the one or two numbers of a size written above a grid, or nil.
func statedSize(rows []row) (size []int) {
	for _, r := range rows {
		found := sizeLine.FindStringSubmatch(r.text[:min(len(r.text), 200)])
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

// separated tells cells parted by commas or spaces from a drawing in which a space is floor.
func separated(rows []row) bool {
	commas, floor, spaced := true, false, true
	for _, r := range rows {
		commas = commas && strings.ContainsAny(r.text, ",;")
		n := 0
		for field := range strings.FieldsFuncSeq(r.text, isSeparator) {
			n++
			floor = floor || field == "0" || field == "00" || field == "." || field == "_"
			spaced = spaced && len(field) <= 4
		}
		spaced = spaced && n > 1
	}
	return commas || spaced && floor
}

func splitCells(file source.File, rows []row, size []int) (table, error) {
	if i := slices.IndexFunc(rows, func(r row) bool { return isProse(r.text) }); i >= 0 {
		return table{}, file.At(rows[i].line, "this line is not a row of the grid: "+source.Quote(strings.TrimSpace(rows[i].text)))
	}
	if !separated(rows) {
		return drawnCells(file, slices.Clone(rows))
	}
	t, count := table{rows: rows}, 0
	for _, r := range rows {
		cells, err := splitRow(file, r)
		if err != nil {
			return t, err
		}
		if count += len(cells); count > maxCells {
			return t, file.At(r.line, errGridSize.Error())
		}
		t.cells = append(t.cells, cells)
	}
	if len(rows) == 1 {
		width := int(math.Sqrt(float64(count)))
		if len(size) == 2 {
			width = size[0]
		}
		if width == 0 || count%width != 0 || len(size) < 2 && width*width != count {
			return t, file.At(rows[0].line, fmt.Sprintf("%d cells on one line make no square; put each row on a line of its own", count))
		}
		t.cells = slices.Collect(slices.Chunk(t.cells[0], width))
		t.rows = slices.Repeat(rows, len(t.cells))
	}
	for i, cells := range t.cells {
		if len(cells) != len(t.cells[0]) {
			return t, file.At(t.rows[i].line, fmt.Sprintf("this row has %s, but the first has %d", counted(len(cells), "cell"), len(t.cells[0])))
		}
	}
	return t, nil
}

func splitRow(file source.File, r row) (cells []rune, err error) {
	for field := range strings.FieldsFuncSeq(r.text, isSeparator) {
		if letters := []rune(field); len(letters) == 1 && !unicode.IsDigit(letters[0]) {
			cells = append(cells, letters[0])
			continue
		}
		n, err := source.Number(field)
		if err == nil && n != math.Trunc(n) {
			err = fmt.Errorf("%s is not a whole number", source.Quote(field))
		}
		if err != nil {
			return nil, file.AtCell(r.line, r.column+strings.Index(r.text, field), err.Error())
		}
		cells = append(cells, -rune(math.Abs(n)))
	}
	return cells, nil
}

// drawnCells reads a character to a cell.
func drawnCells(file source.File, rows []row) (table, error) {
	unindent(rows, indentOf(rows))
	if err := checkGridSize(widest(rows), len(rows)); err != nil {
		return table{}, file.At(rows[0].line, err.Error())
	}
	rows, err := untabbed(file, rows, func(rows []row) bool {
		width := widest(rows)
		return !slices.ContainsFunc(rows, func(r row) bool { return widest([]row{r}) != width })
	})
	t := table{charsOf(rows), rows}
	for _, cells := range t.cells {
		for i, char := range cells {
			if char >= '0' && char <= '9' {
				cells[i] = '0' - char
			}
		}
	}
	return t, err
}
