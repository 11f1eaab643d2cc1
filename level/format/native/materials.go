package native

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cellblock/internal/plaintext"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

const maxFrames = 32

// A fitting is a model at a height.
type fitting struct {
	model  *mesh.Mesh // nil for the stand-in
	height float64
}

// material reads a name, a colour or an image's path. After an error it is a stand-in.
func (r *reader) material(v *tomlfile.Value) *texture.Material {
	name := r.Text(v)
	if m := r.materials[name]; m != nil {
		return m
	}
	switch builtin := texture.Builtin(tomlfile.Spelling(name)); {
	case builtin != nil:
		return builtin
	case strings.HasPrefix(name, "#"):
		r.materials[name] = grid.PlainMaterial(r.color(v))
		return r.materials[name]
	case strings.Contains(name, "."):
		return r.image(v)
	}
	if !r.Full() {
		r.Unknown(v, "material", name, append(slices.Sorted(maps.Keys(r.materials)), texture.BuiltinNames()...))
	}
	return grid.PlainMaterial(0)
}

func (r *reader) defineMaterial(written *tomlfile.Value) *texture.Material {
	if written.Kind == tomlfile.String {
		return r.material(written)
	}
	m := texture.Material{Width: grid.CellSize, Height: grid.CellSize}
	var placement grid.Placement
	r.Read(written, tomlfile.Keys{
		"image": func(v *tomlfile.Value) { m.Texture = r.image(v).Texture },
		"color": func(v *tomlfile.Value) { m.Texture = texture.Plain(r.color(v)) },
		"like":  func(v *tomlfile.Value) { m, placement = *r.material(v), r.placements[r.material(v)] },
		"frames": func(v *tomlfile.Value) {
			m.Frames, m.FrameTime = nil, 0.25
			for _, frame := range r.Few(v, maxFrames, "frames") {
				m.Frames = append(m.Frames, r.material(frame).Texture)
				m.Texture = m.Frames[0]
			}
		},
		"frame-time": tomlfile.Into(&m.FrameTime, r.Between(0.1, maxSeconds)),
		"scroll":     func(v *tomlfile.Value) { m.ScrollRight, m.ScrollUp = r.pair(v, 20) },
		"shift":      func(v *tomlfile.Value) { placement.Shift.X, placement.Shift.Y = r.pair(v, 100) },
		"fit":        tomlfile.Into(&placement.Fit, r.Flag),
		"thrown":     tomlfile.Into(&m.Thrown, r.material),
		"width":      tomlfile.Into(&m.Width, r.Between(0.05, 100)),
		"height":     tomlfile.Into(&m.Height, r.Between(0.05, 100)),
		"glow":       tomlfile.Into(&m.Glow, r.Between(0, 1)),
	}, "image", "color", "like", "frames")
	m.Name = plaintext.Visible(written.Key)
	if m.Texture == nil {
		m.Texture = texture.Plain(0)
		r.Fail(written, "a material needs an image, a color, frames or a like")
	}
	r.placements[&m] = placement
	return &m
}

// image reads a picture, which unlike a model has no stand-in.
func (r *reader) image(v *tomlfile.Value) *texture.Material {
	name := r.Text(v)
	path := cmp.Or(r.loader.Find(r.File, v.Line, name), r.File.Beside(name))
	if r.images[path] == nil {
		picture, err := r.loader.ImageAt(r.File.Root, path)
		if err != nil {
			r.Fail(v, err.Error())
			picture = texture.Plain(0)
		}
		r.images[path] = &texture.Material{Texture: picture, Name: plaintext.Visible(name), Width: grid.CellSize, Height: grid.CellSize}
	}
	return r.images[path]
}

// model reads a mesh and stands it on its origin, scaled to a height.
func (r *reader) model(v *tomlfile.Value, height float64) *mesh.Mesh {
	key := fitting{r.loader.Mesh(r.File, v.Line, r.Text(v)), height}
	if r.fitted[key] != nil {
		return r.fitted[key]
	}
	original := cmp.Or(key.model, mesh.Crate(1))
	r.triangles += len(original.Triangles)
	if r.triangles > mesh.MaxTriangles {
		r.Fail(v, fmt.Sprintf("the models have more than the limit of %d triangles in all", mesh.MaxTriangles))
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
