package host

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"cellblock/internal/server"
)

// metrics hold no names and no addresses.
func (h *Host) metrics(s *server.Server) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	gauge := func(name, help string, value func() float64) {
		registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Namespace: "cellblock", Name: name, Help: help}, value))
	}
	counter := func(name, help string, value func() float64) {
		registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Namespace: "cellblock", Name: name + "_total", Help: help}, value))
	}
	gauge("players", "Players connected, watchers too.", func() float64 { return float64(h.Players()) })
	gauge("connections", "Open connections.", func() float64 { return float64(s.Stats().Connections) })
	gauge("rooms", "Open rooms, unlisted ones too.", func() float64 { return float64(len(h.lobby.AllRooms())) })
	gauge("store_keys", "Keys that have a profile.", func() float64 { return float64(h.store.Usage().Players) })
	gauge("store_bytes", "Bytes of the store in use.", func() float64 { return float64(h.store.Usage().Bytes) })
	counter("refused", "Visitors turned away for a limit or a key.", func() float64 { return float64(s.Stats().Refused) })
	counter("sent_bytes", "Bytes sent to players' terminals.", func() float64 { return float64(s.Stats().SentBytes) })
	counter("work_seconds", "Time spent on frames, ticks and loading.", func() float64 { return s.Stats().Used.Seconds() })
	counter("wait_seconds", "Time that such work has waited for a processor.", func() float64 { return s.Stats().Waited.Seconds() })
	counter("ticks", "Ticks run in rooms.", func() float64 { return float64(h.lobby.Timing().Ticks) })
	counter("late_ticks", "Ticks run over 50 ms late.", func() float64 { return float64(h.lobby.Timing().Late) })
	counter("lost_ticks", "Ticks never run.", func() float64 { return float64(h.lobby.Timing().Lost) })
	counter("log_omitted_lines", "Lines left out of the log.", func() float64 { return float64(h.log.Omitted()) })
	return registry
}

// health fails while games cannot be saved.
func (h *Host) health(w http.ResponseWriter, _ *http.Request) {
	if h.store.Err() != nil {
		http.Error(w, "not saving", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// ServeMetrics serves /metrics and /healthz until stop is called.
func (h *Host) ServeMetrics(listener net.Listener, s *server.Server) (stop func()) {
	const patience = 10 * time.Second
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(h.metrics(s), promhttp.HandlerOpts{MaxRequestsInFlight: 2}))
	routes.HandleFunc("GET /healthz", h.health)
	web := &http.Server{
		Handler: routes, ReadTimeout: patience, WriteTimeout: patience,
		ErrorLog: slog.NewLogLogger(h.log.Handler(), slog.LevelWarn),
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = web.Serve(listener) // it logs what passes, and otherwise ends only by Close
	}()
	return func() {
		web.Close()
		<-stopped
	}
}
