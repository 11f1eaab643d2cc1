package paint

// Costs are squared error + λ × bytes. Error is summed over the eighths of a cell, while λ is reckoned
// for its halves, so a byte costs 4λ. This cost rules a choice out, and a row of them still fits.
const infinite = 1 << 40

// prices are the costs of bytes at some λ, in some mode.
type prices struct {
	lambda    int64
	byte      int64
	block     int64 // what a block character costs more than a space
	jump      int64 // moving the cursor over cells that are kept
	ink       int64 // changing one colour
	both      int64 // changing both
	afterSkip int64 // how much less that costs where the cursor must be moved anyway
	reverse   int64 // swapping them
	tolerable int64 // error in one side of a cell, rather than change both colours
	seams     bool  // see Encoder.Seams
	anyColor  bool  // inks need not come from a palette
}

func (e *Encoder) prices(lambda int) prices {
	m, b := e.mode, 4*int64(lambda)
	p := prices{lambda: int64(lambda), byte: b, block: 2 * b, jump: 4 * b, ink: 5 * b, reverse: 9 * b / 2, tolerable: 6 * b, seams: e.Seams}
	// A colour is CSI 38;2;r;g;b m, CSI 38;5;n m or CSI 3n m. Two in one sequence share their CSI.
	switch m.Color {
	case AutoColor, TrueColor:
		p.ink, p.anyColor = 16*b, true
	case Color256:
		p.ink = 11 * b
	default:
		p.reverse = infinite
	}
	p.both = 2 * (p.ink - b)
	if m.Glyphs == Spaces {
		p.block = infinite
	}
	return p
}

// seam is the error of the sliver of background that shows above ▀ or █ in a pen.
func (p *prices) seam(fg, bg refColor) int64 {
	if !p.seams {
		return 0
	}
	return fg.apart(bg) / 8 // more than its area would give, for a thin line catches the eye
}

// A target is a cell of picture made ready for measuring: the colours of its sides, and the area of A.
type target struct {
	a, b lanes
	area int64
}

// target is how a cell of picture looks from a distance.
func (l termCell) target() target {
	if l.shaded() {
		return l.blurred()
	}
	return l.sides()
}

// sides is target for a cell that is not shaded. Inner loops call it directly, to have it inlined.
func (l termCell) sides() target { return target{l.fg.lanes(), l.bg.lanes(), areas[l.glyph&31]} }

// blurred is a shaded cell as two halves.
func (l termCell) blurred() target {
	fg, bg := l.fg.lanes(), l.bg.lanes()
	switch l.glyph &^ shading {
	case '▀':
		return target{fg, bg, 4}
	case '▄':
		return target{bg, fg, 4}
	}
	mixed := bg.mix(fg, l.inked())
	return target{mixed, mixed, 4}
}

// mean is the colour of the whole cell.
func (l termCell) mean() Color {
	t := l.target()
	return t.b.mix(t.a, 2*int(t.area)).ink().RGB()
}

// split is that of the cell's target.
func (l termCell) split() rune {
	if l.shaded() {
		return halves
	}
	return l.glyph
}

// weigh sums errors on the two sides by their areas.
func (t target) weigh(a, b int64) int64 { return 8*b + t.area*(a-b) }

func (t target) square() int64 { return t.weigh(t.a.square(), t.b.square()) }

// bothHalves reports whether two glyphs are halves, so that the error is just that of each half.
// Inner loops test for this themselves, since errorOf is too long to be inlined.
func bothHalves(a, b rune) bool { return uint32(a|b) <= uint32(seamed) }

// errorOf is the squared error of keeping what the screen shows in place of a target with some split.
func (t target) errorOf(split rune, shown termCell) int64 {
	if bothHalves(split, shown.glyph) {
		return 4 * (distance(t.a, shown.fg.lanes()) + distance(t.b, shown.bg.lanes()))
	}
	switch {
	case shown.glyph == unknown:
		return 2 * coarsestLambda
	case !shown.picture():
		return infinite
	}
	// The two splits cut the cell into four parts, whose areas are in 64ths.
	u := shown.target()
	aa := int64(overlaps[split&31][shown.split()&31])
	ab, ba := 8*t.area-aa, 8*u.area-aa
	return (aa*distance(t.a, u.a) + ab*distance(t.a, u.b) + ba*distance(t.b, u.a) + (64-aa-ab-ba)*distance(t.b, u.b)) >> 3
}

// shadeError is the relative error of the best shade character, shifted up three bits with its shape
// below, given those of the cell in each of the two colours, and their distance.
//
// A pixel's squared distance from a mix with t parts of fg is t·inFg + (1-t)·inBg - t(1-t)·apart. For
// eight eighths, times 8, the last factor is 12 at a quarter and 16 at a half. A little is taken off
// each, as a charge for the pattern's showing.
func shadeError(inFg, inBg, apart int64) int64 {
	return min(
		(2*inFg+6*inBg-apart*23/2)&^7|int64(lightShade),
		(4*inFg+4*inBg-apart*31/2)&^7|int64(mediumShade),
		(6*inFg+2*inBg-apart*23/2)&^7|int64(darkShade))
}

