// Package share divides a server's processors and uplink fairly: among addresses first, and then
// among the players at each. It knows nothing of what the work is.
package share

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"
	"time"
)

const (
	// halfLife is how long it takes for half of the time that somebody has used to be forgotten.
	halfLife    = time.Second
	decayPeriod = 100 * time.Millisecond
)

// A Scheduler hands out turns on the processors. While some are free nobody waits. Otherwise the next
// turn goes to the address that has used the least time lately, and there to the account that has. So
// whoever wants less than an equal share gets all of it, whatever the others do.
//
// A turn is never cut short. To keep long ones from holding up the rest, jobs leave one processor to
// frames, and one more frame than there are processors may run if it is its address's only one.
type Scheduler struct {
	processors int

	mu        sync.Mutex
	addresses map[string]*address
	waiting   []*Worker
	running   int
	jobs      int // among those running
	decayed   time.Time
	totals    Totals
}

// Totals add up all turns so far.
type Totals struct{ Used, Waited time.Duration }

// An address outlasts its accounts until its use is forgotten, so that connecting again gains nothing.
type address struct {
	used     float64 // seconds, decaying
	frames   int     // turns running that are not jobs
	accounts []*Account
}

// An Account is what one player is charged to.
type Account struct {
	scheduler *Scheduler
	address   *address
	used      float64 // seconds, decaying
}

// NewScheduler returns a scheduler for so many processors.
func NewScheduler(processors int) *Scheduler {
	return &Scheduler{processors: processors, addresses: map[string]*address{}, decayed: time.Now()}
}

// Totals is how long turns have taken and been waited for.
func (s *Scheduler) Totals() Totals {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.totals
}

// Open returns a new account at an address. It must be closed.
func (s *Scheduler) Open(at string) *Account {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.decay(time.Now()) // or visitors who take no turn would never be forgotten
	if s.addresses[at] == nil {
		s.addresses[at] = new(address)
	}
	a := &Account{scheduler: s, address: s.addresses[at]}
	a.address.accounts = append(a.address.accounts, a)
	return a
}

// Close ends an account. Its workers may still finish what they are doing.
func (a *Account) Close() {
	a.scheduler.mu.Lock()
	defer a.scheduler.mu.Unlock()
	a.address.accounts = slices.DeleteFunc(a.address.accounts, func(other *Account) bool { return other == a })
}

// A Worker takes turns for one goroutine, without allocating. A nil Worker never waits.
type Worker struct {
	account *Account
	job     bool
	granted chan struct{}
	asked   time.Time
	began   time.Time
}

// Worker returns a worker for short turns, such as frames and ticks. It is nil for a nil account.
func (a *Account) Worker() *Worker { return a.worker(false) }

func (a *Account) worker(job bool) *Worker {
	if a == nil {
		return nil
	}
	return &Worker{account: a, job: job, granted: make(chan struct{}, 1)}
}

// Begin waits for a turn, and reports whether it came before ctx ended. If so, End must follow, and
// the goroutine must not wait for any other turn until then.
func (w *Worker) Begin(ctx context.Context) bool {
	if ctx.Err() != nil || w == nil {
		return ctx.Err() == nil
	}
	s := w.account.scheduler
	s.mu.Lock()
	w.asked = time.Now()
	s.waiting = append(s.waiting, w)
	s.dispatch(w.asked)
	s.mu.Unlock()
	select {
	case <-w.granted:
		return true
	case <-ctx.Done():
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.waiting, w); i >= 0 {
		s.waiting = slices.Delete(s.waiting, i, i+1)
	} else {
		<-w.granted
		s.release(w)
	}
	return false
}

// End ends a turn, and charges its time to the account.
func (w *Worker) End() {
	if w == nil {
		return
	}
	s := w.account.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release(w)
}

// Waited is how long the last turn took to come.
func (w *Worker) Waited() time.Duration { return w.began.Sub(w.asked) }

func (s *Scheduler) release(w *Worker) {
	now := time.Now()
	took := now.Sub(w.began)
	s.decay(now)
	w.account.used += took.Seconds()
	w.account.address.used += took.Seconds()
	s.totals.Used += took
	s.count(w, -1)
	s.dispatch(now)
}

func (s *Scheduler) count(w *Worker, change int) {
	s.running += change
	if w.job {
		s.jobs += change
	} else {
		w.account.address.frames += change
	}
}

// dispatch grants every turn that there is room for.
func (s *Scheduler) dispatch(now time.Time) {
	for s.running <= s.processors {
		next := -1
		for i, w := range s.waiting {
			if s.fits(w) && (next < 0 || w.account.comesBefore(s.waiting[next].account)) {
				next = i
			}
		}
		if next < 0 {
			return
		}
		w := s.waiting[next]
		s.waiting = slices.Delete(s.waiting, next, next+1)
		s.count(w, 1)
		w.began = now
		s.totals.Waited += w.Waited()
		w.granted <- struct{}{}
	}
}

func (s *Scheduler) fits(w *Worker) bool {
	if w.job {
		return s.running < s.processors && s.jobs < max(s.processors-1, 1)
	}
	return s.running < s.processors || w.account.address.frames == 0
}

func (a *Account) comesBefore(other *Account) bool {
	if a.address == other.address {
		return a.used < other.used
	}
	return a.address.used < other.address.used
}

func (s *Scheduler) decay(now time.Time) {
	passed := now.Sub(s.decayed)
	if passed < decayPeriod {
		return
	}
	s.decayed = now
	kept := math.Exp2(-passed.Seconds() / halfLife.Seconds())
	const negligible = 1e-4 // seconds
	maps.DeleteFunc(s.addresses, func(_ string, at *address) bool {
		at.used *= kept
		for _, a := range at.accounts {
			a.used *= kept
		}
		return len(at.accounts) == 0 && at.used < negligible
	})
}
