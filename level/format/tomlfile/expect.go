package tomlfile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"cellblock/internal/plaintext"
	"cellblock/level/source"
)

// Fail notes an error at a value, unless it has one already.
func (d *Document) Fail(at *Value, cause string) {
	if !at.failed || at == d.Root {
		d.Add(d.File.At(at.Line, cause))
	}
	at.failed = true
}

func (d *Document) expect(v *Value, kind Kind, what string) bool {
	if v.Kind != kind {
		d.Fail(v, source.Quote(v.Key)+" must be "+what)
	}
	return v.Kind == kind
}

// Version checks that the file starts with a version from 1 to newest. An error that it returns
// should be reported alone, since a newer version may have changed everything else.
func (d *Document) Version(what string, newest int) error {
	switch v := d.Root.Get("version"); {
	case v == nil:
		d.Fail(d.Root, fmt.Sprintf("the %s must start with version = %d", what, newest))
	case v.Number > float64(newest):
		return d.File.At(v.Line, fmt.Sprintf("this %s is of version %g, and this Cellblock reads up to version %d; update Cellblock", what, v.Number, newest))
	case v.Number < 1 || v.Number != math.Trunc(v.Number):
		d.Fail(v, fmt.Sprintf("the version must be %d, without quotes", newest))
	}
	return nil
}

// Fields is the content of a table, which may be absent.
func (d *Document) Fields(v *Value) []*Value {
	if v == nil || !d.expect(v, Table, "a table, such as { key = value }") {
		return nil
	}
	return v.Items
}

// Keys says how to read each key of a table, by its usual spelling.
type Keys map[string]func(*Value)

// Read gives each value of a table, which may be absent, to its key's function. Those that are named as
// first come before the rest, wherever they are written, so that the rest can change what they set.
func (d *Document) Read(table *Value, keys Keys, first ...string) {
	for _, early := range [...]bool{true, false} {
		for _, v := range d.Fields(table) {
			switch name := v.Name(); {
			case slices.Contains(first, name) != early:
			case keys[name] != nil:
				keys[name](v)
			case !d.Full():
				d.Unknown(v, "key", v.Key, slices.Sorted(maps.Keys(keys)))
			}
		}
	}
}

// Into is a function for Keys that stores what read makes of a value.
func Into[T any](field *T, read func(*Value) T) func(*Value) {
	return func(v *Value) { *field = read(v) }
}

// Between is Number for Into.
func (d *Document) Between(least, most float64) func(*Value) float64 {
	return func(v *Value) float64 { return d.Number(v, least, most) }
}

// Few is the items of a list that may have only so many of what it holds.
func (d *Document) Few(v *Value, most int, what string) []*Value {
	if len(v.List()) > most {
		d.Fail(v, fmt.Sprintf("more than the limit of %d %s", most, what))
	}
	return v.List()[:min(len(v.List()), most)]
}

// Text is a string, or "" if it is absent.
func (d *Document) Text(v *Value) string {
	if v == nil {
		return ""
	}
	d.expect(v, String, "text in quotes")
	return v.Text
}

// joiners are the marks in emoji and some scripts that shape their neighbours, and are not printable.
var joiners = strings.NewReplacer("\u200c", "", "\u200d", "")

// Paragraphs is printable text of at most so many bytes, for a player to read. It keeps its line breaks.
func (d *Document) Paragraphs(v *Value, most int) string {
	text := d.Text(v)
	if len(text) > most {
		d.Fail(v, fmt.Sprintf("%s is beyond the limit of %d bytes", source.Quote(v.Key), most))
		return ""
	}
	lines := strings.Split(strings.TrimSpace(joiners.Replace(text)), "\n")
	for i, line := range lines {
		lines[i] = plaintext.Visible(strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

// Prose is Paragraphs on one line.
func (d *Document) Prose(v *Value, most int) string {
	return strings.Join(strings.Fields(d.Paragraphs(v, most)), " ")
}

// Flag is true or false.
func (d *Document) Flag(v *Value) bool { return d.expect(v, Bool, "true or false") && v.Bool }

// Number is one from least to most.
func (d *Document) Number(v *Value, least, most float64) float64 {
	if v.Kind == Number && v.Number >= least && v.Number <= most {
		return v.Number
	}
	cause := fmt.Sprintf("%s must be a number from %g to %g", source.Quote(v.Key), least, most)
	if v.Kind == String {
		cause += ", without quotes"
	}
	d.Fail(v, cause)
	return least
}

// Choice is the index of a word among the choices, in any spelling.
func (d *Document) Choice(v *Value, what string, choices ...string) int {
	index := slices.Index(choices, Spelling(d.Text(v)))
	if index < 0 {
		d.Unknown(v, what, v.Text, choices)
	}
	return max(index, 0)
}

// Spelling evens out the ways in which one name may be written.
func Spelling(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "colour", "color")
}

// Unknown notes that a name is none of the choices, and offers one if it is near.
func (d *Document) Unknown(at *Value, what, name string, choices []string) {
	if d.Full() {
		return
	}
	cause := "unknown " + what + " " + source.Quote(name)
	if near := nearest(Spelling(name), choices); near != "" {
		cause += "; did you mean " + source.Quote(near) + "?"
	} else if len(choices) > 0 && len(choices) <= 12 {
		cause += "; the choices are " + strings.Join(choices, ", ")
	} else {
		cause += "; docs/levels.md lists them"
	}
	d.Fail(at, cause)
}

// nearest is the choice that a name is probably a slip for, or "": one slip away, or two in a long name.
func nearest(name string, choices []string) string {
	const long = 8
	for slips := range min(1+len(name)/long, 2, len(name)-2) + 1 {
		if i := slices.IndexFunc(choices, func(choice string) bool { return within(slips, name, choice) }); i >= 0 {
			return choices[i]
		}
	}
	return ""
}

// within reports whether adding, dropping, changing or swapping so many letters turns a into b.
func within(slips int, a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || slips == 0 {
		return len(a)+len(b) <= slips
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return within(slips-1, a[1:], b) || within(slips-1, a, b[1:]) || within(slips-1, a[1:], b[1:]) || swapped && within(slips-1, a[2:], b[2:])
}
