package wad_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/format/wad/wadtest"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// middleOf is the middle of a room of a wadtest.Row.
func middleOf(room int) geom.Vec2 {
	return geom.Vec2{X: float64(room) + 0.5, Y: 0.5}.Scale(wadtest.RoomSide * wad.Unit)
}

// colorsAhead names the colours seen from the first room of a Row, across the next wall to the east.
func colorsAhead(w *level.World, eye float64, columns ...int) (colors string) {
	picture := texture.NewImage(64, 64)
	new(raycaster.Renderer).Render(picture, &raycaster.Scene{World: w}, raycaster.Camera{At: middleOf(0).At(eye * wad.Unit), FOV: math.Pi / 2})
	for _, x := range columns {
		switch r, g, b, _ := picture.Pixels[32*64+x].Channels(); {
		case r > g+b:
			colors += "r"
		case g > r+b:
			colors += "g"
		case b > r+g:
			colors += "b"
		default:
			colors += "."
		}
	}
	return colors
}

func TestATextureStartsAtTheLeftOfItsLineAndMovesByItsOffset(t *testing.T) {
	for offset, want := range map[int]string{0: "rgrg", 32: "grgr"} {
		l := wadtest.Row(room)
		l.Lines[1].Front = &wadtest.Side{Middle: "HALVES", X: offset}
		if got := colorsAhead(load(t, l, "MAP01"), 41, 8, 24, 40, 56); got != want {
			t.Errorf("offset %d: got %s, want %s", offset, got, want)
		}
	}
}

func TestAFenceHangsFromTheCeilingUnlessItIsUnpegged(t *testing.T) {
	const lowerUnpegged = 16
	for flags, want := range map[int]string{0: ".r", lowerUnpegged: "r."} {
		l := wadtest.Row(room, room)
		l.Lines[1].Front.Middle, l.Lines[1].Flags = "SW1", flags
		w := load(t, l, "MAP01")
		if got := colorsAhead(w, 32, 32) + colorsAhead(w, 96, 32); got != want {
			t.Errorf("flags %d: low and high are %s, want %s", flags, got, want)
		}
	}
}

func TestTheSkyAndAPWADsOwnPatchAreShown(t *testing.T) {
	w := load(t, wadtest.Row(wadtest.Sector{Ceiling: 64, CeilingFlat: "F_SKY1", Light: 255}), "E1M1",
		wadtest.Lump{Name: "PWALL", Data: wadtest.Picture(64, 64, wadtest.Green, wadtest.Green)})
	if got := colorsAhead(w, 32, 32) + colorsAhead(w, 90, 32); got != "gb" {
		t.Errorf("the wall and the sky are %s", got)
	}
}

func TestAFlatAnimatesFromItsOwnFrame(t *testing.T) {
	floor := load(t, wadtest.Row(wadtest.Sector{Ceiling: 64, FloorFlat: "NUKAGE2"}), "E1M1").Sectors[0].FloorMaterial
	var got []texture.Color
	for frame := range 4 {
		got = append(got, floor.Frame((8*float64(frame)+1)*wad.Tic).Level(1, 1).Sample(0, 0).Color()&0xffffff)
	}
	if want := []texture.Color{0x00ff00, 0x0000ff, 0xff0000, 0x00ff00}; !slices.Equal(got, want) {
		t.Errorf("got %06x, want %06x", got, want)
	}
}

func TestFlawsOfRealLevelsPlay(t *testing.T) {
	for name, spoil := range map[string]func(*wadtest.Level){
		"an unclosed sector": func(l *wadtest.Level) { l.Lines = l.Lines[:len(l.Lines)-1] },
		"a missing texture":  func(l *wadtest.Level) { l.Lines[2].Front.Middle = "NOSUCH" },
		"a line of no length": func(l *wadtest.Level) {
			l.Lines = append(l.Lines, wadtest.Line{X1: 90, Y1: 64, X2: 90, Y2: 64, Special: 1, Front: &wadtest.Side{}})
		},
		"a line with no sides": func(l *wadtest.Level) { l.Lines = append(l.Lines, wadtest.Line{X1: 90, X2: 90, Y2: 128}) },
		"one sector on both sides": func(l *wadtest.Level) {
			l.Lines = append(l.Lines, wadtest.Line{X1: 90, Y1: 30, X2: 100, Y2: 90, Front: &wadtest.Side{}, Back: &wadtest.Side{}})
		},
		"a line twice":        func(l *wadtest.Level) { l.Lines = append(l.Lines, l.Lines[1], l.Lines[3]) },
		"a thing in the void": func(l *wadtest.Level) { l.Things = append(l.Things, wadtest.Thing{X: -500, Number: 3001}) },
		"a start in the void": func(l *wadtest.Level) { l.Things[0].X = -20 },
	} {
		l := wadtest.Row(room, room)
		spoil(l)
		w := load(t, l, "MAP01")
		walker := w.Slide(player(w, w.Start.At), geom.Vec2{X: 100})
		if want := (2*wadtest.RoomSide - 16) * wad.Unit; math.Abs(walker.At.X-want) > 0.01 {
			t.Errorf("%s: a walk to the east ends at %.2f m, want %.2f", name, walker.At.X, want)
		}
	}
}

