//go:build !race

// These play a hundred levels, which under the race detector would take a quarter of an hour.

package bot_test

import (
	"math"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"cellblock/internal/content/doom"
	"cellblock/internal/game"
	"cellblock/internal/game/bot"
	"cellblock/internal/game/bot/bottest"
	"cellblock/internal/game/check"
	"cellblock/internal/game/gametest"
	"cellblock/internal/game/route"
	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/format/wad/wadtest"
	"cellblock/level/geom"
)

var doomCast = sync.OnceValue(func() *game.Cast { return doom.Cast(nil, nil) })

// eachMap runs a test on the levels of one of Freedoom's files, and waits for them all.
func eachMap(t *testing.T, which string, test func(t *testing.T, name string, l *level.Level)) {
	f := gametest.Must(os.Open(wadtest.Freedoom(t, which)))
	defer f.Close()
	info := gametest.Must(f.Stat())
	file := gametest.Must(wad.Read(which, f, info.Size()))
	stack := gametest.Must(wad.NewStack(file))
	t.Run(which, func(t *testing.T) {
		for _, m := range gametest.Must(file.Maps()) {
			t.Run(m.Name, func(t *testing.T) {
				t.Parallel()
				test(t, m.Name, gametest.Must(stack.Load(m, doom.KindOf)).Level)
			})
		}
	})
}

func begin(l *level.Level) *game.Game {
	g := game.New(doomCast(), l, game.Rules{Difficulty: game.Normal}, 1)
	g.Join("bot", game.Loadout{})
	return g
}

// beyondTheBot has the levels that only a death ends, so that with monsters off they have no end, each with a test that
// the level can be finished all the same.
var beyondTheBot = map[string]func(*testing.T, *level.Level){
	"E2M8": endsWithItsBoss, "E3M8": endsWithItsBoss,
	"MAP16": endsUnderItsCrusher, "MAP30": endsByRocket,
}

// The bot sends only commands that a player could. A slip can be fatal, and a processor that rounds
// otherwise slips elsewhere, so it may begin a level three times.
func TestFreedoomsExitsAreReached(t *testing.T) {
	var levels, finished atomic.Int32
	for _, which := range []string{"freedoom1", "freedoom2"} {
		eachMap(t, which, func(t *testing.T, name string, l *level.Level) {
			levels.Add(1)
			if proof := beyondTheBot[name]; proof != nil {
				proof(t, l)
				return
			}
			for i := range l.Things {
				if def := doomCast().Actors[l.Things[i].Kind]; def != nil && def.Enemy {
					l.Things[i].Absent |= level.SoloGames
				}
			}
			player := bot.New(0, 1)
			for attempt := 1; ; attempt++ {
				report := bottest.Play(player, begin(l))
				t.Logf("attempt %d: %v", attempt, report)
				if report.Outcome == game.Escaped {
					finished.Add(1)
					return
				}
				if attempt == 3 {
					t.Fatal("the bot did not finish")
				}
			}
		})
	}
	t.Logf("%d of %d levels", finished.Load(), levels.Load())
}

// endsWithItsBoss is for a level with no exit but the death of a monster, so that with none it has no end.
func endsWithItsBoss(t *testing.T, l *level.Level) {
	if r := check.Level(doomCast(), l); r.Unknown || len(r.Lost) > 0 {
		t.Errorf("with its monsters there is no way to finish: %+v", r.Lost)
	}
	g := begin(l)
	g.Tick(nil)
	for i := range g.Actors {
		if len(g.Actors[i].Tags) > 0 {
			g.Hurt(game.ActorRef(i), game.Blow{By: game.PlayerRef(0), Damage: 1e6})
		}
	}
	if !endsWithin(g, 5, game.Command{}) {
		t.Error("its bosses' deaths did not end it")
	}
}

