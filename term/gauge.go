package term

import (
	"slices"
	"time"
)

const (
	maxFlights = 128 // unanswered questions; enough for a round trip of 2 s
	// A rate is measured over frames sent within trainSpan, and believed for sampleLife.
	trainSpan  = 100 * time.Millisecond
	sampleLife = 300 * time.Millisecond
	minSamples = 3
	queueSign  = 10 * time.Millisecond // a frame this late shows a queue, so older samples were too high
	maxGrowth  = 3                     // a link is not believed to be faster than this many times what has been tried on it
	pingsKept  = 8

	firstRate = 125e3 // bytes a second that any link is taken to carry at first
	nearRate  = 1e6   // the same, if it answers within nearTrip
	nearTrip  = 5 * time.Millisecond
	leastRate = 2e3
)

// A question is asked only for the time of its answer. Answers carry no number, but having two
// kinds lets the count be put right when one goes astray.
type question string

const (
	askAttributes question = "\x1b[c"  // DA1, which ends each frame
	askStatus     question = "\x1b[5n" // DSR, which is sent by itself
)

type answer struct {
	question question
	at       time.Time
}

// A flight is some bytes that end in a question. With no bytes to speak of, it is a ping.
type flight struct {
	question question
	sent     time.Time
	bytes    int
	interval time.Duration // between frames, at the time
}

type rateSample struct {
	at   time.Time
	rate float64
}

// A gauge measures a link from the times at which questions are answered.
//
// If frames j to i are answered by time t, the link has carried all their bytes between j's sending
// and t less the round trip. That gives a rate which it has at least. Jitter can only lower such a
// figure, and answers that arrive in a bunch cannot raise it, so the estimate is the highest recent
// one. A queue lowers it too, which drains the queue.
type gauge struct {
	heard  bool          // the terminal has answered at least once
	rate   float64       // bytes a second
	trip   time.Duration // the round trip of an empty link
	delay  time.Duration // the average time from sending a frame to its answer
	jitter time.Duration // how much the last pings differ
	spare  time.Duration // the average part of that which neither trip nor rate explains

	flights []flight // unanswered, oldest first
	train   []flight // the last answered frames
	samples []rateSample
	pings   [pingsKept]time.Duration // newest first
}

func newGauge() gauge { return gauge{rate: firstRate, flights: make([]flight, 0, maxFlights)} }

// oldest returns the index of the oldest unanswered question of a kind, or -1.
func (g *gauge) oldest(q question) int {
	return slices.IndexFunc(g.flights, func(f flight) bool { return f.question == q })
}

// answered takes an answer. Answers come in order, so any that should have come before it are lost.
func (g *gauge) answered(a answer) {
	i, at := g.oldest(a.question), a.at
	if i < 0 || at.Before(g.flights[i].sent) {
		return
	}
	f := g.flights[i]
	g.flights = slices.Delete(g.flights, 0, i+1)
	took := at.Sub(f.sent)
	g.noteTrip(took, f.bytes == 0)
	if f.bytes == 0 {
		return
	}
	unexplained := took - g.trip - seconds(float64(f.bytes)/g.rate)
	g.spare += (min(max(unexplained, 0), 100*time.Millisecond) - g.spare) / 16
	g.delay += (took - g.delay) / 8
	life := sampleLife
	if took-g.trip > f.interval+2*g.jitter+queueSign {
		life = 0
	}
	g.noteRate(at, g.provenRate(f, at), life)
}

// noteTrip keeps the shortest round trip ever, unless the pings agree on a longer one. Merely
// forgetting old ones would let a queue pass for distance, and then grow.
func (g *gauge) noteTrip(took time.Duration, ping bool) {
	if !g.heard {
		g.heard, g.trip, g.delay = true, took, took
		for i := range g.pings {
			g.pings[i] = took
		}
		if took < nearTrip {
			g.rate = nearRate
		}
	}
	g.trip = min(g.trip, took)
	if !ping {
		return
	}
	copy(g.pings[1:], g.pings[:])
	g.pings[0] = took
	sorted := g.pings
	slices.Sort(sorted[:])
	g.jitter = sorted[len(sorted)-3] - sorted[0] // the worst two may have met a passing queue
	g.trip = max(g.trip, sorted[0]-g.jitter)
}

// provenRate is what the answer to f says that the link carries.
func (g *gauge) provenRate(f flight, at time.Time) float64 {
	g.train = append(slices.DeleteFunc(g.train, func(old flight) bool { return f.sent.Sub(old.sent) > trainSpan }), f)
	// With jitter the round trip may be a little less than it seems, and short times mean little.
	proven, bytes, doubt := 0.0, 0, min(g.jitter, f.interval)
	for _, first := range slices.Backward(g.train) {
		bytes += first.bytes
		proven = max(proven, float64(bytes)/max(at.Sub(first.sent)-g.trip+doubt/5, doubt*2/3, time.Millisecond).Seconds())
	}
	tried := float64(f.bytes) / f.interval.Seconds()
	if punctual := at.Sub(f.sent)-g.trip < f.interval; punctual && tried < g.rate/2 {
		proven = max(proven, g.rate) // a small frame that came in good time is no sign of a slow link
	}
	return min(proven, max(g.rate, maxGrowth*tried))
}

func (g *gauge) noteRate(at time.Time, rate float64, life time.Duration) {
	g.samples = append(g.samples, rateSample{at, rate})
	for len(g.samples) > minSamples && at.Sub(g.samples[0].at) > life {
		g.samples = slices.Delete(g.samples, 0, 1)
	}
	g.rate = leastRate
	for _, s := range g.samples {
		g.rate = max(g.rate, s.rate)
	}
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
