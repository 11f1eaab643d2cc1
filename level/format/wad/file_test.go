package wad_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/testfile"
	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/format/wad/wadtest"
)

var room = wadtest.Sector{Ceiling: 128, Light: 255}

func read(name string, data []byte) (*wad.File, error) {
	return wad.Read(name, bytes.NewReader(data), int64(len(data)))
}

func byNumber(number int) level.Kind { return level.Kind(fmt.Sprint(number)) }

// loadFile loads the first level of a file, laid over an IWAD of wadtest's art.
func loadFile(name string, data []byte) (*wad.Loaded, error) {
	iwad, err := read("art.wad", wadtest.File("IWAD", wadtest.Art()...))
	if err != nil {
		return nil, err
	}
	file, err := read(name, data)
	if err != nil {
		return nil, err
	}
	maps, err := file.Maps()
	if err != nil || len(maps) == 0 {
		return nil, err
	}
	stack, err := wad.NewStack(iwad, file)
	if err != nil {
		return nil, err
	}
	return stack.Load(maps[0], byNumber)
}

func load(t *testing.T, l *wadtest.Level, marker string, more ...wadtest.Lump) *level.World {
	t.Helper()
	loaded, err := loadFile("test.wad", wadtest.File("PWAD", append(l.Lumps(marker), more...)...))
	if err != nil {
		t.Fatal(err)
	}
	return loaded.Level.AtRest()
}

func TestWhatCannotBePlayedIsRefusedByName(t *testing.T) {
	good := wadtest.Row(room).Lumps("MAP01")
	with := func(more ...wadtest.Lump) []byte { return wadtest.File("PWAD", slices.Concat(good, more)...) }
	replacing := func(name string, data []byte) []byte {
		lumps := slices.Clone(good)
		lumps[slices.IndexFunc(lumps, func(l wadtest.Lump) bool { return l.Name == name })].Data = data
		return wadtest.File("PWAD", lumps...)
	}
	heretic := wadtest.Row(wadtest.Sector{Ceiling: 128, FloorFlat: "FLOOR03", CeilingFlat: "FLOOR05"})
	for i := range heretic.Lines {
		heretic.Lines[i].Front.Middle = "SANDSQ2"
	}
	// In each of these the work grows as the square of the lines.
	triggers, fan := wadtest.Row(wadtest.Sector{Ceiling: 128, Tag: 1}), wadtest.Row(room)
	for range 1500 {
		triggers.Lines = append(triggers.Lines, wadtest.Line{X1: 9, X2: 9, Y2: 128, Special: 88, Tag: 1, Front: &wadtest.Side{}, Back: &wadtest.Side{}})
	}
	for i := range 5000 {
		fan.Lines = append(fan.Lines, wadtest.Line{X2: 30000, Y2: 6 * i, Front: &wadtest.Side{}, Back: &wadtest.Side{}})
	}
	whole := with()
	shared := with(wadtest.Lump{Name: "DEHACKED", Data: make([]byte, 1<<20)})
	shared = append(shared, bytes.Repeat(shared[len(shared)-16:], 100)...) // its last entry, again and again
	shared[4] += 100
	for want, data := range map[string][]byte{
		"MAP01 is in Hexen's format":              with(wadtest.Lump{Name: "BEHAVIOR"}),
		"MAP01 is in the UDMF format":             wadtest.File("PWAD", wadtest.Lump{Name: "MAP01"}, wadtest.Lump{Name: "TEXTMAP"}),
		"a WAD for Strife":                        with(wadtest.Lump{Name: "ENDSTRF"}),
		"a WAD for Heretic":                       with(wadtest.Lump{Name: "MUS_E1M1"}),
		"E1M1 is a level for Heretic":             wadtest.File("PWAD", heretic.Lumps("E1M1")...),
		"a WAD for Quake":                         wadtest.File("WAD2"),
		"the limit of 2000000 lines":              wadtest.File("PWAD", triggers.Lumps("MAP01")...),
		"MAP01: too many walls crowd":             wadtest.File("PWAD", fan.Lumps("MAP01")...),
		"the limit of 256 things":                 replacing("THINGS", make([]byte, 10*257)),
		"not a WAD":                               []byte("<!DOCTYPE html>"),
		"share their bytes":                       shared,
		"cut short":                               whole[:len(whole)-5],
		"MAP01 has no lump SECTORS":               wadtest.File("PWAD", good[:len(good)-1]...),
		"LINEDEFS of MAP01: record 0 names verte": replacing("VERTEXES", nil),
		"LINEDEFS of MAP01: record 0 names side":  replacing("SIDEDEFS", nil),
		"THINGS of MAP01: there is no start":      replacing("THINGS", nil),
		"lump PWALL: column 0 runs past its end":  with(wadtest.Lump{Name: "PWALL", Data: wadtest.Picture(2, 64, 0, 0)[:40]}),
		"lump PWALL: a PNG":                       with(wadtest.Lump{Name: "PWALL", Data: []byte("\x89PNG\r\n\x1a\n")}),
		"lump TEXTURE1: it is shorter":            with(wadtest.Lump{Name: "TEXTURE1", Data: []byte{9, 0, 0, 0}}),
		"lump PLAYPAL: it is cut short":           with(wadtest.Lump{Name: "PLAYPAL", Data: []byte{1}}),
	} {
		if _, err := loadFile("test.wad", data); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "test.wad: ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := wad.Read("huge.wad", bytes.NewReader(whole), wad.MaxBytes+1); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("a huge file: got %v", err)
	}
}

