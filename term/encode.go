package term

import "slices"

// An Effort is how hard an Encoder searches for savings. The zero value searches hardest.
type Effort uint8

// The efforts.
const (
	FullEffort Effort = iota
	LowEffort         // for a busy server
)

// Glyphs of cells in the model whose contents are not known.
const (
	unknown rune = -2 // never painted; may wait a frame if the budget is spent
	hole    rune = -3 // opened by a slide, in a colour that differs between terminals
)

// How many frames a cell must stay the same to be worth making exact: while others move, and when
// none does.
const (
	restFrames  = 8
	stillFrames = 2
)

// An Encoder turns frames into the bytes that show them on an xterm-like terminal whose
// auto-wrap is off. It keeps a model of the screen, so all its output must be delivered, in order.
// Between calls the cursor and the colours may be changed by others.
//
// It is a small video codec. Row by row it slides what is on screen to follow the motion, then
// repaints so as to minimise squared colour error + λ × bytes, with λ steered to meet the budget.
type Encoder struct {
	Effort  Effort
	NoShift bool // never send ICH or DCH

	mode   Mode
	cols   int
	want   []look  // the latest frame
	age    []uint8 // frames for which each cell of want has stayed the same, up to restFrames
	screen []look  // what the terminal shows
	rows   []rowState
	order  []int  // of the rows: scattered, so that any few are a fair sample of the frame
	draft  []byte // the rows' bytes, in that order

	out    writer
	rate   rateControl
	search search
	slider slider
}

type rowState struct {
	changed int     // cells that differ from the frame before
	owed    int     // cells that have changed since it was last painted, roughly
	unknown int     // cells never painted
	lambda  int     // at which it was last painted; 0 if it is exact
	density float64 // see rateControl

	start, end int // in the draft
}

// NewEncoder returns an encoder for a terminal whose contents are unknown.
func NewEncoder(mode Mode) *Encoder { return &Encoder{mode: mode, out: writer{mode: mode}} }

// Reset forgets what the terminal shows. A frame of a new size does so too.
func (e *Encoder) Reset() { e.rows = e.rows[:0] }

// Encode appends the bytes that bring the terminal towards f: about budget of them at most, or as
// many as it takes to be exact if budget is 0. Text is exact whatever the budget. A picture that
// rests is sharpened call by call, and Encode appends nothing if and only if it is exact.
func (e *Encoder) Encode(dst []byte, f *Frame, budget int) []byte {
	if e.cols != f.Cols || len(e.rows) != f.Rows {
		e.resize(f.Cols, f.Rows)
	}
	moved := e.load(f)
	if budget <= 0 {
		e.out.restart(dst)
		e.sharpen(0, unlimited)
		return e.out.buf
	}
	budget = min(budget, unlimited/2)
	limit := len(dst) + budget
	e.out.restart(e.approximate(dst, f, budget))
	if moved {
		e.sharpen(restFrames, limit)
	} else {
		e.sharpen(stillFrames, limit)
	}
	if len(e.out.buf) == len(dst) {
		e.sharpen(0, len(dst)+1)
	}
	return e.out.buf
}

const unlimited = 1<<31 - 1

func resized[T look | uint8 | int | rowState | sample | shape | stroke | block | slide](s []T, n int) []T {
	return slices.Grow(s[:0], n)[:n]
}

func (e *Encoder) resize(cols, rows int) {
	e.cols, e.rate = cols, rateControl{lambda: firstLambda}
	e.want, e.screen, e.age = resized(e.want, cols*rows), resized(e.screen, cols*rows), resized(e.age, cols*rows)
	for i := range e.screen {
		e.want[i], e.screen[i] = look{glyph: unknown}, look{glyph: unknown}
	}
	e.rows, e.order = resized(e.rows, rows), scatter(resized(e.order, rows))
	for y := range e.rows {
		e.rows[y] = rowState{unknown: cols, density: firstDensity}
	}
	e.draft = resized(e.draft, 8*cols*rows)
	e.search.resize(cols)
	e.slider.resize(cols)
}

func (e *Encoder) row(y int) (want, screen []look) {
	return e.want[y*e.cols:][:e.cols], e.screen[y*e.cols:][:e.cols]
}

