package profile

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// delegated runs a test in a process of its own, where lowered limits cannot harm go test's files.
// It returns false in that process.
func delegated(t *testing.T) bool {
	const mark = "CELLBLOCK_TEST_ALONE"
	if os.Getenv(mark) != "" {
		return false
	}
	alone := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	alone.Env = append(os.Environ(), mark+"=1")
	if said, err := alone.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, said)
	}
	return true
}

// within runs a function with one of the process's limits lowered.
func within(t *testing.T, resource int, limit uint64, run func()) {
	t.Helper()
	var usual syscall.Rlimit
	if err := errors.Join(syscall.Getrlimit(resource, &usual), syscall.Setrlimit(resource, &syscall.Rlimit{Cur: limit, Max: usual.Max})); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(resource, &usual) }()
	run()
}

func TestAFullDiskAtTheFirstSaveEndsNothing(t *testing.T) {
	if delegated(t) {
		return
	}
	for _, room := range []uint64{0, 1024, 4096, 8192, 12288, 16384, 40000} {
		dir := t.TempDir()
		running := open(t, dir)
		var err error
		within(t, syscall.RLIMIT_FSIZE, room, func() {
			err = <-running.Profile(Local).Save(Save{Game: Campaign}, Body{Spot: noise(50_000)})
		})
		if err == nil || final(err) {
			t.Errorf("with room for %d bytes: %v", room, err)
		}
		if err := <-open(t, dir).Profile(Local).Save(Save{Game: "endless"}, Body{}); err != nil {
			t.Errorf("after room for %d bytes, the next run says: %v", room, err)
		}
		flush(t, running)
		if saves := open(t, dir).Profile(Local).Saves(); len(saves) != 2 {
			t.Errorf("after room for %d bytes: %v", room, saves)
		}
	}
}

func TestRunningOutOfDescriptorsHidesNothingAfterwards(t *testing.T) {
	if delegated(t) {
		return
	}
	dir := t.TempDir()
	before := open(t, dir).Visit(Visitor{Identity: "key", Name: "ann"})
	before.Score(Standing{Kills: 1})
	must(t, <-before.Save(Save{Game: Campaign}, Body{}))
	var p *Profile
	var err error
	within(t, syscall.RLIMIT_NOFILE, 0, func() {
		p = open(t, dir).Profile("key")
		p.Score(Standing{Kills: 1})
		err = <-p.Save(Save{Game: "endless"}, Body{})
	})
	if err == nil {
		t.Error("saved with no file open")
	}
	newest(t, p, Campaign)
	flush(t, p.store)
	if p.Err() != nil || len(p.Saves()) != 2 || p.Leaderboard()[0].Kills != 2 || p.store.Owner("ann") != "key" {
		t.Errorf("error %v, saves %v, leaderboard %v", p.Err(), p.Saves(), p.Leaderboard())
	}
}
