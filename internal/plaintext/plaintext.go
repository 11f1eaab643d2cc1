// Package plaintext turns the bytes of a file into text, and decides what of any text may reach a
// terminal or a log. It knows nothing else of the module.
package plaintext

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	marks "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Decode gives a file's text, with "\n" for every line ending. It reads UTF-16 after its byte order
// mark, and otherwise leaves bytes alone, so that names saved in an old code page still differ.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(marks.BOMOverride(transform.Nop), data) // it replaces bad bytes, and never fails
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
}

// Printable reports whether a character can only be shown: it is no control, bidi or other format
// mark, which a terminal might obey. Every filter of text is built on it.
func Printable(r rune) bool { return unicode.IsGraphic(r) }

// Visible replaces the characters of s that are not printable with U+FFFD, so that a message still
// shows where they were.
func Visible(s string) string {
	return strings.Map(func(r rune) rune {
		if Printable(r) {
			return r
		}
		return unicode.ReplacementChar
	}, s)
}

// Line is the printable text of s with single spaces, as much as fits in so many cells. Texts that
// look the same come out the same, so it suits names.
func Line(s string, cells int) string {
	const mostBytes = 1024
	s = ansi.Strip(strings.ToValidUTF8(s[:min(len(s), mostBytes)], ""))
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !Printable(r) || unicode.In(r, unicode.Mark, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		default:
			return r
		}
	}, norm.NFC.String(s))

	// Counted a character at a time, as it is drawn, since clusters can hide any number of them.
	var kept strings.Builder
	for _, r := range strings.Join(strings.Fields(s), " ") {
		cells -= max(ansi.StringWidth(string(r)), 1)
		if cells < 0 {
			break
		}
		kept.WriteRune(r)
	}
	return strings.TrimSpace(kept.String())
}
