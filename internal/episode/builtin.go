package episode

import (
	"context"
	"fmt"
	"strings"

	"cellblock/internal/content/prison"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/maps"
)

// BuiltIn lists the episodes in the program, the campaign first.
func BuiltIn() (all []*Episode) {
	for _, file := range maps.Episodes() {
		e, err := Parse(file, func(path string) (Loader, error) { return builtInLevel(levelName(path)).Load, nil })
		if err != nil {
			panic(err) // the text is embedded, and a test reads it
		}
		e.ID = strings.TrimPrefix(levelName(file.Path), "episodes/")
		for i := range e.Levels {
			e.Levels[i].Title = maps.Title(e.Levels[i].Name)
		}
		all = append(all, e)
	}
	return append(all, Endless(), Arenas())
}

// Endless is the episode of generated levels.
func Endless() *Episode {
	return &Episode{
		ID: "endless", Cast: prison.Cast(), Name: "Endless", Story: "New levels without end, each harder than the last.",
		Generate: func(_ context.Context, seed uint64, depth int) (*level.Level, error) {
			l, err := format.Generated(seed+uint64(depth), depth-1)
			if err == nil {
				l.Name = fmt.Sprintf("%s, depth %d", l.Name, depth)
			}
			return l, err
		},
	}
}

// Arenas holds the built-in deathmatch levels. None leads to another.
func Arenas() *Episode {
	e := &Episode{ID: "arenas", Cast: prison.Cast(), Name: "Cellblock", Unlisted: true}
	for _, name := range maps.Arenas() {
		arena := builtInLevel(name)
		arena.Arena = true
		e.Levels = append(e.Levels, arena)
	}
	return e
}

func builtInLevel(name string) Level {
	return Level{Name: name, Title: maps.Title(name), Load: func(context.Context) (*level.Level, error) { return maps.Load(name) }}
}
