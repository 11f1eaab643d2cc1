package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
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
	var base *entry
	r.liking++
	switch {
	case r.liking > maxLikes:
		base = &entry{depth: maxLikes}
	case name == written.Key && r.standard[name] != nil:
		base = r.readEntry(r.standard[name])
	default:
		base = r.entry(name)
	}
	r.liking--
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
	if written.Kind != tomlfile.Table && slices.Contains(topKeys, written.Name()) {
		r.Fail(written, source.Quote(written.Key)+" must come before the first [table]")
	}
	faults := r.Len()
	r.draft = r.inherited(written)
	inherited := len(r.draft.changes)
	r.Read(written, r.draftKeys, "flicker")
	e := r.draft
	looks := len(written.Items) == 0 || slices.ContainsFunc(e.changes[inherited:], func(c change) bool { return !slices.Contains(cellKeys, c.key) })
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
	for _, v := range r.Fields(written) {
		if shapes, ok := shapesTaking[v.Name()]; ok && !slices.Contains(shapes, ft.Shape) && (v.Name() != "key" || e.rules()[0].on == "") {
			r.Fail(v, fmt.Sprintf("%s needs a shape, one of %v", source.Quote(v.Key), shapes))
		}
	}
}
