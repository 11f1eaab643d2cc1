package mesh

import (
	"math"
	"slices"

	"cellblock/level/geom"
	"cellblock/level/texture"
)

const (
	white  texture.Color = 0xffffffff
	absent int32         = -1 // the index of no normal and no texture position
)

// A polyMesh is a model as files and formulas give it: points, and faces with any number of corners.
type polyMesh struct {
	points  []geom.Vec3
	colors  []texture.Color // of the first points, where they have their own; 0 for none
	normals []geom.Vec3
	uvs     []uv
	corners []corner
	faces   []face
	paints  []paint
}

type uv struct{ u, v float32 }

type corner struct{ point, normal, uv int32 }

// A face's corners run counter-clockwise.
type face struct {
	first, end int32 // in polyMesh.corners
	paint      int32
	line       int32 // in its file
	smoothing
}

// smoothing decides where faces that have no normals of their own blend into each other: across
// edges within one group that bend by less than the angle.
type smoothing struct {
	group   int32
	degrees float32
}

// A paint is a material as files define it.
type paint struct {
	Material
	color texture.Color
}

// plain is the paint of faces that have no material.
func plain() paint { return paint{color: texture.RGB(0xe0e0e0)} }

// closeFace makes a face of the corners added since the last one.
func (s *polyMesh) closeFace(f face) {
	if len(s.faces) > 0 {
		f.first = s.faces[len(s.faces)-1].end
	}
	f.end = int32(len(s.corners))
	s.faces, s.corners = append(reserve(s.faces, 1), f), reserve(s.corners, 4)
}

// add appends another polyMesh, all in one paint.
func (s *polyMesh) add(part *polyMesh, paint int32) {
	moved := func(index int32, by int) int32 {
		if index == absent {
			return absent
		}
		return index + int32(by)
	}
	s.points, s.uvs = reserve(s.points, len(part.points)), reserve(s.uvs, len(part.uvs))
	s.corners, s.faces = reserve(s.corners, len(part.corners)), reserve(s.faces, len(part.faces))
	for _, f := range part.faces {
		for _, c := range part.corners[f.first:f.end] {
			s.corners = append(s.corners, corner{moved(c.point, len(s.points)), moved(c.normal, len(s.normals)), moved(c.uv, len(s.uvs))})
		}
		s.closeFace(face{paint: paint, smoothing: f.smoothing})
	}
	s.points, s.normals, s.uvs = append(s.points, part.points...), append(s.normals, part.normals...), append(s.uvs, part.uvs...)
}

// reserve makes room for more by doubling, where append would copy a long slice again and again.
func reserve[T any](s []T, more int) []T {
	if len(s)+more > cap(s) {
		return slices.Grow(s, len(s)+more)
	}
	return s
}

// triangleCount is how many triangles the faces make.
func (s *polyMesh) triangleCount() int { return len(s.corners) - 2*len(s.faces) }

// facing is at right angles to a face, and twice as long as its area.
func (s *polyMesh) facing(f face) (sum geom.Vec3) {
	corners := s.corners[f.first:f.end]
	origin := s.points[corners[0].point]
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(s.points[corners[i-1].point].Sub(origin).Cross(s.points[corners[i].point].Sub(origin)))
	}
	return sum
}

