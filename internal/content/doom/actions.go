package doom

import (
	"cmp"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
)

// fixtures is the actors that are not monsters of the usual sort.
func fixtures() []thing {
	keen := body(16, 72)
	keen.Gravity = 0
	fire := script("FIRE", game.Idle, "A2*! BABCBCBCDCDCDEDED2* E2*! FEFEFGHGHGH2*", sound("FLAMST"), sound("FLAME"))
	for i := range fire {
		fire[i].Each = followVictim
	}
	return []thing{
		{number: 2035, kind: "barrel", actor: &game.ActorDef{
			Health: 20, Girth: 12 * unit, Height: 42 * unit, Body: body(10, 42), Mass: mass(100), Blast: explosion(128), Wound: game.Spark,
			States: game.States{
				game.Stand: looped(game.Stand, frames("BAR1", "AB6")),
				game.Die:   script("BEXP", game.Falling, "A5* B5*! C5* D10*! E10*", sound("BAREXP"), game.Detonate),
			},
		}},
		{number: 72, kind: "keen", actor: &game.ActorDef{
			Health: 100, Girth: 20 * unit, Height: 72 * unit, Body: keen, Hangs: true, Floats: true, Enemy: true, Flinch: 1, Wound: blood,
			DeathSounds: []string{"KEENDT"},
			States: game.States{
				game.Stand: frames("KEEN", "A"),
				game.Pain:  script("KEEN", game.Flinching, "M12!", sound("KEENPN")),
				game.Die:   append(script("KEEN", game.Falling, "ABCDEFGHIJK6"), script("KEEN", game.Lying, "L")...),
			},
		}},
		{kind: vileFire, actor: sight(fire)},
		{kind: bfgBlast, actor: sight(script("BFE1", game.Idle, "AB8* C8*! DEF8*", sprayRays))},
	}
}

// sight is an actor that cannot be touched, and goes when its steps run out.
func sight(steps game.Sequence) *game.ActorDef {
	return &game.ActorDef{Body: level.Body{Radius: unit, Height: 16 * unit}, Height: 16 * unit, States: game.States{game.Stand: steps}}
}

// revenantFires sends a missile that homes, or as often one that does not.
func revenantFires() game.Action {
	plain, homing := game.Fire(missile(plainMissile, 10, 10, "SKEATK")), game.Fire(missile(homingMissile, 10, 10, "SKEATK"))
	return func(g *game.Game, self game.Ref) {
		if g.Roll() < 0.5 {
			homing(g, self)
		} else {
			plain(g, self)
		}
	}
}

// spitSoul sends a lost soul at the monster's foe, from some degrees to its left, unless there are
// already too many or there is no room.
func spitSoul(degrees float64) game.Action {
	const mostSouls, ahead = 20, 74 * unit
	return func(g *game.Game, self game.Ref) {
		a, souls := g.Actor(self), 0
		for _, other := range g.Living() {
			if other.Kind == lostSoul {
				souls++
			}
		}
		body, way := g.Cast.Actors[lostSoul].Body, geom.Heading(a.Facing+degrees*degree).Scale(ahead)
		body.At = a.At
		body = g.Slide(body, way)
		if souls > mostSouls || !g.Vacant(body, nil) {
			return
		}
		soul := g.Spawn(level.Thing{Kind: lostSoul, Place: level.Place{At: body.At.XY(), Angle: way.Angle()}})
		if soul != 0 {
			g.Actor(soul).At = body.At
			g.Alert(soul, cmp.Or(a.Mind.Foe, a.KilledBy))
			g.Play(soul, again)
			game.FaceFoe(g, soul)
			g.Sound(soul, "SKLATK")
		}
	}
}

// raiseTheDead has an arch-vile stop at any corpse that it walks into, and bring it back.
func raiseTheDead(g *game.Game, self game.Ref) {
	a := g.Actor(self)
	if a.Doing != game.Walking || a.Until != g.Now {
		return
	}
	for i := range g.Actors {
		corpse := &g.Actors[i]
		way := corpse.At.Sub(a.At).XY()
		if corpse.Doing == game.Lying && way.Len() < a.Def.Girth+corpse.Def.Girth+16*unit && corpse.Def.States[game.Rise] != nil && g.Vacant(corpse.Body, a) {
			g.Revive(game.ActorRef(i))
			a.Face(way.Angle())
			g.Sound(game.ActorRef(i), "SLOP")
			g.Play(self, raising)
			return
		}
	}
}

// lightFire wraps an arch-vile's foe in the flames that warn of its blast.
func lightFire(g *game.Game, self game.Ref) {
	foe := g.Actor(self).Mind.Foe
	if victim := g.Actor(foe); victim != nil {
		if fire := g.Actor(g.Spawn(level.Thing{Kind: vileFire, Place: level.Place{At: victim.At.XY()}})); fire != nil {
			fire.KilledBy, fire.Mind.Foe = self, foe
		}
	}
}

// followVictim keeps the flames in front of their victim, for as long as the arch-vile can see them.
func followVictim(g *game.Game, self game.Ref) {
	fire := g.Actor(self)
	if vile, victim := g.Actor(fire.KilledBy), g.Actor(fire.Mind.Foe); vile != nil && victim != nil && g.Spots(vile, fire.Mind.Foe) {
		fire.At = victim.At.Add(geom.Heading(victim.Facing).Scale(24 * unit).At(0))
	}
}

// blastFoe hurts an arch-vile's foe and throws it into the air, unless it has got out of sight.
func blastFoe(g *game.Game, self game.Ref) {
	a := g.Actor(self)
	foe := g.Actor(a.Mind.Foe)
	if foe == nil || !g.Spots(a, a.Mind.Foe) {
		return
	}
	g.Sound(a.Mind.Foe, "BAREXP")
	if foe.Def.Mass > 0 && foe.Gravity > 0 {
		foe.Fall = -10 * perTic * mass(100) / foe.Def.Mass
	}
	g.Hurt(a.Mind.Foe, game.Blow{By: self, From: a.At, Damage: 20, Cause: string(a.Kind)})
	between := foe.At.Sub(geom.Heading(a.Facing).Scale(24 * unit).At(-8 * unit))
	g.Explode(explosion(70), between, self, string(a.Kind))
}
