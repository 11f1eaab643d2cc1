package game

import (
	"math"
	"sync"
	"sync/atomic"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	navPitch   = 0.5 // metres between nodes
	navChunk   = 16  // nodes along the side of a chunk; a power of two
	navBuckets = 64  // along each side of the table of chunks, which wraps round; a power of two

	ordinaryNav = 1 << 16 // nodes: a level with no more is laid out whole, and its ticks do not allocate
	fullNav     = 1 << 18 // nodes, about 30 MB, at which a nav is given up for an empty one
	navReview   = 10 * Rate
)

// A nav is where a player's body can stand and step, as a lattice of nodes. All the games on a
// level share it, from any goroutine.
//
// It is blind to how the level was cut into sectors: each node and each step is tried with the
// level's own collision code, the first time that a search needs it. So it agrees with what bodies
// really do, and costs nothing where nobody goes. It depends on the site alone, so how much of it
// has been worked out, and by whom, never changes a result.
type nav struct {
	site    *site
	worlds  [2]*level.World // every door open, and every lift down or up
	buckets [navBuckets * navBuckets]atomic.Pointer[chunk]
	count   atomic.Int32 // of nodes
	none    node         // stands in a cell that has been tried and has no node
	whole   sync.Once

	// Reading takes no lock. Whatever is added is worked out first, so this is held only for a moment.
	adding      sync.Mutex
	spareNodes  []node
	spareChunks []chunk
	trial       *level.World // for walkableIfLevel
}

// A chunk is a square of the lattice. A nil cell has not been tried.
type chunk struct {
	corner [2]int32
	next   *chunk // in its bucket
	cells  [navChunk * navChunk]atomic.Pointer[node]
}

// A node is a footing with the steps that lead from it.
type node struct {
	footing
	id int32 // from 0, in the order found

	linked atomic.Bool // the rest may be read
	steps  [2]uint8    // a bit for each way that can be walked, with the lifts down or up; away from lifts, only the first
	around [8]*node    // in each way, or nil
}

