package raycaster

import (
	"math"

	"cellblock/internal/reuse"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// Heights on screen are kept in 256ths of a pixel, so that a pixel which two surfaces share gets
// its due of each.
const (
	subpixelBits = 8
	subpixels    = 1 << subpixelBits
)

// A column is one ray on its way from sector to sector.
type column struct {
	*Renderer
	strip     *strip
	x         int
	gap       int // how far to either side there are finished columns to blend between; 0 for none
	colors    []texture.Color
	depths    []float32
	from, ray geom.Vec2
	stretch   float64 // metres along the ray for each metre of depth

	top, bottom int     // the span still open, in subpixels
	far         float64 // the depth at which the ray leaves the sector
	perMetre    float64 // subpixels that a metre covers there
	sector      int
	wall        int // by which the ray leaves it
	detail      level.Detail
	brightness  uint64 // of its baked light, out of 256
}

// cast draws a column from front to back, narrowing its open span at each step and lintel.
func (s *strip) cast(x, gap int) {
	r, from, firstPane := s.Renderer, s.from, len(s.panes)
	c := column{
		Renderer: r, strip: s, x: x, gap: gap, colors: r.colors[x*r.height:][:r.height], depths: r.depths[x*r.height:][:r.height],
		from: from, ray: r.ray(x), bottom: r.height * subpixels, far: 1e-4, sector: r.start,
	}
	c.stretch = c.ray.Len()
	var room *level.Space
	clear(c.colors)
	for range r.world.Sectors {
		index, depth := r.world.Leave(c.sector, from, c.ray)
		if index == level.None {
			break
		}
		c.detail = r.detailAt(c.far)
		if depth > c.far {
			c.far = depth
		}
		c.perMetre = c.focal * subpixels / c.far
		if space := r.world.Sectors[c.sector].Space; space != room {
			room, c.brightness = space, uint64(int(256*r.world.Brightness(c.sector, r.steady)))
			if r.undimmed {
				c.brightness = 256
			}
		}
		c.wall = index
		wall := &r.world.Walls[index]
		if wall.Beyond != level.None && wall.Panel == level.None && r.world.Sectors[wall.Beyond].Space == room && wall.Middle.Material == nil {
			// The same room goes on, so the pixels that this sector only partly covers can wait for the next.
			c.drawFlats(subpixels - 1)
		} else {
			c.drawFlats(0)
			c.drawBoundary(wall)
		}
		if c.top >= c.bottom {
			break
		}
		c.sector = int(wall.Beyond)
	}
	c.drawPlain(c.takeTop(c.bottom))
	r.rays[x] = Ray{from.Add(c.ray.Scale(c.far)), c.far}
	r.panes[x] = s.panes[firstPane:]
}

// row is where a height is seen at the far side of the sector, in subpixels, within the open span.
func (c *column) row(z float64) int {
	y := c.horizon*subpixels - (z-c.eye.Z)*c.perMetre
	if !(y > float64(c.top)) {
		return c.top
	}
	if y > float64(c.bottom) {
		return c.bottom
	}
	return int(y)
}

// A span is part of a column, in subpixels.
type span struct{ top, bottom int }

func (c *column) takeTop(downTo int) span {
	taken := span{c.top, downTo}
	c.top = downTo
	return taken
}

func (c *column) takeBottom(upTo int) span {
	taken := span{upTo, c.bottom}
	c.bottom = upTo
	return taken
}

func (c *column) lighting() *level.Lighting { return c.world.Lighting(c.sector, c.detail) }

// wallLight is asked for only once something is to be drawn, so that no sector out of sight is baked.
func (c *column) wallLight() *level.Lightmap {
	return &c.lighting().Walls[c.wall-int(c.world.Sectors[c.sector].FirstWall)]
}

// drawFlats draws the sector's floor and ceiling, stopping short at a multiple of spare+1 subpixels.
func (c *column) drawFlats(spare int) {
	space := c.world.Space(c.sector)
	if floor := space.Floor; floor < c.eye.Z {
		if edge := (c.row(floor) + spare) &^ spare; edge < c.bottom {
			c.drawFlat(c.takeBottom(edge), floor, space.FloorMaterial, &c.lighting().Floor)
		}
	}
	if !space.Outdoors && space.Ceiling > c.eye.Z {
		if edge := c.row(space.Ceiling) &^ spare; edge > c.top {
			c.drawFlat(c.takeTop(edge), space.Ceiling, space.CeilingMaterial, &c.lighting().Ceiling)
		}
	}
}

// drawBoundary draws what there is of the wall by which the ray leaves the sector.
func (c *column) drawBoundary(wall *level.Wall) {
	sector := c.world.Space(c.sector)
	if wall.Beyond == level.None {
		if sector.Outdoors {
			c.drawSky(c.takeTop(c.row(sector.Ceiling)))
		}
		c.drawWall(c.takeTop(c.bottom), wall, &wall.Lower)
		return
	}
	beyond := c.world.Space(int(wall.Beyond))
	if beyond.Floor > sector.Floor {
		c.drawWall(c.takeBottom(c.row(beyond.Floor)), wall, &wall.Lower)
	}
	if !beyond.Outdoors && sector.Outdoors {
		c.drawSky(c.takeTop(c.row(math.Max(sector.Ceiling, beyond.Ceiling))))
	}
	if beyond.Ceiling < sector.Ceiling && beyond.Lintel(sector) {
		face := &wall.Upper
		if face.Material == nil {
			face = &wall.Lower
		}
		c.drawWall(c.takeTop(c.row(beyond.Ceiling)), wall, face)
	}
	if wall.Middle.Material != nil {
		c.drawMiddle(wall)
	}
	if wall.Panel != level.None {
		c.drawPanel(wall)
	}
}

// pixels is the range of pixels that a span touches.
func (s span) pixels() (first, end int) {
	return s.top >> subpixelBits, (s.bottom + subpixels - 1) >> subpixelBits
}

// centres is the range of pixels whose centres a span holds.
func (s span) centres() (first, end int) {
	return (s.top + subpixels/2 - 1) >> subpixelBits, (s.bottom + subpixels/2 - 1) >> subpixelBits
}

// covered is how many subpixels of a pixel that it touches a span holds.
func (s span) covered(y int) uint64 {
	return uint64(min(s.bottom, (y+1)*subpixels) - max(s.top, y*subpixels))
}

// ends is what other surfaces have so far put in the first and last pixels of a span.
type ends struct{ first, last texture.Color }

func (c *column) saveEnds(s span) ends {
	first, end := s.pixels()
	return ends{c.colors[first], c.colors[end-1]}
}

// shareEnds cuts a freshly drawn span's first and last pixels down to the part that it covers.
func (c *column) shareEnds(s span, others ends) {
	first, end := s.pixels()
	if covered := s.covered(first); covered < subpixels {
		c.colors[first] = (others.first + c.colors[first].Lanes().Times(covered).Color()) | 0xff000000
	}
	if covered := s.covered(end - 1); covered < subpixels && end-1 > first {
		c.colors[end-1] = (others.last + c.colors[end-1].Lanes().Times(covered).Color()) | 0xff000000
	}
}

func (c *column) setDepth(s span, depth float32) {
	first, end := s.centres()
	reuse.Fill(c.depths[first:end], depth)
}

// drawPlain fills a span with the fog's colour.
func (c *column) drawPlain(s span) {
	if s.top >= s.bottom {
		return
	}
	others := c.saveEnds(s)
	first, end := s.pixels()
	reuse.Fill(c.colors[first:end], c.world.Fog|0xff000000)
	c.shareEnds(s, others)
	c.setDepth(s, float32(c.far))
}
