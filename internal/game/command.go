package game

import (
	"cmp"
	"math"
)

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

// within is the command with everything in range, whatever was sent.
func (c Command) within(now int, cast *Cast) Command {
	limit := func(x, most float64) float64 {
		if math.IsNaN(x) {
			return 0
		}
		return clamp(x, most)
	}
	c.Forward, c.Strafe, c.Turn = limit(c.Forward, 1), limit(c.Strafe, 1), limit(c.Turn, MaxTurn)
	if int(c.Weapon) >= len(cast.Weapons) {
		c.Weapon = NoWeapon
	}
	c.Cycle = min(max(c.Cycle, -1), 1)
	c.Seen = min(max(cmp.Or(c.Seen, now), now-1-MaxLag), now)
	return c
}
