package route

import (
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
)

// A Trap is a way to lose a level and live.
type Trap struct {
	At   *nav.Node
	Move *Move // that does it; nil if it is just going there
}

// Traps follows moves that finish a level from a state. It finds each place and each other move on
// the way after which the level can no longer be finished. A place that kills is no trap.
func (p *Planner) Traps(s *State, moves []Move) (traps []Trap) {
	judged, tried := make([]bool, len(p.Regions)), map[Target]bool{}
	for i := 0; p.Budget > 0; i++ {
		p.tracing = true
		r := p.Reach(s)
		p.tracing = false
		traps = append(traps, p.deadEnds(s, r, judged)...)
		for j := range r.Moves {
			m := &r.Moves[j]
			if tried[m.Target] || !m.harmful || i < len(moves) && m.Target == moves[i].Target {
				continue
			}
			tried[m.Target] = true
			if p.lost(p.After(s, m)) && !p.lost(s.Elsewhere(r.steps[m.parent].At)) {
				traps = append(traps, Trap{m.At, m})
			}
		}
		if i == len(moves) {
			break
		}
		s = p.After(s, &moves[i])
	}
	return traps
}

// lost reports whether it is certain that a level cannot be finished from a state.
func (p *Planner) lost(s *State) bool {
	_, found := p.SolveFully(s, Tour{})
	return !found && p.Budget > 0
}

// deadEnds tries the regions from which there is no way straight back. Each is judged once, when it
// is first reached, which is when the player has least.
func (p *Planner) deadEnds(s *State, r *Reach, judged []bool) (traps []Trap) {
	passage := nav.Passage{Spaces: slices.Clone(p.passage.Spaces), Doors: slices.Clone(p.passage.Doors)} // the searches below change it
	var links [2][][]int32                                                                               // onward and backward
	for way := range links {
		links[way] = make([][]int32, len(p.Regions))
		for _, edge := range r.edges {
			links[way][edge[way]] = append(links[way][edge[way]], edge[1-way])
		}
	}
	flood(links[1], p.RegionOf(s.At), judged)
	steps := slices.SortedStableFunc(slices.Values(r.steps), func(a, b Step) int { return int(a.cost - b.cost) })
	for _, step := range steps {
		region, room := p.RegionOf(step.At), p.Room(&passage, step.At)
		if judged[region] || room.Low+p.Height > room.Ceiling || p.Budget <= 0 {
			continue
		}
		if !p.lost(s.Elsewhere(step.At)) {
			flood(links[1], region, judged)
			continue
		}
		beyond := flood(links[0], region, judged)
		if !slices.ContainsFunc(beyond, func(i int32) bool { return s.world.Space(p.Regions[i].Middle.Sector()).Hazard > 0 }) {
			traps = append(traps, Trap{At: step.At})
		}
	}
	return traps
}

// flood marks and returns the regions that links lead to from one.
func flood(links [][]int32, from int32, marks []bool) []int32 {
	if from == level.None {
		return nil
	}
	found, seen := []int32{from}, map[int32]bool{from: true}
	for i := 0; i < len(found); i++ {
		marks[found[i]] = true
		for _, next := range links[found[i]] {
			if !seen[next] {
				seen[next], found = true, append(found, next)
			}
		}
	}
	return found
}
