package native

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/image/colornames"

	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const (
	maxValues  = 200_000 // in a TOML file
	maxNesting = 8
)

// A value is a piece of a TOML file that remembers where it was written.
type value struct {
	kind     unstable.Kind // tables of either sort are Table
	key      string
	text     string
	offset   int      // of its key or, in an array, of itself
	raw      int      // offset of the value
	children []*value // in the order written
	byKey    map[string]*value
}

// A document is a TOML file being interpreted. It keeps the first error, so callers check once.
type document struct {
	file   source.File
	root   *value
	values int
	err    error
}

func parseTOML(file source.File) *document {
	d := &document{file: file, root: &value{kind: unstable.Table}}
	// The parser holds a whole expression at once, so a vast one must not reach it.
	if d.err = gridtext.CheckBytes(file); d.err != nil {
		return d
	}
	var p unstable.Parser
	p.Reset([]byte(file.Text))
	for table := d.root; d.err == nil && p.NextExpression(); {
		switch node := p.Expression(); node.Kind {
		case unstable.KeyValue:
			d.fill(d.define(table, node, 0), node.Value(), 0)
		case unstable.Table:
			table = d.define(d.root, node, 0)
			table.kind = unstable.Table
		default:
			d.fail(d.define(&value{}, node, 0), "[[double brackets]] are not used in a level")
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](p.Error()); ok {
		cause := bad.Message
		if strings.Contains(cause, "escape") {
			cause += "; a backslash needs 'single quotes' around it"
		} else if strings.Contains(cause, "unexpected character") {
			cause += "; words and colours need \"quotes\" around them"
		}
		d.fail(&value{offset: min(max(cap(p.Data())-cap(bad.Highlight), 0), len(file.Text))}, cause)
	}
	return d
}

// define adds the value that a dotted key names.
func (d *document) define(table *value, node *unstable.Node, depth int) *value {
	for keys := node.Key(); keys.Next() && d.err == nil; depth++ {
		key := keys.Node()
		child := &value{kind: unstable.Table, key: string(key.Data), offset: int(key.Raw.Offset)}
		known := table.byKey[child.key]
		d.admit(child, depth)
		switch {
		case known == nil:
			if table.byKey == nil {
				table.byKey = map[string]*value{}
			}
			table.byKey[child.key], table.children = child, append(table.children, child)
		case keys.IsLast() || known.kind != unstable.Table:
			d.fail(child, fmt.Sprintf("%s is already given on line %d", source.Quote(child.key), d.line(known.offset)))
		default:
			child = known
		}
		table = child
	}
	return table
}

func (d *document) admit(v *value, depth int) {
	if d.values++; d.values > maxValues || depth > maxNesting {
		d.fail(v, fmt.Sprintf("the file is beyond the limit of %d values, nested %d deep", maxValues, maxNesting))
	}
}

func (d *document) fill(v *value, node *unstable.Node, depth int) {
	v.kind, v.text, v.raw = node.Kind, string(node.Data), int(node.Raw.Offset)
	if node.Kind == unstable.InlineTable {
		v.kind = unstable.Table
	}
	for children := node.Children(); children.Next() && d.err == nil; {
		if child := children.Node(); v.kind == unstable.Table {
			d.fill(d.define(v, child, depth+1), child.Value(), depth+1)
		} else {
			item := &value{key: v.key, offset: max(v.offset, int(child.Raw.Offset))}
			v.children = append(v.children, item)
			d.admit(item, depth+1)
			d.fill(item, child, depth+1)
		}
	}
}

func (d *document) line(offset int) int { return 1 + strings.Count(d.file.Text[:offset], "\n") }

func (d *document) fail(at *value, cause string) {
	if d.err == nil {
		d.err = d.file.At(d.line(at.offset), cause)
	}
}

func (d *document) expect(v *value, kind unstable.Kind, what string) bool {
	if v.kind != kind {
		d.fail(v, source.Quote(v.key)+" must be "+what)
	}
	return v.kind == kind
}

// fields is the content of a table, which may be absent.
func (d *document) fields(v *value) []*value {
	if v == nil || !d.expect(v, unstable.Table, "a table, such as { key = value }") {
		return nil
	}
	return v.children
}

func (d *document) text(v *value) string {
	d.expect(v, unstable.String, "text in quotes")
	return v.text
}

func (d *document) flag(v *value) bool {
	return d.expect(v, unstable.Bool, "true or false") && v.text == "true"
}

func (d *document) number(v *value, least, most float64) float64 {
	n, err := strconv.ParseFloat(strings.ReplaceAll(v.text, "_", ""), 64)
	if v.kind != unstable.Integer && v.kind != unstable.Float || err != nil || !(n >= least && n <= most) {
		d.fail(v, fmt.Sprintf("%s must be a number from %g to %g", source.Quote(v.key), least, most))
		return least
	}
	return n
}

// word is one of the choices, in any letter case.
func (d *document) word(v *value, what string, choices ...string) (index int) {
	for i, choice := range choices {
		if spelling(d.text(v)) == choice {
			return i
		}
	}
	d.unknown(v, what, v.text, choices)
	return 0
}

func (d *document) color(v *value) texture.Color {
	text := strings.ToLower(d.text(v))
	var c color.Color
	if named, ok := colornames.Map[text]; ok {
		c = named
	} else if hex, err := colorful.Hex(text); err == nil {
		c = hex
	} else {
		d.fail(v, source.Quote(v.text)+` is not a colour such as "#ffa040" or "orange"`)
		return 0
	}
	r, g, b, _ := c.RGBA()
	return texture.RGBA(int(r>>8), int(g>>8), int(b>>8), 255)
}

// heading reads a point of the compass, or degrees clockwise from north.
func (d *document) heading(v *value) geom.Vec2 {
	if v.kind != unstable.String {
		return geom.Heading((90 - d.number(v, -360, 360)) * grid.Degree)
	}
	return geom.Heading(45 * grid.Degree * float64(d.word(v, "direction",
		"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")))
}

// spelling evens out the ways in which one name may be written.
func spelling(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "colour", "color")
}

func (d *document) unknown(at *value, what, name string, choices []string) {
	if d.err != nil {
		return
	}
	cause := "unknown " + what + " " + source.Quote(name)
	if near := nearest(spelling(name), choices); near != "" {
		cause += "; did you mean " + source.Quote(near) + "?"
	} else if len(choices) <= 12 {
		cause += "; the choices are " + strings.Join(choices, ", ")
	} else {
		cause += "; docs/levels.md lists them"
	}
	d.fail(at, cause)
}

// nearest is the choice that a name is probably a slip for, or "".
func nearest(name string, choices []string) string {
	const longest = 40
	best, least := "", len(name)/3+2
	for _, choice := range choices {
		if len(name) <= longest && len(choice) <= longest {
			if n := edits(name, choice); n < least && n < len(name) {
				best, least = choice, n
			}
		}
	}
	return best
}

// edits is the Levenshtein distance.
func edits(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		corner := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				corner++
			}
			corner, row[j+1] = row[j+1], min(corner, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
