//go:build unix

package cli

import (
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"cellblock/internal/server/sshtest"
	"cellblock/internal/testfile"
)

// startServer runs the program itself, as a server.
func startServer(t testing.TB, log io.Writer, args ...string) (cmd *exec.Cmd, address string) {
	t.Helper()
	cmd = program("dumb", append([]string{"serve", "--listen", "127.0.0.1:0", "--data", t.TempDir()}, args...)...)
	cmd.Stderr = log
	printed, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return cmd, invitedTo(t, printed)
}

func TestSIGHUPReadsKeysMapsAndTheMessageAgain(t *testing.T) {
	t.Parallel()
	dir, ann, eve := t.TempDir(), wide(player("ann", "deathmatch")), player("eve", "deathmatch")
	testfile.Write(t, dir, "keys", keyLine(ann)+keyLine(eve), "motd", "Old news", "maps/duel.toml", corridor("Duel", "1>.2"))
	s := &publicServer{T: t}
	server, address := startServer(t, &s.log, "--no-bots",
		"--authorized-keys", filepath.Join(dir, "keys"), "--motd", filepath.Join(dir, "motd"), "--maps", filepath.Join(dir, "maps"))
	staying, going := sshtest.Join(t, address, ann), sshtest.Join(t, address, eve)
	staying.Await(t, "Old news")
	going.Await(t, "Place")
	reload := func(logged string, files ...string) {
		testfile.Write(t, dir, files...)
		if err := server.Process.Signal(syscall.SIGHUP); err != nil {
			t.Fatal(err)
		}
		s.log.Await(t, logged)
	}

	reload("reloaded in part.*keys:1", "keys", "half a k")
	going.Type("\t")
	going.Await(t, "Scores")

	reload("msg=reloaded\n", "keys", keyLine(ann), "motd", "Fresh news", "maps/attic.toml", corridor("Attic", "1>.2"))
	s.putOut(going, "no longer admitted")
	staying.Type("\t")
	staying.Await(t, "Scores")
	ann.Command = "deathmatch den"
	again := sshtest.Join(t, address, ann)
	again.Await(t, "Fresh news")
	again.Await(t, "Attic")
}

func TestAHostedFilesNameStaysTextAndHidesNoDefault(t *testing.T) {
	t.Parallel()
	maps := t.TempDir()
	testfile.Write(t, maps, "a\x1b[2j\u202e.toml", corridor("Duel", "1>.2"), "campaign.toml", corridor("Mine", ">.E"))
	address, _ := runServe(t, "--data", t.TempDir(), "--maps", maps)
	if help, _, _ := sshtest.Run(t, address, sshtest.Visit{Command: "help"}); !strings.Contains(help, "[2j") || strings.ContainsAny(help, "\x1b\u202e") {
		t.Errorf("help: %q", help)
	}
	c := sshtest.Join(t, address, wide(sshtest.Visit{Command: "play"}))
	c.Await(t, "HEALTH")
	c.Await(t, "Cell Block B")
}

// BenchmarkNeighbours is the frame rate of an ordinary player on a server of its own, beside each kind
// of neighbour, and how long SIGTERM then takes. It wants a quiet machine:
//
//	go test ./internal/cli -run '^$' -bench Neighbours -benchtime 20x
func BenchmarkNeighbours(b *testing.B) {
	for _, kind := range []struct {
		name             string
		loaders, windows int
	}{{"none", 0, 0}, {"16 loaders", 16, 0}, {"63 large windows", 0, 63}, {"both", 16, 63}} {
		b.Run(kind.name, func(b *testing.B) {
			server, address := startServer(b, io.Discard, "--proxy-from", "127.0.0.1")
			ordinary := joinOrdinary(b, address)
			loads := addNeighbours(b, address, kind.loaders, kind.windows)
			time.Sleep(3 * time.Second)
			before := ordinary.Frames()
			for b.Loop() {
				time.Sleep(time.Second)
			}
			b.ReportMetric(float64(ordinary.Frames()-before)/b.Elapsed().Seconds(), "fps")
			b.ReportMetric(float64(loads.Load()), "loads")
			b.ReportMetric(0, "ns/op")

			told := time.Now()
			_, _ = server.Process.Signal(syscall.SIGTERM), server.Wait()
			b.ReportMetric(time.Since(told).Seconds(), "s-to-stop")
			b.ReportMetric(float64(server.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB") // on Linux
		})
	}
}
