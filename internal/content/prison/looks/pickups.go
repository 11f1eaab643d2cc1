package looks

import (
	"math"

	"cellblock/internal/art/bake"
)

// Pickups are two or three times life size, and each is mostly one colour: health is white,
// bullets are brass, shells red, rockets tall, cells violet and armour blue-green.

func cross(c bake.Builder, size float64) {
	const green = 0x10c848 | bake.Glowing
	c.Box(green, v(0, 0, 0), v(0.03, size, size/2.8))
	c.Box(green, v(0, 0, 0), v(0.03, size/2.8, size))
}

func bandage(c bake.Builder) {
	c.Tube(enamel, v(0, 0, 0), v(0, 0, 0.38), 0.19, 0.19)
	c.Tube(steel, v(0, 0, 0.3), v(0, 0, 0.39), 0.07, 0.07)
	c.Yawed(0.3).Box(enamel, v(0.1, 0.2, 0.12), v(0.03, 0.3, 0.24))
	cross(c.At(0.185, 0, 0.2), 0.23)
}

func medkit(c bake.Builder) {
	c = c.Yawed(-0.3)
	c.Box(enamel, v(0, 0, 0.26), v(0.3, 0.76, 0.52))
	c.Box(rubber, v(0, 0, 0.61), v(0.07, 0.34, 0.05))
	for _, side := range sides {
		c.Box(rubber, v(0, side*0.15, 0.55), v(0.07, 0.05, 0.1))
		c.Box(0x18a848|bake.Glossy, v(0, side*0.36, 0.26), v(0.32, 0.07, 0.54))
	}
	cross(c.At(0.15, 0, 0.26), 0.4)
}

func vest(c bake.Builder) {
	const plate = 0x20c8c0 | bake.Glossy
	c.Pad(rubber, v(0, 0, 0.4), v(0.28, 0.46, 0.62), 1, 1.3)
	for _, side := range sides {
		c.At(0, side*0.3, 0.72).Rolled(-side*0.4).Pad(plate, v(0, 0, 0), v(0.32, 0.28, 0.16), 0.8, 0.8)
		c.Pad(plate, v(0.1, side*0.14, 0.51), v(0.18, 0.26, 0.27), 1, 1.1)
	}
	c.Pad(plate, v(0.07, 0, 0.3), v(0.2, 0.44, 0.13), 1, 1.05)
	c.Pad(plate, v(0.07, 0, 0.16), v(0.2, 0.4, 0.13), 1, 1.05)
	c.Ball(enamel, v(0.2, 0, 0.5), 0.055)
}

func bullets(c bake.Builder) {
	c = c.Yawed(-0.3)
	c.Box(olive, v(0, 0, 0.09), v(0.24, 0.5, 0.18))
	c.Box(brass, v(0.12, 0, 0.09), v(0.02, 0.26, 0.06))
	for i := range 3 {
		y := 0.15 * float64(i-1)
		c.Tube(brass, v(0, y, 0.1), v(0, y, 0.36), 0.066, 0.066)
		c.Egg(0xf08848|bake.Glossy, v(0, y, 0.36), v(0.11, 0.11, 0.26))
	}
}

func shells(c bake.Builder) {
	for i := range 4 {
		at := v(-0.06*float64(i%2), 0.16*float64(i)-0.24, 0)
		c.Tube(brass, at, at.Add(v(0, 0, 0.13)), 0.086, 0.08)
		c.Tube(signal, at.Add(v(0, 0, 0.12)), at.Add(v(0, 0, 0.44)), 0.076, 0.076)
	}
}

func rockets(c bake.Builder) {
	for _, side := range sides {
		rocket(c.At(0, side*0.13, 0.3).Pitched(-math.Pi / 2).Scaled(1.2))
	}
	c.Box(olive, v(0, 0, 0.22), v(0.19, 0.46, 0.1))
}

// displayed shows a gun from its side, afloat in a glow of its ammunition's colour. Its middle is
// so far along it.
func displayed(gun func(bake.Builder), glow bake.Paint, scale, middle float64) func(bake.Builder) {
	return func(c bake.Builder) {
		c = c.At(0, 0, 0.65)
		c.Aura(glow, 0.5)
		c.Aura(glow, 0.7)
		gun(c.Yawed(math.Pi/2).Pitched(-0.15).Scaled(scale).At(-middle, 0, -0.05))
	}
}

func key(color bake.Paint) func(bake.Builder) {
	return func(c bake.Builder) {
		const links = 8
		metal := color | bake.Glossy
		c = c.At(0, 0, 0.85)
		c.Aura(0xfff0d0, 0.5)
		c = c.Rolled(0.5)
		for i := range links {
			c.At(0, 0, 0.2).Rolled(2*math.Pi*float64(i)/links).Limb(metal, v(0, -0.06, 0.145), v(0, 0.06, 0.145), 0.062, 0.062)
		}
		c.Limb(metal, v(0, 0, 0.05), v(0, 0, -0.38), 0.06, 0.06)
		c.Box(metal, v(0, 0.1, -0.35), v(0.09, 0.22, 0.1))
		c.Box(metal, v(0, 0.08, -0.19), v(0.09, 0.18, 0.09))
	}
}

func cells(c bake.Builder) {
	for _, side := range sides {
		c.Tube(chrome, v(0, side*0.15, 0), v(0, side*0.15, 0.52), 0.11, 0.11)
		c.Tube(railLight, v(0, side*0.15, 0.08), v(0, side*0.15, 0.44), 0.135, 0.135)
	}
}

// powerUp is an emblem afloat at chest height, higher than any other pickup, in a ring of its colour.
func powerUp(light bake.Paint, emblem func(bake.Builder)) func(bake.Builder) {
	return func(c bake.Builder) {
		const links = 12
		c = c.At(0, 0, 1.05)
		c.Aura(light, 0.72)
		for i := range links {
			c.Rolled(2*math.Pi*float64(i)/links).Limb(light, v(0, -0.11, 0.44), v(0, 0.11, 0.44), 0.045, 0.045)
		}
		emblem(c)
	}
}

func lightning(c bake.Builder) {
	for _, side := range sides {
		c.Tube(whiteLight, v(0, side*0.09, -side*0.04), v(0, -side*0.1, side*0.36), 0.11, 0.015)
	}
	c.Box(whiteLight, v(0, 0, 0), v(0.1, 0.3, 0.1))
}

func buckler(c bake.Builder) {
	c.Box(whiteLight, v(0, 0, 0.13), v(0.08, 0.44, 0.26))
	c.Rolled(math.Pi).Wedge(whiteLight, v(0, 0, 0.14), v(0.08, 0.44, 0.34), 1, 0.05)
}

func chevrons(c bake.Builder) {
	for _, z := range [...]float64{0.12, -0.12} {
		for _, side := range sides {
			c.At(0, side*0.1, z).Rolled(-side*0.7).Box(whiteLight, v(0, 0, 0), v(0.08, 0.34, 0.1))
		}
	}
}
