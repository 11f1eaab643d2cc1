package game_test

import (
	"bytes"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

// riot is a game full of players who flail about.
type riot struct {
	*Game
	players []flail
}

func newRiot(l *level.Level, mode Mode, seed uint64) riot {
	r := riot{Game: New(prison.Cast(), l, Rules{Mode: mode, Difficulty: Easy}, seed)}
	for i := range uint64(min(mode.Capacity(), 6)) {
		r.Join("p", armed(prison.Shotgun))
		r.players = append(r.players, newFlail(seed*16+i))
	}
	return r
}

func (r riot) commands() []Command {
	var commands []Command
	for i := range r.players {
		commands = append(commands, r.players[i].command(r.Now))
	}
	return commands
}

func (r riot) run(seconds float64) riot {
	for range Ticks(seconds) {
		r.Tick(r.commands())
	}
	return r
}

// runWithTwin plays on beside a copy that has been saved and loaded, and reports whether they still agree.
func (r riot) runWithTwin(ticks int) bool {
	twin := reloaded(r.Game)
	for range ticks {
		commands := r.commands()
		r.Tick(commands)
		twin.Tick(commands)
	}
	lasting := func(s State) State {
		s.Events, s.Effects = Events{}, nil
		return s
	}
	return bytes.Equal(r.Save(), twin.Save()) && reflect.DeepEqual(lasting(r.State), lasting(twin.State))
}

func (r riot) wantAllInside(t *testing.T) {
	t.Helper()
	for _, a := range r.Living() {
		if sector := r.SectorAt(a.At.XY()); sector == level.None || a.At.Z < r.Floor(sector) {
			t.Fatalf("tick %d: a %s is outside the level at %v", r.Now, a.Kind, a.At)
		}
	}
	for _, m := range r.Projectiles {
		if r.SectorAt(m.At.XY()) == level.None {
			t.Fatalf("tick %d: a %s is in rock at %v", r.Now, m.Kind, m.At)
		}
	}
}

func modes() []Mode { return []Mode{Solo, Coop, Deathmatch} }

func TestNothingLeavesTheMapOrSticks(t *testing.T) {
	levels := []*level.Level{gametest.Prison(t), gametest.Prison(t), drawn(t, `
		#h.+.LuU#
		#>.#.Luu#
		#.L#+#uu#
		#uU#h.Lu#`, `u = { floor = 2.5, height = 2.2 }`, `U = { like = "u", thing = "hound" }`)}
	for seed := range uint64(6) {
		levels = append(levels, leveltest.World(shards(seed, slices.Concat(enemyKinds(), []level.Kind{"table", "barrel"})...)).Level)
	}
	for i, l := range levels {
		r := newRiot(l, modes()[1+i%2], uint64(i))
		wedged := map[Ref]int{} // ticks on end
		for range 40 * Rate {
			r.Tick(r.commands())
			r.wantAllInside(t)
			for who, a := range r.Living() {
				// A lift may catch the edge of a body, which is then eased out.
				if wedged[who]++; r.Fits(a.Body) {
					wedged[who] = 0
				} else if wedged[who] > 10 {
					t.Fatalf("level %d, tick %d: a %s is stuck at %v", i, r.Now, a.Kind, a.At)
				}
			}
		}
	}
}

func TestSnapshotStandsStill(t *testing.T) {
	r := newRiot(gametest.Prison(t), Coop, 1).run(10)
	var snapshot State
	r.CopyTo(&snapshot)
	twin := newRiot(r.Level, Coop, 1).run(10)
	var copied State
	twin.CopyTo(&copied)
	twin.Events = copied.Events // a snapshot keeps fewer
	if r.run(20); !reflect.DeepEqual(snapshot, twin.State) {
		t.Error("the snapshot changed as the game went on")
	}
}

// horde is a maze of pillars, side by side cells, with 200 enemies awake around a player who cannot die.
func horde(side int) (g trial, tick func()) {
	var plan level.Plan
	grey, kinds := leveltest.Paint(0x808080), enemyKinds()[:5]
	for i := range side * side {
		col, row := i%side, i/side
		corner := geom.Vec2{X: 2 * float64(col-side/2), Y: 2 * float64(row-side/2)}
		if col%3 == 1 && row%3 == 1 {
			continue
		}
		plan.Shapes = append(plan.Shapes, leveltest.Room(geom.Box{Min: corner, Max: corner.Add(geom.Vec2{X: 2, Y: 2})}, float64(i%5/4)/4, 4, grey))
		middle := corner.Add(geom.Vec2{X: 1, Y: 1})
		if middle.Len() < 3 {
			plan.Start.At = middle
		} else if middle.Len() < 20 && len(plan.Things) < 200 {
			plan.Things = append(plan.Things, level.Thing{Kind: kinds[i%len(kinds)], Place: level.Place{At: middle}})
		}
	}
	g = begin(leveltest.World(plan).Level, Solo, armed(prison.Shotgun))
	commands, player := make([]Command, 1), newFlail(1)
	g.stir()
	return g, func() {
		g.p.Health, g.p.Ammo = fullHealth, armed(prison.Shotgun).Ammo
		for i := range g.Actors {
			a := &g.Actors[i]
			a.Health = 1000
			g.Alert(ActorRef(i), PlayerRef(0))
		}
		commands[0] = player.command(g.Now)
		g.Tick(commands)
	}
}

func TestTicksAndSnapshotsDoNotAllocate(t *testing.T) {
	g, tick := horde(30)
	var snapshot State
	g.CopyTo(&snapshot)
	run := func() {
		for range 2 * Rate {
			tick()
			g.CopyTo(&snapshot)
		}
	}
	if allocations := testing.AllocsPerRun(1, run); allocations != 0 || len(g.Actors) != 200 {
		t.Errorf("%v allocations in two seconds, with %d enemies", allocations, len(g.Actors))
	}
}

func BenchmarkTickWith200Awake(b *testing.B) {
	for _, side := range []int{30, 340} {
		g, tick := horde(side)
		b.Run(fmt.Sprint(len(g.Sectors), " sectors"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				tick()
			}
		})
	}
}

