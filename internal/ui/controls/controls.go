// Package controls turns one player's keys and mouse into a command for each tick. It knows no
// screens, and no game beyond its commands.
package controls

import (
	"math"
	"sync"
	"time"

	"cellblock/internal/game"
	"cellblock/term"
)

// Most terminals never say that a key went up. A held key gives a press, a silence, and then
// repeats, and only the newest key repeats. These are the guesses made from that.
const (
	usualRepeatDelay = 600 * time.Millisecond // until the player's own is learnt
	forever          = 24 * time.Hour
	delayMargin      = 70 * time.Millisecond
	repeatGap        = 110 * time.Millisecond // closer presses than this are repeats, not taps
	instantRelease   = 8 * time.Millisecond   // no finger lets go of a key so soon
	trustedBunches   = 2                      // instant releases in a row that are put down to the link, after a real one
	sureWalk         = 140 * time.Millisecond // a lone press walks at full speed for this long
	unsureSpeed      = 0.4                    // and then eases to this until it repeats
	firingWalk       = 300 * time.Millisecond // how long a walk outlives the first shot
	firingSidestep   = 900 * time.Millisecond
	shortHold        = 150 * time.Millisecond // how long a tap of the trigger or the brake lasts
)

// Turning starts gently, so that it can be aimed.
const (
	tapTurn        = 3.5 * math.Pi / 180
	steeringTurn   = 8 * math.Pi / 180 // a tap while walking, where holding would stall first
	largestTap     = 14 * math.Pi / 180
	tapGrowth      = 1.3
	quickTaps      = 230 * time.Millisecond
	turnRamp       = 220 * time.Millisecond
	mouseTurn      = 300 * math.Pi / 180    // from one edge of the window to the other
	mouseEdge      = 2                      // columns at either side that keep turning
	mouseEdgeHold  = 700 * time.Millisecond // since the pointer may have left the window
	owedTurnAtOnce = 0.4                    // the share of a tap or a mouse movement made each tick
)

// A hold is what is known or guessed of one action's key.
type hold struct {
	key       term.Key
	since     time.Time // when it went down
	last      time.Time // its latest press or repeat
	until     time.Time // when it counts as up, unless heard from again
	gap       time.Duration
	tap       float64 // radians turned by its latest tap
	repeating bool
	promised  bool // held on the terminal's word that it reports releases
	carried   bool // another key took over the repeats, and keeps this one going
}

// Controls turn a player's keys and mouse into a command for each tick. The match may ask from
// another goroutine.
type Controls struct {
	mu          sync.Mutex
	holds       [Fire + 1]hold
	releases    releases
	latest      latestPress
	bunches     int // instant releases that will still be taken as real
	repeatDelay time.Duration
	turnSpeed   float64

	owedTurn float64 // radians, to the left
	once     game.Command

	pointer     int // its last column; -1 if unknown
	trigger     bool
	edge        float64 // 1 at the left edge, -1 at the right
	edgeExpires time.Time
}

// latestPress can take back a press that was held until its release.
type latestPress struct {
	action Action
	event  term.Event
	holds  [Fire + 1]hold // as they were before it
	turn   float64        // that it added
}

// releases is how far the terminal is trusted to report keys going up. Some claim to and do not.
type releases int

const (
	releasesUnknown releases = iota
	releasesSeen
	releasesAbsent
)

// New returns controls with nothing held.
func New() *Controls {
	return &Controls{repeatDelay: usualRepeatDelay, turnSpeed: 1, pointer: -1}
}

// LetGo ends everything held.
func (c *Controls) LetGo() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.holds, c.once, c.owedTurn = [Fire + 1]hold{}, game.Command{}, 0
	c.pointer, c.trigger, c.edge, c.latest = -1, false, 0, latestPress{}
}

