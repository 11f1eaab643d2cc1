package game

// Rate is the number of ticks in a second.
const Rate = 60

// Speeds of a player.
const (
	RunSpeed  = 6.0        // metres a second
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
	Seen            int    // State.Now of the picture that the player was looking at; 0 for the present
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
		return 16
	case Coop:
		return 4
	default:
		return 1
	}
}

// A Difficulty has the values of level.Thing.Skill.
type Difficulty int

// The difficulties.
const (
	Easy Difficulty = iota
	Normal
	Hard
)

// String is the name in lower case.
func (d Difficulty) String() string { return difficulties[d].name }

// Rules are chosen before a game and hold throughout.
type Rules struct {
	Mode       Mode // empty is Solo
	Difficulty Difficulty
	FragLimit  int // a deathmatch ends at this many frags; 0 is no limit
	TimeLimit  int // or after this many seconds; 0 is no limit
}

var difficulties = [...]struct {
	name   string
	damage float64 // share of the enemies' damage that a player takes
	pace   float64 // scales the enemies' wind-ups and rests
	ammo   float64 // scales what pickups give
	mercy  float64 // scales the damage again for a player who is nearly dead
}{
	Easy:   {"easy", 0.5, 1.3, 1.5, 0.5},
	Normal: {"normal", 1, 1, 1, 0.6},
	Hard:   {"hard", 1.5, 0.7, 1, 1},
}
