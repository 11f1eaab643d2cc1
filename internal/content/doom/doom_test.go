package doom_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"cellblock/internal/content/doom"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

const unit = 1.0 / 32

// A trial is a game with one player, who starts at the origin facing east.
type trial struct {
	*game.Game
	p *game.Player
}

// at is a thing some units east and north of the player, facing west.
func at(kind level.Kind, east, north float64) level.Thing {
	return level.Thing{Kind: kind, Place: level.Place{At: geom.Vec2{X: east * unit, Y: north * unit}, Angle: math.Pi}}
}

// strip is a room 1,024 units wide, from one distance east to another.
func strip(west, east, floor float64) level.Shape {
	area := geom.Box{Min: geom.Vec2{X: west * unit, Y: -16}, Max: geom.Vec2{X: east * unit, Y: 16}}
	return leveltest.Room(area, floor*unit, 256*unit, leveltest.Paint(0x808080))
}

func begin(rules game.Rules, shapes []level.Shape, things ...level.Thing) trial {
	g := game.New(doom.Cast(nil, nil), leveltest.World(level.Plan{Shapes: shapes, Things: things}).Level, rules, 1)
	t := trial{g, &g.Players[g.Join("ann", game.Loadout{})]}
	t.p.Stirred = true
	return t
}

func hall(things ...level.Thing) trial {
	return begin(game.Rules{Difficulty: game.Hard}, []level.Shape{strip(-512, 2048, 0)}, things...)
}

// until sends the same commands until something is so, and reports whether that came in time.
func (g trial) until(done func() bool, seconds float64, commands ...game.Command) bool {
	for range max(int(seconds*game.Rate), 1) {
		g.Tick(commands)
		if done() {
			return true
		}
	}
	return false
}

func (g trial) hold(seconds float64, commands ...game.Command) {
	g.until(func() bool { return false }, seconds, commands...)
}

// arm puts a weapon in the player's hand, with all the ammunition that can be carried.
func (g trial) arm(w game.Weapon) {
	g.p.Weapons, g.p.Ammo = g.p.Weapons.With(w), [game.MaxAmmo]int{doom.Bullets: 200, doom.Shells: 50, doom.Rockets: 50, doom.Cells: 300}
	g.until(func() bool { return g.p.Weapon == w && g.p.Hand == game.Ready }, 2, game.Command{Weapon: w})
}

func (g trial) shelter() { g.p.Powers[doom.Invulnerability] = 1 << 29 }

func (g trial) count(kind level.Kind) (n int) {
	for _, a := range g.Living() {
		if a.Kind == kind {
			n++
		}
	}
	return n
}

func (g trial) kill(index, damage int) {
	g.Hurt(game.ActorRef(index), game.Blow{By: game.PlayerRef(0), Damage: damage})
}

var run, fire = game.Command{Forward: 1}, game.Command{Fire: true}

func monsters() []level.Kind {
	var kinds []level.Kind
	for _, number := range []int{3004, 9, 65, 84, 3001, 3002, 58, 3006, 3005, 71, 69, 3003, 68, 66, 67, 64, 7, 16} {
		kinds = append(kinds, doom.KindOf(number))
	}
	return kinds
}

func TestSpeedsAreTheOriginals(t *testing.T) {
	// In units a second: running, sidestepping, and both at once.
	for want, c := range map[float64]game.Command{583: run, 467: {Strafe: 1}, 747: {Forward: 1, Strafe: 1}} {
		g := begin(game.Rules{}, []level.Shape{leveltest.Room(geom.Around(geom.Vec2{}).Grown(200), 0, 4, nil)})
		g.hold(3, c)
		before := g.p.Walked
		g.hold(1, c)
		if got := (g.p.Walked - before) / unit; math.Abs(got-want) > 1 {
			t.Errorf("%+v goes at %.0f, want %.0f", c, got, want)
		}
	}
}

