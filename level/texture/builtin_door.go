package texture

// doorLeaf paints what all doors share: a frame, a kick plate, and a handle on the closing side.
func (c *canvas) doorLeaf(frame, face uint32) {
	c.coat(seam)
	c.slab(1, 1, 126, 126, frame, 3)
	c.slab(12, 10, 104, 92, face, -2)
	c.fade(12, 10, 104, 92, seam, 0, 0.2)
	c.stripes(4, 108, 120, 16, warning)
	c.slab(102, 58, 9, 26, 0xd4d6d2, 4)
}

func paintDoor(c *canvas) {
	c.doorLeaf(0x8d979c, 0x688a8c)
	c.slab(34, 20, 60, 28, 0xa4acae, 3)
	c.slab(39, 24, 50, 20, 0x22343f, -2)
	c.stroke(52, 41, 64, 27, 5, 0x547484, 0)
	c.slats(34, 66, 60, 28, 0x34464a, 0x7a989a)
	c.stain(9, 2, 0x5a5044, 0.25)
}

// lockedDoor paints a door in the colour of its key.
func lockedDoor(hex uint32) func(*canvas) {
	return func(c *canvas) {
		c.doorLeaf(0x737a84, hex)
		c.stripes(4, 108, 120, 16, hex)
		c.disc(62, 54, 29, 0xdcdcd4, 3)
		c.disc(62, 45, 10, seam, 0)
		c.box(56, 50, 12, 23, seam)
		c.mottle(9, 2, 0.06)
	}
}

func paintExitDoor(c *canvas) {
	const ink = 0xe4ffe8
	c.doorLeaf(0x737a84, 0x1f9a52)
	c.write(64, 20, 6, "EXIT", ink)
	c.stroke(44, 86, 62, 68, 9, ink, 0)
	c.stroke(80, 86, 62, 68, 9, ink, 0)
}

// A door runs in the slot down the middle of its jamb.
func paintJamb(c *canvas) {
	c.coat(darkSteel)
	for _, x := range []int{2, 74} {
		c.slab(x, 1, 52, 126, 0x737c86, 3)
		c.rivets(x+10, 32, 32, 64, steel)
	}
	c.box(58, 0, 12, 128, seam)
	c.mottle(10, 2, 0.08)
}

func paintBars(c *canvas) {
	for x := 13; x < 128; x += 32 {
		c.pipe(x, 0, 6, 128, 0x69717c)
	}
	c.pipe(0, 0, 128, 5, 0x59606a)
	c.pipe(0, 123, 128, 5, 0x59606a)
	c.stain(4, 4, rusty, 0.35)
}

func paintRailing(c *canvas) {
	for _, x := range []int{30, 94} {
		c.pipe(x, 0, 5, 64, 0x59606a)
	}
	c.pipe(0, 34, 128, 4, 0x59606a)
	c.pipe(0, 0, 128, 6, 0xc89a2c)
}

func paintFence(c *canvas) {
	c.each(0, 0, 128, 128, func(i, x, y int) {
		if (x+y)%32 < 2 || (x-y+128)%32 < 2 {
			c.Pixels[i] = RGB(0x9aa2a8)
		}
	})
	c.pipe(-3, 0, 6, 128, steel)
	c.pipe(0, 0, 128, 5, steel)
}
