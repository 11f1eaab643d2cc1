package viewer

import (
	"image"

	"cellblock/term/paint"
)

const (
	barColor    paint.Color = 0x232a36
	brightColor paint.Color = 0xf0f2f5
	dimColor    paint.Color = 0xa4aebd
	keyColor    paint.Color = 0x66ff7a
)

// A hint is a key and what it does. They are listed from the most needed, as a narrow window drops the last.
type hint struct{ key, does string }

var hints = [...]hint{
	{"q", "quit"}, {"m", "mode"}, {"arrows", "turn"}, {"+ -", "zoom"}, {"u", "upright"}, {"c", "culling"}, {"space", "spin"}, {"r", "reset"},
	{"drag", "turn"}, {"wheel", "zoom"},
}

// drawStatus draws the counts, the mode and the keys at the bottom, and returns how many rows they take.
func (v *Viewer) drawStatus(f *paint.Frame) (rows int) {
	const gap = 2
	rows = min(2, f.Rows)
	y := f.Rows - rows
	f.Fill(image.Rect(0, y, f.Cols, f.Rows), paint.Cell{Glyph: ' ', Bg: barColor})
	culling := "culling off"
	if v.drawn.culling {
		culling = "culling on"
	}
	// The name gives way first, being the one thing that the user already knows.
	x, spare := 1, f.Cols-2-len(v.counts)-len(hiddenLines.String())-len("culling off")-3*gap
	if spare >= 6 {
		x = min(f.Text(x, y, v.name, brightColor, barColor), x+spare)
		f.Fill(image.Rect(x, y, f.Cols, y+1), paint.Cell{Glyph: ' ', Bg: barColor})
		x += gap
	}
	x = f.Text(x, y, v.counts, dimColor, barColor) + gap
	x = f.Text(x, y, v.mode.String(), brightColor, barColor) + gap
	if x+len(culling) <= f.Cols {
		f.Text(x, y, culling, dimColor, barColor)
	}
	x = 1
	for _, h := range hints {
		if x+len(h.key)+1+len(h.does) > f.Cols {
			break
		}
		x = f.Text(f.Text(x, y+1, h.key, keyColor, barColor)+1, y+1, h.does, dimColor, barColor) + gap
	}
	return rows
}
