package paint

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

func eachMode(t *testing.T, test func(t *testing.T, mode Mode)) {
	for c := TrueColor; c <= NoColor; c++ {
		for g := HalfBlocks; g <= Fine; g++ {
			t.Run(fmt.Sprintf("color%d-glyphs%d", c, g), func(t *testing.T) { test(t, Mode{c, g}) })
		}
	}
}

var fullColor, fine = Mode{TrueColor, HalfBlocks}, Mode{TrueColor, Fine}

// masonry is a wall of shaded bricks without end, different for each seed.
func masonry(seed uint64, x, y int) uint32 {
	x += 1<<20 + y/6%2*7
	if y%6 == 0 || x%14 == 0 {
		return 0x38342e
	}
	brick := rand.NewPCG(seed, uint64(x/14)<<16|uint64(y/6)).Uint64()
	light := uint32(30 + 25*math.Sin(float64(x)/9+float64(y)/13))
	return 0x502818 + uint32(brick)&0x3f1f1f + light*0x010101
}

// pan fills an area with masonry as seen from some column, and hints that it has moved by drift.
func pan(f *Frame, area image.Rectangle, seed uint64, from, drift int) {
	width, _ := f.PixelSize(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(f.claim(area.Min.X, area.Max.X, y))
	}
	for y := 2 * f.Scale * area.Min.Y; y < 2*f.Scale*area.Max.Y; y++ {
		for x := range width {
			// At a finer scale the courses slope, so that edges cross cells at every place.
			u := from*f.Scale + x + 1<<12
			f.line(area, y)[x] = Color(masonry(seed, (u+y/3*(f.Scale/4))/f.Scale-1<<12, (y+u/5*(f.Scale/2))/f.Scale))
		}
	}
	f.Moving = area
	for x := range f.Drift {
		f.Drift[x] = float32(drift)
	}
}

// A monitor is an independent emulator that an encoder paints on.
type monitor struct {
	*vt.Emulator
	mode Mode
}

func newMonitor(mode Mode, cols, rows int) monitor {
	v := monitor{vt.NewEmulator(cols, rows), mode}
	v.feed([]byte("\x1b[?7l"))
	return v
}

func (v monitor) feed(data []byte) { _, _ = v.Write(data) } // fails only when closed

// canonical puts a cell in the one form that all ways of drawing it share.
func canonical(l termCell) termCell {
	if l.shaded() {
		l.glyph &^= shading
	}
	switch l.glyph {
	case Tail:
		return termCell{glyph: Tail}
	case seamed:
		l.glyph = halves
	case ' ':
		return termCell{halves, l.bg, l.bg}
	case '█':
		return termCell{halves, l.fg, l.fg}
	case '▓':
		return termCell{'░', l.bg, l.fg}
	case '▒':
		return termCell{'▒', min(l.fg, l.bg), max(l.fg, l.bg)}
	}
	for i, s := range splits[:splitCount] {
		if side := slices.Index(s.glyphs[:], l.glyph); side >= 0 && !l.pixels() {
			l = termCell{rune(i), [2]Ink{l.fg, l.bg}[side], [2]Ink{l.bg, l.fg}[side]}
		}
	}
	if l.pixels() {
		return twoColors(l.glyph, l.fg, l.bg)
	}
	return l
}

func (v monitor) at(x, y int) termCell {
	c := v.CellAt(x, y)
	if c.Width == 0 {
		return termCell{glyph: Tail}
	}
	glyph, _ := utf8.DecodeRuneInString(c.Content)
	l := termCell{glyph, v.ink(c.Style.Fg, white), v.ink(c.Style.Bg, black)}
	if c.Style.Attrs&uv.AttrReverse != 0 {
		l.fg, l.bg = l.bg, l.fg
	}
	return canonical(l)
}

// ink is noInk for a colour that the mode must not send.
func (v monitor) ink(c color.Color, standard Ink) Ink {
	switch c := c.(type) {
	case nil:
		if v.mode.Color == NoColor {
			return standard
		}
	case ansi.BasicColor:
		if v.mode.Color == Color16 {
			return palette[c]
		}
	case ansi.IndexedColor:
		if v.mode.Color == Color256 && c >= 16 {
			return palette[c]
		}
	default:
		if r, g, b, _ := c.RGBA(); v.mode.Color == TrueColor {
			return Ink(r>>8<<16 | g>>8<<8 | b>>8)
		}
	}
	return noInk
}

