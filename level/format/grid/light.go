package grid

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A Lamp is a light whose height may depend on the room that it ends up in.
type Lamp struct {
	At     geom.Vec2
	Height float64 // above the floor; 0 hangs it below the ceiling
	Color  level.RGB
	Reach  float64
}

// LampOf is the light of a kind of thing at strength 1, and whether it shines unasked.
func LampOf(kind level.Kind) (Lamp, bool) {
	switch kind {
	case "lamp-post":
		return Lamp{Height: 2.9, Color: LightOf(0xffe8c0), Reach: 10}, true
	case "brazier":
		return Lamp{Height: 1.4, Color: LightOf(0xffa050), Reach: 8}, true
	default:
		return Lamp{Color: LightOf(0xffe4b8), Reach: 9}, kind == "lamp"
	}
}

// LightOf is light of a colour, at strength 1.
func LightOf(c texture.Color) level.RGB {
	r, g, b, _ := c.Channels()
	return level.RGB{R: float32(r), G: float32(g), B: float32(b)}.Scale(1.0 / 255)
}

// Daylight is the bluish light of the sky, in the shade.
func Daylight() level.RGB { return level.RGB{R: 0.74, G: 0.78, B: 0.88} }

// The sun of SunnyDay.
const (
	SunColor    = 0xfff0d0
	SunStrength = 0.75
)

// SunnyDay is the default sky.
func SunnyDay() level.Sky {
	return level.Sky{
		Zenith: texture.RGB(0x3468b8), Horizon: texture.RGB(0xb8d0e0), Clouds: 0.35,
		Sun: LightOf(SunColor).Scale(SunStrength), SunAngle: 235 * Degree, SunHeight: 50 * Degree,
	}
}

func (c *compiler) placeLamps() {
	for _, l := range c.Lamps {
		if r := c.At(SpotAt(l.At)).Area; r != nil {
			z := max(r.Ceiling-0.6, (r.Floor+r.Ceiling)/2)
			if l.Height != 0 {
				z = min(r.Floor+l.Height, r.Headroom()-0.1)
			}
			c.plan.Lights = append(c.plan.Lights, level.Light{At: l.At.At(z), Color: l.Color, Reach: l.Reach})
		}
	}
}

// Degree is one degree, in radians.
const Degree = math.Pi / 180
