package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"cellblock/internal/server"
	"cellblock/internal/server/sshtest"
	"cellblock/internal/testfile"
	"cellblock/term"
	"cellblock/term/paint"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// mirror is an app that shows what the server knows of its player, and never rests.
type mirror struct {
	player server.Player
	screen *term.Screen
	frames int
	typed  rune
}

func (m *mirror) Handle(e term.Event) {
	if m.typed = e.Text; e.Text == '!' {
		panic("the app's own fault")
	}
}

func (m *mirror) Draw(f *paint.Frame, _ time.Time) bool {
	m.frames++
	allowed, _ := m.player.Options.Throttle.Limits()
	f.Fill(f.Bounds(), paint.Cell{Glyph: ' '})
	if m.player.Command == "noise" {
		for y := range f.Rows {
			for x := range f.Cols {
				f.Set(x, y, paint.Cell{Fg: paint.Color(rand.IntN(1 << 24)), Bg: paint.Color(rand.IntN(1 << 24))})
			}
		}
	}
	for y, line := range []string{
		fmt.Sprintf("key [%s]", m.player.Identity),
		fmt.Sprintf("%s asks [%s]", m.player.Name, m.player.Command),
		fmt.Sprintf("window %dx%d, %v, %v", f.Cols, f.Rows, m.screen.Mode().Color, m.screen.Mode().Glyphs),
		fmt.Sprintf("from %s, allowed %.0fkbit", m.player.Address, float64(allowed/term.Kbit)),
		fmt.Sprintf("typed [%c] frame %d", m.typed, m.frames),
	} {
		f.Text(0, y, line, 0xffffff, 0)
	}
	return true
}

type host struct {
	address string
	playing atomic.Int32
	stop    func()

	log sshtest.Log
}

func (h *host) handle(ctx context.Context, p server.Player) error {
	switch p.Command {
	case "refuse":
		return errors.New("not \x1b[5mtoday")
	case "panic":
		panic("the handler's own fault")
	case "supersede":
		p.Supersede(ctx)
		return fmt.Errorf("%d others", h.playing.Load())
	}
	h.playing.Add(1)
	defer h.playing.Add(-1)
	screen := term.NewScreen(p.Terminal, p.Options)
	return screen.Run(ctx, &mirror{player: p, screen: screen})
}

func (h *host) awaitPlaying(t *testing.T, want int32) {
	t.Helper()
	if !sshtest.Eventually(func() bool { return h.playing.Load() == want }) {
		t.Fatalf("%d are playing, want %d", h.playing.Load(), want)
	}
}

func listedIn(path string) func(string) bool {
	return func(identity string) bool {
		keys, _ := server.AuthorizedKeys(path)
		return slices.Contains(keys, identity)
	}
}

func serve(t *testing.T, adjust func(*server.Config)) *host {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	h := &host{address: listener.Addr().String()}
	log := server.NewLog(&h.log)
	config := server.Config{HostKey: sshtest.NewKey(), Limits: server.DefaultLimits(2), Handler: h.handle, Log: log.Logger}
	if adjust != nil {
		adjust(&config)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { server.New(config).Serve(ctx, listener) })
	h.stop = func() { cancel(); running.Wait(); log.Flush(sshtest.Patience) }
	t.Cleanup(h.stop)
	return h
}

func (h *host) play(t *testing.T, visit sshtest.Visit) *sshtest.Client {
	t.Helper()
	c := sshtest.Join(t, h.address, visit)
	c.Await(t, "frame")
	return c
}

func refused(t *testing.T, c *sshtest.Client, why string) {
	t.Helper()
	if status := c.Wait(t); status != 1 || !strings.Contains(c.Screen(), why) || !c.Restored() {
		t.Errorf("status %d, restored %v, want %q in:\n%s", status, c.Restored(), why, c.Screen())
	}
}

