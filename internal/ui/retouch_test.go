package ui

import (
	"testing"

	"cellblock/level/texture"
)

func TestSharpeningSteepensAnEdgeWithinRange(t *testing.T) {
	picture := texture.NewImage(80, 3)
	for i := range picture.Pixels {
		picture.Pixels[i] = texture.RGB([]uint32{0x104080, 0xf08080}[i%80/40])
	}
	new(sharpener).apply(picture)
	for x, want := range map[int]uint32{38: 0x104080, 39: 0x003780, 40: 0xff8980, 41: 0xf08080} {
		if got := picture.Pixels[80+x]; got != texture.RGB(want) {
			t.Errorf("pixel %d is %x, want %x", x, got, want)
		}
	}
}