// ways are the directions between nodes. Opposites are four apart, and the odd ones are diagonal.
var ways = [8][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// nodes is about as many as the site has room for.
func (s *site) nodes() int { return int(max(s.area, 0)*1.1/(navPitch*navPitch)) + 64 }

func newNav(s *site) *nav {
	v := &nav{site: s, worlds: [2]*level.World{s.AtRest(), s.AtRest()}, trial: s.AtRest()}
	for _, i := range s.doors {
		v.worlds[0].Open[i], v.worlds[1].Open[i], v.trial.Open[i] = 1, 1, 1
	}
	for i, lift := range s.Lifts {
		v.worlds[1].Raised[i] = lift.High
	}
	size := s.Bounds.Size().Scale(1 / (navPitch * navChunk))
	v.spareNodes, v.spareChunks = make([]node, min(s.nodes(), ordinaryNav)), make([]chunk, int(min((size.X+3)*(size.Y+3), 512)))
	return v
}

// Prepare works out the paths through a level now, so that no tick waits for them. Any goroutine
// may call it. In a very large level they are left to be worked out as they are needed.
func Prepare(l *level.Level) {
	for d := range Hard + 1 {
		siteOf(l, d).nav.Load().layOut()
	}
}

func (v *nav) layOut() {
	if v.site.nodes() > ordinaryNav {
		return
	}
	v.whole.Do(func() {
		start, inside := standing(v.worlds[0], v.site.Start.At)
		if !inside {
			return
		}
		// Outwards from the start, which is where games will ask first.
		seen, queue := map[*node]bool{nil: true}, []*node{v.nearest(start.At)}
		for i := 0; i < len(queue) && queue[i] != nil; i++ {
			v.link(queue[i])
			for _, next := range queue[i].around {
				if !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	})
}

func (v *nav) full() bool { return v.count.Load() > fullNav }

// adoptNav takes up the site's present nav.
func (g *Game) adoptNav() {
	g.nav, g.scout, g.scent = g.site.nav.Load(), search{}, [2]search{}
	if nodes := min(g.site.nodes(), ordinaryNav); g.Tally.Enemies > 0 {
		g.scent[0].reserve(nodes)
		g.scent[1].reserve(nodes)
	}
	g.resumeSweeps()
}

// renewNav keeps memory within bounds in a huge level.
func (g *Game) renewNav() {
	if g.Now%navReview == 0 && g.nav.full() {
		if g.site.nav.Load() == g.nav {
			g.site.nav.CompareAndSwap(g.nav, newNav(g.site))
		}
		g.adoptNav()
	}
}

func latticeCell(p geom.Vec2) (col, row int32) {
	return int32(math.Floor(p.X / navPitch)), int32(math.Floor(p.Y / navPitch))
}

// takeFrom takes one from a store, and first refills that if it is empty.
func takeFrom[T node | chunk](store *[]T, refill int) *T {
	if len(*store) == 0 {
		*store = make([]T, refill)
	}
	taken := &(*store)[0]
	*store = (*store)[1:]
	return taken
}

func (v *nav) chunk(corner [2]int32) *chunk {
	bucket := &v.buckets[corner[1]/navChunk&(navBuckets-1)*navBuckets+corner[0]/navChunk&(navBuckets-1)]
	for {
		first := bucket.Load()
		for c := first; c != nil; c = c.next {
			if c.corner == corner {
				return c
			}
		}
		v.adding.Lock()
		if bucket.Load() == first {
			c := takeFrom(&v.spareChunks, 64)
			c.corner, c.next = corner, first
			bucket.Store(c)
		}
		v.adding.Unlock()
	}
}

// node is the node of a lattice point, or nil.
func (v *nav) node(col, row int32) *node {
	corner := [2]int32{col &^ (navChunk - 1), row &^ (navChunk - 1)}
	cell := &v.chunk(corner).cells[(row-corner[1])*navChunk+col-corner[0]]
	if cell.Load() == nil {
		place, fits := v.place(col, row)
		v.adding.Lock()
		if !fits {
			cell.Store(&v.none)
		} else if cell.Load() == nil {
			n := takeFrom(&v.spareNodes, 4096)
			n.footing, n.id = place, v.count.Add(1)-1
			cell.Store(n)
		}
		v.adding.Unlock()
	}
	if n := cell.Load(); n != &v.none {
		return n
	}
	return nil
}

// link works out the steps from a node, once.
func (v *nav) link(n *node) {
	if n.linked.Load() {
		return
	}
	var steps [2]uint8
	var around [8]*node
	for way, by := range ways {
		if around[way] = v.node(n.col+by[0], n.row+by[1]); around[way] == nil {
			continue
		}
		for position, can := range v.step(&n.footing, &around[way].footing) {
			if can {
				steps[position] |= 1 << way
			}
		}
	}
	v.adding.Lock()
	defer v.adding.Unlock()
	if !n.linked.Load() {
		n.steps, n.around = steps, around
		n.linked.Store(true)
	}
}

// nearest is the node that best stands for a body's feet, or nil.
func (v *nav) nearest(feet geom.Vec3) (best *node) {
	col, row := latticeCell(feet.XY())
	bestGap := math.Inf(1)
	for i := -1; i < len(ways) && bestGap > navPitch*0.72; i++ {
		var by [2]int32
		if i >= 0 {
			by = ways[i]
		}
		n := v.node(col+by[0], row+by[1])
		if n == nil {
			continue
		}
		way := n.at.Sub(feet)
		gap := way.XY().Len()
		if n.lift == level.None && math.Abs(way.Z) > level.PlayerStep {
			gap += 1 + max(way.Z, 0)
		}
		if gap < bestGap {
			best, bestGap = n, gap
		}
	}
	return best
}

// firm reports whether a metre's walk from feet is on safe ground, from which there is a way back.
func (v *nav) firm(feet geom.Vec3, heading geom.Vec2) bool {
	way := int(math.Round(heading.Angle()/(math.Pi/4))) & 7
	from := v.nearest(feet)
	for range 2 {
		if from == nil {
			return false
		}
		v.link(from)
		to := from.around[way]
		if from.steps[0]&(1<<way) == 0 || to.toll > from.toll || to.lift != level.None || to.at.Z < from.at.Z-level.PlayerStep {
			return false
		}
		from = to
	}
	return true
}
