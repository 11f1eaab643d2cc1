package native

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/internal/plaintext"
	"cellblock/level/format/grid"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

type fitting struct {
	path   string
	height float64
}

// material reads a name, a colour or an image's path. After an error it is a stand-in.
func (r *reader) material(v *value) *texture.Material {
	name := r.text(v)
	if m := r.materials[name]; m != nil {
		return m
	}
	switch builtin := texture.Builtin(spelling(name)); {
	case builtin != nil:
		return builtin
	case strings.HasPrefix(name, "#"):
		r.materials[name] = grid.PlainMaterial(r.color(v))
		return r.materials[name]
	case strings.Contains(name, "."):
		return r.image(v)
	}
	if r.err == nil {
		r.unknown(v, "material", name, append(slices.Sorted(maps.Keys(r.materials)), texture.BuiltinNames()...))
	}
	return grid.PlainMaterial(0)
}

func (r *reader) defineMaterial(written *value) *texture.Material {
	if written.kind == unstable.String {
		return r.material(written)
	}
	m := texture.Material{Name: plaintext.Visible(written.key), Width: grid.CellSize, Height: grid.CellSize}
	for _, v := range r.fields(written) {
		switch spelling(v.key) {
		case "image":
			m.Texture = r.image(v).Texture
		case "color":
			m.Texture = texture.Plain(r.color(v))
		case "like":
			like := r.material(v)
			m.Texture, m.Width, m.Height, m.Glow = like.Texture, like.Width, like.Height, like.Glow
		}
	}
	for _, v := range r.fields(written) {
		switch spelling(v.key) {
		case "image", "color", "like":
		case "width":
			m.Width = r.number(v, 0.05, 100)
		case "height":
			m.Height = r.number(v, 0.05, 100)
		case "glow":
			m.Glow = r.number(v, 0, 1)
		default:
			r.unknown(v, "key", v.key, strings.Fields("image color like width height glow"))
		}
	}
	if m.Texture == nil {
		r.fail(written, "a material needs an image, a color or a like")
	}
	return &m
}

// path is where a file that the level names lies.
func (r *reader) path(v *value) string {
	name := filepath.FromSlash(strings.ReplaceAll(r.text(v), `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(r.file.Path), name)
}

// mayRead notes a file that is about to be read.
func (r *reader) mayRead(v *value) bool {
	if r.files = append(r.files, r.path(v)); len(r.files) > maxFiles {
		r.fail(v, fmt.Sprintf("more than the limit of %d images and models", maxFiles))
	}
	return r.err == nil
}

func (r *reader) image(v *value) *texture.Material {
	path := r.path(v)
	if r.images[path] == nil {
		r.images[path] = grid.PlainMaterial(0)
		if r.mayRead(v) {
			if picture, err := texture.Load(path); err != nil {
				r.fail(v, err.Error())
			} else {
				r.images[path].Texture, r.images[path].Name = picture, plaintext.Visible(v.text)
			}
		}
	}
	return r.images[path]
}

// model reads a mesh and stands it on its origin, scaled to a height.
func (r *reader) model(v *value, height float64) *mesh.Mesh {
	key := fitting{r.path(v), height}
	if r.models[key.path] == nil && r.mayRead(v) {
		model, err := mesh.Load(key.path)
		if err != nil {
			r.fail(v, err.Error())
			return nil
		}
		r.models[key.path] = model.Mesh
		r.needs, r.warnings = append(r.needs, model.Files...), append(r.warnings, model.Warnings...)
	}
	if r.fitted[key] != nil || r.err != nil {
		return r.fitted[key]
	}
	original := r.models[key.path]
	if r.triangles += len(original.Triangles); r.triangles > mesh.MaxTriangles {
		r.fail(v, fmt.Sprintf("the models have more than the limit of %d triangles in all", mesh.MaxTriangles))
		return nil
	}
	low, high := original.Bounds()
	size := high.Sub(low)
	// A flat model is sized by its breadth instead.
	scale := height / max(size.Z, max(size.X, size.Y)/20, 1e-9)
	base := low.XY().Lerp(high.XY(), 0.5).At(low.Z)
	r.fitted[key] = new(mesh.Mesh).Add(original, geom.Identity().Moved(base.Scale(-1)).Scaled(scale))
	return r.fitted[key]
}
