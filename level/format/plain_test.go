package format

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/plain"
	"cellblock/level/source"
)

// plainForms are ways of writing one grid.
func plainForms() []string {
	return []string{
		"1121\n1003\n1001\n1111",
		"1121\n1  3\n1  1\n1111",
		"1121\n1\t\t3\n1\t\t1\n1111",
		"Maze one\n========\n1121\n1003\n1001\n1111",
		"Maze one\n-----\n1121\n1003\n1001\n1111",
		"4x4\n1121\n1..3\n1..1\n1111",
		"4\n4\n1 1 2 1\n1 0 0 3\n1 0 0 1\n1 1 1 1",
		" 1  1  2  1\n 1  0  0  3\n 1  0  0  1\n 1  1  1  1",
		"1\t1\t2\t1\n1\t0\t0\t3\n1\t0\t0\t1\n1\t1\t1\t1",
		"sep=;\n1;1;2;1;;\n1;0;0;3;;\n;;;;;\n1;0;0;1;;\n1;1;1;1;;",
		`"1","1","2","1"` + "\n" + `"1","0","0","3"` + "\n" + `"1","0","0","1"` + "\n" + `"1","1","1","1"`,
		"{\n1,1,2,1,\n1,0,0,3,\n1,0,0,1,\n1,1,1,1,\n};",
		"int map[] = {1,1,2,1,1,0,0,3,1,0,0,1,1,1,1,1};",
		"#define SIDE 4\nint worldMap[SIDE][4]= // the map\n{\n {1,1,2,1}, /* north, 9 */\n {1,0,0,3},\n {1,0,0,1},\n {1,1,1,1}\n};\nint at[] = {2, 2};",
		`{"name": "yard", "map": [[1,1,2,1],[1,0,0,3],[1,0,0,1],[1,1,1,1]]}`,
		"[\n [\n" + strings.NewReplacer(",", ",\n  ", ";", "\n ],\n [\n").Replace("1,1,2,1;1,0,0,3;1,0,0,1;1,1,1,1") + "\n ]\n]",
		"_ = False\nmini_map = [\n [1, 1, 2, 1],\n [1, _, _, 3],\n [1, _, _, 1],\n [1, 1, 1, 1],\n]",
		"1,1,2,1\n1,,,3\n1,,,1\n1,1,1,1",
		",,,,\n,1,1,2,1,\n,1,0,0,3,\n,1,0,0,1,\n,1,1,1,1,",
		"My yard,,,\n1,1,2,1\n1,0,0,3\n1,0,0,1\n1,1,1,1\nDrawn on Monday",
		"rows = [\n\"1121\",\n\"1003\",\n\"1001\",\n\"1111\"]",
		"1\t1\t2\t1\n1\t\t\t3\n1\t\t\t1\n1\t1\t1\t1",
		"1,1,2,1\n1,-1,-1,3\n1,-1,-1,1\n1,1,1,1",
		"m = [[1,1,2,1],[1,0,0,3],[1,0,0,1],[1,1,1,1]]\nturns = [[0,1],[1,0],[0,-1],[-1,0]]\nfill(1, 2, 3)\nfill(4, 5, 6)\nfill(7, 8, 9)\n" +
			"inks = [\n'#808080',\n'#404040',\n'#202020']",
		"{1,1,2,1},\n{1,0,0,3},\n{1,0,0,1},\n{1,1,1,1}",
		"MAP = ((1,1,2,1),\n (1,0,0,3),  # the hall\n (1,0,0,1),\n (1,1,1,1))",
		"char map[4][4] = {{'1','1','2','1'},\n{'1',' ',' ','3'},\n{'1',' ',' ','1'},\n{'1','1','1','1'}};",
		"wstring map;\nmap += L\"1121\";\nmap += L\"1  3\";\nmap += L\"1  1\";\nmap += L\"1111\";",
	}
}

func TestPlainGridsInEveryForm(t *testing.T) {
	want := readGrid(t, "a", plainForms()[0])
	if north, east := wallSeen(want.Level, grid.Spot{Col: 2, Row: 1}, grid.North), wallSeen(want.Level, grid.Spot{Col: 2, Row: 1}, grid.East); north != "stone" || east != "slate" {
		t.Errorf("north is %s and east %s, want walls 2 and 3", north, east)
	}
	for _, text := range plainForms() {
		t.Run("", func(t *testing.T) {
			if got := readGrid(t, "a", text); appearance(got.Level) != appearance(want.Level) || got.Warnings != nil {
				t.Errorf("%q is read as %s, with warnings %v", text, got.Summary, got.Warnings)
			}
		})
	}
}

