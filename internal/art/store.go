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
	roomy      = 3 << 20 // bytes
	sweepEvery = 10 * time.Second
)

// A store bakes sprites on demand and keeps those that are in use.
type store struct {
	kilns sync.Pool

	mu    sync.Mutex // guards the rest
	held  []*shelf
	bytes int
	swept time.Time
}

// A sprite has a place for its picture at each detail.
type sprite [len(details)]shelf

type shelf struct {
	baking  sync.Mutex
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
	place.baking.Lock()
	defer place.baking.Unlock()
	if p := place.picture.Load(); p != nil {
		return p
	}
	k := s.kiln()
	defer s.kilns.Put(k)
	build(k.empty().rolled(tilt).yawed(float64(eighths-2) * math.Pi / 4))
	p := k.sprite(d)
	place.picture.Store(p)
	if d != far {
		s.hold(place, p.bytes)
	}
	return p
}

// hold counts a new picture in, and sweeps if that is due. Far pictures are too small to count.
func (s *store) hold(place *shelf, bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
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

// kiln borrows a kiln, to be put back in the pool.
func (s *store) kiln() *kiln {
	if k, ok := s.kilns.Get().(*kiln); ok {
		return k
	}
	return new(kiln)
}
