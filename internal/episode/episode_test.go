package episode_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/source"
)

func parse(text string) (*episode.Episode, error) {
	return episode.Parse(source.Decode("episode.toml", []byte(text)), func(path string) (episode.Loader, error) {
		if path == "absent.toml" {
			return nil, errors.New("absent.toml: no such file")
		}
		return nil, nil
	})
}

const head = "version = 1\nname = 'Mine'\n"

// route walks an episode, leaving the named levels by their secret exits.
func route(e *episode.Episode, secrets string) string {
	var names []string
	for at, goesOn := e.First(0), true; goesOn; at, goesOn = at.Next(strings.Contains(secrets, at.Level)) {
		names = append(names, at.Level)
	}
	return strings.Join(names, " ")
}

func TestSecretLevelsLeadBackToTheRoute(t *testing.T) {
	e, err := parse("\ufeff" + strings.ReplaceAll(head+`levels = ["a.toml", 'more\b.toml', "c.toml"]
[secret]
"x.toml" = "y.toml"
"A.toml" = "x.toml"
`, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for secrets, want := range map[string]string{"": "a more/b c", "a": "a x more/b c", "a x c": "a x y more/b c"} {
		if got := route(e, secrets); got != want {
			t.Errorf("by the secret exits of %q: %s, want %s", secrets, got, want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"name = 'Mine'":                               ":1: the episode must start with version = 1",
		"version = 2\nnovelty = 1":                    ":1: this episode is of version 2",
		"version = 1\nlevels = ['a']":                 ":1: it needs a name",
		head:                                          "it needs levels",
		head + "level = ['a']":                        `:3: unknown key "level"`,
		head + "levels = 7":                           ":3:",
		head + "levels = ['../a.toml']":               `:3: "../a.toml" is not a file inside`,
		head + "levels = ['/a.toml']":                 "is not a file inside",
		head + "levels = [\n'a.toml',\n'A.toml']":     `:5: two levels are called "A"`,
		head + "levels = ['a',\n'absent.toml']":       ":4: absent.toml: no such file",
		head + "levels = ['a']\ncarry = 'keys'":       ":4: unknown carry",
		head + "levels = ['a']\nsecret = { zz = 'y'}": `:4: "zz" is not one of the levels`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(head + "levels = ['a.toml', 'b.toml']\n[secret]\n'a.toml' = 'x.toml'\n")
	f.Fuzz(func(t *testing.T, text string) {
		e, err := parse(text)
		if err != nil {
			return
		}
		for _, at := range e.Positions() {
			for _, secret := range []bool{false, true} {
				if next, goesOn := at.Next(secret); goesOn && next.Number() == 0 {
					t.Errorf("%q leads to %q, which is not a level", at.Level, next.Level)
				}
			}
		}
	})
}

func TestBuiltInTitlesAreThoseOfTheirLevels(t *testing.T) {
	for _, e := range episode.BuiltIn() {
		for _, at := range e.Positions() {
			if l, err := at.Load(t.Context()); err != nil || l.Name != at.Title() {
				t.Errorf("%s of %s: %v", at.Level, e.ID, err)
			}
		}
	}
	if e := episode.BuiltIn()[0]; e.ID != "campaign" || route(e, "") != "cellblock drains foundry core ramparts gatehouse" {
		t.Errorf("the campaign is %s: %s", e.ID, route(e, ""))
	}
}

func TestTotalsAddUp(t *testing.T) {
	progress := episode.Progress{Position: episode.Endless().First(7)}
	for range 2 {
		progress, _ = progress.After(&game.State{Tally: game.Tally{Ticks: 60, Kills: 1, Enemies: 2, Secrets: 3, AllSecrets: 4, Items: 5, AllItems: 6}})
	}
	want := episode.Totals{Levels: 2, Ticks: 120, Kills: 2, Enemies: 4, Secrets: 6, AllSecrets: 8, Items: 10, AllItems: 12}
	if progress.Totals != want || progress.Depth != 3 || progress.Seed != 7 {
		t.Errorf("%+v", progress)
	}
}

func TestASharedLevelIsLoadedOnceButAFailureIsNotKept(t *testing.T) {
	loads := 0
	load := episode.Shared(func(context.Context) (*level.Level, error) {
		loads++
		if loads == 1 {
			return nil, context.Canceled
		}
		return new(level.Level), nil
	})
	_, failure := load(t.Context())
	first, _ := load(t.Context())
	runtime.GC()
	second, _ := load(t.Context())
	if failure == nil || first == nil || first != second || loads != 2 {
		t.Errorf("%d loads gave %v, %p and %p", loads, failure, first, second)
	}
}
