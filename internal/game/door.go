package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

const (
	allKeys = level.Red | level.Blue | level.Yellow

	doorSpeed = tickTime / 0.35 // of its width, a tick
	doorWait  = 4.0             // seconds that a plain door stays open
	doorSense = 1.2             // metres from a body at which a door opens for it
	useReach  = 2.2             // metres
)

// A door is the state of a panel that slides.
type door struct {
	Until int `json:",omitzero"` // a plain door is open until this tick
	// Freed is when a locked, tagged or hidden door was opened. Those stay open.
	Freed int `json:",omitzero"`
}

func (g *Game) workDoors() {
	for _, i := range g.site.doors {
		d, open := &g.hidden.Doors[i], &g.Open[i]
		if d.Freed == 0 && g.Now >= d.Until && *open > 0 && g.inDoorway(&g.Panels[i]) {
			d.Until = g.Now + Rate
		}
		if d.Freed != 0 || g.Now < d.Until {
			*open = min(*open+doorSpeed, 1)
		} else if *open > 0 {
			*open = max(*open-doorSpeed/2, 0)
		}
	}
}

func (g *Game) inDoorway(panel *level.Panel) bool {
	const margin = 0.25 // more than anybody moves in a tick
	for r := range g.crowd.Near(panel.A.Lerp(panel.B, 0.5), panel.B.Sub(panel.A).Len()/2+margin+crowdSlack) {
		if a := g.Actor(Ref(r)); panel.Towards(a.At.XY()).Len() < a.Radius+margin {
			return true
		}
	}
	return false
}

// pushDoors opens the doors that an actor is walking into. A hidden one takes a push, head on.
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
}

// use works the doors and switches in front of a player.
func (g *Game) use(slot int) {
	p := &g.Players[slot]
	ahead := geom.Heading(p.Facing)
	within := func(way geom.Vec2) bool { return way.Len() < useReach && ahead.Dot(way.Unit()) > 0.4 }
	for i := range g.DoorsNear(p.At.XY(), useReach) {
		if within(g.Panels[i].Towards(p.At.XY())) {
			g.tryDoor(playerRef(slot), int(i))
		}
	}
	for _, i := range g.cast.touchable {
		if prop := &g.Props[i]; prop.Kind == level.Switch && within(prop.At.Sub(p.At).XY()) && g.atHand(p.At, prop) {
			g.throw(int(i))
		}
	}
}

// tryDoor opens a door if it is in plain reach and its lock allows, or tells a player why not.
func (g *Game) tryDoor(who Ref, index int) {
	a, panel, d := g.Actor(who), &g.Panels[index], &g.hidden.Doors[index]
	chest := a.At.Add(geom.Vec3{Z: a.Height / 2})
	if d.Freed != 0 || panel.Top < a.At.Z || panel.Bottom > a.At.Z+a.Height {
		return
	}
	if way := panel.Towards(a.At.XY()); way.Len() > a.Radius+0.05 {
		handle := a.At.XY().Add(way.Scale(0.9)).At(min(max(chest.Z, panel.Bottom+0.5), panel.Top))
		if !g.Sees(chest, handle) {
			return
		}
	}
	if panel.Plain() {
		d.Until = g.Now + ticks(doorWait)
		return
	}
	if who.Slot() == Nobody {
		return
	}
	p := &g.Players[who.Slot()]
	switch lacking := panel.Key &^ g.keysOf(p); {
	case panel.Tag == "" && lacking == 0:
		d.Freed = g.Now
	case panel.Tag == "":
		g.tell(p, Notice{Kind: NeedsKey, Key: lacking & -lacking})
	case panel.Hidden:
	case g.guarded(panel.Tag):
		g.tell(p, Notice{Kind: NeedsWarden})
	default:
		g.tell(p, Notice{Kind: NeedsSwitch})
	}
}

// keysOf is the locks that a player can open. A deathmatch has no keys, so none holds.
func (g *Game) keysOf(p *Player) level.Key {
	if g.Rules.Mode == Deathmatch {
		return allKeys
	}
	return p.Keys
}

// guarded reports whether somebody's death works a tag.
func (g *Game) guarded(tag string) bool {
	for i, theirs := range g.cast.actorTags {
		if theirs == tag && g.Actors[i].Alive() {
			return true
		}
	}
	return false
}

func (g *Game) throw(index int) {
	if prop := &g.Props[index]; !prop.On {
		prop.On, prop.Changed = true, g.Now
		g.trip(g.cast.propTags[index])
	}
}

// trip opens the doors and raises the lifts that have a tag.
func (g *Game) trip(tag string) {
	if tag == "" {
		return
	}
	for _, i := range g.site.doors {
		if d := &g.hidden.Doors[i]; g.Panels[i].Tag == tag && d.Freed == 0 {
			d.Freed = g.Now
		}
	}
	for i := range g.Lifts {
		if l := &g.hidden.Lifts[i]; g.Lifts[i].Tag == tag && l.Freed == 0 {
			l.Freed, l.Up = g.Now, true
		}
	}
	g.tellAll(Notice{Kind: Switched})
}

// DoorFreed is the tick at which a locked, tagged or hidden door was opened for good, or 0.
func (g *Game) DoorFreed(panel int) int { return g.hidden.Doors[panel].Freed }
