package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/format/tomlfile"
	"cellblock/level/source"
)

const (
	ruleKeys = "tag on by repeat delay floor-to floor-by ceiling-to light-to speed wait loop crush stop becomes teleport say send exit"

	maxTags    = 16
	maxAlso    = 16
	maxSeconds = 3600

	usualSpeed = 2   // metres a second
	crushedGap = 0.3 // metres left between a floor and a ceiling that meet
)

// A rule is one part of an entry's behaviour: what sets it off, and what it then does.
type rule struct {
	tags    []*tomlfile.Value // sent if it has a cause of its own, and otherwise waited for
	on      string            // "" or a key of causes
	by      level.Who
	repeats *bool // nil for the default

	floor, ceiling, light     *level.Target // nil for what stays as it is
	delay, speed, wait, crush float64
	loop                      bool
	stop, send                []*tomlfile.Value // tags
	becomes, teleport         *tomlfile.Value   // names of entries
	say, exit                 string
}

func (u *rule) moves() bool { return u.floor != nil || u.ceiling != nil || u.light != nil }

// actsOnPlayer reports whether the rule does what, unless told otherwise, happens on entering.
func (u *rule) actsOnPlayer() bool { return u.teleport != nil || u.say != "" || u.exit != "" }

func (u *rule) acts() bool { return u.moves() || u.actsOnPlayer() || u.becomes != nil || u.send != nil }

func (r *reader) tags(v *tomlfile.Value) (tags []*tomlfile.Value) {
	if len(v.List()) > maxTags {
		r.Fail(v, fmt.Sprintf("more than the limit of %d tags", maxTags))
		return nil
	}
	for _, tag := range v.List() {
		if name := r.prose(tag); name != "" {
			tags = append(tags, &tomlfile.Value{Kind: tomlfile.String, Key: tag.Key, Text: name, Position: tag.Position})
		}
	}
	return tags
}

// ruleKey reports whether a key is one of a rule's.
func (r *reader) ruleKey(u *rule, v *tomlfile.Value) bool {
	switch v.Name() {
	case "tag":
		u.tags = r.tags(v)
	case "on":
		names := []string{"enter", "cross", "use", "shoot", "start"}
		u.on = names[r.Choice(v, "cause", names...)]
	case "by":
		u.by = [...]level.Who{level.Players, level.Enemies, level.Players | level.Enemies}[r.Choice(v, "agent", "players", "enemies", "anyone")]
	case "repeat":
		u.repeats = new(r.Flag(v))
	case "delay":
		u.delay = r.Number(v, 0, maxSeconds)
	case "floor-to":
		u.floor = r.target(v, "ceiling", level.Target{From: level.Own, Of: level.CeilingHeight, Offset: -crushedGap})
	case "floor-by":
		u.floor = &level.Target{Offset: r.Number(v, -maxHeight, maxHeight)}
	case "ceiling-to":
		u.ceiling = r.target(v, "floor", level.Target{From: level.Own, Of: level.FloorHeight, Offset: crushedGap})
	case "light-to":
		u.light = &level.Target{From: level.Absolute, Offset: 1 - r.Number(v, 0, 1)}
	case "speed":
		u.speed = r.Number(v, 0.01, 100)
	case "wait":
		u.wait = r.Number(v, 0.01, maxSeconds)
	case "loop":
		u.loop = r.Flag(v)
	case "crush":
		u.crush = r.Number(v, 0, 1000)
	case "stop":
		u.stop = r.tags(v)
	case "send":
		u.send = r.tags(v)
	case "becomes":
		u.becomes = r.entryName(v)
	case "teleport":
		u.teleport = r.entryName(v)
	case "say":
		u.say = r.prose(v)
	case "exit":
		names := []string{"normal", "secret"}
		u.exit = names[r.Choice(v, "exit", names...)]
	default:
		return false
	}
	return true
}

// target reads a height, or the word for the opposite surface.
func (r *reader) target(v *tomlfile.Value, word string, opposite level.Target) *level.Target {
	if v.Kind != tomlfile.String {
		return &level.Target{From: level.Absolute, Offset: r.Number(v, -maxHeight, maxHeight)}
	}
	if tomlfile.Spelling(v.Text) != word {
		r.Fail(v, fmt.Sprintf("%s must be a height in metres, or %q", source.Quote(v.Key), word))
	}
	return &opposite
}

// entryName notes a reference to an entry. A digit may be written without quotes.
func (r *reader) entryName(v *tomlfile.Value) *tomlfile.Value {
	if v.Kind == tomlfile.Number {
		v = &tomlfile.Value{Kind: tomlfile.String, Key: v.Key, Text: fmt.Sprint(v.Number), Position: v.Position}
	}
	if name := r.Text(v); r.legend[name] == nil && r.standard[name] == nil && !r.Full() {
		r.Unknown(v, "legend entry", name, slices.Sorted(maps.Keys(r.legend)))
	}
	return v
}

// also reads an entry's further rules.
func (r *reader) also(v *tomlfile.Value) (rules []rule) {
	if len(v.List()) > maxAlso {
		r.Fail(v, fmt.Sprintf("more than the limit of %d rules", maxAlso))
		return nil
	}
	for _, item := range v.List() {
		var u rule
		for _, field := range r.Fields(item) {
			if !r.ruleKey(&u, field) {
				r.Unknown(field, "key", field.Key, strings.Fields(ruleKeys))
			}
		}
		rules = append(rules, u)
	}
	return rules
}

// travels is how the rule moves a floor, a ceiling and light.
func (u *rule) travels() (all []level.Travel) {
	for part, target := range [...]*level.Target{level.FloorHeight: u.floor, level.CeilingHeight: u.ceiling, level.Dimness: u.light} {
		if target == nil {
			continue
		}
		t := level.Travel{Part: level.Part(part), To: *target, Speed: cmp.Or(u.speed, usualSpeed), Wait: u.wait, Again: level.Replace, Sound: "floor"}
		if u.loop {
			t.Then, t.Blocked, t.Sound = level.Forever, level.Reverse, "lift"
		} else if u.wait > 0 {
			t.Then, t.Blocked, t.Sound = level.Return, level.Reverse, "lift"
		}
		if u.crush > 0 {
			t.Blocked, t.Damage, t.Sound = level.Crush, u.crush, "crusher"
		}
		if t.Part == level.Dimness {
			t.Sound = ""
		}
		all = append(all, t)
	}
	return all
}
