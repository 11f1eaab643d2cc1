package paint

import "cellblock/internal/reuse"

// An Effort is how much time is spent on a frame, such as on searching for savings. The zero value is the most.
type Effort uint8

// The efforts.
const (
	FullEffort Effort = iota
	LowEffort         // for a busy server
)

// Glyphs of cells in the model that hold neither text nor picture.
const (
	unknown     rune = -2 // never painted; may wait a frame if the budget is spent
	hole        rune = -3 // opened by a slide, in a colour that differs between terminals
	transparent rune = -4 // a space in the default background
)

// How many frames a cell must stay the same to be worth making exact: while others move, and when
// none does.
const (
	restFrames  = 8
	stillFrames = 2
)

// An Encoder turns frames into the bytes that show them on an xterm-like terminal whose
// auto-wrap is off and whose newlines are not translated. It keeps a model of the screen, so all its
// output must be delivered, in order. Between calls the cursor and the colours may be changed by others.
//
// It is a small video codec. Row by row it slides what is on screen to follow the motion, then finds
// what to repaint so as to minimise squared colour error + λ × bytes, with λ steered to meet the
// budget. Last it orders the repainting so that each colour is set once and used in many places.
type Encoder struct {
	Effort  Effort
	NoShift bool // never send ICH, DCH or ECH
	// Transparent paints only the text. Cells of picture become spaces in the default background,
	// through which an image under the text shows. Call Reset after changing it.
	Transparent bool
	Tears       bool // the terminal shows a frame as it arrives, for it lacks mode 2026
	Seams       bool // it takes blocks from a font, in which they may not reach the top of the cell
	// FillsWindow promises that the output is shown only in a window as wide as the frame.
	FillsWindow bool

	mode    Mode
	cols    int
	want    []termCell // the latest frame
	next    []termCell // a row of it, while it is loaded
	age     []uint8    // frames for which each cell of want has stayed the same, up to restFrames
	screen  []termCell // what the terminal shows
	moments []moments  // of each cell of want, if fitted
	changed int        // cells of the latest frame that differ from the one before
	fitted  bool
	rows    []rowState
	order   []int // of the rows: scattered, so that any few are a fair sample of the frame

	out     writer
	rate    rateControl
	slider  slider
	search  search
	draft   draft
	planner planner
	steps   []step
}

type rowState struct {
	changed int     // cells that differ from the frame before
	pending int     // cells that have changed since it was last painted, roughly
	unknown int     // cells never painted
	lambda  int     // at which it was last painted; 0 if it is exact
	density float64 // see rateControl

	from, to draftMark // its part of the draft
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
	e.load(f)
	e.reserve()
	e.out.erases = !e.NoShift && e.mode.Color <= TrueColor // GNU screen, with its 256 colours, erases to black
	if budget <= 0 || e.Transparent {
		e.out.restart(dst)
		e.sharpen(0, unlimited)
		return e.out.finish()
	}
	budget = min(budget, unlimited/2)
	limit := len(dst) + budget
	e.out.restart(e.approximate(dst, f, budget))
	if e.changed > 0 {
		e.sharpen(restFrames, limit)
	} else {
		e.sharpen(stillFrames, limit)
	}
	if len(e.out.buf) == len(dst) {
		e.sharpen(0, len(dst)+1)
	}
	return e.out.finish()
}

// Calm reports whether most of the latest frame was the same as the one before.
func (e *Encoder) Calm() bool { return e.changed <= len(e.want)/4 }

// Changed reports whether the latest frame differed at all from the one before.
func (e *Encoder) Changed() bool { return e.changed > 0 }

const unlimited = 1<<31 - 1

