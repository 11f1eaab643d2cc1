package level

import (
	"errors"
	"math"
	"slices"
)

// A StoredMotion is a Motion for a saved game. Its JSON form is the stored one. It refers to
// triggers, actions and spaces by their order, so it suits only a level with the same ones.
type StoredMotion struct {
	Time     float64
	Revision int `json:",omitzero"`
	Open     []float64
	Spaces   [][3]float64 `json:",omitempty"` // floor, ceiling and dimness
	Thrown   []int        `json:",omitempty"`
	Spent    []int        `json:",omitempty"`
	Movers   []Mover      `json:",omitempty"`
	Pending  []pending    `json:",omitempty"`
	Changes  []change     `json:",omitempty"`
}

// Store is all that has changed in a world.
func (w *World) Store() StoredMotion {
	s := StoredMotion{
		Time: w.Time, Revision: w.Revision, Open: slices.Clone(w.Open), Thrown: whichOf(w.Thrown), Spent: whichOf(w.Spent),
		Movers: slices.Clone(w.Movers), Pending: slices.Clone(w.pending), Changes: slices.Clone(w.changes),
	}
	for i := range w.Live {
		s.Spaces = append(s.Spaces, [3]float64{w.Live[i].Floor, w.Live[i].Ceiling, w.Live[i].Dim})
	}
	return s
}

func whichOf(flags []bool) (set []int) {
	for i, flag := range flags {
		if flag {
			set = append(set, i)
		}
	}
	return set
}

// Restore is the world that was stored, or an error that says what does not suit the level.
func (l *Level) Restore(s StoredMotion) (*World, error) {
	w := l.AtRest()
	if len(s.Open) != len(w.Open) || len(s.Spaces) != len(w.Live) || len(s.Pending) > cap(w.pending) || s.Time < 0 || !bounded(s.Time) {
		return nil, errors.New("the moving parts are not this level's")
	}
	w.Time = s.Time
	for i, open := range s.Open {
		if open != 0 && !(open > 0 && open <= 1 && l.Panels[i].Door) {
			return nil, errors.New("a door is out of its frame")
		}
		w.Open[i] = open
	}
	for i, values := range s.Spaces {
		if !bounded(values[:]...) || values[Dimness] < 0 || values[Dimness] > 1 {
			return nil, errors.New("a floor, a ceiling or a light is out of range")
		}
		w.Live[i].Floor, w.Live[i].Ceiling, w.Live[i].Dim = values[FloorHeight], values[CeilingHeight], values[Dimness]
	}
	if !setAll(w.Thrown, s.Thrown) || !setAll(w.Spent, s.Spent) || !w.restoreActions(s) {
		return nil, errors.New("a trigger or a mover is not this level's")
	}
	return w, nil
}

func (w *World) restoreActions(s StoredMotion) bool {
	known := func(action int32) bool { return action >= 0 && int(action) < len(w.actions) }
	works := func(action int32, index int) bool {
		return known(action) && slices.Contains(slices.Collect(w.actions[action].Subjects()), index)
	}
	for _, c := range s.Changes {
		if !works(c.Action, int(c.Space)) || w.actions[c.Action].Copies == 0 {
			return false
		}
		w.change(c)
	}
	for _, p := range s.Pending {
		if !known(p.Action) || p.Switch < 0 || p.Switch > len(w.Thrown) || !bounded(p.Left) {
			return false
		}
		w.pending = append(w.pending, p)
	}
	for _, m := range s.Movers {
		if !works(m.Action, m.Index) || w.actions[m.Action].Do != Move || !bounded(m.Out, m.Home, m.Rest, m.Idle) {
			return false
		}
		m.Travel = &w.actions[m.Action].Travel
		if w.MoverOf(m.Part, m.Index) != nil || m.Part == Slide && (min(m.Out, m.Home) < 0 || max(m.Out, m.Home) > 1) {
			return false
		}
		w.addMover(m)
	}
	w.Revision = s.Revision
	return true
}

func setAll(flags []bool, set []int) bool {
	for _, i := range set {
		if i < 0 || i >= len(flags) {
			return false
		}
		flags[i] = true
	}
	return true
}

// bounded reports whether numbers are small enough to compute with.
func bounded(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(n float64) bool { return !(math.Abs(n) <= 1e9) })
}
