package term

import "math"

// An ink is a colour as the terminal is told it. The low 24 bits are how it usually looks, and
// with 256 or 16 colours the top byte is its place in the palette.
type ink uint32

// Without colour there are only the terminal's own two.
const (
	black ink = 0x000000
	white ink = 0xffffff
)

func (i ink) rgb() Color { return Color(i & 0xffffff) }
func (i ink) index() int { return int(i >> 24) }

// A look is a cell as the terminal really shows it. Under NoColor it is white on black, meaning the
// default colours, or black on white, meaning reverse video.
type look struct {
	glyph  rune
	fg, bg ink
}

// A glyph that stands for picture, and so may be drawn approximately, has these bits set to 1 +
// the sixteenths of its cell that it inks.
const (
	shadingShift      = 24
	shading      rune = 31 << shadingShift
)

func shade(glyph rune, sixteenths int, fg, bg ink) look {
	return look{glyph | rune(sixteenths+1)<<shadingShift, fg, bg}
}

func (l look) shaded() bool { return l.glyph > 0 && l.glyph&shading != 0 }

// inked is the sixteenths of a shaded cell that take the foreground.
func (l look) inked() int { return int(l.glyph>>shadingShift) - 1 }

// show says how a cell appears in this mode. The glyph is a real character or Tail.
func (m Mode) show(f *Frame, x, y int) look {
	l := m.reduce(f, x, y)
	switch {
	case l.shaded():
		l.glyph &^= shading
	case l.glyph == Pixels && l.fg == l.bg:
		l.glyph = ' '
	case l.glyph == Pixels:
		l.glyph = '▀'
	}
	return l
}

// direct reports whether reduce changes nothing.
func (m Mode) direct() bool { return m.Color <= TrueColor && m.Glyphs <= HalfBlocks }

// reduce is show for the encoder: it leaves open how two pixels are drawn, and marks shading.
func (m Mode) reduce(f *Frame, x, y int) look {
	c := f.Cells[y*f.Cols+x]
	switch {
	case c.Glyph != Pixels:
		return m.reduceText(c)
	case m.Glyphs == ASCII, m.Glyphs == Spaces && m.Color == NoColor:
		return m.lettered(c)
	case m.Glyphs == Spaces:
		i := m.ink(halfway(c.Fg, c.Bg))
		return look{Pixels, i, i}
	case m.Color == NoColor:
		return stippled(c)
	case m.Color == Color16:
		return m.blended(c)
	}
	return look{Pixels, m.ink(c.Fg), m.ink(c.Bg)}
}

func (m Mode) ink(c Color) ink {
	switch m.Color {
	case Color256:
		return palette[nearest256()[tableIndex(c, 6)]]
	case Color16:
		return palette[nearest16()[tableIndex(c, 5)].fg]
	}
	return ink(c)
}

func halfway(a, b Color) Color { return a&b + (a^b)&0xfefefe>>1 }

func luma(c Color) int { return int(77*(c>>16&0xff)+140*(c>>8&0xff)+39*(c&0xff)) >> 8 }

func strongest(c Color) int { return int(max(c>>16&0xff, c>>8&0xff, c&0xff)) }

// exposure spreads the brightnesses that levels mostly have over the whole of 0..255.
var exposure = func() (curve [256]uint8) {
	for i := range curve {
		curve[i] = uint8(255 * math.Pow(min(max(float64(i-10)/float64(kTop-10), 0), 1), float64(kGM)/100))
	}
	return curve
}()

// value is how bright a colour is drawn by glyphs alone, 0..255. Strong reds and blues count for
// more than their luma, so that they stand out.
func value(c Color) int { return int(exposure[(2*luma(c)+strongest(c))/3]) }

var shades = [5]rune{' ', '░', '▒', '▓', '█'}

// stippled draws a cell with block glyphs and no colour.
func stippled(c Cell) look {
	upper, lower := value(c.Fg), value(c.Bg)
	switch {
	case upper-lower > 120:
		return shade('▀', 8, white, black)
	case lower-upper > 120:
		return shade('▄', 8, white, black)
	}
	quarters := (upper + lower) * 5 / 512
	return shade(shades[quarters], 4*quarters, white, black)
}

// blended draws a cell in 16 colours: an edge as half blocks, and anything else as a blend of two.
func (m Mode) blended(c Cell) look {
	if step := luma(c.Fg) - luma(c.Bg); max(step, -step) > kEdge {
		switch upper, lower := m.ink(c.Fg), m.ink(c.Bg); {
		case upper == lower:
		case lower.index() < 8:
			return shade('▀', 8, upper, lower)
		case upper.index() < 8:
			return shade('▄', 8, lower, upper)
		}
	}
	b := blended16()[tableIndex(halfway(c.Fg, c.Bg), 5)]
	if b.quarters == 4 && b.fg < 8 {
		return shade(' ', 0, palette[b.fg], palette[b.fg])
	}
	return shade(shades[b.quarters], 4*int(b.quarters), palette[b.fg], palette[b.bg])
}

// Ramps of characters from dark to light: even, heavier above, and heavier below.
const (
	evenRamp  = " ..::-==++**##%@"
	upperRamp = "``''\"\"\"^^TTYFPPM"
	lowerRamp = "..,,___;;ooaabgg"
)

// lettered draws a cell as an ASCII character.
func (m Mode) lettered(c Cell) look {
	upper, lower := value(c.Fg), value(c.Bg)
	ramp, step := evenRamp, (upper+lower)/32
	if upper-lower > 64 {
		ramp = upperRamp
	} else if lower-upper > 64 {
		ramp = lowerRamp
	}
	fg, bg, mean := white, black, halfway(c.Fg, c.Bg)
	switch m.Color {
	case NoColor:
	case Color16:
		fg = m.ink(scaled(mean, 256*(150+strongest(mean)/3)/(strongest(mean)+8)))
		if fg.index() == 0 {
			fg = palette[8]
		}
	default:
		fg, bg = m.ink(scaled(mean, 256*(70+strongest(mean))/(strongest(mean)+8))&0xf8f8f8), m.ink(scaled(mean, 128)&0xfcfcfc)
	}
	return shade(rune(ramp[step]), step, fg, bg)
}

// scaled multiplies a colour by gain/256, or by as much of that as keeps its hue.
func scaled(c Color, gain int) Color {
	g := Color(min(gain, 255*256/max(strongest(c), 1)))
	return (c>>16&0xff)*g>>8<<16 | (c>>8&0xff)*g>>8<<8 | (c&0xff)*g>>8
}
