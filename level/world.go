package level

import (
	"cellblock/internal/reuse"
	"cellblock/level/geom"
)

// A World is a level as it stands in one game.
type World struct {
	*Level
	Motion
	fired []int32 // triggers that are spent only until the present call of Fire or Signal returns
}

// Motion is the part of a world that changes. It holds only what some trigger can reach, so it is
// next to nothing for a level in which nothing moves.
type Motion struct {
	Time     float64   // seconds since the level began
	Revision int       // grows whenever a space changes
	Open     []float64 // for each panel, how far it has slid aside, 0..1
	Live     []Space   // by Space.Slot - 1
	Thrown   []bool    // see Trigger.Switch
	Spent    []bool    // for each trigger, whether it will fire no more
	Movers   []Mover   // what is on the move, or waiting to be

	moving  []int32 // see moverAt
	pending []pending
	changes []change // in the order last made
}

// AtRest is the level as it is before anything has moved.
func (l *Level) AtRest() *World {
	w := &World{Level: l, fired: make([]int32, 0, len(l.Triggers)), Motion: Motion{
		Open: make([]float64, len(l.Panels)), Live: make([]Space, len(l.slots)),
		Thrown: make([]bool, l.switches), Spent: make([]bool, len(l.Triggers)),
		Movers: make([]Mover, 0, l.most.movers), moving: make([]int32, l.parts()),
		pending: make([]pending, 0, l.most.pending), changes: make([]change, 0, l.most.changes),
	}}
	for i := range l.slots {
		w.Live[i] = *l.slots[i].space
	}
	return w
}

// CopyTo makes dst a copy that shares nothing with m. It reuses dst's memory.
func (m *Motion) CopyTo(dst *Motion) {
	*dst = Motion{
		m.Time, m.Revision, reuse.Copy(dst.Open, m.Open), reuse.Copy(dst.Live, m.Live), reuse.Copy(dst.Thrown, m.Thrown),
		reuse.Copy(dst.Spent, m.Spent), reuse.Copy(dst.Movers, m.Movers), reuse.Copy(dst.moving, m.moving),
		reuse.Copy(dst.pending, m.pending), reuse.Copy(dst.changes, m.changes),
	}
}

// Clone is a world that starts as w is, and goes its own way.
func (w *World) Clone() *World {
	clone := &World{Level: w.Level}
	w.CopyTo(&clone.Motion)
	return clone
}

// Space is what a sector is like now. Its Secret and Hint are to be read from the Sector.
func (w *World) Space(sector int) *Space { return w.live(w.Sectors[sector].Space) }

func (w *World) live(s *Space) *Space {
	if s.Slot != 0 {
		return &w.Live[s.Slot-1]
	}
	return s
}

// Floor is the present height of a sector's floor.
func (w *World) Floor(sector int) float64 { return w.Space(sector).Floor }

// Edge is where a panel now ends: B, until it slides towards A.
func (w *World) Edge(panel int) geom.Vec2 {
	return w.Panels[panel].B.Lerp(w.Panels[panel].A, w.Open[panel])
}

// Covers reports whether a panel now stands at p, a point on its line.
func (w *World) Covers(panel int, p geom.Vec2) bool {
	along := w.Panels[panel].B.Sub(w.Panels[panel].A)
	return w.Open[panel] == 0 || along.Dot(p.Sub(w.Edge(panel))) < 0
}

// Value is where a part now stands. The index is a panel's for Slide, and otherwise one in Live.
func (w *World) Value(part Part, index int) *float64 {
	if part == Slide {
		return &w.Open[index]
	}
	return w.Live[index].part(part)
}

func (s *Space) part(part Part) *float64 {
	switch part {
	case FloorHeight:
		return &s.Floor
	case CeilingHeight:
		return &s.Ceiling
	default:
		return &s.Dim
	}
}

// Resolve is the value of a target for a part, as things now stand.
func (w *World) Resolve(t Target, part Part, index int) float64 {
	here := *w.Value(part, index)
	switch {
	case t.From == Absolute:
		return t.Offset
	case t.From == Here || part == Slide:
		return here + t.Offset
	case t.From == Own:
		return *w.Value(t.Of, index) + t.Offset
	}
	best, found := here, false
	consider := func(s *Space) {
		value := *s.part(t.Of)
		if t.From == NextUp && value <= here || t.From == NextDown && value >= here {
			return
		}
		if least := t.From == Lowest || t.From == NextUp; !found || least == (value < best) {
			best, found = value, true
		}
	}
	for _, neighbour := range w.slots[index].neighbours {
		consider(w.live(neighbour))
	}
	if t.WithOwn {
		consider(&w.Live[index])
	}
	return best + t.Offset
}
