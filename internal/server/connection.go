package server

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/term"
	"cellblock/term/paint"
)

// lingerWait is how long a client has to take its last bytes and hang up.
const lingerWait = 5 * time.Second

// connect serves one connection to its end.
func (s *server) connect(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	from := origin(conn.RemoteAddr())
	log := s.Log.With("address", conn.RemoteAddr().String())
	greet, refusal := s.gate.connect(from)
	if !greet {
		log.Warn("dropped", "reason", refusal)
		fmt.Fprintf(conn, "cellblock: %v\r\n", refusal) // SSH allows text before the greeting
		return
	}
	defer s.gate.disconnect(from)

	deadline := time.AfterFunc(s.Handshake, func() { conn.Close() })
	defer deadline.Stop()
	// Somebody who is not yet playing has no terminal to restore.
	spare := context.AfterFunc(ctx, func() { conn.Close() })
	defer spare()

	client, channels, requests, err := ssh.NewServerConn(newLink(conn, s.Silence), s.handshake(log))
	if err != nil {
		log.Info("no handshake", "error", paint.Printable(err.Error(), 120))
		return
	}
	var running sync.WaitGroup
	defer running.Wait()
	connected, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	running.Go(func() { ssh.DiscardRequests(requests) })
	running.Go(func() { keepAlive(connected, client, s.Silence/3) })

	opened := false
	for asked := range channels {
		// A refusal fails only if the client has gone, which ends this loop.
		switch {
		case asked.ChannelType() != "session":
			_ = asked.Reject(ssh.Prohibited, "this server is only a game")
		case opened:
			_ = asked.Reject(ssh.ResourceShortage, "one game to a connection")
		default:
			opened = true
			player := Player{Identity: client.Permissions.Extensions[identityKey], Name: client.User()}
			session := &session{server: s, client: client, over: make(chan struct{}), player: player, refusal: refusal, env: term.Env{}}
			session.log = log.With("name", paint.Printable(player.Name, 32), "key", player.Identity)
			session.started = func() { deadline.Stop(); spare() }
			// Closing a channel does not free a write that is blocked; closing the connection does.
			session.finished = func() { deadline.Reset(lingerWait) }
			running.Go(func() { session.serve(ctx, asked) })
		}
	}
}
