package route

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A Tour is one search through the orders in which things could be done.
type Tour struct {
	// Prune drops the moves that the exit does not depend on.
	Prune bool
	// Random, if set, varies the order.
	Random *rand.Rand
	// Done says whether to stop at a state. If it is nil, the tour stops where an exit can be got to.
	Done func(*Reach) bool

	planner  *Planner
	thorough bool // it also tries without each move that seems to cost nothing but might
	seen     map[uint64]bool
	costly   map[Target]bool // it has been seen to shut something off
	made     map[Target]int  // on the way to the state in hand
}

// An option is a move, with where it leads. The first of a solution is the start, and has no move.
type option struct {
	move  *Move
	state *State
	reach *Reach
	lost  int // regions
}

// Solve finds moves that lead from a state to one at which a tour is done.
func (p *Planner) Solve(s *State, t Tour) (moves []Move, found bool) {
	t.planner, t.seen, t.costly, t.made = p, map[uint64]bool{}, map[Target]bool{}, map[Target]int{}
	if t.Done == nil {
		t.Done = func(r *Reach) bool { return r.Exit != nil }
	}
	r := p.Reach(s)
	t.seen[s.digest(r.Regions)] = true
	taken, found := t.from(s, r)
	taken = append(taken, option{state: s, reach: r})
	slices.Reverse(taken)
	if found && t.Prune {
		return p.prune(taken), true
	}
	return movesOf(taken, nil), found
}

// SolveFully is Solve, and if that fails a thorough search. If it finds nothing, and the planner has
// Budget left, there is nothing to find.
func (p *Planner) SolveFully(s *State, t Tour) (moves []Move, found bool) {
	moves, found = p.Solve(s, t)
	if found {
		return moves, true
	}
	t.thorough = true
	return p.Solve(s, t)
}

// movesOf is the moves of a solution: those that are needed, or all if that is nil.
func movesOf(solution []option, needed []bool) (moves []Move) {
	for i := 1; i < len(solution); i++ {
		if needed == nil || needed[i] {
			moves = append(moves, *solution[i].move)
		}
	}
	return moves
}

// from returns the options taken, in reverse. It makes at once any move that loses nothing, and tries the
// rest in turn only when there is none: those beyond a drop, and those that shut a way.
func (t *Tour) from(s *State, r *Reach) (taken []option, found bool) {
	if t.Done(r) {
		return nil, true
	}
	order := r.Moves
	if t.Random != nil {
		order = slices.Clone(order)
		t.Random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	var options, tried []option
	for _, costly := range [...]bool{false, true} {
		for i := range order {
			m := &order[i]
			if t.planner.Budget <= 0 {
				return nil, false
			}
			if (t.costly[m.Target] || t.made[m.Target] > 0) != costly || t.covered(tried, m) {
				continue
			}
			o := t.consider(s, r, m)
			tried = append(tried, o)
			t.costly[m.Target] = t.costly[m.Target] || o.lost > 0
			again := t.made[m.Target] > 0 && count(o.reach.Regions) <= count(r.Regions)
			if o.lost > 0 || again || t.thorough && m.harmful {
				options = append(options, o)
			} else if t.fresh(o) {
				return t.take(o)
			}
		}
	}
	slices.SortStableFunc(options, func(a, b option) int {
		return cmp.Or(cmp.Compare(t.made[a.move.Target], t.made[b.move.Target]), cmp.Compare(a.lost, b.lost))
	})
	for _, o := range options {
		if t.planner.Budget > 0 && t.fresh(o) {
			taken, found = t.take(o)
			if found {
				return taken, true
			}
		}
	}
	return nil, false
}

// covered reports whether the same target has been tried from a place that leads to where a move ends.
func (t *Tour) covered(tried []option, m *Move) bool {
	return slices.ContainsFunc(tried, func(o option) bool {
		return o.move.Target == m.Target && o.reach.Regions[t.planner.RegionOf(m.At)]
	})
}

func (t *Tour) consider(s *State, r *Reach, m *Move) option {
	o := option{move: m, state: t.planner.After(s, m)}
	o.reach = t.planner.Reach(o.state)
	for region, reached := range r.Regions {
		if reached && !o.reach.Regions[region] && !t.planner.Regions[region].Middle.Rides() {
			o.lost++
		}
	}
	return o
}

// fresh reports whether an option leads to a state that has not been seen, and notes that it now has.
func (t *Tour) fresh(o option) bool {
	digest := o.state.digest(o.reach.Regions)
	seen := t.seen[digest]
	t.seen[digest] = true
	return !seen
}

func (t *Tour) take(o option) (taken []option, found bool) {
	t.made[o.move.Target]++
	taken, found = t.from(o.state, o.reach)
	t.made[o.move.Target]--
	return append(taken, o), found
}

func count(flags []bool) (set int) {
	for _, flag := range flags {
		if flag {
			set++
		}
	}
	return set
}
