package grid

import (
	"cmp"
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A Placement is where a material lies on walls. By default it repeats, fixed to the world.
type Placement struct {
	Shift geom.Vec2 // metres to the right and up
	Fit   bool      // one repeat covers each flat stretch of wall
}

// applyFinishes gives each wall the materials of what lies beyond it.
func (c *compiler) applyFinishes(l *level.Level) {
	shared := map[level.Finish]*level.Finish{}
	var toFit []fittedFace
	for i := range l.Walls {
		wall := &l.Walls[i]
		finish := c.finishOf(l, wall)
		lower, upper := c.Placements[finish.Lower.Material], c.Placements[finish.Upper.Material]
		finish.Lower.Shift, finish.Upper.Shift = finish.Lower.Shift.Add(lower.Shift), finish.Upper.Shift.Add(upper.Shift)
		if lower.Fit || upper.Fit {
			wall.Finish = new(finish)
			toFit = append(toFit, c.facesToFit(l, wall)...)
			continue
		}
		if shared[finish] == nil {
			shared[finish] = new(finish)
		}
		wall.Finish = shared[finish]
	}
	fitFaces(toFit)
}

func (c *compiler) finishOf(l *level.Level, wall *level.Wall) level.Finish {
	const inside = 0.01 // metres
	own, outward := c.owners[wall.Sector], wall.Along.Left().Scale(-1)
	middle := wall.A.Lerp(wall.B, 0.5)
	from, to := SpotAt(middle.Sub(outward.Scale(inside))), SpotAt(middle.Add(outward.Scale(inside)))
	beyond := c.At(to)

	solid := own.Walls
	if beyond.Faces != nil {
		solid = beyond.Faces[directionOf(outward)]
	}
	finish := level.Finish{Lower: level.Face{Material: solid}, Upper: level.Face{Material: solid}, Switch: c.Switches[beyond.Faces]}
	if wall.Beyond != level.None {
		other := c.owners[wall.Beyond]
		finish.Lower.Material, finish.Upper.Material = cmp.Or(other.FloorSide, solid), cmp.Or(other.CeilingSide, solid)
		if other.FloorMoves {
			finish.Lower.Anchor = level.AtFloorBeyond
		}
		if other.CeilingMoves {
			finish.Upper.Anchor = level.AtCeilingBeyond
		}
	}
	switch {
	case from == to && beyond.IsDivider() && wall.Beyond == level.None:
		return beyond.Feature.jamb(wall, solid)
	case from == to && (beyond.Shape() == Round || beyond.Shape() == Square):
		return beyond.Feature.wrap(wall, to, beyond.Area.Floor, finish)
	case beyond.Shape() == Door && beyond.Feature.Hidden && wall.Panel != level.None && from != to:
		finish.Upper.Material = l.Panels[wall.Panel].Material
	}
	return finish
}

// startingAt is the shift that puts a texture's point x at the left end of a wall.
func startingAt(wall *level.Wall, m *texture.Material, x float64) float64 {
	return math.Round(math.Mod(-wall.B.Dot(wall.Along)-x, m.Width)*256) / 256
}

// A fittedFace is a face with the part of its wall's plane that it shows on: X runs to the right as
// seen, and Y is height.
type fittedFace struct {
	*level.Face
	plane  facePlane
	shown  geom.Box
	anchor float64 // the height of the face's anchor, at rest
}

// Faces with an equal facePlane make one picture where they touch.
type facePlane struct {
	material        *texture.Material
	angle, distance int // in thousandths
	upper           bool
}

func (c *compiler) facesToFit(l *level.Level, wall *level.Wall) (faces []fittedFace) {
	own := l.Sectors[wall.Sector]
	sill, lintel := own.Ceiling, own.Ceiling
	if wall.Beyond != level.None {
		sill, lintel = l.Sectors[wall.Beyond].Floor, l.Sectors[wall.Beyond].Ceiling
	}
	add := func(face *level.Face, bottom, top, anchor float64) {
		if !c.Placements[face.Material].Fit || top <= bottom {
			return
		}
		if face.Anchor == level.AtZero {
			anchor = 0
		}
		plane := facePlane{face.Material, int(math.Round(1000 * wall.Along.Angle())), int(math.Round(1000 * wall.Along.Cross(wall.A))), face == &wall.Upper}
		shown := geom.Box{Min: geom.Vec2{X: -wall.B.Dot(wall.Along), Y: bottom}, Max: geom.Vec2{X: -wall.A.Dot(wall.Along), Y: top}}
		faces = append(faces, fittedFace{face, plane, shown, anchor})
	}
	add(&wall.Lower, own.Floor, sill, sill)
	add(&wall.Upper, lintel, own.Ceiling, lintel)
	return faces
}

// fitFaces stretches one repeat of a material over each run of faces that touch.
func fitFaces(faces []fittedFace) {
	const touching = 1e-3 // metres
	slices.SortFunc(faces, func(a, b fittedFace) int { return cmp.Compare(a.shown.Min.X, b.shown.Min.X) })
	planes := map[facePlane][]fittedFace{}
	for _, face := range faces {
		planes[face.plane] = append(planes[face.plane], face)
	}
	for plane, rest := range planes {
		for len(rest) > 0 {
			picture, n := rest[0].shown, 1
			for ; n < len(rest) && rest[n].shown.Min.X < picture.Max.X+touching; n++ {
				picture = picture.Union(rest[n].shown)
			}
			fitted := stretched(plane.material, picture.Size())
			for _, face := range rest[:n] {
				face.Material, face.Shift = fitted, geom.Vec2{X: picture.Min.X, Y: picture.Max.Y - face.anchor}
			}
			rest = rest[n:]
		}
	}
}

func stretched(m *texture.Material, size geom.Vec2) *texture.Material {
	if m == nil {
		return nil
	}
	m = new(*m)
	m.Width, m.Height, m.Thrown = size.X, size.Y, stretched(m.Thrown, size)
	return m
}
