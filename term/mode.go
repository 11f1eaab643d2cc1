package term

// A ColorMode is how many colours a terminal is sent.
type ColorMode uint8

// The colour modes.
const (
	AutoColor ColorMode = iota
	TrueColor
	Color256
	Color16
	NoColor
)

// A GlyphMode is which characters stand for pixels.
type GlyphMode uint8

// The glyph modes.
const (
	AutoGlyphs GlyphMode = iota
	HalfBlocks           // two pixels a cell
	Spaces               // one pixel a cell, as its background
	ASCII                // a ramp of characters; nothing but ASCII is sent
)

// A Mode is how frames are shown.
type Mode struct {
	Color  ColorMode
	Glyphs GlyphMode
}
