package bot

import (
	"math"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

const (
	errandSearch = 4000    // nodes that a bot considers for an errand, since a game must keep time
	huntSearch   = 500_000 // and for an enemy whose death its mission needs
	wellArmed    = 60      // damage a second
	huntRange    = 10.0    // metres from a foe, with a clear view, at which a hunt has found it
)

// An errand is a prop to reach or a foe to find. The zero value is none.
type errand struct {
	prop int // 1 + its index
	foe  game.Ref
}

func (e errand) at(g *game.Game) geom.Vec3 {
	if e.prop != 0 {
		return g.Props[e.prop-1].At
	}
	return g.Actor(e.foe).At
}

// errandList is the errands that a bot last had to choose from.
type errandList struct {
	errands []errand
	worths  []float64
	index   geom.Index
}

// worth is how many metres the bot would go on an errand; 0 if it is done or useless.
func (b *Bot) worth(e errand) float64 {
	g := b.game
	p := &g.Players[b.slot]
	if e == (errand{}) || g.Now < b.shunned[e] {
		return 0
	}
	if e.foe != 0 {
		if slot := e.foe.Slot(); !g.Actor(e.foe).Alive() || slot != game.Nobody && g.IsProtected(&g.Players[slot]) {
			return 0
		}
		return math.Inf(1)
	}
	switch o := g.Offer(b.slot, e.prop-1); {
	case g.Rules.Mode != game.Deathmatch && len(g.Props[e.prop-1].Tags) > 0:
		return 0 // what that sets off is for its mission to judge
	case b.protects(e.prop - 1):
		return 60
	case o.Health > 0 && p.Health < 50:
		return 80
	case o.Health > 0 && p.Health+o.Health*2/3 <= g.Cast.Player.Health:
		return 20
	case g.Tally.Enemies == 0 && g.Rules.Mode != game.Deathmatch:
		return 0
	case o.NewWeapon:
		return 100
	case o.Armour > 0 && p.Armour < 40, o.Ammo && o.Fires && o.Stock < 1.0/6:
		return 50
	case o.Ammo && o.Stock < 2.0/3:
		return 20
	default:
		return 0
	}
}

// protects reports whether a prop would keep off a hazard that lies on a bot's way.
func (b *Bot) protects(prop int) bool {
	const worthAvoiding = 20 // health
	g := b.game
	item := g.Props[prop].Def.Pickup
	return b.mission.hazardAhead > worthAvoiding && item != nil && item.Power != 0 && !g.Props[prop].Gone &&
		g.Cast.Powers[item.Power].HazardProof && !g.Boost(&g.Players[b.slot]).HazardProof
}

// listErrands lists the errands that are worth something.
func (b *Bot) listErrands(p *game.Player, victim game.Ref) {
	g := b.game
	a := &b.errandList
	a.errands, a.worths = a.errands[:0], a.worths[:0]
	a.index.Reset(0)
	defer a.index.Build()
	add := func(e errand, reach float64) {
		if worth := b.worth(e); worth > 0 && worth > e.at(g).Sub(p.At).XY().Len() {
			a.index.Add(int32(len(a.errands)), geom.Around(e.at(g).XY()).Grown(reach))
			a.errands, a.worths = append(a.errands, e), append(a.worths, worth)
		}
	}
	for i := range g.Props {
		add(errand{prop: i + 1}, g.Cast.Player.Reach)
	}
	add(errand{foe: victim}, huntRange)
	for slot := range g.Players {
		// Rivals come second to a better weapon, unless they are in the way.
		if g.Rules.Mode == game.Deathmatch && slot != b.slot && (b.bestArm(huntRange/2, false).Power > wellArmed || b.random.Float64() < 0.2) {
			add(errand{foe: game.PlayerRef(slot)}, huntRange)
		}
	}
}

// fulfils reports whether an errand can be done from feet.
func (b *Bot) fulfils(e errand, feet geom.Vec3) bool {
	g := b.game
	distance := e.at(g).Sub(feet).XY().Len()
	if e.foe != 0 {
		eye := geom.Vec3{Z: g.Cast.Player.Eye}
		return distance < min(huntRange, b.bestArm(huntRange, false).Reach) && g.Sees(feet.Add(eye), e.at(g).Add(eye))
	}
	prop := &g.Props[e.prop-1]
	return distance < g.Cast.Player.Reach-0.1 && g.Cast.AtHand(&g.World, feet, prop.At)
}

// plan looks for an errand. With none, a bot in a deathmatch roams, and any other goes on with its mission.
func (b *Bot) plan(p *game.Player) {
	g := b.game
	afresh := g.Now >= b.replan || b.errand != (errand{}) || g.Rules.Mode == game.Deathmatch
	if g.Rules.Mode == game.Deathmatch && b.graph != g.Nav() { // so that a round without end does not keep them all
		b.graph, b.search, b.path, b.missed = g.Nav(), nav.Search{}, b.path[:0], b.missed[:0]
		clear(b.portals)
	}
	// The odd ticks keep bots from thinking together.
	b.nextLook = g.Now + 3*game.Rate + b.random.IntN(game.Rate)
	if !b.racing() && (afresh || len(b.path) > 0) && b.findErrand(p, 0) || !afresh {
		return
	}
	b.setErrand(errand{})
	b.path, b.mission.leg, b.replan, b.waiting = b.path[:0], nil, math.MaxInt, g.Now
	if g.Rules.Mode == game.Deathmatch {
		return
	}
	if !b.pursue(p) {
		b.path, b.mission.leg = b.path[:0], nil
		b.rethink(1)
	} else if victim := b.mission.victim(); victim != 0 {
		b.findErrand(p, victim)
	}
}

func (b *Bot) setErrand(e errand) {
	if e != b.errand {
		b.errand, b.stalls, b.missed = e, 0, b.missed[:0]
	}
}

// findErrand sets the path to the nearest errand that is worth its distance, and reports whether there is one.
func (b *Bot) findErrand(p *game.Player, victim game.Ref) bool {
	g, s, arena := b.game, &b.search, b.game.Rules.Mode == game.Deathmatch
	b.listErrands(p, victim)
	if len(b.errandList.errands) == 0 && !arena {
		return false
	}
	limit := errandSearch
	if victim != 0 {
		limit = huntSearch
	}
	b.expect(victim != 0)
	s.Judge = b.judgeErrand
	s.Start(b.graph, &b.passage)
	s.From(b.standing(p))
	var chosen errand
	var end *nav.Node
	for n := s.Next(); n != nil && chosen == (errand{}) && s.Steps < limit; n = s.Next() {
		for i := range b.errandList.index.Near(n.At.XY(), 0) {
			if e := b.errandList.errands[i]; float64(s.Cost(n)) <= b.errandList.worths[i]*nav.CostPerMetre && b.fulfils(e, b.graph.BodyAt(n, &g.World).At) {
				chosen, end = e, n
			}
		}
		if chosen == (errand{}) && arena && n.Safe() && b.random.Float64()*float64(s.Steps) < 2 {
			end = n
		}
	}
	if end == nil {
		return false
	}
	moved, same := b.moved, chosen == b.errand
	b.setErrand(chosen)
	b.follow(end)
	if same {
		b.moved = moved
	}
	b.mission.leg, b.replan = nil, math.MaxInt
	return true
}

// judgeErrand follows teleporters in a deathmatch. Otherwise an errand must set nothing off, and
// take no drop that the mission may have no way back from.
func (b *Bot) judgeErrand(from, to *nav.Node, trips bool) (*nav.Node, int32) {
	g := b.game
	if g.Rules.Mode != game.Deathmatch && (trips || g.Explicit > 0 && !b.graph.CanStep(&b.passage, to, from)) {
		return nil, 0
	}
	if trips {
		for trigger := range b.graph.Trips(from, to) {
			if place := g.Triggers[trigger].Teleports(); place != nil && g.Answers(trigger, level.Players) {
				b.portals[from] = to
				return b.graph.At(place.At), 0
			}
		}
	}
	return to, b.extraCost(to)
}

// standing is the node that a bot is at.
func (b *Bot) standing(p *game.Player) *nav.Node {
	b.present.Freeze(&b.game.World)
	return b.graph.Standing(&b.present, p.At)
}
