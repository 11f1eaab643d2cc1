package texture

const (
	steel     = 0x7f8994
	darkSteel = 0x4a515b
	seam      = 0x2c3036
	rusty     = 0x8a5232
	warning   = 0xd9ac2c
)

// plating covers the canvas with riveted sheets.
func (c *canvas) plating(p palette) {
	c.coat(seam)
	for y := 0; y < c.Height; y += 64 {
		for x := 0; x < c.Width; x += 64 {
			sheet := c.pick(p)
			c.slab(x+1, y+1, 62, 62, sheet, 2.5)
			c.fade(x+1, y+1, 62, 62, seam, 0, 0.16)
			c.rivets(x+9, y+9, 46, 46, sheet)
		}
	}
}

func paintMetal(c *canvas) {
	c.plating(palette{steel, 0x8a929a, 0x788490})
	c.mottle(12, 2, 0.06)
}

func paintRust(c *canvas) {
	c.plating(palette{0x7f7468, 0x75706c})
	c.stain(7, 3, rusty, 0.85)
	c.stain(5, 5, 0x5c3a2a, 0.4)
}

func paintPlate(c *canvas) {
	c.coat(0x3e4248)
	c.slab(1, 1, 126, 126, 0x747a82, 1.5)
	for n := range 36 {
		x, y, lean := 14+n%6*20, 14+n/6*20, (n+n/6)%2*8-4
		c.stroke(x-4, y-lean, x+4, y+lean, 4, 0x7f858c, 1)
	}
	c.stain(3, 3, 0x5f5850, 0.35)
}

func paintGrating(c *canvas) {
	c.coat(0x70767c)
	for n := range 36 {
		c.slab(9+n%6*19, 9+n/6*19, 15, 15, 0x464a51, -1)
	}
	c.stain(3, 3, 0x64503f, 0.3)
}

func paintHazard(c *canvas) {
	c.each(0, 0, 128, 128, func(i, x, y int) {
		phase := float32((x+y)%64) - 31.5
		c.Pixels[i] = blend(RGB(0x38363a), RGB(warning), (max(phase, -phase)-15)/2)
	})
	c.stain(6, 6, 0x6a6254, 0.35)
}

func paintLift(c *canvas) {
	c.stripes(0, 0, 128, 128, warning)
	c.slab(14, 14, 100, 100, darkSteel, 2)
	c.slab(20, 20, 88, 88, steel, 1.5)
	for _, y := range []int{40, 66} {
		c.stroke(38, y+22, 64, y, 10, 0xe6dca8, 0)
		c.stroke(90, y+22, 64, y, 10, 0xe6dca8, 0)
	}
	c.mottle(5, 5, 0.07)
}

func paintPipes(c *canvas) {
	c.coat(0x45484e)
	for _, p := range []struct {
		y, bore, collar int
		hex             uint32
	}{{6, 34, 20, 0x6f8a7e}, {48, 14, 84, 0xa8683c}, {66, 14, 92, 0xa8683c}, {90, 28, 52, steel}} {
		c.pipe(0, p.y, 128, p.bore, p.hex)
		c.slab(p.collar, p.y-2, 10, p.bore+4, uint32(lit(RGB(p.hex), 0.85)), 2)
	}
	c.stain(8, 3, 0x54402f, 0.35)
}

func paintMachine(c *canvas) {
	c.coat(seam)
	c.slab(1, 1, 74, 126, 0x6d8480, 3)
	c.slab(77, 1, 50, 126, 0x77808a, 3)
	for _, x := range []int{22, 54} {
		c.disc(x, 26, 14, darkSteel, 2)
		c.disc(x, 26, 10, 0xe2dcc0, -1)
		c.stroke(x, 26, x+(38-x)/3, 19, 3, 0xb02820, 0)
	}
	c.slats(9, 70, 58, 48, seam, 0x6d8480)
	for n, lamp := range []uint32{0xff5238, 0xffc840, 0x68f070} {
		c.slab(11+19*n, 49, 16, 11, lamp, 1)
	}
	c.slab(84, 8, 36, 112, seam, -3)
	c.pipe(88, 8, 12, 112, 0xb0723e)
	c.pipe(104, 8, 12, 112, steel)
	c.slab(84, 78, 36, 12, darkSteel, 5)
	c.stain(7, 3, 0x463c32, 0.25)
}

func paintScreens(c *canvas) {
	c.coat(0x1e2229)
	for n, ink := range []uint32{0x58e8a0, 0x58c8ff, 0xffb84a, 0x58e8d8} {
		x, y := n%2*64, n/2*64
		c.slab(x+2, y+2, 60, 60, 0x414853, 2)
		c.slab(x+7, y+7, 50, 44, uint32(lit(RGB(ink), 0.26)), -1)
		c.box(x+46, y+54, 8, 3, ink)
		for line := range 4 {
			length := 10 + c.random.IntN(24)
			switch n {
			case 0, 3:
				c.box(x+12, y+12+9*line, length+6, 5, ink)
			case 2:
				c.box(x+13+10*line, y+46-length, 7, length, ink)
			}
		}
	}
	c.eye(96, 29, 21, 0x58c8ff, 0x163442)
}

func paintCeiling(c *canvas) {
	c.lay(0, 128, bond{width: 64, height: 64, joint: 4, rise: 1, mortar: 0x62646a, blocks: palette{0x8e8f90, 0x8a8a88}})
	c.stain(3, 3, 0x77705f, 0.25)
}

func paintLight(c *canvas) {
	c.coat(0x55565a)
	c.slab(6, 6, 116, 116, 0x8c8a84, 2)
	for _, x := range []int{16, 68} {
		c.box(x, 16, 44, 96, 0xf0e6c4)
		c.box(x+8, 22, 28, 84, 0xfffdf0)
	}
}
