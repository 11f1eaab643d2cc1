package server

import (
	"context"
	"log/slog"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"cellblock/term/paint"
)

const (
	governorPeriod = 250 * time.Millisecond
	// The server is overloaded when the mean wait for a processor is above one share of a frame's
	// time, and has room below the other. Fixed times would not do: a wait that other programs
	// cause does not shrink with the frame rate, and would drive it to the floor.
	crowdedShare, easyShare = 1.0 / 3, 1.0 / 6
	// hurryWait is the mean wait at which painters are told to search less, until so many periods
	// have passed without one.
	hurryWait, recoverAfter = 4 * time.Millisecond, 20
	// busyCells is the cells a second for each processor at which they are told so in any case.
	busyCells  = 1_000_000
	slowestFPS = 5
	// So many periods of overload at the slowest rate make the server full.
	exhaustedAfter = 8
)

// A governor shares out a processor that is too small. Left alone, frames would queue for it, and
// ticks and keys would queue behind them. So it first has every painter search less, then lowers
// everybody's frame rate alike, and at last admits nobody new.
type governor struct {
	cells atomic.Int64 // of all windows together

	fps       atomic.Int32
	hurry     atomic.Bool
	exhausted atomic.Bool

	// These are run's own.
	fullFPS  int
	strained int // periods of overload in a row
	calm     int // periods of ease in a row
}

func (g *governor) reset(fps int) {
	g.fullFPS, g.calm = fps, recoverAfter
	g.fps.Store(int32(fps))
}

func (g *governor) throttle() (fps int, effort paint.Effort) {
	if g.hurry.Load() {
		effort = paint.LowEffort
	}
	return int(g.fps.Load()), effort
}

func (g *governor) run(ctx context.Context, log *slog.Logger) {
	ticker := time.NewTicker(governorPeriod)
	defer ticker.Stop()
	var waits waitMeter
	waits.mean()
	reported, quietUntil := g.fps.Load(), time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			wait := waits.mean()
			g.adjust(wait, runtime.GOMAXPROCS(0))
			if fps := g.fps.Load(); fps != reported && now.After(quietUntil) {
				log.Warn("frame rate changed with the load", "fps", fps, "wait", wait)
				reported, quietUntil = fps, now.Add(10*time.Second)
			}
		}
	}
}

// adjust acts on one period's mean wait for a processor.
func (g *governor) adjust(wait time.Duration, processors int) {
	fps, slowest := int(g.fps.Load()), min(slowestFPS, g.fullFPS)
	share := wait.Seconds() * float64(fps)
	if g.strained++; share <= crowdedShare {
		g.strained = 0
	}
	if g.calm++; wait > hurryWait {
		g.calm = 0
	}
	// One bad period may be a level loading, and less effort may be answer enough.
	if g.strained > 1 {
		fps = max(fps*7/8, slowest)
	} else if share < easyShare {
		fps = min(fps+1, g.fullFPS)
	}
	busy := g.cells.Load()*int64(g.fullFPS) > int64(busyCells*processors)
	g.fps.Store(int32(fps))
	g.hurry.Store(busy || fps < g.fullFPS || g.calm < recoverAfter)
	g.exhausted.Store(fps == slowest && g.strained > exhaustedAfter)
}

// A waitMeter reads how long goroutines that could run have had to wait.
type waitMeter struct {
	sample [1]metrics.Sample
	counts []uint64
}

// mean is over the time since the last call.
func (m *waitMeter) mean() time.Duration {
	m.sample[0].Name = "/sched/latencies:seconds"
	metrics.Read(m.sample[:])
	histogram := m.sample[0].Value.Float64Histogram()
	var seconds, waits float64
	for i, before := range m.counts {
		added := float64(histogram.Counts[i] - before)
		seconds += added * max(histogram.Buckets[i], 0)
		waits += added
	}
	m.counts = append(m.counts[:0], histogram.Counts...)
	return time.Duration(seconds / max(waits, 1) * float64(time.Second))
}
