package nav

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// Costs of a search.
const (
	pace         = 10 // from one node to the next
	diagonalPace = 14
	// CostPerMetre is what a metre of open ground costs.
	CostPerMetre = pace / Pitch
	lastResort   = 400 * CostPerMetre // such as a hidden door
)

// Gates tell when the doors and lifts that wait for something were freed, or 0 if they have not been.
type Gates interface {
	DoorFreed(panel int) (tick int)
	LiftFreed(lift int) (tick int)
}

// A Passage says which doors and lifts a search may count on.
type Passage struct {
	Gates   Gates
	Until   int // those freed before this tick
	Keys    level.Key
	Secrets bool      // hidden doors too
	Avoid   []Footing // to go round if there is any other way
	Inward  bool      // it finds the ways to its sources, not from them
}

// A Search visits nodes in order of their distance from some sources. It can be left and resumed.
type Search struct {
	Steps int // nodes visited so far

	graph *Graph
	Passage
	round int32
	marks []mark // by the ids of nodes
	heap  []visit
}

type mark struct {
	round  int32
	cost   int32
	parent *Node // the next towards the source, or nil
}

type visit struct {
	cost int32
	node *Node
}

// Reserve makes room, so that searching a graph of ordinary size does not allocate.
func (s *Search) Reserve(g *Graph) {
	nodes := min(g.size, ordinarySize)
	s.marks, s.heap = make([]mark, 0, nodes), make([]visit, 0, min(nodes, 4096))
}

// Start begins a new search from the feet of some bodies.
func (s *Search) Start(g *Graph, p Passage, sources ...geom.Vec3) {
	s.graph, s.Passage, s.heap, s.Steps = g, p, s.heap[:0], 0
	s.round++
	for _, feet := range sources {
		if n := g.Nearest(feet); n != nil {
			s.reach(n, nil, 0)
		}
	}
}

// Reached reports whether the search has found some way to a node.
func (s *Search) Reached(n *Node) bool {
	return n != nil && int(n.id) < len(s.marks) && s.round != 0 && s.marks[n.id].round == s.round
}

// Cost is that of the cheapest way found to a node that has been Reached.
func (s *Search) Cost(n *Node) int32 { return s.marks[n.id].cost }

// Parent is the node before one that has been Reached, on the way from a source, or nil at a source.
func (s *Search) Parent(n *Node) *Node { return s.marks[n.id].parent }

// Jump adds a way that the graph does not have, from a node that has been Reached.
func (s *Search) Jump(from, to *Node) { s.reach(to, from, s.Cost(from)+pace) }

// Next is the nearest node not yet visited, or nil.
func (s *Search) Next() *Node {
	for len(s.heap) > 0 {
		if v := s.pop(); v.cost == s.marks[v.node.id].cost {
			s.Steps++
			s.spread(v)
			return v.node
		}
	}
	return nil
}

func (s *Search) spread(v visit) {
	s.graph.link(v.node)
	for way, other := range v.node.around {
		if other == nil || s.Reached(other) && s.marks[other.id].cost <= v.cost+pace {
			continue
		}
		from, to := v.node, other
		if s.Inward {
			s.graph.link(other)
			from, to, way = to, from, way^4
		}
		if cost, open := s.stepCost(from, to, way); open {
			if slices.Contains(s.Avoid, other.Footing) {
				cost += lastResort
			}
			s.reach(other, v.node, v.cost+cost)
		}
	}
}

func (p *Passage) freed(tick int) bool { return tick != 0 && tick < p.Until }

// Opens reports whether a door that nobody has yet opened can be.
func (p *Passage) Opens(panel *level.Panel) bool {
	return panel.Tag == "" && panel.Key.OpensWith(p.Keys) && (!panel.Hidden || p.Secrets)
}

// liftRange is the lowest and the highest that a lift can be counted on to come.
func (s *Search) liftRange(index int32) (lowest, highest float64) {
	switch lift := &s.graph.level.Lifts[index]; {
	case lift.Tag == "":
		return lift.Low, lift.High
	case s.freed(s.Gates.LiftFreed(int(index))):
		return lift.High, lift.High
	default:
		return lift.Low, lift.Low
	}
}

// CanStep reports whether the floors allow a step between neighbours.
func (s *Search) CanStep(from, to *Node, way int) bool {
	down, up := from.steps[0]&(1<<way) != 0, from.steps[1]&(1<<way) != 0
	lift := max(from.Lift, to.Lift)
	if lift == level.None {
		return down
	}
	if from.BetweenLifts(&to.Footing) {
		_, behind := s.liftRange(from.Lift)
		ahead, _ := s.liftRange(to.Lift)
		return down && ahead <= behind+s.graph.body.Step
	}
	lowest, highest := s.liftRange(lift)
	plan := &s.graph.level.Lifts[lift]
	return down && lowest == plan.Low || up && highest == plan.High
}

func (s *Search) stepCost(from, to *Node, way int) (cost int32, open bool) {
	l := s.graph.level
	if !s.CanStep(from, to, way) {
		return 0, false
	}
	cost = pace + int32(way&1)*(diagonalPace-pace) + int32(to.Toll)*pace
	if !to.Roomy {
		cost += pace / 2
	}
	if to.Lift != from.Lift && to.Lift != level.None && l.Lifts[to.Lift].Tag == "" {
		cost += 8 * CostPerMetre // for the wait
	}
	if !from.NearDoor {
		return cost, true
	}
	for i := range l.DoorsNear(from.At.XY(), 1.6) {
		panel := &l.Panels[i]
		if panel.Plain() || s.freed(s.Gates.DoorFreed(int(i))) || !panel.Crossed(from.At.XY(), to.At.XY()) {
			continue
		}
		if !s.Opens(panel) {
			return 0, false
		}
		if panel.Hidden {
			cost += lastResort
		}
	}
	return cost, true
}

func (s *Search) reach(n, parent *Node, cost int32) {
	if s.Reached(n) && s.marks[n.id].cost <= cost {
		return
	}
	for int(n.id) >= len(s.marks) {
		s.marks = append(s.marks, mark{})
	}
	s.marks[n.id] = mark{s.round, cost, parent}
	i := len(s.heap)
	s.heap = append(s.heap, visit{})
	for ; i > 0 && s.heap[(i-1)/2].cost > cost; i = (i - 1) / 2 {
		s.heap[i] = s.heap[(i-1)/2]
	}
	s.heap[i] = visit{cost, n}
}

// pop takes the cheapest visit. The heap is written out because container/heap allocates.
func (s *Search) pop() visit {
	h := s.heap
	top, last := h[0], h[len(h)-1]
	i := 0
	for child := 1; child < len(h)-1; child = 2*i + 1 {
		if h[child+1].cost < h[child].cost {
			child++
		}
		if h[child].cost >= last.cost {
			break
		}
		h[i], i = h[child], child
	}
	h[i], s.heap = last, h[:len(h)-1]
	return top
}
