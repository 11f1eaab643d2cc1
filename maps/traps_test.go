package maps

import (
	"testing"

	"cellblock/level"
	"cellblock/level/format"
)

// passable reports whether a player could cross a wall, given every key and every lift.
func passable(l *level.Level, wall *level.Wall) bool {
	if wall.Beyond == level.None || wall.Panel != level.None && !l.Panels[wall.Panel].Door {
		return false
	}
	from, to := &l.Sectors[wall.Sector], &l.Sectors[wall.Beyond]
	highest, lowest := from.Floor, to.Floor
	if from.Lift != 0 {
		highest = l.Lifts[from.Lift-1].High
	}
	return lowest-highest <= level.PlayerStep && min(from.Headroom(), to.Headroom())-max(from.Floor, lowest) >= level.PlayerHeight
}

// spread follows links from one sector, and reports which it comes to.
func spread(links [][]int32, from int) []bool {
	found := make([]bool, len(links))
	found[from] = true
	for queue := []int32{int32(from)}; len(queue) > 0; queue = queue[1:] {
		for _, next := range links[queue[0]] {
			if !found[next] {
				found[next], queue = true, append(queue, next)
			}
		}
	}
	return found
}

// Wherever a player can fall, a way leads on: to the exit, or in an arena back to the start.
func TestNoPlaceIsATrap(t *testing.T) {
	eachLevel(t, allNames(), func(t *testing.T, m *format.Map) {
		l := m.Level
		onward, backward := make([][]int32, len(l.Sectors)), make([][]int32, len(l.Sectors))
		for i := range l.Walls {
			if wall := &l.Walls[i]; passable(l, wall) {
				onward[wall.Sector] = append(onward[wall.Sector], wall.Beyond)
				backward[wall.Beyond] = append(backward[wall.Beyond], wall.Sector)
			}
		}
		goal := l.Start.At
		for _, thing := range l.Things {
			if thing.Kind == "exit" {
				goal = thing.At
			}
		}
		leadsOn := spread(backward, l.SectorAt(goal))
		for i, reached := range spread(onward, l.SectorAt(l.Start.At)) {
			switch sector := &l.Sectors[i]; {
			case reached && !leadsOn[i]:
				t.Fatalf("there is no way out from %v", sector.Centre)
			case !reached && sector.Secret != 0:
				t.Fatalf("the secret at %v cannot be reached", sector.Centre)
			}
		}
	})
}
