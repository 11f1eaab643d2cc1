package ui_test

import (
	"strings"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/ui"
	"cellblock/level/format"
	"cellblock/level/source"
	"cellblock/term/paint"
)

func TestWithoutColourDoorsAndHazardsAreLettered(t *testing.T) {
	for entry, want := range map[string]string{
		`{ shape = "door" }`:                 "D",
		`{ shape = "door", key = "red" }`:    "R",
		`{ shape = "door", key = "blue" }`:   "B",
		`{ shape = "door", key = "yellow" }`: "Y",
		`{ shape = "door", hidden = true }`:  "",
		`{ hazard = 10 }`:                    "~",
		`{ secret = true }`:                  "",
	} {
		m, err := format.Parse(source.File{Path: "test.toml", Text: "version = 1\ngrid = '''\n######\n#>..?.\n######\n'''\n[legend]\n'?' = " + entry})
		if err != nil {
			t.Fatal(err)
		}
		for _, color := range []paint.ColorMode{paint.NoColor, paint.TrueColor} {
			mode, f, got := paint.Mode{Color: color, Glyphs: paint.ASCII}, paint.NewFrame(80, 24), ""
			f.SetScale(mode.Scale())
			ui.Still(f, prison.Cast(), m.Level, m.Level.Start, mode)
			for _, c := range f.Cells() {
				if c.Glyph != paint.Pixels && !strings.ContainsRune(got, c.Glyph) {
					got += string(c.Glyph)
				}
			}
			if color == paint.NoColor && got != want || color != paint.NoColor && got != "" {
				t.Errorf("%s in colours %v is lettered %q, want %q without colour", entry, color, got, want)
			}
		}
	}
}
