package paint

// An Ink is a colour as the terminal is told it. The low 24 bits are how it usually looks, and
// with 256 or 16 colours the top byte is its place in the palette.
type Ink uint32

// Without colour there are only the terminal's own two.
const (
	black Ink = 0x000000
	white Ink = 0xffffff
)

// RGB is how the colour usually looks.
func (i Ink) RGB() Color { return Color(i & 0xffffff) }

// Index is its place in the palette, with 256 or 16 colours.
func (i Ink) Index() int { return int(i >> 24) }

// A termCell is a cell as the terminal really shows it. Under NoColor it is white on black, meaning the
// default colours, or black on white, meaning reverse video.
type termCell struct {
	glyph  rune
	fg, bg Ink
}

// A glyph that stands for picture, and so may be drawn approximately, has these bits set to 1 +
// the sixteenths of its cell that it inks.
const (
	shadingShift      = 24
	shading      rune = 31 << shadingShift
)

func shade(glyph rune, sixteenths int, fg, bg Ink) termCell {
	return termCell{glyph | rune(sixteenths+1)<<shadingShift, fg, bg}
}

func (l termCell) shaded() bool { return l.glyph >= 1<<shadingShift }

// pixels reports whether the glyph is a split, with side A in fg and side B in bg.
func (l termCell) pixels() bool { return uint32(l.glyph) < uint32(splitCount) }

func (l termCell) picture() bool { return l.pixels() || l.shaded() }

// inked is the sixteenths of a shaded cell that take the foreground.
func (l termCell) inked() int { return int(l.glyph>>shadingShift) - 1 }

// Show says how a cell appears in this mode, for a painter other than the Encoder. The glyph is a
// real character or Tail. Under NoColor, a white background means reverse video.
func (m Mode) Show(f *Frame, x, y int) (glyph rune, fg, bg Ink) {
	l := m.reduce(f, x, y)
	switch {
	case l.shaded():
		l.glyph &^= shading
	case l.glyph == Pixels && l.fg == l.bg:
		l.glyph = ' '
	case l.pixels():
		l.glyph = splits[l.glyph].glyphs[0]
	}
	return l.glyph, l.fg, l.bg
}

// fine reports whether cells are fitted to more than two samples.
func (m Mode) fine() bool { return (m.Glyphs == Fine || m.Glyphs == TruePixels) && m.Color <= Color256 }

// direct reports whether cells of picture keep their own colours.
func (m Mode) direct() bool { return m.Color <= TrueColor && m.Blocks() }

// reduce is Show for the encoder: it leaves open how two pixels are drawn, and marks shading.
func (m Mode) reduce(f *Frame, x, y int) termCell {
	if m.fine() && f.Scale > 1 && !f.IsText(x, y) {
		var unused moments
		return m.fineCell(f.fit(x, y, &unused))
	}
	c := f.At(x, y)
	switch {
	case c.Glyph != Pixels:
		return m.reduceText(c)
	case m.Glyphs == ASCII, m.Glyphs == Spaces && m.Color == NoColor:
		return m.asciiCell(f, x, y)
	case m.Glyphs == Spaces && m.Color == Color16:
		i := m.ink(brightened(halfway(c.Fg, c.Bg), localContrast(f, x, y)+dither(x, y)))
		return termCell{Pixels, i, i}
	case m.Glyphs == Spaces:
		i := m.ink(halfway(c.Fg, c.Bg))
		return termCell{Pixels, i, i}
	case m.Color == NoColor:
		return monoCell(c, localContrast(f, x, y))
	case m.Color == Color16:
		return m.cell16(c, localContrast(f, x, y))
	case m.Color == Color256:
		return m.cell256(termCell{halves, Ink(c.Fg), Ink(c.Bg)})
	}
	return termCell{Pixels, Ink(c.Fg), Ink(c.Bg)}
}

// ink is the one colour that stands best for c.
func (m Mode) ink(c Color) Ink {
	switch m.Color {
	case Color256:
		index, light := tableIndex(c)
		if fg := solids256()[index].fg; fg != anyGrey {
			return palette[fg]
		}
		return grey256(light)
	case Color16:
		index, _ := tableIndex(c)
		return palette[solids16()[index].fg]
	}
	return Ink(c)
}
