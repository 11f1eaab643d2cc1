package mud

import (
	"slices"
	"strings"

	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/source"
)

// An automap's pitch, in characters.
const pitchCols, pitchRows = 4, 2

// An automap is characters with the place of the room grid in them.
type automap struct {
	chars  gridtext.Chars
	corner grid.Spot // north-west of the first room; it may lie outside the text
	width  int

	rooms, terrains int // all, and those with an outer character
	misfits         int // pieces that are not what belongs in their place
	cuts            int // the same, where the side of the text may have cut through them
	firstFault      grid.Spot
}

func (a *automap) faults() int { return a.misfits + a.cuts }

// fitPitch finds where the rooms lie, since a paste may be indented and begin on any line.
func fitPitch(rows []gridtext.Row) automap {
	var best automap
	chars, width := gridtext.CharsOf(rows), gridtext.Widest(rows)
	for i := range pitchCols * pitchRows {
		a := automap{chars: chars, width: width, corner: grid.Spot{Col: -(i % pitchCols), Row: -(i / pitchCols)}}
		if a.count(); i == 0 || a.faults() < best.faults() || a.faults() == best.faults() && a.rooms > best.rooms {
			best = a
		}
	}
	return best
}

func (a *automap) three(s grid.Spot) [3]rune {
	return [3]rune{a.chars.At(s), a.chars.At(grid.Spot{Col: s.Col + 1, Row: s.Row}), a.chars.At(grid.Spot{Col: s.Col + 2, Row: s.Row})}
}

func noRoom() [3]rune { return [3]rune{' ', ' ', ' '} }

func (a *automap) count() {
	misfit := func(s grid.Spot) {
		if a.misfits == 0 {
			a.firstFault = grid.Spot{Col: max(s.Col, 0), Row: s.Row}
		}
		if isEdge := (s.Col-a.corner.Col)%pitchCols == 0; !isEdge && (s.Col < 0 || s.Col+3 > a.width) {
			a.cuts++
		} else {
			a.misfits++
		}
	}
	for row, line := range a.chars {
		for col := a.corner.Col; col < len(line); col += pitchCols {
			edge, inner := grid.Spot{Col: col, Row: row}, grid.Spot{Col: col + 1, Row: row}
			three := a.three(inner)
			if (row-a.corner.Row)%pitchRows == 0 {
				wall, gap := three[0] == '-' && three[1] != ' ', three[0] == ' ' && strings.ContainsRune(" +|^v", three[1])
				if three[0] != three[2] || !wall && !gap {
					misfit(inner)
				}
				continue
			}
			if !strings.ContainsRune(" |+<>-", a.chars.At(edge)) {
				misfit(edge)
			}
			if three == noRoom() {
				continue
			}
			if three[0] != ' ' || three[2] != ' ' {
				a.terrains++
			}
			a.rooms++
			if slices.Contains(three[:], '|') || three == [3]rune{'-', '-', '-'} || three[0] == ' ' != (three[2] == ' ') {
				misfit(inner)
			}
		}
	}
}

func readAutomap(file source.File) (a automap, rows []gridtext.Row, warnings []error, err error) {
	rows, err = mapRows(file)
	if err != nil {
		return a, nil, nil, err
	}
	fault := gridtext.Locator(file, rows)
	if err := grid.CheckSize(gridtext.Widest(rows), 2*len(rows)); err != nil {
		return a, nil, nil, fault(grid.Nowhere, err.Error())
	}
	if tab := gridtext.FirstTab(rows); tab != grid.Nowhere {
		return a, nil, nil, fault(tab, "a tab inside a MUD map could stand for any number of spaces; copy it with its spaces")
	}
	for _, r := range rows {
		if link := linkPattern.FindString(r.Text); link != "" {
			return a, nil, nil, r.Fault(file, link, "rooms joined by links are another MUD's style; only Aardwolf's, with walls round its rooms, is read")
		}
	}
	a = fitPitch(rows)
	const offPitch = "this does not fall on the pitch of 4 columns by 2 lines"
	switch {
	case a.faults() > 0 && !slices.ContainsFunc(rows, func(r gridtext.Row) bool { return strings.Contains(r.Text, "  ") }):
		err = fault(a.firstFault, "this MUD map has lost its spacing, so its rooms no longer line up; copy it again from the client as plain text")
	case a.misfits*20 > a.rooms:
		err = fault(a.firstFault, offPitch+"; the MUD map may have lost some of its spacing")
	case a.misfits > 0:
		warnings = append(warnings, fault(a.firstFault, offPitch))
	case a.rooms == 0:
		err = fault(grid.Nowhere, "the MUD map has no rooms")
	}
	return a, rows, warnings, err
}

// label is the three characters of a room.
func (a *automap) label(room grid.Spot) [3]rune {
	return a.three(grid.Spot{Col: a.corner.Col + room.Col*pitchCols + 1, Row: a.corner.Row + room.Row*pitchRows + 1})
}

// edge is the character in the middle of one side of a room.
func (a *automap) edge(room grid.Spot, d grid.Direction) rune {
	middle := grid.Spot{Col: a.corner.Col + room.Col*pitchCols + 2, Row: a.corner.Row + room.Row*pitchRows + 1}
	if d == grid.East || d == grid.West {
		return a.chars.At(middle.Step(d).Step(d))
	}
	return a.chars.At(middle.Step(d))
}

// crop moves the corner to the first room, so that margins change nothing, and gives the size in rooms.
func (a *automap) crop() (size grid.Spot) {
	low, high := grid.Spot{Col: a.width, Row: len(a.chars)}, grid.Spot{}
	for row := range len(a.chars)/pitchRows + 1 {
		for col := range a.width/pitchCols + 2 {
			if a.label(grid.Spot{Col: col, Row: row}) != noRoom() {
				low, high = grid.Spot{Col: min(low.Col, col), Row: min(low.Row, row)}, grid.Spot{Col: max(high.Col, col), Row: max(high.Row, row)}
			}
		}
	}
	a.corner = grid.Spot{Col: a.corner.Col + low.Col*pitchCols, Row: a.corner.Row + low.Row*pitchRows}
	return grid.Spot{Col: high.Col - low.Col + 1, Row: high.Row - low.Row + 1}
}