func (e *Encoder) resize(cols, rows int) {
	e.cols, e.rate = cols, rateControl{lambda: firstLambda}
	e.want, e.screen, e.age = reuse.Sized(e.want, cols*rows), reuse.Sized(e.screen, cols*rows), reuse.Sized(e.age, cols*rows)
	for i := range e.screen {
		e.want[i], e.screen[i] = termCell{glyph: unknown}, termCell{glyph: unknown}
	}
	e.rows, e.order = reuse.Sized(e.rows, rows), scatter(reuse.Sized(e.order, rows))
	for y := range e.rows {
		e.rows[y] = rowState{unknown: cols, density: firstDensity}
	}
	e.draft = draft{
		slides: reuse.Sized(e.draft.slides, rows*(cols/blockCells+2)), bytes: reuse.Sized(e.draft.bytes, 8*cols*rows),
		runBytes: firstRunBytes, slideBytes: firstSlideBytes,
	}
	e.out.cols, e.steps, e.next = cols, reuse.Sized(e.steps, cols), reuse.Sized(e.next, cols)
	e.search.resize(cols)
	e.slider.resize(cols)
}

// reserve holds the memory for searching and fitting only while the effort allows them. It is a
// third of what a player costs a server.
func (e *Encoder) reserve() {
	runs := len(e.want) / 4 // more than a usual frame has
	switch {
	case e.Effort == LowEffort:
		e.draft.runs, e.planner = nil, planner{}
		if !e.fitted {
			e.moments = nil
		}
	case cap(e.draft.runs) < runs:
		e.draft.runs = make([]run, 0, runs)
		e.planner.reserve(runs)
	}
}

func (e *Encoder) row(y int) (want, screen []termCell) {
	return e.want[y*e.cols:][:e.cols], e.screen[y*e.cols:][:e.cols]
}

// load takes f as what is wanted.
func (e *Encoder) load(f *Frame) {
	e.changed, e.fitted = 0, e.mode.direct() && e.mode.fine() && f.Scale > 1 && !e.Transparent
	if e.fitted {
		e.moments = reuse.Sized(e.moments, len(e.want))
	}
	for y := range e.rows {
		e.reduceRow(f, y)
		changed := update(e.want[y*e.cols:], e.age[y*e.cols:], e.next)
		row := &e.rows[y]
		row.changed, e.changed = changed, e.changed+changed
		if changed > 0 {
			row.lambda, row.pending = unlimited, max(row.pending, changed)
		}
	}
}

// reduceRow leaves a row of f in e.next, as the terminal is to show it.
func (e *Encoder) reduceRow(f *Frame, y int) {
	next, at := e.next, y*e.cols
	text := f.text[at:][:len(next)]
	reduced := true // the picture, if not the text
	switch {
	case e.Transparent:
		reuse.Fill(next, termCell{glyph: transparent})
	case e.fitted:
		for x := range next {
			next[x] = f.fit(x, y, &e.moments[at+x])
		}
	case e.mode.direct() && f.Scale == 1:
		upper, lower := f.Plane[2*at:][:len(next)], f.Plane[2*at+e.cols:][:len(next)]
		for x := range next {
			next[x] = termCell{halves, Ink(upper[x] & 0xffffff), Ink(lower[x] & 0xffffff)}
		}
	default:
		reduced = false
	}
	for x := range next {
		if !reduced || text[x].Glyph != Pixels {
			next[x] = e.mode.reduce(f, x, y)
		}
	}
}

// update copies next over want, ages the cells that stay the same, and counts those that do not.
func update(want []termCell, age []uint8, next []termCell) (changed int) {
	want, age = want[:len(next)], age[:len(next)]
	for x := range next {
		was, is := &want[x], &next[x]
		// All ones if the cell is the same. At the edges of moving things a branch would often be mispredicted.
		same := (int64(uint32(was.glyph^is.glyph)|uint32(was.fg^is.fg)|uint32(was.bg^is.bg)) - 1) >> 63
		*was, age[x] = *is, uint8(min(int64(age[x])+1, restFrames)&same)
		changed += int(1 + same)
	}
	return changed
}

func (e *Encoder) paintExact(x, y int) {
	i := y*e.cols + x
	e.screen[i] = e.want[i]
	if e.want[i].glyph != Tail {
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
			shown = termCell{}
		}
		if want.picture() {
			sum += want.target().errorOf(want.split(), shown)
		}
	}
	return float64(sum) / float64(24*max(len(e.want), 1))
}
