package sshtest

import (
	"regexp"
	"strings"
	"sync"
	"testing"
)

// A Log keeps what a server writes. It is safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Await waits until the log matches a regular expression, and returns the match and its groups.
func (l *Log) Await(t testing.TB, pattern string) (match []string) {
	t.Helper()
	expression := regexp.MustCompile(pattern)
	if !Eventually(func() bool { match = expression.FindStringSubmatch(l.String()); return match != nil }) {
		t.Fatalf("no %s in the log:\n%s", pattern, l)
	}
	return match
}
