package game

import "cellblock/level"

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
	FragLimit  int // a deathmatch ends at this many frags; 0 is no limit
	TimeLimit  int // or after this many seconds; 0 is no limit
}
