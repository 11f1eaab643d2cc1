package doom_test

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/content/doom"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/format/wad/wadtest"
)

func freedoom(t testing.TB, which string) (*wad.Stack, []wad.Map) {
	t.Helper()
	data, err := os.ReadFile(wadtest.Freedoom(t, which))
	if err != nil {
		t.Fatal(err)
	}
	return wadtest.Open(t, data)
}

func TestFreedoomHasEveryFrameAndSound(t *testing.T) {
	stack, _ := freedoom(t, "freedoom2")
	cast, sprites := doom.Cast(nil, nil), stack.Sprites()
	sounds := func(names ...string) {
		for _, name := range names {
			stub := name == "PEDTH" || name == "BSPWLK" // Freedoom leaves these silent
			if samples, _, _ := stack.Sound("DS" + name); name != "" && !stub && len(samples) == 0 {
				t.Errorf("no sound %s", name)
			}
		}
	}
	sounds(slices.Collect(maps.Values(cast.Sounds))...)
	for _, table := range cast.MoverSounds {
		for _, name := range table {
			sounds(name)
		}
	}
	seen := map[game.Frame]bool{}
	frames := func(steps game.Sequence) {
		for _, step := range steps {
			seen[step.Frame], seen[step.Flash] = true, true
			sounds(step.Sound)
		}
	}
	tables := []game.States{cast.Player.States}
	for _, def := range cast.Actors {
		tables = append(tables, def.States)
		sounds(slices.Concat(def.WakeSounds, def.DeathSounds, []string{def.RoamSound})...)
	}
	for _, def := range cast.Weapons {
		tables = append(tables, def.States)
		sounds(def.Shot.Sound, def.Shot.HitSound, def.RaiseSound)
	}
	for _, table := range tables {
		for _, steps := range table {
			frames(steps)
		}
	}
	for _, def := range cast.Props {
		frames(def.Frames)
	}
	for _, def := range cast.Missiles {
		frames(def.Frames)
	}
	for _, def := range cast.Effects {
		frames(def.Frames)
		sounds(def.Sound)
	}
	for frame := range seen {
		// A lump may serve a second pose, mirrored.
		shows := func(name string) bool {
			return name[:4] == frame.Sprite && (name[4:5] == frame.Pose || strings.HasPrefix(name[6:], frame.Pose))
		}
		if frame.Sprite != "" && !slices.ContainsFunc(sprites, shows) {
			t.Errorf("no sprite for %+v", frame)
		}
	}
	if len(seen) < 500 {
		t.Errorf("only %d frames were found", len(seen))
	}
}

// fullest is Freedoom's fullest level with every monster awake, and a tick in which the player
// runs in circles and fires. Nobody dies.
func fullest(t testing.TB) (g trial, tick func(*game.Game)) {
	stack, maps := freedoom(t, "freedoom1")
	g = enter(t, stack, maps[slices.IndexFunc(maps, func(m wad.Map) bool { return m.Name == "E4M7" })])
	g.shelter()
	g.arm(doom.Chaingun)
	commands := []game.Command{{Forward: 0.5, Turn: 0.02, Fire: true}}
	return g, func(g *game.Game) {
		g.Players[0].Ammo[doom.Bullets] = 100
		for i := range g.Actors {
			if a := &g.Actors[i]; a.Alive() && a.Def.Enemy {
				a.Health = a.Def.Health
				if !a.Mind.Awake {
					g.Alert(game.ActorRef(i), game.PlayerRef(0))
				}
			}
		}
		g.Tick(commands)
	}
}

func TestTheFullestLevelSavesAndPlaysOnWithoutAllocating(t *testing.T) {
	g, tick := fullest(t)
	second := func(g *game.Game) {
		for range game.Rate {
			tick(g)
		}
	}
	for range 5 {
		second(g.Game)
	}
	save := g.Save()
	loaded, err := game.Load(g.Cast, g.Level, save)
	if err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(2, func() { second(g.Game) }) // and once more, to warm up
	for range 3 {
		second(loaded)
	}
	if !bytes.Equal(g.Save(), loaded.Save()) || allocations != 0 || len(save) > 100_000 {
		t.Errorf("it goes on otherwise from its save of %d bytes, or allocates %v times a second", len(save), allocations)
	}
	for _, a := range g.Living() {
		if g.SectorAt(a.At.XY()) == level.None {
			t.Errorf("a %s is outside the level at %v", a.Kind, a.At)
		}
	}
}

func BenchmarkTickOfE4M7AllAwake(b *testing.B) {
	g, tick := fullest(b)
	b.ReportAllocs()
	for b.Loop() {
		tick(g.Game)
	}
	b.ReportMetric(float64(g.Tally.Enemies), "monsters")
	b.ReportMetric(float64(len(g.Save())), "B/save")
}

func TestFreedoomsSpawnerSendsMonstersOnceItHasHeardAShot(t *testing.T) {
	stack, maps := freedoom(t, "freedoom2")
	g := enter(t, stack, maps[29])
	g.shelter()
	spot := g.Props[slices.IndexFunc(g.Props, func(p game.Prop) bool { return p.Kind == "spawn-spot" })]
	before := g.Tally.Enemies
	g.Place(0, level.Place{At: spot.At.XY()})
	g.hold(1, fire)
	g.Place(0, g.Start)
	if g.hold(40); g.Tally.Enemies < before+5 {
		t.Errorf("%d came in 40 s", g.Tally.Enemies-before)
	}
}
