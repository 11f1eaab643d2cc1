package art

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Every sprite at every detail would come to over 40 MB. So once more than roomy is held, baking
// a new picture drops those that nobody has seen since the last sweep. A busy server, which shows
// most of them all the time, keeps them.
const (
	roomy      = 2 << 20 // bytes
	sweepEvery = 10 * time.Second
)

// A store bakes sprites on demand and keeps those that are in use.
type store struct {
	// One bake runs at a time: each is brief, and a kiln holds a megabyte or two.
	mu    sync.Mutex
	kiln  kiln
	held  []*shelf
	bytes int
	swept time.Time
}

// A sprite has a place for its picture at each detail.
type sprite [len(details)]shelf

type shelf struct {
	picture atomic.Pointer[picture]
	seen    atomic.Bool
}

// bake gives a sprite's picture, building it if need be, as seen from a little above and with its
// front turned so many eighths from the viewer towards the right.
func (s *store) bake(sprite *sprite, d detail, tilt float64, eighths int, build func(clay)) *picture {
	place := &sprite[d]
	if !place.seen.Load() {
		place.seen.Store(true)
	}
	if p := place.picture.Load(); p != nil {
		return p
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := place.picture.Load(); p != nil {
		return p
	}
	build(s.kiln.empty().rolled(tilt).yawed(float64(eighths-2) * math.Pi / 4))
	p := s.kiln.sprite(d)
	place.picture.Store(p)
	if d != far {
		s.hold(place, p.bytes)
	}
	return p
}

// hold counts a new picture in, and sweeps if that is due. Far pictures are too small to count.
func (s *store) hold(place *shelf, bytes int) {
	if s.bytes > roomy && time.Since(s.swept) > sweepEvery {
		s.swept = time.Now()
		s.held = slices.DeleteFunc(s.held, func(old *shelf) bool {
			if old.seen.Swap(false) {
				return false
			}
			s.bytes -= old.picture.Swap(nil).bytes
			return true
		})
	}
	s.held, s.bytes = append(s.held, place), s.bytes+bytes
}
