package paint

import (
	"encoding/binary"
	"strconv"
	"unicode/utf8"
)

// noInk is a colour that no cell has: what the terminal holds before it is told.
const noInk Ink = 0x01fefdfc

// A pen is the two colours that the terminal is set to.
type pen struct{ fg, bg Ink }

func (p pen) swapped() pen { return pen{p.bg, p.fg} }

// A writer appends control sequences and follows what they do to the cursor and the pen.
type writer struct {
	buf      []byte
	mode     Mode
	cols     int
	erases   bool // ECH may be sent, and fills with the current background
	x, y     int  // the cursor; y is -1 when it is unknown
	pen           // as it shows
	reversed bool // SGR 7 is on, so the terminal holds the pen swapped
	plain    bool // no colour has been set since resetPen
}

// restart goes on from buf, knowing nothing of the cursor or the pen.
func (w *writer) restart(buf []byte) { w.buf, w.y, w.pen, w.plain = buf, -1, pen{noInk, noInk}, false }

// finish returns what has been written, and leaves reverse video off.
func (w *writer) finish() []byte {
	if w.reversed {
		w.resetPen()
	}
	return w.buf
}

// resetPen sets the terminal's own colours.
func (w *writer) resetPen() {
	if !w.plain {
		w.buf, w.pen, w.reversed, w.plain = append(w.buf, "\x1b[m"...), pen{noInk, noInk}, false, true
	}
}

// moveTo brings the cursor to a cell.
func (w *writer) moveTo(x, y int) {
	if x != w.x || y != w.y {
		w.jump(x, y)
	}
}

// slide sends an ICH or a DCH.
func (w *writer) slide(s slide, y int) {
	w.moveTo(s.at, y)
	if s.by > 0 {
		w.control(s.by, '@')
	} else {
		w.control(-s.by, 'P')
	}
}

// Moves of the cursor that are shorter than a control sequence.
const newlines, backspaces, reverseIndex = "\n\n\n\n\n\n", "\b\b\b", "\x1bM"

// sidewaysBytes is the length of a move to the right, or if negative to the left.
func sidewaysBytes(across int) int {
	bytes := 3 + digits(max(across, -across))
	if uint(-across) <= uint(len(backspaces)) {
		bytes = -across
	}
	return bytes
}

// jump moves the cursor by the shortest way. After the last column has been written, terminals differ
// on which it is in.
func (w *writer) jump(x, y int) {
	down, across := y-w.y, x-w.x
	relative, toColumn := sidewaysBytes(across), 3+digits(x+1)
	if w.x >= w.cols {
		relative = unlimited
	}
	vertical := newlines[:min(max(down, 0), len(newlines))]
	if down == -1 {
		vertical = reverseIndex
	}
	switch near := w.y >= 0 && down >= -1 && down <= len(newlines); {
	case near && x == 0 && len(vertical) < 3:
		w.buf = append(append(w.buf, '\r'), vertical...)
	case x == 0:
		w.control(y+1, 'H')
	case !near || len(vertical)+min(relative, toColumn) > toColumn+digits(y+1):
		w.control(y+1, ';')
		w.buf = append(appendNumber(w.buf, x+1), 'H')
	default:
		w.buf = append(w.buf, vertical...)
		switch {
		case toColumn < relative:
			w.control(x+1, 'G')
		case across > 0:
			w.control(across, 'C')
		case -across <= len(backspaces):
			w.buf = append(w.buf, backspaces[:relative]...)
		default:
			w.control(-across, 'D')
		}
	}
	w.x, w.y = x, y
}

// digits counts those of a number below 1000, without a branch: a negative difference shifts to -1.
func digits(n int) int { return 1 - (9-n)>>63 - (99-n)>>63 }

// control appends CSI n final. A count of 1 goes without saying.
func (w *writer) control(n int, final byte) {
	w.buf = append(w.buf, 0x1b, '[')
	if n != 1 || final == ';' {
		w.buf = appendNumber(w.buf, n)
	}
	w.buf = append(w.buf, final)
}

func appendNumber(dst []byte, n int) []byte {
	if n < 10 {
		return append(dst, '0'+byte(n))
	}
	if n < 100 {
		return append(dst, '0'+byte(n/10), '0'+byte(n%10))
	}
	return strconv.AppendInt(dst, int64(n), 10)
}

// parameters holds ";0" to ";255" in the low four bytes, and their lengths above.
var parameters = func() (table [256]uint64) {
	for n := range table {
		var text [4]byte
		length := copy(text[:], ";"+strconv.Itoa(n))
		table[n] = uint64(length)<<32 | uint64(binary.LittleEndian.Uint32(text[:]))
	}
	return table
}()

// setPen changes whichever colours differ, in one sequence.
func (w *writer) setPen(p pen) {
	if p != w.pen {
		w.changePen(p)
	}
}

// changes is how many colours must be sent to get from one pen to another.
func (p pen) changes(to pen) (n int64) {
	if to.fg != p.fg {
		n++
	}
	if to.bg != p.bg {
		n++
	}
	return n
}

// cost is what setPen would come to.
func (w *writer) cost(to pen, p *prices) int64 {
	return min(w.changes(to)*p.ink, w.swapped().changes(to)*p.ink+p.reverse)
}

