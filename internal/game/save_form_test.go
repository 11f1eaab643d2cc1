package game_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
)

// storedNames is the path of every field that JSON takes from a type.
func storedNames(prefix string, t reflect.Type) (names []string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return storedNames(prefix, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			switch {
			case field.Tag.Get("json") == "-":
			case field.Anonymous:
				names = append(names, storedNames(prefix, field.Type)...)
			case field.IsExported():
				names = append(names, storedNames(prefix+"."+field.Name, field.Type)...)
			}
		}
		return names
	}
	return []string{prefix}
}

// Points, level.StoredMotion and nav.Passage are stored as they are. To rename one of their fields would lose
// it from every save, with no error. The file may gain lines, but never lose one.
func TestEveryStoredNameIsStillRead(t *testing.T) {
	want, got := strings.Fields(string(testdata("save-2-names.txt"))), storedNames("", SavedForm)
	got = append(got, ".Rules.NoEnemies", ".State.Players.PickedUp") // retired: no player's game ever depended on them
	for _, name := range slices.Concat(want, got) {
		if !slices.Contains(got, name) {
			t.Errorf("%s is in players' saves, and is no longer read", name)
		} else if !slices.Contains(want, name) {
			t.Errorf("%s is new: add it to the file", name)
		}
	}
}

func machinery(t *testing.T) *level.Level {
	return drawn(t, ">r+.12L3g4E", `r = { like = "r", tag = "trap" }`, `1 = { tag = "trap", ceiling-to = "floor", loop = true, crush = 10, speed = 0.5 }`,
		`2 = { tag = "trap", light-to = 0.2, becomes = "3", delay = 5 }`, `3 = { floor = 1, hazard = 1 }`, `g = { like = "g", appear = "trap", tag = "out" }`,
		`4 = { shape = "door", tag = "out", wait = 3 }`)
}

// The file was saved in mid-motion, and must never be changed. A save knows a level's triggers by their
// order, so this also fails if the level format comes to make them in another.
func TestASaveOfVersion2LoadsWhole(t *testing.T) {
	saved := testdata("save-2.json")
	g := gametest.Must(Load(prison.Cast(), machinery(t), saved))
	saved = bytes.Replace(saved, []byte(`"PickedUp":10,`), nil, 1) // retired
	if again := unpacked(g); !bytes.Equal(again, saved) || len(g.Movers) < 3 || len(g.Actors) != 1 {
		t.Errorf("it became %s", again)
	}
}
