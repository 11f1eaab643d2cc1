package texture

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"cellblock/level/source"
)

const (
	maxXPMColors = 1 << 20
	maxXPMKey    = 8 // characters to a pixel
)

// An xpmText yields the quoted strings of the C source that an XPM image is.
type xpmText struct {
	rest string
	line int // of the latest string
}

func (t *xpmText) next() (string, bool) {
	for {
		start := strings.IndexAny(t.rest, `"/`)
		if start < 0 {
			return "", false
		}
		opening, closing := "/", ""
		switch rest := t.rest[start:]; {
		case rest[0] == '"':
			opening, closing = `"`, `"`
		case strings.HasPrefix(rest, "/*"):
			opening, closing = "/*", "*/"
		case strings.HasPrefix(rest, "//"):
			opening, closing = "//", "\n"
		}
		inside, after, _ := strings.Cut(t.rest[start+len(opening):], closing)
		t.line += strings.Count(t.rest[:len(t.rest)-len(after)], "\n")
		t.rest = after
		if opening == `"` {
			return inside, true
		}
	}
}

func decodeXPM(file source.File) (image.Image, error) {
	text := xpmText{file.Text, 1}
	header, _ := text.next()
	var width, height, colors, keySize int
	if _, err := fmt.Sscan(header, &width, &height, &colors, &keySize); err != nil {
		return nil, file.At(0, "not a PNG, JPEG, GIF, BMP or XPM image")
	}
	if err := checkSize(width, height); err != nil {
		return nil, file.At(text.line, err.Error())
	}
	if colors < 1 || colors > maxXPMColors || keySize < 1 || keySize > maxXPMKey {
		return nil, file.At(text.line, fmt.Sprintf("the limits are %d colours and %d characters a pixel", maxXPMColors, maxXPMKey))
	}
	palette := map[string]color.RGBA{}
	for range colors {
		entry, ok := text.next()
		if !ok || len(entry) < keySize {
			return nil, file.At(text.line, fmt.Sprintf("expected %d colours", colors))
		}
		if palette[entry[:keySize]], ok = xpmColor(entry[keySize:]); !ok {
			return nil, file.At(text.line, "unknown colour in "+source.Quote(entry))
		}
	}
	if len(text.rest) < width*height*keySize {
		return nil, file.At(text.line, fmt.Sprintf("expected %d rows of %d pixels after this", height, width))
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row, _ := text.next()
		if len(row) < width*keySize {
			return nil, file.At(text.line, fmt.Sprintf("row %d has fewer than %d pixels", y+1, width))
		}
		for x := range width {
			key := row[x*keySize:][:keySize]
			c, ok := palette[key]
			if !ok {
				return nil, file.At(text.line, "no colour is given for "+source.Quote(key))
			}
			picture.SetRGBA(x, y, c)
		}
	}
	return picture, nil
}

// xpmColor reads pairs such as "s shadow m black c dark slate gray", preferring colour to grey.
func xpmColor(entry string) (color.RGBA, bool) {
	words := strings.Fields(strings.ToLower(entry))
	kinds := []string{"c", "g", "g4", "m", "s"}
	for _, kind := range kinds[:4] {
		if at := slices.Index(words, kind); at >= 0 {
			value := words[at+1:]
			if end := slices.IndexFunc(value, func(w string) bool { return slices.Contains(kinds, w) }); end >= 0 {
				value = value[:end]
			}
			return x11Color(strings.Join(value, ""))
		}
	}
	return color.RGBA{}, false
}

func x11Color(name string) (color.RGBA, bool) {
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		n, err := strconv.ParseUint(digits, 16, 48)
		if err != nil || len(digits)%3 != 0 || len(digits) > 12 {
			return color.RGBA{}, false
		}
		size := len(digits) / 3 * 4
		most := uint64(1)<<size - 1
		channel := func(i int) uint8 { return uint8(n >> (i * size) & most * 255 / most) }
		return color.RGBA{channel(2), channel(1), channel(0), 255}, true
	}
	base := strings.TrimRight(name, "0123456789")
	number, err := strconv.Atoi(name[len(base):])
	switch {
	case name == "none" || name == "transparent":
		return color.RGBA{}, true
	case err == nil && (base == "gray" || base == "grey"):
		grey := uint8((min(number, 100)*255 + 50) / 100)
		return color.RGBA{grey, grey, grey, 255}, true
	}
	c, ok := colornames.Map[base]
	// X11 differs from the web in these names.
	if own, differs := map[string]color.RGBA{
		"gray": {190, 190, 190, 255}, "grey": {190, 190, 190, 255}, "green": {0, 255, 0, 255},
		"maroon": {176, 48, 96, 255}, "purple": {160, 32, 240, 255}, "navyblue": {0, 0, 128, 255},
		"lightgoldenrod": {238, 221, 130, 255}, "lightslateblue": {132, 112, 255, 255},
		"violetred": {208, 32, 144, 255}, "opaque": {0, 0, 0, 255},
	}[base]; differs {
		c, ok = own, true
	}
	if err == nil && number >= 1 && number <= 4 {
		// Numbered shades, such as red1 to red4, run from full brightness down.
		scale := [...]int{255, 238, 205, 139}[number-1]
		brightest := int(max(c.R, c.G, c.B, 1))
		c.R, c.G, c.B = uint8(int(c.R)*scale/brightest), uint8(int(c.G)*scale/brightest), uint8(int(c.B)*scale/brightest)
	}
	return c, ok
}
