package check

import (
	"fmt"
	"strings"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/bot/bottest"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
)

// summary is a report's findings, each with the room of a gametest.Row that it is in.
func summary(r Report) string {
	var words []string
	for i, list := range [][]Finding{r.Lost, r.Missed, r.Traps} {
		for _, f := range list {
			words = append(words, fmt.Sprint([]string{"lost", "missed", "trap"}[i], " ", f.Kind, " ", int(f.At.X/4)))
		}
	}
	if r.Unknown {
		words = append(words, "unknown")
	}
	return strings.Join(words, "; ")
}

// Each level's last room has the exit. Where check finds a way, a bot must get there too.
func TestChecksAndBotsUnderstandTriggers(t *testing.T) {
	west, north := gametest.West, gametest.North
	teleport := func(room int) level.Action { return level.Action{Do: level.Teleport, Place: gametest.Middle(room)} }
	flat := func(rooms int) []float64 { return make([]float64, rooms) }
	for name, c := range map[string]struct {
		floors []float64
		wire   func(r *gametest.Row)
		want   string
	}{
		"a door":             {flat(3), func(r *gametest.Row) { r.On(level.Used, west(1), r.Door(1, 2)) }, ""},
		"a door's wrong way": {flat(3), func(r *gametest.Row) { r.On(level.Used, west(2), r.Door(1, 2)) }, "lost exit 2"},
		"a lock": {flat(4), func(r *gametest.Row) {
			r.On(level.Used, west(2), r.Door(2, 2)).Key = level.Red
			r.Put("red-key", 1)
		}, ""},
		"the wrong key": {flat(4), func(r *gametest.Row) {
			r.On(level.Used, west(2), r.Door(2, 2)).Key = level.Red
			r.Put("blue-key", 1)
		}, "lost exit 3"},
		"a race":      {flat(7), func(r *gametest.Row) { r.On(level.Used, north(0), r.Door(5, 4)) }, ""},
		"a lost race": {flat(12), func(r *gametest.Row) { r.On(level.Used, north(0), r.Door(10, 1)) }, "lost exit 11"},
		"a lift":      {[]float64{0, 2, 2}, func(r *gametest.Row) { r.On(level.Used, west(1), r.Floor(1, 0, 2)) }, ""},
		"a target":    {flat(4), func(r *gametest.Row) { r.On(level.Shot, north(0), r.Door(2, 0)) }, ""},
		"a teleporter": {[]float64{0, 0, 4, 0, 0}, func(r *gametest.Row) {
			r.On(level.Crossed, west(1), teleport(3))
		}, ""},
		"a teleporter in the way": {flat(3), func(r *gametest.Row) { r.On(level.Crossed, west(1), teleport(0)) }, "lost exit 2"},
		"a pad": {[]float64{0, 0, 4, 0, 0}, func(r *gametest.Row) {
			r.On(level.Entered, geom.Segment{}, teleport(3)).Spaces = r.Room(1)
		}, ""},
		"a bridge": {[]float64{0, 0, -3, -3, 0}, func(r *gametest.Row) {
			r.On(level.Crossed, west(1), r.Floor(2, 0, 0), r.Floor(3, 0, 0))
		}, ""},
		"a wall that rises": {flat(8), func(r *gametest.Row) { r.On(level.Crossed, west(1), r.Floor(6, 3, 0)) }, "lost exit 7"},
		"a switch that shuts the way": {flat(8), func(r *gametest.Row) {
			r.On(level.Used, north(0), r.Floor(6, 3, 0))
		}, "trap switch 0"},
		"a summoned key": {flat(5), func(r *gametest.Row) {
			r.On(level.Used, north(0), level.Action{Do: level.Summon, Tag: "prize"})
			r.Put("red-key", 1, "prize").Dormant = true
			r.On(level.Used, west(3), r.Door(3, 2)).Key = level.Red
		}, ""},
		"a pack that holds a door": {flat(5), func(r *gametest.Row) {
			r.Put("guard", 1, "pack")
			r.Put("guard", 2, "pack")
			r.OnSignal("pack", r.Door(3, 0))
		}, ""},
		"a drop before the switch": {[]float64{1, 1, 0, 0, 0}, func(r *gametest.Row) {
			r.On(level.Used, north(0), r.Door(3, 0))
		}, "trap place 2"},
		"a crusher": {flat(3), func(r *gametest.Row) {
			crush := r.Door(1, 0)
			crush.Then, crush.Blocked, crush.Damage, crush.Speed = level.Forever, level.Crush, 500, 2
			r.On(level.Begun, geom.Segment{}, crush)
		}, ""},
	} {
		r := gametest.NewRow(c.floors...)
		c.wire(r)
		r.Put("exit", len(c.floors)-1)
		l := r.Level()
		if got := summary(Level(prison.Cast(), l)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if played := bottest.Playthrough(prison.Cast(), l, game.Normal, game.Loadout{}, 1); played.Outcome == game.Escaped == strings.HasPrefix(c.want, "lost") {
			t.Errorf("%s: the bot: %v", name, played)
		}
	}
}

func TestAnExitThatIsATrigger(t *testing.T) {
	for floor, want := range map[float64]string{0: "", 2: "lost exit 2"} {
		r := gametest.NewRow(0, floor, 0)
		r.On(level.Used, gametest.North(2), level.Action{Do: level.EndLevel})
		if got := summary(Level(prison.Cast(), r.Level())); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	legend := []string{
		`"." = { ceiling = 7 }`, `U = { floor = 3, ceiling = 7 }`, `p = { like = "U", thing = "red-key" }`, `"^" = { like = "U", start = "east" }`,
		`"$" = { secret = true }`, `_ = { floor = -3, ceiling = 7 }`, `"~" = { like = "_", hazard = 20 }`,
	}
	for grid, want := range map[string]string{
		"pU^U...RE":           "trap place 2",
		"pU^U...RE\n##UU==.#": "",
		"E.>.___":             "trap place 2",
		"E.>.~~~":             "",
		">@.@#@#@R":           "missed spawn 2; missed spawn 3",
		">.E#$#M":             "missed medkit 3; missed secret 2",
		">.E?$.M":             "",
	} {
		if got := summary(Level(prison.Cast(), gametest.Drawn(t, grid, legend...))); got != want {
			t.Errorf("%q: got %q, want %q", grid, got, want)
		}
	}
}

// BenchmarkLargestLevel checks a maze of 160,000 cells of floor, with a key at the far end.
func BenchmarkLargestLevel(b *testing.B) {
	const side = 425
	var grid strings.Builder
	grid.WriteString("ER>" + strings.Repeat(".", side-3) + "\n###" + strings.Repeat(".", side-3) + "\n")
	for row := range side {
		grid.WriteString(strings.Repeat([]string{".#...", ".....", "...#.", "....."}[row%4], side/5) + "\n")
	}
	text := grid.String() + strings.Repeat(".", side-1) + "r"
	for b.Loop() {
		if got := summary(Level(prison.Cast(), gametest.Drawn(b, text))); got != "" {
			b.Fatal(got)
		}
	}
}
