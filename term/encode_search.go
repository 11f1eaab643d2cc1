package term

const (
	kBeam = 3
	kGate = 4
	kNear = 8
	kFlat = 6
	kBoth = 6
	kRun  = 3
	kKeep = 3
)

// Costs are squared error + λ × bytes. This one rules a choice out, and a row of them still fits.
const never = 1 << 40

// prices are the costs of bytes at some λ.
type prices struct {
	byte  int64
	block int64 // what a block character costs more than a space
	jump  int64 // moving the cursor over cells that are kept
	ink   int64 // changing one colour
}

func (m Mode) prices(lambda int) prices {
	l := int64(lambda)
	p := prices{byte: l, block: 2 * l, jump: 4 * l, ink: 16 * l}
	switch m.Color {
	case Color256:
		p.ink = 11 * l
	case Color16, NoColor:
		p.ink = 5 * l
	}
	if m.Glyphs == Spaces {
		p.block = never
	}
	return p
}

// A sample is one cell of the span being searched.
type sample struct {
	upper, lower lanes
	perfect      int64 // the miss of its own colours
	keep         int64 // the miss of what the screen shows
}

// A stroke is a change of pen. Strokes form a tree, in which a path need know only its last.
type stroke struct {
	x, parent int32
	pen
}

// A path is one way of painting a span as far as the current cell.
type path struct {
	fg, bg            swatch
	drawing, skipping int64 // its cost if it paints that cell, or passes over it
	stroke            int32
}

// A search paints a span of pixel cells cheaply. A cell can be kept, or written as a space or a
// block in the pen's two colours, so the real choice is where to change the pen, and to what.
type search struct {
	prices
	anyColor bool // inks need not come from a palette
	want     []look
	samples  []sample
	strokes  []stroke
	chosen   []stroke // from the right, after one that only marks the end
	shapes   []shape
}

const widestBeam = 4

func (s *search) resize(cols int) {
	s.samples, s.shapes = resized(s.samples, cols), resized(s.shapes, cols)
	s.strokes, s.chosen = resized(s.strokes, cols+1), resized(s.chosen, cols+2)
}

// paint brings the cells of screen, which start at (x, y), towards those of want.
func (s *search) paint(w *writer, x, y int, want, screen []look, beam int) {
	s.want = want
	s.measure(screen)
	s.explore(w.pen, beam)
	s.decide()
	if s.anyColor {
		s.refine()
	}
	s.write(w, x, y, screen)
}

func (s *search) measure(screen []look) {
	s.samples = s.samples[:len(s.want)]
	samples, screen := s.samples, screen[:len(s.want)]
	for x, l := range s.want {
		upper, lower, old := l.fg.lanes(), l.bg.lanes(), screen[x]
		wrong := int64(never)
		if old.glyph == Pixels {
			// What is kept tends to be kept again, so its error counts for a little more.
			wrong = distance(upper, old.fg.lanes()) + distance(lower, old.bg.lanes())
			wrong += wrong >> 3
		} else if old.glyph == unknown {
			wrong = coarsestLambda - 1
		}
		perfect := -upper.square() - lower.square()
		samples[x] = sample{upper, lower, perfect, perfect + wrong}
	}
}

// explore is a beam search for the strokes. Wherever the best path does badly, it tries a change
// of pen in place of the path with the worst prospects.
func (s *search) explore(start pen, beam int) {
	const slot = widestBeam - 1 // costs are compared with their path's index in these bits
	var store [widestBeam]path
	paths := store[:beam]
	for i := range paths {
		paths[i] = path{drawing: never << 12, skipping: never << 12}
	}
	paths[0] = path{fg: start.fg.swatch(), bg: start.bg.swatch(), drawing: s.jump}
	s.strokes = append(s.strokes[:0], stroke{0, -1, start})
	best, byte, block, jump := int64(0), s.byte, s.block, s.jump
	for x := range s.samples {
		c, leader, before := &s.samples[x], &store[best&slot], best>>2
		worst := int64(-never << 20)
		best = never << 20
		for i := range paths {
			a := &paths[i]
			upper, lower := a.bg.miss(c.upper), a.bg.miss(c.lower)
			draw := min(upper+lower, min(upper, a.fg.miss(c.upper))+min(lower, a.fg.miss(c.lower))+block) + byte
			drawing, skipping := min(a.drawing, a.skipping)+draw, min(a.skipping, a.drawing+jump)+c.keep
			a.drawing, a.skipping = drawing, skipping
			cost := min(drawing, skipping)<<2 | int64(i)
			best, worst = min(best, cost), max(worst, cost+draw<<2)
		}
		if best>>2-before-c.perfect <= int64(kGate)*byte {
			continue
		}
		next, price := s.propose(x, leader)
		fg, bg := next.fg.swatch(), next.bg.swatch()
		upper, lower := bg.miss(c.upper), bg.miss(c.lower)
		draw := min(upper+lower, min(upper, fg.miss(c.upper))+min(lower, fg.miss(c.lower))+block) + byte
		cost := before + price + draw
		if cost+draw < worst>>2 && (worst&slot != best&slot || cost <= best>>2) {
			s.strokes = append(s.strokes, stroke{int32(x), leader.stroke, next})
			store[worst&slot] = path{fg, bg, cost, never << 12, int32(len(s.strokes) - 1)}
			best = min(best, cost<<2|worst&slot)
		}
	}
	s.chosen = append(s.chosen[:0], stroke{x: int32(len(s.samples))})
	for i := store[best&slot].stroke; i >= 0; i = s.strokes[i].parent {
		s.chosen = append(s.chosen, s.strokes[i])
	}
}

