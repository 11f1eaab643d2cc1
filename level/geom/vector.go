// Package geom is the geometry that levels, models and the renderer share.
//
// Axes are right-handed: X east, Y north, Z up. Lengths are metres. Angles are radians,
// counter-clockwise from east as seen from above.
package geom

import "math"

// A Vec2 is a point or a direction on the plan.
type Vec2 struct{ X, Y float64 }

// Heading is the unit vector at an angle.
func Heading(angle float64) Vec2 {
	sin, cos := math.Sincos(angle)
	return Vec2{cos, sin}
}

// Turn is the shortest rotation from one angle to another, from -π to π.
func Turn(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }

// Add is v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub is v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Scale is v times s.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{v.X * s, v.Y * s} }

// Dot is the scalar product.
func (v Vec2) Dot(w Vec2) float64 { return v.X*w.X + v.Y*w.Y }

// Cross is positive when w points to the left of v.
func (v Vec2) Cross(w Vec2) float64 { return v.X*w.Y - v.Y*w.X }

// Len is the length.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit is v at length 1, or zero if v is zero.
func (v Vec2) Unit() Vec2 { return v.Scale(inverse(v.Len())) }

// Left is v turned a quarter counter-clockwise.
func (v Vec2) Left() Vec2 { return Vec2{-v.Y, v.X} }

// Angle is the direction of v.
func (v Vec2) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Lerp is the point a fraction t of the way to w.
func (v Vec2) Lerp(w Vec2, t float64) Vec2 { return v.Add(w.Sub(v).Scale(t)) }

// At is v at a height.
func (v Vec2) At(z float64) Vec3 { return Vec3{v.X, v.Y, z} }

// A Vec3 is a point or a direction in space.
type Vec3 struct{ X, Y, Z float64 }

// YUp converts from the right-handed axes with y up that model files use. It does not mirror.
func YUp(x, y, z float64) Vec3 { return Vec3{x, -z, y} }

// Add is v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub is v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale is v times s.
func (v Vec3) Scale(s float64) Vec3 { return Vec3{v.X * s, v.Y * s, v.Z * s} }

// Dot is the scalar product.
func (v Vec3) Dot(w Vec3) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross is the vector product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Len is the length.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit is v at length 1, or zero if v is zero.
func (v Vec3) Unit() Vec3 { return v.Scale(inverse(v.Len())) }

// Lerp is the point a fraction t of the way to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 { return v.Add(w.Sub(v).Scale(t)) }

// XY is where v lies on the plan.
func (v Vec3) XY() Vec2 { return Vec2{v.X, v.Y} }

func inverse(length float64) float64 {
	if length == 0 {
		return 0
	}
	return 1 / length
}
