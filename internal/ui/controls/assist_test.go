package controls

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"cellblock/internal/content/doom"
	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/term"
)

// casts are the prison's, and Doom's, whose player has momentum and runs three times as fast.
func casts() map[string]*game.Cast {
	return map[string]*game.Cast{"prison": prison.Cast(), "doom": doom.Cast(nil, nil)}
}

var keyboardsWithoutReleases = []keyboard{{delay: 250, interval: 30}, legacy, {delay: 660, interval: 40}}

// A trial is a game of one, and where the player was after each tick.
type trial struct {
	*game.Game
	me       *game.Player
	path     []geom.Vec2
	commands []game.Command
}

func newTrial(cast *game.Cast, l *level.Level, mode game.Mode) *trial {
	g := game.New(cast, l, game.Rules{Mode: mode}, 1)
	return &trial{Game: g, me: &g.Players[g.Join("me", game.Loadout{})]}
}

func (t *trial) play(k keyboard, strokes ...stroke) *trial {
	k.watch = func(c *Controls, command game.Command) {
		t.Tick([]game.Command{command})
		t.path = append(t.path, t.me.At.XY())
		c.See(&t.State, 0, 75*degree)
	}
	t.commands = k.commands(strokes...)
	return t
}

// metres is how far apart the player was at two milliseconds.
func (t *trial) metres(from, to int) float64 {
	return t.path[min(to*game.Rate/1000, len(t.path)-1)].Sub(t.path[from*game.Rate/1000]).Len()
}

// yard is 100 m square, with the player in the middle facing east, and things at offsets in cells.
func yard(t *testing.T, things map[[2]int]byte) *level.Level {
	rows := []string{strings.Repeat("#", 51)}
	for y := -24; y <= 24; y++ {
		row := []byte("#" + strings.Repeat(".", 49) + "#")
		for at, thing := range things {
			if at[1] == -y {
				row[25+at[0]] = thing
			}
		}
		if y == 0 {
			row[25] = '>'
		}
		rows = append(rows, string(row))
	}
	return gametest.Drawn(t, strings.Join(append(rows, rows[0]), "\n"), `p = { thing = "guard" }`)
}

func TestWalkingWithoutReleases(t *testing.T) {
	l := yard(t, nil)
	for name, cast := range casts() {
		top := cast.Player.Speed
		for _, k := range keyboardsWithoutReleases {
			play := func(strokes ...stroke) *trial { return newTrial(cast, l, game.Solo).play(k, strokes...) }

			if got, most := play(stroke{Forward, 0, 40}).metres(0, 3000), 1.2; got > most || got < 0.7 {
				t.Errorf("%s, delay %d: a tap walks %.2f m, want at most %.1f", name, k.delay, got, most)
			}
			// For Doom's player, a fifth of full speed through the silence would make a tap 2.7 m.
			held, least := play(stroke{Forward, 0, 1500}), min(top/5, 1.6)
			for ms := 100; ms < 1450; ms += 50 {
				if speed := held.metres(ms, ms+50) / 0.05; speed < least {
					t.Errorf("%s, delay %d: %d ms into a hold the speed is %.2f m/s", name, k.delay, ms, speed)
				}
			}
			if got := play(stroke{Forward, 0, 40}, stroke{TurnLeft, 250, 290}).metres(0, 3000); got > 5 {
				t.Errorf("%s, delay %d: a tap and then a tap of a turn key walk %.1f m", name, k.delay, got)
			}
			if got := play(stroke{Forward, 0, 1000}, stroke{Back, 1000, 1040}).metres(1000, 3000); got > 0.3 {
				t.Errorf("%s, delay %d: the opposite key stops in %.2f m", name, k.delay, got)
			}
			for a, share := range map[Action]float64{Back: 1, StrafeLeft: cast.Player.Strafe} {
				firing := play(stroke{a, 0, 2000}, stroke{Fire, 0, 2000})
				if got := firing.metres(0, 2000); got < 0.75*2*top*share || !always(between(firing.commands, 750, 2000), func(c game.Command) bool { return c.Fire }) {
					t.Errorf("%s, delay %d: %s while firing goes %.1f m of %.0f, or holds fire", name, k.delay, a.Label(), got, 2*top*share)
				}
				if got := firing.metres(2200, 3000); got > 0 {
					t.Errorf("%s, delay %d: it goes on %.1f m after the keys are up", name, k.delay, got)
				}
			}
		}
	}
}

func TestQuickTapsTurnFar(t *testing.T) {
	for _, apart := range []int{150, 270} {
		var strokes []stroke
		for i := range 6 {
			strokes = append(strokes, stroke{TurnLeft, i * apart, i*apart + 40})
		}
		if turned := degrees(legacy.commands(strokes...)); turned < 60 {
			t.Errorf("six taps %d ms apart turn %.0f degrees", apart, turned)
		}
	}
}

