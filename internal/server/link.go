package server

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

// inputRate is the bytes a second read from a connection; more must wait. Being below SSH, it
// bounds floods of every kind: keys, resizes, requests and key exchanges.
const inputRate = 128 << 10

// A gathering ends by itself after gatherWait, for the writer may be waiting for the client to
// acknowledge what is held back.
const gatherWait, mostGathered = 20 * time.Millisecond, 4 << 10

// A watched connection knows whether anything has come from it.
type watched struct {
	net.Conn
	heard atomic.Bool
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	if n > 0 {
		w.heard.Store(true)
	}
	return n, err
}

// A link is a connection that is read at a limited rate, and fails if it is silent or blocked for
// too long.
type link struct {
	watched
	silence time.Duration
	input   *rate.Limiter

	outMu     sync.Mutex
	gathering bool
	gathered  []byte
	sending   net.Buffers
	pieces    [2][]byte   // holds sending
	overdue   *time.Timer // ends a gathering
}

func newLink(conn net.Conn, silence time.Duration) *link {
	l := &link{watched: watched{Conn: conn}, silence: silence, input: rate.NewLimiter(inputRate, inputRate)}
	l.overdue = time.AfterFunc(gatherWait, func() { _ = l.flush() }) // the next write fails too
	return l
}

func (l *link) Read(p []byte) (int, error) {
	// The deadline also frees a blocked write, behind which reading may have stopped.
	if err := l.SetDeadline(time.Now().Add(l.silence)); err != nil {
		return 0, err
	}
	n, err := l.watched.Read(p[:min(len(p), inputRate/16)])
	time.Sleep(l.input.ReserveN(time.Now(), n).Delay())
	return n, err
}

// gather has short writes wait for the next long one, or for flush. The SSH library writes the first
// 4 KiB of a packet apart from the rest, which would double the system calls.
func (l *link) gather() {
	l.outMu.Lock()
	defer l.outMu.Unlock()
	l.gathering = true
	l.overdue.Reset(gatherWait)
}

func (l *link) Write(p []byte) (int, error) {
	l.outMu.Lock()
	defer l.outMu.Unlock()
	if l.gathering && len(l.gathered)+len(p) <= mostGathered {
		l.gathered = append(l.gathered, p...)
	} else if err := l.send(p); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (l *link) flush() error {
	l.outMu.Lock()
	defer l.outMu.Unlock()
	l.overdue.Stop()
	l.gathering = false
	if len(l.gathered) == 0 {
		return nil
	}
	return l.send(nil)
}

// send writes what has been gathered and then p, in one system call.
func (l *link) send(p []byte) error {
	l.sending = append(l.pieces[:0], l.gathered, p)
	l.gathered = l.gathered[:0]
	_, err := l.sending.WriteTo(l.Conn)
	return err
}

// keepAlive gives a client that is still there something to answer.
func keepAlive(connected context.Context, client ssh.Conn, every time.Duration) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-connected.Done():
			return
		case <-ticker.C:
			if !answers(client) {
				return
			}
		}
	}
}

// answers waits until the client replies or its connection ends.
func answers(client ssh.Conn) bool {
	_, _, err := client.SendRequest("keepalive@openssh.com", true, nil)
	return err == nil
}
