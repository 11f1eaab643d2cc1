package texture

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
)

// A canvas is a material being painted: a colour and a relief for each texel, both repeating.
// Lengths are in texels, from the top left. Once it is painted, emboss turns relief into shade.
type canvas struct {
	*Image
	relief []float32
	field  []float32 // reused by noise
	random *rand.Rand
}

// A palette is colours, as 0xRRGGBB, to choose among or to blend through.
type palette []uint32

// newCanvas starts transparent. Its sides are powers of two, and its seed fixes every random choice.
func newCanvas(width, height int, seed string) *canvas {
	hash := fnv.New64a()
	hash.Write([]byte(seed))
	n := width * height
	return &canvas{NewImage(width, height), make([]float32, n), make([]float32, n), rand.New(rand.NewPCG(hash.Sum64(), 1))}
}

func (c *canvas) index(x, y int) int { return y&(c.Height-1)*c.Width + x&(c.Width-1) }

// pick takes one of a palette's colours, a little lighter or darker.
func (c *canvas) pick(p palette) uint32 {
	return uint32(RGB(p[c.random.IntN(len(p))]).Scale(0.92 + 0.16*c.random.Float64()))
}

// at blends through a palette as t goes from 0 to 1.
func (p palette) at(t float32) Color {
	t = min(max(t, 0), 0.9999) * float32(len(p)-1)
	return blend(RGB(p[int(t)]), RGB(p[int(t)+1]), t-float32(int(t)))
}

func blend(a, b Color, t float32) Color {
	switch {
	case t <= 0:
		return a
	case t >= 1:
		return b
	}
	return a.Lanes().Mix(b.Lanes(), uint64(t*256)).Color()
}

// lit multiplies a colour by 0..2, keeping its alpha.
func lit(c Color, by float32) Color {
	weight := Lanes(min(max(int(by*128), 0), 256))
	return (c.Lanes() * weight >> 7 & 0x01ff01ff01ff).Saturated() | c&0xff000000
}

// each visits a rectangle, giving the index of each texel and its position in the rectangle.
func (c *canvas) each(x, y, w, h int, visit func(i, dx, dy int)) {
	for dy := range h {
		for dx := range w {
			visit(c.index(x+dx, y+dy), dx, dy)
		}
	}
}

// coat paints the whole canvas.
func (c *canvas) coat(hex uint32) { c.Fill(RGB(hex)) }

// box paints a rectangle and leaves its relief alone.
func (c *canvas) box(x, y, w, h int, hex uint32) { c.wash(x, y, w, h, hex, 1) }

// wash paints a rectangle thinly.
func (c *canvas) wash(x, y, w, h int, hex uint32, cover float32) {
	c.each(x, y, w, h, func(i, _, _ int) { c.Pixels[i] = blend(c.Pixels[i], RGB(hex), cover) })
}

// fade washes a rectangle with a cover that changes from its top to its bottom.
func (c *canvas) fade(x, y, w, h int, hex uint32, top, bottom float32) {
	for dy := range h {
		c.wash(x, y+dy, w, 1, hex, top+(bottom-top)*float32(dy)/float32(h))
	}
}

// slab paints a rectangle that stands out, or sinks in if rise is negative, behind a bevel.
func (c *canvas) slab(x, y, w, h int, hex uint32, rise float32) {
	const bevel = 3
	base := c.relief[c.index(x+w/2, y+h/2)]
	c.each(x, y, w, h, func(i, dx, dy int) {
		in := min(dy+1, h-dy, bevel)
		if w < c.Width {
			in = min(in, dx+1, w-dx)
		}
		c.Pixels[i], c.relief[i] = RGB(hex), base+rise*float32(in)/bevel
	})
}

// disc paints a circle with a soft edge, domed by rise.
func (c *canvas) disc(x, y int, radius float32, hex uint32, rise float32) {
	r := int(radius) + 1
	c.each(x-r, y-r, 2*r, 2*r, func(i, dx, dy int) {
		in := radius - hypot(float32(dx-r)+0.5, float32(dy-r)+0.5)
		c.Pixels[i] = blend(c.Pixels[i], RGB(hex), in+0.5)
		c.relief[i] += rise * min(max(in/2, 0), 1)
	})
}

