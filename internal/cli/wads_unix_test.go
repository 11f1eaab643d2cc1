//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/testfile"
	"cellblock/level/format/wad/wadtest"
)

// writeWADs makes a PWAD of two levels, each left by walking ahead, and elsewhere an IWAD for it.
func writeWADs(t *testing.T) (pwad, iwad string) {
	const walkOverExit = 52
	room := wadtest.Sector{Ceiling: 128, Light: 200}
	l := wadtest.Row(room, room, room)
	l.Lines[1].Special = walkOverExit
	return scratchFile(t, "mine.wad", string(wadtest.File("PWAD", slices.Concat(l.Lumps("MAP07"), l.Lumps("MAP08"))...))),
		scratchFile(t, "base.wad", string(wadtest.File("IWAD", slices.Concat(wadtest.Art(), l.Lumps("MAP01"))...)))
}

func TestAWADPlaysAndItsSaveNamesItsFiles(t *testing.T) {
	t.Parallel()
	pwad, iwad := writeWADs(t)
	if got := command("maps", pwad, "--iwad", iwad).stdout; !strings.HasPrefix(got, "MAP07") || !strings.Contains(got, "\nMAP08") {
		t.Errorf("maps gave %q", got)
	}
	data := t.TempDir()
	c := openConsole(t, "play", pwad, "--iwad", iwad, "--level", "map07", "--difficulty", "hardest", "--data", data)
	c.sees("PISTOL  50")
	c.walkUntil("On to MAP08")
	c.press(interrupt)
	if err := ends(c.cmd); err != nil {
		t.Fatal(err)
	}

	away := filepath.Join(t.TempDir(), "away.wad")
	if err := os.Rename(iwad, away); err != nil {
		t.Fatal(err)
	}
	c = openConsole(t, "--data", data)
	c.sees("> Continue")
	c.press("\r")
	c.sees("needs a file")
	if err := os.Rename(away, iwad); err != nil {
		t.Fatal(err)
	}
	c.press("\r\r")
	c.sees("PISTOL  50")
	c.sees("MAP08")
}

func TestAnInstalledWADIsFoundByItsNameAlone(t *testing.T) {
	_, iwad := writeWADs(t)
	t.Setenv("DOOMWADDIR", filepath.Dir(iwad))
	for _, args := range [][]string{{"maps", "base.wad"}, {"maps", "BASE.WAD"}, {"check", "base.wad"}, {"render", "base.wad"}, {"render", "--iwad", "base.wad", ""}} {
		if got := command(args...); got.status != 0 || got.stdout == "" {
			t.Errorf("%q: %+v", args, got)
		}
	}
}

func TestAWADOfArenasIsOfferedForDeathmatchAndNotAsAGame(t *testing.T) {
	const deathmatchStart = 11
	l := wadtest.Row(wadtest.Sector{Ceiling: 128, Light: 200})
	for range 4 {
		spawn := l.Things[0]
		spawn.Number = deathmatchStart
		l.Things = append(l.Things, spawn)
	}
	data, text := t.TempDir(), string(wadtest.File("IWAD", slices.Concat(wadtest.Art(), l.Lumps("MAP01"))...))
	testfile.Write(t, data, "episodes/freedm.wad", text, "episodes/later.wad", text)
	for _, e := range installed(data)[:2] {
		if e.Unlisted != (e.Name == "FreeDM") || len(e.Arenas()) != 1 {
			t.Errorf("%s: unlisted %t, with %d arenas", e.Name, e.Unlisted, len(e.Arenas()))
		}
	}
}
