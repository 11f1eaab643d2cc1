package art

import (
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
}

// empty starts a new figure.
func (k *kiln) empty() clay {
	k.figure = figure{k.figure.solids[:0], k.figure.halos[:0]}
	k.stretch = 1
	return clay{&k.figure, geom.Identity()}
}

// Texels to a metre at each detail, roughly.
const nearDensity, farDensity = 34, 10

// sprite bakes the figure as seen through a long lens.
func (k *kiln) sprite(d detail) picture {
	const distance = 40 // metres
	density, margin, style := float64(nearDensity), 1.5, fineInk
	if d == far {
		density, margin, style = farDensity, 1, boldInk
		k.figure.fatten(0.02)
	}
	k.tessellate(v(0, -distance, 0), v(-0.42, -0.56, 0.71), density)
	low, high := k.bounds()
	width, height := textureSide((high.X-low.X)*density), textureSide((high.Z-low.Z)*density)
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
	image := texture.NewImage(width, height)
	camera := raycaster.Camera{At: v(0, -distance, 0), FOV: 2 * math.Atan(float64(width)/2/perZ/distance)}
	k.fire(image, camera, style)
	return picture{texture.New(image), float64(width) / perX, float64(height) / perZ, middle.X, max(low.Z, 0) - margin/perZ}
}

// textureSide is the power of two that holds about so many texels.
func textureSide(texels float64) int {
	return min(max(1<<bits.Len(uint(texels*0.72)), 8), 64)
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
// Curves get as many faces as
// their size in pixels calls for.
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

// maxSteps is the most faces in a quarter of a circle.
const maxSteps = 5

// An arcPoint is a direction from the centre of a rounded corner, and the signs of that corner.
type arcPoint struct{ direction, corner geom.Vec2 }

// arc appends quarters of a circle counter-clockwise, each with both of its ends.
func arc(points []arcPoint, firstQuarter, quarters, steps int) []arcPoint {
	for quarter := firstQuarter; quarter < firstQuarter+quarters; quarter++ {
		middle := geom.Heading((float64(quarter) + 0.5) * math.Pi / 2).Scale(math.Sqrt2)
		for step := range steps + 1 {
			points = append(points, arcPoint{geom.Heading((float64(quarter) + float64(step)/float64(steps)) * math.Pi / 2), middle})
		}
	}
	return points
}

// tessellate appends a globe whose eight corners have been pulled apart.
func (s *solid) tessellate(m *mesh.Mesh, eye, key geom.Vec3, stepsAround, stepsUp int) {
	var room [6 * (maxSteps + 1)]arcPoint
	around := arc(room[:0], 0, 4, stepsAround)
	up := arc(around[len(around):], -1, 2, stepsUp)
	flat, first := s.half.Sub(s.round), len(m.Vertices)
	for _, latitude := range up {
		z := latitude.direction.Y*s.round.Z + latitude.corner.Y*flat.Z
		taper := geom.Vec2{X: 1, Y: 1}.Lerp(s.top, 0.5+z/s.half.Z/2)
		for _, longitude := range around {
			n := longitude.direction.Scale(latitude.direction.X).At(latitude.direction.Y)
			x, y := n.X*s.round.X+longitude.corner.X*flat.X, n.Y*s.round.Y+longitude.corner.Y*flat.Y
			n = v(n.X/s.round.X/taper.X, n.Y/s.round.Y/taper.Y, n.Z/s.round.Z)
			n.Z += (n.X*x*(1-s.top.X) + n.Y*y*(1-s.top.Y)) / s.half.Z / 2
			at := s.frame.Point(v(x*taper.X, y*taper.Y, z))
			color := s.paint.lit(s.frame.Direction(n).Unit(), key, eye.Sub(at).Unit())
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: at, Color: color})
		}
	}
	quad := func(a, b, c, d int) {
		m.Triangles = append(m.Triangles,
			mesh.Triangle{Corners: [3]int32{int32(a), int32(b), int32(c)}},
			mesh.Triangle{Corners: [3]int32{int32(a), int32(c), int32(d)}})
	}
	count, quarter := len(around), stepsAround+1
	last := first + (len(up)-1)*count
	for row := first; row < last; row += count {
		for i := range count {
			next := (i + 1) % count
			quad(row+i, row+next, row+count+next, row+count+i)
		}
	}
	quad(first+3*quarter, first+2*quarter, first+quarter, first)
	quad(last, last+quarter, last+2*quarter, last+3*quarter)
}

// An inking is how an image is finished.
type inking struct {
	relief  float32 // metres by which a part must stand out to cast its full shadow
	shadow  float64 // how dark that is, 0..1
	outline float64 // how dark the line round the figure is, 0..1
	gain    float64 // brightens the figure
}

var (
	fineInk = inking{relief: 0.065, shadow: 0.36, outline: 0.75, gain: 1.04}
	boldInk = inking{relief: 0.25, shadow: 0.15, outline: 0.5, gain: 1.2}
)

// fire renders the mesh and finishes the image.
func (k *kiln) fire(image *texture.Image, camera raycaster.Camera, style inking) {
	camera.Angle = math.Pi / 2
	scene := raycaster.Scene{Models: []raycaster.Model{{Mesh: &k.mesh, Transform: geom.Identity()}}}
	k.renderer.Render(image, &scene, camera)
	k.ink(image, style)
	focal := float64(image.Width) / 2 / math.Tan(camera.FOV/2)
	for _, h := range k.figure.halos {
		k.glare(image, h, focal)
	}
}

// ink draws a dark line round the figure, and shadows where its parts overlap.
func (k *kiln) ink(image *texture.Image, style inking) {
	depth := func(x, y int) float32 {
		return k.renderer.Depth(min(max(x, 0), image.Width-1), min(max(y, 0), image.Height-1))
	}
	for y := range image.Height {
		for x := range image.Width {
			pixel, here := &image.Pixels[y*image.Width+x], depth(x, y)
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
func (k *kiln) glare(image *texture.Image, h halo, focal float64) {
	cx, cy, depth := k.renderer.Project(h.at)
	if cx < 0 || cy < 0 || int(cx) >= image.Width || int(cy) >= image.Height ||
		!h.behind && float64(k.renderer.Depth(int(cx), int(cy))) < depth-0.6*h.radius {
		return
	}
	radius := h.radius * focal / depth
	for y := max(int(cy-radius), 0); y < min(int(cy+radius)+1, image.Height); y++ {
		for x := range image.Width {
			glow := smooth(radius, 0, math.Hypot((float64(x)+0.5-cx)/k.stretch, float64(y)+0.5-cy))
			light, pixel := premultiplied(h.paint.rgb().Scale(0.8*glow), 0.5*glow), &image.Pixels[y*image.Width+x]
			if h.behind {
				*pixel = pixel.Over(light)
			} else {
				*pixel = light.Over(*pixel)
			}
		}
	}
}
