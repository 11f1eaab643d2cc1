//go:build unix

package cli

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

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

func (c *console) endsCleanly() {
	c.Helper()
	if err := c.cmd.Wait(); err != nil {
		c.Fatal(err)
	}
	c.await("the ordinary screen", func() bool { return !c.screen.IsAltScreen() })
}

func TestEveryWayOfLeavingSavesTheGame(t *testing.T) {
	for _, signal := range []syscall.Signal{0, syscall.SIGTERM, syscall.SIGHUP} {
		data := t.TempDir()
		c := openConsole(t, "play", "--data", data)
		c.sees("PISTOL  40")
		for fired := false; !fired; time.Sleep(100 * time.Millisecond) {
			c.press(" ")
			c.mu.Lock()
			fired = !strings.Contains(c.screen.String(), "PISTOL  40")
			c.mu.Unlock()
		}
		if signal == 0 {
			c.press("\x03")
		} else if err := c.cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		c.endsCleanly()

		c = openConsole(t, "--data", data)
		c.sees("> Continue")
		c.press("\r")
		c.sees("PISTOL  3")
	}
}

func TestPlayFollowsAFileThatIsSavedByRenaming(t *testing.T) {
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
