package profile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"testing"
	"testing/synctest"
	"time"
)

func TestANameBelongsToTheFirstKeyThatEarnsSomethingWithIt(t *testing.T) {
	dir := t.TempDir()
	store := open(t, dir)
	idler := store.Visit(Visitor{Identity: "idler", Name: "ann"})
	settings := idler.Settings()
	settings.Bob = false
	idler.SetSettings(settings)
	store.Visit(Visitor{Name: "ann"}).RecordDepth(2)
	for _, name := range []string{"Ann", "b", "c", "d"} {
		store.Visit(Visitor{Identity: "first", Name: name}).Score(Standing{Name: name, Kills: 2})
	}
	store.Visit(Visitor{Identity: "second", Name: "ann"}).Score(Standing{Name: "ann", Kills: 1})
	flush(t, store)
	want := []Standing{{Identity: "first", Name: "d", Kills: 8}, {Identity: "second", Name: "ann", Kills: 1}}
	for _, s := range []*Store{store, open(t, dir)} {
		if s.Owner("ＡＮＮ") != "first" || s.Owner("\u0430n\u039d") != "first" || s.Owner("c") != "first" || s.Owner("d") != Guest || !reflect.DeepEqual(s.Leaderboard(), want) {
			t.Errorf("owners %v, leaderboard %v", s.common.owners, s.Leaderboard())
		}
	}
}

func TestAFullStoreRefusesNewKeysUntilItIsPruned(t *testing.T) {
	dir := t.TempDir()
	store := open(t, dir)
	store.maxPlayers = 3
	var players []*Profile
	for i := range 5 {
		p := store.Visit(Visitor{Identity: fmt.Sprint("key", i), Name: fmt.Sprint("name", i)})
		if err := <-p.Save(Save{Game: Campaign}, Body{}); errors.Is(err, ErrFull) != (i >= 3) || !errors.Is(p.Err(), err) {
			t.Errorf("key %d: %v, and then %v", i, err, p.Err())
		}
		players = append(players, p)
	}
	players[0].RecordTime("yard", 1, time.Minute)
	for _, step := range []struct {
		since time.Time
		want  int
	}{{time.Now().Add(-time.Hour), 0}, {time.Now().Add(time.Hour), 2}} {
		if pruned, err := store.Prune(t.Context(), step.since, false); pruned != step.want || err != nil {
			t.Errorf("pruned %d, want %d: %v", pruned, step.want, err)
		}
	}
	if err := <-players[4].Save(Save{Game: "endless"}, Body{}); err != nil || players[4].Err() != nil {
		t.Errorf("after pruning: %v", err)
	}
	store = open(t, dir)
	if len(store.Profile("key4").Saves()) != 2 || len(store.Profile("key0").Saves()) != 1 || store.Owner("name1") != Guest || store.Usage().Players != 2 {
		t.Errorf("left %+v, with the names %v", store.Usage(), store.common.owners)
	}
}

func TestBansOutlastARestartButNotTheirTime(t *testing.T) {
	dir := t.TempDir()
	store := open(t, dir)
	lifted, lasting := Ban{Name: "ann", Identity: "a"}, Ban{Name: "bob", Identity: "b", Address: "192.0.2.1"}
	store.Ban(lifted)
	store.Ban(lasting)
	must(t, <-store.Ban(Ban{Name: "cy", Until: time.Now().Add(-time.Second)}))
	must(t, <-store.Unban(lifted))
	for _, s := range []*Store{store, open(t, dir)} {
		if got := s.Bans(); !reflect.DeepEqual(got, []Ban{lasting}) {
			t.Errorf("bans %v", got)
		}
	}
}

// saving is a reader of a backup who has a player save before taking any of it.
type saving struct {
	player *Profile
	taken  bytes.Buffer
}

func (s *saving) Write(p []byte) (int, error) {
	if err := <-s.player.Save(Save{Game: "endless"}, Body{}); err != nil {
		return 0, err
	}
	return s.taken.Write(p)
}

func TestABackupIsOneMomentAndHoldsUpNoSave(t *testing.T) {
	store, elsewhere := open(t, t.TempDir()), t.TempDir()
	reader := saving{player: store.Profile("key")}
	reader.player.Save(Save{Game: Campaign}, Body{Spot: noise(100_000)})
	if err := store.Backup(t.Context(), &reader); err != nil {
		t.Fatal(err)
	}
	place(t, elsewhere, reader.taken.Bytes())
	p := open(t, elsewhere).Profile("key")
	if _, body := newest(t, p, Campaign); len(body.Spot) != 100_000 || len(p.Saves()) != 1 || p.Notice() != "" {
		t.Errorf("the copy holds %v, and says %q", p.Saves(), p.Notice())
	}
}

// Menus list saves in a turn on a server's processors, which must not be spent waiting.
func TestListingSavesWaitsForNoWriteOrBackup(t *testing.T) {
	store := open(t, t.TempDir())
	p := store.Profile("key")
	must(t, <-p.Save(Save{Game: Campaign}, Body{}))
	store.disk.Lock()
	defer store.disk.Unlock()
	if saves := p.Saves(); len(saves) != 1 {
		t.Errorf("listed %v", saves)
	}
}

func TestSavingWithoutEndWritesOnlySoOften(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := open(t, t.TempDir()).Profile("key"), time.Now()
		for range writesAtOnce + writesASecond {
			must(t, <-p.Save(Save{Game: Campaign}, Body{}))
		}
		if took := time.Since(began).Round(time.Millisecond); took != time.Second {
			t.Errorf("the writes past the first %d took %v, want a second", writesAtOnce, took)
		}
	})
}

func TestManyGamesThinOutTheOldestButLoseNone(t *testing.T) {
	p := open(t, t.TempDir()).Profile(Guest)
	for i := range 300 {
		p.Save(Save{Game: fmt.Sprint(i / 3), Health: i}, Body{})
	}
	if oldest, _ := p.newest("0"); len(p.Saves()) != 20*3+80 || oldest.Health != 2 {
		t.Errorf("%d saves, with %+v for the first game", len(p.Saves()), oldest)
	}
}
