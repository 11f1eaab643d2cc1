package server

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	// Lines that a log takes: at once, and then each second.
	logBurst, logRate = 300, 10
	// logBacklog is the bytes that may wait for a slow reader.
	logBacklog = 256 << 10
)

// LevelChat is that of what players say. It has an allowance of its own, and is written as INFO.
const LevelChat = slog.LevelInfo + 1

// A Log is a structured log that visitors cannot flood, and that never waits for its reader. Each
// level has its own allowance, so that a crowd at the door hides no error. A line that follows a gap
// says how many were left out.
type Log struct {
	*slog.Logger
	queue      logQueue
	allowances map[slog.Level]*rate.Limiter
	gap        atomic.Int64 // lines left out since the last one
	omitted    atomic.Int64 // and in all
}

// NewLog returns a log that writes to w.
func NewLog(w io.Writer) *Log {
	l := &Log{queue: logQueue{out: w}, allowances: map[slog.Level]*rate.Limiter{}}
	for _, level := range []slog.Level{slog.LevelInfo, LevelChat, slog.LevelWarn, slog.LevelError} {
		l.allowances[level] = rate.NewLimiter(logRate, logBurst)
	}
	l.Logger = slog.New(boundedLog{slog.NewTextHandler(&l.queue, nil), l})
	return l
}

// Omitted is how many lines have been left out.
func (l *Log) Omitted() int64 { return l.omitted.Load() }

// Flush gives the reader some time to take the lines so far.
func (l *Log) Flush(patience time.Duration) {
	l.queue.mu.Lock()
	drained := l.queue.drained
	l.queue.mu.Unlock()
	if drained != nil {
		select {
		case <-drained:
		case <-time.After(patience):
		}
	}
}

type boundedLog struct {
	slog.Handler
	log *Log
}

func (b boundedLog) Handle(ctx context.Context, record slog.Record) error {
	l := b.log
	if l.queue.full() || !l.allowances[record.Level].AllowN(record.Time, 1) {
		l.gap.Add(1)
		l.omitted.Add(1)
		return nil
	}
	if gap := l.gap.Swap(0); gap > 0 {
		record.AddAttrs(slog.Int64("omitted", gap))
	}
	if record.Level == LevelChat {
		record.Level = slog.LevelInfo
	}
	return b.Handler.Handle(ctx, record)
}

func (b boundedLog) WithAttrs(attributes []slog.Attr) slog.Handler {
	return boundedLog{b.Handler.WithAttrs(attributes), b.log}
}

func (b boundedLog) WithGroup(name string) slog.Handler {
	return boundedLog{b.Handler.WithGroup(name), b.log}
}

// A logQueue takes lines at once, and writes them from a goroutine that lasts while there are any.
type logQueue struct {
	out io.Writer

	mu      sync.Mutex
	lines   [][]byte
	size    int           // of lines, in bytes
	drained chan struct{} // closed when the goroutine ends; nil if there is none
}

func (q *logQueue) full() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.size >= logBacklog
}

func (q *logQueue) Write(line []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.lines, q.size = append(q.lines, bytes.Clone(line)), q.size+len(line)
	if q.drained == nil {
		q.drained = make(chan struct{})
		go func() {
			for line := q.next(); line != nil; line = q.next() {
				_, _ = q.out.Write(line) // there is nowhere to report a log that fails
			}
		}()
	}
	return len(line), nil
}

func (q *logQueue) next() []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.lines) == 0 {
		close(q.drained)
		q.lines, q.drained = nil, nil
		return nil
	}
	line := q.lines[0]
	q.lines, q.size = q.lines[1:], q.size-len(line)
	return line
}
