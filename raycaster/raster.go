package raycaster

import (
	"math"

	"cellblock/internal/reuse"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// samplesAcross is how many samples a pixel of a model has each way, to smooth its edges.
const samplesAcross = 2

// A raster holds the samples of one model, column by column. Between models it is empty.
type raster struct {
	width, height            int
	colors                   []texture.Color
	nearness                 []float32 // 1/depth; 0 where nothing is drawn
	left, right, top, bottom int       // around all that is drawn

	corners []corner
	radii   map[*mesh.Mesh]float64 // of the meshes seen in this level
}

// A point is a lit corner.
type point struct {
	corner
	color geom.Vec3 // red, green and blue; 255 is a texture's own brightness, 500 the most
	uv    geom.Vec2
}

// radius is the distance from a mesh's origin to its farthest vertex.
func (t *raster) radius(m *mesh.Mesh) float64 {
	radius, known := t.radii[m]
	if !known {
		for i := range m.Vertices {
			radius = max(radius, m.Vertices[i].Position.Len())
		}
		if t.radii == nil {
			t.radii = make(map[*mesh.Mesh]float64, 32)
		}
		t.radii[m] = radius
	}
	return radius
}

func (t *raster) begin(width, height int) {
	t.width, t.height = width*samplesAcross, height*samplesAcross
	t.colors, t.nearness = reuse.Sized(t.colors, t.width*t.height), reuse.Sized(t.nearness, t.width*t.height)
	t.left, t.right, t.top, t.bottom = t.width, 0, t.height, 0
}

// mayCover is false for a triangle that is out of view or falls between samples.
func (t *raster) mayCover(a, b, c *corner) bool {
	apart := func(p, q, r float64, limit int) bool {
		first := ceilWithin(p-0.5, limit)
		return first != ceilWithin(q-0.5, limit) || first != ceilWithin(r-0.5, limit)
	}
	return apart(a.x, b.x, c.x, t.width) && apart(a.y, b.y, c.y, t.height)
}

// A slope is a quantity that changes evenly over a triangle on screen.
type slope struct{ origin, right, down float64 }

func (s slope) at(x, y float64) float64 { return s.origin + s.right*x + s.down*y }

// fill draws a triangle. Two that share an edge leave no gap and do not overlap.
func (t *raster) fill(a, b, c *point, texels *texture.Texture) {
	if b.x < a.x {
		a, b = b, a
	}
	if c.x < b.x {
		b, c = c, b
		if b.x < a.x {
			a, b = b, a
		}
	}
	bx, by, cx, cy := b.x-a.x, b.y-a.y, c.x-a.x, c.y-a.y
	area := bx*cy - cx*by
	if math.Abs(area) < 1e-9 {
		return
	}
	perArea := 1 / area
	across := func(p, q, r float64) slope {
		return slope{p, ((q-p)*cy - (r-p)*by) * perArea, ((r-p)*bx - (q-p)*cx) * perArea}
	}
	wa, wb, wc := 1/a.local.Z, 1/b.local.Z, 1/c.local.Z
	run := run{
		w:   across(wa, wb, wc),
		red: across(a.color.X, b.color.X, c.color.X), green: across(a.color.Y, b.color.Y, c.color.Y), blue: across(a.color.Z, b.color.Z, c.color.Z),
	}
	if texels != nil {
		run.u, run.v = across(a.uv.X*wa, b.uv.X*wb, c.uv.X*wc), across(a.uv.Y*wa, b.uv.Y*wb, c.uv.Y*wc)
	}

	edge := func(p, q *point, x float64) float64 { return p.y + (x-p.x)*(q.y-p.y)/(q.x-p.x) }
	for column, end := centres(a.x, c.x, t.width); column < end; column++ {
		x := float64(column) + 0.5
		var bent float64
		if x < b.x {
			bent = edge(a, b, x)
		} else {
			bent = edge(b, c, x)
		}
		top, bottom := bent, edge(a, c, x)
		if top > bottom {
			top, bottom = bottom, top
		}
		first, stop := centres(top, bottom, t.height)
		if first == stop {
			continue
		}
		t.left, t.right, t.top, t.bottom = min(t.left, column), max(t.right, column+1), min(t.top, first), max(t.bottom, stop)
		at := column * t.height
		run.draw(t.colors[at+first:at+stop], t.nearness[at+first:at+stop], x-a.x, float64(first)+0.5-a.y, texels)
	}
}

// A run is what changes down a column of a triangle. u and v are divided by depth.
type run struct{ w, red, green, blue, u, v slope }

func (r *run) draw(colors []texture.Color, nearness []float32, x, y float64, texels *texture.Texture) {
	// Colours are stepped in fixed point, all three in one word.
	const bits, fraction = 21, 11
	pack := func(red, green, blue float64) int64 {
		const scale = 1 << fraction
		return int64(red*scale)<<(2*bits) + int64(green*scale)<<bits + int64(blue*scale)
	}
	color := pack(r.red.at(x, y)+1, r.green.at(x, y)+1, r.blue.at(x, y)+1)
	step := pack(r.red.down, r.green.down, r.blue.down)
	w := r.w.at(x, y)

	var level *texture.Level
	if texels != nil {
		middle := y + float64(len(colors))/2 - 0.5
		depth := 1 / r.w.at(x, middle)
		spread := func(s slope) float32 {
			value := s.at(x, middle) * depth
			return float32(1.3 * depth * (math.Abs(s.right-value*r.w.right) + math.Abs(s.down-value*r.w.down)))
		}
		level = texels.Level(spread(r.u), spread(r.v))
	}
	nearness = nearness[:len(colors)]
	for i := range colors {
		if float32(w) > nearness[i] {
			const channel = 0x1ff
			shade := texture.Lanes(color>>(fraction)&channel | color>>(2*bits+fraction)&channel<<16 | color>>(bits+fraction)&channel<<32)
			if level == nil {
				colors[i], nearness[i] = (shade | opaque).Saturated(), float32(w)
			} else if texel := level.Sample(texture.At(r.u.at(x, y)/w), texture.At(r.v.at(x, y)/w)); texel >= 128<<48 {
				colors[i], nearness[i] = (texel.Lit(shade>>1) | opaque).Saturated(), float32(w)
			}
		}
		color, w, y = color+step, w+r.w.down, y+1
	}
}
