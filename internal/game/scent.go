package game

import (
	"slices"

	"cellblock/level/geom"
)

// Enemies share one search outwards from the players, a little of it each tick, for as long as one
// of them is not yet reached. A sweep covers up to 2,000 square metres of floor before the next begins.
const (
	sweepTicks = 60
	scentLife  = 3 * sweepTicks
	sweepPace  = 130 // nodes a tick
)

// A sweep is enough to run one such search again, to the point that it had reached.
type sweep struct {
	Since   int
	Ticks   int // for which it has run
	Sources int
	From    [4]geom.Vec3 // the first Sources are used
}

func (g *Game) spreadScent() {
	sweeps := &g.hidden.Sweeps
	if g.Now >= g.hidden.Sniffing {
		return
	}
	if !g.fresh(0, sweepTicks) {
		slices.Reverse(g.scent[:])
		sweeps[0], sweeps[1] = sweep{Since: g.Now}, sweeps[0]
		for i := range g.Players {
			if s := &sweeps[0]; g.Players[i].prey() && s.Sources < len(s.From) {
				s.From[s.Sources] = g.Players[i].At
				s.Sources++
			}
		}
		g.startSweep(0)
	}
	sweeps[0].Ticks++
	g.runSweep(0)
}

// fresh reports whether a sweep began less than some ticks ago.
func (g *Game) fresh(i, ticks int) bool {
	since := g.hidden.Sweeps[i].Since
	return since != 0 && g.Now-since < ticks
}

func (g *Game) startSweep(i int) {
	s := &g.hidden.Sweeps[i]
	g.scent[i].start(g, passage{until: s.Since, inward: true}, s.From[:s.Sources]...)
}

// resumeSweeps runs again those that may still be followed, as far as they had come.
func (g *Game) resumeSweeps() {
	for i := range g.scent {
		if g.fresh(i, scentLife) {
			g.startSweep(i)
			g.runSweep(i)
		}
	}
}

func (g *Game) runSweep(i int) {
	for s := &g.scent[i]; s.steps < g.hidden.Sweeps[i].Ticks*sweepPace && len(s.heap) > 0; {
		s.next()
	}
}

// followScent is the heading from feet towards the nearest player, and whether the ground that
// way is open. The heading is zero where the scent ends.
func (g *Game) followScent(feet geom.Vec3) (heading geom.Vec2, open, found bool) {
	n := g.nav.nearest(feet)
	if !g.fresh(0, sweepTicks) || !g.scent[0].reached(n) {
		g.hidden.Sniffing = g.Now + thinkEvery + 1
	}
	for i := range g.scent {
		s := &g.scent[i]
		if !g.fresh(i, scentLife) || !s.reached(n) {
			continue
		}
		// Looking a few nodes ahead hides the lattice, but only open ground allows it.
		open = true
		for ahead := 0; ahead < 4 && (open || heading.Len() < navPitch*0.8); ahead++ {
			if n = s.marks[n.id].parent; n == nil {
				return geom.Vec2{}, open, true
			}
			heading, open = n.at.Sub(feet).XY(), open && n.roomy
		}
		return heading.Unit(), open, true
	}
	return geom.Vec2{}, false, false
}
