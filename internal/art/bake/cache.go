package bake

import (
	"image"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cellblock/internal/art"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// Every sprite at every detail would come to over 40 MB. So once more than softLimit is held,
// baking a new picture drops those that nobody has seen since the last sweep. A busy server, which
// shows most of them all the time, keeps them.
const (
	softLimit  = 2 << 20 // bytes
	sweepEvery = 10 * time.Second
)

// A Cache bakes pictures on demand and keeps those that are in use. Any goroutine may use it, and
// the zero value is ready.
type Cache struct {
	// One bake runs at a time: each is brief, and a baker holds a megabyte or two.
	mu      sync.Mutex
	baker   baker
	entries []entry
	bytes   int
	swept   time.Time
}

// An entry is a picture that a sweep may drop.
type entry struct {
	seen  *atomic.Bool
	drop  func()
	bytes int
}

type slot[T any] struct {
	picture atomic.Pointer[T]
	seen    atomic.Bool
}

func (s *slot[T]) load() *T {
	if !s.seen.Load() { // a store would make every core fetch the slot again
		s.seen.Store(true)
	}
	return s.picture.Load()
}

// A Sprite has a place for one view of a figure at each detail.
type Sprite [len(details)]slot[art.Picture]

// Baked is the picture at a detail, or nil if Cache.Sprite has to make it.
func (s *Sprite) Baked(d Detail) *art.Picture { return s[d].load() }

// Sprite gives a figure's picture, as seen from an angle above (in radians) and with its front turned
// so many eighths from the viewer towards the right. Its texture is baked when it is first drawn,
// so a figure behind a wall costs little. Build is kept until then.
func (c *Cache) Sprite(sprite *Sprite, d Detail, tilt float64, eighths int, build func(Builder)) *art.Picture {
	return fetch(c, &sprite[d], func() (*art.Picture, int) {
		assemble := func() {
			build(c.baker.empty().Rolled(tilt).Yawed(float64(eighths-2) * math.Pi / 4))
			c.baker.figure.fatten(details[d].fatten)
		}
		assemble()
		layout, picture := c.baker.measure(d)
		picture.Texture = texture.Deferred(layout.size, false, func() image.Image {
			c.mu.Lock()
			defer c.mu.Unlock()
			assemble()
			return c.baker.sprite(d, layout)
		})
		if d == Far {
			return picture, 0 // too small to be worth dropping
		}
		const bytesPerTexel = 10 // with all the smaller sizes
		return picture, bytesPerTexel * layout.size.X * layout.size.Y
	})
}

// Held has a place for one drawing of a weapon in hand at each of its sizes.
type Held [art.HandSizes]slot[art.Cutout]

// Held gives a drawing of a weapon for a hand. Build adds the weapon and the arms round an eye at
// the origin, and returns where the muzzle is.
func (c *Cache) Held(held *Held, hand art.Hand, build func(Builder) geom.Vec3) *art.Cutout {
	return fetch(c, &held[hand.Step], func() (*art.Cutout, int) {
		cutout := c.baker.held(build, hand.Size)
		return cutout, 4 * len(cutout.Image.Pixels)
	})
}

// fetch gives what a slot holds, baking it first if it is empty. What has no bytes is kept for good.
func fetch[T any](c *Cache, s *slot[T], bake func() (picture *T, bytes int)) *T {
	if picture := s.load(); picture != nil {
		return picture
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if picture := s.picture.Load(); picture != nil {
		return picture
	}
	picture, bytes := bake()
	s.picture.Store(picture)
	if bytes > 0 {
		c.sweep()
		c.entries = append(c.entries, entry{&s.seen, func() { s.picture.Store(nil) }, bytes})
		c.bytes += bytes
	}
	return picture
}

func (c *Cache) sweep() {
	if c.bytes <= softLimit || time.Since(c.swept) <= sweepEvery {
		return
	}
	c.swept = time.Now()
	c.entries = slices.DeleteFunc(c.entries, func(e entry) bool {
		if e.seen.Swap(false) {
			return false
		}
		e.drop()
		c.bytes -= e.bytes
		return true
	})
}

// Bytes is about how much memory the pictures take.
func (c *Cache) Bytes() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bytes
}
