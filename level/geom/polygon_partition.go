package geom

import (
	"math"
	"slices"
)

// hair is how near to a cut, in metres, a point must be to count as on it.
const hair = 2e-4

// A line goes on for ever, in a direction of unit length.
type line struct{ through, along Vec2 }

func (s Segment) line() line { return line{s.A, s.B.Sub(s.A).Unit()} }

// offset is how far p is to the left of l. Within a hair it is 0.
func (l line) offset(p Vec2) float64 {
	if d := l.along.Cross(p.Sub(l.through)); math.Abs(d) > hair {
		return d
	}
	return 0
}

// A Part is one convex piece of a partition.
type Part struct {
	Polygon
	Borders []Piece // what lies along its edges of the segments that were cut along
}

// A Piece is a stretch of one of the segments given to Partition, in the same direction.
type Piece struct {
	Segment
	Of int // the segment's index
}

// Partition cuts a convex polygon into convex parts that none of the segments passes through: the
// leaves of a binary space partition. It counts its work off steps, and gives up with nothing once
// they fall below zero.
func (p Polygon) Partition(segments []Segment, steps *int) []Part {
	b := partitioner{lines: make([]line, len(segments)), steps: steps}
	inside := make([]Piece, 0, len(segments))
	for i, s := range segments {
		b.lines[i] = s.line()
		if s.A != s.B {
			inside = append(inside, Piece{s, i})
		}
	}
	for i, a := range p {
		*steps -= len(inside)
		if *steps < 0 {
			return nil
		}
		inside = Segment{a, p[(i+1)%len(p)]}.line().keepLeft(inside[:0], inside)
	}
	b.split(Part{Polygon: p}, inside)
	if *steps < 0 {
		return nil
	}
	return b.parts
}

type partitioner struct {
	lines []line // of the whole segments: a short piece would give its direction less exactly
	steps *int
	parts []Part
}

func (b *partitioner) split(part Part, inside []Piece) {
	const stepsToAPart = 100
	*b.steps -= stepsToAPart + len(part.Polygon) + len(part.Borders)
	if len(part.Polygon) < 3 || *b.steps < 0 {
		return
	}
	if len(inside) == 0 {
		b.parts = append(b.parts, part)
		return
	}
	cut := b.bestCut(inside)
	var along []Piece
	for _, piece := range inside {
		if cut.offset(piece.A) == 0 && cut.offset(piece.B) == 0 {
			along = append(along, piece)
		}
	}
	for _, side := range [2]line{cut, {cut.through, cut.along.Scale(-1)}} {
		b.split(Part{side.clip(part.Polygon), side.keepLeft(slices.Clone(along), part.Borders)}, side.keepLeft(nil, inside))
	}
}

// bestCut tries a few lines for the one that parts the pieces most evenly and breaks fewest.
func (b *partitioner) bestCut(pieces []Piece) (best line) {
	const (
		tries, crowd = 16, 24
		// A cut that passes this near to an end, in metres, leaves a sliver too thin to be joined to its neighbours.
		graze                = 0.01
		breakCost, grazeCost = 8, 64
	)
	candidates := make([]line, 0, tries+2)
	for i := range min(tries, len(pieces)) {
		candidates = append(candidates, b.lines[pieces[i*len(pieces)/min(tries, len(pieces))].Of])
	}
	if len(pieces) > crowd { // none of the sides of a round room parts the others at all
		ends := make(Polygon, len(pieces))
		for i, piece := range pieces {
			ends[i] = piece.A
		}
		candidates = append(candidates, line{ends.Middle(), Vec2{X: 1}}, line{ends.Middle(), Vec2{Y: 1}})
	}
	*b.steps -= len(candidates) * len(pieces)
	least := math.MaxInt
	for _, cut := range candidates {
		left, right, cost := 0, 0, 0
		for i := range pieces {
			from, to := cut.offset(pieces[i].A), cut.offset(pieces[i].B)
			switch {
			case from*to < 0:
				cost += breakCost
			case from+to > 0:
				left++
			case from+to < 0:
				right++
			}
			if from != 0 && math.Abs(from) < graze || to != 0 && math.Abs(to) < graze {
				cost += grazeCost
			}
		}
		cost += max(left, right) - min(left, right)
		if cost < least {
			best, least = cut, cost
		}
	}
	return best
}

// keepLeft appends what there is of pieces to the left of l, and not on it.
func (l line) keepLeft(kept, pieces []Piece) []Piece {
	for _, piece := range pieces {
		a, b := l.offset(piece.A), l.offset(piece.B)
		switch {
		case a <= 0 && b <= 0:
			continue
		case a < 0:
			piece.A = piece.A.Lerp(piece.B, a/(a-b))
		case b < 0:
			piece.B = piece.A.Lerp(piece.B, a/(a-b))
		}
		kept = append(kept, piece)
	}
	return kept
}

// clip is the part of a convex polygon to the left of l, or nil.
func (l line) clip(p Polygon) Polygon {
	kept, some := make(Polygon, 0, len(p)+1), false
	for i, corner := range p {
		next := p[(i+1)%len(p)]
		a, b := l.offset(corner), l.offset(next)
		some = some || a > 0
		if a >= 0 {
			kept = append(kept, corner)
		}
		if a*b < 0 {
			kept = append(kept, corner.Lerp(next, a/(a-b)))
		}
	}
	if !some {
		return nil
	}
	return kept
}
