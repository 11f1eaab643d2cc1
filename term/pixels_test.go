package term

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/term/paint"
)

var pixelOptions = Options{Mode: paint.Mode{Glyphs: paint.TruePixels}}

// A decoder gives a viewer the kitty graphics protocol.
type decoder struct {
	*viewer
	folder string // of its machine's shared memory

	keys    map[string]string // of the transmission in hand
	payload []byte
	shown   []byte // RGB; nil if there is no image
	placed  map[string]string
	images  int
}

func withGraphics(v *viewer, folder string) *decoder {
	d := &decoder{viewer: v, folder: folder}
	v.emulator.RegisterApcHandler(func(command []byte) bool {
		d.take(strings.TrimPrefix(string(command), "G"))
		return true
	})
	return d
}

func (d *decoder) take(command string) {
	control, encoded, _ := strings.Cut(command, ";")
	if d.keys == nil {
		d.keys = map[string]string{}
	}
	for pair := range strings.SplitSeq(control, ",") {
		key, value, _ := strings.Cut(pair, "=")
		d.keys[key] = value
	}
	chunk, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(encoded) > 4096 {
		d.t.Errorf("a chunk of %d bytes: %v", len(encoded), err)
	}
	d.payload = append(d.payload, chunk...)
	if d.keys["m"] == "1" {
		return
	}
	switch pixels := d.load(); {
	case d.keys["a"] == "d":
		d.shown = nil
	case d.keys["a"] == "q" && pixels != nil:
		d.reply("\x1b_Gi=" + d.keys["i"] + ";OK\x1b\\")
	case d.keys["a"] == "T" && pixels == nil:
		d.t.Errorf("the image %v does not decode", d.keys)
	case d.keys["a"] == "T":
		d.shown, d.placed = pixels, d.keys
		d.images++
	}
	d.keys, d.payload = nil, nil
}

// load returns nil unless the pixels are there, and as many as were announced.
func (d *decoder) load() []byte {
	pixels := d.payload
	if medium := d.keys["t"]; medium != "" {
		path := string(d.payload)
		if medium == "s" {
			path = filepath.Join(d.folder, path)
		}
		pixels, _ = os.ReadFile(path)
		_ = os.Remove(path)
	}
	if d.keys["o"] == "z" {
		r, err := zlib.NewReader(bytes.NewReader(pixels))
		if err != nil {
			return nil
		}
		pixels, _ = io.ReadAll(r)
	}
	width, _ := strconv.Atoi(d.keys["s"])
	height, _ := strconv.Atoi(d.keys["v"])
	if len(pixels) != 3*width*height || d.keys["f"] != "24" {
		return nil
	}
	return pixels
}

// speckle fills a plane with a picture that compresses about as a level's does.
func speckle(f *paint.Frame, seed int) {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	for i := range f.Plane {
		f.Plane[i] = paint.Color(random.Uint32()&0x070707 + 0x604020)
	}
}

func leftIn(folder string) int {
	entries, _ := os.ReadDir(folder)
	return len(entries)
}

func TestTruePixelsShowThePlaneUnderTheText(t *testing.T) {
	for _, medium := range []string{"shared memory", "temporary files", "another machine", "remote"} {
		inBubble(t, medium, func(t *testing.T) {
			ours, theirs, want := t.TempDir(), t.TempDir(), ""
			v := newViewer(t, xtermEnv, pixelOptions)
			switch medium {
			case "shared memory":
				v.terminal.sharedFolder, theirs, want = ours, ours, "s"
			case "temporary files":
				t.Setenv("TMPDIR", ours)
				v.terminal.sharedFolder, want = filepath.Join(ours, "missing"), "t"
			case "another machine":
				v.terminal.sharedFolder = ours
			}
			d := withGraphics(v, theirs)
			v.app.picture = func(f *paint.Frame) { speckle(f, 0); f.Text(1, 3, "menu", 0, 0xffb030) }
			v.screen.options.FPS = 10 // to keep the test quick
			v.start().wait(2 * time.Second)

			frame := &v.screen.frame
			if d.placed["s"] != "960" || d.placed["v"] != "512" || d.placed["c"] != "60" || d.placed["r"] != "16" || d.placed["t"] != want {
				t.Fatalf("placed %v", d.placed)
			}
			for i, c := range frame.Plane {
				if frame.IsText(i%960/16, i/960/32) {
					c = frame.At(i%960/16, i/960/32).Bg
				}
				if got := d.shown[3*i:]; paint.Color(got[0])<<16|paint.Color(got[1])<<8|paint.Color(got[2]) != c {
					t.Fatalf("pixel %d is %x, want %06x", i, got[:3], c)
				}
			}
			if cell := v.emulator.CellAt(30, 8); !strings.Contains(v.emulator.String(), "hello") || cell.Style.Bg != nil || cell.Content != " " {
				t.Errorf("the picture is hidden by %+v in\n%s", cell, v.emulator.String())
			}
			sent := v.bytes
			v.wait(time.Second)
			if v.bytes != sent {
				t.Errorf("%d bytes were sent at rest", v.bytes-sent)
			}
			v.send("\x03")
			if err := v.end(time.Second); err != nil || d.shown != nil || leftIn(ours) > 0 {
				t.Errorf("ended with %v, an image of %d bytes and %d files", err, len(d.shown), leftIn(ours))
			}
		})
	}
}

