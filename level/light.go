package level

import (
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// An RGB is an amount of light. 1 shows a texture as it is; up to 2 brightens it.
type RGB struct{ R, G, B float32 }

// A Light is a point that shines evenly all round.
type Light struct {
	At    geom.Vec3
	Color RGB
	Reach float64 // metres at which it has faded to nothing; 0 never fades
}

// Grey is white light of a strength.
func Grey(light float64) RGB { return RGB{1, 1, 1}.Scale(float32(light)) }

// Add is the sum of two lights.
func (c RGB) Add(d RGB) RGB { return RGB{c.R + d.R, c.G + d.G, c.B + d.B} }

// Scale is c times s.
func (c RGB) Scale(s float32) RGB { return RGB{c.R * s, c.G * s, c.B * s} }

// Lanes is c on a lightmap's scale.
func (c RGB) Lanes() texture.Lanes {
	return texture.RGBA(int(c.R*FullLight), int(c.G*FullLight), int(c.B*FullLight), 0).Lanes()
}

// Strength is the share of a light that is left at a squared distance from it.
func (l *Light) Strength(squared float64) float64 {
	if l.Reach == 0 {
		return 1
	}
	far := squared / (l.Reach * l.Reach)
	if far >= 1 {
		return 0
	}
	return (1 - far) * (1 - far) / (1 + 2*far)
}
