package bake

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"cellblock/internal/art"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// A baker bakes figures into images. Its camera looks along +Y, so X is to the right.
type baker struct {
	figure   figure
	mesh     mesh.Mesh
	renderer raycaster.Renderer
	stretch  float64 // how much wider than life the mesh has been made
}

// empty starts a new figure.
func (b *baker) empty() Builder {
	b.figure = figure{b.figure.solids[:0], b.figure.halos[:0]}
	b.stretch = 1
	return Builder{&b.figure, geom.Identity()}
}

// A Detail is how finely a sprite is baked.
type Detail int

// The details, finest first.
const (
	Huge Detail = iota
	CloseUp
	Near
	Far
)

// The widths of a pixel, in metres, beyond which each detail is used.
const (
	CloseUpPixel = 0.009
	NearPixel    = 0.027
	FarPixel     = 0.19
)

// DetailFor is the detail that suits a figure where a pixel is so many metres wide.
func DetailFor(pixel float64) Detail {
	switch {
	case pixel > FarPixel:
		return Far
	case pixel > NearPixel:
		return Near
	case pixel > CloseUpPixel:
		return CloseUp
	default:
		return Huge
	}
}

// details make far sprites stout and bright, where blurring near ones would make them thin and dull.
var details = [...]struct {
	density float64 // texels to a metre, roughly
	longest int     // texels to a side
	fatten  float64 // metres
	finish
}{
	Huge:    {110, 256, 0, finish{relief: 0.03, shadow: 0.46, outline: 0.8, gain: 1.04}},
	CloseUp: {54, 128, 0, finish{relief: 0.045, shadow: 0.42, outline: 0.75, gain: 1.04}},
	Near:    {32, 64, 0, finish{relief: 0.065, shadow: 0.36, outline: 0.75, gain: 1.06}},
	Far:     {15, 32, 0.035, finish{relief: 0.2, shadow: 0.12, outline: 0.5, gain: 1.2}},
}

// margin is the clear texels round a sprite.
const margin = 1.2

// A layout is how a figure fills its sprite.
type layout struct {
	size       image.Point // texels
	middle     geom.Vec3
	perX, perZ float64 // texels to a metre
}

// measure lays the figure out, and gives a picture that lacks only its texture.
func (b *baker) measure(d Detail) (layout, *art.Picture) {
	low, high := b.figure.bounds()
	side := func(metres float64) int {
		return min(max(1<<bits.Len(uint(0.7*metres*details[d].density)), 8), details[d].longest)
	}
	l := layout{size: image.Pt(side(high.X-low.X), side(high.Z-low.Z)), middle: low.Lerp(high, 0.5)}
	width, height := float64(l.size.X), float64(l.size.Y)
	l.perX, l.perZ = (width-2*margin)/(high.X-low.X), (height-2*margin)/(high.Z-low.Z)
	return l, &art.Picture{Width: width / l.perX, Height: height / l.perZ, Right: l.middle.X, Up: max(low.Z, 0) - margin/l.perZ}
}

// sprite bakes the figure as seen through a long lens.
func (b *baker) sprite(d Detail, l layout) *texture.Image {
	const distance = 40 // metres
	b.tessellate(v(0, -distance, 0), v(-0.42, -0.56, 0.71), details[d].density)

	// A texture's sides are powers of two, so the figure is stretched to fill it.
	b.stretch = l.perX / l.perZ
	fit := func(p geom.Vec3) geom.Vec3 {
		undoPerspective := 1 + p.Y/distance
		return v((p.X-l.middle.X)*b.stretch*undoPerspective, p.Y, (p.Z-l.middle.Z)*undoPerspective)
	}
	for i := range b.mesh.Vertices {
		b.mesh.Vertices[i].Position = fit(b.mesh.Vertices[i].Position)
	}
	for i := range b.figure.halos {
		b.figure.halos[i].at = fit(b.figure.halos[i].at)
	}
	dst := texture.NewImage(l.size.X, l.size.Y)
	camera := raycaster.Camera{At: v(0, -distance, 0), FOV: 2 * math.Atan(float64(l.size.X)/2/l.perZ/distance)}
	b.render(dst, camera, details[d].finish)
	return dst
}

// held bakes what a player holds, for a view of some height, and crops it.
func (b *baker) held(build func(Builder) geom.Vec3, size float64) *art.Cutout {
	// In heights of the view: the focal length, and the horizon above the lower edge.
	const lens, eyeLevel = 0.98, 0.415
	muzzle := build(b.empty().Yawed(math.Pi / 2))
	b.tessellate(geom.Vec3{}, v(-0.42, -0.16, 0.89), 1.8*lens*size)
	highest := 0.0 // heights of the view above its lower edge
	for i := range b.mesh.Vertices {
		// What is near the body is in its shade, which also gives flat sides some depth.
		vertex := &b.mesh.Vertices[i]
		vertex.Color = vertex.Color.Scale(0.74 + 0.28*art.Smooth(0.25, 0.68, vertex.Position.Y))
		if at := vertex.Position; at.Y > 0 {
			highest = max(highest, eyeLevel+lens*at.Z/at.Y)
		}
	}
	whole := texture.NewImage(2*int(size), int(min(highest*size+3, 0.52*size)))
	focal, horizon := lens*size, float64(whole.Height)-eyeLevel*size
	b.render(whole, raycaster.Camera{
		FOV: 2 * math.Atan(float64(whole.Width)/2/focal), Pitch: (horizon - float64(whole.Height)/2) / focal,
	}, finish{relief: float32(1.6 / size), shadow: min(size/180, 0.5), outline: min(size/80, 0.75), gain: 1.08})

	used := drawnPart(whole)
	cutout := &art.Cutout{Image: texture.NewImage(used.Dx(), used.Dy()), Corner: used.Min.Sub(image.Pt(whole.Width/2, whole.Height))}
	for y := range used.Dy() {
		copy(cutout.Image.Pixels[y*used.Dx():][:used.Dx()], whole.Pixels[(used.Min.Y+y)*whole.Width+used.Min.X:])
	}
	x, y, _ := b.renderer.Project(muzzle)
	cutout.Muzzle = geom.Vec2{X: x - float64(whole.Width/2), Y: y - float64(whole.Height)}.Scale(1 / size)
	return cutout
}

