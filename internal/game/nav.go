package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	navPitch  = 0.5 // metres between nodes
	navChunk  = 16  // nodes along the side of a chunk; a power of two
	roomyGap  = 0.8 // metres from a roomy node to any wall or scenery
	navAtOnce = 1 << 15

	nowhere int32 = -1 // no node
)

// A nav is where a player's body can stand and step, as a lattice of nodes.
//
// It is blind to how the level was cut into sectors: each node and each step is tried with the
// level's own collision code, the first time that a search needs it. So it agrees with what bodies
// really do, and costs nothing where nobody goes. It depends on the level alone, so how much of it
// has been worked out never changes a result.
type nav struct {
	game   *Game
	worlds [2]level.World   // every door open, and every lift down or up
	chunks map[[2]int32]int // where each chunk begins in cells
	cells  []int32          // 0 not yet tried, else 2 + a node or nowhere
	nodes  []node
}

// A node is a place to stand, moved off its lattice point as far as needed to fit.
type node struct {
	at       geom.Vec3 // with the lifts down
	col, row int32
	lift     int32 // that it is on, or level.None
	toll     uint8 // extra cost of stepping here, in paces: hazards and barrels
	roomy    bool
	nearDoor bool

	linked bool
	steps  [2]uint8 // a bit for each way that can be walked, with the lifts down or up; away from lifts, only the first
	around [8]int32 // the node in each way, or nowhere
}

func (n *node) safe() bool { return n.toll == 0 && n.lift == level.None }

func (n *node) betweenLifts(other *node) bool {
	return n.lift != other.lift && n.lift != level.None && other.lift != level.None
}

