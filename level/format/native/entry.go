package native

import (
	"cmp"
	"slices"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/geom"
)

// An entry is what a character of the legend stands for.
type entry struct {
	solid   bool
	faces   *grid.Faces
	isRoom  bool // otherwise it takes its room from its neighbours
	changes []change
	feature grid.Feature
	thing   level.Thing
	facing  geom.Vec2 // zero if not given
	start   geom.Vec2 // the same
	offset  geom.Vec3

	model       *tomlfile.Value
	modelHeight float64

	lit, unlit              bool
	light                   level.RGB
	strength, reach, height float64

	fit, open          bool
	rule               rule
	also               []rule
	shut, wake, appear []*tomlfile.Value // tags

	depth int // of likes behind it
}

// places reports whether the entry puts something in a cell, or makes it behave.
func (e *entry) places() bool { return e.stands() || e.behaves() }

// stands reports whether the entry needs an open cell.
func (e *entry) stands() bool {
	return e.feature.Shape != "" || e.thing.Kind != "" || e.lit || e.start.Len() > 0
}

// behaves reports whether the entry's cells need triggers.
func (e *entry) behaves() bool {
	return e.rule.acts() || e.rule.on != "" || e.opensByRule() || e.also != nil || e.shut != nil
}

// sends reports whether the entry's thing sends its tags, on being thrown, taken or killed. On a
// floor that moves, they are the floor's.
func (e *entry) sends() bool {
	return canSend(e.thing.Kind) && e.rule.on == "" && (!e.isRoom || !e.rule.moves())
}

// opens reports whether the entry is a door or a lift, which its tags open or raise.
func (e *entry) opens() bool { return e.feature.Shape == grid.Door || e.feature.Shape == grid.Lift }

// opensByRule reports whether a door or a lift does more than the one tag of a level.Panel can say.
func (e *entry) opensByRule() bool {
	u := &e.rule
	return e.opens() && (u.on != "" || len(u.tags) > 1 || u.tags != nil && u.wait+u.delay > 0 || e.open)
}

// rules is the entry's own rule, which may do nothing, and then any others.
func (e *entry) rules() []rule {
	rules := append([]rule{e.rule}, e.also...)
	for i := range rules {
		if u := &rules[i]; u.on == "" && u.tags == nil && u.actsOnPlayer() && (i > 0 || !e.sends()) {
			u.on = "enter"
		}
	}
	return rules
}

// changesLook reports whether a rule has the entry become another.
func (e *entry) changesLook() bool {
	return slices.ContainsFunc(e.rules(), func(u rule) bool { return u.becomes != nil })
}

func (e *entry) change(r *grid.Area) {
	for _, change := range e.changes {
		change.apply(r)
	}
}

// lamp is the light that the entry gives, if it gives any.
func (e *entry) lamp(at geom.Vec2) (grid.Lamp, bool) {
	const lampStrength = 1.3
	l, shines := grid.LampOf(e.thing.Kind)
	l.At, l.Height, l.Reach = at, cmp.Or(e.height, l.Height), cmp.Or(e.reach, l.Reach)
	l.Color = cmp.Or(e.light, l.Color).Scale(float32(cmp.Or(e.strength, lampStrength)))
	return l, e.lit || shines && !e.unlit
}
