package nav

import (
	"iter"
	"math"
	"slices"
	"sync/atomic"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	roomyGap    = 0.8 // metres from a roomy node to any wall, ledge or scenery
	longestStep = 1.8 // metres between neighbours that have been moved apart
	clutterToll = 60
)

// A Node is a place to stand, with the steps that lead from it.
type Node struct {
	footing
	chunk *chunk
	id    int32 // from 0, in the order found

	linked atomic.Bool // steps, and the gaps of the junction, may be read
	steps  uint8       // a bit for each way that can be walked, if the moving parts allow
}

// A footing is a lattice point, moved as far as a body needs in order to fit.
type footing struct {
	At       geom.Vec3 // with the floors at their lowest
	junction *junction // nil away from all that moves
	col, row int32
	sector   int32
	Toll     uint8 // extra cost of stepping here, in paces: hazards and clutter
	Roomy    bool  // well clear of walls, ledges, scenery and all that moves
	Brink    bool  // beside a drop or a teleporter
	nearLine bool  // a step from here may set off a trigger
}

// A junction is how a node, and the middle of each step from it, lie among the moving parts.
type junction struct {
	here *contact
	gaps [8]*contact // nil for a step that touches none of them
}

// Rides reports whether a body here is on or under a space that moves.
func (f *footing) Rides() bool { return f.junction != nil && f.junction.here.parts[0] > 0 }

// AmongParts reports whether a moving part is near enough to bear on a step from here.
func (f *footing) AmongParts() bool { return f.junction != nil }

// SameParts reports whether a body touches the same moving parts at both nodes.
func (n *Node) SameParts(other *Node) bool {
	parts := func(n *Node) (parts [len(contact{}.parts)]int32) {
		if n.junction != nil {
			parts = n.junction.here.parts
		}
		return parts
	}
	return parts(n) == parts(other)
}

// Cluttered reports whether clutter stands close by.
func (f *footing) Cluttered() bool { return f.Toll == clutterToll }

// Safe reports whether the place neither hurts nor moves.
func (f *footing) Safe() bool { return f.Toll == 0 && !f.Rides() }

// Sector is the one that holds the place.
func (f *footing) Sector() int { return int(f.sector) }

// BodyAt is the graph's body at a node, on the floor as it is in w.
func (g *Graph) BodyAt(n *Node, w *level.World) level.Body {
	body := g.Body
	body.At = n.At
	for part := range n.Parts() {
		if part.Part != level.Slide {
			body.At.Z = max(body.At.Z, w.Live[part.Index].Floor)
		}
	}
	return body
}

// A Part is a door, if Part is level.Slide, or else a space. Index is as for World.Value.
type Part struct {
	Part  level.Part
	Index int
}

// Parts yields the moving parts that a body here touches.
func (f *footing) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		if f.junction == nil {
			return
		}
		for _, part := range f.junction.here.parts {
			if part > 0 && !yield(Part{level.FloorHeight, int(part - 1)}) || part < 0 && !yield(Part{level.Slide, int(-part - 1)}) {
				return
			}
		}
	}
}

func (g *Graph) place(col, row int32) (n footing, fits bool) {
	point := geom.Vec2{X: (float64(col) + 0.5) * Pitch, Y: (float64(row) + 0.5) * Pitch}
	body, inside := g.open.Stand(g.Body, point)
	if !inside {
		return n, false
	}
	body.At.Z, n.Roomy = g.roomy(body)
	if !n.Roomy {
		body, fits = g.fitted(body)
		if !fits {
			return n, false
		}
		n.Brink = g.brink(body)
	}
	p := body.At.XY()
	n.At, n.col, n.row, n.sector = body.At, col, row, int32(g.open.SectorAt(p))
	if space := g.open.Space(int(n.sector)); body.At.Z <= space.Floor {
		n.Toll = uint8(min(max(space.Hazard, 0)*2, clutterToll-1))
	}
	if g.scenery.cluttered(p, roomyGap) {
		n.Toll, n.Roomy = clutterToll, false
	}
	for range g.moving.Near(p, g.Radius+longestStep) {
		n.junction = &junction{here: g.intern(g.contactAt(p, g.Radius-slack))}
		n.Roomy = n.Roomy && g.contactAt(p, roomyGap).fixed()
		break
	}
	n.nearLine = g.open.MayTrip(p, longestStep)
	for i := range g.pads.Near(p, roomyGap) {
		if line := g.open.Triggers[i].Line; geom.Nearest(p, line.A, line.B).Sub(p).Len() < roomyGap {
			n.Roomy, n.Brink = false, true
		}
	}
	return n, true
}

