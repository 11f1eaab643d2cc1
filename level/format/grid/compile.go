package grid

import (
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/source"
)

const (
	mergeLimit    = 8 // cells to a side of a sector; larger ones gather too many lights
	railingHeight = 1.0
)

// A compiler cuts a grid into convex shapes.
type compiler struct {
	*Grid
	plan    level.Plan
	owners  []*Area // one for each shape
	parts   Parts
	corners int
	done    []bool
	bare    []*level.Finish // walls get their finishes once Build has found what lies beyond them
	arrival []int           // the order in which a walk from the start finds each cell; made when needed
}

// Compile builds the level. The grid is of no use afterwards.
func (g *Grid) Compile() (*level.Level, error) {
	if len(g.Things) > MaxThings {
		return nil, g.Fault(Nowhere, ErrThings.Error())
	}
	c := compiler{Grid: g, done: make([]bool, len(g.Cells)), bare: []*level.Finish{{}}}
	c.parts = Parts{map[Group][]*level.Space{}, map[Group][]int{}, map[Group][]geom.Segment{}}
	c.plan.Setting, c.plan.Things = g.Setting, g.Things
	var faults source.Errors
	for s := range g.Spots() {
		if here := g.At(s); here.Area != nil && !c.done[g.Index(s)] && !faults.Full() {
			if fault := c.addCell(s, here); fault != nil {
				faults.Add(fault)
			}
		}
		if c.overfull() {
			return nil, g.Fault(Nowhere, level.ErrTooManyWalls.Error())
		}
	}
	if faults.Len() > 0 {
		return nil, faults.Err()
	}
	for s := range g.Spots() {
		c.addRailings(s)
	}
	c.placeLamps()
	if g.Wire != nil {
		c.collectSpaces()
		triggers, err := g.Wire(c.parts)
		if err != nil {
			return nil, err
		}
		c.plan.Triggers = triggers
	}
	l, err := level.Build(c.plan)
	if err != nil {
		return nil, g.Fault(Nowhere, err.Error())
	}
	c.applyFinishes(l)
	numberSecrets(l)
	return l, nil
}

func (c *compiler) overfull() bool { return c.corners > level.MaxWalls }

func (c *compiler) addCell(s Spot, here Cell) *source.Error {
	switch here.Shape() {
	case Door, Bars, Window:
		c.addDivider(s)
	case Diagonal:
		return c.addDiagonal(s)
	case Round, Square:
		c.addPillar(s)
	case Stairs:
		return c.addStairs(s)
	case Lift:
		return c.addLift(s)
	default:
		c.addRectangle(s)
	}
	return nil
}

func (c *compiler) add(r *Area, corners ...geom.Vec2) {
	c.plan.Shapes = append(c.plan.Shapes, level.Shape{Corners: corners, Space: &r.Space, Finishes: c.bare})
	c.owners = append(c.owners, r)
	c.corners += len(corners)
}

// addRectangle merges the equal cells to the east and south of first.
func (c *compiler) addRectangle(first Spot) {
	like := c.At(first)
	fits := func(col, row, cols int) bool {
		for s := (Spot{col, row}); s.Col < col+cols; s.Col++ {
			if other := c.At(s); other.Area != like.Area || other.Feature != like.Feature || c.done[c.Index(s)] {
				return false
			}
		}
		return true
	}
	cols, rows := 1, 1
	for cols < mergeLimit && fits(first.Col+cols, first.Row, 1) {
		cols++
	}
	for rows < mergeLimit && fits(first.Col, first.Row+rows, cols) {
		rows++
	}
	for i := range cols * rows {
		c.done[c.Index(Spot{first.Col + i%cols, first.Row + i/cols})] = true
	}

	// Walk round from the south-west, with a corner wherever the wall outside may change.
	corners := make([]geom.Vec2, 0, 4)
	s := Spot{first.Col, first.Row + rows - 1}
	for along := range Directions {
		var previous Cell
		for i := range [...]int{cols, rows}[along%2] {
			if i > 0 {
				s = s.Step(along)
			}
			outside := c.At(s.Step(along.Right()))
			if i == 0 || outside.Faces != previous.Faces || outside.Feature != previous.Feature {
				corners = append(corners, frame{s.Centre(), along}.point(-1, 1))
			}
			previous = outside
		}
	}
	c.add(like.Area, corners...)
}

// A frame measures metres ahead and to the right from the middle of a cell, which spans -1 to 1.
type frame struct {
	origin geom.Vec2
	ahead  Direction
}

func (f frame) point(ahead, right float64) geom.Vec2 {
	return f.origin.Add(f.ahead.Vector().Scale(ahead)).Add(f.ahead.Right().Vector().Scale(right))
}

func (f frame) box(back, front, left, right float64) []geom.Vec2 {
	return []geom.Vec2{f.point(back, right), f.point(front, right), f.point(front, left), f.point(back, left)}
}

// addRailings fences the sides of a cell where its floor drops away.
func (c *compiler) addRailings(s Spot) {
	here := c.At(s)
	if !here.oneFloor() || here.Area.Railing == nil {
		return
	}
	for d := range Directions {
		f := frame{s.Centre(), d}
		if c.drops(here.Area, s, d) {
			c.addRailing(here.Area, f.point(1, -1), f.point(1, 1))
		}
	}
}

// drops reports whether a fall lies beyond one side of a cell, rather than a way down.
func (c *compiler) drops(from *Area, s Spot, d Direction) bool {
	next := c.At(s.Step(d))
	switch {
	case next.Area == nil || next.Shape() == Lift || next.IsDivider() || next.Area.FloorMoves || from.FloorMoves:
		return false
	case next.Shape() == Stairs:
		return next.Feature.rising%2 != d%2 && next.Area.Floor < from.Floor
	case next.Shape() == Diagonal:
		return next.Feature.sides[d.opposite()] != nil && from.Floor-next.Feature.sides[d.opposite()].Floor > level.PlayerStep
	}
	return from.Floor-next.Area.Floor > level.PlayerStep
}

func (c *compiler) addRailing(r *Area, a, b geom.Vec2) {
	c.plan.Panels = append(c.plan.Panels, level.Panel{A: a, B: b, Bottom: r.Floor, Top: r.Floor + railingHeight, Material: r.Railing})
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
