package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/source"
)

const maxOverlays = 8

// cellText drops the marks that editors add after symbols, which take no cell of their own.
func cellText(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, s)
}

// sheet is the rows of a grid or of an overlay.
func (r *ownReader) sheet(v *value) []row {
	rows, err := rowsOf(source.File{Text: cellText(r.text(v))})
	if err != nil {
		r.fail(v, errGridSize.Error())
		return nil
	}
	// TOML drops a line break right after the quotes; spaces there must not make it a row.
	first := r.line(v.raw)
	opening, _, _ := strings.Cut(r.file.Text[v.raw:], "\n")
	if rest := strings.TrimLeft(opening, `'"`); strings.TrimSpace(rest) == "" {
		if first++; rest != "" {
			rows = rows[1:]
		}
	} else {
		before := r.file.Text[:v.raw+len(opening)-len(rest)]
		rows[0].column += utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	}
	for i := range rows {
		rows[i].line = first + i
	}
	return rows
}

// sheets is the grid and then its overlays, without the indentation that they all share.
func (r *ownReader) sheets() [][]row {
	sheets := [][]row{r.sheet(r.top["grid"])}
	switch overlay := r.top["overlay"]; {
	case overlay == nil:
	case overlay.kind != unstable.Array:
		sheets = append(sheets, r.sheet(overlay))
	case len(overlay.children) > maxOverlays:
		r.fail(overlay, fmt.Sprintf("more than the limit of %d overlays", maxOverlays))
	default:
		for _, v := range overlay.children {
			sheets = append(sheets, r.sheet(v))
		}
	}
	indent := indentOf(slices.Concat(sheets...))
	// A row that is blank on every sheet could only cut the level in two.
	used := map[int]bool{}
	for _, s := range sheets {
		unindent(s, indent)
		for i, written := range s {
			used[i] = used[i] || !written.blank()
		}
	}
	for i, s := range sheets {
		sheets[i] = nil
		for j, written := range s {
			if used[j] {
				sheets[i] = append(sheets[i], written)
			}
		}
	}
	return sheets
}

// A layout is our own format's grid while it is being filled in.
type layout struct {
	*grid
	reader *ownReader
	base   room
	sheets [][]row
	under  []*entry // for each cell, what the grid itself says; nil is rock
	marks  []mark
}

// A mark is an entry that puts something in a cell.
type mark struct {
	*entry
	spot
	sheet int
}

func (r *ownReader) lay(setting level.Setting, base room) (*Map, error) {
	l := layout{reader: r, base: base, sheets: r.sheets()}
	if r.err != nil {
		return nil, r.err
	}
	var err error
	if l.grid, err = newGrid(widest(l.sheets[0]), len(l.sheets[0])); err != nil {
		return nil, l.faultOn(0, nowhere, err.Error())
	}
	l.Setting, l.under = setting, make([]*entry, len(l.cells))
	l.fault = locator(r.file, l.sheets[0])
	for i := range l.sheets {
		if err := l.readSheet(i); err != nil {
			return nil, err
		}
	}
	l.borrowRooms()
	if err := l.applyMarks(); err != nil {
		return nil, err
	}
	built, err := l.compile()
	if err != nil {
		return nil, err
	}
	if world := built.AtRest(); built.SectorAt(built.Start.At) == level.None ||
		!world.Fits(level.Player(built.Start.At.At(world.Floor(built.SectorAt(built.Start.At))))) {
		return nil, l.fault(l.start, "there is no room for the player at the start")
	}
	summary := fmt.Sprintf("%s, %s, %s, %s", l.size(), counted(doorsIn(built), "door"),
		counted(len(built.Things), "thing"), counted(len(built.Lights), "light"))
	locate := l.fault // the Map must not keep the whole layout
	return &Map{
		Level: built, Summary: summary, Warnings: r.warnings, Files: append(r.files, r.needs...),
		Fault: func(at geom.Vec2, cause string) error { return locate(spotAt(at), cause) },
	}, nil
}

func (l *layout) faultOn(sheet int, at spot, cause string) error {
	return locator(l.reader.file, l.sheets[sheet])(at, cause)
}

func (l *layout) readSheet(sheet int) error {
	known, rooms := map[rune]*entry{}, map[*entry]*room{}
	for row, written := range l.sheets[sheet] {
		s := spot{-1, row}
		for _, char := range written.text {
			s.col++
			if known[char] == nil {
				known[char] = l.reader.entry(string(char))
			}
			switch e := known[char]; {
			case char == '\t':
				return l.faultOn(sheet, s, tabInDoubt)
			case e == nil:
				return l.faultOn(sheet, s, source.Quote(string(char))+" is not in the legend")
			case sheet == 0:
				if e.isRoom && rooms[e] == nil {
					rooms[e] = l.roomOf(e)
				}
				l.under[l.index(s)] = e
				l.set(s, cell{room: rooms[e], faces: e.faces})
				if e.isRoom && rooms[e].Ceiling <= rooms[e].Floor {
					return l.faultOn(sheet, s, lowCeiling(rooms[e]))
				}
				if !e.solid && (!e.isRoom || e.places()) {
					l.marks = append(l.marks, mark{e, s, sheet})
				}
			case e.solid || e.isRoom && !e.places() || l.holds(s) && l.under[l.index(s)] == e:
			case !l.holds(s) || l.under[l.index(s)] == nil || l.under[l.index(s)].solid:
				return l.faultOn(sheet, s, source.Quote(string(char))+" lies over a wall of the grid")
			case len(l.marks) > maxCells+maxThings:
				return l.faultOn(sheet, s, tooManyThings())
			default:
				l.marks = append(l.marks, mark{e, s, sheet})
			}
		}
	}
	return l.reader.err
}

