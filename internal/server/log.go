package server

import (
	"context"
	"io"
	"log/slog"
	"sync/atomic"

	"golang.org/x/time/rate"
)

// Lines that a log takes: at once, and then each second.
const logBurst, logRate = 300, 10

// NewLog returns a structured log that visitors cannot flood. Each level has its own allowance, so
// that a crowd at the door hides no error. A line that follows a gap says how many were left out.
func NewLog(w io.Writer) *slog.Logger {
	allowances := map[slog.Level]*allowance{}
	for _, level := range []slog.Level{slog.LevelInfo, slog.LevelWarn, slog.LevelError} {
		allowances[level] = &allowance{limit: rate.NewLimiter(logRate, logBurst)}
	}
	return slog.New(boundedLog{slog.NewTextHandler(w, nil), allowances})
}

type allowance struct {
	limit   *rate.Limiter
	omitted atomic.Int64
}

type boundedLog struct {
	slog.Handler
	allowances map[slog.Level]*allowance
}

func (b boundedLog) Handle(ctx context.Context, record slog.Record) error {
	a := b.allowances[record.Level]
	if !a.limit.AllowN(record.Time, 1) {
		a.omitted.Add(1)
		return nil
	}
	if omitted := a.omitted.Swap(0); omitted > 0 {
		record.AddAttrs(slog.Int64("omitted", omitted))
	}
	return b.Handler.Handle(ctx, record)
}

func (b boundedLog) WithAttrs(attributes []slog.Attr) slog.Handler {
	return boundedLog{b.Handler.WithAttrs(attributes), b.allowances}
}

func (b boundedLog) WithGroup(name string) slog.Handler {
	return boundedLog{b.Handler.WithGroup(name), b.allowances}
}
