package term

import "time"

const (
	maxImageWidth, maxImageHeight = 960, 600
	// Below this many pixels across a cell, fine glyphs look better and cost far less.
	leastImageScale = 3
	leastImageFPS   = 30
	// A frame that takes longer than this to draw and encode leaves too little for the terminal.
	mostImageWork = 20 * time.Millisecond

	imageRiseAfter  = 100 * time.Millisecond
	imageFallAfter  = 600 * time.Millisecond
	imageRetryAfter = time.Minute // before a scale that was too much is tried again
)

// An imageScaler chooses the Scale of true pixels. On a link it starts small and grows while there
// is room, since a first image of full size could block a slow one for seconds.
type imageScaler struct {
	scale   int
	ceiling int // found by falling; 0 if there is none
	fell    time.Time
	enough  bool      // the link and the processor keep up
	since   time.Time // when that or the scale last changed
	work    time.Duration
}

// imageMeans are what the scale has to suit.
type imageMeans struct {
	cols, rows int
	shared     bool
	bytes      int     // of the last image
	rate       float64 // bytes a second that may be sent
	fps        int     // the most that the options allow
	trip       time.Duration
	work       time.Duration // that the last frame took
}

// choose returns the scale for the next frame, and false if the link is too slow for any.
func (s *imageScaler) choose(now time.Time, m imageMeans) (scale int, ok bool) {
	most := max(min(maxImageWidth/m.cols, maxImageHeight/(2*m.rows)), 1)
	least := min(leastImageScale, most)
	if s.scale == 0 {
		s.scale, s.since = 2, now
		if m.shared {
			s.scale = most
		}
	}
	if s.ceiling > 0 && now.Sub(s.fell) < imageRetryAfter {
		most = min(most, s.ceiling)
	}
	s.work += (min(m.work, 2*mostImageWork) - s.work) / 8 // one long frame, as when a level loads, counts for little
	carried := m.shared || float64(m.bytes*min(leastImageFPS, m.fps)) <= m.rate
	if enough := carried && (s.work < mostImageWork || s.scale <= least); enough != s.enough {
		s.enough, s.since = enough, now
	}
	switch lasted := now.Sub(s.since) - m.trip; {
	case s.enough && s.scale < most && lasted > imageRiseAfter:
		s.scale, s.since = (3*s.scale+1)/2, now
	case !s.enough && lasted > imageFallAfter && s.scale <= least:
		return 0, false
	case !s.enough && lasted > imageFallAfter:
		s.scale = max(s.scale*3/4, least)
		s.ceiling, s.fell, s.since = s.scale, now, now
	}
	s.scale = min(s.scale, most)
	return s.scale, true
}
