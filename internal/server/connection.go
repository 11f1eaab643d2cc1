package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/term"
	"cellblock/term/paint"
)

// lingerWait is how long a client has to take its last bytes and hang up.
const lingerWait = 5 * time.Second

// errProbe is a connection that sent nothing, as health checks and port scans do. It is not logged.
var errProbe = errors.New("nothing was sent")

// connect serves one connection to its end.
func (s *Server) connect(ctx context.Context, direct net.Conn) {
	defer direct.Close()
	deadline := time.AfterFunc(s.Handshake, func() { direct.Close() })
	defer deadline.Stop()
	// Somebody who is not yet playing has no terminal to restore.
	keepOnStop := context.AfterFunc(ctx, func() { direct.Close() })
	defer keepOnStop()

	conn, err := s.behindProxy(direct)
	if err != nil {
		if !errors.Is(err, errProbe) {
			s.Log.Warn("dropped", "address", direct.RemoteAddr().String(), "reason", err)
		}
		return
	}
	visitor := origin(conn.RemoteAddr())
	log := s.Log.With("address", conn.RemoteAddr().String())
	greet, refusal := s.gate.connect(visitor)
	if !greet {
		s.refused.Add(1)
		log.Warn("dropped", "reason", refusal)
		fmt.Fprintf(conn, "cellblock: %v\r\n", refusal) // SSH allows text before the greeting
		return
	}
	defer s.gate.disconnect(visitor)

	var refusedKeys []string
	link := newLink(conn, s.Silence)
	client, channels, requests, err := ssh.NewServerConn(link, s.handshake(&refusedKeys))
	switch {
	case err == nil:
	case len(refusedKeys) > 0:
		s.refused.Add(1)
		log.Info("key refused", "key", strings.Join(refusedKeys, " "))
		return
	case link.heard.Load():
		log.Info("no handshake", "error", paint.Printable(err.Error(), 120))
		return
	default:
		return
	}
	visitor.Identity, visitor.Name = client.Permissions.Extensions[identityKey], client.User()
	session := &session{
		Server: s, link: link, client: client, over: make(chan struct{}), player: Player{Visitor: visitor}, refusal: refusal, env: term.Env{},
		log:      log.With(slog.String("name", paint.Printable(visitor.Name, 32)), slog.String("key", visitor.Identity)),
		deadline: deadline, keepOnStop: keepOnStop,
	}
	session.serveChannels(ctx, channels, requests)
}

// serveChannels grants a client one channel, and returns when the client has gone.
func (s *session) serveChannels(ctx context.Context, channels <-chan ssh.NewChannel, requests <-chan *ssh.Request) {
	var running sync.WaitGroup
	defer running.Wait()
	connected, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	running.Go(func() { ssh.DiscardRequests(requests) })
	running.Go(func() { keepAlive(connected, s.client, s.Silence/3) })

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
			running.Go(func() { s.serve(ctx, asked) })
		}
	}
}
