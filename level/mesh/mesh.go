// Package mesh holds triangle models and reads them from files.
package mesh

import (
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A Mesh is a model made of triangles, with Z up. Once made, it is shared and never changed.
type Mesh struct {
	Vertices  []Vertex
	Triangles []Triangle
	Materials []Material
}

// A Vertex is repeated wherever its normal, texture position or colour differs between faces.
type Vertex struct {
	Position geom.Vec3
	Normal   geom.Vec3     // unit length
	U, V     float32       // in repeats of the texture; V runs down the image
	Color    texture.Color // multiplies the texture; white leaves it as it is
}

// A Triangle has corners that run counter-clockwise as seen from its front.
type Triangle struct {
	Corners  [3]int32
	Material int32
	// Seams has bit i set if the edge from corner i to the next only cuts a larger face in two,
	// and so is no part of its outline.
	Seams uint8
}

// A Material is how a triangle's surface looks, apart from its vertices' colours.
type Material struct {
	Texture  *texture.Texture // nil: the vertices' colours alone
	Glow     float64          // the least light that it is shown in, 0..1
	Shine    float64          // strength of highlights, 0..1
	TwoSided bool
}

// Bounds are the opposite corners of the smallest box along the axes that holds the mesh.
func (m *Mesh) Bounds() (low, high geom.Vec3) {
	if len(m.Vertices) > 0 {
		low, high = m.Vertices[0].Position, m.Vertices[0].Position
	}
	for i := range m.Vertices {
		low, high = widened(low, high, m.Vertices[i].Position)
	}
	return low, high
}

func widened(low, high, p geom.Vec3) (geom.Vec3, geom.Vec3) {
	return geom.Vec3{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)},
		geom.Vec3{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
}

// Add appends a copy of a part to a mesh that is still being made, and returns that mesh.
// The transform may stretch and mirror.
func (m *Mesh) Add(part *Mesh, t geom.Transform) *Mesh {
	forNormals := geom.Transform{X: t.Y.Cross(t.Z), Y: t.Z.Cross(t.X), Z: t.X.Cross(t.Y)}
	mirrored := forNormals.Z.Dot(t.Z) < 0
	if mirrored {
		forNormals = forNormals.Scaled(-1)
	}
	firstVertex, firstMaterial := int32(len(m.Vertices)), int32(len(m.Materials))
	m.Materials = append(m.Materials, part.Materials...)
	m.Vertices = append(m.Vertices, part.Vertices...)
	for i := int(firstVertex); i < len(m.Vertices); i++ {
		v := &m.Vertices[i]
		v.Position, v.Normal = t.Point(v.Position), forNormals.Direction(v.Normal).Unit()
	}
	for _, triangle := range part.Triangles {
		c, s := triangle.Corners, triangle.Seams
		if mirrored {
			c[1], c[2], s = c[2], c[1], s&1<<2|s&2|s>>2
		}
		corners := [3]int32{c[0] + firstVertex, c[1] + firstVertex, c[2] + firstVertex}
		m.Triangles = append(m.Triangles, Triangle{corners, triangle.Material + firstMaterial, s})
	}
	return m
}

// With gives one material to the whole of a mesh that is still being made, and returns that mesh.
func (m *Mesh) With(material Material) *Mesh {
	for i := range m.Materials {
		m.Materials[i] = material
	}
	return m
}
