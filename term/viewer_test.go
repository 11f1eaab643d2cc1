package term

import (
	"context"
	"io"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"cellblock/term/paint"
)

// A viewer is an emulated terminal that a Screen runs on. Its test runs on synctest's clock, which
// also fails the test if any goroutine is left behind.
type viewer struct {
	t        *testing.T
	terminal *Terminal
	screen   *Screen
	app      *sketch
	cancel   context.CancelFunc
	ended    chan error
	near     net.Conn
	far      net.Conn
	replies  chan delayedReply
	turn     chan struct{}

	mu       sync.Mutex // the test holds it, except while it waits
	emulator *vt.Emulator
	modes    map[int]bool // that are not as they were
	kitty    int          // depth of the keyboard flag stack
	mute     bool
	trip     time.Duration
	rate     float64 // bytes a second that it reads; 0 is no limit
	stalled  bool    // it reads no more
	frames   int
	bytes    int
	unheard  int // answers that the Screen has not read
}

type delayedReply struct {
	text string
	due  time.Time
}

// A sketch is an App that draws a greeting, and a count of frames if it is moving.
type sketch struct {
	sync.Locker
	screen  *Screen
	mode    paint.Mode
	stats   Stats
	events  []Event
	draws   int
	moving  bool
	done    bool
	react   func(Event)
	picture func(*paint.Frame) // if set, it draws under the greeting
}

func (s *sketch) Handle(e Event) {
	s.Lock()
	defer s.Unlock()
	e.At = time.Time{}
	if s.events = append(s.events, e); s.react != nil {
		s.react(e)
	}
}

func (s *sketch) Draw(f *paint.Frame, _ time.Time) bool {
	s.Lock()
	defer s.Unlock()
	s.draws++
	s.mode, s.stats = s.screen.Mode(), s.screen.Stats()
	f.Fill(f.Bounds(), paint.Cell{Glyph: paint.Pixels, Fg: 0x804020, Bg: 0x204080})
	if s.picture != nil {
		s.picture(f)
	}
	f.Text(1, 1, "hello 世界", 0xffffff, 0)
	if s.moving {
		f.Rune(0, 0, rune('a'+s.draws%26), 0xffffff, 0)
	}
	return !s.done
}

func newViewer(t *testing.T, env Env, options Options) *viewer {
	v := &viewer{t: t, emulator: vt.NewEmulator(60, 16), modes: map[int]bool{}}
	v.ended, v.replies, v.turn = make(chan error, 1), make(chan delayedReply, 1000), make(chan struct{}, 1)
	v.near, v.far = net.Pipe()
	v.terminal = Remote(v.near, env, 60, 16)
	v.screen = NewScreen(v.terminal, options)
	v.app = &sketch{Locker: &v.mu, screen: v.screen}
	v.mu.Lock()
	v.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(m ansi.Mode) { v.setMode(m.Mode(), true) },
		DisableMode: func(m ansi.Mode) { v.setMode(m.Mode(), false) },
	})
	v.on('>', 'u', func() { v.kitty++ })
	v.on('<', 'u', func() { v.kitty = max(v.kitty-1, 0) })
	v.on(0, 'c', func() { v.reply("\x1b[?62;22c") })
	v.emulator.RegisterCsiHandler(ansi.Command('?', '$', 'p'), func(ansi.Params) bool { return true })
	v.on('>', 'c', func() {})
	v.on(0, 'n', func() { v.reply("\x1b[0n") })
	v.emulator.RegisterDcsHandler(ansi.Command(0, '+', 'q'), func(_ ansi.Params, name []byte) bool {
		v.reply("\x1bP1+r" + string(name) + "\x1b\\")
		return true
	})
	return v
}

func (v *viewer) on(prefix, final byte, do func()) {
	v.emulator.RegisterCsiHandler(ansi.Command(prefix, 0, final), func(ansi.Params) bool { do(); return true })
}

func (v *viewer) setMode(mode int, on bool) {
	if usual := mode == 7 || mode == 25; on == usual {
		delete(v.modes, mode)
	} else {
		v.modes[mode] = true
	}
	if mode == 2026 && !on {
		v.frames++
	}
}

func (v *viewer) reply(text string) {
	if !v.mute {
		v.unheard++
		v.replies <- delayedReply{text, time.Now().Add(v.trip)}
	}
}

func (v *viewer) start() *viewer {
	var ctx context.Context
	ctx, v.cancel = context.WithCancel(context.Background())
	go func() {
		err := v.screen.Run(ctx, v.app)
		v.near.Close()
		v.ended <- err
	}()
	go v.show()
	go func() {
		for r := range v.replies {
			time.Sleep(time.Until(r.due))
			if v.write(r.text) {
				v.change(func() { v.unheard-- })
			}
		}
	}()
	v.t.Cleanup(func() {
		v.cancel()
		v.wait(leaveWait)
	})
	return v
}

func (v *viewer) show() {
	defer close(v.replies)
	buf := make([]byte, 4096)
	var delay time.Duration
	for stalled := false; !stalled; {
		time.Sleep(delay)
		n, err := v.far.Read(buf)
		v.change(func() {
			v.bytes += n
			if v.rate > 0 {
				delay = seconds(float64(n) / v.rate)
			}
			_, _ = v.emulator.Write(buf[:n])
			stalled = v.stalled || err != nil
		})
	}
}

func (v *viewer) change(do func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	do()
}

// during lets everything else run while the test does something, and until all is quiet after.
func (v *viewer) during(do func()) {
	v.mu.Unlock()
	defer v.mu.Lock()
	do()
	synctest.Wait()
}

func (v *viewer) wait(d time.Duration) { v.during(func() { time.Sleep(d) }) }
func (v *viewer) send(input string)    { v.during(func() { v.write(input) }) }

// write takes turns by a channel, since the clock stands still while anyone waits for the pipe's mutex.
func (v *viewer) write(input string) (read bool) {
	v.turn <- struct{}{}
	_, err := io.WriteString(v.far, input)
	<-v.turn
	return err == nil
}

// end returns Run's result, which must come within the time.
func (v *viewer) end(within time.Duration) error {
	v.t.Helper()
	if v.wait(within); len(v.ended) == 0 {
		v.t.Fatalf("still running after %v", within)
	}
	return <-v.ended
}

func (v *viewer) expectRestored() {
	v.t.Helper()
	if len(v.modes) > 0 || v.kitty != 0 || v.unheard != 0 {
		v.t.Errorf("left modes %v, %d keyboard modes and %d answers for the shell", v.modes, v.kitty, v.unheard)
	}
}
