// Package bot plays a game by sending the commands that a player would. A bot keeps its own
// memory and chance, and only reads the game.
package bot

import (
	"math"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
	"math/rand/v2"
)

// A Bot plays one slot by sending the Commands that a player would.
//
// In a deathmatch it sees only what is in front of it, is slow to react and has an unsteady aim.
// Otherwise it knows the level, and heads for the exit by way of whatever opens it. It turns no
// faster than a key does.
type Bot struct {
	slot   int
	random *rand.Rand
	game   *game.Game // that the rest is about

	search nav.Search
	agenda agenda

	errand  errand
	route   []nav.Footing  // the next one last
	replan  int            // the tick at which to think again
	moved   int            // when it last got further along the route
	stalls  int            // on this errand
	snags   []nav.Footing  // that it failed to get to on this errand
	shunned map[errand]int // until when

	foe      game.Ref
	reacts   int       // the tick from which it acts on its foe
	engaged  game.Span // its present spell of fighting, so far; a foe that flits in and out of sight does not end it
	truce    int       // it ignores foes until this tick
	armed    int       // when it last chose a weapon
	wobble   float64
	sidestep geom.Vec2
	stepping int // it keeps that sidestep until this tick
}

// An intent is what a bot wants of one tick, apart from which way it happens to face.
type intent struct {
	move, look geom.Vec2
	fire, use  bool
	weapon     game.Weapon
}

// New makes a bot for a slot. Its chance is its own, so it never disturbs the game's.
func New(slot int, seed uint64) *Bot { return &Bot{slot: slot, random: rand.New(rand.NewPCG(seed, 0))} }

// either is a number from -1 up to 1.
func (b *Bot) either() float64 { return 2*b.random.Float64() - 1 }

func ticks(seconds float64) int { return int(seconds*game.Rate + 0.5) }

// Command is the bot's command for the next tick. Call it on the game's goroutine.
func (b *Bot) Command(g *game.Game) game.Command {
	if b.game != g {
		*b = Bot{slot: b.slot, random: b.random, game: g, route: b.route[:0], shunned: map[errand]int{}}
	}
	p := &g.Players[b.slot]
	if !p.Alive() || g.Outcome != game.Playing {
		b.replan, b.foe = 0, 0
		return game.Command{}
	}
	wish := b.travel(p)
	b.fight(p, &wish)

	c := game.Command{Fire: wish.fire, Use: wish.use, Weapon: wish.weapon}
	if wish.look != (geom.Vec2{}) {
		c.Turn = min(max(geom.Turn(p.Facing, wish.look.Angle())/3, -game.TurnSpeed), game.TurnSpeed)
	}
	ahead := geom.Heading(p.Facing + c.Turn)
	c.Forward, c.Strafe = wish.move.Dot(ahead), wish.move.Cross(ahead)
	return c
}

// travel follows the route, and plans another when it is spent, stale or blocked.
func (b *Bot) travel(p *game.Player) (wish intent) {
	g := b.game
	if g.Now >= b.replan || b.errand != (errand{}) && b.worth(b.errand) == 0 {
		b.plan(p)
	}
	for len(b.route) > 0 && b.passed(p, &b.route[len(b.route)-1]) {
		b.route, b.moved = b.route[:len(b.route)-1], g.Now
	}
	patience := 0.5
	if len(b.route) > 0 {
		next := &b.route[len(b.route)-1]
		wish.move = next.At.Sub(p.At).XY()
		wish.look = b.route[max(len(b.route)-5, 0)].At.Sub(p.At).XY()
		wish.use = next.NearDoor && b.errand.prop != 0 && b.facesHiddenDoor(p)
		if wish.move.Len() > 2.5 {
			b.replan = min(b.replan, g.Now+game.Rate/4)
		}
		if here := g.Nav().Nearest(p.At); next.Lift != level.None || here != nil && here.Lift != level.None {
			patience = 12 // a lift may be away for several rounds
		}
	} else if b.errand != (errand{}) {
		wish.move = b.errand.at(g).Sub(p.At).XY()
		wish.look, wish.use = wish.move, b.errand.prop != 0
		if b.errand.foe != 0 {
			b.replan = min(b.replan, g.Now+game.Rate/2)
		}
	} else {
		b.moved = g.Now
	}
	wish.move = wish.move.Unit()
	b.unstick(p, &wish, g.Age(b.moved)-patience)
	return wish
}

// passed reports whether a bot is near enough to a node to head for the next.
func (b *Bot) passed(p *game.Player, n *nav.Footing) bool {
	way := n.Feet(&b.game.World).Sub(p.At)
	near := 0.35
	if b.stalls%2 == 1 {
		near = 0.12 // cutting corners may be what failed
	} else if n.Roomy && n.Lift == level.None {
		near = 0.9
	}
	return way.XY().Len() < near && way.Z <= p.Step && way.Z > -2*p.Step
}

// facesHiddenDoor reports whether the next few steps go through a hidden door.
func (b *Bot) facesHiddenDoor(p *game.Player) bool {
	g := b.game
	ahead := b.route[max(len(b.route)-3, 0)].At.XY()
	for i := range g.DoorsNear(p.At.XY(), game.UseReach) {
		if panel := &g.Panels[i]; panel.Hidden && panel.Crossed(p.At.XY(), ahead) {
			return true
		}
	}
	return false
}

// unstick steps aside, then clears a barrel out of the way, and in the end gives the errand up.
func (b *Bot) unstick(p *game.Player, wish *intent, overdue float64) {
	g := b.game
	if overdue <= 0 {
		return
	}
	if g.Now >= b.stepping {
		b.sidestep, b.stepping = geom.Heading(wish.move.Angle()+2*b.either()), g.Now+ticks(0.3)
	}
	if int(overdue*3)%2 == 0 {
		wish.move = b.sidestep
	}
	if overdue < 2 {
		return
	}
	for r, a := range g.Targets(b.slot) {
		if g.Threat(a).Explosive && a.At.Sub(p.At).Len() < 1.5 {
			b.foe, b.reacts, b.engaged = r, g.Now, game.Span{Since: g.Now, Until: g.Now}
		}
	}
	b.stalls++
	if b.stalls > 8 || b.stalls > 1 && !math.IsInf(b.worth(b.errand), 1) {
		b.shunned[b.errand] = g.Now + ticks(30)
	} else if b.stalls%2 == 0 && len(b.route) > 0 {
		b.snags = append(b.snags, b.route[len(b.route)-1])
	}
	b.replan, b.moved = 0, g.Now
}
