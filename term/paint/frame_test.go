package paint

import (
	"image"
	"slices"
	"testing"
)

func TestAPictureOfAnyScaleLandsInTheSameCells(t *testing.T) {
	area := image.Rect(-1, 1, 3, 4) // partly outside
	for frameScale := 1; frameScale <= 6; frameScale++ {
		for _, scale := range []int{1, 2, 4} {
			f, width := NewFrame(5, 3), 4*scale
			f.SetScale(frameScale)
			f.Text(0, 1, "xx界z", 0xffffff, 0)
			pixels := make([]uint32, width*6*scale)
			for i := range pixels {
				pixels[i] = 0xff000000 | uint32(i%width/scale)<<16 | uint32(i/width/scale)
			}
			Blit(f, area, pixels)
			want := []Cell{{Pixels, 0x10000, 0x10001}, {Pixels, 0x20000, 0x20001}, {Pixels, 0x30000, 0x30001}, {' ', 0xffffff, 0}, {'z', 0xffffff, 0}}
			if got := f.Cells()[5:10]; !slices.Equal(got, want) || f.At(2, 2) != (Cell{Pixels, 0x30002, 0x30003}) || f.At(0, 0) != (Cell{}) {
				t.Errorf("scale %d in a frame of %d: %x", scale, frameScale, f.Cells())
			}
		}
	}
}

func TestTintKeepsDetailAndText(t *testing.T) {
	f := NewFrame(3, 1)
	f.SetScale(2)
	f.Fill(f.Bounds(), Cell{Pixels, 0x808080, 0x404040})
	f.Text(0, 0, "a", 0xffffff, 0x101010)
	f.Tint(image.Rect(-4, 0, 2, 9), 0x200000, 0.5)
	if want := []Cell{{'a', 0xffffff, 0x101010}, {Pixels, 0x504040, 0x302020}, {Pixels, 0x808080, 0x404040}}; !slices.Equal(f.Cells(), want) {
		t.Errorf("got %x, want %x", f.Cells(), want)
	}
}

func TestATransparentEncoderPaintsOnlyText(t *testing.T) {
	e, f, v := NewEncoder(fine), NewFrame(12, 2), newMonitor(fine, 12, 2)
	e.Transparent = true
	f.SetScale(6)
	for i := range 3 {
		pan(f, f.Bounds(), 1, i, -1)
		f.Text(3*i, 1, "hi", 0xffffff, 0x202020)
		v.feed(e.Encode(nil, f, 10))
		for at := range 24 {
			c, text := v.CellAt(at%12, at/12), f.IsText(at%12, at/12)
			if text == (c.Content == " ") || text == (c.Style.Bg == nil) {
				t.Fatalf("frame %d: cell %d is %q on %v", i, at, c.Content, c.Style.Bg)
			}
		}
	}
}
