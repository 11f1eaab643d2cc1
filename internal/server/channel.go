package server

import (
	"cmp"
	"context"
	"io"
	"sync"

	"golang.org/x/crypto/ssh"

	"cellblock/term"
)

// A larger window is only partly used, and so is one that its address has no memory left for.
const (
	maxCols, maxRows     = 400, 120
	leastCols, leastRows = 80, 24 // which every window may have
)

// Limits on what is kept of a client's environment.
const maxVariables, maxVariableBytes = 32, 256

// serve answers the channel's requests until it closes.
func (s *session) serve(ctx context.Context, asked ssh.NewChannel) {
	channel, requests, err := asked.Accept()
	if err != nil {
		return
	}
	s.channel = channel
	var running sync.WaitGroup
	defer s.releaseWindow()
	defer running.Wait()
	present, leave := context.WithCancel(ctx)
	defer leave()
	running.Go(func() { discard(channel.Stderr()) })

	for request := range requests {
		ok, start := s.grant(request)
		_ = request.Reply(ok, nil) // if the client has gone, this loop ends
		if !start {
			continue
		}
		s.player.Terminal = term.Remote(metered{channel, &s.throttle, s.link}, s.env, s.cols, s.rows)
		running.Go(func() {
			err := s.run(present)
			if ctx.Err() != nil && err == nil {
				err = errStopping
			}
			s.deadline.Reset(lingerWait)
			s.exit(err)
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

// grant says whether a request is granted, and whether it is the one that starts the game.
func (s *session) grant(request *ssh.Request) (ok, start bool) {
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
		ok = ssh.Unmarshal(request.Payload, &pty) == nil
		if ok {
			s.pty, s.env["TERM"] = true, pty.Term[:min(len(pty.Term), maxVariableBytes)]
			s.resize(pty.Cols, pty.Rows)
		}
	case "env":
		var variable struct{ Name, Value string }
		ok = len(s.env) < maxVariables && len(request.Payload) <= maxVariableBytes && ssh.Unmarshal(request.Payload, &variable) == nil
		if ok {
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
	s.cols, s.rows = int(min(cmp.Or(cols, leastCols), maxCols)), int(min(cmp.Or(rows, leastRows), maxRows))
	// Buffers do not shrink with a window, so neither does its claim.
	s.claimed = s.gate.claimCells(s.player.Visitor, s.claimed, max(s.cols*s.rows, s.claimed))
	for s.cols*s.rows > s.claimed {
		if s.cols*leastRows > s.rows*leastCols {
			s.cols--
		} else {
			s.rows--
		}
	}
	s.cells.Add(int64(s.cols*s.rows - before))
	if s.playing {
		s.player.Terminal.Resize(s.cols, s.rows)
	}
}

func (s *session) releaseWindow() {
	s.cells.Add(-int64(s.cols * s.rows))
	s.gate.claimCells(s.player.Visitor, s.claimed, 0)
}
