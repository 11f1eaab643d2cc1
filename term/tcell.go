package term

import (
	"fmt"
	"io"
	"os"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"cellblock/term/paint"
)

// A TcellPainter turns frames into bytes with tcell's Put and Show. It is always exact, and is the
// baseline that the Encoder is measured against. It needs no terminal.
type TcellPainter struct {
	mode   paint.Mode
	screen tcell.Screen
	paper  *paper
	stale  bool
}

// NewTcellPainter returns a painter, which must be closed. tcell takes its settings from the
// process's environment and from nowhere else, so this changes those that would overrule mode.
func NewTcellPainter(mode paint.Mode) (*TcellPainter, error) {
	for name, value := range map[string]string{"NO_COLOR": "", "TCELL_TRUECOLOR": "", "LINES": "", "COLUMNS": "", "LC_ALL": "C.UTF-8"} {
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	p := &TcellPainter{mode: mode, paper: &paper{drained: make(chan struct{})}}
	var err error
	if p.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(p.paper, plainTerminfo()); err == nil {
		err = p.screen.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("starting tcell: %w", err)
	}
	go func() {
		for p.screen.PollEvent() != nil { // tcell reports each change of size, and blocks unless heard
		}
	}()
	return p, nil
}

// plainTerminfo describes just what tcell needs to paint, as xterm has it. tcell changes the entry
// that it is given, so each painter has its own.
func plainTerminfo() *terminfo.Terminfo {
	return &terminfo.Terminfo{
		Name: "ansi", Colors: 256,
		Clear: "\x1b[H\x1b[2J", AttrOff: "\x1b(B\x1b[m", Reverse: "\x1b[7m", HideCursor: "\x1b[?25l",
		SetCursor:  "\x1b[%i%p1%d;%p2%dH",
		SetFgBg:    "\x1b[%?%p1%{8}%<%t3%p1%d%e%p1%{16}%<%t9%p1%{8}%-%d%e38;5;%p1%d%;;%?%p2%{8}%<%t4%p2%d%e%p2%{16}%<%t10%p2%{8}%-%d%e48;5;%p2%d%;m",
		SetFgBgRGB: "\x1b[38;2;%p1%d;%p2%d;%p3%d;48;2;%p4%d;%p5%d;%p6%dm",
	}
}

// Encode appends the bytes that make the terminal show f, or nothing if it does already.
// It takes a budget only to match Encoder.Encode, and ignores it.
func (p *TcellPainter) Encode(dst []byte, f *paint.Frame, _ int) []byte {
	p.paper.size, p.paper.out = tcell.WindowSize{Width: f.Cols, Height: f.Rows}, dst
	if cols, rows := p.screen.Size(); cols != f.Cols || rows != f.Rows {
		p.screen.SetSize(f.Cols, f.Rows)
	}
	for y := range f.Rows {
		for x := range f.Cols {
			if glyph, fg, bg := p.mode.Show(f, x, y); glyph != paint.Tail {
				p.screen.Put(x, y, glyphString(glyph), p.style(fg, bg))
			}
		}
	}
	if p.stale {
		p.screen.Sync()
	} else {
		p.screen.Show()
	}
	out := p.paper.out
	p.stale, p.paper.out = false, nil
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
func (p *TcellPainter) Close() { p.screen.Fini() }

// paper is a tcell.Tty that keeps what is written to it and never has input.
type paper struct {
	out     []byte
	size    tcell.WindowSize
	drained chan struct{}
}

func (p *paper) Write(b []byte) (int, error) {
	p.out = append(p.out, b...)
	return len(b), nil
}

func (p *paper) Read([]byte) (int, error) {
	<-p.drained
	return 0, io.EOF
}

func (p *paper) Drain() error {
	close(p.drained)
	return nil
}

func (p *paper) WindowSize() (tcell.WindowSize, error) { return p.size, nil }
func (*paper) NotifyResize(func())                     {}
func (*paper) Start() error                            { return nil }
func (*paper) Stop() error                             { return nil }
func (*paper) Close() error                            { return nil }
