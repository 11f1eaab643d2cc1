package ui

import "cellblock/internal/game"

const (
	// settleSeconds must pass with no attack, so that a trap shows itself before a checkpoint is made in it.
	settleSeconds  = 1.5
	doorGapSeconds = 5 // the leaves of a double door make one checkpoint
	threatMetres   = 12
	bossMetres     = 30 // a door this near a boss at rest is taken to lead to it
)

// checkpoints decides when to save by itself: after a key, a lever or a boss's door, once the
// player is safe.
type checkpoints struct {
	events game.EventReader
	dueAt  int // the tick from which one is owed; 0 if none is
	madeAt int
}

func (c *checkpoints) due(state *game.State, player *game.Player) bool {
	for event := range c.events.Unread(state) {
		switch {
		case event.Kind == game.Switched, event.Kind == game.Took && event.Key != 0:
			c.dueAt = event.Tick + settleSeconds*game.Rate
		case event.Kind == game.DoorOpened && state.Age(c.madeAt) > doorGapSeconds && nearRestingBoss(state, event):
			c.dueAt = event.Tick // at once, since the boss is about to wake
		}
	}
	if c.dueAt == 0 || state.Now < c.dueAt || !safe(state, player) {
		return false
	}
	c.dueAt, c.madeAt = 0, state.Now
	return true
}

func nearRestingBoss(state *game.State, event *game.Event) bool {
	for i := range state.Actors {
		a := &state.Actors[i]
		if a.Alive() && a.Def.Boss && !a.Mind.Awake && a.At.Sub(event.At).Len() < bossMetres {
			return true
		}
	}
	return false
}

// safe reports whether a game saved now would give the player a fair chance.
func safe(state *game.State, player *game.Player) bool {
	if state.Outcome != game.Playing || player.Health <= state.Cast.Player.Health/5 ||
		state.Age(player.Hurt.Tick) < settleSeconds || state.Age(player.Menaced) < settleSeconds {
		return false
	}
	if floor, _ := state.Clearance(player.Body); player.At.Z > floor+player.Step {
		return false // nobody knows where a fall ends
	}
	for i := range state.Projectiles {
		if state.Projectiles[i].At.Sub(player.At).Len() < threatMetres {
			return false
		}
	}
	for i := range state.Actors {
		a := &state.Actors[i]
		if a.Alive() && a.Mind.Awake && a.Mind.Sees && a.At.Sub(player.At).Len() < threatMetres {
			return false
		}
	}
	return true
}
