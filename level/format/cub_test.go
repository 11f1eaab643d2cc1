package format

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"cellblock/internal/testfile"
	"cellblock/level/format/grid"
	"cellblock/level/texture"
)

const (
	cubHeader = "NO ./art/n.xpm\nSO ./art/s.xpm\nWE ./art/w.xpm\nEA ./art/e.xpm\nF 110, 20 ,30\nC 200,210,220\n\n"
	cubRoom   = "1111\n1W01\n1111\n"
)

func TestCubShowsItsOwnImagesAndColours(t *testing.T) {
	project := t.TempDir()
	for _, name := range []string{"n", "s", "w", "e", "sprite"} {
		testfile.Write(t, project, "art/"+name+".xpm", redXPM)
	}
	m, err := Load(testfile.Write(t, project, "maps/good/a.cub", "R 640 480\nS art/sprite.xpm\n"+cubHeader+" 111\n1W021\n 111\n"))
	if err != nil || m.Warnings != nil || len(m.Files) != 6 {
		t.Fatal(m, err)
	}
	for d, want := range []string{"e", "n", "w", "s"} {
		if got := wallSeen(m.Level, grid.Spot{Col: 1, Row: 1}, grid.Direction(d)); got != "./art/"+want+".xpm" {
			t.Errorf("looking %s shows %s", want, got)
		}
	}
	if s := spaceAt(t, m.Level, 1, 1); s.FloorMaterial.Average() != texture.RGB(0x6e141e) || s.CeilingMaterial.Average() != texture.RGB(0xc8d2dc) {
		t.Errorf("floor %x, ceiling %x", s.FloorMaterial.Average(), s.CeilingMaterial.Average())
	}
	if m.Summary != "5x3 cells, start at col 1 row 1 facing west, 1 sprite" || m.Level.Things[0].Kind != "model" {
		t.Errorf("%s: %v", m.Summary, m.Level.Things)
	}
}

func TestCubFindsImagesInAnyLetterCase(t *testing.T) {
	project := t.TempDir()
	for _, name := range []string{"N.XPM", "S.xpm", "w.xpm", "e.xpm"} {
		testfile.Write(t, project, "art/"+name, redXPM)
	}
	if m, err := Load(testfile.Write(t, project, "maps/a.cub", cubHeader+cubRoom)); err != nil || m.Warnings != nil {
		t.Error(m, err)
	}
}

func TestCubSaysOnceWhatIsMissing(t *testing.T) {
	m := readGrid(t, t.TempDir()+"/a/b/c/d/a.cub", cubHeader+cubRoom)
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0].Error(), "n.xpm") {
		t.Error(m.Warnings)
	}
}

func TestCubTitleIsNoKey(t *testing.T) {
	if m := readGrid(t, "a.cub", "No way out\n"+cubHeader+cubRoom); !strings.HasPrefix(m.Summary, "4x3") {
		t.Error(m.Summary)
	}
}

func TestImagesThatAreDevicesAreRefused(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("devices have no such paths")
	}
	if m := readGrid(t, "a.cub", strings.Replace(cubHeader, "./art/s.xpm", os.DevNull, 1)+cubRoom); !strings.Contains(fmt.Sprint(m.Warnings), "not a regular file") {
		t.Error(m.Warnings)
	}
	wantRefusal(t, "a.toml", ownLevel(">", "x = { wall = 'x' }\n[materials]\nx = { image = '"+os.DevNull+"' }"), "8|not a regular file")
}

func TestCubExtensions(t *testing.T) {
	header := "D door.xpm\nDARK 1\n3 wall.xpm\nSP a.xpm\nSP b.xpm\n" + strings.Replace(cubHeader, "F 110, 20 ,30", "F floor.png", 1)
	if got := readGrid(t, "a.cub", header+"1131111\n1ND0|x1\n1111111").Summary; !strings.HasSuffix(got, "2 doors, 1 sprite") {
		t.Error(got)
	}
}

func TestCubTabsWithOneSoundReading(t *testing.T) {
	rows := "    111\n1111101\n1N00001\n1111111"
	if appearance(readGrid(t, "a.cub", cubHeader+strings.Replace(rows, "    ", "\t", 1)).Level) != appearance(readGrid(t, "a.cub", cubHeader+rows).Level) {
		t.Error("a tab is not read as the four spaces that close the map")
	}
}

func TestCubWithASpaceAfterEachCell(t *testing.T) {
	got, want := readGrid(t, "a.cub", cubHeader+"1 1 1 1\n1 W 0 1\n1 1 1 1\n"), readGrid(t, "a.cub", cubHeader+cubRoom)
	if appearance(got.Level) != appearance(want.Level) || got.Summary != want.Summary {
		t.Error(got.Summary)
	}
	wantRefusal(t, "a.cub", cubHeader+"1 1 1 1\n1 W 0 0\n1 1 1 1\n", "9:7|open")
}

func TestBadCubs(t *testing.T) {
	with := func(old, replacement string) string { return strings.Replace(cubHeader+cubRoom, old, replacement, 1) }
	for text, want := range map[string]string{
		cubHeader:                    "6|no grid",
		cubRoom:                      "1|missing NO",
		cubRoom + cubHeader:          "4|not last",
		with("WE ./art/w.xpm\n", ""): "7|missing WE",
		with("SO", "NO"):             "2|duplicate NO",
		with(" ./art/s.xpm", ""):     "2|no value",
		with("200,", "256,"):         "6|bad colour for C",
		with("200,", ""):             "6|bad colour for C",
		with("220", "220,"):          "6|bad colour for C",
		with("NO", "R 0 5\nNO"):      "1|bad resolution",
		with("1W", "10"):             "8|no player",
		with("W0", "WS"):             "9:3|2 players",
		with("W0", "WZ"):             "9:3|unknown cell",
		with("W01", "W00"):           "9:4|open",
		with("W01", "W0 1"):          "9:3|open",
		with("W01\n", "W01\n\n"):     "10|blank line",
		with("1111\n", "1111\n\n"):   "9|blank line",
	} {
		wantRefusal(t, "a.cub", text, want)
	}
}
