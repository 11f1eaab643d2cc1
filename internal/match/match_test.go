package match_test

import (
	"math"
	"testing"
	"time"

	"go.uber.org/goleak"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/level"
	"cellblock/level/geom"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const tick = time.Second / game.Rate

type pilot func(at time.Time) game.Command

func (p pilot) Command(at time.Time) game.Command { return p(at) }

func holding(c game.Command) pilot { return func(time.Time) game.Command { return c } }

// hall is an empty room of 40 m by 20 m, whose start faces down its length.
func hall(t testing.TB, name string, things ...level.Thing) *level.Level {
	t.Helper()
	for i := range 8 {
		things = append(things, level.Thing{Kind: "spawn", Place: level.Place{At: geom.Vec2{X: 3 + 4.5*float64(i), Y: 3 + 14*float64(i%2)}}})
	}
	l, err := level.Build(level.Plan{
		Setting: level.Setting{Name: name, Start: level.Place{At: geom.Vec2{X: 3, Y: 10}}},
		Shapes: []level.Shape{{
			Corners:  []geom.Vec2{{}, {X: 40}, {X: 40, Y: 20}, {Y: 20}},
			Space:    &level.Space{Ceiling: 3},
			Finishes: []*level.Finish{{}},
		}},
		Things: things,
	})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func solo(t testing.TB, p match.Pilot) *match.Seat {
	g := game.New(prison.Cast(), hall(t, "hall"), game.Rules{}, 1)
	return match.Solo(g, g.Join("ann", game.Loadout{}), p)
}

func viewAt(seat *match.Seat, now time.Time) *match.Snapshot {
	snapshot := new(match.Snapshot)
	seat.View(now, snapshot)
	return snapshot
}

func TestTicksFollowTheClockWhateverTheFrameRate(t *testing.T) {
	for _, fps := range []int{7, 30, 60, 144} {
		var asked []time.Time
		seat, start := solo(t, pilot(func(at time.Time) game.Command {
			asked = append(asked, at)
			return game.Command{}
		})), time.Now()
		for frame := range fps + 1 {
			viewAt(seat, start.Add(time.Duration(frame)*time.Second/time.Duration(fps)))
		}
		if len(asked) != game.Rate || !asked[0].Equal(start.Add(tick)) || !asked[59].Equal(start.Add(60*tick)) {
			t.Errorf("%d frames a second ran %d ticks", fps, len(asked))
		}
	}
}

func TestNeitherAPauseNorASuspendIsCaughtUp(t *testing.T) {
	seat, now := solo(t, holding(game.Command{})), time.Now()
	first := viewAt(seat, now).Now
	seat.Pause(true)
	viewAt(seat, now.Add(time.Minute))
	seat.Pause(false)
	if got := viewAt(seat, now.Add(2*time.Minute)).Now; got != first {
		t.Errorf("%d ticks ran in a pause", got-first)
	}
	if ran := viewAt(seat, now.Add(time.Hour)).Now - first; ran < 1 || ran > game.Rate/4 {
		t.Errorf("%d ticks ran after an hour's sleep", ran)
	}
}

func TestTheViewTurnsEvenlyBetweenTicks(t *testing.T) {
	const frame, turn = 15700 * time.Microsecond, 0.05
	seat, start := solo(t, holding(game.Command{Turn: turn})), time.Now()
	var last float64
	for i := range 400 {
		angle := viewAt(seat, start.Add(time.Duration(i)*frame)).Angle
		if want := turn * float64(frame) / float64(tick); i > 2 && math.Abs(geom.Turn(last, angle)-want) > 1e-6 {
			t.Fatalf("frame %d turned %v, want %v", i, geom.Turn(last, angle), want)
		}
		last = angle
	}
}

func TestViewDoesNotAllocate(t *testing.T) {
	lobby := match.NewLobby(match.Config{Arenas: arenas(hall(t, "hall")), Local: true})
	for _, seat := range []*match.Seat{solo(t, holding(game.Command{Forward: 1})), join(t, lobby, game.Deathmatch, "", "ann")} {
		var snapshot match.Snapshot
		now := time.Now()
		for range 10 * game.Rate { // bots grow their buffers as they first plan
			now = now.Add(tick)
			seat.View(now, &snapshot)
		}
		if allocations := testing.AllocsPerRun(200, func() {
			now = now.Add(tick)
			seat.View(now, &snapshot)
		}); allocations > 0 {
			t.Errorf("%v allocations a frame", allocations)
		}
	}
}
