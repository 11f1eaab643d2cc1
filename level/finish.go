package level

import (
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A Finish is how a wall looks from its own sector.
type Finish struct {
	Lower Face // a solid wall, or the step up to the sector beyond; with no material it shows the fog's colour
	Upper Face // the drop to a lower ceiling beyond; with no material it is as Lower
	// Middle hangs in the opening between them, one repeat high. It stops neither bodies nor sight.
	Middle Face
	// Switch is 1 + an index in World.Thrown, or 0. While that is set, each material shows its Thrown one.
	Switch int
}

// A Face is a material in its place on a wall.
//
// It runs left to right as seen, fixed to the world so that walls in line match up, and one repeat
// hangs from the height of its anchor. Shift moves it, in metres, to the right (X) and up (Y).
type Face struct {
	*texture.Material
	Shift  geom.Vec2
	Anchor Anchor
}

// An Anchor is the height that a face is fixed to. When that moves, so does the face.
type Anchor uint8

// The anchors.
const (
	AtZero Anchor = iota
	AtFloor
	AtCeiling
	AtFloorBeyond
	AtCeilingBeyond
	AtSill   // the higher of the two floors
	AtLintel // the lower of the two ceilings
)

// Top is the height from which a face of a wall now hangs.
func (w *World) Top(wall *Wall, face *Face) float64 {
	own, beyond := int(wall.Sector), int(wall.Beyond)
	if beyond == None {
		beyond = own
	}
	var anchor float64
	switch face.Anchor {
	case AtFloor:
		anchor = w.Floor(own)
	case AtCeiling:
		anchor = w.Space(own).Ceiling
	case AtFloorBeyond:
		anchor = w.Floor(beyond)
	case AtCeilingBeyond:
		anchor = w.Space(beyond).Ceiling
	case AtSill:
		anchor = max(w.Floor(own), w.Floor(beyond))
	case AtLintel:
		anchor = min(w.Space(own).Ceiling, w.Space(beyond).Ceiling)
	}
	return anchor + face.Shift.Y
}

// Shown is the material that a face of a wall now shows, or nil.
func (w *World) Shown(wall *Wall, face *Face) *texture.Material {
	if wall.Switch != 0 && face.Material != nil && face.Thrown != nil && w.Thrown[wall.Switch-1] {
		return face.Thrown
	}
	return face.Material
}
