package route

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A Tour is one search through the orders in which things could be done.
type Tour struct {
	// Thorough also tries without each move that seems to cost nothing but might. If it then finds
	// nothing, and the planner has Budget left, there is nothing to find.
	Thorough bool
	// Random, if set, varies the order.
	Random *rand.Rand
	// Done says whether to stop at a state. If it is nil, the tour stops where an exit can be got to.
	Done func(*Reach) bool

	planner *Planner
	seen    map[uint64]bool
	costly  map[Target]bool // it has been seen to shut something off
	made    map[Target]int  // on the way to the state in hand
}

// An option is a move, with where it leads.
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
	moves, found = t.from(s, r)
	slices.Reverse(moves)
	return moves, found
}

// from returns its moves in reverse. It makes at once any move that loses nothing, and tries the
// rest in turn only when there is none: those beyond a drop, and those that shut a way.
func (t *Tour) from(s *State, r *Reach) (moves []Move, found bool) {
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
			if o.lost > 0 || again || t.Thorough && m.harmful {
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
			moves, found = t.take(o)
			if found {
				return moves, true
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

func (t *Tour) take(o option) (moves []Move, found bool) {
	t.made[o.move.Target]++
	moves, found = t.from(o.state, o.reach)
	t.made[o.move.Target]--
	return append(moves, *o.move), found
}

func count(flags []bool) (set int) {
	for _, flag := range flags {
		if flag {
			set++
		}
	}
	return set
}
