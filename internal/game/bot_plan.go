package game

import (
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	arenaSearch    = 4000      // nodes that a bot considers in a deathmatch, which must keep time
	campaignSearch = 5_000_000 // and otherwise
	huntRange      = 10.0      // metres from a foe, with a clear view, at which a hunt has found it
)

// An errand is a prop to reach or a foe to find. The zero value is none.
type errand struct {
	prop int // 1 + its index
	foe  Ref
}

func (e errand) at(g *Game) geom.Vec3 {
	if e.prop != 0 {
		return g.Props[e.prop-1].At
	}
	return g.Actor(e.foe).At
}

// agenda is the working space of Bot.plan, which the bots of a game share.
type agenda struct {
	errands []errand
	worths  []float64
	grid    grid
}

// worth is how many metres the bot would go on an errand; 0 if it is done or useless.
func (b *Bot) worth(e errand) float64 {
	g := b.game
	p := &g.Players[b.slot]
	if e == (errand{}) || g.Now < b.shunned[e] {
		return 0
	}
	if e.foe != 0 {
		if !g.Actor(e.foe).Alive() {
			return 0
		}
		return math.Inf(1)
	}
	prop := &g.Props[e.prop-1]
	item := pickups[prop.Kind]
	rounds, _ := p.Ammo.For(item.weapon)
	switch {
	case prop.Gone || prop.On:
		return 0
	case prop.Kind == level.Exit, prop.Kind == level.Switch && g.cast.propTags[e.prop-1] != "", prop.Kind.Key()&^p.Keys != 0:
		return math.Inf(1)
	case !g.hasUseFor(b.slot, prop):
		return 0
	case item.isWeapon && !p.Weapons.Has(item.weapon):
		return 100
	case item.health > 0 && p.Health < 50:
		return 80
	case item.armour > 0 && p.Armour < 40, item.rounds > 0 && p.Weapons.Has(item.weapon) && rounds < weapons[item.weapon].capacity/6:
		return 50
	case item.health > 0 && p.Health+item.health*2/3 <= MaxHealth, item.rounds > 0 && rounds < weapons[item.weapon].capacity*2/3:
		return 20
	default:
		return 0
	}
}

// draft lists the errands that are worth something.
func (b *Bot) draft(p *Player) {
	g := b.game
	a := &g.agenda
	a.errands, a.worths = a.errands[:0], a.worths[:0]
	a.grid.clear()
	add := func(e errand, reach float64) {
		if worth := b.worth(e); worth > e.at(g).Sub(p.At).XY().Len() {
			a.grid.add(int32(len(a.errands)), geom.Around(e.at(g).XY()).Grown(reach))
			a.errands, a.worths = append(a.errands, e), append(a.worths, worth)
		}
	}
	for _, i := range g.cast.touchable {
		add(errand{prop: int(i) + 1}, useReach)
	}
	for i := range g.Actors {
		if g.cast.actorTags[i] != "" {
			add(errand{foe: actorRef(i)}, huntRange)
		}
	}
	for slot := range g.Players {
		// Rivals come second to a better weapon, unless they are in the way.
		if g.Rules.Mode == Deathmatch && slot != b.slot && (p.fallback() == Shotgun || b.dice.roll() < 0.2) {
			add(errand{foe: playerRef(slot)}, huntRange)
		}
	}
}

// fulfils reports whether an errand can be done from feet.
func (b *Bot) fulfils(e errand, feet geom.Vec3) bool {
	g := b.game
	distance := e.at(g).Sub(feet).XY().Len()
	if e.foe != 0 {
		p := &g.Players[b.slot]
		eye := geom.Vec3{Z: level.EyeHeight}
		return distance < min(huntRange, weapons[p.fallback()].shot.reach) && g.Sees(feet.Add(eye), e.at(g).Add(eye))
	}
	prop := &g.Props[e.prop-1]
	reach := pickupReach - 0.1
	if prop.Kind == level.Switch {
		reach = useReach - 0.6
	}
	return distance < reach && g.atHand(feet, prop)
}

// plan picks the nearest errand that is worth its distance, and the route to it. With none, a bot
// in a deathmatch roams.
func (b *Bot) plan(p *Player) {
	g := b.game
	b.draft(p)
	s, limit := &g.scout, campaignSearch
	if g.Rules.Mode == Deathmatch {
		limit = arenaSearch
	}
	s.start(g, passage{until: g.Now + 1, keys: g.keysOf(p), secrets: true, avoid: b.snags}, p.At)
	var chosen errand
	var end *node
	for chosen == (errand{}) && s.steps < limit {
		n := s.next()
		if n == nil {
			break
		}
		feet := n.body(&g.World).At
		for i := range g.agenda.grid.near(feet.XY(), 0) {
			if e := g.agenda.errands[i]; float64(s.marks[n.id].cost) <= g.agenda.worths[i]*costPerMetre && b.fulfils(e, feet) {
				chosen, end = e, n
			}
		}
		if chosen == (errand{}) && g.Rules.Mode == Deathmatch && n.toll == 0 && b.dice.roll()*float64(s.steps) < 2 {
			end = n
		}
	}
	b.route = b.route[:0]
	for n := end; n != nil; n = s.marks[n.id].parent {
		b.route = append(b.route, n.footing)
	}
	if len(b.route) > 1 { // it is already at the first
		b.route = slices.Delete(b.route, len(b.route)-1, len(b.route))
	}
	if chosen != b.errand {
		b.errand, b.stalls, b.snags, b.moved = chosen, 0, b.snags[:0], g.Now
	}
	// A long search is repeated less often. The odd ticks keep bots from thinking together.
	b.replan = g.Now + 3*Rate + s.steps/100 + int(b.dice.roll()*Rate)
}
