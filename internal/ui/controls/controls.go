// Package controls turns one player's keys and mouse into a command for each tick. It knows no
// screens.
package controls

import (
	"math"
	"sync"
	"time"

	"cellblock/internal/game"
	"cellblock/term"
)

const (
	degree = math.Pi / 180
	// Turning starts gently, so that it can be aimed.
	tapTurn        = 3.5 * degree
	turnRamp       = 220 * time.Millisecond
	owedTurnAtOnce = 0.4 // the share of a tap or a mouse movement made each tick

	forever        = 24 * time.Hour
	instantRelease = 8 * time.Millisecond // no finger lets go of a key so soon
	trustedBunches = 2                    // instant releases in a row that are put down to the link, after a real one
)

// A hold is what is known or guessed of one action's key.
type hold struct {
	key      term.Key
	since    time.Time // when it went down
	until    time.Time // when it counts as up, unless heard from again
	promised bool      // held on the terminal's word that it reports releases
	guess    guess     // zero for a key whose release will be reported
}

func (h *hold) down(at time.Time) bool { return h.until.After(at) }

type holds [Fire + 1]hold

// Controls turn a player's keys and mouse into a command for each tick. The match may call Command
// from another goroutine.
type Controls struct {
	mu          sync.Mutex
	holds       holds
	releases    releases
	latest      latestPress
	bunches     int // instant releases that will still be taken as real
	repeatDelay time.Duration
	turnSpeed   float64
	sight       sight
	mouse       mouse

	owedTurn  float64 // radians, to the left
	fairTurn  float64 // the same, but made no faster than a held key turns
	once      game.Command
	guessedAt time.Time // when a key was first guessed at
	braking   bool      // the last command moved by a guessed key, so a stop is a guess too
}

// A sight is what the player last saw.
type sight struct {
	state    *game.State // for Press only, since it belongs to that goroutine
	slot     int
	halfView float64 // radians
	speed    float64 // metres a second, at a run
	attacked bool    // an enemy has just begun an attack, or a missile is about to hit
	locked   bool    // a shot would hit an enemy or a rival
}

// latestPress can take back a press that was held until its release.
type latestPress struct {
	action Action
	event  term.Event
	holds  holds   // as they were before it
	turn   float64 // that it added
}

// releases is how far the terminal is trusted to report keys going up. Some claim to and do not.
type releases int

const (
	releasesUnknown releases = iota
	releasesSeen
	releasesAbsent
)

// New returns controls with nothing held.
func New() *Controls { return &Controls{repeatDelay: usualRepeatDelay, turnSpeed: 1} }

// LetGo ends everything held.
func (c *Controls) LetGo() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.holds, c.latest, c.once, c.owedTurn, c.fairTurn = holds{}, latestPress{}, game.Command{}, 0, 0
	c.mouse = mouse{hasWalked: c.mouse.hasWalked}
}

// SetTurnSpeed scales all steady turning; 1 is normal.
func (c *Controls) SetTurnSpeed(turnSpeed float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turnSpeed = turnSpeed
}

// See tells the controls what the player in a slot is being shown, with a field of view in radians.
// Press reads the state, which must not change while it does.
func (c *Controls) See(state *game.State, slot int, fieldOfView float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := &state.Players[slot]
	target := state.Actor(p.Target)
	c.sight = sight{
		state: state, slot: slot, halfView: fieldOfView / 2,
		speed: state.Cast.Player.Speed * state.Boost(p).Speed, locked: target != nil && !target.Def.Explosive(),
		attacked: state.UnderAttack(slot),
	}
}

// Release notes any key going up. Some terminals send a release straight after every press and
// repeat, and there the press is guessed at as if there were no releases.
func (c *Controls) Release(event term.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	latest := c.latest
	c.latest = latestPress{}
	switch {
	case latest.event.Key != event.Key:
	case event.At.Sub(latest.event.At) >= instantRelease:
		c.bunches = trustedBunches
	case c.bunches > 0:
		c.bunches--
	default:
		c.holds, c.owedTurn = latest.holds, c.owedTurn-latest.turn
		c.pressWithoutReleases(latest.action, latest.event)
		return
	}
	c.releases = releasesSeen
	for a := range c.holds {
		if h := &c.holds[a]; h.key == event.Key || h.guess.carried {
			*h = hold{}
		} else if h.promised {
			h.promised, h.until = false, h.until.Add(forever)
		}
	}
}