func TestNoImageOrSharedMemoryIsLeftBehind(t *testing.T) {
	for name, leave := range map[string]func(*viewer){
		"context": func(v *viewer) { v.cancel() },
		"panic":   func(v *viewer) { v.app.react = func(Event) { panic("oops") }; v.send("q") },
		"hang-up": func(v *viewer) { v.stalled = true; v.wait(time.Second); v.far.Close() },
		"stall":   func(v *viewer) { v.stalled = true; v.wait(time.Second); v.cancel() },
	} {
		inBubble(t, name, func(t *testing.T) {
			v := newViewer(t, xtermEnv, pixelOptions)
			d := withGraphics(v, t.TempDir())
			v.terminal.sharedFolder = d.folder
			v.app.picture, v.screen.options.FPS = func(f *paint.Frame) { f.Plane[len(f.Plane)-1] = paint.Color(v.app.draws) }, 20
			v.start().wait(200 * time.Millisecond)
			leave(v)
			_ = v.end(leaveWait)
			if d.images == 0 || d.shown != nil && !v.stalled || leftIn(d.folder) > 0 {
				t.Errorf("after %d images, one of %d bytes and %d files are left", d.images, len(d.shown), leftIn(d.folder))
			}
		})
	}
}

func TestTruePixelsSayWhyNotAndFallBack(t *testing.T) {
	for why, prepare := range map[string]func(*viewer){
		"lacks the kitty graphics": func(*viewer) {},
		"recording":                func(v *viewer) { withGraphics(v, ""); v.screen.options.Record = io.Discard },
		"24-bit":                   func(v *viewer) { withGraphics(v, ""); v.screen.options.Mode.Color = paint.Color256 },
		"too slow":                 func(v *viewer) { withGraphics(v, ""); v.rate = (6 * Mbit).BytesPerSecond() },
		"limit of 2Mbit":           func(v *viewer) { withGraphics(v, ""); v.screen.options.Bandwidth = 2 * Mbit },
	} {
		inBubble(t, why, func(t *testing.T) {
			v := newViewer(t, xtermEnv, pixelOptions)
			prepare(v)
			v.app.picture = func(f *paint.Frame) { speckle(f, v.app.draws) }
			v.start().wait(1500 * time.Millisecond)
			if got := v.screen.Fallback(); !strings.Contains(got, why) || v.app.mode.Glyphs != paint.Fine || v.emulator.CellAt(30, 8).Style.Bg == nil {
				t.Errorf("it shows %v and says %q", v.app.mode.Glyphs, got)
			}
		})
	}
}

func TestTruePixelsCanBeChosenAndLeftLive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{FPS: 10})
		d := withGraphics(v, "")
		v.app.react = func(e Event) {
			v.screen.SetMode(paint.Mode{Glyphs: map[Key]paint.GlyphMode{'p': paint.TruePixels, 'h': paint.HalfBlocks}[e.Key]})
		}
		v.start().wait(time.Second)
		for _, key := range "phph" {
			v.send(string(key))
			v.wait(500 * time.Millisecond)
			if hidden := v.emulator.CellAt(30, 8).Style.Bg != nil; (d.shown != nil) != (key == 'p') || hidden != (key == 'h') {
				t.Fatalf("after %c: an image of %d bytes, and the cell %+v", key, len(d.shown), v.emulator.CellAt(30, 8))
			}
		}
	})
}

func TestAnImageSettlesAtTheScaleThatItsLinkCarries(t *testing.T) {
	var scaler imageScaler
	now, scale, changes := time.Unix(1000, 0), 0, 0
	for range 30 * leastImageFPS {
		next, ok := scaler.choose(now, imageMeans{cols: 80, rows: 24, bytes: 8000 * scale * scale, rate: 10e6, fps: 60})
		if !ok {
			t.Fatalf("gave up at scale %d", scale)
		}
		if next != scale {
			changes++
		}
		now, scale = now.Add(time.Second/leastImageFPS), next
	}
	if scale != 6 || changes > 6 {
		t.Errorf("ended at scale %d after %d changes; want 6, the most that fits", scale, changes)
	}
}
