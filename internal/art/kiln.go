package art

import (
	"image"
	"math"
	"math/bits"

	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// A kiln bakes figures into images. Its camera looks along +Y, so X is to the right.
type kiln struct {
	figure   figure
	mesh     mesh.Mesh
	renderer raycaster.Renderer
	stretch  float64 // how much wider than life the mesh has been made
}

// A picture is a baked sprite. Its lengths are metres.
type picture struct {
	texture       *texture.Texture
	width, height float64
	right, up     float64 // from the figure's origin to the middle of the lower edge
	bytes         int     // that the texture holds, with all its smaller sizes
}

// empty starts a new figure.
func (k *kiln) empty() clay {
	k.figure = figure{k.figure.solids[:0], k.figure.halos[:0]}
	k.stretch = 1
	return clay{&k.figure, geom.Identity()}
}

// A detail is how finely a sprite is baked.
type detail int

const (
	closeUp detail = iota
	near
	far
)

// The widths of a pixel, in metres, beyond which the near and far details are used.
const nearPixel, farPixel = 0.027, 0.19

// details make far sprites stout and bright, where blurring near ones would make them thin and dull.
var details = [...]struct {
	density float64 // texels to a metre, roughly
	longest int     // texels to a side
	fatten  float64 // metres
	inking
}{
	closeUp: {54, 128, 0, inking{relief: 0.045, shadow: 0.42, outline: 0.75, gain: 1.04}},
	near:    {32, 64, 0, inking{relief: 0.065, shadow: 0.36, outline: 0.75, gain: 1.06}},
	far:     {10, 32, 0.025, inking{relief: 0.25, shadow: 0.12, outline: 0.42, gain: 1.16}},
}

// sprite bakes the figure as seen through a long lens.
func (k *kiln) sprite(d detail) *picture {
	const distance, margin = 40, 1.2 // metres; texels
	grade := details[d]
	k.figure.fatten(grade.fatten)
	k.tessellate(v(0, -distance, 0), v(-0.42, -0.56, 0.71), grade.density)
	low, high := k.bounds()
	side := func(metres float64) int {
		return min(max(1<<bits.Len(uint(0.7*metres*grade.density)), 8), grade.longest)
	}
	width, height := side(high.X-low.X), side(high.Z-low.Z)
	perX, perZ := (float64(width)-2*margin)/(high.X-low.X), (float64(height)-2*margin)/(high.Z-low.Z)

	// A texture's sides are powers of two, so the figure is stretched to fill it.
	middle := low.Lerp(high, 0.5)
	k.stretch = perX / perZ
	fit := func(p geom.Vec3) geom.Vec3 {
		undoPerspective := 1 + p.Y/distance
		return v((p.X-middle.X)*k.stretch*undoPerspective, p.Y, (p.Z-middle.Z)*undoPerspective)
	}
	for i := range k.mesh.Vertices {
		k.mesh.Vertices[i].Position = fit(k.mesh.Vertices[i].Position)
	}
	for i := range k.figure.halos {
		k.figure.halos[i].at = fit(k.figure.halos[i].at)
	}
	dst := texture.NewImage(width, height)
	camera := raycaster.Camera{At: v(0, -distance, 0), FOV: 2 * math.Atan(float64(width)/2/perZ/distance)}
	k.fire(dst, camera, grade.inking)
	return &picture{
		texture: texture.New(dst), width: float64(width) / perX, height: float64(height) / perZ,
		right: middle.X, up: max(low.Z, 0) - margin/perZ, bytes: 10 * width * height,
	}
}

// hand bakes a pose for a view of some height, and crops it.
func (k *kiln) hand(slot *handSlot, p handPose, size float64) {
	// In heights of the view: the focal length, and the horizon above the lower edge.
	const lens, eyeLevel = 0.98, 0.415
	muzzle := p.build(k.empty().yawed(math.Pi / 2))
	k.tessellate(geom.Vec3{}, v(-0.42, -0.16, 0.89), 1.8*lens*size)
	for i := range k.mesh.Vertices {
		// What is near the body is in its shade, which also gives flat sides some depth.
		vertex := &k.mesh.Vertices[i]
		vertex.Color = vertex.Color.Scale(0.74 + 0.28*smooth(0.25, 0.68, vertex.Position.Y))
	}
	whole := texture.NewImage(2*int(size), int(0.52*size))
	focal, horizon := lens*size, float64(whole.Height)-eyeLevel*size
	k.fire(whole, raycaster.Camera{
		FOV: 2 * math.Atan(float64(whole.Width)/2/focal), Pitch: (horizon - float64(whole.Height)/2) / focal,
	}, inking{relief: float32(1.6 / size), shadow: min(size/180, 0.5), outline: min(size/80, 0.75), gain: 1.08})

	var used image.Rectangle
	for i, pixel := range whole.Pixels {
		if x, y := i%whole.Width, i/whole.Width; pixel != 0 {
			used = used.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	slot.image = texture.NewImage(used.Dx(), used.Dy())
	for y := range used.Dy() {
		copy(slot.image.Pixels[y*used.Dx():][:used.Dx()], whole.Pixels[(used.Min.Y+y)*whole.Width+used.Min.X:])
	}
	slot.corner = used.Min.Sub(image.Pt(whole.Width/2, whole.Height))
	x, y, _ := k.renderer.Project(muzzle)
	slot.muzzle = geom.Vec2{X: x - float64(whole.Width/2), Y: y - float64(whole.Height)}
}

func (k *kiln) bounds() (low, high geom.Vec3) {
	low = k.mesh.Vertices[0].Position
	high = low
	grow := func(p geom.Vec3, by float64) {
		low.X, low.Z = min(low.X, p.X-by), min(low.Z, p.Z-by)
		high.X, high.Z = max(high.X, p.X+by), max(high.Z, p.Z+by)
	}
	for i := range k.mesh.Vertices {
		grow(k.mesh.Vertices[i].Position, 0)
	}
	for _, h := range k.figure.halos {
		grow(h.at, 0.85*h.radius)
	}
	return low, high
}

// tessellate turns the figure into a mesh with the light from a key direction painted on.
// Curves get as many faces as their size in pixels calls for.
func (k *kiln) tessellate(eye, key geom.Vec3, pixelsPerMetre float64) {
	m := &k.mesh
	m.Vertices, m.Triangles, m.Materials = m.Vertices[:0], m.Triangles[:0], append(m.Materials[:0], mesh.Material{Glow: 1})
	for i := range k.figure.solids {
		s := &k.figure.solids[i]
		steps := func(radius float64) int {
			return min(1+int(math.Sqrt(radius*s.frame.X.Len()*pixelsPerMetre)*0.85), maxSteps)
		}
		s.tessellate(m, eye, key, steps(max(s.round.X, s.round.Y)), steps(s.round.Z))
	}
}

// An inking is how an image is finished.
type inking struct {
	relief  float32 // metres by which a part must stand out to cast its full shadow
	shadow  float64 // how dark that is, 0..1
	outline float64 // how dark the line round the figure is, 0..1
	gain    float64 // brightens the figure
}

// fire renders the mesh and finishes the image.
func (k *kiln) fire(dst *texture.Image, camera raycaster.Camera, style inking) {
	camera.Angle = math.Pi / 2
	scene := raycaster.Scene{Models: []raycaster.Model{{Mesh: &k.mesh, Transform: geom.Identity()}}}
	k.renderer.Render(dst, &scene, camera)
	k.ink(dst, style)
	focal := camera.Focal(dst.Width)
	for _, h := range k.figure.halos {
		k.glare(dst, h, focal)
	}
}

// ink draws a dark line round the figure, and shadows where its parts overlap.
func (k *kiln) ink(dst *texture.Image, style inking) {
	depth := func(x, y int) float32 {
		return k.renderer.Depth(min(max(x, 0), dst.Width-1), min(max(y, 0), dst.Height-1))
	}
	for y := range dst.Height {
		for x := range dst.Width {
			pixel, here := &dst.Pixels[y*dst.Width+x], depth(x, y)
			nearest := min(depth(x-1, y), depth(x+1, y), depth(x, y-1), depth(x, y+1))
			if nearest == math.MaxFloat32 {
				continue
			}
			if here < math.MaxFloat32 {
				// A slope is as much nearer on one side as it is farther on the other; a step is not.
				step := func(dx, dy int) float64 {
					nearer, farther := here-depth(x-dx, y-dy), depth(x+dx, y+dy)-here
					return clamp(float64((nearer - min(max(farther, 0), style.relief)) / style.relief))
				}
				*pixel = pixel.Scale(style.gain - style.shadow*max(step(0, 1), 0.8*step(1, 0), 0.6*step(-1, 0)))
			}
			*pixel = pixel.Over(veil(0x06050c, style.outline))
		}
	}
}

// glare adds a halo to the image, unless its light is hidden.
func (k *kiln) glare(dst *texture.Image, h halo, focal float64) {
	cx, cy, depth := k.renderer.Project(h.at)
	if cx < 0 || cy < 0 || int(cx) >= dst.Width || int(cy) >= dst.Height ||
		!h.behind && float64(k.renderer.Depth(int(cx), int(cy))) < depth-0.6*h.radius {
		return
	}
	radius := h.radius * focal / depth
	for y := max(int(cy-radius), 0); y < min(int(cy+radius)+1, dst.Height); y++ {
		for x := range dst.Width {
			glow := smooth(radius, 0, math.Hypot((float64(x)+0.5-cx)/k.stretch, float64(y)+0.5-cy))
			light, pixel := premultiplied(h.paint.rgb().Scale(0.8*glow), 0.5*glow), &dst.Pixels[y*dst.Width+x]
			if h.behind {
				*pixel = pixel.Over(light)
			} else {
				*pixel = light.Over(*pixel)
			}
		}
	}
}
