package term

import (
	"github.com/gdamore/tcell/v2"

	"cellblock/term/paint"
)

// A TcellPainter turns frames into bytes with tcell's Put and Show. It is always exact, and is the
// baseline that the Encoder is measured against.
type TcellPainter struct {
	mode    paint.Mode
	display *display
	stale   bool
}

// NewTcellPainter returns a painter on a tcell.Screen of its own, which has no terminal, for
// measuring. It must be closed. See also NeutralEnv.
func NewTcellPainter(mode paint.Mode) (*TcellPainter, error) {
	d, err := openDisplay(newTty(), newTerminfo(false))
	if err != nil {
		return nil, err
	}
	go func() {
		for range d.events { // tcell reports each change of size, and blocks unless heard
		}
	}()
	return &TcellPainter{mode: mode, display: d}, nil
}

// Encode appends the bytes that make the terminal show f, or nothing if it does already.
// It takes a budget only to match Encoder.Encode, and ignores it.
func (p *TcellPainter) Encode(dst []byte, f *paint.Frame, _ int) []byte {
	d := p.display
	d.tty.out = dst
	if size := (tcell.WindowSize{Width: f.Cols, Height: f.Rows}); d.tty.size != size {
		d.tty.size = size
		d.SetSize(f.Cols, f.Rows)
		d.tty.out = dst // less tcell's request that the window take this size
	}
	for y := range f.Rows {
		for x := range f.Cols {
			if glyph, fg, bg := p.mode.Show(f, x, y); glyph != paint.Tail {
				d.Put(x, y, glyphString(glyph), p.style(fg, bg))
			}
		}
	}
	if p.stale {
		d.Sync()
	} else {
		d.Show()
	}
	out := d.tty.out
	p.stale, d.tty.out = false, nil
	if string(out[len(dst):]) == hideCursor+hideCursor { // all that tcell says of an unchanged screen
		return dst
	}
	return out
}

// glyphString spares tcell an allocation for each cell of picture.
func glyphString(r rune) string {
	if r == '▀' {
		return "▀"
	}
	return string(r)
}

func (p *TcellPainter) style(fg, bg paint.Ink) tcell.Style {
	switch p.mode.Color {
	case paint.NoColor:
		return tcell.StyleDefault.Reverse(bg.RGB() != 0)
	case paint.Color256, paint.Color16:
		return tcell.StyleDefault.Foreground(tcell.PaletteColor(fg.Index())).Background(tcell.PaletteColor(bg.Index()))
	}
	return tcell.StyleDefault.Foreground(tcell.NewHexColor(int32(fg.RGB()))).Background(tcell.NewHexColor(int32(bg.RGB())))
}

// Reset forgets what the terminal shows.
func (p *TcellPainter) Reset() { p.stale = true }

// Close ends tcell's goroutines.
func (p *TcellPainter) Close() { p.display.close() }