// propose returns the most promising pen for a path to change to at cell x, and what that costs.
func (s *search) propose(x int, from *path) (pen, int64) {
	upper, lower := s.samples[x].upper, s.samples[x].lower
	first, second := s.want[x].fg, s.want[x].bg
	if s.anyColor {
		// Lean towards the next cell where it is alike, since the pen must serve that too.
		ahead, near := &s.samples[min(x+1, len(s.samples)-1)], int64(kNear)*s.byte
		upper = upper.mix(ahead.upper, int((distance(upper, ahead.upper)-near)>>63)&(7+kRun))
		lower = lower.mix(ahead.lower, int((distance(lower, ahead.lower)-near)>>63)&(7+kRun))
		first, second = upper.ink(), lower.ink()
	}
	p := s.strokes[from.stroke].pen
	if distance(upper, lower) < int64(kFlat)*s.byte {
		if p.bg = second; s.anyColor {
			p.bg = upper.mix(lower, 8).ink()
		}
		return p, s.ink
	}
	// The pixel that the pen suits worse gets a new colour; the other keeps the one that serves it.
	byFg, byBg := from.fg.miss(lower)+lower.square(), from.bg.miss(lower)+lower.square()
	if f, b := from.fg.miss(upper)+upper.square(), from.bg.miss(upper)+upper.square(); min(f, b) < min(byFg, byBg) {
		first, second, byFg, byBg = second, first, f, b
	}
	switch {
	case min(byFg, byBg) > int64(kBoth)*s.byte:
		return pen{first, second}, 2 * (s.ink - s.byte)
	case byFg < byBg:
		return pen{p.fg, first}, s.ink
	}
	return pen{first, p.bg}, s.ink
}

// While it decides, a search keeps more in a shape.
const (
	skipped shape = 4 << iota
	drawAfterSkip
	skipAfterSkip
)

// decide finds each cell's shape under the chosen pens, or that it is better skipped. Signs are
// turned into bits without branching, since no branch here could be predicted.
func (s *search) decide() {
	samples, shapes := s.samples, s.shapes[:len(s.samples)]
	drawing, skipping, byte, block, jump := s.jump, int64(0), s.byte, s.block, s.jump
	x := 0
	for k := len(s.chosen) - 1; k > 0; k-- {
		fg, bg := s.chosen[k].fg.swatch(), s.chosen[k].bg.swatch()
		for end := int(s.chosen[k-1].x); x < end; x++ {
			c := &samples[x]
			upper, lower := bg.miss(c.upper), bg.miss(c.lower)
			upperGain, lowerGain := fg.miss(c.upper)-upper, fg.miss(c.lower)-lower
			gain := min(upperGain, 0) + min(lowerGain, 0) + block
			shapes[x] = (shape(upperGain>>63)&upperHalf|shape(lowerGain>>63)&lowerHalf)&shape(gain>>63) |
				shape((skipping-drawing)>>63)&drawAfterSkip | shape((skipping-drawing-jump)>>63)&skipAfterSkip
			drawing, skipping = min(drawing, skipping)+upper+lower+min(gain, 0)+byte, min(skipping, drawing+jump)+c.keep
		}
	}
	skip := shape((skipping-jump-drawing)>>63) & skipped
	for x := len(shapes) - 1; x >= 0; x-- {
		form := shapes[x]
		shapes[x] = form&fullBlock | skip
		skip = form >> 1 >> (skip >> 2) & skipped
	}
}

// refine makes each new colour the mean of the pixels that it paints. A colour that a stroke does
// not change, or that paints nothing, becomes noInk.
func (s *search) refine() {
	type pot struct {
		sum lanes
		n   uint32
	}
	var pots [8]pot // background, foreground, and from 4 on what is skipped
	settle := func(i *ink, before ink, p *pot) {
		changed := *i != before
		if *i = noInk; changed && p.n > 0 {
			*i, *p = p.sum.mean(p.n), pot{}
		}
	}
	for k := 1; k < len(s.chosen)-1; k++ {
		st, before := &s.chosen[k], &s.chosen[k+1]
		shapes := s.shapes[st.x:s.chosen[k-1].x]
		samples := s.samples[st.x:][:len(shapes)]
		for x, form := range shapes {
			upper, lower := &pots[form&(skipped|1)], &pots[form&skipped|form>>1&1]
			upper.sum, upper.n = upper.sum+samples[x].upper, upper.n+1
			lower.sum, lower.n = lower.sum+samples[x].lower, lower.n+1
		}
		settle(&st.bg, before.bg, &pots[0])
		settle(&st.fg, before.fg, &pots[1])
	}
}

func (s *search) write(w *writer, left, y int, screen []look) {
	p := w.pen
	for k := len(s.chosen) - 1; k > 0; k-- {
		st := s.chosen[k]
		if st.fg != noInk {
			p.fg = st.fg
		}
		if st.bg != noInk {
			p.bg = st.bg
		}
		inks := [2]ink{p.bg, p.fg}
		for x, end := int(st.x), int(s.chosen[k-1].x); x < end; x++ {
			if form := s.shapes[x]; form < skipped {
				w.moveTo(left+x, y)
				w.setPen(p)
				w.block(form)
				screen[x] = look{Pixels, inks[form&1], inks[form>>1&1]}
			}
		}
	}
}
