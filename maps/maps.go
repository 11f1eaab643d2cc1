// Package maps holds the built-in levels. They are ordinary level files, as docs/levels.md
// describes them: to add one, put it in this folder and give it a line in All.
package maps

import (
	"embed"
	"errors"
	"fmt"
	"sync"

	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/source"
)

//go:embed *.toml
var files embed.FS

// Info describes a built-in level.
type Info struct {
	Name  string // of its file, without ".toml"; saved games store it, so it never changes
	Title string // the same as the name inside the file
	Arena bool   // it is for deathmatch; the others are in one of the Episodes
}

// All lists the built-in levels without building them.
func All() []Info {
	return []Info{
		{Name: "cellblock", Title: "Cell Block B"},
		{Name: "drains", Title: "The Drains"},
		{Name: "foundry", Title: "The Foundry"},
		{Name: "core", Title: "The Core"},
		{Name: "ramparts", Title: "The Ramparts"},
		{Name: "gatehouse", Title: "The Gatehouse"},
		{Name: "quarry", Title: "The Quarry"},
		{Name: "dam", Title: "The Dam"},
		{Name: "eyrie", Title: "The Eyrie"},
		{Name: "panopticon", Title: "Panopticon", Arena: true},
		{Name: "smelter", Title: "Smelter", Arena: true},
		{Name: "cloister", Title: "Cloister", Arena: true},
	}
}

// Arenas is the names of the deathmatch levels.
func Arenas() (names []string) {
	for _, info := range All() {
		if info.Arena {
			names = append(names, info.Name)
		}
	}
	return names
}

// ErrUnknown is wrapped by Load's error for a name that All does not list.
var ErrUnknown = errors.New("no such built-in level")

// Load returns a built-in level. It is built on first use and shared from then on.
func Load(name string) (*level.Level, error) {
	load, ok := loaders()[name]
	if !ok {
		return nil, fmt.Errorf("%s: %w", source.Quote(name), ErrUnknown)
	}
	m, err := load()
	if err != nil {
		return nil, err
	}
	return m.Level, nil
}

var loaders = sync.OnceValue(func() map[string]func() (*format.Map, error) {
	byName := map[string]func() (*format.Map, error){}
	for _, info := range All() {
		byName[info.Name] = sync.OnceValues(func() (*format.Map, error) { return read(info.Name + ".toml") })
	}
	return byName
})

func read(file string) (*format.Map, error) {
	data, err := files.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return format.Parse(source.Decode(file, data))
}

// Text is a built-in level's file.
func Text(name string) ([]byte, error) {
	if _, known := loaders()[name]; !known {
		return nil, fmt.Errorf("%s: %w", source.Quote(name), ErrUnknown)
	}
	return files.ReadFile(name + ".toml")
}

// Title is a built-in level's title, or else the name as given.
func Title(name string) string {
	for _, info := range All() {
		if info.Name == name {
			return info.Title
		}
	}
	return name
}