// mesh cuts the faces into triangles. tangled is the line of a face that is only roughly covered, or 0.
func (s *polyMesh) mesh() (m *Mesh, tangled int) {
	m = &Mesh{Triangles: make([]Triangle, 0, s.triangleCount()), Vertices: make([]Vertex, 0, len(s.corners))}
	for _, p := range s.paints {
		m.Materials = append(m.Materials, p.Material)
	}
	smoothed := s.smooth()
	shared := welder{mesh: m, latest: make([]int32, len(s.points))}
	var (
		cutter   geom.Triangulator
		outline  geom.Polygon
		vertices []int32
	)
	for _, f := range s.faces {
		normal := s.facing(f).Unit()
		if normal == (geom.Vec3{}) {
			normal.Z = 1
		}
		origin, across, down := s.plane(f, normal)
		outline, vertices = outline[:0], vertices[:0]
		for i := f.first; i < f.end; i++ {
			c := s.corners[i]
			offset := s.points[c.point].Sub(origin)
			vertex := s.vertex(c, &s.paints[f.paint], geom.Vec2{X: offset.Dot(across), Y: offset.Dot(down)})
			if vertex.Normal == (geom.Vec3{}) {
				vertex.Normal = smoothed.at(i, normal)
			}
			outline, vertices = append(outline, flatten(vertex.Position, normal)), append(vertices, shared.index(c.point, vertex))
		}
		triangles, ranOut := cutter.Cut(outline)
		if ranOut {
			tangled = int(f.line)
		}
		for _, t := range triangles {
			triangle := Triangle{Material: f.paint}
			for i, c := range t {
				triangle.Corners[i] = vertices[c]
				if t[(i+1)%3] != (c+1)%int32(len(vertices)) {
					triangle.Seams |= 1 << i
				}
			}
			m.Triangles = append(m.Triangles, triangle)
		}
	}
	if len(m.Vertices) < cap(m.Vertices)/2 {
		m.Vertices = slices.Clone(m.Vertices)
	}
	return m, tangled
}

// plane gives the axes of the texture on a face that has no texture positions. As in backart2
// models, it starts at the first corner and runs down the first edge, a texel to a unit.
func (s *polyMesh) plane(f face, normal geom.Vec3) (origin, across, down geom.Vec3) {
	origin = s.points[s.corners[f.first].point]
	down = s.points[s.corners[f.first+1].point].Sub(origin).Unit()
	return origin, normal.Cross(down), down
}

// vertex has no normal unless the corner does. onFace is where the corner lies in its face's plane.
func (s *polyMesh) vertex(c corner, p *paint, onFace geom.Vec2) Vertex {
	v := Vertex{Position: s.points[c.point], Color: p.color}
	if int(c.point) < len(s.colors) && s.colors[c.point] != 0 {
		v.Color = s.colors[c.point]
	}
	if c.normal != absent {
		v.Normal = s.normals[c.normal].Unit()
	}
	if c.uv != absent {
		v.U, v.V = s.uvs[c.uv].u, s.uvs[c.uv].v
	} else if p.Texture != nil {
		v.U, v.V = float32(onFace.X/float64(p.Texture.Original.X)), float32(onFace.Y/float64(p.Texture.Original.Y))
	}
	return v
}

// flatten looks at a point from the side that a normal faces most. Dropping a coordinate is
// exact, so corners that are in line stay so.
func flatten(p, normal geom.Vec3) geom.Vec2 {
	x, y, z := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z)
	switch {
	case z >= x && z >= y:
		return geom.Vec2{X: p.X * math.Copysign(1, normal.Z), Y: p.Y}
	case x >= y:
		return geom.Vec2{X: p.Y * math.Copysign(1, normal.X), Y: p.Z}
	default:
		return geom.Vec2{X: p.Z * math.Copysign(1, normal.Y), Y: p.X}
	}
}

// A welder lets faces share equal vertices. Its indices count from 1, so that 0 is none.
type welder struct {
	mesh    *Mesh
	latest  []int32 // for each point, the last vertex made there
	earlier []int32 // for each vertex, the one made before it at the same point
}

func (w *welder) index(point int32, v Vertex) int32 {
	const lookBack = 8 // a hub of thousands of faces must not be searched for each
	for i, n := w.latest[point], 0; i != 0 && n < lookBack; i, n = w.earlier[i-1], n+1 {
		if w.mesh.Vertices[i-1] == v {
			return i - 1
		}
	}
	w.mesh.Vertices, w.earlier = append(w.mesh.Vertices, v), append(w.earlier, w.latest[point])
	w.latest[point] = int32(len(w.earlier))
	return w.latest[point] - 1
}
