package raycaster_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// rooms is a square of lamplit rooms 8 m across, each joined to the next by a doorway and a step.
// All have the same view from the middle one, however many there are.
func rooms(across int) *level.World {
	var plan level.Plan
	add := func(x, y, width, depth, floor, ceiling float64, wall string) {
		corner := geom.Vec2{X: x, Y: y}
		shape := leveltest.Room(geom.Box{Min: corner, Max: corner.Add(geom.Vec2{X: width, Y: depth})}, floor, ceiling, texture.Builtin(wall))
		shape.Space.FloorMaterial, shape.Space.CeilingMaterial = texture.Builtin("tile"), texture.Builtin("concrete")
		shape.Space.Ambient = level.RGB{R: 0.4, G: 0.45, B: 0.55}
		plan.Shapes = append(plan.Shapes, shape)
	}
	for i := range across * across {
		col, row := i%across-across/2, i/across-across/2
		x, y, stagger := 10*float64(col), 10*float64(row), 4*float64((col+row)&1)
		add(x, y, 8, 8, 0, 4, "brick")
		add(x+8, y+1+stagger, 2, 2, 0.3, 2.6, "stone")
		add(x+1+stagger, y+8, 2, 2, 0.3, 2.6, "stone")
		plan.Lights = append(plan.Lights, level.Light{At: geom.Vec3{X: x + 3, Y: y + 5, Z: 3}, Color: level.RGB{R: 1.2, G: 0.9, B: 0.5}, Reach: 9})
	}
	return leveltest.World(plan)
}

func BenchmarkRender(b *testing.B) {
	for _, c := range []struct{ across, cols, rows int }{{3, 80, 24}, {3, 160, 50}, {3, 400, 120}, {25, 160, 50}} {
		world := rooms(c.across)
		b.Run(fmt.Sprintf("%dx%d/walls=%d", c.cols, c.rows, len(world.Walls)), func(b *testing.B) {
			var renderer raycaster.Renderer
			picture, scene := texture.NewImage(c.cols, 2*c.rows), &raycaster.Scene{World: world}
			random := rand.New(rand.NewPCG(1, 1))
			for b.Loop() {
				at := geom.Vec3{X: 1 + 6*random.Float64(), Y: 1 + 6*random.Float64(), Z: level.EyeHeight}
				renderer.Render(picture, scene, raycaster.Camera{At: at, Angle: 7 * random.Float64(), FOV: 1.4})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(picture.Pixels)), "ns/pixel")
		})
	}
}
