// Package format reads map files of every supported format into the one kind of level.
// It knows no renderer and no rules.
package format

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/internal/plaintext"
	"cellblock/level"
	"cellblock/level/format/backart"
	"cellblock/level/format/cub"
	"cellblock/level/format/generate"
	"cellblock/level/format/grid"
	"cellblock/level/format/mapfile"
	"cellblock/level/format/mud"
	"cellblock/level/format/native"
	"cellblock/level/format/plain"
	"cellblock/level/source"
)

// A Map is a level with what was learnt while reading it.
type Map = mapfile.Map

// A reader is one format.
type reader struct {
	name       string
	extensions []string // lower case, with the dot; they decide when the content does not
	mostBytes  int
	recognises func(text string) bool
	// read fills in Level, Summary, Warnings and any Files besides the map itself.
	read func(source.File) (*Map, error)
}

// readers are tried in order, the loosest last.
func readers() []reader {
	const gridBytes = 6 * grid.MaxCells // a number, a comma and a space for each
	return []reader{
		{"Cellblock level", []string{".toml"}, gridBytes, native.Detect, native.Read},
		{"backart2", []string{".map"}, source.MaxBytes, backart.Detect, backart.Read},
		{"cub3D", []string{".cub"}, gridBytes, cub.Detect, cub.Read},
		{"MUD automap", nil, gridBytes, mud.Detect, mud.Read},
		{"plain grid", nil, gridBytes, plain.Detect, plain.Read},
	}
}

// Load reads a map file, which may name any other file on the machine.
func Load(path string) (*Map, error) { return LoadIn(source.Root{}, path) }

// LoadIn reads a map file, and opens nothing outside root.
func LoadIn(root source.Root, path string) (*Map, error) {
	file, err := root.Open(path)
	if err != nil {
		return nil, err
	}
	return Parse(file)
}

// Parse reads a map, telling its format by its content. Its error is a *source.Error, or
// several that are joined.
func Parse(file source.File) (*Map, error) {
	if strings.TrimSpace(file.Text) == "" {
		return nil, file.At(1, "the file is empty")
	}
	all, extension := readers(), strings.ToLower(filepath.Ext(file.Path))
	chosen := slices.IndexFunc(all, func(r reader) bool { return r.recognises(file.Text) })
	// What is left of a broken level or cub3D scene looks like a plain grid, but should be refused.
	if chosen < 0 || chosen == len(all)-1 && (extension == ".cub" || extension == ".toml") {
		chosen = slices.IndexFunc(all, func(r reader) bool { return slices.Contains(r.extensions, extension) })
	}
	if chosen < 0 {
		return nil, file.At(1, "not a map in any known format")
	}
	if most := all[chosen].mostBytes; len(file.Text) > most {
		return nil, file.At(1, fmt.Sprintf("larger than the limit of %d MiB for a %s", most>>20, all[chosen].name))
	}
	m, err := all[chosen].read(file)
	if err != nil {
		return nil, err
	}
	m.Format, m.Files = all[chosen].name, append([]string{file.Path}, m.Files...)
	if name := filepath.Base(file.Path); m.Level.Name == "" {
		m.Level.Name = plaintext.Visible(strings.TrimSuffix(name, filepath.Ext(name)))
	}
	return m, nil
}

// Generated is a made-up level, the same for the same arguments. Depth, from 0, makes it harder.
func Generated(seed uint64, depth int) (*level.Level, error) {
	m, err := Parse(source.File{Path: "generated level", Text: generate.Level(seed, depth)})
	if err != nil {
		return nil, err
	}
	return m.Level, nil
}
