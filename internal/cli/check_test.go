package cli

import (
	"errors"
	"os"
	"strings"
	"testing"

	"cellblock/internal/testfile"
)

func wantRun(t *testing.T, line string, status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	got := Main(strings.Fields(line), &out, &errs)
	if got != status || !strings.HasPrefix(out.String(), stdout) || errs.String() != stderr {
		t.Errorf("%s: got status %d, %q and %q; want %d, %q and %q", line, got, &out, &errs, status, stdout, stderr)
	}
}

func TestCheckGoesOnPastBadFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	testfile.Write(t, ".",
		"shut.toml", "version = 1\ngrid = '''\n>.#E\n'''", "a.txt", "###\n#p#\n###", "a.OBJ", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4",
	)
	wantRun(t, "check shut.toml a.txt", 1, "a.txt: plain grid, 3x3 cells", "shut.toml:3:4: this exit cannot be reached from the start\n")
	if summary := checkModel("a.OBJ").summary; !strings.HasSuffix(summary, "4 vertices, 1 faces") {
		t.Error(summary)
	}
}

func TestNewWritesSoundLevelsAndNeverOverwrites(t *testing.T) {
	t.Chdir(t.TempDir())
	wantRun(t, "new a.toml", 0, "Wrote a.toml", "")
	wantRun(t, "new a.toml --random", 1, "", "a.toml: it already exists, and has been left as it is\n")
	wantRun(t, "new b.toml --random --seed 5", 0, "Wrote b.toml", "")
	wantRun(t, "check a.toml b.toml", 0, "a.toml: Cellblock level, 20x10 cells", "")
	if text, _ := os.ReadFile("b.toml"); !strings.HasPrefix(string(text), "# Generated from seed 5 ") {
		t.Errorf("got %.40q", text)
	}
}

func TestCheckSaysWhereAndWhenAGoalIsOutOfReach(t *testing.T) {
	t.Chdir(t.TempDir())
	field := strings.Repeat(strings.Repeat(".", 150)+"\n", 150)
	for grid, want := range map[string]string{
		"\n  x.>.R.E\n":             "a.toml:3:9: this exit cannot be reached from the start on easy or normal\n",
		"\n>x\n" + field + "#\nE\n": "a.toml:155:1: this exit cannot be reached from the start\n",
	} {
		text := "version = 1\ngrid = '''" + grid + "'''\n[legend]\nx = { thing = 'red-key', skill = 'hard' }"
		testfile.Write(t, ".", "a.toml", text)
		wantRun(t, "check a.toml", 1, "", want)
	}
}

func TestCheckWarnsOfLooseEnds(t *testing.T) {
	for text, want := range map[string]string{
		"grid = '>E'\ndefaults.hint = '{use} or {jump}'": "a.toml: {jump} is no action",
		"grid = '>..'":   "there is no exit",
		"grid = '>E.R.'": ":2:12: there is no red key",
		"grid = '>E.D.'\nlegend.D = { shape = 'door', tag = 'a' }":   `:3: nothing sends the tag "a"`,
		"grid = '>E.t.'\nlegend.t = { thing = 'switch', tag = 'a' }": `:3: nothing waits for the tag "a"`,
		"grid = '>.LUU..E'\nlegend.U = { floor = 2 }":                "only 1 m high",
		"grid = '>E'\nlegend.U = { light = red }":                    `need "quotes"`,
	} {
		if got := command("check", scratchFile(t, "a.toml", "version = 1\n"+text)); !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %q, want %q", text, got.stderr, want)
		}
	}
}

func TestAnEpisodeMayBeSavedInAnyLetterCase(t *testing.T) {
	t.Chdir(t.TempDir())
	wantRun(t, "new --episode a", 0, "Wrote a", "")
	if err := errors.Join(os.Rename("a/episode.toml", "a/Episode.TOML"), os.Rename("a/one.toml", "a/One.toml")); err != nil {
		t.Fatal(err)
	}
	wantRun(t, "check a", 0, "a: episode", "")
	wantRun(t, "check a/Episode.TOML", 0, "a/Episode.TOML: episode", "")
}
