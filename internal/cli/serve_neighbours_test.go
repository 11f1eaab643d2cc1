package cli

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/host"
	"cellblock/internal/match"
	"cellblock/internal/server/sshtest"
	"cellblock/level"
)

var loopback = netip.MustParsePrefix("127.0.0.0/8")

// turning is the right arrow, for a terminal without key releases.
const turning = "\x1b[C"

// joinOrdinary adds a player at 80x24 whose picture never rests, in a room of their own.
func joinOrdinary(t testing.TB, address string) *sshtest.Client {
	c := sshtest.Join(t, address, from(1, sshtest.Visit{Command: "coop ordinary campaign", Blind: true, Env: map[string]string{"COLORTERM": "truecolor"}}))
	c.AwaitFrames(t, 1)
	t.Cleanup(c.Hold(turning))
	return c
}

// addNeighbours adds, until the test ends, guests who keep starting and leaving endless mode, and at
// another address windows of the largest size. It counts the levels that the guests get.
func addNeighbours(t testing.TB, address string, loaders, windows int) (loads *atomic.Int64) {
	loads = new(atomic.Int64)
	var neighbours sync.WaitGroup
	t.Cleanup(neighbours.Wait)
	for range loaders {
		c := sshtest.Join(t, address, from(66, sshtest.Visit{Command: "play endless"}))
		neighbours.Go(func() {
			for follow(t.Context(), c, "HEALTH", escape, "Leave to the title", "\x1b[A\x1b[A\r", "Endless") && startEndless(t.Context(), c) {
				loads.Add(1)
			}
		})
	}
	for range windows {
		c := sshtest.Join(t, address, from(67, sshtest.Visit{Command: "deathmatch", Cols: 400, Rows: 120, Blind: true, Env: map[string]string{"COLORTERM": "truecolor"}}))
		t.Cleanup(c.Hold(turning))
	}
	return loads
}

// follow waits for text and types keys in turn, and reports whether it got to the end.
func follow(ctx context.Context, c *sshtest.Client, steps ...string) bool {
	for i, step := range steps {
		if i%2 == 1 {
			c.Type(step)
			continue
		}
		for !c.Shows(step) {
			if ctx.Err() != nil {
				return false
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
	return true
}

// startEndless clicks on the title's item, wherever that is.
func startEndless(ctx context.Context, c *sshtest.Client) bool {
	c.Click("Endless")
	return follow(ctx, c, "> Normal", "\r")
}

func TestLoadingIsBoundedAndEndsWithWhoeverAsked(t *testing.T) {
	t.Parallel()
	var loading, most atomic.Int32
	endless := episode.Endless()
	endless.Generate = func(ctx context.Context, _ uint64, _ int) (*level.Level, error) {
		most.Store(max(most.Load(), loading.Add(1)))
		defer loading.Add(-1)
		<-ctx.Done()
		return nil, ctx.Err()
	}
	h, address, _ := runHost(t, host.Config{Episodes: append(arenasOf(corridorLevel("Duel", "1>.2")), endless), Rooms: match.Config{NoBots: true}}, loopback)
	ann := sshtest.Join(t, address, from(1, player("ann", "deathmatch")))
	ann.Await(t, "Place")
	ann.Hold(holdRight)

	var guests []*sshtest.Client
	for i := range processors + 3 {
		guests = append(guests, sshtest.Join(t, address, from(66, sshtest.Visit{Command: []string{"play endless", "coop - endless"}[i%2]})))
	}
	sshtest.Eventually(func() bool { return h.Players() == len(guests)+1 && loading.Load() > 0 })
	sshtest.Join(t, address, from(2, player("bob", "deathmatch"))).Await(t, "Place")
	ann.AwaitFrames(t, 10)
	for _, c := range guests {
		c.Close()
	}
	if !sshtest.Eventually(func() bool { return h.Players() == 2 && loading.Load() == 0 }) || most.Load() < 1 || most.Load() > processors-1 {
		t.Errorf("%d levels are still loading, and %d were at once", loading.Load(), most.Load())
	}
}
