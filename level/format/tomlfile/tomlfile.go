// Package tomlfile gives the values of a TOML file with the lines that they are on, and gathers what
// a reader finds wrong with them. go-toml does the decoding. It knows nothing of levels.
package tomlfile

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level/source"
)

// A Kind is the type of a value.
type Kind int

// The kinds. Dates and times are Other.
const (
	Other Kind = iota
	Table
	Array
	String
	Number
	Bool
)

// A Value is a piece of a TOML file. Only the field for its kind is set.
type Value struct {
	Kind   Kind
	Key    string // in an array, the array's
	Text   string
	Number float64
	Bool   bool
	Items  []*Value // of a table or an array, in the order written

	Line   int // of its key or, in an array, of itself; from 1
	Offset int // of a string's opening quote, in bytes

	keys      map[string]*Value // of a table
	extension unstable.Kind     // the sort of expression, if any, that may always add keys to it
	failed    bool
}

// Get is the value of a key in a table, however it is spelt, or nil.
func (v *Value) Get(key string) *Value {
	if i := slices.IndexFunc(v.Items, func(item *Value) bool { return item.Name() == key }); i >= 0 && v.Kind == Table {
		return v.Items[i]
	}
	return nil
}

// Name is the key in its usual spelling.
func (v *Value) Name() string { return Spelling(v.Key) }

// List is the items of an array, or else the value alone. It is empty for nil.
func (v *Value) List() []*Value {
	switch {
	case v == nil:
		return nil
	case v.Kind == Array:
		return v.Items
	}
	return []*Value{v}
}

// A Document is a TOML file that is being interpreted. Its methods note an error and give a harmless
// value, so that a reader can go on to the end and ask Err once.
type Document struct {
	source.Errors
	File source.File
	Root *Value
}

// Parse decodes a file, skipping any title above its first key. Its error is a *source.Error.
func Parse(file source.File) (*Document, error) { return parse(file, 500) }

func parse(file source.File, pieceValues int) (*Document, error) {
	file.Text = withoutTitle(file.Text)
	x, err := newIndex(file, pieceValues)
	if err != nil {
		return nil, err
	}
	var decoded map[string]untyped
	ends := append(x.pieces[1:], piece{offset: len(file.Text)})
	for i, p := range x.pieces {
		if err := toml.Unmarshal([]byte(p.header+file.Text[p.offset:ends[i].offset]), &decoded); err != nil {
			return nil, syntaxError(file, p.line-strings.Count(p.header, "\n"), err)
		}
	}
	x.root.set(decoded)
	return &Document{File: file, Root: x.root}, nil
}

// untyped is how go-toml hands over a value whose type is not known beforehand.
type untyped = any //nolint:forbidigo // set gives it a type at once

// set fills in a value that the index has found, and those inside it.
func (v *Value) set(decoded untyped) {
	switch decoded := decoded.(type) {
	case string:
		v.Kind, v.Text = String, decoded
	case int64:
		v.Kind, v.Number = Number, float64(decoded)
	case float64:
		v.Kind, v.Number = Number, decoded
	case bool:
		v.Kind, v.Bool = Bool, decoded
	case []untyped:
		v.Kind = Array
		for i, item := range decoded {
			v.Items[i].set(item)
		}
	case map[string]untyped:
		v.Kind = Table
		for _, item := range v.Items {
			item.set(decoded[item.Key])
		}
	}
}

// syntaxError places an error in a piece of the file that starts on a line.
func syntaxError(file source.File, line int, err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, _ := placed.Position()
		line += row - 1
	}
	switch text := strings.SplitN(file.Text, "\n", line+1)[line-1]; {
	case strings.Contains(cause, "escape"):
		cause += "; a backslash needs 'single quotes' around it"
	case strings.ContainsAny(text, "“”‘’") && strings.Contains(cause, "character"):
		cause = `quotes must be straight, " or ', not curly`
	case strings.Contains(cause, "unexpected character"):
		cause += `; words and colours need "quotes" around them`
	}
	return file.At(line, cause)
}

var tomlLine = regexp.MustCompile(`^\s*(?:\[\[?[\w."' -]+\]\]?\s*(?:#|$)|(?:[\w.-]|"[^"]*"|'[^']*')+\s*=)`)

// withoutTitle blanks the lines above the first key or table.
func withoutTitle(text string) string {
	lines, offset := 0, 0
	for line := range strings.Lines(source.Head(text)) {
		if tomlLine.MatchString(line) {
			return strings.Repeat("\n", lines) + text[offset:]
		}
		lines, offset = lines+1, offset+len(line)
	}
	return text
}
