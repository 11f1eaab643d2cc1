package game

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// populate turns the level's things into actors and props.
func (g *Game) populate() {
	actors, drops := 0, 0
	for i := range g.Things {
		if def := g.Cast.Actors[g.Things[i].Kind]; def != nil {
			actors++
			if def.Drops != "" {
				drops++
			}
		}
	}
	// The lists never grow, so a pointer to an actor or a prop stays good through a spawn.
	g.Actors, g.Props = make([]Actor, 0, actors+g.Cast.Spare), make([]Prop, 0, len(g.Things)-actors+drops+g.Cast.Spare)
	g.placeScenery()
	var leftOut []string // tags of the enemies that this game leaves out
	for _, thing := range g.Things {
		isActor, start := g.Cast.Actors[thing.Kind] != nil, g.Cast.Prop(thing.Kind).Start
		switch {
		case start != "":
			if start == g.Rules.Mode {
				g.starts = append(g.starts, thing.Place)
			}
		case !g.Cast.Has(&thing, g.Rules):
			if isActor {
				leftOut = append(leftOut, thing.Tags...)
			}
		case thing.Dormant:
		case isActor:
			g.Actors = append(g.Actors, Actor{})
			g.initActor(ActorRef(len(g.Actors)-1), thing)
		case g.Cast.Prop(thing.Kind).Touchable():
			g.Props = append(g.Props, g.propOf(thing))
			if item := g.Cast.Prop(thing.Kind).Pickup; item != nil && item.Counted {
				g.Tally.AllItems++
			}
		}
	}
	slices.Sort(leftOut)
	g.send(slices.DeleteFunc(slices.Compact(leftOut), func(tag string) bool { return g.survivor(tag) != "" }), 0)
}

// placeScenery adds the props that nothing in play can change, ahead of all others.
func (g *Game) placeScenery() {
	for _, thing := range g.Things {
		if def := g.Cast.Prop(thing.Kind); g.Cast.Actors[thing.Kind] == nil && !def.Touchable() && def.Start == "" && !thing.Dormant && g.Cast.Has(&thing, g.Rules) {
			g.Props = append(g.Props, g.propOf(thing))
		}
	}
	g.fixedProps = len(g.Props)
}

func (g *Game) initActor(self Ref, thing level.Thing) {
	a, def := g.Actor(self), g.Cast.Actors[thing.Kind]
	*a = Actor{
		Kind: thing.Kind, Def: def, Tags: thing.Tags, Body: g.Cast.bodyOf(&g.World, thing), Hover: def.Hover,
		Facing: thing.Angle, Turret: thing.Angle, Health: def.Health,
		Mind: Mind{Patrols: thing.Patrol, Ambush: thing.Ambush, Home: thing.Place},
	}
	a.forgetTrail()
	if def.counted() {
		g.Tally.Enemies++
	}
	g.Play(self, Stand)
}

// bodyOf is an actor's body as it enters the game.
func (c *Cast) bodyOf(w *level.World, thing level.Thing) level.Body {
	def, sector := c.Actors[thing.Kind], w.SectorAt(thing.At)
	body := def.Body
	body.At = thing.At.At(w.Floor(sector))
	if def.Hangs {
		body.At.Z = max(body.At.Z, w.Space(sector).Ceiling-body.Height)
	}
	if eased := w.Eased(body); !def.Shrinks || w.Fits(eased) {
		return eased
	}
	return w.Eased(c.Player.BodyAt(body.At))
}

func (g *Game) propOf(thing level.Thing) Prop {
	return Prop{Kind: thing.Kind, Def: g.Cast.Prop(thing.Kind), Tags: thing.Tags, At: g.Cast.propAt(&g.World, thing), Angle: thing.Angle, Model: thing.Model}
}

// propAt is where a thing stands, which in a space that has moved is not where the level has it.
func (c *Cast) propAt(w *level.World, thing level.Thing) geom.Vec3 {
	sector := w.SectorAt(thing.At)
	if drop := c.Prop(thing.Kind).Drop; drop != 0 {
		return thing.At.At(w.Space(sector).Ceiling - drop)
	}
	return thing.At.At(thing.Z + w.Floor(sector) - w.Sectors[sector].Floor)
}
