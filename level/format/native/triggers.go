package native

import (
	"fmt"
	"slices"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/source"
)

const maxTriggers = 100_000

// A site is cells of one entry that act as one.
type site struct {
	*entry
	cells []grid.Spot
	group grid.Group

	doneTag      string // sent when its thing is taken, thrown or dead
	switchNumber int    // of a wall, as in level.Trigger
}

// privateTag is one that no author can write, since theirs are trimmed.
func (l *layout) privateTag() string {
	l.privateTags++
	return fmt.Sprint(" ", l.privateTags)
}

// findSites groups the cells of each entry that has behaviour. Those that only set off themselves,
// such as floors that crumble underfoot, are a site for each touching group.
func (l *layout) findSites() {
	seen := slices.Repeat([]bool{true}, len(l.Cells)) // all but the cells that are being grouped
	for _, e := range l.placed {
		l.cue(e, e.appear, level.Summon) // first, so that the same tag can wake what it summons
		l.cue(e, e.wake, level.Wake)
		cells := l.cellsOf[e]
		rules := e.rules()
		switch {
		case !e.behaves():
		case slices.ContainsFunc(rules, func(u rule) bool { return u.on != "" && u.on != "start" && u.tags == nil }):
			for _, s := range cells {
				seen[l.Index(s)] = false
			}
			for _, s := range cells {
				if !seen[l.Index(s)] {
					l.addSite(e, l.Flood(s, seen, func(grid.Spot) bool { return true }))
				}
			}
		default:
			l.addSite(e, cells)
		}
	}
}

// addSite gives some cells a copy of their entry, with a group and tags of their own.
func (l *layout) addSite(e *entry, cells []grid.Spot) {
	s := &site{entry: new(*e), cells: cells, group: grid.Group(len(l.sites) + 1)}
	s.feature.Group = s.group
	if e.opensByRule() {
		s.feature.Tag = l.privateTag()
	}
	if e.sends() && e.rule.acts() {
		s.doneTag = l.privateTag()
		s.thing.Tags = append(slices.Clone(e.thing.Tags), s.doneTag)
	}
	if e.faces != nil {
		s.faces = l.changingFaces(e)
		s.switchNumber = len(l.Switches) + 1
		l.Switches[s.faces] = s.switchNumber
	}
	l.sites = append(l.sites, s)
	for _, cell := range cells {
		l.siteAt[placing{e, cell}] = s
		if e.solid {
			l.Cells[l.Index(cell)].Faces = s.faces
		} else if e.isRoom && l.under[l.Index(cell)] == e {
			l.Cells[l.Index(cell)].Area = l.Intern(s.claim(*l.At(cell).Area))
		}
	}
}

// changingFaces is a copy of a wall's faces. If a rule has it become another wall, that is how they look when thrown.
func (l *layout) changingFaces(e *entry) *grid.Faces {
	before := e.faces[0]
	for _, u := range e.rules() {
		if u.becomes == nil {
			continue
		}
		after := l.reader.entry(u.becomes.Text)
		if after == nil || after.faces == nil || before != e.faces[0] {
			l.reader.Fail(u.becomes, "a wall changes once, and into another wall with a material")
			break
		}
		before = new(*before)
		before.Thrown, l.Placements[before] = after.faces[0], l.Placements[e.faces[0]]
	}
	return grid.AllFaces(before)
}

// A placing is an entry in a cell.
type placing struct {
	*entry
	grid.Spot
}

// claim is an area as a part of the site.
func (s *site) claim(area grid.Area) grid.Area {
	area.Groups = area.Groups.With(s.group)
	for _, u := range s.rules() {
		area.FloorMoves, area.CeilingMoves = area.FloorMoves || u.floor != nil, area.CeilingMoves || u.ceiling != nil
	}
	return area
}

// wire makes the triggers, once the compiler knows what the cells have become.
func (l *layout) wire(parts grid.Parts) ([]level.Trigger, error) {
	for _, s := range l.sites {
		for i, u := range s.rules() {
			l.wireRule(s, u, i == 0, parts)
		}
		doors := parts.Doors[s.group]
		if s.open {
			atOnce := level.Sliding(true)
			atOnce.Speed, atOnce.Sound = 0, ""
			l.triggers = append(l.triggers, level.Trigger{When: level.Begun, Actions: []level.Action{{Do: level.Move, Panels: doors, Travel: atOnce}}})
		}
		l.listen(s.shut, true, level.Action{Do: level.Move, Panels: doors, Travel: level.Sliding(false)})
		if len(l.triggers) > maxTriggers {
			return nil, l.Fault(s.cells[0], fmt.Sprintf("more than the limit of %d triggers", maxTriggers))
		}
	}
	return l.triggers, l.reader.Err()
}

// listen has some tags set off actions.
func (l *layout) listen(tags []*tomlfile.Value, repeats bool, actions ...level.Action) {
	for _, tag := range tags {
		l.triggers = append(l.triggers, level.Trigger{When: level.Signalled, Tag: tag.Text, Repeats: repeats, Actions: slices.Clone(actions)})
	}
}

