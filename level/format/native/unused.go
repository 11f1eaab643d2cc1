package native

import (
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/geom"
	"cellblock/level/source"
)

// remarks finds what the author wrote to no effect: entries, keys and tags.
func (l *layout) remarks() []error {
	var found source.Errors
	r := l.reader
	note := func(at *tomlfile.Value, cause string) { found.Add(r.File.At(at.Line, cause)) }
	referred, destinations := map[string]bool{".": true}, map[string]bool{}
	for _, written := range r.legend {
		if like := written.Get("like"); like != nil && like.Text != written.Key {
			referred[like.Text] = true
		}
	}
	for _, e := range l.placed {
		for _, u := range e.rules() {
			if u.becomes != nil {
				referred[u.becomes.Text] = true
			}
			if u.teleport != nil {
				destinations[u.teleport.Text] = true
			}
		}
	}
	for _, written := range r.Fields(r.Root.Get("legend")) {
		name := cellText(written.Key)
		switch e := r.entry(name); {
		case referred[name]: // its keys may be for those that are like it
		case l.cellsOf[e] == nil && l.overlaid[e]:
			note(written, source.Quote(name)+" has no effect: it is a room or a wall, and is only in an overlay")
		case l.cellsOf[e] == nil:
			note(written, source.Quote(name)+" has no effect: it is in no cell")
		default:
			for _, v := range written.Items {
				if lack := e.lacks(v.Name(), destinations[name]); lack != "" {
					note(v, source.Quote(v.Key)+" has no effect without "+lack)
				}
			}
		}
	}
	sent, awaited := l.tags()
	for _, tag := range unmatched(sent, awaited) {
		note(tag, "nothing waits for the tag "+source.Quote(tag.Text))
	}
	for _, tag := range unmatched(awaited, sent) {
		note(tag, "nothing sends the tag "+source.Quote(tag.Text))
	}
	return found.List()
}

// lacks is what an entry needs for one of its keys to matter, or "".
func (e *entry) lacks(key string, isDestination bool) string {
	_, shines := e.lamp(geom.Vec2{})
	hasThing, u := e.thing.Kind != "", &e.rules()[0]
	var room grid.Area
	e.change(&room)
	for _, need := range []struct {
		keys, what string
		met        bool
	}{
		{"strength reach light-height", "a light", shines},
		{"model-height", "a model", e.model != nil},
		{"facing", "a thing, stairs, or a teleporter that leads here", hasThing || e.feature.Shape == grid.Stairs || isDestination},
		{"offset", "a thing, a light or the start", hasThing || shines || e.start.Len() > 0 || isDestination},
		{"skill only appear", "a thing", hasThing},
		{"patrol ambush wake", "an enemy", isEnemy(e.thing.Kind)},
		{"tag", `a switch, pickup, enemy, door or lift, "on", or something to do`, e.sends() || e.opens() || u.on != "" || u.acts()},
		{"on", "a tag or something to do", u.tags != nil || e.opens() || u.acts()},
		{"by", `"on"`, u.on != ""},
		{"delay repeat", "something to do", u.acts() || e.opens() || key == "repeat" && u.on != ""},
		{"speed loop crush", "something that moves", u.moves()},
		{"wait", "something that moves, or a door with a tag", u.moves() || e.opens() && e.feature.Shape == grid.Door},
		{"stop", "loop = true", u.loop && u.moves()},
		{"ceiling-material", "a ceiling; this is under the sky", !room.Outdoors},
		{"flicker-period flicker-low", `"flicker"`, room.Flicker.Pattern != level.Steady},
		{"open shut", "a door", e.feature.Shape == grid.Door},
		{"fit", "a wall with a material", e.faces != nil},
	} {
		if !need.met && slices.Contains(strings.Fields(need.keys), key) {
			return need.what
		}
	}
	return ""
}

// tags is all those that the level's cells send and wait for.
func (l *layout) tags() (sent, awaited []*tomlfile.Value) {
	for _, e := range l.placed {
		awaited = append(awaited, slices.Concat(e.shut, e.wake, e.appear)...)
		for i, u := range e.rules() {
			sent, awaited = append(sent, u.send...), append(awaited, u.stop...)
			if u.on != "" || i == 0 && e.sends() {
				sent = append(sent, u.tags...)
			} else if u.acts() || i == 0 && e.opens() {
				awaited = append(awaited, u.tags...)
			}
		}
	}
	return sent, awaited
}

// unmatched is the first mention of each tag that is not among the others.
func unmatched(tags, others []*tomlfile.Value) (lone []*tomlfile.Value) {
	seen := map[string]bool{}
	for _, other := range others {
		seen[other.Text] = true
	}
	for _, tag := range tags {
		if !seen[tag.Text] {
			lone, seen[tag.Text] = append(lone, tag), true
		}
	}
	return lone
}
