package game_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
)

var drawn, shards = gametest.Drawn, gametest.Shards

const fullHealth = 100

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
	return Loadout{fullHealth, Gear{
		Weapons: SetOf(prison.Fists, prison.Pistol, prison.Shotgun, prison.Launcher), Weapon: w,
		Absorbs: 0.5, Ammo: [MaxAmmo]int{prison.Bullets: 100, prison.Shells: 30, prison.Rockets: 15},
	}}
}

func begin(l *level.Level, mode Mode, carried Loadout) trial {
	g := New(prison.Cast(), l, Rules{Mode: mode, Difficulty: Normal}, 1)
	return trial{g, &g.Players[g.Join("ann", carried)]}
}

func solo(t testing.TB, grid string, legend ...string) trial {
	t.Helper()
	return begin(drawn(t, grid, legend...), Solo, armed(prison.Pistol))
}

// hold sends the same commands for some seconds.
func (g trial) hold(seconds float64, commands ...Command) {
	for range max(Ticks(seconds), 1) {
		g.Tick(commands)
	}
}

// until sends the same commands until something is so, and reports whether that came in time.
func (g trial) until(done func() bool, seconds float64, commands ...Command) bool {
	for range Ticks(seconds) {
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

// notice is the last thing that the player was told.
func (g trial) notice() (last Event) {
	for e := range g.Events.Since(0) {
		if e.Tells(0) {
			last = *e
		}
	}
	return last
}

func (g trial) told() string {
	last := g.notice()
	return g.Cast.Words.Message(&last)
}

// east is how many cells east of the start the player is.
func (g trial) east() float64 { return (g.p.At.X - g.Start.At.X) / 2 }

func near(got, want float64) bool { return math.Abs(got-want) <= 0.01 }

var forward = Command{Forward: 1}

// flail is a source of commands that are held for a while and then changed at random.
type flail struct {
	random *rand.Rand
	held   Command
}

func newFlail(seed uint64) flail { return flail{random: rand.New(rand.NewPCG(seed, 0))} }

func (f *flail) command(now int) Command {
	roll := f.random.Float64
	if roll() < 0.06 {
		f.held = Command{
			Forward: math.Round(2*roll() - 0.4), Strafe: math.Round(2*roll() - 1), Turn: math.Round(1.6*roll()-0.8) * TurnSpeed,
			Fire: roll() < 0.2, Use: roll() < 0.3, Slot: int(roll() * 5),
		}
	}
	f.held.Seen = now - int(roll()*20)
	return f.held
}

// reloaded is a game's twin, by way of a save.
func reloaded(g *Game) trial {
	loaded := gametest.Must(Load(g.Cast, g.Level, g.Save()))
	return trial{loaded, &loaded.Players[0]}
}
