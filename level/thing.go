package level

import (
	"cellblock/level/mesh"
)

// A Thing is something placed in a level. The game decides what it does and how it looks.
type Thing struct {
	Kind Kind
	Place
	// Z is a height above the floor when given to Build, and an absolute height in a Level.
	Z      float64
	Tag    string     // of the doors and lifts that a switch works, or that a warden's death opens
	Skill  int        // the lowest difficulty at which it is there: 0 easy, 1 normal, 2 hard
	Patrol bool       // an enemy that walks up and down, rather than standing
	Model  *mesh.Mesh // for Ornament: in metres, around its own origin; it blocks like a pillar of its size
}

// A Kind is a sort of thing, by the name that level files use.
type Kind string

// Enemies.
const (
	Guard    Kind = "guard"    // aims, then fires a pistol
	Hound    Kind = "hound"    // rushes and bites
	Drone    Kind = "drone"    // hovers and fires slow bolts
	Sentry   Kind = "sentry"   // a tracked robot whose turret follows its target
	Enforcer Kind = "enforcer" // advances behind a shield, with a shotgun
	Warden   Kind = "warden"   // the boss
)

// Pickups.
const (
	Bandage   Kind = "bandage"
	Medkit    Kind = "medkit"
	Armour    Kind = "armour"
	Bullets   Kind = "bullets"
	Shells    Kind = "shells"
	Rockets   Kind = "rockets"
	Pistol    Kind = "pistol"
	Shotgun   Kind = "shotgun"
	Launcher  Kind = "launcher"
	RedKey    Kind = "red-key"
	BlueKey   Kind = "blue-key"
	YellowKey Kind = "yellow-key"
)

// Fixtures and scenery.
const (
	Exit     Kind = "exit"
	Switch   Kind = "switch" // a lever on a post
	Spawn    Kind = "spawn"  // where deathmatch players enter
	Barrel   Kind = "barrel" // explodes
	Lamp     Kind = "lamp"   // hangs from the ceiling
	LampPost Kind = "lamp-post"
	Brazier  Kind = "brazier"
	Bunk     Kind = "bunk"
	Table    Kind = "table"
	Console  Kind = "console"
	Tree     Kind = "tree"
	Bush     Kind = "bush"
	Ornament Kind = "model" // a mesh from a file
)

// Kinds lists every kind of thing.
func Kinds() []Kind {
	return []Kind{
		Guard, Hound, Drone, Sentry, Enforcer, Warden,
		Bandage, Medkit, Armour, Bullets, Shells, Rockets, Pistol, Shotgun, Launcher, RedKey, BlueKey, YellowKey,
		Exit, Switch, Spawn, Barrel, Lamp, LampPost, Brazier, Bunk, Table, Console, Tree, Bush, Ornament,
	}
}

// A Key opens the doors of its colour. Keys combine as a set of bits.
type Key uint8

// The keys.
const (
	Red Key = 1 << iota
	Blue
	Yellow
)

// Key is the key that a thing of this kind is, or 0.
func (k Kind) Key() Key {
	switch k {
	case RedKey:
		return Red
	case BlueKey:
		return Blue
	case YellowKey:
		return Yellow
	default:
		return 0
	}
}

// String is the colour of a single key.
func (k Key) String() string {
	switch k {
	case Red:
		return "red"
	case Blue:
		return "blue"
	case Yellow:
		return "yellow"
	default:
		return ""
	}
}
