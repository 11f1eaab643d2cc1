package game

import (
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// Enemies follow a flow field: one search outwards from the players, a little of it each tick, for
// as long as one of them is not yet reached. A sweep covers up to 2,000 square metres of floor before the next begins.
const (
	sweepTicks = 60
	flowLife   = 3 * sweepTicks
	sweepPace  = 130 // nodes a tick
)

// A sweep is enough to run one such search again, to the point that it had reached.
type sweep struct {
	Since   int
	Ticks   int // for which it has run
	Sources int
	From    [4]geom.Vec3 // the first Sources are used
	Ways    nav.Passage  // as they were when it began
}

func (g *Game) spreadFlow() {
	sweeps := &g.hidden.Sweeps
	if g.Now >= g.hidden.FlowUntil {
		return
	}
	if !g.fresh(0, sweepTicks) {
		slices.Reverse(g.flow[:])
		sweeps[0], sweeps[1] = sweep{Since: g.Now, Ways: sweeps[1].Ways}, sweeps[0]
		g.enemyWays(&sweeps[0].Ways)
		for i := range g.Players {
			if s := &sweeps[0]; g.Players[i].targetable() && s.Sources < len(s.From) {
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
	if !s.Ways.Suits(&g.World) { // a save of version 1 has none
		g.enemyWays(&s.Ways)
	}
	g.flow[i].Inward = true
	g.flow[i].Start(g.nav, &s.Ways)
	for _, feet := range s.From[:s.Sources] {
		g.flow[i].From(g.nav.Nearest(feet))
	}
}

// enemyWays sets a passage to what enemies can count on.
func (g *Game) enemyWays(p *nav.Passage) {
	p.Expect(&g.World)
	g.nav.Serve(p, &g.World, level.Enemies, func(t *level.Trigger) bool { return t.Key == 0 })
}

// searchFrom starts Game.search, through the doors that somebody with some keys would walk through.
func (g *Game) searchFrom(feet geom.Vec3, keys level.Key) {
	g.ways.Expect(&g.World)
	g.nav.Serve(&g.ways, &g.World, level.Players, func(t *level.Trigger) bool {
		return t.When == level.Pushed && t.Key.OpensWith(keys) && !g.Panels[t.Panel].Hidden
	})
	g.search.Start(g.nav, &g.ways)
	g.search.From(g.nav.Nearest(feet))
}

// resumeSweeps runs again those that may still be followed, as far as they had come.
func (g *Game) resumeSweeps() {
	for i := range g.flow {
		if g.fresh(i, flowLife) {
			g.startSweep(i)
			g.runSweep(i)
		}
	}
}

func (g *Game) runSweep(i int) {
	for s := &g.flow[i]; s.Steps < g.hidden.Sweeps[i].Ticks*sweepPace; {
		if s.Next() == nil {
			return
		}
	}
}

// followFlow is the heading from feet towards the nearest player, and whether the ground that
// way is open. The heading is zero where the field ends.
func (g *Game) followFlow(feet geom.Vec3) (heading geom.Vec2, open, found bool) {
	n := g.nav.Nearest(feet)
	if !g.fresh(0, sweepTicks) || !g.flow[0].Reached(n) {
		g.hidden.FlowUntil = g.Now + thinkEvery + 1
	}
	for i := range g.flow {
		s := &g.flow[i]
		if !g.fresh(i, flowLife) || !s.Reached(n) {
			continue
		}
		// Looking a few nodes ahead hides the lattice, but only open ground allows it.
		open = true
		for ahead := 0; ahead < 4 && (open || heading.Len() < nav.Pitch*0.8); ahead++ {
			n = s.Parent(n)
			if n == nil {
				return geom.Vec2{}, open, true
			}
			heading, open = n.At.Sub(feet).XY(), open && n.Roomy
		}
		return heading.Unit(), open, true
	}
	return geom.Vec2{}, false, false
}
