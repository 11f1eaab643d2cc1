package game_test

import (
	"math"
	"testing"

	"cellblock/internal/content/prison"
	. "cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
)

// pair is two players in the hall, the second 12 m in front of the first, with no protection left.
func pair(t *testing.T, mode Mode) (trial, *Player) {
	t.Helper()
	g := begin(drawn(t, hall, `1 = { thing = "shotgun", offset = [0, 1] }`), mode, armed(prison.Launcher))
	other := &g.Players[g.Join("bob", Loadout{})]
	g.Place(1, level.Place{At: cell(g.Level, 6, 0)})
	g.Place(0, g.Start)
	g.hold(0, Command{}, Command{Forward: 0.001})
	g.p.Protected, other.Protected = 0, 0
	g.hold(2)
	return g, other
}

func TestFragRespawnAndWin(t *testing.T) {
	g, bob := pair(t, Deathmatch)
	g.Rules.FragLimit = 2
	g.until(func() bool { return !bob.Alive() }, 5, Command{Fire: true})
	if want := (Kill{g.Now, 0, 1, "ann", "bob", "pistol"}); len(g.Feed) != 1 || g.Feed[0] != want || g.p.Frags != 1 || bob.Deaths != 1 {
		t.Fatalf("feed %+v, %d frags, %d deaths", g.Feed, g.p.Frags, bob.Deaths)
	}
	if !g.until(bob.Alive, 4) || bob.At.Sub(g.p.At).Len() < 12 {
		t.Fatalf("alive %t, %.1f m from the killer", bob.Alive(), bob.At.Sub(g.p.At).Len())
	}
	g.Place(1, level.Place{At: cell(g.Level, 6, 0)})
	g.hold(SpawnProtection - 2)
	if g.hold(1.9, Command{Fire: true}); bob.Health != fullHealth {
		t.Error("hurt while protected")
	}
	if g.hold(4, Command{Fire: true}); g.Outcome != RoundOver || g.Winner != 0 {
		t.Errorf("%s, won by %d", g.Outcome, g.Winner)
	}
}

func TestANewcomerIsSafeUntilSoonAfterTheyWalkOrAtOnceWhenTheyFire(t *testing.T) {
	for name, c := range map[string]struct {
		does    Command
		seconds float64
	}{"looking round": {Command{Turn: 0.01}, 10}, "walking": {Command{Forward: 0.001}, 3}, "firing": {Command{Fire: true}, 0.2}} {
		g := begin(drawn(t, hall, `1 = { thing = "shotgun" }`), Deathmatch, Loadout{})
		g.until(func() bool {
			g.Hurt(PlayerRef(0), Blow{Damage: 1})
			return g.p.Health < fullHealth
		}, 20, c.does)
		if safe := float64(g.Tally.Ticks) / Rate; math.Abs(safe-c.seconds) > 0.25 {
			t.Errorf("%s: safe for %.1f s, want %.1f", name, safe, c.seconds)
		}
	}
}

func TestTimeLimitWithNoFragsIsADraw(t *testing.T) {
	g, _ := pair(t, Deathmatch)
	g.Rules.TimeLimit = 5
	if g.hold(4); g.Outcome != RoundOver || g.Winner != Nobody || g.Tally.Ticks != 5*Rate {
		t.Errorf("%s at tick %d, won by %d", g.Outcome, g.Tally.Ticks, g.Winner)
	}
}

func TestPickupsReturnInADeathmatch(t *testing.T) {
	g, _ := pair(t, Deathmatch)
	if g.hold(1.8, forward); !g.Props[0].Gone {
		t.Fatal("not taken")
	}
	if g.hold(10); g.Props[0].Gone {
		t.Error("not back")
	}
}

func TestShotsAreJudgedAsTheShooterSawThem(t *testing.T) {
	for _, c := range []struct {
		late, claimed int // ticks
		hits          bool
	}{{0, 0, true}, {MaxLag, MaxLag, true}, {MaxLag, 0, false}, {2 * MaxLag, 2 * MaxLag, false}} {
		for phase := range TrailStep {
			g, bob := pair(t, Deathmatch)
			g.Place(1, level.Place{At: cell(g.Level, 3, 2), Angle: math.Pi / 2})
			g.hold(float64(1+phase) / Rate)
			g.until(func() bool { return bob.At.Y >= g.p.At.Y }, 2, Command{}, forward)
			for range c.late {
				g.hold(0, Command{}, forward)
			}
			if g.hold(0, Command{Fire: true, Seen: g.Now - c.claimed}, forward); bob.Health < fullHealth != c.hits {
				t.Errorf("%d ticks late, claiming %d: health %d", c.late, c.claimed, bob.Health)
			}
		}
	}
}

