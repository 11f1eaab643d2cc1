// Package server is an SSH server that does one thing: it hands each visitor's terminal and identity
// to a function. It knows no game, and offers no shell, no files and no forwarding.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/term"
)

// A Player is somebody who has connected with a terminal.
type Player struct {
	Identity string // the fingerprint of the key that they proved; empty for a guest
	Name     string // their SSH user name: any text, and proof of nothing
	Command  string // any text; empty if they gave none
	Terminal *term.Terminal
	Options  term.Options // the server's limits, for the Screen that runs on Terminal

	// Supersede ends this identity's other connections if they no longer answer, and waits for
	// their handlers, with a line to say so. A player whose link has died is often back before the
	// server has noticed.
	Supersede func(ctx context.Context)
}

// A Handler serves one player, and returns soon after ctx ends. An error is shown to the player as
// one line, and gives them a status of 1.
type Handler func(ctx context.Context, p Player) error

// Limits keep any player from harming the rest. None may be zero.
type Limits struct {
	Players    int
	PerAddress int            // connections; loopback is exempt
	Handshake  time.Duration  // from connecting to asking to play
	Silence    time.Duration  // how long a client may answer nothing at all
	Idle       time.Duration  // how long a player may press nothing
	Parting    time.Duration  // from being told to stop to cutting off those not yet gone
	Bandwidth  term.Bandwidth // to each player
	FPS        int
}

// DefaultLimits suit a public server.
func DefaultLimits() Limits {
	return Limits{
		Players: 256, PerAddress: 64,
		Handshake: time.Minute, Silence: time.Minute, Idle: 15 * time.Minute, Parting: 1400 * time.Millisecond,
		Bandwidth: 8 * term.Mbit, FPS: 30,
	}
}

// A Config describes a server.
type Config struct {
	HostKey ssh.Signer
	// AuthorizedKeys, if set, is a file of the only keys admitted. It is read at each connection.
	AuthorizedKeys string
	Limits
	Handler Handler
	Log     *slog.Logger // see NewLog
}

type server struct {
	Config
	gate     gate
	governor governor
}

// Serve serves until ctx ends. It then closes the listener, tells the players, and returns when all
// that it started has ended.
func Serve(ctx context.Context, listener net.Listener, config Config) {
	s := &server{Config: config, gate: gate{limits: config.Limits, addresses: map[string]int{}, players: map[*session]bool{}}}
	s.governor.reset(config.FPS)

	var running sync.WaitGroup
	running.Go(func() { s.governor.run(ctx, s.Log) })
	running.Go(func() {
		<-ctx.Done()
		listener.Close()
	})

	// Connections outlive ctx by a moment, in which to say goodbye.
	lines, cutLines := context.WithCancel(context.WithoutCancel(ctx))
	defer cutLines()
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
			defer context.AfterFunc(lines, func() { conn.Close() })()
			s.connect(ctx, conn)
		})
	}
	defer time.AfterFunc(s.Parting, cutLines).Stop()
	running.Wait()
}
