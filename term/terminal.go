package term

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/gdamore/tcell/v2"
	xterm "golang.org/x/term"
)

// Limits of a frame. A smaller window shows a message, and a larger one is only partly used.
const (
	MinCols = 40
	MinRows = 12
	MaxCols = 640
	MaxRows = 200
)

// ErrDumb is the refusal of a terminal that cannot move its cursor.
var ErrDumb = errors.New("this terminal cannot show pictures (TERM=dumb)")

// An Env is the environment variables that describe a terminal, such as TERM and COLORTERM.
type Env map[string]string

// LocalEnv returns the process's environment.
func LocalEnv() Env {
	env := Env{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	return env
}

// A Terminal is a stream of bytes and a window size, for one Screen to run on.
type Terminal struct {
	stream  io.ReadWriter
	tty     tcell.Tty // the same stream if it is the process's own terminal, else nil
	env     Env
	resized chan struct{}

	mu         sync.Mutex
	cols, rows int
}

// Local returns the process's own terminal, still untouched.
func Local() (*Terminal, error) {
	tty, err := tcell.NewDevTty()
	if err != nil || !xterm.IsTerminal(int(os.Stdout.Fd())) {
		return nil, errors.New("this needs a terminal to draw on")
	}
	t := Remote(tty, LocalEnv(), 0, 0)
	if t.env.dumb() {
		return nil, ErrDumb
	}
	t.tty = tty
	tty.NotifyResize(func() { notify(t.resized) })
	return t, nil
}

// Remote returns a terminal at the far end of a stream, which is already in raw mode. Only env
// describes it, never the process's environment. Run may leave one Read and one Write blocked on the
// stream, so once it has returned the caller must close the stream in a way that frees both.
func Remote(stream io.ReadWriter, env Env, cols, rows int) *Terminal {
	return &Terminal{stream: stream, env: env, resized: make(chan struct{}, 1), cols: cols, rows: rows}
}

// Resize reports a remote window's new size. Any goroutine may call it, and it never blocks.
func (t *Terminal) Resize(cols, rows int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cols, t.rows = cols, rows
	notify(t.resized)
}

// size is the part of the window that is used.
func (t *Terminal) size() (cols, rows int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.tty != nil {
		// Not the Tty's WindowSize, which makes 80x25 of an unknown size.
		t.cols, t.rows, _ = xterm.GetSize(int(os.Stdout.Fd()))
	}
	return min(cmp.Or(max(t.cols, 0), 80), MaxCols), min(cmp.Or(max(t.rows, 0), 24), MaxRows)
}

// notify leaves a token in a channel that has room for one.
func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
