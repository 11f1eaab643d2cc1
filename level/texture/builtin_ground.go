package texture

func paintCement(c *canvas) {
	c.lay(0, 128, bond{width: 64, height: 64, joint: 1, rise: 0.8, mortar: 0x55534f, blocks: palette{0x86837c, 0x807f7c}})
	c.stain(4, 4, 0x67635b, 0.35)
	c.mottle(12, 12, 0.04)
}

func paintFlagstone(c *canvas) {
	c.lay(0, 128, bond{width: 32, height: 32, stagger: 16, uneven: 6, joint: 1, rise: 1.2, mortar: 0x504b45,
		blocks: palette{0x8e877a, 0x85827c, 0x968b79, 0x807b72}})
	c.roughen(10, 10, 0.7)
	c.mottle(4, 4, 0.06)
}

func paintCobble(c *canvas) {
	c.pebbles(8, 8, 4, 1.6, 0x57524b, palette{0x868179, 0x7d7b79, 0x8d8474, 0x77736e})
	c.mottle(3, 3, 0.08)
}

func paintChecker(c *canvas) {
	c.coat(0x54524b)
	for n := range 16 {
		c.slab(n%4*32, n/4*32, 32, 32, c.pick([]palette{{0x988c74}, {0x586c70}}[(n+n/4)%2]), 0.6)
	}
	c.stain(4, 4, 0x6f6858, 0.2)
}

func paintGrass(c *canvas) {
	c.clouds(5, 5, palette{0x4a6c34, 0x5c7f39, 0x789041})
	c.stain(3, 3, 0x84794a, 0.4)
	c.roughen(20, 20, 0.9)
}

func paintDirt(c *canvas) {
	c.clouds(4, 4, palette{0x735c44, 0x84694b, 0x927a58})
	for range 22 {
		c.disc(c.random.IntN(128), c.random.IntN(128), 1.2+1.6*c.random.Float32(), c.pick(palette{0x94866f, 0x7f725f}), 1.5)
	}
	c.roughen(12, 12, 1)
}

func paintSand(c *canvas) {
	c.clouds(3, 3, palette{0xac9468, 0xbba476, 0xc4b084})
	c.roughen(4, 14, 1.2)
}

func paintRock(c *canvas) {
	c.pebbles(4, 2, 9, 6, 0x4b433e, palette{0x82766a, 0x766e68, 0x8b7c6a})
	c.roughen(6, 12, 2.6)
	c.stain(3, 6, 0x5a5048, 0.4)
}

// ripple coats the canvas with a liquid, whose last colour gathers in winding veins.
func (c *canvas) ripple(blotches int, p palette) {
	for i, n := range c.noise(blotches, blotches) {
		vein := clamp(1-1.3*max(n, -n), 0, 1)
		c.Pixels[i] = p.at(vein * vein)
	}
}

func paintWater(c *canvas) { c.ripple(4, palette{0x2c5a6c, 0x32687a, 0x3b7888, 0x5896a0}) }

func paintSlime(c *canvas) {
	c.ripple(4, palette{0x2f701c, 0x449222, 0x62b42a, 0x98d83e})
	for range 9 {
		c.disc(c.random.IntN(128), c.random.IntN(128), 2+2*c.random.Float32(), 0x8fd440, 2)
	}
}

func paintMolten(c *canvas) {
	c.pebbles(4, 4, 11, 1, 0, palette{0})
	heat := palette{0xffe480, 0xffa628, 0xf06414, 0xb83410, 0x6a2014}
	for i, n := range c.noise(4, 4) {
		c.Pixels[i], c.relief[i] = heat.at(0.1+clamp(c.relief[i], 0, 1.2)*0.52+0.3*n), 0
	}
}
