package term

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// A Cast writes a recording in the asciicast v2 format. After a failed write it writes no more.
type Cast struct {
	w   io.Writer
	err error
}

// NewCast starts a recording of a window of the given size.
func NewCast(w io.Writer, cols, rows int) *Cast {
	_, err := fmt.Fprintf(w, `{"version": 2, "width": %d, "height": %d, "env": {"TERM": "xterm-256color"}}`+"\n", cols, rows)
	return &Cast{w, err}
}

// Output records one event of output, which must be whole UTF-8, at a time since the start.
func (c *Cast) Output(at time.Duration, data []byte) { c.event(at, 'o', string(data)) }

// Err is the first error in writing, if any.
func (c *Cast) Err() error { return c.err }

func (c *Cast) resize(at time.Duration, cols, rows int) {
	c.event(at, 'r', fmt.Sprintf("%dx%d", cols, rows))
}

func (c *Cast) event(at time.Duration, code byte, data string) {
	if c.err == nil {
		quoted, _ := json.Marshal(data) // a string cannot fail
		_, c.err = fmt.Fprintf(c.w, "[%.6f, \"%c\", %s]\n", at.Seconds(), code, quoted)
	}
}
