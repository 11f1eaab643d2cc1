package profile

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Past either limit a store takes no new keys; those that it has go on as before.
const (
	MaxPlayers = 20_000
	maxBytes   = 512 << 20
)

// retryWait is how soon a write that has failed is tried again.
const retryWait = 2 * time.Second

// Past this rate changes wait, and are written together, so that a held key cannot wear out a disk.
const writesAtOnce, writesASecond = 50, 10

// ErrFull is why a new key's changes live only in memory when the store is at its limit.
var ErrFull = errors.New("this server has no room for more players' saves")

// Faults that put the file out of bounds for good.
var (
	errDamaged  = errors.New("is damaged; it is kept as it is, and nothing will be saved")
	errNewer    = errors.New("is from a newer Cellblock; it is kept as it is, and nothing will be saved")
	errNoFolder = errors.New("there is no data folder, so nothing will be saved; name one with --data")
)

// final reports whether an error is one of those. After any other, such as a full disk, the file is
// tried again.
func final(err error) bool {
	return errors.Is(err, errDamaged) || errors.Is(err, errNewer) || errors.Is(err, errNoFolder)
}

// A Store holds the profiles in one folder, which other processes may be using too. It is safe for
// concurrent use.
type Store struct {
	maxPlayers int
	writeRate  *rate.Limiter

	disk   sync.Mutex // held from taking a batch until it is written, so that no reader misses it
	file   file
	loaded bool // common has been read since the file last changed hands

	mu       sync.Mutex // taken after disk
	pending  batch
	waiters  []func(error) // for the outcome of pending
	writing  bool
	retry    *time.Timer
	closed   bool
	readErr  error
	writeErr error
	common   common     // with the pending changes
	ranked   []Standing // nil when stale
	usage    Usage
	admitted int // new keys that usage does not count yet
	torn     bool
}

// Usage is how much a store holds.
type Usage struct {
	Players int
	Bytes   int64
}

// DefaultDir is the user's usual folder for a program's data, or empty if they have none.
func DefaultDir() string {
	base, below := os.UserHomeDir, filepath.Join(".local", "share", "cellblock")
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		base, below = os.UserConfigDir, "Cellblock"
	} else if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "cellblock")
	}
	if dir, err := base(); err == nil {
		return filepath.Join(dir, below)
	}
	return ""
}

// Open opens the store in dir. Nothing is created until there is something to keep. The store is
// always usable, even if dir is empty: see Err.
func Open(dir string) *Store {
	s := &Store{maxPlayers: MaxPlayers, writeRate: rate.NewLimiter(writesASecond, writesAtOnce)}
	if dir == "" {
		s.readErr = errNoFolder
		return s
	}
	s.file = file{path: filepath.Join(dir, "cellblock.db"), lockWait: lockWait}
	_ = s.read(func(tables) error { return nil }) // see Err
	return s
}

// Err is why saves cannot be read or are not reaching the disk, or nil.
func (s *Store) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fault()
}

func (s *Store) fault() error {
	if s.writeErr == nil || final(s.readErr) {
		return s.readErr
	}
	return s.writeErr
}

// Notice is what a player should know of a store that works, or empty.
func (s *Store) Notice() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.torn {
		return ""
	}
	return "The last write of the saves was found cut short, so the one before it is used."
}

// Usage is how much the store held when it was last read or written.
func (s *Store) Usage() Usage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.usage
}

// catchUp checks the file and reads what is common, if another process has written to it or an
// earlier try has failed. The disk's lock is held.
func (s *Store) catchUp() error {
	if err := s.Err(); final(err) {
		return err
	}
	changed, err := s.file.check()
	if err != nil || s.loaded && !changed {
		return err
	}
	var stored common
	err = s.file.transact(false, func(t tables) (err error) {
		stored, err = t.common()
		return err
	})
	s.loaded = err == nil
	if s.loaded {
		s.mu.Lock()
		defer s.mu.Unlock()
		stored.apply(s.pending.common)
		s.common, s.ranked, s.torn = stored, nil, s.file.torn
	}
	return err
}

