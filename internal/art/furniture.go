package art

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// furniture is what is drawn as meshes in every frame, so it has few triangles.
type furniture struct {
	pieces            map[level.Kind]*mesh.Mesh
	sentry, farSentry robot
}

type robot struct{ tracks, turret *mesh.Mesh }

func newFurniture() *furniture {
	return &furniture{
		pieces:    map[level.Kind]*mesh.Mesh{level.Bunk: bunk(), level.Table: table(), level.Console: console()},
		sentry:    robot{sentryTracks(), sentryTurret()},
		farSentry: farSentry(),
	}
}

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

// readout is a console's screen: lines of text beside a chart.
func readout(p geom.Vec2) texture.Color {
	line, bar := math.Floor(p.Y*4), math.Floor(p.X*8)
	switch {
	case math.Abs(p.X) > 0.92 || math.Abs(p.Y) > 0.8:
	case p.X < 0.1 && math.Mod(line, 2) == 0 && p.X < -0.2+0.3*math.Sin(2*line):
		return greenLight.color()
	case p.X > 0.25 && math.Mod(bar, 2) == 0 && p.Y < 0.25+0.5*math.Sin(2.2*bar):
		return cyanLight.color()
	}
	return texture.RGB(0x0c4434)
}

// hazard is yellow and black stripes.
func hazard(p geom.Vec2) texture.Color {
	return soot.color().Mix(texture.RGB(0xffd020), smooth(-0.3, 0.3, math.Sin(3*math.Pi*(math.Abs(p.X)+0.2*p.Y))))
}

// scowl is a sentry's face: two slanted red eyes in a dark plate.
func scowl(p geom.Vec2) texture.Color {
	across := math.Abs(p.X)
	eye := smooth(0.05, 0.15, across) * smooth(0.92, 0.8, across) * smooth(-0.7, -0.5, p.Y) * smooth(0.1, -0.1, p.Y-0.9*across)
	return radiant(0xff2010, 1.3*eye).Over(soot.color())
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

func bunk() *mesh.Mesh {
	j := joinery{new(mesh.Mesh)}
	j.box(gunmetal, v(0, 0, 0.3), v(1.96, 0.86, 0.08))
	j.box(0xd8d4c4, v(0, 0, 0.42), v(1.88, 0.82, 0.16))
	j.box(0x4a6c88, v(0.3, 0, 0.42), v(1.3, 0.88, 0.22))
	j.slab(enamel, 0, 0.58, -0.9, 0.5, -0.5, 0.5, -0.58, 0.61, -0.85, 0.64)
	for i, end := range sides {
		top := 0.62 + 0.24*float64(i)
		j.box(steel, v(end*0.97, 0, top), v(0.07, 0.9, 0.08))
		for _, side := range sides {
			j.box(steel, v(end*0.97, side*0.415, top/2), v(0.07, 0.07, top))
		}
	}
	return j.Mesh
}

func table() *mesh.Mesh {
	j := joinery{new(mesh.Mesh)}
	j.box(0xb07c48, v(0, 0, 0.75), v(0.9, 1.5, 0.1))
	j.box(gunmetal, v(0, 0, 0.3), v(0.08, 1.1, 0.08))
	for _, side := range sides {
		j.slab(gunmetal, side*0.56, 0.09, -0.38, 0, 0.38, 0, 0.09, 0.16, 0.14, 0.7, -0.14, 0.7, -0.09, 0.16)
	}
	j.box(chrome, v(0.08, 0.28, 0.815), v(0.34, 0.48, 0.03))
	j.box(enamel, v(-0.1, -0.35, 0.875), v(0.12, 0.12, 0.15))
	return j.Mesh
}

func console() *mesh.Mesh {
	j := joinery{new(mesh.Mesh)}
	j.slab(0x707c90, 0, 1.2, -0.3, 0, 0.16, 0, 0.16, 0.52, 0.3, 0.6, 0.3, 0.68, -0.02, 0.76, -0.02, 1.2, -0.3, 1.2)
	j.sign(painted(32, 16, readout), 1.3, v(-0.01, 0, 0.98), 1.08, 0.36)
	j.box(rubber, v(0.16, 0, 0.28), v(0.02, 0.9, 0.3))
	j.box(rubber, v(0.17, -0.2, 0.71), v(0.2, 0.6, 0.06))
	j.box(redLight, v(0.18, 0.42, 0.72), v(0.1, 0.1, 0.06))
	j.box(amberLight, v(0.18, 0.25, 0.72), v(0.1, 0.1, 0.06))
	return j.Mesh
}

const (
	sentryGunHeight       = 1.05
	sentryShell     paint = 0x28e8f0
)

func sentryTracks() *mesh.Mesh {
	j := joinery{new(mesh.Mesh)}
	for _, side := range sides {
		j.slab(rubber, side*0.46, 0.28, -0.42, 0, 0.42, 0, 0.6, 0.22, 0.5, 0.38, -0.5, 0.38, -0.6, 0.22)
		j.slab(chrome, side*0.46, 0.3, -0.36, 0.13, 0.36, 0.13, 0.42, 0.25, -0.42, 0.25)
	}
	j.slab(sentryShell, 0, 0.64, -0.48, 0.14, 0.5, 0.14, 0.56, 0.18, 0.56, 0.38, 0.22, 0.64, -0.4, 0.64)
	j.slab(sentryShell, 0, 1.22, -0.54, 0.38, 0.56, 0.38, 0.4, 0.48, -0.46, 0.48)
	j.sign(painted(32, 8, hazard), 0.8, v(0.565, 0, 0.28), 0.62, 0.18)
	j.box(gunmetal, v(0, 0, 0.74), v(0.26, 0.26, 0.24))
	return j.Mesh
}

// sentryTurret turns about its origin, which is level with its guns.
func sentryTurret() *mesh.Mesh {
	j := joinery{new(mesh.Mesh)}
	j.slab(sentryShell, 0, 0.66, -0.36, -0.14, -0.2, -0.22, 0.2, -0.22, 0.34, -0.1, 0.34, 0.21, 0.14, 0.3, -0.3, 0.26)
	j.sign(painted(32, 16, scowl), 1.3, v(0.345, 0, 0.06), 0.58, 0.24)
	for _, side := range sides {
		j.slab(enamel, side*0.44, 0.22, -0.3, -0.04, -0.18, -0.15, 0.3, -0.12, 0.3, 0.1, -0.2, 0.17)
		j.rod(gunmetal, v(0.25, side*0.44, 0), v(0.8, side*0.44, 0), 0.075)
	}
	return j.Mesh
}

// farSentry has under half the triangles, and bolder shapes.
func farSentry() robot {
	tracks, turret := joinery{new(mesh.Mesh)}, joinery{new(mesh.Mesh)}
	tracks.box(rubber, v(0, 0, 0.14), v(1.08, 1.2, 0.28))
	tracks.slab(sentryShell, 0, 1.1, -0.54, 0.28, 0.58, 0.28, 0.2, 0.66, -0.36, 0.66)
	turret.box(sentryShell, v(0, 0, 0.01), v(0.68, 0.68, 0.54))
	turret.sign(texture.Plain(redLight.color()), 1.3, v(0.345, 0, 0.06), 0.46, 0.18)
	for _, side := range sides {
		turret.slab(enamel, side*0.44, 0.2, -0.25, -0.15, 0.8, 0, -0.25, 0.17)
	}
	return robot{tracks.Mesh, turret.Mesh}
}
