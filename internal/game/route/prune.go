package route

import (
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
)

// Find is the move that sets off the same target as another, from the same region if it can be, or nil.
func (p *Planner) Find(r *Reach, like *Move) (found *Move) {
	for i := range r.Moves {
		if m := &r.Moves[i]; m.Target == like.Target && p.RegionOf(m.At) == p.RegionOf(like.At) {
			return m
		} else if m.Target == like.Target && found == nil {
			found = m
		}
	}
	return found
}

// finishes reports whether moves lead from a state to the exit.
func (p *Planner) finishes(s *State, r *Reach, moves []Move) bool {
	for i := 0; r.Exit == nil && i < len(moves); i++ {
		m := p.Find(r, &moves[i])
		if m == nil {
			return false
		}
		s = p.After(s, m)
		r = p.Reach(s)
	}
	return r.Exit != nil
}

// prune returns the moves of a solution that the exit depends on.
func (p *Planner) prune(solution []option) []Move {
	needed, last := make([]bool, len(solution)), len(solution)-1
	end := solution[last].reach
	p.need(solution, needed, last, end.Exit)
	// That takes no account of the ways back. Where one is missing, the moves that made it are put back.
	for {
		kept := movesOf(solution, needed)
		if len(kept) == last || p.finishes(solution[0].state, solution[0].reach, kept) {
			return kept
		}
		for i := last; i > 0 && count(needed) == len(kept); i-- {
			if needed[i] || i == last {
				p.needWay(solution, needed, i-1, solution[i-1].reach.Way(solution[i].move))
			}
		}
		p.needWay(solution, needed, last, end.Way(end.Exit))
		if count(needed) == len(kept) {
			return movesOf(solution, nil)
		}
	}
}

// need marks the moves that a move depends on, going by the way to it when it was first offered.
func (p *Planner) need(solution []option, needed []bool, at int, m *Move) {
	for ; at > 0 && m != solution[at].reach.Exit; at-- {
		earlier := p.Find(solution[at-1].reach, m)
		if earlier == nil {
			break
		}
		m = earlier
	}
	p.needMove(solution, needed, at)
	p.needWay(solution, needed, at, solution[at].reach.Way(m))
}

func (p *Planner) needMove(solution []option, needed []bool, at int) {
	if at > 0 && !needed[at] {
		needed[at] = true
		p.need(solution, needed, at-1, solution[at].move)
	}
}

// needWay marks the moves, up to one, that opened the regions of a way, moved its parts or gave its keys.
func (p *Planner) needWay(solution []option, needed []bool, at int, way []Step) {
	for _, step := range way {
		region := p.RegionOf(step.At)
		if region == level.None {
			continue
		}
		p.needMove(solution, needed, slices.IndexFunc(solution[:at+1], func(s option) bool { return s.reach.Regions[region] }))
		for i := 1; i <= at; i++ {
			if !needed[i] && p.bearsOn(solution[i-1].state, solution[i].state, &step) {
				p.needMove(solution, needed, i)
			}
		}
	}
}

// bearsOn reports whether what changed from one state to the next matters to a step.
func (p *Planner) bearsOn(before, after *State, step *Step) bool {
	gained := after.keys &^ before.keys
	if spot := step.Spot; spot != nil && spot.Target.Goal() == level.None && p.level.Triggers[spot.Target].Key&gained != 0 {
		return true
	}
	for part := range step.At.Parts() {
		if changed(before.world, after.world, part) || part.Part == level.Slide && p.level.Panels[part.Index].Key&gained != 0 {
			return true
		}
	}
	return false
}

func changed(before, after *level.World, part nav.Part) bool {
	if part.Part == level.Slide {
		return before.Open[part.Index] != after.Open[part.Index]
	}
	a, b := &before.Live[part.Index], &after.Live[part.Index]
	return a.Floor != b.Floor || a.Ceiling != b.Ceiling
}
