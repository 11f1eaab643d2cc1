package ui

import (
	"image"
	"math"

	"cellblock/internal/reuse"
	"cellblock/level/texture"
	"cellblock/term/paint"
)

// A sharpener wins back some of the contrast that filtering takes from a small picture.
type sharpener struct {
	rows []texture.Lanes // three of the picture as it was
}

func (s *sharpener) apply(picture *texture.Image) {
	const narrow, wide, most = 80, 120, 9 // pixels; 64ths of each neighbour taken away
	width := picture.Width
	amount := texture.Lanes(most * min(max(wide-width, 0), wide-narrow) / (wide - narrow))
	if amount == 0 || width < 3 {
		return
	}
	s.rows = reuse.Sized(s.rows, 3*width)
	above, row, below := s.rows[:width], s.rows[width:2*width], s.rows[2*width:]
	for y := range picture.Height {
		above, row, below = row, below, above
		for x, c := range picture.Pixels[y*width:][:len(below)] {
			below[x] = c.Lanes()
		}
		if y >= 2 {
			sharpen(picture.Pixels[(y-1)*width+1:][:width-2], above[1:], row, below[1:], amount)
		}
	}
}

// sharpen makes a row from those above and below it, and from itself with a pixel more at each end.
func sharpen(out []texture.Color, above, row, below []texture.Lanes, amount texture.Lanes) {
	left, here, right := row[0], row[1], row[2:][:len(out)]
	above, below = above[:len(out)], below[:len(out)]
	for x := range out {
		// Each lane gets 256 added, so bits 8 and 9 tell whether it has fallen below 0 or passed 255.
		const each = 0x0001000100010001
		sum := (here<<6 + 256*64*each + (4*here-above[x]-below[x]-left-right[x])*amount) >> 6
		over := (sum >> 9 & each) * 0xff
		out[x] = (sum&((sum>>8&each)*0xff) | over).Color()
		left, here = here, right[x]
	}
}

// A toneCurve lifts or sinks the middle tones, and leaves black and white alone.
type toneCurve struct {
	brightness float64
	table      [256]paint.Color
}

func (t *toneCurve) apply(f *paint.Frame, area image.Rectangle, brightness float64) {
	if brightness == 1 {
		return
	}
	if t.brightness != brightness {
		t.brightness = brightness
		for i := range t.table {
			t.table[i] = paint.Color(255*math.Pow(float64(i)/255, 1/brightness) + 0.5)
		}
	}
	for line := range f.Lines(area) {
		for x, c := range line {
			line[x] = t.table[c>>16&0xff]<<16 | t.table[c>>8&0xff]<<8 | t.table[c&0xff]
		}
	}
}
