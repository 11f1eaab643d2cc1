package server

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
)

// Connections beyond a limit that are still greeted, so that they can be told why they are refused.
const (
	sparePerAddress = 8
	spareInAll      = 512
)

var errFull = errors.New("the server is full; please try again later")

// A gate counts connections and players against the limits.
type gate struct {
	limits Limits

	mu          sync.Mutex
	connections int
	players     map[*session]bool
	addresses   map[string]int
}

// origin is what the limit by address counts: an IPv4 address or an IPv6 network, since one
// household has a whole network. It is empty for loopback.
func origin(remote net.Addr) string {
	at, err := netip.ParseAddrPort(remote.String())
	address := at.Addr().Unmap()
	switch {
	case err != nil || address.IsLoopback():
		return ""
	case address.Is6():
		return netip.PrefixFrom(address, 64).Masked().String()
	default:
		return address.String()
	}
}

// connect counts a connection, and says if it is to be refused. Unless greet is false, disconnect
// must follow.
func (g *gate) connect(origin string) (greet bool, refusal error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	excess := 0
	if origin != "" {
		excess = g.addresses[origin] + 1 - g.limits.PerAddress
	}
	if excess > 0 {
		refusal = fmt.Errorf("too many connections from your address; the limit is %d", g.limits.PerAddress)
	}
	switch {
	case excess > sparePerAddress:
		return false, refusal
	case g.connections >= g.limits.Players+spareInAll:
		return false, errFull
	}
	g.connections++
	g.addresses[origin]++
	return true, refusal
}

func (g *gate) disconnect(origin string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.connections--
	if g.addresses[origin]--; g.addresses[origin] == 0 {
		delete(g.addresses, origin)
	}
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

// twins are the other players who have the same key.
func (g *gate) twins(s *session) (twins []*session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for other := range g.players {
		if other != s && s.player.Identity != "" && other.player.Identity == s.player.Identity {
			twins = append(twins, other)
		}
	}
	return twins
}
