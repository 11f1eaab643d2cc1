package texture

var (
	prisonCream = palette{0xbcac84, 0xb8aa86}
	prisonTeal  = palette{0x348078, 0x327a7a}
)

// The prison's paint is dark up to the shoulder and pale above.
func paintPrison(c *canvas) {
	c.lay(0, 216, bond{width: 32, height: 12, stagger: 16, joint: 1, rise: 0.9, mortar: 0x8e8672, blocks: prisonCream})
	c.lay(216, 252, bond{width: 32, height: 12, stagger: 16, joint: 1, rise: 0.9, mortar: 0x325652, blocks: prisonTeal})
	c.slab(0, 212, c.Width, 5, 0xc47a34, 1)
	c.slab(0, 249, c.Width, 7, 0x434446, 1.5)
	c.stain(c.Width/14, 5, 0x6c6450, 0.3)
}

func paintSign(c *canvas) {
	paintPrison(c)
	c.slab(6, 154, 52, 50, 0x2c3a44, 2)
	c.write(32, 162, 7, "B", 0xf0d890)
}

// A tier is a storey of cells behind a walkway, for the walls above real ones.
func paintTier(c *canvas) {
	c.lay(0, 128, bond{width: 32, height: 16, stagger: 16, joint: 1, rise: 0.9, mortar: 0x8e8672, blocks: prisonCream})
	for n, inside := range []uint32{0x1e2630, 0x8a6430} {
		x := 10 + 64*n
		c.slab(x-3, 21, 50, 96, 0x596068, 1.5)
		c.slab(x, 24, 44, 92, 0x1c2028, -3)
		c.fade(x, 24, 44, 92, inside, 0.2, 1)
		for bar := x + 7; bar < x+40; bar += 9 {
			c.box(bar, 24, 3, 92, 0x727b86)
		}
	}
	c.fade(0, 0, 128, 26, seam, 0.55, 0)
	c.pipe(0, 78, 128, 4, 0xc49a38)
	for x := -1; x < 127; x += 64 {
		c.box(x, 82, 3, 32, darkSteel)
	}
	c.slab(0, 112, 128, 16, 0x348078, 5)
	c.stain(9, 2, 0x5c5444, 0.25)
}

func paintFacade(c *canvas) {
	c.lay(0, 128, bond{width: 16, height: 8, stagger: 8, joint: 1, rise: 1, mortar: 0x6c5a50, blocks: redBricks})
	c.slab(0, 0, 128, 9, 0xb5a484, 3)
	for _, x := range []int{18, 82} {
		c.slab(x-4, 28, 36, 8, 0xb5a484, 2)
		c.slab(x, 36, 28, 44, 0x222a36, -3)
		c.fade(x, 36, 28, 44, 0x4a6078, 0, 0.7)
		for bar := x + 5; bar < x+26; bar += 8 {
			c.box(bar, 36, 2, 44, 0x8a929a)
		}
		c.slab(x-3, 80, 34, 5, 0xb5a484, 3)
		c.fade(x, 85, 28, 26, 0x40302c, 0.4, 0)
	}
	c.stain(3, 3, 0x4e3630, 0.25)
}

// window paints six leaded panes, lit from behind.
func window(panes palette) func(*canvas) {
	return func(c *canvas) {
		c.coat(0x343840)
		for n := range 6 {
			c.slab(9+n%3*38, 5+n/3*62, 33, 56, panes[n%len(panes)], -1)
		}
		c.mottle(5, 5, 0.12)
	}
}

func paintLockers(c *canvas) {
	c.coat(seam)
	for x := 0; x < 128; x += 32 {
		enamel := c.pick(palette{0x62809c, 0x5c7890})
		c.slab(x+1, 2, 30, 120, enamel, 2)
		c.slats(x+6, 12, 20, 26, 0x2e3c4a, enamel)
		c.slab(x+22, 58, 5, 14, 0xc8ccd0, 2)
	}
	c.stain(7, 3, 0x54483c, 0.25)
}

func paintBeams(c *canvas) {
	c.coat(0x6c7684)
	for x := 0; x < 128; x += 16 {
		c.wash(x, 0, 8, 128, 0x484a50, 0.3)
	}
	c.slab(0, -10, 128, 20, 0x454850, 3)
	c.slab(-6, 10, 12, 108, 0x4c5058, 2)
	c.stain(3, 3, 0x5e4c3e, 0.35)
}

// One repeat is two risers. They differ, so that stairs still show bands when each is a pixel high.
func paintSteps(c *canvas) {
	for n, riser := range []uint32{0xa8a498, 0x6c6e74} {
		c.box(0, 16*n, 128, 16, riser)
		c.fade(0, 16*n+4, 128, 7, seam, 0.5, 0)
		c.box(0, 16*n, 128, 4, uint32(lit(RGB(riser), 1.3)))
	}
	c.mottle(6, 1, 0.08)
}

func paintCellDoors(c *canvas) {
	c.lay(0, 80, bond{width: 32, height: 16, stagger: 16, joint: 1, rise: 0.9, mortar: 0x8e8672, blocks: prisonCream})
	c.lay(80, 128, bond{width: 32, height: 16, stagger: 16, joint: 1, rise: 0.9, mortar: 0x325652, blocks: prisonTeal})
	c.slab(0, 74, 128, 6, 0xc47a34, 1)
	for _, x := range []int{14, 78} {
		c.slab(x-3, 27, 42, 101, seam, -1)
		c.slab(x, 30, 36, 98, 0x66727e, 2)
		c.slab(x+8, 42, 20, 20, 0x1c2028, -2)
		c.box(x+13, 42, 2, 20, steel)
		c.box(x+21, 42, 2, 20, steel)
		c.slab(x+8, 86, 20, 9, darkSteel, 1.5)
	}
	c.slab(0, 0, 128, 13, 0x348078, 5)
	c.stain(9, 2, 0x5c5444, 0.3)
}