func TestStepsGapsAndJumps(t *testing.T) {
	// A body falls 24 units in 7 tics, in which it runs 116, and it overhangs each edge by 16.
	for _, c := range []struct {
		name        string
		gap, beyond float64
		arrives     bool
	}{
		{"a step of 24", 0, 24, true}, {"a step of 25", 0, 25, false},
		{"a level gap of 128", 128, 0, true}, {"a level gap of 160", 160, 0, false},
		{"a gap of 208, 64 down", 208, -64, true}, {"a gap of 272, 64 down", 272, -64, false},
	} {
		shapes := []level.Shape{strip(-64, 1024, 0), strip(1024+c.gap, 2048, c.beyond)}
		if c.gap > 0 {
			shapes = append(shapes, strip(1024, 1024+c.gap, -256))
		}
		g := begin(game.Rules{}, shapes)
		g.hold(4, run)
		if g.p.At.X > 1500*unit != c.arrives {
			t.Errorf("%s: ended at %v", c.name, g.p.At.Scale(1/unit))
		}
	}
}

func TestRatesOfFireAndFirstShots(t *testing.T) {
	for w, perMinute := range map[game.Weapon]float64{
		doom.Fist: 123.5, doom.Chainsaw: 525, doom.Pistol: 150, doom.Shotgun: 56.8, doom.SuperShotgun: 36.8,
		doom.Chaingun: 525, doom.RocketLauncher: 105, doom.PlasmaGun: 700, doom.BFG: 52.5,
	} {
		g := hall()
		g.arm(w)
		var shots []int
		pulled := g.Now + 1
		g.until(func() bool {
			if g.p.Fired == g.Now {
				shots = append(shots, g.Now)
			}
			return len(shots) == 7
		}, 15, fire)
		if shots[0] != pulled && w != doom.BFG {
			t.Errorf("the %s first fires %d ticks after the trigger", g.Cast.Weapons[w].Name, shots[0]-pulled)
		}
		if got := 6 * 60 * game.Rate / float64(shots[6]-shots[0]); math.Abs(got/perMinute-1) > 0.03 {
			t.Errorf("the %s fires %.1f times a minute, want %.1f", g.Cast.Weapons[w].Name, got, perMinute)
		}
	}
}

func TestEveryWeaponKillsADemon(t *testing.T) {
	for w := doom.Fist; w <= doom.BFG; w++ {
		g := hall(at("demon", 400, 0))
		g.shelter()
		g.arm(w)
		if !g.until(func() bool {
			g.p.Facing = g.Actors[0].At.Sub(g.p.At).XY().Angle()
			g.p.Velocity = geom.Vec2{}
			return g.Tally.Kills == 1
		}, 20, fire) {
			t.Errorf("the %s left it %d", g.Cast.Weapons[w].Name, g.Actors[0].Health)
		}
	}
}

func TestBFGClearsARoomButNotWhatIsBehindItsPlayer(t *testing.T) {
	g := hall(at("baron", 500, 0), at("zombie", 400, 250), at("zombie", 400, -250), at("zombie", -300, 0))
	g.arm(doom.BFG)
	for i := range g.Actors {
		g.Actors[i].Span = game.Span{Since: g.Now} // they stay as they are
	}
	g.hold(0, fire)
	if g.hold(2.5); g.Actors[1].Alive() || g.Actors[2].Alive() || g.Actors[3].Hit != 0 || g.Actors[0].Health > 900 {
		t.Errorf("%d kills, and the baron has %d", g.Tally.Kills, g.Actors[0].Health)
	}
}

func TestEveryMonsterWakesHurtsAndDies(t *testing.T) {
	for _, kind := range monsters() {
		g := hall(at(kind, 600, 0))
		if !g.until(func() bool { return g.p.Health < 100 }, 30) {
			t.Errorf("a %s did no harm, and ended at %v", kind, g.Actors[0].At)
			continue
		}
		if !g.p.Alive() {
			g = hall(at(kind, 600, 0))
		}
		g.shelter()
		g.kill(0, g.Actors[0].Health)
		if g.hold(5); g.Actors[0].Doing != game.Lying && (g.Actors[0].Def.Body.Gravity > 0 || g.Actors[0].Alive()) {
			t.Errorf("a dead %s is %s", kind, g.Actors[0].Doing)
		}
	}
}

