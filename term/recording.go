package term

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// A Recording writes output in the asciicast v2 format. After a failed write it writes no more.
type Recording struct {
	w   io.Writer
	err error
}

// NewRecording starts a recording of a window of the given size.
func NewRecording(w io.Writer, cols, rows int) *Recording {
	_, err := fmt.Fprintf(w, `{"version": 2, "width": %d, "height": %d, "env": {"TERM": "xterm-256color"}}`+"\n", cols, rows)
	return &Recording{w, err}
}

// Output records one event of output, which must be whole UTF-8, at a time since the start.
func (r *Recording) Output(at time.Duration, data []byte) { r.event(at, 'o', string(data)) }

// Err is the first error in writing, if any.
func (r *Recording) Err() error { return r.err }

func (r *Recording) resize(at time.Duration, cols, rows int) {
	r.event(at, 'r', fmt.Sprintf("%dx%d", cols, rows))
}

func (r *Recording) event(at time.Duration, code byte, data string) {
	if r.err == nil {
		quoted, _ := json.Marshal(data) // a string cannot fail
		_, r.err = fmt.Fprintf(r.w, "[%.6f, \"%c\", %s]\n", at.Seconds(), code, quoted)
	}
}

// A recording holds the pictures, and none of the questions and input modes: played back, those
// would have the viewer's terminal type into the shell.
func (s *Screen) startRecording() {
	if s.options.Record != nil {
		s.recording = NewRecording(s.options.Record, s.frame.Cols, s.frame.Rows)
		s.record(s.started, []byte(takeScreen))
	}
}

func (s *Screen) record(now time.Time, output []byte) {
	if s.recording != nil && len(output) > 0 {
		s.recording.Output(now.Sub(s.started), output)
	}
}

func (s *Screen) stopRecording() error {
	s.record(time.Now(), []byte(clearScreen+wrapOn+showCursor+leaveAltScreen))
	if s.recording != nil && s.recording.Err() != nil {
		return fmt.Errorf("recording: %w", s.recording.Err())
	}
	return nil
}
