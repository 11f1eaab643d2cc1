package game_test

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/internal/testfile"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/maps"
)

func TestSavingLoadingAndPlayingOnEqualsPlayingOn(t *testing.T) {
	l := gametest.Prison(t)
	for _, mode := range modes() {
		r := newRiot(l, mode, 3)
		for range 12 {
			if !r.runWithTwin(191) {
				t.Fatalf("%s: they differ at tick %d", mode, r.Now)
			}
		}
	}
}

// unpacked is the JSON of a game's save.
func unpacked(g *Game) []byte {
	return gametest.Must(io.ReadAll(gametest.Must(zlib.NewReader(bytes.NewReader(g.Save())))))
}

func testdata(name string) []byte { return gametest.Must(os.ReadFile("testdata/" + name)) }

func TestSaveKeepsItsOwnThingsWhenTheLevelsChange(t *testing.T) {
	data := solo(t, "#>.gME#").Save()
	g, err := Load(prison.Cast(), drawn(t, "#>hh.E#"), data)
	if err != nil || len(g.Actors) != 1 || g.Actors[0].Kind != "guard" || g.Props[0].Kind != "medkit" || g.Tally.Enemies != 1 {
		t.Fatalf("%v, %+v", err, g)
	}
}

func TestChangedLevelGivesBackTheLoadout(t *testing.T) {
	data := solo(t, "#>.g.E#").Save()
	for _, grid := range []string{"#>.g..E#", "#>.g+E#"} {
		var changed *ChangedError
		if _, err := Load(prison.Cast(), drawn(t, grid), data); !errors.As(err, &changed) || changed.Loadout != armed(prison.Pistol) {
			t.Errorf("%s: %#v", grid, err)
		}
	}
	if _, err := Load(prison.Cast(), drawn(t, "#>.g.E#", `"#" = { wall = "brick" }`), data); err != nil {
		t.Errorf("with only its looks changed: %v", err)
	}
}

func TestNewerAndDamagedSavesAreToldApart(t *testing.T) {
	g := solo(t, "#>.g.E#")
	if _, err := Load(prison.Cast(), g.Level, []byte(`{"Version": 3, "State": "of another shape"}`)); !errors.Is(err, ErrNewer) {
		t.Errorf("newer: %v", err)
	}
	for _, data := range [][]byte{nil, []byte("{}"), g.Save()[:300], bytes.Replace(unpacked(g.Game), []byte(`"idle"`), []byte(`"dancing"`), 1)} {
		var changed *ChangedError
		if _, err := Load(prison.Cast(), g.Level, data); err == nil || errors.Is(err, ErrNewer) || errors.As(err, &changed) {
			t.Errorf("%.20q: %v", data, err)
		}
	}
}

func TestStoredFormOfALoadout(t *testing.T) {
	const stored = `{"Health":100,"Absorbs":0.5,"Weapons":["fists","pistol"],"Weapon":"pistol","Ammo":{"bullets":40}}`
	cast := prison.Cast()
	if read, err := cast.LoadLoadout([]byte(stored)); err != nil || read != cast.Player.Start || string(cast.SaveLoadout(read)) != stored {
		t.Errorf("read %+v, %v", read, err)
	}
}

// firstSave is what the first release stored, as far as TestFirstReleasesCampaignSavesOpenWhole compares it.
type firstSave struct {
	State struct {
		Now     int
		Players []struct {
			At     geom.Vec3
			Health int
			Keys   level.Key
			Ammo   struct{ Bullets, Shells int }
		}
		Actors []struct {
			Kind          level.Kind
			At            geom.Vec3
			Health, Until int
			Doing         Activity
		}
		Props []struct {
			Kind level.Kind
			At   geom.Vec3
			Gone bool
		}
		Projectiles []struct{}
		Tally       Tally
	}
}

// The first release wrote these files in the middle of fights, and they must never be changed.
func TestFirstReleasesCampaignSavesOpenWhole(t *testing.T) {
	for _, name := range []string{"cellblock", "drains", "foundry", "core", "ramparts", "gatehouse", "endless"} {
		t.Run(name, func(t *testing.T) {
			l, err := maps.Load(name)
			if name == "endless" {
				l, err = format.Generated(9, 1)
			}
			if err != nil {
				t.Fatal(err)
			}
			data, was := testfile.Gunzip(t, "testdata/save-1-"+name+".json.gz"), firstSave{}
			if err := json.Unmarshal(data, &was); err != nil {
				t.Fatal(err)
			}
			if name != "endless" { // a later release may add to a level
				things := l.Things
				l.Things = append([]level.Thing{{Kind: "hound", Place: l.Start}}, things...)
				defer func() { l.Things = things }()
			}
			g, err := Load(prison.Cast(), l, data)
			if err != nil {
				t.Fatalf("%v (the level's shape is %s)", err, ShapeDigest(l))
			}
			p, old := &g.Players[0], was.State.Players[0]
			if g.Now != was.State.Now || g.Tally != was.State.Tally || len(g.Actors) != len(was.State.Actors) || len(g.Projectiles) != len(was.State.Projectiles) ||
				p.At != old.At || p.Health != old.Health || p.Keys != old.Keys || p.Ammo[prison.Bullets] != old.Ammo.Bullets || p.Ammo[prison.Shells] != old.Ammo.Shells {
				t.Fatalf("tick %d, %+v, %d actors, %+v", g.Now, g.Tally, len(g.Actors), *p)
			}
			for i, old := range was.State.Actors {
				if a := &g.Actors[i]; a.Kind != old.Kind || a.At != old.At || a.Health != old.Health || a.Doing != old.Doing || a.Until != old.Until || a.Def.Boss && len(a.Tags) == 0 {
					t.Errorf("%+v has become %+v", old, *a)
				}
			}
			for _, old := range was.State.Props {
				same := func(p Prop) bool {
					there := p.At.Sub(old.At).Len() < 0.001 || p.Def.Drop != 0 && p.At.XY() == old.At.XY() // it gave a lamp the height of its floor
					return p.Kind == old.Kind && there && !p.Gone && (!p.Def.Switch || len(p.Tags) > 0)
				}
				if !old.Gone && !slices.ContainsFunc(g.Props, same) {
					t.Errorf("%+v is lost", old)
				}
			}
			if size := len(g.Save()); size > len(data)/7 {
				t.Errorf("%d bytes have become %d", len(data), size)
			}
			playOn(g)
		})
	}
}

