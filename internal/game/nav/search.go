package nav

// Costs of a search.
const (
	pace         = 10 // from one node to the next
	diagonalPace = 14
	// CostPerMetre is what a metre of open ground costs.
	CostPerMetre = pace / Pitch
	boardingCost = 8 * CostPerMetre  // for the wait at a lift
	edgeCost     = 20 * CostPerMetre // for riding one with only a foot on it
)

// A Search visits nodes in order of their distance from some sources. It can be left and resumed.
type Search struct {
	// Inward has it find the ways to its sources, not from them.
	Inward bool
	// Judge, if set, is asked about each step that can be walked. It returns where that ends, or nil
	// to forbid it, and any extra cost.
	Judge func(from, to *Node, trips bool) (*Node, int32)
	Steps int // nodes visited so far

	graph   *Graph
	passage *Passage
	round   int32
	marks   []mark // by the ids of nodes
	heap    Heap[*Node]
}

type mark struct {
	round  int32
	cost   int32
	parent *Node // the next towards the source, or nil
}

// Reserve makes room, so that searching a graph of ordinary size does not allocate.
func (s *Search) Reserve(g *Graph) {
	nodes := min(g.size, ordinarySize)
	s.marks, s.heap = make([]mark, 0, nodes), make(Heap[*Node], 0, min(nodes, 4096))
}

// Start begins a new search, with no sources. The passage must not change while it goes on.
func (s *Search) Start(g *Graph, p *Passage) {
	s.graph, s.passage, s.heap, s.Steps = g, p, s.heap[:0], 0
	s.round++
}

// From adds a source, unless it is nil.
func (s *Search) From(n *Node) {
	if n != nil {
		s.reach(n, nil, 0)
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

// Next is the nearest node not yet visited, or nil.
func (s *Search) Next() *Node {
	for len(s.heap) > 0 {
		if n, cost := s.heap.Pop(); cost == s.marks[n.id].cost {
			s.Steps++
			s.spread(n, cost)
			return n
		}
	}
	return nil
}

func (s *Search) spread(n *Node, cost int32) {
	g := s.graph
	g.link(n)
	for way := range ways {
		other := g.neighbour(n, way)
		if other == nil || s.Reached(other) && s.marks[other.id].cost <= cost+pace {
			continue
		}
		from, to := n, other
		if s.Inward {
			g.link(other)
			from, to, way = to, from, way^4
		}
		if !g.canStep(s.passage, from, to, way) {
			continue
		}
		step := pace + int32(way&1)*(diagonalPace-pace) + int32(to.Toll)*pace
		if !to.Roomy {
			step += pace / 2
		}
		if from.junction != nil {
			step += g.RideCost(s.passage, from, to)
		}
		if s.Judge != nil {
			end, extra := s.Judge(n, other, g.SetsOff(from, to))
			if end == nil {
				continue
			}
			other, step = end, step+extra
		}
		s.reach(other, n, cost+step)
	}
}

// RideCost is what a step costs beyond its length, for getting on or off a lift.
func (g *Graph) RideCost(p *Passage, from, to *Node) int32 {
	start, end := g.Room(p, from), g.Room(p, to)
	switch {
	case !from.Rides() && end.High-end.Low > g.Step:
		return boardingCost
	case from.Rides() && end.Low > start.Low+g.Step && !g.open.Moves(from.Sector()):
		return edgeCost
	default:
		return 0
	}
}

func (s *Search) reach(n, parent *Node, cost int32) {
	if s.Reached(n) && s.marks[n.id].cost <= cost {
		return
	}
	for int(n.id) >= len(s.marks) {
		s.marks = append(s.marks, mark{})
	}
	s.marks[n.id] = mark{s.round, cost, parent}
	s.heap.Push(n, cost)
}
