package cli

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestNewWritesWhatPassesCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, flags := range map[string][]string{"mine": {"--episode"}, "copy.toml": {"--from", "Panopticon"}, "maze.toml": {"--seed", "7"}} {
		args := append([]string{"new", name}, flags...)
		if wrote, checked := command(args...), command("check", name); wrote.status != 0 || checked.status != 0 || checked.stderr != "" {
			t.Errorf("%v: %s%s", args, wrote.stderr, checked.stderr)
		}
		if again := command(args...); again.status != 1 || !strings.Contains(again.stderr, "left as it is") {
			t.Errorf("%v again: %+v", args, again)
		}
	}
	if command("render", "copy.toml") != command("render", "panopticon") {
		t.Error("a copy does not look like its built-in level")
	}
	if got := command("new", "a.toml", "--from", "nowhere"); !strings.Contains(got.stderr, "no such built-in level") {
		t.Errorf("%+v", got)
	}
}

func TestWhatNewAndTheHelpSayToTypeWorks(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"mine.toml", "foundry"} {
		_, told, _ := strings.Cut(strings.TrimSpace(command("new", name).stdout), "cellblock play ")
		if got := command("maps", told); !strings.Contains(got.stdout, "My First Level") {
			t.Errorf("play %s would not play the new level: %+v", told, got)
		}
	}
	_, at, _ := strings.Cut(command("play", "--help").stdout, "mine.toml --at ")
	if got := command("play", "mine.toml", "--at", strings.Fields(at)[0]); !strings.Contains(got.stderr, "needs a terminal") {
		t.Errorf("the example of --at gives %+v", got)
	}
	for _, name := range []string{"mine.WAD", "mine.obj"} {
		if got := command("new", name); got.status != 1 || !strings.Contains(got.stderr, ".toml") {
			t.Errorf("new %s, which could not be played, gives %+v", name, got)
		}
	}
}

func TestCheckOfAnEpisodeNamesEachLevelsFaults(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS("ep", fstest.MapFS{
		"episode.toml": {Data: []byte("version = 1\nname = 'A'\nlevels = ['a.toml', 'b.toml', 'c.toml']\nsecret = { 'a.toml' = 'd.toml' }")},
		"a.toml":       {Data: []byte("version = 1\ngrid = '>E'")},
		"b.toml":       {Data: []byte("version = 1\ngrid = '>1'\nlegend.1.exit = 'secret'")},
		"c.toml":       {Data: []byte("version = 1\ngrid = '>@'")},
		"d.toml":       {Data: []byte("version = 1\ngrid = '>~'")},
	}); err != nil {
		t.Fatal(err)
	}
	got := command("check", "ep")
	for _, want := range []string{`episode "A", 4 levels`, "a.toml: it has no secret exit", "b.toml: it has a secret exit", "c.toml: it has no exit", "d.toml:2:10: "} {
		if got.status != 1 || !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%q is not in %+v", want, got)
		}
	}
}
