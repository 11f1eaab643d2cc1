// Package bot plays a game by sending the commands that a player would. A bot keeps its own
// memory and chance, and only reads the game.
package bot

import (
	"math"
	"math/rand/v2"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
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

	levelMemory

	graph      *nav.Graph // that its nodes belong to; a huge level's game may since have taken another
	search     nav.Search
	passage    nav.Passage // for the search
	present    nav.Passage // as things stood at the tick frozen
	frozen     int
	errandList errandList
	mission    mission

	errand   errand
	path     path
	behind   *nav.Node               // the last that it passed
	was      geom.Vec2               // where it stood a tick ago
	replan   int                     // the tick at which to think again from the start
	nextLook int                     // and at which to look for an errand
	moved    int                     // when it last got further, or had good reason not to
	waiting  int                     // when it last got further
	stalls   int                     // on this errand or leg
	missed   []*nav.Node             // that it failed to get to on it
	portals  map[*nav.Node]*nav.Node // for a node from which a step teleports, that step
	shunned  map[errand]int          // until when
	lost     bool                    // it has found no way to finish the level

	foe         game.Ref
	reacts      int       // the tick from which it acts on its foe
	engaged     game.Span // its present spell of fighting, so far; a foe that flits in and out of sight does not end it
	ignoreUntil int       // it ignores foes until this tick
	armed       int       // when it last chose a weapon
	wobble      float64
	sidestep    geom.Vec2
	stepping    int // it keeps that sidestep until this tick
	dodging     geom.Vec2
	dodges      int // and that dodge until this one
}

// levelMemory is what a bot remembers from one game to the next on the same level.
type levelMemory struct {
	level    *level.Level
	attempts int
	failures map[*nav.Link]int
	takeOffs map[*nav.Link]float64
}

// An intent is what a bot wants of one tick, apart from which way it happens to face.
type intent struct {
	move      geom.Vec2 // a share of its cruising speed
	look      geom.Vec2
	fire, use bool
	weapon    game.Weapon
}

// New makes a bot for a slot. Its chance is its own, so it never disturbs the game's.
func New(slot int, seed uint64) *Bot { return &Bot{slot: slot, random: rand.New(rand.NewPCG(seed, 0))} }

// either is a number from -1 up to 1.
func (b *Bot) either() float64 { return 2*b.random.Float64() - 1 }

// Command is the bot's command for the next tick. Call it on the game's goroutine.
func (b *Bot) Command(g *game.Game) game.Command {
	if b.game != g {
		if b.level != g.Level {
			b.levelMemory = levelMemory{level: g.Level, failures: map[*nav.Link]int{}, takeOffs: map[*nav.Link]float64{}}
		}
		*b = Bot{slot: b.slot, random: b.random, game: g, graph: g.Nav(), levelMemory: b.levelMemory, shunned: map[errand]int{}, portals: map[*nav.Node]*nav.Node{}}
		b.attempts++
		b.allowRetries()
		b.path = make(path, 0, longPath)
		b.search.Reserve(b.graph)
	}
	p := &g.Players[b.slot]
	if !p.Alive() || g.Outcome != game.Playing {
		if b.mission.leg != nil && !p.Alive() { // so that it goes another way next time, if there is one
			b.noteFailure(p.At.XY())
		}
		b.replan, b.foe, b.mission.leg = 0, 0, nil
		return game.Command{}
	}
	wish := b.travel(p)
	b.fight(p, &wish)

	c := game.Command{Fire: wish.fire, Use: wish.use, Weapon: wish.weapon}
	if wish.look != (geom.Vec2{}) {
		c.Turn = min(max(geom.Turn(p.Facing, wish.look.Angle())/3, -game.TurnSpeed), game.TurnSpeed)
	}
	b.steer(p, wish.move, &c)
	return c
}

// rethink has a bot plan afresh within some seconds.
func (b *Bot) rethink(seconds float64) { b.replan = min(b.replan, b.game.Now+game.Ticks(seconds)) }

// travel follows the path and does what it leads to. It plans again when that is done, stale or blocked.
func (b *Bot) travel(p *game.Player) (wish intent) {
	g, at := b.game, p.At.XY()
	switch teleported := at.Sub(b.was).Len() > 1; {
	case teleported && b.mission.leg != nil && b.mission.leg.At.At.XY().Sub(at).Len() > strayed:
		b.noteFailure(b.was) // it has blundered into a teleporter
		b.rethink(0)
	case teleported || b.tripped(b.was, at):
		b.finishLeg()
	}
	b.was = at
	if b.errand != (errand{}) && b.worth(b.errand) == 0 {
		b.rethink(0)
	}
	if p.Fall == 0 && (g.Now >= b.replan || g.Now >= b.nextLook) {
		b.plan(p)
	}
	b.advance(p)
	switch {
	case len(b.path) < 3 && b.tooSoon():
		wish.move, b.moved = towards(p, b.behind.At.XY()), g.Now
	case len(b.path) > 0:
		wish = b.stride(p)
	case b.errand != (errand{}):
		wish.look = b.errand.at(g).Sub(p.At).XY()
		wish.move = wish.look.Unit().Scale(b.arriving())
		if b.errand.foe != 0 {
			b.rethink(0.5)
		}
	case b.mission.leg != nil:
		wish = b.carryOut(p)
	default:
		b.moved = g.Now
	}
	b.unstick(p, &wish, g.Age(b.moved)-0.5)
	return wish
}

// unstick steps aside, then clears a barrel out of the way, and in the end gives the errand up.
func (b *Bot) unstick(p *game.Player, wish *intent, overdue float64) {
	g := b.game
	if overdue <= 0 {
		return
	}
	if g.Now >= b.stepping {
		b.sidestep, b.stepping = geom.Heading(wish.move.Angle()+2*b.either()), g.Now+game.Ticks(0.3)
	}
	if int(overdue*3)%2 == 0 {
		wish.move = b.sidestep.Scale(b.arriving())
	}
	if overdue < 2 {
		return
	}
	for r, a := range g.Targets(b.slot) {
		if a.Def.Explosive() && a.At.Sub(p.At).Len() < 1.5 {
			b.foe, b.reacts, b.engaged = r, g.Now, game.Span{Since: g.Now, Until: g.Now}
		}
	}
	b.stalls++
	switch {
	case b.errand == (errand{}) && (b.stalls > 2 || len(b.path) == 0):
		b.noteFailure(p.At.XY())
		b.stalls = 0
	case b.errand != (errand{}) && (b.stalls > 8 || b.stalls > 1 && !math.IsInf(b.worth(b.errand), 1)):
		b.shunned[b.errand] = g.Now + game.Ticks(30)
	case b.stalls%2 == 0 && len(b.path) > 0:
		b.missed = append(b.missed, b.path.ahead(0))
	}
	b.replan, b.moved = 0, g.Now
}
