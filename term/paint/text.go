package paint

import (
	"image"
	"strings"
	"unicode"

	"github.com/clipperhouse/displaywidth"

	"cellblock/internal/plaintext"
)

// runeWidth is 0 for anything that must not reach a terminal: controls, bidi and other format
// marks, and combining characters. The process's locale has no say.
func runeWidth(r rune) int {
	if r >= ' ' && r <= '~' {
		return 1
	}
	if !plaintext.Printable(r) || unicode.IsMark(r) {
		return 0
	}
	if unicode.Is(unicode.Regional_Indicator, r) {
		return 1 // two make a flag
	}
	return displaywidth.Rune(r) // go-runewidth would first build a table of 2 MB
}

// Width is the number of cells that Frame.Text gives to s.
func Width(s string) int {
	width := 0
	for _, r := range s {
		width += runeWidth(r)
	}
	return width
}

// Printable returns the visible characters of s, as many as fit in cols cells.
func Printable(s string, cols int) string {
	var kept strings.Builder
	for _, r := range s {
		width := runeWidth(r)
		cols -= width
		if cols < 0 {
			break
		}
		if width > 0 {
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// Text writes the visible characters of s from (x, y) and returns the column after them.
// Whatever s holds, it stays text.
func (f *Frame) Text(x, y int, s string, fg, bg Color) int {
	for _, r := range s {
		x = f.Rune(x, y, r, fg, bg)
	}
	return x
}

// Rune is Text for one character.
func (f *Frame) Rune(x, y int, r rune, fg, bg Color) int {
	width := runeWidth(r)
	if width > 0 && y >= 0 && y < f.Rows && x >= 0 && x+width <= f.Cols {
		span := f.claim(x, x+width, y)
		span[width-1] = Cell{Tail, fg, bg}
		span[0] = Cell{r, fg, bg}
	}
	return x + width
}

// Ground is the mean colour of the picture in a cell, or the background of its text. Outside the frame it is black.
func (f *Frame) Ground(x, y int) Color {
	if !image.Pt(x, y).In(f.Bounds()) {
		return 0
	}
	c := f.At(x, y)
	if c.Glyph != Pixels {
		return c.Bg
	}
	return c.Fg&0xfefefe>>1 + c.Bg&0xfefefe>>1
}
