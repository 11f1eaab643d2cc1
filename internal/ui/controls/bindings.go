package controls

import (
	"slices"
	"strings"
	"unicode"

	"cellblock/term"
)

// An Action is something that a key can be bound to.
type Action int

// The held actions come first, each beside its opposite.
const (
	Forward Action = iota
	Back
	StrafeLeft
	StrafeRight
	TurnLeft
	TurnRight
	Fire
	Use
	TurnRound
	Weapon1
	Weapon2
	Weapon3
	Weapon4
	Weapon5
	Weapon6
	Weapon7
	Weapon8
	Weapon9
	CycleMap
	ZoomIn
	ZoomOut
	ShowScores
	Chat
	ShowStats
	ShowHelp
	QuickSave
	QuickLoad
	ActionCount

	NoAction Action = -1
)

// Label describes the action to the player.
func (a Action) Label() string { return actions[a].label }

// actions gives each action its stored name, which hints in levels use too, and its usual keys.
var actions = [ActionCount]struct {
	name, label string
	keys        []term.Key
}{
	Forward:     {"forward", "Walk forward", []term.Key{'w', term.KeyUp}},
	Back:        {"back", "Walk back", []term.Key{'s', term.KeyDown}},
	StrafeLeft:  {"strafe-left", "Step left", []term.Key{'a'}},
	StrafeRight: {"strafe-right", "Step right", []term.Key{'d'}},
	TurnLeft:    {"left", "Turn left", []term.Key{term.KeyLeft, 'q'}},
	TurnRight:   {"right", "Turn right", []term.Key{term.KeyRight, 'e'}},
	Fire:        {"fire", "Fire", []term.Key{term.KeySpace}},
	Use:         {"use", "Use", []term.Key{'f', term.KeyEnter}},
	TurnRound:   {"turn-round", "Turn round", []term.Key{'x'}},
	Weapon1:     {"weapon-1", "Weapon 1", []term.Key{'1'}},
	Weapon2:     {"weapon-2", "Weapon 2", []term.Key{'2'}},
	Weapon3:     {"weapon-3", "Weapon 3", []term.Key{'3'}},
	Weapon4:     {"weapon-4", "Weapon 4", []term.Key{'4'}},
	Weapon5:     {"weapon-5", "Weapon 5", []term.Key{'5'}},
	Weapon6:     {"weapon-6", "Weapon 6", []term.Key{'6'}},
	Weapon7:     {"weapon-7", "Weapon 7", []term.Key{'7'}},
	Weapon8:     {"weapon-8", "Weapon 8", []term.Key{'8'}},
	Weapon9:     {"weapon-9", "Weapon 9", []term.Key{'9'}},
	CycleMap:    {"map", "Map", []term.Key{'m'}},
	ZoomIn:      {"zoom-in", "Zoom map in", []term.Key{'+', '='}},
	ZoomOut:     {"zoom-out", "Zoom map out", []term.Key{'-'}},
	ShowScores:  {"scores", "Scores", []term.Key{term.KeyTab}},
	Chat:        {"chat", "Chat", []term.Key{'t'}},
	ShowStats:   {"stats", "Frame rate", []term.Key{'i', term.KeyF3}},
	ShowHelp:    {"help", "Help", []term.Key{'?', term.KeyF1}},
	QuickSave:   {"quick-save", "Quick save", []term.Key{term.KeyF5}},
	QuickLoad:   {"quick-load", "Quick load", []term.Key{term.KeyF9}},
}

// layouts put the same actions under the same fingers on other keyboards.
var layouts = []struct {
	name string
	keys map[Action][]term.Key
}{
	{"QWERTY", nil},
	{"AZERTY", map[Action][]term.Key{
		Forward: {'z', term.KeyUp}, StrafeLeft: {'q'}, TurnLeft: {term.KeyLeft, 'a'},
		Weapon1: {'1', '&'}, Weapon2: {'2', 'é'}, Weapon3: {'3', '"'}, Weapon4: {'4', '\''},
	}},
	{"Dvorak", map[Action][]term.Key{
		Forward: {',', term.KeyUp}, Back: {'o', term.KeyDown}, StrafeRight: {'e'},
		TurnLeft: {term.KeyLeft, '\''}, TurnRight: {term.KeyRight, '.'}, Use: {'u', term.KeyEnter},
	}},
}

// Bindings are each action's keys, the one to show first. The lists are replaced, never changed.
type Bindings [ActionCount][]term.Key

// LayoutNames lists the keyboard layouts that have bindings of their own.
func LayoutNames() (names []string) {
	for _, layout := range layouts {
		names = append(names, layout.name)
	}
	return names
}

