package paint

import "math/bits"

// A split is a way in which a block character parts a cell into two sides, A and B.
type split struct {
	mask   uint64  // side A, on a grid of 8 by 8, a byte a row from the top
	glyphs [2]rune // those that ink A and that ink B; 0 if Unicode has none
}

// The splits, which are also the glyphs of termCells that hold picture.
const (
	halves = Pixels // the upper and the lower
	// seamed is halves drawn with ▀ or █. In many fonts a sliver of background shows round those,
	// so even in the right colours they are redrawn at rest.
	seamed rune = iota
	lower1
	lower2
	lower3
	lower5
	lower6
	left1
	left2
	left3
	left5
	left6
	lower7 // from here on, as for halves, each side has a glyph
	left4
	left7
	topLeft
	topRight
	bottomLeft
	bottomRight
	diagonal
	splitCount
)

const (
	wholeCell  = 1<<64 - 1
	leftColumn = 0x0101010101010101
)

// The table is padded to a power of two, so that a mask proves an index to be in range.
var splits = [32]split{
	halves: {wholeCell >> 32, [2]rune{'▀', '▄'}},
	seamed: {wholeCell >> 32, [2]rune{'▀', '▄'}},
	lower1: {0xff << 56, [2]rune{'▁'}},
	lower2: {0xffff << 48, [2]rune{'▂'}},
	lower3: {0xffffff << 40, [2]rune{'▃'}},
	lower5: {0xffffffffff << 24, [2]rune{'▅'}},
	lower6: {0xffffffffffff << 16, [2]rune{'▆'}},
	lower7: {0xffffffffffffff << 8, [2]rune{'▇', '▔'}},
	left1:  {0x01 * leftColumn, [2]rune{'▏'}},
	left2:  {0x03 * leftColumn, [2]rune{'▎'}},
	left3:  {0x07 * leftColumn, [2]rune{'▍'}},
	left4:  {0x0f * leftColumn, [2]rune{'▌', '▐'}},
	left5:  {0x1f * leftColumn, [2]rune{'▋'}},
	left6:  {0x3f * leftColumn, [2]rune{'▊'}},
	left7:  {0x7f * leftColumn, [2]rune{'▉', '▕'}},

	topLeft:     {0x000000000f0f0f0f, [2]rune{'▘', '▟'}},
	topRight:    {0x00000000f0f0f0f0, [2]rune{'▝', '▙'}},
	bottomLeft:  {0x0f0f0f0f00000000, [2]rune{'▖', '▜'}},
	bottomRight: {0xf0f0f0f000000000, [2]rune{'▗', '▛'}},
	diagonal:    {0xf0f0f0f00f0f0f0f, [2]rune{'▚', '▞'}},
}

// area is the eighths of a cell on side A.
func (s *split) area() int64 { return int64(bits.OnesCount64(s.mask) / 8) }

// bisects reports whether the edge runs through the middle of a column of the cell's 4 by 8 samples.
func (s *split) bisects() bool { return (s.mask^s.mask>>1)&0x55 != 0 }

// areas holds the area of each split, and overlaps the 64ths of a cell that are on side A of two.
var areas, overlaps = func() (areas [32]int64, overlaps [32][32]uint8) {
	for i, s := range splits {
		areas[i] = s.area()
		for j, t := range splits {
			overlaps[i][j] = uint8(bits.OnesCount64(s.mask & t.mask))
		}
	}
	return areas, overlaps
}()

// A shape is a block character: a split times four, plus which of its sides take the foreground.
type shape uint8

// The shapes of halves, and the shades, which take the place of those of seamed.
const (
	blank shape = iota
	sideA
	sideB
	fullBlock
	lightShade
	mediumShade
	darkShade
)

// of puts a shape of halves on another split.
func (s shape) of(split rune) shape {
	if s == sideA || s == sideB {
		return shape(split)<<2 | s
	}
	return s
}

// inverse is the shape that looks the same in a pen whose colours have changed places.
func (s shape) inverse() shape {
	if s>>2 == shape(seamed) {
		return lightShade + darkShade - s
	}
	return s ^ fullBlock
}

// blockBytes holds the last byte of each shape's UTF-8, after 0xe2 0x96, or 0 if there is no such glyph.
var blockBytes = func() (last [256]byte) {
	for i, s := range splits {
		last[i<<2|int(sideA)], last[i<<2|int(sideB)] = byte(s.glyphs[0]), byte(s.glyphs[1])
	}
	for s, glyph := range map[shape]rune{blank: ' ', fullBlock: '█', lightShade: '░', mediumShade: '▒', darkShade: '▓'} {
		last[s] = byte(glyph)
	}
	return last
}()
