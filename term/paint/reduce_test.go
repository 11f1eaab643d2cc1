package paint

import (
	"math/rand/v2"
	"testing"
)

// seen is the colour that a patch of one colour has from a distance.
func seen(mode Mode, c Color) tone {
	f := NewFrame(1, 1)
	f.Set(0, 0, Cell{Pixels, c, c})
	return mode.reduce(f, 0, 0).target().a.ink().tone()
}

func TestEveryModeShowsBrighterAsBrighter(t *testing.T) {
	eachMode(t, func(t *testing.T, mode Mode) {
		before, steps := seen(mode, 0).light, 1
		if before > 10 {
			t.Errorf("black has a brightness of %v", before)
		}
		for grey := Color(0); grey < 256; grey += 15 {
			light := seen(mode, grey*0x010101).light
			if light < before {
				t.Errorf("grey %d is darker than the one before: %v after %v", grey, light, before)
			}
			if light > before {
				steps++
			}
			before = light
		}
		if steps < 4 || before < 200 {
			t.Errorf("%d shades, up to %v", steps, before)
		}
	})
}

func TestDarkWallsKeepTheirHueIn256Colors(t *testing.T) {
	for name, c := range map[string]Color{"brick": 0x5a2a20, "earth": 0x503818, "teal": 0x1e4848, "moss": 0x2c4420, "navy": 0x283458} {
		want, got := Ink(c).tone(), seen(Mode{Color256, HalfBlocks}, c)
		if got.chromaError(want) > want.chromaError(tone{})/4 || got.light < want.light-10 || got.light > want.light+20 {
			t.Errorf("%s is %+v, want about %+v", name, got, want)
		}
	}
}

func TestKeyColorsStayApartIn16Colors(t *testing.T) {
	for c, hue := range map[Color]int{0xd83030: 1, 0x3858e0: 4, 0xe8d040: 3, 0x40c050: 2} {
		if got := (Mode{Color16, Spaces}).ink(c).Index(); got%8 != hue {
			t.Errorf("%06x became colour %d, want %d or its bright form", c, got, hue)
		}
	}
}

// The Linux console has no bright backgrounds.
func TestHalfBlocksIn16ColorsUseEightBackgrounds(t *testing.T) {
	mode, random, f := Mode{Color16, HalfBlocks}, rand.New(rand.NewPCG(1, 1)), NewFrame(40, 20)
	for i := range f.text {
		f.Set(i%f.Cols, i/f.Cols, Cell{[]rune{Pixels, 'a'}[i%7/6], Color(random.Uint32() >> 8), Color(random.Uint32() >> 8)})
	}
	for _, budget := range []int{0, 1500, 1 << 20} {
		v := newMonitor(mode, f.Cols, f.Rows)
		v.feed(NewEncoder(mode).Encode(nil, f, budget))
		for i := range f.text {
			if bg := v.ink(v.CellAt(i%f.Cols, i/f.Cols).Style.Bg, black); bg.Index() > 7 {
				t.Fatalf("budget %d: cell %d has background %d", budget, i, bg.Index())
			}
		}
	}
}

func TestReadableTextStaysReadable(t *testing.T) {
	eachMode(t, func(t *testing.T, mode Mode) {
		random := rand.New(rand.NewPCG(1, 1))
		for range 5000 {
			c := Cell{'a', Color(random.Uint32() >> 8), Color(random.Uint32() >> 8)}
			if l := mode.reduceText(c); contrast(c) > 80 && contrast(Cell{'a', l.fg.RGB(), l.bg.RGB()}) < 35 {
				t.Fatalf("%06x on %06x became %06x on %06x", c.Fg, c.Bg, l.fg.RGB(), l.bg.RGB())
			}
		}
	})
}

func TestTextBecomesASCII(t *testing.T) {
	const text = "┌─╗│ ←↑→↓ █░ • é 界 ok"
	for glyphs, want := range map[GlyphMode]string{
		HalfBlocks: text + "\n",
		Spaces:     "+-+| <^>v #. * e 界 ok\n",
		ASCII:      "+-+| <^>v #. * e ?  ok\n",
	} {
		f := NewFrame(Width(text), 1)
		f.Text(0, 0, text, 0xffffff, 0)
		if got := string(Mode{NoColor, glyphs}.AppendLines(nil, f)); got != want {
			t.Errorf("%v: got %q, want %q", glyphs, got, want)
		}
	}
}

func TestAHighlightIsReversedWithoutColor(t *testing.T) {
	f := NewFrame(4, 1)
	f.Text(f.Text(0, 0, "no", 0xc0c0c0, 0x181820), 0, "go", 0x101010, 0xffb040)
	if got, want := string(Mode{NoColor, ASCII}.AppendLines(nil, f)), "no\x1b[7mgo\x1b[m\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
