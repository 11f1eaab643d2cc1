package match

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// The longest texts, in cells.
const (
	MaxName = 12
	maxRoom = 24
	MaxChat = 60
)

// printable is the visible text of s with single spaces, as much as fits in so many cells. A
// screen is safe without it; this decides which names are the same, and what is kept of them.
func printable(s string, cells int) string {
	const mostBytes = 1024
	s = ansi.Strip(strings.ToValidUTF8(s[:min(len(s), mostBytes)], ""))
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r) || unicode.In(r, unicode.Mark, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		default:
			return r
		}
	}, norm.NFC.String(s))

	// Counted a character at a time, as it is drawn, since clusters can hide any number of them.
	var kept strings.Builder
	for _, r := range strings.Join(strings.Fields(s), " ") {
		if cells -= max(ansi.StringWidth(string(r)), 1); cells < 0 {
			break
		}
		kept.WriteRune(r)
	}
	return strings.TrimSpace(kept.String())
}
