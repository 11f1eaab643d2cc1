package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/internal/episode"
	"cellblock/internal/episode/wads"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/mesh"
	"cellblock/level/source"
)

// A catalog is all that can be played on a server. It never changes; reading the folder again makes
// another. A name from a player is only ever looked up in it, never opened.
type catalog struct {
	builtIn  []*episode.Episode
	hosted   []hosted           // in the order of their files' names
	rotation []episode.Position // of the rooms that have not chosen
}

// hosted is a level, an episode or a WAD from the folder of --maps.
type hosted struct {
	name, file string // in lower case; name has no extension, unless it would be taken
	*episode.Episode
}

// partsOfLevels are the files that levels name, which are no levels themselves.
var partsOfLevels = [...]string{".mtl", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".xpm"}

// loadCatalog reads a folder, if one is named, and logs whatever in it is not offered. The rotation is
// the arenas of the given names, or without any the folder's level files and then the built-in ones.
func loadCatalog(ctx context.Context, config *Config, log *slog.Logger) (*catalog, error) {
	c := &catalog{builtIn: config.Episodes}
	if config.Maps != "" {
		if err := c.loadFolder(ctx, config.Maps, log); err != nil {
			return nil, fmt.Errorf("--maps: %w", err)
		}
	}
	for _, name := range config.Arenas {
		arenas, err := c.findArenas(strings.Fields(strings.ToLower(name)))
		if err != nil {
			return nil, fmt.Errorf("--arenas: %w", err)
		}
		c.rotation = append(c.rotation, arenas...)
	}
	if len(config.Arenas) == 0 {
		for _, own := range c.hosted {
			if len(own.Levels) == 1 && own.Cast == c.builtIn[0].Cast {
				c.rotation = append(c.rotation, own.Arenas()...)
			}
		}
		for _, e := range c.builtIn {
			c.rotation = append(c.rotation, e.Arenas()...)
		}
	}
	return c, nil
}

func (c *catalog) loadFolder(ctx context.Context, dir string, log *slog.Logger) error {
	root := source.Folder(dir)
	entries, err := root.ReadDir(dir)
	if err != nil {
		return err
	}
	var parts, names []string
	for _, entry := range entries {
		file := strings.ToLower(strings.Join(strings.Fields(entry.Name()), " "))
		if mesh.IsModel(file) || slices.Contains(partsOfLevels[:], filepath.Ext(file)) {
			parts = append(parts, entry.Name())
			continue
		}
		e, err := openHosted(ctx, root, dir, entry, log)
		if err == nil && c.own(file) != nil {
			err = errors.New("another file has the same name, but for its letter case or spacing")
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			log.Warn("skipped", "file", entry.Name(), "reason", err)
			continue
		}
		name := strings.TrimSuffix(file, filepath.Ext(file))
		if _, taken := episode.FindLevel(c.builtIn, name); taken || c.own(name) != nil {
			name = file
		}
		e.ID = "hosted:" + file
		c.hosted, names = append(c.hosted, hosted{name, file, e}), append(names, name)
	}
	if len(parts) > 0 {
		log.Info("skipped", "files", len(parts), "first", parts[0], "reason", "images and models are only parts of levels")
	}
	log.Info("levels loaded", "folder", dir, "names", names)
	return nil
}

// openHosted reads every level of a file or an episode, so that the host hears of a broken one first.
func openHosted(ctx context.Context, root source.Root, dir string, entry fs.DirEntry, log *slog.Logger) (*episode.Episode, error) {
	name := entry.Name()
	path := filepath.Join(dir, name)
	switch {
	case strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.EqualFold(filepath.Ext(name), ".md"):
		return nil, errors.New("a hidden file, a backup or a document")
	case wads.Is(root, path):
		return openHostedWAD(root, path, log)
	case episode.Is(root, path):
		e, err := episode.Open(root, path)
		for i := 0; err == nil && i < len(e.Levels); i++ {
			var l *level.Level
			l, err = e.Levels[i].Load(ctx)
			e.Levels[i].Arena = err == nil && e.Cast.IsArena(l)
		}
		return e, err
	case entry.IsDir():
		return nil, errors.New("a folder with no " + episode.FileName)
	}
	loaded, err := format.LoadIn(root, path)
	if err != nil {
		return nil, err
	}
	e := episode.Single("", loaded.Level)
	e.Levels[0].Arena = e.Cast.IsArena(loaded.Level)
	e.Unlisted = e.Levels[0].Arena && !e.Cast.HasExit(loaded.Level)
	return e, nil
}

