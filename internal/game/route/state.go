package route

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
)

const (
	trialStep = 0.25 // seconds by which a copy of the world is advanced
	trialTime = 400  // seconds after which it is taken to have settled
)

// A State is a moment of a game, as far as finding the way goes. It never changes once made.
type State struct {
	At *nav.Node

	world  *level.World // once all has come to rest
	keys   level.Key
	goals  []status
	recent *effect // of what is still moving, or nil
}

type status uint8

const (
	present status = iota
	absent
	taken
)

// An effect is what a target would do in some state.
type effect struct {
	exit     bool
	teleport *nav.Node
	lasting  bool // it leaves the level different
	harmful  bool // in a way that could shut something off

	during  []extreme // where parts come to on the way
	seconds float64   // until they begin to go back, or have arrived
}

type extreme struct {
	nav.Part
	values level.Range
}

// A trial is a copy of a world, in which to see what something does. It is that world's host.
type trial struct {
	*Planner
	world *level.World
	goals []status
	effect
	clock float64
}

// Observe is the state of a game in progress. If progress is nil, no goal has yet been attained or summoned.
func (p *Planner) Observe(w *level.World, keys level.Key, at *nav.Node, progress func(*Goal) (done, dormant bool)) *State {
	s := &State{At: at, world: w, keys: keys, goals: make([]status, len(p.Goals))}
	for i := range p.Goals {
		done, dormant := false, p.Goals[i].Dormant
		if progress != nil {
			done, dormant = progress(&p.Goals[i])
		}
		if done {
			s.goals[i] = taken
		} else if dormant {
			s.goals[i] = absent
		}
	}
	p.trial.begin(s)
	e := p.trial.finish(s)
	s.world, s.goals, s.recent = p.trial.world.Clone(), slices.Clone(p.trial.goals), e
	return s
}

// Elsewhere is the same state with the player at another place.
func (s *State) Elsewhere(at *nav.Node) *State {
	moved := *s
	moved.At, moved.recent = at, nil
	return &moved
}

// After is the state that a move leads to.
func (p *Planner) After(s *State, m *Move) *State {
	t, next := &p.trial, &State{At: m.At, keys: s.keys}
	t.begin(s)
	if m.Link == nil {
		t.attain(m.Target)
	} else {
		for _, trigger := range m.Link.Trips {
			if s.answers(trigger) {
				t.attain(Target(trigger))
			}
		}
	}
	e := t.finish(s)
	if goal := m.Target.Goal(); goal != level.None {
		next.keys |= p.Goals[goal].Key
	}
	if e.teleport != nil {
		next.At = e.teleport
	}
	if p.Daring {
		next.recent = e
	}
	next.world, next.goals = t.world.Clone(), slices.Clone(t.goals)
	return next
}

func (s *State) answers(trigger int32) bool {
	return s.world.Answers(trigger, level.Players) && s.world.Triggers[trigger].Key.OpensWith(s.keys)
}

func (p *Planner) try(s *State, target Target) *effect {
	p.trial.begin(s)
	p.trial.attain(target)
	return p.trial.finish(s)
}

func (t *trial) begin(s *State) {
	s.world.CopyTo(&t.world.Motion)
	t.goals, t.effect, t.clock = append(t.goals[:0], s.goals...), effect{}, 0
	t.Budget -= (len(s.world.Live) + len(s.world.Open)/8) / 32
}

func (t *trial) attain(target Target) {
	player := level.Agent{Who: level.Players}
	if target.Goal() == level.None {
		t.world.Fire(t, int32(target), player)
		// A teleporter that works once is no longer in the way.
		t.lasting = t.lasting || t.teleport != nil && t.world.Spent[target]
		return
	}
	goal := &t.Goals[target.Goal()]
	t.goals[target.Goal()], t.lasting, t.exit = taken, true, goal.Exit
	for _, tag := range goal.Tags {
		if !goal.Foe || !t.guarded(tag) {
			t.world.Signal(t, tag, player)
		}
	}
}

func (t *trial) guarded(tag string) bool {
	for i := range t.Goals {
		if g := &t.Goals[i]; g.Foe && t.goals[i] != taken && slices.Contains(g.Tags, tag) {
			return true
		}
	}
	return false
}

// finish lets the copy come to rest, and says how it differs from a state.
func (t *trial) finish(s *State) *effect {
	for t.world.Busy() && t.clock < trialTime {
		t.clock += trialStep
		t.world.Advance(t, trialStep)
		t.Budget -= len(t.world.Movers) / 32
	}
	for _, x := range t.during {
		before, after := *s.world.Value(x.Part.Part, x.Index), *t.world.Value(x.Part.Part, x.Index)
		t.lasting = t.lasting || after != before
		t.harmful = t.harmful || after < before || after > before && x.Part.Part == level.FloorHeight
	}
	t.lasting = t.lasting || running(t.world) > running(s.world)
	return new(t.effect)
}

// running is how many movers are going on for ever.
func running(w *level.World) (count int) {
	for i := range w.Movers {
		if m := &w.Movers[i]; m.Then >= level.Forever && !m.Paused && m.Part != level.Dimness {
			count++
		}
	}
	return count
}

// Perform notes the actions that bear on the way through.
func (t *trial) Perform(a *level.Action, by level.Agent) bool {
	switch a.Do {
	case level.EndLevel, level.EndLevelSecretly:
		t.exit = true
	case level.Teleport:
		if by.Who == level.Players {
			t.teleport = t.At(a.Place.At)
		}
	case level.Summon:
		for i := range t.Goals {
			if t.goals[i] == absent && slices.Contains(t.Goals[i].Tags, a.Tag) {
				t.goals[i], t.lasting = present, true
			}
		}
	}
	return true
}

// Moved notes how far each part goes, and for how long.
func (t *trial) Moved(m *level.Mover, by float64) {
	if m.Then >= level.Forever || m.Part == level.Dimness {
		return
	}
	part, value := nav.Part{Part: m.Part, Index: m.Index}, *t.world.Value(m.Part, m.Index)
	i := slices.IndexFunc(t.during, func(x extreme) bool { return x.Part == part })
	if i < 0 {
		i, t.during = len(t.during), append(t.during, extreme{part, level.Range{Low: value - by, High: value - by}})
	}
	t.during[i].values = t.during[i].values.With(value)
	if !m.Returning || !m.Underway {
		t.seconds = t.clock - trialStep
	}
}

// Squeezes finds nobody: a trial has no bodies.
func (*trial) Squeezes(*level.Mover) bool { return false }

// Traffic finds nobody.
func (*trial) Traffic(*level.Mover) level.Traffic { return level.Traffic{} }

// Halted is of no interest.
func (*trial) Halted(*level.Mover) {}

// digest is equal for states that offer the same from the same regions.
func (s *State) digest(regions []bool) uint64 {
	var passage nav.Passage
	passage.Expect(s.world)
	data := []byte{byte(s.keys)}
	for _, r := range passage.Spaces {
		for _, value := range [...]float64{r.Low, r.High, r.Ceiling} {
			data = binary.AppendVarint(data, int64(math.Round(value*1000)))
		}
	}
	for _, flags := range [...][]bool{passage.Doors, s.world.Spent, regions} {
		data, _ = binary.Append(data, binary.LittleEndian, flags)
	}
	for _, goal := range s.goals {
		data = append(data, byte(goal))
	}
	sum := fnv.New64a()
	sum.Write(data)
	return sum.Sum64()
}
