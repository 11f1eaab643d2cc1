package game

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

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
	r := riot{Game: New(l, Rules{Mode: mode, Difficulty: Easy}, seed)}
	for i := range uint64(min(mode.Capacity(), 6)) {
		r.Join("p", armed(Shotgun))
		r.players = append(r.players, flail{dice: dice(seed*16 + i)})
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
	for range ticks(seconds) {
		r.Tick(r.commands())
	}
	return r
}

func modes() []Mode { return []Mode{Solo, Coop, Deathmatch} }

func TestNothingLeavesTheMapOrSticks(t *testing.T) {
	levels := []*level.Level{prison(t), prison(t), drawn(t, `
		#h.+.LuU#
		#>.#.Luu#
		#.L#+#uu#
		#uU#h.Lu#`, `u = { floor = 2.5, height = 2.2 }`, `U = { like = "u", thing = "hound" }`)}
	for seed := range uint64(6) {
		levels = append(levels, leveltest.World(shards(seed, slices.Concat(enemyKinds(), []level.Kind{level.Table, level.Barrel})...)).Level)
	}
	for i, l := range levels {
		r := newRiot(l, modes()[1+i%2], uint64(i))
		wedged := map[Ref]int{} // ticks on end
		for range 40 * Rate {
			r.Tick(r.commands())
			for who, a := range r.living() {
				sector := r.SectorAt(a.At.XY())
				if sector == level.None || a.At.Z < r.Floor(sector) {
					t.Fatalf("level %d, tick %d: a %s is outside the map at %v", i, r.Now, a.Kind, a.At)
				}
				// A lift may catch the edge of a body, which is then eased out.
				if wedged[who]++; r.Fits(a.Body) {
					wedged[who] = 0
				} else if wedged[who] > 10 {
					t.Fatalf("level %d, tick %d: a %s is stuck at %v", i, r.Now, a.Kind, a.At)
				}
			}
			for _, m := range r.Projectiles {
				if r.SectorAt(m.At.XY()) == level.None {
					t.Fatalf("level %d, tick %d: a %s is in rock at %v", i, r.Now, m.Kind, m.At)
				}
			}
		}
	}
}

func TestSnapshotStandsStill(t *testing.T) {
	r := newRiot(prison(t), Coop, 1).run(10)
	var snapshot State
	r.CopyTo(&snapshot)
	twin := newRiot(r.Level, Coop, 1).run(10)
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
	g = begin(leveltest.World(plan).Level, Solo, armed(Shotgun))
	commands, player := make([]Command, 1), flail{dice: 1}
	g.stir()
	return g, func() {
		g.p.Health, g.p.Ammo = MaxHealth, armed(Shotgun).Ammo
		for i := range g.Actors {
			a := &g.Actors[i]
			a.Health = 1000
			g.alert(a, playerRef(0))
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
	l, saves := prison(t), make([][]byte, 3)
	var group sync.WaitGroup
	group.Go(func() { Prepare(l) })
	for i := range saves {
		group.Go(func() { saves[i] = play(l, uint64(i)) })
	}
	group.Wait()
	for i, shared := range saves {
		if !bytes.Equal(shared, play(prison(t), uint64(i))) {
			t.Errorf("game %d went another way", i)
		}
	}
	laidOut := siteOf(l, Hard).nav.Load().Len()
	if g := newRiot(l, Deathmatch, 1).run(8); laidOut < 1000 || g.nav.Len() != laidOut {
		t.Errorf("Prepare found %d nodes, and a later game has %d", laidOut, g.nav.Len())
	}
}

func TestPlayGoesOnUnchangedWhenTheGraphIsReplaced(t *testing.T) {
	kept, tickKept := horde(20)
	dropped, tickDropped := horde(20)
	kept.Now, dropped.Now = navReview-Rate*3/2, navReview-Rate*3/2
	first := dropped.nav
	for range 3 * Rate {
		if dropped.Now == navReview {
			dropped.site.nav.Store(dropped.site.newNav())
			dropped.adoptNav()
		}
		tickKept()
		tickDropped()
	}
	if dropped.nav == first || !bytes.Equal(kept.Save(), dropped.Save()) {
		t.Error("the nav was kept, or the game went another way")
	}
}
