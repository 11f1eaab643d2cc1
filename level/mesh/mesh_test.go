package mesh

import (
	"math"
	"testing"

	"cellblock/level/geom"
)

// volume is negative for a mesh that is inside out.
func volume(m *Mesh) (sum float64) {
	for _, t := range m.Triangles {
		a, b, c := m.Vertices[t.Corners[0]], m.Vertices[t.Corners[1]], m.Vertices[t.Corners[2]]
		sum += a.Position.Dot(b.Position.Cross(c.Position)) / 6
	}
	return sum
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// checkSolid also wants every normal to be of unit length and on the front of its triangle.
func checkSolid(t *testing.T, m *Mesh, wantLow, wantHigh geom.Vec3, wantVolume float64) {
	t.Helper()
	if low, high := m.Bounds(); low.Sub(wantLow).Len()+high.Sub(wantHigh).Len() > 1e-3 {
		t.Errorf("bounds are %v to %v, want %v to %v", low, high, wantLow, wantHigh)
	}
	if got := volume(m); math.Abs(got-wantVolume) > 1e-3 {
		t.Errorf("volume is %g, want %g", got, wantVolume)
	}
	for _, triangle := range m.Triangles {
		a, b, c := m.Vertices[triangle.Corners[0]], m.Vertices[triangle.Corners[1]], m.Vertices[triangle.Corners[2]]
		front := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
		for _, v := range []Vertex{a, b, c} {
			if math.Abs(v.Normal.Len()-1) > 1e-6 || v.Normal.Dot(front) <= 0 {
				t.Fatalf("the normal at %v is %v on a triangle that faces %v", v.Position, v.Normal, front)
			}
		}
	}
}

func TestSolids(t *testing.T) {
	notched := []geom.Vec2{{}, {Y: 2}, {X: 1, Y: 1}, {X: 2, Y: 2}, {X: 2}}
	mirror := geom.Transform{X: vec(-2, 0, 0), Y: vec(0, 1, 0), Z: vec(0, 0, 1), Origin: vec(0, 0, 1)}
	for name, c := range map[string]struct {
		mesh      *Mesh
		low, high geom.Vec3
		volume    float64
	}{
		"box":      {Box(vec(2, 4, 6), white), vec(-1, -2, -3), vec(1, 2, 3), 48},
		"sphere":   {sphere(3, 4, 2).solid(white), vec(-3, -3, -3), vec(3, 3, 3), 36},
		"cylinder": {Cylinder(1, 1, 3, 4, white), vec(-1, -1, 0), vec(1, 1, 3), 6},
		"cone":     {Cylinder(1, 0, 3, 4, white), vec(-1, -1, 0), vec(1, 1, 3), 2},
		"prism":    {Prism(notched, 2, white), vec(0, 0, 0), vec(2, 2, 2), 6},
		"mirrored": {new(Mesh).Add(Prism(notched, 2, white), mirror), vec(-4, 0, 1), vec(0, 2, 3), 12},
	} {
		t.Run(name, func(t *testing.T) { checkSolid(t, c.mesh, c.low, c.high, c.volume) })
	}
}

func TestSeamsAreTheDiagonalsOfFaces(t *testing.T) {
	m := Box(vec(1, 1, 1), white)
	m.Add(Box(vec(1, 1, 1), white), geom.Identity().Scaled(-1))
	for _, triangle := range m.Triangles {
		for i, corner := range triangle.Corners {
			length := m.Vertices[corner].Position.Sub(m.Vertices[triangle.Corners[(i+1)%3]].Position).Len()
			if seam := triangle.Seams>>i&1 != 0; seam != (length > 1.1) {
				t.Fatalf("an edge of length %g is a seam: %v", length, seam)
			}
		}
	}
}
