package looks

import (
	"math"

	"cellblock/internal/art/bake"
	"cellblock/level/geom"
)

// A pose is one drawing of a creature's animation.
type pose int

const (
	standing pose = iota
	stridingLeft
	liftingRight
	stridingRight
	liftingLeft
	windingUp
	attacking
	recovering
	flinching
	staggering // this and the rest are the stages of death
	falling
	lying
	poseCount
)

// gait is where the left foot is in a walk: ahead (1) or behind (-1), and lifted (1) or not.
// The right foot (side -1) is half a cycle later.
func (p pose) gait(side float64) (ahead, lifted float64) {
	switch p {
	case stridingLeft:
		return side, max(-side, 0) * 0.3
	case stridingRight:
		return -side, max(side, 0) * 0.3
	case liftingLeft:
		return 0.15 * side, max(side, 0)
	case liftingRight:
		return -0.15 * side, max(-side, 0)
	default:
		return 0, 0
	}
}

// A stance places a person 1.8 m tall. Pairs are left, right.
type stance struct {
	hips                geom.Vec3
	lean, twist, sway   float64      // of the chest: forward, to the left, left shoulder up
	nod                 float64      // of the head, downward
	feet                [2]geom.Vec3 // ankles
	hands               [2]geom.Vec3
	aimLeft, aimDown    float64 // of what the right hand holds
	topple, toppleLifts float64 // the whole body leans back, and is raised to rest on the floor
}

// stanceOf is a pose for someone with a gun in the right hand.
func stanceOf(p pose) stance {
	s := stance{hips: v(0, 0, 0.86), lean: 0.06, aimLeft: 0.75, aimDown: 0.5}
	for i, side := range sides {
		ahead, lifted := p.gait(side)
		s.feet[i] = v(0.36*ahead, side*(0.2-0.05*math.Abs(ahead)), 0.1+0.26*lifted)
		s.hands[i] = v(0.1-0.26*ahead, side*0.43, 0.86-0.1*min(ahead, 0))
		s.hips.Z -= 0.03 * math.Abs(ahead)
		s.twist += 0.07 * ahead * side
		s.sway += 0.07 * lifted * side
	}
	s.hands[1] = v(0.3, -0.3, 1.02)
	braced := [2]geom.Vec3{v(0.2, 0.3, 0.1), v(-0.24, -0.3, 0.1)}
	switch p {
	case windingUp, recovering:
		s.hips.Z, s.lean, s.feet, s.aimLeft, s.aimDown = 0.76, 0.16, braced, 0.1, 0
		s.hands = [2]geom.Vec3{v(0.52, 0, 1.2), v(0.6, -0.09, 1.24)}
	case attacking:
		s.hips.Z, s.lean, s.feet, s.aimLeft, s.aimDown = 0.78, -0.04, braced, 0.1, -0.16
		s.hands = [2]geom.Vec3{v(0.42, 0, 1.26), v(0.5, -0.09, 1.3)}
	case flinching:
		s.hips, s.lean, s.twist, s.sway, s.nod = v(-0.06, 0, 0.82), -0.3, 0.4, 0.18, -0.4
		s.hands, s.aimLeft, s.aimDown = [2]geom.Vec3{v(0.1, 0.5, 1.4), v(0.2, -0.5, 1.1)}, -0.4, -0.4
		s.feet[0] = v(0.22, 0.22, 0.16)
	case staggering:
		s.lean, s.nod, s.topple, s.aimDown = -0.25, -0.6, 0.25, -1
		s.hands = [2]geom.Vec3{v(0.1, 0.55, 1.7), v(0.2, -0.58, 1.55)}
		s.feet[0] = v(0.4, 0.2, 0.3)
	case falling:
		s.lean, s.nod, s.topple, s.toppleLifts, s.aimDown = 0.15, 0.2, 0.95, 0.1, -0.6
		s.hands = [2]geom.Vec3{v(0.45, 0.45, 1.5), v(0.4, -0.5, 1.2)}
		s.feet = [2]geom.Vec3{v(0.45, 0.2, 0.35), v(0, -0.2, 0.15)}
	case lying:
		s.lean, s.nod, s.topple, s.toppleLifts, s.aimLeft, s.aimDown = 0, -0.2, math.Pi/2, 0.17, -1.4, 0
		s.hands = [2]geom.Vec3{v(-0.05, 0.55, 1.7), v(-0.05, -0.6, 1)}
		s.feet = [2]geom.Vec3{v(-0.02, 0.18, 0.24), v(-0.02, -0.28, 0.08)}
	}
	return s
}

// A skeleton is a stance worked out: frames to build on, and joints in the frame of the whole.
type skeleton struct {
	whole, hips, chest, head bake.Builder
	grip                     bake.Builder // in the right hand, with X along the barrel
	arms, legs               [2][3]geom.Vec3
}

// skeleton poses a body with its shoulders so far apart.
func (s stance) skeleton(c bake.Builder, shoulders float64) skeleton {
	c = c.At(0.85*math.Sin(s.topple), 0, s.toppleLifts).Pitched(-s.topple)
	chest := geom.Identity().TurnedX(s.sway).TurnedY(s.lean).TurnedZ(s.twist).Moved(s.hips)
	b := skeleton{whole: c, hips: c.Moved(s.hips), chest: c.Within(chest)}
	b.head = b.chest.At(0.03, 0, 0.73).Yawed(-s.twist / 2).Pitched(s.nod - s.lean/2)
	b.grip = c.Moved(s.hands[1]).Yawed(s.aimLeft).Pitched(s.aimDown)
	for i, side := range sides {
		shoulder, hip := chest.Point(v(0, side*shoulders/2, 0.46)), s.hips.Add(v(0, side*0.12, -0.02))
		b.arms[i] = [3]geom.Vec3{shoulder, bake.Joint(shoulder, s.hands[i], 0.28, v(-0.6, side*0.7, -0.5)), s.hands[i]}
		b.legs[i] = [3]geom.Vec3{hip, bake.Joint(hip, s.feet[i], 0.385, v(1, side*0.3, 0)), s.feet[i]}
	}
	return b
}

// An outfit is what covers the limbs, and how thick they are.
type outfit struct {
	sleeve, forearm, glove, trousers, boot bake.Paint
	girth                                  float64
}

func (b *skeleton) dress(o outfit) {
	c, g := b.whole, o.girth
	b.hips.Pad(o.trousers, v(0, 0, 0), v(0.28*g, 0.4*g, 0.26), 1, 0.95)
	for i := range sides {
		arm, leg := b.arms[i], b.legs[i]
		c.Limb(o.sleeve, arm[0], arm[1], 0.1*g, 0.08*g)
		c.Limb(o.forearm, arm[1], arm[1].Lerp(arm[2], 0.8), 0.082*g, 0.068*g)
		c.Ball(o.glove, arm[2], 0.08*g)
		c.Limb(o.trousers, leg[0], leg[1], 0.125*g, 0.1*g)
		c.Limb(o.trousers, leg[1], leg[2], 0.1*g, 0.075*g)
		c.Tube(o.boot, leg[2], leg[2].Lerp(leg[1], 0.45), 0.09*g, 0.105*g)
		c.Moved(leg[2]).Yawed(0.25*sides[i]).Pad(o.boot, v(0.06, 0, -0.03), v(0.33, 0.18*g, 0.14), 0.85, 0.9)
	}
}
