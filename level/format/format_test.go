package format

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"cellblock/internal/content/prison"
	"cellblock/internal/game/check"
	"cellblock/level"
	"cellblock/level/format/cub"
	"cellblock/level/format/grid"
	"cellblock/level/format/mud"
	"cellblock/level/format/native"
	"cellblock/level/format/plain"
	"cellblock/level/source"
)

func readGrid(t testing.TB, name, text string) *Map {
	t.Helper()
	m, err := Parse(source.Decode(name, []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// wantRefusal checks that the error starts with a place and holds a cause, given as "place|cause".
func wantRefusal(t *testing.T, name, text, want string) {
	t.Helper()
	place, cause, _ := strings.Cut(want, "|")
	_, err := Parse(source.Decode(name, []byte(text)))
	if err == nil || !strings.HasPrefix(err.Error(), name+":"+place+": ") || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want %s:%s: ...%s", err, name, place, cause)
	}
}

// appearance is everything about a level that a picture could show.
func appearance(l *level.Level) string {
	var text strings.Builder
	fmt.Fprintln(&text, l.Start, l.Lights, l.Things)
	for _, s := range l.Sectors {
		fmt.Fprintln(&text, s.Floor, s.Ceiling, s.FloorMaterial.Name, s.Outdoors, s.Ambient)
	}
	for _, w := range l.Walls {
		fmt.Fprintln(&text, w.A, w.B, w.Beyond, w.Panel, w.Lower.Name)
	}
	return text.String()
}

func spaceAt(t *testing.T, l *level.Level, col, row int) *level.Space {
	t.Helper()
	sector := l.SectorAt(grid.Spot{Col: col, Row: row}.Centre())
	if sector == level.None {
		t.Fatalf("column %d, row %d is solid", col, row)
	}
	return l.Sectors[sector].Space
}

// wallSeen names the material that one sees first from the middle of a cell.
func wallSeen(l *level.Level, from grid.Spot, d grid.Direction) string {
	world := l.AtRest()
	eye := from.Centre().At(world.Floor(l.SectorAt(from.Centre())) + 1)
	switch hit := world.Trace(eye, eye.Add(d.Vector().Scale(500).At(0))); hit.Surface {
	case level.PanelFace:
		return l.Panels[hit.Panel].Material.Name
	case level.WallFace:
		return l.Walls[hit.Wall].Lower.Name
	default:
		return ""
	}
}

const redXPM = "/* XPM */\n{\"1 1 1 1\", \". c #ff0000\", \".\"};"

var gridSamples = map[string]string{
	"own.toml":   ownLevel("#######\n#>.+g*#\n#.=U#/#\n#######", "U = { floor = 1 }"),
	"drawn.txt":  "12321\n2   3\n3 1 2\n11111\n",
	"spaced.w3d": "4 3\n1 1 2 1\n1 0 0 3\n1 1 1 1\n",
	"commas.csv": "1,1,2,1\n1,0,0,3\n1,1,1,1\n",
	"scene.cub":  cubHeader + "  111\n11101\n1N021\n11111\n",
	"mud.txt":    mudSample,
	"cave.txt":   " --- ---\n|%#% %!%|\n --- ---\n",
}

func TestSavedFormsOfGridsLookAlike(t *testing.T) {
	everyLine := func(before, after string) func(string) string {
		return func(s string) string {
			return before + strings.ReplaceAll(strings.TrimSuffix(s, "\n"), "\n", after+"\n"+before) + after + "\n"
		}
	}
	forms := map[string]func(string) string{
		"CRLF":                                everyLine("", "\r"),
		"CR":                                  func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"byte order mark":                     func(s string) string { return "\ufeff" + s },
		"no last newline":                     func(s string) string { return strings.TrimRight(s, "\n") },
		"trailing space":                      everyLine("", " \t "),
		"indented":                            everyLine("   ", ""),
		"tab-indented":                        everyLine("\t", ""),
		"blank rows":                          func(s string) string { return "\n\n" + s + "\n\n" },
		"double-spaced":                       everyLine("", "\n"),
		"title":                               func(s string) string { return "My best map, level 1\n\n" + s },
		"short title":                         func(s string) string { return "E1M1\n" + s },
		"title with no word of three letters": func(s string) string { return "A room\n" + s },
		"title in Chinese":                    func(s string) string { return "地下\n" + s },
		"title between rules":                 func(s string) string { return "=== Keep ===\n" + s },
		"underlined title":                    func(s string) string { return "Old Keep\n--------\nSaved 2024-01-02\n" + s },
		"no-break spaces":                     func(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") },
		"code fence":                          func(s string) string { return "```text\n" + s + "```\n" },
		"UTF-16": func(s string) string {
			var data []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
				data = append(data, byte(unit), byte(unit>>8))
			}
			return string(data)
		},
	}
	for name, clean := range gridSamples {
		want := readGrid(t, name, clean)
		for form, save := range forms {
			for _, savedAs := range []string{strings.ToUpper(name), "other.map"} {
				t.Run(name+"/"+form+"/"+savedAs, func(t *testing.T) {
					if got := readGrid(t, savedAs, save(clean)); got.Format != want.Format || appearance(got.Level) != appearance(want.Level) {
						t.Errorf("read as a different level: %s, %s", got.Format, got.Summary)
					}
				})
			}
		}
	}
}

func TestWhatIsNoMapIsRefused(t *testing.T) {
	wantRefusal(t, "a.txt", " \n", "1|empty")
	wantRefusal(t, "a.txt", "Dear reader,\nthis is a letter.\nYours, 1984\n", "1|not a map")
	wantRefusal(t, "a.xpm", redXPM, "1|not a map")
}

func TestGridsBeyondTheLimitsAreRefused(t *testing.T) {
	wide, large := strings.Repeat(strings.Repeat("1", grid.MaxSide+1)+"\n", 3), strings.Repeat(strings.Repeat("1", 1100)+"\n", 1000)
	for _, rows := range []string{wide, large} {
		wantRefusal(t, "a.txt", rows, "1|limit")
		wantRefusal(t, "a.cub", cubHeader+rows, "8|limit")
		wantRefusal(t, "a.toml", ownLevel(rows, ""), "3|limit")
	}
	wantRefusal(t, "a.toml", ownLevel(">", "x = ["+strings.Repeat("1,", 200_000)+"]"), "6|limit")
	wantRefusal(t, "a.toml", ownLevel(strings.Repeat(" ", 6<<20), ""), "1|limit")
	wantRefusal(t, "a.txt", strings.Repeat("[#] ", 1100), "1|limit")
}

func FuzzGridFormats(f *testing.F) {
	for name, text := range gridSamples {
		f.Add(text, uint8(len(name)))
	}
	for _, text := range append(plainForms(), documentedLevels(f)...) {
		f.Add(text, uint8(0))
	}
	f.Add(ownLevel("######\n#>L?|#\n#:UOX#\n#/=\\E#\n#,,+,#", "U = { floor = 2, railing = true }"), uint8(0))
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		// Choosing the reader outright also tries each on what it would not recognise.
		read := []func(source.File) (*Map, error){Parse, native.Read, cub.Read, mud.Read, plain.Read}[choice%5]
		m, err := read(source.Decode(filepath.Join("no", "such", "folder", "at", "all", "map"), []byte(text)))
		if _, placed := errors.AsType[*source.Error](err); err != nil {
			if !placed {
				t.Fatalf("an error without a place: %v", err)
			}
			return
		}
		if m.Format != "backart2" && m.Level.SectorAt(m.Level.Start.At) == level.None {
			t.Fatal("the start is in rock")
		}
		if m.Fault != nil {
			lost := check.Level(prison.Cast(), m.Level).Lost
			for _, goal := range lost {
				_ = m.Fault(goal.At, "") // it must lie in the grid
			}
		}
	})
}

