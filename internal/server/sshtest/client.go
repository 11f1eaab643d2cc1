// Package sshtest is a player for tests: a real SSH client in front of an emulated terminal.
package sshtest

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/pires/go-proxyproto"
	"golang.org/x/crypto/ssh"
)

// Patience is long, so that a test fails for a fault and not for a busy machine.
const Patience = 90 * time.Second

// Eventually waits until a condition holds, and reports whether it did.
func Eventually(holds func() bool) bool {
	for deadline := time.Now().Add(Patience); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

// NewKey returns a fresh key.
func NewKey() ssh.Signer {
	_, private, _ := ed25519.GenerateKey(nil) // neither call can fail
	key, _ := ssh.NewSignerFromKey(private)
	return key
}

// A Visit says how to connect. The zero value is a guest with a window of 80x24.
type Visit struct {
	Name, Command string
	Keys          []ssh.Signer
	Env           map[string]string
	Cols, Rows    int
	NoTerminal    bool
	// From is the address that the client claims to connect for, in the PROXY protocol.
	From string
	// Blind has no emulator, and so no Screen. It only counts frames, which is far cheaper.
	Blind    bool
	Releases bool // the terminal claims the kitty keyboard protocol
}

// A Client is a connected player.
type Client struct {
	*ssh.Client
	Session *ssh.Session
	Banner  string

	blind  bool
	line   *line
	shown  gate
	keys   chan string
	ended  chan struct{}
	status int

	mu       sync.Mutex
	emulator *vt.Emulator
	held     []byte // a frame that has yet to end
	frames   int
}

// Connect logs in, and opens no session.
func Connect(address string, visit Visit) (*Client, error) {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	c := &Client{line: &line{Conn: conn}, blind: visit.Blind}
	if visit.From != "" {
		from := &net.TCPAddr{IP: net.ParseIP(visit.From), Port: 1}
		if _, err := proxyproto.HeaderProxyFromAddrs(1, from, from).WriteTo(conn); err != nil {
			return c, errors.Join(err, conn.Close())
		}
	}
	unasked := func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("the server asked a question")
		}
		return nil, nil
	}
	server, channels, requests, err := ssh.NewClientConn(c.line, address, &ssh.ClientConfig{
		User:            cmp.Or(visit.Name, "guest"),
		Auth:            []ssh.AuthMethod{ssh.PublicKeys(visit.Keys...), ssh.KeyboardInteractive(unasked)},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // the test's own server
		BannerCallback:  func(text string) error { c.Banner += text; return nil },
	})
	if err == nil {
		c.Client = ssh.NewClient(server, channels, requests)
	}
	return c, err
}

// Open connects and starts a session, which must be closed.
func Open(address string, visit Visit) (*Client, error) {
	c, err := Connect(address, visit)
	if err != nil {
		return nil, err
	}
	if err := c.start(visit); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Join is Open for a test, which closes the client when it ends.
func Join(t testing.TB, address string, visit Visit) *Client {
	t.Helper()
	c, err := Open(address, visit)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func (c *Client) start(visit Visit) (err error) {
	c.Session, err = c.NewSession()
	if err != nil {
		return err
	}
	cols, rows := cmp.Or(visit.Cols, 80), cmp.Or(visit.Rows, 24)
	for name, value := range visit.Env {
		err = errors.Join(err, c.Session.Setenv(name, value))
	}
	if !visit.NoTerminal {
		err = errors.Join(err, c.Session.RequestPty("xterm-256color", visit.Rows, visit.Cols, nil))
	}
	input, failure := c.Session.StdinPipe()
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	c.keys, c.ended = make(chan string, 1024), make(chan struct{})
	if c.blind {
		cols, rows = 1, 1
	}
	c.emulate(cols, rows, visit.Releases)
	var complaint strings.Builder
	c.Session.Stdout, c.Session.Stderr = screen{c}, &complaint
	if visit.Command == "" {
		err = c.Session.Shell()
	} else {
		err = c.Session.Start(visit.Command)
	}

	go func() {
		for {
			select {
			case keys := <-c.keys:
				_, _ = io.WriteString(input, keys) // a session that has ended shows in Wait
			case <-c.ended:
				return
			}
		}
	}()
	go func() {
		defer close(c.ended)
		if err := c.Session.Wait(); err != nil {
			c.status = -1
			if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
				c.status = exit.ExitStatus()
			}
		}
		_, _ = io.WriteString(screen{c}, complaint.String())
		c.Client.Close()
	}()
	return err
}

const attributes = "\x1b[?62;22c"

// emulate sets up a terminal that answers the questions that pacing needs, and no others.
func (c *Client) emulate(cols, rows int, releases bool) {
	c.emulator = vt.NewEmulator(cols, rows)
	c.emulator.SetScrollbackSize(1)
	// The emulator's own replies would block it, as nothing reads them.
	_ = c.emulator.InputPipe().(io.Closer).Close()
	reply := func(command int, answer string) {
		c.emulator.RegisterCsiHandler(command, func(ansi.Params) bool { c.Type(answer); return true })
	}
	reply('c', attributes)
	if releases {
		reply(ansi.Command('?', 0, 'u'), "\x1b[?31u")
	}
	c.emulator.SetCallbacks(vt.Callbacks{DisableMode: func(mode ansi.Mode) {
		if mode == ansi.ModeSynchronizedOutput {
			c.frames++
		}
	}})
}

type screen struct{ *Client }

func (s screen) Write(p []byte) (int, error) {
	s.shown.pass()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.blind {
		s.held = append(s.held, p...)
		ready := wholeFrames(s.held)
		_, err := s.emulator.Write(s.held[:ready])
		s.held = append(s.held[:0], s.held[ready:]...)
		return len(p), err
	}
	s.frames += bytes.Count(p, []byte(ansi.ResetModeSynchronizedOutput))
	for range bytes.Count(p, []byte("\x1b[c")) {
		s.Type(attributes)
	}
	return len(p), nil
}

// wholeFrames is how much of some output may be shown. As on a terminal with mode 2026, a test never
// sees half of a frame, however the bytes were cut up.
func wholeFrames(output []byte) int {
	begin, end := []byte(ansi.SetModeSynchronizedOutput), []byte(ansi.ResetModeSynchronizedOutput)
	if at := bytes.LastIndex(output, begin); at > bytes.LastIndex(output, end) {
		return at
	}
	if at := bytes.LastIndexByte(output, ansi.ESC); at >= 0 && bytes.HasPrefix(begin, output[at:]) {
		return at
	}
	return len(output)
}

// Type sends keys.
func (c *Client) Type(keys string) {
	select {
	case c.keys <- keys:
	case <-c.ended:
	}
}

// Hold sends keys again and again, as a keyboard repeats, until letGo or the session's end.
func (c *Client) Hold(keys string) (letGo func()) {
	held, release := context.WithCancel(context.Background())
	var repeating sync.WaitGroup
	repeating.Go(func() {
		for {
			c.Type(keys)
			select {
			case <-time.After(50 * time.Millisecond):
			case <-held.Done():
				return
			case <-c.ended:
				return
			}
		}
	})
	return func() { release(); repeating.Wait() }
}

// Resize changes the window.
func (c *Client) Resize(cols, rows int) error {
	c.mu.Lock()
	c.emulator.Resize(cols, rows)
	c.mu.Unlock()
	return c.Session.WindowChange(rows, cols)
}

// Screen is the text that the terminal shows, with spaces for its pixels.
func (c *Client) Screen() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Map(func(r rune) rune {
		if r >= '▀' && r <= '▓' {
			return ' '
		}
		return r
	}, c.emulator.String())
}

