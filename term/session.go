package term

import (
	"context"
	"fmt"
	"time"
)

const (
	hideCursor  = "\x1b[?25l"
	clearScreen = "\x1b[m\x1b[H\x1b[2J"
	// Between these a terminal with mode 2026 holds its picture still.
	beginFrame, endFrame = "\x1b[?2026h", "\x1b[?2026l"
	// The alternate screen, with no cursor and no auto-wrap. It is cleared before it is left, for the
	// sake of terminals that have only one.
	takeScreen   = "\x1b[?1049h" + hideCursor + "\x1b[?7l"
	returnScreen = clearScreen + "\x1b[?7h\x1b[?25h\x1b[?1049l"
)

// How long the way out waits for the terminal to catch up.
const (
	leaveWait = 4 * time.Second
	hurryWait = 1200 * time.Millisecond // when told to end from outside, or when nothing moves
)

// modes is a set of input modes, as bits that index inputModes.
type modes uint8

const (
	focusMode modes = 1 << iota
	releaseMode
	mouseMode
)

var inputModes = [...]struct{ on, off string }{
	{"\x1b[?1004h", "\x1b[?1004l"},
	{"\x1b[>31u\x1b[?9001h", "\x1b[?9001l\x1b[<u"}, // every kitty flag, and win32-input-mode
	{"\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h", "\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l"},
}

// appendChange appends the bytes that change the terminal's modes from m to wanted, and notes that.
func (m *modes) appendChange(dst []byte, wanted modes) []byte {
	for i, mode := range inputModes {
		if bit := modes(1) << i; wanted&^*m&bit != 0 {
			dst = append(dst, mode.on...)
		} else if *m&^wanted&bit != 0 {
			dst = append(dst, mode.off...)
		}
	}
	*m = wanted
	return dst
}

func (s *Screen) wantedModes() modes {
	if !s.terminal.env.xtermLike() {
		return 0
	}
	wanted := focusMode
	if !s.options.PlainKeys {
		wanted |= releaseMode
	}
	if s.options.Mouse {
		wanted |= mouseMode
	}
	return wanted
}

// enter takes the terminal over and asks what it can do.
func (s *Screen) enter() error {
	if tty := s.terminal.tty; tty != nil {
		if err := tty.Start(); err != nil {
			return fmt.Errorf("opening the terminal: %w", err)
		}
	}
	s.port, s.pacer, s.stale = openPort(s.terminal.stream), newPacer(time.Now()), true
	s.port.learn(s.found)
	greeting := s.modes.appendChange([]byte(takeScreen), s.wantedModes())
	s.port.send(append(greeting, s.terminal.env.questions()+clearScreen+string(askAttributes)...))
	return nil
}

// leave puts the terminal back as it was, if enter took it over.
func (s *Screen) leave(ctx context.Context) {
	if s.port == nil {
		return
	}
	parting := append(s.modes.appendChange(nil, 0), returnScreen...)
	if now := time.Now(); s.pacer.owed(now) || s.pacer.link.heard {
		// Its answer follows any key or mouse report from before the modes went off.
		s.pacer.asked(now, askAttributes)
		parting = append(parting, askAttributes...)
	}
	s.port.send(parting)
	s.settle(ctx)
	s.port.fail(nil)
	if tty := s.terminal.tty; tty != nil {
		_ = tty.Drain() // these fail only on a terminal that is gone
		_ = tty.Stop()
		s.port.stopped.Wait()
	}
	s.port = nil
}

// settle waits until all is written and answered, for an answer that came later would be typed
// into the user's shell.
func (s *Screen) settle(ctx context.Context) {
	start := time.Now()
	progress := start
	look := time.NewTicker(50 * time.Millisecond)
	defer look.Stop()
	for now := start; s.port.busy() || s.pacer.owed(now); now = time.Now() {
		patience := leaveWait
		if ctx.Err() != nil {
			patience = hurryWait
		}
		if now.Sub(start) > patience || now.Sub(progress) > hurryWait+s.pacer.link.trip {
			return
		}
		select {
		case a := <-s.port.answers:
			s.pacer.link.answered(a)
			progress = time.Now()
		case <-s.port.events:
		case <-s.port.flushed:
		case <-look.C:
		case <-s.port.alive.Done():
			return
		}
	}
}
