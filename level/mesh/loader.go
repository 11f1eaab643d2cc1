package mesh

import (
	"fmt"

	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const maxImages = 256 // that one Loader reads

// A Loader reads the models, materials and images that a map or a model names, each once.
type Loader struct {
	*source.Finder
	decoder   texture.Loader
	libraries map[string]map[string]*definition // by path, as are the next two
	models    map[string]*Mesh                  // nil for one that cannot be read
	images    map[string]*texture.Texture       // the same
	triangles int
}

// NewLoader returns a Loader that has read nothing yet.
func NewLoader() *Loader {
	return &Loader{Finder: source.NewFinder(), libraries: map[string]map[string]*definition{}, models: map[string]*Mesh{}, images: map[string]*texture.Texture{}}
}

// Mesh reads a model that is named on a line of a file. One that is missing or unreadable is nil,
// and a warning.
func (l *Loader) Mesh(from source.File, line int, name string) *Mesh {
	path := l.Find(from, line, name)
	if found, known := l.models[path]; known || path == "" {
		return found
	}
	var model *Model
	file, err := l.Open(from.Root, path)
	if err == nil {
		model, err = l.parse(file)
	}
	if err != nil {
		l.Warn(from.At(line, "a crate stands in for a model that cannot be read: "+err.Error()))
		model = new(Model)
	}
	l.models[path] = model.Mesh
	return model.Mesh
}

// Crate is the stand-in for a model: a cube that rests on the origin.
func Crate(side float64) *Mesh {
	cube := Box(geom.Vec3{X: side, Y: side, Z: side}, white).With(Material{Texture: texture.Builtin("crate").Texture})
	return new(Mesh).Add(cube, geom.Identity().Moved(geom.Vec3{Z: side / 2}))
}

// Image reads an image that is named on a line of a file. One that is missing or unreadable is nil, and a warning.
func (l *Loader) Image(from source.File, line int, name string) *texture.Texture {
	path := l.Find(from, line, name)
	if path == "" {
		return nil
	}
	picture, err := l.ImageAt(from.Root, path)
	if err != nil {
		l.Warn(from.At(line, "an image is left out: "+err.Error()))
	}
	return picture
}

// ImageAt reads the image at a path. One that cannot be read is nil, with an error the first time.
func (l *Loader) ImageAt(root source.Root, path string) (picture *texture.Texture, err error) {
	if picture, known := l.images[path]; known {
		return picture, nil
	}
	if len(l.images) == maxImages {
		return nil, fmt.Errorf("more than the limit of %d images", maxImages)
	}
	l.images[path], err = l.decoder.Load(root, path)
	return l.images[path], err
}

// paintWith puts an image that is named on a line of a file on p, if it can be had.
func (l *Loader) paintWith(p *paint, from source.File, line int, name string) {
	if picture := l.Image(from, line, name); picture != nil {
		p.Texture, p.color = picture, white
	}
}
