package raycaster

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A slice is one column's worth of an upright textured surface.
type slice struct {
	texels texture.Filter
	u      texture.Coord
	v, dv  texture.Coord // at the centre of row 0, and the step to each next row
}

// slice maps a material with its top left corner at height z and u repeats to the left of the hit.
func (c *column) slice(wall *level.Wall, material *texture.Material, u, z float64, size geom.Vec2) slice {
	perPixel := c.far / c.focal
	across := perPixel / math.Abs(c.ray.Cross(wall.Along))
	right, up := material.Scrolled(c.world.Time)
	return slice{
		texels: c.filter(material.Frame(c.world.Time), float32(across/size.X), float32(perPixel/size.Y)),
		u:      texture.At(u - right/size.X),
		v:      texture.At((z + up - c.heightAt(0)) / size.Y),
		dv:     texture.At(perPixel / size.Y),
	}
}

// faceSlice maps the material that a face of a wall shows.
func (c *column) faceSlice(wall *level.Wall, face *level.Face, material *texture.Material) slice {
	u := (-c.hit().Dot(wall.Along) - face.Shift.X) / material.Width
	return c.slice(wall, material, u, c.world.Top(wall, face), geom.Vec2{X: material.Width, Y: material.Height})
}

// sample fills a column's worth of texels, from one row up to another.
func (s *slice) sample(texels []texture.Lanes, first, end int) {
	s.texels.Column(texels[first:end], s.u, s.v+texture.Coord(first)*s.dv, s.dv)
}

// heightAt is the height that the centre of a row sees at the far side of the sector.
func (c *column) heightAt(y int) float64 { return c.eye.Z + (c.horizon-float64(y)-0.5)*c.far/c.focal }

func (c *column) hit() geom.Vec2 { return c.from.Add(c.ray.Scale(c.far)) }

// drawWall draws a span of the wall at the far side of the sector.
func (c *column) drawWall(s span, wall *level.Wall, face *level.Face) {
	if s.top >= s.bottom {
		return
	}
	material := c.world.Shown(wall, face)
	if material == nil {
		c.drawPlain(s)
		return
	}
	texels := c.faceSlice(wall, face, material)
	c.drawUpright(s, wall, &texels, material.Glow)
	c.noteEdges(s, wall.B, wall.A)
}

func (c *column) drawUpright(s span, wall *level.Wall, face *slice, glow float64) {
	baked, along := c.wallLight(), c.hit().Sub(wall.A).Dot(wall.Along)
	clearness := c.clearness(c.far * c.stretch)
	haze := c.haze(clearness) | opaque
	perPixel, highest := c.far/c.focal, c.heightAt(0)
	lightAt := func(y int) texture.Lanes {
		z := highest - float64(y)*perPixel
		return c.lightOn(baked.At(geom.Vec2{X: along, Y: z}), c.far, z, glow).Times(clearness)
	}

	others := c.saveEnds(s)
	y, end := s.pixels()
	texels := c.strip.texels
	face.sample(texels, y, end)
	shift, light := c.strideFor(perPixel/2), lightAt(y)
	for y < end {
		stop := min((y>>shift+1)<<shift, end)
		nextLight := lightAt(stop)
		illuminate(c.colors[y:stop], texels[y:stop], light, nextLight, haze)
		y, light = stop, nextLight
	}
	c.shareEnds(s, others)
	c.setDepth(s, float32(c.far))
}

// An edge is the upright end of a wall, passing between the centres of two columns.
type edge struct {
	column, neighbour int
	first, end        int     // rows
	reach             float32 // how far the wall goes on from its column's centre, 0..1 pixels
	depth             float32
}

// noteEdges records the ends of a wall that lie before the next column on either side.
func (c *column) noteEdges(s span, left, right geom.Vec2) {
	first, end := s.centres()
	for side, p := range [2]geom.Vec2{left, right} {
		local, toward := c.local(p.At(0)), 2*side-1
		if neighbour := c.x + toward; local.Z > 0 && neighbour >= 0 && neighbour < c.width && first < end {
			// The test is multiplied through by depth, to spare the division in most columns.
			reach := (local.X*c.focal - (float64(c.x)+0.5-c.middle)*local.Z) * float64(toward)
			if reach < local.Z {
				c.strip.edges = append(c.strip.edges, edge{c.x, neighbour, first, end, float32(max(reach, 0) / local.Z), float32(c.far)})
			}
		}
	}
}

// smoothEdges gives the pixel that each edge crosses its share of the colour on the other side.
func (s *strip) smoothEdges() {
	r := s.Renderer
	for _, e := range s.edges {
		own, other := e.column*r.height, e.neighbour*r.height
		to, from, weight := own, other, 0.5-e.reach
		if weight < 0 {
			to, from, weight = other, own, -weight
		}
		for y := e.first; y < e.end; y++ {
			// Where two walls meet, both have noted the edge. The nearer one smooths it.
			if behind := r.depths[other+y]; behind > e.depth || behind == e.depth && other > own {
				r.colors[to+y] = r.colors[to+y].Lanes().Mix(r.colors[from+y].Lanes(), uint64(weight*256)).Color()
			}
		}
	}
}
