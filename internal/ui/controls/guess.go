package controls

import (
	"math"
	"time"

	"cellblock/internal/game"
	"cellblock/term"
)

// Most terminals never say that a key went up. A held key gives a press, a silence, and then
// repeats, and only the newest key repeats. During the silence a tap and a hold look the same, so
// this file leans on what the player can only have meant.
const (
	usualRepeatDelay = 630 * time.Millisecond // until the player's own is learnt
	delayMargin      = 70 * time.Millisecond
	repeatGap        = 110 * time.Millisecond // closer presses than this are repeats, not taps
	quickTaps        = 320 * time.Millisecond // and closer taps than this mean "more"
	chordGap         = 200 * time.Millisecond // keys that go down this close are meant together
)

// Walking, with paces as shares of full speed.
const (
	tapMetres    = 1.15                   // that a lone press walks, if the crawl leaves any to spare
	crawl        = 0.21                   // during the silence
	fastestCrawl = 1.7                    // metres a second, or a tap would carry Doom's player past a doorway
	fastestDoubt = 6                      // metres a second, while a walk that may have been a tap is steered by taps
	chordPace    = 0.5                    // during the silence of a second key, pressed with the first
	dash         = 300 * time.Millisecond // at full speed, for a dodge or a second tap
	brakeWindow  = 250 * time.Millisecond // after a walk, in which the opposite key only stops it
	firingCharge = 300 * time.Millisecond // how long walking forward outlives the first shot
	carriedWalk  = 650 * time.Millisecond // that a walk goes on after a tap of another key, however soon keys repeat
	carriedFire  = time.Second            // that the trigger counts as down after another key, at least
	triggerTap   = 150 * time.Millisecond
)

// Turning by taps.
const (
	steeringTurn = 8 * degree // a tap while walking, where holding would stall first
	largestTap   = 20 * degree
	tapGrowth    = 1.6
	// A tap towards a rival turns a whole number of these, which leaves the aiming to the player.
	rivalTurnStep = 15 * degree
)

// A guess is what can be told of a key from its presses alone.
type guess struct {
	heard     time.Time     // its latest press or repeat
	gap       time.Duration // between that and the one before
	repeating bool
	carried   bool      // another key took over the repeats, and keeps this one going
	sure      time.Time // until when it cannot be doubted that the key is down
	fast      time.Time // it walks at full speed until then
	slow      float64   // and at this pace after
	tap       float64   // radians turned by its latest tap
}

func (g *guess) pace(at time.Time) float64 {
	if g.fast.After(at) {
		return 1
	}
	return g.slow
}

func (c *Controls) pressWithoutReleases(a Action, event term.Event) {
	h, now := &c.holds[a], event.At
	if c.guessedAt.IsZero() {
		c.guessedAt = now
	}
	wasRepeating := h.guess.repeating
	nextPress := c.hear(&h.guess, now)
	h.key = event.Key
	switch {
	case a == Fire:
		h.until, h.guess.sure = nextPress, now.Add(triggerTap)
	case a < TurnLeft:
		c.guessWalk(a, now, nextPress)
	case h.guess.repeating:
		if !wasRepeating {
			h.since = now.Add(-turnRamp / 2) // the player has waited long enough
		}
		h.until, c.fairTurn = nextPress, 0
	default:
		c.tapToTurn(a, now)
	}
	if a < Fire {
		c.holds[a^1] = hold{}
	}
	c.carryWalk(a, now, nextPress)
	c.carryFire(a, now, nextPress)
}

// hear notes a press, and returns when the next must come if the key is being held.
func (c *Controls) hear(g *guess, now time.Time) (nextPress time.Time) {
	gap := now.Sub(g.heard)
	// The silence before the first repeat is known for what it was only when the second arrives.
	if gap < repeatGap && !g.repeating && g.gap > 2*repeatGap && g.gap < time.Second {
		c.repeatDelay = g.gap
	}
	wait := c.repeatDelay + delayMargin
	switch {
	case g.repeating && !g.carried && gap < 2*repeatGap: // a late repeat is still one
		wait = min(max(3*max(gap, g.gap), 90*time.Millisecond), 150*time.Millisecond)
	case gap < repeatGap:
		g.repeating, wait = true, repeatGap
	default:
		g.repeating = false
	}
	g.heard, g.gap, g.carried = now, gap, false
	return now.Add(wait)
}

