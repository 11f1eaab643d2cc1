package format

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/testfile"
	"cellblock/level/source"
	"cellblock/level/texture"
)

func TestEveryErrorOfALevelIsReported(t *testing.T) {
	_, err := Parse(source.File{Path: "a", Text: ownLevel(">12§§34\n.<", "1 = { thing = 'imp' }\n2 = { shape = 'dor', key = 'red' }\n3 = { health = 1 }\n4 = { floor = 'x' }")})
	want := []string{
		`a:3:4: "§" is not in the legend`, "a:4:2: a second start", `a:7: unknown thing "imp"; docs`, `a:8: unknown shape "dor"; did you mean "door"?`,
		`a:9: unknown key "health"; docs`, `a:10: "floor" is a height`,
	}
	if !slices.EqualFunc(source.Split(err), want, func(got error, want string) bool { return strings.HasPrefix(got.Error(), want) }) {
		t.Error(err)
	}
	for grid, want := range map[string]int{">=.=.L.": 3, ">" + strings.Repeat("=.", 50): source.MaxErrors} {
		if _, err := Parse(source.File{Text: ownLevel(grid, "")}); len(source.Split(err)) != want {
			t.Errorf("want %d errors, got %v", want, err)
		}
	}
}

func TestALevelMayBeAnyValidTOML(t *testing.T) {
	want := appearance(buildOwn(t, ">uw", "u = { floor = 0.25 }\nw = { floor = 1 }"))
	for _, legend := range []string{
		"[legend.u]\nfloor = 0.25\n[legend]\nw = { floor = 1 }", "legend.u.floor = 25e-2\nlegend.w.floor = 0x1", "legend = { u.floor = +0.25, w.floor = 0b1 }",
	} {
		if appearance(readGrid(t, "a.toml", "version = 1\ngrid = '>uw'\n"+legend).Level) != want {
			t.Errorf("%q is read as another level", legend)
		}
	}
}

func TestACrateStandsInForAModelThatCannotBeRead(t *testing.T) {
	folder := t.TempDir()
	testfile.Write(t, folder, "bad.obj", "v 1 x")
	for name, text := range map[string]string{
		"a.toml": ownLevel(">.n", "n = { model = 'bad.obj' }"),
		"a.map":  "v 99 0 99\nobj a bad.obj 1\n" + backartBox("null", 0, 200, 0, 0, 300, 300),
	} {
		m, err := Load(testfile.Write(t, folder, name, text))
		if err != nil || len(m.Level.Things[0].Model.Triangles) != 12 || !strings.Contains(fmt.Sprint(m.Warnings), `bad.obj:1: "x" is not a number`) {
			t.Error(name, m, err)
		}
	}
}

func TestNothingOutsideARootIsRead(t *testing.T) {
	home := t.TempDir()
	private, offered := testfile.Write(t, home, "private.xpm", redXPM), filepath.Join(home, "offered")
	testfile.Write(t, offered, "art/own.xpm", redXPM)
	testfile.Write(t, offered, "a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
	names := map[string]bool{"art/own.xpm": true, private: false, "../private.xpm": false, "art/../../private.xpm": false}
	if os.Symlink(private, filepath.Join(offered, "link.xpm")) == nil && os.Symlink("..", filepath.Join(offered, "up")) == nil {
		names["link.xpm"], names["up/private.xpm"] = false, false
	}
	for name, inside := range names {
		testfile.Write(t, offered, "a.mtl", "newmtl a\nmap_Kd "+name)
		for file, text := range map[string]string{
			"wall.toml":  ownLevel(">w", "w = { wall = '"+name+"' }"),
			"model.toml": ownLevel(">.n", "n = { model = 'a.obj' }"),
			"a.cub":      regexp.MustCompile(`\./art/.\.xpm`).ReplaceAllLiteralString(cubHeader, name) + cubRoom,
			"a.map":      "mtllib a.mtl\n" + backartBox("a", 0, 200, 0, 0, 300, 300),
		} {
			path := testfile.Write(t, offered, file, text)
			if m, err := Load(path); err != nil || m.Warnings != nil {
				t.Errorf("%s cannot have %s even without a root: %v", file, name, err)
			}
			if m, err := LoadIn(source.Folder(offered), path); (err == nil && m.Warnings == nil) != inside {
				t.Errorf("%s that names %s gives %v, %v", file, name, m, err)
			}
		}
	}
}

// BenchmarkRefuse is for inputs that once took over a second.
func BenchmarkRefuse(b *testing.B) {
	for name, text := range map[string]string{
		"dotted key":       "version = 1\n" + strings.Repeat("a.", 3_000_000) + "a = 1",
		"long array":       "version = 1\na = [" + strings.Repeat("1,", 1_000_000) + "]",
		"unknown commands": "room\nfloor 0\n" + strings.Repeat("x\n", 15_000_000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse(source.File{Text: text}); err == nil {
					b.Fatal("it is read")
				}
			}
		})
	}
}

func TestNamesOfFilesMayBeInAnyLetterCase(t *testing.T) {
	folder := t.TempDir()
	testfile.Write(t, folder, "art/Red.XPM", redXPM)
	m, err := Load(testfile.Write(t, folder, "a.toml", ownLevel(">w", `w = { wall = 'Art\red.xpm' }`)))
	if err != nil || m.Warnings != nil || m.Level.Walls[1].Lower.Average() != texture.RGB(0xff0000) {
		t.Error(m, err)
	}
}
