// Package profile keeps players' settings, saves and scores, and a server's names and bans. It knows
// nothing of the game: levels are names and saved games are bytes.
//
// A change takes effect in memory at once and reaches the disk in the background. Only opening a
// store or a profile, listing and loading saves, and the calls that take a context ever wait for the
// disk. Whatever goes wrong, play goes on in memory.
package profile

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"
)

// Identities that are not the fingerprint of an SSH key.
const (
	Local = "local" // whoever plays at this machine
	Guest = ""      // nothing of a guest's is stored
)

// ErrGuest is the outcome of a guest's save.
var ErrGuest = errors.New("a guest's saves last only until they leave; connect with an SSH key to keep them")

// errHost stands for any fault of a server's disk. The cause, with its paths, is for the host.
var errHost = errors.New("this server cannot save games at present")

// A Visitor is somebody who plays on a server.
type Visitor struct {
	Identity string // Guest, or the fingerprint of an SSH key
	// Name becomes theirs once they earn something, unless it is taken. It may be empty.
	Name string
	// Admit, unless it is nil, is asked before a key that is new to the store has anything stored,
	// and told whether the store is full. Its error is shown to the player, and it is asked again at
	// the next change. It must not block, nor call this package.
	Admit func(full bool) error
}

// A Profile is what is kept for one player, as one window sees it. It is safe for concurrent use.
type Profile struct {
	store   *Store
	visitor Visitor

	mu       sync.Mutex
	record   record
	settings map[string]json.RawMessage // as this window has them
	known    bool                       // to the store
	held     batch                      // changes that the store has refused
	refusal  error                      // and why
	// The next save comes after this time, even if the clock has been put back.
	playedAt time.Time
}

// Profile reads the profile of an identity: Local, Guest or the fingerprint of an SSH key.
func (s *Store) Profile(identity string) *Profile { return s.Visit(Visitor{Identity: identity}) }

// Visit reads a visitor's profile. It stores nothing.
func (s *Store) Visit(visitor Visitor) *Profile {
	p := &Profile{store: s, visitor: visitor, known: visitor.Identity == Local}
	if visitor.Identity != Guest {
		s.disk.Lock()
		p.refresh()
		s.disk.Unlock()
	}
	p.settings, _ = settingsOf(p.record.Settings).fields() // what came from JSON goes back to it
	p.overtakeSaves()
	return p
}

// refresh takes in what other windows have stored. A fault shows in Err, and hides nothing that was
// read before. The store's disk is locked.
func (p *Profile) refresh() {
	latest, found := p.store.record(p.visitor.Identity)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.record.apply(latest)
	p.known = p.known || found
}

func (p *Profile) overtakeSaves() {
	if len(p.record.Saves) > 0 && p.record.Saves[0].PlayedAt.After(p.playedAt) {
		p.playedAt = p.record.Saves[0].PlayedAt
	}
}

// Identity is whose profile this is.
func (p *Profile) Identity() string { return p.visitor.Identity }

