package level

import (
	"math"

	"cellblock/level/geom"
)

// A Flicker is a light that changes by itself. It is only seen: the rules take no notice of it.
type Flicker struct {
	Pattern Pattern
	Period  float64 // seconds
	Phase   float64 // share of the period by which it is ahead; for Flickering, a seed
	Dim     float64 // at its darkest, as Space.Dim
}

// A Pattern is how a light changes over a period.
type Pattern uint8

// The patterns.
const (
	Steady     Pattern = iota
	Flickering         // lit, and dark in an odd period now and then
	Wavering           // at another brightness in each period, as firelight is
	Pulsing            // darkens and recovers
	Blinking           // dark, and lit for a moment
)

// darkness is how far the light is on the way to its darkest, 0..1, at a time. It changes in a few
// steps, not smoothly, since every change has a whole room sent again.
func (f *Flicker) darkness(seconds float64) float64 {
	const steps, darkChance, flashTime = 4, 0.12, 0.15
	periods := seconds/f.Period + f.Phase
	count, part := math.Modf(periods)
	switch f.Pattern {
	case Flickering:
		return math.Floor(noise(count, f.Phase) + darkChance)
	case Wavering:
		return math.Floor(noise(count, f.Phase)*steps) / steps
	case Pulsing:
		return math.Round(steps*(1-math.Abs(2*part-1))) / steps
	case Blinking:
		if part > min(flashTime/f.Period, 0.5) {
			return 1
		}
	}
	return 0
}

// noise is a number from 0 up to 1 that follows from its arguments, with no order to be seen.
func noise(a, b float64) float64 {
	z := (math.Float64bits(a) ^ math.Float64bits(b)>>7) * 0x9e3779b97f4a7c15
	z = (z ^ z>>32) * 0xbf58476d1ce4e5b9
	return float64((z^z>>29)*0x94d049bb133111eb>>11) / (1 << 53)
}

// Brightness is the share of a sector's baked light that shines now. For a steady view, a light
// that changes by itself stays part of the way to its darkest.
func (w *World) Brightness(sector int, steady bool) float64 {
	const steadyDarkness = 0.3
	space := w.Space(sector)
	dim, flicker := space.Dim, &space.Flicker
	if flicker.Pattern == Steady {
		return 1 - dim
	}
	darkness := steadyDarkness
	if !steady {
		darkness = flicker.darkness(w.Time)
	}
	return 1 - dim - darkness*(flicker.Dim-dim)
}

// LightAt is the light on something that stands at p.
func (w *World) LightAt(p geom.Vec3, detail Detail, steady bool) RGB {
	sector := w.SectorAt(p.XY())
	if sector == None {
		return RGB{0.5, 0.5, 0.5}
	}
	r, g, b, _ := w.Lighting(sector, detail).Floor.At(p.XY()).Color().Channels()
	return RGB{float32(r), float32(g), float32(b)}.Scale(float32(w.Brightness(sector, steady)) / FullLight)
}
