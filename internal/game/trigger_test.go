package game_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

func play(r *gametest.Row) trial { return begin(r.Level(), Solo, armed(prison.Pistol)) }

func say(text string) level.Action { return level.Action{Do: level.Say, Text: text} }

// said is how often a text has been shown.
func (g trial) said(text string) (times int) {
	for e := range g.Events.Since(0) {
		if e.Kind == Message && e.Name == text {
			times++
		}
	}
	return times
}

func TestEachCauseFiresItsTrigger(t *testing.T) {
	r := gametest.NewRow(0, 0, 0, 0)
	r.On(level.Begun, geom.Segment{}, say("begun"))
	r.On(level.Crossed, gametest.West(1), say("crossed"))
	r.On(level.Crossed, gametest.West(1), say("once")).Repeats = false
	r.On(level.Crossed, gametest.West(1), say("front")).FrontOnly = true
	r.On(level.Crossed, gametest.West(1), say("locked")).Key = level.Red
	r.On(level.Crossed, gametest.West(1), say("enemies")).By = level.Enemies
	r.On(level.Entered, geom.Segment{}, say("entered")).Spaces = append(r.Room(1), r.Room(2)...)
	r.On(level.Used, gametest.West(4), say("used"))
	r.On(level.Shot, gametest.West(4), say("shot"))
	r.OnSignal("loot", say("taken"))
	r.OnSignal("pack", say("died"))
	r.Put("shells", 1, "loot")
	r.Put("barrel", 3, "pack").At.Y = 3.5
	r.Put("hound", 3, "pack").Absent = level.NormalGames

	g := play(r)
	g.hold(3, forward)
	g.hold(2, Command{Use: true})
	g.shootOnce()
	g.hold(3, Command{Forward: -1})
	if g.said("died") != 0 {
		t.Error("a tag was sent while something that has it stood")
	}
	g.Hurt(ActorRef(0), Blow{Damage: 1000})
	for text, want := range map[string]int{
		"begun": 1, "crossed": 2, "once": 1, "front": 1, "locked": 0, "enemies": 0, "entered": 2, "used": 1, "shot": 1, "taken": 1, "died": 1,
	} {
		if got := g.said(text); got != want {
			t.Errorf("%s: %d times, want %d", text, got, want)
		}
	}
}

func TestARisingDoorOpensToUseAndNeverShutsOnAnybody(t *testing.T) {
	r := gametest.NewRow(0, 0, 0)
	r.On(level.Used, gametest.West(1), r.Door(1, 1))
	g := play(r)
	g.hold(1, forward)
	if g.p.At.X > 4 || g.Sees(g.p.EyeAt(), gametest.Middle(2).At.At(1)) {
		t.Fatalf("it was open from the start: the player is at %v", g.p.At)
	}
	g.until(func() bool { return g.p.At.X > 6 }, 2, Command{Forward: 1, Use: true})
	if g.until(func() bool { return g.Space(1).Ceiling < g.p.Height }, 10) || g.p.At.X < 6 {
		t.Errorf("the player is at %v under a ceiling at %.2f", g.p.At, g.Space(1).Ceiling)
	}
	g.hold(5, forward)
	if g.Space(1).Ceiling != 0 || len(g.Movers) > 0 {
		t.Errorf("left alone, its ceiling is at %.2f", g.Space(1).Ceiling)
	}
}

func TestEnemiesOpenWhatIsForThemAndKeepBehindTheirLines(t *testing.T) {
	for name, c := range map[string]struct {
		by     level.Who
		flags  level.WallFlags
		passes bool
	}{"theirs": {level.Enemies, 0, true}, "not theirs": {level.Players, 0, false}, "barred": {level.Enemies, level.BarsEnemies, false}} {
		r := gametest.NewRow(0, 0, 0, 0)
		r.On(level.Used, gametest.West(2), r.Door(1, 4)).By = c.by
		r.Shapes[1].Flags = []level.WallFlags{0, c.flags, 0, 0}
		r.On(level.Crossed, geom.Segment{A: geom.Vec2{X: 2.5}, B: geom.Vec2{X: 2.5, Y: 4}}, level.Action{Do: level.Wake, Tag: "dog"})
		r.Put("hound", 3, "dog")
		g := play(r)
		g.hold(0.2, forward)
		if passed := g.until(func() bool { return g.Actors[0].At.X < 7 }, 8); passed != c.passes || !g.Actors[0].Mind.Awake {
			t.Errorf("%s: the hound is at %v, awake: %t", name, g.Actors[0].At, g.Actors[0].Mind.Awake)
		}
	}
}

