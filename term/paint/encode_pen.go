package paint

// Costs are squared error + λ × bytes. This one rules a choice out, and a row of them still fits.
const infinite = 1 << 40

// prices are the costs of bytes at some λ, in some mode.
type prices struct {
	byte     int64
	block    int64 // what a block character costs more than a space
	jump     int64 // moving the cursor over cells that are kept
	ink      int64 // changing one colour
	both     int64 // changing both
	anyColor bool  // inks need not come from a palette
}

func (m Mode) prices(lambda int) prices {
	l := int64(lambda)
	p := prices{byte: l, block: 2 * l, jump: 4 * l, ink: 5 * l}
	// A colour is CSI 38;2;r;g;b m, CSI 38;5;n m or CSI 3n m. Two in one sequence share their CSI.
	switch m.Color {
	case AutoColor, TrueColor:
		p.ink, p.anyColor = 16*l, true
	case Color256:
		p.ink = 11 * l
	}
	p.both = 2 * (p.ink - l)
	if m.Glyphs == Spaces {
		p.block = infinite
	}
	return p
}

// A pair is the two pixels of a cell.
type pair struct{ upper, lower lanes }

// pair is for a cell of Pixels.
func (l termCell) pair() pair { return pair{l.fg.lanes(), l.bg.lanes()} }

// halves is how any cell of picture looks from a distance.
func (l termCell) halves() pair {
	c := l.pair()
	switch l.glyph &^ shading {
	case Pixels, seamed, '▀':
		return c
	case '▄':
		return pair{c.lower, c.upper}
	}
	mixed := c.lower.mix(c.upper, l.inked())
	return pair{mixed, mixed}
}

func (c pair) square() int64 { return c.upper.square() + c.lower.square() }

// errorOf is the squared error of keeping what the screen shows in place of these pixels.
func (c pair) errorOf(shown termCell) int64 {
	d := shown.pair()
	switch {
	case shown.pixels():
	case shown.shaded():
		d = shown.halves()
	case shown.glyph == unknown:
		return coarsestLambda / 2
	default:
		return infinite
	}
	return distance(c.upper, d.upper) + distance(c.lower, d.lower)
}

// shadeError is the relative error of the best shade character, shifted up three bits with its shape below, given
// those of the two colours and their distance.
//
// A pixel's squared distance from a mix of t parts of fg is t·inFg + (1-t)·inBg - t(1-t)·apart. For
// two pixels, times 8, the last factor is 3 at a quarter and 4 at a half. An eighth is taken off
// each, as a charge for the pattern's showing.
func shadeError(inFg, inBg, apart int64) int64 {
	return min(
		(2*inFg+6*inBg-apart*23/8)&^7|int64(lightShade),
		(4*inFg+4*inBg-apart*31/8)&^7|int64(mediumShade),
		(6*inFg+2*inBg-apart*23/8)&^7|int64(darkShade))
}

// fit is the best shape for some pixels in the given colours, and its relative error plus what its glyph costs
// more than a space. Shade characters, which show a pattern, are considered only if asked for.
func (p *prices) fit(fg, bg refColor, c pair, shades bool) (shape, int64) {
	upper, lower := bg.relError(c.upper), bg.relError(c.lower)
	upperGain, lowerGain := fg.relError(c.upper)-upper, fg.relError(c.lower)-lower
	gain := min(upperGain, 0) + min(lowerGain, 0) + p.block
	// Signs become bits by shifting, since no branch here could be predicted.
	form, relError := (shape(upperGain>>63)&upperHalf|shape(lowerGain>>63)&lowerHalf)&shape(gain>>63), upper+lower+min(gain, 0)
	if shades {
		best := min(relError<<3|int64(form), shadeError(upper+lower+upperGain+lowerGain, upper+lower, fg.apart(bg))+p.block<<3)
		return shape(best & 7), best >> 3
	}
	return form, relError
}

// Squared distances, in bytes' worth, within which colours count as alike.
const alikeAhead, alikeInCell, alikeInPen = 10, 6, 6

// propose returns the most promising change of a pen, whose colours are fg and bg, for the first
// cell of want, and what the change costs.
func (p *prices) propose(from pen, fg, bg refColor, want []termCell) (pen, int64) {
	if want[0].shaded() {
		return p.proposeForShade(from, fg, bg, want[0])
	}
	upper, lower, c := want[0].fg, want[0].bg, want[0].pair()
	if p.anyColor && len(want) > 1 {
		// Lean towards the next cell where it is alike, since the pen must serve that too.
		const sixteenths = 7
		next, alike := want[1].pair(), alikeAhead*p.byte
		c.upper = c.upper.mix(next.upper, int((distance(c.upper, next.upper)-alike)>>63)&sixteenths)
		c.lower = c.lower.mix(next.lower, int((distance(c.lower, next.lower)-alike)>>63)&sixteenths)
		upper, lower = c.upper.Ink(), c.lower.Ink()
	}
	if distance(c.upper, c.lower) < alikeInCell*p.byte {
		if p.anyColor {
			lower = c.upper.mix(c.lower, 8).Ink()
		}
		return pen{from.fg, lower}, p.ink
	}
	// The pixel that the pen suits worse gets a new colour; the other keeps the one that serves it.
	upperSquare, lowerSquare := c.upper.square(), c.lower.square()
	worse, byFg, byBg := upper, fg.relError(c.lower)+lowerSquare, bg.relError(c.lower)+lowerSquare
	if f, b := fg.relError(c.upper)+upperSquare, bg.relError(c.upper)+upperSquare; min(f, b) < min(byFg, byBg) {
		worse, byFg, byBg = lower, f, b
	}
	switch {
	case min(byFg, byBg) > alikeInPen*p.byte:
		return pen{lower, upper}, p.both
	case byFg < byBg:
		return pen{from.fg, worse}, p.ink
	}
	return pen{worse, from.bg}, p.ink
}

// proposeForShade takes the cell's own colours, or only one if the other makes little difference.
func (p *prices) proposeForShade(from pen, fg, bg refColor, want termCell) (pen, int64) {
	c := want.halves()
	_, newFg := p.fit(want.fg.refColor(), bg, c, true)
	_, newBg := p.fit(fg, want.bg.refColor(), c, true)
	switch {
	case min(newFg, newBg)+c.square() > alikeInPen*p.byte && want.fg != from.fg && want.bg != from.bg:
		return pen{want.fg, want.bg}, p.both
	case newFg < newBg:
		return pen{want.fg, from.bg}, p.ink
	}
	return pen{from.fg, want.bg}, p.ink
}

// painted is the cell that a shape makes in this pen.
func (p pen) painted(s shape) termCell {
	if s >= lightShade {
		return shadeOf(uint8(s-lightShade+1), p.fg, p.bg)
	}
	inks := [2]Ink{p.bg, p.fg}
	return termCell{rune(s&upperHalf) * seamed, inks[s&1], inks[s>>1&1]}
}
