package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

const (
	liftSpeed    = 2.5 * tickTime // metres a tick
	liftCall     = 1.5            // metres from its shaft at which somebody is waiting for a lift
	liftBoarding = 0.45           // seconds that it gives a rider to get on
	liftPatience = 2.5            // seconds that it stays for somebody who does not get on
	liftRound    = 4.0            // seconds after which it takes back a rider who does not get off
)

// A lift is the state of a floor that travels.
type lift struct {
	Up      bool `json:",omitzero"` // where it is, or is going
	Laden   bool `json:",omitzero"`
	Hold    int  `json:",omitzero"` // it does not move before this tick
	Stopped int  `json:",omitzero"` // when it last moved
	Freed   int  `json:",omitzero"` // when its tag was tripped
}

// traffic is who is at a lift.
type traffic struct {
	riding, fromAbove bool
	below, above      bool // somebody is waiting there
	cramped           bool // a rider's head is at the ceiling
}

func (g *Game) workLifts() {
	g.liftsMoving = false
	for i := range g.Lifts {
		plan, l, height := &g.Lifts[i], &g.hidden.Lifts[i], &g.Raised[i]
		if !g.site.shafts[i].used || plan.Tag != "" && (l.Freed == 0 || *height == plan.High) {
			continue
		}
		t := g.trafficAt(i)
		if plan.Tag == "" {
			g.dispatch(l, t)
		}
		to := max(*height-liftSpeed, plan.Low)
		if l.Up {
			to = min(*height+liftSpeed, plan.High)
		}
		if to != *height && g.Now >= l.Hold && (!l.Up || !t.cramped) {
			g.carryProps(i, to-*height)
			if middle := g.site.shafts[i].bounds; l.Stopped != g.Now-1 {
				g.Emit(Event{Kind: LiftStarted, At: middle.Min.Lerp(middle.Max, 0.5).At(to)})
			} else if to == plan.Low || to == plan.High {
				g.Emit(Event{Kind: LiftStopped, At: middle.Min.Lerp(middle.Max, 0.5).At(to)})
			}
			*height, l.Stopped, g.liftsMoving = to, g.Now, true
		}
	}
}

// dispatch decides where a lift goes: a rider to the far end, or else to whoever is waiting.
func (g *Game) dispatch(l *lift, t traffic) {
	here, there := t.below, t.above
	if l.Up {
		here, there = there, here
	}
	idle := float64(g.Now-max(l.Stopped, l.Hold)) / Rate
	switch {
	case t.riding && !l.Laden:
		l.Up, l.Hold = !t.fromAbove, g.Now+ticks(liftBoarding)
	case t.riding && idle > liftRound,
		!t.riding && there && (!here || idle > liftPatience),
		!t.riding && l.Up && !here && idle > liftPatience:
		l.Up, l.Hold = !l.Up, g.Now
	}
	l.Laden = t.riding
}

func (g *Game) trafficAt(index int) (t traffic) {
	plan, bounds := &g.Lifts[index], g.site.shafts[index].bounds
	size, landing := bounds.Size(), bounds.Grown(liftCall)
	for r := range g.crowd.Near(bounds.Min.Lerp(bounds.Max, 0.5), max(size.X, size.Y)/2+liftCall) {
		a := g.Actor(Ref(r))
		if !landing.Touches(geom.Around(a.At.XY())) {
			continue
		}
		sector := g.SectorAt(a.At.XY())
		aboard := sector != level.None && g.Sectors[sector].Lift == index+1
		if aboard && g.Raised[index]+liftSpeed+a.Height > g.Sectors[sector].Headroom() {
			t.cramped = true
		}
		switch high := a.At.Z > (plan.Low+plan.High)/2; {
		case r < 0 && !a.Mind.Awake:
		case aboard:
			t.riding, t.fromAbove = true, high
		case high:
			t.above = true
		default:
			t.below = true
		}
	}
	return t
}

func (g *Game) carryProps(index int, rise float64) {
	bounds := g.site.shafts[index].bounds
	for i := range g.Props {
		if prop := &g.Props[i]; bounds.Touches(geom.Around(prop.At.XY())) && !prop.Def.Hangs {
			if sector := g.SectorAt(prop.At.XY()); sector != level.None && g.Sectors[sector].Lift == index+1 {
				prop.At.Z += rise
			}
		}
	}
}

// LiftFreed is the tick at which a tagged lift was set rising, or 0.
func (g *Game) LiftFreed(lift int) int { return g.hidden.Lifts[lift].Freed }
