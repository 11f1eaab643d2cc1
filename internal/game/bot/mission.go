package bot

import (
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/internal/game/route"
	"cellblock/level"
	"cellblock/level/geom"
)

const (
	missionBudget = 1_500_000 // regions visited, for one attempt at solving a level
	bearableHarm  = 30        // health, on the way to one move
	failureCost   = 300 * nav.CostPerMetre
	killRange     = 15 // metres from which it counts on killing an enemy
	mostFailures  = 3  // of a link, after which it is not tried again
)

// A mission is a bot's progress towards the exit.
type mission struct {
	planner          *route.Planner
	moves            []route.Move   // what is still to be done before the exit
	revision, solved int            // of the world, and the tick, when moves were last worked out
	leg              *route.Step    // what the path in hand ends with
	last             bool           // the leg is the first move itself
	way              []route.Step   // up to the leg
	regions          map[int32]bool // of the way
	hazardAhead      float64        // about the health that hazards will take on the way to the next move
	effort           float64        // that the leg needs now, if it is a leap
	leaping          bool           // the run at a leap has begun
}

// pursue sets the path to the next step that needs more than walking, and reports whether there is one.
func (b *Bot) pursue(p *game.Player) bool {
	g, m := b.game, &b.mission
	if m.planner == nil {
		m.planner, m.regions = route.New(g.Level, b.graph.Survey(), route.Goals(g, false, killRange)), map[int32]bool{}
		m.planner.Penalty = b.penalty
	}
	from := b.standing(p)
	state := m.planner.Observe(&g.World, g.KeysOf(b.slot), from, b.done)
	m.planner.Budget = missionBudget
	reach := m.planner.Reach(state)
	move := m.next(reach)
	if move == nil && (!b.lost || g.Revision != m.revision || g.Age(m.solved) > 20) {
		m.revision, m.solved = g.Revision, g.Now
		if b.lost {
			b.allowRetries()
		}
		b.solve(state)
		reach = m.planner.Reach(state)
		move = m.next(reach)
	}
	b.lost = move == nil
	if b.lost {
		return false
	}
	way := reach.Way(move)
	m.hazardAhead = move.Harm
	end := slices.IndexFunc(way, func(s route.Step) bool { return s.Sets || s.Link.Leap != nil })
	m.way, m.leg, m.last, m.leaping = way[:end+1], &way[end], end == len(way)-1, false
	if !b.findLeg(from) {
		if !g.Busy() { // or else the way may be waiting for a delay
			b.noteFailure(p.At.XY())
		}
		return false
	}
	return true
}

// done reports whether a goal has been attained, and whether it is there to be.
func (b *Bot) done(goal *route.Goal) (done, dormant bool) {
	g := b.game
	if goal.Dormant { // it will have had no index, so it is known by its kind and its tags
		for thing := range g.Dormant() {
			if thing.At == goal.At {
				return false, true
			}
		}
		return !slices.ContainsFunc(route.Goals(g, false, killRange), func(now route.Goal) bool {
			return !now.Dormant && now.Kind == goal.Kind && slices.Equal(now.Tags, goal.Tags)
		}), false
	}
	if goal.Foe {
		return !g.Actor(game.Ref(goal.ID)).Alive(), false
	}
	return !goal.Exit && (g.Props[goal.ID].Gone || g.Props[goal.ID].On || g.Props[goal.ID].TakenBy != 0), false
}

// next is the exit if that is in reach, or else the first of the moves that is still to be made.
func (m *mission) next(reach *route.Reach) *route.Move {
	if reach.Exit != nil || len(m.moves) == 0 {
		return reach.Exit
	}
	return m.planner.Find(reach, &m.moves[0])
}

// solve works out the moves afresh: with care if that will do, and otherwise with daring.
func (b *Bot) solve(state *route.State) {
	m := &b.mission
	m.moves = nil
	for _, attempt := range [...]struct {
		harm             float64
		daring, shuffled bool
	}{{bearableHarm, false, false}, {bearableHarm, true, false}, {2 * bearableHarm, true, false}, {0, false, false}, {0, true, false}, {0, true, true}} {
		tour := route.Tour{Prune: b.game.Tally.Enemies == 0} // or else it has use for what it finds along the way
		if attempt.shuffled || b.attempts > 1 {
			tour.Random = b.random
		}
		m.planner.MostHarm, m.planner.Daring, m.planner.Budget = attempt.harm, attempt.daring, missionBudget
		if moves, found := m.planner.Solve(state, tour); found {
			m.moves = moves
			return
		}
	}
}

