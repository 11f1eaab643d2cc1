package profile

import (
	"fmt"
	"time"
)

// A Save is a game to go on with. Its bytes must not be changed once it has been stored.
type Save struct {
	Level      string `json:"level"`
	Difficulty int    `json:"difficulty"`
	Seed       uint64 `json:"seed,omitempty"`  // of a generated level
	Depth      int    `json:"depth,omitempty"` // of a generated level
	// PlayedAt is when the player last did anything in this game. If two games go on from one slot,
	// the one played last is kept, so that closing a forgotten window undoes nothing. Zero is now.
	PlayedAt time.Time `json:"saved_at"`
	// Start is the game as the level began and Spot as it stands, in the game's own versioned form.
	Start []byte `json:"start,omitempty"`
	Spot  []byte `json:"spot,omitempty"`
}

// Progress is how far into the campaign a player has come.
type Progress struct {
	Number int    `json:"number"` // the level's place in the campaign, from 1; 0 before any
	Level  string `json:"level"`
}

// A record is what is stored for one identity. It also serves as a change to one, with only what
// changed filled in: two games that share an identity then never undo each other's work.
type record struct {
	Settings  *Settings                `json:"settings,omitempty"`
	Saves     map[string]*Save         `json:"saves,omitempty"` // nil is a slot that was emptied
	Furthest  Progress                 `json:"furthest,omitzero"`
	BestTimes map[string]time.Duration `json:"best_times,omitempty"`
	BestDepth int                      `json:"best_depth,omitempty"`
}

func timeKey(level string, difficulty int) string { return fmt.Sprintf("%d/%s", difficulty, level) }

func (r *record) apply(change record) {
	if change.Settings != nil {
		r.Settings = change.Settings
	}
	if r.Saves == nil {
		r.Saves = map[string]*Save{}
	}
	for slot, save := range change.Saves {
		if kept := r.Saves[slot]; save == nil || kept == nil || !save.PlayedAt.Before(kept.PlayedAt) {
			r.Saves[slot] = save
		}
	}
	if change.Furthest.Number > r.Furthest.Number {
		r.Furthest = change.Furthest
	}
	if r.BestTimes == nil {
		r.BestTimes = map[string]time.Duration{}
	}
	for key, taken := range change.BestTimes {
		if best, ok := r.BestTimes[key]; !ok || taken < best {
			r.BestTimes[key] = taken
		}
	}
	r.BestDepth = max(r.BestDepth, change.BestDepth)
}
