// Package leveltest makes random levels for tests, and traces them by brute force.
package leveltest

import (
	"math"
	"math/rand/v2"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// Side is the width and depth of a random level, in metres.
const Side = 30

// Random cuts a square into shards at all angles, with steps, ledges, lintels, rock and panels.
func Random(random *rand.Rand) level.Plan {
	grey := Paint(0x808080)
	var plan level.Plan
	shards := [][]geom.Vec2{{{}, {X: Side}, {X: Side, Y: Side}, {Y: Side}}}
	for range 40 {
		i := random.IntN(len(shards))
		old := shards[i]
		from := random.IntN(len(old))
		to := (from + 1 + random.IntN(len(old)-1)) % len(old)
		from, to = min(from, to), max(from, to)
		on := func(edge int) geom.Vec2 { return old[edge].Lerp(old[(edge+1)%len(old)], 0.2+0.6*random.Float64()) }
		a, b := on(from), on(to)
		grazes := func(corner geom.Vec2) bool { return math.Abs(b.Sub(a).Unit().Cross(corner.Sub(a))) < 0.05 }
		if a.Sub(b).Len() < 1 || slices.ContainsFunc(old, grazes) {
			continue
		}
		shards[i] = slices.Concat(old[:from+1], []geom.Vec2{a, b}, old[to+1:])
		shards = append(shards, slices.Concat([]geom.Vec2{a}, old[from+1:to+1], []geom.Vec2{b}))
		if random.IntN(8) == 0 {
			plan.Panels = append(plan.Panels, level.Panel{A: a, B: a.Lerp(b, 0.6), Bottom: -2, Top: 1 + 5*random.Float64(), Material: grey})
		}
	}
	var spaces []level.Space
	for _, floor := range []float64{0, 0, 0, 0.3, 0.5, 1.2, -0.9} {
		spaces = append(spaces, level.Space{
			Floor: floor, Ceiling: floor + 1.6 + 3*random.Float64(),
			FloorMaterial: grey, CeilingMaterial: grey, Ambient: level.RGB{R: 1, G: 1, B: 1},
		})
	}
	for i, corners := range shards {
		if i > 0 && random.IntN(6) == 0 {
			continue
		}
		plan.Shapes = append(plan.Shapes, level.Shape{Corners: corners, Finishes: []*level.Finish{{Lower: level.Face{Material: grey}}}, Space: &spaces[random.IntN(len(spaces))]})
	}
	return plan
}

// Inside is a random point in the air of a plan.
func Inside(plan level.Plan, random *rand.Rand) geom.Vec3 {
	for {
		p := geom.Vec3{X: Side * random.Float64(), Y: Side * random.Float64(), Z: 3 * random.Float64()}
		if Open(plan, p) {
			return p
		}
	}
}

// Open reports whether p is in the air of some shape.
func Open(plan level.Plan, p geom.Vec3) bool {
	return slices.ContainsFunc(plan.Shapes, func(shape level.Shape) bool {
		for i, a := range shape.Corners {
			if shape.Corners[(i+1)%len(shape.Corners)].Sub(a).Cross(p.XY().Sub(a)) < -1e-9 {
				return false
			}
		}
		return p.Z > shape.Space.Floor && p.Z < shape.Space.Ceiling
	})
}

// Trace is the t at which from + t*by first meets anything in a plan. It shares nothing with
// package level: it lists every plane that the ray crosses, and tries the points between.
func Trace(plan level.Plan, from, by geom.Vec3) float64 {
	crossing := func(a, b geom.Vec2) float64 { return a.Sub(from.XY()).Cross(b.Sub(a)) / by.XY().Cross(b.Sub(a)) }
	panelAt := math.Inf(1)
	for _, panel := range plan.Panels {
		t := crossing(panel.A, panel.B)
		if p := from.Add(by.Scale(t)); t > 0 && p.Z < panel.Top && p.XY().Sub(panel.A).Dot(p.XY().Sub(panel.B)) < 0 {
			panelAt = min(panelAt, t)
		}
	}
	crossings := []float64{0, 1000}
	for _, shape := range plan.Shapes {
		crossings = append(crossings, (shape.Space.Floor-from.Z)/by.Z, (shape.Space.Ceiling-from.Z)/by.Z)
		for i, a := range shape.Corners {
			crossings = append(crossings, crossing(a, shape.Corners[(i+1)%len(shape.Corners)]))
		}
	}
	crossings = slices.DeleteFunc(crossings, func(t float64) bool { return !(t >= 0 && t <= 1000) })
	slices.Sort(crossings)
	for i, t := range crossings[:len(crossings)-1] {
		if next := crossings[i+1]; next-t > 1e-7 && !Open(plan, from.Add(by.Scale((t+next)/2))) {
			return min(t, panelAt)
		}
	}
	return panelAt
}

// Room is a rectangular shape, plain and fully lit.
func Room(area geom.Box, floor, ceiling float64, material *texture.Material) level.Shape {
	return level.Shape{
		Corners:  area.Corners(),
		Finishes: []*level.Finish{{Lower: level.Face{Material: material}}},
		Space:    &level.Space{Floor: floor, Ceiling: ceiling, FloorMaterial: material, CeilingMaterial: material, Ambient: level.RGB{R: 1, G: 1, B: 1}},
	}
}

// Corridor is a row of rooms 4 m square and 4 m high, running east, with the given floors.
func Corridor(floors ...float64) level.Plan {
	var plan level.Plan
	for i, floor := range floors {
		west := geom.Vec2{X: 4 * float64(i)}
		plan.Shapes = append(plan.Shapes, Room(geom.Box{Min: west, Max: west.Add(geom.Vec2{X: 4, Y: 4})}, floor, 4, Paint(0x808080)))
	}
	return plan
}

// Paint is a material of one colour.
func Paint(hex uint32) *texture.Material {
	return &texture.Material{Texture: texture.Plain(texture.RGB(hex)), Width: 2, Height: 2}
}

// World builds a plan that is known to be sound.
func World(plan level.Plan) *level.World {
	built, err := level.Build(plan)
	if err != nil {
		panic(err)
	}
	return built.AtRest()
}
