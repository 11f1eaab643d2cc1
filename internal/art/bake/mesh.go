package bake

import (
	"math"

	"cellblock/internal/art"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// A Mesh is a mesh that parts are added to.
type Mesh struct{ *mesh.Mesh }

// NewMesh returns an empty mesh.
func NewMesh() Mesh { return Mesh{new(mesh.Mesh)} }

func (m Mesh) fit(part *mesh.Mesh, p Paint, t geom.Transform) {
	first, material := len(m.Vertices), mesh.Material{Glow: 0.55}
	if p&Glowing != 0 {
		material.Glow = 1.3
	}
	m.Add(part.With(material), t)
	// Each part darkens towards its foot, which parts it from its neighbours.
	added := mesh.Mesh{Vertices: m.Vertices[first:]}
	low, high := added.Bounds()
	for i := range added.Vertices {
		vertex := &added.Vertices[i]
		vertex.Color = vertex.Color.Scale(0.62 + 0.38*art.Smooth(low.Z-0.01, high.Z, vertex.Position.Z))
	}
}

// Sign is a picture on an upright rectangle that faces +X.
func (m Mesh) Sign(picture *texture.Texture, glow float64, centre geom.Vec3, width, height float64) {
	sheet := mesh.Mesh{
		Triangles: []mesh.Triangle{{Corners: [3]int32{0, 2, 1}}, {Corners: [3]int32{1, 2, 3}}},
		Materials: []mesh.Material{{Texture: picture, Glow: glow}},
	}
	for i := range 4 {
		across, down := float64(i%2), float64(i/2)
		sheet.Vertices = append(sheet.Vertices, mesh.Vertex{
			Position: v(0, (across-0.5)*width, (0.5-down)*height), Normal: v(1, 0, 0),
			U: float32(across), V: float32(down), Color: texture.RGB(0xffffff),
		})
	}
	m.Add(&sheet, geom.Identity().Moved(centre))
}

// Box is a block.
func (m Mesh) Box(p Paint, centre, size geom.Vec3) {
	m.fit(mesh.Box(size, p.Color()), p, geom.Identity().Moved(centre))
}

// Slab is a side view, as pairs of X and Z, given a width around some Y.
func (m Mesh) Slab(p Paint, y, width float64, outline ...float64) {
	points := make([]geom.Vec2, len(outline)/2)
	for i := range points {
		points[i] = geom.Vec2{X: outline[2*i], Y: outline[2*i+1]}
	}
	m.fit(mesh.Prism(points, width, p.Color()), p, geom.Identity().TurnedX(math.Pi/2).Moved(v(0, y+width/2, 0)))
}

// Rod is a cylinder of six sides.
func (m Mesh) Rod(p Paint, a, b geom.Vec3, radius float64) {
	t := Between(a, b)
	t.Origin = a
	m.fit(mesh.Cylinder(radius, radius, b.Sub(a).Len(), 6, p.Color()), p, t)
}
