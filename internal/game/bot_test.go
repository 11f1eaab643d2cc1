package game

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"cellblock/level"
	"cellblock/level/leveltest"
)

func TestBotFinishes(t *testing.T) {
	legend := []string{
		`u = { floor = 3 }`, `1 = { thing = "switch", tag = "a" }`, `D = { shape = "door", tag = "a" }`, `Z = { shape = "lift", tag = "a" }`,
		`2 = { like = "u", thing = "exit" }`, `3 = { like = "u", thing = "red-key" }`, `4 = { like = "u", thing = "switch", tag = "a" }`,
		`N = { shape = "lift", floor = 3, top = 3, ceiling = 9 }`, `5 = { floor = 6, ceiling = 9, thing = "exit" }`, `L = { shape = "lift", floor = 0, top = 3, ceiling = 9 }`,
		`6 = { thing = "switch", tag = "b" }`, `Q = { shape = "lift", tag = "b", floor = 0, top = 0.5 }`, `P = { shape = "lift", tag = "a", floor = 0, top = 1, ceiling = 5 }`,
		`7 = { floor = 1.5, height = 3, thing = "exit" }`,
		`"^" = { like = "u", start = "east" }`, `_ = { floor = -3, ceiling = 6 }`,
	}
	for name, grid := range map[string]string{
		"keys":               "#b.R.>.r#\n#B#######\n#E#######",
		"switch":             "#1.>.D.E#",
		"hidden door":        "#>.?.E#",
		"lift up":            "#>.Lu2#",
		"lift down":          "#^uL.E#",
		"lift there & back":  "#ER>.Lu3#",
		"lift as a bridge":   "#4^Zu2#\n#uu_###",
		"lift after lift":    "#>.LN5#",
		"two steps to raise": "#######1####\n#6.....>QP7#",
		"barrel in the way":  "#>...o.E#",
		"enemies":            "#>..g.h..d.+..s..e.E#",
	} {
		if r := Playthrough(drawn(t, grid, legend...), Normal, Loadout{}, 1); r.Outcome != Escaped || r.Tally.Ticks > 40*Rate {
			t.Errorf("%s: %v", name, r)
		}
	}
	if r := Playthrough(prison(t), Normal, Loadout{}, 1); r.Outcome != Escaped {
		t.Errorf("prison: %v", r)
	}
}

func TestBotFightsWithItsFistsWhenItMust(t *testing.T) {
	unarmed := Loadout{MaxHealth, Gear{}}
	if r := Playthrough(drawn(t, "#>..h..g..E#"), Normal, unarmed, 1); r.Outcome != Escaped || r.Tally.Kills != 2 {
		t.Error(r)
	}
}

func TestPlaythroughSaysWhatWentWrong(t *testing.T) {
	for grid, want := range map[string]string{
		"#>.R.r.E#":  "no way leads to the red-key at (11.0, -1.0, 0.0) or the exit",
		"#>..#":      "the level has no exit",
		"#>~~~~~~E#": "killed by hazard",
	} {
		if r := Playthrough(drawn(t, grid, `"~" = { hazard = 200 }`), Normal, Loadout{}, 1); r.Outcome == Escaped || !strings.Contains(r.String(), want) {
			t.Errorf("%s: %v", grid, r)
		}
	}
}

// shards is a random level of slivers, steps and scenery, whose start has room for a player.
func shards(seed uint64, kinds ...level.Kind) level.Plan {
	random := rand.New(rand.NewPCG(seed, 0))
	plan := leveltest.Random(random)
	world := leveltest.World(plan)
	spot := func() level.Place {
		for {
			if b, inside := standing(world, leveltest.Inside(plan, random).XY()); inside && world.Fits(b) {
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

// Wherever aimless walking can lead, the bot must be able to get to on purpose.
func TestBotReachesWhateverCanBeWalkedTo(t *testing.T) {
	const levels = 25
	for seed := range uint64(levels) {
		plan := shards(seed, level.Table, level.Bunk, level.Tree, level.Console, level.Brazier, level.Table)
		g := begin(leveltest.World(plan).Level, Solo, Loadout{})
		wanderer, farthest := flail{dice: dice(seed)}, g.p.At.XY()
		for range 30 * Rate {
			c := wanderer.command(g.Now)
			g.Tick([]Command{{Forward: c.Forward, Strafe: c.Strafe, Turn: c.Turn}})
			if at := g.p.At.XY(); at.Sub(plan.Start.At).Len() > farthest.Sub(plan.Start.At).Len() && g.p.At.Z == g.Floor(g.SectorAt(at)) {
				farthest = at
			}
		}
		plan.Things = append(plan.Things, level.Thing{Kind: level.Exit, Place: level.Place{At: farthest}})
		if r := Playthrough(leveltest.World(plan).Level, Normal, Loadout{}, seed); r.Outcome != Escaped {
			t.Errorf("seed %d: %v", seed, r)
		}
	}
}

func TestBotsPlayADeathmatchLikePeople(t *testing.T) {
	g := New(prison(t), Rules{Mode: Deathmatch}, 1)
	var bots []*Bot
	for i := range 4 {
		bots = append(bots, NewBot(g.Join("bot", Loadout{}), uint64(i)))
	}
	commands, shots, hits := make([]Command, len(bots)), 0, 0
	for range 90 * Rate {
		for slot, b := range bots {
			if commands[slot] = b.Command(g); math.Abs(commands[slot].Turn) > TurnSpeed {
				t.Fatalf("a bot sent %+v", commands[slot])
			}
		}
		g.Tick(commands)
		for slot := range bots {
			if p := &g.Players[slot]; p.Fired == g.Now && p.Weapon == Pistol {
				if shots++; p.Landed == g.Now {
					hits++
				}
			}
		}
	}
	for slot := range bots {
		if p := &g.Players[slot]; p.Frags+p.Deaths < 3 {
			t.Errorf("bot %d has %d frags and %d deaths", slot, p.Frags, p.Deaths)
		}
	}
	if share := float64(hits) / float64(shots); !(share > 0.3 && share < 0.8) {
		t.Errorf("they hit with %d of %d pistol shots", hits, shots)
	}
}

func TestBotTakesTimeToReactAndHasNoEyesBehind(t *testing.T) {
	g, _ := pair(t, Deathmatch)
	bot := NewBot(0, 1)
	reacts := func(seconds float64) bool {
		for range ticks(seconds) {
			if g.hold(0); bot.Command(g.Game).Fire {
				return true
			}
		}
		return false
	}
	g.p.Facing = math.Pi
	if reacts(2); bot.foe != 0 {
		t.Error("it noticed a rival behind it")
	}
	g.p.Facing = 0
	if reacts(0.3) || !reacts(2) {
		t.Error("it fired too soon, or never")
	}
}
