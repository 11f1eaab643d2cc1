package game

import (
	"math"

	"cellblock/level"
)

// tryStunts adds to the search what a player can do from a node, though no bot or enemy would:
// run off a ledge across a gap, and get on or off a lift as it passes.
func (q *quest) tryStunts(from *node) {
	ledge := false
	for way, to := range q.nearby(from) {
		if to == nil {
			continue
		}
		ledge = ledge || from.around[way] == nil || to.at.Z < from.at.Z-level.PlayerStep
		if lift := max(from.lift, to.lift); from.lift != to.lift && lift != level.None {
			ledge = true
			if !from.betweenLifts(&to.footing) && q.Lifts[lift].Tag == "" && !q.scout.canStep(from, to, way) {
				q.stepInPassing(from, to, lift)
			}
		}
	}
	if !ledge {
		return
	}
	if from.lift != level.None && q.Lifts[from.lift].Tag == "" {
		defer q.holdLift(from.lift, math.Inf(1))()
	}
	q.leap(from)
}

// nearby is the next node in each way, even across a slot too narrow to stand in.
func (q *quest) nearby(n *node) [8]*node {
	q.nav.link(n)
	found := n.around
	for way, by := range ways {
		if found[way] == nil {
			found[way] = q.nav.node(n.col+2*by[0], n.row+2*by[1])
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

func (q *quest) stepInPassing(from, to *node, lift int32) {
	landing := from
	if from.lift == lift {
		landing = to
	}
	defer q.holdLift(lift, landing.at.Z)()
	if _, arrives := q.stride(from.body(&q.World), to); arrives {
		q.land(from, to)
	}
}

// leap follows a fall every way that it can be steered, and lands wherever it can end.
func (q *quest) leap(from *node) {
	type flier struct {
		over *node
		body level.Body
	}
	for queue := []flier{{from, from.body(&q.World)}}; len(queue) > 0 && !q.spent(); queue = queue[1:] {
		f := queue[0]
		for way, to := range q.nearby(f.over) {
			if to == nil {
				continue
			}
			floor := to.body(&q.World).At.Z
			highest, passed := q.aloft[to]
			// Skip what is a plain walk, and what has been done better before.
			if f.over == from && from.around[way] != nil && f.body.At.Z <= floor+level.PlayerStep || passed && highest > f.body.At.Z-0.02 {
				continue
			}
			body, arrives := q.stride(f.body, to)
			if !arrives {
				continue
			}
			q.land(from, to)
			if body.At.Z > floor && (!passed || body.At.Z > highest+0.02) {
				q.aloft[to], queue = body.At.Z, append(queue, flier{to, body})
			}
		}
	}
}

// stride runs a body to a node, on the ground or over it.
func (q *quest) stride(body level.Body, to *node) (moved level.Body, arrives bool) {
	by := to.at.Sub(body.At).XY()
	// Rounding down makes up for the lattice, on which a way is longer than a player's.
	count := max(int(by.Len()/RunSpeed*Rate*0.95), 1)
	for range count {
		q.effort -= traceEffort
		body = q.Settle(q.Slide(body, by.Scale(1/float64(count))), tickTime)
	}
	return body, to.at.Sub(body.At).XY().Len() < 0.15
}

func (q *quest) land(from, to *node) { q.scout.reach(to, from, q.scout.marks[from.id].cost+pace) }