func TestHearingAndAmbush(t *testing.T) {
	away, lurker := at("imp", 1500, 0), at("imp", 1500, 200)
	away.Angle, lurker.Angle, lurker.Ambush = 0, 0, true
	// A wall 128 high hides them.
	g := begin(game.Rules{}, []level.Shape{strip(-64, 700, 0), strip(700, 720, 128), strip(720, 2048, 0)}, away, lurker)
	if g.hold(2); g.Actors[0].Mind.Awake {
		t.Fatal("it woke by itself")
	}
	if g.hold(1, fire); !g.Actors[0].Mind.Awake || g.Actors[1].Mind.Awake {
		t.Fatal("a shot should wake the first alone")
	}
	g.Place(0, level.Place{At: geom.Vec2{X: 1000 * unit, Y: 200 * unit}})
	if g.hold(0.5); !g.Actors[1].Mind.Awake {
		t.Error("the one in ambush does not see behind it")
	}
}

func TestWalkersKeepToTheirLedgesAndFliersDoNot(t *testing.T) {
	for kind, comes := range map[level.Kind]bool{"demon": false, "cacodemon": true} {
		for _, ledge := range []float64{64, -64} {
			g := begin(game.Rules{}, []level.Shape{strip(-512, 300, 0), strip(300, 1024, ledge)}, at(kind, 500, 0))
			g.shelter()
			g.hold(1, fire)
			if got := g.until(func() bool { return g.Actors[0].At.X < 250*unit }, 40); got != comes {
				t.Errorf("from %v, the %s ended at %v", ledge, kind, g.Actors[0].At.Scale(1/unit))
			}
		}
	}
}

func TestInfightingSparesKin(t *testing.T) {
	for front, fights := range map[level.Kind]bool{"demon": true, "baron": false} {
		// The one in front is penned on a pedestal, in the line of fire.
		g := begin(game.Rules{}, []level.Shape{strip(-64, 200, 0), strip(200, 220, -200), strip(220, 290, 0), strip(290, 310, -200), strip(310, 500, 0)},
			at(front, 255, 0), at("knight", 400, 0))
		g.shelter()
		turned := g.until(func() bool {
			g.p.At.Y, g.p.At.X, g.Actors[0].At.Y, g.Actors[1].At.Y = 0, 0, 0, 0
			return g.Actors[0].Mind.Foe == game.ActorRef(1)
		}, 30)
		if turned != fights || g.Actors[0].Hit != 0 != fights {
			t.Errorf("a %s has %d left, and is after %d", front, g.Actors[0].Health, g.Actors[0].Mind.Foe)
		}
	}
}

func TestRevenantsMissileFollowsASidestep(t *testing.T) {
	g := hall(at("revenant", 1500, 0))
	g.shelter()
	homing := func() bool {
		return len(g.Projectiles) == 1 && g.Projectiles[0].Def.Homing > 0 && g.Projectiles[0].Since == g.Now
	}
	if !g.until(func() bool { g.Actors[0].At.X = 1500 * unit; return homing() }, 120) {
		t.Fatal("none homed")
	}
	g.Remove(game.ActorRef(0))
	g.p.Powers[doom.Invulnerability] = 0
	g.Place(0, level.Place{At: geom.Vec2{Y: 10}})
	if g.hold(6); g.p.Health == 100 {
		t.Error("it missed")
	}
}

func TestARevenantFiresFromCloseByOnlyInAnswerToPain(t *testing.T) {
	for _, hurt := range []bool{false, true} {
		g := hall(at("revenant", 150, 0))
		g.shelter()
		if fired := g.until(func() bool {
			g.Actors[0].At = geom.Vec3{X: 150 * unit}
			if hurt && g.Now%game.Rate == 0 {
				g.kill(0, 1)
			}
			return len(g.Projectiles) > 0
		}, 20); fired != hurt {
			t.Errorf("hurt %t, it fired %t", hurt, fired)
		}
	}
}

