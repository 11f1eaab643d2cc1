package wad

import (
	"cmp"
	"fmt"
	"slices"

	"cellblock/level/geom"
)

// Doom's units.
const (
	// Unit is the length of one map unit, in metres: a player of 56 units is 1.75 m tall.
	Unit = 1.0 / 32
	// Tic is the length of one of Doom's ticks, in seconds.
	Tic = 1.0 / 35
)

// maxRecords bounds each of a level's lists, as the format's 16-bit indices do most of them.
const maxRecords = 1 << 16

// The sizes of records, in bytes.
const vertexSize, sectorSize, sideSize, lineSize, thingSize = 4, 26, 30, 14, 10

// records are a level as the file has it, with indices resolved and lengths in metres.
type records struct {
	lines   []line
	sectors []sector
	things  []thing
}

type sector struct {
	index                  int
	floor, ceiling         float64
	floorFlat, ceilingFlat string
	light, special, tag    int
	lines                  []*line   // those with a side in it, in the file's order
	neighbours             []*sector // across each of those that has two sides
}

type side struct {
	offset               geom.Vec2 // into its textures: right and down
	upper, lower, middle string
	sector               *sector
}

// A line's front is on its right, going from A to B. It has no back if it is a solid wall.
type line struct {
	geom.Segment
	flags, special, tag int
	front, back         *side
}

// The flags of a line.
const (
	blocksAll = 1 << iota
	blocksMonsters
	twoSided
	upperUnpegged
	lowerUnpegged
	secretOnMap
	blocksSound
	offMap
)

type thing struct {
	at                   geom.Vec2
	angle, number, flags int
}

// The flags of a thing.
const (
	onEasy = 1 << iota
	onMedium
	onHard
	ambush
	multiplayerOnly
)

// beyond is the sector across a line from s, or nil.
func (l *line) beyond(s *sector) *sector {
	switch {
	case l.back == nil:
		return nil
	case l.front.sector == s:
		return l.back.sector
	}
	return l.front.sector
}

// each calls visit with every whole record of one of a level's lumps.
func (m Map) each(name string, size int, visit func(index int, record []byte) error) error {
	at := slices.IndexFunc(m.lumps, func(l lump) bool { return l.name == name })
	if at < 0 {
		return m.file.fault(fmt.Sprintf("%s has no lump %s", m.Name, name))
	}
	l := m.lumps[at]
	l.name += " of " + m.Name
	if l.data.Size()/int64(size) > maxRecords {
		return l.fault(fmt.Sprintf("more than the limit of %d records", maxRecords))
	}
	data, err := l.read()
	if err != nil {
		return err
	}
	for i := range len(data) / size {
		if err := visit(i, data[i*size:][:size]); err != nil {
			return l.fault(fmt.Sprintf("record %d %v", i, err))
		}
	}
	return nil
}

func missing(what string, index int) error {
	return fmt.Errorf("names %s %d, which does not exist", what, index)
}

func (m Map) records() (*records, error) {
	r := new(records)
	var corners []geom.Vec2
	var sides []side
	readCorner := func(_ int, b []byte) error {
		corners = append(corners, pair(b))
		return nil
	}
	readSector := func(i int, b []byte) error {
		heights := pair(b)
		r.sectors = append(r.sectors, sector{
			index: i, floor: heights.X, ceiling: heights.Y, floorFlat: nameAt(b, 4), ceilingFlat: nameAt(b, 12),
			light: int16At(b, 20), special: uint16At(b, 22), tag: uint16At(b, 24),
		})
		return nil
	}
	// Editors leave unused sides with no sector, so that is a fault only once a line uses the side.
	readSide := func(_ int, b []byte) error {
		s := side{offset: pair(b), upper: nameAt(b, 4), lower: nameAt(b, 12), middle: nameAt(b, 20)}
		if i := uint16At(b, 28); i < len(r.sectors) {
			s.sector = &r.sectors[i]
		}
		sides = append(sides, s)
		return nil
	}
	readLine := func(_ int, b []byte) error {
		l, err := lineAt(b, corners, sides)
		r.lines = append(r.lines, l)
		return err
	}
	readThing := func(_ int, b []byte) error {
		r.things = append(r.things, thing{pair(b), int16At(b, 4), uint16At(b, 6), uint16At(b, 8)})
		return nil
	}
	err := cmp.Or(
		m.each("VERTEXES", vertexSize, readCorner), m.each("SECTORS", sectorSize, readSector), m.each("SIDEDEFS", sideSize, readSide),
		m.each("LINEDEFS", lineSize, readLine), m.each("THINGS", thingSize, readThing),
	)
	if err != nil {
		return nil, err
	}
	for i := range r.lines {
		l := &r.lines[i]
		if l.front == nil {
			continue
		}
		l.front.sector.add(l)
		if l.back != nil && l.back.sector != l.front.sector {
			l.back.sector.add(l)
		}
	}
	return r, nil
}

func (s *sector) add(l *line) {
	s.lines = append(s.lines, l)
	if other := l.beyond(s); other != nil {
		s.neighbours = append(s.neighbours, other)
	}
}

// pair reads the two lengths with which a record starts.
func pair(b []byte) geom.Vec2 {
	return geom.Vec2{X: float64(int16At(b, 0)) * Unit, Y: float64(int16At(b, 2)) * Unit}
}

// lineAt reads a line. One with only a back is turned round, so a line with no front has no side at all.
func lineAt(b []byte, corners []geom.Vec2, sides []side) (line, error) {
	const noSide = 0xffff
	from, to := uint16At(b, 0), uint16At(b, 2)
	if last := max(from, to); last >= len(corners) {
		return line{}, missing("vertex", last)
	}
	l := line{Segment: geom.Segment{A: corners[from], B: corners[to]}, flags: uint16At(b, 4), special: uint16At(b, 6), tag: uint16At(b, 8)}
	for i, place := range []**side{&l.front, &l.back} {
		switch index := uint16At(b, 10+2*i); {
		case index == noSide:
		case index >= len(sides):
			return line{}, missing("side", index)
		case sides[index].sector == nil:
			return line{}, fmt.Errorf("has side %d, whose sector does not exist", index)
		default:
			*place = &sides[index]
		}
	}
	if l.front == nil {
		l.A, l.B, l.front, l.back = l.B, l.A, l.back, nil
	}
	return l, nil
}
