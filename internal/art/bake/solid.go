package bake

import (
	"math"

	"cellblock/level/geom"
	"cellblock/level/mesh"
)

// A solid is a box with rounded edges. Rounded all the way it is a ball, a pill or a drum.
type solid struct {
	frame       geom.Transform
	half, round geom.Vec3 // on each axis, half the size and the radius of the edges
	top         geom.Vec2 // the size of the top, as a share of the bottom's
	paint       Paint
}

// reach is about how far the solid goes in a direction, from the figure's origin.
func (s *solid) reach(direction geom.Vec3) float64 {
	d := v(s.frame.X.Dot(direction), s.frame.Y.Dot(direction), s.frame.Z.Dot(direction))
	flat := s.half.Sub(s.round)
	end := func(z float64, taper geom.Vec2) float64 {
		x, y := math.Abs(d.X)*taper.X, math.Abs(d.Y)*taper.Y
		return x*flat.X + y*flat.Y + z*d.Z + v(x*s.round.X, y*s.round.Y, d.Z*s.round.Z).Len()
	}
	return s.frame.Origin.Dot(direction) + max(end(-flat.Z, geom.Vec2{X: 1, Y: 1}), end(flat.Z, s.top))
}

// maxSteps is the most faces in a quarter of a circle.
const maxSteps = 5

// An arcPoint is a direction from the centre of a rounded corner, and the signs of that corner.
type arcPoint struct{ direction, corner geom.Vec2 }

// circles holds, for each number of faces in a quarter, five quarters of a circle counter-clockwise
// from straight down, each with both of its ends.
var circles = func() (circles [maxSteps + 1][]arcPoint) {
	for steps := 1; steps <= maxSteps; steps++ {
		for quarter := -1.0; quarter < 4; quarter++ {
			middle := geom.Heading((quarter + 0.5) * math.Pi / 2).Scale(math.Sqrt2)
			for step := range steps + 1 {
				circles[steps] = append(circles[steps], arcPoint{geom.Heading((quarter + float64(step)/float64(steps)) * math.Pi / 2), middle})
			}
		}
	}
	return circles
}()

// tessellate appends a globe whose eight corners have been pulled apart.
func (s *solid) tessellate(m *mesh.Mesh, eye, key geom.Vec3, stepsAround, stepsUp int) {
	around, up := circles[stepsAround][stepsAround+1:], circles[stepsUp][:2*(stepsUp+1)]
	flat, first := s.half.Sub(s.round), len(m.Vertices)
	for _, latitude := range up {
		z := latitude.direction.Y*s.round.Z + latitude.corner.Y*flat.Z
		taper := geom.Vec2{X: 1, Y: 1}.Lerp(s.top, 0.5+z/s.half.Z/2)
		for _, longitude := range around {
			n := longitude.direction.Scale(latitude.direction.X).At(latitude.direction.Y)
			x, y := n.X*s.round.X+longitude.corner.X*flat.X, n.Y*s.round.Y+longitude.corner.Y*flat.Y
			n = v(n.X/s.round.X/taper.X, n.Y/s.round.Y/taper.Y, n.Z/s.round.Z)
			n.Z += (n.X*x*(1-s.top.X) + n.Y*y*(1-s.top.Y)) / s.half.Z / 2
			at := s.frame.Point(v(x*taper.X, y*taper.Y, z))
			color := s.paint.lit(s.frame.Direction(n).Unit(), key, eye.Sub(at).Unit())
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: at, Color: color})
		}
	}
	quad := func(a, b, c, d int) {
		m.Triangles = append(m.Triangles,
			mesh.Triangle{Corners: [3]int32{int32(a), int32(b), int32(c)}},
			mesh.Triangle{Corners: [3]int32{int32(a), int32(c), int32(d)}})
	}
	count, quarter := len(around), stepsAround+1
	last := first + (len(up)-1)*count
	for row := first; row < last; row += count {
		for i := range count {
			next := (i + 1) % count
			quad(row+i, row+next, row+count+next, row+count+i)
		}
	}
	quad(first+3*quarter, first+2*quarter, first+quarter, first)
	quad(last, last+quarter, last+2*quarter, last+3*quarter)
}
