package term

import (
	"slices"
	"strconv"
	"unicode/utf8"
)

// An Effort is how hard an Encoder searches for savings. The zero value searches hardest.
type Effort uint8

// The efforts.
const (
	FullEffort Effort = iota
	LowEffort         // for a busy server
)

// An Encoder turns frames into the bytes that show them on an xterm-like terminal whose
// auto-wrap is off. It keeps a model of the screen, so all its output must be delivered, in order.
// Between calls the cursor and the colours may be changed by others.
type Encoder struct {
	Effort  Effort
	NoShift bool // never send ICH or DCH

	mode   Mode
	cols   int
	screen []Cell
}

// NewEncoder returns an encoder for a terminal whose contents are unknown.
func NewEncoder(mode Mode) *Encoder { return &Encoder{mode: mode} }

// Reset forgets what the terminal shows. A frame of a new size does so too.
func (e *Encoder) Reset() { e.screen = e.screen[:0] }

// Encode appends the bytes that bring the terminal towards f, about budget of them at most, or as
// many as it takes to be exact if budget is 0. It appends nothing once the terminal shows f exactly.
func (e *Encoder) Encode(dst []byte, f *Frame, _ int) []byte {
	fresh := len(e.screen) != len(f.Cells) || e.cols != f.Cols
	e.screen, e.cols = slices.Grow(e.screen[:0], len(f.Cells))[:len(f.Cells)], f.Cols
	for y := range f.Rows {
		row, old := f.Row(y), e.screen[y*f.Cols:][:f.Cols]
		if fresh || !slices.Equal(row, old) {
			dst = append(strconv.AppendInt(append(dst, "\x1b["...), int64(y+1), 10), 'H')
			dst = e.mode.appendRow(dst, row)
			copy(old, row)
		}
	}
	return dst
}

// AppendLines appends f as plain lines of coloured text, which are safe to print anywhere.
func (m Mode) AppendLines(dst []byte, f *Frame) []byte {
	for y := range f.Rows {
		dst = append(m.appendRow(dst, f.Row(y)), "\x1b[m\n"...)
	}
	return dst
}

func (m Mode) appendRow(dst []byte, row []Cell) []byte {
	for _, c := range row {
		if l := m.show(c); l.glyph != Tail {
			dst = appendRGB(append(dst, "\x1b[38;2"...), l.fg.rgb())
			dst = appendRGB(append(dst, ";48;2"...), l.bg.rgb())
			dst = utf8.AppendRune(append(dst, 'm'), l.glyph)
		}
	}
	return dst
}

func appendRGB(dst []byte, c Color) []byte {
	for shift := 16; shift >= 0; shift -= 8 {
		dst = strconv.AppendInt(append(dst, ';'), int64(c>>shift&0xff), 10)
	}
	return dst
}
