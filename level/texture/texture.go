package texture

import (
	"image"
	"math/bits"
	"slices"
	"sync"

	"golang.org/x/image/draw"
)

// maxShift limits a texture to 256 texels a side: more than a terminal shows of one.
const maxShift = 8

// A Texture is an image prepared for filtered, repeating lookups. It never changes.
//
// It holds halvings of the width apart from halvings of the height, so a wall seen at a
// grazing angle is blurred only along its length.
type Texture struct {
	Opaque   bool
	Original image.Point // the size of the image that it was made from

	shiftU, shiftV int
	levels         []Level // shiftU+1 to a row; see Prepare
	prepared       sync.Once
	fill           func() // makes the levels
}

// A Level is one size of a texture. Its sides are powers of two.
type Level struct {
	texels         []Color
	shiftU, shiftV uint8
	used           [1 << maxShift / 64]uint64 // a bit for each column that is not wholly transparent
}

// New prepares an image, scaling its sides to powers of two if need be.
func New(source image.Image) *Texture {
	size := source.Bounds().Size()
	texels := scaled(source, 1<<shiftFor(size.X), 1<<shiftFor(size.Y))
	opaque := !slices.ContainsFunc(texels, func(texel Color) bool { return texel>>24 != 0xff })
	t := Deferred(size, opaque, func() image.Image { return &Image{1 << shiftFor(size.X), 1 << shiftFor(size.Y), texels} })
	t.Prepare()
	return t
}

// Deferred is a texture whose image, of a size, is not made until it is first drawn. A level then
// pays at its start only for what is in view.
func Deferred(size image.Point, opaque bool, source func() image.Image) *Texture {
	t := &Texture{shiftU: shiftFor(size.X), shiftV: shiftFor(size.Y), Opaque: opaque, Original: size}
	t.fill = func() { t.setLevels(scaled(source(), 1<<t.shiftU, 1<<t.shiftV)) }
	return t
}

// Prepare makes a deferred texture now, if that has not been done. Any goroutine may call it.
func (t *Texture) Prepare() { t.prepared.Do(t.fill) }

// Average is the mean colour.
func (t *Texture) Average() Color { return t.Level(1, 1).texels[0] }

func (t *Texture) setLevels(texels []Color) {
	full := Level{texels: texels, shiftU: uint8(t.shiftU), shiftV: uint8(t.shiftV)}
	t.levels = make([]Level, (t.shiftU+1)*(t.shiftV+1))
	for i := range t.levels {
		u, v := i%(t.shiftU+1), i/(t.shiftU+1)
		switch {
		case i == 0:
			t.levels[i] = full
		case v == 0 && (u == 1 || t.shiftV == 0), v == 1 && u > 1:
			t.levels[i] = t.levels[i-1].halved(1, 0)
		case v > 0 && (u > 0 || t.shiftU == 0):
			t.levels[i] = t.levels[i-t.shiftU-1].halved(0, 1)
		}
	}
	// The largest of the narrow levels would be a third of the memory, and are seldom seen. Each
	// is stood in for by its neighbour, which is halved once the other way too.
	for i := range t.levels {
		if t.levels[i].texels == nil && i <= t.shiftU {
			t.levels[i] = t.levels[i+t.shiftU+1]
		} else if t.levels[i].texels == nil {
			t.levels[i] = t.levels[i+1]
		}
	}
	for i := range t.levels {
		t.levels[i].findUsed()
	}
}

func (l *Level) findUsed() {
	width := 1 << l.shiftU
	for x := range width {
		for i := x; i < len(l.texels); i += width {
			if l.texels[i] != 0 {
				l.used[x/64] |= 1 << (x % 64)
				break
			}
		}
	}
}

// Plain is a texture of one colour.
func Plain(c Color) *Texture { return New(&Image{1, 1, []Color{c}}) }

func shiftFor(side int) int { return min(bits.Len(uint(max(side, 1)-1)), maxShift) }

func scaled(source image.Image, width, height int) []Color {
	if own, ok := source.(*Image); ok && own.Width == width && own.Height == height {
		return own.Pixels
	}
	if size := source.Bounds().Size(); size.X >= 4*width || size.Y >= 4*height {
		source = shrunk(source, max(size.X/width/2, 1), max(size.Y/height/2, 1))
	}
	target := image.NewRGBA(image.Rect(0, 0, width, height))
	if source.Bounds().Size() == target.Rect.Size() {
		draw.Draw(target, target.Rect, source, source.Bounds().Min, draw.Src)
	} else {
		draw.BiLinear.Scale(target, target.Rect, source, source.Bounds(), draw.Src, nil)
	}
	texels := make([]Color, width*height)
	for i := range texels {
		p := target.Pix[4*i:]
		texels[i] = RGBA(int(p[0]), int(p[1]), int(p[2]), int(p[3]))
	}
	return texels
}

// shrunk averages blocks of so many pixels across and down. On a large image that is several times
// quicker than filtering it whole.
func shrunk(source image.Image, across, down int) image.Image {
	bounds := source.Bounds()
	small := image.NewRGBA(image.Rect(0, 0, bounds.Dx()/across, bounds.Dy()/down))
	line, sums := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1)), make([]int, small.Stride)
	for y := range small.Rect.Dy() * down {
		draw.Draw(line, line.Rect, source, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range small.Rect.Dx() {
			var r, g, b, a int
			for p := line.Pix[4*x*across:][:4*across]; len(p) >= 4; p = p[4:] {
				r, g, b, a = r+int(p[0]), g+int(p[1]), b+int(p[2]), a+int(p[3])
			}
			sum := sums[4*x:][:4]
			sum[0], sum[1], sum[2], sum[3] = sum[0]+r, sum[1]+g, sum[2]+b, sum[3]+a
		}
		if y%down == down-1 {
			for i, sum := range sums {
				small.Pix[y/down*small.Stride+i] = uint8((sum + across*down/2) / (across * down))
			}
			clear(sums)
		}
	}
	return small
}

// halved averages neighbours across (1, 0) or down (0, 1).
func (l Level) halved(across, down uint8) Level {
	half := Level{texels: make([]Color, len(l.texels)/2), shiftU: l.shiftU - across, shiftV: l.shiftV - down}
	neighbour := int(across) + int(down)<<l.shiftU
	// Rounding up and down by turns keeps the small levels from drifting.
	roundUp := Color(half.shiftU+half.shiftV) & 1 * 0x01010101
	width, stride := 1<<half.shiftU, 1+int(across)
	for y := range 1 << half.shiftV {
		from, to := l.texels[y<<down<<l.shiftU:], half.texels[y*width:][:width]
		for x := range to {
			a, b := from[x*stride], from[x*stride+neighbour]
			to[x] = a&b + (a^b)&0xfefefefe>>1 + (a^b)&roundUp
		}
	}
	return half
}