// expect checks that the monitor shows f's text exactly, and its picture as the encoder believes or,
// without an encoder, exactly too.
func (v monitor) expect(t *testing.T, f *Frame, e *Encoder) {
	t.Helper()
	for i, c := range f.Cells() {
		x, y := i%f.Cols, i/f.Cols
		var want termCell
		want.glyph, want.fg, want.bg = v.mode.Show(f, x, y)
		if e != nil && c.Glyph == Pixels {
			if want = e.screen[i]; want.glyph == unknown {
				continue
			}
			if !want.picture() {
				t.Fatalf("(%d, %d) should be picture, and is left as %x", x, y, want)
			}
		}
		if got := v.at(x, y); got != canonical(want) {
			t.Fatalf("(%d, %d) shows %x, want %x", x, y, got, canonical(want))
		}
	}
}

// A reel makes random frames: a view that pans and cuts, beside a still panel, under scattered text.
type reel struct {
	*rand.Rand
	mode  Mode
	frame *Frame
	view  image.Rectangle
	seed  uint64
	from  int
}

func newReel(seed uint64, mode Mode) *reel {
	p := &reel{mode: mode, Rand: rand.New(rand.NewPCG(seed, 1))}
	p.frame = NewFrame(1+p.IntN(120), 1+p.IntN(11))
	p.frame.SetScale(mode.Scale())
	p.view = p.frame.Bounds()
	p.view.Min.X += p.IntN(2) * p.IntN(p.frame.Cols/4+1)
	p.view.Max.X -= p.IntN(2) * p.IntN(p.frame.Cols/3+1)
	return p
}

func (p *reel) next() {
	f, drift := p.frame, p.IntN(25)-12
	if p.mode.Scale() > 1 && p.IntN(5) == 0 {
		f.SetScale(1 + p.IntN(5))
	}
	p.from -= drift
	if p.IntN(8) == 0 {
		p.seed++
	}
	pan(f, f.Bounds(), 99, 0, 0)
	pan(f, p.view, p.seed, p.from, drift)
	if p.IntN(6) == 0 {
		f.Drift[p.IntN(f.Cols)] = []float32{float32(math.NaN()), float32(math.Inf(1)), -1e9, 40}[p.IntN(4)]
		f.Moving = f.Moving.Inset(p.IntN(6) - 4)
	}
	for range p.IntN(4) {
		text := []string{"HP 100", "日本語", "x界y", "┌─┐", "█▀▄░", "é→♥", "  "}[p.IntN(7)]
		f.Text(p.IntN(f.Cols)-1, p.IntN(f.Rows), text, Color(p.Uint32()>>8), Color(p.Uint32()>>8))
	}
}

func TestEncoderIsExactWithoutABudget(t *testing.T) {
	eachMode(t, func(t *testing.T, mode Mode) {
		for seed := range uint64(6) {
			p := newReel(seed, mode)
			e, v := NewEncoder(mode), newMonitor(mode, p.frame.Cols, p.frame.Rows)
			for range 8 {
				p.next()
				v.feed(e.Encode(nil, p.frame, 0))
				v.expect(t, p.frame, nil)
				if again := e.Encode(nil, p.frame, 0); len(again) > 0 {
					t.Fatalf("the same frame again sent %q", again)
				}
			}
		}
	})
}

func TestEncoderKnowsWhatTheTerminalShowsAndEndsExact(t *testing.T) {
	slides := regexp.MustCompile(`\x1b\[\d*[@PX]`)
	eachMode(t, func(t *testing.T, mode Mode) {
		slid := 0
		for seed := range uint64(12) {
			p := newReel(seed, mode)
			e, v := NewEncoder(mode), newMonitor(mode, p.frame.Cols, p.frame.Rows)
			e.Effort, e.NoShift, e.Tears, e.Seams = Effort(seed%3/2), seed%5 == 4, seed%2 == 1, seed%4 < 2
			for range 12 {
				p.next()
				out := e.Encode(nil, p.frame, 1+p.IntN(len(p.frame.text)<<p.IntN(5)))
				if slides.Match(out) {
					if slid++; e.NoShift {
						t.Fatalf("NoShift sent %q", out)
					}
				}
				if mode.Glyphs == ASCII && slices.Max(append(out, 0)) > '~' || mode.Glyphs == Spaces && bytes.ContainsAny(out, "▀▄█░─") {
					t.Fatalf("sent a character that the mode forbids: %q", out)
				}
				v.feed(out)
				v.expect(t, p.frame, e)
				v.feed([]byte("\x1b[m\x1b[2;3H"))
			}
			for calls := 0; ; calls++ {
				out := e.Encode(nil, p.frame, 2*len(p.frame.text))
				if len(out) == 0 {
					break
				}
				if v.feed(out); calls > 60 {
					t.Fatalf("seed %d: a resting picture is still being painted", seed)
				}
			}
			v.expect(t, p.frame, nil)
		}
		if slid == 0 {
			t.Error("nothing slid, so sliding went untested")
		}
	})
}

