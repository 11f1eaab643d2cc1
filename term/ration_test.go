package term

import (
	"testing"
	"time"
)

// rationed is the bytes a second sent in the last five of ten seconds, of frames that each want some.
func rationed(quiet, changing bool, want int) float64 {
	const rate, interval = 750e3, time.Second / 30
	var r ration
	start, total := time.Unix(1e9, 0), 0
	r.allow(start, false, 1, rate)
	for now := start; now.Sub(start) < 10*time.Second; now = now.Add(interval) {
		sent := min(want, r.allow(now, quiet, int(rate*interval.Seconds()), rate))
		r.spend(now, sent, changing)
		if now.Sub(start) >= 5*time.Second {
			total += sent
		}
	}
	return float64(total) / 5
}

func TestOnlySceneryThatKeepsChangingIsRationed(t *testing.T) {
	turning := rationed(false, true, 1e6)
	if got := rationed(true, true, 1e6); got > turning/20 || got < turning/30 {
		t.Errorf("a blinking room takes %.0f bytes a second, and turning %.0f", got, turning)
	}
	if got := rationed(true, true, 500); got < 500*30 {
		t.Errorf("a small patch gets only %.0f bytes a second", got)
	}
	if got := rationed(true, false, 1e6); got != turning {
		t.Errorf("a still picture sharpens at %.0f bytes a second, want %.0f", got, turning)
	}
}
