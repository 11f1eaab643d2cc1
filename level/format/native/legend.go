package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/geom"
	"cellblock/level/source"
)

// standardLegend is part of the format: entries may be added, but never changed.
const standardLegend = `
"#" = { wall = true }
" " = { wall = true }
"." = {}
"," = { sky = true, floor-material = "grass" }
"+" = { shape = "door" }
R = { shape = "door", key = "red" }
B = { shape = "door", key = "blue" }
Y = { shape = "door", key = "yellow" }
"?" = { shape = "door", hidden = true }
"/" = { shape = "diagonal" }
'\' = { shape = "diagonal" }
"=" = { shape = "stairs" }
L = { shape = "lift" }
"|" = { shape = "bars" }
":" = { shape = "window" }
O = { shape = "round" }
X = { shape = "square", size = 1.3, top = 1.2, material = "crate" }
"^" = { start = "north" }
">" = { start = "east" }
v = { start = "south" }
"<" = { start = "west" }
E = { thing = "exit" }
"*" = { thing = "lamp" }
"!" = { thing = "lamp-post" }
"&" = { thing = "brazier" }
g = { thing = "guard" }
h = { thing = "hound" }
d = { thing = "drone" }
s = { thing = "sentry" }
e = { thing = "enforcer" }
W = { thing = "warden" }
r = { thing = "red-key" }
b = { thing = "blue-key" }
y = { thing = "yellow-key" }
m = { thing = "bandage" }
M = { thing = "medkit" }
A = { thing = "armour" }
a = { thing = "bullets" }
c = { thing = "shells" }
k = { thing = "rockets" }
P = { thing = "pistol" }
S = { thing = "shotgun" }
K = { thing = "launcher" }
o = { thing = "barrel" }
T = { thing = "tree" }
"@" = { thing = "spawn" }
`

const (
	maxHeight = 500 // metres
	maxLikes  = 32  // in a chain
)

