package raycaster

import (
	"math"
	"slices"

	"cellblock/internal/reuse"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// A corner is a vertex as the camera sees it.
type corner struct {
	local geom.Vec3
	x, y  float64 // in samples; meaningless nearer than nearest
}

// A modelView is one model on its way to the raster.
type modelView struct {
	*Renderer
	*Model
	toLocal               geom.Transform
	perUnit               float64   // undoes the transform's scale
	key, fill, glint, eye geom.Vec3 // directions from the model, in local axes
}

func (r *Renderer) drawModels(models []Model) {
	r.order = slices.Grow(r.order[:0], len(models))
	for i := range models {
		if local := r.local(models[i].Transform.Origin); r.world == nil || r.mayShow(&models[i], local) {
			r.order = append(r.order, placed{i, local.Z})
		}
	}
	for _, p := range r.backToFront() {
		r.drawModel(&models[p.index])
	}
}

// mayShow is false for a model that is out of view or behind walls.
func (r *Renderer) mayShow(model *Model, local geom.Vec3) bool {
	radius := r.raster.radius(model.Mesh) * model.Transform.X.Len()
	first, end := 0, r.width
	if near := local.Z - radius; near > nearest {
		// Off to one side, a sphere looks wider than its radius.
		first, end = r.columnsOf(local, radius*(local.Z+math.Abs(local.X))/near)
	} else if math.Abs(local.X)-radius > (local.Z+radius)*r.middle/r.focal {
		return false
	}
	return local.Z+radius > nearest && !r.hidden(first, end, local.Z-radius)
}

func (r *Renderer) drawModel(model *Model) {
	t := &model.Transform
	m := modelView{Renderer: r, Model: model, perUnit: 1 / t.X.Len()}
	m.toLocal = geom.Transform{X: r.turn(t.X), Y: r.turn(t.Y), Z: r.turn(t.Z), Origin: r.local(t.Origin)}
	// The lamps stand around the line from the model to the eye, so turning the head changes nothing.
	m.eye = geom.Vec3{X: -m.toLocal.Origin.X, Z: -m.toLocal.Origin.Z}.Unit()
	up, left := geom.Vec3{Y: 1}, geom.Vec3{X: m.eye.Z, Z: -m.eye.X}
	m.key = m.eye.Scale(0.6).Add(up.Scale(0.7)).Add(left.Scale(0.5)).Unit()
	m.fill = m.eye.Scale(0.25).Sub(up.Scale(0.1)).Sub(left).Unit()
	m.glint = m.key.Add(m.eye).Unit()

	r.raster.begin(r.width, r.height)
	corners := reuse.Sized(r.raster.corners, len(model.Mesh.Vertices))
	r.raster.corners = corners
	for i := range corners {
		corners[i] = r.corner(m.toLocal.Point(model.Mesh.Vertices[i].Position))
	}
	for i := range model.Mesh.Triangles {
		triangle := &model.Mesh.Triangles[i]
		m.drawTriangle(triangle, &corners[triangle.Corners[0]], &corners[triangle.Corners[1]], &corners[triangle.Corners[2]])
	}
	r.resolve(r.shade(t.Origin, model.Style))
}

func (r *Renderer) corner(local geom.Vec3) corner {
	x, y := r.screen(local)
	return corner{local, x * samplesAcross, y * samplesAcross}
}

func (m *modelView) drawTriangle(triangle *mesh.Triangle, a, b, c *corner) {
	whole := a.local.Z >= nearest && b.local.Z >= nearest && c.local.Z >= nearest
	if whole && !m.raster.mayCover(a, b, c) {
		return
	}
	var material mesh.Material
	if int(triangle.Material) < len(m.Mesh.Materials) {
		material = m.Mesh.Materials[triangle.Material]
	}
	// Local axes are left-handed, which turns the sign round.
	side := 1.0
	if b.local.Sub(a.local).Cross(c.local.Sub(a.local)).Dot(a.local) <= 0 {
		side = -1
		if !m.BackFaces && !material.TwoSided {
			return
		}
	}
	var points [3]point
	for i, at := range [3]*corner{a, b, c} {
		points[i] = m.light(at, &m.Mesh.Vertices[triangle.Corners[i]], &material, side)
	}
	if whole {
		m.raster.fill(&points[0], &points[1], &points[2], material.Texture)
	} else {
		m.drawClipped(&points, material.Texture)
	}
}

func (m *modelView) light(at *corner, vertex *mesh.Vertex, material *mesh.Material, side float64) point {
	normal := m.toLocal.Direction(vertex.Normal).Scale(side * m.perUnit)
	light := 0.36 + 0.1*normal.Y + 0.72*within(normal.Dot(m.key), 0, 1) + 0.2*within(normal.Dot(m.fill), 0, 1)
	light = within(light, material.Glow, 2)
	glint := 0.0
	if material.Shine > 0 {
		glint = within(normal.Dot(m.glint), 0, 1)
		glint *= glint
		glint *= glint
		glint *= glint
		glint *= glint * material.Shine * 200
	}
	r, g, b, _ := vertex.Color.Channels()
	shine := func(channel int) float64 { return within(float64(channel)*light+glint, 0, 500) }
	color := geom.Vec3{X: shine(r), Y: shine(g), Z: shine(b)}
	return point{*at, color, geom.Vec2{X: float64(vertex.U), Y: float64(vertex.V)}}
}

// drawClipped draws the part of a triangle that lies beyond the nearest depth.
func (m *modelView) drawClipped(points *[3]point, texels *texture.Texture) {
	var kept [4]point
	count := 0
	for i := range points {
		p, q := &points[i], &points[(i+1)%3]
		if p.local.Z >= nearest {
			kept[count] = *p
			count++
		}
		if (p.local.Z >= nearest) != (q.local.Z >= nearest) {
			t := (nearest - p.local.Z) / (q.local.Z - p.local.Z)
			kept[count] = point{m.corner(p.local.Lerp(q.local, t)), p.color.Lerp(q.color, t), p.uv.Lerp(q.uv, t)}
			count++
		}
	}
	for i := 2; i < count; i++ {
		m.raster.fill(&kept[0], &kept[i-1], &kept[i], texels)
	}
}

// resolve lays the raster's samples over the picture, behind whatever is nearer, and empties it.
func (r *Renderer) resolve(s shading) {
	t := &r.raster
	for x := t.left / samplesAcross; x*samplesAcross < t.right; x++ {
		for y := t.top / samplesAcross; y*samplesAcross < t.bottom; y++ {
			var sum texture.Lanes
			var closest float32
			covered, pixel := 0, x*r.height+y
			first := (x*t.height + y) * samplesAcross
			for _, at := range [...]int{first, first + 1, first + t.height, first + t.height + 1} {
				if nearness := t.nearness[at]; nearness > 0 {
					t.nearness[at] = 0
					if nearness*r.depths[pixel] > 1 {
						sum, closest = sum+t.colors[at].Lanes(), max(closest, nearness)
						covered++
					}
				}
			}
			if covered == 0 {
				continue
			}
			r.colors[pixel] = s.over((sum >> 2 & 0x00ff00ff00ff00ff), r.colors[pixel])
			if covered >= 2 && s.opacity > 128 {
				r.depths[pixel] = 1 / closest
			}
		}
	}
}
