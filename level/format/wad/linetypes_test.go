package wad_test

import (
	"math"
	"slices"
	"testing"

	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/format/wad/wadtest"
	"cellblock/level/geom"
)

// An emptyGame has nobody in it, and notes what it is asked to do.
type emptyGame struct{ performed []level.Action }

func (g *emptyGame) Perform(a *level.Action, _ level.Agent) bool {
	g.performed = append(g.performed, *a)
	return true
}
func (*emptyGame) Squeezes(*level.Mover) bool         { return false }
func (*emptyGame) Traffic(*level.Mover) level.Traffic { return level.Traffic{} }
func (*emptyGame) Moved(*level.Mover, float64)        {}
func (*emptyGame) Halted(*level.Mover)                {}

func (g *emptyGame) wait(w *level.World, tics int) {
	for range tics {
		w.Advance(g, wad.Tic)
	}
}

// yard has a tagged room, with its floor at 32 and its ceiling at 96, between a lower and a higher one.
func yard(special int) *wadtest.Level {
	l := wadtest.Row(
		wadtest.Sector{Floor: 0, Ceiling: 160, Light: 100, FloorFlat: "NUKAGE1", Special: 5},
		wadtest.Sector{Floor: 32, Ceiling: 96, Light: 150, Tag: 1},
		wadtest.Sector{Floor: 48, Ceiling: 200, Light: 200},
	)
	l.Lines[1].Special, l.Lines[1].Tag = special, 1
	l.Things = append(l.Things, wadtest.Thing{X: 192, Y: 64, Angle: 90, Number: 14})
	return l
}

func heights(w *level.World, room int) [2]int {
	space := w.Space(w.SectorAt(middleOf(room)))
	return [2]int{int(math.Round(space.Floor / wad.Unit)), int(math.Round(space.Ceiling / wad.Unit))}
}

func TestEveryClassicLineTypeIsKnown(t *testing.T) {
	const scrolling, donut = 48, 9 // neither has anything to work in the yard
	for special := 1; special <= 150; special++ {
		want := special <= 141 && !slices.Contains([]int{78, 85, scrolling, donut}, special)
		if got := len(load(t, yard(special), "MAP01").Triggers) == 1; got != want {
			t.Errorf("type %d: has a trigger: %v", special, got)
		}
	}
}

func TestMoversGoWhereAndAsFastAsInDoom(t *testing.T) {
	for _, c := range []struct {
		specials []int
		tics     int
		want     [2]int // floor and ceiling
	}{
		{[]int{1, 2, 4, 26, 31, 46, 61, 63, 103}, 10, [2]int{32, 116}},
		{[]int{2, 31, 109, 118, 133}, 900, [2]int{32, 156}},
		{[]int{1, 4, 29}, 30 + 149, [2]int{32, 156}},
		{[]int{1, 4, 117, 108, 3, 110, 41}, 900, [2]int{32, 32}},
		{[]int{105, 106, 117}, 5, [2]int{32, 136}},
		{[]int{16, 76}, 1000, [2]int{32, 32}},
		{[]int{16, 76}, 1200, [2]int{32, 96}},
		{[]int{10, 21, 62, 88}, 4, [2]int{16, 96}},
		{[]int{10, 62, 120, 123}, 100, [2]int{0, 96}},
		{[]int{10, 62, 120, 123}, 140, [2]int{32, 96}},
		{[]int{53, 87}, 32 + 105 + 60, [2]int{48, 96}},
		{[]int{23, 37, 38, 60, 82}, 900, [2]int{0, 96}},
		{[]int{5, 24, 64, 91, 101}, 900, [2]int{96, 96}},
		{[]int{55, 56, 65, 94}, 900, [2]int{88, 96}},
		{[]int{18, 20, 22, 119, 130}, 900, [2]int{48, 96}},
		{[]int{15, 58, 59, 66, 92}, 900, [2]int{56, 96}},
		{[]int{14, 67}, 32, [2]int{48, 96}},
		{[]int{30, 96}, 900, [2]int{96, 96}},
		{[]int{40}, 900, [2]int{32, 200}},
		{[]int{44, 72}, 900, [2]int{32, 40}},
		{[]int{25, 49, 73, 141}, 56 + 20, [2]int{32, 60}},
		{[]int{6, 77}, 28 + 10, [2]int{32, 60}},
	} {
		for _, special := range c.specials {
			w, game := load(t, yard(special), "MAP01"), new(emptyGame)
			w.Fire(game, 0, level.Agent{Who: level.Players})
			game.wait(w, c.tics)
			// A mover may spend a tic on turning round.
			if got := heights(w, 1); math.Abs(float64(got[0]-c.want[0]))+math.Abs(float64(got[1]-c.want[1])) > 2 {
				t.Errorf("type %d after %d tics: got %v, want %v", special, c.tics, got, c.want)
			}
		}
	}
}

