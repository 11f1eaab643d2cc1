package profile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// Past either limit a store takes no new identities; those that it has go on as before.
const (
	maxIdentities = 20_000
	maxBytes      = 512 << 20
)

// Why changes may live only in memory.
var (
	errDamaged  = errors.New("is damaged; it is kept as it is, and nothing will be saved")
	errNewer    = errors.New("is from a newer Cellblock; it is kept as it is, and nothing will be saved")
	errFull     = errors.New("this server has no room for more players' saves; nothing will be saved")
	errNoFolder = errors.New("there is no data folder, so nothing will be saved; name one with --data")
)

// A Store holds the profiles in one folder, which other processes may be using too. It is safe for
// concurrent use.
type Store struct {
	file          file
	maxIdentities int

	disk sync.Mutex // held from taking a batch until it is written, so that no reader misses it

	mu        sync.Mutex
	pending   batch
	writing   chan struct{} // closed when the writer stops; nil if there is none
	err       error
	standings map[string]Standing
	ranked    []Standing // nil when stale
}

// DefaultDir is the user's usual folder for a program's data.
func DefaultDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		dir, err := os.UserConfigDir()
		return filepath.Join(dir, "Cellblock"), err
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "cellblock"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "cellblock"), err
}

// Open opens the store in dir, or in DefaultDir if dir is empty. Nothing is created until there is
// something to keep. The store is always usable: see Err.
func Open(dir string) *Store {
	s := &Store{maxIdentities: maxIdentities, standings: map[string]Standing{}}
	if dir == "" {
		var err error
		if dir, err = DefaultDir(); err != nil {
			s.err = errors.Join(errNoFolder, err)
			return s
		}
	}
	s.file = file(filepath.Join(dir, "cellblock.db"))
	s.err = s.file.verify(s.standings)
	return s
}

// final reports whether an error puts the file out of bounds for good. After any other, such as a
// full disk, writing is tried again.
func final(err error) bool {
	return errors.Is(err, errDamaged) || errors.Is(err, errNewer) || errors.Is(err, errNoFolder)
}

// Err is why changes are not reaching the disk, or nil.
func (s *Store) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// Profile reads the profile of an identity: Local, Guest or the fingerprint of an SSH key.
func (s *Store) Profile(identity string) *Profile {
	p := &Profile{store: s, identity: identity}
	if identity != Guest {
		// A profile that could not be read is never written, or a new game would replace its saves.
		p.record, p.refused = s.read(identity)
	}
	return p
}

// read returns an identity's record, with the changes that have yet to be written.
func (s *Store) read(identity string) (record, error) {
	s.disk.Lock()
	defer s.disk.Unlock()
	if err := s.Err(); final(err) {
		return record{}, err
	}
	stored, err := s.file.read(identity, s.maxIdentities)

	s.mu.Lock()
	defer s.mu.Unlock()
	if final(err) {
		s.err = err
	}
	stored.apply(s.pending.records[identity])
	return stored, err
}

// Flush waits until every change so far is on the disk, and otherwise says why not.
func (s *Store) Flush(ctx context.Context) error {
	if done := s.enqueue(func(*batch) {}); done != nil {
		select {
		case <-done:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return s.Err()
}

// enqueue adds to the next batch and returns the writer's channel, if there is anything to write.
func (s *Store) enqueue(add func(*batch)) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if final(s.err) {
		return nil
	}
	add(&s.pending)
	if s.writing == nil && !s.pending.empty() {
		s.writing = make(chan struct{})
		go func() {
			for s.writeBatch() {
			}
		}()
	}
	return s.writing
}

// writeBatch writes what is pending and reports whether the writer should go on.
func (s *Store) writeBatch() bool {
	s.disk.Lock()
	defer s.disk.Unlock()
	s.mu.Lock()
	taken, err := s.pending, s.err
	s.pending = batch{}
	s.mu.Unlock()

	if !final(err) {
		err = s.file.write(taken)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = err
	if err != nil {
		taken.add(s.pending)
		s.pending = taken
	}
	if err != nil || s.pending.empty() {
		close(s.writing)
		s.writing = nil
	}
	return s.writing != nil
}

// A batch is changes by identity. However fast they come, it holds one of each kind for each.
type batch struct {
	records   map[string]record
	standings map[string]Standing
}

func (b *batch) empty() bool { return len(b.records)+len(b.standings) == 0 }

func (b *batch) addRecord(identity string, change record) {
	if b.records == nil {
		b.records = map[string]record{}
	}
	sum := b.records[identity]
	sum.apply(change)
	b.records[identity] = sum
}

func (b *batch) addStanding(result Standing) {
	if b.standings == nil {
		b.standings = map[string]Standing{}
	}
	b.standings[result.Identity] = b.standings[result.Identity].plus(result)
}

func (b *batch) add(later batch) {
	for identity, change := range later.records {
		b.addRecord(identity, change)
	}
	for _, result := range later.standings {
		b.addStanding(result)
	}
}
