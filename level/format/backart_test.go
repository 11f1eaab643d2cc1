package format

import (
	"errors"
	"fmt"
	"image/png"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"cellblock/internal/testfile"
	"cellblock/level"
	"cellblock/level/format/backart"
	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// backartBox is a room or a block, with its walls in the order west, south, east, north. Each may
// be given a band; a block's bands fall on the wall before.
func backartBox(material string, floor, ceiling, west, north, east, south int, bands ...string) string {
	bands = append(bands, "", "", "", "")
	return fmt.Sprintf("room\nusemtl %s\nfloor %d\nceil %d\nwall %d %d %s\nwall %d %d %s\nwall %d %d %s\nwall %d %d %s\n",
		material, floor, ceiling, west, north, bands[0], west, south, bands[1], east, south, bands[2], east, north, bands[3])
}

// backartHouse is a hall with a pillar, a beam and floating steps up to a loft in the east.
var backartHouse = "v 100 0 400\nplayer -1\nv 200 200 200\npointlight -1 .5 640\n" +
	backartBox("metal", 400, 0, 200, 200, 264, 264) +
	"ambientLightIntensity .25\n" + backartBox("brick", 0, 400, 0, 0, 640, 512, "", "", "0 96") +
	backartBox("wood", 400, 300, 300, 0, 340, 512) +
	backartBox("tile", 32, 0, 500, 300, 570, 512) + backartBox("tile", 64, 32, 570, 300, 640, 512) +
	backartBox("slate", 96, 400, 640, 0, 900, 512, "0 0")

func backartAt(x, z float64) geom.Vec2 { return geom.Vec2{X: x / 64, Y: -z / 64} }

func mustReadBackart(t *testing.T, folder, text string) *Map {
	t.Helper()
	m, err := Parse(source.Decode(filepath.Join(folder, "t.map"), []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// backartHeights are in map units, and both 0 in rock.
func backartHeights(l *level.Level, x, z float64) [2]float64 {
	if sector := l.SectorAt(backartAt(x, z)); sector != level.None {
		return [2]float64{l.Sectors[sector].Floor * 64, l.Sectors[sector].Ceiling * 64}
	}
	return [2]float64{}
}

// backartWalk heads from the start for a point, and reports whether it gets there.
func backartWalk(l *level.Level, x, z float64) bool {
	w := l.AtRest()
	b := level.Player(l.Start.At.At(w.Floor(l.SectorAt(l.Start.At))))
	for range 400 {
		b = w.Settle(w.Slide(b, backartAt(x, z).Sub(b.At.XY()).Unit().Scale(0.08)), 1.0/60)
	}
	return b.At.XY().Sub(backartAt(x, z)).Len() < 0.1
}

// backartSeen names the material that a level ray meets.
func backartSeen(l *level.Level, from, to geom.Vec2, height float64) string {
	hit := l.AtRest().Trace(from.At(height/64), to.At(height/64))
	switch {
	case hit.Surface == level.PanelFace:
		return "panel of " + l.Panels[hit.Panel].Material.Name
	case hit.Surface != level.WallFace:
		return "nothing"
	}
	wall := l.Walls[hit.Wall]
	if wall.Beyond != level.None && height/64 > l.Sectors[wall.Beyond].Ceiling {
		return wall.Upper.Name
	}
	if wall.Lower.Material == nil {
		return "void"
	}
	return wall.Lower.Name
}

func TestBackartHouse(t *testing.T) {
	for name, text := range map[string]string{
		"clean": backartHouse,
		"saved": "\ufeffMy house\r\n\r\n" + strings.NewReplacer("\n", " # note\r\n", " ", "\t").Replace(backartHouse),
	} {
		t.Run(name, func(t *testing.T) {
			m := mustReadBackart(t, t.TempDir(), text)
			l := m.Level
			if m.Format != "backart2" || m.Summary != "6 rooms, 24 walls, 1 lights, 0 objects" || len(l.Panels) != 0 {
				t.Errorf("%s, %s, panels %v", m.Format, m.Summary, l.Panels)
			}
			for at, want := range map[[2]float64][2]float64{
				{100, 100}: {0, 400}, {230, 230}: {}, {320, 100}: {0, 300}, {530, 400}: {32, 400}, {600, 400}: {64, 400}, {700, 100}: {96, 400}, {100, -100}: {},
			} {
				if got := backartHeights(l, at[0], at[1]); got != want {
					t.Errorf("heights at %v are %v, want %v", at, got, want)
				}
			}
			for _, c := range []struct {
				z, height float64
				want      string
			}{{230, 100, "metal"}, {100, 350, "wood"}, {400, 20, "tile"}, {400, 50, "tile"}, {100, 50, "brick"}, {100, 200, "slate"}} {
				if got := backartSeen(l, backartAt(100, c.z), backartAt(2000, c.z), c.height); got != c.want {
					t.Errorf("looking east at z %g, height %g, there is %s, want %s", c.z, c.height, got, c.want)
				}
			}
			if l.Start != (level.Place{At: backartAt(100, 400), Angle: math.Pi / 2}) || !backartWalk(l, 800, 400) {
				t.Errorf("the loft is not reached from %v", l.Start)
			}
			light := level.Light{At: backartAt(200, 200).At(200.0 / 64), Color: level.RGB{R: .5, G: .5, B: .5}, Reach: 10}
			if !l.Unshadowed || len(l.Lights) != 1 || l.Lights[0] != light || l.Sectors[0].Ambient.R != 0.25 {
				t.Errorf("lights %v, ambient %v", l.Lights, l.Sectors[0].Ambient)
			}
		})
	}
}

func TestBackartBandsBelongToTheirEdges(t *testing.T) {
	corners := func(order ...string) (text string) {
		for i, material := range []string{"brick", "wood", "metal", "null"} {
			text += "usemtl " + material + "\nwall " + order[i] + "\n"
		}
		return text
	}
	hall := backartBox("tile", 0, 200, -500, -500, 600, 600)
	for name, c := range map[string]struct {
		text     string
		from, to geom.Vec2
		want     string
	}{
		"room":           {"room\nfloor 0\nceil 200\n" + corners("0 0", "0 99", "99 99", "99 0"), backartAt(50, 50), backartAt(50, 200), "wood"},
		"reversed room":  {"room\nfloor 0\nceil 200\n" + corners("0 0", "99 0", "99 99", "0 99"), backartAt(50, 50), backartAt(50, 200), "metal"},
		"null wall":      {"room\nfloor 0\nceil 200\n" + corners("0 0", "0 99", "99 99", "99 0"), backartAt(50, 50), backartAt(50, -50), "void"},
		"block":          {hall + "room\nfloor 200\nceil 0\n" + corners("0 0", "0 99", "99 99", "99 0"), backartAt(50, 200), backartAt(50, 50), "metal"},
		"reversed block": {hall + "room\nfloor 200\nceil 0\n" + corners("0 0", "99 0", "99 99", "0 99"), backartAt(200, 50), backartAt(50, 50), "metal"},
	} {
		if got := backartSeen(mustReadBackart(t, t.TempDir(), c.text).Level, c.from, c.to, 100); got != c.want {
			t.Errorf("%s: saw %s, want %s", name, got, c.want)
		}
	}
}

func TestBackartWallsBetweenRooms(t *testing.T) {
	west, east := backartAt(100, 100), backartAt(300, 100)
	for _, c := range []struct {
		westBand, eastBand, fromWest, fromEast string
		height                                 float64
		passable                               bool
	}{
		{"0 0", "0 0", "nothing", "nothing", 100, true},
		{"", "", "brick", "wood", 100, false},
		{"0 64", "0 0", "panel of brick", "panel of brick", 50, false},
		{"0 64", "0 64", "nothing", "nothing", 100, false},
		{"0 0", "150 200", "panel of wood", "panel of wood", 170, true},
	} {
		l := mustReadBackart(t, t.TempDir(), "v 100 0 100\nplayer 1\n"+
			backartBox("brick", 0, 200, 0, 0, 200, 200, "", "", c.westBand)+backartBox("wood", 0, 200, 200, -50, 400, 250, c.eastBand)).Level
		fromWest, fromEast, passable := backartSeen(l, west, east, c.height), backartSeen(l, east, west, c.height), backartWalk(l, 300, 100)
		if fromWest != c.fromWest || fromEast != c.fromEast || passable != c.passable {
			t.Errorf("%+v: saw %s and %s, passable: %v", c, fromWest, fromEast, passable)
		}
	}
}

// Concave rooms and blocks overlap at random, and the level must agree with them at every point.
func TestBackartOverlaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		text, heights := "usemtl brick\n", [][2]float64{{0, 300}, {20, 400}, {100, 50}, {500, 250}, {500, 0}}
		outlines := make([]geom.Polygon, len(heights))
		for i, h := range heights {
			text += fmt.Sprintf("room\nfloor %g\nceil %g\n", h[0], h[1])
			for corner, x, z := 0.0, random.Float64()*900, random.Float64()*900; corner < 9; corner++ {
				p := geom.Heading(corner * 0.69).Scale(100 + 500*random.Float64()/float64(1+i/2))
				outlines[i] = append(outlines[i], geom.Vec2{X: math.Round(x + p.X), Y: math.Round(z + p.Y)})
				text += fmt.Sprintf("wall %g %g 0 0\n", math.Round(x+p.X), math.Round(z+p.Y))
			}
		}
		l := mustReadBackart(t, t.TempDir(), text).Level
		for range 300 {
			p, want := geom.Vec2{X: random.Float64() * 900, Y: random.Float64() * 900}, [2]float64{}
			for i, outline := range outlines {
				switch {
				case !outline.Contains(p) || i > 1 && want[1] == 0:
				case i < 2:
					want = heights[i]
				default:
					want = [][2]float64{{100, want[1]}, {want[0], 250}, {}}[i-2]
				}
			}
			if got := backartHeights(l, p.X, p.Y); got != want && backartHeights(l, p.X+0.2, p.Y+0.1) == got && backartHeights(l, p.X-0.2, p.Y-0.1) == got {
				t.Fatalf("heights at %v are %v, want %v, in\n%s", p, got, want, text)
			}
		}
		for _, wall := range l.Walls {
			behind := wall.A.Lerp(wall.B, 0.5).Sub(wall.Along.Left().Scale(0.004))
			if near := wall.A.Lerp(wall.B, 0.5).Sub(wall.Along.Left().Scale(0.0015)); wall.Beyond == level.None && wall.Length > 0.1 && l.SectorAt(behind) != level.None && l.SectorAt(near) != level.None {
				t.Fatalf("a false wall runs from %v to %v in\n%s", wall.A, wall.B, text)
			}
		}
	}
}

const backartFurnished = "mtllib t.mtl\nv 64 40 128\nobj null box.obj -1 .5\nobj bot robot.obj 1 1\nroom\nusemtl red\nfloor 8\nusemtl null\nceil 200\n" +
	"usemtl red\nwall 0 0\nwall 0 300\nwall 300 300\nwall 300 0\ntrigger a 1 2 3\nBoxModel b\nface 1\nBoxModel b end\n"

func TestBackartFilesAndStandIns(t *testing.T) {
	folder := t.TempDir()
	alone := mustReadBackart(t, folder, backartFurnished)
	if w := fmt.Sprint(alone.Warnings); len(alone.Warnings) != 3 || !strings.Contains(w, `:1: missing "t.mtl", "box.obj", "robot.obj"`) ||
		!strings.Contains(w, `:15: the unknown command "trigger"`) || !strings.Contains(w, `:16: the unknown command "BoxModel"`) {
		t.Errorf("warnings: %v", w)
	}
	var red strings.Builder
	if err := png.Encode(&red, texture.NewImage(32, 16)); err != nil {
		t.Fatal(err)
	}
	testfile.Write(t, folder,
		"t.mtl", "newmtl red\nmap_Kd red.png", "red.png", red.String(), "robot.obj", "v 0 0 0", "box.obj", "v 0 0 0\nv 64 0 0\nv 0 128 0\nf 1 2 3",
	)
	whole := mustReadBackart(t, folder, backartFurnished)
	if floor := whole.Level.Sectors[0].FloorMaterial; len(whole.Warnings) != 2 || len(whole.Files) != 5 || floor.Width != 0.5 || floor.Height != 0.25 {
		t.Errorf("warnings %v, files %v, floor %+v", whole.Warnings, whole.Files, floor)
	}
	for m, height := range map[*Map]float64{alone: 0.5, whole: 2} {
		l := m.Level
		box, robot := l.Things[0], l.Things[1]
		if _, high := box.Model.Bounds(); high.Z != height || box.Z != 40.0/64 || box.Place != (level.Place{At: backartAt(64, 128), Angle: 0.5}) {
			t.Errorf("the box is %+v, %g high", box, high.Z)
		}
		if robot.Kind != "sentry" || robot.Z != 8.0/64 || !l.Sectors[0].Outdoors || l.Sectors[0].FloorMaterial == nil {
			t.Errorf("the robot is %+v in %+v", robot, l.Sectors[0].Space)
		}
		if !l.AtRest().Fits(level.Player(l.Start.At.At(8.0 / 64))) {
			t.Errorf("a player does not fit at %v", l.Start)
		}
	}
}

func TestBackartStartOutsideMovesIn(t *testing.T) {
	m := mustReadBackart(t, t.TempDir(), "v 5000 0 0\nplayer -1\n"+backartHouse[strings.Index(backartHouse, "room"):])
	if m.Level.Start.At.X < 10 || m.Level.SectorAt(m.Level.Start.At) == level.None || !strings.Contains(fmt.Sprint(m.Warnings), ":2: the player is outside") {
		t.Errorf("starts at %v, with warnings %v", m.Level.Start, m.Warnings)
	}
}

func TestBackartSkyboxOpensAnArena(t *testing.T) {
	l := mustReadBackart(t, t.TempDir(), "room\nusemtl brick\nfloor 0\nceil 300000\nusemtl null\n"+
		"wall -9000 -9000\nwall -9000 9000\nwall 9000 9000\nwall 9000 -9000\nv 0 0 0\nskybox a -1 1000\n").Level
	if hit := l.AtRest().Trace(geom.Vec3{Z: level.EyeHeight}, geom.Vec3{X: 500, Z: 10}); hit.Surface != level.OpenSky || !backartWalk(l, 500, 500) {
		t.Errorf("just above the horizon there is %+v", hit)
	}
}

func TestBackartFaults(t *testing.T) {
	const open = "room\nfloor 0\nceil 200\n"
	for text, want := range map[string]string{
		open:                      "there is no room",
		open + "wall 1 2 3":       ":4: a wall takes two numbers",
		open + "wall 1":           ":4: a number is missing",
		open + "wall 1 NaN":       `:4: "NaN" is not a number`,
		open + "wall 1 2e6":       ":4: 2000000 is beyond the limit",
		open + "player 0":         ":4: 0 refers to nothing",
		open + "pointlight 1":     ":4: there is no point 1",
		open + "obj a":            ":4: a number is missing",
		"floor 0\nceil 1":         `:1: "floor" must follow`,
		"room\nfloor 0\nwall 0 0": ":3: a wall without heights",
		open + strings.Repeat("wall 0 0\n", 2000+1):                   ":2004: more than the limit",
		open + "v 0 0 0\n" + strings.Repeat("pointlight 1\n", 4000+1): ":4005: more than the limit",
	} {
		if _, err := Parse(source.File{Path: "t.map", Text: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzBackart(f *testing.F) {
	f.Add(backartHouse)
	f.Add(backartFurnished)
	f.Add("room\nfloor 0\nceil 10\nwall 1 5\nwall 0 5\nwall 100 0") // so thin that it collapses
	path := filepath.Join(f.TempDir(), "t.map")
	f.Fuzz(func(t *testing.T, text string) {
		// With no slashes, names cannot lead out of the folder.
		m, err := backart.Read(source.File{Path: path, Text: strings.NewReplacer("/", "", `\`, "").Replace(text)})
		if err != nil {
			if _, placed := errors.AsType[*source.Error](err); !placed {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		if m.Level.SectorAt(m.Level.Start.At) == level.None {
			t.Fatalf("the start, %v, is in rock", m.Level.Start)
		}
	})
}
