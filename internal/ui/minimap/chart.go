package minimap

import (
	"math"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/reuse"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

var (
	chartLow    = texture.RGB(0x1c2638)
	chartHigh   = texture.RGB(0x66809e)
	chartYard   = texture.RGB(0x3f7a44)
	chartHazard = texture.RGB(0xb04a20)
	chartLift   = texture.RGB(0x2fa8a8)
	chartWall   = texture.RGB(0xa8b0c0)
	chartBars   = texture.RGB(0x748094)
)

// A chart is the part of the map that seldom changes: floors by height, ledges and walls, north
// up. It is redrawn only when its window moves, more is explored or a space has changed much.
type chart struct {
	texture.Image
	window
	level  *level.Level
	seen   game.Bits
	near   []int32
	spaces []spaceLook // by the index in Motion.Live
	floor  []bool      // which pixels show an explored floor
}

// A window places the plan on a picture.
type window struct {
	corner        geom.Vec2 // the top left
	scale         float64   // pixels to a metre
	width, height int
}

func (w *window) pixelAt(p geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: (p.X - w.corner.X) * w.scale, Y: (w.corner.Y - p.Y) * w.scale}
}

func (w *window) pointAt(x, y int) geom.Vec2 {
	return geom.Vec2{X: w.corner.X + (float64(x)+0.5)/w.scale, Y: w.corner.Y - (float64(y)+0.5)/w.scale}
}

// following returns a window of the given scale and size around p. A map that scrolled with every
// step would be hard to read and dear to send, so it keeps its place while p is near its middle.
func (w window) following(p geom.Vec2, bounds geom.Box, scale float64, width, height int) window {
	fresh := w.scale != scale || w.width != width || w.height != height
	bounds = bounds.Grown(2 / scale)
	place := func(start, at, low, high float64, pixels int) float64 {
		span := float64(pixels) / scale
		switch {
		case high-low <= span:
			start = (low + high - span) / 2
		case fresh || math.Abs(start+span/2-at) > span/6:
			start = min(max(at-span/2, low), high-span)
		}
		return math.Round(start*scale) / scale
	}
	left := place(w.corner.X, p.X, bounds.Min.X, bounds.Max.X, width)
	top := -place(-w.corner.Y, -p.Y, -bounds.Max.Y, -bounds.Min.Y, height)
	return window{geom.Vec2{X: left, Y: top}, scale, width, height}
}

// update draws the sectors in seen, or all of them if it is nil.
func (c *chart) update(world *level.World, w window, seen game.Bits) {
	l := world.Level
	if changed := c.notice(world); !changed && c.window == w && slices.Equal(c.seen, seen) {
		return
	}
	c.level, c.window, c.seen = l, w, append(c.seen[:0], seen...)
	c.Resize(w.width, w.height)
	c.Fill(pixel(Backdrop))
	c.floor = reuse.Sized(c.floor, len(c.Pixels))
	clear(c.floor)

	c.near = l.SectorsIn(c.near[:0], geom.Around(w.pointAt(-2, -2), w.pointAt(w.width+1, w.height+1)))
	c.near = slices.DeleteFunc(c.near, func(sector int32) bool { return seen != nil && !seen.Has(int(sector)) })
	for _, sector := range c.near {
		c.fillSector(world, int(sector))
	}
	for _, sector := range c.near {
		walls := l.WallsOf(int(sector))
		for i := range walls {
			c.outline(world, &walls[i])
		}
	}
}

// A spaceLook is as much of a space that can change as a chart shows.
type spaceLook struct {
	floor        int // in metres
	shut, hazard bool
}

// notice takes in a world's spaces, and reports whether the chart would show them otherwise.
func (c *chart) notice(world *level.World) (changed bool) {
	if c.level != world.Level {
		c.spaces, changed = make([]spaceLook, len(world.Live)), true
	}
	for i := range world.Live {
		space := &world.Live[i]
		look := spaceLook{int(math.Round(space.Floor)), shut(space), space.Hazard > 0}
		c.spaces[i], changed = look, changed || look != c.spaces[i]
	}
	return changed
}

// shut reports whether a space is too low to see or go through, as a door that rises is.
func shut(space *level.Space) bool { return space.Headroom()-space.Floor < 0.5 }

func floorColor(world *level.World, sector int) texture.Color {
	space, travel := world.Space(sector), world.Extent(sector).Floor
	height := space.Floor
	if space.Slot != 0 {
		height = math.Round(height)
	}
	color := chartLow.Mix(chartHigh, 0.5+0.5*math.Tanh((height-1)/3.5))
	switch {
	case travel.High-travel.Low > level.PlayerStep && space.Hazard == 0:
		return color.Mix(chartLift, 0.7)
	case space.Hazard > 0:
		return color.Mix(chartHazard, 0.6)
	case space.Outdoors:
		return color.Mix(chartYard, 0.35)
	}
	return color
}

func (c *chart) fillSector(world *level.World, sector int) {
	s := &c.level.Sectors[sector]
	color, walls := floorColor(world, sector), c.level.WallsOf(sector)
	low, high := c.pixelAt(s.Bounds.Min), c.pixelAt(s.Bounds.Max)
	for y := max(int(high.Y), 0); y < min(int(low.Y)+1, c.height); y++ {
		north, west, east := c.pointAt(0, y).Y, math.Inf(1), math.Inf(-1)
		for i := range walls {
			if a, b := walls[i].A, walls[i].B; (a.Y > north) != (b.Y > north) {
				x := c.pixelAt(a.Lerp(b, (north-a.Y)/(b.Y-a.Y))).X
				west, east = min(west, x), max(east, x)
			}
		}
		for x := max(math.Round(west), 0); x < min(math.Round(east), float64(c.width)); x++ {
			c.Pixels[y*c.width+int(x)], c.floor[y*c.width+int(x)] = color, true
		}
	}
}

// outline draws a wall just outside its sector, so that a narrow passage keeps its width.
func (c *chart) outline(world *level.World, wall *level.Wall) {
	color := chartWall
	if wall.Flags&level.Unmapped != 0 {
		return
	}
	if wall.Beyond != level.None && wall.Flags&level.MappedSolid == 0 {
		own, beyond := world.Space(int(wall.Sector)), world.Space(int(wall.Beyond))
		switch {
		case shut(own):
			return
		case shut(beyond):
		case wall.Panel != level.None && c.level.Panels[wall.Panel].Hidden && len(c.seen) > 0 && !c.seen.Has(int(wall.Beyond)):
		case wall.Panel != level.None && !c.level.Panels[wall.Panel].Door, wall.Flags&level.Impassable != 0:
			color = chartBars
		case beyond.Floor > own.Floor+level.PlayerStep:
			color = floorColor(world, int(wall.Beyond)).Mix(chartWall, 0.45)
		default:
			return
		}
	}
	outward := wall.Along.Left().Scale(-0.5 / c.scale)
	c.line(&c.Image, wall.A.Add(outward), wall.B.Add(outward), color)
}

// line draws between two points of the plan.
func (w *window) line(picture *texture.Image, a, b geom.Vec2, color texture.Color) {
	from, to := w.pixelAt(a), w.pixelAt(b)
	steps := math.Ceil(max(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y), 0.5) - 1e-6)
	for step := 0.5; step < steps; step++ {
		at := from.Lerp(to, step/steps)
		picture.Blend(int(math.Floor(at.X)), int(math.Floor(at.Y)), color)
	}
}
