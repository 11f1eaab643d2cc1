package backart

import (
	"cmp"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// maxSteps bounds the work of cutting a map up, which only heaps of overlapping rooms come near.
const maxSteps = 40_000_000

// A cutter cuts rooms into convex cells, in each of which the heights are the same all over.
type cutter struct {
	rooms     []*outline // those that have an inside
	bands     []wallBand // of every edge, open ones too
	roomIndex geom.Index
	bandIndex geom.Index
	spaces    map[level.Space]*level.Space
	steps     int

	shapes []level.Shape
	owners []*outline // of each shape
}

func (r *outline) isBlock() bool { return r.floor.height >= r.ceiling.height }

// placeBands puts each band on its edge, and turns the corners counter-clockwise.
func (r *outline) placeBands() {
	count, step, clockwise := len(r.corners), 1, r.corners.Area() < 0
	if r.isBlock() {
		step = count - 1
	}
	for i := range r.bands {
		r.bands[i].A, r.bands[i].B = r.corners[i], r.corners[(i+step)%count]
		if clockwise {
			r.bands[i].Segment = geom.Segment{A: r.bands[i].B, B: r.bands[i].A}
		}
	}
	r.bands = slices.DeleteFunc(r.bands, func(b wallBand) bool { return b.A == b.B })
	r.corners = slices.Compact(r.corners)
	if len(r.corners) > 1 && r.corners[0] == r.corners[len(r.corners)-1] {
		r.corners = r.corners[:len(r.corners)-1]
	}
	if clockwise {
		slices.Reverse(r.corners)
	}
}

// wallMaterial is that of the room's first wall that has one, or nil.
func (r *outline) wallMaterial() *texture.Material {
	for _, band := range r.bands {
		if band.material != nil {
			return band.material
		}
	}
	return nil
}

func newCutter(rooms []*outline) *cutter {
	c := &cutter{spaces: map[level.Space]*level.Space{}, steps: maxSteps}
	var roomBoxes, bandBoxes []geom.Box
	for _, room := range rooms {
		room.placeBands()
		if room.isBlock() && cmp.Or(room.floor.material, room.ceiling.material, room.wallMaterial()) == nil {
			continue
		}
		for _, band := range room.bands {
			c.bands, bandBoxes = append(c.bands, band), append(bandBoxes, geom.Around(band.A, band.B))
		}
		if len(room.corners) >= 3 && room.floor.given && room.ceiling.given {
			c.rooms, roomBoxes = append(c.rooms, room), append(roomBoxes, geom.Around(room.corners...))
		}
	}
	c.roomIndex, c.bandIndex = geom.NewIndex(roomBoxes), geom.NewIndex(bandBoxes)
	return c
}

// cut adds the cells of a room, apart from those that an earlier room overlaps.
func (c *cutter) cut(room *outline) {
	bounds, whole, convex := geom.Around(room.corners...), room.corners, room.corners.Convex()
	if !convex {
		whole = bounds.Corners()
	}
	var edges []geom.Segment
	for _, i := range c.bandIndex.Touching(nil, bounds) {
		if band := &c.bands[i]; band.room != room || !convex {
			edges = append(edges, band.Segment)
		}
	}
	c.steps -= 6 * len(edges) // finding an edge costs more than testing it
	for _, cell := range whole.Partition(edges, &c.steps) {
		covering := c.covering(cell.Middle())
		if c.steps < 0 {
			return
		}
		if first := slices.IndexFunc(covering, func(r *outline) bool { return !r.isBlock() }); first < 0 || covering[first] != room {
			continue
		}
		if space := spaceOf(covering); space.Floor < space.Ceiling && cell.Area() > 1e-9 {
			if c.spaces[space] == nil {
				c.spaces[space] = &space
			}
			c.shapes = append(c.shapes, level.Shape{Corners: cell.Polygon, Space: c.spaces[space], Finishes: []*level.Finish{{}}})
			c.owners = append(c.owners, room)
		}
	}
}

// covering lists the rooms and blocks at a point, in the order of the file.
func (c *cutter) covering(p geom.Vec2) (rooms []*outline) {
	for _, i := range c.roomIndex.Touching(nil, geom.Around(p)) {
		c.steps -= 10 + len(c.rooms[i].corners)
		if c.rooms[i].corners.Contains(p) {
			rooms = append(rooms, c.rooms[i])
		}
	}
	slices.SortFunc(rooms, func(a, b *outline) int { return cmp.Compare(a.line, b.line) })
	return rooms
}

// spaceOf is what some rooms and blocks, at least one of them a room, leave open where they
// all overlap. If they leave nothing, its floor is not below its ceiling.
func spaceOf(covering []*outline) level.Space {
	var blocks []*outline
	var underfoot, overhead *outline
	for _, r := range covering {
		if r.isBlock() {
			blocks = append(blocks, r)
			continue
		}
		if underfoot == nil || r.floor.compare(underfoot.floor) > 0 {
			underfoot = r
		}
		if overhead == nil || r.ceiling.compare(overhead.ceiling) > 0 {
			overhead = r
		}
	}
	floor, ceiling := underfoot.floor, overhead.ceiling
	// From the top down, so that a block may hang from another. A block's floor is its top.
	slices.SortStableFunc(blocks, func(a, b *outline) int { return cmp.Compare(b.floor.height, a.floor.height) })
	for _, block := range blocks {
		switch top, underside := block.floor, block.ceiling; {
		case top.height >= ceiling.height && underside.height < ceiling.height:
			ceiling.height, ceiling.material = underside.height, cmp.Or(underside.material, block.wallMaterial(), top.material)
		case top.height < ceiling.height && top.height > floor.height:
			floor.height, floor.material = top.height, cmp.Or(top.material, block.wallMaterial(), underside.material)
		case top.height == floor.height:
			floor.material = cmp.Or(top.material, floor.material)
		}
	}
	return level.Space{
		Floor: floor.height, FloorMaterial: floor.material, Ceiling: ceiling.height, CeilingMaterial: ceiling.material,
		Outdoors: ceiling.material == nil, Ambient: level.Grey(underfoot.ambient),
	}
}

// compare ranks flats that can be seen above those that cannot, and then by height.
func (f flat) compare(g flat) int {
	switch {
	case (f.material == nil) == (g.material == nil):
		return cmp.Compare(f.height, g.height)
	case f.material == nil:
		return -1
	}
	return 1
}
