package term

import (
	"fmt"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
)

// NeutralEnv is the process environment under which tcell treats every terminal as it is told to.
// tcell reads these variables from the process and from nowhere else, so a program sets them once,
// after LocalEnv and before its first Screen or TcellPainter. Otherwise, say, a server's NO_COLOR or
// locale would reach its players.
func NeutralEnv() Env {
	return Env{"NO_COLOR": "", "TCELL_TRUECOLOR": "", "TCELL_ALTSCREEN": "", "LINES": "", "COLUMNS": "", "LC_ALL": "C.UTF-8"}
}

// newTerminfo describes a terminal to tcell, as xterm has it. tcell changes the entry that it is
// given and would run infocmp to look one up, so each screen has its own copy of this one.
//
// XTermLike stays off: with it tcell turns on keyboard protocols that a player could not refuse.
// Given a Mouse, tcell also turns on focus reports and bracketed paste when asked to.
func newTerminfo(extensions bool) *terminfo.Terminfo {
	entry := &terminfo.Terminfo{
		Name: "ansi", Colors: 256,
		EnterCA: enterAltScreen, ExitCA: leaveAltScreen, HideCursor: hideCursor, ShowCursor: showCursor,
		DisableAutoMargin: wrapOff, EnableAutoMargin: wrapOn,
		Clear: "\x1b[H\x1b[2J", AttrOff: "\x1b(B\x1b[m", Reverse: "\x1b[7m",
		SetCursor:  "\x1b[%i%p1%d;%p2%dH",
		SetFgBg:    "\x1b[%?%p1%{8}%<%t3%p1%d%e%p1%{16}%<%t9%p1%{8}%-%d%e38;5;%p1%d%;;%?%p2%{8}%<%t4%p2%d%e%p2%{16}%<%t10%p2%{8}%-%d%e48;5;%p2%d%;m",
		SetFgBgRGB: "\x1b[38;2;%p1%d;%p2%d;%p3%d;48;2;%p4%d;%p5%d;%p6%dm",
	}
	if extensions {
		entry.Mouse = "\x1b[<"
	}
	return entry
}

// A display is a tcell.Screen, made safe to suspend and close at any moment. Its methods are for one
// goroutine, which must also keep receiving from events while the tty has reports for it.
type display struct {
	tcell.Screen
	tty     *tty
	events  chan tcell.Event
	engaged bool
	polling sync.WaitGroup
}

// openDisplay starts the tty, and writes to it what takes the terminal over.
func openDisplay(t *tty, entry *terminfo.Terminfo) (*display, error) {
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(t, entry)
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("opening the terminal: %w", err)
	}
	d := &display{Screen: screen, tty: t, events: make(chan tcell.Event, 32), engaged: true}
	d.polling.Go(func() { screen.ChannelEvents(d.events, nil) })
	return d, nil
}

// suspend restores the terminal. tcell would hang if either of its queues were full, so first it
// is fed no more, and its events are thrown away until it has stopped.
func (d *display) suspend() {
	if !d.engaged {
		return
	}
	d.engaged = false
	var discarding sync.WaitGroup
	stopped := make(chan struct{})
	discarding.Go(func() {
		for {
			select {
			case <-d.events:
			case <-stopped:
				return
			}
		}
	})
	d.tty.reports <- report{}
	_ = d.Suspend() // it never fails
	close(stopped)
	discarding.Wait()
}

func (d *display) resume() error {
	if err := d.Resume(); err != nil {
		return fmt.Errorf("opening the terminal: %w", err)
	}
	d.engaged = true
	return nil
}

// close restores the terminal and ends tcell's goroutines.
func (d *display) close() {
	d.suspend()
	d.Fini()
	d.polling.Wait()
}

// A tty is the tcell.Tty that every display is on. It reads what the filter has passed, and gathers
// what is written, so that tcell never blocks on a slow link and a frame leaves in one piece.
type tty struct {
	start   func() error // may be nil, and so may stop
	stop    func()
	size    tcell.WindowSize
	out     []byte
	reports chan report   // an empty one is the last before Drain
	drained chan struct{} // closed by Drain, and made anew by Start
}

// newTty has a window of one cell until tcell is asked to paint. It keeps 200 bytes for each cell,
// which would be a third of what a player costs a server.
func newTty() *tty {
	return &tty{size: tcell.WindowSize{Width: 1, Height: 1}, reports: make(chan report)}
}

func (t *tty) Start() error {
	t.drained = make(chan struct{})
	if t.start != nil {
		return t.start()
	}
	return nil
}

func (t *tty) Read(b []byte) (int, error) {
	r := <-t.reports
	if r.size == 0 {
		<-t.drained
	}
	return copy(b, r.bytes[:r.size]), nil
}

func (t *tty) Write(b []byte) (int, error) {
	t.out = append(t.out, b...)
	return len(b), nil
}

func (t *tty) WriteString(s string) (int, error) {
	t.write(s)
	return len(s), nil
}

func (t *tty) write(s string) { t.out = append(t.out, s...) }

func (t *tty) Drain() error {
	close(t.drained)
	return nil
}

func (t *tty) Stop() error {
	if t.stop != nil {
		t.stop()
	}
	return nil
}

func (t *tty) WindowSize() (tcell.WindowSize, error) { return t.size, nil }

// NotifyResize never calls back, since tcell would then paint from a goroutine of its own.
func (*tty) NotifyResize(func()) {}

func (*tty) Close() error { return nil }
