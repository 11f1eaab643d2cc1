package texture

var (
	redBricks  = palette{0xa5533a, 0x9a4a36, 0xb26444, 0x8a4637, 0xa85c45, 0x7f4a40}
	greyStones = palette{0x8f9198, 0x85898f, 0x9c9992, 0x7b808b, 0x948e85}
	mosses     = palette{0x4c5e3a, 0x56703c, 0x6a8444}
)

func paintBrick(c *canvas) {
	c.lay(0, 128, bond{width: 32, height: 16, stagger: 16, joint: 2, rise: 1.8, mortar: 0x6c5a50, blocks: redBricks})
	c.roughen(16, 16, 0.6)
	c.stain(3, 3, 0x4e3630, 0.25)
}

func paintStone(c *canvas) {
	c.lay(0, 128, bond{width: 64, height: 32, stagger: 32, uneven: 9, joint: 2, rise: 3, mortar: 0x47474d, blocks: greyStones})
	c.roughen(9, 11, 1.6)
	c.stain(5, 3, 0x635f58, 0.35)
}

func paintSandstone(c *canvas) {
	c.lay(0, 128, bond{width: 32, height: 16, stagger: 16, uneven: 6, joint: 1, rise: 1.8, mortar: 0x6f5b46,
		blocks: palette{0xb79e76, 0xab9068, 0xc0aa84, 0xa48b6c, 0xb4956b}})
	c.roughen(14, 18, 0.9)
	c.stain(7, 2, 0x76654f, 0.35)
}

func paintSlate(c *canvas) {
	c.lay(0, 128, bond{width: 64, height: 16, stagger: 32, uneven: 14, joint: 2, rise: 2.2, mortar: 0x343946,
		blocks: palette{0x66738c, 0x5c687e, 0x737e92, 0x606a78, 0x6b6d86}})
	c.roughen(4, 18, 1.2)
}

func paintRubble(c *canvas) {
	c.pebbles(4, 4, 7, 5, 0x4a433c, palette{0x948670, 0x85807a, 0xa08e72, 0x7c7368, 0x8f7a66})
	c.roughen(12, 12, 1.1)
}

func paintMoss(c *canvas) {
	c.lay(0, 128, bond{width: 32, height: 16, stagger: 16, uneven: 6, joint: 2, rise: 2.2, mortar: 0x39402f,
		blocks: palette{0x848a7e, 0x777f76, 0x8e8e7c, 0x6f7872}})
	c.roughen(16, 16, 1)
	c.overgrow(0.22, mosses)
}

func paintConcrete(c *canvas) {
	c.lay(0, 128, bond{width: 64, height: 32, joint: 1, rise: 1.5, mortar: 0x5c5b59, blocks: palette{0x989690, 0x8f8f8c, 0x9b968d}})
	for n := range 16 {
		x, y := 16+n%4*32, 16+n/4*32
		c.fade(x-1, y, 2, 6+c.random.IntN(9), 0x6a5d50, 0.5, 0)
		c.disc(x, y, 1.6, 0x62605c, -1)
	}
	c.stain(10, 2, 0x686660, 0.35)
	c.mottle(8, 8, 0.05)
}

// Plaster has fallen away here and there, showing the brick.
func paintPlaster(c *canvas) {
	c.lay(0, 128, bond{width: 16, height: 8, stagger: 8, joint: 1, rise: 1, mortar: 0x7a685a, blocks: redBricks})
	for i, n := range c.noise(3, 4) {
		whole := clamp((0.45-n)*16, 0, 1)
		c.Pixels[i] = blend(c.Pixels[i], lit(RGB(0xaca088), 1-0.07*n), whole)
		c.relief[i] += (2.2 - c.relief[i]) * whole
	}
	c.stain(7, 2, 0x8a7c62, 0.3)
}

func paintTile(c *canvas) {
	c.lay(0, 128, bond{width: 32, height: 32, joint: 2, rise: 1.4, mortar: 0x667572, blocks: palette{0xa5bab6, 0x9cb3b2, 0xaebdb4, 0x8fadad}})
	c.stain(3, 3, 0x7d8468, 0.3)
}

func paintWood(c *canvas) {
	c.coat(0x3d2a1c)
	for x := 0; x < 128; x += 32 {
		end := c.random.IntN(128)
		c.slab(x+1, end, 30, 126, c.pick(palette{0x94683f, 0x875c38, 0x9f7448}), 2)
		c.rivets(x+8, end-9, 16, 16, 0x55483f)
	}
	c.mottle(22, 2, 0.16)
}

// A crate is a metre each way, so they stack.
func paintCrate(c *canvas) {
	c.coat(0x33241a)
	for n := range 4 {
		x, y := n%2*64, n/2*64
		timber := c.pick(palette{0xb58a50, 0xaa8350})
		for board := range 4 {
			c.slab(x+2, y+8+12*board, 60, 12, c.pick(palette{0x866038, 0x7c5934}), 0.8)
		}
		c.stroke(x+8, y+8+48*(n%2), x+56, y+56-48*(n%2), 9, timber, 2)
		c.each(x+1, y+1, 62, 62, func(i, dx, dy int) {
			if in := min(dx, dy, 61-dx, 61-dy); in < 9 {
				c.Pixels[i], c.relief[i] = RGB(timber), float32(min(in+2, 4))
			}
		})
		c.rivets(x+6, y+6, 52, 52, 0x5e554e)
	}
	c.mottle(5, 20, 0.1)
}

// The emblem is the machines' eye, on a banner.
func paintEmblem(c *canvas) {
	const cloth, gold = 0x9c2a2a, 0xe0b552
	c.lay(0, 256, bond{width: 64, height: 32, stagger: 32, joint: 2, rise: 3, mortar: 0x47474d, blocks: greyStones})
	c.roughen(9, 20, 1.4)
	c.each(18, 72, 92, 156, func(i, dx, dy int) {
		side := min(dx, 91-dx)
		if in := min(side, 128+side*3/5-dy); in >= 0 {
			c.Pixels[i], c.relief[i] = lit(RGB(cloth), 0.9+0.012*float32(max(dx%30, 30-dx%30)-15)), 5
			if in >= 4 && in < 8 {
				c.Pixels[i] = RGB(gold)
			}
		}
	})
	c.pipe(10, 66, 108, 8, 0x8c7648)
	c.eye(64, 138, 34, gold, 0x3a1416)
}

// eye paints the machines' mark, reaching size to each side.
func (c *canvas) eye(x, y int, size float32, hex, dark uint32) {
	r := int(size)
	c.each(x-r, y-r, 2*r, 2*r, func(i, dx, dy int) {
		px, py := float32(dx-r)+0.5, float32(dy-r)+0.5
		c.Pixels[i] = blend(c.Pixels[i], RGB(hex), 1.16*size-hypot(px, max(py, -py)+0.56*size))
	})
	c.disc(x, y, 0.44*size, dark, 0)
	c.disc(x, y, 0.18*size, hex, 0)
}

func paintXOR(c *canvas) {
	shades := palette{0x252a5c, 0x5c4a9c, 0xb0609c, 0xf0b484}
	c.each(0, 0, 128, 128, func(i, x, y int) { c.Pixels[i] = shades.at(float32(x^y) / 127) })
}
