package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/content/doom"
	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
)

// These tests join mechanisms in ways that the manual's examples do not.

func TestAnEnemyCanAppearAndWakeOnOneTag(t *testing.T) {
	g := solo(t, ">1....g", `1 = { on = "enter", tag = "x" }`, `g = { like = "g", facing = "east", appear = "x", wake = "x" }`)
	if !g.until(func() bool { return len(g.Actors) > 0 }, 2, forward) || !g.Actors[0].Mind.Awake {
		t.Error("the guard is not there, or is asleep")
	}
}

func TestADoorThatIsItsOwnSwitchOpensFromNearAndFar(t *testing.T) {
	for on, command := range map[string]Command{"use": {Use: true}, "shoot": {Fire: true}} {
		for _, walk := range []float64{0.4, 2} {
			g := solo(t, ">.1.", fmt.Sprintf(`1 = { shape = "door", on = %q }`, on))
			g.hold(walk, forward)
			g.hold(1, command)
			if g.Open[0] != 1 || g.told() != "" {
				t.Errorf("on %s, after walking for %v s: it is open by %v, and says %q", on, walk, g.Open[0], g.told())
			}
		}
	}
}

func TestTagsThatSendEachOtherFireEachRuleOnce(t *testing.T) {
	const rules = "bcfijlmnqvwxyz"
	legend := []string{`1 = { on = "enter", tag = "all" }`}
	for _, name := range rules {
		legend = append(legend, fmt.Sprintf(`%c = { tag = "all", send = "all", say = "hello" }`, name))
	}
	g := solo(t, ">1"+rules, legend...)
	if g.hold(0.5, forward); g.said("hello") != len(rules) {
		t.Errorf("%d rules spoke %d times", len(rules), g.said("hello"))
	}
}

func TestATagPassesDownAChainOfAnyLength(t *testing.T) {
	const links = 200
	r := gametest.NewRow(0, 0)
	r.On(level.Crossed, gametest.West(1), level.Action{Do: level.Signal, Tag: "x"})
	for i := 1; i < links; i++ {
		r.OnSignal(strings.Repeat("x", i), level.Action{Do: level.Signal, Tag: strings.Repeat("x", i+1)})
	}
	r.OnSignal(strings.Repeat("x", links), say("end"))
	g := play(r)
	if g.hold(1, forward); g.said("end") != 1 {
		t.Error("the tag was lost on the way")
	}
}

func TestAModelThatHasAppearedIsStillThereAfterASave(t *testing.T) {
	r := gametest.NewRow(0, 0, 0)
	statue := r.Put("model", 2, "statue")
	statue.Model, statue.Dormant = new(mesh.Mesh), true
	r.On(level.Crossed, gametest.West(1), level.Action{Do: level.Summon, Tag: "statue"})
	g := play(r)
	g.hold(0.6, forward)
	loaded := reloaded(g.Game)
	if !slices.ContainsFunc(loaded.Props, func(p Prop) bool { return p.Model == statue.Model }) {
		t.Errorf("%+v became %+v", g.Props, loaded.Props)
	}
}

func TestAPatrolKeepsOffAFloorThatHasBecomeAHazard(t *testing.T) {
	r := gametest.NewRow(0, 0, 0, 0)
	r.Put("guard", 2).Patrol = true
	r.Triggers = []level.Trigger{{When: level.Begun, Actions: []level.Action{
		{Do: level.Change, Spaces: r.Room(3), Copies: level.Danger, Model: &level.Space{Hazard: 10}},
	}}}
	if g := play(r); g.until(func() bool { return g.Actors[0].At.X > 12 }, 5) {
		t.Error("it walked in")
	}
}

func TestALampHangsFromItsCeilingWhereverThatGoes(t *testing.T) {
	r := gametest.NewRow(0, 0)
	r.Put("lamp", 1)
	r.Put("lamp", 0, "late").Dormant = true
	lower := r.Floor(1, 3, 0)
	lower.Part = level.CeilingHeight
	r.On(level.Begun, geom.Segment{}, lower, level.Action{Do: level.Summon, Tag: "late"})
	g := play(r)
	before := g.Props[0].At.Z
	if g.hold(1); !near(before, 3.1) || !near(g.Props[0].At.Z, 2.1) {
		t.Errorf("under a ceiling that went from 4 to 3, it went from %.2f to %.2f", before, g.Props[0].At.Z)
	}
	g.Props[1].At.Z = 0 // as the first saves of version 2 have it
	if z := reloaded(g.Game).Props[1].At.Z; !near(z, 3.1) {
		t.Errorf("one that had appeared is at %.2f after a save", z)
	}
}

func TestAMoverSoundsAsItsSortDoes(t *testing.T) {
	r := gametest.NewRow(0, 0, 0)
	for room, sort := range []string{1: "door", 2: "fast-door"} {
		if sort != "" {
			open := r.Door(room, 0)
			open.Sound = sort
			r.Triggers = append(r.Triggers, level.Trigger{When: level.Begun, Actions: []level.Action{open}})
		}
	}
	g := New(doom.Cast(nil, nil), r.Level(), Rules{}, 1)
	g.Tick(nil)
	var heard []string
	for e := range g.Events.Since(0) {
		heard = append(heard, e.Sound)
	}
	if !slices.Equal(heard, []string{"DOROPN", "BDOPN"}) {
		t.Errorf("heard %q", heard)
	}
}

func TestSceneryBlocksOnceItHasAppearedAndWhereverItsFloorHasGone(t *testing.T) {
	for _, floor := range []float64{0, -2, 2} {
		r := gametest.NewRow(0, 0, 0)
		r.Put("table", 1, "x").Dormant = floor == 0
		r.On(level.Begun, geom.Segment{}, r.Floor(0, floor, 0), r.Floor(1, floor, 0), level.Action{Do: level.Summon, Tag: "x", Delay: 0.5})
		g := play(r)
		g.hold(1)
		for _, g := range []trial{g, reloaded(g.Game)} {
			if g.hold(2, forward); g.east() < 1 || g.east() > 2 {
				t.Errorf("with the floor at %v, the player came %.1f cells", floor, g.east())
			}
		}
	}
}

func TestATeleporterWithADelayTakesEachPlayerWhoSetsItOff(t *testing.T) {
	g := begin(drawn(t, ">1....2", `1 = { teleport = "2", delay = 1 }`, `2 = { facing = "west" }`), Coop, Loadout{})
	g.Join("bob", Loadout{})
	g.hold(0.5, forward, forward)
	loaded := reloaded(g.Game)
	loaded.hold(2)
	if ann, bob := loaded.Players[0].At, loaded.Players[1].At; min(ann.X, bob.X) < 12 {
		t.Errorf("they are at %v and %v", ann, bob)
	}
}

func TestUsingADoorThatWalkingHasJustOpenedDoesNotShutIt(t *testing.T) {
	r := gametest.NewRow(0, 0, 0)
	r.On(level.Used, gametest.West(1), r.Door(1, 3)).Door = true
	g := play(r)
	g.until(g.Busy, 1, forward)
	g.hold(0.1)
	g.hold(0, Command{Use: true})
	if g.hold(1); g.Space(1).Ceiling != 4 {
		t.Errorf("the door is at %v", g.Space(1).Ceiling)
	}
}
