package level

import (
	"math"

	"cellblock/level/geom"
)

// A boxIndex finds which of many boxes touch an area, through a uniform grid of buckets.
type boxIndex struct {
	boxes      []geom.Box
	origin     geom.Vec2
	perMetre   float64
	cols, rows int
	starts     []int32 // where each bucket's members begin, with one more for the end
	members    []int32
}

// newBoxIndex sizes its buckets so that memory grows with the number of boxes, even huge ones.
func newBoxIndex(bounds geom.Box, boxes []geom.Box) boxIndex {
	size, count := bounds.Size(), float64(len(boxes)+1)
	covered, spanned := size.X*size.Y, size.X+size.Y
	for _, box := range boxes {
		part := box.Size()
		across, along := min(part.X, size.X), min(part.Y, size.Y)
		covered, spanned = covered+across*along/4, spanned+(across+along)/4
	}
	side := max(1, math.Sqrt(covered/count/2), spanned/count/4)
	x := boxIndex{boxes: boxes, origin: bounds.Min, perMetre: 1 / side, cols: int(size.X/side) + 1, rows: int(size.Y/side) + 1}

	x.starts = make([]int32, x.cols*x.rows+1)
	x.eachPlacement(func(bucket int, _ int32) { x.starts[bucket]++ })
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	x.members = make([]int32, x.starts[len(x.starts)-1])
	x.eachPlacement(func(bucket int, member int32) {
		x.starts[bucket]--
		x.members[x.starts[bucket]] = member
	})
	return x
}

func (x *boxIndex) eachPlacement(visit func(bucket int, member int32)) {
	for i, box := range x.boxes {
		left, bottom := x.cell(box.Min)
		right, top := x.cell(box.Max)
		for row := bottom; row <= top; row++ {
			for col := left; col <= right; col++ {
				visit(row*x.cols+col, int32(i))
			}
		}
	}
}

func (x *boxIndex) cell(p geom.Vec2) (col, row int) {
	return min(max(int((p.X-x.origin.X)*x.perMetre), 0), x.cols-1), min(max(int((p.Y-x.origin.Y)*x.perMetre), 0), x.rows-1)
}

func (x *boxIndex) bucket(col, row int) []int32 {
	at := row*x.cols + col
	return x.members[x.starts[at]:x.starts[at+1]]
}

// touching appends each box that touches the area, once.
func (x *boxIndex) touching(found []int32, area geom.Box) []int32 {
	left, bottom := x.cell(area.Min)
	right, top := x.cell(area.Max)
	for row := bottom; row <= top; row++ {
		for col := left; col <= right; col++ {
			for _, member := range x.bucket(col, row) {
				if box := &x.boxes[member]; box.Touches(area) {
					if firstCol, firstRow := x.cell(box.Min); max(firstCol, left) == col && max(firstRow, bottom) == row {
						found = append(found, member)
					}
				}
			}
		}
	}
	return found
}

// SectorAt is the sector that holds p, or None.
func (l *Level) SectorAt(p geom.Vec2) int {
	best, bestDepth := None, -tolerance
	for _, sector := range l.index.bucket(l.index.cell(p)) {
		if !l.index.boxes[sector].Touches(geom.Box{Min: p, Max: p}) {
			continue
		}
		depth, walls := math.MaxFloat64, l.WallsOf(int(sector))
		if len(walls) < 3 { // a shape that has collapsed holds nothing
			continue
		}
		for i := range walls {
			if d := walls[i].Inside(p); !(d >= depth) {
				depth = d
			}
		}
		if depth > 0 {
			return int(sector)
		}
		if depth > bestDepth {
			best, bestDepth = int(sector), depth
		}
	}
	return best
}

// SectorsIn appends the sectors whose bounds touch an area.
func (l *Level) SectorsIn(found []int32, area geom.Box) []int32 { return l.index.touching(found, area) }