func TestArchVileRaisesTheDeadAndItsBlastNeedsSight(t *testing.T) {
	g := hall(at("arch-vile", 1900, 0), at("zombie", 1750, 0))
	g.shelter()
	g.kill(1, 20)
	g.p.Stirred = false
	g.hold(1)
	g.p.Stirred = true
	if !g.until(g.Actors[1].Alive, 5) || g.Tally.Kills != 0 {
		t.Errorf("the zombie is %s, with %d kills", g.Actors[1].Doing, g.Tally.Kills)
	}
	for _, hides := range []bool{false, true} {
		g := begin(game.Rules{Difficulty: game.Hard}, []level.Shape{strip(-512, -64, -200), strip(-64, 600, 0), strip(600, 700, 32)}, at("arch-vile", 650, 0))
		g.until(func() bool { return g.Actors[0].Doing == game.Attacking }, 20)
		if hides {
			g.Place(0, level.Place{At: geom.Vec2{X: -100 * unit}})
		}
		thrown := g.until(func() bool { return g.p.At.Z > 1 }, 2.5)
		if thrown == hides || (g.p.Health < 30) == hides {
			t.Errorf("hiding %t: thrown %t, with %d health", hides, thrown, g.p.Health)
		}
	}
}

func TestPainElementalSpitsSoulsUpToALimitAndThreeAsItDies(t *testing.T) {
	g := hall(at("pain-elemental", 900, 0))
	g.kill(0, 400)
	if g.hold(1.5); g.count("lost-soul") != 3 {
		t.Errorf("%d came out of its death", g.count("lost-soul"))
	}
	things := []level.Thing{at("pain-elemental", 900, 0)}
	for i := range 18 {
		things = append(things, at("lost-soul", -400, float64(50*i-450)))
	}
	g, most := hall(things...), 0
	g.shelter()
	g.until(func() bool {
		for i := 1; i < len(g.Actors); i++ {
			g.Actors[i].Health = g.Actors[i].Def.Health
		}
		most = max(most, g.count("lost-soul"))
		return false
	}, 40)
	if most != 21 {
		t.Errorf("there were at most %d", most)
	}
}

func TestSpawnerFillsTheLevelUntilTheBrainDies(t *testing.T) {
	g := hall(at("spawner", 1900, 0), at("brain", 2000, 400), at("spawn-spot", 900, 300), at("spawn-spot", 900, -300))
	g.shelter()
	if g.hold(30); g.Tally.Enemies < 5 {
		t.Errorf("%d monsters in 30 s", g.Tally.Enemies)
	}
	g.kill(1, 250)
	if g.hold(4); g.Outcome != game.Escaped {
		t.Error(g.Outcome)
	}
}

func TestBarrelsChainAndOverkillBursts(t *testing.T) {
	g := hall(at("barrel", 600, 0), at("barrel", 660, 0), at("zombie", 690, 20))
	g.p.Stirred = false
	g.kill(0, 20)
	if g.hold(3); g.Actors[0].Doing != game.Gone || g.Actors[1].Doing != game.Gone || g.Actors[2].State.Pose != "U" {
		t.Errorf("%s, %s, %s", g.Actors[0].Doing, g.Actors[1].Doing, g.Actors[2].State.Pose)
	}
}

func TestABlastReachesIntoAPit(t *testing.T) {
	g := begin(game.Rules{}, []level.Shape{strip(-64, 600, 0), strip(600, 900, -200)}, at("brain", 700, 0))
	g.hold(0)
	g.Explode(g.Cast.Missiles["rocket"].Blast, geom.Vec3{X: 710 * unit}, game.PlayerRef(0), "")
	if got := g.Actors[0].Health; got != 250-128 {
		t.Errorf("the brain has %d left", got)
	}
}

