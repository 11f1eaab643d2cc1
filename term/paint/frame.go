package paint

import (
	"image"
	"iter"
	"unsafe"

	"cellblock/internal/reuse"
)

// A Color is 0xRRGGBB.
type Color uint32

// Glyphs that stand for something other than themselves.
const (
	// Pixels marks a cell that has no text, so that the plane shows there. A painter may draw it
	// approximately. Text is always drawn exactly.
	Pixels rune = 0
	// Tail marks the cell that the right half of a wide character covers.
	Tail rune = -1
)

// A Cell is one character position. In a cell of Pixels, Fg is the upper half and Bg the lower.
type Cell struct {
	Glyph  rune
	Fg, Bg Color
}

// A Frame is everything on screen at one moment: a plane of pixels under a layer of text. Drawing is
// clipped to it.
type Frame struct {
	Cols, Rows int
	Scale      int     // pixels across a cell; there are twice as many down
	Plane      []Color // row by row; the top byte of each is ignored
	Effort     Effort  // that is to be spent on drawing it

	// Sketch says that this is a first frame, which may leave to the next whatever is slow to prepare.
	Sketch bool
	// Quiet says that only scenery has moved since the frame before, which is worth few bytes.
	Quiet bool

	// Moving and Drift are a hint that saves bytes; a wrong one never spoils the picture.
	// Drift[x] is how many columns to the right the picture now at column x of Moving has
	// travelled since the frame before. Drift has Cols entries.
	Moving image.Rectangle
	Drift  []float32

	text []Cell // row by row; zero where there is none
}

// NewFrame returns a black frame with a Scale of 1.
func NewFrame(cols, rows int) *Frame {
	f := new(Frame)
	f.Resize(cols, rows)
	return f
}

// Resize sets the size and clears the frame to black, reusing its memory.
func (f *Frame) Resize(cols, rows int) {
	f.Cols, f.Rows, f.Scale, f.Moving = cols, rows, max(f.Scale, 1), image.Rectangle{}
	width, height := f.PixelSize(f.Bounds())
	f.Plane, f.text, f.Drift = reuse.Sized(f.Plane, width*height), reuse.Sized(f.text, cols*rows), reuse.Sized(f.Drift, cols)
	clear(f.Plane)
	clear(f.text)
	clear(f.Drift)
}

// SetScale sets Scale. A change clears the frame.
func (f *Frame) SetScale(scale int) {
	if scale != f.Scale {
		f.Scale = scale
		f.Resize(f.Cols, f.Rows)
	}
}

// Bounds is the whole frame, in cells.
func (f *Frame) Bounds() image.Rectangle { return image.Rect(0, 0, f.Cols, f.Rows) }

// PixelSize is the size of the picture that just fills some cells.
func (f *Frame) PixelSize(area image.Rectangle) (width, height int) {
	return area.Dx() * f.Scale, area.Dy() * 2 * f.Scale
}

// IsText reports whether a cell, which must be in the frame, holds text.
func (f *Frame) IsText(x, y int) bool { return f.text[y*f.Cols+x].Glyph != Pixels }

// At returns a cell, which must be in the frame: its text, or else the mean of each of its halves.
func (f *Frame) At(x, y int) Cell {
	if f.IsText(x, y) {
		return f.text[y*f.Cols+x]
	}
	if f.Scale == 1 {
		at := 2*y*f.Cols + x
		return Cell{Pixels, f.Plane[at] & 0xffffff, f.Plane[at+f.Cols] & 0xffffff}
	}
	stride := f.Cols * f.Scale
	at := 2*y*f.Scale*stride + x*f.Scale
	return Cell{Pixels, meanOfSquare(f.Plane[at:], stride, f.Scale), meanOfSquare(f.Plane[at+f.Scale*stride:], stride, f.Scale)}
}

// Cells returns a copy of every cell as At gives it, row by row.
func (f *Frame) Cells() []Cell {
	cells := make([]Cell, len(f.text))
	for i := range cells {
		cells[i] = f.At(i%f.Cols, i/f.Cols)
	}
	return cells
}

