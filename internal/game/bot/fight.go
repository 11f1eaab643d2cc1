package bot

import (
	"cmp"
	"math"

	"cellblock/internal/game"
	"cellblock/level/geom"
)

const (
	botRange    = 26.0 // metres within which a bot picks a fight
	botPatience = 5.0  // seconds without landing a hit, after which it moves on for a while
	thinkEvery  = 6    // ticks between looks for a foe
	blastMargin = 1.5  // metres that it keeps beyond the reach of a blast

	// What makes a bot in a deathmatch human.
	botViewArc  = 0.9  // radians to each side
	botReaction = 0.35 // seconds, and up to as long again
	botLag      = 9    // ticks by which its aim trails a moving rival
	botWobble   = 0.17 // radians
	botMercy    = 0.3  // added clumsiness for each death of a rival's beyond their kills
	mostMercy   = 5    // deaths that count
)

// clumsiness scales a bot's reaction time and wobble in a deathmatch, by the difficulty. Below hard it
// grows against a rival who is losing badly, so that a beginner lives long enough to learn.
func (b *Bot) clumsiness() float64 {
	g, behind := b.game, 0
	if slot := b.foe.Slot(); slot != game.Nobody && g.Rules.Difficulty < game.Hard {
		behind = min(max(g.Players[slot].Deaths-g.Players[slot].Frags, 0), mostMercy)
	}
	return math.Pow(1.6, float64(game.Normal-g.Rules.Difficulty)) * (1 + botMercy*float64(behind))
}

// fight changes a bot's intent if there is somebody to deal with.
func (b *Bot) fight(p *game.Player, wish *intent) {
	g := b.game
	if foe := g.Actor(b.foe); foe != nil && (!foe.Alive() || g.Age(max(b.engaged.Since, p.Landed)) > botPatience) {
		b.foe = 0
		if foe.Alive() {
			b.ignoreUntil = g.Now + game.Ticks(2)
		}
	}
	if (g.Now+b.slot)%thinkEvery == 0 && g.Now >= b.ignoreUntil {
		b.chooseFoe(p)
	}
	foe := g.Actor(b.foe)
	if foe == nil {
		if step := b.dodge(p); step != (geom.Vec2{}) && g.Now >= b.ignoreUntil {
			wish.move, b.moved = step, g.Now
		}
		return
	}
	if g.Age(b.engaged.Until) > 1 {
		b.engaged.Since = g.Now
	}
	b.engaged.Until = g.Now
	if g.Now < b.reacts {
		return
	}
	way := foe.At.Sub(p.At).XY()
	if g.Age(b.armed) > 1 {
		wish.weapon, b.armed = b.bestArm(way.Len(), foe.Health > 60 || foe.Def.Shield > 0).Weapon, g.Now
	}
	if g.Rules.Mode == game.Deathmatch {
		b.duel(p, foe, wish)
		return
	}
	wish.look, wish.fire = way, b.worthFiring(p)
	// It stands its ground, unless that burns or moves, or it needs what it was going for.
	here := g.Nav().Nearest(p.At)
	if foe.Def.Explosive() {
		wish.move = way.Unit().Scale(-1)
		wish.fire = p.Target == b.foe && (way.Len() > foe.Def.Blast.Radius+0.5 || g.Age(b.reacts) > 2)
	} else if here == nil || !here.Safe() || p.Health < 35 && b.worth(b.errand) <= 100 {
		return
	} else {
		wish.move = b.footwork(p, way)
	}
	b.moved = g.Now
}

// chooseFoe keeps to the present foe, unless it is out of sight or another is much more pressing.
func (b *Bot) chooseFoe(p *game.Player) {
	g := b.game
	if foe := g.Actor(b.foe); foe != nil && foe.Def.Explosive() {
		return
	}
	chosen, best := game.Ref(0), botRange
	if arm := b.bestArm(botRange, false); arm.Melee {
		best = 5
	} else if arm.Spread > 0.05 || arm.Blast != nil {
		best = 15 // not to waste it
	}
	for r, a := range g.Targets(b.slot) {
		way := a.At.Sub(p.At)
		distance := way.Len()
		if r == b.foe {
			distance *= 0.7
		}
		if distance >= best || a.Def.Explosive() || !b.notices(p, r, way) {
			continue
		}
		if game.CanAimAt(&g.World, p.EyeAt(), a) {
			chosen, best = r, distance
		}
	}
	if chosen != b.foe {
		b.foe, b.reacts = chosen, g.Now
		if g.Rules.Mode == game.Deathmatch {
			b.reacts += game.Ticks(botReaction * b.clumsiness() * (1 + b.random.Float64()))
		}
	}
}

