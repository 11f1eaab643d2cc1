package term

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/vt"
	"go.uber.org/goleak"

	"cellblock/term/paint"
)

func TestMain(m *testing.M) {
	for name, value := range NeutralEnv() {
		_ = os.Setenv(name, value)
	}
	goleak.VerifyTestMain(m)
}

var xtermEnv = Env{"TERM": "xterm-256color"}

func inBubble(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func TestEachPainterShowsTheFrameAndThenIsSilent(t *testing.T) {
	for _, painter := range []PainterKind{Tuned, Tcell} {
		inBubble(t, painter.String(), func(t *testing.T) {
			v := newViewer(t, xtermEnv, Options{Painter: painter}).start()
			v.wait(time.Second)
			corner := v.emulator.CellAt(59, 15)
			if text := v.emulator.String(); !strings.Contains(text, "hello 世界") {
				t.Errorf("the screen holds\n%s", text)
			}
			upper, lower := corner.Style.Fg, corner.Style.Bg
			if corner.Content == "▄" {
				upper, lower = lower, upper
			}
			if color.RGBAModel.Convert(upper) != (color.RGBA{0x80, 0x40, 0x20, 0xff}) || color.RGBAModel.Convert(lower) != (color.RGBA{0x20, 0x40, 0x80, 0xff}) {
				t.Errorf("the last cell is %+v", corner)
			}
			v.wait(3 * time.Second)
			bytes, draws := v.bytes, v.app.draws
			v.wait(5 * time.Second)
			if v.bytes != bytes || v.app.draws-draws != 20 {
				t.Errorf("5 s at rest took %d bytes and %d draws; want 0 and 20", v.bytes-bytes, v.app.draws-draws)
			}
			v.app.moving = true
			frames := v.frames
			if v.send("w"); v.frames != frames+1 {
				t.Errorf("a key got %d frames at once, want 1", v.frames-frames)
			}
		})
	}
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for name, c := range map[string]struct {
		leave func(*viewer)
		check func(*viewer, error) bool
	}{
		"Ctrl-C": {leave: func(v *viewer) { v.send("\x03") }},
		"flood": {leave: func(v *viewer) {
			v.app.react = func(Event) { v.app.done = true }
			v.send(strings.Repeat("w\x1b[A", 2000))
		}},
		"context": {leave: func(v *viewer) { v.cancel() }},
		"quit":    {leave: func(v *viewer) { v.app.react = func(Event) { v.app.done = true }; v.send("q") }},
		"panic": {
			func(v *viewer) { v.app.react = func(Event) { panic("oops") }; v.send("q") },
			func(_ *viewer, err error) bool { return strings.Contains(fmt.Sprint(err), "oops\n\ngoroutine") },
		},
		"idle": {func(v *viewer) { v.wait(3 * time.Second) }, func(_ *viewer, err error) bool { return errors.Is(err, ErrIdle) }},
	} {
		for _, link := range []string{"near", "far", "mute", "just begun"} {
			inBubble(t, name+", "+link, func(t *testing.T) {
				v := newViewer(t, xtermEnv, Options{Mouse: true, Idle: 3 * time.Second})
				v.app.moving, v.mute = true, link == "mute"
				if link != "near" {
					v.trip = 400 * time.Millisecond
				}
				if v.start().wait(0); link != "just begun" {
					v.wait(2 * time.Second)
				}
				if !v.modes[1049] || !v.modes[1003] || !v.modes[2004] || v.kitty != 1 {
					t.Errorf("running with modes %v and %d keyboard modes", v.modes, v.kitty)
				}
				c.leave(v)
				if err := v.end(1100 * time.Millisecond); c.check == nil && err != nil || c.check != nil && !c.check(v, err) {
					t.Errorf("Run returned %v with the screen holding\n%s", err, v.emulator.String())
				}
				v.expectRestored()
			})
		}
	}
}

func TestFirstFrameIsPrompt(t *testing.T) {
	for _, mute := range []bool{false, true} {
		inBubble(t, fmt.Sprint("mute ", mute), func(t *testing.T) {
			t.Setenv("NO_COLOR", "1") // the process's environment is not the terminal's
			v := newViewer(t, xtermEnv, Options{})
			v.mute = mute
			wait, want := time.Millisecond, paint.Mode{Color: paint.TrueColor, Glyphs: paint.HalfBlocks}
			if mute {
				wait, want.Color = greetingWait, paint.Color256
			}
			if v.start().wait(wait); v.frames == 0 || v.app.mode != want {
				t.Errorf("after %v: %d frames in mode %v; want a frame in %v", wait, v.frames, v.app.mode, want)
			}
		})
	}
}

func TestAStalledTerminalBlocksNeitherInputNorTheWayOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{})
		v.app.moving = true
		v.start().wait(time.Second)
		v.stalled = true
		v.wait(time.Second)
		draws := v.app.draws
		v.wait(time.Minute)
		if v.send("w"); len(v.app.events) != 1 || v.app.draws != draws {
			t.Errorf("got %d events and %d draws; want 1 and 0", len(v.app.events), v.app.draws-draws)
		}
		v.cancel()
		if err := v.end(1500 * time.Millisecond); err != nil {
			t.Error(err)
		}
	})
}

func TestHangUpEndsRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{}).start()
		v.wait(time.Second)
		v.during(func() { v.write("wasd\x1b[200~"); v.far.Close() })
		if err := v.end(time.Millisecond); err != nil || len(v.app.events) != 4 {
			t.Errorf("ended with %v after %+v; want the four keys first", err, v.app.events)
		}
	})
}

func TestFloodsAreBounded(t *testing.T) {
	for name, flood := range map[string]string{"keys": "w", "answers": "\x1b[?1c", "redraws": "\x0c", "repeats": "\x1b[87;17;119;1;0;999999_", "escapes": "\x1b"} {
		inBubble(t, name, func(t *testing.T) {
			v := newViewer(t, xtermEnv, Options{Bandwidth: Mbit}).start()
			began := time.Now()
			v.send(strings.Repeat(flood, 3*inputBytesPerSecond/len(flood)))
			took := time.Since(began).Seconds()
			if took < 1.9 || float64(len(v.app.events)) > (took+1)*inputEventsPerSecond || float64(v.bytes) > 1.1*took*Mbit.BytesPerSecond() {
				t.Errorf("in %.1f s it read the flood, passed on %d events and sent %d bytes", took, len(v.app.events), v.bytes)
			}
			v.send("\x03")
			if err := v.end(2 * time.Second); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestEscapeIsToldFromTheStartOfASequence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{}).start()
		v.wait(2 * time.Second)
		v.send("\x1b")
		v.wait(10 * time.Millisecond)
		v.send("[A\x1b")
		v.wait(50 * time.Millisecond)
		v.send("\x1b[<0;9999;0M")
		if want := []Event{{Key: KeyUp}, {Key: KeyEsc, Bare: true}, moused(Press, LeftButton, 59, 0)}; !slices.Equal(v.app.events, want) {
			t.Errorf("got %+v, want %+v", v.app.events, want)
		}
	})
}

func TestResizing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{}).start()
		v.wait(time.Second)
		resize := func(cols, rows int) {
			v.emulator.Resize(cols, rows)
			v.terminal.Resize(cols, rows)
			v.wait(time.Second)
		}
		resize(30, 8)
		if v.send("w"); !strings.Contains(v.emulator.String(), "too small") {
			t.Errorf("a small window holds\n%s", v.emulator.String())
		}
		resize(40, 12)
		if want := []Event{{Kind: FocusEvent}, {Kind: FocusEvent, Focused: true}}; !slices.Equal(v.app.events, want) || !strings.Contains(v.emulator.String(), "hello") {
			t.Errorf("got %+v and\n%s", v.app.events, v.emulator.String())
		}
	})
}

func TestSizesAreClampedAndAnUnknownOneKeepsTheLast(t *testing.T) {
	terminal := Remote(nil, xtermEnv, 0, 0)
	for _, c := range [][4]int{{0, 0, 80, 24}, {-5, 30, 80, 30}, {1 << 30, 65535, MaxCols, MaxRows}, {0, 0, MaxCols, MaxRows}} {
		terminal.Resize(c[0], c[1])
		if cols, rows := terminal.size(); cols != c[2] || rows != c[3] {
			t.Errorf("%v gives %dx%d", c[:2], cols, rows)
		}
	}
}

