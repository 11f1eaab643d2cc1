package profile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Progress is how far into a game a player has come.
type Progress struct {
	Number int    `json:"number"` // the level's place in the game, from 1; 0 before any
	Level  string `json:"level"`
}

// A record is what is stored for one identity, but for the bodies of its saves. It also serves as a
// change to one, with only what changed filled in: two windows that share an identity then never
// undo each other's work.
type record struct {
	Settings  map[string]json.RawMessage `json:"settings,omitempty"` // by field
	Saves     []Save                     `json:"saved,omitempty"`    // newest first
	Furthest  map[string]Progress        `json:"reached,omitempty"`  // by game
	BestTimes map[string]time.Duration   `json:"best_times,omitempty"`
	BestDepth int                        `json:"best_depth,omitempty"`
	ChangedAt time.Time                  `json:"changed_at,omitzero"`
}

func timeKey(level string, difficulty int) string { return fmt.Sprintf("%d/%s", difficulty, level) }

// apply shares no map or slice of the change, and may be repeated with no further effect.
func (r *record) apply(change record) {
	merge(&r.Settings, change.Settings, func(_, changed json.RawMessage) json.RawMessage { return changed })
	if len(change.Saves) > 0 {
		r.Saves = retained(slices.Concat(r.Saves, change.Saves))
	}
	merge(&r.Furthest, change.Furthest, func(kept, changed Progress) Progress {
		if changed.Number > kept.Number {
			return changed
		}
		return kept
	})
	merge(&r.BestTimes, change.BestTimes, func(kept, changed time.Duration) time.Duration { return min(kept, changed) })
	r.BestDepth = max(r.BestDepth, change.BestDepth)
	if change.ChangedAt.After(r.ChangedAt) {
		r.ChangedAt = change.ChangedAt
	}
}

// merge adds changes to a map, which may be nil. Where both have a key, combine gives its value.
func merge[V any](into *map[string]V, changes map[string]V, combine func(kept, changed V) V) {
	if *into == nil {
		*into = maps.Clone(changes)
		return
	}
	for key, value := range changes {
		if kept, found := (*into)[key]; found {
			value = combine(kept, value)
		}
		(*into)[key] = value
	}
}
