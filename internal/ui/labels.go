package ui

import (
	"image"

	"cellblock/internal/ui/minimap"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/term/paint"
)

// labelAt gives a pen for words centred above a point, if that is near and in sight.
func (p *play) labelAt(f *paint.Frame, area image.Rectangle, top geom.Vec3, words string) (label pen, inSight bool) {
	const nearest, farthest = 0.6, 22 // metres
	// The allowance is for a mesh, which would hide its own label.
	at, depth, inSight := p.view.project(top, 0.8)
	if !inSight || depth < nearest || depth > farthest {
		return pen{}, false
	}
	width := paint.Width(words)
	left := min(max(int(at.X)-width/2, 0), area.Dx()-width)
	rise := 0.125 * float64(area.Dx()) / max(depth, 6) // rows; figures are drawn bolder from afar
	return pen{f, area.Min.X + left, area.Min.Y + max(int(at.Y-rise)-1, 0), backdrop}, true
}

// drawLabels names other players and, where there is no colour to tell them by, enemies and goals.
func (p *play) drawLabels(f *paint.Frame, area image.Rectangle) {
	state := &p.snapshot.State
	for slot := range state.Players {
		if other := &state.Players[slot]; other.Present && other.Alive() && slot != p.snapshot.Self {
			if label, inSight := p.labelAt(f, area, other.At.Add(geom.Vec3{Z: other.Height}), other.Name); inSight {
				label.name(other.Name, slot)
			}
		}
	}
	if p.view.mode.Color != paint.NoColor {
		return
	}
	tag := func(top geom.Vec3, kind level.Kind) {
		if label, inSight := p.labelAt(f, area, top, string(kind)); inSight {
			label.on(bright, string(kind), backdrop)
		}
	}
	for i := range state.Props {
		prop := &state.Props[i]
		if minimap.IsGoal(prop) && !prop.Gone {
			tag(prop.At.Add(geom.Vec3{Z: 1}), prop.Kind)
		}
	}
	for i := range state.Actors {
		if actor := &state.Actors[i]; actor.Alive() && actor.Def.Enemy {
			tag(actor.At.Add(geom.Vec3{Z: actor.Hover + actor.Height}), actor.Kind)
		}
	}
}
