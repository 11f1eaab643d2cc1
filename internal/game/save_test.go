package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"reflect"
	"regexp"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

func TestSavingLoadingAndPlayingOnEqualsPlayingOn(t *testing.T) {
	l := prison(t)
	for _, mode := range modes() {
		r := newRiot(l, mode, 3)
		for range 12 {
			loaded, err := Load(l, r.Save())
			if err != nil {
				t.Fatalf("%s, tick %d: %v", mode, r.Now, err)
			}
			for range 191 {
				commands := r.commands()
				r.Tick(commands)
				loaded.Tick(commands)
			}
			if !reflect.DeepEqual(r.State, loaded.State) || !reflect.DeepEqual(r.hidden, loaded.hidden) {
				t.Fatalf("%s: they differ at tick %d", mode, r.Now)
			}
		}
	}
}

func TestChangedLevelGivesBackTheLoadout(t *testing.T) {
	data := solo(t, "#>.g.E#").Save()
	for _, grid := range []string{"#>.g..E#", "#>g..E#", "#>.h.E#"} {
		var changed *ChangedError
		if _, err := Load(drawn(t, grid), data); !errors.As(err, &changed) || changed.Loadout != armed(Pistol) || changed.Rules.Difficulty != Normal {
			t.Errorf("%s: %#v", grid, err)
		}
	}
	if _, err := Load(drawn(t, "#>.g.E#", `"#" = { wall = "brick" }`), data); err != nil {
		t.Errorf("with only its looks changed: %v", err)
	}
}

func TestNewerAndDamagedSavesAreToldApart(t *testing.T) {
	g := solo(t, "#>.g.E#")
	if _, err := Load(g.Level, []byte(`{"Version": 2, "State": "of another shape"}`)); !errors.Is(err, ErrNewer) {
		t.Errorf("newer: %v", err)
	}
	for _, data := range [][]byte{nil, []byte("{}"), g.Save()[:500], bytes.Replace(g.Save(), []byte(`"idle"`), []byte(`"dancing"`), 1)} {
		var changed *ChangedError
		if _, err := Load(g.Level, data); err == nil || errors.Is(err, ErrNewer) || errors.As(err, &changed) {
			t.Errorf("%.20q: %v", data, err)
		}
	}
}

func TestStoredFormOfALoadout(t *testing.T) {
	const stored = `{"Health":100,"Armour":0,"Weapons":["fists","pistol"],"Weapon":"pistol","Ammo":{"Bullets":40,"Shells":0,"Rockets":0}}`
	var read Loadout
	if err := json.Unmarshal([]byte(stored), &read); err != nil || read != StartingLoadout() {
		t.Errorf("read %+v, %v", read, err)
	}
}

// The file was written by the first release from battle, and must never be changed.
func TestFirstReleasesSaveLoadsWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/save-1.json")
	if err != nil {
		t.Fatal(err)
	}
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(save)); err != nil {
		t.Errorf("a stored field has been renamed or removed: %v", err)
	}
	g, err := Load(battle().Level, data)
	if err != nil {
		t.Fatal(err)
	}
	if p := &g.Players[0]; p.Keys != level.Red || p.Weapon != Launcher || p.Ammo.Rockets != 14 || g.Open[0] != 1 || !g.Actors[0].Mind.Awake {
		t.Errorf("loaded %+v", *p)
	}
	playOn(t, g)
}

// battle is a small game in the thick of things. No reader makes its level, so that never changes.
func battle() trial {
	plan := leveltest.Corridor(0, 0, 0, 0, 0, 2)
	plan.Start.At = geom.Vec2{X: 1, Y: 2}
	plan.Panels = []level.Panel{{A: geom.Vec2{X: 4}, B: geom.Vec2{X: 4, Y: 4}, Top: 4, Door: true, Key: level.Red}}
	plan.Lifts, plan.Shapes[4].Space.Lift = []level.Lift{{High: 2}}, 1
	for i, kind := range []level.Kind{level.RedKey, level.Switch, level.Medkit, level.Sentry, level.Guard, level.Drone, level.Barrel} {
		plan.Things = append(plan.Things, level.Thing{Kind: kind, Place: level.Place{At: geom.Vec2{X: 3 + 3*float64(i), Y: 2 + float64(i%2)}, Angle: math.Pi}})
	}
	g := begin(leveltest.World(plan).Level, Solo, armed(Launcher))
	g.hold(0.9, forward)
	g.until(func() bool { return g.p.Hurt.Tick != 0 }, 5)
	g.hold(0, Command{Fire: true})
	return g
}

// playOn fails by panicking if a save that was accepted is more than the rules can bear.
func playOn(t *testing.T, g *Game) {
	t.Helper()
	for range Rate / 2 {
		g.Tick([]Command{{Forward: 1, Fire: true, Use: true, Seen: g.Now - 5}})
	}
	g.Save()
}

func TestNoNumberInASaveCanBreakTheGame(t *testing.T) {
	g := battle()
	data := g.Save()
	for i, at := range regexp.MustCompile(`-?\d[-\d.e]*|true|false`).FindAllIndex(data, -1) {
		value := []string{"-7", "1e300", "9000000000000000000", "70"}[i%4]
		if first := data[at[0]]; first == 't' || first == 'f' {
			value = map[byte]string{'t': "false", 'f': "true"}[first]
		}
		if loaded, err := Load(g.Level, bytes.Join([][]byte{data[:at[0]], data[at[1]:]}, []byte(value))); err == nil {
			playOn(t, loaded)
		}
	}
}

func FuzzLoad(f *testing.F) {
	g := battle()
	f.Add(g.Save())
	f.Add(newRiot(g.Level, Coop, 1).run(5).Save())
	f.Fuzz(func(t *testing.T, data []byte) {
		if loaded, err := Load(g.Level, data); err == nil {
			playOn(t, loaded)
		}
	})
}
