package raycaster

import (
	"math"

	"cellblock/level"
	"cellblock/level/texture"
)

// lightStride is about how far apart, in metres, light is looked up. Between, it is blended.
const lightStride = 0.6

// strideFor is how many pixels may pass between two lookups of light, as a shift: 2 to 16.
func (r *Renderer) strideFor(metresPerPixel float64) (shift uint) {
	if r.Hurry {
		metresPerPixel /= 2
	}
	for shift = 1; shift < 4 && metresPerPixel*float64(int(2)<<shift) < lightStride; {
		shift++
	}
	return shift
}

// drawFlat draws a span of a floor or a ceiling.
func (c *column) drawFlat(s span, z float64, material *texture.Material, baked *level.Lightmap) {
	if material == nil {
		c.drawPlain(s)
		return
	}
	drop := math.Abs(z - c.eye.Z)
	first, end := s.centres()
	depths := c.depths[first:end]
	for y, unit := range c.rowDepth[first:end] {
		depths[y] = float32(drop * unit)
	}
	c.blendBetween(s, func(first, end int) { c.shadeFlat(first, end, z, material, baked) })
}

func (c *column) shadeFlat(y, end int, z float64, material *texture.Material, baked *level.Lightmap) {
	drop := math.Abs(z - c.eye.Z)
	// A pixel that is only partly covered may have its centre beyond the sector.
	depthAt := func(y int) float64 { return within(drop*c.rowDepth[min(y, c.height-1)], 0, c.far) }
	lightAt := func(y int) (light texture.Lanes, clearness uint64) {
		depth := depthAt(y)
		clearness = c.clearness(depth * c.stretch)
		return c.lightOn(baked.At(c.from.Add(c.ray.Scale(depth))), depth, z, material.Glow).Times(clearness), clearness
	}

	// North is up the texture on a floor. A ceiling is seen from the other side.
	perU, perV := 1/material.Width, math.Copysign(1/material.Height, z-c.eye.Z)
	east, north := material.Scrolled(c.world.Time)
	u, v, frame := texture.At((c.from.X-east)*perU), texture.At((c.from.Y-north)*perV), material.Frame(c.world.Time)
	du, dv := int64(c.ray.X*perU*drop*(1<<32)), int64(c.ray.Y*perV*drop*(1<<32))
	// What a pixel covers across the view grows with depth, and along it with depth squared.
	acrossU, acrossV := math.Abs(c.right.X*perU)/c.focal, math.Abs(c.right.Y*perV)/c.focal
	along := 1 / (drop * c.focal)
	alongU, alongV := math.Abs(c.ray.X*perU)*along, math.Abs(c.ray.Y*perV)*along

	light, clearness := lightAt(y)
	for y < end {
		depth := depthAt(y)
		shift := c.strideFor(depth * depth * along / 3)
		stop := min((y>>shift+1)<<shift, end)
		nextLight, nextClearness := light, clearness
		if stop < end || stop > y+1 {
			nextLight, nextClearness = lightAt(stop)
		}
		depth = depthAt((y + stop) / 2)
		texels := c.filter(frame, footprint(depth*acrossU, depth*depth*alongU), footprint(depth*acrossV, depth*depth*alongV))
		haze := c.haze((clearness+nextClearness)/2) | opaque
		texels.Line(c.strip.texels[y:stop], u, v, du, dv, c.rowSteps[y:stop])
		illuminate(c.colors[y:stop], c.strip.texels[y:stop], light, nextLight, haze)
		y, light, clearness = stop, nextLight, nextClearness
	}
}

// footprint is the width of filter for a pixel whose two sides each move this far in a texture.
// The long side is slighted a little: a sharp floor is worth a trace of shimmer.
func footprint(across, along float64) float32 {
	along *= 0.8
	if along > across {
		return float32(along + across/4)
	}
	return float32(across + along/4)
}

// within clamps faster than min and max do, which must mind NaN and the sign of zero.
func within(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
