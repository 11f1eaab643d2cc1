package sound

import "sync"

// A Clip is one sound in mono, from -1 to 1. It never changes.
type Clip struct {
	Samples []float32
	Rate    int
}

// A Bank gives the clip with a name, or nil. Any goroutine may call it.
type Bank func(name string) *Clip

// Has reports whether there is a clip with a name.
func (b Bank) Has(name string) bool { return b != nil && b(name) != nil }

// Cached makes each clip once, when it is first asked for.
func Cached(build Bank) Bank {
	var mu sync.Mutex
	clips := map[string]*Clip{}
	return func(name string) *Clip {
		mu.Lock()
		defer mu.Unlock()
		clip, made := clips[name]
		if !made {
			clip = build(name)
			clips[name] = clip
		}
		return clip
	}
}
