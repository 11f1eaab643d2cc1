package source

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads bytes as UTF-8 or UTF-16. Bytes that are neither are taken as Windows-1252, so that
// names saved in any old code page at least stay different from each other.
func Decode(path string, data []byte) File {
	// The decoders replace bad bytes rather than fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked(data).NewDecoder()), data)
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	return File{path, string(mended(text))}
}

// unmarked is the encoding of text with no byte order mark. In UTF-16, every other byte of ASCII is 0.
func unmarked(data []byte) encoding.Encoding {
	switch {
	case len(data) < 4:
	case data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

// mended keeps what is UTF-8, since one stray byte says nothing of the rest of a file.
func mended(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	whole := make([]byte, 0, len(text)+len(text)/8)
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		whole, text = utf8.AppendRune(whole, r), text[size:]
	}
	return whole
}
