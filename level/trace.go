package level

import "cellblock/level/geom"

// Locate returns p, moved by less than a micron, and its sector. The move keeps rays from running
// exactly along a wall, as they otherwise would from any round position at any round angle.
func (l *Level) Locate(p geom.Vec2) (geom.Vec2, int) {
	p = p.Add(geom.Vec2{X: 3.1e-7, Y: 1.7e-7})
	return p, l.SectorAt(p)
}

// Leave finds the wall by which the line from + t*along leaves a sector that it crosses, and
// that t. The wall is None if the line misses the sector.
//
// Walls are chosen by which side of the line their ends lie on. Neighbours share their ends, so
// a line never slips between two.
func (l *Level) Leave(sector int, from, along geom.Vec2) (wall int, t float64) {
	walls := l.WallsOf(sector)
	sideA := along.Cross(walls[0].A.Sub(from))
	for i := range walls {
		w := &walls[i]
		sideB := along.Cross(w.B.Sub(from))
		if sideA <= 0 && sideB > 0 {
			return int(l.Sectors[sector].FirstWall) + i, w.A.Sub(from).Cross(w.B.Sub(w.A)) / (sideB - sideA)
		}
		sideA = sideB
	}
	return None, 0
}

// A Surface is what a trace ended on.
type Surface uint8

// The surfaces.
const (
	Nothing Surface = iota // the trace reached its end
	WallFace
	FloorFace
	CeilingFace
	PanelFace
	OpenSky // it left the level over the top of the walls
)

// A Hit is where a trace ended.
type Hit struct {
	Fraction float64 // of the way
	At       geom.Vec3
	Surface  Surface
	Sector   int // the last one crossed; None if the trace began in rock
	Wall     int // for WallFace and PanelFace, else None
	Panel    int // for PanelFace, else None
}

// Trace follows a straight line until something that cannot be seen through stops it.
func (w *World) Trace(from, to geom.Vec3) Hit {
	start, sector := w.Locate(from.XY())
	hit := Hit{Surface: WallFace, Sector: sector, Wall: None, Panel: None}
	if sector != None {
		w.follow(&hit, start.At(from.Z), to.Sub(from))
	}
	hit.At = from.Lerp(to, hit.Fraction)
	return hit
}

// Sees reports whether the line between two points is clear.
func (w *World) Sees(from, to geom.Vec3) bool { return w.Trace(from, to).Surface == Nothing }

// follow completes a hit whose Sector holds the start.
func (w *World) follow(hit *Hit, from, by geom.Vec3) {
	for range w.Sectors { // a line enters each sector once at most
		space := w.Space(hit.Sector)
		index, t := None, 1.0
		if by.X != 0 || by.Y != 0 {
			index, t = w.Leave(hit.Sector, from.XY(), by.XY())
			if index == None {
				break
			}
		}
		z := from.Z + by.Z*min(t, 1)
		switch {
		case z < space.Floor:
			hit.endOnPlane(FloorFace, space.Floor-from.Z, by.Z)
			return
		case z > space.Ceiling && !space.Outdoors:
			hit.endOnPlane(CeilingFace, space.Ceiling-from.Z, by.Z)
			return
		case z > space.Ceiling && space.Capped:
			hit.endOnPlane(OpenSky, space.Ceiling-from.Z, by.Z)
			return
		case t >= 1:
			hit.Surface, hit.Fraction = Nothing, 1
			return
		}
		wall := &w.Walls[index]
		hit.Fraction = max(t, hit.Fraction)
		switch {
		case wall.Beyond != None && z < w.Floor(int(wall.Beyond)):
			hit.Surface, hit.Wall = WallFace, index
			return
		case wall.Beyond == None || z > w.Space(int(wall.Beyond)).Headroom():
			hit.Surface = OpenSky
			if z <= space.Ceiling && (wall.Beyond == None || w.Sectors[wall.Beyond].Lintel(space)) {
				hit.Surface, hit.Wall = WallFace, index
			}
			return
		case wall.Panel != None && w.hides(int(wall.Panel), from.Add(by.Scale(t))):
			hit.Surface, hit.Wall, hit.Panel = PanelFace, index, int(wall.Panel)
			return
		}
		hit.Sector = int(wall.Beyond)
	}
	hit.Surface = WallFace
}

func (h *Hit) endOnPlane(surface Surface, rise, wholeRise float64) {
	h.Surface = surface
	if wholeRise != 0 {
		if t := rise / wholeRise; t <= 1 {
			h.Fraction = max(t, h.Fraction)
		}
	}
}

func (w *World) hides(panel int, p geom.Vec3) bool {
	sheet := &w.Panels[panel]
	return sheet.Opaque() && p.Z >= sheet.Bottom && p.Z <= sheet.Top && w.Covers(panel, p.XY())
}

// Opaque reports whether the panel stops sight and shots.
func (p *Panel) Opaque() bool { return p.Material == nil || p.Material.Opaque }
