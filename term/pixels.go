package term

import (
	"time"

	"cellblock/term/paint"
)

// imageWait is how long a terminal has to say that it shows images, beyond the link's round trip.
const imageWait = time.Second

// pixels is how a Screen stands with true pixels.
type pixels struct {
	asked   time.Time     // when the terminal was asked about them; zero if it has not been
	shared  *sharedMemory // once a local terminal has been asked
	scaler  imageScaler
	trouble string // why they were given up
}

// Fallback says why true pixels were asked for and are not being shown, or is empty.
func (s *Screen) Fallback() string {
	if s.options.Mode.Glyphs != paint.TruePixels {
		return ""
	}
	if why := s.whyNoPixels(); why != "" {
		return "No true pixels: " + why + "."
	}
	return ""
}

func (s *Screen) whyNoPixels() string {
	switch {
	case s.options.Record != nil:
		return "a recording cannot hold them"
	case s.options.Painter == Tcell:
		return "tcell does not paint them"
	case s.terminal.env.multiplexed():
		return "tmux and screen do not pass them on"
	case s.terminal.env.resolve(s.options.Mode, hasTrueColor).Color != paint.TrueColor:
		return "they need 24-bit colour"
	}
	return s.pixels.trouble
}

// askForPixels asks the terminal if they are wanted and it has not been asked. Some terminals print
// the question, which is why it is not always asked.
func (s *Screen) askForPixels(now time.Time) {
	p := &s.pixels
	if s.options.Mode.Glyphs != paint.TruePixels || !p.asked.IsZero() || s.whyNoPixels() != "" {
		return
	}
	p.asked, s.stale = now, true
	if !s.terminal.env.xtermLike() {
		return
	}
	if folder := s.terminal.sharedFolder; folder != "" {
		p.shared = newSharedMemory(folder)
		if offered, err := p.shared.appendOffer(append(s.tty.out, askSharedImages...), make([]byte, 3)); err == nil {
			s.tty.out = offered
		}
	}
	s.tty.write(askImages)
}

// followPixels gives them up if they cannot be had, and otherwise returns the next frame's scale.
func (s *Screen) followPixels(now time.Time, effort paint.Effort) (scale int) {
	p := &s.pixels
	s.askForPixels(now)
	if !p.asked.IsZero() && s.found&hasImages == 0 && now.Sub(p.asked) > imageWait+s.pacer.link.trip {
		p.trouble = "this terminal lacks the kitty graphics protocol"
	}
	if s.mode.Glyphs != paint.TruePixels {
		return 0
	}
	means := imageMeans{
		cols: s.frame.Cols, rows: s.frame.Rows, shared: s.found&hasSharedImages != 0,
		rate: s.pacer.rate(now), fps: int(time.Second / s.pacer.shortest), trip: s.pacer.link.trip, work: s.work,
	}
	if painter, ok := s.painter.(*ImagePainter); ok {
		means.bytes = painter.size
	}
	scale, carried := p.scaler.choose(now, means)
	switch {
	case effort == paint.LowEffort:
		p.trouble = "the server is busy"
	case !carried:
		p.trouble = "the link is too slow for 30 frames a second"
		if s.options.Bandwidth > 0 && means.rate >= s.options.Bandwidth.BytesPerSecond() {
			p.trouble = "they need more than the limit of " + s.options.Bandwidth.String()
		}
	}
	s.resolveMode()
	return scale
}

// startPixels returns their painter, and sees to it that tcell takes the image away on any way out.
func (s *Screen) startPixels() *ImagePainter {
	s.entry.ExitCA = deleteImage + leaveAltScreen
	painter := NewImagePainter(s.mode)
	if s.found&hasSharedImages != 0 {
		painter.shared = s.pixels.shared
	}
	return painter
}
