package game_test

import (
	"math"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/mesh"
)

func TestRunningIsQuickToStartAndStopsAtOnce(t *testing.T) {
	g := solo(t, "#>.........#")
	g.hold(0.1, forward)
	if speed := g.p.Velocity.Len(); !near(speed, g.p.Def.Speed) {
		t.Errorf("speed after 0.1 s is %.2f", speed)
	}
	before := g.p.At
	if g.hold(0.5); g.p.At != before {
		t.Errorf("drifted from %v to %v", before, g.p.At)
	}
}

func TestNoCommandIsFasterThanRunning(t *testing.T) {
	for _, c := range []Command{
		{Forward: 1, Strafe: 1}, {Forward: 50}, {Forward: math.Inf(1), Turn: math.Inf(-1)},
		{Forward: math.NaN(), Turn: math.NaN(), Weapon: 200, Seen: math.MinInt, Fire: true},
	} {
		g := solo(t, ">....\n.....\n.....")
		if g.hold(0.5, c); !(g.p.Walked <= g.p.Def.Speed/2) || math.IsNaN(g.p.Facing) {
			t.Errorf("%+v went %.2f m in half a second, facing %v", c, g.p.Walked, g.p.Facing)
		}
	}
}

func TestWhatBlocksTheWay(t *testing.T) {
	for kind, blocks := range map[level.Kind]bool{
		"table": true, "tree": true, "barrel": true, "sniper": true, "model": true,
		"bush": false, "lamp": false, "medkit": false,
	} {
		plan := leveltest.Corridor(0, 0, 0)
		plan.Start.At = geom.Vec2{X: 2, Y: 2}
		statue := &mesh.Mesh{Vertices: []mesh.Vertex{{Position: geom.Vec3{X: -1, Y: -1}}, {Position: geom.Vec3{X: 1, Y: 1, Z: 2}}}}
		plan.Things = []level.Thing{{Kind: kind, Place: level.Place{At: geom.Vec2{X: 6, Y: 2}}}}
		if kind == "model" {
			plan.Things[0].Model = statue
		}
		g := begin(leveltest.World(plan).Level, Solo, Loadout{})
		if g.hold(1.2, forward); g.p.At.X < 6 != blocks {
			t.Errorf("walking at a %s at x=6 ended at x=%.2f", kind, g.p.At.X)
		}
	}
}

func TestEyeRisesSmoothlyOverAStep(t *testing.T) {
	g := solo(t, "#>.uu#", `u = { floor = 0.5 }`)
	for range Rate {
		before := g.p.Eye
		if g.hold(0, forward); g.p.Eye-before > 0.15 {
			t.Fatalf("the eye jumped by %.2f m", g.p.Eye-before)
		}
	}
	if g.hold(1); g.p.Eye != 0.5+level.EyeHeight {
		t.Errorf("the eye came to rest at %v", g.p.Eye)
	}
}

func TestDoorOpensWithoutBreakingStrideAndShutsBehind(t *testing.T) {
	g := solo(t, "#>.+...#")
	if g.hold(1.5, forward); g.p.Walked < 1.5*g.p.Def.Speed*0.85 {
		t.Errorf("went only %.1f m", g.p.Walked)
	}
	if g.hold(6); g.Open[0] != 0 {
		t.Errorf("the door is still %.2f open", g.Open[0])
	}
}

func TestDoorNeverShutsOnAnybody(t *testing.T) {
	g := solo(t, "#>+..#")
	if g.hold(0.5, Command{Use: true}); g.Open[0] != 1 {
		t.Fatalf("Use left the door %.2f open", g.Open[0])
	}
	g.until(func() bool { return g.east() >= 1 }, 2, forward)
	if g.until(func() bool { return g.Open[0] < 1 }, 10) {
		t.Error("it began to shut")
	}
}

func TestLockedDoorAsksForItsKey(t *testing.T) {
	g := solo(t, "#b.>.B.E#")
	if g.hold(2, forward); g.east() > 2 || g.told() != "You need the blue key" {
		t.Fatalf("%.1f cells east, told %q", g.east(), g.told())
	}
	if g.hold(2, Command{Forward: -1}); g.told() != "Picked up the blue key" {
		t.Errorf("told %q", g.told())
	}
	if g.hold(3, forward); g.Outcome != Escaped {
		t.Errorf("with the key: %s", g.Outcome)
	}
}

func TestSwitchWorksItsDoorAndLift(t *testing.T) {
	g := solo(t, "#>1#####\n#..D.Zu#", `1 = { thing = "switch", tag = "a" }`, `D = { shape = "door", tag = "a" }`,
		`Z = { shape = "lift", tag = "a" }`, `u = { floor = 2 }`)
	if g.hold(5); g.Open[0] != 0 || g.Live[0].Floor != 0 {
		t.Fatal("they moved by themselves")
	}
	g.hold(0, Command{Use: true})
	if g.hold(20); g.Open[0] != 1 || g.Live[0].Floor != 2 || g.notice().Kind != Switched {
		t.Errorf("door %.1f open, lift at %.1f, told %q", g.Open[0], g.Live[0].Floor, g.told())
	}
}

