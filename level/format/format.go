// Package format reads map files of every supported format into the one kind of level.
// It knows no renderer and no rules.
package format

import (
	"path/filepath"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/format/generate"
	"cellblock/level/geom"
	"cellblock/level/source"
)

// A Map is a level with what was learnt while reading it.
type Map struct {
	Level    *level.Level
	Format   string   // such as "cub3D"
	Summary  string   // counts, in the format's own terms: "33x14 cells, 2 doors"
	Warnings []error  // each said once; every one is a *source.Error
	Files    []string // the map's own path, then every other file that was read for it

	// Fault is an error at the line and column of a place in the level. Only our own format has it.
	Fault func(at geom.Vec2, cause string) error
}

// standInsUsed ends the warning about missing files.
const standInsUsed = "built-in stand-ins are used"

// A reader is one format.
type reader struct {
	name       string
	extensions []string // lower case, with the dot; they decide when the content does not
	recognises func(text string) bool
	// read fills in Level, Summary, Warnings and any Files besides the map itself.
	read func(source.File) (*Map, error)
}

// readers are tried in order, the loosest last.
func readers() []reader {
	return []reader{
		{"Cellblock level", []string{".toml"}, isOwn, readOwn},
		{"backart2", []string{".map"}, isBackart, readBackart},
		{"cub3D", []string{".cub"}, isCub, readCub},
		{"MUD automap", nil, isMUD, readMUD},
		{"plain grid", nil, isPlain, readPlain},
	}
}

// Load reads a map file.
func Load(path string) (*Map, error) {
	file, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	return Parse(file)
}

// Parse reads a map, telling its format by its content. Its error is a *source.Error.
func Parse(file source.File) (*Map, error) {
	if file.Text = unfenced(file.Text); strings.TrimSpace(file.Text) == "" {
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
	m, err := all[chosen].read(file)
	if err != nil {
		return nil, err
	}
	m.Format, m.Files = all[chosen].name, append([]string{file.Path}, m.Files...)
	if name := filepath.Base(file.Path); m.Level.Name == "" {
		m.Level.Name = source.Visible(strings.TrimSuffix(name, filepath.Ext(name)))
	}
	return m, nil
}

// head is as much of a file as is needed to tell its format. It ends with a whole line, unless they are very long.
func head(text string) string {
	const size = 16 << 10
	text = text[:min(len(text), size)]
	if end := strings.LastIndexByte(text, '\n'); len(text) == size && end > size/2 {
		return text[:end]
	}
	return text
}

// Generated is a made-up level, the same for the same arguments. Depth, from 0, makes it harder.
func Generated(seed uint64, depth int) (*level.Level, error) {
	m, err := Parse(source.File{Path: "generated level", Text: generate.Level(seed, depth)})
	if err != nil {
		return nil, err
	}
	return m.Level, nil
}
