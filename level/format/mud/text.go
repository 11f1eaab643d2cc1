package mud

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/source"
)

// An automap's pitch, in characters.
const pitchCols, pitchRows = 4, 2

var (
	// Colour comes as escape sequences, or as the game's own codes such as @R and @x123.
	colorCode   = regexp.MustCompile(`(?:\x1b|\^\[|\\e|\\033|\\x1[bB])(?:\[[0-9;:?]*[A-Za-z]|\(B)|@x[0-9]{1,3}|@[bBcCrRmMgGwWyYDkK]`)
	startMarker = regexp.MustCompile(`(?i)<MAPSTART>`)
	endMarker   = regexp.MustCompile(`(?i)<MAPEND>`)
	roomPattern = regexp.MustCompile(`(?i:<MAPSTART>)|\[[?#!]\]|[<{][#!][>}]|\{\+\}`)
	// Other games join their rooms with links, and draw no walls.
	linkPattern = regexp.MustCompile(`[\[(][^\w\n][\])][-=]{1,3}[\[(].[\])]`)
	// Two walls with no corner between, over a room: it shows even where the spacing is lost.
	wallsPattern = regexp.MustCompile(`(?m)(?:^|[ \t])-[-+]-[ \t]+-[-+]-.*\n.*\|[^\s|][ #!$*D][^\s|]`)
)

// uncolored is text as a client shows it.
func uncolored(text string) string {
	if !strings.ContainsAny(text, "\x1b@^\\") {
		return text
	}
	return strings.ReplaceAll(colorCode.ReplaceAllString(text, ""), "@-", "~")
}

// Detect reports whether text looks like this format.
func Detect(text string) bool {
	if strings.Contains(text, "<MAPSTART>") { // perhaps far down a log
		return true
	}
	text = uncolored(source.Head(text))
	if roomPattern.MatchString(text) || wallsPattern.MatchString(text) || linkPattern.MatchString(text) {
		return true
	}
	rows, err := mapRows(source.File{Text: text})
	if err != nil {
		return false
	}
	// A maze may be drawn at the same pitch, but its cells have no terrain.
	a := fitPitch(rows)
	return a.rooms > 1 && 2*a.terrains > a.rooms && a.misfits*20 <= a.rooms && (strings.Contains(text, "---") || strings.Count(text, "#") == 1)
}

// firstMap is what lies between the markers of a capture, if it has any, on its own lines.
func firstMap(text string) string {
	if at := startMarker.FindStringIndex(text); at != nil {
		text = strings.Repeat("\n", strings.Count(text[:at[0]], "\n")) + text[at[1]:]
	}
	if at := endMarker.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	return text
}

// mapRows keeps the lines of the first map in a capture, unindented, with all else blanked.
func mapRows(file source.File) ([]gridtext.Row, error) {
	if err := gridtext.CheckBytes(file); err != nil {
		return nil, err
	}
	file.Text = firstMap(uncolored(file.Text))
	rows, err := gridtext.Rows(file)
	blankPrefix(rows)
	title := ""
	for i, r := range rows {
		// A wall may happen to be as long as the room's name, but it is 3, 7, 11... long.
		if underlines(r.Text, title) && strings.HasPrefix(r.Text, "-") && len(r.Text)%pitchCols != pitchCols-1 {
			rows[i].Text = ""
		}
		title = ""
		if chatterIn(r.Text) >= 0 {
			rows[i].Text, title = besideChatter(r.Text, i > 0 && !rows[i-1].Blank()), r.Text
		}
	}
	for len(rows) > 0 && rows[0].Blank() {
		rows = rows[1:]
	}
	rows = singleSpaced(rows)
	gridtext.Unindent(rows, gridtext.IndentOf(rows))
	return rows, err
}

// blankPrefix turns to spaces what all the lines start with, such as a quote mark or a time. Any digit
// matches any other, and a line of words that shares nothing is a remark above or below the paste.
func blankPrefix(rows []gridtext.Row) {
	var lines []*gridtext.Row
	// Rows of rooms may start alike, but not like the walls between them.
	hasWallRows := false
	for i := range rows {
		if !rows[i].Blank() {
			lines = append(lines, &rows[i])
			hasWallRows = hasWallRows || i > 0 && !rows[i-1].Blank() || strings.Contains(rows[i].Text, "---")
		}
	}
	if len(lines) < 2 || !hasWallRows {
		return
	}
	prefix := lines[len(lines)/2].Text
	lines = slices.DeleteFunc(lines, func(line *gridtext.Row) bool {
		return strings.TrimSpace(sharedStart(prefix, line.Text)) == "" && chatterIn(line.Text) >= 0
	})
	for _, line := range lines {
		prefix = sharedStart(prefix, line.Text)
	}
	if len(lines) < 2 {
		return
	}
	for _, line := range lines {
		line.Text = strings.TrimRight(strings.Repeat(" ", utf8.RuneCountInString(prefix))+line.Text[len(prefix):], " ")
	}
}

func sharedStart(a, b string) string {
	for at, r := range a {
		other, _ := utf8.DecodeRuneInString(b[min(at, len(b)):])
		if other == utf8.RuneError || r != other && (min(r, other) < '0' || max(r, other) > '9') {
			return a[:at]
		}
	}
	return a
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
func singleSpaced(rows []gridtext.Row) []gridtext.Row {
	var kept []gridtext.Row
	walls := false
	for i, r := range rows {
		if i%2 == 1 && !r.Blank() {
			return rows
		}
		walls = walls || strings.Contains(r.Text, "---")
		if i%2 == 0 {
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
		if at := linkPattern.FindStringIndex(r.Text); at != nil {
			return a, nil, nil, r.Fault(file, at[0], "rooms joined by links are another MUD's style; only Aardwolf's, with walls round its rooms, is read")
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

// underlines reports whether a row is a rule of the same length as the title above it.
func underlines(rule, title string) bool {
	return utf8.RuneCountInString(rule) == utf8.RuneCountInString(title) && strings.Trim(rule, " =-") == ""
}
