package term

import (
	"context"
	"time"
)

const (
	enterAltScreen, leaveAltScreen = "\x1b[?1049h", "\x1b[?1049l"
	hideCursor, showCursor         = "\x1b[?25l", "\x1b[?25h"
	wrapOff, wrapOn                = "\x1b[?7l", "\x1b[?7h"
	// Every flag of the kitty keyboard protocol, and win32-input-mode.
	releasesOn, releasesOff = "\x1b[>31u\x1b[?9001h", "\x1b[?9001l\x1b[<u"
	// Between these a terminal with mode 2026 holds its picture still.
	beginFrame, endFrame = "\x1b[?2026h", "\x1b[?2026l"
	clearScreen          = "\x1b[m\x1b[H\x1b[2J"
	takeScreen           = enterAltScreen + hideCursor + wrapOff
)

// How long the way out waits for the terminal to catch up.
const (
	leaveWait = 4 * time.Second
	hurryWait = 1200 * time.Millisecond // when told to end from outside, or when nothing moves
)

// open has tcell take the terminal over. Once ctx has ended, giving it back is hurried.
func (s *Screen) open(ctx context.Context) (err error) {
	s.tty = newTty()
	s.tty.start, s.tty.stop = s.connect, func() { s.disconnect(ctx) }
	s.entry = newTerminfo(s.terminal.env.xtermLike())
	s.display, err = openDisplay(s.tty, s.entry)
	if err != nil {
		return err
	}
	s.display.EnableFocus()
	s.display.EnablePaste()
	s.greet()
	return nil
}

// connect is the tty's Start.
func (s *Screen) connect() error {
	if local := s.terminal.tty; local != nil {
		if err := local.Start(); err != nil {
			return err
		}
	}
	s.port = openPort(s.terminal.stream, s.terminal.readSize, s.tty)
	s.port.learn(s.found)
	return nil
}

// greet follows tcell's taking the terminal over, and asks what the terminal can do.
func (s *Screen) greet() {
	s.pacer, s.translator, s.stale = newPacer(time.Now()), translator{noted: Event{Bare: true}}, true
	s.setModes()
	s.askForPixels(time.Now())
	s.tty.write(s.terminal.env.questions() + clearScreen + string(askAttributes))
	s.flush()
}

// setModes brings the terminal's input modes into line with the options.
func (s *Screen) setModes() {
	if s.modesLost { // something may have reset the terminal, or nothing may have
		s.tty.write(takeScreen + s.entry.ExitKeypad + s.entry.EnterKeypad)
		s.display.EnableFocus()
		s.display.EnablePaste()
	}
	if s.options.Mouse && (!s.mouseOn || s.modesLost) {
		s.display.EnableMouse()
	} else if !s.options.Mouse && s.mouseOn {
		s.display.DisableMouse()
	}
	s.mouseOn, s.modesLost = s.options.Mouse, false

	// tcell sends the keypad strings whenever it takes the terminal and gives it back.
	wanted, on := !s.options.PlainKeys && s.terminal.env.xtermLike(), s.entry.EnterKeypad != ""
	if wanted && !on {
		s.entry.EnterKeypad, s.entry.ExitKeypad = releasesOn, releasesOff
		s.tty.write(releasesOn)
	} else if on && !wanted {
		s.entry.EnterKeypad, s.entry.ExitKeypad = "", ""
		s.tty.write(releasesOff)
	}
}

// flush sends what has been written to the tty.
func (s *Screen) flush() {
	if len(s.tty.out) > 0 {
		s.port.send(s.tty.out)
		s.tty.out = nil
	}
}

// disconnect is the tty's Stop. By now tcell has written what restores the terminal.
func (s *Screen) disconnect(ctx context.Context) {
	if now := time.Now(); s.pacer.owed(now) || s.pacer.link.heard {
		// Its answer follows any key or mouse report from before the modes went off.
		s.pacer.asked(now, askAttributes)
		s.tty.write(string(askAttributes))
	}
	s.flush()
	s.awaitAnswers(ctx)
	s.port.fail(nil)
	if s.pixels.shared != nil {
		s.pixels.shared.release()
	}
	if local := s.terminal.tty; local != nil {
		// Only Drain can wake a read on macOS, and Stop would undo that if it came first.
		// These fail only on a terminal that is gone.
		_ = local.Drain()
		s.port.reading.Wait()
		_ = local.Stop()
	}
	s.port = nil
}

// awaitAnswers waits until all is written and answered, for an answer that came later would be typed
// into the user's shell.
func (s *Screen) awaitAnswers(ctx context.Context) {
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
		case <-s.port.flushed:
		case <-look.C:
		case <-s.port.alive.Done():
			return
		}
	}
}
