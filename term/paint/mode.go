package paint

import (
	"fmt"
	"slices"
	"strings"
)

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
	Fine                 // half blocks, quadrants and eighths, fitted to up to 4 by 8 pixels a cell
	TruePixels           // an image under the text, which is for the caller to send; painted here as Fine
)

// A Mode is how frames are shown.
type Mode struct {
	Color  ColorMode
	Glyphs GlyphMode
}

// Blocks reports whether the picture may be drawn with block characters.
func (m Mode) Blocks() bool { return m.Glyphs != Spaces && m.Glyphs != ASCII }

var (
	colorModeNames = []string{AutoColor: "auto", TrueColor: "24bit", Color256: "256", Color16: "16", NoColor: "none"}
	glyphModeNames = []string{AutoGlyphs: "auto", HalfBlocks: "half", Spaces: "space", ASCII: "ascii", Fine: "fine", TruePixels: "pixels"}
)

// SetByName sets an enumerated value to the index of name in names, ignoring letter case.
func SetByName[T ~uint8](value *T, names []string, name string) error {
	i := slices.Index(names, strings.ToLower(name))
	if i < 0 {
		return fmt.Errorf("want one of %s", strings.Join(names, ", "))
	}
	*value = T(i)
	return nil
}

func (m ColorMode) String() string { return colorModeNames[m] }

// Set implements pflag.Value.
func (m *ColorMode) Set(name string) error { return SetByName(m, colorModeNames, name) }

// Type implements pflag.Value.
func (ColorMode) Type() string { return strings.Join(colorModeNames, "|") }

func (m GlyphMode) String() string { return glyphModeNames[m] }

// Set implements pflag.Value.
func (m *GlyphMode) Set(name string) error { return SetByName(m, glyphModeNames, name) }

// Type implements pflag.Value.
func (GlyphMode) Type() string { return strings.Join(glyphModeNames, "|") }
