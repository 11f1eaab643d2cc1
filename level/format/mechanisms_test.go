package format

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/geom"
)

// A trial is one player in a level.
type trial struct {
	*game.Game
	t      *testing.T
	player *game.Player
}

func newTrial(t *testing.T, l *level.Level, rules game.Rules) *trial {
	g := game.New(prison.Cast(), l, rules, 1)
	return &trial{g, t, &g.Players[g.Join("", game.Loadout{})]}
}

func (p *trial) hold(c game.Command, seconds float64) {
	for range int(seconds * game.Rate) {
		p.Tick([]game.Command{c})
	}
}

func (p *trial) wait(seconds float64) { p.hold(game.Command{}, seconds) }

func (p *trial) use() {
	p.Tick([]game.Command{{Use: true}})
	p.wait(0.5)
}

// walkTo heads along the row for a column, and reports whether it comes to it within five seconds.
func (p *trial) walkTo(col int) bool {
	target := grid.Spot{Col: col}.Centre().X
	for range 5 * game.Rate {
		way := target - p.player.At.X
		if math.Abs(way) < 0.3 {
			return true
		}
		turn := math.Remainder(geom.Vec2{X: way}.Angle()-p.player.Facing, 2*math.Pi)
		p.Tick([]game.Command{{Forward: 0.7 * max(1-math.Abs(turn), 0), Turn: turn}})
	}
	return false
}

func (p *trial) space(col int) *level.Space { return p.Space(p.SectorAt(grid.Spot{Col: col}.Centre())) }

func (p *trial) heard(kind game.EventKind, name string) bool {
	for e := range p.Events.Since(0) {
		if e.Kind == kind && e.Name == name {
			return true
		}
	}
	return false
}

func (p *trial) want(holds bool, what string) {
	p.t.Helper()
	if !holds {
		p.t.Fatalf("not so, at %.1f with health %d: %s", p.player.At, p.player.Health, what)
	}
}

func (p *trial) leaveBy(col int) {
	p.t.Helper()
	p.walkTo(col)
	p.want(p.Outcome == game.Escaped, "the way out is open")
}

// examples plays each of the manual's mechanisms, by its level's name.
var examples = map[string]func(p *trial){
	"Lever": func(p *trial) {
		p.want(!p.walkTo(5), "the door is locked")
		p.walkTo(0)
		p.use()
		p.leaveBy(6)
	},
	"Wall switch": func(p *trial) {
		p.use()
		p.want(p.Open[0] == 1 && p.Thrown[0], "the switch opens the door")
		p.wait(7)
		p.want(p.Open[0] == 0 && !p.Thrown[0], "both go back")
		p.use()
		p.leaveBy(6)
	},
	"Trap": func(p *trial) {
		p.walkTo(2)
		p.want(p.Open[1] == 0 && !p.heard(game.Woke, "hound"), "all is quiet")
		p.walkTo(3)
		p.wait(0.5)
		p.want(p.Open[1] == 1 && p.heard(game.Woke, "hound") && p.space(2).Dim == 0.6, "the key springs the trap")
		p.leaveBy(7)
	},
	"Ambush": func(p *trial) {
		p.want(p.walkTo(3) && !p.heard(game.Message, "Going somewhere?"), "the way in is open")
		p.walkTo(5)
		p.wait(1)
		p.want(p.heard(game.Message, "Going somewhere?") && p.Open[0]+p.Open[1] == 0, "both doors shut")
		p.hold(game.Command{Fire: true}, 5)
		p.want(p.heard(game.Killed, "pistol"), "there is a guard to kill")
		p.leaveBy(10)
	},
	"Bridge": func(p *trial) {
		p.wait(1)
		p.want(p.space(4).Floor == -0.5 && p.space(4).Hazard == 30, "the bridge is down")
		p.walkTo(2)
		p.wait(1)
		p.leaveBy(7)
		p.want(p.space(4).FloorMaterial.Name == "grating" && p.player.Health == 100, "the bridge is safe")
	},
	"Platform": func(p *trial) {
		p.want(!p.walkTo(2), "the platform is up")
		p.use()
		p.want(p.walkTo(2), "it comes down")
		p.leaveBy(4)
	},
	"Crusher": func(p *trial) {
		p.walkTo(3)
		p.wait(4)
		p.want(p.player.Health < 100, "it hurts")
		p.hold(game.Command{Forward: 0.5, Use: true}, 2)
		stopped := p.space(3).Ceiling
		p.wait(1.7)
		p.want(p.space(3).Ceiling == stopped && p.Movers[0].Paused, "the lever stops it")
	},
	"Teleporter": func(p *trial) { p.leaveBy(6) },
	"Sequence": func(p *trial) {
		p.wait(1.9)
		p.want(p.space(2).Floor == 3, "the wall waits")
		p.want(p.walkTo(4), "it sinks")
		p.wait(2)
		p.want(p.space(2).Floor == 3, "it comes back")
	},
	"Secret exit": func(p *trial) {
		p.leaveBy(0)
		p.want(p.SecretExit, "it is the secret one")
	},
	"Gallery": func(p *trial) {
		faces := map[string]*level.Face{}
		for _, wall := range p.Walls {
			faces[wall.Lower.Name] = &wall.Lower
		}
		lens, sign := faces["lens"], faces["sign"]
		p.want(lens.Width == 4 && lens.Height == 3 && lens.Shift == geom.Vec2{X: 2, Y: 3}, "the picture fills its two cells")
		p.want(sign.Frame(0.4) != sign.Frame(0.6) && sign.Shift.X == 0.5 && faces["falls"].ScrollUp == -2, "the materials move")
		p.want(p.Sectors[0].Flicker.Pattern == level.Pulsing, "the light pulses")
	},
}

