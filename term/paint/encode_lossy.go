package paint

// A method is a way of painting picture within a budget.
type method uint8

const (
	byRamp   method = iota // for modes in which each cell has a character of its own
	greedily               // when time is scarcer than bytes
	byRow                  // search each row; for palettes, whose colours are short
	byColor                // search each row, then plan across rows
)

func (e *Encoder) method(budget int) method {
	p := e.prices(1)
	ample := int(p.ink/p.byte) * 5 / 8 // bytes a cell at which a search no longer gains anything to be seen
	if e.fitted {
		ample = ample * 8 / 5 // finer cells differ more from their neighbours
	}
	switch {
	case e.mode.Glyphs == ASCII || e.mode.Color == NoColor:
		return byRamp
	case e.Effort == LowEffort || budget >= ample*len(e.want):
		return greedily
	case p.anyColor:
		return byColor
	}
	return byRow
}

// A breadth is how widely the encoder looks for savings.
type breadth struct {
	reach      int     // columns to either side of the hint, for slides
	badly      int64   // bytes' worth of error in a cell, from which another pen is tried
	spread     float64 // bytes' worth of error in an eighth of a cell, within which runs are offered a colour
	mostRuns   int     // that are planned together
	cellsAhead int     // by which a change of pen is judged
	runsAhead  int     // for the nearest to the cursor
}

func (e *Encoder) breadthFor(m method, budget int) breadth {
	b := breadth{reach: maxReach, badly: 5, spread: 0.8, mostRuns: 1800, cellsAhead: 1, runsAhead: 16}
	switch {
	case m < byRow:
		b.reach = 1
	case m == byRow:
		b.cellsAhead = 6 // no planner will find another use for a pen
	case e.fitted:
		b.mostRuns = 600 // fitting has taken time already, and this costs fine glyphs only 0.1 dB
	case m == byColor && budget >= len(e.want)*5/2:
		// Work grows with the bytes, and the picture is good enough by now to spare 0.2 dB.
		b = breadth{reach: 3, badly: 7, spread: 0.55, mostRuns: 1200, cellsAhead: 1, runsAhead: 6}
	}
	return b
}

// A draft is a frame whose rows have been decided, in scattered order, and not yet sent.
type draft struct {
	slides     []slide
	bytes      []byte // text, and any picture that is not left to the planner
	runs       []run
	glyphBytes int     // in the runs
	runBytes   float64 // what else a run has lately come to
	slideBytes float64 // and a slide
}

// A draftMark is a place in each of a draft's lists.
type draftMark struct{ slides, bytes, runs int }

func (d *draft) end() draftMark { return draftMark{len(d.slides), len(d.bytes), len(d.runs)} }

// size is about how many bytes it will take.
func (d *draft) size() int {
	return len(d.bytes) + d.glyphBytes + int(d.runBytes*float64(len(d.runs))+d.slideBytes*float64(len(d.slides)))
}

// approximate repaints the rows that have changed, or that were painted more coarsely than can now
// be afforded.
func (e *Encoder) approximate(dst []byte, f *Frame, budget int) []byte {
	d, method := &e.draft, e.method(budget)
	e.search.breadth = e.breadthFor(method, budget)
	e.slider.begin(f, e.search.reach)
	finest := finestLambda
	if e.Effort == LowEffort {
		finest = busyLambda
	}
	cover := e.cols
	if e.out.erases && method == byColor {
		cover = min(cover, firstRunBytes)
	}
	e.rate.begin(e.rows, e.cols, cover, budget, finest)
	aim := budget - budget/450 // misses are more often over than under
	d.slides, d.bytes, d.runs, d.glyphBytes = d.slides[:0], d.bytes[:0], d.runs[:0], 0
	for i := range e.order {
		y := e.order[(i+e.rate.frames)%len(e.order)]
		row := &e.rows[y]
		row.from = d.end()
		if e.rate.due(row) {
			before := d.size()
			lambda := e.rate.next(aim - before)
			e.out.restart(d.bytes)
			moving := row.changed > e.cols/8 && y >= f.Moving.Min.Y && y < f.Moving.Max.Y
			// With bytes to spare, slides only take time, and a terminal that tears shows them half done.
			spareBytes := lambda == finest && (e.Effort == LowEffort || e.Tears)
			if moving && lambda < coarsestLambda && !e.NoShift && !spareBytes {
				want, screen := e.row(y)
				d.slides = e.slider.slide(d.slides, want, screen, lambda)
			}
			e.paintRow(y, lambda, method)
			d.bytes = e.out.finish()
			e.rate.spent(row, lambda, d.size()-before)
		}
		row.to = d.end()
	}
	e.rate.end()
	return e.send(dst, len(dst)+budget+budget/12) // the pacer takes a small excess out of the next frame
}

