package native

import (
	"cmp"
	"fmt"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/mapfile"
	"cellblock/level/geom"
	"cellblock/level/source"
)

// A layout is our own format's grid while it is being filled in.
type layout struct {
	*grid.Grid
	reader *reader
	base   grid.Area
	layers [][]gridtext.Row
	under  []*entry // for each cell, what the grid itself says; nil is rock
	marks  []mark

	placed      []*entry               // in the order of their first cells
	cellsOf     map[*entry][]grid.Spot // all, if it behaves; otherwise the first two
	overlaid    map[*entry]bool        // rooms and walls that an overlay has, to no effect
	sites       []*site
	siteAt      map[placing]*site
	triggers    []level.Trigger
	privateTags int

	soundLegend bool // otherwise heights and starts are in doubt, and nothing is said of them
}

// A mark is an entry that puts something in a cell.
type mark struct {
	*entry
	grid.Spot
	layer int
}

func (r *reader) lay(setting level.Setting, base grid.Area) (*mapfile.Map, error) {
	if r.Root.Get("grid") == nil {
		if r.Len() == 0 { // else it may be there, misspelt or misplaced
			r.Fail(r.Root, "there is no grid = '''...''' before the first [table]")
		}
		return nil, r.Err()
	}
	l := layout{reader: r, base: base, layers: r.layers(), cellsOf: map[*entry][]grid.Spot{}, overlaid: map[*entry]bool{}, siteAt: map[placing]*site{}}
	var err error
	l.Grid, err = grid.New(gridtext.Widest(l.layers[0]), len(l.layers[0]))
	if err != nil {
		l.failOn(0, grid.Nowhere, err.Error())
		return nil, r.Err()
	}
	l.Setting, l.under = setting, make([]*entry, len(l.Cells))
	l.Fault = gridtext.Locator(r.File, l.layers[0])
	l.soundLegend = r.Len() == 0
	for i := range l.layers {
		l.readLayer(i)
	}
	l.Wire, l.Placements = l.wire, r.placements
	l.findSites()
	l.borrowRooms()
	l.applyMarks()
	if r.Len() > 0 {
		return nil, r.Err()
	}
	built, err := l.Compile()
	if err != nil {
		return nil, err
	}
	if !built.AtRest().HoldsPlayer(built.Start.At) {
		return nil, l.Fault(l.StartCell, "there is no room for the player at the start")
	}
	summary := fmt.Sprintf("%s, %s, %s, %s", l.Size(), mapfile.Count(grid.CountDoors(built), "door"),
		mapfile.Count(len(built.Things), "thing"), mapfile.Count(len(built.Lights), "light"))
	locate := l.Fault // the Map must not keep the whole layout
	return &mapfile.Map{
		Level: built, Summary: summary, Warnings: r.loader.Warnings(mapfile.StandInsUsed), Files: r.loader.Files, Remarks: l.remarks(),
		Fault: func(at geom.Vec2, cause string) error { return locate(grid.SpotAt(at), cause) },
	}, nil
}

func (l *layout) failOn(layer int, at grid.Spot, cause string) {
	if !l.reader.Full() {
		l.reader.Add(gridtext.Locator(l.reader.File, l.layers[layer])(at, cause))
	}
}

func (l *layout) readLayer(layer int) {
	known, rooms := map[rune]*entry{}, map[*entry]*grid.Area{}
	for row, written := range l.layers[layer] {
		s := grid.Spot{Col: -1, Row: row}
		for _, char := range written.Text {
			s.Col++
			e, seen := known[char]
			if !seen {
				e = l.entryAt(layer, s, char)
				known[char] = e
			}
			switch {
			case layer == 0:
				if e.isRoom && rooms[e] == nil {
					rooms[e] = l.roomOf(e)
				}
				l.under[l.Index(s)] = e
				l.place(e, s)
				l.Set(s, grid.Cell{Area: rooms[e], Faces: e.faces})
				if !seen && e.isRoom && e.squashes(rooms[e]) && l.soundLegend {
					l.failOn(layer, s, lowCeiling(rooms[e]))
				}
				if !e.solid && (!e.isRoom || e.places()) {
					l.marks = append(l.marks, mark{e, s, layer})
				}
			case l.Contains(s) && l.under[l.Index(s)] == e:
			case e.solid || e.isRoom && !e.places():
				l.overlaid[e] = true
			case !l.Contains(s) || l.under[l.Index(s)] == nil || l.under[l.Index(s)].solid:
				l.failOn(layer, s, source.Quote(string(char))+" lies over a wall of the grid")
			case len(l.marks) > grid.MaxCells+grid.MaxThings:
				l.failOn(layer, s, grid.ErrThings.Error())
				return
			default:
				l.place(e, s)
				l.marks = append(l.marks, mark{e, s, layer})
			}
		}
	}
}

