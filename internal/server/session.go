package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/term"
	"cellblock/term/paint"
)

// A larger window is only partly used.
const maxCols, maxRows = 400, 120

// Limits on what is kept of a client's environment.
const maxVariables, maxVariableBytes = 32, 256

var (
	errNoTerminal = errors.New("this is a game, and needs a terminal: connect with ssh -t")
	errStopping   = errors.New("the server is shutting down; thank you for playing")
	errFault      = errors.New("sorry, your game has failed; the fault is in the server's log")
)

// A session is the one channel of a connection.
type session struct {
	*server
	log               *slog.Logger
	client            ssh.Conn
	over              chan struct{} // closed once the handler has returned
	player            Player
	refusal           error
	started, finished func()

	channel    ssh.Channel
	env        term.Env
	pty        bool
	cols, rows int
	playing    bool
}

// serve answers the channel's requests until it closes.
func (s *session) serve(ctx context.Context, asked ssh.NewChannel) {
	channel, requests, err := asked.Accept()
	if err != nil {
		return
	}
	s.channel = channel
	var running sync.WaitGroup
	defer running.Wait()
	present, leave := context.WithCancel(ctx)
	defer leave()
	defer s.resize(0, 0)
	running.Go(func() { discard(channel.Stderr()) })

	for request := range requests {
		ok, start := s.answer(request)
		_ = request.Reply(ok, nil) // if the client has gone, this loop ends
		if !start {
			continue
		}
		s.started()
		s.player.Supersede = s.supersede
		s.player.Terminal = term.Remote(channel, s.env, s.cols, s.rows)
		s.player.Options = term.Options{Bandwidth: s.Bandwidth, FPS: s.FPS, Idle: s.Idle, Throttle: s.governor.throttle}
		running.Go(func() {
			err := s.play(present)
			if ctx.Err() != nil && err == nil {
				err = errStopping
			}
			s.finished()
			s.part(err)
		})
	}
}

// discard keeps what a client sends from piling up unread.
func discard(r io.Reader) {
	for buffer := make([]byte, 256); ; {
		if _, err := r.Read(buffer); err != nil {
			return
		}
	}
}

// answer says whether a request is granted, and whether it is the one that starts the game.
func (s *session) answer(request *ssh.Request) (ok, start bool) {
	if request.Type == "window-change" {
		var window struct{ Cols, Rows, Width, Height uint32 }
		ok = ssh.Unmarshal(request.Payload, &window) == nil
		if ok && window.Cols > 0 && window.Rows > 0 { // 0 is a size that is not known
			s.resize(window.Cols, window.Rows)
		}
		return ok, false
	}
	if s.playing {
		return false, false
	}
	switch request.Type {
	case "pty-req":
		var pty struct {
			Term                      string
			Cols, Rows, Width, Height uint32
			Modes                     string
		}
		if ok = ssh.Unmarshal(request.Payload, &pty) == nil; ok {
			s.pty, s.env["TERM"] = true, pty.Term[:min(len(pty.Term), maxVariableBytes)]
			s.resize(pty.Cols, pty.Rows)
		}
	case "env":
		var variable struct{ Name, Value string }
		if ok = len(s.env) < maxVariables && len(request.Payload) <= maxVariableBytes && ssh.Unmarshal(request.Payload, &variable) == nil; ok {
			s.env[variable.Name] = variable.Value
		}
	case "exec":
		var exec struct{ Command string }
		s.playing = ssh.Unmarshal(request.Payload, &exec) == nil
		s.player.Command = exec.Command
	case "shell":
		s.playing = true
	}
	return ok || s.playing, s.playing
}

func (s *session) resize(cols, rows uint32) {
	before := s.cols * s.rows
	s.cols, s.rows = int(min(cols, maxCols)), int(min(rows, maxRows))
	s.governor.cells.Add(int64(s.cols*s.rows - before))
	if s.playing {
		s.player.Terminal.Resize(s.cols, s.rows)
	}
}

// play runs the handler, unless the player is refused.
func (s *session) play(ctx context.Context) error {
	refusal := s.refusal
	switch {
	case refusal != nil:
	case !s.pty:
		refusal = errNoTerminal
	case s.governor.exhausted.Load() || !s.gate.enter(s):
		refusal = errFull
	}
	if refusal != nil {
		s.log.Info("refused", "reason", refusal)
		return refusal
	}
	defer close(s.over)
	defer s.gate.exit(s)

	s.log.Info("joined", "command", paint.Printable(s.player.Command, 64), "term", paint.Printable(s.env["TERM"], 32))
	since := time.Now()
	err := s.handle(ctx)
	if panicked, ok := errors.AsType[*term.PanicError](err); ok {
		s.log.Error("panic", "value", panicked.Value, "stack", string(panicked.Stack))
		err = errFault
	} else if errors.Is(err, term.ErrIdle) {
		err = fmt.Errorf("you pressed no key for %v, so your place has been freed", s.Idle)
	}
	left := s.log.With("after", time.Since(since).Round(time.Second))
	if err != nil {
		left = left.With("reason", paint.Printable(err.Error(), 120))
	}
	left.Info("left")
	return err
}

func (s *session) handle(ctx context.Context) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &term.PanicError{Value: fmt.Sprint(value), Stack: debug.Stack()}
		}
	}()
	return s.Handler(ctx, s.player)
}

func (s *session) supersede(ctx context.Context) {
	const patience = 3 * time.Second
	twins := s.gate.twins(s)
	if len(twins) > 0 {
		// If the client has gone, the handler finds that out.
		_, _ = io.WriteString(s.channel, "Checking your other connection for a newer save...\r\n")
	}
	var checks sync.WaitGroup
	for _, twin := range twins {
		checks.Go(func() {
			defer time.AfterFunc(patience, func() { twin.client.Close() }).Stop()
			if !answers(twin.client) {
				select {
				case <-twin.over:
				case <-ctx.Done():
				}
			}
		})
	}
	checks.Wait()
}

// part gives the client its last line and its status. Whatever fails here, the client has gone.
func (s *session) part(err error) {
	var exit struct{ Status uint32 }
	if err != nil {
		exit.Status = 1
		_, _ = io.WriteString(s.channel.Stderr(), "cellblock: "+paint.Printable(err.Error(), 400)+"\r\n")
	}
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(exit))
	_ = s.channel.Close()
}