// notices reports whether a bot would attend to somebody in its line of sight.
func (b *Bot) notices(p *game.Player, r game.Ref, way geom.Vec3) bool {
	g := b.game
	a := g.Actor(r)
	if r < 0 {
		// A shield that is too far off to open is not worth waiting for.
		return (a.Mind.Awake || way.Len() < botRange*0.6) && (!a.Shields(p.At) || attacksFrom(a, way.Len()) || b.bestArm(way.Len(), true).Blast != nil)
	}
	if g.IsProtected(&g.Players[r.Slot()]) {
		return false // or it would be firing already when that ended
	}
	facing := func(angle, arc float64) bool { return math.Abs(geom.Turn(angle, way.XY().Angle())) < arc }
	return r == b.foe || facing(p.Facing, botViewArc) || g.Age(p.Hurt.Tick) < 1 && facing(p.Hurt.Angle, 0.4)
}

// attacksFrom reports whether an enemy would begin its next attack at a distance.
func attacksFrom(a *game.Actor, distance float64) bool {
	next := a.NextAttack()
	return next != nil && distance < cmp.Or(next.Within, game.SightRange)
}

// bestArm is the weapon that would do most to a foe at a distance. Explosives are kept for tough
// foes, and never used near enough to hurt the bot.
func (b *Bot) bestArm(distance float64, tough bool) (best game.Arm) {
	const halfWidth = 0.45 // metres, of a usual foe
	most := math.Inf(-1)
	for arm := range b.game.Arms(b.slot) {
		worth := arm.Power * min(halfWidth/max(arm.Spread*distance, 0.01), 1)
		switch {
		case endangers(arm.Blast, distance-1):
			worth = 0
		case arm.Melee:
			worth /= 1000
		case arm.Blast != nil && !tough:
			worth /= 100
		}
		if worth > most {
			best, most = arm, worth
		}
	}
	return best
}

// worthFiring reports whether a shot now would do some good and no harm.
func (b *Bot) worthFiring(p *game.Player) bool {
	g := b.game
	target := g.Actor(p.Target)
	if target == nil {
		return false
	}
	if blast := g.Arm(p.Weapon).Blast; blast != nil {
		first, open := g.LineOfFire(b.slot, blast.Radius+blastMargin)
		return first == 0 && open
	}
	first, _ := g.LineOfFire(b.slot, botRange)
	hit := g.Actor(first)
	return (hit == nil || !endangers(hit.Def.Blast, hit.At.Sub(p.At).Len()-hit.Def.Girth)) && !target.Shields(p.At)
}

// endangers reports whether a blast, if there is one, is too near at a distance.
func endangers(blast *game.Blast, distance float64) bool {
	return blast != nil && distance <= blast.Radius+blastMargin
}

// footwork is how to move while trading blows with an enemy.
func (b *Bot) footwork(p *game.Player, way geom.Vec2) geom.Vec2 {
	g := b.game
	if !g.Arm(p.Weapon).Melee {
		return b.dodge(p)
	}
	if ahead := way.Unit(); way.Len() > 1.5 && g.Nav().Firm(p.At, ahead) {
		return ahead
	}
	return geom.Vec2{}
}

// weave is a step to one side or the other, on safe ground.
func (b *Bot) weave(p *game.Player, ahead geom.Vec2) geom.Vec2 {
	g := b.game
	side := ahead.Left().Scale(math.Copysign(1, b.sidestep.Dot(ahead.Left())))
	if g.Now >= b.stepping {
		side, b.stepping = side.Scale(math.Copysign(1, b.either())), g.Now+game.Ticks(0.5+b.random.Float64())
	}
	for range 2 {
		b.sidestep = side
		if g.Nav().Firm(p.At, side) {
			return side
		}
		side = side.Scale(-1)
	}
	return geom.Vec2{}
}

// duel aims at where a rival lately was, give or take, and fires when that seems to be ahead.
func (b *Bot) duel(p *game.Player, foe *game.Actor, wish *intent) {
	g := b.game
	if (g.Now+b.slot)%(game.Rate/2) == 0 {
		b.wobble = botWobble * b.clumsiness() * b.either()
	}
	way := g.Past(foe, g.Now-botLag).Sub(p.At).XY()
	angle := way.Angle() + b.wobble
	wish.look = geom.Heading(angle)
	wish.fire = math.Abs(geom.Turn(p.Facing, angle)) < 0.15+0.5/max(way.Len(), 1) && !endangers(g.Arm(p.Weapon).Blast, way.Len())
	if b.errand.prop != 0 && len(b.path) < 12 || way.Len() > huntRange || g.Arm(p.Weapon).Melee {
		wish.move = wish.move.Scale(0.8)
		return
	}
	wish.move, b.moved = b.weave(p, way.Unit()).Scale(0.5), g.Now
}
