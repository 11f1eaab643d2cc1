// Package nav finds the ways that a body can go through a level. It knows no game: it is told
// what scenery stands about, and what the moving parts may be counted on to do.
//
// A Graph is a fine lattice of places to stand, which a Search walks through. A Survey groups them
// into regions, for planning across a whole level.
package nav

import (
	"math"
	"sync"
	"sync/atomic"

	"cellblock/level"
	"cellblock/level/geom"
)

// Pitch is the metres between nodes.
const Pitch = 0.5

const (
	chunkSide = 16 // nodes along the side of a chunk; a power of two
	tableSide = 64 // chunks along each side of their table, which wraps round; a power of two

	ordinarySize = 1 << 16 // nodes: a level with no more is laid out whole, and its ticks do not allocate
	fullSize     = 1 << 19 // nodes, about 40 MB, from which a graph is Full
)

// A Walker is the sort of body that a graph is for.
type Walker struct {
	level.Body
	Speed float64 // metres a second, at a run
	Reach float64 // metres at which it can use a line
	Eye   float64 // metres above its feet
}

// A Graph is where a body can stand and step, as a lattice of nodes. All the games on a level share
// it, from any goroutine.
//
// It is blind to how the level was cut into sectors: each node and each step is tried with the
// level's own collision code, the first time that a search needs it. So it agrees with what bodies
// really do, and costs nothing where nobody goes. It depends on the level and scenery alone, so how
// much of it has been worked out, and by whom, never changes a result.
type Graph struct {
	Walker
	open     *level.World // every door open, every floor at its lowest and every ceiling at its highest
	scenery  *Scenery
	moving   geom.Index // the bounds of the doors, and of the sectors that move
	pads     geom.Index // the triggers that teleport whoever crosses their lines
	services []service
	size     int // about as many nodes as the level has room for

	buckets [tableSide * tableSide]atomic.Pointer[chunk]
	count   atomic.Int32 // of nodes
	none    Node         // stands in a cell that has been tried and has no node
	whole   sync.Once
	survey  func() *Survey

	// Reading takes no lock. Whatever is added is worked out first, so this is held only for a moment.
	adding      sync.Mutex
	spareNodes  []Node
	spareChunks []chunk
	contacts    map[contact]*contact
}

// A chunk is a square of the lattice. A nil cell has not been tried.
type chunk struct {
	corner [2]int32
	next   *chunk // in its bucket
	cells  [chunkSide * chunkSide]atomic.Pointer[Node]
}

// ways are the directions between nodes. Opposites are four apart, and the odd ones are diagonal.
var ways = [8][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// New is a graph with nothing yet worked out.
func New(l *level.Level, walker Walker, scenery *Scenery) *Graph {
	g := &Graph{Walker: walker, open: l.AtRest(), scenery: scenery, contacts: map[contact]*contact{}, services: findServices(l)}
	g.survey = sync.OnceValue(g.newSurvey)
	for i := range l.Panels {
		if l.Panels[i].Door {
			g.open.Open[i] = 1
			g.moving.Add(0, l.Area(level.Slide, i))
		}
	}
	for i := range l.Sectors {
		if l.Moves(i) {
			extent, space := l.Extent(i), g.open.Space(i)
			space.Floor, space.Ceiling = extent.Floor.Low, extent.Ceiling.High
			g.moving.Add(0, l.Sectors[i].Bounds)
		}
	}
	g.moving.Build()
	for i := range l.Triggers {
		if t := &l.Triggers[i]; t.When == level.Crossed && t.By&level.Players != 0 && t.Teleports() != nil {
			g.pads.Add(int32(i), geom.Around(t.Line.A, t.Line.B).Within(l.Bounds))
		}
	}
	g.pads.Build()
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
		// Outwards from the start, which is where games will ask first.
		seen, queue := map[*Node]bool{nil: true}, []*Node{g.At(g.open.Start.At)}
		for i := 0; i < len(queue) && queue[i] != nil; i++ {
			g.link(queue[i])
			for way := range ways {
				if next := g.neighbour(queue[i], way); !seen[next] {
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

// node is the node of a lattice point, or nil. The chunk is one that may hold it, or nil.
func (g *Graph) node(c *chunk, col, row int32) *Node {
	if corner := [2]int32{col &^ (chunkSide - 1), row &^ (chunkSide - 1)}; c == nil || c.corner != corner {
		c = g.chunk(corner)
	}
	cell := &c.cells[row&(chunkSide-1)*chunkSide+col&(chunkSide-1)]
	n := cell.Load()
	if n == nil {
		place, fits := g.place(col, row)
		g.adding.Lock()
		if !fits {
			cell.Store(&g.none)
		} else if cell.Load() == nil {
			n := takeFrom(&g.spareNodes, 4096)
			n.footing, n.chunk, n.id = place, c, g.count.Add(1)-1
			cell.Store(n)
		}
		g.adding.Unlock()
		n = cell.Load()
	}
	if n == &g.none {
		return nil
	}
	return n
}

func (g *Graph) neighbour(n *Node, way int) *Node {
	return g.node(n.chunk, n.col+ways[way][0], n.row+ways[way][1])
}

// At is the node that best stands for a body on the floor at p, or nil.
func (g *Graph) At(p geom.Vec2) *Node {
	body, inside := g.open.Stand(g.Body, p)
	if !inside {
		return nil
	}
	return g.Nearest(body.At)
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
		n := g.node(nil, col+by[0], row+by[1])
		if n == nil {
			continue
		}
		way := n.At.Sub(feet)
		gap := way.XY().Len()
		if !n.Rides() && math.Abs(way.Z) > g.Step {
			gap += 1 + max(way.Z, 0)
		}
		if gap < bestGap {
			best, bestGap = n, gap
		}
	}
	return best
}

// Standing is the node for a body's feet that it could stand on in a passage, or else the Nearest.
func (g *Graph) Standing(p *Passage, feet geom.Vec3) *Node {
	best := g.Nearest(feet)
	if best == nil || best.junction == nil {
		return best
	}
	col, row := latticeCell(feet.XY())
	bestGap := math.Inf(1)
	for i := range int32(25) {
		n := g.node(best.chunk, col+i%5-2, row+i/5-2)
		if n == nil {
			continue
		}
		room, here := g.Room(p, n), n.At.Sub(feet).XY().Len()
		fits := room.Low <= feet.Z+g.Step && room.High >= feet.Z-g.Step && room.Low+g.Height <= room.Ceiling+slack
		if fits && here < bestGap && (here < g.Radius || g.clearWay(p, feet, n)) {
			best, bestGap = n, here
		}
	}
	return best
}

// clearWay reports whether nothing stands half way from feet to a node that is close by.
func (g *Graph) clearWay(p *Passage, feet geom.Vec3, to *Node) bool {
	half := g.contactAt(feet.XY().Lerp(to.At.XY(), 0.5), g.Radius*0.7)
	room := p.room(&half)
	return room.Low <= feet.Z+g.Step && room.Low+g.Height <= room.Ceiling+slack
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
		to := g.neighbour(from, way)
		if from.steps&(1<<way) == 0 || to.Toll > from.Toll || to.Rides() || to.At.Z < from.At.Z-g.Step {
			return false
		}
		from = to
	}
	return true
}
