// Package wads opens Doom's WAD files as episodes: it finds the IWAD that a file needs, puts its
// levels in order, and gives them Doom's cast with the file's own pictures and sounds.
package wads

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"

	"cellblock/internal/content/doom"
	"cellblock/internal/content/doom/media"
	"cellblock/internal/episode"
	"cellblock/internal/plaintext"
	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/source"
)

// A WAD is an opened file. Its episode has Files, but no ID.
type WAD struct {
	Episode *episode.Episode
	Warning error // what the file asks of later engines, or nil

	stack *wad.Stack
	file  *wad.File
	maps  []wad.Map // in the order of Episode.Levels
}

// Is reports whether a file is a WAD, or a zip that holds one.
func Is(root source.Root, path string) bool {
	file, size, err := root.OpenFile(path)
	if err != nil {
		return false
	}
	defer file.Close()
	r, seekable := file.(io.ReaderAt)
	return seekable && wad.Recognises(path, r, size)
}

// read leaves the file open for the lumps to be read from. It is closed when it is collected.
func read(root source.Root, path string) (*wad.File, error) {
	file, size, err := root.OpenFile(path)
	if err != nil {
		return nil, err
	}
	if r, seekable := file.(io.ReaderAt); seekable {
		return wad.Read(path, r, size)
	}
	return nil, &source.Error{File: path, Cause: "a WAD cannot be read from inside an episode's zip"}
}

// Open reads a file's directory, and no level yet. A PWAD's episode is its own levels, or if it has
// none, its IWAD's.
func Open(root source.Root, path string, search Search) (*WAD, error) {
	file, err := read(root, path)
	if err != nil {
		return nil, err
	}
	w, files := &WAD{Warning: file.Extensions(), file: file}, []*wad.File{file}
	w.maps, err = file.Maps()
	if err != nil {
		return nil, err
	}
	if !file.IWAD {
		iwad, err := search.iwadFor(root, file, w.maps)
		if err != nil {
			return nil, err
		}
		files = []*wad.File{iwad, file}
		if len(w.maps) == 0 {
			w.maps, _ = iwad.Maps() // it was chosen by them
		}
	}
	if len(w.maps) == 0 {
		return nil, &source.Error{File: path, Cause: "there is no level in it"}
	}
	w.stack, err = wad.NewStack(files[0], files[1:]...)
	if err != nil {
		return nil, err
	}
	if !file.IWAD { // an IWAD's thousand sprites would take longer than its first level
		if err := w.Verify(); err != nil {
			return nil, err
		}
	}
	known := describe(path)
	w.Episode = &episode.Episode{Name: plaintext.Visible(known.title), Unlisted: known.arenas, Cast: doom.Cast(media.NewLooks(w.stack), media.Sounds(w.stack))}
	for _, f := range slices.Backward(files) {
		absolute, err := filepath.Abs(f.Path)
		if err != nil {
			return nil, err
		}
		w.Episode.Files = append(w.Episode.Files, absolute)
	}
	for i := range w.maps {
		w.Episode.Levels = append(w.Episode.Levels, w.entry(i))
	}
	return w, nil
}

// Verify reports the first of the file's sprites that is damaged.
func (w *WAD) Verify() error { return w.stack.Verify(w.file) }

// Load reads one of the episode's levels afresh, with its counts.
func (w *WAD) Load(index int) (*wad.Loaded, error) { return w.stack.Load(w.maps[index], doom.KindOf) }

func (w *WAD) entry(index int) episode.Level {
	m := w.maps[index]
	return episode.Level{
		Name: m.Name, Title: cmp.Or(m.Title(), m.Name), Ending: m.Ending(),
		Next: w.following(m, false), Secret: w.following(m, true),
		Arena: m.HasDeathmatchStarts(),
		Opens: index == 0 || m.Episode != w.maps[index-1].Episode,
		Load: episode.Shared(func(context.Context) (*level.Level, error) {
			loaded, err := w.Load(index)
			if err != nil {
				return nil, err
			}
			return loaded.Level, nil
		}),
	}
}

// following is where an exit leads. Levels that a PWAD leaves out are passed over.
func (w *WAD) following(m wad.Map, secret bool) string {
	for range 100 { // no name has a higher number
		next, exists := m.Next(secret)
		if !exists {
			break
		}
		if slices.ContainsFunc(w.maps, func(own wad.Map) bool { return own.Name == next.Name }) {
			return next.Name
		}
		m, secret = next, false
	}
	return ""
}
