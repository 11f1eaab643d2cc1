package art

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
)

// furniture is what is drawn as meshes in every frame, so it has few triangles.
type furniture struct {
	pieces                     map[level.Kind]*mesh.Mesh
	sentryTracks, sentryTurret *mesh.Mesh
}

func newFurniture() *furniture {
	return &furniture{
		pieces:       map[level.Kind]*mesh.Mesh{level.Bunk: bunk(), level.Table: table(), level.Console: console()},
		sentryTracks: sentryTracks(),
		sentryTurret: sentryTurret(),
	}
}

// A joinery is a mesh that is being put together.
type joinery struct{ *mesh.Mesh }

func (j joinery) fit(part *mesh.Mesh, p paint, t geom.Transform) {
	var material mesh.Material
	if p&glowing != 0 {
		material.Glow = 1.5
	}
	j.Add(part.With(material), t)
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
	j.box(soot, v(-0.02, 0, 0.98), v(0.03, 1.1, 0.38))
	j.box(0x28b868|glowing, v(0, -0.22, 0.98), v(0.02, 0.56, 0.29))
	j.box(0x2898d8|glowing, v(0, 0.31, 0.98), v(0.02, 0.38, 0.29))
	j.box(rubber, v(0.16, 0, 0.28), v(0.02, 0.9, 0.3))
	j.box(rubber, v(0.17, -0.2, 0.71), v(0.2, 0.6, 0.06))
	j.box(redLight, v(0.18, 0.42, 0.72), v(0.1, 0.1, 0.06))
	j.box(amberLight, v(0.18, 0.25, 0.72), v(0.1, 0.1, 0.06))
	return j.Mesh
}

const (
	sentryGunHeight       = 1.05
	sentryShell     paint = 0x20e0e0
)

func sentryTracks() *mesh.Mesh {
	j := joinery{new(mesh.Mesh)}
	for _, side := range sides {
		j.slab(rubber, side*0.46, 0.28, -0.42, 0, 0.42, 0, 0.6, 0.22, 0.5, 0.38, -0.5, 0.38, -0.6, 0.22)
		j.slab(chrome, side*0.46, 0.3, -0.36, 0.13, 0.36, 0.13, 0.42, 0.25, -0.42, 0.25)
	}
	j.slab(sentryShell, 0, 0.64, -0.48, 0.14, 0.42, 0.14, 0.56, 0.3, 0.22, 0.64, -0.4, 0.64)
	j.slab(sentryShell, 0, 1.22, -0.54, 0.38, 0.56, 0.38, 0.4, 0.48, -0.46, 0.48)
	j.box(gunmetal, v(0, 0, 0.74), v(0.26, 0.26, 0.24))
	return j.Mesh
}

// sentryTurret turns about its origin, which is level with its guns.
func sentryTurret() *mesh.Mesh {
	j := joinery{new(mesh.Mesh)}
	j.slab(sentryShell, 0, 0.66, -0.36, -0.14, -0.2, -0.22, 0.2, -0.22, 0.34, -0.06, 0.3, 0.2, 0.12, 0.3, -0.3, 0.26)
	j.box(soot, v(0.3, 0, 0.07), v(0.08, 0.54, 0.24))
	j.box(redLight, v(0.33, 0, 0.07), v(0.06, 0.4, 0.13))
	for _, side := range sides {
		j.box(enamel, v(0, side*0.44, 0), v(0.5, 0.22, 0.28))
		j.rod(gunmetal, v(0.25, side*0.44, 0), v(0.8, side*0.44, 0), 0.075)
	}
	return j.Mesh
}
