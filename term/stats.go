package term

import "time"

// Stats describe the last half second or so.
type Stats struct {
	FPS           float64 // frames sent; an unchanged picture sends none
	BytesPerFrame int
	Bandwidth     Bandwidth
	Delay         time.Duration // from sending a frame to hearing that it was shown; 0 if never heard
}

// A tally gathers Stats.
type tally struct {
	Stats
	since         time.Time
	frames, bytes int
}

func (t *tally) add(now time.Time, bytes int, delay time.Duration) {
	if bytes > 0 {
		t.frames, t.bytes = t.frames+1, t.bytes+bytes
	}
	if span := now.Sub(t.since).Seconds(); span >= 0.5 {
		stats := Stats{float64(t.frames) / span, t.bytes / max(t.frames, 1), Bandwidth(8 * float64(t.bytes) / span), delay}
		*t = tally{Stats: stats, since: now}
	}
}
