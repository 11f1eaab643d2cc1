package term

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"runtime/debug"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"cellblock/term/paint"
)

// An App is what a Screen shows. Both methods are called from Run's goroutine.
type App interface {
	// Handle is given each event as it arrives.
	Handle(Event)
	// Draw is called only for a frame that will be painted, and at least about four times a second
	// unless the terminal has stalled. f has the window's size, and holds the last frame unless
	// that size has changed. Returning false ends Run.
	Draw(f *paint.Frame, now time.Time) (more bool)
}

// ErrIdle is returned by Run when Options.Idle has passed without input.
var ErrIdle = errors.New("no key was pressed for too long")

// A Screen runs an App on a Terminal. Except for Wake, its methods are for use before Run, or from
// the App's Handle and Draw.
type Screen struct {
	terminal *Terminal
	options  Options
	app      App
	woken    chan struct{}

	entry      *terminfo.Terminfo
	tty        *tty
	display    *display
	translator translator
	port       *port // nil while the terminal is given back
	pacer      pacer
	mouseOn    bool
	found      traits // that mode and painter take account of

	mode      paint.Mode
	painter   painter // nil until needed, and after a change of mode
	detail    paint.Detail
	pixels    pixels
	work      time.Duration // that the last frame took to draw and paint
	frame     paint.Frame
	stale     bool // what the terminal shows is unknown
	modesLost bool // and so are its modes
	tally     tally
	recording *Recording

	started, touched, checked time.Time
	done                      bool
}

// NewScreen returns a screen that leaves the terminal alone until Run.
func NewScreen(t *Terminal, options Options) *Screen {
	s := &Screen{terminal: t, options: options, woken: make(chan struct{}, 1)}
	s.frame.Resize(t.size())
	s.resolveMode()
	return s
}

// Mode is how frames are being shown. No part of it is auto.
func (s *Screen) Mode() paint.Mode { return s.mode }

// Stats describe the frames sent lately.
func (s *Screen) Stats() Stats { return s.tally.Stats }

// Options are those in force.
func (s *Screen) Options() Options { return s.options }

// Name is what the terminal calls itself: its TERM.
func (s *Screen) Name() string { return paint.Printable(s.terminal.env["TERM"], 64) }

// ClaimsReleases says whether the terminal has said that it will report key releases. A few say so
// and then do not.
func (s *Screen) ClaimsReleases() bool { return s.found&hasReleases != 0 && !s.options.PlainKeys }

// HasMouse says whether the terminal is being asked to report the mouse.
func (s *Screen) HasMouse() bool { return s.options.Mouse && s.terminal.env.xtermLike() }

// SetMode changes Options.Mode.
func (s *Screen) SetMode(m paint.Mode) {
	if m.Glyphs != s.options.Mode.Glyphs {
		s.pixels.scaler, s.pixels.trouble = imageScaler{}, "" // choosing them again tries them again
	}
	s.options.Mode = m
	s.resolveMode()
}

// SetPlainKeys changes Options.PlainKeys.
func (s *Screen) SetPlainKeys(on bool) { s.options.PlainKeys = on }

// SetMouse changes Options.Mouse.
func (s *Screen) SetMouse(on bool) { s.options.Mouse = on }

// Wake says that the picture may be about to change without any input. A still picture is
// otherwise drawn less and less often. Any goroutine may call it.
func (s *Screen) Wake() { notify(s.woken) }

// CheckLink has even a still picture query the terminal once a second, so that Draw stops being called
// when the link is lost, as it does for a moving one. Call it from every Draw.
func (s *Screen) CheckLink() {
	p, now := &s.pacer, time.Now()
	if p.link.heard && !p.moving && !p.owed(now) && now.Sub(s.checked) > time.Second {
		s.checked = now
		p.asked(now, askAttributes)
		s.tty.write(string(askAttributes))
	}
}

// Run takes over the terminal and shows app, and restores the terminal however it ends. It returns
// nil when the app is done, at Ctrl-C, when ctx ends, when the terminal hangs up, and when a local
// terminal's process is told to end. A panic in the app becomes a *PanicError.
func (s *Screen) Run(ctx context.Context, app App) (err error) {
	if s.terminal.env.dumb() {
		return ErrDumb
	}
	if len(s.terminal.signals) > 0 {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, s.terminal.signals...)
		defer stop()
	}
	s.app, s.started = app, time.Now()
	s.touched, s.tally.since = s.started, s.started
	if err := s.open(ctx); err != nil {
		return err
	}
	s.startRecording()
	defer func() {
		s.display.close()
		err = errors.Join(err, s.stopRecording())
	}()
	defer catch(func(panicked error) { err = panicked })
	return s.loop(ctx)
}

