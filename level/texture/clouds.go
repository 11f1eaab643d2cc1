package texture

import "sync"

// Clouds is a repeating layer of cloud: its thickness is in the blue channel, and how lit it is in the red.
func Clouds() *Texture { return clouds() }

var clouds = sync.OnceValue(func() *Texture {
	c := newCanvas(128, 128, "clouds")
	thickness := append([]float32(nil), c.noise(4, 4)...)
	for i, wisps := range c.noise(27, 27) {
		thickness[i] += 0.13 * wisps
	}
	c.each(0, 0, c.Width, c.Height, func(i, x, y int) {
		t := thickness[i]
		c.Pixels[i] = RGBA(int(205+220*(t-thickness[c.index(x+2, y+2)])-130*t), 0, int(128+120*t), 255)
	})
	return New(c.Image)
})