func TestAPlayerIsKnownByKeyAndAGuestIsLetIn(t *testing.T) {
	h, key := serve(t, nil), sshtest.NewKey()
	ann := h.play(t, sshtest.Visit{Name: "ann", Keys: []ssh.Signer{key}, Command: "play yard"})
	ann.Await(t, "key ["+ssh.FingerprintSHA256(key.PublicKey())+"]")
	ann.Await(t, "ann asks [play yard]")
	ann.Type("w")
	ann.Await(t, "typed [w]")
	if err := ann.Resize(100, 30); err != nil {
		t.Fatal(err)
	}
	ann.Await(t, "window 100x30")
	ann.Type("\x03")
	if status := ann.Wait(t); status != 0 || !ann.Restored() {
		t.Errorf("quit with status %d, restored %v", status, ann.Restored())
	}
	h.play(t, sshtest.Visit{}).Await(t, "key []")
}

// borrowed shows somebody's public key, and cannot sign for it.
type borrowed struct {
	ssh.Signer
	shown ssh.PublicKey
}

func (b borrowed) PublicKey() ssh.PublicKey { return b.shown }

func TestAKeyThatIsNotProvedIsNoIdentity(t *testing.T) {
	c, err := sshtest.Open(serve(t, nil).address, sshtest.Visit{Keys: []ssh.Signer{borrowed{sshtest.NewKey(), sshtest.NewKey().PublicKey()}}})
	if err == nil { // to be turned away is as good as to be a guest
		defer c.Close()
		c.Await(t, "key []")
	}
}

func TestAPrivateServerAdmitsOnlyListedKeys(t *testing.T) {
	friend, stranger := sshtest.NewKey(), sshtest.NewKey()
	path := filepath.Join(t.TempDir(), "keys")
	list := func(key ssh.Signer) {
		testfile.Write(t, "", path, string(ssh.MarshalAuthorizedKey(key.PublicKey())))
	}
	h := serve(t, func(c *server.Config) { c.Admits = listedIn(path) })
	shutOut := func(keys ...ssh.Signer) {
		t.Helper()
		if c, err := sshtest.Connect(h.address, sshtest.Visit{Keys: keys}); err == nil || !strings.Contains(c.Banner, "private") {
			t.Fatalf("connected with %v and the words %q", err, c.Banner)
		}
	}
	list(friend)
	h.play(t, sshtest.Visit{Keys: []ssh.Signer{stranger, friend}}).Await(t, ssh.FingerprintSHA256(friend.PublicKey()))
	shutOut()
	shutOut(stranger)
	list(stranger)
	h.play(t, sshtest.Visit{Keys: []ssh.Signer{stranger}})
	os.Remove(path)
	shutOut(stranger)
}

func TestEachPlayersTerminalIsTheirOwn(t *testing.T) {
	for name, value := range map[string]string{"TERM": "dumb", "LANG": "C", "LC_ALL": "C", "NO_COLOR": "1"} {
		t.Setenv(name, value)
	}
	h := serve(t, nil)
	h.play(t, sshtest.Visit{Env: map[string]string{"COLORTERM": "truecolor"}}).Await(t, "24bit, half")
	h.play(t, sshtest.Visit{}).Await(t, "256, half")
	h.play(t, sshtest.Visit{Env: map[string]string{"NO_COLOR": "1"}}).Await(t, "none")
}

func TestRefusalsAreOneLineAndAStatus(t *testing.T) {
	h := serve(t, func(c *server.Config) { c.Players = 1 })
	refused(t, sshtest.Join(t, h.address, sshtest.Visit{NoTerminal: true}), "ssh -t")
	refused(t, sshtest.Join(t, h.address, sshtest.Visit{Command: "refuse"}), "cellblock: not [5mtoday")
	first := h.play(t, sshtest.Visit{})
	refused(t, sshtest.Join(t, h.address, sshtest.Visit{}), "full")
	first.Type("\x03")
	first.Wait(t)
	h.play(t, sshtest.Visit{})
}

func TestOneAddressHasALimitButLoopbackHasNone(t *testing.T) {
	home := serve(t, func(c *server.Config) { c.PerAddress = 1 })
	away := serve(t, func(c *server.Config) { behindProxy(c); c.PerAddress = 2 })
	for range 2 {
		home.play(t, sshtest.Visit{})
		away.play(t, sshtest.Visit{From: "192.0.2.1"})
	}
	refused(t, sshtest.Join(t, away.address, sshtest.Visit{From: "192.0.2.1"}), "too many connections from your address")
	away.play(t, sshtest.Visit{From: "192.0.2.2"})
}