// drawnPart is the least rectangle that holds all that is not transparent.
func drawnPart(picture *texture.Image) (part image.Rectangle) {
	for y := range picture.Height {
		row := picture.Pixels[y*picture.Width:][:picture.Width]
		left := slices.IndexFunc(row, func(c texture.Color) bool { return c != 0 })
		if left < 0 {
			continue
		}
		right := len(row)
		for row[right-1] == 0 {
			right--
		}
		part = part.Union(image.Rect(left, y, right, y+1))
	}
	return part
}

// tessellate turns the figure into a mesh with the light from a key direction painted on.
// Curves get as many faces as their size in pixels calls for.
func (b *baker) tessellate(eye, key geom.Vec3, pixelsPerMetre float64) {
	m := &b.mesh
	m.Vertices, m.Triangles, m.Materials = m.Vertices[:0], m.Triangles[:0], append(m.Materials[:0], mesh.Material{Glow: 1})
	for i := range b.figure.solids {
		s := &b.figure.solids[i]
		steps := func(radius float64) int {
			return min(1+int(math.Sqrt(radius*s.frame.X.Len()*pixelsPerMetre)*0.85), maxSteps)
		}
		s.tessellate(m, eye, key, steps(max(s.round.X, s.round.Y)), steps(s.round.Z))
	}
}

// A finish is the outline and shading that are added to a rendered figure.
type finish struct {
	relief  float32 // metres by which a part must stand out to cast its full shadow
	shadow  float64 // how dark that is, 0..1
	outline float64 // how dark the line round the figure is, 0..1
	gain    float64 // brightens the figure
}

// render draws the mesh and finishes the image.
func (b *baker) render(dst *texture.Image, camera raycaster.Camera, style finish) {
	camera.Angle = math.Pi / 2
	scene := raycaster.Scene{Models: []raycaster.Model{{Mesh: &b.mesh, Transform: geom.Identity()}}}
	b.renderer.Render(dst, &scene, camera)
	b.ink(dst, style)
	focal := camera.Focal(dst.Width)
	for _, h := range b.figure.halos {
		b.glare(dst, h, focal)
	}
}

// ink draws a dark line round the figure, and shadows where its parts overlap.
func (b *baker) ink(dst *texture.Image, style finish) {
	depth := func(x, y int) float32 {
		return b.renderer.Depth(min(max(x, 0), dst.Width-1), min(max(y, 0), dst.Height-1))
	}
	area, line := drawnPart(dst).Inset(-1).Intersect(dst.Bounds()), Paint(0x06050c).Tint(style.outline)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel, here := &dst.Pixels[y*dst.Width+x], depth(x, y)
			nearest := min(depth(x-1, y), depth(x+1, y), depth(x, y-1), depth(x, y+1))
			if nearest == math.MaxFloat32 {
				continue
			}
			if here < math.MaxFloat32 {
				// A slope is as much nearer on one side as it is farther on the other; a step is not.
				step := func(dx, dy int) float64 {
					nearer, farther := here-depth(x-dx, y-dy), depth(x+dx, y+dy)-here
					return art.Clamp(float64((nearer - min(max(farther, 0), style.relief)) / style.relief))
				}
				*pixel = pixel.Scale(style.gain - style.shadow*max(step(0, 1), 0.8*step(1, 0), 0.6*step(-1, 0)))
			}
			*pixel = pixel.Over(line)
		}
	}
}

// glare adds a halo to the image, unless its light is hidden.
func (b *baker) glare(dst *texture.Image, h halo, focal float64) {
	cx, cy, depth := b.renderer.Project(h.at)
	if cx < 0 || cy < 0 || int(cx) >= dst.Width || int(cy) >= dst.Height ||
		!h.behind && float64(b.renderer.Depth(int(cx), int(cy))) < depth-0.6*h.radius {
		return
	}
	radius := h.radius * focal / depth
	for y := max(int(cy-radius), 0); y < min(int(cy+radius)+1, dst.Height); y++ {
		for x := range dst.Width {
			glow := art.Smooth(radius, 0, math.Hypot((float64(x)+0.5-cx)/b.stretch, float64(y)+0.5-cy))
			light, pixel := art.Premultiplied(h.paint.RGB().Scale(0.8*glow), 0.5*glow), &dst.Pixels[y*dst.Width+x]
			if h.behind {
				*pixel = pixel.Over(light)
			} else {
				*pixel = light.Over(*pixel)
			}
		}
	}
}
