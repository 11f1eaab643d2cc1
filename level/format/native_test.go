package format

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/bot/bottest"
	"cellblock/internal/game/check"
	"cellblock/internal/testfile"
	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// ownLevel has its grid from line 3.
func ownLevel(grid, legend string) string {
	return "version = 1\ngrid = '''\n" + grid + "\n'''\n[legend]\n" + legend + "\n"
}

func buildOwn(t *testing.T, grid, legend string) *level.Level {
	t.Helper()
	return readGrid(t, "a.toml", ownLevel(grid, legend)).Level
}

func levelsManual(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("../../docs/levels.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r", "")
}

func documentedLevels(t testing.TB) (levels []string) {
	for _, found := range regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(levelsManual(t), -1) {
		if strings.Contains(found[1], "grid = ") {
			levels = append(levels, found[1])
		}
	}
	return levels
}

func TestTheManualsLevelsLoadAndCanBeFinished(t *testing.T) {
	var summaries []string
	for _, text := range documentedLevels(t) {
		m := readGrid(t, "levels.md", text)
		summaries = append(summaries, m.Summary)
		if report := check.Level(prison.Cast(), m.Level); m.Remarks != nil || report.Unknown || len(report.Lost)+len(report.Missed)+len(report.Traps) > 0 {
			t.Errorf("%s: %v, %+v", m.Level.Name, m.Remarks, report)
		}
		if report := bottest.Playthrough(prison.Cast(), m.Level, game.Normal, game.Loadout{}, 1); report.Outcome != game.Escaped {
			t.Error(m.Level.Name, report)
		}
	}
	if want := []string{"11x5 cells, 1 door, 4 things, 2 lights", "15x10 cells, 2 doors, 8 things, 3 lights"}; !slices.Equal(summaries[:2], want) {
		t.Errorf("got %q, want %q", summaries, want)
	}
}

func TestRoomsInheritAndThingsBorrow(t *testing.T) {
	l := buildOwn(t, ">.g█ÜÜÜ\n...#ügü\n...#üüt", `
"█" = { wall = "wood" }
upper = { floor = 2, walls = "tile" }
"ü" = { like = "upper", hazard = 5 }
"Ü" = { like = "ü", ceiling = 9, sky = true }
t = { ceiling-material = "light", light = "#ff0000", strength = 2, reach = 4, hint = "Look up" }`)
	if low, high := l.Things[0].Z, l.Things[1].Z; low != 0 || high != 2 {
		t.Errorf("the guards stand at %g and %g", low, high)
	}
	if s := spaceAt(t, l, 4, 0); s.Floor != 2 || s.Ceiling != 9 || !s.Outdoors || s.Hazard != 5 {
		t.Errorf("got %+v", s)
	}
	if s := spaceAt(t, l, 6, 2); s.Floor != 2 || s.Ceiling != 5 || s.CeilingMaterial.Name != "light" || s.Hint != "Look up" {
		t.Errorf("got %+v", s)
	}
	if want := (level.Light{At: geom.Vec3{X: 13, Y: -5, Z: 4.4}, Color: level.RGB{R: 2}, Reach: 4}); !slices.Equal(l.Lights, []level.Light{want}) {
		t.Errorf("got %v, want %v", l.Lights, want)
	}
	got := []string{wallSeen(l, grid.Spot{Col: 2, Row: 0}, grid.East), wallSeen(l, grid.Spot{Col: 2, Row: 1}, grid.East), wallSeen(l, grid.Spot{Col: 4, Row: 1}, grid.West)}
	if !slices.Equal(got, []string{"wood", "stone", "tile"}) {
		t.Errorf("the dividing wall shows %v", got)
	}
}

// walk takes a player from the start in a straight line.
func walk(l *level.Level, by geom.Vec2) geom.Vec3 {
	w := l.AtRest()
	body := level.Player(l.Start.At.At(w.Floor(l.SectorAt(l.Start.At))))
	for range 200 {
		body = w.Settle(w.Slide(body, by.Scale(1.0/200)), 1.0/60)
	}
	return body.At
}

func TestStairsCanBeWalkedEitherWay(t *testing.T) {
	for cells := 1; cells <= 5; cells++ {
		for _, rise := range []float64{0.4, -1, 1.5 * float64(cells), 2.4 * float64(cells), -2.4 * float64(cells)} {
			flight, legend, far := strings.Repeat("=", cells), fmt.Sprintf("U = { floor = %g }", rise), float64(2*cells+2)
			across := walk(buildOwn(t, ">"+flight+"U", legend), geom.Vec2{X: far + 1})
			down := walk(buildOwn(t, strings.Join(strings.Split("v"+flight+"U", ""), "\n"), legend), geom.Vec2{Y: -far - 1})
			if math.Abs(across.Z-rise) > 1e-6 || math.Abs(down.Z-rise) > 1e-6 {
				t.Errorf("%d cells rising %g: the walks end at %v and %v", cells, rise, across, down)
			}
		}
	}
}