// Shows reports whether some text is on the screen.
func (c *Client) Shows(text string) bool { return strings.Contains(c.Screen(), text) }

// Click presses the mouse's left button on some text, if it is on the screen.
func (c *Client) Click(text string) {
	for row, line := range strings.Split(c.Screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			c.Type(fmt.Sprintf("\x1b[<0;%[1]d;%[2]dM\x1b[<0;%[1]d;%[2]dm", ansi.StringWidth(before)+1, row+1))
			return
		}
	}
}

// Frames is how many frames the terminal has shown.
func (c *Client) Frames() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.frames
}

// Restored reports whether the terminal is on its ordinary screen, with a cursor.
func (c *Client) Restored() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.emulator.IsAltScreen() && !c.emulator.CursorHidden()
}

// Await waits until the terminal shows some text.
func (c *Client) Await(t testing.TB, text string) {
	t.Helper()
	if !Eventually(func() bool { return c.Shows(text) }) {
		t.Fatalf("no %q on the screen:\n%s", text, c.Screen())
	}
}

// AwaitFrames waits until the terminal has shown so many more frames.
func (c *Client) AwaitFrames(t testing.TB, more int) {
	t.Helper()
	want := c.Frames() + more
	if !Eventually(func() bool { return c.Frames() >= want }) {
		t.Fatalf("frames have stopped:\n%s", c.Screen())
	}
}

// Wait waits for the session to end, and returns its status, or -1 if it was cut off.
func (c *Client) Wait(t testing.TB) int {
	t.Helper()
	select {
	case <-c.ended:
	case <-time.After(Patience):
		t.Fatalf("the session goes on:\n%s", c.Screen())
	}
	return c.status
}

// Stall stops or restarts the terminal. The SSH client goes on.
func (c *Client) Stall(stalled bool) { c.shown.set(stalled) }

// Freeze stops or restarts the link, as if its cable had been pulled.
func (c *Client) Freeze(frozen bool) { c.line.set(frozen) }

// Close hangs up without a word.
func (c *Client) Close() {
	c.line.Close()
	c.Stall(false)
	c.Freeze(false)
	if c.ended != nil {
		<-c.ended
	}
}

// A gate holds up whoever passes while it is shut.
type gate struct {
	mu   sync.Mutex
	shut chan struct{} // nil when open
}

func (g *gate) set(shut bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if shut && g.shut == nil {
		g.shut = make(chan struct{})
	} else if !shut && g.shut != nil {
		close(g.shut)
		g.shut = nil
	}
}

func (g *gate) pass() {
	g.mu.Lock()
	shut := g.shut
	g.mu.Unlock()
	if shut != nil {
		<-shut
	}
}

type line struct {
	net.Conn
	gate
}

func (l *line) Read(p []byte) (int, error)  { l.pass(); return l.Conn.Read(p) }
func (l *line) Write(p []byte) (int, error) { l.pass(); return l.Conn.Write(p) }