// roomy reports whether there is only easy ground round a body, and if so the height that it stands at.
func (g *Graph) roomy(b level.Body) (z float64, roomy bool) {
	w, p, z := g.open, b.At.XY(), b.At.Z
	var buffer [64]int32
	for _, i := range w.WallsNear(buffer[:0], p, roomyGap) {
		wall := &w.Walls[i]
		distance := geom.Nearest(p, wall.A, wall.B).Sub(p).Len()
		if distance >= roomyGap {
			continue
		}
		if wall.Beyond == level.None || wall.Panel != level.None || wall.Flags&level.Impassable != 0 {
			return b.At.Z, false
		}
		beyond := w.Space(int(wall.Beyond))
		if math.Abs(beyond.Floor-b.At.Z) > b.Step || max(beyond.Floor, b.At.Z)+b.Height > beyond.Headroom() {
			return b.At.Z, false
		}
		if distance < b.Radius-slack {
			z = max(z, beyond.Floor)
		}
	}
	b.Radius = roomyGap
	if z+b.Height > w.Space(w.SectorAt(p)).Headroom() || g.scenery.WayOut(b) != (geom.Vec2{}) {
		return b.At.Z, false
	}
	return z, true
}

// brink reports whether the floor beside a body drops away, or may.
func (g *Graph) brink(b level.Body) bool {
	var buffer [64]int32
	return slices.ContainsFunc(g.open.WallsNear(buffer[:0], b.At.XY(), roomyGap), func(i int32) bool {
		wall := &g.open.Walls[i]
		return wall.Beyond != level.None && wall.Flags&level.Impassable == 0 && g.open.Floor(int(wall.Beyond)) < b.At.Z-b.Step
	})
}

func (g *Graph) clear(b level.Body) bool { return g.open.Fits(b) && g.scenery.WayOut(b) == geom.Vec2{} }

// fitted is a body near where it stands that is clear of walls and scenery. Over a slot or a tread
// too narrow for it, it stands on the edges beside that.
func (g *Graph) fitted(start level.Body) (level.Body, bool) {
	b := start
	for range 4 {
		b = g.open.Eased(b)
		if b.At.Sub(start.At).XY().Len() > b.Radius+0.05 {
			break
		}
		out := g.scenery.WayOut(b)
		if out == (geom.Vec2{}) {
			if g.open.Fits(b) {
				return b, true
			}
			break
		}
		b = g.open.Slide(b, out)
	}
	edges := g.contactAt(start.At.XY(), start.Radius-slack)
	if edges.floor <= start.At.Z || edges.panel {
		return b, false
	}
	start.At.Z = edges.floor
	return start, g.clear(start)
}

// link works out the steps from a node, once.
func (g *Graph) link(n *Node) {
	if n.linked.Load() {
		return
	}
	var steps uint8
	var gaps [8]*contact
	for way := range ways {
		to := g.neighbour(n, way)
		if to == nil {
			continue
		}
		if n.junction != nil && to.junction != nil {
			gap := g.contactAt(n.At.Lerp(to.At, 0.5).XY(), g.Radius*0.7) // it may clip a corner
			if !gap.fixed() || !n.junction.here.fixed() || !to.junction.here.fixed() {
				gaps[way] = g.intern(gap)
			}
		}
		if g.walkable(n, to, gaps[way] != nil) {
			steps |= 1 << way
		}
	}
	g.adding.Lock()
	defer g.adding.Unlock()
	if !n.linked.Load() {
		n.steps = steps
		if n.junction != nil {
			n.junction.gaps = gaps
		}
		n.linked.Store(true)
	}
}

// walkable tries a step. Among moving parts it takes no notice of the floors, which are for a
// Passage to judge.
func (g *Graph) walkable(from, to *Node, moving bool) bool {
	body, by := g.Body, to.At.Sub(from.At)
	body.At = from.At
	if by.Z == 0 && by.Len() < roomyGap && (from.Roomy || to.Roomy) {
		return true
	}
	if moving {
		body.At.Z = max(from.At.Z, to.At.Z)
	}
	// Half way it may clip a corner, which it will slide round, but it must not be in a gap too narrow.
	middle := body
	middle.At = body.At.Add(by.XY().Scale(0.5).At(0))
	if out := g.scenery.WayOut(middle); out != (geom.Vec2{}) {
		middle.At = middle.At.Add(out.At(0))
		if out.Len() > 0.15 || !g.clear(middle) {
			return false
		}
	}
	if by.Z == 0 && by.Len() < 0.6 && g.open.Fits(middle) {
		return true
	}
	// With its two ends, a body this wide in the middle covers the whole step. That is far quicker than sliding.
	wide := body
	wide.At, wide.Radius = from.At.Lerp(to.At, 0.5), math.Sqrt(g.Radius*g.Radius+by.Dot(by)/4)
	if by.Z == 0 && g.open.Fits(wide) {
		return true
	}
	if moving && by.Z != 0 {
		body.Height = slack // so that a low ceiling at the lower end is not in the way
	}
	body = g.open.Slide(body, by.XY())
	if body.At.Sub(to.At).XY().Len() >= 0.1 {
		return false
	}
	if !moving && by.Z < -g.Step { // it must not be left standing on the edge of a shaft too narrow to fall down
		floor, _ := g.open.Clearance(body)
		return floor <= to.At.Z+g.Step
	}
	return true
}

// Trips yields the triggers that going straight from one node to another would set off, spent or not.
func (g *Graph) Trips(from, to *Node) iter.Seq[int32] {
	return g.open.Passing(from.At.XY(), to.At.XY())
}

// SetsOff reports whether a step has any Trips.
func (g *Graph) SetsOff(from, to *Node) bool {
	if from.nearLine {
		for range g.Trips(from, to) {
			return true
		}
	}
	return false
}
