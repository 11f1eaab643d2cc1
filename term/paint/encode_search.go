package paint

import "cellblock/internal/reuse"

// A sample is one cell of the stretch being searched.
type sample struct {
	target
	exact  int64 // the relative error of its own colours
	keep   int64 // the relative error of what the screen shows
	drawn  int64 // that of the shape chosen, plus its bytes
	pen    pen   // chosen
	shape  shape // chosen, with the flags below
	shaded bool
}

// What a search keeps in a sample's shape.
const (
	newPen        shape = 8 << iota
	drawAfterSkip       // if it is drawn, the cell before is best skipped
	skipAfterSkip       // and if it is skipped
)

// A span is cells that a search has chosen to paint in one pen.
type span struct{ from, to int }

// A search paints a stretch of pixel cells cheaply. A cell can be kept, or written as a space or a
// block in the pen's two colours, so the real choice is where to change the pen, and to what.
type search struct {
	prices
	breadth
	samples []sample
	spans   []span
	moments []moments // of the stretch, if there are any
}

func (s *search) resize(cols int) {
	s.samples, s.spans = reuse.Sized(s.samples, cols), reuse.Sized(s.spans, cols+1)
}

// choose finds the spans that bring screen towards want, starting with some pen. They last until the next call.
func (s *search) choose(start pen, want, screen []termCell) []span {
	s.measure(want, screen)
	return s.listSpans(s.walk(start, want))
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

// walk goes along the stretch and changes the pen wherever that soon pays. Which cells to draw and
// which to skip is a Viterbi search with two states. It returns 1 if the last cell is skipped.
func (s *search) walk(now pen, want []termCell) (skipped int) {
	fg, bg := now.fg.refColor(), now.bg.refColor()
	drawing, skipping, badly := s.jump, int64(0), s.badly*s.byte
	for x := range s.samples {
		c := &s.samples[x]
		before := min(drawing, skipping)
		flags := shape((skipping-drawing)>>63)&drawAfterSkip | shape((skipping-drawing-s.jump)>>63)&skipAfterSkip
		skipping = min(skipping, drawing+s.jump) + c.keep
		form, draw := s.fit(fg, bg, c.target, c.shaded)
		if asIs := min(draw+s.byte, skipping-before); asIs-c.exact > badly {
			next, price := s.propose(now, fg, bg, want[x:])
			price -= min(drawing-before, s.afterSkip)
			nextFg, nextBg := next.fg.refColor(), next.bg.refColor()
			nextForm, nextDraw := s.fit(nextFg, nextBg, c.target, c.shaded)
			if asIs-nextDraw-s.byte+s.gainAhead(s.samples[x+1:], fg, bg, nextFg, nextBg) > price {
				// Only a little of the price counts against drawing this cell, since the pen will serve others too.
				now, fg, bg, form, draw, before = next, nextFg, nextBg, nextForm|newPen, nextDraw, before+price/4
			}
		}
		c.drawn, c.pen, c.shape = draw+s.byte, now, form|flags
		drawing = before + c.drawn
	}
	return int(uint64(skipping-s.jump-drawing) >> 63)
}

// gainAhead is what a change of pen saves in the cells that follow. None costs more than keeping it,
// or than changing the pen again there.
func (s *search) gainAhead(following []sample, fg, bg, nextFg, nextBg refColor) (gain int64) {
	for i := range following[:min(len(following), s.cellsAhead)] {
		c := &following[i]
		_, draw := s.fit(fg, bg, c.target, c.shaded)
		_, nextDraw := s.fit(nextFg, nextBg, c.target, c.shaded)
		most := min(c.keep, c.exact+s.both*3/4) - s.byte
		gain += min(draw, most) - min(nextDraw, most)
	}
	return gain
}

// listSpans goes back from the last cell.
func (s *search) listSpans(skipped int) []span {
	const longest = 256 // cells, so that their sum fits in lanes
	for x := 0; x < len(s.samples); x += longest {
		s.samples[x].shape |= newPen
	}
	n, to := len(s.spans)-1, len(s.samples)
	for x := to - 1; x >= 0; x-- {
		// Every cell writes the span in hand, and only one that ends it moves on: no branch to mispredict.
		flags := s.samples[x].shape
		from, ends := x+skipped, skipped|int(flags/newPen&1)
		s.spans[n] = span{from, to}
		n -= ends & int(uint(from-to)>>63)
		to -= ends * (to - x)
		skipped = int(flags / drawAfterSkip >> skipped & 1)
	}
	return s.spans[n+1:]
}