func (s *Screen) loop(ctx context.Context) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for !s.done {
		now := time.Now()
		if s.options.Idle > 0 && now.Sub(s.touched) > s.options.Idle {
			return ErrIdle
		}
		wait, answers := s.plan(now)
		if wait <= 0 {
			s.inTurn(ctx, func() { s.showFrame(time.Now()) })
			wait, answers = s.plan(time.Now())
		}
		if s.done {
			break
		}
		timer.Reset(wait)
		if err := s.await(ctx, timer.C, answers); err != nil {
			return err
		}
	}
	return nil
}

// inTurn does some work as soon as the Throttle allows.
func (s *Screen) inTurn(ctx context.Context, work func()) {
	if throttle := s.options.Throttle; throttle != nil {
		if !throttle.Begin(ctx) {
			s.done = true
			return
		}
		defer throttle.End()
	}
	work()
}

// plan returns how long it is until the next frame, and the answers if one would change that.
func (s *Screen) plan(now time.Time) (time.Duration, <-chan answer) {
	for range len(s.port.answers) {
		s.pacer.link.answered(<-s.port.answers)
	}
	due, held := s.pacer.next(now)
	switch {
	case held:
		if s.pacer.pingWhileHeld(now) {
			s.port.send([]byte(askStatus))
		}
		return restInterval, s.port.answers
	case !s.pacer.link.heard || due.Sub(now) > s.pacer.interval:
		return due.Sub(now), s.port.answers
	}
	return due.Sub(now), nil
}

// await waits for one thing to happen, and deals with it.
func (s *Screen) await(ctx context.Context, due <-chan time.Time, answers <-chan answer) error {
	select {
	case <-due:
	case a := <-answers:
		s.pacer.link.answered(a)
	case e := <-s.display.events:
		return s.handleWaiting(ctx, e)
	case <-s.terminal.resized:
		s.stale = true // even if the window is back to its old size, it may have lost cells
		s.pacer.wake(time.Now())
	case <-s.woken:
		s.pacer.wake(time.Now())
	case <-ctx.Done():
		s.done = true
	case <-s.port.alive.Done():
		cause := context.Cause(s.port.alive)
		if errors.Is(cause, errHungUp) { // the last event will be Ctrl-C
			return s.handleWaiting(ctx, <-s.display.events)
		}
		s.done = true
		if panicked, ok := errors.AsType[*PanicError](cause); ok {
			return panicked
		}
	}
	return nil
}

// handleWaiting handles an event and those queued behind it, but none that come meanwhile.
func (s *Screen) handleWaiting(ctx context.Context, first tcell.Event) error {
	events := s.display.events
	err := s.handle(ctx, first)
	// Ctrl-Z empties the queue, so the count alone will not do.
	for waiting := len(events); waiting > 0 && len(events) > 0 && err == nil && !s.done; waiting-- {
		err = s.handle(ctx, <-events)
	}
	return err
}

func (s *Screen) handle(ctx context.Context, from tcell.Event) error {
	e, ok := s.translator.translate(from)
	if !ok {
		return nil
	}
	s.pacer.wake(e.At)
	if e.Kind != FocusEvent {
		s.touched = e.At
	}
	switch {
	case e.Key == keyInterrupt:
		s.done = true
	case e.Key == keyRedraw:
		s.stale, s.modesLost = true, true
	case e.Key == keySuspend:
		return s.suspend(ctx)
	case !s.tooSmall():
		e.X, e.Y = min(e.X, s.frame.Cols-1), min(e.Y, s.frame.Rows-1)
		s.learn() // this key may be the first sign of win32-input-mode
		s.inTurn(ctx, func() { s.app.Handle(e) })
	}
	return nil
}

func (s *Screen) focus(focused bool) {
	s.app.Handle(Event{Kind: FocusEvent, Focused: focused, At: time.Now()})
}

func (s *Screen) suspend(ctx context.Context) error {
	if !canSuspend || s.terminal.tty == nil {
		return nil
	}
	s.focus(false)
	s.display.suspend()
	stopJob(ctx)
	if ctx.Err() != nil {
		s.done = true
		return nil
	}
	if err := s.display.resume(); err != nil {
		return err
	}
	s.greet()
	s.focus(true)
	return nil
}

// A PanicError is a panic that Run caught, in order to restore the terminal.
type PanicError struct {
	Value string
	Stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %s\n\n%s", e.Value, e.Stack) }

// catch must be deferred. It hands any panic to report.
func catch(report func(error)) {
	if value := recover(); value != nil {
		report(&PanicError{fmt.Sprint(value), debug.Stack()})
	}
}
