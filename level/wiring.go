package level

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"cellblock/level/geom"
)

// MaxWiring limits the pairs of an action and a space or panel that it names.
const MaxWiring = 1_000_000

// wiring is what Build works out from the triggers.
type wiring struct {
	slots     []slot
	actions   []*Action            // of all triggers, in order
	lines     [Shot + 1]geom.Index // of the triggers, by cause
	entrances geom.Index           // of the sectors that triggers wait for somebody to enter
	pushed    [][]int32            // triggers, by panel
	signals   map[string][]int32   // triggers, by tag
	switches  int
	most      struct{ movers, pending, changes int }
}

// A slot is a space that triggers name.
type slot struct {
	space      *Space
	neighbours []*Space
	bounds     geom.Box
	extent     Extent
	entered    []int32 // triggers
}

// An Extent is the heights that a floor and a ceiling can come to. For those that a repeating
// trigger moves a step further each time, it covers the first few steps.
type Extent struct{ Floor, Ceiling Range }

// A Range is the values from Low to High.
type Range struct{ Low, High float64 }

// With is the range stretched to hold a value.
func (r Range) With(value float64) Range { return Range{min(r.Low, value), max(r.High, value)} }

// Extent is how far a sector's floor and ceiling can travel.
func (l *Level) Extent(sector int) Extent { return l.extentOf(l.Sectors[sector].Space) }

func (l *Level) extentOf(s *Space) Extent {
	if s.Slot != 0 {
		return l.slots[s.Slot-1].extent
	}
	return Extent{Range{s.Floor, s.Floor}, Range{s.Ceiling, s.Ceiling}}
}

// Moves reports whether a sector's floor or ceiling can travel.
func (l *Level) Moves(sector int) bool {
	e := l.Extent(sector)
	return e.Floor.Low != e.Floor.High || e.Ceiling.Low != e.Ceiling.High
}

// Area is the bounds of a part: of a panel for Slide, and otherwise of a space in Motion.Live.
func (l *Level) Area(part Part, index int) geom.Box {
	if part == Slide {
		return geom.Around(l.Panels[index].A, l.Panels[index].B)
	}
	return l.slots[index].bounds
}

// Subjects yields what an action works on: panels for the part Slide, and otherwise indices in Motion.Live.
func (a *Action) Subjects() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, panel := range a.Panels {
			if !yield(panel) {
				return
			}
		}
		for _, space := range a.Spaces {
			if !yield(space.Slot - 1) {
				return
			}
		}
	}
}

// wire takes the plan's triggers, then those that its doors and lifts stand for. Saved games refer
// to triggers by that order.
func (l *Level) wire(triggers []Trigger) error {
	l.Triggers = slices.Concat(triggers, l.shorthand())
	l.Explicit = len(triggers)
	l.pushed, l.signals = make([][]int32, len(l.Panels)), map[string][]int32{}
	for i := range l.Sectors {
		l.Sectors[i].Slot = 0
	}
	for i := range l.Walls {
		if finish := l.Walls[i].Finish; finish != nil {
			l.switches = max(l.switches, finish.Switch)
		}
	}
	for i := range l.Triggers {
		if err := l.connect(int32(i)); err != nil {
			return fmt.Errorf("trigger %d %w", i+1, err)
		}
	}
	for cause := range l.lines {
		l.lines[cause].Build()
	}
	l.most.movers = min(l.most.movers, l.parts())
	l.findNeighbours()
	l.findExtents()
	l.entrances.Build()
	return nil
}

// parts counts the numbers that a mover could have: three of each slot, and one of each panel.
func (l *Level) parts() int { return int(Slide)*len(l.slots) + len(l.Panels) }

func (l *Level) connect(index int32) error {
	t := &l.Triggers[index]
	t.firstAction, l.switches = int32(len(l.actions)), max(l.switches, t.Switch)
	if t.By == 0 {
		t.By = Players
	}
	switch t.When {
	case Crossed, Used, Shot:
		l.lines[t.When].Add(index, geom.Around(t.Line.A, t.Line.B).Grown(lineSlack).Within(l.Bounds))
	case Entered:
		for _, space := range t.Spaces {
			s := l.slotOf(space)
			s.entered = append(s.entered, index)
		}
	case Pushed:
		if !l.isDoor(t.Panel) {
			return errNoDoor
		}
		l.pushed[t.Panel] = append(l.pushed[t.Panel], index)
	case Signalled:
		l.signals[t.Tag] = append(l.signals[t.Tag], index)
	}
	if t.Switch != 0 {
		l.most.pending++
	}
	for i := range t.Actions {
		if err := l.addAction(&t.Actions[i]); err != nil {
			return err
		}
	}
	return nil
}

