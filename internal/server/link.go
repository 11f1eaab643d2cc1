package server

import (
	"context"
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"
)

// inputRate is the bytes a second read from a connection; more must wait. Being below SSH, it
// bounds floods of every kind: keys, resizes, requests and key exchanges.
const inputRate = 128 << 10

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
}

func newLink(conn net.Conn, silence time.Duration) *link {
	return &link{watched: watched{Conn: conn}, silence: silence, input: rate.NewLimiter(inputRate, inputRate)}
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
