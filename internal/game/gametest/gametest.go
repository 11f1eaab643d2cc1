// Package gametest makes levels for the tests of the rules, of bots and of checks.
package gametest

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/source"
)

// Drawn is a level in our own format, from the rows of its grid and lines for its legend.
func Drawn(t testing.TB, grid string, legend ...string) *level.Level {
	t.Helper()
	text := "version = 1\ngrid = '''\n" + strings.ReplaceAll(strings.TrimSpace(grid), "\t", "") + "\n'''\n[legend]\n" + strings.Join(legend, "\n")
	m, err := format.Parse(source.File{Path: "test.toml", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return m.Level
}

// Prison has one of everything.
func Prison(t testing.TB) *level.Level {
	t.Helper()
	return Drawn(t, `
		####################
		#>.a.+..g..o.#uuuuu#
		#.t.S#.O..h..LuUuru#
		#.K.k#..d..o.#uuuuu#
		##?###.......===uuu#
		#$$#.+..s..p.#######
		#$$#.#.~~....R..W.Z#
		####1#..e.M..#..A..#
		######c..T...###D###
		################E###`,
		`u = { floor = 1.8, height = 3 }`, `U = { like = "u", thing = "guard" }`, `"$" = { secret = true }`,
		`t = { thing = "table" }`, `p = { thing = "guard", patrol = true }`, `"~" = { floor = -0.3, hazard = 5 }`,
		`1 = { thing = "switch", tag = "spare" }`, `W = { thing = "warden", tag = "out" }`, `D = { shape = "door", tag = "out" }`,
		`Z = { shape = "door", tag = "spare" }`)
}

// Shards is a random level of slivers, steps and scenery, whose start has room for a player.
func Shards(seed uint64, kinds ...level.Kind) level.Plan {
	random := rand.New(rand.NewPCG(seed, 0))
	plan := leveltest.Random(random)
	world := leveltest.World(plan)
	spot := func() level.Place {
		for {
			if b, inside := world.Stand(level.Player(geom.Vec3{}), leveltest.Inside(plan, random).XY()); inside && world.Fits(b) {
				return level.Place{At: b.At.XY(), Angle: random.Float64() * 2 * math.Pi}
			}
		}
	}
	plan.Start = spot()
	for _, kind := range kinds {
		plan.Things = append(plan.Things, level.Thing{Kind: kind, Place: spot(), Patrol: random.IntN(2) == 0})
	}
	return plan
}

// Must is a result that the test cannot go on without.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
