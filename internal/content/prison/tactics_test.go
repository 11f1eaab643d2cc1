package prison_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/gametest"
)

// An arena is a long hall with the player at its west end, holding one weapon.
type arena struct {
	*game.Game
	p *game.Player
}

// newArena puts things in the middle row of a hall, one to a cell, facing the player.
func newArena(t *testing.T, weapon game.Weapon, row string, legend ...string) arena {
	blank := "#" + strings.Repeat(".", len(row)+1) + "#\n"
	l := gametest.Drawn(t, blank+blank+"#>"+row+"#\n"+blank+blank, legend...)
	g := game.New(prison.Cast(), l, game.Rules{Difficulty: game.Normal}, 1)
	carried := game.Loadout{Health: 100, Gear: game.Gear{Weapons: game.SetOf(weapon), Weapon: weapon, Ammo: [game.MaxAmmo]int{prison.Bullets: 100, prison.Cells: 9}}}
	a := arena{g, &g.Players[g.Join("ann", carried)]}
	a.Tick([]game.Command{{Forward: 0.001}})
	return a
}

func thing(char, kind string) string {
	return fmt.Sprintf(`%s = { thing = %q, facing = "west" }`, char, kind)
}

func (a arena) hold(seconds float64, c game.Command) {
	for range int(seconds * game.Rate) {
		a.Tick([]game.Command{c})
	}
}

func (a arena) until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for range 10 * game.Rate {
		if a.Tick(nil); done() {
			return
		}
	}
	t.Fatalf("after ten seconds: no %s", what)
}

func TestASniperHitsOnlyWhoeverStaysInItsBeam(t *testing.T) {
	for strafe, want := range map[float64]int{0: 60, 0.3: 100} {
		a := newArena(t, prison.Pistol, "..............1", thing("1", "sniper"))
		a.until(t, "locked aim", func() bool { return a.Actors[0].State.Pose == "locked" })
		a.hold(0.3, game.Command{Strafe: strafe})
		if a.hold(0.5, game.Command{}); a.p.Health != want {
			t.Errorf("after a sidestep of %g, health is %d, want %d", strafe, a.p.Health, want)
		}
	}
}

func TestAChargerRunsStraightAndReelsFromAWall(t *testing.T) {
	a := newArena(t, prison.Pistol, "....1", thing("1", "charger"))
	charger := &a.Actors[0]
	a.until(t, "charge", func() bool { return charger.State.Pose == "charging" })
	if a.hold(1, game.Command{Fire: true}); a.p.Health != 70 || charger.Health < charger.Def.Health-15 {
		t.Errorf("firing at its front left the player %d and the charger %d", a.p.Health, charger.Health)
	}

	a = newArena(t, prison.Pistol, "....1", thing("1", "charger"))
	charger = &a.Actors[0]
	a.until(t, "charge", func() bool { return charger.State.Pose == "charging" })
	a.hold(0.4, game.Command{Strafe: 1})
	a.until(t, "crash", func() bool { return charger.Doing == game.Flinching })
	if a.p.Health != 100 || charger.Shields(a.p.At) {
		t.Errorf("after a sidestep, health is %d and the charger is shielded: %t", a.p.Health, charger.Shields(a.p.At))
	}
}

func TestAChargerStopsAtALedge(t *testing.T) {
	l := gametest.Drawn(t, ">.__..1", thing("1", "charger"), `_ = { floor = -4, ceiling = 3 }`)
	g := game.New(prison.Cast(), l, game.Rules{}, 1)
	a := arena{g, &g.Players[g.Join("ann", game.Loadout{})]}
	a.hold(0.05, game.Command{Forward: 0.01})
	a.until(t, "crash", func() bool { return a.Actors[0].Doing == game.Flinching })
	if z := a.Actors[0].At.Z; z != 0 {
		t.Errorf("it is at a height of %g m", z)
	}
}

