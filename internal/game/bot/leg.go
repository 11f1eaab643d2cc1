package bot

import (
	"cmp"
	"math"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/internal/game/route"
	"cellblock/level"
	"cellblock/level/geom"
)

const longestRunUp = 9.0 // metres

// carryOut does what the leg in hand needs, once the path to it has been walked.
func (b *Bot) carryOut(p *game.Player) (wish intent) {
	switch leg := b.mission.leg; {
	case leg.Link == nil && leg.Spot.Target.Goal() == level.None:
		return b.work(p, leg.Spot)
	case leg.Link == nil:
		goal := &b.mission.planner.Goals[leg.Spot.Target.Goal()]
		if done, _ := b.done(goal); done {
			b.finishLeg()
		}
		wish.look, wish.use = goal.At.Sub(p.At.XY()), b.game.Cast.Prop(goal.Kind).Switch
		wish.move = wish.look.Unit().Scale(b.arriving())
	case leg.Link.Leap != nil:
		return b.leap(p, leg.Link)
	default:
		from, to := leg.Link.From, leg.Link.To
		wish.look = to.At.Sub(from.At).XY()
		wish.move = to.At.XY().Add(wish.look.Unit().Scale(0.2)).Sub(p.At.XY()).Unit()
		if !b.mission.runsThrough() {
			wish.move = wish.move.Scale(b.arriving())
		}
		b.await(p, from, to, &wish)
	}
	return wish
}

// arriving is the share of its cruising speed at which a bot can stop in time.
func (b *Bot) arriving() float64 {
	if b.game.Cast.Friction == 0 {
		return 1
	}
	return 0.5
}

// tripped reports whether a move has set off one of the triggers of the leg in hand.
func (b *Bot) tripped(from, to geom.Vec2) bool {
	g, leg := b.game, b.mission.leg
	if leg == nil || leg.Link == nil || leg.Link.Leap != nil || len(b.path) > 3 {
		return false
	}
	for trigger := range g.Passing(from, to) {
		if slices.Contains(leg.Link.Trips, trigger) {
			return true
		}
	}
	return false
}

// work uses or shoots a line.
func (b *Bot) work(p *game.Player, spot *route.Spot) (wish intent) {
	const usePause = 0.35 // seconds, for the game to count a new press
	g, trigger := b.game, int32(spot.Target)
	if g.Spent[trigger] { // as when it has walked into a door, and so opened it
		b.finishLeg()
		return wish
	}
	wish.look, wish.move = spot.Aim.Sub(p.At.XY()), towards(p, spot.Node.At.XY())
	if math.Abs(geom.Turn(p.Facing, wish.look.Angle())) > 0.1/max(wish.look.Len(), 1) {
		b.moved = g.Now
		return wish
	}
	var buffer [8]int32
	switch g.Triggers[trigger].When {
	case level.Shot:
		wish.fire, wish.weapon = g.Arm(p.Weapon).Blast == nil, b.bestArm(wish.look.Len(), false).Weapon
		if p.Fired == g.Now {
			b.finishLeg()
		}
	case level.Used:
		wish.use = g.Age(p.Used) > usePause && slices.Contains(g.Facing(buffer[:0], level.Players, p.At.XY(), geom.Heading(p.Facing), game.UseReach), trigger)
		if g.Busy() && g.Age(b.waiting) < longestWait { // what hides it may be on its way
			b.moved = g.Now
		}
	default:
		wish.use = true
	}
	if wish.use {
		b.finishLeg()
	}
	return wish
}

// towards is the velocity that brings a bot to rest at a place.
func towards(p *game.Player, place geom.Vec2) geom.Vec2 {
	way := place.Sub(p.At.XY())
	return way.Unit().Scale(min(way.Len(), 1))
}

