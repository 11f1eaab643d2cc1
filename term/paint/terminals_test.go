package paint

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestDarkTextIsNotLeftBoldOnTheLinuxConsole(t *testing.T) {
	mode, f := Mode{Color16, HalfBlocks}, NewFrame(30, 2)
	pan(f, f.Bounds(), 1, 0, 0)
	f.Text(f.Text(f.Text(0, 0, "B", 0xffffff, 0), 0, "D", 0x101010, 0xffb040), 0, "B", 0xffffff, 0)
	f.Text(0, 1, "D", 0x101010, 0xffb040)
	for _, out := range [][]byte{NewEncoder(mode).Encode(nil, f, 0), NewEncoder(mode).Encode(nil, f, 400), mode.AppendLines(nil, f)} {
		bold, dark := true, 0 // whatever ran before may have left it on
		for _, token := range regexp.MustCompile(`\x1b\[([\d;]*)(.)|.`).FindAllStringSubmatch(string(out), -1) {
			for parameter := range strings.SplitSeq(token[1], ";") {
				if n, _ := strconv.Atoi(parameter); token[2] == "m" {
					bold = n >= 90 && n <= 97 || bold && n != 0 && n != 22
				}
			}
			if token[0] == "D" && !bold {
				dark++
			}
		}
		if dark != 2 {
			t.Errorf("%d of 2 dark letters are dark in %q", dark, out)
		}
	}
}

func TestSlidesLeaveAWiderWindowBlank(t *testing.T) {
	const margin = 20
	slides := regexp.MustCompile(`\x1b\[\d*[@P]`)
	for _, effort := range []Effort{FullEffort, LowEffort} {
		slid := 0
		for seed := range uint64(12) {
			p := newReel(seed, fullColor)
			f := p.frame
			e, v := NewEncoder(fullColor), newMonitor(fullColor, f.Cols+margin, f.Rows)
			e.Effort, e.Tears = effort, seed%2 == 1
			for range 10 {
				p.next()
				out := e.Encode(nil, f, 3*f.Cols*f.Rows)
				slid += len(slides.FindAll(out, -1))
				v.feed(out)
				v.expect(t, f, e)
				for i := range margin * f.Rows {
					if c := v.CellAt(f.Cols+i%margin, i/margin); c.Content != " " || c.Style.Bg != nil {
						t.Fatalf("seed %d: %q on %v, %d cells past the edge", seed, c.Content, c.Style.Bg, i%margin)
					}
				}
			}
		}
		if slid == 0 {
			t.Error("nothing slid")
		}
	}
}

func TestFlatAreasAtRestAreSpaces(t *testing.T) {
	for _, effort := range []Effort{FullEffort, LowEffort} {
		e, f, v := NewEncoder(fullColor), NewFrame(60, 6), newMonitor(fullColor, 60, 6)
		e.Effort = effort
		// Narrow stripes in two colours, which are cheapest as spaces and full blocks in one pen.
		for i := range f.Cols * f.Rows {
			stripes := [...]Cell{{Pixels, 0xc08040, 0x204060}, {Pixels, 0xc08040, 0xc08040}, {Pixels, 0x204060, 0x204060}, {Pixels, 0x204060, 0xc08040}}
			f.Set(i%f.Cols, i/f.Cols, stripes[i%len(stripes)])
		}
		first := e.Encode(nil, f, 2000)
		if !strings.Contains(string(first), "█") {
			t.Fatalf("no full block was sent, so none had to be replaced: %q", first)
		}
		for out := first; len(out) > 0; out = e.Encode(nil, f, 2000) {
			v.feed(out)
		}
		for i := range f.Cols * f.Rows {
			if got, want := v.CellAt(i%f.Cols, i/f.Cols).Content, []string{"▄", " ", " ", "▄"}[i%4]; got != want {
				t.Fatalf("cell %d is %q, want %q", i, got, want)
			}
		}
	}
}

func TestATearingTerminalDoesNotFlashItsOwnBackground(t *testing.T) {
	e, f, v := NewEncoder(fullColor), NewFrame(80, 8), newMonitor(fullColor, 80, 8)
	e.Tears, e.FillsWindow = true, true
	pan(f, f.Bounds(), 1, 0, 0)
	v.feed(e.Encode(nil, f, 0))
	slides := 0
	for _, drift := range []int{-6, 6} {
		pan(f, f.Bounds(), 1, max(-drift, 0), drift)
		for _, piece := range regexp.MustCompile(`[^@P]*.`).FindAll(e.Encode(nil, f, 1500), -1) {
			v.feed(piece)
			slides++
			for i := range 80 * 8 {
				if v.CellAt(i%80, i/80).Style.Bg == nil {
					t.Fatalf("cell %d shows the terminal's background after %q", i, piece)
				}
			}
		}
	}
	if slides < 8 {
		t.Errorf("only %d slides", slides)
	}
}

func TestATearingTerminalOnAFastLinkGetsNoSlides(t *testing.T) {
	for _, tears := range []bool{false, true} {
		e, f, out := NewEncoder(fullColor), NewFrame(80, 8), []byte(nil)
		e.Tears = tears
		for i := range 6 {
			pan(f, f.Bounds(), 1, 6*i, -6)
			out = e.Encode(nil, f, 1<<20)
		}
		if slid := regexp.MustCompile(`\[\d*[@P]`).Match(out); slid == tears {
			t.Errorf("tears %v, and slid %v", tears, slid)
		}
	}
}

func TestATerminalWithSeamsGetsNoBlockOverAGlaringBackground(t *testing.T) {
	const grey, green = 0x404040, 0x00ff50
	for _, effort := range []Effort{FullEffort, LowEffort} {
		for _, seams := range []bool{false, true} {
			e, f := NewEncoder(fullColor), NewFrame(60, 6)
			e.Effort, e.Seams = effort, seams
			for i := range f.Cols * f.Rows {
				stripes := [...]Cell{{Pixels, grey, green}, {Pixels, grey, grey}, {Pixels, green, green}, {Pixels, green, grey}}
				f.Set(i%f.Cols, i/f.Cols, stripes[i%len(stripes)])
			}
			if out := string(e.Encode(nil, f, 3000)); strings.ContainsAny(out, "█▀") == seams {
				t.Errorf("effort %d, seams %v: %q", effort, seams, out)
			}
		}
	}
}