// load takes f as what is wanted, and reports whether any of it is new.
func (e *Encoder) load(f *Frame) (moved bool) {
	direct := e.mode.direct()
	for y := range e.rows {
		cells := f.Row(y)
		want, age := e.want[y*e.cols:][:len(cells)], e.age[y*e.cols:][:len(cells)]
		changed := 0
		for x, c := range cells {
			l := look{c.Glyph, ink(c.Fg), ink(c.Bg)}
			if !direct {
				l = e.mode.reduce(f, x, y)
			}
			if l == want[x] {
				age[x] = min(age[x]+1, restFrames)
			} else {
				want[x], age[x] = l, 0
				changed++
			}
		}
		row := &e.rows[y]
		if row.changed = changed; changed > 0 {
			row.lambda, row.owed, moved = unlimited, max(row.owed, changed), true
		}
	}
	return moved
}

// approximate repaints the rows that have changed, or that were painted more coarsely than can now
// be afforded. It takes them in scattered order but appends them from the top down, since a terminal
// that shows half a frame should show one tear, not a comb.
func (e *Encoder) approximate(dst []byte, f *Frame, budget int) []byte {
	// Searching is for when bytes are scarcer than time.
	ample := int(e.mode.prices(1).ink) * 5 / 8 // bytes a cell
	thorough, reach := e.Effort == FullEffort && budget < ample*len(e.want), 1
	if thorough {
		reach = maxReach
	}
	e.slider.begin(f, reach)
	e.rate.begin(e.rows, e.cols, budget)
	e.draft = e.draft[:0]
	for i := range e.order {
		y := e.order[(i+e.rate.frames)%len(e.order)]
		row := &e.rows[y]
		if row.start = len(e.draft); e.rate.due(row) {
			lambda := e.rate.next(budget - len(e.draft))
			e.out.restart(e.draft)
			if row.changed > e.cols/8 && lambda < coarsestLambda && !e.NoShift && y >= f.Moving.Min.Y && y < f.Moving.Max.Y {
				want, screen := e.row(y)
				e.slider.slide(&e.out, y, want, screen, lambda)
			}
			e.paintRow(y, lambda, thorough)
			e.draft = e.out.buf
			e.rate.spent(row, lambda, len(e.draft)-row.start)
		}
		row.end = len(e.draft)
	}
	e.rate.end()
	for _, row := range e.rows {
		dst = append(dst, e.draft[row.start:row.end]...)
	}
	return dst
}

// paintRow writes the text of a row exactly and its picture approximately.
func (e *Encoder) paintRow(y, lambda int, thorough bool) {
	want, screen := e.row(y)
	e.search.prices = e.mode.prices(lambda)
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
		switch want, screen := want[x:end], screen[x:end]; {
		case e.mode.Glyphs == ASCII || e.mode.Color == NoColor:
			paintRamp(&e.out, x, y, want, screen, &e.search.prices)
		case thorough:
			e.search.paint(&e.out, x, y, want, screen)
		default:
			paintGreedily(&e.out, x, y, want, screen, &e.search.prices)
		}
		x = end - 1
	}
	e.out.sendSlides(e.cols, y)
}

func (e *Encoder) paintExact(x, y int) {
	i := y*e.cols + x
	if e.screen[i] = e.want[i]; e.want[i].glyph != Tail {
		e.out.moveTo(x, y)
		e.out.exact(e.want[i])
	}
}

// sharpen makes exact the cells of at least some age, until the output is limit bytes long.
func (e *Encoder) sharpen(minAge uint8, limit int) {
	for y := range e.rows {
		if e.rows[y].lambda == 0 || minAge > 0 && e.rows[y].changed > e.cols*3/4 {
			continue
		}
		want, screen := e.row(y)
		age, exact := e.age[y*e.cols:][:len(want)], true
		for x := range want {
			switch {
			case want[x] == screen[x]:
			case age[x] < minAge:
				exact = false
			case len(e.out.buf) >= limit:
				return
			default:
				e.paintExact(x, y)
			}
		}
		if exact {
			e.rows[y] = rowState{density: e.rows[y].density}
		}
	}
}

// MeanSquaredError is how far the terminal is from the last frame, for one colour channel of one
// pixel. What the mode itself cannot show is not counted, and cells never painted count as black.
func (e *Encoder) MeanSquaredError() float64 {
	var sum int64
	for i, want := range e.want {
		shown := e.screen[i]
		if shown.glyph == unknown {
			shown = look{}
		}
		if want.picture() {
			sum += want.impression().errorOf(shown)
		}
	}
	return float64(sum) / float64(6*max(len(e.want), 1))
}
