package level

import "slices"

const (
	lineSlack  = 0.01 // metres by which a trigger's line is longer, and by which a touch may fall short
	wakeRetry  = 0.1  // seconds after which a Wake that found no player is tried again
	switchTime = 1.0  // seconds for which a switch that repeats stays thrown
)

// MaxPlayers is the most players that a world has room for.
const MaxPlayers = 16

// A Host is the game that a world runs in. It knows who is there, and carries out what concerns them.
type Host interface {
	// Perform carries out an action from Teleport on, and reports whether it did anything.
	Perform(a *Action, by Agent) bool
	// Squeezes reports whether a body lacks room where a mover now stands, and deals each such
	// body the mover's damage.
	Squeezes(m *Mover) bool
	// Traffic is who is at a lift that comes OnCall.
	Traffic(m *Mover) Traffic
	// Moved tells of a mover's step. It has just set out if m.Underway is false.
	Moved(m *Mover, by float64)
	// Halted tells that a mover has come to one of its ends.
	Halted(m *Mover)
}

// An Agent is whoever set off a trigger.
type Agent struct {
	Who Who // one member, or none for the level itself
	ID  int // the host's own
}

// A pending is an action that waits for its delay, or a switch that waits to spring back.
type pending struct {
	Action int32 `json:",omitzero"`
	Switch int   `json:",omitzero"` // as in Trigger; if 0, it is an action
	By     Agent `json:",omitzero"`
	Left   float64
}

// A change is an action's Copies, made to one space.
type change struct{ Action, Space int32 }

// Begin fires the triggers that wait for the level to start.
func (w *World) Begin(h Host) {
	for i := range w.Triggers {
		if w.Triggers[i].When == Begun {
			w.Fire(h, int32(i), Agent{})
		}
	}
}

// Answers reports whether a trigger is not spent, and is for such as who. Its key is for the host to ask for.
func (w *World) Answers(trigger int32, who Who) bool {
	return !w.Spent[trigger] && w.Triggers[trigger].By&who != 0
}

// Fire does a trigger's actions, unless it is spent, and reports whether any had an effect. However
// their signals branch and loop, one call fires each trigger once at most.
func (w *World) Fire(h Host, trigger int32, by Agent) bool {
	defer w.rearm(len(w.fired))
	return w.fire(h, trigger, by)
}

// Signal fires the triggers that wait for a tag, as Fire does.
func (w *World) Signal(h Host, tag string, by Agent) bool {
	defer w.rearm(len(w.fired))
	return w.signal(h, tag, by)
}

// rearm readies the triggers in fired, from an index on, to fire again.
func (w *World) rearm(from int) {
	for _, trigger := range w.fired[from:] {
		w.Spent[trigger] = false
	}
	w.fired = w.fired[:from]
}

func (w *World) signal(h Host, tag string, by Agent) (worked bool) {
	for _, trigger := range w.signals[tag] {
		worked = w.fire(h, trigger, by) || worked
	}
	return worked
}

func (w *World) fire(h Host, trigger int32, by Agent) (worked bool) {
	t := &w.Triggers[trigger]
	if w.Spent[trigger] {
		return false
	}
	w.Spent[trigger], worked = true, t.Switch != 0 && len(t.Actions) == 0
	for i := range t.Actions {
		if id := t.firstAction + int32(i); t.Actions[i].Delay > 0 {
			worked = w.postpone(pending{Action: id, By: by, Left: t.Actions[i].Delay}) || worked
		} else {
			worked = w.do(h, id, by) || worked
		}
	}
	// A switch that is pressed while its part is busy can be tried again.
	if t.Repeats || !worked && (t.When == Used || t.When == Shot) {
		w.fired = append(w.fired, trigger)
	}
	if worked && t.Switch != 0 {
		w.Thrown[t.Switch-1] = true
		if t.Repeats {
			w.postpone(pending{Switch: t.Switch, Left: switchTime})
		}
	}
	return worked
}

// postpone notes something to do later, unless it is already noted. A teleport is noted for each player.
func (w *World) postpone(p pending) bool {
	personal := p.Switch == 0 && w.actions[p.Action].Do == Teleport
	noted := func(q pending) bool {
		another := personal && q.By != p.By && (q.By.Who == Players || p.By.Who == Players)
		return q.Action == p.Action && q.Switch == p.Switch && !another
	}
	if slices.ContainsFunc(w.pending, noted) {
		return false
	}
	w.pending = append(w.pending, p)
	return true
}

func (w *World) doPending(h Host, seconds float64) {
	for i := range w.pending {
		w.pending[i].Left -= seconds
	}
	for i := 0; i < len(w.pending); {
		p := w.pending[i]
		if p.Left > instant {
			i++
			continue
		}
		w.pending = slices.Delete(w.pending, i, i+1)
		if p.Switch != 0 {
			w.Thrown[p.Switch-1] = false
		} else {
			w.do(h, p.Action, p.By)
			w.rearm(0)
		}
	}
}

func (w *World) do(h Host, id int32, by Agent) (worked bool) {
	a := w.actions[id]
	switch {
	case a.Do == Signal:
		return w.signal(h, a.Tag, by)
	case a.Do == Wake:
		return h.Perform(a, by) || w.postpone(pending{Action: id, By: by, Left: wakeRetry})
	case a.Do >= Teleport:
		return h.Perform(a, by)
	}
	for index := range a.Subjects() {
		switch a.Do {
		case Move:
			worked = w.start(id, index, by) || worked
		case Stop:
			if m := w.MoverOf(a.Part, index); m != nil && m.Then == Forever && !m.Paused {
				m.Paused, m.Underway, worked = true, false, true
			}
		default:
			worked = w.change(change{id, int32(index)}) || worked
		}
	}
	return worked
}

// change makes a change, and reports whether the space is any different for it.
func (w *World) change(c change) bool {
	a, s := w.actions[c.Action], &w.Live[c.Space]
	before := *s
	if a.Copies&FloorLook != 0 {
		s.FloorMaterial = a.Model.FloorMaterial
	}
	if a.Copies&CeilingLook != 0 {
		s.CeilingMaterial = a.Model.CeilingMaterial
	}
	if a.Copies&Danger != 0 {
		s.Hazard, s.ExitBelow = a.Model.Hazard, a.Model.ExitBelow
	}
	if a.Copies&LightPattern != 0 {
		s.Flicker = a.Model.Flicker
	}
	if *s == before {
		return false
	}
	w.changes = append(slices.DeleteFunc(w.changes, func(old change) bool { return old == c }), c)
	w.Revision++
	return true
}
