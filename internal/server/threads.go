package server

import (
	"context"
	"runtime"
	"time"
)

const (
	// spareThreads keep the network, and the scheduler's spare turn, from waiting behind long frames.
	spareThreads = 2
	// They are added when turns fill busyShare of the processors, and taken away below calmShare.
	busyShare, calmShare = 0.6, 0.5
	loadPeriod           = 250 * time.Millisecond
)

// adjustThreads gives Go spare threads while the server is busy. At other times they would cost a
// tenth of every frame, since Go wakes an idle thread whenever one goroutine hands work to another.
func (s *Server) adjustThreads(ctx context.Context) {
	ticker := time.NewTicker(loadPeriod)
	defer ticker.Stop()
	defer runtime.GOMAXPROCS(s.Processors)
	var used time.Duration
	for busy, last := false, time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		total, now := s.scheduler.Totals().Used, time.Now()
		load := (total - used).Seconds() / now.Sub(last).Seconds() / float64(s.Processors)
		used, last = total, now
		switch {
		case !busy && load > busyShare:
			busy = true
			runtime.GOMAXPROCS(s.Processors + spareThreads)
		case busy && load < calmShare:
			busy = false
			runtime.GOMAXPROCS(s.Processors)
		}
	}
}
