package raycaster

import (
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// maxMovingLights is how many moving lights a picture has at most; the nearest count.
const maxMovingLights = 4

func (r *Renderer) chooseLights(lights []level.Light) {
	distance := func(light *level.Light) float64 { return light.At.Sub(r.eye).Len() }
	for _, light := range lights {
		if light.Reach > 0 && r.local(light.At).Z < -light.Reach {
			continue
		}
		if len(r.lights) < maxMovingLights {
			r.lights = append(r.lights, light)
			continue
		}
		for i := range r.lights {
			if distance(&light) < distance(&r.lights[i]) {
				light, r.lights[i] = r.lights[i], light
			}
		}
	}
}

// detailAt is how finely baked the light must be at a depth.
func (r *Renderer) detailAt(depth float64) level.Detail {
	if depth > level.FarDetail || r.Sketch {
		return level.Far
	}
	return level.Near
}

// movingLight is the light that moving lights cast on a point.
func (r *Renderer) movingLight(p geom.Vec3) (sum level.RGB) {
	for i := range r.lights {
		light := &r.lights[i]
		to := light.At.Sub(p)
		if strength := light.Strength(to.Dot(to)); strength > 0 {
			sum = sum.Add(light.Color.Scale(float32(strength)))
		}
	}
	return sum
}

// clearness is the share of a surface, out of 256, that shows through a distance of fog.
func (r *Renderer) clearness(distance float64) uint64 {
	return uint64(int(256 * r.world.Visibility / (r.world.Visibility + distance)))
}

// haze is the colour that fog adds to a surface of some clearness.
func (r *Renderer) haze(clearness uint64) texture.Lanes {
	return (r.world.Fog &^ 0xff000000).Lanes().Times(256 - clearness)
}

// lightOn adds moving lights and a material's own glow to the baked light at a point of the ray.
func (c *column) lightOn(baked texture.Lanes, depth, z, glow float64) texture.Lanes {
	baked = baked.Times(c.brightness)
	if len(c.lights) > 0 {
		if moving := c.movingLight(c.from.Add(c.ray.Scale(depth)).At(z)); moving != (level.RGB{}) {
			baked = (baked + moving.Lanes()).Saturated().Lanes()
		}
	}
	if glow > 0 {
		r, g, b, _ := baked.Color().Channels()
		least := int(glow * level.FullLight)
		baked = texture.RGBA(max(r, least), max(g, least), max(b, least), 0).Lanes()
	}
	return baked
}

// opaque is full alpha, in lanes.
const opaque texture.Lanes = 0xff << 48

// illuminate lights a run of up to 16 texels, with the light changing evenly on its way to next.
func illuminate(colors []texture.Color, texels []texture.Lanes, light, next, haze texture.Lanes) {
	step := (next - light) * texture.Lanes(reciprocals[len(colors)])
	light <<= 8
	for i, texel := range texels[:len(colors)] {
		colors[i] = (texel.Lit(light>>8) + haze).Saturated()
		light += step
	}
}

// reciprocals[n] is 256/n.
var reciprocals = func() (table [17]uint16) {
	for n := 1; n < len(table); n++ {
		table[n] = uint16(256 / n)
	}
	return table
}()

// A shading is all that stands between the texels of a sprite, a model or a pane and the picture.
type shading struct {
	light   texture.Lanes
	added   texture.Lanes // fog and tint, on a solid texel
	opacity uint64        // out of 256
}

// shade works out the shading of something with a style that stands at p.
func (r *Renderer) shade(p geom.Vec3, style Style) shading {
	light, clearness, haze := level.RGB{R: 1, G: 1, B: 1}, uint64(256), texture.Lanes(0)
	if r.world != nil {
		clearness = r.clearness(p.Sub(r.eye).XY().Len() * (1 - 0.7*min(style.Glow, 1))) // what glows cuts through fog
		haze = r.haze(clearness)
		if style.Glow < 1 {
			// Figures get more light than the floor in the dark, so that they always read.
			const least, rest = 0.36, 0.72
			light = r.world.LightAt(p, r.detailAt(r.local(p).Z), r.steady).Add(r.movingLight(p)).Scale(rest).Add(light.Scale(least))
			glow := float32(style.Glow)
			light = level.RGB{R: max(light.R, glow), G: max(light.G, glow), B: max(light.B, glow)}
		}
	}
	if r.stark {
		style.Tint, clearness, haze = starkTint, 256, 0
	}
	opacity := uint64(256 * min(max(1-style.Fade, 0), 1))
	return shading{
		light:   light.Lanes().Times(uint64(256 - style.Tint>>24)).Times(clearness).Times(opacity),
		added:   ((style.Tint &^ 0xff000000).Lanes().Times(clearness) + haze).Times(opacity),
		opacity: opacity,
	}
}

// over lays a shaded texel on a pixel.
func (s *shading) over(texel texture.Lanes, pixel texture.Color) texture.Color {
	alpha := uint64(texel >> 48)
	alpha += alpha >> 7 // 255 becomes 256
	color := (texel.Lit(s.light) + s.added.Times(alpha)).Saturated()
	alpha = alpha * s.opacity >> 8
	if alpha == 256 {
		return color | 0xff000000
	}
	return (color.Lanes() + texture.Lanes(alpha)<<48 + pixel.Lanes().Times(256-alpha)).Saturated()
}
