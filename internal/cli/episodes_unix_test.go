//go:build unix

package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"cellblock/internal/testfile"
)

// writeEpisode makes a folder whose first level has a text, a secret exit to the east and an
// ordinary one in a row of its own.
func writeEpisode(t *testing.T, dir string) string {
	testfile.Write(t, dir,
		"episode.toml", "version = 1\nname = 'The Mine'\nlevels = ['one.toml', 'two.toml']\n[secret]\n'one.toml' = 'vault.toml'\n",
		"one.toml", "version = 1\nname = 'Adit'\ngrid = '''\n>1\n##\n.E\n'''\n[legend]\n1 = { exit = 'secret' }\n",
		"two.toml", corridor("Shaft", ">E"),
		"vault.toml", "version = 1\nname = 'Vault'\ngrid = '>1..E'\n[legend]\n1 = { on = 'start', say = 'Press {use} to pray.' }\n",
	)
	return dir
}

func (c *console) walkUntil(text string) {
	c.Helper()
	c.await(text, func() bool {
		c.press("w")
		return strings.Contains(c.screen.String(), text)
	})
}

func TestAnEpisodePlaysThroughItsSecretExitAndFromItsSave(t *testing.T) {
	t.Parallel()
	data, dir := t.TempDir(), writeEpisode(t, t.TempDir())
	c := openConsole(t, "play", dir, "--data", data)
	c.sees("Adit")
	c.walkUntil("On to Vault")
	c.press(interrupt)
	if err := ends(c.cmd); err != nil {
		t.Fatal(err)
	}

	c = openConsole(t, "--data", data)
	c.sees("> Continue")
	c.press("\r")
	c.sees("Press [F] to pray.")
	c.walkUntil("On to Shaft")
}

func TestAtStartsInACellAndAChangedLevelOfAnEpisodeLoadsAgain(t *testing.T) {
	t.Parallel()
	dir := writeEpisode(t, t.TempDir())
	c := openConsole(t, "play", dir, "--at", "0,2", "--data", t.TempDir())
	c.sees("Adit")
	c.walkUntil("On to Shaft")
	c.press("\r")
	c.await("the next level", func() bool { return !strings.Contains(c.screen.String(), "escaped") })
	testfile.Write(t, dir, "two.toml", corridor("Deeper", ">..E"))
	c.sees("Deeper")
}

func TestEpisodesInTheDataFolderAreOnTheTitleScreen(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	writeEpisode(t, filepath.Join(data, "episodes", "mine"))
	testfile.Write(t, data, "episodes/torn.zip", "PK")
	c := openConsole(t, "--data", data)
	c.sees("The Mine")
	c.sees("torn.zip")
}

func TestCommandsChooseALevelOfAnEpisode(t *testing.T) {
	dir := writeEpisode(t, t.TempDir())
	if got := strings.Fields(command("maps", dir).stdout); strings.Join(got, " ") != "one Adit two Shaft vault Vault" {
		t.Errorf("maps gave %q", got)
	}
	if named, file := command("render", dir, "--level", "TWO"), command("render", filepath.Join(dir, "two.toml")); named != file || named.stdout == "" {
		t.Errorf("--level drew another picture, or said %q", named.stderr)
	}
	for want, args := range map[string][]string{
		"it has: one, two, vault":     {"play", dir, "--level", "three"},
		"no floor in column 0, row 1": {"play", dir, "--at", "0,1"},
		"two whole numbers":           {"play", dir, "--at", "3"},
		"--iwad does not apply":       {"render", dir, "--iwad", "doom.wad"},
	} {
		if got := command(args...); !strings.Contains(got.stderr, want) {
			t.Errorf("%v said %q, want %q", args, got.stderr, want)
		}
	}
}
