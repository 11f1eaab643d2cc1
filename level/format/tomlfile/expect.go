package tomlfile

import (
	"fmt"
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
		d.Fail(v, fmt.Sprintf("the version must be %d", newest))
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

// Text is a string, or "" if it is absent.
func (d *Document) Text(v *Value) string {
	if v == nil {
		return ""
	}
	d.expect(v, String, "text in quotes")
	return v.Text
}

// Paragraphs is printable text of at most so many bytes, for a player to read. It keeps its line breaks.
func (d *Document) Paragraphs(v *Value, most int) string {
	text := d.Text(v)
	if len(text) > most {
		d.Fail(v, fmt.Sprintf("%s is beyond the limit of %d bytes", source.Quote(v.Key), most))
		return ""
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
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
	d.Fail(v, fmt.Sprintf("%s must be a number from %g to %g", source.Quote(v.Key), least, most))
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
func nearest(name string, choices []string) (best string) {
	const long, longest = 8, 40
	allowed := min(1+len(name)/long, 2, len(name)-2)
	for _, choice := range choices {
		if max(len(name), len(choice)) > longest {
			continue
		}
		if n := slips(name, choice); n <= allowed {
			best, allowed = choice, n-1
		}
	}
	return best
}

// slips counts the letters to add, drop, change or swap to turn a into b: the Damerau-Levenshtein distance.
func slips(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			if a[i-1] == b[j-1] {
				d[i][j] = d[i-1][j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], 1+d[i-2][j-2])
			}
		}
	}
	return d[len(a)][len(b)]
}
