package match

import "sync/atomic"

// Timing counts the ticks of all rooms so far.
type Timing struct {
	Ticks int64 // run
	Late  int64 // of those, the ones run more than three ticks after their time
	Lost  int64 // never run, because a room had fallen too far behind
}

// Timing tells how well the rooms have kept time.
func (l *Lobby) Timing() Timing {
	return Timing{l.timing.ticks.Load(), l.timing.late.Load(), l.timing.lost.Load()}
}

type timing struct{ ticks, late, lost atomic.Int64 }

// note counts ticks that were found due at once.
func (t *timing) note(due int) {
	const prompt = 3
	run := min(due, maxCatchUp)
	t.ticks.Add(int64(run))
	t.late.Add(int64(max(run-prompt, 0)))
	t.lost.Add(int64(due - run))
}
