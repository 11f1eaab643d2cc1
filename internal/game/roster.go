package game

import (
	"math"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

const (
	spawnProtection = 2.0 // seconds, or until the player fires
	calmAfter       = 5.0 // seconds since the last attack
)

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
	gone := playerRef(slot)
	for i := range g.Projectiles {
		if g.Projectiles[i].Owner == gone {
			g.Projectiles[i].Owner = 0
		}
	}
	for i := range g.Actors {
		if m := &g.Actors[i].Mind; m.Foe == gone {
			m.Foe, m.Sees = 0, false
		}
	}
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
		p.Body, p.Facing, p.Turret, p.Eye = body, at.Angle, at.Angle, body.At.Z+level.EyeHeight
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
		p.Protected = g.Now + ticks(spawnProtection)
	} else if mate := g.calmMate(); mate != nil {
		place = level.Place{At: mate.At.XY().Sub(geom.Heading(mate.Facing).Scale(0.9)), Angle: mate.Facing}
	}
	carried = carried.lawful()
	p.Actor = Actor{Kind: Prisoner, Health: carried.Health, Doing: Idle, Span: Span{Since: g.Now}, Seen: true}
	p.Gear, p.Next, p.Hand, p.HandSpan = carried.Gear, carried.Weapon, Raising, g.span(raiseTime)
	p.KilledBy, p.Trigger, p.Stirred = 0, 0, g.Rules.Mode == Deathmatch
	placed := g.Place(slot, place)
	for i := 0; !placed && i < len(g.Sectors); i++ {
		placed = g.Place(slot, level.Place{At: g.Sectors[i].Centre, Angle: place.Angle})
	}
	if !placed { // nobody fits anywhere in this level, but it can still be looked at
		p.Body = level.Player(g.Sectors[0].Centre.At(g.Floor(0)))
		p.Eye = p.At.Z + level.EyeHeight
	}
	if g.Rules.Mode != Solo {
		g.show(Arrival, p.At, p.At, playerRef(slot))
	}
}

// calmMate is a player who has set out, is not in a fight and stands on safe ground, or nil.
// In co-op people arrive beside one, rather than walk the level again.
func (g *Game) calmMate() *Player {
	for i := range g.Players {
		if p := &g.Players[i]; p.prey() && g.Age(p.Menaced) > calmAfter {
			if n := g.nav.Nearest(p.At); n != nil && n.Safe() && n.At.Z == p.At.Z && g.nav.Firm(p.At, geom.Heading(p.Facing+math.Pi)) {
				return p
			}
		}
	}
	return nil
}

// lawful is the loadout within the limits of the rules.
func (l Loadout) lawful() Loadout {
	if l.Health <= 0 {
		return StartingLoadout()
	}
	l.Health, l.Armour = min(l.Health, MaxHealth), min(max(l.Armour, 0), MaxArmour)
	owned := WeaponSet(0).With(Fists)
	for w := Pistol; w <= Launcher; w++ {
		if l.Weapons.Has(w) {
			owned = owned.With(w)
		}
		*l.Ammo.pool(w) = min(max(*l.Ammo.pool(w), 0), weapons[w].capacity)
	}
	if l.Weapons = owned; !owned.Has(l.Weapon) {
		l.Weapon = l.fallback()
	}
	return l
}

// revived is full health and some gear, with enough added to fight on.
func revived(gear Gear) Loadout {
	gear.Weapons = gear.Weapons.With(Pistol)
	gear.Ammo.Bullets = max(gear.Ammo.Bullets, StartingLoadout().Ammo.Bullets)
	if !gear.loaded(gear.Weapon) || gear.Weapon == Fists {
		gear.Weapon = gear.fallback()
	}
	return Loadout{MaxHealth, gear}
}

// roomNear is a player's body at p, or else at the nearest free place that can be walked to from it.
func (g *Game) roomNear(p geom.Vec2, self *Actor) (level.Body, bool) {
	sector := g.SectorAt(p)
	if sector == level.None {
		return level.Body{}, false
	}
	wanted := g.Eased(level.Player(p.At(g.Floor(sector))))
	if g.vacant(wanted, self) {
		return wanted, true
	}
	g.scout.Start(g.nav, nav.Passage{Gates: g, Until: g.Now + 1, Keys: g.hidden.Keys}, wanted.At)
	for range 400 {
		n := g.scout.Next()
		if n == nil {
			break
		}
		if body := g.nav.Body(&n.Footing, &g.World); math.Abs(body.At.Z-wanted.At.Z) <= level.PlayerStep && g.vacant(body, self) {
			return body, true
		}
	}
	return wanted, g.Fits(wanted)
}

// vacant reports whether a body would be clear of walls, scenery and everybody but self.
func (g *Game) vacant(b level.Body, self *Actor) bool {
	for _, a := range g.living() {
		if a != self && a.At.Sub(b.At).XY().Len() < a.Radius+b.Radius && math.Abs(a.At.Z-b.At.Z) < b.Height {
			return false
		}
	}
	return g.Fits(b) && g.site.scenery.WayOut(b) == geom.Vec2{}
}
