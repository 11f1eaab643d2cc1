package term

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

// A look is a cell as the terminal really shows it. Its glyph is never Pixels. Under NoColor it is
// white on black, meaning the default colours, or black on white, meaning reverse video.
type look struct {
	glyph  rune
	fg, bg ink
}

// show says how a cell appears in this mode. A Tail stays a Tail, except in ASCII.
func (m Mode) show(c Cell) look {
	if c.Glyph == Pixels {
		c.Glyph = '▀'
	}
	return look{c.Glyph, ink(c.Fg), ink(c.Bg)}
}
