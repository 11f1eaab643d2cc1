package profile

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"cellblock/internal/testfile"
)

// testdata/store-1.db.gz was written by the first release, in local play and then as a server.
func storeOfVersionOne(t *testing.T) (dir string) {
	dir = t.TempDir()
	place(t, dir, testfile.Gunzip(t, "testdata/store-1.db.gz"))
	return dir
}

// bodiesOfVersionOne reads them with none of this package's code, by identity and slot.
func bodiesOfVersionOne(t *testing.T, dir string) map[string]map[string]Body {
	db, bodies := hold(t, dir), map[string]map[string]Body{}
	defer db.Close()
	err := db.View(func(tx *bbolt.Tx) error {
		return tx.Bucket([]byte("profiles")).ForEach(func(identity, value []byte) error {
			var stored struct{ Saves map[string]Body }
			err := json.Unmarshal(value[4:], &stored)
			bodies[string(identity)] = stored.Saves
			return err
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return bodies
}

func TestAStoreOfVersionOneOpensWhole(t *testing.T) {
	const ann = "SHA256:RBhip+hBO58e6PeeZb9gB2MfY8XTnnDUWho/zh5B+3c"
	dir := storeOfVersionOne(t)
	bodies, original := bodiesOfVersionOne(t, dir), contents(t, dir)
	settings := DefaultSettings()
	settings.Brightness, settings.Terminal = 1.1, "xterm-256color"
	check := func(when string) {
		store := open(t, dir)
		for _, want := range []struct {
			identity, game, episode, level string
			number                         int
			seed                           uint64
		}{
			{Local, Campaign, Campaign, "cellblock", 1, 0}, {Local, "endless", "endless", "", 1, 47452131},
			{Local, Side, Campaign, "foundry", 3, 0}, {ann, Campaign, Campaign, "drains", 2, 0},
		} {
			save, body := newest(t, store.Profile(want.identity), want.game)
			if save.Episode != want.episode || save.Level != want.level || save.Number != want.number || save.Seed != want.seed ||
				save.Difficulty != 1 || save.Health != 100 || save.Ticks == 0 || save.PlayedAt.Year() != 2027 {
				t.Errorf("%s: %+v, want %+v", when, save, want)
			}
			if len(body.Spot) == 0 || !reflect.DeepEqual(body, bodies[want.identity][want.game]) {
				t.Errorf("%s: the body of %+v has changed", when, want)
			}
		}
		if p := store.Profile(Local); !reflect.DeepEqual(p.Settings(), settings) || p.BestDepth() != 1 || len(p.Saves()) != 3 {
			t.Errorf("%s: settings %+v, depth %d, %d saves", when, p.Settings(), p.BestDepth(), len(p.Saves()))
		}
		if board := store.Leaderboard(); !reflect.DeepEqual(board, []Standing{{ann, "ann", 1, 1, 0, 0}}) || store.Owner("Ann") != ann {
			t.Errorf("%s: leaderboard %v, and ann is %q", when, board, store.Owner("ann"))
		}
	}
	check("as it was")
	if !bytes.Equal(contents(t, dir), original) {
		t.Error("reading changed the file")
	}
	for _, identity := range []string{Local, ann} {
		store := open(t, dir)
		store.Profile(identity).RecordTime("yard", 1, time.Hour)
		flush(t, store)
		check("after a write for " + identity)
	}
	if used := open(t, dir).Usage().Bytes; used > 100_000 {
		t.Errorf("four saves take %d bytes", used)
	}
}

func TestTheRestOfAVersionOneRecordIsKept(t *testing.T) {
	const text = `{"settings":{"bindings":{"fire":["x"]}},"furthest":{"number":2,"level":"drains"},
		"saves":{"campaign":{"level":"drains","saved_at":"2027-01-02T03:04:05Z","start":"AQI="},"endless":null},
		"best_times":{"1/cellblock":90000000000}}`
	dir := storeOfVersionOne(t)
	db := hold(t, dir)
	if err := db.Update(func(tx *bbolt.Tx) error { return putBytes(tx.Bucket([]byte("profiles")), "key", []byte(text)) }); err != nil {
		t.Fatal(err)
	}
	db.Close()
	for depth := range 2 {
		p := open(t, dir).Profile("key")
		save, body := newest(t, p, Campaign)
		best, _ := p.BestTime("cellblock", 1)
		if p.Settings().Bindings["fire"][0] != "x" || p.Furthest(Campaign) != (Progress{2, "drains"}) || best != 90*time.Second ||
			len(p.Saves()) != 1 || save.Kind != Checkpoint || !bytes.Equal(body.Start, []byte{1, 2}) {
			t.Errorf("read %+v", p.record)
		}
		p.RecordDepth(depth + 1)
		flush(t, p.store)
	}
}
