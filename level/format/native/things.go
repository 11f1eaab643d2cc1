package native

import (
	"slices"
	"strings"

	"cellblock/level"
)

// The kinds of thing that a level may name. They are part of the format, as its standard legend is, since
// their sort decides what a tag on them means. What each is like in play is for a cast to say.
var (
	enemies = strings.Fields("guard hound drone sentry enforcer sniper mender charger warden overseer")
	pickups = strings.Fields(`bandage medkit armour bullets shells rockets cells pistol shotgun launcher chaingun railgun
		overcharge forcefield adrenaline red-key blue-key yellow-key`)
	fixtures = strings.Fields("exit switch spawn barrel lamp lamp-post brazier bunk table console tree bush")
)

// Things lists the kinds of thing that a level may name.
func Things() []string { return slices.Concat(enemies, pickups, fixtures) }

func isEnemy(kind level.Kind) bool { return slices.Contains(enemies, string(kind)) }

// canSend reports whether a kind of thing is thrown, taken or killed.
func canSend(kind level.Kind) bool {
	return kind == "switch" || isEnemy(kind) || slices.Contains(pickups, string(kind))
}
