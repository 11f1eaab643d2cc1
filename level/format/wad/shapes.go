package wad

import (
	"cmp"
	"math"
	"slices"

	"cellblock/level/geom"
)

// A piece is a convex part of a sector.
type piece struct {
	sector  *sector
	corners []geom.Vec2
	edges   []edge // the one after each corner
}

// An edge is what a stretch of a piece's outline lies along: a line, seen from one of its sides, or nothing.
type edge struct {
	line       *line
	fromBehind bool
}

// side is the side of the line that faces the piece. It is nil behind a solid wall.
func (e edge) side() *side {
	switch {
	case e.line == nil:
		return nil
	case e.fromBehind:
		return e.line.back
	}
	return e.line.front
}

// pieces cuts the whole plan along every line, as a node builder does, and gives each part to the
// sector that faces it. Outlines are never traced, so it does not matter whether they close.
func (r *records) pieces() (pieces []piece, ok bool) {
	const margin = 1 // metres
	var segments []geom.Segment
	var lines []*line
	var bounds geom.Box
	for i := range r.lines {
		if l := &r.lines[i]; l.front != nil {
			if len(lines) == 0 {
				bounds = geom.Around(l.A)
			}
			segments, lines, bounds = append(segments, l.Segment), append(lines, l), geom.Around(bounds.Min, bounds.Max, l.A, l.B)
		}
	}
	bounds = bounds.Grown(margin)
	whole := geom.Polygon{bounds.Min, {X: bounds.Max.X, Y: bounds.Min.Y}, bounds.Max, {X: bounds.Min.X, Y: bounds.Max.Y}}
	steps := 1_000_000 + 2000*len(lines) // real levels take a quarter of this; only lines that cross each other take more
	for _, part := range whole.Partition(segments, &steps) {
		if p := outline(part, lines); p.sector != nil {
			pieces = append(pieces, p)
		}
	}
	return pieces, steps >= 0
}

// A border is the stretch of one side of a part that a line lies along, by distance from the side's start.
type border struct {
	edge
	from, to float64
}

// outline adds a corner to a part wherever a line begins or ends along its sides, and finds its sector.
func outline(part geom.Part, lines []*line) piece {
	const near = 1e-3 // metres
	var p piece
	var votes []vote
	var borders []border
	for i, a := range part.Polygon {
		b := part.Polygon[(i+1)%len(part.Polygon)]
		length, along := b.Sub(a).Len(), b.Sub(a).Unit()
		borders = borders[:0]
		for _, s := range part.Borders {
			l := lines[s.Of]
			from, to := along.Dot(s.A.Sub(a)), along.Dot(s.B.Sub(a))
			next := border{edge{l, from < to}, max(min(from, to), 0), min(max(from, to), length)}
			if direction := l.B.Sub(l.A).Unit(); next.to-next.from > min(near, length/2) &&
				math.Abs(direction.Cross(a.Sub(l.A))) < near && math.Abs(direction.Cross(b.Sub(l.A))) < near {
				borders, votes = append(borders, next), cast(votes, next)
			}
		}
		// Of two lines back to back, the one that faces the part is taken.
		slices.SortStableFunc(borders, func(x, y border) int {
			if math.Abs(x.from-y.from) < near && (x.side() == nil) != (y.side() == nil) {
				return cmp.Compare(hidden(x), hidden(y))
			}
			return cmp.Compare(x.from, y.from)
		})
		reached := 0.0
		add := func(e edge, to float64) {
			p.corners, p.edges = append(p.corners, a.Add(along.Scale(reached))), append(p.edges, e)
			reached = to
		}
		for _, next := range borders {
			if next.from > reached+near {
				add(edge{}, next.from)
			}
			if reached == 0 || next.to > reached+near {
				add(next.edge, next.to)
			}
		}
		if reached == 0 || reached < length-near {
			add(edge{}, length)
		}
	}
	if len(votes) > 0 {
		p.sector = slices.MaxFunc(votes, func(x, y vote) int { return cmp.Compare(x.weight, y.weight) }).sector
	}
	return p
}

func hidden(b border) int {
	if b.side() == nil {
		return 1
	}
	return 0
}

// A vote is the length of a part's outline that says it is some sector.
type vote struct {
	sector *sector
	weight float64
}

// cast counts a border towards the sector that it faces. A line with one sector on both sides counts
// only if no other does: that is how authors hide one sector inside another.
func cast(votes []vote, b border) []vote {
	s := b.side()
	if s == nil {
		return votes
	}
	weight := b.to - b.from
	if b.line.beyond(s.sector) == s.sector {
		weight *= 1e-6
	}
	at := slices.IndexFunc(votes, func(v vote) bool { return v.sector == s.sector })
	if at < 0 {
		return append(votes, vote{s.sector, weight})
	}
	votes[at].weight += weight
	return votes
}