func TestFloorsTakeTheLookAndTheHarmOfTheirModels(t *testing.T) {
	for special, harmful := range map[int]bool{22: false, 59: true, 37: true} {
		w, game := load(t, yard(special), "MAP01"), new(emptyGame)
		w.Fire(game, 0, level.Agent{Who: level.Players})
		game.wait(w, 100)
		if space := w.Space(w.SectorAt(middleOf(1))); space.FloorMaterial.Name != "NUKAGE1" || space.Hazard > 0 != harmful {
			t.Errorf("type %d: the floor is %s, and takes %g health a second", special, space.FloorMaterial.Name, space.Hazard)
		}
	}
}

func TestLightsTakeTheLevelsOfTheirNeighbours(t *testing.T) {
	for special, model := range map[int]int{12: 2, 104: 0} {
		w, game := load(t, yard(special), "MAP01"), new(emptyGame)
		w.Fire(game, 0, level.Agent{Who: level.Players})
		game.wait(w, 1)
		if got, want := w.Brightness(w.SectorAt(middleOf(1)), false), w.Brightness(w.SectorAt(middleOf(model)), false); got != want {
			t.Errorf("type %d: got %g, want %g", special, got, want)
		}
	}
}

func TestStairsRiseWhileTheFloorIsTheSame(t *testing.T) {
	l := wadtest.Row(room, wadtest.Sector{Ceiling: 128, Tag: 1}, room, room, wadtest.Sector{Ceiling: 128, FloorFlat: "NUKAGE1"})
	l.Lines[0].Special, l.Lines[0].Tag = 7, 1
	w, game := load(t, l, "MAP01"), new(emptyGame)
	w.Fire(game, 0, level.Agent{Who: level.Players})
	game.wait(w, 200)
	for i, want := range []int{0, 8, 16, 24, 0} {
		if got := heights(w, i)[0]; got != want {
			t.Errorf("room %d: got %d, want %d", i, got, want)
		}
	}
}

func TestADonutLevelsItsPillarAndItsPool(t *testing.T) {
	l := wadtest.Row(wadtest.Sector{Floor: 64, Ceiling: 128, Tag: 1}, wadtest.Sector{Floor: -16, Ceiling: 128, Special: 7}, room)
	l.Lines[3].Special, l.Lines[3].Tag = 9, 1
	w, game := load(t, l, "MAP01"), new(emptyGame)
	w.Fire(game, 0, level.Agent{Who: level.Players})
	game.wait(w, 200)
	if pillar, pool := heights(w, 0)[0], w.Space(w.SectorAt(middleOf(1))); pillar != 0 || pool.Floor != 0 || pool.Hazard != 0 {
		t.Errorf("the pillar is at %d, and the pool is %+v", pillar, pool)
	}
}

func TestATeleporterLeadsToItsLanding(t *testing.T) {
	w, game := load(t, yard(97), "MAP01"), new(emptyGame)
	w.Fire(game, 0, level.Agent{Who: level.Players})
	if want := (level.Place{At: geom.Vec2{X: 6, Y: 2}, Angle: math.Pi / 2}); len(game.performed) != 1 || game.performed[0].Place != want {
		t.Errorf("got %+v", game.performed)
	}
}

func TestATimedDoorShutsAfterHalfAMinute(t *testing.T) {
	w, game := load(t, wadtest.Row(room, wadtest.Sector{Ceiling: 64, Special: 10}), "MAP01"), new(emptyGame)
	w.Begin(game)
	game.wait(w, 29*35)
	before := heights(w, 1)
	game.wait(w, 3*35)
	if after := heights(w, 1); before[1] != 64 || after[1] != 0 {
		t.Errorf("the ceiling went from %d to %d", before[1], after[1])
	}
}

func TestOnlyOnItsOwnLevelDoesABossOpenTheWay(t *testing.T) {
	for marker, want := range map[string]int{"E1M8": 0, "E1M7": 64} {
		l := wadtest.Row(room, wadtest.Sector{Floor: 64, Ceiling: 128, Tag: 666})
		l.Things = append(l.Things, wadtest.Thing{X: 30, Y: 30, Number: 3003})
		w, game := load(t, l, marker), new(emptyGame)
		for _, tag := range w.Things[1].Tags {
			w.Signal(game, tag, level.Agent{})
		}
		game.wait(w, 100)
		if got := heights(w, 1)[0]; got != want {
			t.Errorf("%s: the wall's top is at %d, want %d", marker, got, want)
		}
	}
}
