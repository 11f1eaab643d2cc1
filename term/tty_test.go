package term

import (
	"io"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
)

// A systemTty behaves as tcell's own do at their worst. As on Windows, Read waits for a full buffer
// or 10 ms of silence. As on macOS, a Read that Drain has woken blocks again if Stop comes first.
type systemTty struct {
	net.Conn
	input   chan byte
	drained chan struct{}
	calls   []string
	turn    chan struct{} // guards calls
}

func (s *systemTty) call(name string) {
	s.turn <- struct{}{}
	s.calls = append(s.calls, name)
	<-s.turn
}

func (s *systemTty) Start() error {
	go func() {
		for b := make([]byte, 1); ; s.input <- b[0] {
			if _, err := s.Conn.Read(b); err != nil {
				return
			}
		}
	}()
	return nil
}

func (s *systemTty) Read(b []byte) (int, error) {
	select {
	case b[0] = <-s.input:
	case <-s.drained:
		time.Sleep(time.Millisecond)
		s.call("Read returns")
		return 0, io.EOF
	}
	for n := 1; n < len(b); n++ {
		select {
		case b[n] = <-s.input:
		case <-time.After(10 * time.Millisecond):
			return n, nil
		}
	}
	return len(b), nil
}

func (s *systemTty) Drain() error {
	s.call("Drain")
	close(s.drained)
	return nil
}

func (s *systemTty) Stop() error {
	s.call("Stop")
	return nil
}

func (*systemTty) NotifyResize(func())                   {}
func (*systemTty) WindowSize() (tcell.WindowSize, error) { return tcell.WindowSize{}, nil }

// onSystemTty puts a viewer's Screen on a systemTty.
func onSystemTty(t *testing.T, system string) (*viewer, *systemTty) {
	v := newViewer(t, xtermEnv, Options{Mouse: true})
	tty := &systemTty{Conn: v.near, input: make(chan byte, 1<<16), drained: make(chan struct{}), turn: make(chan struct{}, 1)}
	v.screen.terminal = onTty(tty, xtermEnv, system)
	v.screen.terminal.setSize(60, 16)
	return v.start(), tty
}

func TestALocalTtyIsStoppedOnlyOnceItsReadHasReturned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, tty := onSystemTty(t, "darwin")
		v.wait(time.Second)
		v.send("\x03")
		want := []string{"Drain", "Read returns", "Stop"}
		if err := v.end(time.Second); err != nil || !slices.Equal(tty.calls, want) {
			t.Errorf("ended with %v after %v; want %v", err, tty.calls, want)
		}
	})
}

func TestAMovingMouseCostsNoFramesOnWindows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, _ := onSystemTty(t, "windows")
		v.app.moving = true
		v.wait(time.Second)
		before := v.frames
		for range 375 {
			v.send("\x1b[<35;9;9M")
			v.wait(8 * time.Millisecond)
		}
		if frames := v.frames - before; frames < 175 {
			t.Errorf("3 s showed %d frames, want 180", frames)
		}
	})
}