func (l *layout) place(e *entry, s grid.Spot) {
	cells := l.cellsOf[e]
	if cells == nil {
		l.placed = append(l.placed, e)
	}
	if len(cells) < 2 || e.behaves() {
		l.cellsOf[e] = append(cells, s)
	}
}

// squashes reports whether a room lacks height. One that moves may start with none, as a wall.
func (e *entry) squashes(room *grid.Area) bool {
	return room.Ceiling < room.Floor || room.Ceiling == room.Floor && !e.behaves()
}

// facing is the angle of a thing in a cell: as given, or else along the longest open stretch.
func (l *layout) facing(e *entry, s grid.Spot) float64 {
	longest, _ := l.LongestView(s)
	return cmp.Or(e.facing, longest.Vector()).Angle()
}

// entryAt is what a character stands for. Plain floor stands in for one that is unknown.
func (l *layout) entryAt(layer int, s grid.Spot, char rune) *entry {
	e := l.reader.entry(string(char))
	if char == '\t' {
		l.failOn(layer, s, gridtext.AmbiguousTab)
	} else if e == nil {
		l.failOn(layer, s, source.Quote(string(char))+" is not in the legend")
	}
	return cmp.Or(e, &entry{isRoom: true})
}

func lowCeiling(r *grid.Area) string {
	return fmt.Sprintf("the ceiling here (%g) is not above the floor (%g)", r.Ceiling, r.Floor)
}

func (l *layout) roomOf(e *entry) *grid.Area {
	r := l.base
	e.change(&r)
	if r.Ambient.R < 0 {
		r.Ambient = level.Grey(0.68)
		if r.Outdoors {
			r.Ambient = level.Grey(0.8)
		}
	}
	return l.Intern(r)
}

func (l *layout) applyMarks() {
	started := false
	for i := range l.marks {
		m := &l.marks[i]
		here := &l.Cells[l.Index(m.Spot)]
		if s := l.siteAt[placing{m.entry, m.Spot}]; s != nil {
			m.entry = s.entry
			if !m.isRoom || m.layer > 0 {
				claimed := s.claim(*here.Area)
				claimed.Original = here.Area.Base()
				here.Area = l.Intern(claimed)
			}
		}
		if m.feature.Shape != "" {
			here.Feature = &m.feature
		}
		if len(m.changes) > 0 && !m.isRoom && m.feature.Shape != grid.Stairs && m.feature.Shape != grid.Lift {
			changed := *here.Area
			changed.Original = here.Area.Base()
			m.change(&changed)
			here.Area = l.Intern(changed)
			if m.squashes(here.Area) && l.soundLegend {
				l.failOn(m.layer, m.Spot, lowCeiling(here.Area))
			}
		}
	}
	for _, m := range l.marks {
		at := m.Centre().Add(m.offset.XY())
		if m.start.Len() > 0 {
			if started {
				l.failOn(m.layer, m.Spot, "a second start; a level has one")
			}
			started = true
			l.StartAt(m.Spot, m.start.Angle())
			l.Start.At = at
		}
		if thing := m.thing; thing.Kind != "" {
			thing.At, thing.Z, thing.Angle = at, m.offset.Z, l.facing(m.entry, m.Spot)
			l.Things = append(l.Things, thing)
		}
		if light, ok := m.lamp(at); ok {
			l.Lamps = append(l.Lamps, light)
		}
		if max(len(l.Things), len(l.Lamps)) > grid.MaxThings {
			l.failOn(m.layer, m.Spot, grid.ErrThings.Error())
			return
		}
	}
	if !started && l.soundLegend {
		l.failOn(0, grid.Nowhere, "the grid has no start; mark one with ^, >, v or <")
	}
}
