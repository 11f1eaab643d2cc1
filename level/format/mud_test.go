package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cellblock/level"
	"cellblock/level/format/grid"
)

const mudSample = `     --- ---
    |[!]+[ >|
         -+-
 [?] <#. . . ~ ~|
     ---
    |% %|
     ---
`

func TestAutomap(t *testing.T) {
	m := readGrid(t, "a.txt", mudSample)
	if m.Summary != "7 rooms, 2 doors, 1 exit, 1 monster" || m.Warnings != nil {
		t.Error(m.Summary, m.Warnings)
	}
	l, start := m.Level, roomMiddle(grid.Spot{Col: 1, Row: 1})
	if l.Start.At != start.Centre() {
		t.Errorf("the start is at %v", l.Start.At)
	}
	for _, c := range []struct {
		room grid.Spot
		d    grid.Direction
		want string
	}{{grid.Spot{Col: 1, Row: 1}, grid.West, "crate"}, {grid.Spot{Col: 1, Row: 1}, grid.South, "brick"}, {grid.Spot{Col: 1, Row: 1}, grid.North, "plaster"}, {grid.Spot{Col: 1, Row: 0}, grid.East, "door"}, {grid.Spot{Col: 2, Row: 1}, grid.North, "door"}} {
		if got := wallSeen(l, roomMiddle(c.room), c.d); got != c.want {
			t.Errorf("from room %v towards %v: got %s, want %s", c.room, c.d, got, c.want)
		}
	}
	in := func(room grid.Spot, east, south int) *level.Space {
		return spaceAt(t, l, roomMiddle(room).Col+east, roomMiddle(room).Row+south)
	}
	if water, cave := in(grid.Spot{Col: 3, Row: 1}, 0, 0), in(grid.Spot{Col: 1, Row: 2}, 0, 0); !water.Outdoors || water.FloorMaterial.Name != "water" || cave.Outdoors {
		t.Error("terrain does not choose the rooms' looks")
	}
	if up, down := in(grid.Spot{Col: 2, Row: 0}, 1, -1).Floor, in(grid.Spot{Col: 1, Row: 1}, -1, -1).Floor; up <= 0 || down >= 0 {
		t.Errorf("the stairs up are at %g and the stairs down at %g", up, down)
	}
	if !slices.ContainsFunc(l.Things, func(thing level.Thing) bool {
		return thing.Kind == "exit" && thing.At == roomMiddle(grid.Spot{Col: 0, Row: 1}).Centre()
	}) {
		t.Error("there is no exit behind the gate")
	}
}

func TestAutomapAsPasted(t *testing.T) {
	want := appearance(readGrid(t, "a.txt", mudSample).Level)
	for _, text := range []string{
		"You go north.\n<MAPSTART>\nThe Square\n\n" + mudSample + "[ Exits: N E W D ]\n<MAPEND>\n[100/100hp] >",
		strings.NewReplacer("[", "\x1b[1;33m[", "]", "]\x1b[0m", "#", "\x1b[38;5;201m#").Replace(mudSample),
		strings.NewReplacer("[", "@Y[", "]", "]@w", "#", "@x201#").Replace(mudSample),
		"<MAPSTART>" + strings.TrimSuffix(mudSample, "\n") + "<MAPEND>",
		strings.NewReplacer("[", "\x1b[38:5:12m[", "]", "]\x1b(B\x1b[m", "~", "@-").Replace(mudSample),
		strings.NewReplacer(">|", ">|       A quiet inn stands here, 2 doors", "~|", "~|   from the river.").Replace(mudSample),
		quoted("> "), quoted(">> | "), "Look at this:\n" + quoted("> ") + "Any ideas?", quoted("[12:00:%02d] "), quoted("12:%02d <ann> "),
		"Inn\n=====\n" + mudSample + "[100/100hp 5mn] >",
		strings.ReplaceAll(mudSample, " ", "\u00a0"),
	} {
		if got := readGrid(t, "a.txt", text); appearance(got.Level) != want {
			t.Errorf("%q is read as %s", text, got.Summary)
		}
	}
}

func TestAnAutomapMayBeCutThroughItsRooms(t *testing.T) {
	for _, c := range []struct {
		from, to int
		want     string
	}{{6, 17, "6 rooms, 2 doors"}, {7, 17, "6 rooms, 2 doors"}, {0, 14, "7 rooms, 2 doors"}, {0, 10, "6 rooms, 1 door"}} {
		var cut []string
		for line := range strings.Lines(mudSample) {
			cut = append(cut, (strings.TrimSuffix(line, "\n") + strings.Repeat(" ", 17))[c.from:c.to])
		}
		if got := readGrid(t, "a.txt", strings.Join(cut, "\n")).Summary; !strings.HasPrefix(got, c.want) {
			t.Errorf("columns %d to %d: %s", c.from, c.to, got)
		}
	}
}

func TestOpenCountryIsAnAutomap(t *testing.T) {
	if got := readGrid(t, "a.txt", ", ` , ` ( *\n\n, ` ,#` ( *\n").Summary; !strings.HasPrefix(got, "6 rooms") {
		t.Error(got)
	}
}

func TestAutomapsInDoubt(t *testing.T) {
	collapsed := regexp.MustCompile(`(?m)^ +`).ReplaceAllString(mudSample, "")
	wantRefusal(t, "a.txt", collapsed, "2:1|lost its spacing")
	wantRefusal(t, "a.txt", strings.Replace(mudSample, "    |%", "\t|%", 1), "6:1|tab")
	// With no room in brackets, these could be taken for plain grids.
	wantRefusal(t, "a.txt", "--- ---\n|.#. . .|\n---\n|. .|\n---\n", "1:2|lost its spacing")
	wantRefusal(t, "a.txt", " --- ---\n|.#. . .|\n\t ---\n|. .|\n ---\n", "3:1|tab")
}

// roomMiddle is the middle cell of a room: rooms are 4 cells apart, inside a margin and a wall.
func roomMiddle(room grid.Spot) grid.Spot {
	return grid.Spot{Col: 4*room.Col + 3, Row: 4*room.Row + 3}
}

// quoted starts every line of the sample with a prefix, in which %02d is the line's number.
func quoted(prefix string) (text string) {
	for i, line := range strings.Split(strings.TrimSuffix(mudSample, "\n"), "\n") {
		text += strings.ReplaceAll(prefix, "%02d", fmt.Sprintf("%02d", i+7)) + line + "\n"
	}
	return text
}
