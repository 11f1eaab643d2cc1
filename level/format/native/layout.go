package native

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/mapfile"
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

// layer is the rows of a grid or of an overlay.
func (r *reader) layer(v *value) []gridtext.Row {
	rows, err := gridtext.Rows(source.File{Text: cellText(r.text(v))})
	if err != nil {
		r.fail(v, grid.ErrSize.Error())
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
		rows[0].Column += utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	}
	for i := range rows {
		rows[i].Line = first + i
	}
	return rows
}

// layers is the grid and then its overlays, without the indentation that they all share.
func (r *reader) layers() [][]gridtext.Row {
	sheets := [][]gridtext.Row{r.layer(r.top["grid"])}
	switch overlay := r.top["overlay"]; {
	case overlay == nil:
	case overlay.kind != unstable.Array:
		sheets = append(sheets, r.layer(overlay))
	case len(overlay.children) > maxOverlays:
		r.fail(overlay, fmt.Sprintf("more than the limit of %d overlays", maxOverlays))
	default:
		for _, v := range overlay.children {
			sheets = append(sheets, r.layer(v))
		}
	}
	indent := gridtext.IndentOf(slices.Concat(sheets...))
	// A row that is blank on every sheet could only cut the level in two.
	used := map[int]bool{}
	for _, s := range sheets {
		gridtext.Unindent(s, indent)
		for i, written := range s {
			used[i] = used[i] || !written.Blank()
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
	*grid.Grid
	reader *reader
	base   grid.Area
	layers [][]gridtext.Row
	under  []*entry // for each cell, what the grid itself says; nil is rock
	marks  []mark
}

// A mark is an entry that puts something in a cell.
type mark struct {
	*entry
	grid.Spot
	layer int
}

func (r *reader) lay(setting level.Setting, base grid.Area) (*mapfile.Map, error) {
	l := layout{reader: r, base: base, layers: r.layers()}
	if r.err != nil {
		return nil, r.err
	}
	var err error
	if l.Grid, err = grid.New(gridtext.Widest(l.layers[0]), len(l.layers[0])); err != nil {
		return nil, l.faultOn(0, grid.Nowhere, err.Error())
	}
	l.Setting, l.under = setting, make([]*entry, len(l.Cells))
	l.Fault = gridtext.Locator(r.file, l.layers[0])
	for i := range l.layers {
		if err := l.readLayer(i); err != nil {
			return nil, err
		}
	}
	l.borrowRooms()
	if err := l.applyMarks(); err != nil {
		return nil, err
	}
	built, err := l.Compile()
	if err != nil {
		return nil, err
	}
	if world := built.AtRest(); built.SectorAt(built.Start.At) == level.None ||
		!world.Fits(level.Player(built.Start.At.At(world.Floor(built.SectorAt(built.Start.At))))) {
		return nil, l.Fault(l.StartCell, "there is no room for the player at the start")
	}
	summary := fmt.Sprintf("%s, %s, %s, %s", l.Size(), mapfile.Count(grid.CountDoors(built), "door"),
		mapfile.Count(len(built.Things), "thing"), mapfile.Count(len(built.Lights), "light"))
	locate := l.Fault // the Map must not keep the whole layout
	return &mapfile.Map{
		Level: built, Summary: summary, Warnings: r.warnings, Files: append(r.files, r.needs...),
		Fault: func(at geom.Vec2, cause string) error { return locate(grid.SpotAt(at), cause) },
	}, nil
}

func (l *layout) faultOn(sheet int, at grid.Spot, cause string) error {
	return gridtext.Locator(l.reader.file, l.layers[sheet])(at, cause)
}

func (l *layout) readLayer(sheet int) error {
	known, rooms := map[rune]*entry{}, map[*entry]*grid.Area{}
	for row, written := range l.layers[sheet] {
		s := grid.Spot{Col: -1, Row: row}
		for _, char := range written.Text {
			s.Col++
			if known[char] == nil {
				known[char] = l.reader.entry(string(char))
			}
			switch e := known[char]; {
			case char == '\t':
				return l.faultOn(sheet, s, gridtext.AmbiguousTab)
			case e == nil:
				return l.faultOn(sheet, s, source.Quote(string(char))+" is not in the legend")
			case sheet == 0:
				if e.isRoom && rooms[e] == nil {
					rooms[e] = l.roomOf(e)
				}
				l.under[l.Index(s)] = e
				l.Set(s, grid.Cell{Area: rooms[e], Faces: e.faces})
				if e.isRoom && rooms[e].Ceiling <= rooms[e].Floor {
					return l.faultOn(sheet, s, lowCeiling(rooms[e]))
				}
				if !e.solid && (!e.isRoom || e.places()) {
					l.marks = append(l.marks, mark{e, s, sheet})
				}
			case e.solid || e.isRoom && !e.places() || l.Contains(s) && l.under[l.Index(s)] == e:
			case !l.Contains(s) || l.under[l.Index(s)] == nil || l.under[l.Index(s)].solid:
				return l.faultOn(sheet, s, source.Quote(string(char))+" lies over a wall of the grid")
			case len(l.marks) > grid.MaxCells+grid.MaxThings:
				return l.faultOn(sheet, s, grid.TooManyThings())
			default:
				l.marks = append(l.marks, mark{e, s, sheet})
			}
		}
	}
	return l.reader.err
}

func lowCeiling(r *grid.Area) string {
	return fmt.Sprintf("the ceiling here (%g) is not above the floor (%g)", r.Ceiling, r.Floor)
}

func (l *layout) roomOf(e *entry) *grid.Area {
	r := l.base
	if e.change(&r); r.Ambient.R < 0 {
		if r.Ambient = grid.Grey(0.68); r.Outdoors {
			r.Ambient = grid.Grey(0.8)
		}
	}
	return l.Intern(r)
}

// borrowRooms spreads rooms, a cell at a time, into the cells that have none of their own. They
// never cross stairs or a lift, and cross a door only to where nothing else has come.
func (l *layout) borrowRooms() {
	spreads := func(s grid.Spot, pastDoors bool) bool {
		ft := grid.Cell{Feature: &l.under[l.Index(s)].feature}
		return (pastDoors || !ft.IsDivider()) && ft.Shape() != grid.Stairs && ft.Shape() != grid.Lift
	}
	waiting := func(s grid.Spot) bool {
		return l.Contains(s) && l.At(s).Area == nil && l.under[l.Index(s)] != nil && !l.under[l.Index(s)].solid
	}
	queued := make([]bool, len(l.Cells))
	for _, pastDoors := range [...]bool{false, true} {
		lends := func(s grid.Spot) bool { return l.At(s).Area != nil && spreads(s, pastDoors) }
		var wave []grid.Spot
		for _, m := range l.marks {
			wave = append(wave, m.Spot)
		}
		for len(wave) > 0 {
			var filled []grid.Spot
			var chosen []*grid.Area
			for _, s := range wave {
				if !waiting(s) || queued[l.Index(s)] {
					continue
				}
				if r := l.commonest(s, lends); r != nil {
					filled, chosen, queued[l.Index(s)] = append(filled, s), append(chosen, r), true
				}
			}
			wave = wave[:0]
			for i, s := range filled {
				l.Cells[l.Index(s)].Area = chosen[i]
				wave = append(wave, s.Step(grid.East), s.Step(grid.North), s.Step(grid.West), s.Step(grid.South))
			}
		}
	}
	otherwise := l.roomOf(l.reader.entry("."))
	for _, m := range l.marks {
		if waiting(m.Spot) {
			l.Cells[l.Index(m.Spot)].Area = otherwise
		}
	}
}

// commonest is the room that most of a cell's neighbours have; in a tie, the lowest.
func (l *layout) commonest(s grid.Spot, lends func(grid.Spot) bool) (best *grid.Area) {
	most := 0
	for d := range grid.Directions {
		if !lends(s.Step(d)) {
			continue
		}
		r, votes := l.At(s.Step(d)).Area, 0
		for other := range grid.Directions {
			if next := s.Step(other); l.At(next).Area == r && lends(next) {
				votes += 3
			}
			if l.At(s.Step(other).Step(other.Left())).Area == r {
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
		here := &l.Cells[l.Index(m.Spot)]
		if m.feature.Shape != "" {
			here.Feature = &m.feature
		}
		if len(m.changes) > 0 && !m.isRoom && m.feature.Shape != grid.Stairs && m.feature.Shape != grid.Lift {
			changed := *here.Area
			changed.Original = here.Area.Base()
			m.change(&changed)
			if here.Area = l.Intern(changed); here.Area.Ceiling <= here.Area.Floor {
				return l.faultOn(m.layer, m.Spot, lowCeiling(here.Area))
			}
		}
	}
	for _, m := range l.marks {
		at := m.Centre().Add(m.offset.XY())
		if m.start.Len() > 0 {
			if started {
				return l.faultOn(m.layer, m.Spot, "a second start; a level has one")
			}
			started = true
			l.StartAt(m.Spot, m.start.Angle())
			l.Start.At = at
		}
		if thing := m.thing; thing.Kind != "" {
			outlook, _ := l.LongestView(m.Spot)
			thing.At, thing.Z, thing.Angle = at, m.offset.Z, cmp.Or(m.facing, outlook.Vector()).Angle()
			l.Things = append(l.Things, thing)
		}
		if light, ok := m.lamp(at); ok {
			l.Lamps = append(l.Lamps, light)
		}
		if max(len(l.Things), len(l.Lamps)) > grid.MaxThings {
			return l.faultOn(m.layer, m.Spot, grid.TooManyThings())
		}
	}
	if !started {
		return l.Fault(grid.Nowhere, "the grid has no start; mark one with ^, >, v or <")
	}
	return nil
}
