package game

import "cellblock/level"

// Rate is the number of ticks in a second.
const Rate = 60

// How fast a player turns.
const (
	TurnSpeed = 2.6 / Rate // radians a tick, for a turn key at its full speed
	MaxTurn   = 1.0        // radians a tick; a Command's Turn is clamped to it
)

// MaxLag is how many ticks back a shot may be judged.
const MaxLag = Rate / 5

// A Command is all that a player can do in one tick. The zero value stands still.
type Command struct {
	Forward, Strafe float64 // -1..1; Strafe is positive to the right
	Turn            float64 // radians, positive to the left
	Fire            bool    // one tick is enough: a press is kept briefly until the weapon is ready
	Use             bool
	Weapon          Weapon // the one to take in hand; NoWeapon keeps the present one
	Slot            int    // or the number key pressed; see WeaponDef.Slot
	Cycle           int    // or 1 for the next weapon, -1 for the one before
	// Guessed says that the player may not mean this movement, or this stop, as when their keyboard
	// reports no releases. It has no momentum, and never goes over a ledge or into a hazard.
	Guessed bool
	Seen    int // State.Now of the picture that the player was looking at; 0 for the present
}

// A Mode is a way to play.
type Mode string

// The modes.
const (
	Solo       Mode = "solo"
	Coop       Mode = "coop"
	Deathmatch Mode = "deathmatch"
)

// Capacity is the most players that a game in this mode holds.
func (m Mode) Capacity() int {
	switch m {
	case Deathmatch:
		return level.MaxPlayers
	case Coop:
		return 4
	default:
		return 1
	}
}

// games is the sort of game that a mode is, for level.Thing.Absent.
func (m Mode) games() level.Games {
	switch m {
	case Deathmatch:
		return level.DeathmatchGames
	case Coop:
		return level.CoopGames
	default:
		return level.SoloGames
	}
}

// A Difficulty means about the same in every cast, though a cast need not offer them all.
type Difficulty int

// The difficulties. Their numbers are stored.
const (
	Easiest Difficulty = iota - 1
	Easy
	Normal
	Hard
	Hardest
)

// String is the name by which options choose it.
func (d Difficulty) String() string {
	return [...]string{"easiest", "easy", "normal", "hard", "hardest"}[min(max(d, Easiest), Hardest)-Easiest]
}

// Rules are chosen before a game and hold throughout.
type Rules struct {
	Mode       Mode // empty is Solo
	Difficulty Difficulty
	FragLimit  int  // a deathmatch ends at this many frags; 0 is no limit
	TimeLimit  int  // or after this many seconds; 0 is no limit
	NoEnemies  bool // for looking round a level
}
