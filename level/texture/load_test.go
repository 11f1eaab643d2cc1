package texture

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"cellblock/internal/testfile"
	"cellblock/level/source"
)

const sampleXPM = `/* XPM, "quoted" */
static char *sample[] = {
/* columns rows colors chars-per-pixel */
"4 2 8 2 ",
"   c #FF8000",
".  c None",
"/* c gray50",
"a  c #0f0",
"b  c #00000000FFFF",
"c  s edge m black c Dark Slate Gray",
"d  g white",
"e  c red3",
"  . /*a ", // the first row
"b c d e "
};`

func TestXPMColours(t *testing.T) {
	picture, err := new(Loader).decode("a.xpm", []byte(strings.ReplaceAll(sampleXPM, "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []Color{RGB(0xff8000), 0, RGB(0x808080), RGB(0x00ff00), RGB(0x0000ff), RGB(0x2f4f4f), RGB(0xffffff), RGB(0xcd0000)} {
		r, g, b, a := picture.At(i%4, i/4).RGBA()
		if got := RGBA(int(r>>8), int(g>>8), int(b>>8), int(a>>8)); got != want {
			t.Errorf("pixel %d is %08x, want %08x", i, got, want)
		}
	}
}

func TestImagesAreToldByContent(t *testing.T) {
	picture := NewImage(5, 3)
	picture.Fill(RGB(0xff0000))
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"png": png.Encode, "bmp": bmp.Encode,
		"gif":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
	} {
		var data bytes.Buffer
		path := filepath.Join(t.TempDir(), "misnamed.xpm")
		if encode(&data, picture) != nil || os.WriteFile(path, data.Bytes(), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
		loaded, err := new(Loader).Load(source.Root{}, path)
		if err != nil {
			t.Fatal(name, err)
		}
		if r, g, b, _ := loaded.Average().Channels(); r < 250 || g+b > 5 {
			t.Errorf("%s: the average is %08x", name, loaded.Average())
		}
	}
}

func TestBadImages(t *testing.T) {
	for data, want := range map[string]string{
		"hello":                                     "a: not a PNG",
		"GIF89a\xff\xff\xff\xff\x00\x00\x00":        "a: the image is 65535x65535, beyond the limit",
		`"9000 1 1 1"`:                              "a:1: the image is 9000x1, beyond the limit",
		`"1 1 99999999 1"`:                          "a:1: the limits are",
		`"4096 4096 1 1" ". c red"`:                 "a:1: expected 4096 rows",
		strings.Replace(sampleXPM, "red3", "x", 1):  "a:12: unknown colour",
		strings.Replace(sampleXPM, "d e ", "d ", 1): "a:14: row 2 has fewer",
		strings.Replace(sampleXPM, "d e", "d z", 1): "a:14: no colour",
	} {
		if _, err := new(Loader).decode("a", []byte(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzXPM(f *testing.F) {
	f.Add(sampleXPM)
	f.Fuzz(func(t *testing.T, text string) {
		if picture, err := decodeXPM(source.File{Text: text}); err == nil && picture.Bounds().Dx()*picture.Bounds().Dy() > len(text) {
			t.Error("more pixels than bytes")
		}
	})
}

func TestALargeImageIsAveragedDown(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, maxSide, 6))
	for i := range picture.Pix {
		if i%8 == 0 && i%maxSide < maxSide/2 { // thin lines, which sampling would miss, on the left half
			picture.Pix[i] = 240
		}
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	loader := Loader{pixels: maxPixels - 6*maxSide}
	path := testfile.Write(t, t.TempDir(), "a.png", data.String())
	loaded, err := loader.Load(source.Root{}, path)
	if err != nil {
		t.Fatal(err)
	}
	if left, right := loaded.levels[0].texels[60], loaded.levels[0].texels[200]; left != RGB(0x1e1e1e) || right != RGB(0) {
		t.Errorf("the left is %08x and the right %08x", left, right)
	}
	if _, err := loader.Load(source.Root{}, path); !errors.Is(err, errPixels) {
		t.Errorf("an image beyond the limit of all together gives %v", err)
	}
}
