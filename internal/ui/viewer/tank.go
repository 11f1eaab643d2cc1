package viewer

import (
	"math"
	"math/bits"

	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

const (
	armour texture.Color = 0xffffffff // under camouflage
	olive  texture.Color = 0xff74804a
	steel  texture.Color = 0xff8a9096
	iron   texture.Color = 0xff4c4f54
	rust   texture.Color = 0xff9a5632
	chalk  texture.Color = 0xfff4f0e0
	amber  texture.Color = 0xffffd870
)

// Tank is the model that is shown when no other is named. Its gun points along X.
func Tank() *mesh.Model {
	tank := new(mesh.Mesh).Add(hull(), geom.Identity()).Add(turret(), geom.Identity().TurnedZ(0.3).Moved(geom.Vec3{X: -0.15, Z: 1.55}))
	model := &mesh.Model{Mesh: tank, Points: len(newWire(tank).points)}
	seams := 0
	for _, t := range tank.Triangles {
		seams += bits.OnesCount8(t.Seams)
	}
	model.Faces = len(tank.Triangles) - seams/2
	return model
}

func at(x, y, z float64) geom.Transform { return geom.Identity().Moved(geom.Vec3{X: x, Y: y, Z: z}) }

// alongX and outward lay a part that was made upright on its side: pointing forward, or to the right.
func alongX() geom.Transform  { return geom.Identity().TurnedY(math.Pi / 2) }
func outward() geom.Transform { return geom.Identity().TurnedX(math.Pi / 2) }

// outline pairs up coordinates.
func outline(xy ...float64) (corners []geom.Vec2) {
	for i := 0; i < len(xy); i += 2 {
		corners = append(corners, geom.Vec2{X: xy[i], Y: xy[i+1]})
	}
	return corners
}

func block(x, y, z float64, color texture.Color) *mesh.Mesh {
	return mesh.Box(geom.Vec3{X: x, Y: y, Z: z}, color)
}

// bothSides is a part on the right, and its mirror image on the left.
func bothSides(right *mesh.Mesh) *mesh.Mesh {
	mirror := geom.Identity()
	mirror.Y.Y = -1
	return new(mesh.Mesh).Add(right, geom.Identity()).Add(right, mirror)
}

func hull() *mesh.Mesh {
	body := mesh.Prism(outline(-2.5, 0.45, 2.2, 0.45, 3.05, 1.05, 1.6, 1.55, -2.3, 1.55, -2.9, 1.25), 2.1, armour)
	plates := new(mesh.Mesh).Add(body, outward().Then(at(0, 1.05, 0)))
	fender := mesh.Prism(outline(-3.1, 0.95, -2.85, 1.18, 2.7, 1.18, 3.15, 0.92, 3.2, 0.98, 2.72, 1.3, -2.9, 1.3, -3.16, 1), 0.78, armour)
	plates.Add(bothSides(new(mesh.Mesh).Add(fender, outward().Then(at(0, -1.05, 0)))), geom.Identity())

	side := runningGear()
	side.Add(block(1.3, 0.5, 0.26, olive), at(-1.7, -1.42, 1.43))
	side.Add(mesh.Cylinder(0.13, 0.16, 0.2, 8, amber).With(mesh.Material{Glow: 1}), alongX().Then(at(2.3, -1.35, 1.46)))
	side.Add(mesh.Cylinder(0.27, 0.27, 0.8, 10, rust), outward().Then(at(-2.85, -0.12, 1.58)))
	side.Add(block(0.7, 0.7, 0.06, iron), at(-1.9, -0.48, 1.58))
	return camouflaged(plates).Add(bothSides(side), geom.Identity())
}

// runningGear is the wheels and the track on the right.
func runningGear() *mesh.Mesh {
	const y, width = -1.44, 0.68
	wheel := mesh.Cylinder(1, 1, 0.5, 10, olive).Add(mesh.Cylinder(0.42, 0.3, 0.1, 6, steel), at(0, 0, 0.5))
	gear := new(mesh.Mesh)
	for _, w := range [...]struct{ x, z, radius float64 }{
		{-2.5, 0.7, 0.3}, {-1.72, 0.5, 0.4}, {-0.86, 0.5, 0.4}, {0, 0.5, 0.4}, {0.86, 0.5, 0.4}, {1.72, 0.5, 0.4}, {2.5, 0.7, 0.3},
	} {
		size := geom.Transform{X: geom.Vec3{X: w.radius}, Y: geom.Vec3{Y: w.radius}, Z: geom.Vec3{Z: 1}}
		gear.Add(wheel, size.Then(outward()).Then(at(w.x, y+0.26, w.z)))
	}
	path := outline(-1.9, 0.05, 1.9, 0.05, 2.7, 0.38, 2.87, 0.7, 2.72, 1, 2.45, 1.08, -2.45, 1.08, -2.72, 1, -2.87, 0.7, -2.7, 0.38)
	shades, link := [2]texture.Color{iron, iron.Mix(steel, 0.55)}, 0
	for i, from := range path {
		along := path[(i+1)%len(path)].Sub(from)
		count := math.Round(along.Len() / 0.4)
		for n := 0.5; n < count; n++ {
			middle := from.Add(along.Scale(n / count))
			gear.Add(block(along.Len()/count, width, 0.1, shades[link%2]), geom.Identity().TurnedY(-along.Angle()).Then(at(middle.X, y, middle.Y)))
			link++
		}
	}
	return gear
}

func turret() *mesh.Mesh {
	const height, taper = 0.78, 0.2
	shell := mesh.Prism(outline(1.35, -0.4, 1.35, 0.4, 0.6, 1.12, -0.75, 1.12, -1.6, 0.7, -1.6, -0.7, -0.75, -1.12, 0.6, -1.12), height, armour)
	for i := range shell.Vertices {
		v := &shell.Vertices[i]
		v.Position = v.Position.XY().Scale(1 - taper*v.Position.Z/height).At(v.Position.Z + 0.1)
		v.Normal = v.Normal.Add(geom.Vec3{Z: 0.3 * v.Normal.XY().Len()}).Unit()
	}
	shell.Add(block(0.5, 0.7, 0.5, armour), at(1.3, 0, 0.46))
	t := camouflaged(shell).Add(mesh.Cylinder(0.95, 0.95, 0.1, 12, iron), geom.Identity())

	gun := mesh.Lathe(outline(0.18, 0, 0.18, 0.7, 0.11, 0.7, 0.1, 2.35), 8, olive)
	gun.Add(mesh.Lathe(outline(0.1, 2.35, 0.17, 2.35, 0.17, 2.75, 0.08, 2.75, 0.08, 2.5, 0, 2.5), 8, iron), geom.Identity())
	t.Add(gun.With(mesh.Material{Shine: 0.4}), alongX().TurnedY(-0.1).Then(at(1.5, 0, 0.48)))
	t.Add(mesh.Lathe(outline(0.4, 0, 0.4, 0.2, 0.33, 0.2, 0.25, 0.3, 0, 0.33), 10, olive), at(-0.45, -0.3, 0.88))
	t.Add(mesh.Cylinder(0.05, 0.035, 0.9, 4, iron), alongX().Then(at(-0.2, -0.3, 1.2)))
	t.Add(block(0.25, 0.3, 0.14, steel), at(0.5, 0.35, 0.95))
	t.Add(block(0.4, 1.1, 0.4, olive), at(-1.62, 0, 0.45))
	t.Add(mesh.Cylinder(0.03, 0.015, 1.2, 3, steel), at(-1, 0.5, 0.88))
	pennant := mesh.Prism(outline(0, 0, 0, 0.3, -0.6, 0.15), 0.02, texture.RGB(0xe03c30))
	t.Add(pennant, outward().Then(at(-1, 0.51, 1.76)))

	var star []geom.Vec2
	for i := range 10 {
		star = append(star, geom.Heading(math.Pi*(0.5+float64(i)/5)).Scale([2]float64{0.34, 0.14}[i%2]))
	}
	lean := math.Atan(1.12 * taper / height)
	badge := new(mesh.Mesh).Add(mesh.Prism(star, 0.02, chalk), outward().TurnedX(-lean).Then(at(-0.05, -1.12*(1-taper*0.46), 0.1+height*0.46)))
	return t.Add(bothSides(badge), geom.Identity())
}

// camouflaged paints a part with blotches, thrown on slantwise so that they cover every side.
func camouflaged(part *mesh.Mesh) *mesh.Mesh {
	const side = 64
	pattern := texture.NewImage(side, side)
	for i := range pattern.Pixels {
		u, v := float64(i%side)*2*math.Pi/side, float64(i/side)*2*math.Pi/side
		switch wave := math.Sin(2*u+1.3*math.Sin(3*v)) + math.Sin(2*v+1.1*math.Cos(3*u+1)) + 0.5*math.Sin(3*u-2*v); {
		case wave > 0.7:
			pattern.Pixels[i] = texture.RGB(0xb8a872)
		case wave < -0.9:
			pattern.Pixels[i] = texture.RGB(0x4c5c38)
		default:
			pattern.Pixels[i] = texture.RGB(0x7c8a4e)
		}
	}
	for i := range part.Vertices {
		v := &part.Vertices[i]
		v.U, v.V = float32(v.Position.X+0.6*v.Position.Z)/5, float32(v.Position.Y+0.9*v.Position.Z)/4
	}
	return part.With(mesh.Material{Texture: texture.New(pattern), Shine: 0.1})
}