// penalty is what a link costs for having failed, or for a leap with too short a run at it.
func (b *Bot) penalty(link *nav.Link, effort float64) int32 {
	failures := b.failures[link]
	if link.Leap != nil && b.game.Cast.Friction > 0 && effort > b.takeOff(link)+0.1 {
		failures++
		if !b.mission.planner.Daring {
			return -1
		}
	}
	if failures >= mostFailures {
		return -1
	}
	return int32(failures) * failureCost
}

// findLeg finds the path to the leg through the regions of the way.
func (b *Bot) findLeg(from *nav.Node) bool {
	m, planner := &b.mission, b.mission.planner
	clear(m.regions)
	m.regions[planner.RegionOf(from)] = true
	for _, step := range m.way[:len(m.way)-1] {
		m.regions[planner.RegionOf(step.At)] = true
	}
	var end *nav.Node
	if m.leg.Link != nil {
		end = m.leg.Link.From
	} else {
		end = m.leg.Spot.Node
	}
	b.expect(true)
	b.search.Judge = func(from, to *nav.Node, trips bool) (*nav.Node, int32) {
		if !m.regions[planner.RegionOf(to)] || trips && !m.planned(from, to) {
			return nil, 0
		}
		return to, b.extraCost(to)
	}
	b.search.Start(planner.Graph, &b.passage)
	b.search.From(from)
	for n := b.search.Next(); n != nil; n = b.search.Next() {
		if n == end {
			b.follow(end)
			return true
		}
	}
	return false
}

// planned reports whether all that a step sets off is set off by the way too.
func (m *mission) planned(from, to *nav.Node) bool {
	for trigger := range m.planner.Trips(from, to) {
		if !slices.ContainsFunc(m.way[:len(m.way)-1], func(s route.Step) bool { return slices.Contains(s.Link.Trips, trigger) }) {
			return false
		}
	}
	return true
}

// noteFailure notes a failure against the link of the way that is nearest to a place.
func (b *Bot) noteFailure(at geom.Vec2) {
	var nearest *nav.Link
	for _, step := range b.mission.way {
		if l := step.Link; l != nil && (nearest == nil || l.From.At.XY().Sub(at).Len() < nearest.From.At.XY().Sub(at).Len()) {
			nearest = l
		}
	}
	if nearest != nil {
		b.failures[nearest]++
	}
}

// allowRetries allows one more try at each link that has been given up.
func (b *Bot) allowRetries() {
	for link, count := range b.failures {
		b.failures[link] = min(count, mostFailures-1)
	}
}

// finishLeg moves on from a leg that has been carried out.
func (b *Bot) finishLeg() {
	if m := &b.mission; m.leg != nil && m.last && len(m.moves) > 0 {
		m.moves = m.moves[1:]
	}
	b.mission.leg, b.path, b.replan, b.stalls, b.missed = nil, b.path[:0], 0, 0, b.missed[:0]
}

// tooSoon reports whether the move that the leg makes would be wasted, since a part that it works is
// still busy with something else.
func (b *Bot) tooSoon() bool {
	g, m := b.game, &b.mission
	if m.leg == nil || !m.last || g.Age(b.waiting) > longestWait {
		return false
	}
	busy := func(trigger int32) bool {
		for _, a := range g.Triggers[trigger].Actions {
			for index := range a.Subjects() {
				if mover := g.MoverOf(a.Part, index); a.Do == level.Move && a.Again == level.Ignore && mover != nil && mover.Then <= level.Return {
					return true
				}
			}
		}
		return false
	}
	if m.leg.Link != nil {
		return slices.ContainsFunc(m.leg.Link.Trips, busy)
	}
	return m.leg.Spot.Target.Goal() == level.None && busy(int32(m.leg.Spot.Target))
}

// victim is the enemy that the leg in hand is to kill, or 0.
func (m *mission) victim() game.Ref {
	if m.leg.Spot == nil || m.leg.Spot.Target.Goal() == level.None {
		return 0
	}
	if goal := &m.planner.Goals[m.leg.Spot.Target.Goal()]; goal.Foe {
		return game.Ref(goal.ID)
	}
	return 0
}

// Lost reports whether a bot has found no way to finish the level.
func (b *Bot) Lost() bool { return b.lost }
