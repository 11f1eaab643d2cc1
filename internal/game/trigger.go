package game

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// This file is how those in a game set off the level's triggers.

// UseReach is the metres from which a player can use a door, a switch or a line.
const UseReach = 2.2

const (
	doorSense = 1.2 // metres from a body at which a door opens for it
	usePause  = 0.3 // seconds between presses of Use, so that holding it does not shut a door again
)

// agent is an actor as the level's triggers know it.
func (g *Game) agent(r Ref) level.Agent {
	switch a := g.Actor(r); {
	case r.Slot() != Nobody:
		return level.Agent{Who: level.Players, ID: int(r)}
	case a != nil && a.Def.Enemy:
		return level.Agent{Who: level.Enemies, ID: int(r)}
	default:
		return level.Agent{ID: int(r)}
	}
}

// setOff fires a trigger if it is for such an agent and its lock allows, or tells a player why not.
func (g *Game) setOff(trigger int32, by level.Agent) {
	if !g.Answers(trigger, by.Who) {
		return
	}
	t, slot := &g.Triggers[trigger], Ref(by.ID).Slot()
	switch {
	case t.Key == 0:
	case slot == Nobody:
		return
	case !t.Key.OpensWith(g.KeysOf(slot)):
		g.refuse(slot, Event{Kind: NeedsKey, Key: t.Key})
		return
	}
	if !g.Fire(host{g}, trigger, by) || t.Switch == 0 {
		return
	}
	at := t.Line.A.Lerp(t.Line.B, 0.5).At(g.Actor(Ref(by.ID)).At.Z)
	g.Emit(Event{Kind: Sounded, At: at, Sound: g.Cast.Sounds[Switched]})
}

// stepOn fires what an actor has walked over or into, and reports whether that teleported it.
func (g *Game) stepOn(self Ref, from geom.Vec2) (teleported bool) {
	a := g.Actor(self)
	to := a.At.XY()
	if g.Explicit == 0 || !a.Alive() || !g.MayTrip(to, to.Sub(from).Len()) {
		return false
	}
	for trigger := range g.Passing(from, to) {
		g.setOff(trigger, g.agent(self))
	}
	return a.At.XY() != to
}

// shootLines fires what a shot has passed or ended on.
func (g *Game) shootLines(by level.Agent, from, to geom.Vec3) {
	const depth = 0.1 // metres by which it goes into what it hits
	if g.Explicit == 0 || by.ID == 0 {
		return
	}
	for trigger := range g.Crossing(level.Shot, from.XY(), to.XY().Add(to.Sub(from).XY().Unit().Scale(depth))) {
		g.setOff(trigger, by)
	}
}

// pushDoors opens the doors that an actor is walking into. A hidden one takes a push, head on.
// An enemy also uses the line in its way.
func (g *Game) pushDoors(who Ref, heading geom.Vec2) {
	a := g.Actor(who)
	for i := range g.DoorsNear(a.At.XY(), a.Radius+doorSense) {
		panel := &g.Panels[i]
		way := panel.Towards(a.At.XY())
		gap, squareness := way.Len()-a.Radius, heading.Dot(way.Unit())
		touching := gap < 0.05
		pushed := touching && squareness > 0.1 || gap < doorSense && squareness > 0.8
		if panel.Hidden {
			pushed = touching && squareness > 0.8
		}
		if pushed {
			g.tryDoor(who, int(i))
		}
	}
	switch reach := a.Radius*1.5 + 0.3; {
	case g.Explicit == 0:
	case who.Slot() == Nobody:
		g.useLine(who, heading.Unit(), reach)
	default:
		var buffer [8]int32
		for _, trigger := range g.Facing(buffer[:0], level.Players, a.At.XY(), heading.Unit(), reach) {
			if t := &g.Triggers[trigger]; t.Door && g.shut(t.Actions[0].Spaces[0].Slot-1, a) {
				g.setOff(trigger, g.agent(who))
			}
		}
	}
}

// shut reports whether one of the live spaces is at rest, and too low for an actor.
func (g *Game) shut(index int, a *Actor) bool {
	return g.Live[index].Ceiling-g.Live[index].Floor < a.Height && g.MoverOf(level.CeilingHeight, index) == nil
}

// useLine uses the nearest line in a direction, and reports whether there was one.
func (g *Game) useLine(who Ref, ahead geom.Vec2, reach float64) bool {
	var buffer [8]int32
	by := g.agent(who)
	found := g.Facing(buffer[:0], by.Who, g.Actor(who).At.XY(), ahead, reach)
	for _, trigger := range found {
		g.setOff(trigger, by)
	}
	return len(found) > 0
}

