package check

import (
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/route"
	"cellblock/level"
	"cellblock/level/geom"
)

// A search looks through one game for its goals.
type search struct {
	game  *game.Game
	goals []route.Goal
}

func (s *search) sameAs(other *search) bool {
	return s.game.Nav() == other.game.Nav() && slices.Equal(s.game.Spent, other.game.Spent) && len(s.game.Movers) == len(other.game.Movers) &&
		slices.EqualFunc(s.goals, other.goals, func(a, b route.Goal) bool { return a.Kind == b.Kind && a.At == b.At })
}

func (s *search) run() (r Report) {
	g, survey := s.game, s.game.Nav().Survey()
	if !survey.Whole {
		return Report{Unknown: true}
	}
	slot := g.Join("", game.Loadout{})
	p := route.New(g.Level, survey, s.goals)
	p.Daring, p.Budget = true, budget
	start := p.Observe(&g.World, g.KeysOf(slot), survey.At(g.Start.At), nil)

	exitAt, hasExit := s.exit()
	finishes := !hasExit
	done := func(reach *route.Reach) bool {
		finishes = finishes || reach.Exit != nil
		return finishes && p.AllAttained()
	}
	p.SolveFully(start, route.Tour{Done: done})
	r.Unknown = p.Budget <= 0
	for i, goal := range s.goals {
		switch finding := (Finding{Kind: goal.Kind, At: goal.At}); {
		case p.Attained[i] || r.Unknown && p.Possible(i):
		case goal.Exit || goal.Key != 0 || g.Cast.Prop(goal.Kind).Switch || awaited(g, goal):
			r.Lost = append(r.Lost, finding)
		default:
			r.Missed = append(r.Missed, finding)
		}
	}
	if !finishes && !r.Unknown && !slices.ContainsFunc(s.goals, func(goal route.Goal) bool { return goal.Exit }) {
		r.Lost = append(r.Lost, Finding{Kind: Exit, At: exitAt})
	}
	if hasExit && finishes {
		p.Budget = budget
		r.Traps = s.traps(p, start)
		r.Unknown = r.Unknown || p.Budget <= 0
	}
	return r
}

func (s *search) traps(p *route.Planner, start *route.State) (found []Finding) {
	moves, _ := p.SolveFully(start, route.Tour{})
	for _, trap := range p.Traps(start, moves) {
		switch m := trap.Move; {
		case m == nil || m.Link != nil:
			found = append(found, Finding{Kind: Place, At: trap.At.At.XY()})
		case m.Target.Goal() == level.None:
			found = append(found, Finding{Kind: Switch, At: trap.At.At.XY()})
		default:
			found = append(found, Finding{Kind: s.goals[m.Target.Goal()].Kind, At: s.goals[m.Target.Goal()].At})
		}
	}
	return found
}

// exit finds some way to end the game, and says where it is if it has a place.
func (s *search) exit() (at geom.Vec2, found bool) {
	g := s.game
	if g.Rules.Mode == game.Deathmatch {
		return at, false
	}
	if i := slices.IndexFunc(s.goals, func(goal route.Goal) bool { return goal.Exit }); i >= 0 {
		return s.goals[i].At, true
	}
	i := slices.IndexFunc(g.Triggers, func(t level.Trigger) bool { return t.Ends() })
	if i < 0 {
		return at, false
	}
	switch t := &g.Triggers[i]; {
	case t.When <= level.Shot:
		return t.Line.A.Lerp(t.Line.B, 0.5), true
	case t.When == level.Entered && len(t.Spaces) > 0:
		area := g.Area(level.FloorHeight, t.Spaces[0].Slot-1)
		return area.Min.Lerp(area.Max, 0.5), true
	default:
		return g.Start.At, true
	}
}
