package wad

import (
	"bytes"
	"fmt"
	"image"

	"cellblock/level/texture"
)

// Limits on a picture's sides, in pixels. The original's are 320 by 200.
const (
	maxWidth  = 4096
	maxHeight = 1024
	flatSide  = 64
)

// A Picture is a sprite or a patch of a wall.
type Picture struct {
	*texture.Image
	// Origin is the pixel, counted from the top left, that stands where the thing is.
	Origin image.Point
}

// picture decodes a lump of columns, each a list of posts: runs of pixels with gaps between.
func (l lump) picture(colors *palette) (Picture, error) {
	const headerSize, endOfColumn = 8, 0xff
	data, err := l.read()
	if err != nil {
		return Picture{}, err
	}
	if bytes.HasPrefix(data, []byte("\x89PNG")) {
		return Picture{}, l.fault("a PNG, which only later engines take; only Doom's own picture format is read")
	}
	if len(data) < headerSize {
		return Picture{}, l.fault("it is cut short")
	}
	width, height := uint16At(data, 0), uint16At(data, 2)
	if width == 0 || height == 0 || width > maxWidth || height > maxHeight || len(data) < headerSize+4*width {
		return Picture{}, l.fault(fmt.Sprintf("not a picture of up to %dx%d pixels", maxWidth, maxHeight))
	}
	p := Picture{texture.NewImage(width, height), image.Pt(int16At(data, 4), int16At(data, 6))}
	for x := range width {
		posts, top := data[min(uint32At(data, headerSize+4*x), int64(len(data))):], -1
		for len(posts) > 0 && posts[0] != endOfColumn && top < height {
			if len(posts) < 3 || len(posts) < 3+int(posts[1]) {
				return Picture{}, l.fault(fmt.Sprintf("column %d runs past its end", x))
			}
			// In a picture taller than a byte can count, a post that starts no lower than the last is relative to it.
			if start := int(posts[0]); start > top {
				top = start
			} else {
				top += max(start, 1)
			}
			pixels := posts[3:][:posts[1]]
			for i, index := range pixels[:min(len(pixels), max(height-top, 0))] {
				p.Pixels[(top+i)*width+x] = colors[index]
			}
			posts = posts[min(len(pixels)+4, len(posts)):]
		}
	}
	return p, nil
}

// flat decodes a floor's picture. Ours hang the other way up on a ceiling, so there it is flipped.
func (l lump) flat(colors *palette, flipped bool) (*texture.Image, error) {
	data, err := l.read()
	if err != nil {
		return nil, err
	}
	if len(data) < flatSide*flatSide {
		return nil, l.fault("a flat must have 64x64 pixels")
	}
	m := texture.NewImage(flatSide, flatSide)
	for i := range m.Pixels {
		from := i
		if flipped {
			from = (flatSide-1-i/flatSide)*flatSide + i%flatSide
		}
		m.Pixels[i] = colors[data[from]]
	}
	return m, nil
}