// stroke paints a line with round ends, standing out by rise.
func (c *canvas) stroke(x0, y0, x1, y1 int, width float32, hex uint32, rise float32) {
	margin := int(width/2) + 1
	left, top := min(x0, x1)-margin, min(y0, y1)-margin
	ux, uy := float32(x1-x0), float32(y1-y0)
	scale := 1 / max(ux*ux+uy*uy, 1)
	c.each(left, top, max(x0, x1)+margin-left, max(y0, y1)+margin-top, func(i, dx, dy int) {
		px, py := float32(left+dx-x0)+0.5, float32(top+dy-y0)+0.5
		t := min(max((px*ux+py*uy)*scale, 0), 1)
		if in := width/2 - hypot(px-t*ux, py-t*uy); in > -0.5 {
			c.Pixels[i] = blend(c.Pixels[i], RGB(hex), in+0.5)
			c.relief[i] += rise * min(max(in/2, 0), 1)
		}
	})
}

// pipe paints a shining cylinder along the longer side of a rectangle.
func (c *canvas) pipe(x, y, w, h int, hex uint32) {
	side := float32(min(w, h))
	c.each(x, y, w, h, func(i, dx, dy int) {
		across := dy
		if h > w {
			across = dx
		}
		t := (float32(across)+0.5)/side - 0.36
		c.Pixels[i], c.relief[i] = lit(RGB(hex), max(1.3-2.6*t*t-0.45*max(t, -t), 0.45)), side/3
	})
}

// rivets puts one in each corner of a rectangle.
func (c *canvas) rivets(x, y, w, h int, hex uint32) {
	for corner := range 4 {
		c.disc(x+corner%2*w, y+corner/2*h, 2.5, hex, 2)
	}
}

// stripes paints a rectangle with slanting warning stripes.
func (c *canvas) stripes(x, y, w, h int, hex uint32) {
	c.each(x, y, w, h, func(i, dx, dy int) {
		phase := float32((x+dx+y+dy)%32) - 15.5
		c.Pixels[i] = blend(RGB(0x2b2a2c), RGB(hex), (max(phase, -phase)-7)/2)
	})
}

// slats paints a sunken vent.
func (c *canvas) slats(x, y, w, h int, behind, hex uint32) {
	c.slab(x, y, w, h, behind, -2)
	for top := y + 3; top+4 < y+h; top += 8 {
		c.slab(x+2, top, w-4, 4, hex, 1.5)
	}
}

// glyphs are three dots wide and five high: one octal digit to a row.
var glyphs = map[rune]int{
	'B': 0o65656, 'E': 0o74647, 'I': 0o72227, 'T': 0o72222, 'X': 0o55255,
}

// write stencils text, centred on x, in dots of the given size.
func (c *canvas) write(x, y, dot int, text string, hex uint32) {
	x -= (4*len(text) - 1) * dot / 2
	for n, letter := range text {
		for bit := range 15 {
			if glyphs[letter]>>(14-bit)&1 == 1 {
				c.box(x+(4*n+bit%3)*dot, y+bit/3*dot, dot, dot, hex)
			}
		}
	}
}

// emboss lights the relief from above and a little to the left, with short shadows.
func (c *canvas) emboss() *Image {
	row := func(y int) []float32 { return c.relief[c.index(0, y):][:c.Width] }
	for y := range c.Height {
		high, above, own, below, pixels := row(y-3), row(y-1), row(y), row(y+1), c.Pixels[y*c.Width:][:c.Width]
		for x := range pixels {
			left, right := (x-1)&(c.Width-1), (x+1)&(c.Width-1)
			slope := below[x] - above[x] + 0.5*(own[right]-own[left])
			shadow := clamp((high[left]-own[x]-1)*0.1, 0, 0.25)
			pixels[x] = lit(pixels[x], clamp(1.12+0.17*slope, 0.62, 1.52)-shadow)
		}
	}
	return c.Image
}

// clamp is several times quicker than min and max, which must allow for NaN.
func clamp(v, low, high float32) float32 {
	switch {
	case v < low:
		return low
	case v > high:
		return high
	}
	return v
}

func hypot(x, y float32) float32 { return sqrt(x*x + y*y) }

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
