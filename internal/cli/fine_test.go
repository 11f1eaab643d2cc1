package cli

import (
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func mustRun(t *testing.T, args ...string) {
	t.Helper()
	if got := command(args...); got.status != 0 {
		t.Fatal(got.stderr)
	}
}

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestAFineStillIsNearerToASharpPicture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "view.png")
	render := func(args ...string) image.Image {
		mustRun(t, append([]string{"render", "cellblock", "-o", path}, args...)...)
		return readPicture(t, path)
	}
	truth := render("--size", "320x100")
	errorOf := func(glyphs string) (sum float64) {
		picture := render("--size", "80x25", "--scale", "4", "--glyphs", glyphs)
		for i := range 320 * 200 {
			r, g, b, _ := picture.At(i%320, i/320).RGBA()
			s, h, c, _ := truth.At(i%320, i/320).RGBA()
			for _, off := range [...]float64{float64(r) - float64(s), float64(g) - float64(h), float64(b) - float64(c)} {
				sum += off * off
			}
		}
		return sum
	}
	if gain := 10 * math.Log10(errorOf("half")/errorOf("fine")); gain < 2.5 {
		t.Errorf("fine glyphs gain %.1f dB", gain)
	}
}

func TestBenchWritesTruthAndBothPaintersDrawFineGlyphs(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, "bench", "--size", "16x5", "--glyphs", "fine", "--save", dir, "--truth")
	for _, name := range []string{"005.png", "295.png"} {
		if size := readPicture(t, filepath.Join(dir, "truth", name)).Bounds().Size(); size != image.Pt(64, 40) {
			t.Errorf("%s is %v", name, size)
		}
	}
	for _, name := range []string{"tcell.cast", "tuned.cast"} {
		if all := strings.Join(castFrames(t, filepath.Join(dir, name)), ""); !strings.Contains(all, "▂") || !strings.Contains(all, "▎") {
			t.Errorf("%s has no eighths", name)
		}
	}
}
