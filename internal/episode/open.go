package episode

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/source"
)

// Is reports whether a path is meant as an episode: a folder with an episode.toml, that file itself, or a zip.
func Is(root source.Root, path string) bool {
	_, err := root.Stat(filepath.Join(path, FileName))
	return err == nil || isZip(path) || filepath.Base(path) == FileName
}

func isZip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

// Open reads an episode from a folder or a zip inside root. Its levels are read when they are reached,
// and open nothing outside the episode. The caller sets ID and Files.
func Open(root source.Root, path string) (*Episode, error) {
	e, _, err := OpenFiles(root, path)
	return e, err
}

// A LevelFile is where one of an episode's levels is read from.
type LevelFile struct {
	Root source.Root
	Path string
}

// OpenFiles is Open, with the file of each of the episode's Levels.
func OpenFiles(root source.Root, path string) (e *Episode, files []LevelFile, err error) {
	root, folder, err := enter(root, path)
	if err != nil {
		return nil, nil, err
	}
	text, err := root.Open(filepath.Join(folder, FileName))
	if err != nil {
		return nil, nil, err
	}
	e, err = Parse(text, func(name string) (Loader, error) {
		path := filepath.Join(folder, name)
		if _, err := root.Stat(path); err != nil {
			return nil, errors.New("there is no " + source.Quote(name) + " in the episode")
		}
		files = append(files, LevelFile{root, path})
		return Shared(func(context.Context) (*level.Level, error) {
			m, err := format.LoadIn(root, path)
			if err != nil {
				return nil, err
			}
			return m.Level, nil
		}), nil
	})
	return e, files, err
}

// enter narrows root to the folder that holds episode.toml.
func enter(root source.Root, path string) (inside source.Root, folder string, err error) {
	info, err := root.Stat(path)
	switch {
	case filepath.Base(path) == FileName:
		folder = filepath.Dir(path)
	case err == nil && !info.IsDir():
		root, err = root.Zip(path)
		if err != nil {
			return root, "", err
		}
		folder, err = folderInZip(root, path)
		if err != nil {
			return root, "", err
		}
	default:
		folder = path
	}
	inside, err = root.Within(folder)
	return inside, folder, err
}

// folderInZip is the zip itself or, where a whole folder was zipped, that folder.
func folderInZip(zip source.Root, path string) (string, error) {
	entries, err := zip.ReadDir(path)
	if err != nil {
		return "", &source.Error{File: path, Cause: err.Error()}
	}
	var found []string
	for _, entry := range entries {
		if entry.Name() == FileName {
			return path, nil
		}
		if _, err := zip.Stat(filepath.Join(path, entry.Name(), FileName)); err == nil {
			found = append(found, filepath.Join(path, entry.Name()))
		}
	}
	if len(found) != 1 {
		return "", &source.Error{File: path, Cause: fmt.Sprintf("an episode has one %s, and this zip has %d", FileName, len(found))}
	}
	return found[0], nil
}
