package level

import (
	"iter"
	"math"

	"cellblock/level/geom"
)

// SectorAt is the sector that holds p, or None.
func (l *Level) SectorAt(p geom.Vec2) int {
	best, bestDepth := None, -tolerance
	var buffer [16]int32
	for _, sector := range l.index.Touching(buffer[:0], geom.Box{Min: p, Max: p}) {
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
func (l *Level) SectorsIn(found []int32, area geom.Box) []int32 { return l.index.Touching(found, area) }

// DoorsNear yields the panels that are doors and may be within reach of p.
func (l *Level) DoorsNear(p geom.Vec2, reach float64) iter.Seq[int32] { return l.doors.Near(p, reach) }
