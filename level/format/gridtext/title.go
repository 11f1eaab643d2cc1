package gridtext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsProse reports whether a line holds a word, as a title does and a row of cells does not.
func IsProse(text string) bool {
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
func isTitle(rows []Row) bool {
	first := rows[0].Text
	if IsProse(first) {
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
			sought[r] = !slices.ContainsFunc(rows[1:], func(below Row) bool { return strings.ContainsRune(below.Text, r) })
		}
		if sought[r] {
			strange++
		}
	}
	return strange >= 2 && (utf8.RuneCountInString(first) != utf8.RuneCountInString(rows[1].Text) || 2*strange > all && len(sought) > 1)
}

// Underlines reports whether a row is a rule of the same length as the title above it.
func Underlines(rule, title string) bool {
	return utf8.RuneCountInString(rule) == utf8.RuneCountInString(title) && strings.Trim(rule, " =-") == ""
}

// isStrayRule reports whether a row is a rule of a character that the grid's last row does not have.
func isStrayRule(rule, last string) bool {
	return strings.Trim(rule, " =-") == "" && !strings.ContainsAny(last, "=-")
}

// WithoutTitle drops the titles above some rows, and the words below them.
func WithoutTitle(rows []Row) []Row {
	const mostTitles = 8 // that are not plainly words
	for n := 0; len(rows) > 0 && (IsProse(rows[0].Text) || n < mostTitles && isTitle(rows)); n++ {
		if len(rows) > 2 && (Underlines(rows[1].Text, rows[0].Text) || isStrayRule(rows[1].Text, rows[len(rows)-1].Text)) {
			rows = rows[1:]
		}
		rows = rows[1:]
	}
	for len(rows) > 0 && IsProse(rows[len(rows)-1].Text) {
		rows = rows[:len(rows)-1]
	}
	return rows
}
