package controls

import (
	"time"

	"cellblock/term"
)

const (
	mouseTurn     = 300 * degree           // from one edge of the window to the other
	mouseEdge     = 2                      // columns at either side that keep turning
	mouseEdgeHold = 700 * time.Millisecond // since the pointer may have left the window
	longestClick  = 180 * time.Millisecond // a walk button uses if let go sooner, and walks if not
	wheelGap      = 120 * time.Millisecond
	// mouseAdviceAfter is how long a player goes on with guessed keys before hearing of the mouse.
	mouseAdviceAfter = 10 * time.Second
)

// A mouse is what is known of the mouse, whose buttons report releases in every terminal.
type mouse struct {
	known       bool
	column      int
	firing      bool
	walkSince   time.Time // zero while the walk buttons are up
	hasWalked   bool
	edge        float64 // 1 at the left edge, -1 at the right
	edgeExpires time.Time
	wheeled     time.Time // when it last changed the weapon
}

func (m *mouse) walks(at time.Time) bool {
	return !m.walkSince.IsZero() && at.Sub(m.walkSince) >= longestClick
}

func (m *mouse) edgeTurn(at time.Time) float64 {
	if m.edgeExpires.After(at) {
		return m.edge
	}
	return 0
}

// Point notes the mouse in a window of some width.
func (c *Controls) Point(event term.Event, cols int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	m := &c.mouse
	if m.known {
		c.owedTurn += float64(m.column-event.X) / float64(cols) * mouseTurn * c.turnSpeed
	}
	m.known, m.column, m.edge, m.edgeExpires = true, event.X, 0, event.At.Add(mouseEdgeHold)
	if event.X < mouseEdge {
		m.edge = 1
	} else if event.X >= cols-mouseEdge {
		m.edge = -1
	}
	walkButton := event.Button == term.RightButton || event.Button == term.MiddleButton // some terminals keep the right for a menu
	switch {
	case event.Button == term.WheelUp:
		c.cycleWeapon(-1, event.At)
	case event.Button == term.WheelDown:
		c.cycleWeapon(1, event.At)
	case event.Action == term.Move: // which names at most one held button, so it cannot end another's hold
	case event.Button == term.LeftButton:
		m.firing = event.Action == term.Press
		c.once.Fire = c.once.Fire || m.firing
	case walkButton && event.Action == term.Press:
		m.walkSince = event.At
	case walkButton:
		c.once.Use = c.once.Use || !m.walkSince.IsZero() && !m.walks(event.At)
		m.walkSince = time.Time{}
	}
}

// cycleWeapon takes one notch of the wheel, which some terminals report several times over.
func (c *Controls) cycleWeapon(step int, at time.Time) {
	if at.Sub(c.mouse.wheeled) >= wheelGap {
		c.once.Cycle, c.mouse.wheeled = step, at
	}
}

// NeedsMouse says that the player has been making do with guessed keys for a while, and has not
// found that the mouse can walk.
func (c *Controls) NeedsMouse(now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.guessedAt.IsZero() && now.Sub(c.guessedAt) > mouseAdviceAfter && c.releases != releasesSeen && !c.mouse.hasWalked
}
