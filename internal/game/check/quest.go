package check

import (
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/route"
	"cellblock/level"
	"cellblock/level/geom"
)

// A quest is the search of one game for its goals.
type quest struct {
	game  *game.Game
	goals []route.Goal
}

func newQuest(g *game.Game, goals []route.Goal) *quest { return &quest{g, goals} }

func (q *quest) sameAs(other *quest) bool {
	return q.game.Nav() == other.game.Nav() && slices.Equal(q.game.Spent, other.game.Spent) && len(q.game.Movers) == len(other.game.Movers) &&
		slices.EqualFunc(q.goals, other.goals, func(a, b route.Goal) bool { return a.Kind == b.Kind && a.At == b.At })
}

func (q *quest) run() (r Report) {
	g, survey := q.game, q.game.Nav().Survey()
	if !survey.Whole {
		return Report{Unknown: true}
	}
	slot := g.Join("", game.Loadout{})
	p := route.New(g.Level, survey, q.goals)
	p.Daring, p.Effort = true, effort
	start := p.Observe(&g.World, g.KeysOf(slot), survey.At(g.Start.At), nil)

	exitAt, hasExit := q.exit()
	finishes := !hasExit
	done := func(reach *route.Reach) bool {
		finishes = finishes || reach.Exit != nil
		return finishes && p.AllAttained()
	}
	_, complete := p.Solve(start, route.Tour{Done: done})
	if !complete {
		p.Solve(start, route.Tour{Done: done, Thorough: true})
	}
	r.Unknown = p.Effort <= 0
	for i, goal := range q.goals {
		switch finding := (Finding{Kind: goal.Kind, At: goal.At}); {
		case p.Attained[i] || r.Unknown && p.Possible(i):
		case goal.Exit || goal.Key != 0 || g.Cast.Prop(goal.Kind).Switch || slices.ContainsFunc(goal.Tags, q.heeded):
			r.Lost = append(r.Lost, finding)
		case !goal.Foe:
			r.Missed = append(r.Missed, finding)
		}
	}
	if !finishes && !r.Unknown && !slices.ContainsFunc(q.goals, func(goal route.Goal) bool { return goal.Exit }) {
		r.Lost = append(r.Lost, Finding{Kind: Exit, At: exitAt})
	}
	if hasExit && finishes {
		p.Effort = effort
		r.Traps = q.traps(p, start)
		r.Unknown = r.Unknown || p.Effort <= 0
	}
	return r
}

func (q *quest) heeded(tag string) bool { return len(q.game.Listeners(tag)) > 0 }

func (q *quest) traps(p *route.Planner, start *route.State) (found []Finding) {
	moves, solved := p.Solve(start, route.Tour{})
	if !solved {
		moves, _ = p.Solve(start, route.Tour{Thorough: true})
	}
	for _, trap := range p.Traps(start, moves) {
		switch m := trap.Move; {
		case m == nil || m.Link != nil:
			found = append(found, Finding{Kind: Place, At: trap.At.At.XY()})
		case m.Target.Goal() == level.None:
			found = append(found, Finding{Kind: Switch, At: trap.At.At.XY()})
		default:
			found = append(found, Finding{Kind: q.goals[m.Target.Goal()].Kind, At: q.goals[m.Target.Goal()].At})
		}
	}
	return found
}

// exit finds some way to end the game, and says where it is if it has a place.
func (q *quest) exit() (at geom.Vec2, found bool) {
	g := q.game
	if g.Rules.Mode == game.Deathmatch {
		return at, false
	}
	if i := slices.IndexFunc(q.goals, func(goal route.Goal) bool { return goal.Exit }); i >= 0 {
		return q.goals[i].At, true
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
