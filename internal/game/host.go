package game

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	liftCall      = 1.5       // metres from its shaft at which somebody is waiting for a lift
	crushPeriod   = Rate / 10 // ticks between a crusher's blows
	telefragBlow  = 10_000
	doorwayMargin = 0.25 // metres; more than anybody walks in a tick
)

// A host is a game as its level.World sees it: the bodies that movers meet, and the actions that
// concern them.
type host struct{ *Game }

// Perform carries out an action that the world leaves to the game.
func (g host) Perform(a *level.Action, by level.Agent) bool {
	switch a.Do {
	case level.Teleport:
		return by.Who&(level.Players|level.Enemies) != 0 && g.isAlive(Ref(by.ID)) && g.teleport(Ref(by.ID), a.Place)
	case level.Wake:
		return g.wake(a.Tag, Ref(by.ID))
	case level.Summon:
		g.summon(a.Tag)
	case level.Say:
		g.Emit(Event{Kind: Message, Name: a.Text})
	case level.EndLevel, level.EndLevelSecretly:
		// An enemy that was left out of the game has died as it began, but that must not end it.
		if g.Rules.Mode == Deathmatch || g.Outcome != Playing || g.Tally.Ticks == 0 && by.ID == 0 {
			return false
		}
		g.SecretExit = a.Do == level.EndLevelSecretly
		g.end(Escaped)
	}
	return true
}

// teleport moves an actor. A player kills whoever is there, other than a friend; an enemy does not go.
func (g *Game) teleport(self Ref, to level.Place) bool {
	a := g.Actor(self)
	body, inside := g.Stand(a.Body, to.At)
	if !inside {
		return false
	}
	body = g.Eased(body)
	for r, other := range g.Living() {
		if other == a || other.At.Sub(body.At).XY().Len() >= other.Radius+body.Radius {
			continue
		}
		if self.Slot() == Nobody {
			return false
		}
		if g.stops(r, self) {
			g.Hurt(r, Blow{By: self, From: a.At, Damage: telefragBlow, Cause: TeleportCause})
		}
	}
	g.Emit(Event{Kind: Appeared, At: a.At, Effect: Arrival})
	if slot := self.Slot(); slot != Nobody {
		g.Players[slot].Eye += body.At.Z - a.At.Z
	}
	a.Body, a.Facing, a.Turret, a.Velocity = body, to.Angle, to.Angle, geom.Vec2{}
	a.forgetTrail()
	g.Emit(Event{Kind: Appeared, Who: self, Effect: Arrival})
	return true
}

// wake sets the enemies that have a tag on whoever set off the trigger, or else on any player. It
// reports false if there is none whom they could go after.
func (g *Game) wake(tag string, foe Ref) bool {
	if !g.canTarget(foe) || foe.Slot() == Nobody {
		foe = PlayerRef(slices.IndexFunc(g.Players, func(p Player) bool { return p.Present && p.targetable() }))
	}
	for i := range g.Actors {
		if foe != 0 && slices.Contains(g.Actors[i].Tags, tag) {
			g.Alert(ActorRef(i), foe)
		}
	}
	return foe != 0
}

// EndLevel is the action that wins the level.
func EndLevel(g *Game, _ Ref) { g.end(Escaped) }