// LayoutBindings are those of a layout, by its index in LayoutNames.
func LayoutBindings(layout int) (b Bindings) {
	for a := range b {
		b[a] = actions[a].keys
		if keys, moved := layouts[layout].keys[Action(a)]; moved {
			b[a] = keys
		}
	}
	return b
}

// LayoutOf tells the keyboard, as an index in LayoutNames, from a key that lies where one of the usual
// keys does and bears that layout's name for it. It is 0 for a key that tells nothing.
func LayoutOf(event term.Event) int {
	for i, layout := range layouts {
		for a, keys := range layout.keys {
			if event.Key != event.Position && slices.Contains(keys, event.Key) && slices.Contains(actions[a].keys, event.Position) {
				return i
			}
		}
	}
	return 0
}

// StoredBindings undoes Stored. It skips names that it does not know. A stored key is taken from any
// action that usually has it, which may be newer than the player's choice.
func StoredBindings(stored map[string][]string) Bindings {
	var b Bindings
	var chosen []term.Key
	for a := range b {
		for _, name := range stored[actions[a].name] {
			if key, err := term.ParseKey(name); err == nil {
				b[a], chosen = append(b[a], key), append(chosen, key)
			}
		}
	}
	for a := range b {
		if _, changed := stored[actions[a].name]; !changed {
			b[a] = slices.DeleteFunc(slices.Clone(actions[a].keys), func(key term.Key) bool { return slices.Contains(chosen, key) })
		}
	}
	return b
}

// Stored lists only the actions that differ from the usual.
func (b *Bindings) Stored() map[string][]string {
	stored := map[string][]string{}
	for a, keys := range b {
		if !b.usual(Action(a)) {
			names := []string{}
			for _, key := range keys {
				names = append(names, key.String())
			}
			stored[actions[a].name] = names
		}
	}
	return stored
}

// Layout is the index of the layout that these bindings are, or -1.
func (b *Bindings) Layout() int {
	for i := range layouts {
		if preset := LayoutBindings(i); slices.EqualFunc(b[:], preset[:], slices.Equal) {
			return i
		}
	}
	return -1
}

// ActionOf finds the action of a key. Unless the player has chosen a layout, the keys under the left
// hand go by their place where the terminal reports it, so WASD keeps its shape on AZERTY and Dvorak.
// The rest go by the character typed, so that M is the map and '?' is found on any keyboard.
func (b *Bindings) ActionOf(event term.Event) Action {
	typed := b.find(term.Key(event.Text))
	if typed == NoAction {
		typed = b.find(event.Key)
	}
	placed := b.find(event.Position)
	switch {
	case placed == NoAction || !b.usual(placed) || b.Layout() > 0:
		return typed
	case typed == NoAction, placed < CycleMap && b.usual(typed):
		return placed
	}
	return typed
}

func (b *Bindings) find(key term.Key) Action {
	for a := range ActionCount {
		if slices.Contains(b[a], key) {
			return a
		}
	}
	return NoAction
}

func (b *Bindings) usual(a Action) bool { return slices.Equal(b[a], actions[a].keys) }

// Foreign says that a key is a letter of another script, and that the terminal has not said where it
// lies, so that no letter key can work.
func (b *Bindings) Foreign(event term.Event) bool {
	return event.Position == 0 && unicode.IsLetter(event.Text) && !unicode.Is(unicode.Latin, event.Text) && b.ActionOf(event) == NoAction
}

// Bind makes a key an action's first. An action that loses its only key gets the one displaced.
func (b *Bindings) Bind(to Action, key term.Key) {
	old := b[to]
	for a := range b {
		if slices.Contains(b[a], key) {
			b[a] = slices.DeleteFunc(slices.Clone(b[a]), func(k term.Key) bool { return k == key })
			if len(b[a]) == 0 && Action(a) != to && len(old) > 0 {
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
	name := []rune(key.String())
	return strings.ToUpper(string(name[:1])) + string(name[1:])
}

// Label names an action's first key.
func (b *Bindings) Label(a Action) string {
	if len(b[a]) == 0 {
		return "(no key)"
	}
	return keyLabel(b[a][0])
}

// Labels names all of an action's keys.
func (b *Bindings) Labels(a Action) string {
	all := b.Label(a)
	for i := 1; i < len(b[a]); i++ {
		all += " or " + keyLabel(b[a][i])
	}
	return all
}

// Explain replaces each {action} in a level's hint with the player's key.
func (b *Bindings) Explain(hint string) string {
	for a := range ActionCount {
		hint = strings.ReplaceAll(hint, "{"+actions[a].name+"}", "["+b.Label(a)+"]")
	}
	return hint
}