// meanOfSquare is the mean of the pixels in the top left corner of a picture.
func meanOfSquare[P ~uint32](pixels []P, stride, side int) Color {
	var sum lanes
	for y := range side {
		for _, c := range pixels[y*stride:][:side] {
			sum += Ink(c).lanes()
		}
	}
	return sum.mean(uint32(side * side)).RGB()
}

// Set is Fill for one cell.
func (f *Frame) Set(x, y int, c Cell) { f.Fill(image.Rect(x, y, x+1, y+1), c) }

// Fill sets every cell of area, which must not be given a wide glyph.
func (f *Frame) Fill(area image.Rectangle, c Cell) {
	area = area.Intersect(f.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		span := f.claim(area.Min.X, area.Max.X, y)
		if c.Glyph != Pixels {
			reuse.Fill(span, c)
			continue
		}
		clear(span)
		for line := range f.Scale {
			reuse.Fill(f.line(area, 2*y*f.Scale+line), c.Fg)
			reuse.Fill(f.line(area, (2*y+1)*f.Scale+line), c.Bg)
		}
	}
}

// line is the part of a row of pixels that lies in the columns of an area.
func (f *Frame) line(area image.Rectangle, y int) []Color {
	return f.Plane[(y*f.Cols+area.Min.X)*f.Scale:][:area.Dx()*f.Scale]
}

// Lines yields the plane's pixels in an area, row by row, for changing in place.
func (f *Frame) Lines(area image.Rectangle) iter.Seq[[]Color] {
	area = area.Intersect(f.Bounds())
	return func(yield func([]Color) bool) {
		for y := 2 * f.Scale * area.Min.Y; y < 2*f.Scale*area.Max.Y && yield(f.line(area, y)); y++ {
		}
	}
}

// Tint takes the pixels of an area a share (0..1) of the way to a colour. It leaves text alone.
func (f *Frame) Tint(area image.Rectangle, c Color, share float64) {
	to, sixteenths := Ink(c).lanes(), int(min(max(share, 0), 1)*16+0.5)
	for line := range f.Lines(area) {
		for x, pixel := range line {
			line[x] = Ink(pixel).lanes().mix(to, sixteenths).ink().RGB()
		}
	}
}

// Blit fills an area with a picture, given row by row as 0x..RRGGBB, and removes the text there. The
// picture is area.Dx() by 2*area.Dy() pixels, times any whole scale; it is resampled to the frame's.
func Blit[P ~uint32](f *Frame, area image.Rectangle, pixels []P) {
	shown := area.Intersect(f.Bounds())
	if shown.Empty() {
		return
	}
	scale := 1
	for 2*area.Dx()*area.Dy()*scale*scale < len(pixels) {
		scale++
	}
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		clear(f.claim(shown.Min.X, shown.Max.X, y))
	}
	stride, side := area.Dx()*scale, max(scale/f.Scale, 1)
	for y := 2 * f.Scale * shown.Min.Y; y < 2*f.Scale*shown.Max.Y; y++ {
		to := f.line(shown, y)
		from := pixels[(y-2*f.Scale*area.Min.Y)*scale/f.Scale*stride+(shown.Min.X-area.Min.X)*scale:]
		switch {
		case scale == f.Scale:
			// P is a uint32, as Color is. A copy is several times as fast as a loop that converts.
			copy(to, unsafe.Slice((*Color)(unsafe.Pointer(unsafe.SliceData(from))), len(from)))
		case side == 1:
			for x := range to {
				to[x] = Color(from[uint32(x*scale)/uint32(f.Scale)])
			}
		default:
			for x := range to {
				to[x] = meanOfSquare(from[x*scale/f.Scale:], stride, side)
			}
		}
	}
}

// claim returns columns from..to of a row of the text for overwriting. It blanks the other half of
// any wide character that the span cuts, so a Tail always follows its character.
func (f *Frame) claim(from, to, y int) []Cell {
	row := f.text[y*f.Cols:][:f.Cols]
	if from > 0 && row[from].Glyph == Tail {
		row[from-1].Glyph = ' '
	}
	if to < len(row) && row[to].Glyph == Tail {
		row[to].Glyph = ' '
	}
	return row[from:to]
}
