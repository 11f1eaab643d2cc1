package format

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level"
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
	faces   *faces
	isRoom  bool // otherwise it takes its room from its neighbours
	changes []func(*room)
	feature feature
	thing   level.Thing
	facing  geom.Vec2 // zero if not given
	start   geom.Vec2 // the same
	offset  geom.Vec3

	model       *value
	modelHeight float64

	lit, unlit              bool
	light                   level.RGB
	strength, reach, height float64

	depth int // of likes behind it
}

// places reports whether the entry puts something in a cell.
func (e *entry) places() bool {
	return e.feature.shape != "" || e.thing.Kind != "" || e.lit || e.start.Len() > 0
}

func (e *entry) change(r *room) {
	for _, change := range e.changes {
		change(r)
	}
}

// entry finds a name in the legend, or else in the standard one. It is nil if it is in neither.
func (r *ownReader) entry(name string) *entry {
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

func (r *ownReader) inherited(written *value) entry {
	like := written.byKey["like"]
	if like == nil {
		return entry{}
	}
	name := r.text(like)
	if r.liking++; r.liking > maxLikes {
		r.fail(like, fmt.Sprintf("a chain of likes is beyond the limit of %d", maxLikes))
		return entry{}
	}
	defer func() { r.liking-- }()
	var base *entry
	if standard := r.standard[name]; name == written.key && standard != nil {
		base = r.readEntry(standard)
	} else {
		base = r.entry(name)
	}
	switch {
	case base == nil && r.legend[name] != nil:
		r.fail(like, source.Quote(written.key)+" is like itself, by way of "+source.Quote(name))
	case base == nil:
		r.unknown(like, "legend entry", name, slices.Sorted(maps.Keys(r.legend)))
	case base.depth >= maxLikes:
		r.fail(like, fmt.Sprintf("a chain of likes is beyond the limit of %d", maxLikes))
	default:
		e := *base
		e.changes, e.depth = slices.Clone(e.changes), e.depth+1
		return e
	}
	return entry{}
}

func (r *ownReader) readEntry(written *value) *entry {
	if written.kind != unstable.Table && slices.Contains(topKeys(), spelling(written.key)) {
		r.fail(written, source.Quote(written.key)+" must come before the first [table]")
	}
	e := r.inherited(written)
	looks := len(r.fields(written)) == 0
	for _, v := range r.fields(written) {
		key := spelling(v.key)
		if change := r.roomKey(key, v); change != nil {
			e.changes = append(e.changes, change)
			looks = looks || key != "hazard" && key != "secret" && key != "hint"
		} else if key != "like" && !r.shapeKey(&e, key, v) && !r.thingKey(&e, key, v) && !r.lightKey(&e, key, v) {
			r.unknown(v, "key", v.key, strings.Fields(roomKeys+" "+otherKeys))
		}
	}
	if e.model != nil {
		e.thing.Kind, e.thing.Model = level.Ornament, r.model(e.model, cmp.Or(e.modelHeight, 1.5))
	}
	if e.solid && (e.places() || len(e.changes) > 0) {
		r.fail(written, `"wall" makes the cell solid, so it takes no other keys; a room's walls are "walls"`)
	}
	e.isRoom = !e.solid && (e.isRoom || looks && !e.places())
	r.finishFeature(&e, written)
	return &e
}

func (r *ownReader) finishFeature(e *entry, written *value) {
	ft := &e.feature
	ft.along, ft.tag, ft.changes = e.facing, e.thing.Tag, e.change
	if ft.shape == square && ft.top != 0 && ft.material != nil {
		ft.material = new(*ft.material)
		ft.material.Width, ft.material.Height = cmp.Or(ft.size, 1), ft.top
	}
	takes := map[string][]shape{
		"key": {door}, "hidden": {door}, "sill": {window}, "size": {round, square}, "top": {door, bars, window, round, square, lift},
		"material": {door, bars, window, diagonal, round, square, stairs, lift},
	}
	for _, v := range r.fields(written) {
		if shapes, ok := takes[spelling(v.key)]; ok && !slices.Contains(shapes, ft.shape) {
			r.fail(v, fmt.Sprintf("%s needs a shape, one of %v", source.Quote(v.key), shapes))
		}
	}
}

// lamp is the light that the entry gives, if it gives any.
func (e *entry) lamp(at geom.Vec2) (lamp, bool) {
	l, shines := lampOf(e.thing.Kind)
	l.at, l.height, l.reach = at, cmp.Or(e.height, l.height), cmp.Or(e.reach, l.reach)
	l.color = cmp.Or(e.light, l.color).Scale(float32(cmp.Or(e.strength, lampStrength)))
	return l, e.lit || shines && !e.unlit
}

const lampStrength = 1.3