func TestDiagonalsFindTheirCorners(t *testing.T) {
	l := buildOwn(t, "/.....\\\n../U\\..\n.>UUU..\n..\\U/..\n\\...../", "U = { floor = 0.5 }")
	for _, toward := range []geom.Vec2{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
		centre, nudge := grid.Spot{Col: 3, Row: 2}.Centre(), toward.Scale(0.3)
		corner, step := centre.Add(geom.Vec2{X: 6 * toward.X, Y: 4 * toward.Y}), centre.Add(toward.Scale(2))
		if l.SectorAt(corner.Add(nudge)) != level.None || l.SectorAt(corner.Sub(nudge)) == level.None {
			t.Errorf("the wall towards %v is the wrong way round", toward)
		}
		if l.Sectors[l.SectorAt(step.Add(nudge))].Floor != 0 || l.Sectors[l.SectorAt(step.Sub(nudge))].Floor != 0.5 {
			t.Errorf("the step towards %v is the wrong way round", toward)
		}
	}
}

func TestDoors(t *testing.T) {
	l := buildOwn(t, "$?>R.\n#w.R.", `w = { wall = "wood" }`+"\n"+`"$" = { secret = true }`)
	hidden, upper, lower := l.Panels[0], l.Panels[1], l.Panels[2]
	if !hidden.Hidden || hidden.A.X != 4 || hidden.B.X != 4 || hidden.Material.Name != "wood" {
		t.Errorf("the hidden door is not flush with its wall, in its material: %+v", hidden)
	}
	if upper.Key != level.Red || upper.Material.Name != "door-red" || upper.A.X != 7 || upper.B != lower.B {
		t.Errorf("not the leaves of one red door, meeting mid-cell: %+v, %+v", upper, lower)
	}
}

func TestRailingsGuardDropsButNotWaysDown(t *testing.T) {
	l := buildOwn(t, ".=^UL.\n......", "U = { floor = 2, height = 4, railing = true }\n'^' = { like = 'U', start = 'north' }\n'.' = { ceiling = 6 }")
	if south, west := walk(l, geom.Vec2{Y: -2}), walk(l, geom.Vec2{X: -4}); len(l.Panels) != 2 || south.Z != 2 || west.Z != 0 {
		t.Errorf("%d railings; walks end at %v and %v", len(l.Panels), south, west)
	}
	if !slices.Equal(l.Lifts, []level.Lift{{Low: 0, High: 2}}) {
		t.Error(l.Lifts)
	}
}

func TestSecretsAreCountedByArea(t *testing.T) {
	l := buildOwn(t, "$%.>.$", `"$" = { floor = 0, secret = true }`+"\n"+`"%" = { floor = 0.2, secret = true }`)
	if a, b, c := spaceAt(t, l, 0, 0).Secret, spaceAt(t, l, 1, 0).Secret, spaceAt(t, l, 5, 0).Secret; a != 1 || b != 1 || c != 2 {
		t.Error(a, b, c)
	}
}

func TestImagesAndModelsBesideTheLevel(t *testing.T) {
	folder := t.TempDir()
	testfile.Write(t, folder, "art/red.xpm", redXPM)
	testfile.Write(t, folder, "a.obj", "v 10 5 0\nv 20 5 0\nv 10 45 0\nf 1 2 3\n")
	m, err := Load(testfile.Write(t, folder, "a.toml", ownLevel(">nw", `
w = { wall = "mural" }
n = { model = "a.obj", model-height = 2, facing = 90, offset = [0, 0, 1] }
[materials]
mural = { image = "art/red.xpm", width = 4, glow = 0.5 }
[sky]
image = "art/red.xpm"`)))
	if err != nil {
		t.Fatal(err)
	}
	if sky := m.Level.Sky.Image; sky == nil || sky.Average() != texture.RGB(0xff0000) {
		t.Error("the sky is not the image")
	}
	thing := m.Level.Things[0]
	if low, high := thing.Model.Bounds(); low.Z != 0 || high.Z != 2 || low.X != -high.X || thing.Angle != 0 || thing.Z != 1 {
		t.Errorf("the model spans %v to %v: %+v", low, high, thing)
	}
	if got := wallSeen(m.Level, grid.Spot{Col: 0, Row: 0}, grid.East); got != "mural" || len(m.Files) != 3 {
		t.Error(got, m.Files)
	}
}

