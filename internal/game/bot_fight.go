package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	botRange    = 26.0 // metres within which a bot picks a fight
	botPatience = 5.0  // seconds without landing a hit, after which it moves on for a while
	safeBlast   = blastRadius + 1.5

	// What makes a bot in a deathmatch human.
	botViewArc  = 0.9  // radians to each side
	botReaction = 0.35 // seconds, and up to as long again
	botLag      = 9    // ticks by which its aim trails a moving rival
	botWobble   = 0.17 // radians
)

// fight changes a bot's intent if there is somebody to deal with.
func (b *Bot) fight(p *Player, wish *intent) {
	g := b.game
	if foe := g.Actor(b.foe); foe != nil && (!foe.Alive() || g.Age(max(b.engaged.Since, p.Landed)) > botPatience) {
		if b.foe = 0; foe.Alive() {
			b.truce = g.Now + ticks(2)
		}
	}
	if (g.Now+b.slot)%thinkEvery == 0 && g.Now >= b.truce {
		b.chooseFoe(p)
	}
	foe := g.Actor(b.foe)
	if foe == nil {
		return
	}
	if g.Age(b.engaged.Until) > 1 {
		b.engaged.Since = g.Now
	}
	if b.engaged.Until = g.Now; g.Now < b.reacts {
		return
	}
	way := foe.At.Sub(p.At).XY()
	if g.Age(b.armed) > 1 {
		wish.weapon, b.armed = b.weaponFor(p, foe, way.Len()), g.Now
	}
	if g.Rules.Mode == Deathmatch {
		b.duel(p, foe, wish)
		return
	}
	wish.look, wish.fire = way, b.worthFiring(p)
	// It stands its ground, unless that burns or moves, or it needs what it was going for.
	here := g.nav.nearest(p.At)
	if foe.Kind == level.Barrel {
		wish.move = way.Unit().Scale(-1)
		wish.fire = p.Target == b.foe && (way.Len() > blastRadius+0.5 || g.Age(b.reacts) > 2)
	} else if here == nil || !here.safe() || p.Health < 35 && b.worth(b.errand) <= 100 {
		return
	} else {
		wish.move = b.footwork(p, foe, way)
	}
	b.moved = g.Now
}

// chooseFoe keeps to the present foe, unless it is out of sight or another is much more pressing.
func (b *Bot) chooseFoe(p *Player) {
	g := b.game
	if foe := g.Actor(b.foe); foe != nil && foe.Kind == level.Barrel {
		return
	}
	chosen, best := Ref(0), botRange
	if p.fallback() == Fists {
		best = 5
	} else if !p.loaded(Pistol) {
		best = 15
	}
	for r, a := range g.living() {
		if !g.stops(r, playerRef(b.slot)) {
			continue
		}
		way := a.At.Sub(p.At)
		distance := way.Len()
		if r == b.foe {
			distance *= 0.7
		}
		if distance >= best || a.Kind == level.Barrel || !b.notices(p, r, way) {
			continue
		}
		if spot, open := g.exposed(p.EyeAt(), a.At, a); open && math.Abs(spot.Z-p.Eye) < steepestAim*way.XY().Len() {
			chosen, best = r, distance
		}
	}
	if chosen != b.foe {
		b.foe, b.reacts = chosen, g.Now
		if g.Rules.Mode == Deathmatch {
			b.reacts += ticks(botReaction * (1 + b.dice.roll()))
		}
	}
}

// notices reports whether a bot would attend to somebody in its line of sight.
func (b *Bot) notices(p *Player, r Ref, way geom.Vec3) bool {
	g := b.game
	a := g.Actor(r)
	if r < 0 {
		// A shield that is too far off to open is not worth waiting for.
		return (a.Mind.Awake || way.Len() < botRange*0.6) && (!a.shields(p.At) || way.Len() < a.attack(bestiary[a.Kind]).within || p.loaded(Launcher))
	}
	facing := func(angle, arc float64) bool { return math.Abs(geom.Turn(angle, way.XY().Angle())) < arc }
	return r == b.foe || facing(p.Facing, botViewArc) || g.Age(p.Hurt.Tick) < 1 && facing(p.Hurt.Angle, 0.4)
}