func lowCeiling(r *room) string {
	return fmt.Sprintf("the ceiling here (%g) is not above the floor (%g)", r.Ceiling, r.Floor)
}

func (l *layout) roomOf(e *entry) *room {
	r := l.base
	if e.change(&r); r.Ambient.R < 0 {
		if r.Ambient = grey(0.68); r.Outdoors {
			r.Ambient = grey(0.8)
		}
	}
	return l.shared(r)
}

// borrowRooms spreads rooms, a cell at a time, into the cells that have none of their own. They
// never cross stairs or a lift, and cross a door only to where nothing else has come.
func (l *layout) borrowRooms() {
	spreads := func(s spot, pastDoors bool) bool {
		ft := cell{feature: &l.under[l.index(s)].feature}
		return (pastDoors || !ft.divides()) && ft.shape() != stairs && ft.shape() != lift
	}
	waiting := func(s spot) bool {
		return l.holds(s) && l.at(s).room == nil && l.under[l.index(s)] != nil && !l.under[l.index(s)].solid
	}
	queued := make([]bool, len(l.cells))
	for _, pastDoors := range [...]bool{false, true} {
		lends := func(s spot) bool { return l.at(s).room != nil && spreads(s, pastDoors) }
		var wave []spot
		for _, m := range l.marks {
			wave = append(wave, m.spot)
		}
		for len(wave) > 0 {
			var filled []spot
			var chosen []*room
			for _, s := range wave {
				if !waiting(s) || queued[l.index(s)] {
					continue
				}
				if r := l.commonest(s, lends); r != nil {
					filled, chosen, queued[l.index(s)] = append(filled, s), append(chosen, r), true
				}
			}
			wave = wave[:0]
			for i, s := range filled {
				l.cells[l.index(s)].room = chosen[i]
				wave = append(wave, s.step(east), s.step(north), s.step(west), s.step(south))
			}
		}
	}
	otherwise := l.roomOf(l.reader.entry("."))
	for _, m := range l.marks {
		if waiting(m.spot) {
			l.cells[l.index(m.spot)].room = otherwise
		}
	}
}

// commonest is the room that most of a cell's neighbours have; in a tie, the lowest.
func (l *layout) commonest(s spot, lends func(spot) bool) (best *room) {
	most := 0
	for d := range directions {
		if !lends(s.step(d)) {
			continue
		}
		r, votes := l.at(s.step(d)).room, 0
		for other := range directions {
			if next := s.step(other); l.at(next).room == r && lends(next) {
				votes += 3
			}
			if l.at(s.step(other).step(other.left())).room == r {
				votes++
			}
		}
		if votes > most || votes == most && r.Floor < best.Floor {
			best, most = r, votes
		}
	}
	return best
}

func (l *layout) applyMarks() error {
	started := false
	for _, m := range l.marks {
		here := &l.cells[l.index(m.spot)]
		if m.feature.shape != "" {
			here.feature = &m.feature
		}
		if len(m.changes) > 0 && !m.isRoom && m.feature.shape != stairs && m.feature.shape != lift {
			changed := *here.room
			changed.plain = here.room.unchanged()
			m.change(&changed)
			if here.room = l.shared(changed); here.room.Ceiling <= here.room.Floor {
				return l.faultOn(m.sheet, m.spot, lowCeiling(here.room))
			}
		}
	}
	for _, m := range l.marks {
		at := m.centre().Add(m.offset.XY())
		if m.start.Len() > 0 {
			if started {
				return l.faultOn(m.sheet, m.spot, "a second start; a level has one")
			}
			started = true
			l.startAt(m.spot, m.start.Angle())
			l.Start.At = at
		}
		if thing := m.thing; thing.Kind != "" {
			outlook, _ := l.outlook(m.spot)
			thing.At, thing.Z, thing.Angle = at, m.offset.Z, cmp.Or(m.facing, outlook.vector()).Angle()
			l.things = append(l.things, thing)
		}
		if light, ok := m.lamp(at); ok {
			l.lamps = append(l.lamps, light)
		}
		if max(len(l.things), len(l.lamps)) > maxThings {
			return l.faultOn(m.sheet, m.spot, tooManyThings())
		}
	}
	if !started {
		return l.fault(nowhere, "the grid has no start; mark one with ^, >, v or <")
	}
	return nil
}