func TestSixteenJoinApartOnALevelWithNoSpawns(t *testing.T) {
	g := New(prison.Cast(), gametest.Prison(t), Rules{Mode: Deathmatch}, 1)
	for i := range 16 {
		p := &g.Players[g.Join("p", Loadout{})]
		if !g.Vacant(p.Body, &p.Actor) {
			t.Errorf("player %d is inside something at %v", i, p.At)
		}
	}
	if g.Join("late", Loadout{}) != Nobody || g.Tally.Enemies != 0 {
		t.Errorf("a seventeenth joined, or there are %d enemies", g.Tally.Enemies)
	}
	if g.Leave(5); g.Join("late", Loadout{}) != 5 {
		t.Error("a free slot was not used")
	}
}

func TestCoopHasNoFriendlyFire(t *testing.T) {
	g, bob := pair(t, Coop)
	g.Place(1, level.Place{At: cell(g.Level, 11, 0)})
	g.hold(3, Command{Fire: true})
	if g.hold(2, Command{Fire: true, Weapon: prison.Shotgun}); bob.Health != fullHealth || g.p.Target != 0 {
		t.Errorf("health %d", bob.Health)
	}
}

func TestCoopCreditsAKillToWhoeverMadeIt(t *testing.T) {
	g := begin(drawn(t, "#>...g#"), Coop, Loadout{})
	bob := g.Join("bob", Loadout{})
	g.Hurt(ActorRef(0), Blow{By: PlayerRef(bob), Damage: 1000})
	if g.p.Frags != 0 || g.Players[bob].Frags != 1 {
		t.Errorf("they have %d and %d", g.p.Frags, g.Players[bob].Frags)
	}
}

func TestCoopSharesKeysAndWeaponsAndRespawns(t *testing.T) {
	g := begin(drawn(t, "#.>rS~#", `"~" = { hazard = 100 }`), Coop, Loadout{})
	bob := &g.Players[g.Join("bob", Loadout{})]
	g.Place(1, level.Place{At: cell(g.Level, -1, 0)})
	g.until(func() bool { return !g.p.Alive() }, 4, forward)
	late := &g.Players[g.Join("cy", Loadout{})]
	if bob.Keys != level.Red || late.Keys != level.Red || g.Props[1].Gone {
		t.Errorf("keys %v and %v; the shotgun is gone: %t", bob.Keys, late.Keys, g.Props[1].Gone)
	}
	if !g.until(g.p.Alive, 4) || g.Outcome != Playing || g.east() > 1 || g.p.Weapon != prison.Shotgun || g.p.Keys != level.Red {
		t.Errorf("%s, back at %v with %+v", g.Outcome, g.p.At, g.p.Gear)
	}
}

func TestLatecomerToCoopArrivesBesideAMate(t *testing.T) {
	g := begin(drawn(t, "#>........#"), Coop, Loadout{})
	g.hold(2, forward)
	if late := &g.Players[g.Join("bob", Loadout{})]; late.At.Sub(g.p.At).Len() > 2 || !g.Vacant(late.Body, &late.Actor) {
		t.Errorf("arrived at %v, with the mate at %v", late.At, g.p.At)
	}
}

func TestNewcomerInheritsNothingFromTheSlot(t *testing.T) {
	g, bob := pair(t, Deathmatch)
	g.p.Gear, g.p.Next = armed(prison.Launcher).Gear, prison.Launcher
	g.shootOnce()
	g.Leave(0)
	g.Join("cy", Loadout{})
	if g.hold(1); bob.Alive() || g.p.Frags != 0 {
		t.Errorf("the rocket left %d health and gave %d frags", bob.Health, g.p.Frags)
	}
}

func TestPlaceRefusesRock(t *testing.T) {
	g := solo(t, "#>.#")
	before := g.p.At
	if g.Place(0, level.Place{At: geom.Vec2{X: 500}}) || g.p.At != before {
		t.Errorf("moved to %v", g.p.At)
	}
}