func TestACrusherKills(t *testing.T) {
	r := gametest.NewRow(0, 0)
	r.On(level.Begun, geom.Segment{}, level.Action{Do: level.Move, Spaces: r.Room(1), Travel: level.Travel{
		Part: level.CeilingHeight, To: level.Target{From: level.Own, Offset: 0.25}, Speed: 2, Then: level.Forever, Blocked: level.Grind, Damage: 50,
	}})
	g := play(r)
	g.stir()
	if g.hold(8); g.p.Health != fullHealth {
		t.Fatal("it hurt somebody in the next room")
	}
	g.until(func() bool { return g.p.At.X > 6 }, 5, forward)
	if g.hold(10); g.Outcome != Died || g.Feed[0].Cause != CrushCause {
		t.Errorf("%s with %d health; %v", g.Outcome, g.p.Health, g.Feed)
	}
}

func TestATeleporterMovesTurnsAndKillsWhatIsThere(t *testing.T) {
	r := gametest.NewRow(0, 0, 4, 1)
	r.On(level.Crossed, gametest.West(1), level.Action{Do: level.Teleport, Place: level.Place{At: gametest.Middle(3).At, Angle: math.Pi / 2}})
	r.Put("guard", 3)
	g := play(r)
	g.until(func() bool { return g.p.At.X > 5 }, 2, forward)
	if g.p.At != gametest.Middle(3).At.At(1) || g.p.Facing != math.Pi/2 || !near(g.p.Eye, 1+level.EyeHeight) || g.Actors[0].Alive() {
		t.Errorf("at %v facing %.2f with the eye at %.2f; the guard has %d", g.p.At, g.p.Facing, g.p.Eye, g.Actors[0].Health)
	}
}

func TestExits(t *testing.T) {
	for verb, secret := range map[level.Verb]bool{level.EndLevel: false, level.EndLevelSecretly: true} {
		r := gametest.NewRow(0, 0)
		r.On(level.Crossed, gametest.West(1), level.Action{Do: verb})
		g, arena := play(r), begin(r.Level(), Deathmatch, Loadout{})
		g.hold(1, forward)
		arena.Place(0, gametest.Middle(0))
		arena.hold(1, forward)
		if g.Outcome != Escaped || g.SecretExit != secret || arena.Outcome != Playing {
			t.Errorf("%s, secret: %t; a deathmatch is %s", g.Outcome, g.SecretExit, arena.Outcome)
		}
	}
	r := gametest.NewRow(0)
	r.Room(0)[0].Hazard, r.Room(0)[0].ExitBelow = 40, 10
	g := play(r)
	if g.hold(5); g.Outcome != Escaped || g.p.Health > 10 {
		t.Errorf("on a floor that ends the level: %s with %d", g.Outcome, g.p.Health)
	}
}

func TestNoiseDiesAtAShutCeilingAndAtASecondMuffle(t *testing.T) {
	for name, c := range map[string]struct {
		muffles int
		shut    bool
		heard   bool
	}{"one": {1, false, true}, "two": {2, false, false}, "shut": {0, true, false}} {
		r := gametest.NewRow(0, 0, 0, 0)
		r.Start.Angle = math.Pi
		for room := range c.muffles {
			r.Shapes[room].Flags = []level.WallFlags{0, level.Muffles}
		}
		if c.shut {
			r.Door(1, 0)
		}
		r.Put("guard", 3)
		g := play(r)
		if g.shootOnce(); g.Actors[0].Mind.Awake != c.heard {
			t.Errorf("%s: heard is %t", name, !c.heard)
		}
	}
}

// ambush has a key that summons a hound, whose death raises a floor with a medkit on it, and much else going on.
func ambush() *level.Level {
	r := gametest.NewRow(0, 0, 0, -1, 0, 0)
	r.Put("red-key", 1, "trap")
	r.Put("hound", 5, "dog").Dormant = true
	r.Put("medkit", 3)
	r.OnSignal("trap", level.Action{Do: level.Summon, Tag: "dog", Delay: 1}, level.Action{Do: level.Wake, Tag: "dog", Delay: 1.5},
		level.Action{Do: level.Change, Spaces: r.Room(2), Copies: level.Danger, Model: &level.Space{Hazard: 1}})
	r.OnSignal("dog", r.Floor(3, 0, 0))
	lift := r.Floor(4, -1, 0.5)
	lift.Then = level.Forever
	r.On(level.Begun, geom.Segment{}, lift)
	return r.Level()
}

