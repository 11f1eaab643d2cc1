package server

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"cellblock/internal/share"
)

// Connections beyond a limit that are still greeted, so that they can be told why they are refused.
const (
	sparePerAddress = 8
	spareInAll      = 512
)

// A window takes some 250 bytes a cell. An address has this many cells for each connection that it may
// make, to spend on its windows in any way.
const cellsPerConnection = 160 * 50

// reconnectWait is how often an address may connect, once it has done so twice as often as it may
// have connections. A handshake is work that is charged to nobody.
const reconnectWait = 200 * time.Millisecond

var (
	errFull     = errors.New("the server is full; please try again later")
	errTooOften = errors.New("your address is connecting too often; please wait a moment")
)

// A gate counts connections and players against the limits.
type gate struct {
	limits   Limits
	arrivals *share.Allowance

	mu          sync.Mutex
	connections int
	players     map[*session]bool
	addresses   map[string]int // connections
	cells       map[string]int // claimed by each address's windows
}

func (g *gate) open(limits Limits) {
	g.limits, g.arrivals = limits, share.NewAllowance(2*(limits.PerAddress+sparePerAddress), reconnectWait)
	g.players, g.addresses, g.cells = map[*session]bool{}, map[string]int{}, map[string]int{}
}

// connect counts a connection, and says if it is to be refused. Unless greet is false, disconnect
// must follow.
func (g *gate) connect(from Visitor) (greet bool, refusal error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	excess := 0
	if !from.Loopback {
		excess = g.addresses[from.Address] + 1 - g.limits.PerAddress
	}
	if excess > 0 {
		refusal = fmt.Errorf("too many connections from your address; the limit is %d", g.limits.PerAddress)
	}
	switch {
	case excess > sparePerAddress:
		return false, refusal
	case g.connections >= g.limits.Players+spareInAll:
		return false, errFull
	case !from.Loopback && !g.arrivals.Allow(from.Address):
		return false, errTooOften
	}
	g.connections++
	g.addresses[from.Address]++
	return true, refusal
}

func (g *gate) disconnect(from Visitor) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.connections--
	g.addresses[from.Address]--
	if g.addresses[from.Address] == 0 {
		delete(g.addresses, from.Address)
		delete(g.cells, from.Address)
	}
}

// claimCells changes a window's claim on its address's memory from held to as much of wanted as there
// is room for, and returns that.
func (g *gate) claimCells(from Visitor, held, wanted int) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !from.Loopback {
		whole := max(g.limits.PerAddress*cellsPerConnection, 2*maxCols*maxRows)
		wanted = min(wanted, max(whole-g.cells[from.Address]+held, held, leastCols*leastRows))
	}
	g.cells[from.Address] += wanted - held
	return wanted
}

// enter takes a player's place if there is one. Then exit must follow.
func (g *gate) enter(s *session) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.players) >= g.limits.Players {
		return false
	}
	g.players[s] = true
	return true
}

func (g *gate) exit(s *session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.players, s)
}

func (g *gate) connected() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.connections
}

func (g *gate) playing() []*session {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Keys(g.players))
}

// sameKey are the other players who have the same key.
func (g *gate) sameKey(s *session) []*session {
	return slices.DeleteFunc(g.playing(), func(other *session) bool {
		return other == s || s.player.Identity == "" || other.player.Identity != s.player.Identity
	})
}
