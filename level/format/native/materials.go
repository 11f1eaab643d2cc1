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
	"cellblock/level/source"
	"cellblock/level/texture"
)

const (
	materialKeys = "image color like frames width height glow frame-time scroll shift fit thrown"
	maxFrames    = 32
)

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
	m := texture.Material{Name: plaintext.Visible(written.Key), Width: grid.CellSize, Height: grid.CellSize}
	var placement grid.Placement
	for _, v := range r.Fields(written) {
		switch v.Name() {
		case "image":
			m.Texture = r.image(v).Texture
		case "color":
			m.Texture = texture.Plain(r.color(v))
		case "like":
			like := r.material(v)
			m, placement = *like, r.placements[like]
			m.Name = plaintext.Visible(written.Key)
		case "frames":
			m.Frames, m.FrameTime = nil, 0.25
			for _, frame := range v.List()[:min(len(v.List()), maxFrames)] {
				m.Frames = append(m.Frames, r.material(frame).Texture)
				m.Texture = m.Frames[0]
			}
			if len(v.List()) > maxFrames {
				r.Fail(v, fmt.Sprintf("more than the limit of %d frames", maxFrames))
			}
		}
	}
	for _, v := range r.Fields(written) {
		switch v.Name() {
		case "image", "color", "like", "frames":
		case "frame-time":
			m.FrameTime = r.Number(v, 0.1, maxSeconds)
		case "scroll":
			speed := r.pair(v, 20)
			m.ScrollRight, m.ScrollUp = speed.X, speed.Y
		case "shift":
			placement.Shift = r.pair(v, 100)
		case "fit":
			placement.Fit = r.Flag(v)
		case "thrown":
			m.Thrown = r.material(v)
		case "width":
			m.Width = r.Number(v, 0.05, 100)
		case "height":
			m.Height = r.Number(v, 0.05, 100)
		case "glow":
			m.Glow = r.Number(v, 0, 1)
		default:
			r.Unknown(v, "key", v.Key, strings.Fields(materialKeys))
		}
	}
	if m.Texture == nil {
		m.Texture = texture.Plain(0)
		r.Fail(written, "a material needs an image, a color, frames or a like")
	}
	r.placements[&m] = placement
	return &m
}

// pair reads [right, up].
func (r *reader) pair(v *tomlfile.Value, most float64) geom.Vec2 {
	if v.Kind != tomlfile.Array || len(v.Items) != 2 {
		r.Fail(v, source.Quote(v.Key)+" must be [right, up]")
		return geom.Vec2{}
	}
	return geom.Vec2{X: r.Number(v.Items[0], -most, most), Y: r.Number(v.Items[1], -most, most)}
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
