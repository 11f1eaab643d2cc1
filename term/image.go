package term

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zlib"

	"cellblock/term/paint"
)

// The kitty graphics protocol, as far as it is used. There is one image, which each frame replaces.
const (
	// Transmit and place 24-bit pixels, without a reply and without moving the cursor. At this depth
	// the image lies under the cells' text and over their backgrounds.
	showImage   = "\x1b[H\x1b_Ga=T,i=7,p=1,f=24,q=2,C=1,z=-1"
	deleteImage = "\x1b_Ga=d,d=I,i=7,q=2\x1b\\"
	// These offer one black pixel, compressed or in shared memory. The reply is "OK" and the same i.
	askImages       = "\x1b_Ga=q,i=8,f=24,s=1,v=1,o=z;eJxjYGAAAAADAAE=\x1b\\"
	askSharedImages = "\x1b_Ga=q,i=9,f=24,s=1,v=1"
	endImage        = "\x1b\\"
	imageChunk      = 3072 // bytes, which make the 4096 of base64 that a command may hold
)

// traitsOfImageReply reads an application program command from the terminal.
func traitsOfImageReply(text []byte) traits {
	switch string(text) {
	case "Gi=8;OK":
		return hasImages | hasTrueColor
	case "Gi=9;OK":
		return hasSharedImages
	}
	return 0
}

// An ImagePainter sends a frame's plane through the kitty graphics protocol, and its text on top.
type ImagePainter struct {
	text    *paint.Encoder
	letters paint.Frame   // the text alone
	shared  *sharedMemory // nil if the image is compressed instead
	size    int           // bytes that the last image took on the link

	pixels, shown []byte // RGB, row by row
	compressed    bytes.Buffer
	compressor    *zlib.Writer
}

// NewImagePainter returns a painter that compresses its images.
func NewImagePainter(mode paint.Mode) *ImagePainter {
	p := &ImagePainter{text: paint.NewEncoder(mode)}
	p.text.Transparent = true
	return p
}

// Reset forgets what the terminal shows.
func (p *ImagePainter) Reset() {
	p.text.Reset()
	p.shown = p.shown[:0]
}

// Encode is exact whatever the budget, and appends nothing if the frame is shown already.
func (p *ImagePainter) Encode(dst []byte, f *paint.Frame, _ int) []byte {
	dst = p.text.Encode(dst, p.lettersOf(f), 0)
	p.pixels = appendRGB(p.pixels[:0], f)
	if bytes.Equal(p.pixels, p.shown) {
		return dst
	}
	start := len(dst)
	width, height := f.PixelSize(f.Bounds())
	dst = append(dst, showImage...)
	for i, value := range [...]int{width, height, f.Cols, f.Rows} {
		dst = strconv.AppendInt(append(dst, ',', "svcr"[i], '='), int64(value), 10)
	}
	if p.shared == nil {
		dst = p.appendCompressed(dst)
	} else if offered, err := p.shared.appendOffer(dst, p.pixels); err == nil {
		dst = offered
	} else { // the memory is full, or the terminal is far behind
		dst = p.appendCompressed(dst)
	}
	p.pixels, p.shown, p.size = p.shown, p.pixels, len(dst)-start
	return dst
}

// lettersOf returns a frame's text on black. Its backgrounds are in the image instead, since beside
// an image some terminals draw them in wrong colours (kitty 0.26 does, without a graphics card).
func (p *ImagePainter) lettersOf(f *paint.Frame) *paint.Frame {
	p.letters.Resize(f.Cols, f.Rows)
	for y := range f.Rows {
		for x := range f.Cols {
			if f.IsText(x, y) {
				cell := f.At(x, y)
				p.letters.Rune(x, y, cell.Glyph, cell.Fg, 0)
			}
		}
	}
	return &p.letters
}

// appendCompressed ends a command with the pixels, and goes on in as many more as they need.
func (p *ImagePainter) appendCompressed(dst []byte) []byte {
	if p.compressor == nil {
		p.compressor, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // only a bad level fails
	}
	p.compressed.Reset()
	p.compressor.Reset(&p.compressed)
	_, _ = p.compressor.Write(p.pixels) // nor does a Buffer
	_ = p.compressor.Close()
	dst = append(dst, ",o=z,"...)
	for p.compressed.Len() > imageChunk {
		dst = base64.StdEncoding.AppendEncode(append(dst, "m=1;"...), p.compressed.Next(imageChunk))
		dst = append(dst, endImage+"\x1b_Gq=2,"...)
	}
	return append(base64.StdEncoding.AppendEncode(append(dst, "m=0;"...), p.compressed.Bytes()), endImage...)
}

// appendRGB appends the plane. Under text it has the text's background.
func appendRGB(dst []byte, f *paint.Frame) []byte {
	start := len(dst)
	dst = slices.Grow(dst, 3*len(f.Plane))[:start+3*len(f.Plane)]
	rgb := dst[start:]
	for i, c := range f.Plane {
		putRGB(rgb[3*i:], c)
	}
	for y := range f.Rows {
		for x := range f.Cols {
			if !f.IsText(x, y) {
				continue
			}
			background := f.At(x, y).Bg
			for line := 2 * y * f.Scale; line < 2*(y+1)*f.Scale; line++ {
				for i := range f.Scale {
					putRGB(rgb[3*((line*f.Cols+x)*f.Scale+i):], background)
				}
			}
		}
	}
	return dst
}

func putRGB(rgb []byte, c paint.Color) {
	_ = rgb[2]
	rgb[0], rgb[1], rgb[2] = byte(c>>16), byte(c>>8), byte(c)
}
