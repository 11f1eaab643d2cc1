package term

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// TestLocalChild is the program that TestLocalTerminalIsRestored runs.
func TestLocalChild(t *testing.T) {
	if os.Getenv("TERM_TEST_CHILD") == "" {
		t.Skip("runs only as a child process")
	}
	terminal, err := Local(LocalEnv())
	if err != nil {
		t.Fatal(err)
	}
	screen := NewScreen(terminal, Options{})
	if err := screen.Run(context.Background(), &sketch{Locker: new(sync.Mutex), screen: screen, moving: true}); err != nil {
		t.Fatal(err)
	}
	os.Exit(0) // whatever the test binary went on to print could block
}

// A child runs a Screen on a real pseudo-terminal.
type child struct {
	*exec.Cmd
	t             *testing.T
	master, slave *os.File
	before        unix.Termios
}

const childFlag = "-test.run=^TestLocalChild$"

// startChild returns once the first frame has been shown.
func startChild(t *testing.T, program string, args ...string) child {
	master, slave, err := pty.Open()
	if err != nil {
		t.Skip(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	context.AfterFunc(ctx, func() { slave.Close(); master.Close() })
	c := child{Cmd: exec.CommandContext(ctx, program, args...), t: t, master: master, slave: slave}
	c.Env = []string{"TERM_TEST_CHILD=1", "TERM=xterm", "GORACE=atexit_sleep_ms=0", "PATH=" + os.Getenv("PATH")}
	c.Stdin, c.Stdout, c.Stderr, c.SysProcAttr = slave, slave, slave, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	c.before = c.termios()
	if err := c.Start(); err != nil {
		t.Fatal(err)
	}
	c.until("hello")
	return c
}

func (c child) until(text string) {
	c.t.Helper()
	var seen []byte
	for buf := make([]byte, 1); !strings.HasSuffix(string(seen[max(len(seen)-len(text), 0):]), text); seen = append(seen, buf[0]) {
		if _, err := c.master.Read(buf); err != nil {
			c.t.Fatalf("waiting for %q: %v", text, err)
		}
	}
}

func (c child) termios() unix.Termios {
	settings, err := unix.IoctlGetTermios(int(c.slave.Fd()), unix.TCGETS)
	if err != nil {
		c.t.Fatal(err)
	}
	return *settings
}

func TestLocalTerminalIsRestored(t *testing.T) {
	for name, end := range map[string]func(child){
		"SIGTERM": func(c child) { _ = c.Process.Signal(syscall.SIGTERM); c.until(leaveAltScreen) },
		"SIGHUP":  func(c child) { _ = c.Process.Signal(syscall.SIGHUP); c.until(leaveAltScreen) },
		"Ctrl-Z, then Ctrl-C": func(c child) {
			_, _ = c.master.WriteString("\x1a")
			c.until(leaveAltScreen)
			c.until("hello") // with no shell to stop for, it carries on
			_, _ = c.master.WriteString("\x03")
			c.until(leaveAltScreen)
		},
		"SIGTERM while output is stopped": func(c child) {
			_ = unix.IoctlSetInt(int(c.slave.Fd()), unix.TCXONC, unix.TCOOFF)
			_ = c.Process.Signal(syscall.SIGTERM)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := startChild(t, os.Args[0], childFlag)
			end(c)
			if err := c.Wait(); err != nil || c.termios() != c.before {
				t.Errorf("ended with %v and settings %+v; want %+v", err, c.termios(), c.before)
			}
		})
	}
}

func TestASuspendedJobCanBeKilled(t *testing.T) {
	shell, err := exec.LookPath("bash")
	if err != nil {
		t.Skip(err)
	}
	const script = `"$0" "$1"; job=$(jobs -p); kill %1; while kill -0 $job; do sleep 0.05; done; echo gone`
	c := startChild(t, shell, "--norc", "-ic", script, os.Args[0], childFlag)
	_, _ = c.master.WriteString("\x1a")
	c.until("Stopped")
	c.until("gone")
	if err := c.Wait(); err != nil || c.termios() != c.before {
		t.Errorf("ended with %v and settings %+v; want %+v", err, c.termios(), c.before)
	}
}
