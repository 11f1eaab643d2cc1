package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cellblock/level/source"
)

// An automap's pitch, in characters.
const mudCols, mudRows = 4, 2

var (
	// Colour comes as escape sequences, or as the game's own codes such as @R and @x123.
	mudColor = regexp.MustCompile(`(?:\x1b|\^\[|\\e|\\033|\\x1[bB])(?:\[[0-9;:?]*[A-Za-z]|\(B)|@x[0-9]{1,3}|@[bBcCrRmMgGwWyYDkK]`)
	mudStart = regexp.MustCompile(`(?i)<MAPSTART>`)
	mudEnd   = regexp.MustCompile(`(?i)<MAPEND>`)
	mudRoom  = regexp.MustCompile(`(?i:<MAPSTART>)|\[[?#!]\]|[<{][#!][>}]|\{\+\}`)
	// Two walls with no corner between, over a room: it shows even where the spacing is lost.
	mudWalls = regexp.MustCompile(`(?m)(?:^|[ \t])-[-+]-[ \t]+-[-+]-.*\n.*\|[^\s|][ #!$*D][^\s|]`)
)

// uncolored is text as a client shows it.
func uncolored(text string) string {
	if !strings.ContainsAny(text, "\x1b@^\\") {
		return text
	}
	return strings.ReplaceAll(mudColor.ReplaceAllString(text, ""), "@-", "~")
}

func isMUD(text string) bool {
	if strings.Contains(text, "<MAPSTART>") { // perhaps far down a log
		return true
	}
	if text = uncolored(head(text)); mudRoom.MatchString(text) || mudWalls.MatchString(text) {
		return true
	}
	rows, err := mudRowsOf(source.File{Text: text})
	if err != nil {
		return false
	}
	// A maze may be drawn at the same pitch, but its cells have no terrain.
	a := fitPitch(rows)
	return a.rooms > 1 && 2*a.terrains > a.rooms && a.misfits*20 <= a.rooms && (strings.Contains(text, "---") || strings.Count(text, "#") == 1)
}

// firstMap is what lies between the markers of a capture, if it has any, on its own lines.
func firstMap(text string) string {
	if at := mudStart.FindStringIndex(text); at != nil {
		text = strings.Repeat("\n", strings.Count(text[:at[0]], "\n")) + text[at[1]:]
	}
	if at := mudEnd.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	return text
}

// mudRowsOf keeps the lines of the first map in a capture, unindented, with all else blanked.
func mudRowsOf(file source.File) ([]row, error) {
	if err := checkGridBytes(file); err != nil {
		return nil, err
	}
	file.Text = firstMap(uncolored(file.Text))
	rows, err := rowsOf(file)
	title := ""
	for i, r := range rows {
		// A wall may happen to be as long as the room's name, but it is 3, 7, 11... long.
		if underlines(r.text, title) && strings.HasPrefix(r.text, "-") && len(r.text)%mudCols != mudCols-1 {
			rows[i].text = ""
		}
		if title = ""; chatterIn(r.text) >= 0 {
			rows[i].text, title = besideChatter(r.text, i > 0 && !rows[i-1].blank()), r.text
		}
	}
	for len(rows) > 0 && rows[0].blank() {
		rows = rows[1:]
	}
	rows = singleSpaced(rows)
	unindent(rows, indentOf(rows))
	return rows, err
}

// chatterIn is where a line has a word, a number or a rule, which no map has, or -1.
func chatterIn(text string) int {
	afterLetter := false
	for at, r := range text {
		if unicode.IsDigit(r) || afterLetter && unicode.IsLetter(r) || strings.HasPrefix(text[at:], "====") {
			return at
		}
		afterLetter = unicode.IsLetter(r)
	}
	return -1
}

// besideChatter is the piece of map, if any, to the left of a room's description.
func besideChatter(text string, belowMap bool) string {
	left := strings.TrimRight(text[:max(strings.LastIndex(text[:chatterIn(text)], "  "), 0)], " ")
	if belowMap || strings.Contains(left, "---") || strings.Contains(left, "|") {
		return left
	}
	return ""
}

// singleSpaced undoes a paste that put a blank line after every line.
func singleSpaced(rows []row) []row {
	var kept []row
	walls := false
	for i, r := range rows {
		if i%2 == 1 && !r.blank() {
			return rows
		}
		if walls = walls || strings.Contains(r.text, "---"); i%2 == 0 {
			kept = append(kept, r)
		}
	}
	if !walls {
		return rows // open country has nothing between its rows of rooms
	}
	return kept
}

// An automap is characters with the place of the room grid in them.
type automap struct {
	chars  charGrid
	corner spot // north-west of the first room; it may lie outside the text
	width  int

	rooms, terrains int // all, and those with an outer character
	misfits         int // pieces that are not what belongs in their place
	cuts            int // the same, where the side of the text may have cut through them
	firstFault      spot
}

