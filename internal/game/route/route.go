// Package route works out how a level can be finished: which switches, keys and enemies to go to, in
// what order, and by what way. Bots follow its routes, and check reports where it finds none.
//
// It learns what a trigger does by firing it in a copy of the world, so it cannot disagree with the
// rules about that. It takes no notice of enemies in the way.
package route

import (
	"cmp"
	"iter"
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// shotRange is the metres from which a line is shot.
const shotRange = 30.0

// A Goal is something to get to, other than a trigger.
type Goal struct {
	Kind level.Kind
	At   geom.Vec2
	Area geom.Box // it can be attained only from within this
	// Attains reports whether it can be taken, thrown or shot from feet, in a world.
	Attains func(w *level.World, feet geom.Vec3) bool

	Exit bool
	Key  level.Key
	Tags []string
	Foe  bool // its tags are sent only when all the foes that have them are dead
	// Dormant is set if it is not there until one of its tags is summoned.
	Dormant bool
	ID      int // the caller's own
}

func (g *Goal) passive() bool { return !g.Exit && g.Key == 0 && len(g.Tags) == 0 }

// A Target is a trigger, by its index, or else a goal, counting down from -1.
type Target int32

// Goal is the index of the goal, or level.None for a trigger.
func (t Target) Goal() int { return max(int(-1-t), level.None) }

// A Spot is where to stand for a target, and what to face.
type Spot struct {
	Target Target
	Node   *nav.Node
	Aim    geom.Vec2
}

// A Planner finds routes through one level. It is for one goroutine.
type Planner struct {
	*nav.Survey
	Goals []Goal
	// Daring allows leaps at full speed, and running for what is already on its way for good.
	Daring bool
	// MostHarm, unless it is 0, is the health that hazards may take on the way to any one move.
	MostHarm float64
	// Penalty, if set, is the extra cost of a link, or less than 0 to forbid it. A leap comes with its Effort.
	Penalty func(link *nav.Link, effort float64) int32
	// Budget is how much more work may be done, in regions visited.
	Budget int
	// Attained has each goal that some search has found a way to.
	Attained []bool

	level    *level.Level
	possible []bool   // by goal
	spots    [][]Spot // by region, then by target, the best first
	trial    trial
	search
}

// New is a planner for the level of a survey.
func New(l *level.Level, survey *nav.Survey, goals []Goal) *Planner {
	p := &Planner{Survey: survey, Goals: goals, Attained: make([]bool, len(goals)), level: l, spots: make([][]Spot, len(survey.Regions))}
	p.trial = trial{Planner: p, world: l.AtRest()}
	p.view, p.possible = l.AtRest(), make([]bool, len(goals))
	for i := range p.layers {
		p.layers[i].visited = make([]int32, len(survey.Regions))
	}
	for i := range l.Triggers {
		p.addTrigger(int32(i))
	}
	for i := range goals {
		g := &goals[i]
		p.addSpots(Target(-1-i), g.Area, func(geom.Vec2) (geom.Vec2, bool) {
			p.possible[i] = true
			return g.At, true
		})
	}
	return p
}

// Possible reports whether there is anywhere at all to attain a goal from. It does not search.
func (p *Planner) Possible(goal int) bool { return p.possible[goal] }

// AllAttained reports whether some search has found a way to each goal that is Possible.
func (p *Planner) AllAttained() bool { return slices.Equal(p.Attained, p.possible) }

func (p *Planner) addTrigger(index int32) {
	t := &p.level.Triggers[index]
	line, reach := t.Line, p.Walker.Reach*0.8
	switch {
	case t.When == level.Pushed && int(index) < p.level.Explicit:
		line = geom.Segment{A: p.level.Panels[t.Panel].A, B: p.level.Panels[t.Panel].B}
	case t.When == level.Shot:
		reach = shotRange
	case t.When != level.Used:
		return
	}
	// The very ends of a line are too easily missed.
	along := line.B.Sub(line.A)
	inset := along.Unit().Scale(min(0.9, along.Len()/2))
	if t.When == level.Shot {
		inset = along.Scale(0.5)
	}
	p.addSpots(Target(index), geom.Around(line.A, line.B).Grown(reach), func(from geom.Vec2) (geom.Vec2, bool) {
		aim := geom.Nearest(from, line.A.Add(inset), line.B.Sub(inset))
		side := along.Unit().Cross(from.Sub(line.A))
		square := max(-side, side) > 0.2 && max(-side, side) > 0.25*aim.Sub(from).Len()
		return aim, square && (side < 0 || !t.FrontOnly) && aim.Sub(from).Len() < reach
	})
}

// ranged reports whether a target is shot, so that there are many places to do it from.
func (p *Planner) ranged(target Target) bool {
	if goal := target.Goal(); goal != level.None {
		return p.Goals[goal].Foe
	}
	return p.level.Triggers[target].When == level.Shot
}

// addSpots notes a few places in each region of an area, the nearest first.
func (p *Planner) addSpots(target Target, area geom.Box, aimFrom func(geom.Vec2) (geom.Vec2, bool)) {
	const perRegion = 6
	every := int32(1)
	if p.ranged(target) {
		every = 2
	}
	var spots []Spot
	for n := range p.Nodes(area, every) {
		if aim, suits := aimFrom(n.At.XY()); suits {
			spots = append(spots, Spot{target, n, aim})
		}
	}
	slices.SortStableFunc(spots, func(a, b Spot) int {
		return cmp.Or(cmp.Compare(p.RegionOf(a.Node), p.RegionOf(b.Node)), cmp.Compare(a.Aim.Sub(a.Node.At.XY()).Len(), b.Aim.Sub(b.Node.At.XY()).Len()))
	})
	for group := range runs(spots, func(s Spot) int32 { return p.RegionOf(s.Node) }) {
		region := p.RegionOf(group[0].Node)
		// The nearest three, then others spread among the rest in case those are out of sight.
		for i, kept := 0, 0; i < len(group); kept++ {
			p.spots[region] = append(p.spots[region], group[i])
			i++
			if kept >= 2 {
				i += len(group) / perRegion
			}
		}
	}
}

// runs yields the stretches of a list whose items have the same key.
func runs[T any, K comparable](list []T, key func(T) K) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for len(list) > 0 {
			end := 1
			for end < len(list) && key(list[end]) == key(list[0]) {
				end++
			}
			if !yield(list[:end]) {
				return
			}
			list = list[end:]
		}
	}
}
