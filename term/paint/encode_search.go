package paint

// A sample is one cell of the stretch being searched.
type sample struct {
	target
	exact  int64 // the relative error of its own colours
	keep   int64 // the relative error of what the screen shows
	drawn  int64 // that of the shape chosen, plus its bytes
	shaded bool
}

// A penChange sets the pen from a column on. They form a tree, in which a path need know only its last.
type penChange struct {
	x, parent int32
	pen
}

// A path is one way of painting a stretch as far as the current cell.
type path struct {
	fg, bg            refColor
	drawing, skipping int64 // its cost if it paints that cell, or passes over it
	penChange         int32
}

// A span is cells that a search has chosen to paint in one pen.
type span struct {
	from, to int
	pen
}

// A search paints a stretch of pixel cells cheaply. A cell can be kept, or written as a space or a
// block in the pen's two colours, so the real choice is where to change the pen, and to what.
type search struct {
	prices
	badly   int64 // see breadth
	samples []sample
	changes []penChange
	chosen  []penChange // from the right, after one that only marks the end
	shapes  []shape
	spans   []span
	moments []moments // of the stretch, if there are any
}

// A search follows 1<<beamBits paths. Costs are compared with their path's index in these low bits.
const (
	beamBits = 2
	beamMask = 1<<beamBits - 1
)

func (s *search) resize(cols int) {
	s.samples, s.shapes, s.spans = resized(s.samples, cols), resized(s.shapes, cols), resized(s.spans, cols+1)
	s.changes, s.chosen = resized(s.changes, cols+1), resized(s.chosen, cols+2)
}

// choose finds the spans and the shapes that bring screen towards want, starting with some pen.
func (s *search) choose(start pen, want, screen []termCell) {
	s.measure(want, screen)
	s.explore(start, want)
	s.decide()
	s.listSpans()
}

func (s *search) listSpans() {
	const longest = 256 // cells, so that their sum fits in lanes
	spans, n := s.spans[:len(s.samples)+1], 0
	for k := len(s.chosen) - 1; k > 0; k-- {
		pen, end := s.chosen[k].pen, int(s.chosen[k-1].x)
		for start := int(s.chosen[k].x); start < end; start += longest {
			// Every cell writes the span in hand, and only one that ends it moves on: no branch to mispredict.
			from, stop := start, min(start+longest, end)
			for x := start; x < stop; x++ {
				spans[n] = span{from, x, pen}
				skip := int(s.shapes[x] / skipped)
				n += skip & min(x-from, 1)
				from += skip * (x + 1 - from)
			}
			spans[n] = span{from, stop, pen}
			n += min(stop-from, 1)
		}
	}
	s.spans = spans[:n]
}

func (s *search) measure(want, screen []termCell) {
	s.samples = s.samples[:len(want)]
	samples, screen := s.samples, screen[:len(want)]
	for x, l := range want {
		t := l.sides()
		if l.shaded() {
			t = l.blurred()
		}
		var wrong int64
		switch shown := &screen[x]; {
		case s.moments != nil && shown.pixels():
			wrong = max(s.moments[x].errorOf(*shown)-s.moments[x].errorOf(l), 0)
		case bothHalves(l.glyph, shown.glyph):
			wrong = 4 * (distance(t.a, shown.fg.lanes()) + distance(t.b, shown.bg.lanes()))
		default:
			wrong = t.errorOf(l.split(), *shown)
		}
		// What is kept tends to be kept again, so its error counts for a little more.
		exact := -t.square()
		c := &samples[x] // filled in place, since copying it would stall on the stores just made
		c.a, c.b, c.area, c.exact, c.keep, c.shaded = t.a, t.b, t.area, exact, exact+wrong+wrong*3>>4, l.shaded()
	}
}

