package texture

// A Color is 0xAARRGGBB in sRGB, with red, green and blue already multiplied by alpha.
type Color uint32

// RGB is an opaque colour written as 0xRRGGBB.
func RGB(hex uint32) Color { return Color(hex | 0xff000000) }

// RGBA makes a colour from premultiplied channels, clamping each to 0..255.
func RGBA(r, g, b, a int) Color {
	return Color(min(max(a, 0), 255)<<24 | min(max(r, 0), 255)<<16 | min(max(g, 0), 255)<<8 | min(max(b, 0), 255))
}

// Channels are the premultiplied parts of c, each 0..255.
func (c Color) Channels() (r, g, b, a int) {
	return int(c >> 16 & 0xff), int(c >> 8 & 0xff), int(c & 0xff), int(c >> 24)
}

// Mix is the colour a fraction t (0..1) of the way to d.
func (c Color) Mix(d Color, t float64) Color {
	return c.Lanes().Mix(d.Lanes(), uint64(min(max(t, 0), 1)*256)).Color()
}

// Scale makes c brighter or darker and keeps its alpha.
func (c Color) Scale(s float64) Color {
	r, g, b, a := c.Channels()
	return RGBA(int(float64(r)*s), int(float64(g)*s), int(float64(b)*s), a)
}

// Over lays c on top of a background.
func (c Color) Over(background Color) Color {
	return (c.Lanes() + background.Lanes().Times(uint64(256-c>>24))).Saturated()
}

// Lanes holds a Color's four channels 16 bits apart (from the lowest: blue, red, green, alpha),
// so that one multiplication serves them all.
type Lanes uint64

const laneMask = 0x00ff00ff00ff00ff

// Lanes spreads c out.
func (c Color) Lanes() Lanes { return (Lanes(c) | Lanes(c)<<24) & laneMask }

// Color packs lanes that are each at most 255.
func (l Lanes) Color() Color { return Color(l | l>>24) }

// Saturated packs lanes that are each at most 511, clamping them to 255.
func (l Lanes) Saturated() Color {
	over := l & 0x0100010001000100
	return ((l | (over - over>>8)) & laneMask).Color()
}

// Mix goes weight/256 of the way to m.
func (l Lanes) Mix(m Lanes, weight uint64) Lanes {
	return (l<<8 + (m-l)*Lanes(weight)) >> 8 & laneMask
}

// Times scales every lane by weight/256, which is at most 1.
func (l Lanes) Times(weight uint64) Lanes { return l * Lanes(weight) >> 8 & laneMask }

// Lit multiplies a colour by a light in which 128 leaves it as it is. Lanes reach 511; alpha is 0.
func (l Lanes) Lit(light Lanes) Lanes {
	sum := (l&0xff)*(light&0xff) + (l&0xff0000)*(light>>16&0xff) + (l&0xff00000000)*(light>>32&0xff)
	return sum >> 7 & 0x01ff01ff01ff
}
