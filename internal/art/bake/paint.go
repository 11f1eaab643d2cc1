package bake

import (
	"cellblock/internal/art"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A Paint is a colour, 0xRRGGBB, with a finish in the bits above. With none it is matt.
type Paint uint32

// The finishes.
const (
	Glossy Paint = 1 << (24 + iota)
	Glowing
)

// Color is the opaque colour, without the finish.
func (p Paint) Color() texture.Color { return texture.RGB(uint32(p) & 0xffffff) }

// RGB is the colour with each channel from 0 to 1.
func (p Paint) RGB() geom.Vec3 {
	return v(float64(p>>16&0xff), float64(p>>8&0xff), float64(p&0xff)).Scale(1.0 / 255)
}

// lit is how the paint looks on a surface in the baker, where X is to the right, Y is into the
// picture and Z is up. The light is a painter's: cool shadows, warm highlights, and a rim that
// lifts the shaded side off a dark wall.
func (p Paint) lit(normal, key, toEye geom.Vec3) texture.Color {
	base, facing := p.RGB(), art.Clamp(normal.Dot(toEye))
	if p&Glowing != 0 {
		return art.Premultiplied(base.Lerp(v(1, 1, 0.92), 0.22*facing*facing), 1)
	}
	sun := normal.Dot(key)
	shadow := v(base.X*(0.14+0.3*base.X), base.Y*(0.14+0.2*base.Y), base.Z*(0.24+0.24*base.Z)+0.03)
	color := shadow.Lerp(base, art.Smooth(-0.4, 0.7, sun))
	color = color.Add(base.Scale(0.12).Add(v(0.10, 0.09, 0.05)).Scale(art.Smooth(0.65, 1, sun)))
	rim := (1 - facing) * (1 - facing) * art.Clamp(0.9*normal.X+0.35*normal.Z)
	color = color.Add(base.Scale(0.45).Add(v(0.16, 0.20, 0.27)).Scale(rim))
	if p&Glossy != 0 {
		glint := art.Smooth(0.86, 1, normal.Dot(key.Add(toEye).Unit()))
		color = color.Add(v(0.42, 0.42, 0.40).Scale(glint * glint))
	}
	return art.Premultiplied(color, 1)
}

// Tint is the colour at an opacity from 0 to 1.
func (p Paint) Tint(opacity float64) texture.Color {
	return art.Premultiplied(p.RGB().Scale(opacity), opacity)
}

func v(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }
