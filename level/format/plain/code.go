package plain

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"cellblock/level/format/gridtext"
)

// Lines of a program that each hold one row, which is the first group.
var (
	quotedRow    = regexp.MustCompile(`^[^"']*["']([^"',]{2,})["'][^"']*$`)
	bracketedRow = regexp.MustCompile(`^(?:[^,]*=)?[\s{\[(]*[{\[(]([^{}\[\]()]*,[^{}\[\]()]*)[}\])][\s}\]),;]*(?:#.*)?$`)
)

const maxBrackets = 8 // open at once

// literalIn is the rows of a grid that is written as in a program, or nil.
func literalIn(text string, lines []gridtext.Row) []gridtext.Row {
	if quoted := longestRun(lines, `"'`, quotedRow); len(quoted) > 1 {
		return quoted
	}
	rows := literalRows(text)
	if len(rows) <= 1 {
		if bracketed := longestRun(lines, "{[(", bracketedRow); len(bracketed) > 2 {
			return bracketed
		}
	}
	return rows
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

// longestRun is the most rows on end that match a pattern, which needs one of some marks.
func longestRun(rows []gridtext.Row, marks string, pattern *regexp.Regexp) (longest []gridtext.Row) {
	var run []gridtext.Row
	for _, r := range rows {
		if r.Blank() {
			continue
		}
		var at []int
		if strings.ContainsAny(r.Text, marks) {
			at = pattern.FindStringSubmatchIndex(r.Text)
		}
		if at == nil || gridtext.IsProse(r.Text[at[2]:at[3]]) {
			run = nil
		} else if run = append(run, gridtext.Row{Text: r.Text[at[2]:at[3]], Line: r.Line, Column: utf8.RuneCountInString(r.Text[:at[2]]) + 1}); len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// literalRows is the rows of the longest array literal: its inner arrays, or else its lines.
func literalRows(text string) (longest []gridtext.Row) {
	type opening struct {
		at, line, column int
		inner            []gridtext.Row
	}
	var open []opening
	line, column, size := 1, 0, 0
	for at, char := range text {
		switch column++; char {
		case '\n':
			line, column = line+1, 0
		case '{', '[':
			if len(open) > maxBrackets {
				return nil
			}
			open = append(open, opening{at: at + 1, line: line, column: column + 1})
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
			if len(rows) < 2 && !strings.ContainsAny(body, "{[") && !gridtext.IsProse(body) {
				whole := gridtext.Row{Text: body, Line: last.line, Column: last.column}
				rows = linesOf(whole)
				if len(open) > 0 && len(open[len(open)-1].inner) <= gridtext.MaxLines {
					open[len(open)-1].inner = append(open[len(open)-1].inner, whole)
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

// linesOf cuts a row that runs over several, and trims each.
func linesOf(r gridtext.Row) (rows []gridtext.Row) {
	column := r.Column
	for i, part := range strings.SplitN(r.Text, "\n", gridtext.MaxLines+1) {
		indent := len(part) - len(strings.TrimLeft(part, " \t"))
		rows = append(rows, gridtext.Row{Text: strings.TrimSpace(part), Line: r.Line + i, Column: column + indent})
		column = 1
	}
	return rows
}
