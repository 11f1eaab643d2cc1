package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/internal/share"
	"cellblock/term"
	"cellblock/term/paint"
)

var (
	errNoTerminal = errors.New("this is a game, and needs a terminal: connect with ssh -t, or try the command help")
	errStopping   = errors.New("the server is shutting down; thank you for playing")
	errFault      = errors.New("sorry, your game has failed; the fault is in the server's log")
)

// A session is the one channel of a connection.
type session struct {
	*Server
	log      *slog.Logger
	link     *link
	client   ssh.Conn
	over     chan struct{} // closed once the handler has returned
	player   Player
	refusal  error
	throttle throttle
	// deadline closes the connection, which frees a blocked write as closing the channel does not.
	deadline   *time.Timer
	keepOnStop func() bool // keeps the connection for a goodbye when the server stops

	channel    ssh.Channel
	env        term.Env
	pty        bool
	cols, rows int
	claimed    int // cells of its address's share
	playing    bool
}

// run answers the visitor's command or lets them play, unless they are refused.
func (s *session) run(ctx context.Context) error {
	if s.refusal != nil {
		return s.refuse(s.refusal)
	}
	account := s.scheduler.Open(s.player.Address)
	defer account.Close()
	ctx = share.With(ctx, account)
	if s.Answer != nil {
		answered := true // even by a panic
		err := s.recovering(func() (err error) {
			answered, err = s.Answer(ctx, Request{s.player.Visitor, output{s}, s.pty})
			return err
		})
		if answered {
			return err
		}
	}
	s.throttle.Worker, s.throttle.server = account.Worker(), s.Server
	s.throttle.allowed.Store(int64(s.firstShare()))
	switch {
	case !s.pty:
		return s.refuse(errNoTerminal)
	case !s.gate.enter(s):
		return s.refuse(errFull)
	}
	defer close(s.over)
	defer s.gate.exit(s)
	return s.play(ctx)
}

func (s *session) refuse(reason error) error {
	s.refused.Add(1)
	s.log.Info("refused", "reason", reason)
	return reason
}

// output is a Request's. Each write that the client takes gives it more time.
type output struct{ *session }

func (o output) Write(p []byte) (int, error) {
	o.deadline.Reset(o.Handshake)
	shown := p
	if o.pty { // the client's terminal is raw
		shown = bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n"))
	}
	n, err := o.channel.Write(shown)
	return min(n, len(p)), err
}

func (s *session) play(ctx context.Context) error {
	s.deadline.Stop()
	s.keepOnStop()
	s.player.Supersede = s.supersede
	s.player.Options = term.Options{Bandwidth: s.Bandwidth, FPS: s.FPS, Idle: s.Idle, Throttle: &s.throttle}

	s.log.Info("joined", "command", paint.Printable(s.player.Command, 64), "term", paint.Printable(s.env["TERM"], 32))
	since := time.Now()
	err := s.recovering(func() error { return s.Handler(ctx, s.player) })
	if errors.Is(err, term.ErrIdle) {
		err = fmt.Errorf("you pressed no key for %v, so your place has been freed", s.Idle)
	}
	left := s.log.With("after", time.Since(since).Round(time.Second))
	if err != nil {
		left = left.With("reason", paint.Printable(err.Error(), 120))
	}
	left.Info("left")
	return err
}

// recovering turns a panic, in the handler or in its screen, into a line of the log and an apology.
func (s *session) recovering(handle func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &term.PanicError{Value: fmt.Sprint(value), Stack: debug.Stack()}
		}
		if panicked, ok := errors.AsType[*term.PanicError](err); ok {
			s.log.Error("panic", "value", panicked.Value, "stack", string(panicked.Stack))
			err = errFault
		}
	}()
	return handle()
}

func (s *session) supersede(ctx context.Context) {
	const patience = 3 * time.Second
	others := s.gate.sameKey(s)
	if len(others) > 0 {
		// If the client has gone, the handler finds that out.
		_, _ = io.WriteString(s.channel, "Checking your other connection for a newer save...\r\n")
	}
	var checks sync.WaitGroup
	for _, other := range others {
		checks.Go(func() {
			defer time.AfterFunc(patience, func() { other.client.Close() }).Stop()
			if !answers(other.client) {
				select {
				case <-other.over:
				case <-ctx.Done():
				}
			}
		})
	}
	checks.Wait()
}

// exit gives the client its last line and its status. Whatever fails here, the client has gone.
func (s *session) exit(err error) {
	var exit struct{ Status uint32 }
	if err != nil {
		exit.Status = 1
		_, _ = io.WriteString(s.channel.Stderr(), "cellblock: "+paint.Printable(err.Error(), 400)+"\r\n")
	}
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(exit))
	_ = s.channel.Close()
}
