// Package nav finds the ways that a body can walk through a level. It knows no game: it is told
// what scenery stands about, and which doors and lifts may be counted on.
package nav

import (
	"math"
	"sync"
	"sync/atomic"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	// Pitch is the metres between nodes.
	Pitch = 0.5

	chunkSide = 16 // nodes along the side of a chunk; a power of two
	tableSide = 64 // along each side of the table of chunks, which wraps round; a power of two

	ordinarySize = 1 << 16 // nodes: a level with no more is laid out whole, and its ticks do not allocate
	fullSize     = 1 << 18 // nodes, about 30 MB, from which a graph is Full
)

// A Graph is where a body can stand and step, as a lattice of nodes. All the games on a
// level share it, from any goroutine.
//
// It is blind to how the level was cut into sectors: each node and each step is tried with the
// level's own collision code, the first time that a search needs it. So it agrees with what bodies
// really do, and costs nothing where nobody goes. It depends on the level and scenery alone, so how much of it
// has been worked out, and by whom, never changes a result.
type Graph struct {
	level   *level.Level
	body    level.Body // the size that it is for
	scenery *Scenery
	size    int             // about as many nodes as the level has room for
	worlds  [2]*level.World // every door open, and every lift down or up
	buckets [tableSide * tableSide]atomic.Pointer[chunk]
	count   atomic.Int32 // of nodes
	none    Node         // stands in a cell that has been tried and has no node
	whole   sync.Once

	// Reading takes no lock. Whatever is added is worked out first, so this is held only for a moment.
	adding      sync.Mutex
	spareNodes  []Node
	spareChunks []chunk
	trial       *level.World // for walkableIfLevel
}

// A chunk is a square of the lattice. A nil cell has not been tried.
type chunk struct {
	corner [2]int32
	next   *chunk // in its bucket
	cells  [chunkSide * chunkSide]atomic.Pointer[Node]
}

// A Node is a footing with the steps that lead from it.
type Node struct {
	Footing
	id int32 // from 0, in the order found

	linked atomic.Bool // the rest may be read
	steps  [2]uint8    // a bit for each way that can be walked, with the lifts down or up; away from lifts, only the first
	around [8]*Node    // in each way, or nil
}

