package paint

import (
	"math"

	"cellblock/internal/reuse"
)

// What the planner reckons with, in bytes' worth, by trial.
const (
	newRunBytes    = 8  // a run, of which some get a colour of their own and all a move of the cursor
	shareOneColor  = 10 // error that a run of one colour bears to share a pen
	shareTwoColors = 15
	keepOneColor   = 12  // error that a run bears so that the pen changes one colour for it, not two
	moveBytes      = 5   // about what it takes to get to a run
	urgentBytes    = 100 // gain, as at a hole or old text, that is taken even if the frame has turned out too long
)

// firstRunBytes is the guess at what a run takes besides its glyphs, until some have been sent.
const firstRunBytes = 17

// A planner orders runs by colour instead of by place. A new colour takes 17 bytes and moving the
// cursor about 7, and most colours are wanted in many places, so each pen goes round all the runs
// that it suits. That is a pass. From one pass to the next, only one colour changes if that can be.
type planner struct {
	runs   []run
	costs  []int32 // for each run, its error in its pass, or what it would bear
	passes []pass
	sums   []colorSum // one for each colour that is set

	// The runs' parts by brightness, so that a colour is tried only on those near it.
	entries []entry
	owners  []owner                       // of each entry
	buckets [3*255>>bucketShift + 2]int32 // where each brightness starts in entries
	reach   int                           // in buckets

	byte       int32
	colors     [2]refColor // of the pen now
	now        pass
	candidates [2][]candidate // for each of those colours
	hits       []int32
}

const bucketShift = 3

// bucketOf sums the channels, as a dot product with (1, 1, 1).
func bucketOf(l lanes) int { return int(l*eachLane>>44) >> bucketShift }

type pass struct {
	sums  [2]int32
	first int32 // run
}

// An entry is a part, as the inner loop needs it. A colour is near enough if n times its relError is under
// the limit, which may lag behind a fall in the run's cost.
type entry struct {
	mean     lanes
	n, limit int32
}

type owner struct{ run, side int32 }

// A candidate for the next pass is a run without a pass, one of whose sides suits a colour of the pen.
type candidate struct{ run, side, cost int32 }

func (p *planner) reserve(runs int) {
	p.runs, p.costs, p.passes, p.sums = reuse.Sized(p.runs, runs), reuse.Sized(p.costs, runs), reuse.Sized(p.passes, runs), reuse.Sized(p.sums, runs)
	p.entries, p.owners, p.hits = reuse.Sized(p.entries, 2*runs), reuse.Sized(p.owners, 2*runs), reuse.Sized(p.hits, 2*runs)
	p.candidates = [2][]candidate{reuse.Sized(p.candidates[back], runs/4), reuse.Sized(p.candidates[front], runs/4)}
}

// plan gives each of p.runs a pass.
func (p *planner) plan(byteCost int, spread float64) {
	p.sortByBrightness()
	// Brightness is r+g+b, so colours a squared distance d apart differ in it by up to √(3d).
	p.byte, p.reach = int32(byteCost), int(math.Sqrt(3*spread*float64(byteCost))/(1<<bucketShift)+0.5)
	p.sums, p.passes, p.candidates = p.sums[:0], p.passes[:0], [2][]candidate{p.candidates[back][:0], p.candidates[front][:0]}
	p.colors, p.now = [2]refColor{noInk.refColor(), noInk.refColor()}, pass{[2]int32{none, none}, none}
	// Runs of two colours go first, since those of one can often come along with them.
	for i := range p.runs {
		if r := &p.runs[i]; r.pass == none && r.parts[front].n > 0 {
			p.colors[back] = noInk.refColor()
			p.setColor(front, r.parts[front].mean)
			for next, kept := (candidate{int32(i), front, 0}), int32(front); next.run != none; next, kept = p.bestCandidate() {
				p.addPass(next, kept)
			}
		}
	}
	for i := range p.runs {
		if p.runs[i].pass == none {
			p.addPass(candidate{int32(i), front, 0}, front)
		}
	}
	for i := len(p.runs) - 1; i >= 0; i-- {
		r := &p.runs[i]
		in := &p.passes[r.pass]
		if p.costs[i] < r.maxError && r.gain < p.costs[i]+moveBytes*p.byte {
			continue // in the pen that it shares, it is no longer worth the way there
		}
		r.next, in.first = in.first, int32(i)
		for side, q := range &r.parts {
			if q.n > 0 {
				p.sums[in.sums[int32(side)^r.swapped]].add(q)
			}
		}
	}
}

func (p *planner) sortByBrightness() {
	clear(p.buckets[:])
	p.costs = reuse.Sized(p.costs, len(p.runs))
	for i := range p.runs {
		p.costs[i] = p.runs[i].maxError
		for _, q := range &p.runs[i].parts {
			p.buckets[bucketOf(q.mean)] += min(q.n, 1)
		}
	}
	for i := 1; i < len(p.buckets); i++ {
		p.buckets[i] += p.buckets[i-1]
	}
	parts := int(p.buckets[len(p.buckets)-1])
	p.entries, p.owners, p.hits = reuse.Sized(p.entries, parts), reuse.Sized(p.owners, parts), reuse.Sized(p.hits, parts)
	for i := range p.runs {
		for side, q := range &p.runs[i].parts {
			if at := &p.buckets[bucketOf(q.mean)]; q.n > 0 {
				*at--
				p.entries[*at], p.owners[*at] = entry{q.mean, q.n, p.costs[i] - q.n*q.square}, owner{int32(i), int32(side)}
			}
		}
	}
}