func TestEveryExampleInTheManualDoesWhatItSays(t *testing.T) {
	levels := documentedLevels(t)[2:]
	if len(levels) != len(examples) {
		t.Errorf("the manual has %d examples, and %d are played", len(levels), len(examples))
	}
	for _, text := range levels {
		l := readGrid(t, "levels.md", text).Level
		t.Run(l.Name, func(t *testing.T) { examples[l.Name](newTrial(t, l, game.Rules{})) })
	}
}

func TestMechanismsCombine(t *testing.T) {
	for name, c := range map[string]struct {
		grid, legend string
		play         func(p *trial)
	}{
		"several tags": {">m12E", "m = { like = 'm', thing = 'shells', tag = ['a', 'b'] }\n1 = { like = '+', tag = ['z', 'a'] }\n2 = { like = '+', tag = 'b' }",
			func(p *trial) { p.leaveBy(4) }},
		"each group crumbles alone": {">11.11", "1 = { on = 'enter', floor-by = -0.25 }", func(p *trial) {
			p.walkTo(3)
			p.walkTo(1)
			p.want(p.space(2).Floor == -0.25 && p.space(4).Floor == 0, "only the first has sunk, once")
		}},
		"a wall changes": {">1.2", "1 = { on = 'enter', tag = 'a' }\n2 = { wall = 'brick', tag = 'a', delay = 1, becomes = 'w' }\nw = { wall = 'moss' }", func(p *trial) {
			shown := func() string {
				wall := &p.Walls[p.Trace(geom.Vec3{X: 5, Y: -1, Z: 1}, geom.Vec3{X: 9, Y: -1, Z: 1}).Wall]
				return p.Shown(wall, &wall.Lower).Name
			}
			p.walkTo(1)
			p.want(shown() == "brick", "it waits for its delay")
			p.wait(4)
			p.want(shown() == "moss", "it has changed for good")
		}},
		"a ceiling comes down in steps": {">1.", "1 = { on = 'enter', repeat = true, ceiling-by = -0.25 }", func(p *trial) {
			p.walkTo(2)
			p.walkTo(0)
			p.want(p.space(1).Ceiling == 2.5, "it has come down twice")
		}},
		"woken at the start": {">.#1", "'>' = { like = '>', on = 'start', send = 'a' }\n1 = { like = 'h', wake = 'a' }", func(p *trial) {
			p.wait(1)
			p.want(!p.heard(game.Woke, "hound"), "a player who has not moved is left alone")
			p.walkTo(1)
			p.want(p.heard(game.Woke, "hound"), "it wakes, though it can neither see nor hear")
		}},
		"a target": {">..1", "1 = { wall = 'lens', on = 'shoot', say = 'Hit' }", func(p *trial) {
			p.use()
			p.want(!p.heard(game.Message, "Hit"), "it waits")
			p.hold(game.Command{Fire: true}, 1)
			p.want(p.heard(game.Message, "Hit"), "a shot sets it off")
		}},
		"a pad that needs a key": {">1r", "1 = { exit = 'normal', key = 'red', repeat = true }", func(p *trial) {
			p.want(p.walkTo(2), "it does nothing without")
			p.leaveBy(0)
		}},
		"a door beside a moving floor stays": {">+1", "pit = {}\n1 = { like = 'pit', floor-to = -2 }", func(p *trial) {
			p.wait(2)
			p.want(p.space(2).Floor == -2 && p.Floor(p.SectorAt(geom.Vec2{X: 3.5, Y: -1})) == 0, "only the pit sinks")
		}},
	} {
		t.Run(name, func(t *testing.T) { c.play(newTrial(t, buildOwn(t, c.grid, c.legend), game.Rules{})) })
	}
}

