package paint

// A colorSum adds up pixels that are to be painted in one colour.
type colorSum struct {
	sum lanes
	n   uint32 // eighths of a cell
}

// shortMean is the mean, with each channel lowered to 99 or 9 where the digit saved is worth the error.
func (c colorSum) shortMean(byteCost int64) Ink {
	mean, short := c.sum.mean(c.n), Ink(0)
	for shift := 16; shift >= 0; shift -= 8 {
		level, shorter := int64(mean>>shift&0xff), int64(99)
		if level < 100 {
			shorter = 9
		}
		off := max(level-shorter, 0)
		level -= off & ((int64(c.n)*off*off - byteCost) >> 63)
		short = short<<8 | Ink(level)
	}
	return short
}

// A part is the pixels of a run that take one of the pen's colours. It may be empty.
type part struct {
	mean      lanes
	n, square int32
}

func (c colorSum) part() part {
	if c.n == 0 {
		return part{}
	}
	mean := c.sum.mean(c.n).lanes()
	return part{mean, int32(c.n), int32(mean.square())}
}

// add leaves out what would overflow the lanes. By then the mean is settled.
func (c *colorSum) add(q part) {
	const most = 1 << 20 / 256
	if c.n+uint32(q.n) <= most {
		c.sum, c.n = c.sum+q.mean*lanes(q.n), c.n+uint32(q.n)
	}
}

// errorIn is what it adds to paint the part in some other colour than its mean.
func (p *part) errorIn(s refColor) int64 { return int64(p.n) * (s.relError(p.mean) + int64(p.square)) }

// The sides of a pen, and so the parts of a run.
const (
	back  = 0
	front = 1
)

// A run is neighbouring cells of a row that need repainting, and that one pen can paint.
type run struct {
	parts     [2]part
	y, x, end int32
	flip      int32 // what it costs to swap its colours, which turns its spaces into blocks
	maxError  int32 // the most error that is better than a pen of its own
	gain      int32 // of painting it in its own colours, less the price of its glyphs

	swapped    int32 // 1 if its parts take the other sides of the pen
	pass, next int32 // the pass that paints it, and the run after it there; or none
}

const none = -1

// gather appends the runs that bring screen, which starts at (left, y), towards want. It returns the
// bytes that their glyphs will take; erases says whether to count on long blanks being erased.
func (s *search) gather(runs []run, left, y int, want, screen []termCell, erases bool) (_ []run, glyphBytes int) {
	for _, span := range s.choose(pen{noInk, noInk}, want, screen) {
		var sums [2]colorSum
		var uses [fullBlock + 1]int
		from, x, gain := span.from, span.from, int64(0)
		for ; x < span.to; x++ {
			c := &s.samples[x]
			form := c.shape & fullBlock
			a, b := &sums[form&1], &sums[form>>1]
			a.sum, a.n = a.sum+c.a*lanes(c.area), a.n+uint32(c.area)
			b.sum, b.n = b.sum+c.b*lanes(8-c.area), b.n+uint32(8-c.area)
			uses[form]++
			gain += c.keep - c.drawn
		}
		if uses[fullBlock] > uses[blank] {
			sums[back], sums[front], uses[blank], uses[fullBlock] = sums[front], sums[back], uses[fullBlock], uses[blank]
		}
		maxError := shareTwoColors
		if sums[front].n == 0 {
			maxError = shareOneColor
		}
		blocks, blanks := x-from-uses[blank], uses[blank]
		if erases {
			blanks = min(blanks, 5+2*blocks) // a guess at what writer.blanks makes of them
		}
		glyphBytes += 3*blocks + blanks
		runs = append(runs, run{}) // filled in place, since copying it would stall on the stores just made
		r := &runs[len(runs)-1]
		r.parts[back], r.parts[front] = sums[back].part(), sums[front].part()
		r.y, r.x, r.end, r.pass = int32(y), int32(left+from), int32(left+x), none
		r.flip = int32(min(int64(uses[blank]-uses[fullBlock])*s.block, s.reverse))
		r.maxError, r.gain = int32(maxError*int(s.byte)), int32(min(gain, 10*urgentBytes*s.byte))
	}
	return runs, glyphBytes
}
