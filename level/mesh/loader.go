package mesh

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"cellblock/level/geom"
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
	Files  []string       // every file looked for, found or not
	Images texture.Loader // reads them all, within one limit

	found     map[string]string            // by the path as named; "" if it is missing
	folders   map[string]map[string]string // the names in a folder, by their lower case
	libraries map[string]map[string]*definition
	models    map[string]*Mesh            // nil for one that cannot be read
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
	info, err := from.Root.Stat(path)
	for _, other := range []string{filepath.Dir(named), folder} {
		if err != nil {
			path = filepath.Join(other, l.spelling(from.Root, other, filepath.Base(named)))
			info, err = from.Root.Stat(path)
		}
	}
	switch {
	case err != nil || info.IsDir():
		l.missing = append(l.missing, source.Quote(name))
		if len(l.missing) == 1 {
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
func (l *Loader) spelling(root source.Root, folder, name string) string {
	if l.folders == nil {
		l.folders = map[string]map[string]string{}
	}
	if l.folders[folder] == nil {
		l.folders[folder] = map[string]string{}
		entries, _ := root.ReadDir(folder) // a folder that cannot be listed has nothing to offer
		for _, entry := range entries {
			l.folders[folder][strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	if spelt, listed := l.folders[folder][strings.ToLower(name)]; listed {
		return spelt
	}
	return name
}

// open reads a text file that Find has found. All such files together may be twice source.MaxBytes.
func (l *Loader) open(root source.Root, path string) (source.File, error) {
	const most = 2 * source.MaxBytes
	if info, err := root.Stat(path); err == nil && info.Size() <= source.MaxBytes {
		l.bytes += int(info.Size())
	}
	if l.bytes > most {
		return source.File{}, &source.Error{File: path, Cause: fmt.Sprintf("with the other files named, larger than the limit of %d MiB", most>>20)}
	}
	return root.Open(path)
}

// Mesh reads a model that is named on a line of a file. One that is missing or unreadable is nil,
// and a warning.
func (l *Loader) Mesh(from source.File, line int, name string) *Mesh {
	path, err := l.Find(from, line, name)
	found, known := l.models[path]
	if path != "" && !known {
		found, err = l.readMesh(from.Root, path)
		if l.models == nil {
			l.models = map[string]*Mesh{}
		}
		l.models[path] = found
	}
	if err != nil {
		l.Warn(from.At(line, "a crate stands in for a model that cannot be read: "+err.Error()))
	}
	return found
}

func (l *Loader) readMesh(root source.Root, path string) (*Mesh, error) {
	file, err := l.open(root, path)
	if err != nil {
		return nil, err
	}
	model, err := l.parse(file)
	if err != nil {
		return nil, err
	}
	return model.Mesh, nil
}

// Crate is the stand-in for a model: a cube that rests on the origin.
func Crate(side float64) *Mesh {
	cube := Box(geom.Vec3{X: side, Y: side, Z: side}, white).With(Material{Texture: texture.Builtin("crate").Texture})
	return new(Mesh).Add(cube, geom.Identity().Moved(geom.Vec3{Z: side / 2}))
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
		found, err = l.Images.Load(from.Root, path)
		if err != nil {
			l.Warn(from.At(line, "an image is left out: "+err.Error()))
		}
		if l.pictures == nil {
			l.pictures = map[string]*texture.Texture{}
		}
		l.pictures[path] = found
	}
	return found, nil
}
