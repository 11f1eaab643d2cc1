package game_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

// The garden is a cast that only these tests know: a gardener with twelve tools and five sorts of seed,
// against wasps, the nest that sends them out, and a toad that hates them.
func gardenRules() Cast {
	body := level.Body{Radius: 0.25, Height: 1, Step: 0.2, Gravity: 10}
	pest := func(health int, side string, sting Shot) *ActorDef {
		return &ActorDef{
			Health: health, Girth: 0.3, Height: 1, Body: body, Enemy: true, Side: side, Grudge: 30, Speed: 2, Turn: 9, Standoff: 2, WakeRange: 30,
			Think: Track, Attacks: []Attack{{Label: "sting", Within: 30}},
			States: States{
				Stand:   {{Seconds: Forever, Each: Hunt}},
				Walk:    {{Doing: Walking, Seconds: Forever, Each: Hunt}},
				"sting": {{Doing: WindingUp, Seconds: 0.2, Sound: "buzz"}, {Doing: Attacking, Seconds: 0.1, Do: All(Fire(sting), Rest(0.2))}},
				Die:     {{Doing: Falling, Seconds: 0.1}},
			},
		}
	}
	hatch := func(g *Game, self Ref) {
		g.Spawn(level.Thing{Kind: "wasp", Place: level.Place{At: g.Actor(self).At.XY().Add(geom.Vec2{X: -1})}})
	}
	c := Cast{
		Name: "garden", Spare: 2, Friction: 4,
		Actors: map[level.Kind]*ActorDef{
			"wasp": pest(10, "wasps", Shot{Damage: 2, Reach: 30}),
			"toad": pest(50, "", Shot{Damage: 10, Reach: 30}),
			"nest": {Body: body, States: States{Stand: {{Frame: Frame{Sprite: "nest"}, Seconds: 1}, {Do: hatch, Next: Stand}}}},
		},
		Props: map[level.Kind]*PropDef{
			"hose":  {Pickup: &Pickup{Weapon: 12, Ammo: []Rounds{{Of: 5, Count: 30}}}},
			"veil":  {Pickup: &Pickup{Power: 1}},
			"latch": {Pickup: &Pickup{Key: level.BlueSkull}},
			"gate":  {Exit: true},
		},
		Weapons: make([]WeaponDef, 13), Ammo: make([]AmmoDef, 6),
		Powers:       []PowerDef{1: {Name: "veil", Seconds: 3, Boost: Boost{Invulnerable: true}}},
		Difficulties: map[Difficulty]*DifficultyDef{Normal: {Damage: 1, LowHealthDamage: 1, Pace: 1, Ammo: 1}},
		Player: PlayerDef{
			ActorDef: ActorDef{Health: 500, Girth: 0.25, Height: 1, Body: body, Speed: 3, States: States{Stand: {{Seconds: Forever}}, Die: {{Doing: Lying, Seconds: 1}}}},
			Kind:     "gardener", Eye: 0.9, Strafe: 1, Reach: 0.5, ReachDown: 1, ReachUp: 1,
			Start: Loadout{Health: 500, Gear: Gear{Weapons: SetOf(1), Weapon: 1}}, Fallbacks: []Weapon{1},
		},
	}
	for a := 1; a < len(c.Ammo); a++ {
		c.Ammo[a] = AmmoDef{Name: fmt.Sprint("seed-", a), Capacity: 99}
	}
	for w := 1; w < len(c.Weapons); w++ {
		c.Weapons[w] = WeaponDef{
			Name: fmt.Sprint("tool-", w), Slot: (w + 1) / 2, Shot: Shot{Damage: 5, Reach: 30},
			States: States{Stand: {{Seconds: Forever}}, Strike: {{Seconds: 0.1, Do: Shoot}, {Seconds: 1, Do: Refire}}},
		}
	}
	c.Weapons[12].Ammo, c.Weapons[12].Cost = 5, 2
	return c
}

// garden is a game in a corridor 24 m long, with things in a row from 4 m on, 3 m apart and facing the player.
func garden(panels []level.Panel, kinds ...level.Kind) trial {
	cast := gametest.Must(NewCast(gardenRules()))
	plan := leveltest.Corridor(0, 0, 0, 0, 0, 0)
	plan.Start.At, plan.Panels = geom.Vec2{X: 1, Y: 2}, panels
	for i, kind := range kinds {
		plan.Things = append(plan.Things, level.Thing{Kind: kind, Place: level.Place{At: geom.Vec2{X: 4 + 3*float64(i), Y: 2}, Angle: 3.14}})
	}
	g := New(cast, leveltest.World(plan).Level, Rules{}, 1)
	return trial{g, &g.Players[g.Join("ann", Loadout{})]}
}

func TestACastOfTheTestsOwnIsPlayedToItsExit(t *testing.T) {
	door := level.Panel{A: geom.Vec2{X: 16}, B: geom.Vec2{X: 16, Y: 4}, Top: 4, Door: true, Key: level.Blue | level.BlueSkull}
	g := garden([]level.Panel{door}, "hose", "latch", "statue", "wasp", "statue", "gate")
	if !g.until(func() bool { return g.p.Weapon == 12 }, 3, forward) || g.p.Health == 500 || g.p.Radius != 0.25 {
		t.Fatalf("%+v", *g.p)
	}
	if g.hold(0.15, Command{Fire: true}); g.Tally.Kills != 1 || g.p.Ammo[5] != 26 {
		t.Fatalf("%d kills, and rounds %v", g.Tally.Kills, g.p.Ammo)
	}
	loaded := reloaded(g.Game)
	loaded.hold(8, forward)
	if g.hold(8, forward); g.Outcome != Escaped || !bytes.Equal(g.Save(), loaded.Save()) {
		t.Errorf("%s at %v, and from the save %s", g.Outcome, g.p.At, loaded.Outcome)
	}
}

