package paint

import "math"

var shades = [5]rune{' ', '░', '▒', '▓', '█'}

func shadeOf(quarters uint8, fg, bg Ink) termCell {
	return shade(shades[quarters], 4*int(quarters), fg, bg)
}

// halfway is the mean of two colours: the bits that they share, plus half of those that they do not.
func halfway(a, b Color) Color { return a&b + (a^b)&0xfefefe>>1 }

func strongest(c Color) int { return int(max(c>>16&0xff, c>>8&0xff, c&0xff)) }

// contrast is how much the two pixels of a cell differ in brightness.
func contrast(c Cell) int {
	step := luma(c.Fg) - luma(c.Bg)
	return max(step, -step)
}

// brightened adds to each channel.
func brightened(c Color, by int) Color {
	channel := func(shift int) Color { return Color(min(max(int(c>>shift&0xff)+by, 0), 255)) << shift }
	return channel(16) | channel(8) | channel(0)
}

// scaled multiplies a colour by gain/256, or by as much of that as keeps its hue.
func scaled(c Color, gain int) Color {
	g := Color(min(gain, 255*256/max(strongest(c), 1)))
	return (c>>16&0xff)*g>>8<<16 | (c>>8&0xff)*g>>8<<8 | (c&0xff)*g>>8
}

// localContrast is brightness to add to a cell so that it stands out more from the picture around it.
// With few shades, edges would otherwise vanish wherever both sides round to the same one.
func localContrast(f *Frame, x, y int) int {
	cell := f.At(x, y)
	own, sum := luma(halfway(cell.Fg, cell.Bg)), 0
	for _, near := range [...]Cell{f.At(max(x-2, 0), y), f.At(min(x+2, f.Cols-1), y), f.At(x, max(y-1, 0)), f.At(x, min(y+1, f.Rows-1))} {
		if near.Glyph == Pixels {
			sum += own - luma(halfway(near.Fg, near.Bg))
		}
	}
	const most = 32
	return min(max(sum*3/8, -most), most)
}

// dither is brightness to add in a pattern fixed to the screen.
func dither(x, y int) int { return [2][2]int{{-9, 3}, {9, -3}}[y&1][x&1] }

// fineCell gives a fitted cell the mode's colours.
func (m Mode) fineCell(fitted termCell) termCell {
	if m.Color != Color256 {
		return fitted
	}
	return m.cell256(fitted)
}

// cell256 draws a cell in 256 colours: as two pixels where it is grey, bright or on an edge, and
// otherwise as a colour shaded over a grey.
func (m Mode) cell256(l termCell) termCell {
	c := Cell{Fg: l.fg.RGB(), Bg: l.bg.RGB()}
	index, light := tableIndex(l.mean())
	b := tints256()[index]
	// The more colour a blend gives, the more of an edge it may blur.
	switch edge := contrast(c) > 20+8*int(b.quarters%4); {
	case b.fg == anyGrey && !edge:
		return twoColors(l.glyph, grey256(brightness(c.Fg)), grey256(brightness(c.Bg)))
	case b.quarters == 4 || edge:
		return twoColors(l.glyph, m.ink(c.Fg), m.ink(c.Bg))
	}
	tint, quarters := palette[b.fg], int(b.quarters)
	return shadeOf(b.quarters, tint, grey256((4*light-quarters*luma(tint.RGB()))/(4-quarters)))
}

// twoColors is a split cell, or a flat one if the palette has made its colours the same.
func twoColors(split rune, a, b Ink) termCell {
	if a == b {
		split = halves
	}
	return termCell{split, a, b}
}

// cell16 draws a cell in 16 colours: an edge as half blocks, and anything else as a blend of two.
func (m Mode) cell16(c Cell, localContrast int) termCell {
	const edge, toe = 45, 10 // the toe leaves dark panels plain black
	if contrast(c) > edge {
		switch upper, lower := m.ink(c.Fg), m.ink(c.Bg); {
		case upper == lower:
		case lower.Index() < 8:
			return shade('▀', 8, upper, lower)
		case upper.Index() < 8:
			return shade('▄', 8, lower, upper)
		}
	}
	index, _ := tableIndex(brightened(halfway(c.Fg, c.Bg), localContrast/2-toe))
	b := blends16()[index]
	if b.quarters == 4 && b.fg < 8 {
		return shadeOf(0, palette[b.fg], palette[b.fg])
	}
	return shadeOf(b.quarters, palette[b.fg], palette[b.bg])
}

// exposure spreads the brightnesses that levels mostly have over the whole of 0..255.
var exposure = func() (curve [256]uint8) {
	const darkest, lightest = 22, 205
	for i := range curve {
		curve[i] = uint8(255 * math.Pow(min(max(float64(i-darkest)/(lightest-darkest), 0), 1), 0.9))
	}
	return curve
}()

// value is how bright a colour is drawn by glyphs alone, 0..255. Strong reds and blues count for
// more than their luma, so that they stand out.
func value(c Color, localContrast int) int {
	return int(exposure[min(max((2*luma(c)+strongest(c))/3+localContrast, 0), 255)])
}

// monoCell draws a cell with block characters and no colour.
func monoCell(c Cell, localContrast int) termCell {
	upper, lower := value(c.Fg, localContrast), value(c.Bg, localContrast)
	switch {
	case upper-lower > 128:
		return shade('▀', 8, white, black)
	case lower-upper > 128:
		return shade('▄', 8, white, black)
	}
	return shadeOf(uint8((upper+lower)*5/512), white, black)
}
