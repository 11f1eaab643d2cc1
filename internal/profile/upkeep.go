package profile

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Backup writes a copy of the store as it stands at one moment. The copy goes by way of a file beside
// the store, so that a slow reader holds up nobody's saves.
func (s *Store) Backup(ctx context.Context, w io.Writer) error {
	if err := s.Flush(ctx); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(s.file.path), ".backup-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	var size int64
	var copyErr error // a fault of the copy is none of the store's
	err = s.read(func(t tables) error {
		size, copyErr = t.tx.WriteTo(draft)
		return nil
	})
	if err := errors.Join(err, copyErr); err != nil {
		return err
	}
	if size == 0 {
		return errors.New("nothing has been saved yet")
	}
	_, err = io.Copy(w, io.NewSectionReader(draft, 0, size))
	return err
}

// Prune forgets the keys whose profiles have not changed since a time, with their saves, scores and
// names, and says how many they were. Unless everybody is set, it spares any that has finished a
// level or a round.
func (s *Store) Prune(ctx context.Context, since time.Time, everybody bool) (int, error) {
	if err := s.Flush(ctx); err != nil {
		return 0, err
	}
	s.disk.Lock()
	defer s.disk.Unlock()
	if err := s.catchUp(); err != nil {
		return 0, err
	}
	var pruned int
	err := s.file.transact(true, func(t tables) (err error) {
		pruned, err = t.prune(func(r record, standing Standing) bool {
			achieved := len(r.BestTimes) > 0 || len(r.Furthest) > 0 || r.BestDepth > 1 || standing.Rounds > 0
			return r.ChangedAt.Before(since) && (everybody || !achieved)
		})
		return err
	})
	if err != nil {
		return 0, err
	}
	s.loaded = false
	return pruned, s.readLocked(func(tables) error { return nil })
}

func (t tables) prune(stale func(record, Standing) bool) (int, error) {
	c, err := t.common()
	if err != nil {
		return 0, err
	}
	identities := slices.Collect(maps.Keys(c.standings))
	failures := []error{t.bucket(recordsBucket).ForEach(func(identity, _ []byte) error {
		identities = append(identities, string(identity))
		return nil
	})}
	gone := map[string]bool{}
	for _, identity := range identities {
		r, _, err := t.record(identity)
		if err != nil {
			return 0, err
		}
		if identity == Local || gone[identity] || !stale(r, c.standings[identity]) {
			continue
		}
		gone[identity] = true
		failures = append(failures, remove(t.bucket(recordsBucket), identity), remove(t.bucket(standingsBucket), identity))
		for _, save := range r.Saves {
			failures = append(failures, remove(t.bucket(bodiesBucket), save.bodyKey(identity)))
		}
	}
	for name, owner := range c.owners {
		if gone[owner] {
			failures = append(failures, remove(t.bucket(ownersBucket), name))
		}
	}
	for key, ban := range c.bans {
		if !ban.holds(time.Now()) {
			failures = append(failures, remove(t.bucket(bansBucket), key))
		}
	}
	return len(gone), errors.Join(failures...)
}
