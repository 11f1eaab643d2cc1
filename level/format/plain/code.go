package plain

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/format/gridtext"
)

const minSide = 3 // an array with fewer rows or columns is no map

// A line of a program that holds one row in a string, which is the first group.
var quotedRow = regexp.MustCompile(`^[^"',]*["']([^"',]{3,})["'][^"']*$`)

// Rows that are no part of a map: a colour, or a list of strings, which stringRuns takes apart.
var notCells = regexp.MustCompile(`^#[0-9a-fA-F]{6}$|^\s*["'][^"',]{3,}["']`)

// gridsIn finds all that could be a map in a program's source.
func gridsIn(text string, lines []gridtext.Row) [][]gridtext.Row {
	found := slices.DeleteFunc(append(stringRuns(lines), arrays(text)...), func(rows []gridtext.Row) bool {
		tall := len(rows) >= minSide || len(rows) == 1 && strings.Count(rows[0].Text, ",") >= minSide*minSide-1
		return !tall || !slices.ContainsFunc(rows, func(r gridtext.Row) bool {
			return !isWords(r.Text) && !notCells.MatchString(r.Text[:min(len(r.Text), 200)])
		})
	})
	slices.SortFunc(found, func(a, b []gridtext.Row) int { return a[0].Line - b[0].Line })
	return found
}

var comment = regexp.MustCompile(`/(?:/.*|\*(?s:.*?)(?:\*/|\z))`)

// withoutComments blanks the comments of C and its kin, keeping everything else in its place.
func withoutComments(text string) string {
	return comment.ReplaceAllStringFunc(text, func(found string) string {
		lastLine := found[strings.LastIndexByte(found, '\n')+1:]
		return strings.Repeat("\n", strings.Count(found, "\n")) + strings.Repeat(" ", utf8.RuneCountInString(lastLine))
	})
}

// stringRuns finds the grids that are written a string to a line.
func stringRuns(lines []gridtext.Row) (runs [][]gridtext.Row) {
	joined := false
	for _, line := range lines {
		var at []int
		if strings.ContainsAny(line.Text, `"'`) {
			at = quotedRow.FindStringSubmatchIndex(line.Text)
		}
		if at != nil && !joined {
			runs = append(runs, nil)
		}
		if at != nil {
			row := gridtext.Row{Text: line.Text[at[2]:at[3]], Line: line.Line, Column: utf8.RuneCountInString(line.Text[:at[2]]) + 1}
			runs[len(runs)-1] = append(runs[len(runs)-1], row)
		}
		joined = at != nil || joined && line.Blank()
	}
	return runs
}

// arrays finds the grids in brackets: lists that follow each other with only commas between, or
// else one list with a row to a line.
func arrays(text string) (runs [][]gridtext.Row) {
	var list gridtext.Row
	start, line, column, joined, inComment := -1, 1, 0, false, false
	for at, char := range text {
		switch column++; {
		case char == '\n':
			line, column, inComment = line+1, 0, false
		case inComment || char == '#' && start < 0:
			inComment = true
		case strings.ContainsRune("{[(", char):
			joined = joined && start < 0
			start, list = at+1, gridtext.Row{Line: line, Column: column + 1}
		case strings.ContainsRune("}])", char) && start >= 0:
			list.Text, start = text[start:at], -1
			if joined {
				runs[len(runs)-1] = append(runs[len(runs)-1], list)
			} else if strings.Contains(list.Text, ",") {
				runs, joined = append(runs, []gridtext.Row{list}), true
			}
		case start < 0 && char != ',' && !unicode.IsSpace(char):
			joined = false
		}
	}
	for i, run := range runs {
		if len(run) == 1 {
			runs[i] = linesOf(run[0])
		}
	}
	return slices.DeleteFunc(runs, func(rows []gridtext.Row) bool {
		return !slices.ContainsFunc(rows, func(r gridtext.Row) bool { return strings.Count(strings.TrimSuffix(r.Text, ","), ",") >= minSide-1 })
	})
}

// isWords reports whether a text is mostly words, as a row is not, even with a bad cell in it.
func isWords(text string) bool {
	balance := 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			balance++
		} else if !unicode.IsSpace(r) && !strings.ContainsRune(`,;"'`, r) {
			balance -= 2
		}
	}
	return balance > 0 && gridtext.IsProse(text)
}

// linesOf cuts a list into those of its lines that have something on them.
func linesOf(list gridtext.Row) (rows []gridtext.Row) {
	for i, part := range strings.SplitN(list.Text, "\n", gridtext.MaxLines+1) {
		if strings.TrimSpace(part) != "" {
			rows = append(rows, gridtext.Row{Text: part, Line: list.Line + i, Column: list.Column})
		}
		list.Column = 1
	}
	return rows
}
