package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var codeFence = regexp.MustCompile("^[ \t]*```\\w*[ \t]*(?:\n|$)")

// unfenced blanks the lines of backticks round a map that was copied from a chat or a page.
func unfenced(text string) string {
	if !strings.Contains(head(text), "```") {
		return text
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.Contains(line, "```") && codeFence.MatchString(line) {
			line = "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// isProse reports whether a line holds a word, as a title does and a row of cells does not.
func isProse(text string) bool {
	var before [2]rune
	for _, r := range text {
		if r = unicode.ToLower(r); !unicode.IsLetter(r) {
			r = 0
		} else if before[0] != 0 && before[1] != 0 && r != before[0] && r != before[1] && before[0] != before[1] {
			return true
		}
		before = [2]rune{before[1], r}
	}
	return false
}

// isTitle reports whether the first of some rows names the rest. A title such as "E1M1" or "A room"
// is known by letters that no cell has, unless they are a few marks in a row as long as the next.
func isTitle(rows []row) bool {
	first := rows[0].text
	if isProse(first) {
		return true
	}
	if len(rows) == 1 {
		return false
	}
	strange, all, sought := 0, 0, map[rune]bool{}
	for _, r := range first {
		if !unicode.IsSpace(r) {
			all++
		}
		if _, known := sought[r]; !known && unicode.IsLetter(r) && len(sought) < 16 {
			sought[r] = !slices.ContainsFunc(rows[1:], func(below row) bool { return strings.ContainsRune(below.text, r) })
		}
		if sought[r] {
			strange++
		}
	}
	return strange >= 2 && (utf8.RuneCountInString(first) != utf8.RuneCountInString(rows[1].text) || 2*strange > all && len(sought) > 1)
}

// underlines reports whether a row is a rule of the same length as the title above it.
func underlines(rule, title string) bool {
	return utf8.RuneCountInString(rule) == utf8.RuneCountInString(title) && strings.Trim(rule, " =-") == ""
}

// isStrayRule reports whether a row is a rule of a character that the grid's last row does not have.
func isStrayRule(rule, last string) bool {
	return strings.Trim(rule, " =-") == "" && !strings.ContainsAny(last, "=-")
}

// untitled drops the titles above some rows, and the words below them.
func untitled(rows []row) []row {
	const mostTitles = 8 // that are not plainly words
	for n := 0; len(rows) > 0 && (isProse(rows[0].text) || n < mostTitles && isTitle(rows)); n++ {
		if len(rows) > 2 && (underlines(rows[1].text, rows[0].text) || isStrayRule(rows[1].text, rows[len(rows)-1].text)) {
			rows = rows[1:]
		}
		rows = rows[1:]
	}
	for len(rows) > 0 && isProse(rows[len(rows)-1].text) {
		rows = rows[:len(rows)-1]
	}
	return rows
}