func TestAMenderRaisesTheFallenWhileItLives(t *testing.T) {
	a := newArena(t, prison.Pistol, "...1...2", thing("1", "guard"), thing("2", "mender"))
	guard := &a.Actors[0]
	a.Hurt(game.ActorRef(0), game.Blow{By: game.PlayerRef(0), Damage: 1000})
	a.until(t, "rising", guard.Alive)
	if a.hold(1, game.Command{}); guard.Health != guard.Def.Health || !guard.Mind.Awake || a.Tally.Kills != 0 {
		t.Errorf("the guard has %d health and is awake: %t; %d kills count", guard.Health, guard.Mind.Awake, a.Tally.Kills)
	}
	for i := range a.Actors {
		a.Hurt(game.ActorRef(i), game.Blow{By: game.PlayerRef(0), Damage: 1000})
	}
	if a.hold(8, game.Command{}); guard.Alive() || a.Tally.Kills != 2 {
		t.Errorf("with the mender dead, the guard has %d health and %d kills count", guard.Health, a.Tally.Kills)
	}
}

func TestTheOverseerCallsAtMostThreeDrones(t *testing.T) {
	a := newArena(t, prison.Pistol, "......1..", thing("1", "overseer"), `"." = { ceiling = 6 }`)
	a.p.Powers[prison.Forcefield] = math.MaxInt
	a.Hurt(game.ActorRef(0), game.Blow{By: game.PlayerRef(0), Damage: 1500})
	if a.hold(45, game.Command{}); a.Tally.Enemies != 4 {
		t.Errorf("there have been %d enemies, want the overseer and three drones", a.Tally.Enemies)
	}
}

func TestTheRailgunGoesThroughShieldsAndRowsButNotWalls(t *testing.T) {
	a := newArena(t, prison.Railgun, "..1.2.2#2", thing("1", "enforcer"), thing("2", "sentry"))
	a.hold(0.3, game.Command{Fire: true})
	for i, want := range []int{90, 90, 90, 0} {
		if e := &a.Actors[i]; e.Def.Health-e.Health != want {
			t.Errorf("enemy %d lost %d, want %d", i, e.Def.Health-e.Health, want)
		}
	}
}

func TestTheChaingunFiresTenRoundsASecondInASteadyLight(t *testing.T) {
	a := newArena(t, prison.Chaingun, "....")
	a.hold(0.5, game.Command{Fire: true})
	before := a.p.Ammo[prison.Bullets]
	for range game.Rate {
		a.Tick([]game.Command{{Fire: true}})
		if !slices.ContainsFunc(a.Effects, func(e game.Effect) bool { return e.Kind == game.Muzzle }) {
			t.Fatal("its light goes out between shots")
		}
	}
	if fired := before - a.p.Ammo[prison.Bullets]; fired != 10 {
		t.Errorf("it fired %d", fired)
	}
}

func TestPowerUpsWorkAndWearOff(t *testing.T) {
	for kind, measure := range map[string]func(arena) float64{
		"overcharge": func(a arena) float64 {
			before := a.Actors[0].Health
			a.hold(0.1, game.Command{Fire: true})
			return float64(before - a.Actors[0].Health)
		},
		"forcefield": func(a arena) float64 {
			a.p.Health = 100
			a.Hurt(game.PlayerRef(0), game.Blow{Damage: 50})
			return float64(a.p.Health)
		},
		"adrenaline": func(a arena) float64 {
			before := a.p.At
			a.hold(0.5, game.Command{Forward: 1})
			return a.p.At.Sub(before).Len()
		},
	} {
		// The sentry is too far off to wake by itself.
		a := newArena(t, prison.Pistol, "1...................2", thing("1", kind), thing("2", "sentry"))
		a.hold(0.4, game.Command{Forward: 1})
		with := measure(a)
		a.Actors[0].Mind = game.Mind{}
		a.hold(31, game.Command{})
		if without := measure(a); without == 0 || with < 1.2*without {
			t.Errorf("%s: %g with it and %g after it", kind, with, without)
		}
	}
}
