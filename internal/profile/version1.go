package profile

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// Version 1 kept one save a game, inside the record, and progress for the campaign only. Such a
// record is converted as it is read, and stored in the new form when it next changes, so a store
// opens whole even on a disk that takes no writes.
type version1Record struct {
	Slots    map[string]*version1Save `json:"saves"` // nil is a slot that was emptied
	Campaign Progress                 `json:"furthest"`
}

type version1Save struct {
	Level      string    `json:"level"`
	Difficulty int       `json:"difficulty"`
	Seed       uint64    `json:"seed"`
	Depth      int       `json:"depth"`
	SavedAt    time.Time `json:"saved_at"`
	Start      []byte    `json:"start"`
	Spot       []byte    `json:"spot"`
}

// version1Levels is the campaign as it then was.
var version1Levels = [...]string{"cellblock", "drains", "foundry", "core", "ramparts", "gatehouse"}

func (old version1Record) converted() (r record) {
	if old.Campaign.Number > 0 {
		r.Furthest = map[string]Progress{Campaign: old.Campaign}
	}
	for game, slot := range old.Slots {
		if slot != nil {
			r.apply(record{Saves: []Save{slot.converted(game)}, ChangedAt: slot.SavedAt})
		}
	}
	return r
}

func (old *version1Save) converted(game string) Save {
	save := Save{
		Game: game, Episode: game, Kind: Leaving, Level: old.Level, Difficulty: old.Difficulty, Seed: old.Seed, Depth: old.Depth,
		Number:   cmp.Or(old.Depth, slices.Index(version1Levels[:], old.Level)+1),
		PlayedAt: old.SavedAt, body: &Body{Start: old.Start, Spot: old.Spot},
	}
	if game == Side {
		save.Episode = Campaign
	}
	latest := old.Spot
	if latest == nil {
		save.Kind, latest = Checkpoint, old.Start
	}
	var saved struct {
		Loadout struct{ Health int }
		State   struct{ Tally struct{ Ticks int } }
	}
	if json.Unmarshal(latest, &saved) == nil {
		save.Health, save.Ticks = saved.Loadout.Health, saved.State.Tally.Ticks
	}
	return save
}

// version1Owners gives each name on the leaderboard to the key that has played most under it.
func version1Owners(standings map[string]Standing) map[string]string {
	owners := map[string]string{}
	for _, s := range slices.SortedFunc(maps.Values(standings), func(a, b Standing) int {
		return cmp.Or(a.Rounds-b.Rounds, a.Kills-b.Kills, cmp.Compare(a.Identity, b.Identity))
	}) {
		if s.Name != "" {
			owners[foldName(s.Name)] = s.Identity
		}
	}
	return owners
}
