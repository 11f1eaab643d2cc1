package ui

import (
	"image"
	"math"
	"slices"

	"cellblock/level/texture"
	"cellblock/term/paint"
)

// A sharpener wins back some of the contrast that filtering takes from a small picture.
type sharpener struct{ original []texture.Lanes }

func (s *sharpener) apply(picture *texture.Image) {
	const narrow, wide, most = 80, 120, 9 // pixels; 64ths of each neighbour taken away
	width := picture.Width
	amount := texture.Lanes(most * min(max(wide-width, 0), wide-narrow) / (wide - narrow))
	if amount == 0 || width < 3 {
		return
	}
	s.original = slices.Grow(s.original[:0], len(picture.Pixels))[:len(picture.Pixels)]
	for i, c := range picture.Pixels {
		s.original[i] = c.Lanes()
	}
	for y := 1; y < picture.Height-1; y++ {
		out := picture.Pixels[y*width+1:][:width-2]
		above, row, below := s.original[(y-1)*width+1:][:len(out)], s.original[y*width:][:width], s.original[(y+1)*width+1:][:len(out)]
		for x := range out {
			// Each lane gets 256 added, so bits 8 and 9 tell whether it has fallen below 0 or passed 255.
			const each = 0x0001000100010001
			sum := (row[x+1]*(64+4*amount) + 256*64*each - (above[x]+below[x]+row[x]+row[x+2])*amount) >> 6
			over := (sum >> 9 & each) * 0xff
			out[x] = (sum&((sum>>8&each)*0xff) | over).Color()
		}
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
