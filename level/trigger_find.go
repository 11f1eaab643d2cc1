package level

import (
	"iter"
	"math"
	"slices"

	"cellblock/level/geom"
)

// This file finds the triggers that a walk, a shot or a press of Use would set off.

// Listeners is the triggers that wait for a tag. The caller must not change it.
func (l *Level) Listeners(tag string) []int32 { return l.signals[tag] }

// Pushing is the triggers of a door. The caller must not change it.
func (l *Level) Pushing(panel int) []int32 { return l.pushed[panel] }

// Passing yields the triggers that a straight walk crosses, and then those whose spaces it enters.
func (l *Level) Passing(from, to geom.Vec2) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for trigger := range l.Crossing(Crossed, from, to) {
			if !yield(trigger) {
				return
			}
		}
		for _, trigger := range l.enteredAt(to) {
			if !slices.Contains(l.enteredAt(from), trigger) && !yield(trigger) {
				return
			}
		}
	}
}

// enteredAt is the triggers for entering the space at a point.
func (l *Level) enteredAt(p geom.Vec2) []int32 {
	if sector := l.SectorAt(p); sector != None && l.Sectors[sector].Slot != 0 {
		return l.slots[l.Sectors[sector].Slot-1].entered
	}
	return nil
}

// MayTrip reports whether a walk within reach of p could cross or enter a trigger.
func (l *Level) MayTrip(p geom.Vec2, reach float64) bool {
	var buffer [64]int32
	area := geom.Box{Min: p, Max: p}.Grown(reach)
	return len(l.lines[Crossed].Touching(buffer[:0], area)) > 0 || len(l.entrances.Touching(buffer[:0], area)) > 0
}

// Crossing yields the triggers of a cause, Crossed, Used or Shot, whose lines a straight way passes
// over from a side that counts, each with the fraction of the way.
func (l *Level) Crossing(cause Cause, from, to geom.Vec2) iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		var buffer [64]int32
		for _, i := range l.lines[cause].Touching(buffer[:0], geom.Around(from, to)) {
			if fraction, crossed := l.Triggers[i].crossing(from, to); crossed && !yield(i, fraction) {
				return
			}
		}
	}
}

func (t *Trigger) crossing(from, to geom.Vec2) (fraction float64, crossed bool) {
	along := t.Line.B.Sub(t.Line.A)
	before, after := along.Cross(from.Sub(t.Line.A)), along.Cross(to.Sub(t.Line.A))
	if before < 0 == (after < 0) || t.FrontOnly && before >= 0 {
		return 0, false
	}
	fraction = before / (before - after)
	at := from.Lerp(to, fraction)
	return fraction, geom.Nearest(at, t.Line.A, t.Line.B).Sub(at).Len() <= lineSlack
}

// Facing appends the Used triggers on the nearest line ahead that answers, if it is within reach
// and the way to it is not shut. A line can be used from any height.
func (w *World) Facing(found []int32, who Who, from, ahead geom.Vec2, reach float64) []int32 {
	start, nearest := len(found), math.Inf(1)
	for trigger, fraction := range w.Crossing(Used, from, from.Add(ahead.Scale(reach))) {
		if distance := fraction * reach; w.Answers(trigger, who) && distance < nearest+lineSlack {
			if distance < nearest-lineSlack {
				found = found[:start]
			}
			found, nearest = append(found, trigger), min(nearest, distance)
		}
	}
	if len(found) == start || !w.openFor(from, ahead, nearest-lineSlack) {
		return found[:start]
	}
	return found
}

// openFor reports whether there is some gap, at whatever height, at each wall for a distance.
func (w *World) openFor(from, along geom.Vec2, distance float64) bool {
	from, sector := w.Locate(from)
	for crossed := 0; sector != None && crossed < len(w.Sectors); crossed++ {
		index, t := w.Leave(sector, from, along)
		if index == None || t >= distance {
			return true
		}
		wall := &w.Walls[index]
		if wall.Beyond == None {
			return false
		}
		own, beyond := w.Space(sector), w.Space(int(wall.Beyond))
		shut := wall.Panel != None && w.Panels[wall.Panel].Door && w.Covers(int(wall.Panel), from.Add(along.Scale(t)))
		if shut || min(own.Headroom(), beyond.Headroom()) <= max(own.Floor, beyond.Floor) {
			return false
		}
		sector = int(wall.Beyond)
	}
	return false
}
