package tomlfile

import (
	"fmt"
	"math"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level/source"
)

// Limits on a file.
const (
	maxBytes   = 8 << 20
	maxValues  = 200_000
	maxNesting = 8
)

// A piece is the part of a file from the start of a line up to the next piece. go-toml takes time with
// the square of the keys that it is given, so it decodes a long file in pieces that have no key in common.
type piece struct {
	offset, line int
	header       string // the line of the table that it starts in, if it starts in one
}

// An index finds the order and the lines of values, which go-toml's decoder does not give. It judges only the limits and
// repeated keys: anything else that is not TOML ends it, and is the decoder's to report.
type index struct {
	root   *Value
	pieces []piece

	file         source.File
	offset, line int // of the latest key or value
	values       int
	err          error
}

// newIndex starts a piece after every so many values.
func newIndex(file source.File, pieceValues int) (*index, error) {
	// The parser holds a whole expression at once, so a vast one must not reach it.
	if len(file.Text) > maxBytes {
		return nil, file.At(1, fmt.Sprintf("larger than the limit of %d MiB", maxBytes>>20))
	}
	number := 0
	for line := range strings.Lines(file.Text) {
		number++
		if key, _, _ := strings.Cut(line, "="); strings.Count(key, ".") > maxValues {
			return nil, beyondLimits(file, number)
		}
	}
	x := &index{root: &Value{Line: 1}, pieces: []piece{{line: 1}}, file: file, line: 1}
	var parser unstable.Parser
	parser.Reset([]byte(file.Text))
	table, header, due := x.root, "", pieceValues
	for x.err == nil && parser.NextExpression() {
		node := parser.Expression()
		keys := node.Key()
		keys.Next()
		x.advance(keys.Node())
		start := strings.LastIndexByte(file.Text[:x.offset], '\n') + 1
		if node.Kind != unstable.KeyValue {
			header = ""
		}
		if x.values >= due {
			x.pieces, due = append(x.pieces, piece{start, x.line, header}), x.values+pieceValues
		}
		switch node.Kind {
		case unstable.KeyValue:
			x.addValue(x.addKey(table, node, 0), node.Value(), 0)
		case unstable.Table:
			table, header = x.addKey(x.root, node, 0), file.Text[start:start+strings.IndexByte(file.Text[start:], '\n')+1]
		case unstable.ArrayTable:
			array := x.addKey(x.root, node, 0)
			table, due = x.entry(array.Key, node, 0), math.MaxInt // a header could not say which of them a piece starts in
			array.Items = append(array.Items, table)
		}
	}
	return x, x.err
}

func beyondLimits(file source.File, line int) error {
	return file.At(line, fmt.Sprintf("the file is beyond the limit of %d values, nested %d deep", maxValues, maxNesting))
}

// advance moves the latest position to a node, if it has one.
func (x *index) advance(node *unstable.Node) {
	if offset := int(node.Raw.Offset); offset > x.offset {
		x.offset, x.line = offset, x.line+strings.Count(x.file.Text[x.offset:offset], "\n")
	}
}

func (x *index) entry(key string, node *unstable.Node, depth int) *Value {
	x.advance(node)
	x.values++
	if x.values > maxValues || depth > maxNesting {
		x.err = beyondLimits(x.file, x.line)
	}
	return &Value{Key: key, Line: x.line}
}

// addKey gives the entry that a dotted key names.
func (x *index) addKey(table *Value, node *unstable.Node, depth int) *Value {
	for keys := node.Key(); keys.Next() && x.err == nil; depth++ {
		if table.keys == nil && len(table.Items) > 0 { // an array of tables stands for its latest
			table = table.Items[len(table.Items)-1]
		}
		name := string(keys.Node().Data)
		fresh := x.entry(name, keys.Node(), depth)
		if !keys.IsLast() || node.Kind == unstable.Table {
			fresh.extension = node.Kind
		}
		if table.keys == nil {
			table.keys = map[string]*Value{}
		}
		switch old := table.keys[name]; {
		case old == nil:
			table.keys[name], table.Items = fresh, append(table.Items, fresh)
		case keys.IsLast() && node.Kind == unstable.KeyValue:
			x.err = x.file.At(x.line, fmt.Sprintf("%s is already defined on line %d", source.Quote(name), old.Line))
		case keys.IsLast() || old.extension != node.Kind: // the decoder must see both to judge
			for x.pieces[len(x.pieces)-1].line > old.Line {
				x.pieces = x.pieces[:len(x.pieces)-1]
			}
		}
		table = table.keys[name]
	}
	return table
}

func (x *index) addValue(entry *Value, node *unstable.Node, depth int) {
	entry.Offset = int(node.Raw.Offset)
	for children := node.Children(); children.Next() && x.err == nil; {
		child := children.Node()
		if node.Kind == unstable.InlineTable {
			x.addValue(x.addKey(entry, child, depth+1), child.Value(), depth+1)
			continue
		}
		item := x.entry(entry.Key, child, depth+1)
		entry.Items = append(entry.Items, item)
		x.addValue(item, child, depth+1)
	}
}