// bestCandidate is the run to change the pen for next, and which side of the pen it can keep.
func (p *planner) bestCandidate() (best candidate, kept int32) {
	best = candidate{run: none, cost: keepOneColor * p.byte}
	for side := range p.candidates {
		for _, l := range p.candidates[side] {
			if l.cost < best.cost && p.runs[l.run].pass == none {
				best, kept = l, int32(side)
			}
		}
	}
	return best, kept
}

// addPass changes the side of the pen that is not kept to the colour that a candidate still lacks.
func (p *planner) addPass(l candidate, kept int32) {
	r := &p.runs[l.run]
	p.setColor(kept^1, r.parts[l.side^1].mean)
	r.pass, r.swapped = int32(len(p.passes)), l.side^kept
	p.passes = append(p.passes, p.now)
}

// setColor sets a side of the pen. The coming pass takes every run that the pen now suits better than
// any before it did.
func (p *planner) setColor(side int32, color lanes) {
	s, bucket := color.refColor(), bucketOf(color)
	p.colors[side], p.now.sums[side], p.sums = s, int32(len(p.sums)), append(p.sums, colorSum{})
	from, to := p.buckets[max(bucket-p.reach, 0)], p.buckets[min(bucket+p.reach+1, len(p.buckets)-1)]
	entries, owners := p.entries[from:to], p.owners[from:to]
	hits := nearEntries(p.hits, entries, s)
	candidates, n := reuse.Sized(p.candidates[side], len(hits)), int32(0)
	kept, pass := p.colors[side^1], int32(len(p.passes))
	for _, i := range hits {
		e := owners[i]
		r, least := &p.runs[e.run], &p.costs[e.run]
		own, other := &r.parts[e.side&1], &r.parts[e.side&1^1]
		cost := own.errorIn(s) + int64(r.flip*(e.side^side))
		// These choices cannot be predicted, so they are made by masks, which are all ones for yes.
		gain := cost + other.errorIn(kept) - int64(*least)
		better := int32(gain >> 63)
		*least += int32(gain) & better
		entries[i].limit = *least - own.n*own.square
		r.pass += (pass - r.pass) & better
		r.swapped ^= (r.swapped ^ e.side ^ side) & better
		// A colour that many pixels want makes the better next pen.
		candidates[n] = candidate{e.run, e.side, int32(cost) - p.byte*min(other.n, 32)>>3}
		n -= r.pass >> 31 & (-other.n >> 31) // it has no pass, and has another part
	}
	p.candidates[side] = candidates[:n]
}

// nearEntries lists the entries that are near enough to a colour. It is the planner's inner loop, kept
// apart so that it has the registers to itself.
//
//go:noinline
func nearEntries(hits []int32, entries []entry, s refColor) []int32 {
	n := 0
	for i, e := range entries {
		hits[n] = int32(i)
		// The sign of the difference, spread by the shift, is -1 for a hit: no branch to mispredict.
		n -= int((int64(e.n)*s.relError(e.mean) - int64(e.limit)) >> 63)
	}
	return hits[:n]
}

// paintPasses paints the planned runs. Once the output is limit bytes long, it paints only the
// urgent, and those coarsely.
func (e *Encoder) paintPasses(p *planner, prices *prices, limit int) {
	w, last, thrifty := &e.out, e.out.pen, e.prices(4*int(prices.lambda))
	for _, in := range p.passes {
		next := w.pen
		if next.fg == last.bg || next.bg == last.fg { // the last pass left it reversed
			next = next.swapped()
		}
		for side, i := range [...]*Ink{back: &next.bg, front: &next.fg} {
			if at := in.sums[side]; at != none && p.sums[at].n > 0 {
				*i = p.sums[at].shortMean(prices.byte)
			}
		}
		last = next
		for in.first != none {
			r := p.takeNear(&in.first, w.x, w.y, e.search.runsAhead)
			if len(w.buf) <= limit {
				e.paintRun(int(r.x), int(r.end), int(r.y), next, prices)
			} else if r.gain > urgentBytes*p.byte {
				e.paintRun(int(r.x), int(r.end), int(r.y), next, &thrifty)
			}
		}
	}
}

// takeNear removes from a list of runs, which is in reading order, one that the cursor can reach in
// few bytes, or else the first. Moves are nearly half of a frame.
func (p *planner) takeNear(first *int32, x, y, ahead int) *run {
	const cheap = 8 // bytes
	best, least := first, cheap
	for link, n := first, 0; *link != none && n < ahead && y >= 0; link, n = &p.runs[*link].next, n+1 {
		r := &p.runs[*link]
		down := int(r.y) - y
		if down >= least {
			break
		}
		if bytes := sidewaysBytes(int(r.x)-x) + max(down, -2*down); bytes < least {
			best, least = link, bytes
		}
	}
	r := &p.runs[*best]
	*best = r.next
	return r
}