// Err is why changes are not reaching the disk at present, in words for the player. For a guest it
// is nil. It is cheap enough to ask for every frame.
func (p *Profile) Err() error {
	if p.visitor.Identity == Guest {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(p.reword(p.store.Err()), p.refusal)
}

func (p *Profile) reword(err error) error {
	if err == nil || p.visitor.Identity == Local || errors.Is(err, errGone) {
		return err
	}
	return errHost
}

// Notice is that of the profile's store. For a guest it is empty.
func (p *Profile) Notice() string {
	if p.visitor.Identity == Guest {
		return ""
	}
	return p.store.Notice()
}

func failed(err error) <-chan error {
	outcome := make(chan error, 1)
	outcome <- err
	return outcome
}

// change applies a change to the record, and has it stored along with a change to what is common.
// The lock is held.
func (p *Profile) change(own record, shared common) <-chan error {
	own.ChangedAt = time.Now().UTC()
	p.record.apply(own)
	if p.visitor.Identity == Guest {
		return failed(ErrGuest)
	}
	p.held.add(batch{shared, map[string]record{p.visitor.Identity: own}})
	if !p.known {
		p.refusal = p.store.admit(p.visitor.Admit)
		if p.refusal != nil {
			return failed(p.refusal)
		}
	}
	changes := p.held
	p.known, p.held, p.refusal = true, batch{}, nil
	return p.store.submit(changes, p.reword)
}

// earned is the change that comes with any achievement: the player's name becomes theirs.
func (p *Profile) earned() common {
	if p.visitor.Identity == Guest {
		return common{}
	}
	return common{owners: p.store.claim(p.visitor.Identity, p.visitor.Name)}
}

// Settings returns a copy of the player's settings. Other windows' changes show at the next visit.
func (p *Profile) Settings() Settings {
	p.mu.Lock()
	defer p.mu.Unlock()
	return settingsOf(p.settings)
}

// SetSettings stores the settings that differ from Settings, and leaves the others as any other
// window has set them. Settings with a number that is not finite are ignored.
func (p *Profile) SetSettings(settings Settings) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fields, err := settings.fields()
	if err != nil || maps.EqualFunc(fields, p.settings, slices.Equal) {
		return
	}
	p.change(record{Settings: changedFields(p.settings, fields)}, common{})
	p.settings = fields
}

// Saves lists the saves of all games, newest first. It looks at the disk, since another window may
// have saved meanwhile, unless that means waiting for a write or a backup. It reads no bodies.
func (p *Profile) Saves() []Save {
	if p.visitor.Identity != Guest && p.store.disk.TryLock() {
		p.refresh()
		p.store.disk.Unlock()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.record.Saves)
}

// Load returns the body of one of Saves. Those that this profile has saved need no disk.
func (p *Profile) Load(save Save) (Body, error) {
	p.mu.Lock()
	p.overtakeSaves()
	p.mu.Unlock()
	if save.body != nil {
		return *save.body, nil
	}
	var body Body
	err := p.store.read(func(t tables) (err error) {
		body, err = t.body(p.visitor.Identity, save)
		return err
	})
	return body, p.reword(err)
}

// Save adds a save, and does not wait. The channel gets one value: nil once the save is on the disk,
// or else why it is not, in words for the player. A write that fails is tried again, and Err is nil
// once it has worked.
func (p *Profile) Save(save Save, body Body) <-chan error {
	if body.size() > maxBodyBytes {
		return failed(errTooLarge)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	save.body, save.PlayedAt = &body, cmp.Or(save.PlayedAt, time.Now()).UTC().Round(0)
	if !save.PlayedAt.After(p.playedAt) {
		save.PlayedAt = p.playedAt.Add(1)
	}
	p.playedAt = save.PlayedAt
	return p.change(record{Saves: []Save{save}}, p.earned())
}

// Furthest is the furthest level of a game that the player has reached.
func (p *Profile) Furthest(game string) Progress {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.record.Furthest[game]
}

// Reach notes a level reached. Progress never goes back, whatever becomes of the saves.
func (p *Profile) Reach(game string, progress Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.change(record{Furthest: map[string]Progress{game: progress}}, p.earned())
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
	p.change(record{BestTimes: map[string]time.Duration{key: taken}}, p.earned())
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
	if depth > p.record.BestDepth {
		p.change(record{BestDepth: depth}, p.earned())
	}
}

// Score adds to the player's line of the leaderboard. It takes a kill to get one.
func (p *Profile) Score(result Standing) {
	p.mu.Lock()
	defer p.mu.Unlock()
	result.Identity = p.visitor.Identity
	var shared common
	if result.Kills > 0 {
		shared = p.earned()
	} else if !p.store.isRanked(result.Identity) {
		return
	}
	shared.standings = map[string]Standing{result.Identity: result}
	p.change(record{}, shared)
}

// Leaderboard is that of the profile's store.
func (p *Profile) Leaderboard() []Standing { return p.store.Leaderboard() }