// ways are the directions between nodes. Opposites are four apart, and the odd ones are diagonal.
var ways = [8][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// prepare reserves memory enough for an ordinary level, so that ticks need not allocate.
func (v *nav) prepare(g *Game) {
	v.game = g
	v.worlds[0], v.worlds[1] = *g.AtRest(), *g.AtRest()
	for _, i := range g.site.doors {
		v.worlds[0].Open[i], v.worlds[1].Open[i] = 1, 1
	}
	for i, lift := range g.Lifts {
		v.worlds[1].Raised[i] = lift.High
	}
	area := 0.0
	for i := range g.Walls {
		area += g.Walls[i].A.Cross(g.Walls[i].B) / 2
	}
	size := g.Bounds.Size().Scale(1 / (navPitch * navChunk))
	nodes, chunks := int(min(area*1.1/(navPitch*navPitch)+64, navAtOnce)), int(min((size.X+3)*(size.Y+3), 512))
	if g.Tally.Enemies == 0 {
		nodes, chunks = 0, 0
	}
	v.nodes, v.cells = make([]node, 0, max(nodes, 0)), make([]int32, 0, chunks*navChunk*navChunk)
	v.chunks = make(map[[2]int32]int, chunks)
	g.scent[0].reserve(cap(v.nodes))
	g.scent[1].reserve(cap(v.nodes))
}

func latticeCell(p geom.Vec2) (col, row int32) {
	return int32(math.Floor(p.X / navPitch)), int32(math.Floor(p.Y / navPitch))
}

// node is the node of a lattice point, or nowhere. It may move v.nodes.
func (v *nav) node(col, row int32) int32 {
	key := [2]int32{col &^ (navChunk - 1), row &^ (navChunk - 1)}
	first, known := v.chunks[key]
	if !known {
		first = len(v.cells)
		v.chunks[key], v.cells = first, append(v.cells, make([]int32, navChunk*navChunk)...)
	}
	cell := &v.cells[first+int((row-key[1])*navChunk+col-key[0])]
	if *cell == 0 {
		*cell = 2 + nowhere
		if n, fits := v.place(col, row); fits {
			*cell, v.nodes = 2+int32(len(v.nodes)), append(v.nodes, n)
		}
	}
	return *cell - 2
}

func (v *nav) place(col, row int32) (n node, fits bool) {
	point := geom.Vec2{X: (float64(col) + 0.5) * navPitch, Y: (float64(row) + 0.5) * navPitch}
	low, s := &v.worlds[0], &v.game.site
	body, inside := standing(low, point)
	if !inside {
		return n, false
	}
	wide := body
	wide.Radius = roomyGap
	n.roomy = v.clear(low, wide)
	if !n.roomy {
		if body, fits = v.fitted(low, point); !fits {
			return n, false
		}
	}
	if len(low.Lifts) > 0 {
		// Out of the way of the lifts at both their ends, if it can be.
		if high, fits := v.fitted(&v.worlds[1], body.At.XY()); fits && high.At.XY() != body.At.XY() {
			if both, fits := v.fitted(low, high.At.XY()); fits {
				body, n.roomy = both, false
			}
		}
	}
	p := body.At.XY()
	space := low.Sectors[low.SectorAt(p)].Space
	n.col, n.row, n.lift = col, row, int32(space.Lift-1)
	n.at = low.Settle(body, 1).At
	n.toll = uint8(min(max(space.Hazard, 0)*2, 60))
	for i := range s.barrels.near(p, roomyGap) {
		if s.barrelSpots[i].Sub(p).Len() < roomyGap {
			n.toll, n.roomy = 60, false
		}
	}
	for i := range s.doorGrid.near(p, 1.6) {
		n.nearDoor = n.nearDoor || towards(&low.Panels[i], p).Len() < 1.6
	}
	return n, true
}

// standing is a player's body on the floor at p, unless that is in rock.
func standing(w *level.World, p geom.Vec2) (level.Body, bool) {
	sector := w.SectorAt(p)
	if sector == level.None {
		return level.Body{}, false
	}
	return level.Player(p.At(w.Floor(sector))), true
}

func (v *nav) clear(w *level.World, b level.Body) bool {
	return w.Fits(b) && v.game.site.wayOut(b) == geom.Vec2{}
}

// fitted is a body near p that is clear of walls and scenery.
func (v *nav) fitted(w *level.World, p geom.Vec2) (level.Body, bool) {
	b, inside := standing(w, p)
	for try := 0; inside && try < 4; try++ {
		b = easedIn(w, b)
		if b.At.XY().Sub(p).Len() > level.PlayerRadius+0.05 {
			break
		}
		out := v.game.site.wayOut(b)
		if out == (geom.Vec2{}) {
			return b, w.Fits(b)
		}
		b = w.Slide(b, out)
	}
	return b, false
}

// bodyAt is a player's body at a node, with the lifts as they are in w.
func (v *nav) bodyAt(w *level.World, n int32) level.Body {
	at := v.nodes[n].at
	if lift := v.nodes[n].lift; lift != level.None && w.Raised[lift] != w.Lifts[lift].Low {
		at.Z = w.Raised[lift]
	}
	return level.Player(at)
}

// link works out the steps from a node, once.
func (v *nav) link(index int32) {
	if v.nodes[index].linked {
		return
	}
	n := v.nodes[index]
	for way, by := range ways {
		to := v.node(n.col+by[0], n.row+by[1])
		if n.around[way] = to; to == nowhere {
			continue
		}
		var down, up bool
		switch other := &v.nodes[to]; {
		case n.betweenLifts(other):
			down = v.walkableIfLevel(index, to)
		case n.lift != level.None || other.lift != level.None:
			down, up = v.walkable(&v.worlds[0], index, to), v.walkable(&v.worlds[1], index, to)
		default:
			down = v.walkable(&v.worlds[0], index, to)
		}
		for position, can := range [2]bool{down, up} {
			if can {
				n.steps[position] |= 1 << way
			}
		}
	}
	n.linked = true
	v.nodes[index] = n
}

// walkableIfLevel tries a step from one lift to another as if they stood at one height. Whether they
// can is for a search to judge.
func (v *nav) walkableIfLevel(from, to int32) bool {
	w, a, b := &v.worlds[0], v.nodes[from].lift, v.nodes[to].lift
	height := max(w.Lifts[a].Low, w.Lifts[b].Low)
	w.Raised[a], w.Raised[b] = height, height
	can := v.walkable(w, from, to)
	w.Raised[a], w.Raised[b] = w.Lifts[a].Low, w.Lifts[b].Low
	return can
}

func (v *nav) walkable(w *level.World, from, to int32) bool {
	body, goal := v.bodyAt(w, from), v.bodyAt(w, to).At
	by := goal.Sub(body.At)
	if by.Z == 0 && by.Len() < roomyGap && (v.nodes[from].roomy || v.nodes[to].roomy) {
		return true
	}
	// Half way it may clip a corner, which it will slide round, but it must not be in a gap too narrow.
	middle := body
	middle.At = body.At.Add(by.XY().Scale(0.5).At(0))
	if out := v.game.site.wayOut(middle); out != (geom.Vec2{}) {
		if middle.At = middle.At.Add(out.At(0)); out.Len() > 0.15 || !v.clear(w, middle) {
			return false
		}
	}
	if by.Z == 0 && by.Len() < 0.6 && w.Fits(middle) {
		return true
	}
	return w.Slide(body, by.XY()).At.Sub(goal).XY().Len() < 0.1
}

// nearest is the node that best stands for a body's feet, or nowhere.
func (v *nav) nearest(feet geom.Vec3) int32 {
	col, row := latticeCell(feet.XY())
	best, bestGap := nowhere, math.Inf(1)
	for i := -1; i < len(ways) && bestGap > navPitch*0.72; i++ {
		var by [2]int32
		if i >= 0 {
			by = ways[i]
		}
		n := v.node(col+by[0], row+by[1])
		if n == nowhere {
			continue
		}
		way := v.nodes[n].at.Sub(feet)
		gap := way.XY().Len()
		if v.nodes[n].lift == level.None && math.Abs(way.Z) > level.PlayerStep {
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
	n := v.nearest(feet)
	for range 2 {
		if n == nowhere {
			return false
		}
		v.link(n)
		from := v.nodes[n]
		if n = from.around[way]; from.steps[0]&(1<<way) == 0 {
			return false
		}
		if to := &v.nodes[n]; to.toll > from.toll || to.lift != level.None || to.at.Z < from.at.Z-level.PlayerStep {
			return false
		}
	}
	return true
}
