package term

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// Limits on input, far above what hands can do. Bytes beyond them wait, and events are dropped.
const (
	inputBytesPerSecond  = 128 << 10
	inputEventsPerSecond = 1000
)

// How long the rest of a sequence is waited for, and the reply to askWidth.
const (
	escapeWait   = 40 * time.Millisecond
	sequenceWait = 500 * time.Millisecond
	widthWait    = 3 * time.Second
)

var errHungUp = errors.New("the terminal's input has ended")

// A port reads and writes a stream on two goroutines of its own, so that its user never blocks.
type port struct {
	reports chan<- report   // to tcell
	drained <-chan struct{} // closed once tcell takes no more
	answers chan answer     // read only when needed, so that an answer usually wakes nobody
	found   atomic.Uint32   // traits

	alive   context.Context // ends, with the cause, when the stream fails or the port is closed
	fail    context.CancelCauseFunc
	reading sync.WaitGroup

	inMu       sync.Mutex
	filter     *filter
	eventRate  *rate.Limiter
	urgentRate *rate.Limiter // so that a flood of other events leaves no key stuck

	outMu   sync.Mutex
	outbox  []byte
	written []byte
	unsent  atomic.Int64 // bytes in the outbox or being written
	posted  chan struct{}
	flushed chan struct{} // gets a token when unsent falls to 0
}

// openPort reads at most readSize bytes at a time, and passes what is not a reply to a tty.
func openPort(stream io.ReadWriter, readSize int, to *tty) *port {
	p := &port{
		reports: to.reports, drained: to.drained, answers: make(chan answer, maxFlights),
		eventRate:  rate.NewLimiter(inputEventsPerSecond, inputEventsPerSecond/2),
		urgentRate: rate.NewLimiter(inputEventsPerSecond, inputEventsPerSecond/2),
		posted:     make(chan struct{}, 1), flushed: make(chan struct{}, 1),
	}
	p.alive, p.fail = context.WithCancelCause(context.Background())
	p.filter = newFilter(p, time.Now().Add(widthWait))
	p.reading.Go(func() { p.read(stream, make([]byte, readSize)) })
	go p.write(stream)
	return p
}

func (p *port) read(r io.Reader, buf []byte) {
	defer catch(p.fail)
	giveUp := time.AfterFunc(time.Hour, p.giveUp)
	giveUp.Stop()
	defer giveUp.Stop()
	byteRate := rate.NewLimiter(inputBytesPerSecond, inputBytesPerSecond)
	for p.alive.Err() == nil {
		n, err := r.Read(buf)
		giveUp.Stop()
		now := time.Now()
		inside, escape := p.feed(buf[:n], now)
		if err == nil && !byteRate.AllowN(now, n) {
			err = byteRate.WaitN(p.alive, n)
		}
		switch {
		case err != nil:
			// The keys before the end are still on their way through tcell, and Ctrl-C follows them.
			p.deliver(report{}.sequence("", '~', pasteEnd).rune(rune(keyInterrupt)))
			p.fail(errHungUp)
		case escape:
			giveUp.Reset(escapeWait)
		case inside:
			giveUp.Reset(sequenceWait)
		}
	}
}

func (p *port) feed(input []byte, now time.Time) (inside, escape bool) {
	p.inMu.Lock()
	defer p.inMu.Unlock()
	p.filter.now = now
	for _, b := range input {
		p.filter.feed(b)
	}
	return p.filter.unfinished()
}

func (p *port) giveUp() {
	defer catch(p.fail)
	p.inMu.Lock()
	defer p.inMu.Unlock()
	p.filter.flush()
}

func (p *port) pass(r report, urgent bool) {
	limit := p.eventRate
	if urgent {
		limit = p.urgentRate
	}
	if limit.AllowN(p.filter.now, 1) {
		p.deliver(r)
	}
}

func (p *port) deliver(r report) {
	select {
	case p.reports <- r:
	case <-p.drained:
	}
}

func (p *port) answer(q question) {
	select {
	case p.answers <- answer{q, p.filter.now}:
	default: // more than were ever asked for
	}
}

func (p *port) learn(t traits) { p.found.Or(uint32(t)) }

// send queues bytes for writing, and keeps their memory.
func (p *port) send(b []byte) {
	p.outMu.Lock()
	defer p.outMu.Unlock()
	if len(p.outbox) == 0 {
		p.outbox = b
	} else {
		p.outbox = append(p.outbox, b...)
	}
	p.unsent.Add(int64(len(b)))
	notify(p.posted)
}

// reuse returns b's bytes in the memory of something that has been written, if that is larger. So
// one buffer serves every frame.
func (p *port) reuse(b []byte) []byte {
	p.outMu.Lock()
	defer p.outMu.Unlock()
	if cap(p.written) > cap(b) {
		b, p.written = append(p.written[:0], b...), nil
	}
	return b
}

// busy says whether some of what was sent is still to be written.
func (p *port) busy() bool { return p.unsent.Load() > 0 }

func (p *port) write(w io.Writer) {
	defer catch(p.fail)
	for {
		select {
		case <-p.posted:
		case <-p.alive.Done():
			return
		}
		p.outMu.Lock()
		batch := p.outbox
		p.outbox = nil
		p.outMu.Unlock()
		if len(batch) == 0 {
			continue
		}
		if _, err := w.Write(batch); err != nil {
			p.fail(err)
		}
		p.outMu.Lock()
		if cap(batch) > cap(p.written) {
			p.written = batch
		}
		p.outMu.Unlock()
		if p.unsent.Add(-int64(len(batch))) == 0 {
			notify(p.flushed)
		}
	}
}
