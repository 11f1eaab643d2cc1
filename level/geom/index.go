package geom

import (
	"iter"
	"math"
	"slices"

	"cellblock/internal/reuse"
)

// An Index finds which of many boxes touch an area, through a uniform grid of buckets.
//
// Fill it with Add and then call Build. After that any goroutine may search it. The zero value is
// empty, and one that is Reset and filled again reuses its memory.
type Index struct {
	entries    []indexEntry
	origin     Vec2
	perMetre   float64
	cols, rows int
	starts     []int32 // where each bucket's members begin, with one more for the end
	members    []int32 // in entries
}

type indexEntry struct {
	box      Box
	item     int32
	col, row int32 // of its first bucket
}

// NewIndex is a built index of boxes, whose items are their positions in the list.
func NewIndex(boxes []Box) Index {
	x := Index{entries: make([]indexEntry, 0, len(boxes))}
	for i, box := range boxes {
		x.Add(int32(i), box)
	}
	x.Build()
	return x
}

// Reset empties the index, and makes room so that filling it with some points does not allocate.
func (x *Index) Reset(points int) {
	x.cols, x.rows = 0, 0
	x.entries, x.members = slices.Grow(x.entries[:0], points), slices.Grow(x.members[:0], points)
	x.starts = slices.Grow(x.starts[:0], 6*(points+1)+2) // the most buckets that Build chooses
}

// Add notes an item's box. Searches find it after the next Build.
func (x *Index) Add(item int32, box Box) {
	x.entries = append(x.entries, indexEntry{box: box, item: item})
}

// Build sorts the boxes into buckets, sized so that memory grows with their number, even for huge ones.
func (x *Index) Build() {
	if len(x.entries) == 0 {
		return
	}
	bounds := x.entries[0].box
	var covered, spanned float64
	for i := range x.entries {
		box := &x.entries[i].box
		bounds = bounds.Union(*box)
		part := box.Size()
		covered, spanned = covered+part.X*part.Y/4, spanned+(part.X+part.Y)/4
	}
	size, count := bounds.Size(), float64(len(x.entries)+1)
	side := max(1, math.Sqrt((covered+size.X*size.Y)/count/2), (spanned+size.X+size.Y)/count/4)
	x.origin, x.perMetre, x.cols, x.rows = bounds.Min, 1/side, int(size.X/side)+1, int(size.Y/side)+1

	x.starts = reuse.Sized(x.starts, x.cols*x.rows+1)
	clear(x.starts)
	x.eachPlacement(func(bucket int, _ int32) { x.starts[bucket]++ })
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	placements := int(x.starts[len(x.starts)-1])
	x.members = reuse.Sized(x.members, placements)
	x.eachPlacement(func(bucket int, member int32) {
		x.starts[bucket]--
		x.members[x.starts[bucket]] = member
	})
}

func (x *Index) eachPlacement(visit func(bucket int, member int32)) {
	for i := range x.entries {
		e := &x.entries[i]
		left, bottom := x.cell(e.box.Min)
		right, top := x.cell(e.box.Max)
		e.col, e.row = int32(left), int32(bottom)
		for row := bottom; row <= top; row++ {
			for col := left; col <= right; col++ {
				visit(row*x.cols+col, int32(i))
			}
		}
	}
}

func (x *Index) cell(p Vec2) (col, row int) {
	return min(max(int((p.X-x.origin.X)*x.perMetre), 0), x.cols-1), min(max(int((p.Y-x.origin.Y)*x.perMetre), 0), x.rows-1)
}

// Touching appends each item whose box touches an area, once.
func (x *Index) Touching(found []int32, area Box) []int32 {
	if x.cols == 0 {
		return found
	}
	left, bottom := x.cell(area.Min)
	right, top := x.cell(area.Max)
	for row := bottom; row <= top; row++ {
		for col := left; col <= right; col++ {
			bucket := row*x.cols + col
			for _, member := range x.members[x.starts[bucket]:x.starts[bucket+1]] {
				// A box in several buckets counts in the first that the area shares with it.
				if e := &x.entries[member]; e.box.Touches(area) && max(int(e.col), left) == col && max(int(e.row), bottom) == row {
					found = append(found, e.item)
				}
			}
		}
	}
	return found
}

// Near yields each item whose box is within reach of p along both axes, once. It allocates only
// if there are more than 128.
func (x *Index) Near(p Vec2, reach float64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		var buffer [128]int32
		for _, item := range x.Touching(buffer[:0], Box{p, p}.Grown(reach)) {
			if !yield(item) {
				return
			}
		}
	}
}
