package episode_test

import (
	"path/filepath"
	"strings"
	"testing"

	"cellblock/internal/episode"
	"cellblock/internal/testfile"
	"cellblock/level/source"
)

func TestAFolderAndItsZipsAreOneEpisodeThatKeepsToItself(t *testing.T) {
	const image = `/* XPM */ {"1 1 1 1", ". c red", "."};`
	walled := func(image string) string {
		return "version = 1\nname = 'One'\ngrid = '>w'\n[legend]\nw = { wall = '" + image + "' }"
	}
	in := func(folder string) []string {
		return []string{
			folder + "episode.toml", head + "author = 'Me'\nlevels = ['maps/one.toml', 'two.toml']", folder + "red.xpm", image,
			folder + "maps/one.toml", walled("../red.xpm"), folder + "two.toml", walled("../private.xpm"),
		}
	}
	zipOf := func(folder string) string { return string(testfile.Zip(t, in(folder)...)) }
	home := t.TempDir()
	testfile.Write(t, home, in("mine/")...)
	testfile.Write(t, home, "private.xpm", image, "flat.zip", zipOf(""), "Folder.ZIP", zipOf("mine/"), "deep.zip", zipOf("a/b/"), "cut.zip", zipOf("")[:200])
	for _, root := range []source.Root{{}, source.Folder(home)} {
		for _, name := range []string{"mine", "mine/episode.toml", "flat.zip", "Folder.ZIP"} {
			e, err := episode.Open(root, filepath.Join(home, name))
			if err != nil || !episode.Is(root, filepath.Join(home, name)) || e.Author != "Me" {
				t.Fatal(name, e, err)
			}
			if l, err := e.Levels[0].Load(t.Context()); err != nil || l.Name != "One" {
				t.Errorf("%s: %v", name, err)
			}
			if _, err := e.Levels[1].Load(t.Context()); err == nil || !strings.Contains(err.Error(), "lies outside") {
				t.Errorf("%s: an image beside the episode gives %v", name, err)
			}
		}
		for name, want := range map[string]string{"deep.zip": "this zip has 0", "cut.zip": "cut.zip: zip: not a valid", "absent": "absent: "} {
			if _, err := episode.Open(root, filepath.Join(home, name)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gives %v", name, err)
			}
		}
	}
}
