package term

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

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

// LocalEnv returns the process's environment. Inside tmux, COLORTERM and TERM_PROGRAM describe the terminal
// outside it, by tmux's own word.
func LocalEnv() Env {
	env := Env{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	if env["TMUX"] != "" {
		env["COLORTERM"], env["TERM_PROGRAM"] = tmuxClient(askTmux)
	}
	return env
}

// tmuxClient returns "truecolor" if tmux passes 24-bit colour on to its client, whatever the COLORTERM that
// it inherited. The name is the client's reply to XTVERSION, or else its TERM.
func tmuxClient(ask func(args ...string) string) (colorTerm, name string) {
	client, name, _ := strings.Cut(ask("display-message", "-p", "#{client_name} #{?client_termtype,#{client_termtype},#{client_termname}}"), " ")
	if strings.Contains(ask("show-messages", "-T", "-t", client), "setrgbb: (string)") {
		colorTerm = "truecolor"
	}
	return colorTerm, name
}

// askTmux returns nothing if tmux does not answer.
func askTmux(args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, "tmux", args...)
	command.WaitDelay = time.Second // tmux's server holds the pipe too
	output, _ := command.Output()
	return strings.TrimSpace(string(output))
}

// A Terminal is a stream of bytes and a window size, for one Screen to run on.
type Terminal struct {
	stream       io.ReadWriter
	readSize     int
	tty          tcell.Tty // the same stream if it is the process's own terminal, else nil
	env          Env
	sharedFolder string      // where shared memory is, if the terminal may be on this machine
	signals      []os.Signal // that end Run
	resized      chan struct{}

	mu         sync.Mutex
	cols, rows int
}

// Local returns the process's own terminal, still untouched. env is what LocalEnv returned.
func Local(env Env) (*Terminal, error) {
	tty, err := tcell.NewDevTty()
	if err != nil || !xterm.IsTerminal(int(os.Stdout.Fd())) {
		return nil, errors.New("this needs a terminal to draw on")
	}
	if env.dumb() {
		return nil, ErrDumb
	}
	t := onTty(tty, env, runtime.GOOS)
	t.sharedFolder = "/dev/shm"
	t.signals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}
	return t, nil
}

func onTty(tty tcell.Tty, env Env, system string) *Terminal {
	t := Remote(tty, env, 0, 0)
	t.tty = tty
	tty.NotifyResize(func() { notify(t.resized) })
	if system == "windows" {
		// There tcell's Read waits for a full buffer or 10 ms of silence, which a moving mouse
		// never leaves. The replies that pace frames would wait with it.
		t.readSize = 1
	}
	return t
}

// Remote returns a terminal at the far end of a stream, which is already in raw mode. Only env
// describes it, never the process's environment. Run may leave one Read and one Write blocked on the
// stream, so once it has returned the caller must close the stream in a way that frees both.
func Remote(stream io.ReadWriter, env Env, cols, rows int) *Terminal {
	t := &Terminal{stream: stream, readSize: 1024, env: env, resized: make(chan struct{}, 1), cols: 80, rows: 24}
	t.setSize(cols, rows)
	return t
}

// Resize reports a remote window's new size. Any goroutine may call it, and it never blocks.
func (t *Terminal) Resize(cols, rows int) {
	t.setSize(cols, rows)
	notify(t.resized)
}

// setSize keeps the last size in place of 0, which stands for one that is not known.
func (t *Terminal) setSize(cols, rows int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cols, t.rows = min(cmp.Or(max(cols, 0), t.cols), MaxCols), min(cmp.Or(max(rows, 0), t.rows), MaxRows)
}

// size is the part of the window that is used.
func (t *Terminal) size() (cols, rows int) {
	if t.tty != nil {
		// Not the Tty's WindowSize, which makes 80x25 of an unknown size.
		cols, rows, _ = xterm.GetSize(int(os.Stdout.Fd()))
		t.setSize(cols, rows)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.cols, t.rows
}

// notify leaves a token in a channel that has room for one.
func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
