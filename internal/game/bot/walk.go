package bot

import (
	"math"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/internal/game/route"
	"cellblock/level"
	"cellblock/level/geom"
)

// Speeds in metres a second, for a cast that can go so fast.
const (
	cruiseSpeed = 8.0
	dropSpeed   = 3.5 // off one, since there is no braking in the air
	brinkSpeed  = 5.0 // beside a drop, and on arriving
)

const (
	longestWait = 45.0 // seconds, for a door or a lift
	longPath    = 1024 // nodes, for which there is room from the start
	strayed     = 2.5  // metres from the path at which it is given up
)

// A path is the nodes that a bot has still to pass, the next one last.
type path []*nav.Node

func (p path) ahead(nodes int) *nav.Node { return p[max(len(p)-1-nodes, 0)] }

// follow makes the path the one that the search has found to a node.
func (b *Bot) follow(end *nav.Node) {
	b.path = b.path[:0]
	for n := end; n != nil; n = b.search.Parent(n) {
		b.path = append(b.path, n)
		// The path ends at a teleporter, after which the bot plans again.
		if from := b.search.Parent(n); b.portals[from] != nil && n.At.Sub(from.At).XY().Len() > strayed {
			b.path = append(b.path[:0], b.portals[from])
		}
	}
	b.behind, b.moved = b.path.ahead(0), b.game.Now
	if len(b.path) > 1 { // it is already at the first
		b.path = b.path[:len(b.path)-1]
	}
}

// expect sets the passage to what is on its way, and what a bot can open as it comes to it. Only in
// a deathmatch does that include lines to use and cross: otherwise those are legs of its mission.
func (b *Bot) expect(hidden bool) {
	g := b.game
	b.passage.Expect(&g.World)
	b.graph.Serve(&b.passage, &g.World, level.Players, func(t *level.Trigger) bool {
		if t.When != level.Pushed {
			return g.Rules.Mode == game.Deathmatch
		}
		return t.Key.OpensWith(g.KeysOf(b.slot)) && (hidden || !g.Panels[t.Panel].Hidden)
	})
}

// extraCost is what a bot adds to the cost of a node.
func (b *Bot) extraCost(n *nav.Node) int32 {
	if slices.Contains(b.missed, n) {
		return failureCost
	}
	if n.Brink && b.game.Cast.Friction > 0 { // momentum may carry it over
		return nav.CostPerMetre
	}
	return 0
}

// advance drops the nodes that a bot has passed.
func (b *Bot) advance(p *game.Player) {
	for len(b.path) > 0 && b.passed(p) {
		b.behind, b.path = b.path.ahead(0), b.path[:len(b.path)-1]
		b.moved, b.waiting = b.game.Now, b.game.Now
	}
}

// passed reports whether a bot is near enough to the next node to head for the one after.
func (b *Bot) passed(p *game.Player) bool {
	g, n := b.game, b.path.ahead(0)
	way := b.graph.BodyAt(n, &g.World).At.Sub(p.At)
	distance, near := way.XY().Len(), 0.35
	switch {
	case b.stalls%2 == 1:
		near = 0.12 // cutting corners may be what failed
	case g.Cast.Friction > 0 && len(b.path) > 1 && (!n.Brink || distance < 0.6) && b.path.ahead(1).At.Sub(p.At).XY().Len() < distance:
		near = 1.3 // it has overshot
	case n.Roomy && len(b.path) > 1:
		near = 0.9
	}
	if distance >= near && way.Z < -p.Step && p.Fall > 0 && way.XY().Dot(p.Velocity) < 0 && len(b.path) > 1 {
		return true // it is flying over
	}
	return distance < near && way.Z <= p.Step && (way.Z > -2*p.Step || p.Fall > 0) && (n.Roomy || b.open(b.behind, n))
}

// open reports whether a step can be taken at this moment.
func (b *Bot) open(from, to *nav.Node) bool {
	if !from.AmongParts() {
		return true
	}
	if b.frozen != b.game.Now {
		b.present.Freeze(&b.game.World)
		b.frozen = b.game.Now
	}
	return b.graph.CanStep(&b.present, from, to)
}

