package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"cellblock/term"
)

const (
	// inputRate is the bytes a second read from a connection; more must wait. Being below SSH, it
	// bounds floods of every kind: keys, resizes, requests and key exchanges.
	inputRate = 128 << 10
	// lingerWait is how long a client has to take its last bytes and hang up.
	lingerWait  = 5 * time.Second
	identityKey = "identity"
)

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

	link := &link{Conn: conn, silence: s.Silence, input: rate.NewLimiter(inputRate, inputRate)}
	client, channels, requests, err := ssh.NewServerConn(link, s.handshake(log))
	if err != nil {
		log.Info("no handshake", "error", term.Printable(err.Error(), 120))
		return
	}
	var running sync.WaitGroup
	defer running.Wait()
	connected, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	running.Go(func() { ssh.DiscardRequests(requests) })
	running.Go(func() { s.keepAlive(connected, client) })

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
			session.log = log.With("name", term.Printable(player.Name, 32), "key", player.Identity)
			session.started = func() { deadline.Stop(); spare() }
			// Closing a channel does not free a write that is blocked; closing the connection does.
			session.finished = func() { deadline.Reset(lingerWait) }
			running.Go(func() { session.serve(ctx, asked) })
		}
	}
}

// handshake offers keys first, so that a player with one is known by it, and then lets a guest in
// with no questions. Were no authentication asked for, no client would show its key.
func (s *server) handshake(log *slog.Logger) *ssh.ServerConfig {
	authorized := sync.OnceValue(func() []string {
		keys, err := AuthorizedKeys(s.AuthorizedKeys)
		if err != nil {
			log.Error("admitting nobody", "error", err)
		}
		return keys
	})
	config := &ssh.ServerConfig{
		ServerVersion: "SSH-2.0-Cellblock",
		MaxAuthTries:  32, // an agent may hold many keys
		PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			identity := fingerprint(key)
			if s.AuthorizedKeys != "" && !slices.Contains(authorized(), identity) {
				return nil, errors.New("key not listed")
			}
			// These take effect only if this is the key that the client goes on to prove.
			return &ssh.Permissions{Extensions: map[string]string{identityKey: identity}}, nil
		},
		KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			if s.AuthorizedKeys != "" {
				const advice = "This Cellblock server is private. Send your public SSH key to whoever runs it.\r\n"
				return nil, &ssh.BannerError{Err: errors.New("no guests"), Message: advice}
			}
			return &ssh.Permissions{}, nil
		},
	}
	config.AddHostKey(s.HostKey)
	return config
}

// keepAlive gives a client that is still there something to answer.
func (s *server) keepAlive(connected context.Context, client ssh.Conn) {
	ticker := time.NewTicker(s.Silence / 3)
	defer ticker.Stop()
	for {
		select {
		case <-connected.Done():
			return
		case <-ticker.C:
			if !answers(client) {
				return
			}
		}
	}
}

// answers waits until the client replies or its connection ends.
func answers(client ssh.Conn) bool {
	_, _, err := client.SendRequest("keepalive@openssh.com", true, nil)
	return err == nil
}

// A link is a connection that is read at a limited rate, and fails if it is silent or blocked for
// too long.
type link struct {
	net.Conn
	silence time.Duration
	input   *rate.Limiter
}

func (l *link) Read(p []byte) (int, error) {
	// The deadline also frees a blocked write, behind which reading may have stopped.
	if err := l.SetDeadline(time.Now().Add(l.silence)); err != nil {
		return 0, err
	}
	n, err := l.Conn.Read(p[:min(len(p), inputRate/16)])
	time.Sleep(l.input.ReserveN(time.Now(), n).Delay())
	return n, err
}