func TestThingsForSomeGames(t *testing.T) {
	l := buildOwn(t, ">12", "1 = { like = 'g', only = 'deathmatch', skill = 'normal', ambush = true }\n2 = { like = 'g', skill = 'hard', only = ['solo', 'co-op'] }")
	first, second := l.Things[0], l.Things[1]
	if !first.Ambush || first.Absent != level.EasyGames|level.SoloGames|level.CoopGames || second.Absent != level.EasyGames|level.NormalGames|level.DeathmatchGames {
		t.Errorf("%+v", l.Things)
	}
}

func TestWhatHasNoEffectIsRemarkedOn(t *testing.T) {
	for legend, want := range map[string]string{
		"x = { strength = 2 }":                                `"strength" has no effect without a light`,
		"x = { thing = 'barrel', patrol = true }":             `"patrol" has no effect without an enemy`,
		"x = { thing = 'tree', tag = 'a' }":                   `"tag" has no effect`,
		"x = { floor = 1, loop = true }":                      `"loop" has no effect without something that moves`,
		"x = { on = 'enter' }":                                `"on" has no effect`,
		"x = {}\nz = { floor = 1 }":                           `"z" has no effect: it is in no cell`,
		"x = { like = 'g', appear = 'a' }":                    `nothing sends the tag "a"`,
		"x = { on = 'enter', tag = ['a'] }":                   `nothing waits for the tag "a"`,
		"z = { reach = 2 }\nx = { like = 'z', light = true }": "",
	} {
		if got := readGrid(t, "a", ownLevel(">x", legend)).Remarks; len(got) != min(len(want), 1) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%s: got %v, want %s", legend, got, want)
		}
	}
}

func TestBadMechanisms(t *testing.T) {
	for text, want := range map[string]string{
		ownLevel(">x", "x = { teleport = 'z' }"):               "6|unknown legend entry",
		ownLevel(">x..", "x = { teleport = '.' }"):             "6|just one",
		ownLevel(">x", "x = { on = 'entre' }"):                 `6|did you mean "enter"`,
		ownLevel(">x", "x = { floor-to = 'up' }"):              `6|or "ceiling"`,
		ownLevel(">x", "x = { wall = true, floor-to = 1 }"):    "3:2|only a room's cells",
		ownLevel(">x", "x = { wall = 'moss', becomes = '.' }"): "6|into another wall",
		ownLevel(">x", "x = { also = { floor = 1 } }"):         "6|unknown key",
	} {
		wantRefusal(t, "a.toml", text, want)
	}
}
