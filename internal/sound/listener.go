package sound

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level/geom"
)

const (
	fullWithin = 4.0  // metres within which a sound is at its loudest
	earshot    = 40.0 // metres at which it has faded to nothing
	loudGain   = 0.5  // the least gain of a sound that carries through the level
	wallGain   = 0.55 // of a sound from out of sight
	widestPan  = 0.8  // one ear alone would sound like a fault in headphones
	stale      = 0.5  // seconds after which an event is no longer worth hearing, as when a game is joined
)

// A Listener plays what one player hears of a game.
type Listener struct {
	Mixer  *Mixer
	events game.EventReader
	heard  []heard
}

type heard struct {
	name      string
	gain, pan float64
}

// Hear plays the sounds of the events since it was last called, as the player in a slot hears them.
func (l *Listener) Hear(state *game.State, slot int) {
	bank, _ := state.Cast.Clips.(Bank)
	l.heard = l.heard[:0]
	for e := range l.events.Unread(state) {
		if e.Sound != "" && state.Age(e.Tick) <= stale {
			l.note(place(state, slot, e))
		}
	}
	for _, h := range l.heard {
		if bank.Has(h.name) {
			l.Mixer.Play(bank(h.name), h.gain, h.pan)
		}
	}
}

// note keeps only the loudest of one sound at one moment: seven pellets on a wall are one noise.
func (l *Listener) note(next heard) {
	if next.gain <= 0 {
		return
	}
	for i := range l.heard {
		if h := &l.heard[i]; h.name == next.name {
			if next.gain > h.gain {
				*h = next
			}
			return
		}
	}
	l.heard = append(l.heard, next)
}

func place(state *game.State, slot int, e *game.Event) heard {
	if e.Who.Slot() == slot || e.Tells(slot) {
		return heard{e.Sound, 1, 0}
	}
	p := &state.Players[slot]
	head := geom.Vec3{Z: 0.8 * p.Height}
	way := e.At.Sub(p.At).XY()
	distance := way.Len()
	gain := min(math.Sqrt(fullWithin/distance), 1) * min((earshot-distance)/(earshot-fullWithin), 1)
	if gain > 0 && !state.Sees(p.At.Add(head), e.At.Add(head.Scale(0.5)).Lerp(p.At.Add(head), min(0.5/distance, 1))) {
		gain *= wallGain
	}
	if e.Loud {
		gain = max(gain, loudGain)
	}
	// A sound at the player's feet has no direction.
	return heard{e.Sound, gain, widestPan * way.Unit().Cross(geom.Heading(p.Facing)) * min(distance, 1)}
}