func (b *Bot) weaponFor(p *Player, foe *Actor, distance float64) Weapon {
	tough := foe.Health > 60 || bestiary[foe.Kind].shield
	switch {
	case tough && distance > safeBlast+1 && p.loaded(Launcher):
		return Launcher
	case distance < 10 && p.loaded(Shotgun):
		return Shotgun
	case p.loaded(Pistol):
		return Pistol
	case p.fallback() == Launcher && distance < safeBlast:
		return Fists
	default:
		return p.fallback()
	}
}

// worthFiring reports whether a shot now would do some good and no harm.
func (b *Bot) worthFiring(p *Player) bool {
	g := b.game
	target := g.Actor(p.Target)
	if target == nil {
		return false
	}
	_, aim := g.aimHelp(b.slot, g.Now)
	near := aim.Scale(safeBlast)
	first, _ := g.firstInLine(playerRef(b.slot), p.EyeAt(), near, 1, g.Now)
	if p.Weapon == Launcher {
		return first == 0 && g.Sees(p.EyeAt(), p.EyeAt().Add(near))
	}
	return (first == 0 || g.Actor(first).Kind != level.Barrel) && !target.shields(p.At)
}

// footwork is how to move while trading blows with an enemy.
func (b *Bot) footwork(p *Player, foe *Actor, way geom.Vec2) geom.Vec2 {
	g := b.game
	ahead := way.Unit()
	switch attack := foe.attack(bestiary[foe.Kind]); {
	case p.Weapon == Fists && way.Len() > 1.5 && g.nav.firm(p.At, ahead):
		return ahead
	case p.Weapon != Fists && attack.melee && way.Len() < 3 && g.nav.firm(p.At, ahead.Scale(-1)):
		return ahead.Scale(-1)
	default:
		return b.dodge(p)
	}
}

// dodge is a step out of the way of the missile that would hit first, or zero.
func (b *Bot) dodge(p *Player) (step geom.Vec2) {
	g := b.game
	soonest := 0.8 // seconds
	for i := range g.Projectiles {
		m := &g.Projectiles[i]
		margin := 2 * missileRadius
		if m.Kind == Rocket {
			margin = blastRadius / 2
		}
		if in := pierce(&p.Actor, p.At, m.At, m.Velocity, margin); m.Owner < 0 && in < soonest {
			side := m.Velocity.XY().Unit().Left()
			side = side.Scale(math.Copysign(1, side.Dot(p.At.Sub(m.At).XY().Add(p.Velocity.Scale(0.15)))))
			if !g.nav.firm(p.At, side) {
				side = side.Scale(-1)
			}
			if g.nav.firm(p.At, side) {
				step, soonest = side, in
			}
		}
	}
	return step
}

// weave is a step to one side or the other, on safe ground.
func (b *Bot) weave(p *Player, ahead geom.Vec2) geom.Vec2 {
	g := b.game
	side := ahead.Left().Scale(math.Copysign(1, b.sidestep.Dot(ahead.Left())))
	if g.Now >= b.stepping {
		side, b.stepping = side.Scale(math.Copysign(1, b.dice.either())), g.Now+ticks(0.5+b.dice.roll())
	}
	for range 2 {
		if b.sidestep = side; g.nav.firm(p.At, side) {
			return side
		}
		side = side.Scale(-1)
	}
	return geom.Vec2{}
}

// duel aims at where a rival lately was, give or take, and fires when that seems to be ahead.
func (b *Bot) duel(p *Player, foe *Actor, wish *intent) {
	g := b.game
	if (g.Now+b.slot)%(Rate/2) == 0 {
		b.wobble = botWobble * b.dice.either()
	}
	way := g.past(foe, g.Now-botLag).Sub(p.At).XY()
	angle := way.Angle() + b.wobble
	wish.look = geom.Heading(angle)
	wish.fire = math.Abs(geom.Turn(p.Facing, angle)) < 0.15+0.5/max(way.Len(), 1) && (p.Weapon != Launcher || way.Len() > safeBlast)
	if b.errand.prop != 0 && len(b.route) < 12 || way.Len() > huntRange || p.Weapon == Fists {
		wish.move = wish.move.Scale(0.8)
		return
	}
	wish.move, b.moved = b.weave(p, way.Unit()).Scale(0.5), g.Now
}