func TestPlainStart(t *testing.T) {
	for text, want := range map[string]string{
		"#####\n#.p.#\n##.##\n##.##\n#####":                     "col 2 row 1 facing south",
		"#####\n#.<.#\n##.##\n##.##\n#####":                     "col 2 row 1 facing west",
		"#######\n#.#...#\n###.###\n#######":                    "col 5 row 1 facing west",
		"+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+":                     "col 1 row 1 facing east",
		"#####\n#...#####\n#.......#\n#...#####\n#####":         "col 1 row 2 facing east",
		"      ###\n      #.#\n#######.#\n#.......#\n#########": "col 7 row 3 facing west",
	} {
		if got := readGrid(t, "a", text).Summary; !strings.HasSuffix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestAWarningAmongCommasHasItsColumn(t *testing.T) {
	if got := readGrid(t, "a", "1, 1, 1, 1\n1, 0, q, 1\n1, 1, 1, 1").Warnings; len(got) != 1 || !strings.HasPrefix(got[0].Error(), "a:2:7: ") {
		t.Error(got)
	}
}

func TestAMazeAtThePitchOfAnAutomapIsAGrid(t *testing.T) {
	if m := readGrid(t, "a", "+---+---+\n| S     |\n+---+   +\n| E     |\n+---+---+\n"); m.Format != "plain grid" || len(m.Level.Things) != 1 {
		t.Error(m.Format, m.Summary)
	}
}

func TestLettersInTheTopWallAreNoTitle(t *testing.T) {
	for _, top := range []string{"#S##E#", "AAAAAA"} {
		if got := readGrid(t, "a", top+"\n#....#\n#....#\n######").Summary; !strings.HasPrefix(got, "6x4") {
			t.Errorf("%s: %s", top, got)
		}
	}
}

func TestBadPlainGrids(t *testing.T) {
	for text, want := range map[string]string{
		"1,1,1\n1,0\n1,1,1":                            "2|2 cells, but the first has 3",
		"1,1,1\n1,0.5,1\n1,1,1":                        "2:3|not a whole number",
		"int m[] = {\n  1,1,1,\n  1,0.5,1,\n  1,1,1};": "3:5|not a whole number",
		"[[1,1,1],\n [1,0.5,1], [1,1,1]]":              "2:5|not a whole number",
		"1,1,1\n1,1e99,1\n1,1,1":                       "2:3|limit",
		"1,1,1\n1,NaN,1\n1,1,1":                        "2:3|not a number",
		"3 4\n1 1 1\n1 0 1\n1 1 1":                     "1|given as 3x4, but the grid is 3x3",
		"####\n#..#\noops here\n####":                  "3|not a row",
		"###\n#D#\n###":                                "1|no open space",
		"###\n###\n###":                                "1|no open space",
		"#########\n#\t.#\n#########":                  "2:2|tab",
		"a = [[1,1,1],[1,0,1],[1,1,1]]\n\nb = {\n1,1,1,\n0,0,1,\n1,1,1}":   "1|2 arrays could be the map, on lines 1, 4",
		"1,1,1,1\n1,0,-1,1\n1,1,1,1":                                       "2|either -1 (line 2) or 0 (line 2)",
		"n/a,1,1,1\n1,0,0,1\n1,1,1,1":                                      `1:1|"n/a" is not a number`,
		"1,1,1,1\n1,0,0,1\n1,1,1,wall":                                     `3:7|"wall" is not a number`,
		"[[1,1,1],\n[1,0,1],\n[1,0,1],\n[1,wall,1]]":                       `4:4|"wall" is not a number`,
		"##EXIT##\n#......#\n########":                                     "1|not a row",
		`{"layers": [{"type": "tilelayer", "data": [1,1,1,1,0,1,1,1,1]}]}`: "1|export its layer of walls as CSV",
		"( )--( )\n |\n(*)--( )":                                           "1:1|another MUD's style",
		"1,1,1,1,1,0,0,1,1,1,1,1":                                          "1|no square",
	} {
		wantRefusal(t, "a.txt", text, want)
	}
}

func TestGridsCompileToExactlyTheirCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(3, 20).Draw(t, "width")
		rows := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("......12")), width, width, -1), 3, 20).Draw(t, "rows")
		rows[0] = "." + rows[0][1:]
		file := source.File{Text: strings.Join(rows, "\n")}
		m, err := plain.Read(file)
		if err != nil {
			t.Fatal(err)
		}
		lines, _ := gridtext.Rows(file)
		chars := gridtext.CharsOf(lines)
		for s := range (&grid.Grid{Cols: width, Rows: len(rows)}).Spots() {
			if open := m.Level.SectorAt(s.Centre()) != level.None; open != (chars.At(s) == '.') {
				t.Fatalf("%v is open: %v", s, open)
			}
			for d := range grid.Directions {
				want := map[rune]string{'1': "brick", '2': "stone", ' ': "rubble"}[chars.At(s.Step(d))]
				if chars.At(s) == '.' && want != "" && wallSeen(m.Level, s, d) != want {
					t.Fatalf("from %v towards %v: got %s, want %s", s, d, wallSeen(m.Level, s, d), want)
				}
			}
		}
	})
}

func TestZeroIsWallWhereItLiesRoundTheEdge(t *testing.T) {
	for _, text := range []string{"00010\n0   0\n0 0 2\n00000", "0,0,0,1,0\n0,-1,-1,-1,0\n0,-1,0,-1,2\n0,0,0,0,0"} {
		l := readGrid(t, "a", text).Level
		if l.SectorAt(grid.Spot{Col: 2, Row: 2}.Centre()) != level.None || l.SectorAt(grid.Spot{Col: 2, Row: 1}.Centre()) == level.None {
			t.Errorf("%q has floor and wall the wrong way round", text)
		}
	}
}

func TestAnEmptyRowIsFloorWhereEmptyCellsAre(t *testing.T) {
	if got := readGrid(t, "a.csv", "1,1,1,1\n1,,,1\n,,,\n1,1,1,1\n,,,").Summary; !strings.HasPrefix(got, "4x4") {
		t.Error(got)
	}
}

func TestAnUnknownStyleIsRemarkedOn(t *testing.T) {
	if got := fmt.Sprint(readGrid(t, "a", "O---O---O\n|       |\nO---O---O").Warnings); !strings.Contains(got, `a:1:1: "O" has no meaning`) {
		t.Error(got)
	}
}
