package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

// These are the actions of enemies that Hunt and do more than shoot.

// Rush is the action, for each tick of a step, by which an enemy runs straight ahead at so many metres
// a second. It hurts the first body in its way and goes on to the sequence struck. A wall, a ledge
// or a hazard stops it, and it goes on to crashed.
func Rush(speed float64, damage int, struck, crashed Label) Action {
	const slack = 0.2 // metres between two bodies that count as touching
	return func(g *Game, self Ref) {
		a := g.Actor(self)
		ahead, stride := geom.Heading(a.Facing), speed*tickTime
		if victim := g.bumped(self, ahead, slack); victim != 0 {
			g.Play(self, struck)
			g.Hurt(victim, Blow{By: self, From: a.EyeAt(), Damage: damage, Cause: string(a.Kind)})
			return
		}
		if !g.safeAhead(a, ahead) || g.walk(self, ahead.Scale(stride)).Dot(ahead) < stride/2 {
			g.Play(self, crashed)
		}
	}
}

// Tend is Hunt for an enemy that raises the fallen: when it is rested and sees one within some
// metres, it starts a sequence of its own instead.
func Tend(reach float64, sequence Label) Action {
	return func(g *Game, self Ref) {
		if m := &g.Actor(self).Mind; m.Awake && g.thinks(self) && g.Now >= m.Rested && g.fallenNear(self, reach) != 0 {
			g.Play(self, sequence)
			return
		}
		Hunt(g, self)
	}
}

// Mend is the action that raises the nearest of the fallen within some metres, and shows an effect
// that runs to it.
func Mend(reach float64, effect EffectKind) Action {
	return func(g *Game, self Ref) {
		if fallen := g.fallenNear(self, reach); fallen != 0 {
			a := g.Actor(self)
			g.Revive(fallen)
			g.Alert(fallen, a.Mind.Foe)
			g.Emit(Event{Kind: Appeared, Who: fallen, By: self, From: a.EyeAt(), Effect: effect})
		}
	}
}

// fallenNear is the nearest body within some metres that an enemy can see and that could rise, or 0.
func (g *Game) fallenNear(self Ref, reach float64) (nearest Ref) {
	a := g.Actor(self)
	for i := range g.Actors {
		body := &g.Actors[i]
		if body.Doing != Lying || body.Def.States[Rise] == nil {
			continue
		}
		if distance := body.At.Sub(a.At).Len(); distance < reach && g.Spots(a, ActorRef(i)) && g.Vacant(body.Body, body) {
			nearest, reach = ActorRef(i), distance
		}
	}
	return nearest
}

// Summon is the action by which an enemy calls another to each side of it, where there is room,
// unless so many of that kind are already awake.
func Summon(kind level.Kind, most int) Action {
	return func(g *Game, self Ref) {
		a, def, awake := g.Actor(self), g.Cast.Actors[kind], 0
		for _, other := range g.Living() {
			if other.Def == def && other.Mind.Awake {
				awake++
			}
		}
		for _, side := range [...]float64{1, -1} {
			body := def.Body
			body.At = a.At.Add(geom.Heading(a.Facing).Left().Scale(side * (a.Def.Girth + 2*def.Girth)).At(0))
			if awake >= most || !g.Sees(a.EyeAt(), body.At.Add(geom.Vec3{Z: body.Height})) || !g.Vacant(body, nil) {
				continue
			}
			if helper := g.Spawn(level.Thing{Kind: kind, Place: level.Place{At: body.At.XY(), Angle: a.Facing}}); helper != 0 {
				awake++
				g.Alert(helper, a.Mind.Foe)
				g.Emit(Event{Kind: Appeared, Who: helper, By: self, Effect: Arrival})
			}
		}
	}
}
