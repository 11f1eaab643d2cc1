package maps

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game/check"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/geom"
)

// eachLevel runs a test on every built-in level of the given names.
func eachLevel(t *testing.T, names []string, test func(*testing.T, *format.Map)) {
	t.Helper()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, err := loaders()[name]()
			if err != nil {
				t.Fatal(err)
			}
			test(t, m)
		})
	}
}

func allNames() []string { return append(storyNames(), Arenas()...) }

func storyNames() (names []string) {
	for _, info := range All() {
		if !info.Arena {
			names = append(names, info.Name)
		}
	}
	return names
}

func count(l *level.Level, kind level.Kind) (n int) {
	for _, thing := range l.Things {
		if thing.Kind == kind {
			n++
		}
	}
	return n
}

func TestEveryFileIsListedUnderItsOwnTitle(t *testing.T) {
	if entries, err := files.ReadDir("."); err != nil || len(entries) != len(All()) {
		t.Errorf("%d files (%v), but All lists %d", len(entries), err, len(All()))
	}
	for _, info := range All() {
		l, err := Load(info.Name)
		if err != nil {
			t.Fatal(err)
		}
		if l.Name != info.Title {
			t.Errorf("%s is listed as %q but calls itself %q", info.Name, info.Title, l.Name)
		}
		if again, _ := Load(info.Name); again != l {
			t.Errorf("%s was built twice", info.Name)
		}
	}
	if _, err := Load("../maps"); !errors.Is(err, ErrUnknown) {
		t.Errorf("an unknown name gave %v, want ErrUnknown", err)
	}
}

func TestEveryGoalCanBeReached(t *testing.T) {
	eachLevel(t, allNames(), func(t *testing.T, m *format.Map) {
		if r := check.Level(prison.Cast(), m.Level); len(r.Lost)+len(r.Missed)+len(r.Traps) > 0 || r.Unknown || len(m.Warnings)+len(m.Remarks) > 0 {
			t.Errorf("%+v; warnings: %v %v", r, m.Warnings, m.Remarks)
		}
	})
}

func TestThingsHaveRoomAndSafeGround(t *testing.T) {
	eachLevel(t, allNames(), func(t *testing.T, m *format.Map) {
		world := m.Level.AtRest()
		start := level.Thing{Kind: "start", Place: world.Start}
		for _, thing := range append(slices.Clone(world.Things), start) {
			sector := world.SectorAt(thing.At)
			if sector == level.None || !world.Fits(level.Player(thing.At.At(world.Floor(sector)))) {
				t.Errorf("the %s at %v is in a wall", thing.Kind, thing.At)
			} else if world.Sectors[sector].Hazard > 0 && thing.Kind != "drone" && thing.Kind != "lamp" {
				t.Errorf("the %s at %v stands on a hazard", thing.Kind, thing.At)
			}
		}
	})
}

func TestHintsNameRealKeysAndAreShort(t *testing.T) {
	const longest = 76 // a hint is read on the move
	placeholder := regexp.MustCompile(`\{(forward|back|left|right|strafe-left|strafe-right|fire|use|map|help)\}`)
	eachLevel(t, storyNames(), func(t *testing.T, m *format.Map) {
		for _, sector := range m.Level.Sectors {
			shown := placeholder.ReplaceAllString(sector.Hint, "Space")
			if len(shown) > longest || slices.Contains([]byte(shown), '{') {
				t.Fatalf("the hint %q is too long, or names no key", sector.Hint)
			}
		}
	})
}

func TestArenasHaveASpawnForEveryPlayer(t *testing.T) {
	eachLevel(t, Arenas(), func(t *testing.T, m *format.Map) {
		if n := count(m.Level, "spawn"); n < 16 {
			t.Errorf("%d spawns, want 16 or more", n)
		}
	})
}

func BenchmarkReadAndBake(b *testing.B) {
	for _, name := range allNames() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				m, err := read(name + ".toml")
				if err != nil {
					b.Fatal(err)
				}
				for _, step := range m.Level.BakeSteps() {
					step()
				}
			}
		})
	}
}

func TestNoSpawnFacesAWall(t *testing.T) {
	eachLevel(t, Arenas(), func(t *testing.T, m *format.Map) {
		world := m.Level.AtRest()
		for _, thing := range world.Things {
			eye := thing.At.At(thing.Z + level.EyeHeight)
			view := func(aside float64) float64 {
				return world.Trace(eye, eye.Add(geom.Heading(thing.Angle+aside).Scale(100).At(0))).At.Sub(eye).Len()
			}
			ahead, farthest := view(0), max(view(-0.4), view(-0.2), view(0), view(0.2), view(0.4))
			if thing.Kind == "spawn" && (ahead < 4 || farthest < 12) {
				t.Error(m.Fault(thing.At, fmt.Sprintf("this spawn sees %.1f m ahead, and at most %.1f", ahead, farthest)))
			}
		}
	})
}
