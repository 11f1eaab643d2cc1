package level_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

func walk(world *level.World, body level.Body, stride geom.Vec2, ticks int) level.Body {
	for range ticks {
		body = world.Settle(world.Slide(body, stride), 1.0/60)
	}
	return body
}

func TestWalkingEast(t *testing.T) {
	for _, c := range []struct {
		name   string
		floors []float64
		want   geom.Vec3
	}{
		{"stops at a wall", []float64{0}, geom.Vec3{X: 3.6, Y: 2}},
		{"climbs steps", []float64{0, 0.5, 1}, geom.Vec3{X: 11.6, Y: 2, Z: 1}},
		{"stops at a ledge above", []float64{0, 0.7}, geom.Vec3{X: 3.6, Y: 2}},
		{"falls off a ledge", []float64{0, -3}, geom.Vec3{X: 7.6, Y: 2, Z: -3}},
		{"stops where there is no headroom", []float64{2, 2.4}, geom.Vec3{X: 3.6, Y: 2, Z: 2}},
	} {
		world := leveltest.World(leveltest.Corridor(c.floors...))
		got := walk(world, level.Player(geom.Vec3{X: 1, Y: 2, Z: c.floors[0]}), geom.Vec2{X: 0.1}, 200)
		if got.At.Sub(c.want).Len() > 0.01 {
			t.Errorf("%s: ended at %v, want %v", c.name, got.At, c.want)
		}
	}
}

func TestSlidingAlongAWallLosesNoSpeedAtItsSeams(t *testing.T) {
	world := leveltest.World(leveltest.Corridor(0, 0, 0))
	got := walk(world, level.Player(geom.Vec3{X: 1, Y: 3.5}), geom.Vec2{X: 0.1, Y: 0.1}, 90)
	if math.Abs(got.At.X-10) > 0.01 || math.Abs(got.At.Y-3.6) > 0.01 {
		t.Errorf("ended at %v, want (10, 3.6)", got.At)
	}
}

func TestADoorStopsBodiesAndSightUntilItOpens(t *testing.T) {
	plan := leveltest.Corridor(0, 0)
	plan.Panels = []level.Panel{{A: geom.Vec2{X: 4}, B: geom.Vec2{X: 4, Y: 4}, Top: 4, Door: true, Material: leveltest.Paint(0)}}
	world := leveltest.World(plan)
	start, across := geom.Vec3{X: 1, Y: 3}, geom.Vec3{X: 7, Y: 3, Z: 1}
	for open, want := range map[float64]bool{0: false, 0.1: false, 0.5: true, 1: true} {
		world.Open[0] = open
		passed := world.Slide(level.Player(start), geom.Vec2{X: 6}).At.X > 4
		if seen := world.Sees(start, across); passed != want || seen != want {
			t.Errorf("open %v: passed %v and saw %v, want %v", open, passed, seen, want)
		}
	}
}

func TestALiftCarriesABody(t *testing.T) {
	plan := leveltest.Corridor(0, 2)
	plan.Lifts, plan.Shapes[0].Space.Lift = []level.Lift{{High: 2}}, 1
	world, body := leveltest.World(plan), level.Player(geom.Vec3{X: 2, Y: 2})
	for range 100 {
		world.Live[0].Floor += 0.02
		body = world.Settle(body, 1.0/60)
	}
	if body = walk(world, body, geom.Vec2{X: 0.1}, 40); body.At.Sub(geom.Vec3{X: 6, Y: 2, Z: 2}).Len() > 0.01 {
		t.Errorf("ended at %v, want to have stepped off at the top", body.At)
	}
}

func TestNothingPassesThroughAnything(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 3))
		plan := leveltest.Random(random)
		world := leveltest.World(plan)
		body := level.Player(leveltest.Inside(plan, random))
		for !world.Fits(body) {
			body = level.Player(leveltest.Inside(plan, random))
		}
		for range 60 {
			stride := geom.Heading(7 * random.Float64()).Scale([]float64{0.05, 0.1, 0.19, 5}[random.IntN(4)])
			for range 20 {
				before := body.At
				body = walk(world, body, stride, 1)
				chest := geom.Vec3{Z: 0.9}
				if !leveltest.Open(plan, body.At.Add(chest)) || !world.Fits(body) {
					t.Fatalf("seed %d: walked from %v into something at %v", seed, before, body.At)
				}
				if stride.Len() < 1 && before != body.At && leveltest.Trace(plan, before.Add(chest), body.At.Sub(before)) < 1 {
					t.Fatalf("seed %d: walked through something from %v to %v", seed, before, body.At)
				}
			}
		}
	}
}
