package tomlfile

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/level/source"
)

// Limits on a file. Text between triple quotes, such as a grid, does not count towards maxBytes.
const (
	maxBytes   = 8 << 20
	maxValues  = 200_000 // as in version 1, though go-toml takes time with the square of one table's keys
	maxNesting = 8
)

// A Position is where a value is written.
type Position struct {
	Line   int // of its key or, in an array, of itself; from 1
	Offset int // of a string's opening quote, in bytes
}

// An indexEntry is the position of a value, and of those inside it.
type indexEntry struct {
	Position
	keys  map[string]*indexEntry
	order []string // of the keys
	items []*indexEntry
}

// An indexer finds positions, which go-toml's decoder does not give. It judges only the limits: what is
// not TOML ends it, and is the decoder's to report.
type indexer struct {
	file         source.File
	offset, line int // of the latest key or value
	values       int
	beyond       bool
}

func indexKeys(file source.File) (*indexEntry, error) {
	// The parser holds a whole expression at once, so a vast one must not reach it.
	if unquotedBytes(file.Text) > maxBytes {
		return nil, file.At(1, fmt.Sprintf("larger than the limit of %d MiB, apart from text in triple quotes", maxBytes>>20))
	}
	x, root := indexer{file: file, line: 1}, &indexEntry{Position: Position{Line: 1}}
	var parser unstable.Parser
	parser.Reset([]byte(file.Text))
	for table := root; !x.beyond && parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			x.addValue(x.addKey(table, node, 0), node.Value(), 0)
		case unstable.Table:
			table = x.addKey(root, node, 0)
		case unstable.ArrayTable:
			array := x.addKey(root, node, 0)
			table = x.entry(node, 0)
			array.items = append(array.items, table)
		}
	}
	if x.beyond {
		return nil, file.At(x.line, fmt.Sprintf("the file is beyond the limit of %d values, nested %d deep", maxValues, maxNesting))
	}
	return root, nil
}

func unquotedBytes(text string) int {
	outside := len(text)
	for _, quotes := range []string{"'''", `"""`} {
		inside := false
		for part := range strings.SplitSeq(text, quotes) {
			if inside {
				outside -= len(part)
			}
			inside = !inside
		}
	}
	return outside
}

// entry is a new one at a node, or at the latest position if the node has none.
func (x *indexer) entry(node *unstable.Node, depth int) *indexEntry {
	if offset := int(node.Raw.Offset); offset > x.offset {
		x.offset, x.line = offset, x.line+strings.Count(x.file.Text[x.offset:offset], "\n")
	}
	x.values++
	x.beyond = x.beyond || x.values > maxValues || depth > maxNesting
	return &indexEntry{Position: Position{Line: x.line}}
}

// addKey gives the entry that a dotted key names.
func (x *indexer) addKey(table *indexEntry, node *unstable.Node, depth int) *indexEntry {
	for keys := node.Key(); keys.Next() && !x.beyond; depth++ {
		if len(table.items) > 0 { // an array of tables stands for its latest
			table = table.items[len(table.items)-1]
		}
		name, fresh := string(keys.Node().Data), x.entry(keys.Node(), depth)
		if table.keys == nil {
			table.keys = map[string]*indexEntry{}
		}
		if table.keys[name] == nil {
			table.keys[name], table.order = fresh, append(table.order, name)
		}
		table = table.keys[name]
	}
	return table
}

func (x *indexer) addValue(entry *indexEntry, node *unstable.Node, depth int) {
	entry.Offset = int(node.Raw.Offset)
	for children := node.Children(); children.Next() && !x.beyond; {
		child := children.Node()
		if node.Kind == unstable.InlineTable {
			x.addValue(x.addKey(entry, child, depth+1), child.Value(), depth+1)
			continue
		}
		item := x.entry(child, depth+1)
		entry.items = append(entry.items, item)
		x.addValue(item, child, depth+1)
	}
}