// A queue is a Throttle whose every turn takes a time to come.
type queue struct{ wait time.Duration }

func (q *queue) Begin(context.Context) bool      { time.Sleep(q.wait); return true }
func (*queue) End()                              {}
func (*queue) Limits() (Bandwidth, paint.Effort) { return 0, paint.LowEffort }

func TestSettingsChangeLive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		throttle := new(queue)
		v := newViewer(t, xtermEnv, Options{Throttle: throttle})
		v.app.moving = true
		v.app.react = func(Event) {
			throttle.wait = time.Second / 20
			v.screen.SetMode(paint.Mode{Color: paint.Color16, Glyphs: paint.ASCII})
			v.screen.SetMouse(true)
			v.screen.SetPlainKeys(true)
		}
		if v.start().wait(2 * time.Second); v.app.stats.FPS < 59 || v.app.stats.FPS > 61 {
			t.Errorf("got %+v, want 60 fps", v.app.stats)
		}
		v.send("s")
		v.wait(2 * time.Second)
		if fps := v.app.stats.FPS; fps < 10 || fps > 20 || !v.modes[1003] || v.kitty != 0 || v.app.mode != (paint.Mode{Color: paint.Color16, Glyphs: paint.ASCII}) {
			t.Errorf("got %v fps, modes %v, %d keyboard modes and %v", fps, v.modes, v.kitty, v.app.mode)
		}
	})
}

func TestARecordingReplaysWithoutQuestions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var file bytes.Buffer
		v := newViewer(t, xtermEnv, Options{Record: &file, Mouse: true}).start()
		v.wait(time.Second)
		shown := v.emulator.Render()
		v.send("\x03")
		if err := v.end(time.Second); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSpace(file.String()), "\n")
		var header struct{ Version, Width, Height int }
		if err := json.Unmarshal([]byte(lines[0]), &header); err != nil || header.Version != 2 {
			t.Fatalf("header %s: %v", lines[0], err)
		}
		player := vt.NewEmulator(header.Width, header.Height)
		for _, line := range lines[1 : len(lines)-1] { // the last leaves the alternate screen
			var event [3]json.RawMessage
			var output string
			if err := errors.Join(json.Unmarshal([]byte(line), &event), json.Unmarshal(event[2], &output)); err != nil || strings.Contains(output, "\x1b[c") {
				t.Fatalf("event %s: %v", line, err)
			}
			_, _ = player.WriteString(output)
		}
		if player.Render() != shown {
			t.Errorf("the replay ends in\n%s\nwant\n%s", player.Render(), shown)
		}
	})
}

// echo is a terminal that answers at once and draws nothing.
type echo struct{ replies chan string }

func (e echo) Write(b []byte) (int, error) {
	if bytes.HasSuffix(b, []byte(askAttributes)) {
		e.replies <- "\x1b[?62;22c"
	}
	return len(b), nil
}

func (e echo) Read(b []byte) (int, error) {
	if reply, ok := <-e.replies; ok {
		return copy(b, reply), nil
	}
	return 0, io.EOF
}

// A lateEcho's answer is heard before its Write returns.
type lateEcho struct{ echo }

func (e lateEcho) Write(b []byte) (int, error) {
	defer time.Sleep(time.Millisecond)
	return e.echo.Write(b)
}

func TestAnAnswerThatOvertakesItsWriteDoesNotDelayTheFirstFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stream := lateEcho{echo{make(chan string, maxFlights)}}
		defer close(stream.replies)
		screen, start := NewScreen(Remote(stream, xtermEnv, 60, 16), Options{}), time.Now()
		var waited time.Duration
		app := &sketch{Locker: new(sync.Mutex), screen: screen, done: true, picture: func(*paint.Frame) { waited = time.Since(start) }}
		if err := screen.Run(t.Context(), app); err != nil || app.draws != 1 || waited > time.Millisecond {
			t.Errorf("%d frames, the first after %v; %v", app.draws, waited, err)
		}
	})
}

func TestFramesAllocateNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stream := echo{make(chan string, maxFlights)}
		screen := NewScreen(Remote(stream, xtermEnv, 60, 16), Options{})
		app := &sketch{Locker: new(sync.Mutex), screen: screen, moving: true, events: make([]Event, 0, 100)}
		ended := make(chan error)
		go func() { ended <- screen.Run(t.Context(), app) }()
		time.Sleep(3 * time.Second)
		perSecond := testing.AllocsPerRun(10, func() { time.Sleep(time.Second) })
		stream.replies <- "\x03"
		if err := <-ended; err != nil || perSecond > 0 || app.draws < 800 {
			t.Errorf("%d frames made %v allocations a second, and ended with %v", app.draws, perSecond, err)
		}
		close(stream.replies)
	})
}

func TestAFloodOfMouseReportsLosesNoRelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{Mouse: true}).start()
		v.send("\x1b[119u" + strings.Repeat("\x1b[<35;9;9M", 2*inputEventsPerSecond) + "\x1b[119;1:3u\x1b[O")
		want := []Event{released('w', 'w'), {Kind: FocusEvent}}
		if got := v.app.events[len(v.app.events)-2:]; !slices.Equal(got, want) {
			t.Errorf("the last events are %+v, want %+v", got, want)
		}
	})
}

func TestTheMouseReachesAllOfAWindowThatHasGrown(t *testing.T) {
	for _, painter := range []PainterKind{Tuned, Tcell} {
		inBubble(t, painter.String(), func(t *testing.T) {
			v := newViewer(t, xtermEnv, Options{Painter: painter}).start()
			v.wait(time.Second)
			v.emulator.Resize(90, 30)
			v.terminal.Resize(90, 30)
			v.wait(time.Second)
			v.send("\x1b[<0;88;29M")
			if want := []Event{moused(Press, LeftButton, 87, 28)}; !slices.Equal(v.app.events, want) || v.emulator.CellAt(89, 29).Style.Bg == nil {
				t.Errorf("got %+v, and %+v in the corner", v.app.events, v.emulator.CellAt(89, 29))
			}
		})
	}
}

func TestRedrawingSetsTheModesAgain(t *testing.T) {
	for _, reset := range []bool{false, true} {
		inBubble(t, fmt.Sprint("reset ", reset), func(t *testing.T) {
			v := newViewer(t, xtermEnv, Options{Mouse: true}).start()
			v.wait(time.Second)
			before := maps.Clone(v.modes)
			if reset {
				clear(v.modes)
				v.kitty = 0
			}
			v.send("\x0c")
			v.wait(time.Second)
			if !maps.Equal(v.modes, before) || v.kitty != 1 || !strings.Contains(v.emulator.String(), "hello") {
				t.Errorf("got modes %v and %d keyboard modes; want %v and 1", v.modes, v.kitty, before)
			}
		})
	}
}

func TestTheWidthReplyIsTakenOnlyWhileAwaited(t *testing.T) {
	for _, c := range []struct {
		mute  bool
		after time.Duration
		want  paint.GlyphMode
	}{{true, 0, paint.Spaces}, {true, 2 * widthWait, paint.HalfBlocks}, {false, time.Second, paint.HalfBlocks}} {
		inBubble(t, fmt.Sprint(c), func(t *testing.T) {
			v := newViewer(t, xtermEnv, Options{})
			v.mute = c.mute
			v.start().wait(c.after)
			v.send("\x1b[1;3R") // also Alt+F3
			v.wait(time.Second)
			if isKey := slices.Contains(v.app.events, Event{Key: KeyF3}); v.app.mode.Glyphs != c.want || isKey != (c.want != paint.Spaces) {
				t.Errorf("got %v and %+v", v.app.mode, v.app.events)
			}
		})
	}
}

func TestTheFirstWin32KeyIsAlreadyPromisedARelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, claimed := newViewer(t, xtermEnv, Options{}), false
		v.app.react = func(Event) { claimed = v.screen.ClaimsReleases() }
		v.start().wait(time.Second)
		v.send("\x1b[87;17;119;1;0;1_")
		if !claimed {
			t.Error("the key was handled as if no release would follow")
		}
	})
}

func TestAPasteThatIsNeverClosedEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{}).start()
		v.send("\x1b[200~w")
		v.wait(pasteWait)
		v.send("\x03")
		if err := v.end(time.Second); err != nil {
			t.Error(err)
		}
	})
}
