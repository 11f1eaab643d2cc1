package texture

// noise returns a smooth repeating field of about -1..1, with the given number of blotches each
// way and two finer octaves. It lasts until the next call.
func (c *canvas) noise(across, down int) []float32 {
	clear(c.field)
	for weight := float32(0.8); weight > 0.15 && max(across, down) <= c.Width; weight *= 0.5 {
		// Each row of the lattice is spread out once; rows of texels then blend two of those.
		rows := make([]float32, down*c.Width)
		knots := make([]float32, across)
		for row := range down {
			for i := range knots {
				knots[i] = weight * (2*c.random.Float32() - 1)
			}
			for x := range c.Width {
				a, b, t := between(x, c.Width, across)
				rows[row*c.Width+x] = knots[a] + (knots[b]-knots[a])*t
			}
		}
		for y := range c.Height {
			a, b, t := between(y, c.Height, down)
			out, upper, lower := c.field[y*c.Width:][:c.Width], rows[a*c.Width:], rows[b*c.Width:]
			for x := range out {
				out[x] += upper[x] + (lower[x]-upper[x])*t
			}
		}
		across, down = across*2+1, down*2+1
	}
	return c.field
}

// between finds the two knots, of those spread evenly along a side, around a texel, and eases from one to the other.
func between(texel, side, knots int) (a, b int, t float32) {
	at := float32(texel*knots) / float32(side)
	a = int(at)
	t = at - float32(a)
	if a+1 < knots {
		b = a + 1
	}
	return a, b, t * t * (3 - 2*t)
}

// clouds coats the canvas with soft patches of a palette.
func (c *canvas) clouds(across, down int, p palette) {
	for i, n := range c.noise(across, down) {
		c.Pixels[i] = p.at(0.5 + 0.55*n)
	}
}

// mottle varies brightness by about the given share.
func (c *canvas) mottle(across, down int, amount float32) {
	for i, n := range c.noise(across, down) {
		c.Pixels[i] = lit(c.Pixels[i], 1+amount*n)
	}
}

// roughen makes the relief uneven.
func (c *canvas) roughen(across, down int, depth float32) {
	for i, n := range c.noise(across, down) {
		c.relief[i] += depth * n
	}
}

// stain lays patches of a colour, at most as thick as cover.
func (c *canvas) stain(across, down int, hex uint32, cover float32) {
	for i, n := range c.noise(across, down) {
		if c.Pixels[i]>>24 == 0xff {
			c.Pixels[i] = blend(c.Pixels[i], RGB(hex), cover*clamp(2.2*n-0.1, 0, 1))
		}
	}
}

// overgrow spreads a growth in patches, first along the cracks. Amount is about -1..1.
func (c *canvas) overgrow(amount float32, p palette) {
	for i, n := range c.noise(5, 4) {
		depth := amount + n - 0.14*c.relief[i]
		if depth > 0 {
			c.Pixels[i] = blend(c.Pixels[i], p.at(depth), 4*depth)
		}
	}
}

// A bond is a way of laying blocks.
type bond struct {
	width, height int // of a block with its joint; width divides the canvas's
	stagger       int // how far every other course is moved along
	uneven        int // how far a joint may stray
	joint         int
	rise          float32
	mortar        uint32
	blocks        palette
}

// lay fills the rows from top to bottom with courses of blocks.
func (c *canvas) lay(top, bottom int, b bond) {
	c.box(0, top, c.Width, bottom-top, b.mortar)
	for course, y := 0, top; y < bottom; course, y = course+1, y+b.height {
		first := course%2*b.stagger + c.random.IntN(2*b.uneven+1) - b.uneven
		for n, x := 1, first; x < first+c.Width; n++ {
			next := first + n*b.width
			if next < first+c.Width {
				next += c.random.IntN(2*b.uneven+1) - b.uneven
			}
			c.slab(x+b.joint/2, y+b.joint/2, next-x-b.joint, min(b.height, bottom-y)-b.joint, c.pick(b.blocks), b.rise)
			x = next
		}
	}
}

// pebbles covers the canvas with irregular stones, across by down of them, rounded over the given width.
func (c *canvas) pebbles(across, down int, round, rise float32, gap uint32, p palette) {
	type stone struct {
		x, y, tilt float32
		color      Color
	}
	stones := make([]stone, across*down)
	for i := range stones {
		stones[i] = stone{0.15 + 0.7*c.random.Float32(), 0.15 + 0.7*c.random.Float32(), c.random.Float32() - 0.5, RGB(c.pick(p))}
	}
	w, h := c.Width/across, c.Height/down
	for cell := range stones {
		column, row := cell%across, cell/across
		var near [9]stone
		for n := range near {
			near[n] = stones[(row+n/3-1+down)%down*across+(column+n%3-1+across)%across]
			near[n].x, near[n].y = (near[n].x+float32(n%3-1))*float32(w), (near[n].y+float32(n/3-1))*float32(h)
		}
		c.each(column*w, row*h, w, h, func(i, dx, dy int) {
			nearest, first, second := 0, float32(1e9), float32(1e9)
			for n := range near {
				x, y := near[n].x-float32(dx), near[n].y-float32(dy)
				if d := x*x + y*y; d < first {
					nearest, first, second = n, d, first
				} else if d < second {
					second = d
				}
			}
			s, in := near[nearest], (sqrt(second)-sqrt(first))/2
			c.Pixels[i] = blend(RGB(gap), s.color, (in-0.5)/1.2)
			dome := 1 - clamp(in/round, 0, 1)
			c.relief[i] = (1 - dome*dome) * (rise + 0.4*s.tilt*(float32(dy)-s.y))
		})
	}
}
