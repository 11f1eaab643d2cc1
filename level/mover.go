package level

import (
	"cmp"
	"math"
	"slices"
)

const (
	instant = 1e-6 // seconds; a wait with no more left is over, whatever rounding did

	liftBoarding = 0.45 // seconds that a lift OnCall gives a rider to get on
	liftPatience = 2.5  // seconds that it stays for somebody who does not get on
	liftRound    = 4.0  // seconds after which it takes back a rider who does not get off
)

// A Mover is one part on its way, or waiting between its ends.
type Mover struct {
	*Travel `json:"-"`
	Action  int32
	Index   int // as for World.Value

	Out, Home float64 // what To and Back came to
	Returning bool    `json:",omitzero"` // it is at Home or bound for it, not Out
	Rest      float64 `json:",omitzero"` // seconds before it goes on
	Underway  bool    `json:",omitzero"`
	Paused    bool    `json:",omitzero"`
	Slowed    bool    `json:",omitzero"` // by grinding, until it turns round

	Laden bool    `json:",omitzero"` // a lift OnCall has a rider
	Idle  float64 `json:",omitzero"` // seconds for which such a lift has been free to go
}

// Traffic is who is at a lift.
type Traffic struct {
	Riding, RiderAtOut bool // the rider is nearer to Out than to Home
	AtHome, AtOut      bool // somebody is waiting there
}

// Goal is the value that a mover is at or bound for.
func (m *Mover) Goal() float64 {
	if m.Returning {
		return m.Home
	}
	return m.Out
}

// MoverOf is the mover that has a part, or nil. It is good until the world next changes.
func (w *World) MoverOf(part Part, index int) *Mover {
	if at := *w.moverAt(part, index); at != 0 {
		return &w.Movers[at-1]
	}
	return nil
}

// moverAt holds 1 + the index in Movers of a part's mover, or 0.
func (w *World) moverAt(part Part, index int) *int32 { return &w.moving[int(part)*len(w.Live)+index] }

func (w *World) addMover(m Mover) {
	w.Movers = append(w.Movers, m)
	*w.moverAt(m.Part, m.Index) = int32(len(w.Movers))
}

// removeMover puts the last in its place.
func (w *World) removeMover(i int) {
	gone, last := w.Movers[i], w.Movers[len(w.Movers)-1]
	*w.moverAt(last.Part, last.Index), *w.moverAt(gone.Part, gone.Index) = int32(i+1), 0
	w.Movers[i], w.Movers = last, w.Movers[:len(w.Movers)-1]
}

// start begins a Move of one part, and reports whether that made a difference.
func (w *World) start(id int32, index int, by Agent) bool {
	a := w.actions[id]
	old := w.MoverOf(a.Part, index)
	if old != nil && a.Again != Replace {
		return old.restart(a.Again, by, *w.Value(a.Part, index))
	}
	m := Mover{Travel: &a.Travel, Action: id, Index: index, Returning: a.Then == OnCall}
	m.Out, m.Home = w.Ends(&a.Travel, index)
	switch {
	case old != nil && old.Action == id && !old.Paused && a.Then != Return:
		return false
	case old != nil && old.Action == id:
		m.Out, m.Home = old.Out, old.Home // so that its ends do not creep
		fallthrough
	case old != nil:
		m.Underway = old.Underway && old.Goal() == m.Goal()
		*old = m
	case a.Then == Stay && a.Copies == 0 && m.Out == *w.Value(a.Part, index):
		return false
	default:
		w.addMover(m)
	}
	return true
}

// Ends is what a travel's To and Back would come to if it began now. A floor and its ceiling never
// pass each other.
func (w *World) Ends(t *Travel, index int) (out, home float64) {
	limits := Range{0, 1}
	switch t.Part {
	case FloorHeight:
		limits = Range{-MaxExtent, min(w.Live[index].Headroom(), MaxExtent)}
	case CeilingHeight:
		limits = Range{w.Live[index].Floor, MaxExtent}
	}
	// The other of the two may be on its way out of the way.
	if t.Part <= CeilingHeight {
		if other := w.MoverOf(CeilingHeight-t.Part, index); other != nil {
			limits = limits.With(other.Out)
		}
	}
	limits = limits.With(*w.Value(t.Part, index))
	end := func(target Target) float64 {
		return min(max(w.Resolve(target, t.Part, index), limits.Low), limits.High)
	}
	return end(t.To), end(t.Back)
}