func TestBadLevels(t *testing.T) {
	entry := func(keys string) string { return ownLevel(">.x", "x = { "+keys+" }") }
	for text, want := range map[string]string{
		"version = 2\nnovel = true":                     "1|version 2",
		"version = 1\ngrid = '>.§'":                     "2:11|not in the legend",
		"grid = '>'":                                    "1|version = 1",
		"version = 1\nnmae = 'a'":                       `2|did you mean "name"`,
		"version = 1\n[legend]\ngrid = '>'":             "3|before the first [table]",
		"version = 1\ngrid = \"\"\"\n>\n.\\.\n\"\"\"":   "4|single quotes",
		"version = 1\ngrid = '>'\noverlay = '''\n g'''": "4:2|over a wall",
		ownLevel(">", "x = {}\nx = {}"):                 "7|already",
		ownLevel(">", "x = {like='z'}\nz = {like='x'}"): "7|like itself",
		ownLevel("..\n.>§", ""):                         "4:3|not in the legend",
		ownLevel("  ..\n  .><", ""):                     "4:5|second start",
		ownLevel("..", ""):                              "3|no start",
		ownLevel(">\t.", ""):                            "3:2|tab",
		ownLevel(">=.", ""):                             "3:2|different heights",
		ownLevel(">L.", ""):                             "3:2|different heights",
		ownLevel(">=U", "U = { floor = 5 }"):            "3:2|at least 3 cells",
		ownLevel(">..\n./.\n...", ""):                   "4:2|diagonal",
		ownLevel(">.", "'.' = { height = 1 }"):          "3:1|no room",
		entry("wall = “moss”"):                          "6|not curly",
		entry("floor-by = '1'"):                         "6|without quotes",
		entry("flor = 1"):                               `6|did you mean "floor"`,
		entry("floor = 'wood'"):                         `6|did you mean "floor-material"`,
		entry("floor = nan"):                            "6|number from",
		entry("floor = -inf"):                           "6|number from",
		entry("floor = 1e30"):                           "6|number from",
		entry("floor = 4, ceiling = 3"):                 "3:3|not above the floor",
		entry("wall = 'brik'"):                          `6|did you mean "brick"`,
		entry("wall = 'gone.png'"):                      "6|gone.png",
		entry("wall = 'brick', floor = 1"):              `6|"walls"`,
		entry("thing = 'gaurd'"):                        `6|did you mean "guard"`,
		entry("light = 'sunny'"):                        "6|not a colour",
		entry("key = 'red'"):                            "6|needs a shape",
		entry("offset = " + strings.Repeat("[", 20) + strings.Repeat("]", 20)): "6|limit",
	} {
		wantRefusal(t, "a.toml", text, want)
	}
}

func TestAnyMixOfShapesMakesASoundLevel(t *testing.T) {
	const legend = "U = { floor = 2, ceiling = 5, railing = true }\nu = { floor = -0.4, sky = true }\n'=' = { shape = 'stairs', railing = true }"
	const choices = "####.....UUUUuu+?|:/=LOXg*"
	random, built := rand.New(rand.NewPCG(3, 4)), 0
	for range 1500 {
		cells := []byte("#####\n#####\n#####\n#####\n")
		for i := range cells {
			if cells[i] == '#' {
				cells[i] = choices[random.IntN(len(choices))]
			}
		}
		cells[8] = '>'
		m, err := Parse(source.File{Text: ownLevel(string(cells), legend)})
		if err != nil {
			continue
		}
		built++
		if fault := unsound(m.Level); fault != "" {
			t.Fatalf("%s in\n%s", fault, cells)
		}
	}
	if built < 100 {
		t.Errorf("only %d of the grids made levels", built)
	}
}

func unsound(l *level.Level) string {
	for i, s := range l.Sectors {
		if l.SectorAt(s.Centre) != i || s.Ceiling <= s.Floor || s.FloorMaterial == nil || s.Ambient.R < 0 {
			return fmt.Sprintf("a bad sector at %v", s.Centre)
		}
	}
	for _, w := range l.Walls {
		outside := w.A.Lerp(w.B, 0.5).Sub(w.Along.Left().Scale(0.005))
		if w.Lower.Material == nil || l.SectorAt(outside) != int(w.Beyond) {
			return fmt.Sprintf("a bad wall from %v to %v", w.A, w.B)
		}
	}
	for _, p := range l.Panels {
		if p.Top <= p.Bottom || p.Material == nil {
			return fmt.Sprintf("a bad panel at %v", p.A)
		}
	}
	return ""
}
