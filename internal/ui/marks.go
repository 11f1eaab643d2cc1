package ui

import (
	"image"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/raycaster"
	"cellblock/term/paint"
)

// The letters that tell, where there is no colour, what colour otherwise would.
const (
	hazardMark = '~'
	doorMark   = 'D'
	switchMark = '!'
)

// lockMark is the letter for a door that needs a key, or none.
func lockMark(key level.Key) rune {
	switch key.Colour() {
	case level.Red:
		return 'R'
	case level.Blue:
		return 'B'
	case level.Yellow:
		return 'Y'
	}
	return doorMark
}

// drawMarks letters the doors, switches and hazards of a stark picture, which fills an area of the frame.
func (v *viewport) drawMarks(f *paint.Frame, area image.Rectangle) {
	const near = 4 // metres, within which a door fills so many cells that a few letters will do
	for row := range area.Dy() {
		for col := range area.Dx() {
			x, y := col*v.scale+v.scale/2, (2*row+1)*v.scale
			if !raycaster.Bare(v.picture.Pixels[y*v.picture.Width+x]) {
				continue
			}
			mark := markAt(v.scene.World, v.scene.Camera.At, v.renderer.PointAt(x, y))
			if mark == hazardMark || mark != 0 && (v.renderer.Depth(x, y) > near || (col+2*row)%4 == 0) {
				f.Rune(area.Min.X+col, area.Min.Y+row, mark, bright, 0)
			}
		}
	}
}

// markAt is the letter for a point on a surface, or 0.
func markAt(world *level.World, eye, p geom.Vec3) rune {
	const touching, farthest = 0.04, 200 // metres
	way := p.Sub(eye).XY()
	if way.Len() > farthest {
		return 0
	}
	step := way.Scale(touching / max(way.Len(), touching))
	before, beyond := p.XY().Sub(step), p.XY().Add(step)
	sector := world.SectorAt(before)
	switch {
	case sector == level.None:
		return 0
	case math.Abs(p.Z-world.Floor(sector)) < touching && world.Space(sector).Hazard > 0:
		return hazardMark
	case p.Z < world.Floor(sector)+touching || p.Z > world.Space(sector).Ceiling-touching:
		return 0
	}
	for index := range world.DoorsNear(p.XY(), touching) {
		if door := &world.Panels[index]; !door.Hidden && p.Z < door.Top && door.Towards(p.XY()).Len() < touching {
			return lockMark(door.Key)
		}
	}
	for index := range world.Crossing(level.Used, before, beyond) {
		switch trigger := &world.Triggers[index]; {
		case secretAt(world, sector, p.XY()):
		case trigger.Switch != 0 && trigger.Key == 0:
			return switchMark
		default:
			return lockMark(trigger.Key)
		}
	}
	return 0
}

// secretAt reports whether the wall of a sector that is nearest to p passes for solid.
func secretAt(world *level.World, sector int, p geom.Vec2) (secret bool) {
	least := math.Inf(1)
	for _, wall := range world.WallsOf(sector) {
		if distance := geom.Nearest(p, wall.A, wall.B).Sub(p).Len(); distance < least {
			least, secret = distance, wall.Flags&level.MappedSolid != 0
		}
	}
	return secret
}
