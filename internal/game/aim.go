package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

// How far a target's edge may be from the crosshair, as the tangent of the angle. At 80 columns
// one column is about 0.025.
const (
	enemyAimHelp = 0.13
	rivalAimHelp = 0.06
	meleeAimHelp = 0.5
	steepestAim  = 2.5 // rise over distance
)

// aimHelp picks what a player means to hit, as things stood at the tick that they saw, and the
// direction that hits it. Without a target the aim is level and straight ahead.
func (g *Game) aimHelp(slot, seen int) (target Ref, aim geom.Vec3) {
	p := &g.Players[slot]
	eye, ahead, s := p.EyeAt(), geom.Heading(p.Facing), &weapons[p.Weapon].shot
	aim = ahead.At(0)
	best := math.Inf(1)
	consider := func(r Ref, a *Actor, help float64) {
		if !a.Alive() {
			return
		}
		at := g.past(a, seen)
		way := at.XY().Sub(eye.XY())
		depth, aside := way.Dot(ahead), math.Abs(way.Cross(ahead))
		if s.melee {
			help = meleeAimHelp
		}
		if depth <= 0 || depth > s.reach+crowdSlack || aside > depth*help+crowdSlack {
			return
		}
		kind := bestiary[a.Kind]
		miss := (aside - kind.girth) / depth
		score := max(miss, 0)/help + depth/15
		if a.Kind == level.Barrel { // only when pointed at, so that none is set off by surprise
			help, score = 0.02, score+0.4
		}
		if miss > help || score >= best || way.Len() > s.reach+kind.girth {
			return
		}
		if spot, open := g.exposed(eye, at, a); open && math.Abs(spot.Z-eye.Z) < steepestAim*way.Len() {
			target, aim, best = r, spot.Sub(eye).Unit(), score
		}
	}
	for i := range g.Actors {
		consider(actorRef(i), &g.Actors[i], enemyAimHelp)
	}
	for i := range g.Players {
		if g.Rules.Mode == Deathmatch && i != slot {
			consider(playerRef(i), &g.Players[i].Actor, rivalAimHelp)
		}
	}
	return target, aim
}

// exposed finds a part of an actor, standing at feet, that can be seen from an eye: its middle,
// or else its head or a shoulder.
func (g *Game) exposed(eye, feet geom.Vec3, a *Actor) (geom.Vec3, bool) {
	kind := bestiary[a.Kind]
	middle := feet.Add(geom.Vec3{Z: a.Hover + kind.height*0.6})
	side := feet.Sub(eye).XY().Unit().Left().Scale(kind.girth * 0.7).At(0)
	for _, spot := range [...]geom.Vec3{middle, middle.Add(geom.Vec3{Z: kind.height * 0.35}), middle.Add(side), middle.Sub(side)} {
		if g.Sees(eye, spot) {
			return spot, true
		}
	}
	return middle, false
}