// explore is a beam search for the changes. Wherever the best path does badly, it tries a change
// of pen in place of the path with the worst prospects.
func (s *search) explore(start pen, want []termCell) {
	const dead = infinite << 12
	var paths [1 << beamBits]path
	for i := range paths {
		paths[i] = path{drawing: dead, skipping: dead}
	}
	paths[0] = path{fg: start.fg.refColor(), bg: start.bg.refColor(), drawing: s.jump}
	s.changes = append(s.changes[:0], penChange{0, -1, start})
	var best, worst int64
	for x := range s.samples {
		c, leader, before := &s.samples[x], &paths[best&beamMask], best>>beamBits
		best, worst = s.advance(&paths, c)
		if best>>beamBits-before-c.exact <= s.badly*s.byte {
			continue
		}
		next, price := s.propose(s.changes[leader.penChange].pen, leader.fg, leader.bg, want[x:])
		fg, bg := next.fg.refColor(), next.bg.refColor()
		_, draw := s.fit(fg, bg, c.target, c.shaded)
		cost, slot := before+price+draw+s.byte, worst&beamMask
		if cost+draw+s.byte < worst>>beamBits && (slot != best&beamMask || cost <= best>>beamBits) {
			s.changes = append(s.changes, penChange{int32(x), leader.penChange, next})
			a := &paths[slot]
			a.fg, a.bg, a.drawing, a.skipping, a.penChange = fg, bg, cost, dead, int32(len(s.changes)-1)
			best = min(best, cost<<beamBits|slot)
		}
	}
	s.chosen = append(s.chosen[:0], penChange{x: int32(len(s.samples))})
	for i := paths[best&beamMask].penChange; i >= 0; i = s.changes[i].parent {
		s.chosen = append(s.chosen, s.changes[i])
	}
}

// advance takes the paths over one more cell. It returns the least cost, and the greatest if each
// path went on as well as it does here.
//
// Inlined, its results would be seen to index memory, and so its minimums compiled to branches.
//
//go:noinline
func (p *prices) advance(paths *[1 << beamBits]path, c *sample) (best, worst int64) {
	best, worst = infinite<<20, -infinite<<20
	for i := range paths {
		a := &paths[i]
		aInBg, bInBg, aInFg, bInFg := a.bg.relError(c.a), a.bg.relError(c.b), a.fg.relError(c.a), a.fg.relError(c.b)
		plain, inked := c.weigh(aInBg, bInBg), c.weigh(min(aInBg, aInFg), min(bInBg, bInFg))
		if c.shaded {
			inked = min(inked, shadeError(c.weigh(aInFg, bInFg), plain, a.fg.apart(a.bg))>>3)
		}
		draw := min(plain, inked+p.block) + p.byte
		a.drawing, a.skipping = min(a.drawing, a.skipping)+draw, min(a.skipping, a.drawing+p.jump)+c.keep
		cost := min(a.drawing, a.skipping)<<beamBits | int64(i)
		best, worst = min(best, cost), max(worst, cost+draw<<beamBits)
	}
	return best, worst
}

// While it decides, a search keeps more in a shape.
const (
	skipped shape = 8 << iota
	drawAfterSkip
	skipAfterSkip
)

// decide finds each cell's shape under the chosen pens, or that it is better skipped.
func (s *search) decide() {
	samples, shapes := s.samples, s.shapes[:len(s.samples)]
	drawing, skipping, jump := s.jump, int64(0), s.jump
	x := 0
	for k := len(s.chosen) - 1; k > 0; k-- {
		fg, bg := s.chosen[k].fg.refColor(), s.chosen[k].bg.refColor()
		for end := int(s.chosen[k-1].x); x < end; x++ {
			form, draw := s.fit(fg, bg, samples[x].target, samples[x].shaded)
			samples[x].drawn = draw + s.byte
			shapes[x] = form | shape((skipping-drawing)>>63)&drawAfterSkip | shape((skipping-drawing-jump)>>63)&skipAfterSkip
			drawing, skipping = min(drawing, skipping)+draw+s.byte, min(skipping, drawing+jump)+samples[x].keep
		}
	}
	skip := shape((skipping-jump-drawing)>>63) & skipped
	for x := len(shapes) - 1; x >= 0; x-- {
		form := shapes[x]
		shapes[x] = form&(skipped-1) | skip
		// The cell before was skipped if this one has drawAfterSkip and is drawn, or skipAfterSkip and is not.
		skip = form >> 1 >> (skip / skipped) & skipped
	}
}
