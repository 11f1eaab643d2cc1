package wads_test

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/art"
	"cellblock/internal/episode/wads"
	"cellblock/internal/game"
	"cellblock/internal/testfile"
	"cellblock/level/format/wad/wadtest"
	"cellblock/level/source"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

var room = wadtest.Sector{Ceiling: 128, Light: 255}

// write makes a WAD with a room under each of some names. An IWAD has art too.
func write(t *testing.T, path, kind string, levels ...string) string {
	t.Helper()
	var lumps []wadtest.Lump
	if kind == "IWAD" {
		lumps = wadtest.Art()
	}
	for _, name := range levels {
		lumps = append(lumps, wadtest.Row(room).Lumps(name)...)
	}
	return save(t, path, kind, lumps)
}

func save(t *testing.T, path, kind string, lumps []wadtest.Lump) string {
	t.Helper()
	return testfile.Write(t, "", path, string(wadtest.File(kind, lumps...)))
}

func open(t *testing.T, path string, search wads.Search) *wads.WAD {
	t.Helper()
	w, err := wads.Open(source.Root{}, path, search)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTheIWADThatSuitsIsFound(t *testing.T) {
	own, elsewhere := t.TempDir(), t.TempDir()
	first, second := write(t, filepath.Join(elsewhere, "freedoom1.wad"), "IWAD", "E1M1"), write(t, filepath.Join(own, "DOOM2.WAD"), "IWAD", "MAP01")
	chosen := write(t, filepath.Join(elsewhere, "freedoom2.wad"), "IWAD", "MAP01")
	for _, c := range []struct{ level, flag, want string }{
		{"E2M3", "", first}, {"MAP07", "", second}, {"MAP07", chosen, chosen}, {"MAP07", "freedoom2.wad", chosen},
	} {
		pwad := write(t, filepath.Join(own, "mine.wad"), "PWAD", c.level)
		if got := open(t, pwad, wads.Search{IWAD: c.flag, Folders: []string{"/nowhere", elsewhere}}).Episode.Files; !slices.Equal(got, []string{pwad, c.want}) {
			t.Errorf("%s with %q: got %v, want it over %s", c.level, c.flag, got, c.want)
		}
	}
	if got := wads.IWADs([]string{own, elsewhere, own}); !slices.Equal(got, []string{second, first, chosen}) {
		t.Errorf("listed %v", got)
	}
	pwad := write(t, filepath.Join(own, "mine.wad"), "PWAD", "E1M1")
	for flag, want := range map[string]string{"": "Freedoom is free", second: "which DOOM2.WAD is not", pwad: "a PWAD, not the IWAD", "lost.wad": "lost.wad: "} {
		if _, err := wads.Open(source.Root{}, pwad, wads.Search{IWAD: flag}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %q: got %v, want %q", flag, err, want)
		}
	}
}

func TestTheEnvironmentNamesFoldersFirst(t *testing.T) {
	t.Setenv("DOOMWADDIR", "one")
	t.Setenv("DOOMWADPATH", "two"+string(filepath.ListSeparator)+"three")
	if got := wads.Folders(); !slices.Equal(got[:3], []string{"one", "two", "three"}) {
		t.Errorf("got %v", got)
	}
}

func TestLevelsFollowInDoomsOrderPastThoseThatAreLeftOut(t *testing.T) {
	for levels, want := range map[string]string{
		"E1M3 E1M4 E1M8 E1M9 E2M1":            "*E1M3>E1M4/E1M9 E1M4>E1M8/E1M9 E1M8>/ E1M9>E1M4/E1M4 *E2M1>/",
		"E5M1 E5M6 E5M7 E5M9":                 "*E5M1>E5M6/E5M9 E5M6>E5M7/E5M9 E5M7>/E5M9 E5M9>E5M7/E5M7",
		"MAP31 MAP02 MAP15 MAP20 MAP30 MAP32": "*MAP02>MAP15/MAP15 MAP15>MAP20/MAP31 MAP20>MAP30/MAP30 MAP30>/ MAP31>MAP20/MAP32 MAP32>MAP20/MAP20",
	} {
		var got []string
		for _, l := range open(t, write(t, filepath.Join(t.TempDir(), "a.wad"), "IWAD", strings.Fields(levels)...), wads.Search{}).Episode.Levels {
			got = append(got, map[bool]string{true: "*"}[l.Opens]+l.Name+">"+l.Next+"/"+l.Secret)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
		}
	}
}

func TestAMonsterShowsTheSideThatFacesTheViewer(t *testing.T) {
	const imp = 3001
	var sprites []wadtest.Lump
	for _, frame := range []string{"A", "B"} {
		sprites = append(sprites,
			wadtest.Lump{Name: "TROO" + frame + "1", Data: wadtest.Picture(40, 60, wadtest.Blue, wadtest.Blue)},
			wadtest.Lump{Name: "TROO" + frame + "3" + frame + "7", Data: wadtest.Picture(40, 60, wadtest.Red, wadtest.Green)})
	}
	// Rotation 3 shows a monster that faces the viewer's left, which here is north.
	for angle, want := range map[int]string{180: "bb", 90: "rg", 270: "gr"} {
		l := wadtest.Row(room, room)
		l.Things = append(l.Things, wadtest.Thing{X: 164, Y: 64, Angle: angle, Number: imp})
		w := open(t, save(t, filepath.Join(t.TempDir(), "a.wad"), "IWAD", append(wadtest.Art(sprites...), l.Lumps("MAP01")...)), wads.Search{})
		loaded, err := w.Load(0)
		if err != nil {
			t.Fatal(err)
		}
		g, picture := game.New(w.Episode.Cast, loaded.Level, game.Rules{}, 1), texture.NewImage(100, 100)
		var scene art.Scene
		camera := raycaster.Camera{At: g.Start.At.At(1), FOV: math.Pi / 2}
		scene.Fill(g.Cast.Looks.(art.Looks), &g.State, art.View{Camera: camera, Width: picture.Width, Slot: game.Nobody})
		new(raycaster.Renderer).Render(picture, &scene.Scene, camera)
		got := ""
		for _, x := range []int{45, 55} {
			r, g, b, _ := picture.Pixels[50*100+x].Channels()
			got += map[int]string{r: "r", g: "g", b: "b"}[max(r, g, b)]
		}
		if got != want {
			t.Errorf("facing %d: got %s, want %s", angle, got, want)
		}
	}
}

func TestAPWADsDamagedSpriteIsNamed(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "doom2.wad"), "IWAD", "MAP01")
	pwad := save(t, filepath.Join(folder, "a.wad"), "PWAD", []wadtest.Lump{{Name: "SS_START"}, {Name: "TROOA1", Data: []byte{1, 2, 3}}, {Name: "SS_END"}})
	if _, err := wads.Open(source.Root{}, pwad, wads.Search{}); err == nil || !strings.Contains(err.Error(), "lump TROOA1") {
		t.Errorf("got %v", err)
	}
}

func TestFreedoomHasItsNamesAndSounds(t *testing.T) {
	if first := open(t, wadtest.Freedoom(t, "freedoom1"), wads.Search{}).Episode.Levels[0]; first.Title != "Outer Prison" {
		t.Errorf("E1M1 is called %q", first.Title)
	}
	cast := open(t, wadtest.Freedoom(t, "freedoom2"), wads.Search{}).Episode.Cast
	if !cast.Clips.Has("PISTOL") || cast.Clips.Has("NOSUCH") {
		t.Error("the cast does not have the file's sounds")
	}
}
