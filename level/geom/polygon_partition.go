package geom

import (
	"math"
	"slices"
)

// hair is how near to a cut, in metres, a point must be to count as on it.
const hair = 2e-4

// A Segment is the straight line from A to B.
type Segment struct{ A, B Vec2 }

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

// Partition cuts a convex polygon into convex parts that none of the segments passes through.
// It counts its work off steps, and gives up with nothing once they fall below zero.
func (p Polygon) Partition(segments []Segment, steps *int) []Polygon {
	inside := slices.Clone(segments)
	for i, a := range p {
		if *steps -= len(inside); *steps < 0 {
			return nil
		}
		inside = Segment{a, p[(i+1)%len(p)]}.line().keepLeft(inside[:0], inside)
	}
	if parts := p.partition(nil, inside, steps); *steps >= 0 {
		return parts
	}
	return nil
}

func (p Polygon) partition(parts []Polygon, segments []Segment, steps *int) []Polygon {
	const stepsToAPart = 100
	if *steps -= stepsToAPart + len(p); len(p) < 3 || *steps < 0 {
		return parts
	}
	if len(segments) == 0 {
		return append(parts, p)
	}
	cut := bestCut(segments, steps)
	for _, side := range [2]line{cut, {cut.through, cut.along.Scale(-1)}} {
		parts = side.clip(p).partition(parts, side.keepLeft(nil, segments), steps)
	}
	return parts
}

// bestCut tries a few lines for the one that parts the segments most evenly and breaks fewest.
func bestCut(segments []Segment, steps *int) (best line) {
	const tries, crowd = 6, 24
	candidates := make([]line, 0, tries+2)
	for i := range min(tries, len(segments)) {
		candidates = append(candidates, segments[i*len(segments)/min(tries, len(segments))].line())
	}
	if len(segments) > crowd { // none of the sides of a round room parts the others at all
		ends := make(Polygon, len(segments))
		for i, s := range segments {
			ends[i] = s.A
		}
		candidates = append(candidates, line{ends.Middle(), Vec2{X: 1}}, line{ends.Middle(), Vec2{Y: 1}})
	}
	*steps -= len(candidates) * len(segments)
	least := math.MaxInt
	for _, cut := range candidates {
		left, right := 0, 0
		for _, s := range segments {
			a, b := cut.offset(s.A), cut.offset(s.B)
			if a > 0 || b > 0 {
				left++
			}
			if a < 0 || b < 0 {
				right++
			}
		}
		if cost := 2*max(left, right) + min(left, right); cost < least {
			best, least = cut, cost
		}
	}
	return best
}

// keepLeft appends the parts of segments that are to the left of l, and not on it.
func (l line) keepLeft(kept, segments []Segment) []Segment {
	for _, s := range segments {
		a, b := l.offset(s.A), l.offset(s.B)
		switch {
		case a <= 0 && b <= 0:
			continue
		case a < 0:
			s.A = s.A.Lerp(s.B, a/(a-b))
		case b < 0:
			s.B = s.A.Lerp(s.B, a/(a-b))
		}
		kept = append(kept, s)
	}
	return kept
}

// clip is the part of a convex polygon to the left of l, or nil.
func (l line) clip(p Polygon) Polygon {
	kept, some := make(Polygon, 0, len(p)+1), false
	for i, corner := range p {
		next := p[(i+1)%len(p)]
		a, b := l.offset(corner), l.offset(next)
		if some = some || a > 0; a >= 0 {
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
