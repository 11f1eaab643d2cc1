package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/source"
)

// maxLines is the most lines of a file that holds a grid: room for blank lines between its rows.
const maxLines = 4 * maxSide

// maxGridBytes allows every cell of the largest grid a number, a comma and a space.
const maxGridBytes = 6 * maxCells

func checkGridBytes(file source.File) error {
	if len(file.Text) > maxGridBytes {
		return file.At(1, fmt.Sprintf("larger than the limit of %d MiB for a grid", maxGridBytes>>20))
	}
	return nil
}

// A row is a line of a file, or part of one.
type row struct {
	text         string
	line, column int // of its first character, from 1
}

// rowsOf cuts a file into lines without trailing space.
func rowsOf(file source.File) ([]row, error) {
	var rows []row
	for text := range strings.SplitSeq(strings.TrimRightFunc(file.Text, isBlank), "\n") {
		if len(rows) == maxLines {
			return nil, file.At(len(rows), errGridSize.Error())
		}
		// Web pages and word processors save spaces as no-break spaces.
		text = strings.ReplaceAll(strings.TrimRightFunc(text, isBlank), "\u00a0", " ")
		rows = append(rows, row{text, len(rows) + 1, 1})
	}
	return rows, nil
}

// isBlank includes the end-of-file mark that DOS programs write.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == 0x1a }

func (r row) blank() bool { return r.text == "" }

// fault is an error some bytes into a row.
func (r row) fault(file source.File, offset int, cause string) error {
	before := r.text[:offset]
	if cut := strings.LastIndexByte(before, '\n'); cut >= 0 {
		r.line, r.column, before = r.line+strings.Count(before, "\n"), 1, before[cut+1:]
	}
	return file.AtCell(r.line, r.column+utf8.RuneCountInString(before), cause)
}

func widest(rows []row) (n int) {
	for _, r := range rows {
		n = max(n, utf8.RuneCountInString(r.text))
	}
	return n
}

// indentOf is the length of the spaces and tabs that every row with something in it starts with.
func indentOf(rows []row) int {
	shared, first := "", true
	for _, r := range rows {
		if first && !r.blank() {
			shared, first = r.text[:len(r.text)-len(strings.TrimLeft(r.text, " \t"))], false
		}
		for i := 0; i < len(shared) && !r.blank(); i++ {
			if i == len(r.text) || r.text[i] != shared[i] {
				shared = shared[:i]
			}
		}
	}
	return len(shared)
}

func unindent(rows []row, indent int) {
	for i, r := range rows {
		rows[i] = row{r.text[min(indent, len(r.text)):], r.line, r.column + indent}
	}
}

// locator places cells in a file that has a character for each.
func locator(file source.File, rows []row) func(spot, string) error {
	file.Text, rows = "", slices.Clone(rows) // a Map keeps this, and should not keep the text
	for i := range rows {
		rows[i].text = ""
	}
	return func(at spot, cause string) error {
		switch {
		case len(rows) == 0:
			return file.At(1, cause)
		case at == nowhere:
			return file.At(rows[0].line, cause)
		}
		return file.AtCell(rows[at.row].line, rows[at.row].column+at.col, cause)
	}
}

const tabInDoubt = "a tab here could stand for any number of cells; use spaces"

// firstTab is where the rows have a tab, or nowhere.
func firstTab(rows []row) spot {
	for i, r := range rows {
		if before, _, found := strings.Cut(r.text, "\t"); found {
			return spot{utf8.RuneCountInString(before), i}
		}
	}
	return nowhere
}

// untabbed replaces tabs by spaces, if just one of the usual readings makes a sound grid.
func untabbed(file source.File, rows []row, sound func([]row) bool) ([]row, error) {
	tab := firstTab(rows)
	if tab == nowhere {
		return rows, nil
	}
	if err := checkGridSize(widest(rows), len(rows)); err != nil {
		return nil, locator(file, rows)(nowhere, err.Error())
	}
	var found []row
	for _, width := range [...]int{1, 2, 4, 8} {
		for _, toStops := range [...]bool{true, false} {
			tried := expandTabs(rows, width, toStops)
			if checkGridSize(widest(tried), len(tried)) != nil || !sound(tried) {
				continue
			}
			if found != nil && !slices.Equal(found, tried) {
				return nil, locator(file, rows)(tab, tabInDoubt)
			}
			found = tried
		}
	}
	if found == nil {
		return nil, locator(file, rows)(tab, tabInDoubt)
	}
	return found, nil
}

func expandTabs(rows []row, width int, toStops bool) []row {
	rows = slices.Clone(rows)
	for i := range rows {
		var cells []rune
		for _, r := range rows[i].text {
			n := 1
			if r == '\t' {
				if r, n = ' ', width; toStops {
					n -= len(cells) % width
				}
			}
			for range n {
				cells = append(cells, r)
			}
		}
		rows[i].text = string(cells)
	}
	return rows
}

// A charGrid is rows of characters, with spaces all round them.
type charGrid [][]rune

func charsOf(rows []row) charGrid {
	chars := make(charGrid, len(rows))
	for i, r := range rows {
		chars[i] = []rune(r.text)
	}
	return chars
}

func (c charGrid) at(s spot) rune {
	if s.row < 0 || s.row >= len(c) || s.col < 0 || s.col >= len(c[s.row]) {
		return ' '
	}
	return c[s.row][s.col]
}