// fit says which sides of a target should take the foreground, and returns its relative error plus
// what its glyph costs more than a space. Shades, which show a pattern, are considered only if asked for.
func (p *prices) fit(fg, bg refColor, t target, shades bool) (shape, int64) {
	a, b := bg.relError(t.a), bg.relError(t.b)
	aGain, bGain := fg.relError(t.a)-a, fg.relError(t.b)-b
	plain, gain := t.weigh(a, b), t.weigh(min(aGain, 0), min(bGain, 0))+p.block
	// Signs become bits by shifting, since no branch here could be predicted.
	form, cost := (shape(aGain>>63)&sideA|shape(bGain>>63)&sideB)&shape(gain>>63), plain+min(gain, 0)
	if shades {
		best := min(cost<<3|int64(form), shadeError(plain+t.weigh(aGain, bGain), plain, fg.apart(bg))+p.block<<3)
		return shape(best & 7), best >> 3
	}
	return form, cost
}

// Squared distances, in λ, within which colours count as alike.
const alikeAhead, alikeInCell = 8, 6

// propose returns the most promising change of a pen, whose colours are fg and bg, for the first
// cell of want, and what the change costs.
func (p *prices) propose(from pen, fg, bg refColor, want []termCell) (pen, int64) {
	if want[0].shaded() {
		return p.proposeForShade(from, fg, bg, want[0])
	}
	a, b, t := want[0].fg, want[0].bg, want[0].sides()
	if p.anyColor && len(want) > 1 {
		// Lean towards the next cell where it is alike, since the pen must serve that too.
		const sixteenths = 7
		next, alike := want[1].sides(), alikeAhead*p.lambda
		if want[0].glyph != want[1].glyph && dot(t.a-t.b, next.a.reversed()-next.b.reversed()) < 0 {
			next.a, next.b = next.b, next.a
		}
		t.a = t.a.mix(next.a, int((distance(t.a, next.a)-alike)>>63)&sixteenths)
		t.b = t.b.mix(next.b, int((distance(t.b, next.b)-alike)>>63)&sixteenths)
		a, b = t.a.ink(), t.b.ink()
	}
	if distance(t.a, t.b)*t.area*(8-t.area) < 16*alikeInCell*p.lambda {
		if p.anyColor {
			b = t.b.mix(t.a, 2*int(t.area)).ink()
		} else if t.area > 4 {
			b = a
		}
		return pen{from.fg, b}, p.ink
	}
	// The side that the pen suits worse gets a new colour; the other keeps the one that serves it.
	aSquare, bSquare := t.a.square(), t.b.square()
	worse, byFg, byBg := a, (8-t.area)*(fg.relError(t.b)+bSquare), (8-t.area)*(bg.relError(t.b)+bSquare)
	aByFg, aByBg := t.area*(fg.relError(t.a)+aSquare), t.area*(bg.relError(t.a)+aSquare)
	if min(aByFg, aByBg) < min(byFg, byBg) {
		worse, byFg, byBg = b, aByFg, aByBg
	}
	switch {
	case min(byFg, byBg) > p.tolerable && want[0].glyph == halves:
		return pen{b, a}, p.both // for ▄
	case min(byFg, byBg) > p.tolerable:
		return pen{a, b}, p.both
	case byFg < byBg:
		return pen{from.fg, worse}, p.ink
	}
	return pen{worse, from.bg}, p.ink
}

// proposeForShade takes the cell's own colours, or only one if the other makes little difference.
func (p *prices) proposeForShade(from pen, fg, bg refColor, want termCell) (pen, int64) {
	t := want.blurred()
	_, newFg := p.fit(want.fg.refColor(), bg, t, true)
	_, newBg := p.fit(fg, want.bg.refColor(), t, true)
	switch {
	case min(newFg, newBg)+t.square() > p.tolerable && want.fg != from.fg && want.bg != from.bg:
		return pen{want.fg, want.bg}, p.both
	case newFg < newBg:
		return pen{want.fg, from.bg}, p.ink
	}
	return pen{from.fg, want.bg}, p.ink
}

// painted is the cell that a shape makes in this pen.
func (p pen) painted(s shape) termCell {
	if s>>2 == shape(seamed) {
		return shadeOf(uint8(s-lightShade+1), p.fg, p.bg)
	}
	inks := [2]Ink{p.bg, p.fg}
	return termCell{max(rune(s>>2), rune(s&sideA)*seamed), inks[s&1], inks[s>>1&1]}
}
