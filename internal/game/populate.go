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

// Spawn adds an actor in play. It returns 0 if the cast has no such kind, the place is in rock, or the
// game is so full that not even a corpse can make way.
func (g *Game) Spawn(thing level.Thing) Ref {
	if g.Cast.Actors[thing.Kind] == nil || g.SectorAt(thing.At) == level.None {
		return 0
	}
	index := slices.IndexFunc(g.Actors, func(a Actor) bool { return a.Doing == Gone })
	if index < 0 && len(g.Actors) < cap(g.Actors) {
		index, g.Actors = len(g.Actors), append(g.Actors, Actor{})
	}
	if index < 0 {
		index = slices.IndexFunc(g.Actors, func(a Actor) bool { return a.Doing == Lying })
	}
	if index < 0 {
		return 0
	}
	g.forget(ActorRef(index))
	g.initActor(ActorRef(index), thing)
	return ActorRef(index)
}

// Remove takes one of State.Actors out of the game, with no death.
func (g *Game) Remove(self Ref) {
	a := g.Actor(self)
	a.Health, a.Doing, a.Span, a.State = 0, Gone, Span{Since: g.Now}, &removed
}

// removed is the state of an actor that is Gone.
var removed = Step{Doing: Gone, ticks: Forever}

// forget clears every mention of an actor, so that whoever takes its place inherits nothing.
func (g *Game) forget(gone Ref) {
	drop := func(r *Ref) {
		if *r == gone {
			*r = 0
		}
	}
	for i := range g.Projectiles {
		drop(&g.Projectiles[i].Owner)
		drop(&g.Projectiles[i].Target)
	}
	for i := range g.Players {
		drop(&g.Players[i].KilledBy)
		drop(&g.Players[i].Target)
	}
	for i := range g.Actors {
		a := &g.Actors[i]
		drop(&a.KilledBy)
		if a.Mind.Foe == gone {
			a.Mind.Foe, a.Mind.Sees = 0, false
		}
	}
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
	if eased := w.Eased(body); !def.Squeezes || w.Fits(eased) {
		return eased
	}
	return w.Eased(c.Player.BodyAt(body.At))
}

// SpawnProp adds a prop in play, on the floor. It returns nil if the place is in rock or the game is full.
func (g *Game) SpawnProp(thing level.Thing) *Prop {
	sector := g.SectorAt(thing.At)
	if sector == level.None {
		return nil
	}
	index := slices.IndexFunc(g.Props, func(p Prop) bool { return p.Dropped && p.Gone })
	if index < 0 && len(g.Props) == cap(g.Props) {
		return nil
	} else if index < 0 {
		index, g.Props = len(g.Props), append(g.Props, Prop{})
	}
	thing.Z = max(thing.Z, g.Sectors[sector].Floor)
	g.Props[index] = g.propOf(thing)
	return &g.Props[index]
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
	if c.Prop(thing.Kind).Hangs {
		return thing.At.At(thing.Z + w.Space(sector).Ceiling - w.Sectors[sector].Ceiling)
	}
	return thing.At.At(thing.Z + w.Floor(sector) - w.Sectors[sector].Floor)
}

// Revive brings a dead enemy back whole, by way of its Rise. Its death no longer counts.
func (g *Game) Revive(self Ref) {
	a := g.Actor(self)
	a.Health, a.Hover, a.Gravity, a.Stage, a.KilledBy = a.Def.Health, a.Def.Hover, a.Def.Body.Gravity, 0, 0
	if a.Def.counted() {
		g.Tally.Kills--
	}
	if !g.Play(self, Rise) {
		g.Play(self, Stand)
	}
}

// respawnChance is that of a corpse's coming back in any one second, once it is due.
const respawnChance = 0.02

// Respawn is the action, for each tick of a corpse, that may bring it back where it entered the game,
// on a difficulty that does so.
func Respawn(g *Game, self Ref) {
	a, after := g.Actor(self), g.difficulty.Respawn
	if after == 0 || (g.Now-int(self))%Rate != 0 || g.Age(a.Since) < after || g.Roll() >= respawnChance {
		return
	}
	if body, inside := g.Stand(a.Def.Body, a.Mind.Home.At); inside && g.Vacant(g.Eased(body), a) {
		g.Emit(Event{Kind: Appeared, At: a.At, From: a.At, Effect: Arrival})
		g.initActor(self, level.Thing{Kind: a.Kind, Place: a.Mind.Home, Tags: a.Tags})
		g.Emit(Event{Kind: Appeared, Who: self, From: a.At, Name: string(a.Kind), Effect: Arrival})
	}
}
