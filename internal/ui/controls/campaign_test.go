//go:build !race

package controls

import (
	"context"
	"flag"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/term"
	"cellblock/term/paint"
)

// A desk hands a terminal's keys to the controls, as a game's screen does.
type desk struct {
	*Controls
	screen *term.Screen
	keys   Bindings
}

func (d *desk) Handle(event term.Event) {
	if event.Action == term.Release {
		d.Release(event)
	} else if a := d.keys.ActionOf(event); a != NoAction {
		d.Press(a, event, d.screen.ClaimsReleases())
	}
}

func (*desk) Draw(*paint.Frame, time.Time) bool { return true }

type result struct {
	damage, seconds, escapes int
}

// sitDown puts a person at a terminal. Each call of tick has them play one tick of a game.
func sitDown(t *testing.T, k keyboard, s skill, seed uint64) (tick func(*game.Game), leave func()) {
	typed, keys := io.Pipe()
	stream := struct {
		io.Reader
		io.Writer
	}{typed, io.Discard}
	d := &desk{Controls: New(), keys: LayoutBindings(0)}
	d.screen = term.NewScreen(term.Remote(stream, term.Env{"TERM": "xterm"}, term.MinCols, term.MinRows), term.Options{FPS: 1})
	ended := make(chan error)
	go func() { ended <- d.screen.Run(context.Background(), d) }()
	if k.claims {
		_, _ = io.WriteString(keys, "\x1b[?31u")
	}
	p := newPerson(k, keys, s, seed)
	tick = func(g *game.Game) {
		d.See(&g.State, 0, 75*degree)
		p.play(g, time.Now())
		time.Sleep(time.Second / game.Rate)
		synctest.Wait()
		g.Tick([]game.Command{d.Command(time.Now())})
	}
	return tick, func() {
		keys.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
}

// playLevel has a person play for ten minutes at most. They are healed as they go, so that all the
// damage of a whole level is counted.
func playLevel(t *testing.T, cast *game.Cast, l *level.Level, carried *game.Loadout, k keyboard, seed uint64, sum *result) {
	tick, leave := sitDown(t, k, practised, seed)
	defer leave()
	g := game.New(cast, l, game.Rules{Difficulty: game.Normal}, seed)
	me := &g.Players[g.Join("me", *carried)]
	for g.Outcome == game.Playing && g.Now < 600*game.Rate {
		tick(g)
		if me.Hurt.Tick == g.Now {
			sum.damage += me.Hurt.Amount
			me.Health = max(me.Health, cast.Player.Health)
		}
	}
	sum.seconds += g.Now / game.Rate
	if g.Outcome == game.Escaped {
		sum.escapes++
	}
	*carried = cast.Carried(me)
}

func levelsOf(t *testing.T, e *episode.Episode) (levels []*level.Level) {
	for _, at := range e.Positions() {
		l, err := at.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		game.Prepare(e.Cast, l)
		levels = append(levels, l)
	}
	return levels
}

var casualRuns = flag.Uint64("runs", 1, "how many times the casual player plays each episode, by turns without releases and with")

// tries counts the attempts that a casual player needs at each level, up to a limit. They never save.
func tries(t *testing.T, cast *game.Cast, levels []*level.Level, k keyboard, seed uint64) (counts []int) {
	const most = 8
	var carried game.Loadout
	for _, l := range levels {
		count := 0
		for won := false; !won && count < most; count++ {
			dice := seed*most + uint64(count)
			tick, leave := sitDown(t, k, casual, dice)
			g := game.New(cast, l, game.Rules{Difficulty: game.Normal}, dice)
			me := &g.Players[g.Join("me", carried)]
			for g.Outcome == game.Playing && g.Now < 900*game.Rate {
				tick(g)
			}
			leave()
			won = g.Outcome == game.Escaped
			if won {
				carried = cast.Carried(me)
			}
		}
		counts = append(counts, count)
	}
	return counts
}

func TestACasualPlayerWinsOnNormalInFewTries(t *testing.T) {
	for _, e := range episode.BuiltIn()[:2] {
		levels := levelsOf(t, e)
		synctest.Test(t, func(t *testing.T) {
			for run := range *casualRuns {
				k := [...]keyboard{legacy, modern}[run%2]
				counts, sum := tries(t, e.Cast, levels, k, run/2), 0
				for _, count := range counts {
					sum += count
				}
				t.Logf("%s, releases %v: tries %v", e.Name, k.releases, counts)
				if sum > len(levels)+6 {
					t.Errorf("%d tries for %d levels", sum, len(levels))
				}
			}
		})
	}
}

func TestTheCampaignCostsLittleMoreWithoutReleases(t *testing.T) {
	const seeds = 2
	campaign := episode.BuiltIn()[0]
	levels := levelsOf(t, campaign)
	play := func(k keyboard) (sum result) {
		synctest.Test(t, func(t *testing.T) {
			for seed := range uint64(seeds) {
				var carried game.Loadout
				for _, l := range levels {
					playLevel(t, campaign.Cast, l, &carried, k, seed, &sum)
				}
			}
		})
		t.Logf("releases %v, delay %d ms: %+v", k.releases, k.delay, sum)
		return sum
	}
	best := play(modern)
	for _, k := range keyboardsWithoutReleases {
		got := play(k)
		if 2*got.damage > 3*best.damage || got.escapes < seeds*len(levels) {
			t.Errorf("with a repeat delay of %d ms: %+v; with releases: %+v", k.delay, got, best)
		}
	}
}
