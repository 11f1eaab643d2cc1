package mesh

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cellblock/level/source"
	"cellblock/level/texture"
)

// Limits on what one Loader reads.
const (
	maxFiles    = 1000 // names looked for
	maxImages   = 256
	maxWarnings = 20
)

// A Loader finds and reads the files that a map or a model names, each once. It gathers what
// is missing into one warning. The zero value is ready.
type Loader struct {
	Files []string // every file looked for, found or not

	found     map[string]string            // by the path as named; "" if it is missing
	folders   map[string]map[string]string // the names in a folder, by their lower case
	libraries map[string]map[string]*definition
	pictures  map[string]*texture.Texture // nil for one that cannot be read

	missing      []string
	firstMissing source.Error
	warnings     []error
	triangles    int
	bytes        int // of text
}

// Warn notes a warning, unless one with that cause has been noted, or too many.
func (l *Loader) Warn(warning *source.Error) {
	for _, w := range l.warnings {
		if noted, _ := errors.AsType[*source.Error](w); noted.Cause == warning.Cause && noted.File == warning.File {
			return
		}
	}
	if len(l.warnings) < maxWarnings {
		l.warnings = append(l.warnings, warning)
	}
}

// Warnings are all that were noted. The first names any missing files and ends with the remedy.
func (l *Loader) Warnings(remedy string) []error {
	if len(l.missing) == 0 {
		return l.warnings
	}
	const named = 8
	names := strings.Join(l.missing[:min(len(l.missing), named)], ", ")
	if len(l.missing) > named {
		names += fmt.Sprintf(" and %d more", len(l.missing)-named)
	}
	missing := l.firstMissing
	missing.Cause = "missing " + names + "; " + remedy
	return append([]error{&missing}, l.warnings...)
}

// Find returns the path of a file that is named on a line of another, or "" if it is missing.
// Names are often from another computer, so their folders and letter case may be passed over.
func (l *Loader) Find(from source.File, line int, name string) (string, error) {
	folder, named := filepath.Dir(from.Path), pathFrom(from, name)
	if path, known := l.found[named]; known {
		return path, nil
	}
	if len(l.found) == maxFiles {
		return "", from.At(line, fmt.Sprintf("more than the limit of %d files are named", maxFiles))
	}
	path := named
	info, err := os.Stat(path)
	for _, other := range []string{filepath.Dir(named), folder} {
		if err != nil {
			path = filepath.Join(other, l.spelling(other, filepath.Base(named)))
			info, err = os.Stat(path)
		}
	}
	switch {
	case err != nil || info.IsDir():
		if l.missing = append(l.missing, source.Quote(name)); len(l.missing) == 1 {
			l.firstMissing = *from.At(line, "")
		}
		path, l.Files = "", append(l.Files, named)
	case !info.Mode().IsRegular():
		return "", from.At(line, source.Quote(name)+" is not a regular file")
	default:
		l.Files = append(l.Files, path)
	}
	if l.found == nil {
		l.found = map[string]string{}
	}
	l.found[named] = path
	return path, nil
}

// pathFrom never gives a drive or a network share.
func pathFrom(from source.File, name string) string {
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	if filepath.IsAbs(name) && filepath.VolumeName(name) == "" {
		return filepath.Clean(name)
	}
	return filepath.Join(filepath.Dir(from.Path), name)
}

// spelling is a name as a folder has it, in whatever letter case.
func (l *Loader) spelling(folder, name string) string {
	if l.folders == nil {
		l.folders = map[string]map[string]string{}
	}
	if l.folders[folder] == nil {
		l.folders[folder] = map[string]string{}
		entries, _ := os.ReadDir(folder) // a folder that cannot be listed has nothing to offer
		for _, entry := range entries {
			l.folders[folder][strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	if spelt, listed := l.folders[folder][strings.ToLower(name)]; listed {
		return spelt
	}
	return name
}

// Open reads a text file that Find has found. All such files together may be twice source.MaxBytes.
func (l *Loader) Open(path string) (source.File, error) {
	file, err := source.Open(path)
	if l.bytes += len(file.Text); l.bytes > 2*source.MaxBytes {
		return file, file.At(0, fmt.Sprintf("with the other files named, larger than the limit of %d MiB", 2*source.MaxBytes>>20))
	}
	return file, err
}

// paintWith puts an image that is named on a line of a file on p, if it can be had.
func (l *Loader) paintWith(p *paint, from source.File, line int, name string) error {
	found, err := l.Image(from, line, name)
	if found != nil {
		p.Texture, p.color = found, white
	}
	return err
}

// Image reads an image that is named on a line of a file. One that is missing or unreadable is nil, and a warning.
func (l *Loader) Image(from source.File, line int, name string) (*texture.Texture, error) {
	path, err := l.Find(from, line, name)
	if path == "" {
		return nil, err
	}
	found, known := l.pictures[path]
	if !known {
		if len(l.pictures) == maxImages {
			return nil, from.At(line, fmt.Sprintf("more than the limit of %d images", maxImages))
		}
		if found, err = texture.Load(path); err != nil {
			l.Warn(from.At(line, "an image is left out: "+err.Error()))
		}
		if l.pictures == nil {
			l.pictures = map[string]*texture.Texture{}
		}
		l.pictures[path] = found
	}
	return found, nil
}
