package game_test

import (
	"math"
	"slices"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/level"
)

const hall = `
	............
	............
	............
	>...1.......
	............
	............
	............`

// facing is the hall with one enemy 8 m away, looking at the player.
func facing(t *testing.T, kind level.Kind, w Weapon) (trial, *Actor) {
	t.Helper()
	g := begin(drawn(t, hall, `1 = { thing = "`+string(kind)+`", facing = "west" }`), Solo, armed(w))
	return g, &g.Actors[0]
}

func TestShotsToKill(t *testing.T) {
	for _, c := range []struct {
		weapon Weapon
		kind   level.Kind
		shots  int
	}{{prison.Pistol, "guard", 3}, {prison.Shotgun, "guard", 1}, {prison.Pistol, "hound", 3}, {prison.Pistol, "drone", 4}, {prison.Launcher, "sentry", 2}, {prison.Launcher, "enforcer", 2}} {
		g, a := facing(t, c.kind, c.weapon)
		for i := range c.shots {
			if !a.Alive() {
				t.Errorf("a %s died of %d from the %s", c.kind, i, g.Cast.Weapons[c.weapon].Name)
			}
			g.shootOnce()
		}
		before, _ := g.Cast.Rounds(new(armed(c.weapon).Gear), c.weapon)
		after, _ := g.Cast.Rounds(&g.p.Gear, c.weapon)
		if g.hold(0.6); a.Alive() || before-after != c.shots || g.p.Killed == 0 || g.Tally.Kills != 1 {
			t.Errorf("a %s has %d left after %d from the %s", c.kind, a.Health, before-after, g.Cast.Weapons[c.weapon].Name)
		}
	}
}

func TestFistsReachOnlyWhatIsNear(t *testing.T) {
	g, a := facing(t, "sniper", prison.Fists)
	if g.shootOnce(); a.Hit != 0 {
		t.Fatal("a punch landed from 8 m")
	}
	if !g.until(func() bool { return a.Hit != 0 }, 3, Command{Forward: 1, Fire: true}) {
		t.Error("no punch landed")
	}
}

func TestAimHelp(t *testing.T) {
	for _, c := range []struct {
		name, grid string
		turned     float64
		hits       bool
	}{
		{"a little to the side", "#>....g#", 0.15, true},
		{"well to the side", "#>....g#", 0.25, false},
		{"on a high ledge", "#>oo...1#", 0, true},
		{"through bars", "#>.|..g#", 0, true},
		{"behind a door", "#>.+..g#", 0, false},
	} {
		g := solo(t, c.grid, `1 = { floor = 3, ceiling = 9, thing = "guard" }`, `o = { ceiling = 9 }`, `"." = { ceiling = 9 }`)
		g.hold(0, Command{Turn: c.turned})
		marked := g.p.Target != 0
		if g.shootOnce(); g.Actors[0].Hit != 0 != c.hits || marked != c.hits {
			t.Errorf("%s: marked %t, hit %t", c.name, marked, g.Actors[0].Hit != 0)
		}
	}
}

func TestBriefPressIsKeptUntilTheWeaponIsReady(t *testing.T) {
	g := solo(t, "#>..#")
	g.shootOnce()
	g.hold(0.2)
	g.hold(0, Command{Fire: true})
	if g.hold(2); g.p.Ammo[prison.Bullets] != 98 {
		t.Errorf("two presses fired %d", 100-g.p.Ammo[prison.Bullets])
	}
}

func TestPressShorterThanTheWeaponsCycleFiresOnce(t *testing.T) {
	g := solo(t, "#>..#")
	g.hold(1)
	g.hold(0.3, Command{Fire: true})
	if g.hold(2); g.p.Ammo[prison.Bullets] != 99 {
		t.Errorf("one press fired %d", 100-g.p.Ammo[prison.Bullets])
	}
}

func TestEmptyWeaponIsPutAway(t *testing.T) {
	carried := armed(prison.Shotgun)
	carried.Ammo[prison.Shells] = 1
	g := begin(drawn(t, "#>..#"), Solo, carried)
	g.shootOnce()
	var phases []WeaponPhase
	g.until(func() bool { phases = append(phases, g.p.Hand); return false }, 2)
	if phases = slices.Compact(phases); !slices.Equal(phases, []WeaponPhase{Firing, Lowering, Raising, Ready}) || g.p.Weapon != prison.Pistol {
		t.Errorf("went through %v to weapon %d", phases, g.p.Weapon)
	}
}

func TestBarrelsGoOffInAChainButNotThroughWalls(t *testing.T) {
	g := solo(t, "#>...ooog#\n##########\n#####.o.##")
	g.shootOnce()
	g.hold(1)
	var alive []bool
	for i := range g.Actors {
		alive = append(alive, g.Actors[i].Alive())
	}
	if !slices.Equal(alive, []bool{false, false, false, false, true}) || g.p.Killed == 0 || g.p.Health != fullHealth {
		t.Errorf("alive: %v; the player has %d", alive, g.p.Health)
	}
}

