package raycaster

import (
	"cellblock/level/geom"
)

// A view is a camera fitted to a picture. Screen positions are in pixels from the top left
// corner, so the first pixel's centre is (0.5, 0.5). Depth is measured along forward.
type view struct {
	eye             geom.Vec3
	forward, right  geom.Vec2
	width, height   int
	focal           float64 // pixels that a metre covers at a depth of one metre
	middle, horizon float64
}

func newView(camera Camera, width, height int) view {
	forward := geom.Heading(camera.Angle)
	focal := camera.Focal(width)
	return view{
		eye: camera.At, forward: forward, right: forward.Left().Scale(-1), width: width, height: height,
		focal: focal, middle: float64(width) / 2, horizon: float64(height)/2 + camera.Pitch*focal,
	}
}

// ray is the step on the plan for each metre of depth, through the centre of a column.
func (v *view) ray(column int) geom.Vec2 {
	return v.forward.Add(v.right.Scale((float64(column) + 0.5 - v.middle) / v.focal))
}

// turn gives a direction as X to the right, Y up and Z into the picture.
func (v *view) turn(d geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: d.XY().Dot(v.right), Y: d.Z, Z: d.XY().Dot(v.forward)}
}

// local is a point as turn gives it, from the eye.
func (v *view) local(p geom.Vec3) geom.Vec3 { return v.turn(p.Sub(v.eye)) }

// screen is where a local point, which must be ahead of the eye, is seen.
func (v *view) screen(p geom.Vec3) (x, y float64) {
	scale := v.focal / p.Z
	return v.middle + p.X*scale, v.horizon - p.Y*scale
}

// centres is the range of pixels, within 0..limit, whose centres lie between from and to.
func centres(from, to float64, limit int) (first, end int) {
	return ceilWithin(from-0.5, limit), ceilWithin(to-0.5, limit)
}

func ceilWithin(x float64, limit int) int {
	switch {
	case !(x > 0):
		return 0
	case x >= float64(limit):
		return limit
	case x == float64(int(x)):
		return int(x)
	}
	return int(x) + 1
}