// use works the doors, switches and lines in front of a player.
func (g *Game) use(slot int) {
	p := &g.Players[slot]
	ahead := geom.Heading(p.Facing)
	within := func(way geom.Vec2) bool { return way.Len() < UseReach && ahead.Dot(way.Unit()) > 0.4 }
	for i := range g.DoorsNear(p.At.XY(), UseReach) {
		if within(g.Panels[i].Towards(p.At.XY())) {
			g.tryDoor(PlayerRef(slot), int(i))
		}
	}
	for i := range g.Props {
		if prop := &g.Props[i]; prop.Def.Switch && within(prop.At.Sub(p.At).XY()) && g.Cast.AtHand(&g.World, p.At, prop.At) {
			g.throw(slot, prop)
		}
	}
	pressed := g.Age(p.Used) > usePause
	p.Used = g.Now
	// Turning by keys is coarse, so a line a little to one side will do.
	for _, aside := range [...]float64{0, 0.25, -0.25, 0.5, -0.5} {
		if !pressed || g.useLine(PlayerRef(slot), geom.Heading(p.Facing+aside), UseReach) {
			break
		}
	}
}

// tryDoor pushes a door that is in plain reach. If it is opened from elsewhere, a player is told.
func (g *Game) tryDoor(who Ref, index int) {
	a, panel := g.Actor(who), &g.Panels[index]
	chest := a.At.Add(geom.Vec3{Z: a.Height / 2})
	if g.Open[index] == 1 && !panel.Plain() || panel.Top < a.At.Z || panel.Bottom > a.At.Z+a.Height {
		return
	}
	if way := panel.Towards(a.At.XY()); way.Len() > a.Radius+0.05 {
		handle := a.At.XY().Add(way.Scale(0.9)).At(min(max(chest.Z, panel.Bottom+0.5), panel.Top))
		if !g.Sees(chest, handle) {
			return
		}
	}
	for _, trigger := range g.Pushing(index) {
		g.setOff(trigger, g.agent(who))
	}
	switch slot := who.Slot(); {
	case slot == Nobody || panel.Tag == "" || panel.Hidden || g.MoverOf(level.Slide, index) != nil || g.isOwnSwitch(panel):
	case g.survivor(panel.Tag) != "":
		g.refuse(slot, Event{Kind: NeedsKill, Name: string(g.survivor(panel.Tag))})
	default:
		g.refuse(slot, Event{Kind: NeedsSwitch})
	}
}

// isOwnSwitch reports whether a door is there to be used or shot.
func (g *Game) isOwnSwitch(door *level.Panel) bool {
	middle, across := door.A.Lerp(door.B, 0.5), door.B.Sub(door.A).Unit().Left().Scale(0.01)
	for _, cause := range [...]level.Cause{level.Used, level.Shot} {
		for range g.Crossing(cause, middle.Sub(across), middle.Add(across)) {
			return true
		}
	}
	return false
}

// KeysOf is the locks that a player can open. A deathmatch has no keys, so none holds.
func (g *Game) KeysOf(slot int) level.Key {
	if g.Rules.Mode == Deathmatch {
		return level.AllKeys
	}
	return g.Players[slot].Keys
}

// survivor is the kind of somebody whose death a tag still waits for, or empty.
func (g *Game) survivor(tag string) level.Kind {
	for i := range g.Actors {
		if a := &g.Actors[i]; a.Alive() && slices.Contains(a.Tags, tag) {
			return a.Kind
		}
	}
	for thing := range g.Dormant() {
		if g.Cast.Actors[thing.Kind] != nil && slices.Contains(thing.Tags, tag) {
			return thing.Kind
		}
	}
	return ""
}

func (g *Game) throw(slot int, prop *Prop) {
	if prop.On {
		return
	}
	prop.On, prop.Changed = true, g.Now
	if len(prop.Tags) > 0 {
		g.Emit(Event{Kind: Switched})
	}
	g.send(prop.Tags, PlayerRef(slot))
}

// send signals some tags.
func (g *Game) send(tags []string, by Ref) {
	for _, tag := range tags {
		g.Signal(host{g}, tag, g.agent(by))
	}
}

// signalDeath signals those of an actor's tags that nobody alive has any more.
func (g *Game) signalDeath(tags []string, killer Ref) {
	for i, tag := range tags {
		if len(g.Listeners(tag)) > 0 && g.survivor(tag) == "" {
			g.Emit(Event{Kind: Switched})
			g.send(tags[i:i+1], killer)
		}
	}
}
