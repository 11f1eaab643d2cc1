package looks

import (
	"math"

	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/level/geom"
)

// guard is the slim one, in blue under a white helmet.
func guard(c bake.Builder, p pose) {
	const uniform, trousers bake.Paint = 0x2a78ff, 0x2458d8
	b := stanceOf(p).skeleton(c, 0.58)
	b.dress(outfit{sleeve: uniform, forearm: uniform, glove: enamel, trousers: trousers, boot: rubber | bake.Glossy, girth: 1})
	b.chest.Pad(uniform, v(0, 0, 0.32), v(0.29, 0.38, 0.54), 1.25, 1.5)
	b.chest.Pad(soot, v(0, 0, 0.1), v(0.33, 0.43, 0.1), 1, 1)
	b.chest.Box(brass, v(0.16, 0, 0.1), v(0.05, 0.11, 0.09))
	b.chest.Tube(soot, v(0.01, 0, 0.56), v(0.02, 0, 0.63), 0.14, 0.11)
	b.chest.Box(rubber|bake.Glossy, v(-0.18, 0, 0.36), v(0.1, 0.24, 0.28))
	b.chest.Limb(steel, v(-0.2, 0.1, 0.5), v(-0.22, 0.14, 0.82), 0.014, 0.012)
	b.chest.Wedge(brass, v(0.205, 0.115, 0.43), v(0.03, 0.04, 0.1), 1, 2.2)
	b.hips.Limb(soot|bake.Glossy, v(0.02, 0.24, 0.1), v(-0.12, 0.29, -0.28), 0.035, 0.03)
	for i, side := range sides {
		b.chest.At(0, side*0.31, 0.52).Rolled(-side*0.45).Wedge(enamel, v(0, 0, 0), v(0.26, 0.25, 0.11), 0.75, 0.75)
		b.chest.Wedge(0x4890ff|bake.Glossy, v(0.15, side*0.115, 0.43), v(0.11, 0.19, 0.2), 1, 1.15)
		b.chest.Box(0x183c98, v(0.15, side*0.1, 0.23), v(0.08, 0.14, 0.12))
		b.whole.Egg(rubber|bake.Glossy, b.legs[i][1].Add(v(0.06, 0, 0)), v(0.13, 0.16, 0.18))
	}
	b.head.Pad(skin, v(0.02, 0, -0.06), v(0.24, 0.22, 0.2), 1.1, 1.15)
	b.head.Egg(enamel, v(-0.02, 0, 0.07), v(0.37, 0.35, 0.31))
	b.head.Pad(enamel, v(-0.07, 0, -0.03), v(0.24, 0.36, 0.18), 1, 0.95)
	b.head.Egg(trousers, v(-0.02, 0, 0.085), v(0.385, 0.11, 0.31))
	b.head.Pad(soot, v(0.08, 0, 0.02), v(0.21, 0.32, 0.15), 1, 1)
	b.head.Box(0x582820, v(0.145, 0, -0.105), v(0.02, 0.09, 0.022))
	visor(b.head.At(0.175, 0, 0.015), p, redLight, 0.24)
	pistol(b.grip.Scaled(1.75))
	muzzle(b.grip.At(0.4, 0, 0.08), p, 0.25)
}

// visor is a slit of light, which goes out at death.
func visor(c bake.Builder, p pose, light bake.Paint, width float64) {
	if p >= falling {
		return
	}
	for _, side := range sides {
		c.At(0, side*width/4, 0).Rolled(side*0.25).Box(light, v(0, 0, 0), v(0.05, 0.55*width, 0.055))
	}
	c.Halo(light, v(0.03, 0, 0), 0.3*width)
}

// muzzle shows a gun's red aiming light in the wind-up, and its flash in the attack.
func muzzle(c bake.Builder, p pose, size float64) {
	switch p {
	case windingUp:
		c = c.At(0.1, 0, 0)
		c.Egg(redLight, v(0, 0, 0), v(0.5*size, 4.4*size, 0.5*size))
		c.Egg(redLight, v(0, 0, 0), v(0.5*size, 0.5*size, 2.6*size))
		c.Ball(redLight, v(0, 0, 0), 0.62*size)
		c.Ball(whiteLight, v(0.5*size, 0, 0), 0.3*size)
		c.Halo(redLight, v(0.5*size, 0, 0), 1.5*size)
	case attacking:
		flame(c, 1.35*size)
	}
}

