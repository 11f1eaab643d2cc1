// Package server is an SSH server that does one thing: it hands each visitor's terminal and identity
// to a function. It knows no game, and offers no shell, no files and no forwarding.
package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/internal/share"
	"cellblock/term"
)

// A Visitor is somebody who has connected.
type Visitor struct {
	Identity string // the fingerprint of the key that they proved; empty for a guest
	Name     string // their SSH user name: any text, and proof of nothing
	Command  string // any text; empty if they gave none
	// Address is what limits count them by: an IPv4 address, or an IPv6 /64, since one household has
	// a whole network.
	Address  string
	Loopback bool // the address is this machine's, so no limit by address applies
}

// A Player is a visitor with a terminal and a place.
type Player struct {
	Visitor
	Terminal *term.Terminal
	Options  term.Options // the server's limits, for the Screen that runs on Terminal

	// Supersede ends this identity's other connections if they no longer answer, and waits for
	// their handlers, with a line to say so. A player whose link has died is often back before the
	// server has noticed.
	Supersede func(ctx context.Context)
}

// A Handler serves one player, and returns soon after ctx ends. The context carries their
// share.Account. An error is shown to the player as one line, and gives them a status of 1.
type Handler func(ctx context.Context, p Player) error

// A Request is a command that is answered without a screen, and takes no player's place.
type Request struct {
	Visitor
	// Output is the client's standard output. If OnTerminal is set, it is for text only.
	Output     io.Writer
	OnTerminal bool
}

// Limits keep any player from harming the rest. Only the two rates may be zero, for no limit.
type Limits struct {
	Players    int
	PerAddress int            // connections; loopback is exempt
	Handshake  time.Duration  // from connecting to asking to play
	Silence    time.Duration  // how long a client may answer nothing at all
	Idle       time.Duration  // how long a player may press nothing
	StopWait   time.Duration  // from being told to stop to cutting off those not yet gone
	Bandwidth  term.Bandwidth // to each player
	Uplink     term.Bandwidth // to all of them together
	FPS        int
	Processors int // that players' work may keep busy
}

// DefaultLimits suit a public server with so many processors.
func DefaultLimits(processors int) Limits {
	return Limits{
		Players: 256, PerAddress: 64,
		Handshake: time.Minute, Silence: time.Minute, Idle: 15 * time.Minute, StopWait: 1400 * time.Millisecond,
		Bandwidth: 8 * term.Mbit, FPS: 30, Processors: processors,
	}
}

// A Config describes a server.
type Config struct {
	HostKey ssh.Signer
	// Admits makes the server private: only the identities that it approves get in, and no guests.
	Admits func(identity string) bool
	// Proxies are believed when they say, in the PROXY protocol, whom they connect for.
	Proxies []netip.Prefix
	Limits
	Handler Handler
	// Answer, which may be nil, is offered every command first. Its error is treated as a Handler's.
	Answer func(ctx context.Context, r Request) (answered bool, err error)
	Log    *slog.Logger // see NewLog
}

// A Server serves the players of one listener.
type Server struct {
	Config
	gate      gate
	scheduler *share.Scheduler

	cells   atomic.Int64 // of all windows together
	sent    atomic.Int64 // bytes
	refused atomic.Int64
}

// Stats are a server's counts so far, and its connections at present.
type Stats struct {
	share.Totals
	Connections        int
	Refused, SentBytes int64
}

// New returns a server that does nothing until Serve.
func New(config Config) *Server {
	s := &Server{Config: config, scheduler: share.NewScheduler(config.Processors)}
	s.gate.open(config.Limits)
	return s
}

// Stats may be called from any goroutine.
func (s *Server) Stats() Stats {
	return Stats{s.scheduler.Totals(), s.gate.connected(), s.refused.Load(), s.sent.Load()}
}

// Serve serves until ctx ends. It then closes the listener, tells the players, and returns when all
// that it started has ended. It sets the process's GOMAXPROCS to suit the load.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	var running sync.WaitGroup
	if s.Uplink > 0 {
		running.Go(func() { s.divideUplink(ctx) })
	}
	running.Go(func() { s.adjustThreads(ctx) })
	running.Go(func() {
		<-ctx.Done()
		listener.Close()
	})

	// Connections outlive ctx by a moment, in which to say goodbye.
	connected, closeAll := context.WithCancel(context.WithoutCancel(ctx))
	defer closeAll()
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		}
		if err != nil { // such as running out of file descriptors, which passes
			s.Log.Warn("cannot accept", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		running.Go(func() {
			defer context.AfterFunc(connected, func() { conn.Close() })()
			s.connect(ctx, conn)
		})
	}
	defer time.AfterFunc(s.StopWait, closeAll).Stop()
	running.Wait()
}
