package art

import (
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A paint is a colour, 0xRRGGBB, with a finish in the bits above. With none it is matt.
type paint uint32

const (
	glossy paint = 1 << (24 + iota)
	glowing
)

// The paints that many things share.
const (
	soot     paint = 0x1c1d24
	rubber   paint = 0x30323c
	gunmetal       = 0x4a5060 | glossy
	steel          = 0x8d97a8 | glossy
	chrome         = 0xc8d2e0 | glossy
	enamel         = 0xf0f2f4 | glossy
	brass          = 0xf0b830 | glossy
	signal         = 0xe82418 | glossy
	olive          = 0x62803a | glossy
	walnut         = 0xa0582a | glossy
	skin     paint = 0xe09a68
	jumpsuit paint = 0xff7a14

	redLight   = 0xff3020 | glowing
	amberLight = 0xffb020 | glowing
	greenLight = 0x40ff70 | glowing
	cyanLight  = 0x60f0ff | glowing
	pinkLight  = 0xff50e0 | glowing
	whiteLight = 0xfff8e0 | glowing
)

func (p paint) color() texture.Color { return texture.RGB(uint32(p) & 0xffffff) }

// rgb is the colour with each channel from 0 to 1.
func (p paint) rgb() geom.Vec3 {
	return v(float64(p>>16&0xff), float64(p>>8&0xff), float64(p&0xff)).Scale(1.0 / 255)
}

// lit is how the paint looks on a surface in the kiln, where X is to the right, Y is into the
// picture and Z is up. The light is a painter's: cool shadows, warm highlights, and a rim that
// lifts the shaded side off a dark wall.
func (p paint) lit(normal, key, toEye geom.Vec3) texture.Color {
	base, facing := p.rgb(), clamp(normal.Dot(toEye))
	if p&glowing != 0 {
		return premultiplied(base.Lerp(v(1, 1, 0.92), 0.22*facing*facing), 1)
	}
	sun := normal.Dot(key)
	shadow := v(base.X*(0.14+0.3*base.X), base.Y*(0.14+0.2*base.Y), base.Z*(0.24+0.24*base.Z)+0.03)
	color := shadow.Lerp(base, smooth(-0.4, 0.7, sun))
	color = color.Add(base.Scale(0.12).Add(v(0.10, 0.09, 0.05)).Scale(smooth(0.65, 1, sun)))
	rim := (1 - facing) * (1 - facing) * clamp(0.9*normal.X+0.35*normal.Z)
	color = color.Add(base.Scale(0.45).Add(v(0.16, 0.20, 0.27)).Scale(rim))
	if p&glossy != 0 {
		glint := smooth(0.86, 1, normal.Dot(key.Add(toEye).Unit()))
		color = color.Add(v(0.42, 0.42, 0.40).Scale(glint * glint))
	}
	return premultiplied(color, 1)
}

// premultiplied makes a colour of channels from 0 to 1. Colour beyond the alpha adds light.
func premultiplied(rgb geom.Vec3, alpha float64) texture.Color {
	return texture.RGBA(int(rgb.X*255), int(rgb.Y*255), int(rgb.Z*255), int(alpha*255))
}

func v(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func clamp(x float64) float64 { return min(max(x, 0), 1) }

// smooth eases from 0 to 1 as x goes from one value to another.
func smooth(from, to, x float64) float64 {
	t := clamp((x - from) / (to - from))
	return t * t * (3 - 2*t)
}
