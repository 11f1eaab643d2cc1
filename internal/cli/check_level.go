package cli

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cellblock/internal/content/prison"
	"cellblock/internal/game/check"
	"cellblock/internal/ui/controls"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/source"
)

// checkPlay finds what would spoil play in a level of our own format. Other formats have no goals.
func checkPlay(m *format.Map) (warnings, faults []error) {
	warnings = slices.Clip(m.Warnings)
	if m.Fault == nil {
		return warnings, nil
	}
	report := check.Level(prison.Cast(), m.Level)
	if report.Unknown {
		const cause = "the level is too large or too tangled to tell whether all of it can be reached, and finished from anywhere"
		warnings = append(warnings, &source.Error{File: m.Files[0], Cause: cause})
	}
	for _, f := range report.Lost {
		faults = append(faults, m.Fault(f.At, describe("this %s cannot be reached from the start", f)))
	}
	for _, f := range report.Missed {
		warnings = append(warnings, m.Fault(f.At, describe("this %s cannot be reached from the start", f)))
	}
	for _, f := range report.Traps {
		cause := "this %s can be set off too soon, after which the level can no longer be finished"
		if f.Kind == check.Place {
			cause = "a player can come to this %s, from which the level can no longer be finished"
		}
		warnings = append(warnings, m.Fault(f.At, describe(cause, f)))
	}
	if len(report.Lost) > 0 {
		warnings = append(warnings, lowOpening(m)...)
	}
	return slices.Concat(warnings, looseEnds(m), unknownActions(m), m.Remarks), faults
}

// describe puts a finding's kind into a sentence, and adds its difficulties unless it has them all.
func describe(format string, f check.Finding) string {
	cause := fmt.Sprintf(format, strings.ReplaceAll(string(f.Kind), "-", " "))
	if len(f.On) == len(prison.Cast().Difficulties) {
		return cause
	}
	var names []string
	for _, d := range f.On {
		names = append(names, d.String())
	}
	return cause + " on " + strings.Join(names, " or ")
}

// lowOpening finds the first place that looks like a way through but has too little headroom.
func lowOpening(m *format.Map) []error {
	for _, wall := range m.Level.Walls {
		if wall.Beyond == level.None || wall.Panel != level.None {
			continue
		}
		own, beyond := m.Level.Sectors[wall.Sector], m.Level.Sectors[wall.Beyond]
		gap := min(own.Headroom(), beyond.Headroom()) - max(own.Floor, beyond.Floor)
		standing, climbable := own.Headroom()-own.Floor >= level.PlayerHeight, beyond.Floor <= own.Floor+level.PlayerStep || own.Lift != 0
		if standing && climbable && gap > 0 && gap < level.PlayerHeight {
			cause := fmt.Sprintf("the way on from here is only %.2g m high, and a player needs %g", gap, level.PlayerHeight)
			return []error{m.Fault(own.Centre, cause)}
		}
	}
	return nil
}

// looseEnds finds locks that nothing opens, and a level with no goal.
func looseEnds(m *format.Map) (warnings []error) {
	l, cast := m.Level, prison.Cast()
	var keys level.Key
	for _, thing := range l.Things {
		keys |= cast.Prop(thing.Kind).Key()
	}
	if !cast.HasExit(l) && !cast.IsArena(l) {
		warnings = append(warnings, &source.Error{File: m.Files[0], Cause: "there is no exit (E), and no deathmatch spawn (@)"})
	}
	for _, door := range l.Panels {
		if !door.Key.OpensWith(keys) {
			warnings = append(warnings, m.Fault(door.A.Lerp(door.B, 0.5), "there is no "+door.Key.String()+" key for this door"))
			keys |= door.Key // so that it is reported once
		}
	}
	return warnings
}

var actionName = regexp.MustCompile(`\{[\w-]+\}`)

// unknownActions finds the words in braces, in hints and sayings, that stand for no key.
func unknownActions(m *format.Map) []error {
	texts := map[string]bool{}
	for _, sector := range m.Level.Sectors {
		texts[sector.Hint] = true
	}
	for _, t := range m.Level.Triggers {
		for _, a := range t.Actions {
			texts[a.Text] = true
		}
	}
	var found source.Errors
	keys := controls.StoredBindings(nil)
	for _, text := range slices.Sorted(maps.Keys(texts)) {
		for _, name := range actionName.FindAllString(keys.Explain(text), -1) {
			found.Add(&source.Error{File: m.Files[0], Cause: name + " is no action of the player's, and will be shown as it is; docs/levels.md lists them"})
		}
	}
	return found.List()
}
