package wad

import (
	"math"

	"cellblock/level"
)

// A sectorType is what a sector's special number does.
type sectorType struct {
	light  lightType
	damage float64 // health lost in each 32 tics
	secret bool
	ends   bool // the level ends when the damage has nearly killed a player

	after float64 // seconds from the level's start until
	then  effect
}

type lightType struct {
	pattern  level.Pattern
	tics     float64 // to a period
	together bool    // in step with the others of its type
}

var (
	fastBlink = lightType{pattern: level.Blinking, tics: 20}
	slowBlink = lightType{pattern: level.Blinking, tics: 40}
)

var sectorTypes = map[int]sectorType{
	0:  {},
	1:  {light: lightType{pattern: level.Flickering, tics: 6}},
	2:  {light: fastBlink},
	3:  {light: slowBlink},
	4:  {light: fastBlink, damage: 20},
	5:  {damage: 10},
	7:  {damage: 5},
	8:  {light: lightType{pattern: level.Pulsing, tics: 42, together: true}},
	9:  {secret: true},
	10: {after: 30, then: move(shut(slowDoor))},
	11: {damage: 20, ends: true},
	12: {light: lightType{level.Blinking, slowBlink.tics, true}},
	13: {light: lightType{level.Blinking, fastBlink.tics, true}},
	14: {after: 300, then: move(openAndShut(slowDoor))},
	16: {damage: 20},
	17: {light: lightType{pattern: level.Wavering, tics: 6}},
}

// on is the flicker in a sector: down to the light of its darkest neighbour, or for a blink with none darker, out.
func (t lightType) on(s *sector) level.Flicker {
	darkest := s.light
	for _, other := range s.neighbours {
		darkest = min(darkest, other.light)
	}
	if darkest == s.light && t.pattern == level.Blinking {
		darkest = 0
	}
	if darkest == s.light || t.pattern == level.Steady {
		return level.Flicker{}
	}
	f := level.Flicker{Pattern: t.pattern, Period: t.tics * Tic, Dim: dimness(darkest)}
	if !t.together {
		f.Phase = float64(s.index%251) * math.Phi
	}
	return f
}
