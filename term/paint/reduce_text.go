package paint

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
	"golang.org/x/text/unicode/norm"
)

// reduceText keeps text as near its colours as it can while it stays easy to read.
func (m Mode) reduceText(c Cell) termCell {
	if !m.allows(c.Glyph) {
		c.Glyph = plainGlyph(c.Glyph)
	}
	switch m.Color {
	case NoColor:
		if value(c.Bg, 0) > 128 {
			return termCell{c.Glyph, black, white}
		}
		return termCell{c.Glyph, white, black}
	case Color16:
		return text16(c)
	case Color256:
		// A grey ground is better than a full colour for a faint tint, or than one too like the text.
		index, light := tableIndex(c.Bg)
		fg, bg := m.ink(c.Fg), m.ink(c.Bg)
		if tints256()[index].quarters == 1 || contrast(Cell{Fg: fg.RGB(), Bg: bg.RGB()}) < contrast(c)/2 {
			bg = grey256(light)
		}
		return termCell{c.Glyph, fg, bg}
	}
	return termCell{c.Glyph, Ink(c.Fg), Ink(c.Bg)}
}

func (m Mode) allows(r rune) bool {
	switch {
	case r >= ' ' && r <= '~':
		return true
	case m.Glyphs == Spaces: // for terminals that lack blocks, or draw what has ambiguous width wide
		return !isDrawing(r) && displaywidth.Options{EastAsianWidth: true}.Rune(r) == displaywidth.Rune(r)
	}
	return m.Glyphs != ASCII
}

// isDrawing reports whether r is a box-drawing or a block character.
func isDrawing(r rune) bool { return r >= '─' && r <= '▟' }

// text16 goes by hue and not by nearness, since the 16 colours are whatever the user's theme says.
func text16(c Cell) termCell {
	fg, bg := hue16(c.Fg), hue16(c.Bg)
	switch top := strongest(c.Fg); {
	case top < 48:
		fg = 0
	case fg == 7 && top < 140:
		fg = 8
	case top > 215 || fg == 4: // plain blue is unreadable on black
		fg += 8
	}
	if top := strongest(c.Bg); top < 80 || bg == 7 && top < 110 {
		bg = 0
	}
	wanted, got := luma(c.Fg)-luma(c.Bg), luma(palette[fg].RGB())-luma(palette[bg].RGB())
	if c.Fg != c.Bg && (fg == bg || max(got, -got) < min(max(wanted, -wanted)/2, 60)) {
		switch {
		case bg == 0:
			fg = 8
		case luma(palette[bg].RGB()) > 120:
			fg = 0
		default:
			fg = 15
		}
	}
	return termCell{c.Glyph, palette[fg], palette[bg]}
}

// hue16 is the one of colours 1..7 that has the hue of c.
func hue16(c Color) int {
	r, g, b := int(c>>16&0xff), int(c>>8&0xff), int(c&0xff)
	top, bottom := max(r, g, b), min(r, g, b)
	if 3*(top-bottom) <= top {
		return 7
	}
	index := 0
	for bit, channel := range [3]int{r, g, b} {
		if 5*(channel-bottom) > 2*(top-bottom) {
			index |= 1 << bit
		}
	}
	return index
}

// standIns lists, after each ASCII character, those that it stands for.
var standIns = [...]string{
	"-─━═╌╍┄┅┈┉╴╶╸╺–—−‐▬", "|│┃║╎╏┆┇┊┋╵╷╹╻▏▎▍▕¦", "/╱↗↙", "\\╲↖↘", "x╳×✕✖✗✘",
	"<←◀◄◂◁‹«⇐", ">→▶►▸▷›»⇒❯", "^↑▲▴△⇑", "v↓▼▾▽⇓✓✔", "=↔≡▰", "_▁▂▃▄", "\"▀▔“”„", "'‘’′",
	".·…░▱⋅∙", ":▒", "*•●◆★☆♦✦✱", "o○◇◦°◯□▯", "+♥✚±†",
}

// plainGlyph is the ASCII character nearest to r.
func plainGlyph(r rune) rune {
	if r == Tail {
		return ' '
	}
	for _, set := range standIns {
		if strings.ContainsRune(set, r) {
			return rune(set[0])
		}
	}
	switch {
	case r >= '─' && r < '▀': // corners and junctions
		return '+'
	case r >= '▀' && r <= '◿': // blocks and shapes
		return '#'
	}
	var encoded [utf8.UTFMax]byte
	parts := norm.NFKD.Properties(utf8.AppendRune(encoded[:0], r)).Decomposition()
	if len(parts) > 0 && parts[0] >= ' ' && parts[0] <= '~' {
		return rune(parts[0])
	}
	return '?'
}