func TestAZipIsReadAsTheWADInIt(t *testing.T) {
	pwad := string(wadtest.File("PWAD", wadtest.Row(room, room).Lumps("e1m1")...))
	loaded, err := loadFile("LEVEL.ZIP", testfile.Zip(t, "LEVEL.TXT", "Read me", "__MACOSX/._LEVEL.WAD", "junk", "levels/LEVEL.WAD", pwad))
	if err != nil || loaded.Lines != 7 || loaded.Sectors != 2 || loaded.Things != 1 {
		t.Fatalf("got %+v, %v", loaded, err)
	}
}

func TestExtensionsGetOneWarningThatCountsThem(t *testing.T) {
	l := wadtest.Row(room, wadtest.Sector{Ceiling: 128, Special: 137})
	l.Lines[0].Special, l.Lines[1].Special, l.Lines[2].Special = 242, 0x3c00, 11
	patch := "Patch File for DeHackEd v3.0\r\n# Thing 1\r\nThing 12 (Imp)\r\nHit points = 9\r\n\r\n[CODEPTR]\r\nFrame 5 = Chase\r\n[STRINGS]\r\nHUSTR_1 = level 1: The \\\r\n   Way In\r\n"
	file, err := read("boom.zip", testfile.Zip(t, "a.wad", string(wadtest.File("PWAD", l.Lumps("MAP01")...)), "a.deh", patch))
	if err != nil {
		t.Fatal(err)
	}
	const want = "ignored: 2 lines of Boom types, 1 sector of a Boom type, 2 DeHackEd changes of behaviour"
	if got := file.Extensions(); got == nil || !strings.HasSuffix(got.Error(), want) {
		t.Errorf("got %v", got)
	}
	if maps, _ := file.Maps(); maps[0].Title() != "The Way In" {
		t.Errorf("the title is %q", maps[0].Title())
	}
}

func FuzzRead(f *testing.F) {
	l := wadtest.Row(room, wadtest.Sector{Tag: 1, Special: 10}, room)
	l.Lines[0].Special, l.Lines[0].Tag, l.Lines[1].Special = 7, 1, 1
	f.Add(wadtest.File("PWAD", l.Lumps("E1M8")...))
	f.Add(wadtest.File("PWAD", slices.Concat(l.Lumps("MAP01"), wadtest.Art()[:8], []wadtest.Lump{{Name: "DEHACKED", Data: []byte("[STRINGS]\nHUSTR_1 = a")}})...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if loaded, err := loadFile("fuzz.wad", data); err == nil && loaded != nil && len(loaded.Level.Sectors) == 0 {
			t.Error("a level with no sectors")
		}
	})
}
