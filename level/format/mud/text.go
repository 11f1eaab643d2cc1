package mud

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cellblock/level/format/gridtext"
	"cellblock/level/source"
)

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

// underlines reports whether a row is a rule of the same length as the title above it.
func underlines(rule, title string) bool {
	return utf8.RuneCountInString(rule) == utf8.RuneCountInString(title) && strings.Trim(rule, " =-") == ""
}