func TestPickups(t *testing.T) {
	take := func(d game.Difficulty, kinds ...level.Kind) *game.Player {
		var things []level.Thing
		for i, kind := range kinds {
			things = append(things, at(kind, float64(100+100*i), 0))
		}
		g := begin(game.Rules{Difficulty: d}, []level.Shape{strip(-64, 2048, 0)}, things...)
		g.hold(3, run)
		return g.p
	}
	if p := take(game.Normal, "medikit", "health-bonus", "soulsphere", "green-armour", "armour-bonus"); p.Health != 200 || p.Armour != 101 || p.Absorbs != 1.0/3 {
		t.Errorf("health %d, %+v", p.Health, p.Gear)
	}
	if p := take(game.Normal, "blue-armour", "green-armour", "armour-bonus"); p.Armour != 200 || p.Absorbs != 0.5 {
		t.Errorf("%+v", p.Gear)
	}
	if p := take(game.Easiest, "bullet-box", "bullet-box", "backpack", "bullet-box", "super-shotgun"); p.Ammo[doom.Bullets] != 320 || p.Weapon != doom.SuperShotgun {
		t.Errorf("%+v", p.Gear)
	}
	if p := take(game.Normal, "berserk", "red-skull", "blue-card"); p.Weapon != doom.Fist || p.Keys != level.RedSkull|level.Blue || p.Powers[doom.Berserk] == 0 {
		t.Errorf("%+v", *p)
	}
}

func TestTheDeadComeBackOnlyOnTheHardestSkill(t *testing.T) {
	for d, back := range map[game.Difficulty]bool{game.Hard: false, game.Hardest: true} {
		g := begin(game.Rules{Difficulty: d}, []level.Shape{strip(-64, 2048, 0)}, at("imp", 900, 0))
		g.kill(0, 60)
		if early := g.until(g.Actors[0].Alive, 12); early || g.until(g.Actors[0].Alive, 400) != back {
			t.Errorf("on %s it is %s", d, g.Actors[0].Doing)
		}
	}
}

func TestCoopUsesTheLevelsStartsAndDeathmatchHasNoMonsters(t *testing.T) {
	things := []level.Thing{at("start-2", 300, 0), at("deathmatch-start", 900, 0), at("imp", 1500, 0), at("shotgun", 900, 0)}
	g := begin(game.Rules{Mode: game.Coop}, []level.Shape{strip(-64, 2048, 0)}, things...)
	g.p.Stirred = false
	if bob := &g.Players[g.Join("bob", game.Loadout{})]; bob.At.X != 300*unit {
		t.Errorf("the second player is at %v", bob.At)
	}
	g = begin(game.Rules{Mode: game.Deathmatch}, []level.Shape{strip(-64, 2048, 0)}, things...)
	if g.hold(2); len(g.Actors) != 0 || g.p.Weapon != doom.Shotgun {
		t.Errorf("%d actors; %+v", len(g.Actors), g.p.Gear)
	}
}

func TestABrawlOfEverythingSavesAndPlaysOn(t *testing.T) {
	things := []level.Thing{at("spawner", 1900, 0), at("spawn-spot", 100, 400), at("barrel", 700, 0), at("keen", 300, 300)}
	for i, kind := range slices.Concat(monsters()[:16], monsters()) {
		things = append(things, at(kind, 500+float64(i/5)*200, float64(i%5-2)*200))
	}
	g := hall(things...)
	g.shelter()
	for w := doom.Fist; w <= doom.BFG; w++ {
		g.arm(w)
		loaded, err := game.Load(g.Cast, g.Level, g.Save())
		if err != nil {
			t.Fatal(err)
		}
		c := game.Command{Fire: true, Strafe: float64(w%3) - 1, Turn: 0.01}
		g.hold(4, c)
		trial{loaded, nil}.hold(4, c)
		if !bytes.Equal(g.Save(), loaded.Save()) {
			t.Fatalf("they differ at tick %d", g.Now)
		}
	}
	if g.Tally.Kills < 5 {
		t.Errorf("only %d died", g.Tally.Kills)
	}
}
