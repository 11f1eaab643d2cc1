package bot

import (
	"math"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

const (
	arenaSearch    = 4000      // nodes that a bot considers in a deathmatch, which must keep time
	campaignSearch = 5_000_000 // and otherwise
	wellArmed      = 60        // damage a second
	huntRange      = 10.0      // metres from a foe, with a clear view, at which a hunt has found it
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

// agenda is the errands that a bot last had to choose from.
type agenda struct {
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
		if !g.Actor(e.foe).Alive() {
			return 0
		}
		return math.Inf(1)
	}
	switch o := g.Offer(b.slot, e.prop-1); {
	case o.Exit, o.Switch && o.Tag != "", o.Key != 0:
		return math.Inf(1)
	case o.NewWeapon:
		return 100
	case o.Health > 0 && p.Health < 50:
		return 80
	case o.Armour > 0 && p.Armour < 40, o.Ammo && o.Fires && o.Stock < 1.0/6:
		return 50
	case o.Health > 0 && p.Health+o.Health*2/3 <= g.Cast.Player.Health, o.Ammo && o.Stock < 2.0/3:
		return 20
	default:
		return 0
	}
}

// draft lists the errands that are worth something.
func (b *Bot) draft(p *game.Player) {
	g := b.game
	a := &b.agenda
	a.errands, a.worths = a.errands[:0], a.worths[:0]
	a.index.Reset(0)
	defer a.index.Build()
	add := func(e errand, reach float64) {
		if worth := b.worth(e); worth > e.at(g).Sub(p.At).XY().Len() {
			a.index.Add(int32(len(a.errands)), geom.Around(e.at(g).XY()).Grown(reach))
			a.errands, a.worths = append(a.errands, e), append(a.worths, worth)
		}
	}
	for i := range g.Props {
		add(errand{prop: i + 1}, game.UseReach)
	}
	for i := range g.Actors {
		if g.Actors[i].Tag != "" {
			add(errand{foe: game.ActorRef(i)}, huntRange)
		}
	}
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
	reach := g.Cast.Player.Reach - 0.1
	if g.Offer(b.slot, e.prop-1).Switch {
		reach = game.UseReach - 0.6
	}
	return distance < reach && g.AtHand(feet, prop)
}

// plan picks the nearest errand that is worth its distance, and the route to it. With none, a bot
// in a deathmatch roams.
func (b *Bot) plan(p *game.Player) {
	g := b.game
	b.draft(p)
	s, limit := &b.search, campaignSearch
	if g.Rules.Mode == game.Deathmatch {
		limit = arenaSearch
	}
	s.Start(g.Nav(), nav.Passage{Gates: g, Until: g.Now + 1, Keys: g.KeysOf(b.slot), Secrets: true, Avoid: b.snags}, p.At)
	var chosen errand
	var end *nav.Node
	for chosen == (errand{}) && s.Steps < limit {
		n := s.Next()
		if n == nil {
			break
		}
		feet := n.Feet(&g.World)
		for i := range b.agenda.index.Near(feet.XY(), 0) {
			if e := b.agenda.errands[i]; float64(s.Cost(n)) <= b.agenda.worths[i]*nav.CostPerMetre && b.fulfils(e, feet) {
				chosen, end = e, n
			}
		}
		if chosen == (errand{}) && g.Rules.Mode == game.Deathmatch && n.Toll == 0 && b.random.Float64()*float64(s.Steps) < 2 {
			end = n
		}
	}
	b.route = b.route[:0]
	for n := end; n != nil; n = s.Parent(n) {
		b.route = append(b.route, n.Footing)
	}
	if len(b.route) > 1 { // it is already at the first
		b.route = slices.Delete(b.route, len(b.route)-1, len(b.route))
	}
	if chosen != b.errand {
		b.errand, b.stalls, b.snags, b.moved = chosen, 0, b.snags[:0], g.Now
	}
	// A long search is repeated less often. The odd ticks keep bots from thinking together.
	b.replan = g.Now + 3*game.Rate + s.Steps/100 + int(b.random.Float64()*game.Rate)
}

// A Goal is something that a bot must get to in order to finish a level.
type Goal struct {
	Kind level.Kind
	At   geom.Vec3
}

// Outlook thinks afresh. It returns what the bot would now head for or, if no way is found to
// anything, all the goals that remain.
func (b *Bot) Outlook() (goals []Goal, found bool) {
	g := b.game
	goal := func(e errand) Goal {
		if e.prop != 0 {
			return Goal{g.Props[e.prop-1].Kind, e.at(g)}
		}
		return Goal{g.Actor(e.foe).Kind, e.at(g)}
	}
	clear(b.shunned)
	b.plan(&g.Players[b.slot])
	if b.errand != (errand{}) {
		return []Goal{goal(b.errand)}, true
	}
	for i, e := range b.agenda.errands {
		if math.IsInf(b.agenda.worths[i], 1) {
			goals = append(goals, goal(e))
		}
	}
	return goals, false
}