func TestAnAddressHasAShareOfMemoryForItsWindows(t *testing.T) {
	h := serve(t, func(c *server.Config) { behindProxy(c); c.PerAddress, c.FPS = 4, 5 })
	large := sshtest.Visit{From: "192.0.2.1", Cols: 400, Rows: 120}
	first := h.play(t, large)
	h.play(t, large).Await(t, "window 400x120")
	if err := first.Resize(100, 30); err != nil {
		t.Fatal(err)
	}
	first.Await(t, "window 100x30")
	third := h.play(t, large)
	third.Await(t, "window 80x24")
	h.play(t, sshtest.Visit{From: large.From, Cols: 400}).Await(t, "window 80x24") // its rows are unknown
	large.From = "192.0.2.2"
	h.play(t, large).Await(t, "window 400x120")

	first.Close()
	if !sshtest.Eventually(func() bool { return third.Resize(200, 60) == nil && third.Shows("window 200x60") }) {
		t.Errorf("memory that was freed is not given out again:\n%s", third.Screen())
	}
}

func TestThereIsNothingButTheGame(t *testing.T) {
	h := serve(t, nil)
	c, err := sshtest.Connect(h.address, sshtest.Visit{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	session, err := c.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	_, forward := c.Dial("tcp", h.address)
	_, reverse := c.Listen("tcp", "127.0.0.1:0")
	_, second := c.NewSession()
	for what, err := range map[string]error{"forwarding": forward, "reverse forwarding": reverse, "a second session": second, "sftp": session.RequestSubsystem("sftp")} {
		if err == nil {
			t.Errorf("%s was granted", what)
		}
	}
}

func TestThoseWhoDoNothingAreLetGo(t *testing.T) {
	t.Parallel()
	t.Run("no handshake", func(t *testing.T) {
		t.Parallel()
		conn, err := net.Dial("tcp", serve(t, func(c *server.Config) { c.Handshake = 100 * time.Millisecond }).address)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.SetDeadline(time.Now().Add(sshtest.Patience))
		if _, err := io.ReadAll(conn); err != nil {
			t.Error(err)
		}
	})
	t.Run("no keys", func(t *testing.T) {
		t.Parallel()
		h := serve(t, func(c *server.Config) { c.Idle = 300 * time.Millisecond })
		refused(t, sshtest.Join(t, h.address, sshtest.Visit{}), "pressed no key")
	})
	t.Run("no answers", func(t *testing.T) {
		t.Parallel()
		h := serve(t, func(c *server.Config) { c.Silence = 3 * time.Second })
		stalled, vanished := h.play(t, sshtest.Visit{}), h.play(t, sshtest.Visit{})
		stalled.Stall(true)
		stalled.Type("w")
		time.Sleep(200 * time.Millisecond) // so that it has been silent for longer
		vanished.Freeze(true)
		h.awaitPlaying(t, 1)
		stalled.Stall(false)
		stalled.AwaitFrames(t, 10)
	})
}

func TestComingBackEndsOnlyADeadConnection(t *testing.T) {
	t.Parallel()
	h, visit := serve(t, nil), sshtest.Visit{Keys: []ssh.Signer{sshtest.NewKey()}}
	alive := h.play(t, visit)
	h.play(t, visit).Freeze(true)
	h.play(t, sshtest.Visit{}).Freeze(true)
	visit.Command = "supersede"
	back := sshtest.Join(t, h.address, visit)
	back.Await(t, "Checking your other connection")
	refused(t, back, "2 others")
	alive.AwaitFrames(t, 3)
}

func TestNoPlayerHarmsAnother(t *testing.T) {
	t.Parallel()
	h := serve(t, nil)
	bystander := h.play(t, sshtest.Visit{})
	for name, misbehave := range map[string]func(*testing.T, *sshtest.Client){
		"stalls":   func(_ *testing.T, c *sshtest.Client) { c.Stall(true) },
		"vanishes": func(_ *testing.T, c *sshtest.Client) { c.Freeze(true) },
		"floods":   func(_ *testing.T, c *sshtest.Client) { c.Type(strings.Repeat("wasd", 1<<18)) },
		"never ends a sequence": func(_ *testing.T, c *sshtest.Client) {
			c.Type("\x1b[" + strings.Repeat("1;", 1<<15) + "\x1b]" + strings.Repeat("x", 1<<16))
		},
		"resizes": func(t *testing.T, c *sshtest.Client) {
			for i := range 1000 {
				if err := c.Session.WindowChange(1<<(i%32), 1<<(i%31)); err != nil {
					t.Fatal(err)
				}
			}
			if err := c.Session.WindowChange(1<<31-1, 1<<31-1); err != nil {
				t.Fatal(err)
			}
			c.Await(t, "400x120")
		},
		"panics": func(t *testing.T, c *sshtest.Client) {
			c.Type("!")
			refused(t, c, "your game has failed")
			refused(t, sshtest.Join(t, h.address, sshtest.Visit{Command: "panic"}), "your game has failed")
			h.log.Await(t, "(?s)app's own fault.*handler's own fault")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := h.play(t, sshtest.Visit{Rows: 120})
			misbehave(t, c)
			bystander.AwaitFrames(t, 10)
			c.Close()
			h.awaitPlaying(t, 1)
		})
	}
}

func TestStoppingTellsThePlayers(t *testing.T) {
	h := serve(t, func(c *server.Config) { c.StopWait = sshtest.Patience })
	c := h.play(t, sshtest.Visit{})
	h.stop()
	refused(t, c, "shutting down")
}

func TestStoppingWaitsForNobody(t *testing.T) {
	t.Parallel()
	h := serve(t, nil)
	h.play(t, sshtest.Visit{}).Stall(true)
	h.play(t, sshtest.Visit{}).Freeze(true)
	h.stop()
	if h.playing.Load() != 0 {
		t.Error("Serve returned before its handlers")
	}
}

func TestTheLogIsBoundedAndStaysText(t *testing.T) {
	h := serve(t, nil)
	h.play(t, sshtest.Visit{Name: "a\x1b[2J\nb" + strings.Repeat("c", 10_000), Command: "\u202e\r\n"})
	h.log.Await(t, "joined")
	if log := h.log.String(); strings.Count(log, "\n") != strings.Count(log, "time=") || len(log) > 1000 || strings.ContainsAny(log, "\x1b\r\u202e") {
		t.Errorf("log %q", log)
	}

	var flooded strings.Builder
	bounded := server.NewLog(&flooded)
	log := bounded.With("address", "here")
	for range 20_000 {
		log.Info("knock")
	}
	log.Error("fire")
	bounded.Flush(sshtest.Patience)
	if lines := strings.Count(flooded.String(), "\n"); lines > 1000 || !strings.Contains(flooded.String(), "fire") {
		t.Errorf("%d lines, and the error must be among them", lines)
	}
}

func TestOpenSSHIsNotAskedForAPassword(t *testing.T) {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("no ssh client")
	}
	keyFile := filepath.Join(t.TempDir(), "key")
	key, err := server.HostKey(keyFile)
	if err != nil {
		t.Fatal(err)
	}
	h := serve(t, nil)
	_, port, _ := net.SplitHostPort(h.address)
	ctx, cancel := context.WithTimeout(t.Context(), sshtest.Patience)
	defer cancel()
	for identity, option := range map[string]string{`key=""`: "PubkeyAuthentication=no", ssh.FingerprintSHA256(key.PublicKey()): "IdentityFile=" + keyFile} {
		said, err := exec.CommandContext(ctx, "ssh", "-F", os.DevNull, "-tt", "-p", port, "-o", option, "-o", "IdentitiesOnly=yes",
			"-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile="+os.DevNull, "127.0.0.1", "refuse").CombinedOutput()
		exit, _ := errors.AsType[*exec.ExitError](err)
		if exit == nil || exit.ExitCode() != 1 || !strings.Contains(string(said), "today") {
			t.Errorf("with %s: %v\n%s", option, err, said)
		}
		h.log.Await(t, regexp.QuoteMeta(identity))
	}
}
