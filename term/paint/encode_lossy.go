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
	p := e.mode.prices(1)
	ample := int(p.ink) * 5 / 8 // bytes a cell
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

// A draft is a frame whose rows have been decided, in scattered order, and not yet sent.
type draft struct {
	bytes      []byte // slides, text, and any picture that is not left to the planner
	runs       []run
	glyphBytes int     // in the runs
	runBytes   float64 // what else a run has lately come to
}

// size is about how many bytes it will take.
func (d *draft) size() int { return len(d.bytes) + d.glyphBytes + int(d.runBytes*float64(len(d.runs))) }

// approximate repaints the rows that have changed, or that were painted more coarsely than can now
// be afforded.
func (e *Encoder) approximate(dst []byte, f *Frame, budget int) []byte {
	d, method, reach := &e.draft, e.method(budget), 1
	if method >= byRow {
		reach = maxReach
	}
	e.slider.begin(f, reach)
	finest := finestLambda
	if e.Effort == LowEffort {
		finest = busyLambda
	}
	e.rate.begin(e.rows, e.cols, budget, finest)
	aim := budget - budget/150 // misses are more often over than under
	d.bytes, d.runs, d.glyphBytes = d.bytes[:0], d.runs[:0], 0
	for i := range e.order {
		y := e.order[(i+e.rate.frames)%len(e.order)]
		row := &e.rows[y]
		row.bytes[0], row.runs[0] = len(d.bytes), len(d.runs)
		if e.rate.due(row) {
			before := d.size()
			lambda := e.rate.next(aim - before)
			e.out.restart(d.bytes)
			if row.changed > e.cols/8 && lambda < coarsestLambda && !e.NoShift && y >= f.Moving.Min.Y && y < f.Moving.Max.Y {
				want, screen := e.row(y)
				e.slider.slide(&e.out, y, want, screen, lambda)
			}
			e.paintRow(y, lambda, method)
			d.bytes = e.out.buf
			e.rate.spent(row, lambda, d.size()-before)
		}
		row.bytes[1], row.runs[1] = len(d.bytes), len(d.runs)
	}
	e.rate.end()
	return e.send(dst, len(dst)+budget+budget/12)
}

// paintRow writes the text of a row exactly and its picture approximately.
func (e *Encoder) paintRow(y, lambda int, method method) {
	want, screen := e.row(y)
	s := &e.search
	if s.prices = e.mode.prices(lambda); method == byColor {
		s.ink, s.both, s.jump = newRunBytes*s.byte, (newRunBytes+3)*s.byte, 3*s.byte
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
		switch want, screen := want[x:end], screen[x:end]; method {
		case byRamp:
			paintRamp(&e.out, x, y, want, screen, &s.prices)
		case greedily:
			paintGreedily(&e.out, x, y, want, screen, &s.prices)
		case byRow:
			s.paint(&e.out, x, y, want, screen)
		case byColor:
			runs, glyphBytes := s.gather(e.draft.runs, x, y, want, screen)
			e.draft.runs, e.draft.glyphBytes = runs, e.draft.glyphBytes+glyphBytes
		}
		x = end - 1
	}
	e.out.sendSlides(e.cols, y)
}

// send appends the draft from the top down, planning its runs in bands of rows. Wide bands save the
// most, but planning time grows as their square, and a terminal that tears shows one half painted.
func (e *Encoder) send(dst []byte, limit int) []byte {
	const mostRuns, tearingRows = 1200, 8
	d, p, start := &e.draft, &e.planner, len(dst)
	prices := e.mode.prices(max(int(e.rate.lambda), finestLambda))
	share := len(d.runs) / (1 + len(d.runs)/mostRuns)
	p.runs = p.runs[:0]
	for y, row := range e.rows {
		dst = append(dst, d.bytes[row.bytes[0]:row.bytes[1]]...)
		p.runs = append(p.runs, d.runs[row.runs[0]:row.runs[1]]...)
		if len(p.runs) > 0 && (len(p.runs) >= share || y == len(e.rows)-1 || e.Tears && (y+1)%tearingRows == 0) {
			p.plan(int(prices.byte))
			e.out.restart(dst)
			e.paintPasses(p, &prices, limit)
			dst, p.runs = e.out.buf, p.runs[:0]
		}
	}
	if len(d.runs) > len(e.rows) {
		lately := float64(len(dst)-start-len(d.bytes)-d.glyphBytes) / float64(len(d.runs))
		if len(dst) > limit {
			lately *= 1.15 // some were left out
		}
		d.runBytes += (lately - d.runBytes) * 2 / 3
	}
	return dst
}
