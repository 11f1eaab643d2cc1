package prison_test

import (
	"fmt"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/maps"
)

// A fight is a place in a level, and what a player has on getting there.
type fight struct {
	name, level string
	column, row float64 // of the grid
	armour      int
	weapons     []game.Weapon // besides the pistol
}

var mainFights = []fight{
	{"the yard", "cellblock", 13, 22, 0, nil},
	{"the settling tanks", "drains", 11, 13, 0, []game.Weapon{prison.Shotgun}},
	{"the assembly line", "foundry", 54, 25, 0, []game.Weapon{prison.Shotgun, prison.Chaingun, prison.Launcher}},
	{"the roof", "core", 38, 3, 0, []game.Weapon{prison.Shotgun, prison.Chaingun, prison.Launcher}},
	{"the harbour", "ramparts", 40, 51, 0, []game.Weapon{prison.Shotgun, prison.Chaingun, prison.Launcher, prison.Railgun}},
	{"the strongroom", "quarry", 54, 9, 0, []game.Weapon{prison.Shotgun, prison.Chaingun}},
	{"the pump house", "dam", 11, 23, 0, []game.Weapon{prison.Shotgun, prison.Chaingun, prison.Railgun}},
	{"the chapel", "eyrie", 6, 42, 0, []game.Weapon{prison.Shotgun, prison.Chaingun, prison.Launcher}},
	{"the warden", "gatehouse", 37, 22, 100, []game.Weapon{prison.Shotgun, prison.Chaingun, prison.Launcher, prison.Railgun}},
}

// patience is the ticks after which a fight is a stalemate, which is neither a win nor a death.
const patience = 120 * game.Rate

// play runs the fight until the fighter is dead or has seen no enemy for ten seconds.
func (f fight) play(l *level.Level, at geom.Vec2, difficulty game.Difficulty, dodges bool, seed uint64) *game.Game {
	carried := game.Loadout{Health: 100, Gear: game.Gear{
		Armour: f.armour, Weapons: game.SetOf(prison.Fists, prison.Pistol) | game.SetOf(f.weapons...), Weapon: prison.Pistol,
		Ammo: [game.MaxAmmo]int{prison.Bullets: 150, prison.Shells: 24, prison.Rockets: 12, prison.Cells: 10},
	}}
	g := game.New(prison.Cast(), l, game.Rules{Difficulty: difficulty}, seed)
	player := fighter{Game: g, p: &g.Players[g.Join("ann", carried)], dodges: dodges, post: at}
	g.Place(0, level.Place{At: at, Angle: float64(seed)})
	g.Tick([]game.Command{{Forward: 0.01}})
	for threatened := g.Now; g.Outcome == game.Playing && g.Age(threatened) < 10 && g.Now < patience; {
		g.Tick([]game.Command{player.command()})
		if player.foe != nil {
			threatened = g.Now
		}
	}
	return g
}

// tally plays the fight with ten seeds.
func (f fight) tally(t *testing.T, l *level.Level, at geom.Vec2, difficulty game.Difficulty, dodges bool) (wins, deaths int) {
	var story []string
	for seed := range uint64(10) {
		g := f.play(l, at, difficulty, dodges, seed)
		if g.Outcome == game.Died {
			deaths++
		} else if g.Now < patience && g.Tally.Kills > 0 {
			wins++
		}
		story = append(story, fmt.Sprintf("%d/%d", g.Players[0].Health, g.Tally.Kills))
	}
	t.Logf("%s, difficulty %d, dodging %t: %d wins, %d deaths; health/kills %v", f.name, difficulty, dodges, wins, deaths, story)
	return wins, deaths
}

func (f fight) check(t *testing.T, l *level.Level, at geom.Vec2) {
	if _, deaths := f.tally(t, l, at, game.Normal, false); deaths < 9 {
		t.Errorf("standing still is death %d times in 10, want at least 9", deaths)
	}
	if wins, _ := f.tally(t, l, at, game.Normal, true); wins < 8 {
		t.Errorf("dodging wins %d times in 10, want at least 8", wins)
	}
}

func TestEachLevelsMainFightIsWonByMoving(t *testing.T) {
	for _, f := range mainFights {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			l, err := maps.Load(f.level)
			if err != nil {
				t.Fatal(err)
			}
			at := geom.Vec2{X: 2*f.column + 1, Y: -2*f.row - 1}
			f.check(t, l, at)
			if wins, _ := f.tally(t, l, at, game.Easy, false); wins < 8 {
				t.Errorf("on easy, standing still wins %d times in 10, want at least 8", wins)
			}
		})
	}
}

func TestTheOverseerIsBeatenByMoving(t *testing.T) {
	l := gametest.Drawn(t, `
		##############
		#............#
		#............#
		#...O....O...#
		#............#
		#.>.......V..#
		#............#
		#...O....O...#
		#............#
		#............#
		##############`, `"." = { ceiling = 6 }`, `V = { like = ".", thing = "overseer", facing = "west" }`)
	mainFights[len(mainFights)-1].check(t, l, l.Start.At)
}
