package geom

import "math"

// A Transform is an affine map, given by where it takes the three axes and the origin.
type Transform struct{ X, Y, Z, Origin Vec3 }

// Identity changes nothing. Build a transform from it in the order that the steps apply:
//
//	geom.Identity().Scaled(2).TurnedZ(angle).Moved(position)
func Identity() Transform { return Transform{X: Vec3{X: 1}, Y: Vec3{Y: 1}, Z: Vec3{Z: 1}} }

// Direction transforms a direction.
func (t Transform) Direction(v Vec3) Vec3 {
	return t.X.Scale(v.X).Add(t.Y.Scale(v.Y)).Add(t.Z.Scale(v.Z))
}

// Point transforms a point.
func (t Transform) Point(v Vec3) Vec3 { return t.Direction(v).Add(t.Origin) }

// Then is t followed by u.
func (t Transform) Then(u Transform) Transform {
	return Transform{u.Direction(t.X), u.Direction(t.Y), u.Direction(t.Z), u.Point(t.Origin)}
}

// Moved is t followed by a translation.
func (t Transform) Moved(by Vec3) Transform {
	t.Origin = t.Origin.Add(by)
	return t
}

// Scaled is t followed by an even scaling about the origin.
func (t Transform) Scaled(s float64) Transform {
	return Transform{t.X.Scale(s), t.Y.Scale(s), t.Z.Scale(s), t.Origin.Scale(s)}
}

// TurnedX is t followed by a rotation that takes Y towards Z.
func (t Transform) TurnedX(angle float64) Transform {
	sin, cos := math.Sincos(angle)
	return t.Then(Transform{X: Vec3{X: 1}, Y: Vec3{Y: cos, Z: sin}, Z: Vec3{Y: -sin, Z: cos}})
}

// TurnedY is t followed by a rotation that takes Z towards X.
func (t Transform) TurnedY(angle float64) Transform {
	sin, cos := math.Sincos(angle)
	return t.Then(Transform{X: Vec3{X: cos, Z: -sin}, Y: Vec3{Y: 1}, Z: Vec3{X: sin, Z: cos}})
}

// TurnedZ is t followed by a rotation that takes X towards Y.
func (t Transform) TurnedZ(angle float64) Transform {
	sin, cos := math.Sincos(angle)
	return t.Then(Transform{X: Vec3{X: cos, Y: sin}, Y: Vec3{X: -sin, Y: cos}, Z: Vec3{Z: 1}})
}
