package format

import (
	"cmp"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

const (
	mergeLimit    = 8 // cells to a side of a sector; larger ones gather too many lights
	railingHeight = 1.0
)

// A compiler cuts a grid into convex shapes.
type compiler struct {
	*grid
	plan    level.Plan
	owners  []*room // one for each shape
	corners int
	done    []bool
	bare    []*level.Finish // walls are dressed once Build has found what lies beyond them
	arrival []int           // the order in which a walk from the start finds each cell; made when needed
}

// compile builds the level. The grid is of no use afterwards.
func (g *grid) compile() (*level.Level, error) {
	c := compiler{grid: g, done: make([]bool, len(g.cells)), bare: []*level.Finish{{}}}
	c.plan.Setting, c.plan.Things = g.Setting, g.things
	for s := range g.spots() {
		if here := g.at(s); here.room != nil && !c.done[g.index(s)] {
			if err := c.addCell(s, here); err != nil {
				return nil, err
			}
		}
		if c.overfull() {
			return nil, g.fault(nowhere, level.ErrTooManyWalls.Error())
		}
	}
	for s := range g.spots() {
		c.addRailings(s)
	}
	c.hangLamps()
	l, err := level.Build(c.plan)
	if err != nil {
		return nil, g.fault(nowhere, err.Error())
	}
	c.dress(l)
	numberSecrets(l)
	return l, nil
}

func (c *compiler) overfull() bool { return c.corners > level.MaxWalls }

func (c *compiler) addCell(s spot, here cell) error {
	switch here.shape() {
	case door, bars, window:
		c.addDivider(s)
	case diagonal:
		return c.addDiagonal(s)
	case round, square:
		c.addPillar(s)
	case stairs:
		return c.addStairs(s)
	case lift:
		return c.addLift(s)
	default:
		c.addRectangle(s)
	}
	return nil
}

func (c *compiler) add(r *room, corners ...geom.Vec2) {
	c.plan.Shapes = append(c.plan.Shapes, level.Shape{Corners: corners, Space: &r.Space, Finishes: c.bare})
	c.owners = append(c.owners, r)
	c.corners += len(corners)
}

// addRectangle merges the equal cells to the east and south of first.
func (c *compiler) addRectangle(first spot) {
	like := c.at(first)
	fits := func(col, row, cols int) bool {
		for s := (spot{col, row}); s.col < col+cols; s.col++ {
			if other := c.at(s); other.room != like.room || other.feature != like.feature || c.done[c.index(s)] {
				return false
			}
		}
		return true
	}
	cols, rows := 1, 1
	for cols < mergeLimit && fits(first.col+cols, first.row, 1) {
		cols++
	}
	for rows < mergeLimit && fits(first.col, first.row+rows, cols) {
		rows++
	}
	for i := range cols * rows {
		c.done[c.index(spot{first.col + i%cols, first.row + i/cols})] = true
	}

	// Walk round from the south-west, with a corner wherever the wall outside may change.
	corners := make([]geom.Vec2, 0, 4)
	s := spot{first.col, first.row + rows - 1}
	for along := range directions {
		var previous cell
		for i := range [...]int{cols, rows}[along%2] {
			if i > 0 {
				s = s.step(along)
			}
			outside := c.at(s.step(along.right()))
			if i == 0 || outside.faces != previous.faces || outside.feature != previous.feature {
				corners = append(corners, frame{s.centre(), along}.point(-1, 1))
			}
			previous = outside
		}
	}
	c.add(like.room, corners...)
}

// A frame measures metres ahead and to the right from the middle of a cell, which spans -1 to 1.
type frame struct {
	origin geom.Vec2
	ahead  direction
}

func (f frame) point(ahead, right float64) geom.Vec2 {
	return f.origin.Add(f.ahead.vector().Scale(ahead)).Add(f.ahead.right().vector().Scale(right))
}

func (f frame) box(back, front, left, right float64) []geom.Vec2 {
	return []geom.Vec2{f.point(back, right), f.point(front, right), f.point(front, left), f.point(back, left)}
}

// addRailings fences the sides of a cell where its floor drops away.
func (c *compiler) addRailings(s spot) {
	here := c.at(s)
	if here.room == nil || here.room.railing == nil || here.divides() ||
		here.shape() == stairs || here.shape() == lift || here.shape() == diagonal {
		return
	}
	for d := range directions {
		f := frame{s.centre(), d}
		if c.drops(here.room, s, d) {
			c.addRailing(here.room, f.point(1, -1), f.point(1, 1))
		}
	}
}

// drops reports whether a fall lies beyond one side of a cell, rather than a way down.
func (c *compiler) drops(from *room, s spot, d direction) bool {
	next := c.at(s.step(d))
	switch {
	case next.room == nil || next.shape() == lift || next.divides():
		return false
	case next.shape() == stairs:
		return next.feature.rising%2 != d%2 && next.room.Floor < from.Floor
	case next.shape() == diagonal:
		return next.feature.sides[d.opposite()] != nil && from.Floor-next.feature.sides[d.opposite()].Floor > level.PlayerStep
	}
	return from.Floor-next.room.Floor > level.PlayerStep
}

func (c *compiler) addRailing(r *room, a, b geom.Vec2) {
	c.plan.Panels = append(c.plan.Panels, level.Panel{A: a, B: b, Bottom: r.Floor, Top: r.Floor + railingHeight, Material: r.railing})
}

// dress gives each wall the materials of what lies beyond it.
func (c *compiler) dress(l *level.Level) {
	const inside = 0.01 // metres
	finishes := map[level.Finish]*level.Finish{}
	for i := range l.Walls {
		wall := &l.Walls[i]
		own, outward := c.owners[wall.Sector], wall.Along.Left().Scale(-1)
		middle := wall.A.Lerp(wall.B, 0.5)
		from, to := spotAt(middle.Sub(outward.Scale(inside))), spotAt(middle.Add(outward.Scale(inside)))
		beyond := c.at(to)

		solid := own.walls
		if beyond.faces != nil {
			solid = beyond.faces[directionOf(outward)]
		}
		finish := level.Finish{Lower: solid, Upper: solid}
		if wall.Beyond != level.None {
			other := c.owners[wall.Beyond]
			finish.Lower, finish.Upper = cmp.Or(other.floorSide, solid), cmp.Or(other.ceilingSide, solid)
		}
		switch {
		case from == to && beyond.divides() && wall.Beyond == level.None:
			finish = beyond.feature.jamb(wall, solid)
		case from == to && (beyond.shape() == round || beyond.shape() == square):
			finish = beyond.feature.wrap(wall, to, beyond.room.Floor, finish)
		case beyond.shape() == door && beyond.feature.hidden && wall.Panel != level.None && from != to:
			finish.Upper = l.Panels[wall.Panel].Material
		}
		if wall.Finish = finishes[finish]; wall.Finish == nil {
			wall.Finish = new(finish)
			finishes[finish] = wall.Finish
		}
	}
}

// startingAt is the shift that puts a texture's point x at the left end of a wall.
func startingAt(wall *level.Wall, m *texture.Material, x float64) float64 {
	return math.Round(math.Mod(-wall.B.Dot(wall.Along)-x, m.Width)*256) / 256
}

// numberSecrets makes each group of touching secret sectors one secret.
func numberSecrets(l *level.Level) {
	numbered, count := make([]bool, len(l.Sectors)), 0
	for first := range l.Sectors {
		if l.Sectors[first].Secret == 0 || numbered[first] {
			continue
		}
		count++
		numbered[first] = true
		for group := []int32{int32(first)}; len(group) > 0; group = group[1:] {
			sector := &l.Sectors[group[0]]
			sector.Space = new(*sector.Space)
			sector.Secret = count
			for _, wall := range l.WallsOf(int(group[0])) {
				if next := wall.Beyond; next != level.None && l.Sectors[next].Secret != 0 && !numbered[next] {
					numbered[next] = true
					group = append(group, next)
				}
			}
		}
	}
}