// read runs a transaction that changes nothing. It does not visit a store that is still empty.
func (s *Store) read(visit func(tables) error) error {
	s.disk.Lock()
	defer s.disk.Unlock()
	return s.readLocked(visit)
}

func (s *Store) readLocked(visit func(tables) error) error {
	err := s.catchUp()
	if err == nil {
		err = s.file.transact(false, visit)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !errors.Is(err, errGone) {
		s.readErr = err
	}
	s.usage = Usage{s.file.players, s.file.bytes}
	s.retryLater()
	return err
}

// record returns an identity's record with the changes that have yet to be written. If the file
// cannot be read, it is those alone. The disk's lock is held.
func (s *Store) record(identity string) (r record, found bool) {
	_ = s.readLocked(func(t tables) (err error) { // see Err
		r, found, err = t.record(identity)
		return err
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	change, changed := s.pending.records[identity]
	_, ranked := s.common.standings[identity]
	r.apply(change)
	return r, found || changed || ranked
}

// admit takes a place for a new key, if there is one and allow, which may be nil, agrees.
func (s *Store) admit(allow func(full bool) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	full := s.usage.Players+s.admitted >= s.maxPlayers || s.usage.Bytes >= maxBytes
	if allow != nil {
		if err := allow(full); err != nil {
			return err
		}
	}
	if full {
		return ErrFull
	}
	s.admitted++
	return nil
}

// submit has changes written in the background. The channel gets the outcome of the first try, by way
// of reword unless that is nil.
func (s *Store) submit(changes batch, reword func(error) error) <-chan error {
	outcome := make(chan error, 1)
	tell := func(err error) {
		if reword != nil {
			err = reword(err)
		}
		outcome <- err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.common.apply(changes.common)
	if len(changes.standings) > 0 {
		s.ranked = nil
	}
	if err := s.fault(); final(err) {
		tell(err)
		return outcome
	}
	s.pending.add(changes)
	s.waiters = append(s.waiters, tell)
	if !s.writing {
		s.writing = true
		go func() {
			for more := true; more; more = s.writeBatch() {
				time.Sleep(s.writeRate.Reserve().Delay())
			}
		}()
	}
	return outcome
}

// writeBatch writes what is pending, and reports whether more has come meanwhile.
func (s *Store) writeBatch() bool {
	s.disk.Lock()
	readErr := s.catchUp()

	s.mu.Lock()
	taken, waiters, admitted := s.pending, s.waiters, s.admitted
	s.pending, s.waiters = batch{}, nil
	s.mu.Unlock()

	var writeErr error
	if readErr == nil && !taken.empty() {
		writeErr = s.file.transact(true, func(t tables) error { return t.write(taken) })
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.readErr, s.writeErr, s.usage = readErr, writeErr, Usage{s.file.players, s.file.bytes}
	err := s.fault()
	if err == nil {
		s.admitted -= admitted
	} else {
		taken.add(s.pending)
		s.pending = taken
		s.retryLater()
	}
	s.disk.Unlock() // first, so that whoever is told finds it free
	for _, tell := range waiters {
		tell(err)
	}
	s.writing = len(s.waiters) > 0
	return s.writing
}

// retryLater sees to it that a fault which may pass is not the last word. The lock is held.
func (s *Store) retryLater() {
	if err := s.fault(); err == nil || final(err) || s.closed || s.retry != nil {
		return
	}
	s.retry = time.AfterFunc(retryWait, func() {
		s.mu.Lock()
		s.retry = nil
		s.mu.Unlock()
		s.submit(batch{}, nil)
	})
}

// Flush waits until every change so far is on the disk, and otherwise says why not.
func (s *Store) Flush(ctx context.Context) error {
	select {
	case err := <-s.submit(batch{}, nil):
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Close is a last Flush: what fails now is not tried again.
func (s *Store) Close(ctx context.Context) error {
	s.mu.Lock()
	s.closed = true
	if s.retry != nil {
		s.retry.Stop()
	}
	s.mu.Unlock()
	return s.Flush(ctx)
}
