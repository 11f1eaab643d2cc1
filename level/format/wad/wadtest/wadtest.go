// Package wadtest writes and opens small WADs for tests. Lengths are Doom's map units.
package wadtest

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cellblock/level/format/wad"
)

// Open reads an IWAD that is known to be sound, and lists its levels.
func Open(t testing.TB, data []byte) (*wad.Stack, []wad.Map) {
	t.Helper()
	file, err := wad.Read("test.wad", bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	stack, err := wad.NewStack(file)
	if err != nil {
		t.Fatal(err)
	}
	maps, err := file.Maps()
	if err != nil {
		t.Fatal(err)
	}
	return stack, maps
}

// A Lump is a named run of bytes.
type Lump struct {
	Name string
	Data []byte
}

// File is a whole WAD, whose kind is "IWAD" or "PWAD".
func File(kind string, lumps ...Lump) []byte {
	var body, directory []byte
	for _, l := range lumps {
		directory = slices.Concat(directory, longs(12+len(body), len(l.Data)), name(l.Name))
		body = append(body, l.Data...)
	}
	return slices.Concat([]byte(kind), longs(len(lumps), 12+len(body)), body, directory)
}

func name(s string) []byte { return append([]byte(s), make([]byte, 8)...)[:8] }

func shorts(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}

func longs(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(v))
	}
	return b
}

// The colours of the palette in Art.
const (
	Grey = iota
	Red
	Green
	Blue
)

// Picture is a sprite or a patch whose left and right halves have two colours. It stands on the middle of its foot.
func Picture(width, height int, left, right byte) []byte {
	header, columns := shorts(width, height, width/2, height), []byte{}
	for x := range width {
		color := []byte{left, right}[2*x/width]
		header = append(header, longs(8+4*width+len(columns))...)
		columns = slices.Concat(columns, []byte{0, byte(height), 0}, bytes.Repeat([]byte{color}, height), []byte{0, 0xff})
	}
	return append(header, columns...)
}

// Art is the least that an IWAD has, and sprites besides. Its textures are 64 square: WALL is grey,
// HALVES red then green, SW1 red, SW2 green and SKY1 blue. Its flats are FLAT, and NUKAGE1 to 3.
func Art(sprites ...Lump) []Lump {
	lumps := []Lump{{"PLAYPAL", append([]byte{128, 128, 128, 255, 0, 0, 0, 255, 0, 0, 0, 255}, make([]byte, 756)...)}}
	textures := []struct {
		name        string
		left, right byte
	}{{"WALL", Grey, Grey}, {"HALVES", Red, Green}, {"SW1", Red, Red}, {"SW2", Green, Green}, {"SKY1", Blue, Blue}}
	names, offsets, records := longs(len(textures)), longs(len(textures)), []byte{}
	for i, t := range textures {
		lumps, names = append(lumps, Lump{"P" + t.name, Picture(64, 64, t.left, t.right)}), append(names, name("P"+t.name)...)
		offsets = append(offsets, longs(4+4*len(textures)+len(records))...)
		records = slices.Concat(records, name(t.name), shorts(0, 0, 64, 64, 0, 0, 1, 0, 0, i, 0, 0))
	}
	lumps = append(lumps, Lump{"PNAMES", names}, Lump{"TEXTURE1", append(offsets, records...)}, Lump{Name: "F_START"})
	for color, flat := range []string{"FLAT", "NUKAGE1", "NUKAGE2", "NUKAGE3"} {
		lumps = append(lumps, Lump{flat, bytes.Repeat([]byte{byte(color)}, 4096)})
	}
	return slices.Concat(lumps, []Lump{{Name: "F_END"}, {Name: "S_START"}}, sprites, []Lump{{Name: "S_END"}})
}

// A Level is what a level's lumps hold.
type Level struct {
	Sectors []Sector
	Lines   []Line
	Things  []Thing
}

