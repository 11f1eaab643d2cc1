package game

import (
	"iter"
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
)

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
		g.Emit(Event{Kind: Appeared, At: a.At, Effect: Arrival})
		g.initActor(self, level.Thing{Kind: a.Kind, Place: a.Mind.Home, Tags: a.Tags})
		g.Emit(Event{Kind: Appeared, Who: self, Effect: Arrival})
	}
}

// Dormant yields the things of this game that wait to be summoned.
func (g *Game) Dormant() iter.Seq[*level.Thing] {
	return func(yield func(*level.Thing) bool) {
		for i := range g.Things {
			thing := &g.Things[i]
			if thing.Dormant && g.Cast.Has(thing, g.Rules) && !g.summoned(thing) && !yield(thing) {
				return
			}
		}
	}
}

func (g *Game) summoned(thing *level.Thing) bool {
	return slices.ContainsFunc(thing.Tags, func(tag string) bool { return slices.Contains(g.hidden.Summoned, tag) })
}

func (g *Game) summon(tag string) {
	for thing := range g.Dormant() {
		if !slices.Contains(thing.Tags, tag) {
			continue
		}
		if self := g.Spawn(*thing); self != 0 {
			g.Emit(Event{Kind: Appeared, Who: self, Effect: Arrival})
		} else if g.Cast.Actors[thing.Kind] != nil {
			continue
		} else if prop := g.SpawnProp(*thing); prop != nil {
			g.Emit(Event{Kind: Appeared, At: prop.At, Effect: Restock})
		}
	}
	if !slices.Contains(g.hidden.Summoned, tag) {
		g.hidden.Summoned = append(g.hidden.Summoned, tag)
		g.addSummonedScenery()
	}
}

// addSummonedScenery has the props that have been summoned block bodies. Paths take no notice of them,
// since all games share those.
func (g *Game) addSummonedScenery() {
	var obstacles []nav.Obstacle
	for _, thing := range g.Things {
		if thing.Dormant && g.Cast.Actors[thing.Kind] == nil && g.Cast.inTheWay(&thing) && g.Cast.Has(&thing, g.Rules) && g.summoned(&thing) {
			obstacles = append(obstacles, g.Cast.obstacleOf(g.cache.rest, thing))
		}
	}
	if obstacles != nil {
		g.scenery = append(g.scenery[:1], nav.NewScenery(obstacles, nil))
	}
}
