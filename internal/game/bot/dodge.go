package bot

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level/geom"
)

// Dodge is the way for a player to move, on safe ground, that is least in danger from what can be
// seen: missiles in flight, wind-ups, and enemies close by. It is zero if standing is best. It
// leans towards a post, and towards the way that the player is already going.
func Dodge(g *game.Game, slot int, post, going geom.Vec2) (safest geom.Vec2) {
	const ways = 16
	p := &g.Players[slot]
	least := danger(g, slot, post, geom.Vec2{})
	if least == 0 {
		return safest
	}
	for i := range ways {
		move := geom.Heading(2 * math.Pi * float64(i) / ways)
		if !g.Nav().Firm(p.At, move) {
			continue
		}
		score := danger(g, slot, post, move.Scale(p.Def.Speed)) - 0.3*move.Dot(going)
		if !g.Nav().Firm(p.At.Add(move.At(0)), move) {
			score += 3 // a metre's step may not be enough
		}
		if score < least {
			safest, least = move, score
		}
	}
	return safest
}

// danger scores a velocity. A missile that would hit counts for most, then a locked aim, then a wind-up.
func danger(g *game.Game, slot int, post, velocity geom.Vec2) float64 {
	const ahead, elbowRoom = 0.4, 4 // seconds; metres
	p := &g.Players[slot]
	soon := p.At.XY().Add(velocity.Scale(ahead))
	score := 0.15 * soon.Sub(post).Len()
	for i := range g.Projectiles {
		m := &g.Projectiles[i]
		way, closing := m.At.Sub(p.At).XY(), m.Velocity.XY().Sub(velocity)
		if m.Owner >= 0 || way.Dot(closing) >= 0 {
			continue
		}
		room := p.Def.Girth + m.Def.Radius + 0.6
		if m.Def.Blast != nil {
			room += m.Def.Blast.Radius / 2
		}
		nearest := way.Add(closing.Scale(min(-way.Dot(closing)/closing.Dot(closing), 1)))
		score += 12 * max(1-nearest.Len()/room, 0)
	}
	for _, a := range g.Targets(slot) {
		if !a.Mind.Sees || a.Mind.Foe.Slot() != slot {
			continue
		}
		way := soon.Sub(a.At.XY())
		score += 2 * max(elbowRoom-way.Len(), 0)
		switch {
		case a.Doing != game.WindingUp:
		case a.State.Fixed:
			score += 8 * max(2-math.Abs(way.Cross(geom.Heading(a.Turret))), 0)
		default:
			score += 5 * max(1-math.Abs(velocity.Cross(way.Unit()))/p.Def.Speed, 0)
		}
	}
	return score
}

// dodge is Dodge, thought about only a few times a second.
func (b *Bot) dodge(p *game.Player) geom.Vec2 {
	if g := b.game; g.Now >= b.dodges {
		b.dodging, b.dodges = Dodge(g, b.slot, p.At.XY(), b.dodging), g.Now+thinkEvery
	}
	return b.dodging
}
