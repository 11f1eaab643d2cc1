// Package mesh holds triangle models and reads them from files.
package mesh

import (
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A Mesh is a model made of triangles, with Z up. Once made, it is shared and never changed.
type Mesh struct {
	Vertices  []Vertex
	Triangles []Triangle
	Materials []Material
}

// A Vertex is repeated wherever its normal, texture position or colour differs between faces.
type Vertex struct {
	Position geom.Vec3
	Normal   geom.Vec3     // unit length
	U, V     float32       // in repeats of the texture; V runs down the image
	Color    texture.Color // multiplies the texture; white leaves it as it is
}

// A Triangle's corners run counter-clockwise as seen from its front.
type Triangle struct {
	Corners  [3]int32
	Material int32
}

// A Material is how a triangle's surface looks, apart from its vertices' colours.
type Material struct {
	Texture  *texture.Texture // nil: the vertices' colours alone
	Glow     float64          // the least light that it is shown in, 0..1
	Shine    float64          // strength of highlights, 0..1
	TwoSided bool
}
