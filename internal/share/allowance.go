package share

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// An Allowance limits how often each address may do something. It is safe for concurrent use, and
// remembers an address only until its allowance is whole again.
type Allowance struct {
	every time.Duration
	burst int

	mu      sync.Mutex
	limits  map[string]*rate.Limiter
	sweepAt int // so many addresses
}

// NewAllowance allows burst times at once, and one more every so often.
func NewAllowance(burst int, every time.Duration) *Allowance {
	return &Allowance{every: every, burst: burst, limits: map[string]*rate.Limiter{}}
}

// Allow reports whether the address may act now, and counts it if so.
func (a *Allowance) Allow(address string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.limits) >= a.sweepAt {
		maps.DeleteFunc(a.limits, func(_ string, l *rate.Limiter) bool { return l.Tokens() >= float64(a.burst) })
		a.sweepAt = 2*len(a.limits) + 100
	}
	if a.limits[address] == nil {
		a.limits[address] = rate.NewLimiter(rate.Every(a.every), a.burst)
	}
	return a.limits[address].Allow()
}