// The file was written by the first release from battle, and must never be changed.
func TestFirstReleasesSaveLoadsWhole(t *testing.T) {
	g := gametest.Must(Load(prison.Cast(), battle().Level, testdata("save-1.json")))
	if p := &g.Players[0]; p.Keys != level.Red || p.Weapon != prison.Launcher || p.Ammo[prison.Rockets] != 14 || g.Open[0] != 1 || !g.Actors[0].Mind.Awake {
		t.Errorf("loaded %+v", *p)
	}
	playOn(g)
}

// battle is a small game in the thick of things. No reader makes its level, so that never changes.
func battle() trial {
	plan := leveltest.Corridor(0, 0, 0, 0, 0, 2)
	plan.Start.At = geom.Vec2{X: 1, Y: 2}
	plan.Panels = []level.Panel{{A: geom.Vec2{X: 4}, B: geom.Vec2{X: 4, Y: 4}, Top: 4, Door: true, Key: level.Red}}
	plan.Lifts, plan.Shapes[4].Space.Lift = []level.Lift{{High: 2}}, 1
	for i, kind := range []level.Kind{"red-key", "switch", "medkit", "sentry", "guard", "drone", "barrel"} {
		plan.Things = append(plan.Things, level.Thing{Kind: kind, Place: level.Place{At: geom.Vec2{X: 3 + 3*float64(i), Y: 2 + float64(i%2)}, Angle: math.Pi}})
	}
	g := begin(leveltest.World(plan).Level, Solo, armed(prison.Launcher))
	g.hold(0.9, forward)
	g.until(func() bool { return g.p.Hurt.Tick != 0 }, 5)
	g.hold(0, Command{Fire: true})
	return g
}

// playOn fails by panicking if a save that was accepted is more than the rules can bear.
func playOn(g *Game) {
	for range Rate / 2 {
		g.Tick([]Command{{Forward: 1, Fire: true, Use: true, Seen: g.Now - 5}})
	}
	g.Save()
}

func TestImpossibleSavesAreRefused(t *testing.T) {
	g := battle()
	data := unpacked(g.Game)
	if _, err := Load(g.Cast, g.Level, data); err != nil {
		t.Fatalf("undamaged: %v", err)
	}
	for pattern, with := range map[string]string{
		`"Now":\d+`: `"Now":0`, `"Kind":"guard"`: `"Kind":"dragon"`, `"Kind":"rocket"`: `"Kind":"custard"`, `"Foe":1`: `"Foe":-99`,
		`"Owner":1`: `"Owner":2`, `"X":\d+\.\d+`: `"X":-500`, `"Health":15`: `"Health":0`, `"Hand":"firing"`: `"Hand":"waving"`,
		`"Outcome":"playing"`: `"Outcome":"won"`, `"Mode":"solo"`: `"Mode":"coop"`, `"Until":\d+`: `"Until":99999999`,
	} {
		changed := regexp.MustCompile(pattern).ReplaceAll(data, []byte(with))
		if _, err := Load(g.Cast, g.Level, changed); err == nil || bytes.Equal(changed, data) {
			t.Errorf("%s as %s: %v", pattern, with, err)
		}
	}
}

func TestNoNumberInASaveCanBreakTheGame(t *testing.T) {
	g := battle()
	data, played, refused := unpacked(g.Game), 0, 0
	for i, at := range regexp.MustCompile(`-?\d[-\d.e]*|true|false`).FindAllIndex(data, -1) {
		value := []string{"-7", "1e300", "9000000000000000000", "70", "2"}[i%5]
		if first := data[at[0]]; first == 't' || first == 'f' {
			value = map[byte]string{'t': "false", 'f': "true"}[first]
		}
		loaded, err := Load(g.Cast, g.Level, bytes.Join([][]byte{data[:at[0]], data[at[1]:]}, []byte(value)))
		if err != nil {
			refused++
			continue
		}
		played++
		playOn(loaded)
	}
	if played < 50 || refused < 50 {
		t.Errorf("%d changed saves were played and %d refused, so little was tried", played, refused)
	}
}

func FuzzLoad(f *testing.F) {
	g := battle()
	f.Add(unpacked(g.Game))
	f.Add(newRiot(g.Level, Coop, 1).run(5).Save())
	f.Fuzz(func(_ *testing.T, data []byte) {
		if loaded, err := Load(prison.Cast(), g.Level, data); err == nil {
			playOn(loaded)
		}
	})
}
