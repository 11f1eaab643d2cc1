package looks

import (
	"math"

	"cellblock/internal/art/bake"
	"cellblock/level/geom"
)

const wardenPlate, wardenIron = 0x8a30f0 | bake.Glossy, 0x3c3850 | bake.Glossy

// warden is a machine half as tall again as a man, in purple armour and a peaked cap, with a
// furnace for a heart and a cannon for each arm.
func warden(c bake.Builder, p pose) {
	s := stanceOf(p)
	s.lean += 0.1
	s.feet[0].Y, s.feet[1].Y = s.feet[0].Y+0.12, s.feet[1].Y-0.12
	switch {
	case p == windingUp:
		s.hands, s.lean = [2]geom.Vec3{v(0.25, 0.8, 1.5), v(0.25, -0.8, 1.5)}, -0.12
	case p == attacking || p == recovering:
		s.hands, s.lean = [2]geom.Vec3{v(0.5, 0.6, 1.08), v(0.5, -0.6, 1.08)}, 0.15
	case p < windingUp:
		s.hands = [2]geom.Vec3{v(0.27+s.hands[0].X/2, 0.7, 0.9), v(0.37-s.hands[0].X/2, -0.7, 0.9)}
	}
	b := s.skeleton(c.Scaled(1.45), 1.04)
	b.dress(outfit{sleeve: wardenIron, forearm: wardenIron, glove: rubber, trousers: wardenIron, boot: wardenPlate, girth: 1.5})
	wardenChest(b.chest, p)
	wardenHead(b.head.At(0.15, 0, 0).Scaled(1.2), p)
	for i, side := range sides {
		hip, knee := b.legs[i][0], b.legs[i][1]
		b.whole.Within(bake.Between(knee, hip)).Wedge(wardenPlate, v(0.07, side*0.07, 0.05), v(0.32, 0.3, 0.28), 0.9, 0.75)
		b.whole.Egg(brass, knee.Add(v(0.11, 0, -0.03)), v(0.14, 0.18, 0.16))
		cannon := b.whole.Within(bake.Between(b.arms[i][1], b.arms[i][2])).Pitched(-math.Pi / 2)
		cannon.Tube(wardenPlate, v(-0.14, 0, 0), v(0.18, 0, 0), 0.14, 0.18)
		cannon.Tube(steel, v(0.17, 0, 0), v(0.33, 0, 0), 0.16, 0.17)
		cannon.Tube(soot, v(0.2, 0, 0), v(0.34, 0, 0), 0.125, 0.125)
		cannon.Ball(0xd02810|bake.Glowing, v(0.31, 0, 0), 0.06)
		muzzle(cannon.At(0.35, 0, 0), p, 0.17)
	}
}

func wardenChest(c bake.Builder, p pose) {
	c.Pad(wardenIron, v(0, 0, 0.16), v(0.38, 0.44, 0.3), 1.1, 1.2)
	c.Wedge(wardenPlate, v(0, 0, 0.41), v(0.44, 0.56, 0.42), 1.3, 1.6)
	c.Pad(brass, v(0, 0, 0.07), v(0.46, 0.56, 0.08), 1, 1)
	c.Box(wardenIron, v(-0.3, 0, 0.42), v(0.2, 0.5, 0.46))
	heart := 0xff8818 | bake.Glowing
	switch {
	case p == windingUp:
		heart = whiteLight
		c.Halo(amberLight, v(0.34, 0, 0.36), 0.36)
	case p >= falling:
		heart = soot
	}
	c.Tube(soot, v(0.2, 0, 0.36), v(0.28, 0, 0.36), 0.19, 0.18)
	c.Egg(heart, v(0.28, 0, 0.36), v(0.06, 0.28, 0.28))
	for _, side := range sides {
		c.Box(soot, v(0.3, side*0.05, 0.36), v(0.04, 0.03, 0.3))
		c.Box(heart, v(-0.4, side*0.11, 0.42), v(0.03, 0.08, 0.28))
		shoulder := c.At(0, side*0.55, 0.58).Rolled(-side * 0.3)
		shoulder.Pad(brass, v(0, 0, -0.1), v(0.5, 0.47, 0.09), 1, 1)
		shoulder.Pad(wardenPlate, v(0, 0, 0.04), v(0.48, 0.45, 0.3), 0.75, 0.75)
		for _, y := range [...]float64{-0.07, 0.1} {
			shoulder.Tube(chrome, v(0, side*y, 0.15), v(0, side*1.5*y, 0.37-0.4*y), 0.065, 0.01)
		}
	}
}

func wardenHead(c bake.Builder, p pose) {
	c.Pad(chrome, v(0, 0, -0.02), v(0.26, 0.2, 0.3), 1.15, 1.5)
	c.Box(soot, v(0.12, 0, -0.1), v(0.05, 0.13, 0.045))
	c.Box(soot, v(0.12, 0, 0.02), v(0.07, 0.25, 0.1))
	c.Tube(signal, v(0, 0, 0.09), v(0, 0, 0.14), 0.17, 0.17)
	c.Tube(wardenPlate, v(0, 0, 0.14), v(-0.02, 0, 0.24), 0.17, 0.25)
	c.Egg(soot|bake.Glossy, v(0.11, 0, 0.1), v(0.22, 0.32, 0.04))
	c.Ball(brass, v(0.2, 0, 0.19), 0.045)
	if p < falling {
		for _, side := range sides {
			c.At(0.155, side*0.068, 0.015).Rolled(side*0.35).Box(redLight, v(0, 0, 0), v(0.03, 0.095, 0.05))
		}
	}
}
