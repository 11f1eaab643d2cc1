package paint

import (
	"image"
	"slices"
)

// A Color is 0xRRGGBB. The top byte is zero.
type Color uint32

// Glyphs that stand for something other than themselves.
const (
	// Pixels marks a cell of picture: Fg is its upper pixel and Bg its lower. A painter may
	// draw it approximately. Every other cell is text, which is always drawn exactly.
	Pixels rune = 0
	// Tail marks the cell that the right half of a wide character covers.
	Tail rune = -1
)

// A Cell is one character position.
type Cell struct {
	Glyph  rune
	Fg, Bg Color
}

// A Frame is everything on screen at one moment. Drawing is clipped to it.
type Frame struct {
	Cols, Rows int
	Cells      []Cell // row by row

	// Moving and Drift are a hint that saves bytes; a wrong one never spoils the picture.
	// Drift[x] is how many columns to the right the picture now at column x of Moving has
	// travelled since the frame before. Drift has Cols entries.
	Moving image.Rectangle
	Drift  []float32
}

// NewFrame returns a black frame.
func NewFrame(cols, rows int) *Frame {
	f := new(Frame)
	f.Resize(cols, rows)
	return f
}

// Resize sets the size and clears the frame to black, reusing its memory.
func (f *Frame) Resize(cols, rows int) {
	f.Cols, f.Rows, f.Moving = cols, rows, image.Rectangle{}
	f.Cells = slices.Grow(f.Cells[:0], cols*rows)[:cols*rows]
	f.Drift = slices.Grow(f.Drift[:0], cols)[:cols]
	clear(f.Cells)
	clear(f.Drift)
}

// Bounds is the whole frame, in cells.
func (f *Frame) Bounds() image.Rectangle { return image.Rect(0, 0, f.Cols, f.Rows) }

// Row returns the cells of row y.
func (f *Frame) Row(y int) []Cell { return f.Cells[y*f.Cols : (y+1)*f.Cols] }

// Fill sets every cell of area, which must not be given a wide glyph.
func (f *Frame) Fill(area image.Rectangle, c Cell) {
	area = area.Intersect(f.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		span := f.claim(area.Min.X, area.Max.X, y)
		for x := range span {
			span[x] = c
		}
	}
}

// Blit draws a picture of area.Dx() by 2*area.Dy() pixels, given row by row as 0x..RRGGBB.
func Blit[P ~uint32](f *Frame, area image.Rectangle, pixels []P) {
	width, shown := area.Dx(), area.Intersect(f.Bounds())
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		span := f.claim(shown.Min.X, shown.Max.X, y)
		start := 2*(y-area.Min.Y)*width + shown.Min.X - area.Min.X
		upper, lower := pixels[start:][:len(span)], pixels[start+width:][:len(span)]
		for x := range span {
			span[x] = Cell{Pixels, Color(upper[x]) & 0xffffff, Color(lower[x]) & 0xffffff}
		}
	}
}

// claim returns columns from..to of a row for overwriting. It blanks the other half of any wide
// character that the span cuts, so a Tail always follows its character.
func (f *Frame) claim(from, to, y int) []Cell {
	row := f.Row(y)
	if from > 0 && row[from].Glyph == Tail {
		row[from-1].Glyph = ' '
	}
	if to < len(row) && row[to].Glyph == Tail {
		row[to].Glyph = ' '
	}
	return row[from:to]
}