var errNoDoor = errors.New("names a panel that is not a door")

func (l *Level) isDoor(panel int) bool {
	return panel >= 0 && panel < len(l.Panels) && l.Panels[panel].Door
}

func (l *Level) addAction(a *Action) error {
	l.actions = append(l.actions, a)
	for _, space := range a.Spaces {
		l.slotOf(space)
	}
	if a.Delay > 0 || a.Do == Wake {
		l.most.pending++
	}
	if a.Delay > 0 && a.Do == Teleport {
		l.most.pending += MaxPlayers
	}
	if a.Copies != 0 {
		l.most.changes += len(a.Spaces)
	}
	l.most.movers += len(a.Spaces) + len(a.Panels)
	sum := a.Delay + a.Speed + a.Wait + a.BackSpeed + a.Damage + a.To.Offset + a.Back.Offset
	switch {
	case l.most.movers > MaxWiring:
		return fmt.Errorf("goes past the limit of %d parts that triggers work", MaxWiring)
	case slices.ContainsFunc(a.Panels, func(panel int) bool { return !l.isDoor(panel) }):
		return errNoDoor
	case a.Part == Slide && len(a.Spaces) > 0, a.Part != Slide && len(a.Panels) > 0:
		return errors.New("slides a space, or raises a panel")
	case a.Copies != 0 && (a.Model == nil || a.Part == Slide):
		return errors.New("copies from no space, or to a panel")
	case math.IsNaN(sum) || math.IsInf(sum, 0) || min(a.Speed, a.BackSpeed, a.Wait, a.Damage) < 0:
		return errors.New("has a number out of range")
	}
	return nil
}

// slotOf finds a space's slot, or gives it one.
func (l *Level) slotOf(s *Space) *slot {
	if s.Slot <= 0 || s.Slot > len(l.slots) || l.slots[s.Slot-1].space != s {
		s.Slot = 0
		l.slots = append(l.slots, slot{space: s, extent: l.extentOf(s)})
		s.Slot = len(l.slots)
	}
	return &l.slots[s.Slot-1]
}

func (l *Level) findNeighbours() {
	placed, known := make([]bool, len(l.slots)), map[[2]*Space]bool{}
	for i := range l.Sectors {
		sector := &l.Sectors[i]
		if sector.Slot == 0 {
			continue
		}
		s := &l.slots[sector.Slot-1]
		if !placed[sector.Slot-1] {
			s.bounds, placed[sector.Slot-1] = sector.Bounds, true
		}
		s.bounds = s.bounds.Union(sector.Bounds)
		if len(s.entered) > 0 {
			l.entrances.Add(int32(i), sector.Bounds)
		}
		for _, wall := range l.WallsOf(i) {
			if wall.Beyond == None {
				continue
			}
			if pair := [2]*Space{s.space, l.Sectors[wall.Beyond].Space}; pair[0] != pair[1] && !known[pair] {
				known[pair], s.neighbours = true, append(s.neighbours, pair[1])
			}
		}
	}
}

// findExtents tries each move with everything as low as it has yet come, and as high.
func (l *Level) findExtents() {
	const rounds = 3 // one move may shift the target of another
	low, high := l.AtRest(), l.AtRest()
	for round := range rounds {
		for i := range l.Triggers {
			t := &l.Triggers[i]
			for j := range t.Actions {
				a := &t.Actions[j]
				// A move by a fixed amount goes no further, unless it is made again.
				stepwise := a.To.From == Here && round > 0 && (!t.Repeats || a.Then != Stay)
				if a.Do == Move && a.Part <= CeilingHeight && !stepwise {
					l.stretchExtents(a, low, high)
				}
			}
		}
	}
}

func (l *Level) stretchExtents(a *Action, low, high *World) {
	for index := range a.Subjects() {
		r := &l.slots[index].extent.Floor
		if a.Part == CeilingHeight {
			r = &l.slots[index].extent.Ceiling
		}
		for _, w := range [...]*World{low, high} {
			*r = r.With(w.Resolve(a.To, a.Part, index)).With(w.Resolve(a.Back, a.Part, index))
		}
		*low.Value(a.Part, index), *high.Value(a.Part, index) = r.Low, r.High
	}
}
