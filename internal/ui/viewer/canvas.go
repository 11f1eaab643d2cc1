package viewer

import (
	"cellblock/internal/reuse"
	"cellblock/term/paint"
)

// A cell has as many dots as a braille pattern, and they are about square.
const dotsAcross, dotsDown = 2, 4

// A canvas takes points and lines, and shows them in braille or as strokes of ASCII.
type canvas struct {
	cols, rows int
	braille    bool
	marks      []mark
	cover      *cover // hides what lies behind it, unless nil
}

// A mark is a cell's braille dots or its character, with the nearness of the nearest line in it.
type mark struct {
	nearness float32
	glyph    byte
}

func (c *canvas) size() (width, height int) { return c.cols * dotsAcross, c.rows * dotsDown }

func (c *canvas) reset(cols, rows int, braille bool) {
	c.cols, c.rows, c.braille, c.cover = cols, rows, braille, nil
	c.marks = reuse.Sized(c.marks, cols*rows)
	clear(c.marks)
}

// point is drawn bolder the fewer there are in all.
func (c *canvas) point(d dot, of int) {
	if of > c.cols*c.rows/16 {
		c.plot(d, '.')
		return
	}
	c.plot(d, '*')
	if c.braille {
		c.plot(dot{d.x + 1, d.y, d.nearness}, 0)
		c.plot(dot{d.x, d.y + 1, d.nearness}, 0)
		c.plot(dot{d.x + 1, d.y + 1, d.nearness}, 0)
	}
}

func (c *canvas) line(a, b dot) {
	width, height := c.size()
	a, b, within := clipped(a, b, float32(width), float32(height))
	if !within {
		return
	}
	dx, dy, stroke := b.x-a.x, b.y-a.y, byte(0)
	// Stepping from centre to centre along the longer axis leaves no doubled dots or cells.
	from, run, pitch := a.x, dx, float32(1)
	if c.braille {
		if dy*dy > dx*dx {
			from, run = a.y, dy
		}
	} else {
		stroke, pitch = strokeFor(dx, dy), dotsAcross
		if dy*dy > 4*dx*dx {
			from, run, pitch = a.y, dy, dotsDown
		}
	}
	low, high := from, from+run
	if run < 0 {
		low, high = high, low
	}
	at := (float32(int(low/pitch+0.5)) + 0.5) * pitch
	if at > high {
		if c.braille {
			c.plot(a, stroke)
		}
		return
	}
	for perRun := 1 / run; at <= high && run != 0; at += pitch {
		c.plot(a.toward(b, (at-from)*perRun), stroke)
	}
}

func strokeFor(dx, dy float32) byte {
	switch {
	case dy*dy < 0.8*dx*dx:
		return '-'
	case dy*dy > 16*dx*dx:
		return '|'
	case dx*dy > 0:
		return '\\'
	}
	return '/'
}

// clipped is the part of a line within a picture.
func clipped(a, b dot, width, height float32) (from, to dot, within bool) {
	inside := func(d dot) bool { return d.x >= 0 && d.y >= 0 && d.x < width && d.y < height }
	if inside(a) && inside(b) {
		return a, b, true
	}
	first, last := float32(0), float32(1)
	for _, side := range [4][2]float32{{a.x, b.x}, {a.y, b.y}, {width - a.x, width - b.x}, {height - a.y, height - b.y}} {
		switch p, q := side[0], side[1]; {
		case p < 0 && q < 0:
			return a, b, false
		case p < 0:
			first = max(first, p/(p-q))
		case q < 0:
			last = min(last, p/(p-q))
		}
	}
	return a.toward(b, first), a.toward(b, last), first <= last
}

func (c *canvas) plot(d dot, stroke byte) {
	width, height := c.size()
	x, y := int(d.x), int(d.y)
	if d.x < 0 || d.y < 0 || x >= width || y >= height || c.cover != nil && c.cover.hides(x, y, d.nearness) {
		return
	}
	m := &c.marks[y/dotsDown*c.cols+x/dotsAcross]
	if c.braille {
		m.glyph |= "\x01\x08\x02\x10\x04\x20\x40\x80"[y%dotsDown*dotsAcross+x%dotsAcross]
	}
	if d.nearness <= m.nearness {
		return
	}
	m.nearness = d.nearness
	if stroke == '-' {
		stroke = "'--_"[y%dotsDown]
	}
	if !c.braille {
		m.glyph = stroke
	}
}

// show draws the canvas from the top of a frame, in a green that dims with depth. There are only
// a few greens, since every change of colour costs bytes.
func (c *canvas) show(f *paint.Frame) {
	const blankBraille = 0x2800
	greens := [...]paint.Color{0x66ff7a, 0x2fe04e, 0x1fac3b, 0x168430}
	for i, m := range c.marks {
		cell := paint.Cell{Glyph: ' '}
		if m.glyph != 0 {
			back := (1/m.nearness - distance + 0.75) / 1.5
			cell = paint.Cell{Glyph: rune(m.glyph), Fg: greens[min(max(int(back*float32(len(greens))), 0), len(greens)-1)]}
			if c.braille {
				cell.Glyph += blankBraille
			}
		}
		f.Set(i%c.cols, i/c.cols, cell)
	}
}