// withBrain is a game with no monster but the brain, whose death ends it. The bot does not know that.
func withBrain(l *level.Level) *game.Game {
	g := begin(l)
	for i := range g.Actors {
		if a := &g.Actors[i]; a.Kind != "brain" && !a.Def.Explosive() {
			g.Remove(game.ActorRef(i))
		}
	}
	return g
}

func endsWithin(g *game.Game, seconds int, c game.Command) bool {
	for range seconds * game.Rate {
		g.Tick([]game.Command{c})
	}
	return g.Outcome == game.Escaped
}

// goTo puts the player at a place, which the planner must have found a way to from the start.
func goTo(t *testing.T, g *game.Game, x, y, angle float64) {
	at, fresh := geom.Vec2{X: x, Y: y}, begin(g.Level)
	there := route.Goal{At: at, Area: geom.Around(at), Exit: true, Attains: route.Within(g.SectorAt(at))}
	p := route.New(g.Level, fresh.Nav().Survey(), append(route.Goals(fresh, false, 0), there))
	p.Budget = 1_000_000
	if _, found := p.Solve(p.Observe(&fresh.World, 0, p.At(g.Start.At), nil), route.Tour{}); !found || !g.Place(0, level.Place{At: at, Angle: angle}) {
		t.Fatalf("no way leads to %v", at)
	}
}

// endsUnderItsCrusher is for a level in which a line starts a crusher over the brain.
func endsUnderItsCrusher(t *testing.T, l *level.Level) {
	g := withBrain(l)
	goTo(t, g, -25, -19, -math.Pi/2)
	endsWithin(g, 1, game.Command{Forward: 0.3})
	if !endsWithin(g, 60, game.Command{}) {
		t.Error("the crusher did not end it")
	}
}

// endsByRocket is for a level in which the brain is hit through a slot, from a lift as it passes.
func endsByRocket(t *testing.T, l *level.Level) {
	const slot = 8.5 // metres high
	g := withBrain(l)
	p := &g.Players[0]
	p.Weapons, p.Next, p.Ammo[doom.Rockets] = p.Weapons.With(doom.RocketLauncher), doom.RocketLauncher, 50
	goTo(t, g, -27.5, 117.8, 0)
	endsWithin(g, 20, game.Command{Use: true})
	for ride := 1; g.Outcome == game.Playing && ride <= 10; ride++ {
		goTo(t, g, -69, 108, math.Pi/2)
		endsWithin(g, 5, game.Command{Use: true})
		g.Place(0, level.Place{At: geom.Vec2{X: -69, Y: 112}, Angle: math.Pi / 2})
		for range 10 * game.Rate {
			g.Tick([]game.Command{{Forward: 1e-6, Fire: math.Abs(p.Eye-slot) < 0.1}})
		}
		t.Logf("ride %d: %d rockets left", ride, p.Ammo[doom.Rockets])
	}
	if g.Outcome != game.Escaped {
		t.Error("ten rockets did not end it")
	}
}

func TestBotsFightInEveryArenaOfFreeDM(t *testing.T) {
	eachMap(t, "freedm", func(t *testing.T, _ string, l *level.Level) {
		g, foundShots := bottest.Fill(game.New(doomCast(), l, game.Rules{Mode: game.Deathmatch, Difficulty: game.Normal}, 1), 6), 0
		for range 90 * game.Rate {
			g.Step()
			for slot := range g.Commands {
				if p := &g.Players[slot]; p.Fired == g.Now && !g.Cast.Player.Start.Weapons.Has(p.Weapon) {
					foundShots++
				}
			}
		}
		frags := 0
		for slot := range g.Commands {
			p := &g.Players[slot]
			frags += p.Frags
			if p.Frags+p.Deaths < 2 {
				t.Errorf("the bot at %v has kept out of the fight", p.At)
			}
		}
		if frags < 15 || foundShots < 20 {
			t.Errorf("%d frags, and %d shots from weapons that they found", frags, foundShots)
		}
	})
}