// flame is a star of fire that bursts along X.
func flame(c bake.Builder, size float64) {
	const petals = 5
	c.Egg(whiteLight, v(0.7*size, 0, 0), v(1.6*size, 1.1*size, 1.1*size))
	for i := range petals {
		c.Rolled(2*math.Pi*float64(i)/petals).Tube(amberLight, v(0.2*size, 0, 0), v(0.8*size, 0, 1.25*size), 0.36*size, 0.03*size)
	}
	c.Halo(0xffd870, v(1.2*size, 0, 0), 1.5*size)
}

// enforcer is the broad one, in green behind a shield. His shot swings it aside.
func enforcer(c bake.Builder, p pose) {
	const plate, suit = 0x30d038 | bake.Glossy, bake.Paint(0x2c7834)
	s := stanceOf(p)
	shieldTurn := 0.05
	switch {
	case p == windingUp: // the gun comes round the shield, which stays up
		s.hands = [2]geom.Vec3{v(0.45, 0.14, 0.95), v(0.3, -0.42, 1.3)}
	case p == attacking || p == recovering:
		s.hands, shieldTurn = [2]geom.Vec3{v(0.05, 0.62, 1), s.hands[1].Add(v(-0.2, -0.14, -0.08))}, 1.15
	case p < windingUp:
		s.hands, s.aimLeft, s.aimDown = [2]geom.Vec3{v(0.4, 0.14, s.hips.Z+0.06), v(0.2, -0.48, 1.05)}, -0.1, -1.15
	default:
		shieldTurn = 0.7
	}
	b := s.skeleton(c.Scaled(1.05), 0.72)
	b.dress(outfit{sleeve: suit, forearm: plate, glove: rubber, trousers: suit, boot: plate, girth: 1.25})
	b.chest.Pad(plate, v(0, 0, 0.34), v(0.38, 0.46, 0.52), 1.25, 1.45)
	b.chest.Pad(soot, v(0, 0, 0.1), v(0.4, 0.52, 0.12), 1, 1)
	b.chest.Box(gunmetal, v(-0.25, 0, 0.36), v(0.16, 0.36, 0.4))
	for i, side := range sides {
		b.chest.At(0, side*0.39, 0.53).Rolled(-side*0.35).Pad(plate, v(0, 0, 0), v(0.36, 0.32, 0.24), 0.8, 0.8)
		b.chest.Box(brass, v(0.21, side*0.09, 0.26), v(0.06, 0.1, 0.15))
		b.whole.Egg(plate, b.legs[i][1].Add(v(0.07, 0, 0)), v(0.17, 0.2, 0.22))
		b.head.Ball(steel, v(0.15, side*0.09, -0.11), 0.055)
	}
	b.head.Pad(plate, v(0, 0, 0.02), v(0.36, 0.36, 0.34), 0.85, 0.85)
	b.head.Pad(soot, v(0.09, 0, -0.01), v(0.2, 0.3, 0.2), 1, 1)
	visor(b.head.At(0.18, 0, 0.03), p, 0xffe030|bake.Glowing, 0.26)
	shotgun(b.grip.Scaled(1.15))
	muzzle(b.grip.At(0.72, 0, 0.07), p, 0.27)
	if p == lying {
		shield(c.At(-0.25, 0.45, 0.1).Pitched(-1.4), plate)
	} else {
		shield(b.whole.Moved(s.hands[0]).Yawed(shieldTurn).At(0.1, 0, -0.12), plate)
	}
}

func shield(c bake.Builder, plate bake.Paint) {
	c.Box(steel, v(0, 0, 0), v(0.06, 0.74, 1.14))
	c.Box(plate&^bake.Glossy, v(0.02, 0, 0), v(0.07, 0.65, 1.05))
	c.Box(soot, v(0.04, 0, 0.37), v(0.06, 0.44, 0.1))
	for _, side := range sides {
		c.At(0.05, side*0.125, -0.04).Rolled(side*0.6).Box(enamel, v(0, 0, 0), v(0.04, 0.38, 0.16))
		c.Ball(chrome, v(0.05, side*0.24, -0.44), 0.03)
		c.Ball(chrome, v(0.05, side*0.24, 0.22), 0.03)
	}
}

