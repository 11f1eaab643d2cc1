package format

import (
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A lamp is a light whose height may depend on the room that it ends up in.
type lamp struct {
	at     geom.Vec2
	height float64 // above the floor; 0 hangs it below the ceiling
	color  level.RGB
	reach  float64
}

// lampOf is the light of a kind of thing at strength 1, and whether it shines unasked.
func lampOf(kind level.Kind) (lamp, bool) {
	switch kind {
	case level.LampPost:
		return lamp{height: 2.9, color: lightOf(0xffe8c0), reach: 10}, true
	case level.Brazier:
		return lamp{height: 1.4, color: lightOf(0xffa050), reach: 8}, true
	default:
		return lamp{color: lightOf(0xffe4b8), reach: 9}, kind == level.Lamp
	}
}

func lightOf(c texture.Color) level.RGB {
	r, g, b, _ := c.Channels()
	return level.RGB{R: float32(r), G: float32(g), B: float32(b)}.Scale(1.0 / 255)
}

func grey(light float64) level.RGB { return level.RGB{R: 1, G: 1, B: 1}.Scale(float32(light)) }

// daylight is the bluish light of the sky, in the shade.
func daylight() level.RGB { return level.RGB{R: 0.74, G: 0.78, B: 0.88} }

const sunColor, sunStrength = 0xfff0d0, 0.75

func sunnyDay() level.Sky {
	return level.Sky{
		Zenith: texture.RGB(0x3468b8), Horizon: texture.RGB(0xb8d0e0), Clouds: 0.35,
		Sun: lightOf(sunColor).Scale(sunStrength), SunAngle: 235 * degree, SunHeight: 50 * degree,
	}
}

func (c *compiler) hangLamps() {
	for _, l := range c.lamps {
		if r := c.at(spotAt(l.at)).room; r != nil {
			z := max(r.Ceiling-0.6, (r.Floor+r.Ceiling)/2)
			if l.height != 0 {
				z = min(r.Floor+l.height, r.Headroom()-0.1)
			}
			c.plan.Lights = append(c.plan.Lights, level.Light{At: l.at.At(z), Color: l.color, Reach: l.reach})
		}
	}
}