func TestEncoderKeepsATearToAFewRows(t *testing.T) {
	for _, effort := range []Effort{FullEffort, LowEffort} {
		e, f, v := NewEncoder(fullColor), NewFrame(80, 40), newMonitor(fullColor, 80, 40)
		e.Effort, e.Tears = effort, true
		for i := range 3 {
			pan(f, f.Bounds(), uint64(i), 0, 0)
			lowest := 0
			for piece := range bytes.SplitAfterSeq(e.Encode(nil, f, 12000), []byte("H")) {
				v.feed(piece)
				y := v.CursorPosition().Y
				if lowest = max(lowest, y); y <= lowest-8 {
					t.Fatalf("went back from row %d to %d", lowest, y)
				}
			}
			v.feed([]byte("\x1b[H"))
			v.expect(t, f, e)
		}
	}
}

// Rows that want the same colours in different places should not each pay for them.
func TestEncoderSharesColorsBetweenRows(t *testing.T) {
	e, f := NewEncoder(fullColor), NewFrame(160, 50)
	random := rand.New(rand.NewPCG(1, 1))
	for y := range f.Rows {
		for x := 0; x < f.Cols; x += 16 {
			c := Color(random.IntN(5))*0x302010 + 0x204060
			f.Fill(image.Rect(x, y, x+16, y+1), Cell{Pixels, c, c})
		}
	}
	out := e.Encode(nil, f, 25000)
	if colors := bytes.Count(out, []byte("8;2;")); colors > 10 || e.MeanSquaredError() > 1 {
		t.Errorf("%d colours set for a picture of five, with an error of %.1f", colors, e.MeanSquaredError())
	}
}

func TestEncoderRepaintsAfterResetOrResize(t *testing.T) {
	e, f := NewEncoder(fullColor), NewFrame(12, 4)
	e.Encode(nil, f, 0)
	for _, forget := range []func(){e.Reset, func() { f.Resize(4, 12) }} {
		forget()
		v := newMonitor(fullColor, f.Cols, f.Rows)
		v.feed(e.Encode(nil, f, 1000))
		v.expect(t, f, nil)
	}
}

func TestAppendLinesNeedsNoCursor(t *testing.T) {
	onlyColors := regexp.MustCompile(`^([^\x00-\x1f]|\x1b\[[\d;]*m|\n)*$`)
	eachMode(t, func(t *testing.T, mode Mode) {
		for seed := range uint64(4) {
			p := newReel(seed, mode)
			p.next()
			out := mode.AppendLines(nil, p.frame)
			if !onlyColors.Match(out) {
				t.Fatalf("more than text and colours: %q", out)
			}
			v := newMonitor(mode, p.frame.Cols, p.frame.Rows+1)
			v.feed(bytes.ReplaceAll(out, []byte("\n"), []byte("\r\n")))
			v.expect(t, p.frame, nil)
			if v.feed([]byte("$")); !v.CellAt(0, p.frame.Rows).Style.IsZero() {
				t.Error("the prompt after it is coloured")
			}
		}
	})
}

// decibels is the PSNR of an area of the encoder's model, which other tests tie to an emulator.
func decibels(e *Encoder, area image.Rectangle) float64 {
	sum := 0.0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		want, screen := e.row(y)
		for x := area.Min.X; x < area.Max.X; x++ {
			for shift := 0; shift < 24; shift += 8 {
				upper := float64(want[x].fg>>shift&0xff) - float64(screen[x].fg>>shift&0xff)
				lower := float64(want[x].bg>>shift&0xff) - float64(screen[x].bg>>shift&0xff)
				sum += upper*upper + lower*lower
			}
		}
	}
	return 10 * math.Log10(255*255*6*float64(area.Dx()*area.Dy())/sum)
}

func TestEncoderHoldsItsBudgetThroughCutsAndRests(t *testing.T) {
	for _, mode := range []Mode{fullColor, {Color256, HalfBlocks}, {Color16, HalfBlocks}, {TrueColor, Spaces}, {TrueColor, ASCII}, fine, {Color256, Fine}} {
		for _, budget := range []int{4000, 12000, 25000} {
			e, f := NewEncoder(mode), NewFrame(160, 50)
			f.SetScale(min(mode.Scale(), 2))
			for i := range 16 {
				if i < 6 || i > 11 {
					pan(f, f.Bounds(), uint64(i/3), 5*i, -5)
				}
				if sent := len(e.Encode(nil, f, budget)); sent > budget+budget/10+6*f.Cols {
					t.Errorf("mode %v, frame %d: %d bytes for a budget of %d", mode, i, sent, budget)
				}
			}
		}
	}
}

