package looks

import (
	"math"

	"cellblock/internal/art/bake"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// readout is a console's screen: lines of text beside a chart.
func readout(p geom.Vec2) texture.Color {
	line, bar := math.Floor(p.Y*4), math.Floor(p.X*8)
	switch {
	case math.Abs(p.X) > 0.92 || math.Abs(p.Y) > 0.8:
	case p.X < 0.1 && math.Mod(line, 2) == 0 && p.X < -0.2+0.3*math.Sin(2*line):
		return greenLight.Color()
	case p.X > 0.25 && math.Mod(bar, 2) == 0 && p.Y < 0.25+0.5*math.Sin(2.2*bar):
		return cyanLight.Color()
	}
	return texture.RGB(0x0c4434)
}

func bunk() *mesh.Mesh {
	m := bake.NewMesh()
	m.Box(gunmetal, v(0, 0, 0.3), v(1.96, 0.86, 0.08))
	m.Box(0xd8d4c4, v(0, 0, 0.42), v(1.88, 0.82, 0.16))
	m.Box(0x4a6c88, v(0.3, 0, 0.42), v(1.3, 0.88, 0.22))
	m.Slab(enamel, 0, 0.58, -0.9, 0.5, -0.5, 0.5, -0.58, 0.61, -0.85, 0.64)
	for i, end := range sides {
		top := 0.62 + 0.24*float64(i)
		m.Box(steel, v(end*0.97, 0, top), v(0.07, 0.9, 0.08))
		for _, side := range sides {
			m.Box(steel, v(end*0.97, side*0.415, top/2), v(0.07, 0.07, top))
		}
	}
	return m.Mesh
}

func table() *mesh.Mesh {
	m := bake.NewMesh()
	m.Box(0xb07c48, v(0, 0, 0.75), v(0.9, 1.5, 0.1))
	m.Box(gunmetal, v(0, 0, 0.3), v(0.08, 1.1, 0.08))
	for _, side := range sides {
		m.Slab(gunmetal, side*0.56, 0.09, -0.38, 0, 0.38, 0, 0.09, 0.16, 0.14, 0.7, -0.14, 0.7, -0.09, 0.16)
	}
	m.Box(chrome, v(0.08, 0.28, 0.815), v(0.34, 0.48, 0.03))
	m.Box(enamel, v(-0.1, -0.35, 0.875), v(0.12, 0.12, 0.15))
	return m.Mesh
}

func console() *mesh.Mesh {
	m := bake.NewMesh()
	m.Slab(0x707c90, 0, 1.2, -0.3, 0, 0.16, 0, 0.16, 0.52, 0.3, 0.6, 0.3, 0.68, -0.02, 0.76, -0.02, 1.2, -0.3, 1.2)
	m.Sign(painted(32, 16, readout), 1.3, v(-0.01, 0, 0.98), 1.08, 0.36)
	m.Box(rubber, v(0.16, 0, 0.28), v(0.02, 0.9, 0.3))
	m.Box(rubber, v(0.17, -0.2, 0.71), v(0.2, 0.6, 0.06))
	m.Box(redLight, v(0.18, 0.42, 0.72), v(0.1, 0.1, 0.06))
	m.Box(amberLight, v(0.18, 0.25, 0.72), v(0.1, 0.1, 0.06))
	return m.Mesh
}