// An entry is what a character of the legend stands for.
type entry struct {
	solid   bool
	faces   *grid.Faces
	isRoom  bool // otherwise it takes its room from its neighbours
	changes []func(*grid.Area)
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
	kind := string(e.thing.Kind)
	able := kind == "switch" || slices.Contains(enemies(), kind) || slices.Contains(pickups(), kind)
	return able && e.rule.on == "" && (!e.isRoom || !e.rule.moves())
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

func (e *entry) change(r *grid.Area) {
	for _, change := range e.changes {
		change(r)
	}
}

// entry finds a name in the legend, or else in the standard one. It is nil if it is in neither.
func (r *reader) entry(name string) *entry {
	if e, ok := r.entries[name]; ok {
		return e
	}
	written := cmp.Or(r.legend[name], r.standard[name])
	if written == nil {
		return nil
	}
	r.entries[name] = nil // a like that leads back here finds nothing
	r.entries[name] = r.readEntry(written)
	return r.entries[name]
}

func (r *reader) inherited(written *tomlfile.Value) entry {
	like := written.Get("like")
	if like == nil {
		return entry{}
	}
	name := r.Text(like)
	if r.liking == maxLikes {
		r.Fail(like, fmt.Sprintf("a chain of likes is beyond the limit of %d", maxLikes))
		return entry{}
	}
	r.liking++
	defer func() { r.liking-- }()
	var base *entry
	if standard := r.standard[name]; name == written.Key && standard != nil {
		base = r.readEntry(standard)
	} else {
		base = r.entry(name)
	}
	switch {
	case base == nil && r.legend[name] != nil:
		r.Fail(like, source.Quote(written.Key)+" is like itself, by way of "+source.Quote(name))
	case r.Full():
	case base == nil:
		r.Unknown(like, "legend entry", name, slices.Sorted(maps.Keys(r.legend)))
	case base.depth >= maxLikes:
		r.Fail(like, fmt.Sprintf("a chain of likes is beyond the limit of %d", maxLikes))
	default:
		e := *base
		e.changes, e.depth = slices.Clone(e.changes), e.depth+1
		return e
	}
	return entry{}
}

func (r *reader) readEntry(written *tomlfile.Value) *entry {
	if written.Kind != tomlfile.Table && slices.Contains(topKeys(), written.Name()) {
		r.Fail(written, source.Quote(written.Key)+" must come before the first [table]")
	}
	faults := r.Len()
	e := r.inherited(written)
	looks := len(r.Fields(written)) == 0
	for _, v := range flickerFirst(r.Fields(written)) {
		key := v.Name()
		if change := r.roomKey(key, v); change != nil {
			e.changes = append(e.changes, change)
			looks = looks || !slices.Contains(strings.Fields(cellKeys), key)
		} else if key != "like" && !r.shapeKey(&e, key, v) && !r.thingKey(&e, key, v) && !r.lightKey(&e, key, v) && !r.ruleKey(&e.rule, v) {
			r.Unknown(v, "key", v.Key, strings.Fields(roomKeys+" "+otherKeys))
		}
	}
	if e.model != nil {
		e.thing.Kind, e.thing.Model = "model", r.model(e.model, cmp.Or(e.modelHeight, 1.5))
	}
	if e.solid && (e.stands() || len(e.changes) > 0) {
		r.Fail(written, `"wall" makes the cell solid, so it takes no other keys; a room's walls are "walls"`)
	}
	e.isRoom = !e.solid && (e.isRoom || looks && !e.places())
	if r.Len() == faults { // else it would only find what follows from them
		r.complete(&e, written)
	}
	return &e
}

// flickerFirst orders keys so that a flicker's details, wherever they are written, change its defaults.
func flickerFirst(keys []*tomlfile.Value) []*tomlfile.Value {
	i := slices.IndexFunc(keys, func(v *tomlfile.Value) bool { return v.Name() == "flicker" })
	if i <= 0 {
		return keys
	}
	return slices.Concat(keys[i:i+1], keys[:i], keys[i+1:])
}

func (r *reader) complete(e *entry, written *tomlfile.Value) {
	ft := &e.feature
	ft.Along, ft.Tag, ft.Changes = e.facing, "", e.change
	e.thing.Tags, e.thing.Dormant = nil, e.appear != nil
	for _, tag := range e.rule.tags {
		ft.Tag = tag.Text
		if e.sends() {
			e.thing.Tags = append(e.thing.Tags, tag.Text)
		}
	}
	if e.fit && e.faces != nil {
		fitted := new(*e.faces[0])
		e.faces, r.placements[fitted] = grid.AllFaces(fitted), grid.Placement{Fit: true}
	}
	if ft.Shape == grid.Square && ft.Top != 0 && ft.Material != nil {
		ft.Material = new(*ft.Material)
		ft.Material.Width, ft.Material.Height = cmp.Or(ft.Size, 1), ft.Top
	}
	takes := map[string][]grid.Shape{
		"key": {grid.Door}, "hidden": {grid.Door}, "sill": {grid.Window}, "size": {grid.Round, grid.Square}, "top": {grid.Door, grid.Bars, grid.Window, grid.Round, grid.Square, grid.Lift},
		"material": {grid.Door, grid.Bars, grid.Window, grid.Diagonal, grid.Round, grid.Square, grid.Stairs, grid.Lift},
	}
	for _, v := range r.Fields(written) {
		if shapes, ok := takes[v.Name()]; ok && !slices.Contains(shapes, ft.Shape) && (v.Name() != "key" || e.rules()[0].on == "") {
			r.Fail(v, fmt.Sprintf("%s needs a shape, one of %v", source.Quote(v.Key), shapes))
		}
	}
}

// lamp is the light that the entry gives, if it gives any.
func (e *entry) lamp(at geom.Vec2) (grid.Lamp, bool) {
	l, shines := grid.LampOf(e.thing.Kind)
	l.At, l.Height, l.Reach = at, cmp.Or(e.height, l.Height), cmp.Or(e.reach, l.Reach)
	l.Color = cmp.Or(e.light, l.Color).Scale(float32(cmp.Or(e.strength, lampStrength)))
	return l, e.lit || shines && !e.unlit
}

const lampStrength = 1.3
