package share_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"cellblock/internal/share"
)

// A simulation is ten seconds of a server, on a clock that only sleeping moves.
type simulation struct {
	*share.Scheduler
	sync.WaitGroup
	ctx context.Context
}

func simulate(t *testing.T, processors int, arrange func(*simulation)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		s := &simulation{Scheduler: share.NewScheduler(processors), ctx: ctx}
		arrange(s)
		s.Wait()
	})
}

// play draws up to 30 frames a second of some cost, and gives the rate once costs are known.
func (s *simulation) play(address string, cost time.Duration) (fps *float64) {
	fps, w := new(float64), s.Open(address).Worker()
	began := time.Now()
	s.Go(func() {
		for beat := time.Tick(time.Second / 30); w.Begin(s.ctx); <-beat {
			time.Sleep(cost)
			w.End()
			if time.Since(began) > 2*time.Second {
				*fps += 1.0 / 8
			}
		}
	})
	return fps
}

// load keeps asking for jobs.
func (s *simulation) load(address string, job func()) {
	ctx := share.With(s.ctx, s.Open(address))
	s.Go(func() {
		for ctx.Err() == nil {
			_, _ = share.Do(ctx, func() (int, error) { job(); return 0, nil })
		}
	})
}

func TestAnOrdinaryPlayerKeepsTheirFramesBesideAnyNeighbours(t *testing.T) {
	for _, processors := range []int{1, 2, 8} {
		for _, address := range []string{"theirs", "another"} {
			var ordinary *float64
			var jobs atomic.Int32
			simulate(t, processors, func(s *simulation) {
				for range 63 {
					s.play("theirs", 12*time.Millisecond)
				}
				for range 16 {
					s.load("theirs", func() {
						if running := int(jobs.Add(1)); running > max(processors-1, 1) {
							t.Errorf("%d jobs at once on %d processors", running, processors)
						}
						time.Sleep(300 * time.Millisecond)
						jobs.Add(-1)
					})
				}
				ordinary = s.play(address, time.Millisecond/4)
			})
			if *ordinary < 28 {
				t.Errorf("%d processors, %s address: %.1f frames a second", processors, address, *ordinary)
			}
		}
	}
}

func TestTimeIsSharedAmongAddressesAndThenPlayers(t *testing.T) {
	const cheap, dear = 10 * time.Millisecond, 20 * time.Millisecond
	var few, many, costly *float64
	simulate(t, 1, func(s *simulation) {
		for range 5 {
			few = s.play("few", cheap)
		}
		for range 10 {
			many, costly = s.play("many", cheap), s.play("many", dear)
		}
	})
	if math.Abs(*few / *many - 4) > 0.6 || math.Abs(*many / *costly - 2) > 0.4 {
		t.Errorf("one of 5 had %.1f frames a second; one of 20 had %.1f, or %.1f at twice the cost", *few, *many, *costly)
	}
}

func TestAJobStopsWhenNobodyWaits(t *testing.T) {
	simulate(t, 1, func(s *simulation) {
		ctx, cancel := context.WithTimeout(share.With(s.ctx, s.Open("")), 100*time.Millisecond)
		defer cancel()
		steps := 0
		for range share.Steps(ctx, 1000) {
			time.Sleep(time.Millisecond)
			steps++
		}
		_, err := share.Do(ctx, func() (int, error) { return 0, errors.New("it ran") })
		if steps < 99 || steps > 103 || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%d steps of a millisecond in a tenth of a second, and then %v", steps, err)
		}
		if _, err := share.Do(share.With(s.ctx, s.Open("")), func() (int, error) { return 0, nil }); err != nil {
			t.Errorf("the turn was not given back: %v", err)
		}
	})
}

func TestATurnAllocatesNothing(t *testing.T) {
	w, ctx := share.NewScheduler(1).Open("").Worker(), t.Context()
	if allocs := testing.AllocsPerRun(100, func() { w.Begin(ctx); w.End() }); allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestALinkSettlesFullAndFair(t *testing.T) {
	const link, most = 100.0, 30.0
	rapid.Check(t, func(t *rapid.T) {
		wants := rapid.SliceOfN(rapid.Float64Range(0, 50), 1, 40).Draw(t, "wants")
		flows, sharing := make([]share.Flow, len(wants)), map[string]float64{}
		for i := range flows {
			flows[i].Address = fmt.Sprint(rapid.IntRange(0, 5).Draw(t, "address"))
			sharing[flows[i].Address]++
		}
		for range 30 {
			share.Divide(link, most, flows)
			for i := range flows {
				flows[i].Used = min(wants[i], flows[i].Allowed)
			}
		}
		sent := 0.0
		for i, f := range flows {
			sent += f.Used
			if due := min(wants[i], most, link/float64(len(sharing))/sharing[f.Address]); f.Used < due*0.999 {
				t.Errorf("%+v is due %v", f, due)
			}
		}
		if sent > link*1.001 {
			t.Errorf("%v is sent", sent)
		}
	})
}

func TestWhatIdlePlayersLeaveGoesToTheRest(t *testing.T) {
	flows := []share.Flow{{Address: "a", Allowed: 25}, {Address: "b", Used: 5, Allowed: 25}, {Address: "c", Used: 25, Allowed: 25}, {Address: "d", Used: 24, Allowed: 25}}
	if share.Divide(100, 1000, flows); flows[2].Allowed != 47 {
		t.Errorf("%+v", flows)
	}
}
