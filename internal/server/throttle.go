package server

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"cellblock/internal/share"
	"cellblock/term"
	"cellblock/term/paint"
)

const (
	// A painter searches less for a while after its player has waited this long for a turn.
	hurryWait, hurryFor = 4 * time.Millisecond, 5 * time.Second
	// busyCells is the cells a second for each processor at which every painter does so.
	busyCells = 1_000_000

	// payloadShare is the part of an uplink that SSH, TCP and IP leave for pictures.
	payloadShare = 0.9
	dividePeriod = 250 * time.Millisecond
	// leastBandwidth keeps a picture of some kind moving, however small the share.
	leastBandwidth = 50 * term.Kbit
)

// A throttle holds one player's screen to their share of the server. It is a term.Throttle.
type throttle struct {
	*share.Worker
	server     *Server
	hurryUntil time.Time

	sent    atomic.Int64 // bytes since the uplink was last divided
	allowed atomic.Int64 // bits a second; 0 for no limit
}

// Limits implements term.Throttle.
func (t *throttle) Limits() (term.Bandwidth, paint.Effort) {
	s, now, effort := t.server, time.Now(), paint.FullEffort
	if t.Waited() > hurryWait {
		t.hurryUntil = now.Add(hurryFor)
	}
	if now.Before(t.hurryUntil) || s.cells.Load()*int64(s.FPS) > int64(busyCells*s.Processors) {
		effort = paint.LowEffort
	}
	return term.Bandwidth(t.allowed.Load()), effort
}

// metered counts what is written to a player, and sends each write in one piece.
type metered struct {
	io.ReadWriter
	throttle *throttle
	link     *link
}

func (m metered) Write(p []byte) (int, error) {
	m.link.gather()
	n, err := m.ReadWriter.Write(p)
	err = errors.Join(err, m.link.flush())
	m.throttle.sent.Add(int64(n))
	m.throttle.server.sent.Add(int64(n))
	return n, err
}

// divideUplink shares the uplink out again and again, by what each player has used of their part.
func (s *Server) divideUplink(ctx context.Context) {
	link := float64(s.Uplink) * payloadShare
	most := link
	if s.Bandwidth > 0 {
		most = float64(s.Bandwidth)
	}
	ticker := time.NewTicker(dividePeriod)
	defer ticker.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		players, seconds := s.gate.playing(), time.Since(last).Seconds()
		last = time.Now()
		flows := make([]share.Flow, len(players))
		for i, p := range players {
			flows[i] = share.Flow{Address: p.player.Address, Used: 8 * float64(p.throttle.sent.Swap(0)) / seconds, Allowed: float64(p.throttle.allowed.Load())}
		}
		share.Divide(link, most, flows)
		for i, p := range players {
			p.throttle.allowed.Store(int64(max(flows[i].Allowed, float64(leastBandwidth))))
		}
	}
}

// firstShare is what a newcomer is allowed until the uplink is next divided.
func (s *Server) firstShare() term.Bandwidth {
	return s.Uplink * payloadShare / term.Bandwidth(len(s.gate.playing())+1)
}
