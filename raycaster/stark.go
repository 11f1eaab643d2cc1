package raycaster

import (
	"math"

	"cellblock/level/geom"
	"cellblock/level/texture"
)

// starkTint is laid over sprites and models in a stark scene.
const starkTint texture.Color = 0xb8b8b8b8

const dimmestOutline = 100 // of 255

// outline redraws the world as a line drawing, for a screen that has only a few levels of grey. Bright
// lines are where depth breaks or creases. Near walls also have dim ones along the strongest edges of
// their texture, or a player facing one would see nothing move.
func (r *Renderer) outline() {
	const textureEdge, textureDepth = 0.13, 7 // a step in luminance; metres
	for x := range r.width {
		for y := range r.height {
			at := x*r.height + y
			depth, light, grey := float64(r.depths[at]), luminance(r.colors[at]), 0.0
			inside := x > 0 && x+1 < r.width && y > 0 && y+1 < r.height
			switch {
			case depth == farthest || !inside:
			case r.breaks(at, r.height) || r.breaks(at, 1):
				grey = dimmestOutline + 300/(3+depth/3)
			case r.depths[at-1] != r.depths[at] && r.depths[at+1] != r.depths[at]: // a floor or a ceiling
			case depth < textureDepth && max(math.Abs(luminance(r.colors[at+1])-light), math.Abs(luminance(r.colors[at+r.height])-light)) > textureEdge:
				grey = 90
			default:
				grey = 75 * light * light // only lamps and windows show
			}
			r.colors[at] = texture.RGBA(int(grey), int(grey), int(grey), 0xff)
		}
	}
}

// Bare reports whether a colour is that of a plain surface in a stark picture, with no outline on it and
// nothing in front of it.
func Bare(c texture.Color) bool {
	r, g, b, _ := c.Channels()
	return r == g && g == b && r < dimmestOutline
}

// PointAt is the point of the world that a pixel of the last picture shows, leaving sprites aside.
func (r *Renderer) PointAt(x, y int) geom.Vec3 {
	return r.eye.Add(r.ray(x).At((r.horizon - float64(y) - 0.5) / r.focal).Scale(float64(r.Depth(x, y))))
}

// breaks reports whether a pixel is on the near side of an edge, or in a crease. Across any one
// plane, 1/depth changes evenly.
func (r *Renderer) breaks(at, stride int) bool {
	before, own, after := 1/float64(r.depths[at-stride]), 1/float64(r.depths[at]), 1/float64(r.depths[at+stride])
	bend := before + after - 2*own
	return math.Abs(bend) > 0.45*(math.Abs(after-own)+math.Abs(own-before))+0.004*own && bend < 0.25*own
}