// paintRow writes the text of a row exactly and its picture approximately.
func (e *Encoder) paintRow(y, lambda int, method method) {
	want, screen := e.row(y)
	s := &e.search
	s.prices = e.prices(lambda)
	if method == byColor {
		s.ink, s.both, s.afterSkip, s.tolerable = newRunBytes*s.byte, (newRunBytes+3)*s.byte, moveBytes*s.byte, 0
	}
	for x := 0; x < len(want); x++ {
		if want[x] == screen[x] {
			continue
		}
		if !want[x].picture() {
			e.paintExact(x, y)
			continue
		}
		end := x + 1
		for end < len(want) && want[end].picture() {
			end++
		}
		for want[end-1] == screen[end-1] {
			end--
		}
		s.moments = nil
		if e.fitted {
			s.moments = e.moments[y*e.cols:][x:end]
		}
		switch want, screen := want[x:end], screen[x:end]; method {
		case byRamp:
			paintRamp(&e.out, x, y, want, screen, &s.prices)
		case greedily:
			paintGreedily(&e.out, x, y, want, screen, &s.prices)
		case byRow:
			for _, span := range s.choose(e.out.pen, want, screen) {
				e.paintRun(x+span.from, x+span.to, y, s.samples[span.from].pen, &s.prices)
			}
		case byColor:
			runs, glyphBytes := s.gather(e.draft.runs, x, y, want, screen, e.out.erases)
			e.draft.runs, e.draft.glyphBytes = runs, e.draft.glyphBytes+glyphBytes
		}
		x = end - 1
	}
}

// send appends the draft from the top down, planning its runs in bands of rows. Wide bands save the
// most, but planning time grows as their square, and a terminal that tears shows one half painted.
func (e *Encoder) send(dst []byte, limit int) []byte {
	const tearingRows = 8
	d, p := &e.draft, &e.planner
	prices := e.prices(max(int(e.rate.lambda), finestLambda))
	share := max(len(d.runs)/(1+len(d.runs)/e.search.mostRuns), 1)
	top, slideBytes, runBytes := 0, 0, 0
	p.runs = p.runs[:0]
	for y, row := range e.rows {
		p.runs = append(p.runs, d.runs[row.from.runs:row.to.runs]...)
		if len(p.runs) < share && y < len(e.rows)-1 && (!e.Tears || (y+1)%tearingRows != 0) {
			continue
		}
		e.out.restart(dst)
		e.sendSlides(top, y+1)
		slideBytes += len(e.out.buf) - len(dst)
		dst = e.out.buf
		for _, row := range e.rows[top : y+1] {
			dst = append(dst, d.bytes[row.from.bytes:row.to.bytes]...)
		}
		if len(p.runs) > 0 {
			p.plan(int(prices.byte), e.search.spread)
			e.out.restart(dst)
			e.paintPasses(p, &prices, limit)
			runBytes += len(e.out.finish()) - len(dst)
			dst = e.out.buf
		}
		top, p.runs = y+1, p.runs[:0]
	}
	if len(d.slides) > len(e.rows)/2 {
		d.slideBytes = float64(slideBytes) / float64(len(d.slides))
	}
	if len(d.runs) > len(e.rows) {
		lately := float64(runBytes-d.glyphBytes) / float64(len(d.runs))
		if len(dst) > limit {
			lately *= 1.15 // some were left out
		}
		d.runBytes += (lately - d.runBytes) * 2 / 3
	}
	return dst
}

// sendSlides sends the slides of some rows: the first of each row, then the second of each, and so on.
// Rows slide at much the same columns, so the cursor mostly has just a line to go down.
func (e *Encoder) sendSlides(top, bottom int) {
	for rank, more := 0, true; more; rank++ {
		more = false
		for y := top; y < bottom; y++ {
			row := &e.rows[y]
			if row.from.slides+rank >= row.to.slides {
				continue
			}
			if e.out.y < 0 {
				e.setSlideBackground(top, bottom)
			}
			e.out.slide(e.draft.slides[row.from.slides+rank], y)
			more = true
		}
	}
}

// setSlideBackground sets the colour of the cells that the slides of some rows open. DCH opens them at the
// window's right edge, which must stay blank if it is beyond the frame. But a terminal that tears shows
// them until they are painted, so there they take the mean colour of what is to come.
func (e *Encoder) setSlideBackground(top, bottom int) {
	var sum colorSum
	for y := top; y < bottom && e.Tears && e.FillsWindow && e.mode.Color != NoColor; y++ {
		want, _ := e.row(y)
		for _, s := range e.draft.slides[e.rows[y].from.slides:e.rows[y].to.slides] {
			sum.add(part{mean: Ink(want[s.at].mean()).lanes(), n: 1})
		}
	}
	if sum.n == 0 {
		e.out.resetPen()
	} else {
		e.out.setPen(pen{noInk, e.mode.ink(sum.sum.mean(sum.n).RGB())})
	}
}
