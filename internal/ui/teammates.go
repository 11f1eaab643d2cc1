package ui

import (
	"image"
	"math"

	"cellblock/level/geom"
	"cellblock/term/paint"
)

// drawTeammates writes the health of each of the others in co-op, and the way to them. It returns the
// next free row.
func (r *multiplayer) drawTeammates(f *paint.Frame, area image.Rectangle) (y int) {
	const lowHealth = 30
	view := &r.snapshot
	y = area.Min.Y
	for slot := range view.Players {
		mate := &view.Players[slot]
		if !mate.Present || slot == view.Self {
			continue
		}
		p := pen{f, area.Min.X, y, backdrop}
		p.text(" ", plain).name(mate.Name, slot).text(" ", plain)
		switch {
		case view.Members[slot].Away:
			p.text("away", faint)
		case mate.Health <= lowHealth:
			p.number(mate.Health, 0, danger)
		default:
			p.number(mate.Health, 0, healthy)
		}
		way := mate.At.Sub(view.Eye).XY()
		quarter := int(math.Round(geom.Turn(view.Angle, way.Angle()) / (math.Pi / 2)))
		p.text(" ", plain).text([...]string{"↓", "→", "↑", "←", "↓"}[quarter+2], bright).number(int(way.Len()+0.5), 0, faint).text("m ", faint)
		y++
	}
	return y
}
