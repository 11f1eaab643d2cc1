package bot_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/bot"
	"cellblock/internal/game/bot/bottest"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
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
		if r := bottest.Playthrough(prison.Cast(), gametest.Drawn(t, grid, legend...), game.Normal, game.Loadout{}, 1); r.Outcome != game.Escaped || r.Tally.Ticks > 40*game.Rate {
			t.Errorf("%s: %v", name, r)
		}
	}
	if r := bottest.Playthrough(prison.Cast(), gametest.Prison(t), game.Easy, game.Loadout{}, 1); r.Outcome != game.Escaped {
		t.Errorf("prison: %v", r)
	}
}

func TestBotFightsWithItsFistsWhenItMust(t *testing.T) {
	unarmed := game.Loadout{Health: prison.Cast().Player.Health}
	if r := bottest.Playthrough(prison.Cast(), gametest.Drawn(t, "#>..h..g..E#"), game.Normal, unarmed, 1); r.Outcome != game.Escaped || r.Tally.Kills != 2 {
		t.Error(r)
	}
}

// Wherever aimless walking can lead, the bot must be able to get to on purpose.
func TestBotReachesWhateverCanBeWalkedTo(t *testing.T) {
	const levels = 25
	for seed := range uint64(levels) {
		plan := gametest.Shards(seed, "table", "bunk", "tree", "console", "brazier", "table")
		g := game.New(prison.Cast(), leveltest.World(plan).Level, game.Rules{}, 1)
		p, random := &g.Players[g.Join("", game.Loadout{})], rand.New(rand.NewPCG(seed, 1))
		farthest, c := p.At.XY(), game.Command{}
		for range 30 * game.Rate {
			if random.IntN(16) == 0 {
				c = game.Command{Forward: min(float64(random.IntN(5)-1), 1), Strafe: float64(random.IntN(3) - 1), Turn: float64(random.IntN(3)-1) * game.TurnSpeed}
			}
			g.Tick([]game.Command{c})
			if at := p.At.XY(); at.Sub(plan.Start.At).Len() > farthest.Sub(plan.Start.At).Len() && p.At.Z == g.Floor(g.SectorAt(at)) {
				farthest = at
			}
		}
		plan.Things = append(plan.Things, level.Thing{Kind: "exit", Place: level.Place{At: farthest}})
		if r := bottest.Playthrough(prison.Cast(), leveltest.World(plan).Level, game.Normal, game.Loadout{}, seed); r.Outcome != game.Escaped {
			t.Errorf("seed %d: %v", seed, r)
		}
	}
}

func TestBotsPlayADeathmatchLikePeople(t *testing.T) {
	g := bottest.Fill(game.New(prison.Cast(), gametest.Prison(t), game.Rules{Mode: game.Deathmatch}, 1), 4)
	shots, hits := 0, 0
	for range 90 * game.Rate {
		g.Step()
		for slot, c := range g.Commands {
			if math.Abs(c.Turn) > game.TurnSpeed {
				t.Fatalf("a bot sent %+v", c)
			}
			if p := &g.Players[slot]; p.Fired == g.Now && p.Weapon == prison.Pistol {
				shots++
				if p.Landed == g.Now {
					hits++
				}
			}
		}
	}
	for slot := range g.Commands {
		if p := &g.Players[slot]; p.Frags+p.Deaths < 3 {
			t.Errorf("bot %d has %d frags and %d deaths", slot, p.Frags, p.Deaths)
		}
	}
	if share := float64(hits) / float64(shots); !(share > 0.3 && share < 0.8) {
		t.Errorf("they hit with %d of %d pistol shots", hits, shots)
	}
}

func BenchmarkDeathmatchOf16Bots(b *testing.B) {
	g := bottest.Fill(game.New(prison.Cast(), gametest.Prison(b), game.Rules{Mode: game.Deathmatch}, 1), 16)
	b.ReportAllocs()
	for b.Loop() {
		g.Step()
	}
}

func TestSceneryOfAHarderGameIsNotInTheWay(t *testing.T) {
	l := gametest.Drawn(t, "#>.n.E#", `n = { thing = "bunk", facing = "north", skill = "hard" }`)
	if hard, easy := bottest.Playthrough(prison.Cast(), l, game.Hard, game.Loadout{}, 1), bottest.Playthrough(prison.Cast(), l, game.Easy, game.Loadout{}, 1); hard.Outcome == game.Escaped || easy.Outcome != game.Escaped {
		t.Errorf("hard: %v\neasy: %v", hard, easy)
	}
}