func (m *Mover) restart(how Restart, by Agent, value float64) bool {
	switch {
	case m.Paused:
		m.Paused = false
	case how == Ignore || m.Then != Return:
		return false
	case m.Returning && m.Rest <= instant:
		m.Returning, m.Underway = false, false
	case value != m.Out: // it is still on its way
	case how == Toggle && by.Who == Players:
		m.Returning, m.Underway, m.Rest = true, false, 0
	default:
		m.Rest = max(m.Rest, m.Wait)
	}
	return true
}

// Advance lets time pass: delays run out, and movers move.
func (w *World) Advance(h Host, seconds float64) {
	w.Time += seconds
	w.doPending(h, seconds)
	// The host may start more meanwhile, as when somebody is crushed and their death sends a tag.
	// The list has room for all that there can be, so none moves in memory.
	for i := 0; i < len(w.Movers); {
		if w.advance(h, &w.Movers[i], seconds) {
			i++
		} else {
			w.removeMover(i)
		}
	}
}

// advance is one step of a mover. It reports whether there is more to do.
func (w *World) advance(h Host, m *Mover, seconds float64) bool {
	if m.Then == OnCall {
		m.dispatch(h.Traffic(m), seconds)
	}
	if m.Paused {
		return true
	}
	if m.Rest > instant {
		m.Rest -= seconds
		return true
	}
	value := w.Value(m.Part, m.Index)
	if *value != m.Goal() {
		moved := w.step(h, m, value, seconds)
		if !moved || *value != m.Goal() {
			return true
		}
	}
	if m.Underway {
		h.Halted(m)
	}
	if !m.Returning && w.actions[m.Action].Copies != 0 {
		w.change(change{m.Action, int32(m.Index)})
	}
	m.Underway, m.Slowed = false, false
	switch {
	case m.Then == OnCall:
	case m.Then == Stay, m.Then == Return && m.Returning:
		return false
	default:
		m.Returning, m.Rest = !m.Returning, m.Wait
	}
	return true
}

// step moves a part towards its goal, and reports false if a body stopped it.
func (w *World) step(h Host, m *Mover, value *float64, seconds float64) bool {
	from, speed := *value, m.Speed
	if m.Returning {
		speed = cmp.Or(m.BackSpeed, speed)
	}
	if m.Slowed {
		speed /= 8
	}
	way := m.Goal() - from
	*value = m.Goal()
	backwards := !m.Returning && way*float64(m.Way) < 0
	if speed > 0 && !backwards && math.Abs(way) > speed*(seconds+instant) {
		*value = from + math.Copysign(speed*seconds, way)
	}
	narrows := m.Part != Dimness && way > 0 == (m.Part == FloorHeight)
	if narrows && h.Squeezes(m) {
		m.Slowed = m.Blocked == Grind
		if m.Blocked <= Reverse {
			*value = from
			if m.Blocked == Reverse && m.Then != Stay {
				m.Returning, m.Underway = !m.Returning, false
			}
			return false
		}
	}
	if m.Part != Slide {
		w.Revision++
	}
	h.Moved(m, *value-from)
	m.Underway, m.Idle = true, 0
	return true
}

// dispatch decides where a lift goes: a rider to the far end, or else to whoever is waiting.
func (m *Mover) dispatch(t Traffic, seconds float64) {
	here, there := t.AtOut, t.AtHome
	if m.Returning {
		here, there = there, here
	}
	if m.Rest <= instant {
		m.Idle = min(m.Idle+seconds, 2*liftRound)
	}
	switch {
	case t.Riding && !m.Laden:
		m.Returning, m.Rest, m.Idle = t.RiderAtOut, liftBoarding, 0
	case t.Riding && m.Idle > liftRound,
		!t.Riding && there && (!here || m.Idle > liftPatience),
		!t.Riding && !m.Returning && !here && m.Idle > liftPatience:
		m.Returning, m.Rest, m.Idle = !m.Returning, 0, 0
	}
	m.Laden = t.Riding
}

// Busy reports whether something is yet to happen that will not go on for ever.
func (w *World) Busy() bool {
	return slices.ContainsFunc(w.pending, func(p pending) bool { return p.Switch == 0 }) ||
		slices.ContainsFunc(w.Movers, func(m Mover) bool { return m.Then <= Return })
}
