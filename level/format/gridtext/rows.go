// Package gridtext finds the rows of a grid in text as people save it: indented, with tabs, under
// a title. Each row remembers its place in the file.
package gridtext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/format/grid"
	"cellblock/level/source"
)

// MaxLines is the most lines of a file that holds a grid: room for blank lines between its rows.
const MaxLines = 4 * grid.MaxSide

// A Row is a line of a file, or part of one.
type Row struct {
	Text         string
	Line, Column int // of its first character, from 1
}

// Rows cuts a file into lines without trailing space.
func Rows(file source.File) ([]Row, error) {
	var rows []Row
	for text := range strings.SplitSeq(strings.TrimRightFunc(file.Text, isBlank), "\n") {
		if len(rows) == MaxLines {
			return nil, file.At(len(rows), grid.ErrSize.Error())
		}
		rows = append(rows, Row{strings.TrimRightFunc(text, isBlank), len(rows) + 1, 1})
	}
	return rows, nil
}

// isBlank includes the end-of-file mark that DOS programs write.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == 0x1a }

// Blank reports whether the row is empty.
func (r Row) Blank() bool { return r.Text == "" }

// Width is the row's length in characters.
func (r Row) Width() int { return utf8.RuneCountInString(r.Text) }

// Fault is an error where a row first has some text.
func (r Row) Fault(file source.File, text, cause string) *source.Error {
	before := r.Text[:max(strings.Index(r.Text, text), 0)]
	if cut := strings.LastIndexByte(before, '\n'); cut >= 0 {
		r.Line, r.Column, before = r.Line+strings.Count(before, "\n"), 1, before[cut+1:]
	}
	return file.AtCell(r.Line, r.Column+utf8.RuneCountInString(before), cause)
}

// Widest is the length of the longest row, in characters.
func Widest(rows []Row) (n int) {
	for _, r := range rows {
		n = max(n, r.Width())
	}
	return n
}

// IndentOf is the length of the spaces and tabs that every row with something in it starts with.
func IndentOf(rows []Row) int {
	shared, first := "", true
	for _, r := range rows {
		if first && !r.Blank() {
			shared, first = r.Text[:len(r.Text)-len(strings.TrimLeft(r.Text, " \t"))], false
		}
		for i := 0; i < len(shared) && !r.Blank(); i++ {
			if i == len(r.Text) || r.Text[i] != shared[i] {
				shared = shared[:i]
			}
		}
	}
	return len(shared)
}

// Unindent takes so many bytes from the start of each row.
func Unindent(rows []Row, indent int) {
	for i, r := range rows {
		rows[i] = Row{r.Text[min(indent, len(r.Text)):], r.Line, r.Column + indent}
	}
}

// Locator places cells in a file that has a character for each.
func Locator(file source.File, rows []Row) func(grid.Spot, string) *source.Error {
	file.Text, rows = "", slices.Clone(rows) // a Map keeps this, and should not keep the text
	for i := range rows {
		rows[i].Text = ""
	}
	return func(at grid.Spot, cause string) *source.Error {
		switch {
		case len(rows) == 0:
			return file.At(1, cause)
		case at == grid.Nowhere:
			return file.At(rows[0].Line, cause)
		}
		return file.AtCell(rows[at.Row].Line, rows[at.Row].Column+at.Col, cause)
	}
}

// Chars is rows of characters, with spaces all round them.
type Chars [][]rune

// CharsOf cuts rows into characters.
func CharsOf(rows []Row) Chars {
	chars := make(Chars, len(rows))
	for i, r := range rows {
		chars[i] = []rune(r.Text)
	}
	return chars
}

// At is a space outside the rows.
func (c Chars) At(s grid.Spot) rune {
	if s.Row < 0 || s.Row >= len(c) || s.Col < 0 || s.Col >= len(c[s.Row]) {
		return ' '
	}
	return c[s.Row][s.Col]
}

// IsProse reports whether a line holds a word, as a title does and a row of cells does not.
func IsProse(text string) bool {
	var before [2]rune
	for _, r := range text {
		r = unicode.ToLower(r)
		if !unicode.IsLetter(r) {
			r = 0
		} else if before[0] != 0 && before[1] != 0 && r != before[0] && r != before[1] && before[0] != before[1] {
			return true
		}
		before = [2]rune{before[1], r}
	}
	return false
}
