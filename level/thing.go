package level

import (
	"cellblock/level/mesh"
)

// A Thing is something placed in a level. A game's cast decides what it does and how it looks.
type Thing struct {
	Kind Kind
	Place
	// Z is a height above the floor when given to Build, and an absolute height in a Level.
	Z       float64
	Tags    []string   // what it signals, and what triggers know it by
	Dormant bool       // it is not there until one of its tags is summoned
	Absent  Games      // the games that leave it out
	Patrol  bool       // an enemy that walks up and down, rather than standing
	Ambush  bool       // an enemy that a noise does not draw out
	Model   *mesh.Mesh // in metres, around its own origin; it blocks like a pillar of its size
}

// A Kind is a sort of thing, by the name that level files use. It means nothing until a cast explains it.
type Kind string

// Games is a set of sorts of game. Every game is of one difficulty and of one mode.
type Games uint8

// The sorts of game.
const (
	EasyGames Games = 1 << iota
	NormalGames
	HardGames
	SoloGames
	CoopGames
	DeathmatchGames
)

// A Key is one key, or a set of them. As a lock it is the keys of which any one will do.
type Key uint8

// The keys: a card and a skull of each colour.
const (
	Red Key = 1 << iota
	Blue
	Yellow
	RedSkull
	BlueSkull
	YellowSkull

	AllKeys Key = 1<<iota - 1
)

// OpensWith reports whether a lock yields to some keys. The zero Key is no lock.
func (k Key) OpensWith(held Key) bool { return k == 0 || k&held != 0 }

// Colour is Red, Blue or Yellow, for a card, a skull or a lock that takes either.
func (k Key) Colour() Key { return (k | k>>3) & (Red | Blue | Yellow) }

// String is the name of its colour.
func (k Key) String() string {
	switch k.Colour() {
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