func TestHiddenDoorYieldsToAPushButNotToAPasserBy(t *testing.T) {
	l := drawn(t, "#>....#\n###?###\n###$###", `"$" = { secret = true }`)
	g := begin(l, Solo, Loadout{})
	if g.hold(2, Command{Forward: 1, Strafe: 0.6}); g.Open[0] != 0 {
		t.Fatal("it opened for somebody brushing past")
	}
	g.Place(0, level.Place{At: cell(l, 2, 0), Angle: -math.Pi / 2})
	if g.hold(3, forward); g.Tally.Secrets != 1 || g.Tally.AllSecrets != 1 || g.notice().Kind != FoundSecret {
		t.Errorf("tally %+v, told %q", g.Tally, g.told())
	}
}

func TestLiftCarriesARiderEachWayAndComesWhenCalled(t *testing.T) {
	l := drawn(t, "#>.Luu#", `u = { floor = 4 }`)
	g := begin(l, Solo, Loadout{})
	if g.hold(4, forward); g.p.At.Z != 4 || g.east() < 4 {
		t.Fatalf("holding forward led to %v", g.p.At)
	}
	if g.hold(6); g.Live[0].Floor != 0 {
		t.Errorf("left alone, it is at %.1f", g.Live[0].Floor)
	}
	g.Place(0, level.Place{At: cell(l, 3, 0), Angle: math.Pi})
	if g.hold(3); g.Live[0].Floor != 4 {
		t.Fatalf("with somebody waiting above, it is at %.1f", g.Live[0].Floor)
	}
	g.until(func() bool { return g.east() <= 2 }, 1, forward)
	if g.hold(3); g.p.At.Z != 0 {
		t.Errorf("the rider was left at %.1f", g.p.At.Z)
	}
}

func TestLiftCarriesWhatLiesOnIt(t *testing.T) {
	g := solo(t, "#>1u#", `1 = { shape = "lift", thing = "medkit" }`, `u = { floor = 2 }`)
	if g.hold(2, forward); g.Live[0].Floor != 2 || !near(g.Props[0].At.Z, 2) {
		t.Errorf("the lift is at %.1f and the medkit at %.1f", g.Live[0].Floor, g.Props[0].At.Z)
	}
}

func TestHazardAndHint(t *testing.T) {
	g := solo(t, "#>~#", `"~" = { hazard = 3, hint = "It burns" }`)
	g.hold(0.5, forward)
	before := g.p.Health
	if g.hold(10); before-g.p.Health != 30 || g.p.Hurt.Directed || g.p.Hint != (Hint{g.Now, "It burns"}) {
		t.Errorf("lost %d in 10 s; %+v; %+v", before-g.p.Health, g.p.Hurt, g.p.Hint)
	}
}

func TestPickupsAreLeftUntilNeeded(t *testing.T) {
	g := begin(drawn(t, "#>MAS.#"), Solo, Loadout{})
	g.hold(2, forward)
	if p := g.p; g.Props[0].Gone || p.Armour != 75 || p.Weapon != prison.Shotgun || p.Ammo[prison.Shells] != 8 {
		t.Errorf("medkit gone: %t; %+v", g.Props[0].Gone, p.Gear)
	}
	g.p.Health = 90
	if g.hold(2, Command{Forward: -1}); g.p.Health != fullHealth {
		t.Errorf("health is %d", g.p.Health)
	}
}

func TestNextLevelIsNeverBegunHopeless(t *testing.T) {
	g := begin(drawn(t, "#>E#"), Solo, Loadout{3, Gear{Armour: 9}})
	if l := g.Cast.Carried(g.p); l.Health < 50 || l.Weapon != prison.Pistol || l.Ammo[prison.Bullets] == 0 || l.Armour != 9 {
		t.Errorf("%+v", l)
	}
}

func TestMapFillsInWithWhatIsSeen(t *testing.T) {
	l := drawn(t, "#>..a+u.A#", `u = { floor = 0.2 }`)
	g := begin(l, Solo, Loadout{})
	seen := func() [3]bool {
		return [3]bool{g.Props[0].Seen, g.Seen.Has(l.SectorAt(cell(l, 5, 0))), g.Props[1].Seen}
	}
	if g.hold(0.5); seen() != [3]bool{true, false, false} {
		t.Errorf("before the door, seen: %v", seen())
	}
	g.until(func() bool { return g.Open[0] > 0 }, 2, forward)
	if g.hold(1); seen() != [3]bool{true, true, true} {
		t.Errorf("through the door, seen: %v", seen())
	}
}

func TestALeapCrossesAGapOfOneCell(t *testing.T) {
	g := solo(t, ">._.E", `_ = { floor = -2, ceiling = 3 }`)
	if g.hold(3, forward); g.Outcome != Escaped {
		t.Errorf("the player ended at %v", g.p.At)
	}
}