// Run with -race, this also shows that sharing is safe.
func TestGamesThatSharePathsPlayAsIfAlone(t *testing.T) {
	play := func(l *level.Level, seed uint64) []byte { return newRiot(l, Coop, seed).run(8).Save() }
	l, saves := gametest.Prison(t), make([][]byte, 3)
	var group sync.WaitGroup
	group.Go(func() { Prepare(prison.Cast(), l) })
	for i := range saves {
		group.Go(func() { saves[i] = play(l, uint64(i)) })
	}
	group.Wait()
	for i, shared := range saves {
		if !bytes.Equal(shared, play(gametest.Prison(t), uint64(i))) {
			t.Errorf("game %d went another way", i)
		}
	}
	laidOut := New(prison.Cast(), l, Rules{Difficulty: Hard}, 1).Nav().Len()
	if g := newRiot(l, Deathmatch, 1).run(8); laidOut < 1000 || g.Nav().Len() != laidOut {
		t.Errorf("Prepare found %d nodes, and a later game has %d", laidOut, g.Nav().Len())
	}
}

func TestPlayGoesOnUnchangedWhenTheGraphIsReplaced(t *testing.T) {
	kept, tickKept := horde(20)
	dropped, tickDropped := horde(20)
	kept.Now, dropped.Now = NavReview-Rate*3/2, NavReview-Rate*3/2
	first := dropped.Nav()
	for range 3 * Rate {
		if dropped.Now == NavReview {
			dropped.ReplaceNav()
		}
		tickKept()
		tickDropped()
	}
	if dropped.Nav() == first || !bytes.Equal(kept.Save(), dropped.Save()) {
		t.Error("the nav was kept, or the game went another way")
	}
}

// Other processors fuse multiplications with additions, and so round otherwise. A change to the rules
// or to the prison's figures changes this outcome, and must say so here.
func TestPinnedReplay(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("it is pinned on amd64")
	}
	r := newRiot(gametest.Prison(t), Coop, 11).run(90)
	got := fmt.Sprintf("%d of %d killed", r.Tally.Kills, r.Tally.Enemies)
	for _, p := range r.Players {
		got += fmt.Sprintf("; %.3f %.3f %d %v", p.At.X, p.At.Y, p.Health, p.Ammo[1:4])
	}
	const want = "7 of 8 killed; 8.668 -7.598 100 [92 35 16]; 8.743 -15.600 19 [128 35 11]; 12.400 -17.600 100 [93 40 17]; 2.400 -7.600 100 [130 33 18]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
