package viewer

import (
	"math"

	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// distance is from the eye to the middle of the model, whose radius is 1. Zooming changes the
// lens instead, so the eye is never inside.
const distance = 4.5

// A pose is how the model is turned, in radians, and how much larger it is than fits.
type pose struct{ yaw, pitch, zoom float64 }

func (p pose) transform() geom.Transform { return geom.Identity().TurnedZ(p.yaw).TurnedX(p.pitch) }

// A stage holds a model at the origin, to be seen from the south.
type stage struct {
	mesh     *mesh.Mesh
	girth    [32]float64 // how far each slice, from the bottom up, reaches from the upright axis; -1 if empty
	backdrop texture.Color
	opening  pose
	sheet    bool // it faces mostly one way, so culling would hide it half the time

	renderer raycaster.Renderer
	models   [1]raycaster.Model
}

func newStage(m *mesh.Mesh) *stage {
	low, high := m.Bounds()
	middle, radius := low.Lerp(high, 0.5), 1e-30
	for i := range m.Vertices {
		radius = max(radius, m.Vertices[i].Position.Sub(middle).Len())
	}
	s := &stage{mesh: new(mesh.Mesh).Add(m, geom.Identity().Moved(middle.Scale(-1)).Scaled(1/radius))}
	for i := range s.girth {
		s.girth[i] = -1
	}
	for i := range s.mesh.Vertices {
		p := s.mesh.Vertices[i].Position
		slice := &s.girth[min(max(int((p.Z+1)/2*float64(len(s.girth))), 0), len(s.girth)-1)]
		*slice = max(*slice, p.XY().Len())
	}
	s.survey()
	s.expose()
	return s
}

// expose dims a pale model, whose shape would be lost where the lamps take it past white.
func (s *stage) expose() {
	const palest = 205
	most := palest
	for _, t := range s.mesh.Triangles {
		if s.mesh.Materials[t.Material].Texture == nil {
			r, g, b, _ := s.mesh.Vertices[t.Corners[0]].Color.Channels()
			most = max(most, min(r, g, b))
		}
	}
	for i := range s.mesh.Vertices {
		s.mesh.Vertices[i].Color = s.mesh.Vertices[i].Color.Scale(palest / float64(most))
	}
}

// survey picks a backdrop that the model stands out from, and the side to show first: the
// front, right and top, unless it is open towards the back.
func (s *stage) survey() {
	var facing geom.Vec3
	var area, light float64
	for _, t := range s.mesh.Triangles {
		a, b, c := &s.mesh.Vertices[t.Corners[0]], &s.mesh.Vertices[t.Corners[1]], &s.mesh.Vertices[t.Corners[2]]
		normal := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
		shade := (brightness(a.Color) + brightness(b.Color) + brightness(c.Color)) / 3
		if texels := s.mesh.Materials[t.Material].Texture; texels != nil {
			shade *= brightness(texels.Average())
		}
		facing, area, light = facing.Add(normal), area+normal.Len(), light+shade*normal.Len()
	}
	s.sheet, s.backdrop = facing.Len() > area/2, texture.RGB(0)
	s.opening = pose{yaw: -0.6, pitch: 0.38, zoom: 1}
	if facing.Y > 0.05*area {
		s.opening.yaw += math.Pi
	}
	if light < 0.25*area {
		s.backdrop = texture.RGB(0x9aa4b4)
	}
}

func brightness(c texture.Color) float64 {
	r, g, b, _ := c.Channels()
	return (0.3*float64(r) + 0.55*float64(g) + 0.15*float64(b)) / 255
}

// slope is where a point is seen, as a rise over its depth: X to the right and Y up.
func slope(p geom.Vec3) geom.Vec2 { return geom.Vec2{X: p.X, Y: p.Z}.Scale(1 / (distance + p.Y)) }

// sweep bounds the slopes of the model through a whole turn, at a pitch.
func (s *stage) sweep(pitch float64) (seen geom.Box) {
	const steps = 12
	tilt, thickness := geom.Identity().TurnedX(pitch), 2/float64(len(s.girth))
	for step := range steps + 1 {
		heading := geom.Heading(math.Pi * (float64(step)/steps - 0.5))
		for i, girth := range s.girth {
			if rim, z := heading.Scale(girth), float64(i)*thickness-1; girth >= 0 {
				seen = geom.Around(seen.Min, seen.Max, slope(tilt.Point(rim.At(z))), slope(tilt.Point(rim.At(z+thickness))))
			}
		}
	}
	seen.Min.X = -seen.Max.X
	return seen
}

// fit is the focal length, in pixels, at which some slopes just fill a picture, within a margin.
func fit(seen geom.Box, width, height int) float64 {
	const filled, least = 0.94, 1e-3
	return filled * min(float64(width)/max(seen.Size().X, least), float64(height)/max(seen.Size().Y, least))
}

// camera keeps the whole model in a picture as it spins, backing away if a tilt calls for it.
func (s *stage) camera(p pose, width, height int) raycaster.Camera {
	seen := s.sweep(p.pitch)
	focal := min(fit(seen, width, height), fit(s.sweep(s.opening.pitch), width, height))
	return lens(focal*p.zoom, seen, width)
}

func lens(focal float64, seen geom.Box, width int) raycaster.Camera {
	return raycaster.Camera{
		At: geom.Vec3{Y: -distance}, Angle: math.Pi / 2,
		Pitch: (seen.Min.Y + seen.Max.Y) / 2, FOV: 2 * math.Atan(float64(width)/2/focal),
	}
}

func (s *stage) render(dst *texture.Image, p pose, camera raycaster.Camera, culling bool) {
	s.models[0] = raycaster.Model{Mesh: s.mesh, Transform: p.transform(), BackFaces: !culling}
	s.renderer.Render(dst, &raycaster.Scene{Backdrop: s.backdrop, Models: s.models[:]}, camera)
}

// Still draws a mesh as large as fits, in the middle of dst: its lit faces, or its points if it has no faces.
func Still(dst *texture.Image, m *mesh.Mesh) {
	s := newStage(m)
	turn, aside := s.opening.transform(), 0.0
	var seen geom.Box
	for range 4 { // stepping aside to centre the model changes its outline a little each time
		aside, seen = aside+distance*(seen.Min.X+seen.Max.X)/2, geom.Box{}
		for i := range s.mesh.Vertices {
			seen = geom.Around(seen.Min, seen.Max, slope(turn.Point(s.mesh.Vertices[i].Position).Sub(geom.Vec3{X: aside})))
		}
	}
	camera := lens(fit(seen, dst.Width, dst.Height), seen, dst.Width)
	camera.At.X = aside
	s.render(dst, s.opening, camera, !s.sheet)
	if len(m.Triangles) > 0 {
		return
	}
	for _, v := range s.mesh.Vertices {
		x, y, _ := s.renderer.Project(turn.Point(v.Position))
		dst.Blend(int(x), int(y), v.Color)
	}
}