// Press notes an action's key going down or repeating. claimed says that the terminal has
// promised to report releases.
func (c *Controls) Press(a Action, event term.Event, claimed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case a == Use:
		c.once.Use = c.once.Use || event.Action == term.Press
	case a == TurnRound && event.Action == term.Press && math.Abs(c.owedTurn) < tapTurn:
		c.owedTurn += math.Pi
	case a >= Weapon1 && a <= Weapon9:
		c.once.Slot = 1 + int(a-Weapon1)
	case a <= Fire:
		c.once.Fire = c.once.Fire || a == Fire
		if claimed && !event.Bare && c.releases != releasesAbsent {
			c.pressWithReleases(a, event)
		} else {
			c.pressWithoutReleases(a, event)
		}
	}
}

func (c *Controls) pressWithReleases(a Action, event term.Event) {
	h := &c.holds[a]
	c.latest = latestPress{action: a, event: event, holds: c.holds}
	if !h.down(event.At) {
		h.since, c.latest.turn = event.At, turnSign(a)*tapTurn/2
		c.owedTurn += c.latest.turn
	}
	if event.Action == term.Repeat {
		c.latest = latestPress{} // a real release may come at any time after it
	}
	*h = hold{key: event.Key, since: h.since, until: event.At.Add(forever), promised: c.releases == releasesUnknown}
	// Until a release has come, keys are held only while one of them is heard from.
	for other := range c.holds {
		if held := &c.holds[other]; held.promised && held.down(event.At) {
			held.until = event.At.Add(c.repeatDelay + 2*delayMargin)
		}
	}
}

func turnSign(a Action) float64 {
	switch a {
	case TurnLeft:
		return 1
	case TurnRight:
		return -1
	default:
		return 0
	}
}

// Command is what the player wants of the tick that falls at a time.
func (c *Controls) Command(at time.Time) game.Command {
	c.mu.Lock()
	defer c.mu.Unlock()
	for a := range c.holds {
		if h := &c.holds[a]; h.promised && !h.down(at) { // neither its release nor a repeat has come
			c.releases, c.holds = releasesAbsent, holds{}
		}
	}
	command := c.once
	c.once = game.Command{}
	command.Fire = command.Fire || c.mouse.firing || c.firing(at)
	command.Turn = c.turn(at)
	c.move(&command, at)
	return command
}

// firing is whether the trigger's key is down. While that is only a guess, no shot is wasted on it.
func (c *Controls) firing(at time.Time) bool {
	h := &c.holds[Fire]
	return h.down(at) && (h.guess.heard.IsZero() || h.guess.sure.After(at) || c.sight.locked)
}

func (c *Controls) move(command *game.Command, at time.Time) {
	var paces [StrafeRight + 1]float64
	unreleased := false
	for a := range paces {
		switch h := &c.holds[a]; {
		case !h.down(at):
		case h.guess.heard.IsZero():
			paces[a] = 1
		default:
			paces[a], unreleased = h.guess.pace(at), true
			command.Guessed = command.Guessed || at.After(h.guess.sure)
		}
	}
	if c.mouse.walks(at) {
		paces[Forward], c.mouse.hasWalked = 1, true
		command.Guessed = command.Guessed && paces[StrafeLeft] != paces[StrafeRight]
	} else if c.braking && !unreleased {
		command.Guessed = true
	}
	command.Forward, command.Strafe = paces[Forward]-paces[Back], paces[StrafeRight]-paces[StrafeLeft]
	c.braking = unreleased
}

// turn is the radians to the left for one tick.
func (c *Controls) turn(at time.Time) float64 {
	steady := c.mouse.edgeTurn(at)
	for a := TurnLeft; a <= TurnRight; a++ {
		if h := &c.holds[a]; h.down(at) {
			steady += turnSign(a) * min(max(0.25+0.75*float64(at.Sub(h.since))/float64(turnRamp), 0), 1)
		}
	}
	keySpeed := c.turnSpeed * game.TurnSpeed
	fair := min(max(c.fairTurn, -keySpeed), keySpeed)
	owed := c.owedTurn
	if math.Abs(owed) > tapTurn/8 {
		owed = min(max(owed*owedTurnAtOnce, -game.MaxTurn/4), game.MaxTurn/4)
	}
	c.owedTurn, c.fairTurn = c.owedTurn-owed, c.fairTurn-fair
	return steady*keySpeed + fair + owed
}
