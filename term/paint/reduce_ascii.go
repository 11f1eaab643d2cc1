package paint

import "math/bits"

// ramp is characters from dark to light, for cells without an edge.
const ramp = "  ..::-==+**##%@"

// outlines are characters with the 2 by 4 samples that each stands for, a row to a pair, from the top.
// The first of two that are equally near wins.
var outlines = [...]struct {
	char    byte
	pattern string
}{
	{'|', "#. #. #. #."}, {'|', ".# .# .# .#"}, {'|', "#. #. #. .."}, {'|', ".# .# .# .."}, {'|', ".. #. #. #."}, {'|', ".. .# .# .#"},
	{'"', "## .. .. .."}, {'-', ".. ## .. .."}, {'-', ".. .. ## .."}, {'_', ".. .. .. ##"},
	{'-', ".. .# #. .."}, {'-', ".. #. .# .."}, {'-', ".. ## ## .."},
	{'/', ".# .# #. #."}, {'/', ".# .# .# #."}, {'/', ".# #. #. #."}, {'/', ".# #. #. .."}, {'/', ".. .# .# #."}, {'/', ".# .# #. .."}, {'/', ".. .# #. #."},
	{'\\', "#. #. .# .#"}, {'\\', "#. #. #. .#"}, {'\\', "#. .# .# .#"}, {'\\', "#. .# .# .."}, {'\\', ".. #. #. .#"}, {'\\', "#. #. .# .."}, {'\\', ".. #. .# .#"},
	{'/', ".# ## #. .."}, {'/', ".. .# ## #."}, {'/', ".# ## ## #."}, {'\\', "#. ## .# .."}, {'\\', ".. #. ## .#"}, {'\\', "#. ## ## .#"},
	{'\'', "#. .. .. .."}, {'\'', ".# .. .. .."}, {'\'', ".# #. .. .."}, {'`', "#. .# .. .."}, {'\'', "#. #. .. .."}, {'\'', ".# .# .. .."},
	{'.', ".. .. .. #."}, {'.', ".. .. .. .#"}, {'.', ".. .. #. .#"}, {',', ".. .. .# #."}, {'.', ".. .. #. #."}, {'.', ".. .. .# .#"},
	{'-', ".. #. .. .."}, {'-', ".. .# .. .."}, {'.', ".. .. #. .."}, {'.', ".. .. .# .."},
	{'"', "## ## .. .."}, {'_', ".. .. ## ##"}, {'_', ".. .. #. ##"}, {'_', ".. .. .# ##"}, {'=', "## .. .. ##"}, {'=', ".. ## .. ##"}, {'=', "## .. ## .."},
	{'+', "#. ## #. #."}, {'+', ".# ## .# .#"}, {'+', "#. #. ## #."}, {'+', ".# .# ## .#"},
	{'L', "#. #. #. ##"}, {'J', ".# .# .# ##"}, {'T', "## #. #. #."}, {'T', "## .# .# .#"},
	{'P', "## ## #. #."}, {'Y', "## ## .# .#"}, {'b', "#. #. ## ##"}, {'d', ".# .# ## ##"}, {'-', ".. ## ## .."}, {'=', "## ## ## .."}, {'#', "## ## ## ##"},
}

// nearestOutline holds the character for each set of bright samples, in which bit 2y+x is (x, y).
var nearestOutline = func() (chars [256]byte) {
	var least [256]int
	for _, outline := range outlines {
		var pattern uint8
		for i := range 8 {
			if outline.pattern[i/2*3+i%2] == '#' {
				pattern |= 1 << i
			}
		}
		for bright := range chars {
			if wrong := bits.OnesCount8(uint8(bright) ^ pattern); chars[bright] == 0 || wrong < least[bright] {
				chars[bright], least[bright] = outline.char, wrong
			}
		}
	}
	return chars
}()

// asciiShape chooses a cell's character: by its shape if an edge or a line crosses it, and otherwise by
// its brightness. It also returns that brightness, in sixteenths.
func asciiShape(f *Frame, x, y int) (char byte, sixteenths int) {
	var values [8]int
	stride := f.Cols * f.Scale
	pixels := f.Plane[2*y*f.Scale*stride+x*f.Scale:]
	darkest, lightest, sum := 255, 0, 0
	for i := range values {
		v := value(pixels[(i/2*2+1)*f.Scale/4*stride+(i%2*2+1)*f.Scale/4], 0)
		values[i], darkest, lightest, sum = v, min(darkest, v), max(lightest, v), sum+v
	}
	const edge = 64
	sixteenths = sum / (16 * len(values))
	if lightest-darkest < edge {
		return ramp[sixteenths], sixteenths
	}
	bright := 0
	for i, v := range values {
		if 2*v > darkest+lightest {
			bright |= 1 << i
		}
	}
	return nearestOutline[bright], sixteenths
}

// asciiCell draws a cell as an ASCII character. In colour it is lit on a darker ground of its own hue.
func (m Mode) asciiCell(f *Frame, x, y int) termCell {
	char, sixteenths := asciiShape(f, x, y)
	if m.Color == NoColor {
		return shade(rune(char), sixteenths, white, black)
	}
	c := f.At(x, y)
	mean := halfway(c.Fg, c.Bg)
	top := strongest(mean)
	var fg, bg Ink
	switch m.Color {
	case Color16:
		hue := hue16(mean)
		fg = palette[hue]
		if top > 130 {
			fg = palette[hue+8]
		} else if hue == 7 && top < 70 {
			fg = palette[8]
		}
		if top > 170 && hue == 7 {
			bg = palette[8]
		} else if top > 170 {
			bg = palette[hue]
		}
	case Color256:
		fg, bg = m.ink(scaled(mean, 256*(80+top)/(top+4))), grey256(luma(mean)*5/8)
		if top > 120 {
			bg = m.ink(scaled(mean, 170))
		}
	default:
		// Coarser colours make longer runs, and the characters carry the detail.
		fg, bg = Ink(scaled(mean, 256*(80+top)/(top+4))&0xf0f0f0|0x080808), Ink(scaled(mean, 180)&0xfcfcfc)
	}
	return shade(rune(char), sixteenths, fg, bg)
}