func TestEncoderSlidesAViewAndLeavesWhatIsBesideIt(t *testing.T) {
	view, panel := image.Rect(0, 0, 117, 30), image.Rect(117, 0, 160, 30)
	for _, drift := range []int{-9, 9} {
		var quality [2]float64
		for i, noShift := range []bool{true, false} {
			e, f := NewEncoder(fullColor), NewFrame(160, 30)
			e.NoShift = noShift
			pan(f, panel, 7, 0, 0)
			e.Encode(nil, f, 0)
			for n := range 10 {
				pan(f, view, 1, -n*drift, drift)
				e.Encode(nil, f, 6000)
			}
			if quality[i] = decibels(e, view); !math.IsInf(decibels(e, panel), 1) {
				t.Errorf("drift %d: the still panel fell to %.1f dB", drift, decibels(e, panel))
			}
		}
		if quality[1] < quality[0]+6 {
			t.Errorf("drift %d: %.1f dB with slides and %.1f without", drift, quality[1], quality[0])
		}
	}
}

func TestEncoderShowsASmallFigureAtOnceAndLeavesNoTrail(t *testing.T) {
	e, f := NewEncoder(fullColor), NewFrame(160, 50)
	pan(f, f.Bounds(), 1, -3, 0)
	e.Encode(nil, f, 0)
	figure := image.Rect(0, 0, 3, 3)
	for i := range 12 {
		before := figure
		figure = image.Rect(0, 0, 3, 3).Add(image.Pt(20+9*i, 24))
		pan(f, f.Bounds(), 1, 3*i, -3)
		f.Fill(figure, Cell{Pixels, 0x304878, 0x283c60})
		e.Encode(nil, f, 4000)
		if min(decibels(e, figure), decibels(e, before)) < 23 {
			t.Errorf("frame %d: the figure has %.1f dB, and where it was %.1f", i, decibels(e, figure), decibels(e, before))
		}
	}
}

func TestEncoderSparesAFastLinkAndSharpensWhatRests(t *testing.T) {
	view, panel := image.Rect(0, 0, 120, 50), image.Rect(120, 0, 160, 50)
	e, exact, f := NewEncoder(fullColor), NewEncoder(fullColor), NewFrame(160, 50)
	pan(f, panel, 7, 0, 0)
	sent, whole := 0, 0
	for i := range 12 {
		pan(f, view, uint64(i), 0, 0)
		sent, whole = len(e.Encode(nil, f, 1<<20)), len(exact.Encode(nil, f, 0))
	}
	if sent > whole/2 || decibels(e, view) < 43 {
		t.Errorf("%d bytes for %.1f dB, where exact takes %d", sent, decibels(e, view), whole)
	}
	if !math.IsInf(decibels(e, panel), 1) {
		t.Errorf("the part at rest has only %.1f dB", decibels(e, panel))
	}
}

func TestEncoderIsExactWithinASecondAt6Mbit(t *testing.T) {
	e, f := NewEncoder(fullColor), NewFrame(160, 50)
	noise := rand.New(rand.NewPCG(1, 1))
	for i := range f.text {
		f.Set(i%f.Cols, i/f.Cols, Cell{Pixels, Color(masonry(1, i, 1) ^ noise.Uint32()&0x070707), Color(masonry(1, i, 2) ^ noise.Uint32()&0x070707)})
	}
	for frames := 1; len(e.Encode(nil, f, 6e6/8/30)) > 0; frames++ {
		if frames > 24 {
			t.Fatalf("only %.1f dB after %d frames", decibels(e, f.Bounds()), frames)
		}
	}
}

func TestEncoderDoesNotAllocate(t *testing.T) {
	eachMode(t, func(t *testing.T, mode Mode) {
		e, f, out, i := NewEncoder(mode), NewFrame(80, 12), make([]byte, 0, 1<<16), 0
		f.SetScale(mode.Scale())
		if n := testing.AllocsPerRun(8, func() {
			i++
			pan(f, f.Bounds(), 1, 4*i, -4)
			f.Text(i, 0, "é→界", 0xffffff, 0)
			e.Encode(out, f, i%3*1500)
		}); n > 0 {
			t.Errorf("%v allocations a frame", n)
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	var frames [16]*Frame
	for i := range frames {
		frames[i] = NewFrame(160, 50)
		pan(frames[i], frames[i].Bounds(), uint64(i/2), 5*i, -5)
	}
	for _, c := range []struct {
		name   string
		budget int
		effort Effort
	}{{"exact", 0, FullEffort}, {"6Mbit", 25000, FullEffort}, {"6Mbit-low-effort", 25000, LowEffort}, {"local", 1 << 20, FullEffort}} {
		b.Run(c.name, func(b *testing.B) {
			e, out := NewEncoder(fullColor), make([]byte, 0, 1<<19)
			e.Effort = c.effort
			for i := 0; b.Loop(); i++ {
				e.Encode(out, frames[i%len(frames)], c.budget)
			}
		})
	}
}