func TestOwnRocketHurtsButDoesNotKill(t *testing.T) {
	g := begin(drawn(t, "#>#"), Solo, armed(prison.Launcher))
	g.shootOnce()
	if g.hold(1); g.p.Health > 60 || !g.p.Alive() || !near(g.p.Hurt.Angle, 0) {
		t.Errorf("health %d, %+v", g.p.Health, g.p.Hurt)
	}
}

func enemyKinds() []level.Kind {
	return []level.Kind{"guard", "hound", "drone", "sentry", "enforcer", "warden"}
}

func TestStartIsSafeUntilThePlayerWalksOrFires(t *testing.T) {
	for _, kind := range enemyKinds() {
		g, a := facing(t, kind, prison.Pistol)
		if g.hold(10, Command{Turn: TurnSpeed, Use: true}); a.Mind.Awake || g.p.Hurt.Tick != 0 {
			t.Errorf("a %s stirred first", kind)
		}
	}
}

func TestEveryEnemyWarnsAndThenHurts(t *testing.T) {
	for _, kind := range enemyKinds() {
		g, a := facing(t, kind, prison.Pistol)
		g.stir()
		warned := 0
		hurt := g.until(func() bool {
			if a.Doing == WindingUp {
				warned++
			}
			return g.p.Health < fullHealth
		}, 5)
		if !hurt || warned < Ticks(0.4) || math.Abs(g.p.Hurt.Angle) > 0.5 {
			t.Errorf("%s: %d ticks of warning, then %+v", kind, warned, g.p.Hurt)
		}
	}
}

func TestEveryAttackCanBeAvoidedWithOneKey(t *testing.T) {
	for _, kind := range []level.Kind{"guard", "hound", "drone", "sentry"} {
		g, a := facing(t, kind, prison.Pistol)
		g.stir()
		g.until(func() bool { return a.Doing == WindingUp }, 5)
		g.hold(max(g.Age(a.Until)*-1-0.3, 0))
		if g.hold(1.1, Command{Strafe: 1}); a.Mind.Attacks == 0 || g.p.Health != fullHealth {
			t.Errorf("after %d attacks by a %s, health is %d", a.Mind.Attacks, kind, g.p.Health)
		}
	}
}

func TestHitSpoilsAGuardsAim(t *testing.T) {
	g, a := facing(t, "guard", prison.Pistol)
	g.stir()
	g.until(func() bool { return a.Doing == WindingUp }, 5)
	if g.shootOnce(); a.Doing != Flinching {
		t.Errorf("it is %s", a.Doing)
	}
	if g.hold(0.9); g.p.Health != fullHealth {
		t.Error("it fired all the same")
	}
}

func TestSentrysTurretTracksWhileItsHullStays(t *testing.T) {
	g, a := facing(t, "sentry", prison.Pistol)
	g.hold(0.6, Command{Strafe: 1})
	g.hold(0.6)
	if want := g.p.At.Sub(a.At).XY().Angle(); !near(a.Turret, want) || !near(math.Abs(a.Facing), math.Pi) {
		t.Errorf("turret %.2f, want %.2f; hull %.2f", a.Turret, want, a.Facing)
	}
}

func TestEnforcersShield(t *testing.T) {
	g, a := facing(t, "enforcer", prison.Pistol)
	if g.shootOnce(); a.Hit != 0 || !slices.ContainsFunc(g.Effects, func(e Effect) bool { return e.Kind == Deflect }) {
		t.Error("a shot from the front got through")
	}
	g.until(func() bool { return a.Doing == WindingUp }, 5)
	if g.shootOnce(); a.Hit != 0 {
		t.Error("a shot got through while it took aim")
	}
	g.until(func() bool { return a.Doing == Attacking }, 5)
	if g.shootOnce(); a.Hit == 0 {
		t.Error("a shot was stopped just after it had fired")
	}
	g = solo(t, hall, `1 = { thing = "enforcer", facing = "north" }`)
	if g.shootOnce(); g.Actors[0].Hit == 0 {
		t.Error("a shot from the side was stopped")
	}
}

func TestWardenChangesItsAttackAndItsDeathOpensTheWay(t *testing.T) {
	g := solo(t, "#D#######\n#>.....W#", `W = { thing = "warden", tag = "out" }`, `D = { shape = "door", tag = "out" }`)
	a := g.first("warden")
	if g.hold(0, Command{Turn: 1, Use: true}); g.notice().Kind != NeedsKill {
		t.Errorf("told %q", g.told())
	}
	g.hold(0, Command{Turn: -1})
	thrown := [3]map[Missile]bool{{}, {}, {}}
	g.until(func() bool {
		g.p.Health = fullHealth
		for _, m := range g.Projectiles {
			if m.Since == g.Now {
				thrown[a.Stage][m.Kind] = true
			}
		}
		return !a.Alive()
	}, 60, Command{Fire: true})
	if thrown[0]["rocket"] || !thrown[0]["bolt"] || !thrown[1]["rocket"] || len(thrown[2]) != 2 {
		t.Errorf("by stage it threw %v", thrown)
	}
	if g.hold(1); g.Open[0] != 1 {
		t.Errorf("with its health at %d, the door is %.1f open", a.Health, g.Open[0])
	}
}

