package term

import (
	"cmp"
	"fmt"
	"time"

	"cellblock/term/paint"
)

// A painter is an Encoder, an ImagePainter or a TcellPainter.
type painter interface {
	Encode(dst []byte, f *paint.Frame, budget int) []byte
	Reset()
}

// showFrame draws, paints and sends the frame that is due.
func (s *Screen) showFrame(now time.Time) {
	if s.port.busy() && !s.pacer.beat.IsZero() { // the first may come while the write of the questions has yet to return
		s.pacer.keepBeat(now)
		return
	}
	s.tty.out = s.port.reuse(s.tty.out)
	s.fitWindow(now)
	effort := s.tunePacer()
	if s.pacer.ping(now) {
		s.tty.write(string(askStatus))
		s.flush()
		return
	}
	budget := s.pacer.begin(now)
	s.frame.Sketch = s.work == 0
	s.frame.SetScale(s.chooseScale(now, budget, effort))
	s.frame.Effort, s.frame.Quiet = effort, false
	if s.tooSmall() {
		s.drawTooSmall()
	} else if !s.app.Draw(&s.frame, now) {
		s.done = true
	}
	if s.done {
		return
	}
	s.setModes()
	encoder, tuned := s.painter.(*paint.Encoder)
	picture := s.paint(s.pacer.rationed(now, tuned && s.frame.Quiet, budget), effort)
	s.pacer.ration.spend(now, len(picture), tuned && encoder.Changed())
	s.work = time.Since(now)
	s.record(now, picture)
	s.tally.add(now, len(picture), s.pacer.link.delay)
	if s.pacer.sent(time.Now(), len(picture)) {
		s.tty.write(string(askAttributes))
	}
	s.flush()
}

// chooseScale returns how many pixels across a cell the next frame is worth.
func (s *Screen) chooseScale(now time.Time, budget int, effort paint.Effort) int {
	scale := s.followPixels(now, effort)
	if s.mode.Glyphs == paint.TruePixels {
		return scale
	}
	encoder, tuned := s.painter.(*paint.Encoder)
	if s.options.Painter == Tcell {
		budget = 0 // it keeps to none
	}
	if s.frame.Sketch {
		return 1
	}
	return s.detail.Scale(paint.Means{
		Mode: s.mode, Cells: s.frame.Cols * s.frame.Rows, Budget: budget, Effort: effort,
		Interval: s.pacer.interval, Work: s.work, Calm: tuned && encoder.Calm(),
	})
}

// learn takes account of what the terminal's replies have shown.
func (s *Screen) learn() {
	if found := traits(s.port.found.Load()); found != s.found {
		s.found = found
		s.resolveMode()
	}
}

// tunePacer tells the pacer of the limits that hold for this frame.
func (s *Screen) tunePacer() paint.Effort {
	s.learn()
	fps, bandwidth, effort := cmp.Or(max(s.options.FPS, 0), 60), s.options.Bandwidth, paint.FullEffort
	if s.options.Throttle != nil {
		var share Bandwidth
		share, effort = s.options.Throttle.Limits()
		bandwidth = min(cmp.Or(bandwidth, share), cmp.Or(share, bandwidth))
	}
	s.pacer.cells, s.pacer.shortest = s.frame.Cols*s.frame.Rows, time.Second/time.Duration(min(fps, 1000))
	if s.mode.Glyphs == paint.TruePixels {
		s.pacer.cells = 1 // an image has no detail to trade for frames
	}
	s.pacer.limit, s.pacer.general = bandwidth.BytesPerSecond(), s.terminal.tty == nil
	s.pacer.hidden = s.terminal.tty != nil && s.terminal.env.linkHidden(s.found)
	return effort
}

// paint writes to the tty the bytes that show the frame, or none if it is shown already, and
// returns them.
func (s *Screen) paint(budget int, effort paint.Effort) []byte {
	switch {
	case s.painter != nil:
	case s.options.Painter == Tcell:
		s.painter = &TcellPainter{mode: s.mode, display: s.display}
	case s.mode.Glyphs == paint.TruePixels:
		s.painter = s.startPixels()
	default:
		s.painter = paint.NewEncoder(s.mode)
	}
	if encoder, ok := s.painter.(*paint.Encoder); ok {
		// mosh sends on every cell that differs, however cheaply we moved it there.
		encoder.Effort, encoder.NoShift = effort, !s.terminal.env.xtermLike() || s.found&isMosh != 0
		encoder.FillsWindow = s.recording == nil && s.frame.Cols < MaxCols
		encoder.Tears, encoder.Seams = s.found&hasSync == 0, (s.found|s.terminal.env.traits())&hasCleanBlocks == 0
	}
	start := len(s.tty.out)
	out := append(s.tty.out, beginFrame...)
	if s.stale {
		s.stale = false
		s.painter.Reset()
		budget = max(budget, int(fairBytes*float64(s.frame.Cols*s.frame.Rows))) // the frames after it wait
		out = append(out, clearScreen...)                                       // the window may be larger than the frame
	}
	out = s.painter.Encode(out, &s.frame, budget)
	if len(out) == start+len(beginFrame) {
		s.tty.out = out[:start]
	} else {
		s.tty.out = append(out, endFrame...)
	}
	return s.tty.out[start:]
}

func (s *Screen) resolveMode() {
	found := s.found
	if s.whyNoPixels() != "" {
		found &^= hasImages
	}
	mode := s.terminal.env.resolve(s.options.Mode, found)
	if mode == s.mode {
		return
	}
	if _, shown := s.painter.(*ImagePainter); shown && s.port != nil {
		s.tty.write(deleteImage)
	}
	s.mode, s.stale, s.painter = mode, true, nil
}

// fitWindow gives the frame the window's size. A window too small to play in counts as out of focus.
func (s *Screen) fitWindow(now time.Time) {
	cols, rows := s.terminal.size()
	if cols == s.frame.Cols && rows == s.frame.Rows {
		return
	}
	wasTooSmall := s.tooSmall()
	s.frame.Resize(cols, rows)
	s.stale = true
	if s.recording != nil {
		s.recording.resize(now.Sub(s.started), cols, rows)
	}
	if s.tooSmall() != wasTooSmall {
		s.focus(wasTooSmall)
	}
}

func (s *Screen) tooSmall() bool { return s.frame.Cols < MinCols || s.frame.Rows < MinRows }

func (s *Screen) drawTooSmall() {
	f := &s.frame
	f.Fill(f.Bounds(), paint.Cell{Glyph: ' '})
	for i, line := range []string{"Window too small", fmt.Sprintf("Need %dx%d", MinCols, MinRows)} {
		f.Text(max(f.Cols-len(line), 0)/2, max(f.Rows/2-1, 0)+i, line, 0xffffff, 0)
	}
}
