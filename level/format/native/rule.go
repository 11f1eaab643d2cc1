package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"cellblock/level"
	"cellblock/level/format/tomlfile"
	"cellblock/level/source"
)

const (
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
	for _, tag := range r.Few(v, maxTags, "tags") {
		if name := r.prose(tag); name != "" {
			tags = append(tags, &tomlfile.Value{Kind: tomlfile.String, Key: tag.Key, Text: name, Line: tag.Line})
		}
	}
	return tags
}

func (r *reader) ruleKeys(u *rule) tomlfile.Keys {
	return tomlfile.Keys{
		"tag":        tomlfile.Into(&u.tags, r.tags),
		"on":         tomlfile.Into(&u.on, word(r, "cause", "enter", "cross", "use", "shoot", "start")),
		"by":         tomlfile.Into(&u.by, r.agents),
		"repeat":     func(v *tomlfile.Value) { u.repeats = new(r.Flag(v)) },
		"delay":      tomlfile.Into(&u.delay, r.Between(0, maxSeconds)),
		"floor-to":   func(v *tomlfile.Value) { u.floor = r.target(v, "ceiling", level.CeilingHeight, -crushedGap) },
		"ceiling-to": func(v *tomlfile.Value) { u.ceiling = r.target(v, "floor", level.FloorHeight, crushedGap) },
		"floor-by":   tomlfile.Into(&u.floor, r.step),
		"ceiling-by": tomlfile.Into(&u.ceiling, r.step),
		"light-to":   func(v *tomlfile.Value) { u.light = &level.Target{From: level.Absolute, Offset: 1 - r.Number(v, 0, 1)} },
		"speed":      tomlfile.Into(&u.speed, r.Between(0.01, 100)),
		"wait":       tomlfile.Into(&u.wait, r.Between(0.01, maxSeconds)),
		"loop":       tomlfile.Into(&u.loop, r.Flag),
		"crush":      tomlfile.Into(&u.crush, r.Between(0, 1000)),
		"stop":       tomlfile.Into(&u.stop, r.tags),
		"send":       tomlfile.Into(&u.send, r.tags),
		"becomes":    tomlfile.Into(&u.becomes, r.entryName),
		"teleport":   tomlfile.Into(&u.teleport, r.entryName),
		"say":        tomlfile.Into(&u.say, r.prose),
		"exit":       tomlfile.Into(&u.exit, word(r, "exit", "normal", "secret")),
	}
}

func (r *reader) agents(v *tomlfile.Value) level.Who {
	return [...]level.Who{level.Players, level.Enemies, level.Players | level.Enemies}[r.Choice(v, "agent", "players", "enemies", "anyone")]
}

func (r *reader) step(v *tomlfile.Value) *level.Target {
	return &level.Target{Offset: r.Number(v, -maxHeight, maxHeight)}
}

// target reads a height, or the word for the opposite surface.
func (r *reader) target(v *tomlfile.Value, word string, opposite level.Part, gap float64) *level.Target {
	if v.Kind != tomlfile.String {
		return &level.Target{From: level.Absolute, Offset: r.Number(v, -maxHeight, maxHeight)}
	}
	if tomlfile.Spelling(v.Text) != word {
		r.Fail(v, fmt.Sprintf("%s must be a height in metres, or %q", source.Quote(v.Key), word))
	}
	return &level.Target{From: level.Own, Of: opposite, Offset: gap}
}

// entryName notes a reference to an entry. A digit may be written without quotes.
func (r *reader) entryName(v *tomlfile.Value) *tomlfile.Value {
	if v.Kind == tomlfile.Number {
		v = &tomlfile.Value{Kind: tomlfile.String, Key: v.Key, Text: fmt.Sprint(v.Number), Line: v.Line}
	}
	if name := r.Text(v); r.legend[name] == nil && r.standard[name] == nil && !r.Full() {
		r.Unknown(v, "legend entry", name, slices.Sorted(maps.Keys(r.legend)))
	}
	return v
}

// also reads an entry's further rules.
func (r *reader) also(v *tomlfile.Value) (rules []rule) {
	for _, item := range r.Few(v, maxAlso, "rules") {
		var u rule
		r.Read(item, r.ruleKeys(&u))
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