func TestAKeySpringsATrapAndADeathEndsIt(t *testing.T) {
	g := begin(ambush(), Solo, armed(prison.Pistol))
	g.until(func() bool { return g.p.Keys != 0 }, 2, forward)
	if len(g.Actors) > 0 || g.Space(2).Hazard != 1 {
		t.Fatalf("at once there are %d enemies, and a hazard of %g", len(g.Actors), g.Space(2).Hazard)
	}
	if g.hold(1.6); len(g.Actors) != 1 || !g.Actors[0].Mind.Awake || g.Tally.Enemies != 1 {
		t.Fatalf("then there are %d enemies", len(g.Actors))
	}
	g.Hurt(ActorRef(0), Blow{Damage: 1000})
	if g.hold(1); g.Floor(3) != 0 || !near(g.Props[1].At.Z, 0) {
		t.Errorf("the floor is at %g and the medkit at %g", g.Floor(3), g.Props[1].At.Z)
	}
}

func TestAMovingWorldSavesAndIsItsGamesAlone(t *testing.T) {
	l := ambush()
	g, other := begin(l, Solo, armed(prison.Pistol)), begin(l, Solo, Loadout{})
	for i := range 30 {
		loaded := reloaded(g.Game)
		c := Command{Forward: 0.3 * float64(min(i%4, 1)), Fire: i > 15}
		g.hold(0.4, c)
		loaded.hold(0.4, c)
		if !bytes.Equal(g.Save(), loaded.Save()) {
			t.Fatalf("they differ at tick %d", g.Now)
		}
	}
	if g.Tally.Enemies != 1 || other.Space(2).Hazard != 0 {
		t.Errorf("%d were summoned; another game has a hazard of %g", g.Tally.Enemies, other.Space(2).Hazard)
	}
}

func TestAMovingWorldDoesNotAllocate(t *testing.T) {
	r := gametest.NewRow(0, 0, 0, 0)
	r.On(level.Crossed, gametest.West(1), r.Door(2, 0.2), level.Action{Do: level.Signal, Tag: "lift", Delay: 0.1})
	r.On(level.Signalled, geom.Segment{}, r.Floor(3, 1, 0.2)).Tag = "lift"
	g, commands := play(r), make([]Command, 1)
	var snapshot State
	if allocations := testing.AllocsPerRun(2, func() {
		for tick := range 2 * Rate {
			commands[0] = Command{Forward: math.Copysign(1, float64(Rate-tick)), Use: true}
			g.Tick(commands)
			g.CopyTo(&snapshot)
		}
	}); allocations != 0 || snapshot.Revision == 0 {
		t.Errorf("%v allocations; %d changes", allocations, snapshot.Revision)
	}
}

// Whatever triggers do at random, nobody leaves the level, and a save goes on as the game does.
func TestRandomTriggersKeepAGameWhole(t *testing.T) {
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 9))
		plan := shards(seed, "guard", "hound", "drone", "barrel", "medkit", "switch")
		tag := func() string { return string(rune('a' + random.IntN(3))) }
		for i := range plan.Things {
			plan.Things[i].Tags, plan.Things[i].Dormant = []string{tag()}, random.IntN(4) == 0
		}
		for range 30 {
			shape := plan.Shapes[random.IntN(len(plan.Shapes))]
			a := level.Action{Do: level.Verb(max(random.IntN(16)-8, 0)), Delay: float64(random.IntN(2)), Spaces: []*level.Space{shape.Space}, Tag: tag(), Place: plan.Start}
			a.Travel = level.Travel{
				Part: level.Part(random.IntN(3)), To: level.Target{From: level.Reference(random.IntN(7)), Of: level.Part(random.IntN(2)), Offset: random.NormFloat64()},
				Speed: float64(random.IntN(4)), Then: level.Sequel(random.IntN(4)), Blocked: level.Response(random.IntN(4)), Damage: 60, Again: level.Restart(random.IntN(4)),
			}
			plan.Triggers = append(plan.Triggers, level.Trigger{
				When: []level.Cause{level.Crossed, level.Used, level.Shot, level.Entered, level.Signalled, level.Begun}[random.IntN(6)],
				Line: geom.Segment{A: shape.Corners[0], B: shape.Corners[1]}, Spaces: a.Spaces, Tag: tag(),
				By: level.Players | level.Enemies | level.Missiles, Repeats: random.IntN(3) > 0, Switch: 1, Actions: []level.Action{a},
			})
		}
		r := newRiot(leveltest.World(plan).Level, Coop, seed)
		for range 5 {
			if !r.runWithTwin(4 * Rate) {
				t.Fatalf("seed %d: the loaded game differs at tick %d", seed, r.Now)
			}
			r.wantAllInside(t)
		}
	}
}
