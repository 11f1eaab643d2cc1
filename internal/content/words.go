package content

import (
	"cmp"
	"strings"

	"cellblock/internal/game"
	"cellblock/level"
)

// Words is a cast's English.
type Words struct {
	// Names is what to call a kind of actor, a weapon, ammunition or a power, where that is not the
	// cast's own name for it with spaces for its hyphens.
	Names map[string]string
	// Pickups is what follows "Picked up".
	Pickups map[level.Kind]string
	// Tips say how to beat a kind of actor, to a player who first meets one or is killed by one.
	Tips         map[level.Kind]string
	Difficulties map[game.Difficulty]Difficulty
}

// A Difficulty is how a menu offers one.
type Difficulty struct{ Name, Note string }

// Name is what to call something that a cast has a name for, in lower case and with no article.
func (w *Words) Name(name string) string {
	if own, has := w.Names[name]; has {
		return own
	}
	return strings.ReplaceAll(name, "-", " ")
}

// Death tells a player alone what killed them, given the cause of a game.Kill.
func (w *Words) Death(cause string) string {
	switch cause {
	case "":
		return ""
	case game.HazardCause:
		return "The floor here hurts."
	case game.CrushCause:
		return "You were crushed."
	}
	return strings.TrimSpace("Killed by the " + w.Name(cause) + ".\n" + w.Tips[level.Kind(cause)])
}

// Message is an event in words, or empty for one that has none.
func (w *Words) Message(e *game.Event) string {
	switch e.Kind {
	case game.Took:
		return "Picked up " + cmp.Or(w.Pickups[level.Kind(e.Name)], w.Name(e.Name))
	case game.NeedsKey:
		return "You need the " + e.Key.String() + " key"
	case game.NeedsSwitch:
		return "A switch somewhere opens this door"
	case game.NeedsKill:
		return "This door is sealed while the " + w.Name(e.Name) + " lives"
	case game.Switched:
		return "Somewhere, a way has opened"
	case game.FoundSecret:
		return "You found a secret"
	case game.NoAmmo:
		return "Out of ammunition"
	case game.Message:
		return e.Name
	default:
		return ""
	}
}
