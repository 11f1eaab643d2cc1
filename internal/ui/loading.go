package ui

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/share"
	"cellblock/level"
)

// loadingDelay is how long a frame is held back for a job, so that a quick one shows no "Loading".
const loadingDelay = 100 * time.Millisecond

// A work is slow preparation, such as loading a level. It runs apart from the drawing goroutine, so
// it must not touch the session; what it returns is called on that goroutine, and may.
type work func(ctx context.Context) (then func(), err error)

// run does the work. On a server it first waits its turn, and is charged to the player.
func (w work) run(ctx context.Context) (then func(), err error) {
	return share.Do(ctx, func() (func(), error) { return w(ctx) })
}

// A job is work under way.
type job struct {
	cancel context.CancelFunc
	done   chan struct{}
	then   func()
	err    error
}

// begin starts work. It is cancelled when the page changes or the player goes.
func (s *Session) begin(w work) *job {
	ctx, cancel := context.WithCancel(s.pageCtx)
	j := &job{cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(j.done)
		defer cancel()
		defer func() {
			// Nothing above this goroutine would restore the terminal, or spare a server's other players.
			if cause := recover(); cause != nil {
				j.err = fmt.Errorf("loading failed: %v", cause)
			}
		}()
		j.then, j.err = w.run(ctx)
	}()
	return j
}

// await acts on a job's result. Until there is one it shows a menu from which to give up.
func (s *Session) await(name string, j *job) {
	patience := loadingDelay
	if share.From(s.ctx) != nil {
		patience = 0 // a turn must not be slept away, least of all waiting for another
	}
	select {
	case <-j.done:
		s.conclude(j)
	case <-time.After(patience):
		giveUp := func() {
			j.cancel()
			s.awaited = nil
			s.closeMenu()
		}
		s.awaited = j
		s.open(&menu{title: "Loading", text: name, back: giveUp, items: []item{{label: "Esc gives up"}}})
	}
}

// load does work while the player waits.
func (s *Session) load(name string, w work) { s.await(name, s.begin(w)) }

// pollLoading acts on the awaited job if it has ended.
func (s *Session) pollLoading() {
	if j := s.awaited; j != nil && s.hasEnded(j) {
		s.awaited = nil
		s.closeMenu()
		s.conclude(j)
	}
}

// hasEnded asks for another frame, in which to ask again.
func (s *Session) hasEnded(j *job) bool {
	s.terminal.Wake()
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

func (s *Session) conclude(j *job) {
	if j.err != nil {
		s.report(j.err)
	} else {
		j.then()
	}
}

// preload bakes a level's paths, art and light in the background, ahead of the frames that need them.
// It stops when the page changes.
func (s *Session) preload(cast *game.Cast, l *level.Level) {
	ctx := s.pageCtx
	go func() {
		// A frame will meet the same fault, where it restores the terminal and harms one player only.
		defer func() { _ = recover() }()
		steps := append(l.BakeSteps(), func() { cast.Looks.Prepare(l) }, func() { game.Prepare(cast, l) })
		for i := range share.Steps(ctx, len(steps)) {
			steps[i]()
			runtime.Gosched() // or a frame's second worker waits for this one to be preempted
		}
	}()
}

// followedBy adds a step after the work's own last one.
func (w work) followedBy(next func()) work {
	return func(ctx context.Context) (func(), error) {
		then, err := w(ctx)
		return func() { then(); next() }, err
	}
}