// guessWalk starts or keeps up a walk or a sidestep.
func (c *Controls) guessWalk(a Action, now, nextPress time.Time) {
	h, opposite := &c.holds[a], &c.holds[a^1]
	g := &h.guess
	h.until, g.sure, g.slow = nextPress, time.Time{}, crawl
	switch {
	case g.repeating:
		g.sure, g.slow = now.Add(min(g.gap*3/2, repeatGap)), 1
	case a <= Back && opposite.guess.slow > crawl && now.Sub(opposite.until) < brakeWindow-repeatGap:
		g.fast, g.slow = now, 0
	case g.gap < quickTaps, a != Forward && c.sight.attacked:
		g.fast = now.Add(dash)
	case c.sight.speed > 0:
		tap, silence := tapMetres/c.sight.speed, nextPress.Sub(now).Seconds() // in seconds; tap is at full speed
		g.slow = min(crawl, fastestCrawl/c.sight.speed)
		g.fast = now.Add(time.Duration((tap - g.slow*silence) / (1 - g.slow) * float64(time.Second)))
	}
}

// tapToTurn turns to an enemy if there is one that way, and otherwise by a step.
func (c *Controls) tapToTurn(a Action, now time.Time) {
	g, side := &c.holds[a].guess, turnSign(a)
	g.tap = min(g.tap*tapGrowth, largestTap) // quick taps grow, since holding the key would stall first
	if g.gap > quickTaps || g.tap == 0 {
		g.tap = tapTurn
	}
	if c.holds[Forward].down(now) || c.holds[Back].down(now) || c.mouse.walks(now) {
		g.tap = max(g.tap, steeringTurn)
	}
	var turn float64
	var found bool
	if s := c.sight; s.state != nil {
		turn, found = s.state.TurnToEnemy(s.slot, side, s.halfView)
	}
	c.fairTurn = 0
	switch {
	case found && c.sight.state.Rules.Mode != game.Deathmatch:
		c.owedTurn, g.tap = turn, 0
	case found && math.Abs(turn) > rivalTurnStep:
		// No more than holding the key does for a rival whose terminal reports releases.
		c.fairTurn, g.tap = math.Round(turn/rivalTurnStep)*rivalTurnStep, 0
	default:
		c.owedTurn += side * g.tap
	}
}

// carryWalk keeps a walk going that another key has silenced, for as long as that key is heard.
func (c *Controls) carryWalk(by Action, now, nextPress time.Time) {
	carrier := &c.holds[by].guess
	if !carrier.repeating {
		nextPress = later(nextPress, now.Add(carriedWalk))
	}
	for a := Forward; a <= StrafeRight; a++ {
		h := &c.holds[a]
		g, sideways, until := &h.guess, a > Back, nextPress
		// A lone press that is long past may as well have been a tap.
		meant := g.repeating || g.carried || now.Sub(g.heard) < chordGap
		if g.slow == 0 { // a brake, after which a shot or a turn is only to be expected
			meant = now.Sub(g.heard) < chordGap/4
		}
		switch {
		case a == by || !h.down(now) || g.heard.IsZero():
			continue
		case by <= StrafeRight && (!meant || sideways && now.Sub(g.heard) >= chordGap && !g.carried):
			continue // a step one way after a step another is only the second
		case by == Fire && a == Forward:
			// Stopping to shoot is commoner than charging, and a wrong charge costs more.
			if g.carried {
				until = h.until
			}
			until = earlier(until, now.Add(firingCharge))
		case (by == Fire || sideways || g.slow == 0) && !meant:
			continue
		case (by == Fire || sideways) && g.carried && !carrier.repeating:
			// Taps that aim or fire must not slide the player on and on, but this may be a first repeat.
			if by != Fire && carrier.gap < 2*repeatGap {
				continue
			}
			until = later(h.until, now.Add(repeatGap))
		}
		g.carried, g.sure, h.until = true, time.Time{}, until
		g.slow = max(g.slow, chordPace)
		dodging := a != Forward && c.sight.attacked // at half pace it would not get out of the way
		if carrier.repeating || dodging || by != Fire && !sideways {
			g.slow = 1
		}
		if by > StrafeRight && by != Fire && !g.repeating && !carrier.repeating && c.sight.speed > 0 {
			g.slow = min(g.slow, fastestDoubt/c.sight.speed)
		}
	}
}

// carryFire does the same for the trigger, which then fires only while a shot would hit.
func (c *Controls) carryFire(by Action, now, nextPress time.Time) {
	h := &c.holds[Fire]
	// Once nothing is in the crosshair the fight may be over, so it is kept up no longer.
	if by != Fire && h.down(now) && !h.guess.heard.IsZero() && (c.sight.locked || !h.guess.carried && h.guess.sure.After(now)) {
		h.guess.carried, h.until = true, later(nextPress, now.Add(carriedFire))
	}
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