// wireRule makes a rule's triggers. The first rule is also the one that opens a door or raises a lift.
func (l *layout) wireRule(s *site, u rule, first bool, parts grid.Parts) {
	spaces := parts.Spaces[s.group]
	if u.becomes != nil && s.faces != nil {
		turn := l.privateTag()
		l.triggers = append(l.triggers, level.Trigger{When: level.Signalled, Tag: turn, Switch: s.switchNumber})
		u.becomes, u.send = nil, append(slices.Clone(u.send), &tomlfile.Value{Text: turn})
	}
	if len(spaces) == 0 && (u.moves() || u.becomes != nil || u.on == "enter") {
		l.reader.Add(l.Fault(s.cells[0], `only a room's cells can move or be entered, and only those and walls with a material can change; on = "cross" suits stairs, lifts and doors`))
	}
	actions := l.actions(u, spaces)
	if first && s.opensByRule() && (u.tags != nil || u.on != "") {
		actions = append(actions, s.opening(parts))
	}
	for i := range actions {
		actions[i].Delay = u.delay
	}
	for _, t := range u.travels() {
		l.listen(u.stop, true, level.Action{Do: level.Stop, Spaces: spaces, Travel: level.Travel{Part: t.Part}})
	}
	switch {
	case u.on != "":
		l.wireCause(s, u, append(actions, signals(u.tags)...), parts)
	case len(actions) == 0:
	case first && s.doneTag != "":
		l.listen([]*tomlfile.Value{{Text: s.doneTag}}, u.repeats == nil || *u.repeats, actions...)
	case u.tags != nil:
		l.listen(u.tags, u.repeats == nil || *u.repeats, actions...)
	default:
		l.triggers = append(l.triggers, level.Trigger{When: level.Begun, Actions: actions})
	}
}

// wireCause has a site set off actions by itself.
func (l *layout) wireCause(s *site, u rule, actions []level.Action, parts grid.Parts) {
	t := level.Trigger{By: u.by, Key: s.feature.Key, Repeats: u.teleport != nil || u.wait > 0 && !u.loop, Actions: actions}
	if u.repeats != nil {
		t.Repeats = *u.repeats
	}
	switch u.on {
	case "start":
		t.When, t.Key = level.Begun, 0
	case "enter":
		t.When, t.Spaces = level.Entered, parts.Spaces[s.group]
	default:
		// Every side of the cells has a trigger. They all pass through one, which alone is spent.
		relay, sides := l.privateTag(), l.Outline(s.cells)
		if s.feature.Shape == grid.Door && u.on != "cross" { // whoever stands at a door is inside its cell
			sides = parts.Lines[s.group]
		}
		for _, side := range sides {
			line := t
			line.When, line.Line = map[string]level.Cause{"cross": level.Crossed, "use": level.Used, "shoot": level.Shot}[u.on], side
			line.Actions = []level.Action{{Do: level.Signal, Tag: relay}}
			if !s.changesLook() {
				line.Switch = s.switchNumber
			}
			l.triggers = append(l.triggers, line)
		}
		t = level.Trigger{When: level.Signalled, Tag: relay, Repeats: t.Repeats, Actions: actions}
	}
	l.triggers = append(l.triggers, t)
}

func signals(tags []*tomlfile.Value) (actions []level.Action) {
	for _, tag := range tags {
		actions = append(actions, level.Action{Do: level.Signal, Tag: tag.Text})
	}
	return actions
}

// opening opens a site's doors or raises its lifts.
func (s *site) opening(parts grid.Parts) level.Action {
	if s.rule.wait == 0 || s.feature.Shape != grid.Door {
		return level.Action{Do: level.Signal, Tag: s.feature.Tag}
	}
	return level.Action{Do: level.Move, Panels: parts.Doors[s.group], Travel: level.SlidingFor(s.rule.wait)}
}

// actions is what a rule does.
func (l *layout) actions(u rule, spaces []*level.Space) (actions []level.Action) {
	for _, t := range u.travels() {
		actions = append(actions, level.Action{Do: level.Move, Spaces: spaces, Travel: t})
	}
	if u.becomes != nil {
		if len(actions) == 0 {
			actions = append(actions, level.Action{Do: level.Change, Spaces: spaces})
		}
		actions[0].Copies = level.FloorLook | level.CeilingLook | level.Danger | level.LightPattern
		actions[0].Model = &l.roomOf(l.reader.entry(u.becomes.Text)).Space
	}
	if u.teleport != nil {
		actions = append(actions, level.Action{Do: level.Teleport, Place: l.destination(u.teleport)})
	}
	if u.say != "" {
		actions = append(actions, level.Action{Do: level.Say, Text: u.say})
	}
	if u.exit != "" {
		actions = append(actions, level.Action{Do: map[string]level.Verb{"normal": level.EndLevel, "secret": level.EndLevelSecretly}[u.exit]})
	}
	return append(actions, signals(u.send)...)
}

// destination is the one cell that has the entry that a teleporter names.
func (l *layout) destination(name *tomlfile.Value) level.Place {
	e := l.reader.entry(name.Text)
	cells := l.cellsOf[e]
	if len(cells) != 1 || e.solid {
		l.reader.Fail(name, "a teleporter leads to one open cell, so "+source.Quote(name.Text)+" must be in just one")
		return level.Place{}
	}
	return level.Place{At: cells[0].Centre().Add(e.offset.XY()), Angle: l.facing(e, cells[0])}
}

// cue has some tags wake or summon the things of an entry, by a tag of their own.
func (l *layout) cue(e *entry, tags []*tomlfile.Value, verb level.Verb) {
	if tags != nil {
		own := l.privateTag()
		e.thing.Tags = append(slices.Clone(e.thing.Tags), own)
		l.listen(tags, true, level.Action{Do: verb, Tag: own})
	}
}