func (w *writer) changePen(p pen) {
	const longest = 48
	start := len(w.buf)
	if cap(w.buf)-start < longest {
		w.buf = append(w.buf, make([]byte, longest)...)
	}
	b, n := (*[longest]byte)(w.buf[start:start+longest]), 1
	switch {
	case w.mode.Color != NoColor:
		if w.mode.Color != Color16 && w.swapped().changes(p) < w.changes(p) {
			w.pen, w.reversed = w.swapped(), !w.reversed
			if w.reversed {
				n += copy(b[n:], ";7")
			} else {
				n += copy(b[n:], ";27")
			}
		}
		fgPlane, bgPlane := byte('3'), byte('4')
		if w.reversed {
			fgPlane, bgPlane = bgPlane, fgPlane
		}
		if p.fg != w.fg {
			n += w.putInk(b[n:], fgPlane, p.fg)
		}
		if p.bg != w.bg {
			n += w.putInk(b[n:], bgPlane, p.bg)
		}
	case p.bg == white:
		n += copy(b[n:], ";7")
	default:
		n += copy(b[n:], ";0")
	}
	b[0], b[1], b[n] = 0x1b, '[', 'm' // the bracket takes the place of the first semicolon
	w.buf, w.pen, w.plain = w.buf[:start+n+1], p, false
}

// putInk writes the parameters of a foreground (plane '3') or a background (plane '4'), each after a
// semicolon, and returns their length.
func (w *writer) putInk(b []byte, plane byte, i Ink) int {
	switch w.mode.Color {
	case Color16:
		// The Linux console shows SGR 90 to 97 by turning bold on, and 30 to 37 leave it on.
		const notBold = 22
		n := 0
		if plane == '3' && i.Index() < 8 && (w.fg == noInk || w.fg.Index() >= 8) {
			n = putParameter(b, 0, notBold)
		}
		code := int(plane-'0')*10 + i.Index()&7 + i.Index()>>3*60
		return putParameter(b, n, byte(code))
	case Color256:
		putKind(b, plane, '5')
		return putParameter(b, 5, byte(i.Index()))
	}
	putKind(b, plane, '2')
	return putParameter(b, putParameter(b, putParameter(b, 5, byte(i>>16)), byte(i>>8)), byte(i))
}

// putKind writes the five bytes before a colour's numbers, such as ";38;2".
func putKind(b []byte, plane, kind byte) {
	b = b[:5]
	b[0], b[1], b[2], b[3], b[4] = ';', plane, '8', ';', kind
}

func putParameter(b []byte, at int, n byte) int {
	binary.LittleEndian.PutUint32(b[at:], uint32(parameters[n]))
	return at + int(parameters[n]>>32)
}

func (w *writer) block(s shape) {
	if s == blank {
		w.buf = append(w.buf, ' ')
	} else {
		w.buf = append(w.buf, 0xe2, 0x96, blockBytes[s])
	}
	w.x++
}

// blanks writes n spaces. Erasing is no longer from four on, and leaves the cursor where the run below
// is likely to start. Unless they are the last of a run it must then pass them, which pays from eleven.
func (w *writer) blanks(n int, last bool) {
	if bg := w.bg; w.erases && w.reversed && n > 45 { // enough to pay for setting both colours again
		w.resetPen()
		w.setPen(pen{noInk, bg})
	}
	if !w.erases || w.reversed || n < 4 || n < 11 && !last {
		for range n {
			w.block(blank)
		}
		return
	}
	w.control(n, 'X')
	if !last {
		w.jump(w.x+n, w.y)
	}
}

// exact writes one cell at the cursor. In many fonts a sliver of background shows beside a block,
// so a flat cell is a space, and halves are ▄ in the cell's own two colours.
func (w *writer) exact(l termCell) {
	switch {
	case l.glyph == transparent:
		w.resetPen()
		w.block(blank)
	case !l.pixels():
		w.text(l)
	case l.fg == l.bg:
		w.setPen(pen{w.fg, l.bg})
		w.block(blank)
	case l.glyph == halves:
		w.setPen(pen{l.bg, l.fg})
		w.block(sideB)
	default:
		w.setPen(pen{l.fg, l.bg})
		w.block(sideA.of(l.glyph))
	}
}

func (w *writer) text(l termCell) {
	glyph := l.glyph &^ shading
	if glyph == ' ' && w.mode.Color != NoColor {
		l.fg = w.fg
	}
	w.setPen(pen{l.fg, l.bg})
	w.buf = utf8.AppendRune(w.buf, glyph)
	w.x++
	if glyph > '~' && !isDrawing(glyph) {
		w.y = -1 // terminals disagree about widths, and one wrong must not displace the rest
	}
}

// AppendLines appends f as plain lines of coloured text, which are safe to print anywhere.
func (m Mode) AppendLines(dst []byte, f *Frame) []byte {
	w := writer{buf: dst, mode: m}
	for y := range f.Rows {
		w.pen = pen{noInk, noInk}
		if m.Color == NoColor {
			w.pen = pen{white, black}
		}
		plain := w.pen
		for x := range f.Cols {
			if l := m.reduce(f, x, y); l.glyph != Tail {
				w.exact(l)
			}
		}
		if w.pen != plain {
			w.buf = append(w.buf, "\x1b[m"...)
		}
		w.buf, w.reversed = append(w.buf, '\n'), false
	}
	return w.buf
}
