package art

import (
	"math"

	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// A joinery is a mesh that is being put together.
type joinery struct{ *mesh.Mesh }

func (j joinery) fit(part *mesh.Mesh, p paint, t geom.Transform) {
	first, material := len(j.Vertices), mesh.Material{Glow: 0.55}
	if p&glowing != 0 {
		material.Glow = 1.3
	}
	j.Add(part.With(material), t)
	// Each part darkens towards its foot, which parts it from its neighbours.
	added := mesh.Mesh{Vertices: j.Vertices[first:]}
	low, high := added.Bounds()
	for i := range added.Vertices {
		vertex := &added.Vertices[i]
		vertex.Color = vertex.Color.Scale(0.62 + 0.38*smooth(low.Z-0.01, high.Z, vertex.Position.Z))
	}
}

// sign is a picture on an upright rectangle that faces +X.
func (j joinery) sign(picture *texture.Texture, glow float64, centre geom.Vec3, width, height float64) {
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
	j.Add(&sheet, geom.Identity().Moved(centre))
}

func (j joinery) box(p paint, centre, size geom.Vec3) {
	j.fit(mesh.Box(size, p.color()), p, geom.Identity().Moved(centre))
}

// slab is a side view, as pairs of X and Z, given a width around some Y.
func (j joinery) slab(p paint, y, width float64, outline ...float64) {
	points := make([]geom.Vec2, len(outline)/2)
	for i := range points {
		points[i] = geom.Vec2{X: outline[2*i], Y: outline[2*i+1]}
	}
	j.fit(mesh.Prism(points, width, p.color()), p, geom.Identity().TurnedX(math.Pi/2).Moved(v(0, y+width/2, 0)))
}

// rod is a cylinder of six sides.
func (j joinery) rod(p paint, a, b geom.Vec3, radius float64) {
	t := between(a, b)
	t.Origin = a
	j.fit(mesh.Cylinder(radius, radius, b.Sub(a).Len(), 6, p.color()), p, t)
}
