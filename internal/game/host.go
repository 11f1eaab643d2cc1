package game

import (
	"iter"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	liftCall      = 1.5       // metres from its shaft at which somebody is waiting for a lift
	crushBeat     = Rate / 10 // ticks between a crusher's bites
	telefragBlow  = 10_000
	doorwayMargin = 0.25 // metres; more than anybody walks in a tick
)

// A host is a game as its level.World sees it: the bodies that movers meet, and the actions that
// concern them.
type host Game

func (g *Game) host() *host { return (*host)(g) }

// Perform carries out an action that the world leaves to the game.
func (h *host) Perform(a *level.Action, by level.Agent) bool {
	g := (*Game)(h)
	switch a.Do {
	case level.Teleport:
		return by.Who&(level.Players|level.Enemies) != 0 && g.exists(Ref(by.ID)) && g.teleport(Ref(by.ID), a.Place)
	case level.Wake:
		g.wake(a.Tag, Ref(by.ID))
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

// exists reports whether a Ref from some time ago names somebody alive.
func (g *Game) exists(r Ref) bool {
	return r != 0 && r >= ActorRef(len(g.Actors)-1) && r <= PlayerRef(len(g.Players)-1) && g.Actor(r).Alive()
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
	g.Emit(Event{Kind: Appeared, At: a.At, From: a.At, Effect: Arrival})
	if slot := self.Slot(); slot != Nobody {
		g.Players[slot].Eye += body.At.Z - a.At.Z
	}
	a.Body, a.Facing, a.Turret, a.Velocity = body, to.Angle, to.Angle, geom.Vec2{}
	a.forgetTrail()
	g.Emit(Event{Kind: Appeared, Who: self, From: a.At, Effect: Arrival})
	return true
}

// wake sets the enemies that have a tag on whoever set off the trigger, or else on any player.
func (g *Game) wake(tag string, foe Ref) {
	if !g.exists(foe) || foe.Slot() == Nobody {
		foe = PlayerRef(slices.IndexFunc(g.Players, func(p Player) bool { return p.Present && p.Alive() }))
	}
	for i := range g.Actors {
		if foe != 0 && slices.Contains(g.Actors[i].Tags, tag) {
			g.Alert(ActorRef(i), foe)
		}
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
			g.Emit(Event{Kind: Appeared, Who: self, From: g.Actor(self).At, Name: string(thing.Kind), Effect: Arrival})
		} else if g.Cast.Actors[thing.Kind] != nil {
			continue
		} else if prop := g.SpawnProp(*thing); prop != nil {
			g.Emit(Event{Kind: Appeared, At: prop.At, From: prop.At, Name: string(thing.Kind), Effect: Restock})
		}
	}
	if !slices.Contains(g.hidden.Summoned, tag) {
		g.hidden.Summoned = append(g.hidden.Summoned, tag)
		g.addSummonedScenery()
	}
}

// around yields the living who may be within some metres of a mover's part.
func (g *Game) around(m *level.Mover, metres float64) iter.Seq2[Ref, *Actor] {
	return func(yield func(Ref, *Actor) bool) {
		g.nearby = g.crowd.Touching(g.nearby[:0], g.Area(m.Part, m.Index).Grown(metres))
		for _, r := range g.nearby {
			if a := g.Actor(Ref(r)); a.Alive() && !yield(Ref(r), a) {
				return
			}
		}
	}
}

func (g *Game) aboard(m *level.Mover, p geom.Vec2) bool {
	sector := g.SectorAt(p)
	return sector != level.None && g.Sectors[sector].Slot == m.Index+1
}

// Squeezes finds, and hurts, those who have no room where a mover now stands.
func (h *host) Squeezes(m *level.Mover) (squeezes bool) {
	g := (*Game)(h)
	for r, a := range g.around(m, crowdSlack+doorwayMargin) {
		if !g.squeezed(m, a) {
			continue
		}
		squeezes = true
		if g.Now%crushBeat == 0 {
			g.Hurt(r, Blow{Damage: g.bite(m.Damage, crushBeat), Cause: CrushCause})
		}
	}
	return squeezes
}

func (g *Game) squeezed(m *level.Mover, a *Actor) bool {
	switch {
	case m.Part == level.Slide:
		return g.Panels[m.Index].Towards(a.At.XY()).Len() < a.Radius+doorwayMargin
	case m.Part == level.FloorHeight && m.Blocked == level.Hold && !g.aboard(m, a.At.XY()):
		return false // one caught by the edge is eased off
	}
	floor, ceiling := g.Clearance(a.Body)
	return floor+a.Height > ceiling+0.001 && g.Overlaps(a.Body, m.Index)
}

// bite is the damage that some health a second has come to in the last few ticks. Rounding the running
// total keeps the rate true for any strength.
func (g *Game) bite(rate float64, ticks int) int {
	total := func(tick int) int { return int(min(rate, 1000) * float64(tick) / Rate) }
	return total(g.Now) - total(g.Now-ticks)
}

// Traffic is who rides a lift or waits for it. Enemies count once they are awake.
func (h *host) Traffic(m *level.Mover) (t level.Traffic) {
	g := (*Game)(h)
	for r, a := range g.around(m, liftCall) {
		switch atOut := a.At.Z > (m.Out+m.Home)/2 == (m.Out > m.Home); {
		case r.Slot() == Nobody && !a.Mind.Awake:
		case g.aboard(m, a.At.XY()):
			t.Riding, t.RiderAtOut = true, atOut
		case atOut:
			t.AtOut = true
		default:
			t.AtHome = true
		}
	}
	return t
}

// Moved carries the props that lie on a floor or hang from a ceiling, and tells of a start.
func (h *host) Moved(m *level.Mover, by float64) {
	g := (*Game)(h)
	if !m.Underway {
		kind := LiftStarted
		if door := m.Part == level.Slide || m.Part == level.CeilingHeight && m.Then != level.Forever; door && by > 0 {
			kind = DoorOpened
		} else if door {
			kind = DoorClosed
		}
		g.announce(m, kind)
	}
	if m.Part > level.CeilingHeight {
		return
	}
	area := g.Area(m.Part, m.Index)
	g.shifted = append(g.shifted, area)
	for i := range g.Props {
		prop := &g.Props[i]
		hangs := prop.Def.Hangs || prop.Def.Drop != 0
		if area.Touches(geom.Box{Min: prop.At.XY(), Max: prop.At.XY()}) && hangs == (m.Part == level.CeilingHeight) && g.aboard(m, prop.At.XY()) {
			prop.At.Z += by
		}
	}
}

// Halted tells of a floor that has arrived.
func (h *host) Halted(m *level.Mover) {
	if m.Part == level.FloorHeight {
		(*Game)(h).announce(m, LiftStopped)
	}
}

func (g *Game) announce(m *level.Mover, kind EventKind) {
	if m.Sound == "" || m.Part == level.Dimness {
		return
	}
	area := g.Area(m.Part, m.Index)
	e := Event{Kind: kind, At: area.Min.Lerp(area.Max, 0.5).At(0), Name: m.Sound, Sound: g.Cast.MoverSounds[m.Sound][kind]}
	if m.Part == level.Slide {
		e.At.Z = g.Panels[m.Index].Bottom
	} else {
		e.At.Z = g.Live[m.Index].Floor
	}
	g.Emit(e)
}
