package geom

// A Box is a rectangle on the plan, its sides along the axes.
type Box struct{ Min, Max Vec2 }

// Around is the smallest box that holds the points, of which there must be one.
func Around(points ...Vec2) Box {
	b := Box{points[0], points[0]}
	for _, p := range points[1:] {
		b.Min = Vec2{min(b.Min.X, p.X), min(b.Min.Y, p.Y)}
		b.Max = Vec2{max(b.Max.X, p.X), max(b.Max.Y, p.Y)}
	}
	return b
}

// Grown is b with a margin on every side.
func (b Box) Grown(margin float64) Box {
	return Box{b.Min.Sub(Vec2{margin, margin}), b.Max.Add(Vec2{margin, margin})}
}

// Touches reports whether the boxes share a point.
func (b Box) Touches(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Size is the width and the depth.
func (b Box) Size() Vec2 { return b.Max.Sub(b.Min) }

// Corners runs counter-clockwise from Min.
func (b Box) Corners() Polygon { return Polygon{b.Min, {b.Max.X, b.Min.Y}, b.Max, {b.Min.X, b.Max.Y}} }

// Union is the smallest box that holds b and c.
func (b Box) Union(c Box) Box {
	return Box{Vec2{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}, Vec2{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}}
}

// Within is b with each corner moved to the nearest point of c.
func (b Box) Within(c Box) Box {
	clamp := func(p Vec2) Vec2 { return Vec2{min(max(p.X, c.Min.X), c.Max.X), min(max(p.Y, c.Min.Y), c.Max.Y)} }
	return Box{clamp(b.Min), clamp(b.Max)}
}

// A Segment is the straight line from A to B.
type Segment struct{ A, B Vec2 }

// Nearest is the point of the segment from a to b that is closest to p.
func Nearest(p, a, b Vec2) Vec2 {
	along := b.Sub(a)
	t := p.Sub(a).Dot(along)
	if t <= 0 {
		return a
	}
	if squared := along.Dot(along); t < squared {
		return a.Add(along.Scale(t / squared))
	}
	return b
}
