package game

import (
	"math"
	"testing"

	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
)

var drawn, prison, shards = gametest.Drawn, gametest.Prison, gametest.Shards

// cell is the middle of a cell of a grid.
func cell(l *level.Level, east, south float64) geom.Vec2 {
	return l.Start.At.Add(geom.Vec2{X: 2 * east, Y: -2 * south})
}

// A trial is a game with a player in slot 0, who has every weapon.
type trial struct {
	*Game
	p *Player
}

func armed(w Weapon) Loadout {
	return Loadout{MaxHealth, Gear{Weapons: WeaponSet(0).With(Fists).With(Pistol).With(Shotgun).With(Launcher), Weapon: w, Ammo: Ammo{100, 30, 15}}}
}

func begin(l *level.Level, mode Mode, carried Loadout) trial {
	g := New(l, Rules{Mode: mode, Difficulty: Normal}, 1)
	return trial{g, &g.Players[g.Join("ann", carried)]}
}

func solo(t testing.TB, grid string, legend ...string) trial {
	t.Helper()
	return begin(drawn(t, grid, legend...), Solo, armed(Pistol))
}

// hold sends the same commands for some seconds.
func (g trial) hold(seconds float64, commands ...Command) {
	for range max(ticks(seconds), 1) {
		g.Tick(commands)
	}
}

// until sends the same commands until something is so, and reports whether that came in time.
func (g trial) until(done func() bool, seconds float64, commands ...Command) bool {
	for range ticks(seconds) {
		if g.Tick(commands); done() {
			return true
		}
	}
	return false
}

// stir ends the safety of the start without going anywhere or making a noise.
func (g trial) stir() { g.hold(0, Command{Forward: 0.001}) }

// shootOnce waits for the weapon, then fires it.
func (g trial) shootOnce() {
	g.until(func() bool { return g.p.Hand == Ready }, 2)
	g.hold(0, Command{Fire: true})
}

func (g trial) first(kind level.Kind) *Actor {
	for i := range g.Actors {
		if g.Actors[i].Kind == kind {
			return &g.Actors[i]
		}
	}
	panic("the level has no " + kind)
}

// east is how many cells east of the start the player is.
func (g trial) east() float64 { return (g.p.At.X - g.Start.At.X) / 2 }

func near(got, want float64) bool { return math.Abs(got-want) <= 0.01 }

var forward = Command{Forward: 1}

// flail is a source of commands that are held for a while and then changed at random.
type flail struct {
	dice dice
	held Command
}

func (f *flail) command(now int) Command {
	if d := &f.dice; d.roll() < 0.06 {
		f.held = Command{
			Forward: math.Round(d.either() + 0.6), Strafe: math.Round(d.either()), Turn: math.Round(d.either()*0.8) * TurnSpeed,
			Fire: d.roll() < 0.2, Use: d.roll() < 0.3, Weapon: Weapon(d.roll() * 5),
		}
	}
	f.held.Seen = now - int(f.dice.roll()*20)
	return f.held
}