func TestWardenLeftOutHoldsNoDoorButOpensNoneThatAnotherHolds(t *testing.T) {
	for grid, open := range map[string]float64{"#>D.1#": 1, "#>D.1W#": 0} {
		g := solo(t, grid, `1 = { thing = "warden", tag = "a", skill = "hard" }`, `W = { thing = "warden", tag = "a" }`, `D = { shape = "door", tag = "a" }`)
		if g.hold(1); g.Open[0] != open {
			t.Errorf("%s: the door is %.1f open", grid, g.Open[0])
		}
	}
}

func TestDeathComesInStagesAndLeavesAmmunition(t *testing.T) {
	g, a := facing(t, "guard", prison.Shotgun)
	g.shootOnce()
	var stages []Activity
	g.until(func() bool { stages = append(stages, a.Doing); return false }, 15, forward)
	if stages = slices.Compact(stages); !slices.Equal(stages, []Activity{Falling, Lying, Fading, Gone}) || g.p.Ammo[prison.Bullets] <= 100 {
		t.Errorf("stages %v; %d bullets", stages, g.p.Ammo[prison.Bullets])
	}
}

func TestSightAndNoise(t *testing.T) {
	g := solo(t, "#g+.>..1#\n####.####\n####..g##", `1 = { thing = "guard", facing = "east" }`)
	awake := func() [3]bool { return [3]bool{g.Actors[0].Mind.Awake, g.Actors[1].Mind.Awake, g.Actors[2].Mind.Awake} }
	g.stir()
	if g.hold(1, Command{Turn: math.Pi / 2 / Rate}); awake() != [3]bool{} {
		t.Errorf("behind a door, turned away, round a corner: awake %v", awake())
	}
	if g.shootOnce(); awake() != [3]bool{false, true, true} {
		t.Errorf("after a shot: awake %v", awake())
	}
}

func TestPatrolWalksUpAndDown(t *testing.T) {
	g := solo(t, "#>#.1..#", `1 = { thing = "guard", facing = "east", patrol = true }`)
	a := &g.Actors[0]
	if !g.until(func() bool { return a.At.X > cell(g.Level, 5, 0).X }, 10) || !g.until(func() bool { return a.At.X < cell(g.Level, 2, 0).X }, 15) {
		t.Errorf("it got to %v", a.At)
	}
}

func TestEnemiesFindTheirWay(t *testing.T) {
	for _, c := range []struct {
		name, grid string
		arrives    bool
	}{
		{"round a wall", "#>#1#\n#.#.#\n#...#", true},
		{"through a door", "#>#1#\n#.#.#\n#.+.#", true},
		{"round bars", "#>|1#\n#.|.#\n#...#", true},
		{"up stairs", "#^##1#\n#u##.#\n#u==.#", true},
		{"up a lift", "#^#1#\n#u#.#\n#uL.#", true},
		{"past furniture", "#>#1#\n#.#.#\n#.t.#\n#.o.#", true},
		{"through a locked door", "#>#1#\n#.#.#\n#.R.#", false},
	} {
		for _, kind := range []level.Kind{"hound", "guard"} {
			g := solo(t, c.grid, `1 = { thing = "`+string(kind)+`" }`, `u = { floor = 2 }`, `"^" = { like = "u", start = "south" }`, `t = { thing = "table" }`)
			a := g.first(kind)
			g.stir()
			g.Alert(ActorRef(slices.IndexFunc(g.Actors, func(a Actor) bool { return a.Kind == kind })), PlayerRef(0))
			if arrived := g.until(func() bool { return g.p.Health < fullHealth }, 15); arrived != c.arrives {
				t.Errorf("%s: the %s ended at %v", c.name, kind, a.At)
			}
		}
	}
}

func TestDifficulty(t *testing.T) {
	l := drawn(t, "#>..1#2#", `1 = { thing = "guard", facing = "west" }`, `2 = { thing = "guard", skill = "hard" }`)
	var lost, enemies []int
	for d := Easy; d <= Hard; d++ {
		g := trial{Game: New(prison.Cast(), l, Rules{Difficulty: d}, 1)}
		g.p = &g.Players[g.Join("ann", Loadout{})]
		g.stir()
		g.hold(8)
		lost, enemies = append(lost, fullHealth-g.p.Health), append(enemies, g.Tally.Enemies)
	}
	if lost[0] >= lost[1] || lost[1] >= lost[2] || !slices.Equal(enemies, []int{1, 1, 2}) {
		t.Errorf("health lost %v, enemies %v", lost, enemies)
	}
}

func TestSoloDeathEndsTheGame(t *testing.T) {
	g, _ := facing(t, "hound", prison.Pistol)
	g.stir()
	if g.hold(40); g.Outcome != Died || g.p.Alive() || g.p.Doing != Lying || g.Feed[0].Cause != "hound" || g.Tally.Ticks >= g.Now-1 {
		t.Errorf("%s, %s, %+v", g.Outcome, g.p.Doing, g.Feed)
	}
}