// openHostedWAD reads no level, since a WAD has dozens. A PWAD's IWAD must be in the same folder.
func openHostedWAD(root source.Root, path string, log *slog.Logger) (*episode.Episode, error) {
	opened, err := wads.Open(root, path, wads.Search{})
	if err != nil {
		return nil, err
	}
	if opened.Warning != nil {
		log.Warn("may not play as meant", "reason", opened.Warning)
	}
	opened.Episode.Files = nil // saves must not hold the host's paths
	return opened.Episode, nil
}

func (c *catalog) own(name string) *episode.Episode {
	for _, own := range c.hosted {
		if own.name == name || own.file == name {
			return own.Episode
		}
	}
	return nil
}

// episodes are the built-in ones, and then the host's.
func (c *catalog) episodes() []*episode.Episode {
	all := slices.Clone(c.builtIn)
	for _, own := range c.hosted {
		all = append(all, own.Episode)
	}
	return all
}

func (c *catalog) episode(name string) *episode.Episode {
	return cmp.Or(c.own(name), episode.Find(c.builtIn, name))
}

// errNoSuchName is find's answer to words that name no episode at all.
var errNoSuchName = errors.New("no such name")

// find reads the name of a built-in level, of an episode, or of an episode and one of its levels. The
// position's Level is empty if only an episode is named.
func (c *catalog) find(words []string) (episode.Position, error) {
	if len(words) == 0 {
		return episode.Position{}, errNoSuchName
	}
	name, last := strings.Join(words, " "), len(words)-1
	if at, found := episode.FindLevel(c.builtIn, name); found {
		return at, nil
	}
	if e := c.episode(name); e != nil {
		return episode.Position{Episode: e}, nil
	}
	if e := c.episode(strings.Join(words[:last], " ")); e != nil {
		return e.At(words[last])
	}
	return episode.Position{}, errNoSuchName
}

// findStart is where the game that some words name begins.
func (c *catalog) findStart(words []string, seed uint64) (episode.Position, error) {
	at, err := c.find(words)
	switch {
	case errors.Is(err, errNoSuchName):
		return at, fmt.Errorf("no level or episode %s; there are: %s", source.Quote(strings.Join(words, " ")), strings.Join(c.gameNames(), ", "))
	case err == nil && at.Level == "":
		return at.Episode.First(seed), nil
	}
	return at, err
}

// findArenas is the arena that some words name, or all those of the episode that they name.
func (c *catalog) findArenas(words []string) (arenas []episode.Position, err error) {
	at, err := c.find(words)
	if err == nil {
		arenas = slices.DeleteFunc(at.Episode.Arenas(), func(arena episode.Position) bool { return at.Level != "" && arena.Level != at.Level })
	} else if !errors.Is(err, errNoSuchName) {
		return nil, err
	}
	if len(arenas) == 0 {
		return nil, fmt.Errorf("no arena %s; there are: %s", source.Quote(strings.Join(words, " ")), strings.Join(c.arenaNames(), ", "))
	}
	return arenas, nil
}

func (c *catalog) gameNames() (names []string) {
	for _, e := range c.builtIn {
		if !e.Unlisted {
			names = append(names, e.ID)
		}
	}
	for _, own := range c.hosted {
		names = append(names, own.name)
	}
	for _, e := range c.builtIn {
		for _, l := range e.Levels {
			names = append(names, l.Name)
		}
	}
	return names
}

func (c *catalog) arenaNames() (names []string) {
	for _, own := range c.hosted {
		if len(own.Arenas()) > 0 {
			names = append(names, own.name)
		}
	}
	for _, e := range c.builtIn {
		for _, arena := range e.Arenas() {
			names = append(names, arena.Level)
		}
	}
	return names
}
