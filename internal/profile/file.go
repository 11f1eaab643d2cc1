package profile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// The stored form. The sequence number of the format bucket is the version, and that of the other
// two is how many identities they hold. Their values are a CRC-32 of key and text, then the text,
// which is JSON. A release that adds to the form raises the version and reads every earlier one.
const (
	version         = 1
	formatBucket    = "format"
	recordsBucket   = "profiles"
	standingsBucket = "leaderboard"
)

// lockWait is how long another process may keep the file before we give up for now.
const lockWait = 3 * time.Second

// A file is the path of a bbolt database. bbolt locks a file while it is open, so it is opened for
// one transaction at a time.
type file string

type access int

const (
	reading  access = iota
	checking        // reading, once the whole file has been checked
	writing
)

// transact runs a transaction on a store of this version. A store that is not there yet is
// created for writing, and not visited for reading.
func (f file) transact(mode access, visit func(*bbolt.Tx) error) (err error) {
	writable := mode == writing
	// On a damaged file bbolt panics, or reads outside its mapping.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
		err = f.explain(err)
	}()

	if info, err := os.Stat(string(f)); !writable && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	options := &bbolt.Options{ReadOnly: !writable, Timeout: lockWait, NoStatistics: true}
	db, err := bbolt.Open(string(f), 0o600, options)
	if err != nil {
		if _, system := errors.AsType[syscall.Errno](err); !system && !errors.Is(err, bolterrors.ErrTimeout) {
			return errDamaged
		}
		return err
	}
	defer db.Close()
	if mode == checking {
		if _, err := checkFile(string(f), db.Info().PageSize); err != nil {
			return err
		}
	}
	run := db.View
	if writable {
		run = db.Update
	}
	return run(func(tx *bbolt.Tx) error {
		if info, err := os.Stat(string(f)); err == nil && info.Size() < tx.Size() {
			return errDamaged
		}
		if first, _ := tx.Cursor().First(); first == nil {
			if !writable {
				return nil
			}
			if err := create(tx); err != nil {
				return err
			}
		}
		if err := checkVersion(tx); err != nil {
			return err
		}
		return visit(tx)
	})
}

func (f file) explain(err error) error {
	switch {
	case err == nil || errors.Is(err, errFull):
		return err
	case final(err):
		return fmt.Errorf("%s %w", f, err)
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("cannot save: another program is holding %s", f)
	default:
		return fmt.Errorf("cannot save: %w", err)
	}
}

func create(tx *bbolt.Tx) error {
	for _, name := range []string{formatBucket, recordsBucket, standingsBucket} {
		if _, err := tx.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return tx.Bucket([]byte(formatBucket)).SetSequence(version)
}

func checkVersion(tx *bbolt.Tx) error {
	switch format := tx.Bucket([]byte(formatBucket)); {
	case format == nil:
		return errDamaged
	case format.Sequence() > version:
		return errNewer
	default:
		return nil
	}
}

// verify checks the whole file without changing it, and reads the leaderboard.
func (f file) verify(standings map[string]Standing) error {
	return f.transact(checking, func(tx *bbolt.Tx) error {
		if tx.Bucket([]byte(recordsBucket)) == nil {
			return errDamaged
		}
		board := tx.Bucket([]byte(standingsBucket))
		return board.ForEach(func(key, _ []byte) error {
			standing, err := get[Standing](board, string(key))
			standing.Identity = string(key)
			standings[standing.Identity] = standing
			return err
		})
	})
}

// read returns an identity's record, or errFull if it has none and there is no room for one.
func (f file) read(identity string, room int) (stored record, err error) {
	err = f.transact(reading, func(tx *bbolt.Tx) (err error) {
		records := tx.Bucket([]byte(recordsBucket))
		full := records.Sequence() >= uint64(room) || tx.Size() >= maxBytes
		if full && identity != Local && records.Get([]byte(identity)) == nil {
			return errFull
		}
		stored, err = get[record](records, identity)
		return err
	})
	return stored, err
}

// write applies a batch to what is stored, all of it or none.
func (f file) write(changes batch) error {
	return f.transact(writing, func(tx *bbolt.Tx) error {
		records, board := tx.Bucket([]byte(recordsBucket)), tx.Bucket([]byte(standingsBucket))
		for identity, change := range changes.records {
			if err := update(records, identity, func(r *record) { r.apply(change) }); err != nil {
				return err
			}
		}
		for identity, result := range changes.standings {
			if err := update(board, identity, func(s *Standing) { *s = s.plus(result) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// get returns the zero value for an identity that has nothing stored.
func get[T record | Standing](bucket *bbolt.Bucket, identity string) (value T, err error) {
	sealed := bucket.Get([]byte(identity))
	if sealed == nil {
		return value, nil
	}
	if text, ok := unseal([]byte(identity), sealed); !ok || json.Unmarshal(text, &value) != nil {
		return value, errDamaged
	}
	return value, nil
}

func update[T record | Standing](bucket *bbolt.Bucket, identity string, change func(*T)) error {
	value, err := get[T](bucket, identity)
	if err != nil {
		return err
	}
	change(&value)
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	key := []byte(identity)
	if bucket.Get(key) == nil {
		if _, err := bucket.NextSequence(); err != nil {
			return err
		}
	}
	return bucket.Put(key, append(binary.BigEndian.AppendUint32(nil, checksum(key, text)), text...))
}

func checksum(key, text []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, text)
}

func unseal(key, sealed []byte) (text []byte, ok bool) {
	if len(sealed) < crc32.Size {
		return nil, false
	}
	text = sealed[crc32.Size:]
	return text, binary.BigEndian.Uint32(sealed) == checksum(key, text)
}
