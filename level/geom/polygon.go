package geom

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

// leftOf is positive if p is left of the line from a to b. It is twice their triangle's area.
func leftOf(a, b, p Vec2) float64 { return b.Sub(a).Cross(p.Sub(a)) }