func (a *automap) faults() int { return a.misfits + a.cuts }

// fitPitch finds where the rooms lie, since a paste may be indented and begin on any line.
func fitPitch(rows []row) automap {
	var best automap
	chars, width := charsOf(rows), widest(rows)
	for i := range mudCols * mudRows {
		a := automap{chars: chars, width: width, corner: spot{-(i % mudCols), -(i / mudCols)}}
		if a.count(); i == 0 || a.faults() < best.faults() || a.faults() == best.faults() && a.rooms > best.rooms {
			best = a
		}
	}
	return best
}

func (a *automap) three(s spot) [3]rune {
	return [3]rune{a.chars.at(s), a.chars.at(spot{s.col + 1, s.row}), a.chars.at(spot{s.col + 2, s.row})}
}

func noRoom() [3]rune { return [3]rune{' ', ' ', ' '} }

func (a *automap) count() {
	misfit := func(s spot) {
		if a.misfits == 0 {
			a.firstFault = spot{max(s.col, 0), s.row}
		}
		if isEdge := (s.col-a.corner.col)%mudCols == 0; !isEdge && (s.col < 0 || s.col+3 > a.width) {
			a.cuts++
		} else {
			a.misfits++
		}
	}
	for row, line := range a.chars {
		for col := a.corner.col; col < len(line); col += mudCols {
			edge, inner := spot{col, row}, spot{col + 1, row}
			three := a.three(inner)
			if (row-a.corner.row)%mudRows == 0 {
				wall, gap := three[0] == '-' && three[1] != ' ', three[0] == ' ' && strings.ContainsRune(" +|^v", three[1])
				if three[0] != three[2] || !wall && !gap {
					misfit(inner)
				}
				continue
			}
			if !strings.ContainsRune(" |+<>-", a.chars.at(edge)) {
				misfit(edge)
			}
			if three == noRoom() {
				continue
			}
			if three[0] != ' ' || three[2] != ' ' {
				a.terrains++
			}
			if a.rooms++; slices.Contains(three[:], '|') || three == [3]rune{'-', '-', '-'} || three[0] == ' ' != (three[2] == ' ') {
				misfit(inner)
			}
		}
	}
}

func readAutomap(file source.File) (a automap, rows []row, warnings []error, err error) {
	if rows, err = mudRowsOf(file); err != nil {
		return a, nil, nil, err
	}
	fault := locator(file, rows)
	if err := checkGridSize(widest(rows), 2*len(rows)); err != nil {
		return a, nil, nil, fault(nowhere, err.Error())
	}
	if tab := firstTab(rows); tab != nowhere {
		return a, nil, nil, fault(tab, "a tab inside a MUD map could stand for any number of spaces; copy it with its spaces")
	}
	a = fitPitch(rows)
	const offPitch = "this does not fall on the pitch of 4 columns by 2 lines"
	switch {
	case a.faults() > 0 && !slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.text, "  ") }):
		err = fault(a.firstFault, "this MUD map has lost its spacing, so its rooms no longer line up; copy it again from the client as plain text")
	case a.misfits*20 > a.rooms:
		err = fault(a.firstFault, offPitch+"; the MUD map may have lost some of its spacing")
	case a.misfits > 0:
		warnings = append(warnings, fault(a.firstFault, offPitch))
	case a.rooms == 0:
		err = fault(nowhere, "the MUD map has no rooms")
	}
	return a, rows, warnings, err
}

// label is the three characters of a room.
func (a *automap) label(room spot) [3]rune {
	return a.three(spot{a.corner.col + room.col*mudCols + 1, a.corner.row + room.row*mudRows + 1})
}

// edge is the character in the middle of one side of a room.
func (a *automap) edge(room spot, d direction) rune {
	middle := spot{a.corner.col + room.col*mudCols + 2, a.corner.row + room.row*mudRows + 1}
	if d == east || d == west {
		return a.chars.at(middle.step(d).step(d))
	}
	return a.chars.at(middle.step(d))
}

// crop moves the corner to the first room, so that margins change nothing, and gives the size in rooms.
func (a *automap) crop() (size spot) {
	low, high := spot{a.width, len(a.chars)}, spot{}
	for row := range len(a.chars)/mudRows + 1 {
		for col := range a.width/mudCols + 2 {
			if a.label(spot{col, row}) != noRoom() {
				low, high = spot{min(low.col, col), min(low.row, row)}, spot{max(high.col, col), max(high.row, row)}
			}
		}
	}
	a.corner = spot{a.corner.col + low.col*mudCols, a.corner.row + low.row*mudRows}
	return spot{high.col - low.col + 1, high.row - low.row + 1}
}
