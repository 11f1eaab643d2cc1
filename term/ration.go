package term

import "time"

const (
	rationShare = 1.0 / 24 // of what a moving picture is given: a twentieth, with room for the questions
	// rationAfter is how long a view must have been quiet. Until then it is sharpening at the full rate.
	rationAfter = time.Second
	// rationLapse is the time after the scenery's last change at which the picture counts as still.
	rationLapse = 1500 * time.Millisecond
)

// A ration bounds the bytes of a view in which only scenery moves, such as water or a blinking light.
// A small patch never runs short. A whole room is painted less often, rather than in scraps.
type ration struct {
	lively  time.Time // when the view was last not quiet
	changed time.Time // when the scenery last changed, after that
	counted time.Time
	credit  float64 // bytes
	short   bool    // the next frame should wait for more
}

// allow cuts down a frame's budget, given the bytes a second that a moving picture would have.
func (r *ration) allow(now time.Time, quiet bool, budget int, rate float64) int {
	rate *= rationShare
	if !quiet {
		r.lively = now
	}
	r.credit = min(r.credit+rate*now.Sub(r.counted).Seconds(), rate) // a second's worth can be saved up
	r.counted, r.short = now, false
	if now.Sub(r.lively) < rationAfter || now.Sub(r.changed) > rationLapse {
		r.credit = rate
		return budget
	}
	r.short = r.credit < rate*restInterval.Seconds()*2
	return max(min(budget, int(r.credit)), 1)
}

// spend notes a frame's bytes, and whether it differed from the one before.
func (r *ration) spend(now time.Time, bytes int, changed bool) {
	r.credit -= float64(bytes)
	if changed && now.After(r.lively) {
		r.changed = now
	}
}
