package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cellblock/internal/content/prison"
	"cellblock/internal/episode"
	"cellblock/internal/episode/wads"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/mesh"
	"cellblock/level/source"
)

// An opened is an episode with what was learnt while opening it.
type opened struct {
	*episode.Episode
	warnings []error
	sources  []string    // the files whose change would change it
	mapFile  *format.Map // if it is one map file
}

// open opens a map file, an episode's folder or zip, or a WAD. Its saves go by the file's place.
func open(path, iwad string) (o opened, err error) {
	var anywhere source.Root
	switch {
	case wads.Is(anywhere, path):
		w, err := wads.Open(anywhere, path, wads.Search{IWAD: iwad, Folders: wads.Folders()})
		if err != nil {
			return o, err
		}
		o = opened{Episode: w.Episode, sources: []string{path}}
		if w.Warning != nil {
			o.warnings = []error{w.Warning}
		}
	case iwad != "":
		return o, &source.Error{File: path, Cause: "not a WAD, so --iwad does not apply"}
	case episode.Is(anywhere, path):
		if episode.IsFile(path) {
			path = filepath.Dir(path)
		}
		o.Episode, err = episode.Open(anywhere, path)
		o.sources = filesUnder(path)
	default:
		o.mapFile, err = format.Load(path)
		if err == nil {
			o.Episode, o.warnings, o.sources = episode.Single("", o.mapFile.Level), o.mapFile.Warnings, o.mapFile.Files
		}
	}
	if err != nil {
		return o, err
	}
	path, err = filepath.Abs(path)
	o.ID = "file:" + path
	if o.Files == nil {
		o.Files = []string{path}
	}
	return o, err
}

// filesUnder is a file itself, or a folder and the first thousand entries below it that are not hidden.
func filesUnder(path string) (files []string) {
	const most = 1000
	_ = filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error { // what cannot be listed is not watched
		switch {
		case err != nil || len(files) == most:
			return fs.SkipAll
		case file != path && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !strings.HasSuffix(file, "~"):
			files = append(files, file)
		}
		return nil
	})
	return files
}

// reopen opens the files that a save names: its own, then any IWAD.
func reopen(_ context.Context, files []string) (*episode.Episode, error) {
	iwad := ""
	if len(files) > 1 {
		iwad = files[1]
	}
	o, err := open(files[0], iwad)
	return o.Episode, err
}

// installed lists what the title screen offers besides the built-in episodes: those in the data
// folder's episodes/, and the IWADs in the usual places. One that is broken says why when it is started.
func installed(dataDir string) (all []*episode.Episode) {
	var anywhere source.Root
	var paths []string
	folder := filepath.Join(dataDir, "episodes")
	entries, _ := os.ReadDir(folder) // most players have none
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); wads.Is(anywhere, path) || episode.Is(anywhere, path) && !episode.IsFile(path) {
			paths = append(paths, path)
		}
	}
	for _, path := range append(paths, wads.IWADs(wads.Folders())...) {
		o, err := open(path, "")
		if err != nil {
			fail := func(context.Context) (*level.Level, error) { return nil, err }
			o.Episode = &episode.Episode{
				ID: "file:" + path, Name: filepath.Base(path), Story: err.Error(), Cast: prison.Cast(),
				Levels: []episode.Level{{Name: "level", Load: fail}},
			}
		}
		all = append(all, o.Episode)
	}
	return all
}

// levelFlags choose a level, together with a command's MAP.
type levelFlags struct{ level, iwad string }

func (f *levelFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.level, "level", "", "in an episode or a WAD, the level of this `NAME`, such as MAP07")
	f.addIWAD(cmd)
}

func (f *levelFlags) addIWAD(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.iwad, "iwad", "", "lay a WAD over the game in this `FILE` (default: one that suits, from the usual folders)")
}

// choose opens a command's MAP: a built-in level or episode, or a file. Without one it is the campaign.
func (f *levelFlags) choose(args []string) (o opened, at episode.Position, err error) {
	name, wanted := "", f.level
	if len(args) > 0 {
		name = wads.Locate(args[0], wads.Folders())
	}
	all := episode.BuiltIn()
	builtIn, isLevel := episode.FindLevel(all, cmp.Or(name, wanted))
	_, statErr := os.Stat(name)
	switch {
	case name == "" && f.iwad != "":
		o, err = open(wads.Locate(f.iwad, wads.Folders()), "")
	case isLevel:
		o.Episode, wanted = builtIn.Episode, cmp.Or(wanted, builtIn.Level)
	case errors.Is(statErr, fs.ErrNotExist):
		o.Episode = episode.Find(all, cmp.Or(strings.ToLower(name), all[0].ID))
		if o.Episode == nil {
			err = &source.Error{File: name, Cause: "no such file or built-in level; `cellblock maps` lists the levels"}
		}
	case mesh.IsModel(name):
		err = &source.Error{File: name, Cause: "a model, not a map; `cellblock view` shows models"}
	default:
		o, err = open(name, f.iwad)
	}
	if err != nil {
		return o, at, err
	}
	if wanted == "" {
		return o, o.First(uint64(rand.Uint32())), nil
	}
	at, err = o.At(wanted)
	return o, at, err
}

// load is choose, for a command that needs only the one level.
func (f *levelFlags) load(ctx context.Context, args []string) (opened, *level.Level, error) {
	o, at, err := f.choose(args)
	if err != nil {
		return o, nil, err
	}
	l, err := at.Load(ctx)
	return o, l, err
}
