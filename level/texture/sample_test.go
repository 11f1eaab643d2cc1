package texture_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"cellblock/level/texture"
)

func TestAColumnEqualsItsSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := texture.NewImage(32, 64)
	for i := range noise.Pixels {
		noise.Pixels[i] = texture.RGB(random.Uint32())
	}
	source, column := texture.New(noise), make([]texture.Lanes, 200)
	for range 300 {
		step := random.Float64() * random.Float64() * random.Float64()
		filter, u, v := source.Filter(random.Float32()/8, float32(step)), random.Uint32(), random.Uint32()
		filter.Column(column, u, v, texture.At(step))
		for i, got := range column {
			var sample [1]texture.Lanes
			filter.Line(sample[:], u, v, 0, int64(texture.At(step)), []int64{int64(i) << texture.Fraction})
			want := sample[0]
			for lane := 0; lane < 64; lane += 16 {
				if off := int(got>>lane&0xffff) - int(want>>lane&0xffff); off < -2 || off > 2 {
					t.Fatalf("step %v, sample %d: got %x, want %x", step, i, got, want)
				}
			}
		}
	}
}

func TestADeferredTextureIsMadeOnceWhenFirstDrawn(t *testing.T) {
	made := 0
	red := texture.Deferred(image.Pt(1, 1), true, func() image.Image {
		made++
		return &texture.Image{Width: 1, Height: 1, Pixels: []texture.Color{texture.RGB(0xff0000)}}
	})
	if made != 0 {
		t.Fatal("it was made at once")
	}
	red.Filter(0, 0)
	if got := red.Average(); got != texture.RGB(0xff0000) || made != 1 {
		t.Errorf("it is %x, and was made %d times", got, made)
	}
}
