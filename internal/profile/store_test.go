package profile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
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

func flush(t testing.TB, s *Store) {
	t.Helper()
	if err := s.Flush(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func path(dir string) string { return filepath.Join(dir, "cellblock.db") }

func contents(t testing.TB, dir string) []byte {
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

func open(t testing.TB, dir string) *Store {
	store := Open(dir)
	t.Cleanup(func() { _ = store.Close(context.Background()) })
	return store
}

// newest is the newest save of a game with its body, which must load.
func newest(t *testing.T, p *Profile, game string) (Save, Body) {
	t.Helper()
	save, found := p.newest(game)
	if !found {
		t.Fatalf("no save of %s: %v", game, p.Err())
	}
	body, err := p.Load(save)
	if err != nil {
		t.Fatal(err)
	}
	save.body = nil
	return save, body
}

func TestEverythingSurvivesARestart(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there")
	store := open(t, dir)
	p := store.Profile(Local)
	settings := p.Settings()
	settings.Bob, settings.Bindings = false, map[string][]string{"forward": {"z", "Up"}}
	p.SetSettings(settings)
	want := Save{Game: "file:/a b", Kind: Manual, Files: []string{"/a b"}, Level: "yard", Health: 9, Totals: Totals{Kills: 4}, PlayedAt: time.Unix(99, 1).UTC()}
	wantBody := Body{Gear: []byte{7}, Spot: []byte{255, 0}}
	p.Save(want, wantBody)
	p.Reach(Campaign, Progress{4, "yard"})
	p.Reach(Campaign, Progress{1, "cells"})
	p.Reach("other", Progress{2, "roof"})
	p.RecordDepth(7)
	p.RecordDepth(2)
	if !p.RecordTime("yard", 1, time.Minute) || p.RecordTime("yard", 1, time.Hour) {
		t.Error("a first time is a best time, and a slower one is not")
	}
	flush(t, store)

	q := open(t, dir).Profile(Local)
	if got := q.Settings(); !reflect.DeepEqual(got, settings) {
		t.Errorf("settings %+v, want %+v", got, settings)
	}
	if got, body := newest(t, q, want.Game); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(body, wantBody) {
		t.Errorf("save %+v with %v, want %+v with %v", got, body, want, wantBody)
	}
	best, _ := q.BestTime("yard", 1)
	if _, other := q.BestTime("yard", 2); other || best != time.Minute || q.BestDepth() != 7 {
		t.Errorf("best time %v, depth %d", best, q.BestDepth())
	}
	if q.Furthest(Campaign).Level != "yard" || q.Furthest("other").Level != "roof" {
		t.Errorf("furthest %v", q.record.Furthest)
	}
}

func TestAGuestAndAnOnlookerLeaveNothing(t *testing.T) {
	dir := t.TempDir()
	store := open(t, dir)
	guest := store.Visit(Visitor{Name: "ann"})
	if err := <-guest.Save(Save{Game: Campaign}, Body{Spot: []byte{1}}); !errors.Is(err, ErrGuest) || guest.Err() != nil {
		t.Errorf("a guest's save gave %v, and then %v", err, guest.Err())
	}
	guest.Score(Standing{Name: "ann", Kills: 1})
	onlooker := store.Visit(Visitor{Identity: "key", Name: "bob"})
	onlooker.SetSettings(onlooker.Settings())
	onlooker.Score(Standing{Name: "bob", Rounds: 1, Deaths: 20})
	flush(t, store)
	newest(t, guest, Campaign)
	if files, _ := os.ReadDir(dir); len(files)+len(store.Leaderboard())+len(store.Profile(Guest).Saves()) > 0 {
		t.Errorf("files %v, leaderboard %v", files, store.Leaderboard())
	}
}

func TestEarlyLevelsNeverPushOutALaterOneNorAnotherKind(t *testing.T) {
	dir := t.TempDir()
	p := open(t, dir).Profile(Local)
	p.Save(Save{Game: "endless", Kind: Leaving, Level: "deep"}, Body{})
	p.Save(Save{Game: Campaign, Kind: Manual, Number: 1, Level: "chosen"}, Body{})
	p.Save(Save{Game: Campaign, Kind: Leaving, Number: 5, Level: "far"}, Body{})
	var first Save
	for i := range 9 {
		if err := <-p.Save(Save{Game: Campaign, Kind: Leaving, Number: 1, Level: fmt.Sprint(i)}, Body{}); err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			first, _ = open(t, dir).Profile(Local).newest(Campaign)
		}
	}
	q := open(t, dir).Profile(Local)
	var levels []string
	for _, save := range q.Saves() {
		if _, err := q.Load(save); err == nil {
			levels = append(levels, save.Level)
		}
	}
	if got := strings.Join(levels, " "); got != "8 7 6 far chosen deep" {
		t.Errorf("kept %s", got)
	}
	if _, err := q.Load(first); !errors.Is(err, errGone) || q.Err() != nil {
		t.Errorf("the body of a save that was pushed out gave %v, and then %v", err, q.Err())
	}
}

func TestTwoWindowsKeepEachOthersWork(t *testing.T) {
	dir := t.TempDir()
	left, right := open(t, dir), open(t, dir)
	a, b := left.Profile(Local), right.Profile(Local)
	var windows sync.WaitGroup
	for game, p := range map[string]*Profile{Campaign: a, "endless": b} {
		windows.Go(func() {
			for depth := range 5 {
				p.RecordTime(game, depth, time.Second)
				if err := <-p.Save(Save{Game: game, Depth: depth}, Body{}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	windows.Wait()
	for _, step := range []struct {
		window *Profile
		change func(*Settings)
	}{
		{a, func(s *Settings) { s.Brightness, s.Bindings = 2, map[string][]string{"fire": {"x"}} }},
		{b, func(s *Settings) { s.Mouse = false }},
		{a, func(s *Settings) { s.Bindings = nil }},
	} {
		step.window.Saves()
		settings := step.window.Settings()
		step.change(&settings)
		step.window.SetSettings(settings)
		flush(t, step.window.store)
	}
	p, want := open(t, dir).Profile(Local), DefaultSettings()
	want.Brightness, want.Mouse = 2, false
	campaign, _ := newest(t, b, Campaign)
	endless, _ := newest(t, a, "endless")
	if campaign.Depth != 4 || endless.Depth != 4 || len(p.record.BestTimes) != 10 || !reflect.DeepEqual(p.Settings(), want) {
		t.Errorf("kept %+v with %+v", p.record, p.Settings())
	}
}

func TestTheGamePlayedLastIsNewestWhateverTheClockSays(t *testing.T) {
	store, now := open(t, t.TempDir()), time.Now()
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
		step.game.Save(Save{Game: Campaign, Level: step.level, PlayedAt: step.played}, Body{})
		if save, _ := newest(t, store.Profile("key"), Campaign); save.Level != step.want {
			t.Errorf("after %q the newest is %q", step.level, save.Level)
		}
	}
}

func TestAStalledDiskHoldsUpNobodyAndLosesNothing(t *testing.T) { synctest.Test(t, stallTheDisk) }

func stallTheDisk(t *testing.T) {
	dir := t.TempDir()
	store := open(t, dir)
	store.file.lockWait = time.Millisecond
	p := store.Profile("key")
	other := hold(t, dir)
	var outcome <-chan error
	for depth := range 1000 {
		outcome = p.Save(Save{Game: "endless", Depth: depth}, Body{})
		p.Score(Standing{Kills: 1})
	}
	if err := <-outcome; err == nil || p.Err() == nil || strings.Contains(err.Error()+p.Err().Error(), dir) {
		t.Errorf("a file that is held must be reported, and its path kept from a visitor: %v, %v", err, p.Err())
	}
	if save, _ := newest(t, store.Profile("key"), "endless"); save.Depth != 999 {
		t.Errorf("on reconnecting, depth %d", save.Depth)
	}
	other.Close()
	time.Sleep(retryWait)
	synctest.Wait()
	if p.Err() != nil {
		t.Fatal("the write was not tried again")
	}
	store = open(t, dir)
	if save, _ := newest(t, store.Profile("key"), "endless"); save.Depth != 999 || store.Leaderboard()[0].Kills != 1000 {
		t.Errorf("depth %d, leaderboard %v", save.Depth, store.Leaderboard())
	}
}

// playOn checks that a game goes on in memory, and leaves the file alone.
func playOn(t *testing.T, dir string, store *Store, want error) {
	t.Helper()
	before := contents(t, dir)
	p := store.Profile(Local)
	if err := <-p.Save(Save{Game: Campaign, Level: "new"}, Body{}); !errors.Is(err, want) || !errors.Is(p.Err(), want) {
		t.Errorf("reported %v, want %v", err, want)
	}
	if save, _ := newest(t, p, Campaign); save.Level != "new" {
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

func saveUntilKilled(dir string) {
	p := Open(dir).Profile(Local)
	last, _ := p.newest("endless")
	for depth := last.Depth + 1; <-p.Save(Save{Game: "endless", Depth: depth}, Body{Spot: noise(30_000)}) == nil; depth++ {
		fmt.Println(depth)
	}
	os.Exit(1)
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
		if save, body := newest(t, p, "endless"); p.Err() != nil || save.Depth < saved || len(body.Spot) != 30_000 {
			t.Fatalf("saved %d, then found %d: %v", saved, save.Depth, p.Err())
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newest returns the first of Saves that belongs to a game.
func (p *Profile) newest(game string) (Save, bool) {
	for _, save := range p.Saves() {
		if save.Game == game {
			return save, true
		}
	}
	return Save{}, false
}
