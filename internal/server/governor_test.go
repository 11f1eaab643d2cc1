package server

import (
	"net"
	"testing"
	"time"

	"cellblock/term/paint"
)

// load runs a governor on a processor that can draw each player so many frames a second, and
// returns the lowest and highest rates of the second half.
func load(g *governor, capacity, periods int) (lowest, highest int) {
	lowest = g.fullFPS
	for period := range periods {
		fps, _ := g.throttle()
		wait := time.Millisecond / 2
		if fps > capacity {
			wait = time.Second / time.Duration(capacity)
		}
		if g.adjust(wait, 2); period >= periods/2 {
			lowest, highest = min(lowest, fps), max(highest, fps)
		}
	}
	return lowest, highest
}

func TestOverloadCostsEffortThenFramesThenAdmission(t *testing.T) {
	var g governor
	g.reset(30)
	expect := func(when string, wantFPS int, wantEffort paint.Effort, full bool) {
		t.Helper()
		if fps, effort := g.throttle(); fps != wantFPS || effort != wantEffort || g.exhausted.Load() != full {
			t.Errorf("%s: %d frames a second at effort %d, full %v", when, fps, effort, g.exhausted.Load())
		}
	}
	load(&g, 100, 4)
	expect("at ease", 30, paint.FullEffort, false)
	load(&g, 18, 1)
	expect("at first", 30, paint.LowEffort, false)
	if lowest, highest := load(&g, 18, 100); lowest < 15 || highest > 19 || g.exhausted.Load() {
		t.Errorf("with room for 18 frames a second, gave %d to %d", lowest, highest)
	}
	load(&g, 2, 40)
	expect("at the limit", slowestFPS, paint.LowEffort, true)
	load(&g, 100, 40)
	expect("afterwards", 30, paint.FullEffort, false)
	g.cells.Store(20 * 160 * 50)
	load(&g, 100, 1)
	expect("with many large windows", 30, paint.LowEffort, false)
}

func TestAnAddressIsAHousehold(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1": "", "::1": "", "192.0.2.7": "192.0.2.7", "::ffff:192.0.2.7": "192.0.2.7", "2001:db8:0:1:2:3:4:5": "2001:db8:0:1::/64",
	} {
		if got := origin(&net.TCPAddr{IP: net.ParseIP(address), Port: 22}); got != want {
			t.Errorf("%s counts as %q, want %q", address, got, want)
		}
	}
}

func TestOtherProgramsDoNotDriveTheRateToTheFloor(t *testing.T) {
	var g governor
	g.reset(30)
	for range 100 {
		g.adjust(12*time.Millisecond, 2)
	}
	if fps, _ := g.throttle(); fps < 24 || g.exhausted.Load() {
		t.Errorf("a steady wait of 12 ms left %d frames a second", fps)
	}
}
