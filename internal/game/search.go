package game

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// Costs of a search.
const (
	pace         = 10 // from one node to the next
	diagonalPace = 14
	costPerMetre = pace / navPitch
	lastResort   = 400 * costPerMetre // such as a hidden door
)

// A passage says which doors and lifts a search may count on.
type passage struct {
	until   int // those freed before this tick
	keys    level.Key
	secrets bool      // hidden doors too
	avoid   []footing // to go round if there is any other way
	inward  bool      // it finds the ways to its sources, not from them
}

// A search visits nodes in order of their distance from some sources. It can be left and resumed.
type search struct {
	game *Game
	passage
	round int32
	marks []mark // by the ids of nodes
	heap  []visit
	steps int
}

type mark struct {
	round  int32
	cost   int32
	parent *node // the next towards the source, or nil
}

type visit struct {
	cost int32
	node *node
}

func (s *search) reserve(nodes int) {
	s.marks, s.heap = make([]mark, 0, nodes), make([]visit, 0, min(nodes, 4096))
}

func (s *search) start(g *Game, p passage, sources ...geom.Vec3) {
	s.game, s.passage, s.heap, s.steps = g, p, s.heap[:0], 0
	s.round++
	for _, feet := range sources {
		if n := g.nav.nearest(feet); n != nil {
			s.reach(n, nil, 0)
		}
	}
}

// reached reports whether the search has found some way to a node.
func (s *search) reached(n *node) bool {
	return n != nil && int(n.id) < len(s.marks) && s.round != 0 && s.marks[n.id].round == s.round
}

// next is the nearest node not yet visited, or nil.
func (s *search) next() *node {
	for len(s.heap) > 0 {
		if v := s.pop(); v.cost == s.marks[v.node.id].cost {
			s.steps++
			s.spread(v)
			return v.node
		}
	}
	return nil
}

func (s *search) spread(v visit) {
	s.game.nav.link(v.node)
	for way, other := range v.node.around {
		if other == nil || s.reached(other) && s.marks[other.id].cost <= v.cost+pace {
			continue
		}
		from, to := v.node, other
		if s.inward {
			s.game.nav.link(other)
			from, to, way = to, from, way^4
		}
		if cost, open := s.stepCost(from, to, way); open {
			if slices.Contains(s.avoid, other.footing) {
				cost += lastResort
			}
			s.reach(other, v.node, v.cost+cost)
		}
	}
}

func (p *passage) freed(tick int) bool { return tick != 0 && tick < p.until }

// opens reports whether a door that nobody has yet opened can be.
func (p *passage) opens(panel *level.Panel) bool {
	return panel.Tag == "" && panel.Key&^p.keys == 0 && (!panel.Hidden || p.secrets)
}

// liftRange is the lowest and the highest that a lift can be counted on to come.
func (s *search) liftRange(index int32) (lowest, highest float64) {
	g := s.game
	switch lift := &g.Lifts[index]; {
	case lift.Tag == "":
		return lift.Low, lift.High
	case s.freed(g.hidden.Lifts[index].Freed):
		return lift.High, lift.High
	default:
		return lift.Low, lift.Low
	}
}

func (s *search) canStep(from, to *node, way int) bool {
	down, up := from.steps[0]&(1<<way) != 0, from.steps[1]&(1<<way) != 0
	lift := max(from.lift, to.lift)
	if lift == level.None {
		return down
	}
	if from.betweenLifts(&to.footing) {
		_, behind := s.liftRange(from.lift)
		ahead, _ := s.liftRange(to.lift)
		return down && ahead <= behind+level.PlayerStep
	}
	lowest, highest := s.liftRange(lift)
	plan := &s.game.Lifts[lift]
	return down && lowest == plan.Low || up && highest == plan.High
}

func (s *search) stepCost(from, to *node, way int) (cost int32, open bool) {
	g := s.game
	if !s.canStep(from, to, way) {
		return 0, false
	}
	cost = pace + int32(way&1)*(diagonalPace-pace) + int32(to.toll)*pace
	if !to.roomy {
		cost += pace / 2
	}
	if to.lift != from.lift && to.lift != level.None && g.Lifts[to.lift].Tag == "" {
		cost += 8 * costPerMetre // for the wait
	}
	if !from.nearDoor {
		return cost, true
	}
	for i := range g.site.doorGrid.near(from.at.XY(), 1.6) {
		panel := &g.Panels[i]
		if plainDoor(panel) || s.freed(g.hidden.Doors[i].Freed) || !crosses(from.at.XY(), to.at.XY(), panel) {
			continue
		}
		if !s.opens(panel) {
			return 0, false
		}
		if panel.Hidden {
			cost += lastResort
		}
	}
	return cost, true
}

// crosses reports whether a step passes through a panel, or just round its end.
func crosses(from, to geom.Vec2, panel *level.Panel) bool {
	along := panel.B.Sub(panel.A)
	before, after := along.Cross(from.Sub(panel.A)), along.Cross(to.Sub(panel.A))
	return before < 0 != (after < 0) && towards(panel, from.Lerp(to, before/(before-after))).Len() < level.PlayerRadius/2
}

func (s *search) reach(n, parent *node, cost int32) {
	if s.reached(n) && s.marks[n.id].cost <= cost {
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
func (s *search) pop() visit {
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