// stride heads for the next node of the path.
func (b *Bot) stride(p *game.Player) (wish intent) {
	g, next := b.game, b.path.ahead(0)
	way := next.At.Sub(p.At).XY()
	if way.Len() > strayed && p.Fall == 0 {
		b.rethink(0.1)
	}
	if b.graph.BodyAt(next, &g.World).At.Z < p.At.Z-p.Step && p.Fall == 0 { // all of it must be past the edge
		way = way.Add(next.At.Sub(b.behind.At).XY().Unit().Scale(0.2)).Add(g.Sectors[next.Sector()].Centre.Sub(next.At.XY()).Unit().Scale(0.15))
	}
	// With momentum it looks further ahead over open ground, since each zigzag costs speed.
	for ahead := 1; ahead < 4 && g.Cast.Friction > 0 && next.Roomy && b.path.ahead(ahead).Roomy && b.stalls%2 == 0; ahead++ {
		way = b.path.ahead(ahead).At.Sub(p.At).XY()
	}
	wish.move, wish.look = way.Unit().Scale(b.pace(p)/cruiseSpeed), b.path.ahead(4).At.Sub(p.At).XY()
	if b.mission.hurried() && len(b.path) > 12 {
		wish.look = b.fastest(b.path.ahead(8).At.Sub(p.At).XY())
	}
	if leg := b.mission.leg; leg != nil && leg.Spot != nil && len(b.path) < 8 {
		wish.look = leg.Spot.Aim.Sub(leg.Spot.Node.At.XY())
	}
	b.await(p, b.behind, next, &wish)
	b.clearClutter(p)
	if b.crusherAhead(p) {
		wish.move, b.moved = geom.Vec2{}, g.Now
	}
	return wish
}

// clearClutter has a bot shoot a barrel that stands on its path while that is still a safe way off.
func (b *Bot) clearClutter(p *game.Player) {
	const sight = 20 // nodes
	g := b.game
	for i := 0; i < min(sight, len(b.path)) && b.foe == 0 && g.Now%thinkEvery == 0; i++ {
		n := b.path.ahead(i)
		if !n.Cluttered() {
			continue
		}
		for r, a := range g.Targets(b.slot) {
			if a.Def.Explosive() && a.At.Sub(n.At).XY().Len() < a.Radius+p.Radius/2 && !endangers(a.Def.Blast, a.At.Sub(p.At).Len()) && game.CanAimAt(&g.World, p.EyeAt(), a) {
				b.foe, b.reacts, b.engaged = r, g.Now, game.Span{Since: g.Now, Until: g.Now}
			}
		}
	}
}

// await deals with a step that the moving parts do not yet allow. On a lift the bot keeps its place.
// Elsewhere it presses on, so as to be through as soon as it can.
func (b *Bot) await(p *game.Player, from, to *nav.Node, wish *intent) {
	g := b.game
	if b.open(from, to) {
		return
	}
	b.expect(true)
	if !b.graph.CanStep(&b.passage, from, to) {
		if b.replan > g.Now+game.Rate { // it was too late
			b.noteFailure(from.At.XY())
			b.rethink(0.2)
		}
		return
	}
	if room := b.graph.Room(&b.passage, from); room.High > room.Low {
		wish.move = towards(p, from.At.XY())
	}
	moving, door := false, false
	for _, n := range [...]*nav.Node{from, to} {
		for part := range n.Parts() {
			door = door || part.Part == level.Slide
			moving = moving || g.MoverOf(part.Part, part.Index) != nil || part.Part != level.Slide && g.MoverOf(level.CeilingHeight, part.Index) != nil
		}
	}
	if moving && g.Age(b.waiting) < longestWait {
		b.moved = g.Now
	}
	if !moving && (door || g.Rules.Mode == game.Deathmatch) {
		if len(b.path) > 0 {
			to = b.path.ahead(2)
		}
		wish.look, wish.use = to.At.Sub(from.At).XY(), g.Now%(game.Rate/2) == 0
	}
}

