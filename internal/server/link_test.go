package server

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"
)

// A writer that waits for the client, as one does when SSH's window is used up, never flushes.
func TestGatheredBytesArriveInOrderWithoutAFlush(t *testing.T) {
	near, far := net.Pipe()
	defer near.Close()
	pieces := []string{"short", strings.Repeat("long", mostGathered), "last"}
	go func() {
		l := newLink(near, time.Minute)
		l.gather()
		for _, piece := range pieces {
			_, _ = io.WriteString(l, piece) // a failure shows as missing bytes
		}
	}()
	want := strings.Join(pieces, "")
	got := make([]byte, len(want))
	if _, err := io.ReadFull(far, got); err != nil || string(got) != want {
		t.Errorf("the bytes differ from those written; error %v", err)
	}
}
