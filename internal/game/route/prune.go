package route

import (
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
)

// A milestone is a state on the way to the exit, with the move that led to it.
type milestone struct {
	state *State
	reach *Reach
	move  *Move
}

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

// replay makes moves from a state until the exit is in reach. It returns nil if they do not lead there.
func (p *Planner) replay(s *State, moves []Move) []milestone {
	milestones := []milestone{{state: s, reach: p.Reach(s)}}
	for i := 0; milestones[i].reach.Exit == nil; i++ {
		if i == len(moves) {
			return nil
		}
		m := p.Find(milestones[i].reach, &moves[i])
		if m == nil {
			return nil
		}
		next := p.After(milestones[i].state, m)
		milestones = append(milestones, milestone{next, p.Reach(next), m})
	}
	return milestones
}

// Prune drops the moves of a solution that the exit does not depend on.
func (p *Planner) Prune(s *State, moves []Move) []Move {
	milestones := p.replay(s, moves)
	if milestones == nil {
		return moves
	}
	needed := make([]bool, len(milestones))
	last := len(milestones) - 1
	p.need(milestones, needed, last, milestones[last].reach.Exit)
	// That takes no account of the ways back. Where one is missing, the moves that made it are put back.
	for {
		var kept []Move
		for i := 1; i <= last; i++ {
			if needed[i] {
				kept = append(kept, *milestones[i].move)
			}
		}
		if len(kept) == last || p.replay(s, kept) != nil {
			return kept
		}
		before := count(needed)
		for i := last; i > 0 && count(needed) == before; i-- {
			if needed[i] || i == last {
				p.needWay(milestones, needed, i-1, milestones[i-1].reach.Way(milestones[i].move))
			}
		}
		p.needWay(milestones, needed, last, milestones[last].reach.Way(milestones[last].reach.Exit))
		if count(needed) == before {
			return moves
		}
	}
}

// need marks the milestones that a move depends on, going by the way to it when it was first offered.
func (p *Planner) need(milestones []milestone, needed []bool, at int, m *Move) {
	for ; at > 0 && m != milestones[at].reach.Exit; at-- {
		earlier := p.Find(milestones[at-1].reach, m)
		if earlier == nil {
			break
		}
		m = earlier
	}
	p.needMilestone(milestones, needed, at)
	p.needWay(milestones, needed, at, milestones[at].reach.Way(m))
}

func (p *Planner) needMilestone(milestones []milestone, needed []bool, at int) {
	if at > 0 && !needed[at] {
		needed[at] = true
		p.need(milestones, needed, at-1, milestones[at].move)
	}
}

// needWay marks the milestones, up to one, that opened the regions of a way, moved its parts or gave its keys.
func (p *Planner) needWay(milestones []milestone, needed []bool, at int, way []Step) {
	for _, step := range way {
		region := p.RegionOf(step.At)
		if region == level.None {
			continue
		}
		p.needMilestone(milestones, needed, slices.IndexFunc(milestones[:at+1], func(s milestone) bool { return s.reach.Regions[region] }))
		for i := 1; i <= at; i++ {
			if !needed[i] && p.bearsOn(milestones[i-1].state, milestones[i].state, &step) {
				p.needMilestone(milestones, needed, i)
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
