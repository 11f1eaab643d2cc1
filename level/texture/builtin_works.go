package texture

var sewerBricks = palette{0x9c8462, 0x8c7c62, 0xa47c58, 0x7c7660}

// Sewer brick is green where the water once stood.
func paintSewer(c *canvas) {
	c.lay(0, 128, bond{width: 16, height: 8, stagger: 8, joint: 1, rise: 1.2, mortar: 0x48463a, blocks: sewerBricks})
	c.slab(0, 42, 128, 7, 0x94917e, 3)
	c.fade(0, 84, 128, 44, 0x3c5a30, 0, 0.7)
	c.fade(0, 0, 128, 20, 0x3c5a30, 0.7, 0)
	c.stain(12, 2, 0x465c36, 0.55)
}

func paintOutfall(c *canvas) {
	paintSewer(c)
	c.disc(64, 76, 42, 0x94917e, 4)
	c.disc(64, 76, 33, 0x141c18, -8)
	c.each(31, 43, 66, 66, func(i, dx, dy int) {
		if hypot(float32(dx-33), float32(dy-33)) < 33 && dx%13 >= 5 && dx%13 < 8 {
			c.Pixels[i] = RGB(0x686a60)
		}
	})
	for x := 48; x < 80; x += 4 {
		top := 99 + c.random.IntN(4)
		c.box(x, top, 4, 128-top, c.pick(palette{0x62b42a, 0x86cc38, 0x4c9c26}))
	}
}

// cascade paints a falling liquid.
func cascade(p palette) func(*canvas) {
	return func(c *canvas) { c.clouds(11, 2, p) }
}

func paintFirebrick(c *canvas) {
	c.lay(0, 128, bond{width: 32, height: 16, stagger: 16, joint: 2, rise: 1.8, mortar: 0x3a3230,
		blocks: palette{0x987458, 0x8a6650, 0xa47e58, 0x786258}})
	c.roughen(16, 16, 0.7)
	c.stain(4, 2, 0x3a3434, 0.4)
}

func paintGirder(c *canvas) {
	const iron = 0xac6438
	c.coat(0x4c586c)
	c.mottle(16, 1, 0.2)
	c.stroke(0, 0, 128, 128, 13, iron, 3)
	c.stroke(128, 0, 0, 128, 13, iron, 3)
	c.slab(0, -9, 128, 18, iron, 3)
	c.slab(-10, -64, 20, 128, 0xb87040, 3)
	c.slab(50, 50, 28, 28, 0xb87040, 1)
	c.rivets(57, 57, 14, 14, iron)
	c.stain(6, 4, 0x54443e, 0.45)
}

// The furnace glows, so its iron is painted as dark as it should look.
func paintFurnace(c *canvas) {
	c.plating(palette{0x4c4240, 0x463e3e})
	c.fade(0, 40, 128, 88, 0xa04018, 0, 0.5)
	c.disc(64, 76, 50, 0x6c4c3c, 4)
	heat := palette{0xfff0a0, 0xffb030, 0xf06414, 0x902410}
	flicker := c.noise(9, 3)
	c.each(22, 34, 84, 84, func(i, dx, dy int) {
		if hypot(float32(dx-42), float32(dy-42)) < 42 {
			c.Pixels[i], c.relief[i] = heat.at(hypot(float32(dx-42), float32(dy-70))/72+0.2*flicker[i]), 2
			if (dx+2)%17 < 4 {
				c.Pixels[i] = RGB(0x40221a)
			}
		}
	})
}

func paintPanel(c *canvas) {
	c.coat(0x363e4c)
	for _, x := range []int{0, 64} {
		c.slab(x+1, 1, 62, 42, c.pick(palette{0x98a4b4}), 2)
		c.slab(x+1, 44, 62, 46, c.pick(palette{0xa4aebc}), 2)
		c.slab(x+1, 98, 62, 29, 0x56647c, 2)
	}
	c.slats(76, 52, 40, 22, 0x3c4656, 0x98a4b4)
	c.box(0, 92, 128, 4, 0x58d0f0)
	c.mottle(6, 2, 0.04)
}

func paintServers(c *canvas) {
	c.coat(0x10141c)
	for _, x := range []int{0, 64} {
		c.slab(x+1, 0, 62, 128, 0x4a5674, 2)
		for y := 2; y < 128; y += 32 {
			c.slab(x+7, y, 50, 27, 0x2c3650, -1)
			lamp := palette{0x48b8e8, 0x4878e0, 0x50d8b0, 0x48b8e8, 0xe0a048, 0x4878e0}[y/32+x/32]
			c.box(x+11, y+10, 14+c.random.IntN(26), 7, lamp)
		}
	}
}

// conduit paints a glowing tube between dark ribs.
func conduit(p palette) func(*canvas) {
	return func(c *canvas) {
		c.coat(0x181e2a)
		c.pipe(2, 0, 26, 128, 0x3c485e)
		c.pipe(100, 0, 26, 128, 0x3c485e)
		c.each(34, 0, 60, 128, func(i, dx, _ int) { c.Pixels[i] = p.at(float32(min(dx, 59-dx)) / 27) })
		c.slab(26, -9, 76, 18, 0x38445a, 3)
	}
}

func paintLens(c *canvas) {
	c.plating(palette{0x30384a})
	c.disc(64, 64, 62, 0x4c5870, 4)
	c.disc(64, 64, 54, 0x1c1018, -4)
	iris := palette{0xffe0b0, 0xff5030, 0xc01820, 0x400c14}
	c.each(12, 12, 104, 104, func(i, dx, dy int) {
		if r := hypot(float32(dx-52), float32(dy-52)); r < 50 {
			c.Pixels[i] = iris.at(r / 50)
		}
	})
	c.stroke(64, 44, 64, 84, 11, 0x200810, 0)
}

func paintDeck(c *canvas) {
	c.lay(0, 128, bond{width: 64, height: 64, joint: 3, rise: 1, mortar: 0x3a4456, blocks: palette{0x747e90, 0x6c7688}})
	for n := range 4 {
		c.disc(n%2*64, n/2*64, 7, 0x8898b0, 1)
	}
	c.mottle(3, 3, 0.05)
}

func paintCoolant(c *canvas) { c.ripple(3, palette{0x1850b0, 0x2078d8, 0x30a8f0, 0x90e8ff}) }

func paintGlass(c *canvas) {
	c.Fill(RGBA(14, 30, 40, 48))
	c.each(0, 0, 128, 128, func(i, x, y int) {
		if streak := (x + y) % 128; streak > 70 && streak < 88 {
			c.Pixels[i] = RGBA(30, 48, 58, 64)
		}
	})
	c.pipe(-3, 0, 6, 128, darkSteel)
}
