package profile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"go.etcd.io/bbolt"
	"go.uber.org/goleak"
)

const saverDir = "CELLBLOCK_TEST_SAVER"

func TestMain(m *testing.M) {
	if dir := os.Getenv(saverDir); dir != "" {
		saveUntilKilled(dir)
	}
	goleak.VerifyTestMain(m)
}

func flush(t *testing.T, s *Store) {
	t.Helper()
	if err := s.Flush(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func path(dir string) string { return filepath.Join(dir, "cellblock.db") }

func contents(t *testing.T, dir string) []byte {
	t.Helper()
	data, err := os.ReadFile(path(dir))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// hold opens the file as another program would.
func hold(t *testing.T, dir string) *bbolt.DB {
	t.Helper()
	db, err := bbolt.Open(path(dir), 0o600, nil)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func TestEverythingSurvivesARestart(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there")
	store := Open(dir)
	p := store.Profile(Local)
	settings := p.Settings()
	settings.Bob, settings.Bindings = false, map[string][]string{"forward": {"z", "Up"}}
	p.SetSettings(settings)
	p.Save(Campaign, Save{Level: "yard", Difficulty: 2, Start: []byte{0, 1}, Spot: []byte{255}})
	p.Save(Endless, Save{Depth: 3})
	p.Discard(Endless)
	p.Reach(Progress{4, "yard"})
	p.Reach(Progress{1, "cells"})
	p.RecordDepth(7)
	p.RecordDepth(2)
	if !p.RecordTime("yard", 1, time.Minute) || p.RecordTime("yard", 1, time.Hour) {
		t.Error("a first time is a best time, and a slower one is not")
	}
	flush(t, store)

	q := Open(dir).Profile(Local)
	if got := q.Settings(); !reflect.DeepEqual(got, settings) {
		t.Errorf("settings %+v, want %+v", got, settings)
	}
	want, _ := p.Saved(Campaign)
	if got, _ := q.Saved(Campaign); !reflect.DeepEqual(got, want) || got.PlayedAt.IsZero() {
		t.Errorf("save %+v, want %+v", got, want)
	}
	if _, ok := q.Saved(Endless); ok {
		t.Error("a discarded save came back")
	}
	best, _ := q.BestTime("yard", 1)
	if _, other := q.BestTime("yard", 2); other || best != time.Minute || q.BestDepth() != 7 || q.Furthest().Level != "yard" {
		t.Errorf("best time %v, depth %d, furthest %v", best, q.BestDepth(), q.Furthest())
	}
}

// This text is what version 1 stores. It must open whole in every release.
func TestVersionOneOpens(t *testing.T) {
	const text = `{"settings":{"color":"256","bob":false},"furthest":{"number":2,"level":"yard"},"best_depth":4,
		"saves":{"campaign":{"level":"yard","difficulty":1,"saved_at":"2027-01-02T03:04:05Z","spot":"AQI="}},
		"best_times":{"1/cells":90000000000}}`
	dir := t.TempDir()
	err := file(path(dir)).transact(writing, func(tx *bbolt.Tx) error {
		sum := checksum([]byte("local"), []byte(text))
		sealed := append([]byte{byte(sum >> 24), byte(sum >> 16), byte(sum >> 8), byte(sum)}, text...)
		return errors.Join(tx.Bucket([]byte("profiles")).Put([]byte("local"), sealed), tx.Bucket([]byte("profiles")).SetSequence(1))
	})
	if err != nil {
		t.Fatal(err)
	}
	p := Open(dir).Profile(Local)
	want := DefaultSettings()
	want.Color, want.Bob = "256", false
	save, _ := p.Saved(Campaign)
	best, _ := p.BestTime("cells", 1)
	if !reflect.DeepEqual(p.Settings(), want) || !bytes.Equal(save.Spot, []byte{1, 2}) || best != 90*time.Second ||
		p.BestDepth() != 4 || p.Furthest() != (Progress{2, "yard"}) {
		t.Errorf("read %+v with %+v: %v", p.record, p.Settings(), p.Err())
	}
}

func TestAGuestLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	store := Open(dir)
	guest := store.Profile(Guest)
	guest.Save(Campaign, Save{Level: "yard"})
	store.Score(Standing{Identity: Guest, Name: "ann", Wins: 1})
	flush(t, store)
	_, own := guest.Saved(Campaign)
	_, shared := store.Profile(Guest).Saved(Campaign)
	if files, _ := os.ReadDir(dir); !own || shared || len(files)+len(store.Leaderboard()) > 0 {
		t.Errorf("own save %v, next guest's %v, files %v, leaderboard %v", own, shared, files, store.Leaderboard())
	}
}

func TestTwoGamesAtOnceKeepEachOthersWork(t *testing.T) {
	dir := t.TempDir()
	var games sync.WaitGroup
	for _, slot := range []string{Campaign, Endless} {
		store := Open(dir)
		p := store.Profile(Local)
		games.Go(func() {
			for depth := range 5 {
				p.Save(slot, Save{Depth: depth})
				p.RecordTime(slot, depth, time.Second)
				if err := store.Flush(t.Context()); err != nil {
					t.Error(err)
				}
			}
		})
	}
	games.Wait()
	p := Open(dir).Profile(Local)
	campaign, _ := p.Saved(Campaign)
	endless, _ := p.Saved(Endless)
	if campaign.Depth != 4 || endless.Depth != 4 || len(p.record.BestTimes) != 10 {
		t.Errorf("kept %+v", p.record)
	}
}

func TestAGameSeesWhatAnotherHasSavedSinceItBegan(t *testing.T) {
	dir := t.TempDir()
	waiting, store := Open(dir).Profile(Local), Open(dir)
	store.Profile(Local).Save(Campaign, Save{Level: "yard"})
	flush(t, store)
	if save, _ := waiting.Saved(Campaign); save.Level != "yard" {
		t.Errorf("found %q, so a new game would replace the save unasked", save.Level)
	}
}

func TestTheGamePlayedLastIsKeptWhateverTheClockSays(t *testing.T) {
	store, now := Open(t.TempDir()), time.Now()
	first, second := store.Profile("key"), store.Profile("key")
	for _, step := range []struct {
		game        *Profile
		played      time.Time
		level, want string
	}{
		{second, now, "yard", "yard"},
		{first, now.Add(-time.Hour), "forgotten", "yard"},
		{second, now.Add(-24 * time.Hour), "clock put back", "clock put back"},
		{first, now.Add(time.Minute), "taken up again", "taken up again"},
	} {
		step.game.Save(Campaign, Save{Level: step.level, PlayedAt: step.played})
		flush(t, store)
		if save, _ := store.Profile("key").Saved(Campaign); save.Level != step.want {
			t.Errorf("after %q the slot holds %q", step.level, save.Level)
		}
	}
}

func TestAStalledDiskHoldsUpNobodyAndLosesNothing(t *testing.T) {
	dir := t.TempDir()
	store := Open(dir)
	p := store.Profile("key")
	other := hold(t, dir)
	for depth := range 1000 {
		p.Save(Endless, Save{Depth: depth})
		store.Score(Standing{Identity: "key", Kills: 1})
	}
	if err := store.Flush(t.Context()); err == nil || p.Err() == nil || strings.Contains(p.Err().Error(), dir) {
		t.Errorf("a file that is held must be reported, and its path kept from a visitor: %v", p.Err())
	}
	other.Close()
	if save, _ := store.Profile("key").Saved(Endless); save.Depth != 999 {
		t.Errorf("on reconnecting, depth %d", save.Depth)
	}
	flush(t, store)
	store = Open(dir)
	if save, _ := store.Profile("key").Saved(Endless); save.Depth != 999 || store.Leaderboard()[0].Kills != 1000 {
		t.Errorf("depth %d, leaderboard %v", save.Depth, store.Leaderboard())
	}
}

func TestANameTakesOverNoRecord(t *testing.T) {
	dir := t.TempDir()
	store := Open(dir)
	store.Score(Standing{Identity: "SHA256:aaaaaaaa", Name: "al", Rounds: 1, Wins: 1, Kills: 9})
	store.Score(Standing{Identity: "SHA256:bbbbbbbb", Name: "ann", Rounds: 1, Deaths: 9})
	flush(t, store)
	store.Score(Standing{Identity: "SHA256:aaaaaaaa", Name: "ann", Rounds: 1, Kills: 2})
	flush(t, store)
	want := []Standing{{"SHA256:aaaaaaaa", "ann", 2, 1, 11, 0}, {"SHA256:bbbbbbbb", "ann", 1, 0, 0, 9}}
	for _, got := range [][]Standing{store.Leaderboard(), Open(dir).Leaderboard()} {
		if !reflect.DeepEqual(got, want) || got[0].Tag() != "aaaaaa" {
			t.Errorf("leaderboard %v, want %v", got, want)
		}
	}
}

func TestFreshKeysCannotFillTheDiskOrPushAnyoneOut(t *testing.T) {
	dir := t.TempDir()
	store := Open(dir)
	store.maxIdentities = 3
	for i := range 6 {
		p := store.Profile(fmt.Sprint("key", i))
		p.RecordDepth(1)
		store.Score(Standing{Identity: p.Identity(), Rounds: 1})
		flush(t, store)
		if full := errors.Is(p.Err(), errFull); full != (i >= 3) || p.BestDepth() != 1 {
			t.Errorf("key %d: %v, depth %d", i, p.Err(), p.BestDepth())
		}
	}
	store.Profile("key0").RecordDepth(2)
	flush(t, store)
	store = Open(dir)
	if store.Profile("key0").BestDepth() != 2 || store.Profile("key3").BestDepth() != 0 || len(store.Leaderboard()) != 3 {
		t.Errorf("the first three keys and only they should be stored: %v", store.Leaderboard())
	}
}

// playOn checks that a game goes on in memory, and leaves the file alone.
func playOn(t *testing.T, dir string, store *Store, want error) {
	t.Helper()
	before := contents(t, dir)
	p := store.Profile(Local)
	p.Save(Campaign, Save{Level: "new"})
	if err := store.Flush(t.Context()); !errors.Is(err, want) || !errors.Is(p.Err(), want) {
		t.Errorf("reported %v, want %v", err, want)
	}
	if save, _ := p.Saved(Campaign); save.Level != "new" {
		t.Error("the save is not even in memory")
	}
	if !bytes.Equal(contents(t, dir), before) {
		t.Error("the file was changed")
	}
}

func TestANewerStoreIsKept(t *testing.T) {
	dir := t.TempDir()
	running := Open(dir)
	running.Profile(Local).RecordDepth(1)
	flush(t, running)
	db := hold(t, dir)
	if err := db.Update(func(tx *bbolt.Tx) error { return tx.Bucket([]byte(formatBucket)).SetSequence(version + 1) }); err != nil {
		t.Fatal(err)
	}
	db.Close()
	playOn(t, dir, Open(dir), errNewer)
	playOn(t, dir, running, errNewer)
}

func TestDamageIsHarmlessOrReportedAndKept(t *testing.T) {
	source := t.TempDir()
	store := Open(source)
	spot := bytes.Repeat([]byte("state"), 200)
	const players = 30
	for i := range players {
		store.Profile(fmt.Sprint("key", i)).Save(Campaign, Save{Spot: spot})
	}
	flush(t, store)
	// bbolt falls back one transaction if the last was torn, so the last must not matter.
	store.Profile("last").RecordDepth(1)
	flush(t, store)
	whole := contents(t, source)

	random, reported := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range 200 {
		data := bytes.Clone(whole)
		at := 1 + random.IntN(len(data)-1)
		switch trial % 4 {
		case 0:
			data = data[:at]
		case 1:
			clear(data[at:min(at+5000, len(data))])
		case 2:
			data[at] ^= 1 << random.IntN(8)
		case 3:
			data[at&^4095+random.IntN(48)] = byte(random.Uint32()) // a page's header
		}
		dir := t.TempDir()
		if err := os.WriteFile(path(dir), data, 0o600); err != nil {
			t.Fatal(err)
		}
		store := Open(dir)
		if store.Err() != nil {
			reported++
			playOn(t, dir, store, errDamaged)
			continue
		}
		for i := range players {
			if save, _ := store.Profile(fmt.Sprint("key", i)).Saved(Campaign); !bytes.Equal(save.Spot, spot) {
				t.Fatalf("trial %d: a save was lost without a word", trial)
			}
		}
	}
	if reported < 40 {
		t.Errorf("only %d trials did damage", reported)
	}
}

func saveUntilKilled(dir string) {
	store := Open(dir)
	p := store.Profile(Local)
	for depth := p.BestDepth() + 1; ; depth++ {
		p.Save(Endless, Save{Depth: depth, Spot: make([]byte, 30_000)})
		p.RecordDepth(depth)
		if done := store.enqueue(func(*batch) {}); done != nil {
			<-done
		}
		if store.Err() != nil {
			os.Exit(1)
		}
		fmt.Println(depth)
	}
}

func TestKillLosesNoEarlierSave(t *testing.T) {
	dir := t.TempDir()
	for round := range 8 {
		saver := exec.Command(os.Args[0])
		saver.Env = append(os.Environ(), saverDir+"="+dir)
		out, _ := saver.StdoutPipe()
		if err := saver.Start(); err != nil {
			t.Fatal(err)
		}
		lines, saved := bufio.NewReader(out), 0
		_, err := fmt.Fscanln(lines, &saved)
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		if err := errors.Join(err, saver.Process.Kill()); err != nil {
			t.Fatal(err)
		}
		for err == nil {
			_, err = fmt.Fscanln(lines, &saved)
		}
		_ = saver.Wait() // it was killed
		p := Open(dir).Profile(Local)
		if save, _ := p.Saved(Endless); p.Err() != nil || save.Depth < saved || len(save.Spot) != 30_000 {
			t.Fatalf("saved %d, then found %d: %v", saved, save.Depth, p.Err())
		}
	}
}