// noise is a walled square in which a share of the cells are wall.
func noise(side int, share float64, wall, floor, start string) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for s := range (&grid.Grid{Cols: side, Rows: side}).Spots() {
		switch {
		case s == grid.Spot{Col: 1, Row: 1}:
			text.WriteString(start)
		case s.Col%(side-1) == 0 || s.Row%(side-1) == 0 || random.Float64() < share:
			text.WriteString(wall)
		default:
			text.WriteString(floor)
		}
		if s.Col == side-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func BenchmarkLoadGrid(b *testing.B) {
	for _, side := range []int{162, 512} {
		for _, c := range [][2]string{
			{"open", noise(side, 0.02, "#", ".", "p")},
			{"noise", noise(side, 0.4, "#", ".", "p")},
			{"commas", noise(side, 0.4, "1,", "0,", "0,")},
			{"cub", cubHeader + noise(side, 0.4, "1", "0", "N")},
			{"own", ownLevel(noise(side, 0.4, "#", ".", "^"), "")},
			{"mud", strings.Repeat(strings.Repeat(" --- -+-    ", side/12)+"\n"+strings.Repeat("|[#] ,!`+{+>", side/12)+"\n", side/4)},
		} {
			b.Run(fmt.Sprintf("%s/%d", c[0], side), func(b *testing.B) {
				for b.Loop() {
					readGrid(b, "map", c[1])
				}
			})
		}
	}
}