// inmate is a player: bare-headed, in a jumpsuit of one colour.
func inmate(c bake.Builder, p pose, number int) {
	suit := bake.Paint(art.PlayerColor(number) & 0xffffff)
	flesh := [...]bake.Paint{skin, 0xb87848, 0xf0c098, 0x8a5634, 0xd89860}[number%5]
	hair := [...]bake.Paint{0x38241a, 0x1c1a1c, 0xa05020}[number%3]
	s := stanceOf(p)
	if p < windingUp {
		s.hands, s.aimLeft, s.aimDown = [2]geom.Vec3{v(0.45, 0.08, 1.06), v(0.26, -0.16, 1.04)}, 0.45, 0.05
	}
	b := s.skeleton(c, 0.56)
	b.dress(outfit{sleeve: suit, forearm: flesh, glove: flesh, trousers: suit, boot: enamel, girth: 1.04})
	b.chest.Pad(suit, v(0, 0, 0.3), v(0.29, 0.39, 0.58), 1.2, 1.4)
	b.chest.Wedge(enamel, v(0.15, 0, 0.49), v(0.05, 0.03, 0.17), 1, 6)
	b.chest.Box(enamel, v(-0.155, 0, 0.4), v(0.04, 0.28, 0.14))
	b.chest.Box(soot, v(-0.17, 0, 0.4), v(0.03, 0.19, 0.05))
	b.head.Pad(flesh, v(0.01, 0, -0.01), v(0.26, 0.23, 0.31), 1.1, 1.2)
	b.head.Egg(hair, v(-0.035, 0, 0.08), v(0.31, 0.29, 0.24))
	b.head.Tube(suit, v(-0.01, 0, 0.055), v(-0.01, 0, 0.11), 0.16, 0.155)
	for _, side := range sides {
		b.head.Box(soot, v(0.145, side*0.06, 0.01), v(0.02, 0.055, 0.04))
	}
	shotgun(b.grip)
	if p == attacking {
		flame(b.grip.At(0.62, 0, 0.06), 0.22)
	}
}

// sniper is the thin one, in a long crimson coat and a hood. He stands tall to aim.
func sniper(c bake.Builder, p pose) {
	const coat, lining bake.Paint = 0xff2450, 0x701028
	s := stanceOf(p)
	switch {
	case p >= windingUp && p <= recovering:
		s.hips.Z, s.aimLeft = 0.84, 0.05
		s.hands = [2]geom.Vec3{s.hands[0].Add(v(0.08, -0.04, 0.14)), s.hands[1].Add(v(-0.3, -0.02, 0.14))}
	case p < windingUp:
		s.hands, s.aimLeft, s.aimDown = [2]geom.Vec3{v(0.3, 0.14, 1.36), v(0.26, -0.14, 1.02)}, 1.35, -0.85
	}
	b := s.skeleton(c.Scaled(1.05), 0.48)
	b.dress(outfit{sleeve: coat, forearm: coat, glove: rubber, trousers: rubber, boot: soot | bake.Glossy, girth: 0.85})
	b.chest.Pad(coat, v(0, 0, 0.32), v(0.26, 0.32, 0.54), 1.15, 1.45)
	b.chest.Pad(soot, v(0, 0, 0.08), v(0.29, 0.36, 0.08), 1, 1)
	b.chest.At(0.14, 0, 0.34).Rolled(0.6).Box(brass, v(0, 0, 0), v(0.04, 0.08, 0.5))
	b.hips.Tube(coat, v(-0.05, 0, -0.5), v(0, 0, 0.06), 0.33, 0.18)
	b.hips.Wedge(lining, v(0.2, 0, -0.27), v(0.14, 0.2, 0.46), 0.3, 0.1)
	b.head.Egg(coat, v(-0.02, 0, 0.02), v(0.36, 0.34, 0.38))
	b.head.Tube(coat, v(-0.04, 0, 0.12), v(-0.14, 0, 0.32), 0.13, 0.02)
	b.head.Egg(soot, v(0.07, 0, -0.01), v(0.22, 0.25, 0.26))
	if p < falling {
		b.head.Lamp(whiteLight, v(0.17, -0.03, 0.02), 0.065)
	}
	rifle(b.grip.Scaled(1.15))
	if p == attacking {
		flame(b.grip.At(1.15, 0, 0.07), 0.3)
	}
}
