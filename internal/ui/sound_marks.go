package ui

import (
	"image"
	"math"

	"cellblock/internal/game"
	"cellblock/level/geom"
	"cellblock/term/paint"
)

const (
	markSeconds = 1.2
	markMetres  = 30 // farther sounds get no mark
	nearMetres  = 10 // nearer ones get a larger mark
)

// soundMarks shows, at the edge of the view, the sounds that matter and come from out of sight.
type soundMarks struct {
	events game.EventReader
	marks  [8]soundMark
}

type soundMark struct {
	at    geom.Vec3
	who   game.Ref
	tick  int
	color paint.Color
}

// markColor is red for a threat, amber for a way that opens, and 0 for a sound that does not matter.
func markColor(state *game.State, slot int, e *game.Event) paint.Color {
	who := state.Actor(e.Who)
	// A player who has left has no Def, and their events outlast them.
	hostile := who != nil && who.Def != nil && (who.Def.Enemy || state.Rules.Mode == game.Deathmatch)
	switch {
	case e.Who.Slot() == slot || e.By.Slot() == slot:
		return 0
	case e.Kind == game.Exploded, hostile && (e.Kind == game.Fired || e.Kind == game.Woke || e.Kind == game.Appeared):
		return danger
	case hostile && e.Kind == game.Sounded && who.Doing == game.WindingUp:
		return danger
	case e.Kind == game.DoorOpened || e.Kind == game.LiftStarted:
		return accent
	}
	return 0
}

// listen takes in the new events. An actor has one mark, and otherwise the oldest gives way.
func (m *soundMarks) listen(state *game.State, slot int) {
	for e := range m.events.Unread(state) {
		color := markColor(state, slot, e)
		if color == 0 || e.At.Sub(state.Players[slot].At).Len() > markMetres {
			continue
		}
		replaced := &m.marks[0]
		for i := range m.marks {
			mark := &m.marks[i]
			if mark.who == e.Who && e.Who != 0 {
				replaced = mark
				break
			}
			if mark.tick < replaced.tick {
				replaced = mark
			}
		}
		*replaced = soundMark{e.At, e.Who, e.Tick, color}
	}
}

// drawSoundMarks puts what is beside the player on that side, what is behind at the foot, and what
// is ahead but hidden at the top.
func (p *play) drawSoundMarks(f *paint.Frame, area image.Rectangle) {
	const behind = 0.8 * math.Pi
	state := &p.snapshot.State
	for _, mark := range p.soundMarks.marks {
		if age := state.Age(mark.tick); age < 0 || age > markSeconds {
			continue
		}
		at, _, inSight := p.view.project(mark.at.Add(geom.Vec3{Z: 0.5}), 1.5)
		way := mark.at.Sub(p.camera.At).XY()
		bearing, edge := geom.Turn(p.camera.Angle, way.Angle()), p.camera.FOV/2
		size := 1
		if way.Len() < nearMetres {
			size = 2
		}
		write := func(x, y int, text string) {
			x = min(max(x, area.Min.X), area.Max.X-len(text))
			f.Text(x, y, text, backdrop, mark.color)
		}
		// From the edge of the view round to behind, a mark slides from the horizon to the foot.
		row := area.Min.Y + area.Dy()/2 + int((math.Abs(bearing)-edge)/(behind-edge)*float64(area.Dy()/2-1))
		switch {
		case inSight:
		case math.Abs(bearing) > behind:
			across := math.Copysign((math.Pi-math.Abs(bearing))/(math.Pi-behind), -bearing)
			write(area.Min.X+int((across+1)/2*float64(area.Dx())), area.Max.Y-1, "vvv"[:size+1])
		case bearing > edge:
			write(area.Min.X, row, "<<<"[:size+1])
		case bearing < -edge:
			write(area.Max.X, row, ">>>"[:size+1])
		default:
			write(area.Min.X+int(at.X)-1, area.Min.Y+1, "^^^"[:size+1]) // below a boss's bar
		}
	}
}