func TestBotTakesTimeToReactAndHasNoEyesBehind(t *testing.T) {
	l := gametest.Drawn(t, "#>.....#")
	g := game.New(prison.Cast(), l, game.Rules{Mode: game.Deathmatch}, 1)
	b, rival := bot.New(g.Join("bot", game.Loadout{}), 1), g.Join("rival", game.Loadout{})
	g.Players[rival].Protected = 0
	// The bot's commands are not obeyed, so it keeps facing the way that it is put.
	firesWithin := func(ticks int, facing float64) bool {
		g.Place(0, level.Place{At: l.Start.At, Angle: facing})
		g.Place(rival, level.Place{At: l.Start.At.Add(geom.Vec2{X: 8})})
		for range ticks {
			g.Tick(nil)
			if b.Command(g).Fire {
				return true
			}
		}
		return false
	}
	firesWithin(2*game.Rate, math.Pi)
	if firesWithin(game.Rate*3/10, 0) {
		t.Error("it fired at once: it has no reaction time, or had seen the rival behind it")
	}
	if !firesWithin(2*game.Rate, 0) {
		t.Error("it never fired")
	}
}

// Bots only read the game, so their commands alone must lead to the same state, however often
// the replay is saved and loaded.
func TestABotsCommandsReplayWithoutIt(t *testing.T) {
	l := gametest.Prison(t)
	for _, mode := range []game.Mode{game.Solo, game.Coop, game.Deathmatch} {
		rules, players := game.Rules{Mode: mode}, min(mode.Capacity(), 3)
		original, replay := bottest.Fill(game.New(prison.Cast(), l, rules, 7), players), game.New(prison.Cast(), l, rules, 7)
		for range players {
			replay.Join("bot", game.Loadout{})
		}
		for range 40 * game.Rate {
			original.Step()
			replay.Tick(original.Commands)
			if replay.Now%191 == 0 {
				replay = gametest.Must(game.Load(prison.Cast(), l, replay.Save()))
			}
		}
		if !bytes.Equal(original.Save(), replay.Save()) || original.Players[0].Killed == 0 {
			t.Errorf("%s: the replay differs, or nothing happened", mode)
		}
	}
}

// reaction is how many ticks a bot takes to fire at a rival who stands before it.
func reaction(t *testing.T, d game.Difficulty, deaths, protected int) (ticks int) {
	l := gametest.Drawn(t, "#>.....#")
	g := game.New(prison.Cast(), l, game.Rules{Mode: game.Deathmatch, Difficulty: d}, 1)
	b, rival := bot.New(g.Join("bot", game.Loadout{}), 1), g.Join("rival", game.Loadout{})
	g.Place(rival, level.Place{At: l.Start.At.Add(geom.Vec2{X: 4})})
	g.Place(0, l.Start)
	g.Players[rival].Deaths, g.Players[rival].Protected = deaths, g.Now+protected
	for ; ticks < 10*game.Rate && !b.Command(g).Fire; ticks++ {
		g.Tick(nil)
	}
	return ticks
}

func TestHarderBotsReactSooner(t *testing.T) {
	if easy, normal, hard := reaction(t, game.Easy, 0, 0), reaction(t, game.Normal, 0, 0), reaction(t, game.Hard, 0, 0); easy <= normal || normal <= hard {
		t.Errorf("they first fired after %d, %d and %d ticks", easy, normal, hard)
	}
}

func TestBotsSpareTheProtectedAndBelowHardGoEasyOnTheLosing(t *testing.T) {
	usual := reaction(t, game.Normal, 0, 0)
	if ticks := reaction(t, game.Normal, 0, 3*game.Rate); ticks < 3*game.Rate+usual/2 {
		t.Errorf("it fired after %d ticks at a rival who was safe for 3 s", ticks)
	}
	if ticks := reaction(t, game.Normal, 5, 0); ticks < 2*usual {
		t.Errorf("it fired after %d ticks at a rival with five deaths, and after %d at one with none", ticks, usual)
	}
	if reaction(t, game.Hard, 5, 0) != reaction(t, game.Hard, 0, 0) {
		t.Error("a hard bot went easy")
	}
}
