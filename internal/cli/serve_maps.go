package cli

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/internal/content/prison"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/mesh"
	"cellblock/level/source"
)

// A folder is the levels of --maps, in the order of their files' names.
type folder []ownLevel

type ownLevel struct {
	name, file string // in lower case; name has no extension, unless it would be taken
	level      *level.Level
	episode    *episode.Episode
}

// loadFolder reads every map in a folder, once. One that is broken is logged and left out.
func loadFolder(dir string, log *slog.Logger) (own folder, err error) {
	if dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("--maps: %w", err)
	}
	for _, entry := range entries {
		file := strings.ToLower(strings.Join(strings.Fields(entry.Name()), " "))
		asset := mesh.IsModel(file) || slices.Contains([]string{".mtl", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".xpm", ".md"}, filepath.Ext(file))
		if asset || entry.IsDir() || strings.HasPrefix(file, ".") || strings.HasSuffix(file, "~") {
			continue
		}
		loaded, err := format.LoadIn(source.Folder(dir), filepath.Join(dir, entry.Name()))
		if err != nil {
			log.Warn("level left out", "error", err)
			continue
		}
		name := strings.TrimSuffix(file, filepath.Ext(file))
		if isBuiltIn(name) || own.find(name) != nil {
			name = file
		}
		own = append(own, ownLevel{name, file, loaded.Level, episode.Single("hosted:"+name, loaded.Level)})
	}
	log.Info("levels loaded", "folder", dir, "names", own.names())
	return own, nil
}

func (f folder) find(name string) *episode.Episode {
	for _, own := range f {
		if own.name == name || own.file == name {
			return own.episode
		}
	}
	return nil
}

func (f folder) episodes() (all []*episode.Episode) {
	for _, own := range f {
		all = append(all, own.episode)
	}
	return all
}

func (f folder) names() (names []string) {
	for _, own := range f {
		names = append(names, own.name)
	}
	return names
}

// rooms gives the levels that rooms play. The host's own arenas, those with spawns, come first.
func (f folder) rooms() match.Config {
	var arenas []episode.Position
	for _, own := range f {
		if slices.ContainsFunc(own.level.Things, func(t level.Thing) bool { return prison.Cast().Prop(t.Kind).Start == game.Deathmatch }) {
			arenas = append(arenas, own.episode.First(0))
		}
	}
	return match.Config{Arenas: append(arenas, episode.Arenas().Positions()...), Campaign: episode.Campaign()}
}
