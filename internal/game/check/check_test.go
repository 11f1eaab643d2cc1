package check

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/bot/bottest"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/source"
)

func TestUnreachableGoals(t *testing.T) {
	const legend = `
"." = { ceiling = 9 }
U = { floor = 2, ceiling = 9 }
u = { floor = 0.5, ceiling = 9 }
_ = { floor = -2, ceiling = 9 }
p = { like = "_", thing = "red-key" }
q = { like = "_", thing = "exit" }
Q = { like = "U", thing = "exit" }
n = { height = 1.5 }
t = { thing = "switch", tag = "a" }
W = { thing = "warden", tag = "a" }
D = { shape = "door", tag = "a" }
l = { shape = "lift", tag = "a" }
z = { shape = "lift", tag = "a", top = 2 }
"^" = { like = "U", start = "east" }
v = { thing = "bunk", facing = "north" }`
	for grid, want := range map[string]string{
		">.+?uE":              "",
		">.#E":                "exit",
		">.|E":                "exit",
		">.:E":                "exit",
		">.n.E":               "exit",
		">.O.E":               "exit",
		">.X.E":               "exit",
		">.O.E\n##O##":        "",
		">.O.E\n#...#":        "",
		">.UQ":                "exit",
		">.=UQ":               "",
		">...\n.=UQ":          "",
		">.LUQ":               "",
		">.lUQ":               "exit",
		">._q":                "",
		"r.>.R.E":             "",
		"b.>.R.E":             "exit",
		">.R.r":               "red-key",
		"p_.>.R.E":            "exit",
		"p_=.>.R.E":           "",
		"t.>.D.E":             "",
		"W.>.D.E":             "",
		">.D.t":               "switch",
		">.T.E":               "exit",
		">.T.E\n#...#":        "",
		">.v.E":               "exit", // a bunk across the way
		">._.E":               "",     // a running leap
		"^UX.E":               "",     // onto the crate
		">._._.E":             "",
		"##U###\n>_L+.E":      "", // through the door as the lift goes by
		">.___.E":             "exit",
		">.|W#\n#D###\n#E###": "", // shot through the bars
		">.#W#\n#D###\n#E###": "exit warden",
		"W.>.D.E#W":           "exit warden", // both must fall
		"#t###\n>.lQ#":        "",            // thrown from the lift
		"r.>....z.R.b\n#tB#########\n##D#########\n##E#########": "", // the switch must wait
	} {
		r := Level(prison.Cast(), gametest.Drawn(t, grid, legend))
		var kinds []string
		for _, goal := range r.Lost {
			kinds = append(kinds, string(goal.Kind))
		}
		if got := strings.Join(kinds, " "); got != want || r.Unknown {
			t.Errorf("%q: got %q, want %q", grid, got, want)
		}
	}
}

// clutter is a small grid with a little of everything, and no enemies. It is nil if it makes no level.
func clutter(random *rand.Rand) (string, *level.Level) {
	const choices = "######..........UUUUUu+RrtD|/=LlOX"
	cells := []byte("######\n######\n######\n######\n")
	for i := range cells {
		if cells[i] == '#' {
			cells[i] = choices[random.IntN(len(choices))]
		}
	}
	cells[7], cells[19] = '>', 'E'
	m, err := format.Parse(source.File{Text: "version = 1\ngrid = '''\n" + string(cells) + `'''
		[legend]
		U = { floor = 2, ceiling = 5 }
		"." = { ceiling = 5 }
		u = { floor = -0.4, sky = true }
		t = { thing = "switch", tag = "a" }
		D = { shape = "door", tag = "a" }
		l = { shape = "lift", tag = "a" }`})
	if err != nil {
		return "", nil
	}
	return string(cells), m.Level
}

func TestNoExitThatTheBotFindsIsCalledUnreachable(t *testing.T) {
	random, shut := rand.New(rand.NewPCG(1, 1)), 0
	for range 150 {
		grid, l := clutter(random)
		if l == nil {
			continue
		}
		if slices.ContainsFunc(Level(prison.Cast(), l).Lost, func(g Finding) bool { return g.Kind == "exit" }) {
			shut++
			if bottest.Playthrough(prison.Cast(), l, game.Normal, game.Loadout{}, 1).Outcome == game.Escaped {
				t.Errorf("the bot escaped from\n%s", grid)
			}
		}
	}
	if shut < 10 {
		t.Errorf("only %d exits were shut off", shut)
	}
}
