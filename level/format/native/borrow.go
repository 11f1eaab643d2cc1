package native

import (
	"cellblock/level/format/grid"
)

// borrowRooms spreads rooms, a cell at a time, into the cells that have none of their own. They
// never cross stairs or a lift, and cross a door only to where nothing else has come.
func (l *layout) borrowRooms() {
	shaped := func(s grid.Spot) grid.Cell { return grid.Cell{Feature: &l.under[l.Index(s)].feature} }
	waiting := func(s grid.Spot) bool {
		return l.Contains(s) && l.At(s).Area == nil && l.under[l.Index(s)] != nil && !l.under[l.Index(s)].solid
	}
	queued := make([]bool, len(l.Cells))
	for _, pastDoors := range [...]bool{false, true} {
		lends := func(s grid.Spot) bool {
			return l.At(s).Area != nil && !shaped(s).Climbs() && (pastDoors || !shaped(s).IsDivider())
		}
		var wave []grid.Spot
		for _, m := range l.marks {
			wave = append(wave, m.Spot)
		}
		for len(wave) > 0 {
			var filled []grid.Spot
			var chosen []*grid.Area
			for _, s := range wave {
				if !waiting(s) || queued[l.Index(s)] {
					continue
				}
				if r := l.commonest(s, lends); r != nil {
					filled, chosen, queued[l.Index(s)] = append(filled, s), append(chosen, r), true
				}
			}
			wave = wave[:0]
			for i, s := range filled {
				l.Cells[l.Index(s)].Area = chosen[i]
				wave = append(wave, s.Step(grid.East), s.Step(grid.North), s.Step(grid.West), s.Step(grid.South))
			}
		}
	}
	otherwise := l.roomOf(l.reader.entry("."))
	for _, m := range l.marks {
		if waiting(m.Spot) {
			l.Cells[l.Index(m.Spot)].Area = otherwise
		}
	}
}

// commonest is the room that most of a cell's neighbours have; in a tie, the lowest.
func (l *layout) commonest(s grid.Spot, lends func(grid.Spot) bool) (best *grid.Area) {
	most := 0
	for d := range grid.Directions {
		if !lends(s.Step(d)) {
			continue
		}
		r, votes := l.At(s.Step(d)).Area, 0
		for other := range grid.Directions {
			if next := s.Step(other); l.At(next).Area == r && lends(next) {
				votes += 3
			}
			if l.At(s.Step(other).Step(other.Left())).Area == r {
				votes++
			}
		}
		if votes > most || votes == most && r.Floor < best.Floor {
			best, most = r, votes
		}
	}
	return best
}
