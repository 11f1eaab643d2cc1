// Package raycaster turns a scene and a camera into pixels. It knows no terminal and no rules,
// and changes nothing that it is given.
package raycaster

import (
	"cmp"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// A Camera is an eye in the world. Pixels are square. The zero value stands at the origin and looks
// east, level, with the default field of view.
type Camera struct {
	At    geom.Vec3 // metres: X east, Y north, Z up
	Angle float64   // radians counter-clockwise from east
	// Pitch looks up or down by sliding the horizon, so uprights stay upright. It is the slope of
	// the ray through the middle of the picture: metres of rise for each metre ahead.
	Pitch float64
	FOV   float64 // radians from the left edge to the right, below π; 0 means DefaultFOV
}

// DefaultFOV is 80 degrees, in radians.
const DefaultFOV = 80 * math.Pi / 180

// Focal is how many pixels a metre covers at a depth of one metre, in a picture of some width.
func (c Camera) Focal(width int) float64 {
	return float64(width) / 2 / math.Tan(cmp.Or(c.FOV, DefaultFOV)/2)
}

// A Scene is all that can be seen.
type Scene struct {
	// World may be nil. Then the picture starts as Backdrop, which may be transparent, and
	// models are lit as in a studio, from above the camera's left shoulder.
	World    *level.World
	Backdrop texture.Color
	Sprites  []Sprite
	Models   []Model
	Lights   []level.Light // those that move or flash; they cast no shadows
	// Stark is for a screen without colour: the world is dim and outlined, and sprites and models pale.
	Stark bool
	// Steady keeps lights from flickering, pulsing and blinking.
	Steady bool
	// Undimmed shows every space at its full light.
	Undimmed bool
}

// A Sprite is an upright picture that always faces the camera. Its texture should have a
// transparent margin. Where a texel has colour but no alpha, it adds light, as fire does.
type Sprite struct {
	At            geom.Vec3 // the middle of its lower edge
	Width, Height float64   // metres
	Texture       *texture.Texture
	Mirrored      bool
	Style
}

// A Model is a mesh in its place.
type Model struct {
	Mesh      *mesh.Mesh
	Transform geom.Transform // rotation, even scaling and translation only
	BackFaces bool           // draw the triangles that face away too
	Style
}

// A Style changes how a sprite or a model is drawn. The zero value changes nothing.
type Style struct {
	Glow   float64       // the least light that it is shown in, 0..1
	Tint   texture.Color // laid over it, by the tint's own alpha
	Fade   float64       // 0 solid, 1 gone
	Shadow float64       // radius in metres of a soft shadow on the floor below it
}
