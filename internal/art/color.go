package art

import (
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// playerColors run so that the first few players differ the most.
var playerColors = [...]uint32{
	0xff7a14, 0x20c8ff, 0x70f020, 0xff38c8, 0xffe020, 0x4860ff, 0xf02020, 0xf0f0f0,
	0x10e0a8, 0xa048ff, 0xffa8b8, 0x109838, 0xb8b0ff, 0xa89818, 0x0888a0, 0xb01860,
}

// PlayerColors is how many slots there are before the colours repeat.
const PlayerColors = len(playerColors)

// PlayerColor is the colour of a slot's clothes, its name and its mark on a map.
func PlayerColor(slot int) texture.Color {
	return texture.RGB(playerColors[uint(slot)%uint(PlayerColors)])
}

// Premultiplied makes a colour of channels from 0 to 1. Colour beyond the alpha adds light.
func Premultiplied(rgb geom.Vec3, alpha float64) texture.Color {
	return texture.RGBA(int(rgb.X*255), int(rgb.Y*255), int(rgb.Z*255), int(alpha*255))
}

// Clamp keeps x within 0 and 1.
func Clamp(x float64) float64 {
	switch { // min and max are several times slower, as they must mind NaN
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}

// Smooth eases from 0 to 1 as x goes from one value to another.
func Smooth(from, to, x float64) float64 {
	t := Clamp((x - from) / (to - from))
	return t * t * (3 - 2*t)
}
