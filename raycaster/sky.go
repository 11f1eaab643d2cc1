package raycaster

import (
	"math"
	"math/rand/v2"
	"sync"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A sky is a level's sky, with its colours worked out.
type sky struct {
	setting               level.Sky
	toSun                 geom.Vec3
	zenith, horizon, sun  texture.Lanes
	cloudLit, cloudShaded texture.Lanes
	clouds                *texture.Texture
}

func (s *sky) prepare(setting *level.Sky) {
	if s.setting == *setting {
		return
	}
	light := setting.Sun
	strongest := max(light.R, light.G, light.B, 0.6)
	sun := texture.RGBA(int(255*light.R/strongest), int(255*light.G/strongest), int(255*light.B/strongest), 255)
	*s = sky{
		setting: *setting, toSun: setting.ToSun(),
		zenith: setting.Zenith.Lanes(), horizon: setting.Horizon.Lanes(), sun: sun.Lanes() &^ opaque,
		cloudLit:    setting.Horizon.Scale(1.2).Mix(sun, 0.5*float64(min(light.R+light.G, 1))*luminance(setting.Horizon)).Lanes(),
		cloudShaded: setting.Zenith.Mix(setting.Horizon, 0.45).Scale(0.92).Lanes(),
	}
	if setting.Clouds > 0 {
		s.clouds = texture.Clouds()
	}
}

func luminance(c texture.Color) float64 {
	r, g, b, _ := c.Channels()
	return float64(2*r+5*g+b) / (8 * 255)
}

// drawSky draws a gradient, the sun, and a layer of cloud in perspective. It all depends on
// direction alone, so the sky stays put as the player walks.
func (c *column) drawSky(s span) {
	if s.top >= s.bottom {
		return
	}
	if c.sky.setting.Image != nil {
		c.drawSkyImage(s)
		return
	}
	c.setDepth(s, farthest)
	c.blendBetween(s, c.paintSky)
}

func (c *column) paintSky(first, end int) {
	const cloudScale, cloudDip = 0.34, 0.22 // repeats overhead; how the layer curves down to the horizon
	sky, heading := &c.sky, c.ray.Scale(1/c.stretch)
	facing, perRow := heading.Dot(sky.toSun.XY()), 1/(c.focal*c.stretch)
	threshold := int(190 - 170*sky.setting.Clouds)

	for y := first; y < end; y++ {
		slope := within((c.horizon-float64(y)-0.5)*perRow, 0, 100)
		color := sky.horizon.Mix(sky.zenith, uint64(int(256*within(1.7*slope/(slope+0.5), 0, 1))))
		halo, disc := 0.0, 0.0
		if cos := facing + slope*sky.toSun.Z; cos > 0 && sky.sun != 0 {
			near := cos * cos / (1 + slope*slope)
			halo, disc = near*0.025/(1.05-near), within((near-0.9978)*900, 0, 1)
		}
		if sky.clouds != nil {
			far := 1 / (slope + cloudDip)
			size := float32(cloudScale * far * far * perRow * 0.7)
			texel := sky.clouds.Level(size, size).Sample(texture.At(heading.X*far*cloudScale), texture.At(heading.Y*far*cloudScale))
			cover := min(max(int(texel&0xff)-threshold, 0)*4, 236, int(slope*2400))
			color = color.Mix(sky.cloudShaded.Mix(sky.cloudLit, uint64(texel>>16&0xff)), uint64(cover))
			disc *= 1 - float64(cover)/300
		}
		if halo > 0 {
			color = (color + sky.sun.Times(uint64(int(256*halo)))).Saturated().Lanes()
			color = color.Mix(texture.RGB(0xfffcf0).Lanes(), uint64(int(256*disc)))
		}
		c.colors[y] = color.Color() | 0xff000000
	}
}

// drawSkyImage wraps an image round the viewer. Above it, its top row fades to its own mean colour.
func (c *column) drawSkyImage(s span) {
	// The image spans this much slope, of which this share lies above the horizon.
	const tall, above = 0.8, 100.0 / 128
	image, perRow := c.sky.setting.Image, 1/(c.focal*tall)
	repeats := max(math.Round(2*math.Pi/tall*float64(image.Original.Y)/float64(image.Original.X)), 1)
	texels := image.Filter(float32(repeats/(2*math.Pi*c.focal)), float32(perRow))
	_, inset := texels.Inset()
	top := c.horizon - above/perRow // the image's upper edge, in rows

	others := c.saveEnds(s)
	first, end := s.pixels()
	start, stop := centres(top+inset/perRow, top+(1-inset)/perRow, end)
	start, stop = max(start, first), max(stop, first)
	u := texture.At(-c.ray.Angle() / (2 * math.Pi) * repeats)
	texels.Column(c.strip.texels[start:stop], u, texture.At((float64(start)+0.5-top)*perRow), texture.At(perRow))
	if start > first {
		edge := image.Level(0, 0).Sample(u, texture.At(inset))
		mean := image.Level(1, 0).Sample(u, texture.At(inset))
		for y := first; y < start; y++ {
			c.strip.texels[y] = edge.Mix(mean, uint64(int(256*within((top-float64(y))*perRow*8, 0, 1))))
		}
	}
	for y := stop; y < end; y++ {
		c.strip.texels[y] = image.Level(1, 0).Sample(u, texture.At(1-inset))
	}
	for y := first; y < end; y++ {
		c.colors[y] = c.strip.texels[y].Color() | 0xff000000
	}
	c.shareEnds(s, others)
	c.setDepth(s, farthest)
}

// stars are directions whose length is their brightness.
var stars = sync.OnceValue(func() (all [260]geom.Vec3) {
	random := rand.New(rand.NewPCG(5, 11))
	for i := range all {
		rise := 0.08 + 0.8*random.Float64()
		direction := geom.Heading(2 * math.Pi * random.Float64()).Scale(math.Sqrt(1 - rise*rise)).At(rise)
		all[i] = direction.Scale(0.2 + 0.8*math.Pow(random.Float64(), 3))
	}
	return all
})

// drawStars spreads each star over four pixels, so that it glides rather than hops.
func (r *Renderer) drawStars() {
	for _, star := range stars() {
		local := r.turn(star)
		if local.Z <= 0.01 {
			continue
		}
		x, y := r.screen(local)
		left, right := centres(x-1, x+1, r.width)
		top, bottom := centres(y-1, y+1, r.height)
		for col := left; col < right; col++ {
			for row := top; row < bottom; row++ {
				if at := col*r.height + row; r.depths[at] == farthest {
					share := (1 - math.Abs(float64(col)+0.5-x)) * (1 - math.Abs(float64(row)+0.5-y))
					r.colors[at] = r.colors[at].Mix(texture.RGB(0xf0f4ff), math.Sqrt(share)*star.Len())
				}
			}
		}
	}
}
