package game

import (
	"math"
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// In a deathmatch a new life cannot be hurt for so many seconds, or until the player fires.
const (
	spawnProtection   = 10.0 // time to find the keys
	walkingProtection = 3.0  // the most that is left once they walk
)

const calmAfter = 5.0 // seconds since the last attack

// Join adds a player and returns the slot, or Nobody if the game is full. The zero Loadout is the
// starting one, which is also what everybody gets in a deathmatch.
func (g *Game) Join(name string, carried Loadout) int {
	for slot := range g.Players {
		if p := &g.Players[slot]; !p.Present {
			*p = Player{Present: true, Name: name, Keys: g.hidden.Keys}
			g.enter(slot, carried)
			return slot
		}
	}
	return Nobody
}

// Leave frees a slot. Whoever takes it next inherits nothing, not even a missile in flight.
func (g *Game) Leave(slot int) {
	g.Players[slot] = Player{}
	g.forget(PlayerRef(slot))
	for i := range g.Props {
		g.Props[i].TakenBy &^= 1 << slot
	}
}

// Place puts a player at a place, or as near as they fit. It reports false, and does nothing, if
// there is no room there.
func (g *Game) Place(slot int, at level.Place) bool {
	p := &g.Players[slot]
	body, found := g.roomNear(at.At, &p.Actor)
	if found {
		p.Body, p.Facing, p.Turret, p.Eye = body, at.Angle, at.Angle, body.At.Z+g.Cast.Player.Eye
		p.forgetTrail()
	}
	return found
}

// enter gives a player a new life.
func (g *Game) enter(slot int, carried Loadout) {
	p := &g.Players[slot]
	place := g.Start
	if g.Rules.Mode == Deathmatch {
		place, carried = g.safestSpawn(), Loadout{}
		p.Protected = g.Now + Ticks(spawnProtection)
	} else if mate := g.calmTeammate(); mate != nil {
		place = level.Place{At: mate.At.XY().Sub(geom.Heading(mate.Facing).Scale(0.9)), Angle: mate.Facing}
	} else if slot > 0 && len(g.starts) > 0 {
		place = g.starts[(slot-1)%len(g.starts)]
	}
	carried = g.Cast.withinLimits(carried)
	def := &g.Cast.Player
	p.Actor = Actor{Kind: def.Kind, Def: &def.ActorDef, Health: carried.Health, Seen: true}
	p.Gear, p.Powers, p.Trigger, p.Stirred = carried.Gear, [MaxPowers]int{}, 0, g.Rules.Mode == Deathmatch
	placed := g.Place(slot, place)
	for i := 0; !placed && i < len(g.Sectors); i++ {
		placed = g.Place(slot, level.Place{At: g.Sectors[i].Centre, Angle: place.Angle})
	}
	if !placed { // nobody fits anywhere in this level, but it can still be looked at
		p.Body = g.Cast.Player.BodyAt(g.Sectors[0].Centre.At(g.Floor(0)))
		p.Eye = p.At.Z + g.Cast.Player.Eye
	}
	g.Play(PlayerRef(slot), Stand)
	g.raise(slot, carried.Weapon)
	if g.Rules.Mode != Solo {
		g.Emit(Event{Kind: Appeared, Who: PlayerRef(slot), Effect: Arrival})
	}
}

// calmTeammate is a player who has set out, is not in a fight and stands on safe ground, or nil.
// In co-op people arrive beside one, rather than walk the level again.
func (g *Game) calmTeammate() *Player {
	for i := range g.Players {
		if p := &g.Players[i]; p.targetable() && g.Age(p.Menaced) > calmAfter {
			if n := g.nav.Nearest(p.At); n != nil && n.Safe() && n.At.Z == p.At.Z && g.nav.Firm(p.At, geom.Heading(p.Facing+math.Pi)) {
				return p
			}
		}
	}
	return nil
}

// roomNear is a player's body at p, or else at the nearest free place that can be walked to from it.
func (g *Game) roomNear(p geom.Vec2, self *Actor) (level.Body, bool) {
	sector := g.SectorAt(p)
	if sector == level.None {
		return level.Body{}, false
	}
	wanted := g.Eased(g.Cast.Player.BodyAt(p.At(g.Floor(sector))))
	if g.Vacant(wanted, self) {
		return wanted, true
	}
	g.searchFrom(wanted.At, g.hidden.Keys)
	for range 400 {
		n := g.search.Next()
		if n == nil {
			break
		}
		if body := g.nav.BodyAt(n, &g.World); math.Abs(body.At.Z-wanted.At.Z) <= wanted.Step && g.Vacant(body, self) {
			return body, true
		}
	}
	return wanted, g.Fits(wanted)
}

// Vacant reports whether a body would be clear of walls, scenery and everybody but self.
func (g *Game) Vacant(b level.Body, self *Actor) bool {
	for _, a := range g.Living() {
		if a != self && a.At.Sub(b.At).XY().Len() < a.Radius+b.Radius && math.Abs(a.At.Z-b.At.Z) < b.Height {
			return false
		}
	}
	return g.Fits(b) && !slices.ContainsFunc(g.scenery, func(s *nav.Scenery) bool { return s.WayOut(b) != geom.Vec2{} })
}