// crusherAhead reports whether a bot should stop for a crusher that is on its way down. It does not
// stop under one.
func (b *Bot) crusherAhead(p *game.Player) (ahead bool) {
	g := b.game
	for i := range g.Movers {
		m := &g.Movers[i]
		if m.Part != level.CeilingHeight || m.Damage == 0 || m.Then != level.Forever || m.Paused || m.Goal() > g.Live[m.Index].Ceiling {
			continue
		}
		if g.Overlaps(p.Body, m.Index) {
			return false
		}
		for nodes := range 2 + int(p.Velocity.Len()/3) {
			for part := range b.path.ahead(nodes).Parts() {
				ahead = ahead || part == nav.Part{Part: level.FloorHeight, Index: m.Index}
			}
		}
	}
	return ahead && g.Age(b.waiting) < longestWait
}

// pace is how fast to go: flat out where the path is straight, and slowly enough to stop at its end
// and to keep to a ledge.
func (b *Bot) pace(p *game.Player) float64 {
	const sight, gain = 10, 1.6 // nodes looked ahead; metres a second for each of them
	if b.game.Cast.Friction == 0 {
		return cruiseSpeed
	}
	if b.behind.Brink && b.path.ahead(1).At.Z < p.At.Z-p.Step && !b.path.ahead(1).Rides() {
		return dropSpeed
	}
	free := 0
	for free < sight && !b.path.ahead(free).Brink && (free < len(b.path)-1 || b.mission.runsThrough()) {
		free++
	}
	near, far := b.path.ahead(3).At.Sub(p.At).XY().Unit(), b.path.ahead(sight).At.Sub(b.path.ahead(3).At).XY().Unit()
	straightness := math.Pow(max(near.Dot(far), 0), 3)
	speed := min(brinkSpeed+gain*float64(free), cruiseSpeed+1+straightness*b.game.Cast.Player.Speed)
	if b.mission.hurried() {
		return speed * 1.3
	}
	return speed
}

// racing reports whether a bot's mission may depend on something that is moving for a time.
func (b *Bot) racing() bool {
	return b.game.Explicit > 0 && b.game.Rules.Mode != game.Deathmatch && b.game.Busy()
}

// fastest is the way to face in order to go fastest in a direction. With momentum, running and
// sidestepping at once is faster than either.
func (b *Bot) fastest(way geom.Vec2) geom.Vec2 {
	if cast := b.game.Cast; cast.Friction > 0 {
		return geom.Heading(way.Angle() + math.Atan(cast.Player.Strafe))
	}
	return way
}

// hurried reports whether the way in hand is a run against the clock.
func (m *mission) hurried() bool {
	return m.leg != nil && slices.ContainsFunc(m.way, func(s route.Step) bool { return s.Timed })
}

// runsThrough reports whether the leg is a line that is best crossed at speed.
func (m *mission) runsThrough() bool {
	return m.leg != nil && m.leg.Link != nil && m.leg.Link.Leap == nil && m.leg.At == m.leg.Link.To && !m.leg.At.Brink
}

// steer turns the velocity that a bot wants, as a share of its cruising speed, into a command. With
// momentum it pushes against the difference.
func (b *Bot) steer(p *game.Player, move geom.Vec2, c *game.Command) {
	const gain = 8
	def := &b.game.Cast.Player
	if b.game.Cast.Friction > 0 {
		move = move.Scale(cruiseSpeed / def.Speed)
		if lag := move.Sub(p.Velocity.Scale(1 / def.Speed)); lag.Len() > 0.002 {
			move = move.Add(lag.Scale(gain))
		}
	}
	ahead := geom.Heading(p.Facing + c.Turn)
	forward, strafe := move.Dot(ahead), move.Cross(ahead)/def.Strafe
	most := max(math.Abs(forward), math.Abs(strafe), 1)
	c.Forward, c.Strafe = forward/most, strafe/most
}
