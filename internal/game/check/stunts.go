package check

import (
	"math"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
)

// tryStunts adds to the search what a player can do from a node, though no bot or enemy would:
// run off a ledge across a gap, and get on or off a lift as it passes.
func (q *quest) tryStunts(from *nav.Node) {
	ledge := false
	for way, to := range q.nearby(from) {
		if to == nil {
			continue
		}
		ledge = ledge || q.Nav().Neighbour(from, way, 1) == nil || to.At.Z < from.At.Z-q.Cast.Player.Body.Step
		if lift := max(from.Lift, to.Lift); from.Lift != to.Lift && lift != level.None {
			ledge = true
			if !from.BetweenLifts(&to.Footing) && q.Lifts[lift].Tag == "" && !q.scout.CanStep(from, to, way) {
				q.stepInPassing(from, to, lift)
			}
		}
	}
	if !ledge {
		return
	}
	if from.Lift != level.None && q.Lifts[from.Lift].Tag == "" {
		defer q.holdLift(from.Lift, math.Inf(1))()
	}
	q.leap(from)
}

// nearby is the next node in each way, even across a slot too narrow to stand in.
func (q *quest) nearby(n *nav.Node) (found [8]*nav.Node) {
	for way := range found {
		found[way] = q.Nav().Neighbour(n, way, 1)
		if found[way] == nil {
			found[way] = q.Nav().Neighbour(n, way, 2)
		}
	}
	return found
}

// holdLift stands a lift as near as it comes to a height, until release.
func (q *quest) holdLift(index int32, height float64) (release func()) {
	before := q.Raised[index]
	q.Raised[index] = min(max(height, q.Lifts[index].Low), q.Lifts[index].High)
	return func() { q.Raised[index] = before }
}

func (q *quest) stepInPassing(from, to *nav.Node, lift int32) {
	landing := from
	if from.Lift == lift {
		landing = to
	}
	defer q.holdLift(lift, landing.At.Z)()
	if _, arrives := q.stride(q.Nav().Body(&from.Footing, &q.World), to); arrives {
		q.scout.Jump(from, to)
	}
}

// leap follows a fall every way that it can be steered, and lands wherever it can end.
func (q *quest) leap(from *nav.Node) {
	type flier struct {
		over *nav.Node
		body level.Body
	}
	for queue := []flier{{from, q.Nav().Body(&from.Footing, &q.World)}}; len(queue) > 0 && !q.spent(); queue = queue[1:] {
		f := queue[0]
		for way, to := range q.nearby(f.over) {
			if to == nil {
				continue
			}
			floor := q.Nav().Body(&to.Footing, &q.World).At.Z
			highest, passed := q.aloft[to]
			// Skip what is a plain walk, and what has been done better before.
			if f.over == from && q.Nav().Neighbour(from, way, 1) != nil && f.body.At.Z <= floor+q.Cast.Player.Body.Step || passed && highest > f.body.At.Z-0.02 {
				continue
			}
			body, arrives := q.stride(f.body, to)
			if !arrives {
				continue
			}
			q.scout.Jump(from, to)
			if body.At.Z > floor && (!passed || body.At.Z > highest+0.02) {
				q.aloft[to], queue = body.At.Z, append(queue, flier{to, body})
			}
		}
	}
}

// stride runs a body to a node, on the ground or over it.
func (q *quest) stride(body level.Body, to *nav.Node) (moved level.Body, arrives bool) {
	by := to.At.Sub(body.At).XY()
	// Rounding down makes up for the lattice, on which a way is longer than a player's.
	count := max(int(by.Len()/q.Cast.Player.Speed*game.Rate*0.95), 1)
	for range count {
		q.effort -= traceEffort
		body = q.Settle(q.Slide(body, by.Scale(1/float64(count))), 1.0/game.Rate)
	}
	return body, to.At.Sub(body.At).XY().Len() < 0.15
}