func TestMomentumBuildsUpAndDiesAway(t *testing.T) {
	g := garden(nil)
	g.hold(0.25, forward)
	early := g.p.Velocity.Len()
	g.hold(3, forward)
	top := g.p.Walked
	g.hold(1, forward)
	top = g.p.Walked - top
	before := g.p.At.X
	if g.hold(3); early > 2 || !near(top, 3) || g.p.At.X-before < 0.6 || g.p.Velocity != (geom.Vec2{}) {
		t.Errorf("%.2f m/s early, %.2f at most, and it slid %.2f m", early, top, g.p.At.X-before)
	}
}

func TestEnemiesTurnOnWhoeverHurtsThemButNotOnTheirOwnSide(t *testing.T) {
	g := garden(nil, "toad", "wasp", "wasp")
	toad := g.first("toad")
	g.stir()
	if !g.until(func() bool { return toad.Mind.Foe < 0 }, 5) || !g.until(func() bool { return g.Tally.Kills == 2 }, 10) || !toad.Alive() {
		t.Fatalf("%d are dead, and the toad is after %d", g.Tally.Kills, toad.Mind.Foe)
	}
	for e := range g.Events.Since(0) {
		if e.Kind == Wounded && e.Name == "wasp" && g.Actor(e.Who).Kind == "wasp" {
			t.Errorf("%+v", *e)
		}
	}
	if !g.until(func() bool { return toad.Mind.Foe == PlayerRef(0) }, 2) {
		t.Error("the toad did not go back to the player")
	}
}

func TestSpawnedActorsTakeThePlacesOfRemovedOnes(t *testing.T) {
	g := garden(nil, "statue", "statue", "nest")
	if g.hold(5); len(g.Actors) != 3 || g.Tally.Enemies != 2 {
		t.Fatalf("with room for two more, there are %d actors and %d enemies", len(g.Actors), g.Tally.Enemies)
	}
	if g.hold(10, Command{Fire: true}); len(g.Actors) != 3 || g.Tally.Kills < 8 || g.Actors[0].Kind != "nest" {
		t.Errorf("%d actors, %+v", len(g.Actors), g.Tally)
	}
}

func TestPowerLastsItsTime(t *testing.T) {
	g := garden(nil, "veil", "statue", "toad")
	g.until(func() bool { return g.p.Powers[1] != 0 }, 3, forward)
	health := g.p.Health
	if g.hold(2.9); g.p.Health != health {
		t.Error("hurt while it lasted")
	}
	if g.hold(2); g.p.Health == health {
		t.Error("not hurt afterwards")
	}
}

func TestWeaponsThatShareAKeyTakeTurns(t *testing.T) {
	g := garden(nil)
	g.p.Weapons = SetOf(1, 3, 4, 12)
	var held []Weapon
	for _, c := range []Command{{Slot: 2}, {Slot: 2}, {Slot: 2}, {Slot: 6}, {Slot: 9}, {Cycle: 1}, {Cycle: -1}} {
		g.hold(0, c)
		g.hold(0.1)
		held = append(held, g.p.Weapon)
	}
	if want := []Weapon{4, 3, 4, 4, 4, 1, 4}; !slices.Equal(held, want) { // 12 is empty
		t.Errorf("held %v, want %v", held, want)
	}
}

func TestFaultsInACastAreNamed(t *testing.T) {
	c := gardenRules()
	c.Actors["nest"].States[Stand][1].Next = "hum"
	c.Actors["toad"].Drops = "wart"
	if _, err := NewCast(c); err == nil || !strings.Contains(err.Error(), "nest: stand leads to hum") || !strings.Contains(err.Error(), "toad: it drops wart") {
		t.Error(err)
	}
}

func TestAReaderThatSkipsTicksGetsEveryEventOnce(t *testing.T) {
	g := garden(nil, "statue", "statue", "nest")
	var direct, late EventReader
	var snapshot State
	var all, got []Event
	for tick := range 90 * Rate {
		g.hold(0, Command{Fire: true})
		for e := range direct.Unread(&g.State) {
			all = append(all, *e)
		}
		if tick%(3*Rate) == 3*Rate-1 {
			g.CopyTo(&snapshot)
			for range 2 {
				for e := range late.Unread(&snapshot) {
					got = append(got, *e)
				}
			}
		}
	}
	if len(all) <= KeptEvents || all[len(all)-1].Number != len(all) || !slices.Equal(all, got) {
		t.Errorf("%d events, of which %d were read", len(all), len(got))
	}
	next := garden(nil)
	next.hold(0.1, Command{Fire: true})
	next.CopyTo(&snapshot)
	if first := slices.Collect(late.Unread(&snapshot)); len(first) == 0 || first[0].Number != 1 || first[0].Kind != Fired {
		t.Errorf("the next game began with %v", first)
	}
}
