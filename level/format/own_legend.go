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
	"cellblock/level/texture"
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
	looks, marks := len(r.fields(written)) == 0, false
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
	marks = e.feature.shape != "" || e.thing.Kind != "" || e.lit || e.start.Len() > 0
	if e.solid && (marks || len(e.changes) > 0) {
		r.fail(written, `"wall" makes the cell solid, so it takes no other keys; a room's walls are "walls"`)
	}
	e.isRoom = !e.solid && (e.isRoom || looks && !marks)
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

const (
	roomKeys  = "floor height ceiling walls floor-material ceiling-material floor-side ceiling-side sky ambient railing hazard secret hint"
	otherKeys = "like wall shape material size top sill key hidden start thing model model-height facing offset skill patrol tag " +
		"light strength reach light-height"
)

// roomKey is the change that a key makes to a room, or nil if it is not that kind of key.
func (r *ownReader) roomKey(key string, v *value) func(*room) {
	switch key {
	case "floor", "ceiling":
		if v.kind == unstable.String {
			r.fail(v, fmt.Sprintf("%q is a height in metres; did you mean %q?", key, key+"-material"))
		}
		z := r.number(v, -maxHeight, maxHeight)
		if key == "floor" {
			return func(r *room) { r.Floor = z }
		}
		return func(r *room) { r.Ceiling, r.height = z, 0 }
	case "height":
		height := r.number(v, 0.1, maxHeight)
		return func(r *room) { r.height = height }
	case "walls", "floor-material", "ceiling-material", "floor-side", "ceiling-side", "railing":
		var m *texture.Material
		if key != "railing" || v.kind != unstable.Bool {
			m = r.material(v)
		} else if r.flag(v) {
			m = texture.Builtin("railing")
		}
		return func(r *room) { *r.surface(key) = m }
	case "sky":
		outdoors := r.flag(v)
		return func(r *room) { r.Outdoors = outdoors }
	case "ambient":
		ambient := r.ambient(v)
		return func(r *room) { r.Ambient = ambient }
	case "hazard":
		hazard := r.number(v, 0, 1000)
		return func(r *room) { r.Hazard = hazard }
	case "secret":
		secret := 0
		if r.flag(v) {
			secret = 1
		}
		return func(r *room) { r.Secret = secret }
	case "hint":
		hint := r.prose(v)
		return func(r *room) { r.Hint = hint }
	}
	return nil
}

func (r *room) surface(key string) **texture.Material {
	switch key {
	case "walls":
		return &r.walls
	case "floor-material":
		return &r.FloorMaterial
	case "ceiling-material":
		return &r.CeilingMaterial
	case "floor-side":
		return &r.floorSide
	case "ceiling-side":
		return &r.ceilingSide
	default:
		return &r.railing
	}
}

func (r *ownReader) ambient(v *value) level.RGB {
	if v.kind == unstable.String {
		return lightOf(r.color(v))
	}
	return grey(r.number(v, 0, 2))
}

func (r *ownReader) shapeKey(e *entry, key string, v *value) bool {
	switch ft := &e.feature; key {
	case "wall":
		if e.solid, e.faces = true, nil; v.kind == unstable.Bool {
			e.solid = r.flag(v)
		} else {
			e.faces = allFaces(r.material(v))
		}
	case "shape":
		names := strings.Fields("door bars window diagonal round square stairs lift")
		ft.shape = shape(names[r.word(v, "shape", names...)])
	case "material":
		ft.material = r.material(v)
	case "size":
		ft.size = r.number(v, 0.1, 1.95)
	case "top":
		ft.top = r.number(v, 0.05, maxHeight)
	case "sill":
		ft.sill = max(r.number(v, 0, maxHeight), 1e-6) // 0 would mean the default
	case "key":
		ft.key = level.Red << r.word(v, "key colour", "red", "blue", "yellow")
	case "hidden":
		ft.hidden = r.flag(v)
	default:
		return false
	}
	return true
}

func (r *ownReader) thingKey(e *entry, key string, v *value) bool {
	switch key {
	case "start":
		e.start = r.heading(v)
	case "thing":
		var names []string
		for _, kind := range level.Kinds() {
			if kind != level.Ornament {
				names = append(names, string(kind))
			}
		}
		e.thing.Kind, e.model = level.Kind(names[r.word(v, "thing", names...)]), nil
	case "model":
		e.model = v
	case "model-height":
		e.modelHeight = r.number(v, 0.01, 50)
	case "facing":
		e.facing = r.heading(v)
	case "offset":
		if n := len(v.children); v.kind != unstable.Array || n < 2 || n > 3 {
			r.fail(v, `"offset" must be [east, north] or [east, north, up]`)
			break
		}
		e.offset = geom.Vec3{X: r.number(v.children[0], -1, 1) * 0.999, Y: r.number(v.children[1], -1, 1) * 0.999}
		if len(v.children) == 3 {
			e.offset.Z = r.number(v.children[2], -maxHeight, maxHeight)
		}
	case "skill":
		if v.kind == unstable.String {
			e.thing.Skill = r.word(v, "skill", "easy", "normal", "hard")
		} else {
			e.thing.Skill = int(r.number(v, 0, 2))
		}
	case "patrol":
		e.thing.Patrol = r.flag(v)
	case "tag":
		e.thing.Tag = r.prose(v)
	default:
		return false
	}
	return true
}

func (r *ownReader) lightKey(e *entry, key string, v *value) bool {
	switch key {
	case "light":
		if e.lit = v.kind != unstable.Bool || r.flag(v); v.kind != unstable.Bool {
			e.light = lightOf(r.color(v))
		}
		e.unlit = !e.lit
	case "strength":
		e.strength = r.number(v, 0.01, 20)
	case "reach":
		e.reach = r.number(v, 0.5, 60)
	case "light-height":
		e.height = r.number(v, 0.01, maxHeight)
	default:
		return false
	}
	return true
}

// lamp is the light that the entry gives, if it gives any.
func (e *entry) lamp(at geom.Vec2) (lamp, bool) {
	l, shines := lampOf(e.thing.Kind)
	l.at, l.height, l.reach = at, cmp.Or(e.height, l.height), cmp.Or(e.reach, l.reach)
	l.color = cmp.Or(e.light, l.color).Scale(float32(cmp.Or(e.strength, lampStrength)))
	return l, e.lit || shines && !e.unlit
}

const lampStrength = 1.3

// lampOf is the light of a kind of thing at strength 1, and whether it shines unasked.
func lampOf(kind level.Kind) (lamp, bool) {
	switch kind {
	case level.LampPost:
		return lamp{height: 2.9, color: lightOf(0xffe8c0), reach: 10}, true
	case level.Brazier:
		return lamp{height: 1.4, color: lightOf(0xffa050), reach: 8}, true
	default:
		return lamp{color: lightOf(0xffe4b8), reach: 9}, kind == level.Lamp
	}
}

func lightOf(c texture.Color) level.RGB {
	r, g, b, _ := c.Channels()
	return level.RGB{R: float32(r), G: float32(g), B: float32(b)}.Scale(1.0 / 255)
}

func grey(light float64) level.RGB { return level.RGB{R: 1, G: 1, B: 1}.Scale(float32(light)) }