// SetTurnSpeed scales all steady turning; 1 is normal.
func (c *Controls) SetTurnSpeed(turnSpeed float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turnSpeed = turnSpeed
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
		if h := &c.holds[a]; h.key == event.Key || h.carried {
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
	if !h.until.After(event.At) {
		h.since, c.latest.turn = event.At, turnSign(a)*tapTurn/2
		c.owedTurn += c.latest.turn
	}
	if event.Action == term.Repeat {
		c.latest = latestPress{} // a real release may come at any time after it
	}
	h.key, h.repeating, h.promised, h.until = event.Key, true, c.releases == releasesUnknown, event.At.Add(forever)
	// Until a release has come, keys are held only while one of them is heard from.
	for other := range c.holds {
		if held := &c.holds[other]; c.releases == releasesUnknown && held.until.After(event.At) {
			held.until = event.At.Add(c.repeatDelay + 2*delayMargin)
		}
	}
}

func (c *Controls) pressWithoutReleases(a Action, event term.Event) {
	h, now := &c.holds[a], event.At
	gap, live := now.Sub(h.last), h.until.After(now)
	// The silence before the first repeat is known for what it was only when the second arrives.
	if gap < repeatGap && !h.repeating && h.gap > 2*repeatGap && h.gap < time.Second {
		c.repeatDelay = h.gap
	}
	wasRepeating, longWait := h.repeating && gap < 2*repeatGap, now.Add(c.repeatDelay+delayMargin)
	h.key, h.repeating, h.carried = event.Key, gap < repeatGap || wasRepeating, false
	patience := min(max(3*max(gap, h.gap), 90*time.Millisecond), 150*time.Millisecond)
	if !wasRepeating {
		patience = repeatGap
	}
	h.last, h.gap = now, gap

	nextPress := longWait
	if h.repeating {
		nextPress = now.Add(patience)
	}
	switch {
	case a == Fire:
		h.until = now.Add(shortHold)
	case a >= TurnLeft && h.repeating:
		if !wasRepeating {
			h.since = now.Add(-turnRamp / 2) // the player has waited long enough
		}
		h.until = nextPress
	case a >= TurnLeft:
		// Quick taps grow, since holding the key would stall first.
		if h.tap = min(h.tap*tapGrowth, largestTap); gap > quickTaps {
			h.tap = tapTurn
		}
		if c.holds[Forward].until.After(now) || c.holds[Back].until.After(now) {
			h.tap = max(h.tap, steeringTurn)
		}
		c.owedTurn += turnSign(a) * h.tap
	default:
		if h.until = nextPress; !live || !h.repeating {
			h.since = now
		}
		if opposite := &c.holds[a^1]; opposite.carried && opposite.until.After(now) {
			h.until = now.Add(shortHold) // a brake: the player may have let go long ago
		}
	}
	if a < Fire {
		c.holds[a^1] = hold{}
	}
	c.carryWalk(a, now, nextPress)
}

// carryWalk keeps a walk going that another key has silenced, for as long as that key is heard.
func (c *Controls) carryWalk(by Action, now, until time.Time) {
	for a := Forward; a <= StrafeRight; a++ {
		h := &c.holds[a]
		switch sideways := a > Back; {
		case !h.until.After(now) || by <= Back:
		case by == Fire && h.carried:
		case by == Fire && sideways:
			h.carried, h.until = true, now.Add(firingSidestep)
		case by == Fire:
			// Stopping to shoot is commoner than charging, and a wrong charge costs more.
			h.carried, h.until = true, now.Add(firingWalk)
		case sideways && h.carried && !c.holds[by].repeating:
			// Taps that aim must not slide the player on and on.
		case by <= StrafeRight && (sideways || !h.repeating && !h.carried && now.Sub(h.last) > sureWalk):
			// A step sideways after a tap forward is only a step sideways.
		default:
			h.carried, h.until = true, until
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

// Point notes the mouse in a window of some width.
func (c *Controls) Point(event term.Event, cols int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pointer >= 0 {
		c.owedTurn += float64(c.pointer-event.X) / float64(cols) * mouseTurn * c.turnSpeed
	}
	c.pointer, c.edge, c.edgeExpires = event.X, 0, event.At.Add(mouseEdgeHold)
	if event.X < mouseEdge {
		c.edge = 1
	} else if event.X >= cols-mouseEdge {
		c.edge = -1
	}
	if event.Action == term.Release && event.Button == term.LeftButton {
		c.trigger = false
	} else if event.Action == term.Press && event.Button == term.LeftButton {
		c.trigger, c.once.Fire = true, true
	} else if event.Action == term.Press && event.Button == term.RightButton {
		c.once.Use = true
	}
}

// Command is what the player wants of the tick that falls at a time.
func (c *Controls) Command(at time.Time) game.Command {
	c.mu.Lock()
	defer c.mu.Unlock()
	command := c.once
	c.once = game.Command{}
	command.Forward = c.pace(Forward, at) - c.pace(Back, at)
	command.Strafe = c.pace(StrafeRight, at) - c.pace(StrafeLeft, at)
	command.Fire = command.Fire || c.trigger || c.holds[Fire].until.After(at)

	steady := c.turning(TurnLeft, at) - c.turning(TurnRight, at)
	if c.edgeExpires.After(at) {
		steady += c.edge
	}
	owed := c.owedTurn
	if math.Abs(owed) > tapTurn/8 {
		owed = min(max(owed*owedTurnAtOnce, -game.MaxTurn/4), game.MaxTurn/4)
	}
	c.owedTurn -= owed
	command.Turn = steady*c.turnSpeed*game.TurnSpeed + owed
	return command
}

// down also notices a terminal that promised a release and sent neither that nor a repeat.
func (c *Controls) down(a Action, at time.Time) bool {
	h := &c.holds[a]
	down := h.until.After(at)
	if !down && h.promised {
		c.releases, c.holds = releasesAbsent, [Fire + 1]hold{}
	}
	return down
}

func (c *Controls) pace(a Action, at time.Time) float64 {
	h := &c.holds[a]
	switch {
	case !c.down(a, at):
		return 0
	case h.repeating || h.carried:
		return 1
	}
	return min(max(2-float64(at.Sub(h.since))/float64(sureWalk), unsureSpeed), 1)
}

func (c *Controls) turning(a Action, at time.Time) float64 {
	if !c.down(a, at) {
		return 0
	}
	return min(max(0.25+0.75*float64(at.Sub(c.holds[a].since))/float64(turnRamp), 0), 1)
}
