package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"

	"cellblock/internal/ui"
)

// castFrames reads the output events of a recording.
func castFrames(t *testing.T, path string) (frames []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range bytes.Split(bytes.TrimSpace(data), []byte("\n"))[1:] {
		var event [3]json.RawMessage
		var output string
		if json.Unmarshal(line, &event) != nil || json.Unmarshal(event[2], &output) != nil {
			t.Fatalf("bad event %q", line)
		}
		frames = append(frames, output)
	}
	return frames
}

// cellPixels are the channels of a cell's upper and lower halves, and its text if it is not a block.
func cellPixels(screen *vt.Emulator, x, y int) (channels [6]float64, text string) {
	cell := screen.CellAt(x, y)
	// A first frame on a tight budget may leave a row blank until the next.
	upper, lower := cmp.Or[color.Color](cell.Style.Fg, color.Black), cmp.Or[color.Color](cell.Style.Bg, color.Black)
	if cell.Style.Attrs&uv.AttrReverse != 0 {
		upper, lower = lower, upper
	}
	switch cell.Content {
	case "▀":
	case "▄":
		upper, lower = lower, upper
	case "█":
		lower = upper
	case " ":
		upper = lower
	default:
		text = cell.Content
	}
	r, g, b, _ := upper.RGBA()
	s, h, c, _ := lower.RGBA()
	for i, v := range [...]uint32{r, g, b, s, h, c} {
		channels[i] = float64(v >> 8)
	}
	return channels, text
}

func TestBenchReportsWhatItsRecordingsShow(t *testing.T) {
	const cols, rows, budget = 32, 8, 0.3e6 / 8 / ui.FlightFPS
	dir := filepath.Join(t.TempDir(), "casts")
	var out, problems strings.Builder
	if Main([]string{"bench", "--size", "32x8", "--bandwidth", "0.3Mbit", "--save", dir}, &out, &problems) != 0 {
		t.Fatal(problems.String())
	}
	exact, tuned := castFrames(t, filepath.Join(dir, "tcell.cast")), castFrames(t, filepath.Join(dir, "tuned.cast"))
	if len(exact) != ui.FlightFrames || len(tuned) != ui.FlightFrames {
		t.Fatalf("%d and %d frames", len(exact), len(tuned))
	}
	want, got := vt.NewEmulator(cols, rows), vt.NewEmulator(cols, rows)
	var sent, squares float64
	for n := range exact {
		_, _ = want.WriteString(exact[n])
		_, _ = got.WriteString(tuned[n])
		sent += float64(len(tuned[n])) / ui.FlightFrames
		for i := range cols * rows {
			a, wantText := cellPixels(want, i%cols, i/cols)
			b, gotText := cellPixels(got, i%cols, i/cols)
			if gotText != wantText {
				t.Fatalf("frame %d, cell %d: %q, want %q", n, i, gotText, wantText)
			}
			for c := range a {
				squares += (a[c] - b[c]) * (a[c] - b[c])
			}
		}
	}
	if sent > budget*1.002 || sent < budget*0.8 {
		t.Errorf("%.0f bytes a frame, for a budget of %.0f", sent, budget)
	}
	_, line, _ := strings.Cut(out.String(), "tuned")
	fields := strings.Fields(line)
	wantBytes, wantPSNR := strconv.Itoa(int(math.Round(sent))), psnr(squares/(6*cols*rows*ui.FlightFrames))
	if len(fields) < 6 || fields[0] != wantBytes || fields[5] != wantPSNR {
		t.Errorf("want %s bytes and %s dB in\n%s", wantBytes, wantPSNR, out.String())
	}
}
