package raycaster

import (
	"math"

	"cellblock/level/texture"
)

// starkTint is laid over sprites and models in a stark scene.
const starkTint texture.Color = 0xb8b8b8b8

// outline redraws the world for a screen that has only a few levels of grey. Shape is told by
// lines where depth breaks or creases; walls keep a little of their texture, and floors less.
func (r *Renderer) outline() {
	for x := range r.width {
		for y := range r.height {
			at := x*r.height + y
			depth, grey := float64(r.depths[at]), 255*luminance(r.colors[at])
			switch upright := y > 0 && r.depths[at-1] == r.depths[at] || y+1 < r.height && r.depths[at+1] == r.depths[at]; {
			case depth == farthest:
				grey = 0
			case x > 0 && x+1 < r.width && r.breaks(at, r.height), y > 0 && y+1 < r.height && r.breaks(at, 1):
				grey = 55 + 230/(3+depth/3)
			case upright:
				grey = 22 + grey*0.3 + 90/(2+depth)
			default:
				grey *= 0.2
			}
			r.colors[at] = texture.RGBA(int(grey), int(grey), int(grey), 0xff)
		}
	}
}

// breaks reports whether a pixel is on the near side of an edge, or in a crease. Across any one
// plane, 1/depth changes evenly.
func (r *Renderer) breaks(at, stride int) bool {
	before, own, after := 1/float64(r.depths[at-stride]), 1/float64(r.depths[at]), 1/float64(r.depths[at+stride])
	bend := before + after - 2*own
	return math.Abs(bend) > 0.45*(math.Abs(after-own)+math.Abs(own-before))+0.004*own && bend < 0.25*own
}
