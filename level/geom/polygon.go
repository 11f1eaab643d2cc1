package geom

import "math"

// A Polygon is a closed loop of corners on the plan.
type Polygon []Vec2

// Area is positive if the corners run counter-clockwise and negative if they run clockwise.
func (p Polygon) Area() float64 {
	twice := 0.0
	for i := 2; i < len(p); i++ {
		twice += leftOf(p[0], p[i-1], p[i])
	}
	return twice / 2
}

// Middle is the mean of the corners, which is inside a convex polygon.
func (p Polygon) Middle() Vec2 {
	var sum Vec2
	for _, corner := range p {
		sum = sum.Add(corner)
	}
	return sum.Scale(1 / float64(len(p)))
}

// Contains reports whether a point is inside, by the even-odd rule.
func (p Polygon) Contains(q Vec2) bool {
	inside := false
	for i, a := range p {
		if b := p[(i+1)%len(p)]; (a.Y > q.Y) != (b.Y > q.Y) && (leftOf(a, b, q) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

// Convex reports whether p goes once round counter-clockwise and never turns right.
// Corners may be in line, but not repeated.
func (p Polygon) Convex() bool {
	total := 0.0
	for i, a := range p {
		b, c := p[(i+1)%len(p)], p[(i+2)%len(p)]
		turn := math.Atan2(leftOf(a, b, c), b.Sub(a).Dot(c.Sub(b)))
		if turn < -1e-9 || turn > math.Pi-1e-9 || a == b {
			return false
		}
		total += turn
	}
	return math.Abs(total-2*math.Pi) < 1
}

// leftOf is positive if p is left of the line from a to b. It is twice their triangle's area.
func leftOf(a, b, p Vec2) float64 { return b.Sub(a).Cross(p.Sub(a)) }
