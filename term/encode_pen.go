package term

// Costs are squared error + λ × bytes. This one rules a choice out, and a row of them still fits.
const never = 1 << 40

// prices are the costs of bytes at some λ, in some mode.
type prices struct {
	byte     int64
	block    int64 // what a block character costs more than a space
	jump     int64 // moving the cursor over cells that are kept
	ink      int64 // changing one colour
	anyColor bool  // inks need not come from a palette
}

func (m Mode) prices(lambda int) prices {
	l := int64(lambda)
	p := prices{byte: l, block: 2 * l, jump: 4 * l, ink: 5 * l}
	switch m.Color {
	case AutoColor, TrueColor:
		p.ink, p.anyColor = 16*l, true
	case Color256:
		p.ink = 11 * l
	}
	if m.Glyphs == Spaces {
		p.block = never
	}
	return p
}

// A pair is the two pixels of a cell.
type pair struct{ upper, lower lanes }

func (l look) pair() pair { return pair{l.fg.lanes(), l.bg.lanes()} }

func (c pair) square() int64 { return c.upper.square() + c.lower.square() }

// errorOf is the squared error of keeping what the screen shows in place of these pixels.
func (c pair) errorOf(shown look) int64 {
	if shown.glyph != Pixels {
		return shown.errorAsStranger()
	}
	return distance(c.upper, shown.fg.lanes()) + distance(c.lower, shown.bg.lanes())
}

// errorAsStranger is the error of keeping a cell that is not picture where picture is wanted.
func (l look) errorAsStranger() int64 {
	if l.glyph == unknown {
		return coarsestLambda / 2
	}
	return never
}

// fit is the best shape for some pixels in the given colours, and its miss plus what its glyph costs
// more than a space. Signs become bits by shifting, since no branch here could be predicted.
func (p *prices) fit(fg, bg swatch, c pair) (shape, int64) {
	upper, lower := bg.miss(c.upper), bg.miss(c.lower)
	upperGain, lowerGain := fg.miss(c.upper)-upper, fg.miss(c.lower)-lower
	gain := min(upperGain, 0) + min(lowerGain, 0) + p.block
	return (shape(upperGain>>63)&upperHalf | shape(lowerGain>>63)&lowerHalf) & shape(gain>>63), upper + lower + min(gain, 0)
}

// propose returns the most promising change of a pen, whose colours are fg and bg, for the first
// cell of want, and what the change costs.
func (p *prices) propose(from pen, fg, bg swatch, want []look) (pen, int64) {
	// Squared distances, in bytes' worth, within which colours count as alike.
	const alikeAhead, alikeInCell, alikeInPen = 12, 8, 10
	first, second, c := want[0].fg, want[0].bg, want[0].pair()
	if p.anyColor && len(want) > 1 {
		// Lean towards the next cell where it is alike, since the pen must serve that too.
		const sixteenths = 10
		next, alike := want[1].pair(), alikeAhead*p.byte
		c.upper = c.upper.mix(next.upper, int((distance(c.upper, next.upper)-alike)>>63)&sixteenths)
		c.lower = c.lower.mix(next.lower, int((distance(c.lower, next.lower)-alike)>>63)&sixteenths)
		first, second = c.upper.ink(), c.lower.ink()
	}
	if distance(c.upper, c.lower) < alikeInCell*p.byte {
		if p.anyColor {
			second = c.upper.mix(c.lower, 8).ink()
		}
		return pen{from.fg, second}, p.ink
	}
	// The pixel that the pen suits worse gets a new colour; the other keeps the one that serves it.
	upper, lower := c.upper.square(), c.lower.square()
	byFg, byBg := fg.miss(c.lower)+lower, bg.miss(c.lower)+lower
	if f, b := fg.miss(c.upper)+upper, bg.miss(c.upper)+upper; min(f, b) < min(byFg, byBg) {
		first, second, byFg, byBg = second, first, f, b
	}
	switch {
	case min(byFg, byBg) > alikeInPen*p.byte:
		return pen{first, second}, 2 * (p.ink - p.byte)
	case byFg < byBg:
		return pen{from.fg, first}, p.ink
	}
	return pen{first, from.bg}, p.ink
}

// painted is the cell that a shape makes in this pen.
func (p pen) painted(s shape) look {
	inks := [2]ink{p.bg, p.fg}
	return look{Pixels, inks[s&1], inks[s>>1&1]}
}
