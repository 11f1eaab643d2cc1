// Package profile keeps players' settings, saves and scores. It knows nothing of the game: levels
// are names and saved games are bytes.
//
// A change takes effect in memory at once and reaches the disk in the background, so only Open,
// Store.Profile, Store.Flush and Profile.Saved ever wait for it. Whatever goes wrong, play goes on
// in memory.
package profile

import (
	"cmp"
	"errors"
	"sync"
	"time"
)

// Identities that are not the fingerprint of an SSH key.
const (
	Local = "local" // whoever plays at this machine
	Guest = ""      // nothing of a guest's is stored
)

// The slots that games are saved in.
const (
	Campaign = "campaign"
	Endless  = "endless"
)

// A Profile is what is kept for one player. It is safe for concurrent use.
type Profile struct {
	store    *Store
	identity string
	refused  error // why this profile lives only in memory

	mu     sync.Mutex
	record record
}

// Identity is whose profile this is.
func (p *Profile) Identity() string { return p.identity }

// Err is why changes are not reaching the disk, in words for the player. For a guest it is nil.
func (p *Profile) Err() error {
	err := cmp.Or(p.refused, p.store.Err())
	switch {
	case err == nil || p.identity == Guest:
		return nil
	case p.identity == Local || errors.Is(err, errFull):
		return err
	default: // the cause, with its paths, is for the server's owner
		return errors.New("this server cannot save games at present")
	}
}

func (p *Profile) stored() bool { return p.identity != Guest && p.refused == nil }

func (p *Profile) change(change record) {
	p.record.apply(change)
	if p.stored() {
		p.store.enqueue(func(b *batch) { b.addRecord(p.identity, change) })
	}
}

// Settings returns a copy of the player's settings.
func (p *Profile) Settings() Settings {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.record.Settings == nil {
		return DefaultSettings()
	}
	return p.record.Settings.clone()
}

// SetSettings replaces the player's settings.
func (p *Profile) SetSettings(settings Settings) {
	p.mu.Lock()
	defer p.mu.Unlock()
	settings = settings.clone()
	p.change(record{Settings: &settings})
}

// Saved returns the game in a slot, if there is one. It looks at the disk, since another game may
// have saved meanwhile.
func (p *Profile) Saved(slot string) (Save, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stored() && p.store.Err() == nil {
		if latest, err := p.store.read(p.identity); err == nil {
			p.record.apply(latest)
		}
	}
	if save := p.record.Saves[slot]; save != nil {
		return *save, true
	}
	return Save{}, false
}

// Save puts a game in a slot. It always replaces the save that this profile last saw there.
func (p *Profile) Save(slot string, save Save) {
	p.mu.Lock()
	defer p.mu.Unlock()
	save.PlayedAt = cmp.Or(save.PlayedAt, time.Now()).UTC()
	if seen := p.record.Saves[slot]; seen != nil && !save.PlayedAt.After(seen.PlayedAt) {
		save.PlayedAt = seen.PlayedAt.Add(1) // the clock may have been put back
	}
	p.change(record{Saves: map[string]*Save{slot: &save}})
}

// Discard empties a slot.
func (p *Profile) Discard(slot string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.change(record{Saves: map[string]*Save{slot: nil}})
}

// Furthest is the furthest level of the campaign that the player has reached.
func (p *Profile) Furthest() Progress {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.record.Furthest
}

// Reach notes a level reached. Progress never goes back, whatever becomes of the saves.
func (p *Profile) Reach(progress Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.change(record{Furthest: progress})
}

// BestTime is the shortest time in which the player has finished a level, if they have.
func (p *Profile) BestTime(level string, difficulty int) (time.Duration, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	best, ok := p.record.BestTimes[timeKey(level, difficulty)]
	return best, ok
}

// RecordTime notes a level finished, and reports whether that is the best time yet.
func (p *Profile) RecordTime(level string, difficulty int, taken time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := timeKey(level, difficulty)
	best, ok := p.record.BestTimes[key]
	p.change(record{BestTimes: map[string]time.Duration{key: taken}})
	return !ok || taken < best
}

// BestDepth is the deepest level that the player has reached in endless mode.
func (p *Profile) BestDepth() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.record.BestDepth
}

// RecordDepth notes a depth reached in endless mode.
func (p *Profile) RecordDepth(depth int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.change(record{BestDepth: depth})
}

// Leaderboard is that of the profile's store.
func (p *Profile) Leaderboard() []Standing { return p.store.Leaderboard() }
