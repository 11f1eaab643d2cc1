package geom

import (
	"cmp"
	"slices"
)

// A cornerTree is a k-d tree of a polygon's corners: the node in the middle of any stretch has the
// bounds of the whole stretch. An ear is long and thin, and its own sides rule out whole stretches.
// An Index can only be asked for the ear's box, which on a comb of 40,000 corners takes ten times as long.
type cornerTree []node

type node struct {
	index  int32
	at     Vec2
	bounds Box
}

func (t cornerTree) arrange() {
	if len(t) == 0 {
		return
	}
	bounds := Around(t[0].at)
	for i := range t {
		bounds = Around(bounds.Min, bounds.Max, t[i].at)
	}
	axis := Vec2{X: 1}
	if size := bounds.Size(); size.Y > size.X {
		axis = Vec2{Y: 1}
	}
	slices.SortFunc(t, func(a, b node) int { return cmp.Compare(a.at.Dot(axis), b.at.Dot(axis)) })
	middle := len(t) / 2
	t[middle].bounds = bounds
	t[:middle].arrange()
	t[middle+1:].arrange()
}
