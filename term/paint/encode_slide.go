package paint

import (
	"encoding/binary"
	"math"

	"cellblock/internal/reuse"
)

// A slide is one ICH (by > 0) or DCH (by < 0): it moves all of a row from a column on.
type slide struct{ at, by int }

func (s slide) apply(row []termCell) {
	rest := row[s.at:]
	n := min(max(s.by, -s.by), len(rest))
	opened := rest[:n]
	if s.by > 0 {
		copy(rest[n:], rest)
	} else {
		copy(rest, rest[n:])
		opened = rest[len(rest)-n:]
	}
	for i := range opened {
		opened[i] = termCell{glyph: hole}
	}
}

const (
	blockCells = 8
	choiceBits = 4
	maxChoices = 1 << choiceBits // of offset for a block
	maxReach   = 4               // either side of the hint
)

// A block is a few cells of a row, which slide as one.
type block struct {
	lowest int               // offset tried, apart from 0; the others follow it
	from   [maxChoices]uint8 // for each choice, the best one for the block before
	offset int               // chosen
}

// offsetOf is how far to the right a choice slides the block.
func (b *block) offsetOf(choice int) int {
	if choice == 0 {
		return 0
	}
	return b.lowest + choice - 1
}

// A slider finds how the stretches of a row have moved. It searches near the frame's hint, because
// things at different depths move differently, and some, such as a weapon, not at all.
type slider struct {
	left, right  int // the columns that move
	choices      int
	blocks       []block
	want, screen []uint8 // the row's brightnesses
}

func (s *slider) resize(cols int) {
	s.want, s.screen = reuse.Sized(s.want, cols+1), reuse.Sized(s.screen, cols)
	s.blocks = reuse.Sized(s.blocks, cols/blockCells)
}

// begin takes a frame's hint, and how far from it to search.
func (s *slider) begin(f *Frame, reach int) {
	area := f.Moving.Intersect(f.Bounds())
	s.left, s.right, s.choices = area.Min.X, area.Max.X, 2*reach+2
	s.blocks = s.blocks[:area.Dx()/blockCells]
	for i := range s.blocks {
		drift := float64(f.Drift[s.left+i*blockCells+blockCells/2])
		if !(math.Abs(drift) < float64(f.Cols)) { // or it is not a number
			drift = 0
		}
		s.blocks[i].lowest = int(math.Round(drift)) - reach
	}
}

// slide moves the model of a row after the picture, and appends the slides that do the same to the
// terminal. They never make the row longer, so nothing is pushed into a window wider than the frame.
func (s *slider) slide(slides []slide, want, screen []termCell, lambda int) []slide {
	if len(s.blocks) == 0 || !brightnesses(s.screen, screen) || !brightnesses(s.want, want) {
		return slides
	}
	s.match(lambda)

	moving, most := s.blocks, 0
	for _, b := range moving {
		most = max(most, b.offset)
	}
	for len(moving) > 0 && moving[len(moving)-1].offset == 0 {
		moving = moving[:len(moving)-1]
	}
	still := s.right // where what must stay in place begins: a minimap, or the frame's edge
	if len(moving) < len(s.blocks) {
		still = s.left + len(moving)*blockCells
	}
	free := 0 // the first column that an earlier slide has not just opened
	add := func(at, by int) {
		next := slide{max(at, free), by}
		if by != 0 && next.at < len(screen) {
			next.apply(screen)
			slides, free = append(slides, next), next.at+max(by, 0)
		}
	}
	add(still-most, -most) // makes room for all that will be inserted
	free = s.left
	offset := 0
	for i, b := range moving {
		by := b.offset - offset
		add(s.left+i*blockCells-max(by, 0), by)
		offset = b.offset
	}
	if still < len(screen) {
		add(still-(most-offset), most-offset)
	}
	return slides
}

// firstSlideBytes is the guess at what a slide takes, until some have been sent.
const firstSlideBytes = 8

