package nav

import (
	"cellblock/level"
	"cellblock/level/geom"
)

const roomyGap = 0.8 // metres from a roomy footing to any wall or scenery

// A Footing is a place to stand, moved off its lattice point as far as needed to fit.
type Footing struct {
	At       geom.Vec3 // with the lifts down
	col, row int32
	Lift     int32 // that it is on, or level.None
	Toll     uint8 // extra cost of stepping here, in paces: hazards and clutter
	Roomy    bool  // well clear of walls and scenery
	NearDoor bool
}

// Safe reports whether it neither hurts nor moves.
func (f *Footing) Safe() bool { return f.Toll == 0 && f.Lift == level.None }

// BetweenLifts reports whether the two are on different lifts.
func (f *Footing) BetweenLifts(other *Footing) bool {
	return f.Lift != other.Lift && f.Lift != level.None && other.Lift != level.None
}

// Feet is where a body stands here, with the lifts as they are in w.
func (f *Footing) Feet(w *level.World) geom.Vec3 {
	at := f.At
	if f.Lift != level.None && w.Raised[f.Lift] != w.Lifts[f.Lift].Low {
		at.Z = w.Raised[f.Lift]
	}
	return at
}

// Body is the graph's body at a footing, with the lifts as they are in w.
func (g *Graph) Body(f *Footing, w *level.World) level.Body {
	body := g.body
	body.At = f.Feet(w)
	return body
}

func (g *Graph) place(col, row int32) (n Footing, fits bool) {
	point := geom.Vec2{X: (float64(col) + 0.5) * Pitch, Y: (float64(row) + 0.5) * Pitch}
	low := g.worlds[0]
	body, inside := low.Stand(g.body, point)
	if !inside {
		return n, false
	}
	wide := body
	wide.Radius = roomyGap
	n.Roomy = g.clear(low, wide)
	if !n.Roomy {
		body, fits = g.fitted(low, point)
		if !fits {
			return n, false
		}
	}
	if len(low.Lifts) > 0 {
		// Out of the way of the lifts at both their ends, if it can be.
		if high, fits := g.fitted(g.worlds[1], body.At.XY()); fits && high.At.XY() != body.At.XY() {
			if both, fits := g.fitted(low, high.At.XY()); fits {
				body, n.Roomy = both, false
			}
		}
	}
	p := body.At.XY()
	space := low.Sectors[low.SectorAt(p)].Space
	n.col, n.row, n.Lift = col, row, int32(space.Lift-1)
	n.At = low.Settle(body, 1).At
	n.Toll = uint8(min(max(space.Hazard, 0)*2, 60))
	if g.scenery.cluttered(p, roomyGap) {
		n.Toll, n.Roomy = 60, false
	}
	for i := range low.DoorsNear(p, 1.6) {
		n.NearDoor = n.NearDoor || low.Panels[i].Towards(p).Len() < 1.6
	}
	return n, true
}

func (g *Graph) clear(w *level.World, b level.Body) bool {
	return w.Fits(b) && g.scenery.WayOut(b) == geom.Vec2{}
}

// fitted is a body near p that is clear of walls and scenery.
func (g *Graph) fitted(w *level.World, p geom.Vec2) (level.Body, bool) {
	b, inside := w.Stand(g.body, p)
	for try := 0; inside && try < 4; try++ {
		b = w.Eased(b)
		if b.At.XY().Sub(p).Len() > b.Radius+0.05 {
			break
		}
		out := g.scenery.WayOut(b)
		if out == (geom.Vec2{}) {
			return b, w.Fits(b)
		}
		b = w.Slide(b, out)
	}
	return b, false
}

// step reports whether one footing can be walked to from the next, with the lifts down and up.
func (g *Graph) step(from, to *Footing) [2]bool {
	switch {
	case from.BetweenLifts(to):
		return [2]bool{g.walkableIfLevel(from, to)}
	case from.Lift != level.None || to.Lift != level.None:
		return [2]bool{g.walkable(g.worlds[0], from, to), g.walkable(g.worlds[1], from, to)}
	default:
		return [2]bool{g.walkable(g.worlds[0], from, to)}
	}
}

// walkableIfLevel tries a step from one lift to another as if they stood at one height. Whether they
// can is for a search to judge.
func (g *Graph) walkableIfLevel(from, to *Footing) bool {
	g.adding.Lock()
	defer g.adding.Unlock()
	w, a, b := g.trial, from.Lift, to.Lift
	height := max(w.Lifts[a].Low, w.Lifts[b].Low)
	w.Raised[a], w.Raised[b] = height, height
	can := g.walkable(w, from, to)
	w.Raised[a], w.Raised[b] = w.Lifts[a].Low, w.Lifts[b].Low
	return can
}

func (g *Graph) walkable(w *level.World, from, to *Footing) bool {
	body, goal := g.Body(from, w), to.Feet(w)
	by := goal.Sub(body.At)
	if by.Z == 0 && by.Len() < roomyGap && (from.Roomy || to.Roomy) {
		return true
	}
	// Half way it may clip a corner, which it will slide round, but it must not be in a gap too narrow.
	middle := body
	middle.At = body.At.Add(by.XY().Scale(0.5).At(0))
	if out := g.scenery.WayOut(middle); out != (geom.Vec2{}) {
		middle.At = middle.At.Add(out.At(0))
		if out.Len() > 0.15 || !g.clear(w, middle) {
			return false
		}
	}
	if by.Z == 0 && by.Len() < 0.6 && w.Fits(middle) {
		return true
	}
	return w.Slide(body, by.XY()).At.Sub(goal).XY().Len() < 0.1
}
