package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

const (
	doorSpeed = tickTime / 0.35 // of its width, a tick
	doorWait  = 4.0             // seconds that a plain door stays open
	doorSense = 1.2             // metres from a body at which a door opens for it

	// UseReach is the metres from which a player can use a door or a switch.
	UseReach = 2.2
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
		opening, panel := d.Freed != 0 || g.Now < d.Until, &g.Panels[i]
		if opening && *open == 0 {
			g.Emit(Event{Kind: DoorOpened, At: panel.A.Lerp(panel.B, 0.5).At(panel.Bottom)})
		} else if !opening && *open == 1 {
			g.Emit(Event{Kind: DoorClosed, At: panel.A.Lerp(panel.B, 0.5).At(panel.Bottom)})
		}
		if opening {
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
	within := func(way geom.Vec2) bool { return way.Len() < UseReach && ahead.Dot(way.Unit()) > 0.4 }
	for i := range g.DoorsNear(p.At.XY(), UseReach) {
		if within(g.Panels[i].Towards(p.At.XY())) {
			g.tryDoor(PlayerRef(slot), int(i))
		}
	}
	for i := range g.Props {
		if prop := &g.Props[i]; prop.Def.Switch && within(prop.At.Sub(p.At).XY()) && g.AtHand(p.At, prop) {
			g.throw(i)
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
	switch slot := who.Slot(); {
	case panel.Tag == "" && panel.Key.OpensWith(g.keysOf(&g.Players[slot])):
		d.Freed = g.Now
	case panel.Tag == "":
		g.refuse(slot, Event{Kind: NeedsKey, Key: panel.Key})
	case panel.Hidden:
	case g.guard(panel.Tag) != nil:
		g.refuse(slot, Event{Kind: NeedsKill, Name: string(g.guard(panel.Tag).Kind)})
	default:
		g.refuse(slot, Event{Kind: NeedsSwitch})
	}
}

// keysOf is the locks that a player can open. A deathmatch has no keys, so none holds.
func (g *Game) keysOf(p *Player) level.Key {
	if g.Rules.Mode == Deathmatch {
		return level.AllKeys
	}
	return p.Keys
}

// guard is somebody whose death a tag still waits for, or nil.
func (g *Game) guard(tag string) *Actor {
	for i := range g.Actors {
		if a := &g.Actors[i]; a.Tag == tag && a.Alive() {
			return a
		}
	}
	return nil
}

func (g *Game) throw(index int) {
	if prop := &g.Props[index]; !prop.On {
		prop.On, prop.Changed = true, g.Now
		g.trip(prop.Tag)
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
	g.Emit(Event{Kind: Switched})
}

// DoorFreed is the tick at which a locked, tagged or hidden door was opened for good, or 0.
func (g *Game) DoorFreed(panel int) int { return g.hidden.Doors[panel].Freed }