// ways are the directions between nodes. Opposites are four apart, and the odd ones are diagonal.
var ways = [8][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// New is a graph for bodies of one size, with nothing yet worked out.
func New(l *level.Level, body level.Body, scenery *Scenery) *Graph {
	g := &Graph{level: l, body: body, scenery: scenery, worlds: [2]*level.World{l.AtRest(), l.AtRest()}, trial: l.AtRest()}
	for i := range l.Panels {
		if l.Panels[i].Door {
			g.worlds[0].Open[i], g.worlds[1].Open[i], g.trial.Open[i] = 1, 1, 1
		}
	}
	for i, lift := range l.Lifts {
		g.worlds[1].Raised[i] = lift.High
	}
	area := 0.0
	for i := range l.Walls {
		area += l.Walls[i].A.Cross(l.Walls[i].B) / 2
	}
	g.size = int(max(area, 0)*1.1/(Pitch*Pitch)) + 64
	chunks := l.Bounds.Size().Scale(1 / (Pitch * chunkSide))
	g.spareNodes, g.spareChunks = make([]Node, min(g.size, ordinarySize)), make([]chunk, int(min((chunks.X+3)*(chunks.Y+3), 512)))
	return g
}

// Len is the number of nodes found so far.
func (g *Graph) Len() int { return int(g.count.Load()) }

// Full reports whether the graph has grown so large that it had better be replaced by a new one.
func (g *Graph) Full() bool { return g.Len() > fullSize }

// LayOut works out all that can be walked to from the start, so that no search waits for it. In
// a very large level it does nothing.
func (g *Graph) LayOut() {
	if g.size > ordinarySize {
		return
	}
	g.whole.Do(func() {
		start, inside := g.worlds[0].Stand(g.body, g.level.Start.At)
		if !inside {
			return
		}
		// Outwards from the start, which is where games will ask first.
		seen, queue := map[*Node]bool{nil: true}, []*Node{g.Nearest(start.At)}
		for i := 0; i < len(queue) && queue[i] != nil; i++ {
			g.link(queue[i])
			for _, next := range queue[i].around {
				if !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	})
}

func latticeCell(p geom.Vec2) (col, row int32) {
	return int32(math.Floor(p.X / Pitch)), int32(math.Floor(p.Y / Pitch))
}

// takeFrom takes one from a store, and first refills that if it is empty.
func takeFrom[T any](store *[]T, refill int) *T {
	if len(*store) == 0 {
		*store = make([]T, refill)
	}
	taken := &(*store)[0]
	*store = (*store)[1:]
	return taken
}

func (g *Graph) chunk(corner [2]int32) *chunk {
	bucket := &g.buckets[corner[1]/chunkSide&(tableSide-1)*tableSide+corner[0]/chunkSide&(tableSide-1)]
	for {
		first := bucket.Load()
		for c := first; c != nil; c = c.next {
			if c.corner == corner {
				return c
			}
		}
		g.adding.Lock()
		if bucket.Load() == first {
			c := takeFrom(&g.spareChunks, 64)
			c.corner, c.next = corner, first
			bucket.Store(c)
		}
		g.adding.Unlock()
	}
}

// node is the node of a lattice point, or nil.
func (g *Graph) node(col, row int32) *Node {
	corner := [2]int32{col &^ (chunkSide - 1), row &^ (chunkSide - 1)}
	cell := &g.chunk(corner).cells[(row-corner[1])*chunkSide+col-corner[0]]
	if cell.Load() == nil {
		place, fits := g.place(col, row)
		g.adding.Lock()
		if !fits {
			cell.Store(&g.none)
		} else if cell.Load() == nil {
			n := takeFrom(&g.spareNodes, 4096)
			n.Footing, n.id = place, g.count.Add(1)-1
			cell.Store(n)
		}
		g.adding.Unlock()
	}
	if n := cell.Load(); n != &g.none {
		return n
	}
	return nil
}

// link works out the steps from a node, once.
func (g *Graph) link(n *Node) {
	if n.linked.Load() {
		return
	}
	var steps [2]uint8
	var around [8]*Node
	for way, by := range ways {
		around[way] = g.node(n.col+by[0], n.row+by[1])
		if around[way] == nil {
			continue
		}
		for position, can := range g.step(&n.Footing, &around[way].Footing) {
			if can {
				steps[position] |= 1 << way
			}
		}
	}
	g.adding.Lock()
	defer g.adding.Unlock()
	if !n.linked.Load() {
		n.steps, n.around = steps, around
		n.linked.Store(true)
	}
}

// Neighbour is the node some lattice points from another, in one of the 8 ways, or nil.
func (g *Graph) Neighbour(n *Node, way int, points int32) *Node {
	return g.node(n.col+points*ways[way][0], n.row+points*ways[way][1])
}

// Nearest is the node that best stands for a body's feet, or nil.
func (g *Graph) Nearest(feet geom.Vec3) (best *Node) {
	col, row := latticeCell(feet.XY())
	bestGap := math.Inf(1)
	for i := -1; i < len(ways) && bestGap > Pitch*0.72; i++ {
		var by [2]int32
		if i >= 0 {
			by = ways[i]
		}
		n := g.node(col+by[0], row+by[1])
		if n == nil {
			continue
		}
		way := n.At.Sub(feet)
		gap := way.XY().Len()
		if n.Lift == level.None && math.Abs(way.Z) > g.body.Step {
			gap += 1 + max(way.Z, 0)
		}
		if gap < bestGap {
			best, bestGap = n, gap
		}
	}
	return best
}

// Firm reports whether a metre's walk from feet is on safe ground, from which there is a way back.
func (g *Graph) Firm(feet geom.Vec3, heading geom.Vec2) bool {
	way := int(math.Round(heading.Angle()/(math.Pi/4))) & 7
	from := g.Nearest(feet)
	for range 2 {
		if from == nil {
			return false
		}
		g.link(from)
		to := from.around[way]
		if from.steps[0]&(1<<way) == 0 || to.Toll > from.Toll || to.Lift != level.None || to.At.Z < from.At.Z-g.body.Step {
			return false
		}
		from = to
	}
	return true
}