// leap backs away from a ledge, turns, and runs off it.
func (b *Bot) leap(p *game.Player, link *nav.Link) (wish intent) {
	const margin = 0.12 // share of running speed
	g, m := b.game, &b.mission
	from, whole := link.From.At.XY(), link.To.At.Sub(link.From.At).XY()
	if !m.leaping {
		b.present.Freeze(&g.World)
		m.effort = m.planner.Effort(&b.present, link.Leap)
	}
	ahead, effort := whole.Unit(), cmp.Or(m.effort, 0.5)*1.15+margin
	wish.look = b.fastest(ahead)
	if !m.leaping {
		start := from.Sub(ahead.Scale(min(b.runway(link, &b.present), b.runUp(effort)*1.3)))
		wish.move = towards(p, start)
		there := start.Sub(p.At.XY()).Len() < 0.2 || g.Age(b.waiting) > 2 && p.Velocity.Len() < 0.5
		ready := there && math.Abs(geom.Turn(p.Facing, wish.look.Angle())) < 0.05
		m.leaping = ready && m.effort != 0
		b.expect(true)
		if !m.planner.Allows(&b.passage, link) { // what it needs has gone
			b.failures[link]++
			b.rethink(0)
		}
		if g.Age(b.waiting) < 4 || ready && g.Age(b.waiting) < longestWait && len(g.Movers) > 0 {
			b.moved = g.Now
		}
		return wish
	}
	along := p.At.XY().Sub(from).Dot(ahead)
	wish.move = link.To.At.XY().Add(ahead.Scale(0.5)).Sub(p.At.XY()).Unit()
	if g.Cast.Friction > 0 {
		wish.move = wish.move.Scale(effort * g.Cast.Player.Speed / cruiseSpeed)
	}
	if p.Velocity.Dot(ahead) > 1 || p.Fall > 0 {
		b.moved = g.Now
	}
	switch landing := b.graph.BodyAt(link.To, &g.World).At.Z; {
	case p.Fall > 0:
	case along > whole.Len()-0.5 && p.At.Z >= landing-p.Step:
		b.finishLeg()
	case along > 0.5 && p.At.Z < min(landing, link.From.At.Z)-p.Step:
		b.failures[link]++
		b.rethink(0)
	}
	return wish
}

// runUp is the metres in which a body comes from rest to a share of its running speed.
func (b *Bot) runUp(share float64) float64 {
	cast := b.game.Cast
	if cast.Friction == 0 {
		return 0
	}
	boost := math.Hypot(1, cast.Player.Strafe)
	share = min(share/boost, 0.97)
	return boost * cast.Player.Speed / cast.Friction * (-math.Log(1-share) - share)
}

// takeOff is the share of running speed that there is room to gain before a leap.
func (b *Bot) takeOff(link *nav.Link) (share float64) {
	if known, found := b.takeOffs[link]; found {
		return known
	}
	room := b.runway(link, b.mission.planner.Widest()) + 1.5*b.game.Cast.Player.Body.Radius // a body stands until all of it is past the edge
	for share < 1.2 && b.runUp(share+0.05) <= room {
		share += 0.05
	}
	b.takeOffs[link] = share
	return share
}

// runway is the metres of level ground straight behind a leap, in a passage.
func (b *Bot) runway(link *nav.Link, passage *nav.Passage) float64 {
	graph, back := b.graph, link.From.At.Sub(link.To.At).XY().Unit()
	metres, last := 0.0, link.From
	for ; metres < longestRunUp; metres += nav.Pitch / 2 {
		at := link.From.At.XY().Add(back.Scale(metres + nav.Pitch/2))
		n := graph.Nearest(at.At(last.At.Z))
		if n == nil || n.At.XY().Sub(at).Len() > nav.Pitch*0.72 || graph.SetsOff(last, n) {
			break
		}
		if room, before := graph.Room(passage, n), graph.Room(passage, last); math.Abs(room.High-before.High) > graph.Step || room.Ceiling < room.High+graph.Height {
			break
		}
		last = n
	}
	return metres
}
