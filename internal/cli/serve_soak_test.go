package cli

import (
	"flag"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"cellblock/internal/content/prison"
	"cellblock/internal/content/prison/looks"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/host"
	"cellblock/internal/match"
	"cellblock/internal/server/sshtest"
	"cellblock/level/texture"
	"cellblock/maps"
)

var soak = flag.Duration("soak", 4*time.Second, "how long TestSoak lasts; in full, 10m")

// churn is one visit by a restless player.
func churn(t *testing.T, address string, random *rand.Rand, keys []ssh.Signer) {
	commands := []string{"", "play", "play campaign", "deathmatch", "deathmatch", "deathmatch den", "coop", "coop den", "play nowhere", "watch", "who"}
	visit := sshtest.Visit{Command: commands[random.IntN(len(commands))], Releases: random.IntN(2) == 0}
	if i := random.IntN(len(keys) + 1); i < len(keys) {
		visit.Keys = keys[i : i+1]
	}
	c, err := sshtest.Open(address, from(100+random.IntN(50), visit))
	if err != nil {
		t.Error(err)
		return
	}
	defer c.Close()
	presses := []string{holdForward, holdRight, holdFire, freeFire, "\r", "\t", "m", "t", "hello\r", "\x1b[B", "\x1b[27u", interrupt}
	for range random.IntN(30) {
		switch random.IntN(10) {
		case 0:
			c.Stall(random.IntN(2) == 0)
		case 1:
			c.Freeze(true)
			time.Sleep(100 * time.Millisecond)
			c.Freeze(false)
		case 2, 3:
			_ = c.Resize(20+random.IntN(140), 8+random.IntN(40)) // the player may have quit
		default:
			c.Type(presses[random.IntN(len(presses))])
		}
		time.Sleep(time.Duration(random.IntN(80)) * time.Millisecond)
	}
}

// loadShared makes what a process makes once for all its players, so that it is not taken for a leak.
func loadShared(t *testing.T) {
	for _, name := range texture.BuiltinNames() {
		texture.Builtin(name)
	}
	l, err := maps.Load("cellblock")
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range l.BakeSteps() {
		step()
	}
	game.Prepare(prison.Cast(), l)
}

func heapMB() float64 {
	runtime.GC()
	runtime.GC() // pools take two
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / 1e6
}

// TestSoak has players join, leave, stall and resize, beside neighbours who want all the processors. In full:
//
//	go test -race ./internal/cli -run Soak -v -timeout 30m -soak 10m
func TestSoak(t *testing.T) {
	short := episodeOf(corridorLevel("First", ">.E"), episode.BuiltIn()[0].Levels[0])
	short.ID = "short"
	episodes := slices.Concat([]*episode.Episode{short, episode.Endless()}, arenasOf(corridorLevel("Pit", "1>.S.K.2"), corridorLevel("Duel", "1>.2")))
	h, address, _ := runHost(t, host.Config{Episodes: episodes, Rooms: match.Config{TimeLimit: time.Second}}, loopback)
	keys := []ssh.Signer{sshtest.NewKey(), sshtest.NewKey(), sshtest.NewKey()}
	loadShared(t)
	// Once it has answered somebody, the server has started all of its own goroutines.
	sshtest.Join(t, address, from(1, sshtest.Visit{NoTerminal: true})).Wait(t)
	idle := goleak.IgnoreCurrent()
	before := heapMB()

	var visits atomic.Int64
	t.Run("crowd", func(t *testing.T) {
		loaders, windows := 2, 2
		if *soak >= time.Minute {
			loaders, windows = 16, 63
		}
		ordinary, loads := joinOrdinary(t, address), addNeighbours(t, address, loaders, windows)
		var players sync.WaitGroup
		began, frames := time.Now(), ordinary.Frames()
		for seed := range uint64(8) {
			random := rand.New(rand.NewPCG(seed, 0))
			players.Go(func() {
				for ; time.Since(began) < *soak && !t.Failed(); visits.Add(1) {
					churn(t, address, random, keys)
				}
			})
		}
		players.Wait()
		t.Logf("%d endless levels; an ordinary player had %.1f frames a second", loads.Load(), float64(ordinary.Frames()-frames)/time.Since(began).Seconds())
		ordinary.AwaitFrames(t, 1)
	})

	// The server is still running, so these were freed by the players' leaving alone.
	if !sshtest.Eventually(func() bool { return goleak.Find(idle) == nil }) {
		t.Fatal(goleak.Find(idle))
	}
	if rooms := h.Lobby().AllRooms(); len(rooms) > 0 {
		t.Errorf("rooms are left: %v", rooms)
	}
	// Sprites are baked once and kept for everybody. They are all that may have grown.
	withSprites := heapMB()
	after := withSprites - float64(prison.Cast().Looks.(*looks.Looks).Bytes())/1e6
	t.Logf("%d visits; heap %.1f MB before, %.1f MB after, %.1f MB with the sprites", visits.Load(), before, after, withSprites)
	if after > before+4 {
		t.Errorf("the heap grew from %.1f MB to %.1f MB", before, after)
	}
}