func TestAWallOfNoThicknessIsSolid(t *testing.T) {
	l := wadtest.Row(room, room)
	l.Lines[1].Back = nil
	l.Lines = append(l.Lines, wadtest.Line{X1: 128, X2: 128, Y2: 128, Front: &wadtest.Side{Sector: 1, Middle: "WALL"}})
	if w := load(t, l, "MAP01"); w.Sees(middleOf(0).At(1), middleOf(1).At(1)) || w.Sees(middleOf(1).At(1), middleOf(0).At(1)) {
		t.Error("the rooms see each other")
	}
}

func player(w *level.World, at geom.Vec2) level.Body {
	return level.Body{At: at.At(w.Floor(w.SectorAt(at))), Radius: 16 * wad.Unit, Height: 56 * wad.Unit, Step: 24 * wad.Unit}
}

func TestNothingLeaksOutOfFreedoomsLevels(t *testing.T) {
	for name, count := range map[string]int{"freedoom1": 36, "freedoom2": 32, "freedm": 32} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stack, maps := freedoom(t, name)
			if len(maps) != count {
				t.Fatalf("%d levels, want %d", len(maps), count)
			}
			for _, m := range maps {
				loaded, err := stack.Load(m, byNumber)
				if err != nil {
					t.Fatal(err)
				}
				if len(loaded.Missing) > 0 {
					t.Errorf("%s lacks %v", m.Name, loaded.Missing)
				}
				checkSealed(t, m.Name, loaded.Level.AtRest())
			}
		})
	}
}

func freedoom(t testing.TB, name string) (*wad.Stack, []wad.Map) {
	data, err := os.ReadFile(wadtest.Freedoom(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return wadtest.Open(t, data)
}

// checkSealed looks for gaps between sectors, which would be unseen walls, and then sends a ray and
// a walk from each of a thousand places. Both must end in the level, and only a real wall may stop the ray.
func checkSealed(t *testing.T, name string, w *level.World) {
	if i := slices.IndexFunc(w.Walls, func(wall level.Wall) bool { return wall.Beyond == level.None && wall.Flags&level.Sealed == 0 }); i >= 0 {
		t.Errorf("%s: nothing lies beyond the opening at %v", name, w.Walls[i].A)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		sector := random.IntN(len(w.Sectors))
		at := w.Sectors[sector].Centre.Lerp(w.WallsOf(sector)[0].A, 0.9*random.Float64())
		heading, space := geom.Heading(2*math.Pi*random.Float64()), w.Space(sector)
		eye := at.At((space.Floor + space.Ceiling) / 2)
		hit := w.Trace(eye, eye.Add(heading.Scale(3000).At(0)))
		if hit.Surface == level.Nothing || hit.Surface == level.WallFace && hit.Wall == level.None {
			t.Fatalf("%s: the ray from %v towards %v ends in %+v", name, eye, heading, hit)
		}
		if body := player(w, at); w.Fits(body) {
			if end := w.Slide(body, heading.Scale(8)); w.SectorAt(end.At.XY()) == level.None {
				t.Fatalf("%s: the walk from %v towards %v ends outside", name, at, heading)
			}
		}
	}
}

func BenchmarkLoadLargest(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		stack, maps := freedoom(b, "freedoom2")
		b.StartTimer()
		if _, err := stack.Load(maps[11], byNumber); err != nil {
			b.Fatal(err)
		}
	}
}
