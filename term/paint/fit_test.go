package paint

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// drawn is the 4 by 8 pixels that a cell of picture shows, by brute force.
func drawn(l termCell) (pixels [32][3]float64) {
	for i := range pixels {
		halvesOfPixel := splits[l.glyph].mask >> (i/4*8 + i%4*2)
		share := float64(halvesOfPixel&1+halvesOfPixel>>1&1) / 2
		for k := range 3 {
			pixels[i][k] = share*float64(l.fg>>(8*k)&0xff) + (1-share)*float64(l.bg>>(8*k)&0xff)
		}
	}
	return pixels
}

// trueError is the squared error of a cell against a frame with a Scale of 4.
func trueError(l termCell, truth *Frame, x, y int) (sum float64) {
	for i, pixel := range drawn(l) {
		for k, level := range pixel {
			off := level - float64(truth.Plane[(8*y+i/4)*4*truth.Cols+4*x+i%4]>>(8*k)&0xff)
			sum += off * off
		}
	}
	return sum
}

func oneCell(pixel func(x, y int) Color) *Frame {
	f := NewFrame(1, 1)
	f.SetScale(4)
	for i := range f.Plane {
		f.Plane[i] = pixel(i%4, i/4) | 0xff000000
	}
	return f
}

func TestEachBlockCharacterIsRecognised(t *testing.T) {
	// Each is given by a test for the middles of a grid of 8 by 8, apart from the table of splits.
	inked := map[rune]func(x, y int) bool{
		'▄': func(_, y int) bool { return y >= 4 },
		'▘': func(x, y int) bool { return x < 4 && y < 4 }, '▝': func(x, y int) bool { return x >= 4 && y < 4 },
		'▖': func(x, y int) bool { return x < 4 && y >= 4 }, '▗': func(x, y int) bool { return x >= 4 && y >= 4 },
		'▚': func(x, y int) bool { return x < 4 == (y < 4) },
	}
	for n := 1; n < 8; n++ {
		inked['▀'+rune(n)] = func(_, y int) bool { return y >= 8-n }
		inked['▐'-rune(n)] = func(x, _ int) bool { return x < n }
	}
	delete(inked, '▏') // four samples across cannot tell these from a paler quarter
	delete(inked, '▉')
	for glyph, in := range inked {
		f := oneCell(func(x, y int) Color {
			c := Color(0x204080)
			for _, half := range []int{2 * x, 2*x + 1} {
				if in(half, y) {
					c += 0x604010
				}
			}
			return c
		})
		if got, want := string(fine.AppendLines(nil, f)), "\x1b[38;2;224;192;160;48;2;32;64;128m"+string(glyph); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// randomCell has an edge at any angle between two colours, and some noise.
func randomCell(random *rand.Rand) *Frame {
	a, b := Color(random.Uint32())&0xefefef, Color(random.Uint32())&0xefefef
	sin, cos := math.Sincos(random.Float64() * 2 * math.Pi)
	offset := random.Float64()*6 - 3
	return oneCell(func(x, y int) Color {
		noise := Color(random.Uint32()) & 0x0f0f0f
		if (float64(x)-1.5)*cos+(float64(y)-3.5)*sin > offset {
			return a + noise
		}
		return b + noise
	})
}

func TestMomentsChooseAsBruteForceDoes(t *testing.T) {
	random, free := rand.New(rand.NewPCG(1, 2)), prices{}
	for range 500 {
		f, m := randomCell(random), new(moments)
		fitted := f.fit(0, 0, m)
		fittedError := trueError(fitted, f, 0, 0)
		given := pen{Ink(random.Uint32() >> 8), fitted.bg}
		// The mean and the excesses are rounded, which errs in proportion to the contrast.
		slack := 300 + 40*math.Sqrt(float64(distance(given.fg.lanes(), given.bg.lanes())+distance(fitted.fg.lanes(), fitted.bg.lanes())))
		for way, c := range m.choose(given.fg.lanes(), given.bg.lanes(), &free) {
			p, least := [2]pen{given, given.swapped()}[way], math.Inf(1)
			for s := range shape(4 * splitCount) {
				if l := p.painted(s); blockBytes[s] != 0 && l.pixels() {
					least = min(least, trueError(l, f, 0, 0))
				}
			}
			chosen := p.painted(shape(c))
			got := trueError(chosen, f, 0, 0)
			if blockBytes[shape(c)] == 0 || got > least+slack || fittedError > least+slack {
				t.Fatalf("shape %d has an error of %.0f and the fit %.0f, where %.0f can be had", shape(c), got, fittedError, least)
			}
			if reckoned := 4 * float64(m.errorOf(chosen)-m.errorOf(fitted)); math.Abs(reckoned-(got-fittedError)) > 2*slack {
				t.Fatalf("the moments put an error of %.0f at %.0f", got-fittedError, reckoned)
			}
		}
	}
}

func TestFineBeatsHalfAtTheSameBudget(t *testing.T) {
	const cols, rows = 60, 12
	truth := NewFrame(cols, rows)
	truth.SetScale(4)
	for _, c := range []struct {
		color  ColorMode
		budget int
		gain   float64 // dB
	}{{TrueColor, 3 * cols * rows, 0.5}, {TrueColor, 8 * cols * rows, 1.5}, {TrueColor, 1 << 20, 2}, {Color256, 1 << 20, 0.3}} {
		var errors [2]float64
		for i, glyphs := range []GlyphMode{HalfBlocks, Fine} {
			mode := Mode{c.color, glyphs}
			e, f, v := NewEncoder(mode), NewFrame(cols, rows), newMonitor(mode, cols, rows)
			f.SetScale(mode.Scale())
			for n := range 6 {
				pan(truth, truth.Bounds(), 1, 3*n, -3)
				pan(f, f.Bounds(), 1, 3*n, -3)
				Blit(f, f.Bounds(), truth.Plane)
				v.feed(e.Encode(nil, f, c.budget))
			}
			for at := range cols * rows {
				shown := v.at(at%cols, at/cols)
				if quarters := strings.IndexRune("░▒", shown.glyph)/3 + 1; !shown.pixels() {
					mixed := shown.bg.lanes().mix(shown.fg.lanes(), 4*quarters).ink()
					shown = termCell{halves, mixed, mixed}
				}
				errors[i] += trueError(shown, truth, at%cols, at/cols)
			}
		}
		if gain := 10 * math.Log10(errors[0]/errors[1]); gain < c.gain {
			t.Errorf("%v colours, %d bytes: fine gains %.1f dB, want %.1f", c.color, c.budget, gain, c.gain)
		}
	}
}

func TestASCIIDrawsLinesAsLines(t *testing.T) {
	for want, on := range map[string]func(x, y int) bool{
		" |  \n |  \n":   func(x, _ int) bool { return x == 3 },
		"____\n    \n":   func(_, y int) bool { return y == 3 },
		"    \n----\n":   func(_, y int) bool { return y == 5 },
		" \\  \n  \\ \n": func(x, y int) bool { return x == 2+y/2 },
		"  / \n /  \n":   func(x, y int) bool { return x == 5-y/2 },
	} {
		mode, f := Mode{NoColor, ASCII}, NewFrame(4, 2)
		f.SetScale(mode.Scale())
		for i := range f.Plane {
			if on(i%8, i/8) {
				f.Plane[i] = 0x909090
			}
		}
		if got := string(mode.AppendLines(nil, f)); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestAnEdgeBetweenBlackAndWhiteKeepsItsSides(t *testing.T) {
	f, m := NewFrame(1, 1), new(moments)
	f.SetScale(4)
	f.Set(0, 0, Cell{Pixels, 0xffffff, 0})
	f.fit(0, 0, m)
	if got := m.choose(white.lanes(), black.lanes(), &prices{}); shape(got[0]) != sideA || shape(got[1]) != sideB {
		t.Errorf("shapes %d and %d", shape(got[0]), shape(got[1]))
	}
}
