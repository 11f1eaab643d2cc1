package profile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"

	"go.etcd.io/bbolt"
)

// The stored form. The sequence number of the format bucket is the version, and that of any other is
// how many values it holds. A value is a CRC-32 of key and data, then the data: JSON, or for a body
// see pack. A release that adds to the form raises the version and reads every earlier one.
const (
	version         = 2
	formatBucket    = "format"
	recordsBucket   = "profiles"
	standingsBucket = "leaderboard"
	// These came with version 2.
	bodiesBucket = "bodies"
	ownersBucket = "names"
	bansBucket   = "bans"
)

func bucketsOf(version uint64) []string {
	names := []string{formatBucket, recordsBucket, standingsBucket, bodiesBucket, ownersBucket, bansBucket}
	switch version {
	case 0:
		return nil
	case 1:
		return names[:3]
	}
	return names
}

// tables is the stored form within one transaction.
type tables struct{ tx *bbolt.Tx }

func (t tables) bucket(name string) *bbolt.Bucket { return t.tx.Bucket([]byte(name)) }

func (t tables) version() uint64 {
	if format := t.bucket(formatBucket); format != nil {
		return format.Sequence()
	}
	return 0
}

func (t tables) players() int { return int(t.bucket(recordsBucket).Sequence()) }

// prepare checks that the buckets are those of their version, and brings them up to this one if the
// transaction may write. It reports whether there are any.
func (t tables) prepare() (exist bool, err error) {
	stored := t.version()
	if stored > version {
		return false, errNewer
	}
	var present []string
	cursor := t.tx.Cursor()
	for name, _ := cursor.First(); name != nil; name, _ = cursor.Next() {
		present = append(present, string(name))
	}
	if !slices.Equal(present, slices.Sorted(slices.Values(bucketsOf(stored)))) {
		return false, errDamaged
	}
	if stored == version || !t.tx.Writable() {
		return stored > 0, nil
	}
	return true, t.upgrade()
}

func (t tables) upgrade() error {
	before, err := t.common()
	if err != nil {
		return err
	}
	for _, name := range bucketsOf(version) {
		if _, err := t.tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	return errors.Join(t.write(batch{common: common{owners: before.owners}}), t.bucket(formatBucket).SetSequence(version))
}

func (t tables) common() (c common, err error) {
	var failures [3]error
	c.standings, failures[0] = all[Standing](t.bucket(standingsBucket))
	c.owners, failures[1] = all[string](t.bucket(ownersBucket))
	c.bans, failures[2] = all[*Ban](t.bucket(bansBucket))
	for identity, standing := range c.standings {
		standing.Identity = identity
		c.standings[identity] = standing
	}
	if t.version() == 1 {
		c.owners = version1Owners(c.standings)
	}
	if errors.Join(failures[:]...) != nil {
		return common{}, errDamaged
	}
	return c, nil
}

func (t tables) record(identity string) (r record, found bool, err error) {
	stored, found, err := get[struct {
		record
		version1Record
	}](t.bucket(recordsBucket), identity)
	stored.apply(stored.converted())
	return stored.record, found, err
}

func (t tables) body(identity string, save Save) (Body, error) {
	packed, err := getBytes(t.bucket(bodiesBucket), save.bodyKey(identity))
	switch {
	case err != nil:
		return Body{}, err
	case packed == nil:
		return Body{}, errGone
	}
	return unpack(packed)
}

// write applies a batch to what is stored.
func (t tables) write(changes batch) error {
	var failures []error
	for identity, change := range changes.records {
		failures = append(failures, t.changeRecord(identity, change))
	}
	for identity, result := range changes.standings {
		before, _, err := get[Standing](t.bucket(standingsBucket), identity)
		failures = append(failures, err, put(t.bucket(standingsBucket), identity, before.plus(result)))
	}
	for name, identity := range changes.owners {
		if owners := t.bucket(ownersBucket); owners.Get([]byte(name)) == nil {
			failures = append(failures, put(owners, name, identity))
		}
	}
	for key, ban := range changes.bans {
		if ban == nil {
			failures = append(failures, remove(t.bucket(bansBucket), key))
		} else {
			failures = append(failures, put(t.bucket(bansBucket), key, ban))
		}
	}
	return errors.Join(failures...)
}

func (t tables) changeRecord(identity string, change record) error {
	r, _, err := t.record(identity)
	if err != nil {
		return err
	}
	before, bodies := r.Saves, t.bucket(bodiesBucket)
	r.apply(change)
	var failures []error
	for _, save := range before {
		if _, kept := slices.BinarySearchFunc(r.Saves, save, newestFirst); !kept {
			failures = append(failures, remove(bodies, save.bodyKey(identity)))
		}
	}
	for _, save := range r.Saves {
		if save.body != nil {
			failures = append(failures, putBytes(bodies, save.bodyKey(identity), save.body.pack()))
		}
	}
	return errors.Join(append(failures, put(t.bucket(recordsBucket), identity, r))...)
}

// getBytes returns nil if there is no such key, or no such bucket. The bytes are the transaction's.
func getBytes(bucket *bbolt.Bucket, key string) ([]byte, error) {
	if bucket == nil {
		return nil, nil
	}
	sealed := bucket.Get([]byte(key))
	data, sound := unseal([]byte(key), sealed)
	if sealed != nil && !sound {
		return nil, errDamaged
	}
	return data, nil
}

func get[T any](bucket *bbolt.Bucket, key string) (value T, found bool, err error) {
	text, err := getBytes(bucket, key)
	if text != nil && json.Unmarshal(text, &value) != nil {
		err = errDamaged
	}
	return value, text != nil, err
}

func all[T any](bucket *bbolt.Bucket) (map[string]T, error) {
	values := map[string]T{}
	if bucket == nil {
		return values, nil
	}
	return values, bucket.ForEach(func(key, _ []byte) (err error) {
		values[string(key)], _, err = get[T](bucket, string(key))
		return err
	})
}

func putBytes(bucket *bbolt.Bucket, name string, data []byte) error {
	key := []byte(name)
	if bucket.Get(key) == nil {
		if _, err := bucket.NextSequence(); err != nil {
			return err
		}
	}
	return bucket.Put(key, append(binary.BigEndian.AppendUint32(nil, checksum(key, data)), data...))
}

func put[T any](bucket *bbolt.Bucket, key string, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return putBytes(bucket, key, text)
}

func remove(bucket *bbolt.Bucket, key string) error {
	if bucket.Get([]byte(key)) == nil {
		return nil
	}
	return errors.Join(bucket.Delete([]byte(key)), bucket.SetSequence(bucket.Sequence()-1))
}

func checksum(key, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, data)
}

func unseal(key, sealed []byte) (data []byte, sound bool) {
	if len(sealed) < crc32.Size {
		return nil, false
	}
	data = sealed[crc32.Size:]
	return data, binary.BigEndian.Uint32(sealed) == checksum(key, data)
}
