package nav

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	slack = 1e-3 // metres
	far   = 1e6  // metres, for no floor or no ceiling
)

// A contact is all that a body at some place is over and under.
type contact struct {
	floor, ceiling float64 // the highest and the lowest of those that are fixed
	panel          bool    // it touches a fixed panel
	// parts has the slots of moving spaces, highest first, then 0 for each unused entry, then
	// -1 - the index of each door.
	parts [6]int32
}

func (c contact) fixed() bool { return c.parts == [len(c.parts)]int32{} }

func (c *contact) add(part int32) {
	if free := slices.Index(c.parts[:], 0); free >= 0 && !slices.Contains(c.parts[:], part) {
		c.parts[free] = part
	}
}

func (c *contact) addSector(w *level.World, sector int) {
	if s := w.Sectors[sector].Space; w.Moves(sector) {
		c.add(int32(s.Slot))
	} else {
		c.floor, c.ceiling = max(c.floor, s.Floor), min(c.ceiling, s.Headroom())
	}
}

// within reports whether c touches no moving part that other does not.
func (c *contact) within(other *contact) bool {
	return !slices.ContainsFunc(c.parts[:], func(part int32) bool { return part != 0 && !slices.Contains(other.parts[:], part) })
}

func (g *Graph) contactAt(p geom.Vec2, radius float64) contact {
	w, c := g.open, contact{floor: -far, ceiling: far}
	solid := contact{floor: far, ceiling: -far}
	sector := w.SectorAt(p)
	if sector == level.None {
		return solid
	}
	c.addSector(w, sector)
	var buffer [64]int32
	for _, i := range w.WallsNear(buffer[:0], p, radius) {
		wall := &w.Walls[i]
		if geom.Nearest(p, wall.A, wall.B).Sub(p).Len() >= radius {
			continue
		}
		if wall.Beyond == level.None || wall.Flags&level.Impassable != 0 {
			return solid
		}
		c.addSector(w, int(wall.Beyond))
		if wall.Panel == level.None {
			continue
		}
		if panel := &w.Panels[wall.Panel]; panel.Door {
			c.add(-1 - wall.Panel)
		} else {
			c.floor, c.panel = max(c.floor, panel.Top), true
		}
	}
	slices.Sort(c.parts[:])
	slices.Reverse(c.parts[:])
	return c
}

// intern is the one copy of a contact, so that contacts can be compared by their addresses.
func (g *Graph) intern(c contact) *contact {
	g.adding.Lock()
	defer g.adding.Unlock()
	if g.contacts[c] == nil {
		g.contacts[c] = new(c)
	}
	return g.contacts[c]
}
