package doom_test

import (
	"slices"
	"testing"

	"cellblock/internal/art"
	"cellblock/internal/content/doom"
	"cellblock/internal/content/doom/media"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/format/wad/wadtest"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

func enter(t testing.TB, stack *wad.Stack, m wad.Map) (g trial) {
	t.Helper()
	loaded, err := stack.Load(m, doom.KindOf)
	if err != nil {
		t.Fatal(err)
	}
	g.Game = game.New(doom.Cast(nil, nil), loaded.Level, game.Rules{Difficulty: game.Hard}, 1)
	g.p = &g.Players[g.Join("ann", game.Loadout{})]
	g.p.Stirred = true
	return g
}

func play(t *testing.T, marker string, l *wadtest.Level) trial {
	t.Helper()
	stack, maps := wadtest.Open(t, wadtest.File("IWAD", slices.Concat(wadtest.Art(), l.Lumps(marker))...))
	return enter(t, stack, maps[0])
}

var room, door = wadtest.Sector{Ceiling: 128}, wadtest.Sector{Tag: 1}

func TestDoorsOpenToAPlayerWhoWalksIntoThemButSwitchesDoNot(t *testing.T) {
	const plain, blue, bySwitch = 1, 26, 63
	for _, c := range []struct {
		special int
		keys    level.Key
		opens   bool
	}{{plain, 0, true}, {blue, level.Red, false}, {blue, level.Blue, true}, {blue, level.BlueSkull, true}, {bySwitch, 0, false}} {
		l := wadtest.Row(room, door, room)
		l.Lines[1].Special, l.Lines[1].Tag = c.special, 1
		g := play(t, "MAP01", l)
		g.p.Keys = c.keys
		if g.hold(3, run); g.p.At.X > 256*unit != c.opens {
			t.Errorf("%+v: ended at %v", c, g.p.At.Scale(1/unit))
		}
	}
}

func TestGogglesLightADarkRoom(t *testing.T) {
	seen := func(things ...wadtest.Thing) (green int) {
		l := wadtest.Row(room)
		l.Things = append(l.Things, things...)
		g, picture := play(t, "MAP01", l), texture.NewImage(16, 16)
		g.hold(0)
		var scene art.Scene
		scene.Fill(new(media.Looks), &g.State, art.View{Camera: raycaster.Camera{At: g.p.EyeAt()}})
		new(raycaster.Renderer).Render(picture, &scene.Scene, scene.Camera)
		_, green, _, _ = picture.Pixels[8*16+8].Channels()
		return green
	}
	if without, with := seen(), seen(wadtest.Thing{X: 64, Y: 64, Number: 2045}); without < 40 || with < 3*without {
		t.Errorf("the wall is %d without them and %d with them", without, with)
	}
}

func TestAMonsterOpensAPlainDoor(t *testing.T) {
	l := wadtest.Row(room, door, room)
	l.Lines[1].Special = 1
	l.Things = []wadtest.Thing{{X: 340, Y: 64, Number: 1}, {X: 40, Y: 64, Number: 3002}}
	g := play(t, "MAP01", l)
	if g.hold(3, fire); g.Actors[0].Mind.Awake {
		t.Fatal("it heard through a shut door")
	}
	g.Alert(game.ActorRef(0), game.PlayerRef(0))
	if !g.until(func() bool { return g.p.Health < 100 }, 15) {
		t.Errorf("it ended at %v", g.Actors[0].At.Scale(1/unit))
	}
}

func TestAGuessedWalkTakesATeleporterThatLeadsDown(t *testing.T) {
	l := wadtest.Row(room, room, door, wadtest.Sector{Floor: -200, Tag: 2})
	l.Lines[1].Special, l.Lines[1].Tag = 97, 2
	l.Things = append(l.Things, wadtest.Thing{X: 448, Y: 64, Number: 14})
	g := play(t, "MAP01", l)
	if g.hold(2, game.Command{Forward: 0.2, Guessed: true}); g.p.At.Z != -200*unit {
		t.Errorf("ended at %v", g.p.At.Scale(1/unit))
	}
}

func TestTheLastBossOrKeenToDieOpensTheWay(t *testing.T) {
	for _, c := range []struct {
		marker string
		number int
		way    wadtest.Sector
	}{{"E1M8", 3003, wadtest.Sector{Floor: 128, Ceiling: 128, Tag: 666}}, {"MAP32", 72, wadtest.Sector{Tag: 666}}} {
		l := wadtest.Row(room, c.way, room)
		l.Things = append(l.Things, wadtest.Thing{X: 290, Y: 30, Number: c.number}, wadtest.Thing{X: 350, Y: 98, Number: c.number})
		g := play(t, c.marker, l)
		for i, opens := range []bool{false, true} {
			g.kill(i, 1000)
			if g.hold(6, run); g.p.At.X > 256*unit != opens {
				t.Errorf("%s, after %d deaths: at %v", c.marker, i+1, g.p.At.Scale(1/unit))
			}
		}
	}
}

func TestOnlyFastStairsCrush(t *testing.T) {
	const slow, fast = 8, 100
	for special, crushes := range map[int]bool{slow: false, fast: true} {
		l := wadtest.Row(room, wadtest.Sector{Ceiling: 60, Tag: 1})
		l.Lines[1].Special, l.Lines[1].Tag = special, 1
		g := play(t, "MAP01", l)
		if g.hold(3, run); g.p.At.Z == 0 || g.p.Health < 100 != crushes {
			t.Errorf("type %d leaves %d health at %v", special, g.p.Health, g.p.At)
		}
	}
}
