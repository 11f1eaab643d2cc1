package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// lockWait is how long another process may keep the file before we give up for now.
const lockWait = 3 * time.Second

// A file is a bbolt database. bbolt locks a file while it is open, so it is opened for one
// transaction at a time. It is not safe for concurrent use.
type file struct {
	path     string
	lockWait time.Duration

	// These are as of the last check or transaction.
	stamp   stamp
	vacant  bool // there is no file, or nothing was ever committed to it
	torn    bool // see checkFile
	players int
	bytes   int64 // in use
}

// A stamp tells whether a file has been written to. It is zero if there is none.
type stamp struct{ size, modified int64 }

func (f *file) currentStamp() (stamp, error) {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return stamp{}, nil
	case err != nil:
		return stamp{}, err
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}, nil
}

// check looks for damage if anybody else has written to the file, and reports whether they have. It
// must come before transact.
func (f *file) check() (changed bool, err error) {
	defer f.catch(&err, debug.SetPanicOnFault(true))
	now, err := f.currentStamp()
	if err != nil || now == f.stamp && now.size > 0 {
		return false, err
	}
	if now.size == 0 {
		f.stamp, f.vacant = now, true
		return false, nil
	}
	// bbolt is opened for its lock, and reads only the meta pages until it is asked for more.
	db, err := f.open(bbolt.Options{ReadOnly: true})
	if err == nil {
		defer db.Close()
	} else if !errors.Is(err, errDamaged) {
		return false, err
	}
	raw, err := os.Open(f.path)
	if err != nil {
		return false, err
	}
	defer raw.Close()
	now, err = f.currentStamp()
	if err != nil {
		return false, err
	}
	f.vacant = unfinished(raw, now.size)
	switch {
	case f.vacant:
	case db == nil:
		return false, errDamaged
	default:
		torn, err := checkFile(raw, now.size, db.Info().PageSize)
		if err != nil {
			return false, err
		}
		f.torn = f.torn || torn
	}
	f.stamp = now
	return true, nil
}

func (f *file) open(options bbolt.Options) (*bbolt.DB, error) {
	options.Timeout = f.lockWait
	db, err := bbolt.Open(f.path, 0o600, &options)
	if _, system := errors.AsType[syscall.Errno](err); err != nil && !system && !errors.Is(err, bolterrors.ErrTimeout) {
		return nil, errDamaged
	}
	return db, err
}

// makeRoom prepares for the first write, clearing away what an earlier try has left.
func (f *file) makeRoom() error {
	if f.stamp.size > 0 {
		return os.Truncate(f.path, 0)
	}
	return os.MkdirAll(filepath.Dir(f.path), 0o700)
}

// catch is deferred, with what SetPanicOnFault was before, wherever the file is read: if that is damaged,
// bbolt panics or reads outside its mapping.
func (f *file) catch(err *error, onFault bool) {
	debug.SetPanicOnFault(onFault)
	if recover() != nil {
		*err = errDamaged
	}
	*err = f.explain(*err)
}

// transact runs a transaction. A store that is not there yet is created for writing, and not
// visited for reading.
func (f *file) transact(writable bool, visit func(tables) error) (err error) {
	defer f.catch(&err, debug.SetPanicOnFault(true))
	if f.vacant {
		if !writable {
			return nil
		}
		if err := f.makeRoom(); err != nil {
			return err
		}
	}
	db, err := f.open(bbolt.Options{ReadOnly: !writable, PreLoadFreelist: true})
	if err != nil {
		return err
	}
	defer db.Close()
	run := db.View
	if writable {
		run = db.Update
	}
	var players int
	var size int64
	err = run(func(tx *bbolt.Tx) error {
		t := tables{tx}
		if exist, err := t.prepare(); err != nil || !exist {
			return err
		}
		err := visit(t)
		players, size = t.players(), tx.Size()
		return err
	})
	if err != nil {
		return err
	}
	stats := db.Stats()
	free := int64(stats.FreePageN+stats.PendingPageN) * int64(db.Info().PageSize)
	f.players, f.bytes = players, max(size-free, 0)
	if writable {
		f.vacant = false
		f.stamp, _ = f.currentStamp() // without one, the next check is a whole one
	}
	return nil
}

func (f *file) explain(err error) error {
	switch {
	case err == nil || errors.Is(err, errGone):
		return err
	case final(err):
		return fmt.Errorf("%s %w", f.path, err)
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("cannot save: another program is holding %s", f.path)
	default:
		return fmt.Errorf("cannot save: %w", err)
	}
}
