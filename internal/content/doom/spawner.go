package doom

import (
	"slices"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
)

// On Doom II's last level a spawner spits cubes at marked spots, and each turns into a monster,
// until the brain behind it is destroyed.

const (
	spawnSpot level.Kind = "spawn-spot"
	spawnCube level.Kind = "spawn-cube"

	waking   game.Label = "waking"
	spitting game.Label = "spitting"
)

func lastLevel() []thing {
	spawner := sight(game.Sequence{{Seconds: 10 * tic, Do: awaitPlayer, Next: game.Stand}})
	spawner.Body.Height, spawner.Height = 32*unit, 32*unit
	spawner.States[waking] = game.Sequence{{Seconds: 181 * tic, Do: roar("BOSSIT"), Next: spitting}}
	spawner.States[spitting] = game.Sequence{{Seconds: 150 * tic, Do: spitCube, Next: spitting}}
	cube := looped(game.Stand, script("BOSF", game.Idle, "A3*! BCD3*", sound("BOSCUB")))
	for i := range cube {
		cube[i].Each = flyToSpot
	}
	return []thing{
		{number: 87, kind: spawnSpot, prop: &game.PropDef{}},
		{number: 89, kind: "spawner", actor: spawner},
		{kind: spawnCube, actor: sight(cube)},
		{number: 88, kind: "brain", actor: &game.ActorDef{
			Health: 250, Girth: 20 * unit, Height: 16 * unit, Body: body(16, 16), Enemy: true, Uncounted: true, Boss: true, Loud: true,
			Flinch: 1, Wound: blood, DeathSounds: []string{"BOSDTH"},
			States: game.States{
				game.Stand: frames("BBRN", "A"),
				game.Pain:  script("BBRN", game.Flinching, "B36!", roar("BOSPN")),
				game.Die:   append(script("BBRN", game.Falling, "AAAAAAAAAAAA10!", blowUpWall), script("BBRN", game.Lying, "A!", game.EndLevel)...),
			},
		}},
	}
}

// roar is a sound that is heard everywhere.
func roar(name string) game.Action {
	return func(g *game.Game, self game.Ref) {
		g.Emit(game.Event{Kind: game.Sounded, Who: self, Sound: name, Loud: true})
	}
}

// awaitPlayer starts the spawner once it has seen or heard somebody.
func awaitPlayer(g *game.Game, self game.Ref) {
	a := g.Actor(self)
	for slot := range g.Players {
		if p := &g.Players[slot]; p.Alive() && p.Stirred && g.Rules.Mode != game.Deathmatch && (a.Mind.Sensed != 0 || g.Spots(a, game.PlayerRef(slot))) {
			g.Play(self, waking)
			return
		}
	}
}

// spitCube sends a cube to each spot in turn. The easier skills skip every other time.
func spitCube(g *game.Game, self game.Ref) {
	a := g.Actor(self)
	turn := a.Mind.Attacks
	a.Mind.Attacks++
	if g.Rules.Difficulty <= game.Easy {
		if turn%2 == 1 {
			return
		}
		turn /= 2
	}
	for seen := 0; seen <= turn; {
		before := seen
		for i := range g.Props {
			if g.Props[i].Kind != spawnSpot {
				continue
			}
			if seen == turn {
				launchCube(g, self, g.Props[i].At)
			}
			seen++
		}
		if seen == before {
			return
		}
	}
}

func launchCube(g *game.Game, spawner game.Ref, to geom.Vec3) {
	if cube := g.Actor(g.Spawn(level.Thing{Kind: spawnCube, Place: level.Place{At: g.Actor(spawner).At.XY()}})); cube != nil {
		cube.Mind.Home.At = to.XY()
		g.Emit(game.Event{Kind: game.Sounded, Who: spawner, Sound: "BOSPIT", Loud: true})
	}
}

// flyToSpot takes a cube through anything to its spot, where a monster takes the place of whatever stood there.
func flyToSpot(g *game.Game, self game.Ref) {
	const stride = 10 * perTic / game.Rate
	cube := g.Actor(self)
	spot, inside := g.Stand(cube.Body, cube.Mind.Home.At)
	if way := spot.At.Sub(cube.At); inside && way.Len() > stride {
		cube.At = cube.At.Add(way.Unit().Scale(stride))
		return
	}
	g.Remove(self)
	monster := g.Spawn(level.Thing{Kind: spawned(g.Roll()), Place: cube.Mind.Home})
	if monster == 0 {
		return
	}
	a := g.Actor(monster)
	g.Emit(game.Event{Kind: game.Appeared, Who: monster, Effect: spawnFire})
	for r, other := range g.Living() {
		if r != monster && other.At.Sub(a.At).XY().Len() < other.Radius+a.Radius {
			g.Hurt(r, game.Blow{By: monster, Damage: 10_000, Cause: string(a.Kind), Fatal: true})
		}
	}
	if slot := slices.IndexFunc(g.Players, func(p game.Player) bool { return p.Alive() }); slot >= 0 {
		g.Alert(monster, game.PlayerRef(slot))
	}
}

// spawned is the monster for a roll of the dice.
func spawned(roll float64) (kind level.Kind) {
	left := roll * 256
	for _, row := range [...]struct {
		kind level.Kind
		odds float64 // out of 256
	}{
		{"imp", 50}, {"demon", 40}, {"spectre", 30}, {"pain-elemental", 10}, {"cacodemon", 30}, {"arch-vile", 2},
		{"revenant", 10}, {"arachnotron", 20}, {"mancubus", 30}, {"knight", 24}, {"baron", 10},
	} {
		if left >= 0 {
			kind = row.kind
		}
		left -= row.odds
	}
	return kind
}

// blowUpWall scatters explosions over the wall that hides the brain, which is 320 units to its south.
func blowUpWall(g *game.Game, self game.Ref) {
	for range 6 {
		at := g.Actor(self).At.Add(geom.Vec3{X: 512*g.Roll() - 196, Y: -320, Z: 512*g.Roll() - 256}.Scale(unit))
		g.Emit(game.Event{Kind: game.Exploded, At: at, Effect: game.EffectKind(rocket)})
	}
}
