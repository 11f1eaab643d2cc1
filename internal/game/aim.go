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
	eye, ahead, s := p.EyeAt(), geom.Heading(p.Facing), &g.Cast.Weapons[p.Weapon].Shot
	aim = ahead.At(0)
	best := math.Inf(1)
	for r, a := range g.Targets(slot) {
		at := g.Past(a, seen)
		way := at.XY().Sub(eye.XY())
		depth, aside := way.Dot(ahead), math.Abs(way.Cross(ahead))
		help := enemyAimHelp
		if s.Melee {
			help = meleeAimHelp
		} else if r > 0 {
			help = rivalAimHelp
		}
		if depth <= 0 || way.Len() > s.Reach+a.Def.Girth {
			continue
		}
		miss := (aside - a.Def.Girth) / depth
		score := max(miss, 0)/help + depth/15
		if a.Def.Explosive() { // only when pointed at, so that none is set off by surprise
			help, score = 0.02, score+0.1
			if depth < a.Def.Blast.Radius+1 {
				score++
			}
		}
		if miss > help || score >= best {
			continue
		}
		if spot, open := aimPoint(&g.World, eye, at, a); open {
			target, aim, best = r, spot.Sub(eye).Unit(), score
		}
	}
	return target, aim
}

// aimPoint is exposed, but not for a part that is too steeply above or below.
func aimPoint(w *level.World, eye, feet geom.Vec3, a *Actor) (geom.Vec3, bool) {
	spot, open := exposed(w, eye, feet, a)
	return spot, open && math.Abs(spot.Z-eye.Z) < steepestAim*feet.Sub(eye).XY().Len()
}

// exposed finds a part of an actor, standing at feet, that can be seen from an eye: its middle,
// or else its head or a shoulder.
func exposed(w *level.World, eye, feet geom.Vec3, a *Actor) (geom.Vec3, bool) {
	middle := feet.Add(geom.Vec3{Z: a.Hover + a.Def.Height*0.6})
	side := feet.Sub(eye).XY().Unit().Left().Scale(a.Def.Girth * 0.7).At(0)
	for _, spot := range [...]geom.Vec3{middle, middle.Add(geom.Vec3{Z: a.Def.Height * 0.35}), middle.Add(side), middle.Sub(side)} {
		if w.Sees(eye, spot) {
			return spot, true
		}
	}
	return middle, false
}
