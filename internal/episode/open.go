package episode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"cellblock/internal/plaintext"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/source"
)

// Is reports whether a path is meant as an episode: a folder with an episode.toml, that file itself, or a zip.
func Is(root source.Root, path string) bool {
	_, err := root.Stat(fileIn(root, path))
	return err == nil || isZip(path) || IsFile(path)
}

// IsFile reports whether a path names an episode.toml, in any letter case.
func IsFile(path string) bool { return strings.EqualFold(filepath.Base(path), FileName) }

// fileIn is the path of a folder's episode.toml.
func fileIn(root source.Root, folder string) string {
	return source.NewFinder().Respell(root, filepath.Join(folder, FileName))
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
	text, err := root.Open(fileIn(root, folder))
	if err != nil {
		return nil, nil, err
	}
	finder := source.NewFinder()
	e, err = Parse(text, func(name string) (Loader, error) {
		path := finder.Respell(root, filepath.Join(folder, name))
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
	if err != nil {
		return nil, nil, err
	}
	for i, file := range files {
		e.Levels[i].Title = cmp.Or(file.title(), e.Levels[i].Title)
	}
	return e, files, nil
}

// title is the name near the top of a level file, if it has one. Menus need it before the level is loaded.
func (f LevelFile) title() string {
	const headBytes = 4 << 10
	file, _, err := f.Root.OpenFile(f.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, headBytes)) // loading the level will report any fault
	for line := range strings.Lines(source.Decode(f.Path, head).Text) {
		var keys struct{ Name string }
		if toml.Unmarshal([]byte(line), &keys) == nil && keys.Name != "" {
			return plaintext.Visible(keys.Name)
		}
	}
	return ""
}

// enter narrows root to the folder that holds episode.toml.
func enter(root source.Root, path string) (inside source.Root, folder string, err error) {
	info, err := root.Stat(path)
	switch {
	case IsFile(path):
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
		if IsFile(entry.Name()) {
			return path, nil
		}
		if _, err := zip.Stat(fileIn(zip, filepath.Join(path, entry.Name()))); err == nil {
			found = append(found, filepath.Join(path, entry.Name()))
		}
	}
	if len(found) != 1 {
		return "", &source.Error{File: path, Cause: fmt.Sprintf("an episode has one %s, and this zip has %d", FileName, len(found))}
	}
	return found[0], nil
}
