package geom

import (
	"cmp"
	"slices"
)

// A Tree finds boxes by where they are, however unevenly they are spread. It is a k-d tree:
// the node in the middle of any stretch has the bounds of the whole stretch.
type Tree []node

type node struct {
	index       int32
	box, bounds Box
}

// NewTree sorts boxes into a tree.
func NewTree(boxes []Box) Tree {
	t := make(Tree, len(boxes))
	for i, box := range boxes {
		t[i] = node{index: int32(i), box: box}
	}
	t.arrange()
	return t
}

func (t Tree) arrange() {
	if len(t) == 0 {
		return
	}
	bounds := t[0].box
	for i := range t {
		bounds = Around(bounds.Min, bounds.Max, t[i].box.Min, t[i].box.Max)
	}
	axis := Vec2{X: 1}
	if size := bounds.Size(); size.Y > size.X {
		axis = Vec2{Y: 1}
	}
	slices.SortFunc(t, func(a, b node) int {
		return cmp.Compare(a.box.Min.Add(a.box.Max).Dot(axis), b.box.Min.Add(b.box.Max).Dot(axis))
	})
	middle := len(t) / 2
	t[middle].bounds = bounds
	t[:middle].arrange()
	t[middle+1:].arrange()
}

// Touching appends the indices of the boxes that touch an area.
func (t Tree) Touching(found []int32, area Box) []int32 {
	middle := len(t) / 2
	if len(t) == 0 || !t[middle].bounds.Touches(area) {
		return found
	}
	found = t[:middle].Touching(found, area)
	if t[middle].box.Touches(area) {
		found = append(found, t[middle].index)
	}
	return t[middle+1:].Touching(found, area)
}
