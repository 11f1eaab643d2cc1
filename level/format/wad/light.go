package wad

import (
	"math"

	"cellblock/level/texture"
)

type palette [256]texture.Color

// exposures multiply the darkest colours. The art was drawn for a bright monitor, and in character cells, where
// a texture's pattern is lost, one dark grey runs into the next. So walls, floors and ceilings each get their own.
var exposures = [...]float64{onWall: 2.7, onFloor: 1.9, onCeiling: 1.4, onSprite: 1.7}

func (s *Stack) readPalettes() error {
	data, err := s.require("PLAYPAL", 3*len(palette{}))
	if err != nil {
		return err
	}
	for on, exposure := range exposures {
		for i := range s.palettes[on] {
			r, g, b := float64(data[3*i]), float64(data[3*i+1]), float64(data[3*i+2])
			// One gain for all channels keeps the hue and the saturation. It falls to 1 at full strength.
			gain := exposure / (1 + (exposure-1)*max(r, g, b)/255)
			s.palettes[on][i] = texture.RGBA(int(r*gain+0.5), int(g*gain+0.5), int(b*gain+0.5), 255)
		}
	}
	return nil
}

// dimness is the share of full light that is missing at one of Doom's levels, 0..255. It changes fastest
// where most rooms are, from 96 to 160. Doom's darkest is black, which on a terminal is nothing at all.
func dimness(light int) float64 {
	const darkest, middle, width = 0.25, 124, 32
	return (1 - darkest) / (1 + math.Exp(float64(min(max(light, 0), 255)-middle)/width))
}
