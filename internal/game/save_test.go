package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"testing"
)

func TestSavingLoadingAndPlayingOnEqualsPlayingOn(t *testing.T) {
	l := prison(t)
	for _, mode := range modes() {
		r, bot := newRiot(l, mode, 3), NewBot(0, 1)
		for range 12 {
			loaded, err := Load(l, r.Save())
			if err != nil {
				t.Fatalf("%s, tick %d: %v", mode, r.Now, err)
			}
			for range 191 {
				commands := r.commands()
				commands[0] = bot.Command(r.Game)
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

// battle is a small game in the thick of things.
func battle(t testing.TB) trial {
	t.Helper()
	g := begin(drawn(t, "#>r+.1.oLu#\n####g.d.###", `u = { floor = 2 }`, `1 = { thing = "sentry", facing = "west" }`), Solo, armed(Launcher))
	g.hold(1.2, forward)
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
	g := battle(t)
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
	g := battle(f)
	f.Add(g.Save())
	f.Add(newRiot(g.Level, Coop, 1).run(5).Save())
	f.Fuzz(func(t *testing.T, data []byte) {
		if loaded, err := Load(g.Level, data); err == nil {
			playOn(t, loaded)
		}
	})
}