// What matching reckons with, in bytes' worth.
const (
	slideBytes   = 15 // an ICH or a DCH, and the run of kept cells that it breaks
	holeBytes    = 8  // painting what an ICH opens
	repaintBytes = 12 // painting a flat block afresh
)

// match chooses the blocks' offsets that make the least of the error left plus the cost of sliding.
func (s *slider) match(lambda int) {
	var costs [2][maxChoices]int
	for i := 1; i < s.choices; i++ {
		costs[1][i] = math.MaxInt >> 8
	}
	best, before := 0, &s.blocks[0]
	for n := range s.blocks {
		b := &s.blocks[n]
		best = s.weigh(b, before, s.left+n*blockCells, best, &costs[^n&1], &costs[n&1], lambda)
		before = b
	}
	for n := len(s.blocks) - 1; n >= 0; n-- {
		b := &s.blocks[n]
		b.offset, best = b.offsetOf(best), int(b.from[best])
	}
}

// weigh finds the cheapest way to each choice for the block at column x, given those for the block
// before and the best of them, and returns the new best. A choice rides in the low bits of its cost.
func (s *slider) weigh(b, before *block, x, best int, costs, next *[maxChoices]int, lambda int) int {
	const perDetail, perDifference = 5, 5 // from brightness to squared colour error, by trial
	here := binary.LittleEndian.Uint64(s.want[x:])
	detail := difference(here, binary.LittleEndian.Uint64(s.want[x+1:]))
	// A block is repainted if it matches too badly. By the rate model, that costs √λ for each unit of detail.
	repaint := repaintBytes*lambda + perDetail*int(math.Sqrt(float64(lambda)))*detail
	leading, change, least := before.offsetOf(best), costs[best]+slideBytes*lambda, math.MaxInt
	for i := range s.choices {
		i &= maxChoices - 1 // spares the checks of bounds
		offset, wrong := b.offsetOf(i), repaint
		if from := x - offset; from >= s.left && from+blockCells <= s.right {
			d := difference(here, binary.LittleEndian.Uint64(s.screen[from:]))
			wrong = min(wrong, perDifference*d*d/2)
		}
		total := (change+min(max(offset-leading, 0), 1)*holeBytes*lambda)<<choiceBits | best
		if i == 0 {
			total = min(total, costs[0]<<choiceBits)
		} else if same := offset - before.lowest + 1; same > 0 && same < s.choices {
			total = min(total, costs[same]<<choiceBits|same)
		}
		next[i], b.from[i] = total>>choiceBits+wrong, uint8(total&(maxChoices-1))
		least = min(least, next[i]<<choiceBits|i)
	}
	return least & (maxChoices - 1)
}

// brightnesses fills dst with seven bits a cell. It reports false for a row that must not slide:
// one never painted, or with wide characters, which terminals cut in different ways.
func brightnesses(dst []uint8, row []termCell) bool {
	dst = dst[:len(row)]
	for x := range row {
		l := &row[x]
		a, b := uint32(l.fg), uint32(l.bg)
		if uint32(l.glyph) > uint32(seamed) {
			if l.glyph < 0 {
				return false
			}
			a = uint32(l.mean())
			b = a
		}
		// (r + b + 2g) / 8 of the two halves' mean: the multiplication adds red and blue in bits 16 and up.
		dst[x] = uint8(((a&0xff00ff+b&0xff00ff)*0x10001>>16 + (a&0xff00+b&0xff00)>>7) >> 4)
	}
	return true
}

// difference sums the absolute differences of eight seven-bit numbers, a byte each. The spare top
// bit stops borrows between bytes and tells which differences are negative; those are complemented,
// and a multiplication adds the bytes up.
func difference(a, b uint64) int {
	const high, even = 0x8080808080808080, 0x00ff00ff00ff00ff
	d := (a | high) - b
	negative := ^d & high
	d = (d&^high ^ (negative - negative>>7)) + negative>>7
	return int((d&even + d>>8&even) * 0x0001000100010001 >> 48)
}
