package ui

import (
	"slices"
	"strings"

	"cellblock/term"
)

// An action is something that a key can be bound to.
type action int

// The held actions come first, each beside its opposite.
const (
	forward action = iota
	back
	strafeLeft
	strafeRight
	turnLeft
	turnRight
	fire
	use
	turnRound
	weapon1
	weapon2
	weapon3
	weapon4
	cycleMap
	zoomIn
	zoomOut
	showScores
	chat
	showStats
	showHelp
	actionCount

	noAction action = -1
)

// actions gives each action its stored name, which hints in levels use too, and its usual keys.
var actions = [actionCount]struct {
	name, label string
	keys        []term.Key
}{
	forward:     {"forward", "Walk forward", []term.Key{'w', term.KeyUp}},
	back:        {"back", "Walk back", []term.Key{'s', term.KeyDown}},
	strafeLeft:  {"strafe-left", "Step left", []term.Key{'a'}},
	strafeRight: {"strafe-right", "Step right", []term.Key{'d'}},
	turnLeft:    {"left", "Turn left", []term.Key{term.KeyLeft, 'q'}},
	turnRight:   {"right", "Turn right", []term.Key{term.KeyRight, 'e'}},
	fire:        {"fire", "Fire", []term.Key{term.KeySpace}},
	use:         {"use", "Use", []term.Key{'f', term.KeyEnter}},
	turnRound:   {"turn-round", "Turn round", []term.Key{'x'}},
	weapon1:     {"weapon-1", "Fists", []term.Key{'1'}},
	weapon2:     {"weapon-2", "Pistol", []term.Key{'2'}},
	weapon3:     {"weapon-3", "Shotgun", []term.Key{'3'}},
	weapon4:     {"weapon-4", "Launcher", []term.Key{'4'}},
	cycleMap:    {"map", "Map", []term.Key{'m'}},
	zoomIn:      {"zoom-in", "Zoom map in", []term.Key{'+', '='}},
	zoomOut:     {"zoom-out", "Zoom map out", []term.Key{'-'}},
	showScores:  {"scores", "Scores", []term.Key{term.KeyTab}},
	chat:        {"chat", "Chat", []term.Key{'t'}},
	showStats:   {"stats", "Link figures", []term.Key{'i', term.KeyF3}},
	showHelp:    {"help", "Help", []term.Key{'?', term.KeyF1}},
}

// layouts put the same actions under the same fingers on other keyboards.
var layouts = []struct {
	name string
	keys map[action][]term.Key
}{
	{"QWERTY", nil},
	{"AZERTY", map[action][]term.Key{
		forward: {'z', term.KeyUp}, strafeLeft: {'q'}, turnLeft: {term.KeyLeft, 'a'},
		weapon1: {'1', '&'}, weapon2: {'2', 'é'}, weapon3: {'3', '"'}, weapon4: {'4', '\''},
	}},
	{"Dvorak", map[action][]term.Key{
		forward: {',', term.KeyUp}, back: {'o', term.KeyDown}, strafeRight: {'e'},
		turnLeft: {term.KeyLeft, '\''}, turnRight: {term.KeyRight, '.'}, use: {'u', term.KeyEnter},
	}},
}

// bindings are each action's keys, the one to show first. The lists are replaced, never changed.
type bindings [actionCount][]term.Key

func layoutBindings(layout int) (b bindings) {
	for a := range b {
		b[a] = actions[a].keys
		if keys, moved := layouts[layout].keys[action(a)]; moved {
			b[a] = keys
		}
	}
	return b
}

func storedBindings(stored map[string][]string) bindings {
	b := layoutBindings(0)
	for a := range b {
		if names, changed := stored[actions[a].name]; changed {
			b[a] = nil
			for _, name := range names {
				if key, err := term.ParseKey(name); err == nil {
					b[a] = append(b[a], key)
				}
			}
		}
	}
	return b
}

// stored lists only the actions that differ from the usual.
func (b *bindings) stored() map[string][]string {
	stored := map[string][]string{}
	for a, keys := range b {
		if !slices.Equal(keys, actions[a].keys) {
			names := []string{}
			for _, key := range keys {
				names = append(names, key.String())
			}
			stored[actions[a].name] = names
		}
	}
	return stored
}

// layout is the index of the layout that these bindings are, or -1.
func (b *bindings) layout() int {
	for i := range layouts {
		if preset := layoutBindings(i); slices.EqualFunc(b[:], preset[:], slices.Equal) {
			return i
		}
	}
	return -1
}

// actionOf prefers the character typed to the key that it lies on, so '?' is found on any keyboard.
func (b *bindings) actionOf(event term.Event) action {
	for _, key := range [...]term.Key{term.Key(event.Text), event.Key} {
		for a := range b {
			if slices.Contains(b[a], key) {
				return action(a)
			}
		}
	}
	return noAction
}

// bind makes a key an action's first. An action that loses its only key gets the one displaced.
func (b *bindings) bind(to action, key term.Key) {
	old := b[to]
	for a := range b {
		if slices.Contains(b[a], key) {
			b[a] = slices.DeleteFunc(slices.Clone(b[a]), func(k term.Key) bool { return k == key })
			if len(b[a]) == 0 && action(a) != to && len(old) > 0 {
				b[a] = old[:1]
			}
		}
	}
	if len(b[to]) == len(old) && len(old) > 0 {
		b[to] = b[to][1:]
	}
	b[to] = append([]term.Key{key}, b[to]...)
}

var arrowLabels = map[term.Key]string{term.KeyUp: "↑", term.KeyDown: "↓", term.KeyLeft: "←", term.KeyRight: "→"}

func keyLabel(key term.Key) string {
	if arrow, is := arrowLabels[key]; is {
		return arrow
	}
	return capital(key.String())
}

// label names an action's first key.
func (b *bindings) label(a action) string {
	if len(b[a]) == 0 {
		return "(no key)"
	}
	return keyLabel(b[a][0])
}

// labels names all of an action's keys.
func (b *bindings) labels(a action) string {
	all := b.label(a)
	for i := 1; i < len(b[a]); i++ {
		all += " or " + keyLabel(b[a][i])
	}
	return all
}

// explain replaces each {action} in a level's hint with the player's key.
func (b *bindings) explain(hint string) string {
	for a := range actionCount {
		hint = strings.ReplaceAll(hint, "{"+actions[a].name+"}", "["+b.label(a)+"]")
	}
	return hint
}
