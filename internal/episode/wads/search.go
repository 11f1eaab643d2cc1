package wads

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/level/format/wad"
	"cellblock/level/source"
)

// A knownIWAD is looked for by its file's name, in any letter case.
type knownIWAD struct {
	file, title string
	arenas      bool // its levels are for deathmatch only
}

// knownIWADs are in the order in which they are preferred under a PWAD.
var knownIWADs = []knownIWAD{
	{file: "doom.wad", title: "Doom"},
	{file: "doomu.wad", title: "The Ultimate Doom"},
	{file: "doom2.wad", title: "Doom II"},
	{file: "freedoom1.wad", title: "Freedoom: Phase 1"},
	{file: "freedoom2.wad", title: "Freedoom: Phase 2"},
	{file: "tnt.wad", title: "TNT: Evilution"},
	{file: "plutonia.wad", title: "The Plutonia Experiment"},
	{file: "freedm.wad", title: "FreeDM", arenas: true},
	{file: "doom1.wad", title: "Doom (shareware)"},
}

// describe gives a file that is not known its own name as a title.
func describe(path string) knownIWAD {
	name := filepath.Base(path)
	if i := slices.IndexFunc(knownIWADs, func(k knownIWAD) bool { return strings.EqualFold(k.file, name) }); i >= 0 {
		return knownIWADs[i]
	}
	return knownIWAD{file: name, title: strings.TrimSuffix(name, filepath.Ext(name))}
}

// Folders lists where IWADs are looked for: DOOMWADDIR, DOOMWADPATH, then where packages and shops put them.
func Folders() []string {
	folders := append([]string{os.Getenv("DOOMWADDIR")}, filepath.SplitList(os.Getenv("DOOMWADPATH"))...)
	home, _ := os.UserHomeDir()
	userData := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	systemData := filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share:/opt/homebrew/share"))
	for _, data := range append([]string{userData}, systemData...) {
		folders = append(folders, filepath.Join(data, "games", "doom"), filepath.Join(data, "doom"))
	}
	for _, steam := range []string{
		filepath.Join(userData, "Steam"), filepath.Join(home, "Library", "Application Support", "Steam"), filepath.Join(os.Getenv("ProgramFiles(x86)"), "Steam"),
	} {
		for _, game := range []string{"Ultimate Doom/base", "Ultimate Doom/base/doom2", "Doom 2/base"} {
			folders = append(folders, filepath.Join(steam, "steamapps", "common", filepath.FromSlash(game)))
		}
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
}

// IWADs lists the known IWADs in some folders; of two with one name, the first.
func IWADs(folders []string) (paths []string) {
	for _, folder := range folders {
		for _, path := range knownIn(source.Root{}, folder) {
			if !slices.ContainsFunc(paths, func(other string) bool { return describe(other) == describe(path) }) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func knownIn(root source.Root, folder string) (paths []string) {
	entries, _ := root.ReadDir(folder) // most of the folders do not exist
	for _, known := range knownIWADs {
		if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), known.file) }); i >= 0 {
			paths = append(paths, filepath.Join(folder, entries[i].Name()))
		}
	}
	return paths
}

// Locate is the path of a WAD that the user has named: the name itself if that exists or is found nowhere,
// and otherwise the first file of that name, in any letter case, in some folders.
func Locate(name string, folders []string) string {
	if _, err := os.Stat(name); !errors.Is(err, os.ErrNotExist) {
		return name
	}
	for _, folder := range folders {
		parent := filepath.Join(folder, filepath.Dir(name))
		entries, _ := os.ReadDir(parent) // most of the folders do not exist
		for _, entry := range entries {
			if path := filepath.Join(parent, entry.Name()); strings.EqualFold(entry.Name(), filepath.Base(name)) && Is(source.Root{}, path) {
				return path
			}
		}
	}
	return name
}

// A Search says where the IWAD under a PWAD comes from.
type Search struct {
	IWAD    string   // the one that the user has chosen: a path, or a name in one of the folders
	Folders []string // looked in after the PWAD's own
}

// iwadFor finds the IWAD of the game that a PWAD's levels are named for.
func (s Search) iwadFor(root source.Root, pwad *wad.File, levels []wad.Map) (*wad.File, error) {
	if s.IWAD != "" {
		return s.chosen(pwad, levels)
	}
	for i, folder := range append([]string{filepath.Dir(pwad.Path)}, s.Folders...) {
		if i > 0 {
			root = source.Root{}
		}
		for _, path := range knownIn(root, folder) {
			if iwad, err := read(root, path); err == nil && iwad.IWAD && suits(iwad, levels) {
				return iwad, nil
			}
		}
	}
	return nil, &source.Error{File: pwad.Path, Cause: fmt.Sprintf("it needs %s, and none was found. Freedoom is free: install the freedoom "+
		"package, or get it from https://freedoom.github.io and put it beside this file. --iwad FILE names one elsewhere", wanted(levels))}
}

func (s Search) chosen(pwad *wad.File, levels []wad.Map) (*wad.File, error) {
	path := Locate(s.IWAD, append([]string{filepath.Dir(pwad.Path)}, s.Folders...))
	iwad, err := read(source.Root{}, path)
	switch {
	case err != nil:
		return nil, err
	case !iwad.IWAD:
		return nil, &source.Error{File: path, Cause: "a PWAD, not the IWAD of a whole game"}
	case !suits(iwad, levels):
		return nil, &source.Error{File: pwad.Path, Cause: fmt.Sprintf("it needs %s, which %s is not", wanted(levels), filepath.Base(path))}
	}
	return iwad, nil
}

// suits reports whether an IWAD names its levels in the same way as a PWAD.
func suits(iwad *wad.File, levels []wad.Map) bool {
	own, _ := iwad.Maps()
	return len(own) > 0 && (len(levels) == 0 || (own[0].Episode == 0) == (levels[0].Episode == 0))
}

func wanted(levels []wad.Map) string {
	switch {
	case len(levels) == 0:
		return "an IWAD"
	case levels[0].Episode > 0:
		return "Doom's IWAD (doom.wad or freedoom1.wad)"
	}
	return "Doom II's IWAD (doom2.wad or freedoom2.wad)"
}