// A Sector has the flat FLAT wherever it names none.
type Sector struct {
	Floor, Ceiling         int
	FloorFlat, CeilingFlat string
	Light, Special, Tag    int
}

// A Line has its front on the right. Either side may be nil.
type Line struct {
	X1, Y1, X2, Y2      int
	Flags, Special, Tag int
	Front, Back         *Side
}

// A Side belongs to a sector, by its index.
type Side struct {
	Sector               int
	X, Y                 int
	Upper, Lower, Middle string
}

// A Thing is there at every skill.
type Thing struct{ X, Y, Angle, Number int }

// RoomSide is the length of each side of the rooms in a Row.
const RoomSide = 128

// Row is a line of square rooms running east from the origin, with a player in the first, facing east.
// Lines[i] is the west side of room i. Those between rooms face west; the last of them, the east wall, does too.
func Row(rooms ...Sector) *Level {
	l := &Level{Sectors: rooms, Things: []Thing{{RoomSide / 2, RoomSide / 2, 0, 1}}}
	wall := func(sector int) *Side { return &Side{Sector: sector, Middle: "WALL"} }
	opening := func(sector int) *Side { return &Side{Sector: sector, Upper: "WALL", Lower: "WALL"} }
	l.Lines = append(l.Lines, Line{Y2: RoomSide, Front: wall(0)})
	for i := 1; i < len(rooms); i++ {
		l.Lines = append(l.Lines, Line{X1: i * RoomSide, Y1: RoomSide, X2: i * RoomSide, Flags: 4, Front: opening(i - 1), Back: opening(i)})
	}
	l.Lines = append(l.Lines, Line{X1: len(rooms) * RoomSide, Y1: RoomSide, X2: len(rooms) * RoomSide, Front: wall(len(rooms) - 1)})
	for i := range rooms {
		west, east := i*RoomSide, (i+1)*RoomSide
		l.Lines = append(l.Lines, Line{X1: west, Y1: RoomSide, X2: east, Y2: RoomSide, Front: wall(i)}, Line{X1: east, X2: west, Front: wall(i)})
	}
	return l
}

// Lumps is the level under a name such as "E1M1".
func (l *Level) Lumps(marker string) []Lump {
	var vertexes, lines, sides, sectors, things []byte
	or := func(s, otherwise string) []byte {
		if s == "" {
			return name(otherwise)
		}
		return name(s)
	}
	side := func(s *Side) int {
		if s == nil {
			return 0xffff
		}
		sides = append(sides, slices.Concat(shorts(s.X, s.Y), or(s.Upper, "-"), or(s.Lower, "-"), or(s.Middle, "-"), shorts(s.Sector))...)
		return len(sides)/30 - 1
	}
	for i, n := range l.Lines {
		vertexes = append(vertexes, shorts(n.X1, n.Y1, n.X2, n.Y2)...)
		lines = append(lines, shorts(2*i, 2*i+1, n.Flags, n.Special, n.Tag, side(n.Front), side(n.Back))...)
	}
	for _, s := range l.Sectors {
		sectors = slices.Concat(sectors, shorts(s.Floor, s.Ceiling), or(s.FloorFlat, "FLAT"), or(s.CeilingFlat, "FLAT"), shorts(s.Light, s.Special, s.Tag))
	}
	for _, t := range l.Things {
		things = append(things, shorts(t.X, t.Y, t.Angle, t.Number, 7)...)
	}
	return []Lump{{Name: marker}, {"THINGS", things}, {"LINEDEFS", lines}, {"SIDEDEFS", sides}, {"VERTEXES", vertexes}, {"SECTORS", sectors}}
}

// Freedoom is the path of "freedoom1", "freedoom2" or "freedm" as Debian installs them. If it is
// not there the test is skipped, or under CI fails.
func Freedoom(t testing.TB, which string) string {
	t.Helper()
	path := filepath.Join("/usr/share/games/doom", which+".wad")
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("the freedoom and freedm packages are not installed: ", err)
	}
	return path
}
