// Package episode is the one notion of a game that can be played: which level follows which, and
// what carries over. The campaign, endless mode, a level file, a folder and a WAD are all episodes,
// alone and in co-op. It knows no screens, no clock and no store.
package episode

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"weak"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/source"
)

// An Episode never changes once made, and is shared between players. Making one is cheap: its
// levels are loaded when they are reached.
type Episode struct {
	// ID names it in saves, so it is the same on every run and in every release.
	ID string
	// Files are the absolute paths from which it can be opened again: its own, then any that it
	// lies over. A built-in or hosted episode has none.
	Files []string

	Name                  string
	Author, Story, Ending string     // may be empty
	Cast                  *game.Cast // that explains the things in its levels
	Carry                 Carry
	Mapped                bool // the minimap shows all of a level from the start
	Unlisted              bool // played only when asked for by name

	// Levels are in order. An endless episode has Generate instead; depth counts from 1.
	Levels   []Level
	Generate func(ctx context.Context, seed uint64, depth int) (*level.Level, error)
}

// A Level is one level of an episode, not yet loaded.
type Level struct {
	Name  string // unique in its episode, whatever the letter case; saves store it
	Title string
	// Next and Secret name where its two exits lead. With no Next the episode ends; with no Secret
	// both lead to Next.
	Next, Secret string
	// Opens marks the first level of a chapter: a new game can start there without having reached it.
	Opens bool
	// Arena marks a level that has starts for deathmatch.
	Arena bool
	// Ending, if there is no Next, is told in place of the episode's.
	Ending string
	Load   Loader
}

// A Loader gives a level, or ctx's error once nobody waits for it. It is safe for concurrent use.
type Loader func(ctx context.Context) (*level.Level, error)

// Carry is what a player keeps from one level to the next.
type Carry string

// What can carry over. Keys never do.
const (
	CarryAll     Carry = ""
	CarryGear    Carry = "gear" // health is restored
	CarryNothing Carry = "nothing"
)

// Single is the episode of one level.
func Single(id string, l *level.Level) *Episode {
	load := func(context.Context) (*level.Level, error) { return l, nil }
	return &Episode{ID: id, Cast: prison.Cast(), Name: l.Name, Mapped: true, Levels: []Level{{Name: "level", Title: l.Name, Load: load}}}
}

// Chain makes each level lead to the one after it, and returns them.
func Chain(levels []Level) []Level {
	for i := 1; i < len(levels); i++ {
		levels[i-1].Next = levels[i].Name
	}
	return levels
}

// Shared makes one load serve everybody for as long as anybody holds its level. Failures are not kept.
func Shared(load Loader) Loader {
	turn := make(chan weak.Pointer[level.Level], 1) // whoever has taken the pointer out may load
	turn <- weak.Pointer[level.Level]{}
	return func(ctx context.Context) (*level.Level, error) {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case kept := <-turn:
			defer func() { turn <- kept }()
			if l := kept.Value(); l != nil {
				return l, nil
			}
			l, err := load(ctx)
			if err == nil {
				kept = weak.Make(l)
			}
			return l, err
		}
	}
}

// Find is the episode of an ID, or nil.
func Find(among []*Episode, id string) *Episode {
	if i := slices.IndexFunc(among, func(e *Episode) bool { return e.ID == id }); i >= 0 {
		return among[i]
	}
	return nil
}

// FindLevel is the first level of a name.
func FindLevel(among []*Episode, name string) (at Position, found bool) {
	for _, e := range among {
		if at, err := e.At(name); err == nil {
			return at, true
		}
	}
	return Position{}, false
}

// index is the place of a level in Levels, or -1.
func (e *Episode) index(name string) int {
	return slices.IndexFunc(e.Levels, func(l Level) bool { return strings.EqualFold(l.Name, name) })
}

// First is where a new game starts. The seed decides the levels of an endless episode.
func (e *Episode) First(seed uint64) Position {
	if e.Generate != nil {
		return Position{Episode: e, Depth: 1, Seed: seed}
	}
	return Position{Episode: e, Level: e.Levels[0].Name}
}

// At is the position of a level, by its name in any letter case. The error lists the names.
func (e *Episode) At(name string) (Position, error) {
	if i := e.index(name); i >= 0 {
		return Position{Episode: e, Level: e.Levels[i].Name}, nil
	}
	var names []string
	for _, l := range e.Levels {
		names = append(names, l.Name)
	}
	return Position{}, fmt.Errorf("%s has no level %s; it has: %s", e.Name, source.Quote(name), strings.Join(names, ", "))
}

// Arenas lists those of its levels that are arenas.
func (e *Episode) Arenas() []Position {
	return slices.DeleteFunc(e.Positions(), func(at Position) bool { return !at.entry().Arena })
}

// Positions lists its levels, in order.
func (e *Episode) Positions() (all []Position) {
	for _, l := range e.Levels {
		all = append(all, Position{Episode: e, Level: l.Name})
	}
	return all
}

// Starts lists where a new game may start, for a player who has reached the level of some number.
func (e *Episode) Starts(reached int, seed uint64) []Position {
	starts := []Position{e.First(seed)}
	for i, l := range e.Levels {
		if i > 0 && (i < reached || l.Opens) {
			starts = append(starts, Position{Episode: e, Level: l.Name})
		}
	}
	return starts
}
