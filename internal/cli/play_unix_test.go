//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"go.etcd.io/bbolt"

	"cellblock/internal/profile"
	"cellblock/internal/server/sshtest"
)

// TestAsTheProgram is the game's main function, when a test runs this binary again.
func TestAsTheProgram(t *testing.T) {
	args, asked := os.LookupEnv("CELLBLOCK_TEST_ARGS")
	if !asked {
		t.Skip("only for other tests to run")
	}
	os.Exit(Main(strings.Split(args, "\n"), os.Stdout, os.Stderr))
}

func program(term string, args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^TestAsTheProgram$")
	cmd.Env = []string{"TERM=" + term, "LANG=C.UTF-8", "CELLBLOCK_TEST_ARGS=" + strings.Join(args, "\n")}
	return cmd
}

// A console is the game on a pseudo-terminal, seen through an emulator.
type console struct {
	*testing.T
	cmd    *exec.Cmd
	keys   *os.File
	mu     sync.Mutex
	screen *vt.Emulator
}

func openConsole(t *testing.T, args ...string) *console {
	c := &console{T: t, cmd: program("xterm-256color", args...), screen: vt.NewEmulator(80, 24)}
	var err error
	if c.keys, err = pty.StartWithSize(c.cmd, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		t.Fatal(err)
	}
	var copying sync.WaitGroup
	copying.Go(func() {
		replies := make([]byte, 256)
		for n, err := c.screen.Read(replies); err == nil; n, err = c.screen.Read(replies) {
			_, _ = c.keys.Write(replies[:n])
		}
	})
	copying.Go(func() {
		_, _ = io.Copy(c, c.keys)
		c.screen.InputPipe().(io.Closer).Close()
	})
	t.Cleanup(func() {
		_, _ = c.cmd.Process.Kill(), c.cmd.Wait()
		copying.Wait()
		c.keys.Close()
	})
	return c
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.screen.Write(p)
}

func (c *console) await(what string, holds func() bool) {
	c.Helper()
	if !sshtest.Eventually(func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return holds()
	}) {
		c.Fatalf("never saw %s", what)
	}
}

func (c *console) sees(text string) {
	c.Helper()
	c.await(text, func() bool { return strings.Contains(c.screen.String(), text) })
}

func (c *console) press(keys string) {
	if _, err := c.keys.WriteString(keys); err != nil {
		c.Fatal(err)
	}
}

// ends waits for the program to end, and says how it did.
func ends(cmd *exec.Cmd) error {
	defer time.AfterFunc(sshtest.Patience, func() { _ = cmd.Process.Kill() }).Stop()
	return cmd.Wait()
}

// The signal comes twice, as when a window is closed on a shell or Ctrl-C is pressed impatiently.
func TestEveryWayOfLeavingSavesTheGame(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			data := t.TempDir()
			c := openConsole(t, "play", "--data", data)
			c.sees("HEALTH")
			saved := func(kind profile.Kind) bool {
				saves := profile.Open(data).Profile(profile.Local).Saves()
				return len(saves) > 0 && saves[0].Kind == kind
			}
			c.press("\x1b[15~") // F5
			c.await("the quick save", func() bool { return saved(profile.Manual) })
			c.press("f")
			c.press("m") // its frame shows that the key before has been taken
			c.await("the next frame", func() bool { return strings.Contains(c.screen.String(), "zoom") })
			// With the store held, the game is still saving when the second signal comes.
			held, err := bbolt.Open(filepath.Join(data, "cellblock.db"), 0o600, nil)
			if err != nil {
				t.Fatal(err)
			}
			if signal == syscall.SIGINT {
				c.press(interrupt)
			} else {
				_ = c.cmd.Process.Signal(signal)
			}
			c.await("the ordinary screen", func() bool { return !c.screen.IsAltScreen() })
			time.Sleep(100 * time.Millisecond)
			if err := errors.Join(c.cmd.Process.Signal(signal), held.Close(), ends(c.cmd)); err != nil {
				t.Fatal(err)
			}
			if !saved(profile.Leaving) {
				t.Error("the game was not saved on the spot")
			}
		})
	}
}

func TestContinueResumesOnTheSpot(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	c := openConsole(t, "play", "--data", data)
	c.sees("PISTOL  40")
	c.await("a shot", func() bool {
		c.press(" ")
		return strings.Contains(c.screen.String(), "PISTOL  3")
	})
	c.press(interrupt)
	if err := ends(c.cmd); err != nil {
		t.Fatal(err)
	}
	c = openConsole(t, "--data", data)
	c.sees("> Continue")
	c.press("\r")
	c.await("less ammunition", func() bool { return regexp.MustCompile(`PISTOL  [1-3]\d`).MatchString(c.screen.String()) })
}

// Ctrl-C on "cellblock serve 2>&1 | tee log" ends the log's reader too.
func TestTheServerOutlivesTheReaderOfItsLog(t *testing.T) {
	t.Parallel()
	cmd := program("dumb", "serve", "--listen", "127.0.0.1:0", "--data", t.TempDir())
	printed, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	address := invitedTo(t, printed)
	if status := sshtest.Join(t, address, sshtest.Visit{Command: "nonsense"}).Wait(t); status != 1 {
		t.Errorf("a visitor left with status %d", status)
	}
	if err := errors.Join(cmd.Process.Signal(syscall.SIGTERM), ends(cmd)); err != nil {
		t.Error(err)
	}
}

func TestPlayFollowsAFileThatIsSavedByRenaming(t *testing.T) {
	t.Parallel()
	named := func(name string) string { return "version = 1\nname = '" + name + "'\ngrid = '>..'\n" }
	path := scratchFile(t, "mine.toml", named("Before"))
	save := func(text string) {
		if err := errors.Join(os.WriteFile(path+"~", []byte(text), 0o600), os.Rename(path+"~", path)); err != nil {
			t.Fatal(err)
		}
	}
	c := openConsole(t, "play", path, "--data", t.TempDir())
	c.sees("Before")
	save(named("Between") + "colour = 1\n")
	c.sees("colour")
	save(named("After"))
	c.press("m")
	c.sees("After")
}

func TestWithoutATerminalThereIsOneSentence(t *testing.T) {
	cmd := program("xterm", "play", "--data", t.TempDir())
	output, _ := cmd.CombinedOutput()
	if text := string(output); cmd.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 || !strings.Contains(text, "terminal") {
		t.Errorf("status %d, output %q", cmd.ProcessState.ExitCode(), text)
	}
}
