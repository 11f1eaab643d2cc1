package episode_test

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"cellblock/internal/episode"
	"cellblock/level/source"
)

func zipOf(t *testing.T, prefix string, files map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range files {
		entry, err := archive.Create(prefix + name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(entry, text)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestAFolderAndItsZipsAreOneEpisodeThatKeepsToItself(t *testing.T) {
	const image = `/* XPM */ {"1 1 1 1", ". c red", "."};`
	walled := func(image string) string {
		return "version = 1\nname = 'One'\ngrid = '>w'\n[legend]\nw = { wall = '" + image + "' }"
	}
	files := map[string]string{
		"episode.toml": head + "author = 'Me'\nlevels = ['maps/one.toml', 'two.toml']", "red.xpm": image,
		"maps/one.toml": walled("../red.xpm"), "two.toml": walled("../private.xpm"),
	}
	all := fstest.MapFS{
		"private.xpm": {Data: []byte(image)}, "flat.zip": {Data: zipOf(t, "", files)}, "Folder.ZIP": {Data: zipOf(t, "mine/", files)},
		"deep.zip": {Data: zipOf(t, "a/b/", files)}, "cut.zip": {Data: zipOf(t, "", files)[:200]},
	}
	for name, text := range files {
		all["mine/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	home := t.TempDir()
	if err := os.CopyFS(home, all); err != nil {
		t.Fatal(err)
	}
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