func TestATurnKeyFacesAnEnemy(t *testing.T) {
	for name, c := range map[string]struct {
		things   map[[2]int]byte
		hurt     bool
		keyboard keyboard
		key      Action
		want     float64 // degrees, give or take two
	}{
		"in view":             {things: map[[2]int]byte{{7, 4}: 'p'}, key: TurnLeft, want: 29.7},
		"the nearer of two":   {things: map[[2]int]byte{{7, 4}: 'p', {8, 2}: 'p'}, key: TurnLeft, want: 14},
		"on the other side":   {things: map[[2]int]byte{{7, 4}: 'p'}, key: TurnRight, want: -3.5},
		"behind a wall":       {things: map[[2]int]byte{{8, 4}: 'p', {4, 2}: '#'}, key: TurnLeft, want: 3.5},
		"out of view":         {things: map[[2]int]byte{{-4, 4}: 'p'}, key: TurnLeft, want: 3.5},
		"that has just hit":   {things: map[[2]int]byte{{-4, 4}: 'p'}, hurt: true, key: TurnLeft, want: 135},
		"that has hit, gone":  {hurt: true, key: TurnLeft, want: 130},
		"not with releases":   {things: map[[2]int]byte{{7, 4}: 'p'}, keyboard: modern, key: TurnLeft, want: 4},
		"nor a harmless drum": {things: map[[2]int]byte{{7, 4}: 'o'}, key: TurnLeft, want: 3.5},
	} {
		trial, k := newTrial(prison.Cast(), yard(t, c.things), game.Solo), legacy
		if c.keyboard.claims {
			k = c.keyboard
		}
		if c.hurt {
			trial.me.Hurt = game.Hurt{Tick: trial.Now, Directed: true, Angle: 130 * degree}
		}
		trial.play(k, stroke{c.key, 100, 140})
		if turned := degrees(between(trial.commands, 0, 400)); math.Abs(turned-c.want) > 2 {
			t.Errorf("%s: within 300 ms it turned %.1f degrees, want %.1f", name, turned, c.want)
		}
	}
}

func TestATurnToARivalIsNoBetterThanAHeldKey(t *testing.T) {
	trial := newTrial(prison.Cast(), yard(t, nil), game.Deathmatch)
	rival := &trial.Players[trial.Join("rival", game.Loadout{})]
	trial.me.At, trial.me.Facing = geom.Vec3{X: 51, Y: -51}, 0
	rival.At = trial.me.At.Add(geom.Heading(35 * degree).Scale(15).At(0))
	trial.play(legacy, stroke{TurnLeft, 100, 140})
	tooFast := slices.ContainsFunc(trial.commands, func(c game.Command) bool { return c.Turn > game.TurnSpeed })
	if turned := degrees(trial.commands); tooFast || math.Abs(turned-30) > 0.1 {
		t.Errorf("turned %.1f degrees, too fast: %v; want 30, which leaves the aiming", turned, tooFast)
	}
}

func TestAGuessNeverGoesOverALedgeOrIntoAHazard(t *testing.T) {
	guesses := [][]stroke{
		{{Forward, 0, 40}},
		{{Forward, 0, 40}, {Forward, 200, 240}, {Forward, 400, 440}, {Forward, 600, 640}},
		{{Forward, 0, 2500}, {TurnLeft, 100, 140}, {TurnRight, 500, 540}, {TurnLeft, 1000, 1040}},
		{{Forward, 0, 2500}, {StrafeRight, 50, 2500}},
	}
	for _, danger := range []string{"{ floor = -0.5, hazard = 20 }", "{ hazard = 5 }", "{ floor = -2, height = 6 }"} {
		l := gametest.Drawn(t, "#########\n#...~~~.#\n#..>~~~.#\n#...~~~.#\n#########", `"~" = `+danger)
		for name, cast := range casts() {
			for i, strokes := range guesses {
				trial := newTrial(cast, l, game.Solo).play(legacy, strokes...)
				if slices.ContainsFunc(trial.path, func(at geom.Vec2) bool { return at.X > 8 }) || trial.metres(0, 3000) < 0.5 {
					t.Errorf("%s, %s, guess %d: ended at %v", danger, name, i, trial.me.At)
				}
			}
			if trial := newTrial(cast, l, game.Solo).play(legacy, stroke{Forward, 0, 1200}); trial.me.At.X < 9 {
				t.Errorf("%s, %s: a key that is surely held stopped at %v", danger, name, trial.me.At)
			}
		}
	}
}

func TestTheMouseAloneWalksTurnsAndFires(t *testing.T) {
	c, start := New(), time.Unix(1000, 0)
	at := func(ms int) time.Time { return start.Add(time.Duration(ms) * time.Millisecond) }
	point := func(ms int, action term.Action, button term.Button, x int) game.Command {
		c.Point(term.Event{Kind: term.MouseEvent, Action: action, Button: button, X: x, At: at(ms)}, 80)
		return c.Command(at(ms + 10))
	}
	if down, up := point(0, term.Press, term.RightButton, 40), point(100, term.Release, term.RightButton, 40); !still(down) || up != (game.Command{Use: true}) {
		t.Errorf("a click gives %+v and %+v; want only a use", down, up)
	}
	point(1000, term.Press, term.RightButton, 40)
	point(1300, term.Press, term.LeftButton, 40)
	if got := point(1400, term.Move, term.LeftButton, 30); got.Forward != 1 || !got.Fire || got.Turn <= 0 || got.Guessed {
		t.Errorf("both buttons and a movement give %+v", got)
	}
	if got := point(1500, term.Release, term.LeftButton, 30); got.Forward != 1 || got.Fire {
		t.Errorf("letting go of the left gives %+v", got)
	}
	if got := point(1600, term.Release, term.RightButton, 30); got.Forward != 0 || got.Use {
		t.Errorf("letting go of the right gives %+v", got)
	}
	point(2000, term.Press, term.MiddleButton, 30)
	if held, up := c.Command(at(2300)), point(2400, term.Release, term.MiddleButton, 30); held.Forward != 1 || up.Forward != 0 {
		t.Errorf("the middle button gives %+v and %+v", held, up)
	}
}
