package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

const roomyGap = 0.8 // metres from a roomy footing to any wall or scenery

// A footing is a place to stand, moved off its lattice point as far as needed to fit.
type footing struct {
	at       geom.Vec3 // with the lifts down
	col, row int32
	lift     int32 // that it is on, or level.None
	toll     uint8 // extra cost of stepping here, in paces: hazards and barrels
	roomy    bool
	nearDoor bool
}

func (f *footing) safe() bool { return f.toll == 0 && f.lift == level.None }

func (f *footing) betweenLifts(other *footing) bool {
	return f.lift != other.lift && f.lift != level.None && other.lift != level.None
}

// body is a player's body here, with the lifts as they are in w.
func (f *footing) body(w *level.World) level.Body {
	at := f.at
	if f.lift != level.None && w.Raised[f.lift] != w.Lifts[f.lift].Low {
		at.Z = w.Raised[f.lift]
	}
	return level.Player(at)
}

func (v *nav) place(col, row int32) (n footing, fits bool) {
	point := geom.Vec2{X: (float64(col) + 0.5) * navPitch, Y: (float64(row) + 0.5) * navPitch}
	low, s := v.worlds[0], v.site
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
		if high, fits := v.fitted(v.worlds[1], body.At.XY()); fits && high.At.XY() != body.At.XY() {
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
	return w.Fits(b) && v.site.wayOut(b) == geom.Vec2{}
}

// fitted is a body near p that is clear of walls and scenery.
func (v *nav) fitted(w *level.World, p geom.Vec2) (level.Body, bool) {
	b, inside := standing(w, p)
	for try := 0; inside && try < 4; try++ {
		b = eased(w, b)
		if b.At.XY().Sub(p).Len() > level.PlayerRadius+0.05 {
			break
		}
		out := v.site.wayOut(b)
		if out == (geom.Vec2{}) {
			return b, w.Fits(b)
		}
		b = w.Slide(b, out)
	}
	return b, false
}

// step reports whether one footing can be walked to from the next, with the lifts down and up.
func (v *nav) step(from, to *footing) [2]bool {
	switch {
	case from.betweenLifts(to):
		return [2]bool{v.walkableIfLevel(from, to)}
	case from.lift != level.None || to.lift != level.None:
		return [2]bool{v.walkable(v.worlds[0], from, to), v.walkable(v.worlds[1], from, to)}
	default:
		return [2]bool{v.walkable(v.worlds[0], from, to)}
	}
}

// walkableIfLevel tries a step from one lift to another as if they stood at one height. Whether they
// can is for a search to judge.
func (v *nav) walkableIfLevel(from, to *footing) bool {
	v.adding.Lock()
	defer v.adding.Unlock()
	w, a, b := v.trial, from.lift, to.lift
	height := max(w.Lifts[a].Low, w.Lifts[b].Low)
	w.Raised[a], w.Raised[b] = height, height
	can := v.walkable(w, from, to)
	w.Raised[a], w.Raised[b] = w.Lifts[a].Low, w.Lifts[b].Low
	return can
}

func (v *nav) walkable(w *level.World, from, to *footing) bool {
	body, goal := from.body(w), to.body(w).At
	by := goal.Sub(body.At)
	if by.Z == 0 && by.Len() < roomyGap && (from.roomy || to.roomy) {
		return true
	}
	// Half way it may clip a corner, which it will slide round, but it must not be in a gap too narrow.
	middle := body
	middle.At = body.At.Add(by.XY().Scale(0.5).At(0))
	if out := v.site.wayOut(middle); out != (geom.Vec2{}) {
		if middle.At = middle.At.Add(out.At(0)); out.Len() > 0.15 || !v.clear(w, middle) {
			return false
		}
	}
	if by.Z == 0 && by.Len() < 0.6 && w.Fits(middle) {
		return true
	}
	return w.Slide(body, by.XY()).At.Sub(goal).XY().Len() < 0.1
}
