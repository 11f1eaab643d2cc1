package mesh

import (
	"path/filepath"
	"slices"
	"strings"

	"cellblock/level/source"
)

// A Model is a mesh read from a file, in the file's own units.
type Model struct {
	*Mesh
	Format        string
	Points, Faces int // as the file has them
	Warnings      []error
	Files         []string // the other files that it needs, found or not
}

// IsModel reports whether a path has the extension of a model format.
func IsModel(path string) bool {
	return slices.Contains([]string{".obj", ".obj3d", ".an8", ".vtx"}, strings.ToLower(filepath.Ext(path)))
}

// Load reads a model and the materials and images that it names.
func Load(path string) (*Model, error) {
	return nil, &source.Error{File: path, Cause: "no reader for this model format"}
}
