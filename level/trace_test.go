package level_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

func TestTraceAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		plan := leveltest.Random(random)
		world := leveltest.World(plan)
		for range 100 {
			from, to := leveltest.Inside(plan, random), leveltest.Inside(plan, random)
			want := min(leveltest.Trace(plan, from, to.Sub(from)), 1)
			if got := world.Trace(from, to); math.Abs(got.Fraction-want) > 1e-4 || world.Sees(from, to) != (want == 1) {
				t.Fatalf("seed %d, from %v to %v: got %+v, want fraction %v", seed, from, to, got, want)
			}
		}
	}
}

func TestTraceAlongASeamBetweenSectors(t *testing.T) {
	world := leveltest.World(leveltest.Corridor(0, 0))
	south, north := geom.Vec3{X: 4, Y: 1, Z: 1}, geom.Vec3{X: 4, Y: 3, Z: 1}
	if !world.Sees(south, north) || !world.Sees(north, south) {
		t.Error("a line along the seam between two rooms is blocked")
	}
}

func TestEveryOpeningHasATwin(t *testing.T) {
	for seed := range uint64(50) {
		plan := leveltest.Random(rand.New(rand.NewPCG(seed, 2)))
		world := leveltest.World(plan)
		for _, wall := range world.Walls {
			if wall.Beyond == level.None {
				behind := wall.A.Lerp(wall.B, 0.5).Sub(wall.Along.Left().Scale(1e-6))
				if leveltest.Open(plan, behind.At(0.6)) || leveltest.Open(plan, behind.At(1.3)) {
					t.Fatalf("seed %d: the wall from %v to %v is solid, but there is air behind it", seed, wall.A, wall.B)
				}
			} else if !slices.ContainsFunc(world.WallsOf(int(wall.Beyond)), func(twin level.Wall) bool {
				return twin.A == wall.B && twin.B == wall.A && twin.Beyond == wall.Sector
			}) {
				t.Fatalf("seed %d: the opening from %v to %v has no twin", seed, wall.A, wall.B)
			}
		}
	}
}

func TestBuildRefusesWhatItCannotHold(t *testing.T) {
	for _, x := range []float64{1e6, math.NaN(), math.Inf(1)} {
		plan := leveltest.Corridor(0)
		plan.Shapes[0].Corners[1].X = x
		if _, err := level.Build(plan); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("a corner at %v: got %v, want a limit", x, err)
		}
	}
	if _, err := level.Build(level.Plan{}); err == nil {
		t.Error("an empty plan was built")
	}
}
