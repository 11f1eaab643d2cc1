package game

import (
	"iter"

	"cellblock/level"
	"cellblock/level/geom"
)

// This file is what movers do to bodies and props, and ask about them.

// around yields the living who may be within some metres of a mover's part.
func (g *Game) around(m *level.Mover, metres float64) iter.Seq2[Ref, *Actor] {
	return func(yield func(Ref, *Actor) bool) {
		g.nearby = g.crowd.Touching(g.nearby[:0], g.Area(m.Part, m.Index).Grown(metres))
		for _, r := range g.nearby {
			if a := g.Actor(Ref(r)); a.Alive() && !yield(Ref(r), a) {
				return
			}
		}
	}
}

// isOn reports whether p is in a space of Live.
func (g *Game) isOn(index int, p geom.Vec2) bool {
	sector := g.SectorAt(p)
	return sector != level.None && g.Sectors[sector].Slot == index+1
}

// Squeezes finds, and hurts, those who have no room where a mover now stands.
func (g host) Squeezes(m *level.Mover) (squeezes bool) {
	for r, a := range g.around(m, crowdSlack+doorwayMargin) {
		if !g.squeezed(m, a) {
			continue
		}
		squeezes = true
		if g.Now%crushPeriod == 0 {
			g.Hurt(r, Blow{Damage: g.damageOver(m.Damage, crushPeriod), Cause: CrushCause})
		}
	}
	return squeezes
}

func (g *Game) squeezed(m *level.Mover, a *Actor) bool {
	switch {
	case m.Part == level.Slide:
		return g.Panels[m.Index].Towards(a.At.XY()).Len() < a.Radius+doorwayMargin
	case m.Part == level.FloorHeight && m.Blocked == level.Hold && !g.isOn(m.Index, a.At.XY()):
		return false // one caught by the edge is eased off
	}
	floor, ceiling := g.Clearance(a.Body)
	return floor+a.Height > ceiling+0.001 && g.Overlaps(a.Body, m.Index)
}

// damageOver is the damage that some health a second has come to in the last few ticks. Rounding the running
// total keeps the rate true for any strength.
func (g *Game) damageOver(rate float64, ticks int) int {
	total := func(tick int) int { return int(min(rate, 1000) * float64(tick) / Rate) }
	return total(g.Now) - total(g.Now-ticks)
}

// Traffic is who rides a lift or waits for it. Enemies count once they are awake.
func (g host) Traffic(m *level.Mover) (t level.Traffic) {
	for r, a := range g.around(m, liftCall) {
		switch atOut := a.At.Z > (m.Out+m.Home)/2 == (m.Out > m.Home); {
		case r.Slot() == Nobody && !a.Mind.Awake:
		case g.isOn(m.Index, a.At.XY()):
			t.Riding, t.RiderAtOut = true, atOut
		case atOut:
			t.AtOut = true
		default:
			t.AtHome = true
		}
	}
	return t
}

// A shift is one tick's step of a floor or a ceiling. Its index is in Live.
type shift struct {
	part  level.Part
	index int
	by    float64
}

// advanceMovers lets a tick pass for the level, and carries the props that lie on a floor or hang from a ceiling.
func (g *Game) advanceMovers() {
	g.shifts = g.shifts[:0]
	g.shifted.Reset(cap(g.shifts))
	g.Advance(host{g}, tickTime)
	if len(g.shifts) == 0 {
		return
	}
	g.shifted.Build()
	for i := range g.Props {
		prop := &g.Props[i]
		g.nearby = g.shifted.Touching(g.nearby[:0], geom.Box{Min: prop.At.XY(), Max: prop.At.XY()})
		for _, j := range g.nearby {
			if s := g.shifts[j]; prop.Def.Drop != 0 == (s.part == level.CeilingHeight) && g.isOn(s.index, prop.At.XY()) {
				prop.At.Z += s.by
			}
		}
	}
}

// Moved notes a shift, and tells of a start.
func (g host) Moved(m *level.Mover, by float64) {
	if !m.Underway {
		kind := LiftStarted
		if door := m.Part == level.Slide || m.Part == level.CeilingHeight && m.Then != level.Forever; door && by > 0 {
			kind = DoorOpened
		} else if door {
			kind = DoorClosed
		}
		g.announce(m, kind)
	}
	if m.Part <= level.CeilingHeight {
		g.shifted.Add(int32(len(g.shifts)), g.Area(m.Part, m.Index))
		g.shifts = append(g.shifts, shift{m.Part, m.Index, by})
	}
}

// Halted tells of a floor that has arrived.
func (g host) Halted(m *level.Mover) {
	if m.Part == level.FloorHeight {
		g.announce(m, LiftStopped)
	}
}

func (g *Game) announce(m *level.Mover, kind EventKind) {
	if m.Sound == "" || m.Part == level.Dimness {
		return
	}
	area := g.Area(m.Part, m.Index)
	e := Event{Kind: kind, At: area.Min.Lerp(area.Max, 0.5).At(0), Name: m.Sound, Sound: g.Cast.MoverSounds[m.Sound][kind]}
	if m.Part == level.Slide {
		e.At.Z = g.Panels[m.Index].Bottom
	} else {
		e.At.Z = g.Live[m.Index].Floor
	}
	g.Emit(e)
}
