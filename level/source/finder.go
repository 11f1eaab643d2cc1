package source

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Limits on the files that one map or model names.
const (
	MaxNames     = 1000
	maxNamedText = 2 * MaxBytes // of all together
)

// A Finder finds the files that a map or a model names, and gathers the warnings of reading them.
type Finder struct {
	Files []string // every file looked for, found or not

	found        map[string]string            // by the path as named; "" if it is missing
	folders      map[string]map[string]string // the names in a folder, by their lower case
	missing      []string
	firstMissing *Error
	warnings     []*Error
	text         int64 // bytes opened
}

// NewFinder returns a Finder that has looked for nothing yet.
func NewFinder() *Finder {
	return &Finder{found: map[string]string{}, folders: map[string]map[string]string{}}
}

// Warn notes a warning, unless its file has one with that cause, or MaxErrors have been noted.
func (f *Finder) Warn(warning *Error) {
	same := func(noted *Error) bool { return noted.Cause == warning.Cause && noted.File == warning.File }
	if len(f.warnings) < MaxErrors && !slices.ContainsFunc(f.warnings, same) {
		f.warnings = append(f.warnings, warning)
	}
}

// Warnings are all that were noted. The first names any missing files and ends with the remedy.
func (f *Finder) Warnings(remedy string) (all []error) {
	if f.missing != nil {
		f.firstMissing.Cause = "missing " + Few(f.missing, 8) + "; " + remedy
		all = append(all, f.firstMissing)
	}
	for _, warning := range f.warnings {
		all = append(all, warning)
	}
	return all
}

// Beside is the path that a name in the file stands for. It is never on a drive or a network share.
func (f File) Beside(name string) string {
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	if filepath.IsAbs(name) && filepath.VolumeName(name) == "" {
		return filepath.Clean(name)
	}
	return filepath.Join(filepath.Dir(f.Path), name)
}

// Find returns the path of a file that is named on a line of another, or "" if it is missing.
// Names are often from another computer, so their folders and letter case may be passed over.
func (f *Finder) Find(from File, line int, name string) string {
	named := from.Beside(name)
	if path, known := f.found[named]; known {
		return path
	}
	if len(f.found) == MaxNames {
		f.Warn(from.At(line, fmt.Sprintf("more than the limit of %d files are named; the rest are left out", MaxNames)))
		return ""
	}
	for _, sought := range []string{named, from.Beside(filepath.Base(named))} {
		path := f.Respell(from.Root, sought)
		if info, err := from.Root.Stat(path); err == nil && !info.IsDir() {
			f.found[named], f.Files = path, append(f.Files, path)
			return path
		}
	}
	if f.missing == nil {
		f.firstMissing = from.At(line, "")
	}
	f.found[named], f.Files, f.missing = "", append(f.Files, named), append(f.missing, Quote(name))
	return ""
}

// Respell gives a file's name, and those of the few folders above it, the letter case that they have in root.
func (f *Finder) Respell(root Root, path string) string { return f.respell(root, path, 4) }

func (f *Finder) respell(root Root, path string, folders int) string {
	if _, err := root.Stat(path); err == nil || folders < 0 {
		return path
	}
	folder := f.respell(root, filepath.Dir(path), folders-1)
	if f.folders[folder] == nil {
		f.folders[folder] = map[string]string{}
		entries, _ := root.ReadDir(folder) // a folder that cannot be listed has nothing to offer
		for _, entry := range entries {
			f.folders[folder][strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	return filepath.Join(folder, cmp.Or(f.folders[folder][strings.ToLower(filepath.Base(path))], filepath.Base(path)))
}

// Open reads a text file that Find has found, within a limit on all of them together.
func (f *Finder) Open(root Root, path string) (File, error) {
	if info, err := root.Stat(path); err == nil && info.Size() <= MaxBytes {
		f.text += info.Size()
	}
	if f.text > maxNamedText {
		return File{}, &Error{File: path, Cause: fmt.Sprintf("with the other files named, larger than the limit of %d MiB", maxNamedText>>20)}
	}
	return root.Open(path)
}
