package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level"
	"cellblock/level/format/grid"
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

	model       *value
	modelHeight float64

	lit, unlit              bool
	light                   level.RGB
	strength, reach, height float64

	depth int // of likes behind it
}

// places reports whether the entry puts something in a cell.
func (e *entry) places() bool {
	return e.feature.Shape != "" || e.thing.Kind != "" || e.lit || e.start.Len() > 0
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

func (r *reader) inherited(written *value) entry {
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

func (r *reader) readEntry(written *value) *entry {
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
		e.thing.Kind, e.thing.Model = "model", r.model(e.model, cmp.Or(e.modelHeight, 1.5))
	}
	if e.solid && (e.places() || len(e.changes) > 0) {
		r.fail(written, `"wall" makes the cell solid, so it takes no other keys; a room's walls are "walls"`)
	}
	e.isRoom = !e.solid && (e.isRoom || looks && !e.places())
	r.finishFeature(&e, written)
	return &e
}

func (r *reader) finishFeature(e *entry, written *value) {
	ft := &e.feature
	ft.Along, ft.Tag, ft.Changes = e.facing, strings.Join(e.thing.Tags, ""), e.change
	if ft.Shape == grid.Square && ft.Top != 0 && ft.Material != nil {
		ft.Material = new(*ft.Material)
		ft.Material.Width, ft.Material.Height = cmp.Or(ft.Size, 1), ft.Top
	}
	takes := map[string][]grid.Shape{
		"key": {grid.Door}, "hidden": {grid.Door}, "sill": {grid.Window}, "size": {grid.Round, grid.Square}, "top": {grid.Door, grid.Bars, grid.Window, grid.Round, grid.Square, grid.Lift},
		"material": {grid.Door, grid.Bars, grid.Window, grid.Diagonal, grid.Round, grid.Square, grid.Stairs, grid.Lift},
	}
	for _, v := range r.fields(written) {
		if shapes, ok := takes[spelling(v.key)]; ok && !slices.Contains(shapes, ft.Shape) {
			r.fail(v, fmt.Sprintf("%s needs a shape, one of %v", source.Quote(v.key), shapes))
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
