package game

import (
	"slices"
	"sync"
	"sync/atomic"

	"cellblock/level"
	"cellblock/level/geom"
)

// A site is what the rules work out from a level. All the games on that level share it.
type site struct {
	*level.Level
	doors       []int32 // the panels that are doors
	doorGrid    grid
	shafts      []shaft // by lift
	secrets     int
	area        float64 // square metres of floor
	obstacles   []obstacle
	scenery     grid // of obstacles
	barrels     grid // of barrelSpots
	barrelSpots []geom.Vec2
	nav         atomic.Pointer[nav] // replaced when it is full
}

// A shaft is where a lift runs.
type shaft struct {
	bounds geom.Box
	used   bool // some sector is this lift
}

// An obstacle is the shape of a piece of scenery: an upright box with rounded edges.
type obstacle struct {
	centre, along geom.Vec2
	half          geom.Vec2 // along and across
	radius        float64
	bottom, top   float64
}

// footprints are the kinds of prop that block bodies.
var footprints = map[level.Kind]obstacle{
	level.Bunk:     {half: geom.Vec2{X: 0.9, Y: 0.35}, radius: 0.1, top: 0.6},
	level.Table:    {half: geom.Vec2{X: 0.3, Y: 0.6}, radius: 0.15, top: 0.8},
	level.Console:  {half: geom.Vec2{X: 0.2, Y: 0.5}, radius: 0.1, top: 1.2},
	level.Tree:     {radius: 0.3, top: 3},
	level.LampPost: {radius: 0.15, top: 3},
	level.Brazier:  {radius: 0.35, top: 1.1},
	level.Switch:   {radius: 0.15, top: 1.3},
}

// nearest is the point of the obstacle's box, before rounding, that is closest to p.
func (o *obstacle) nearest(p geom.Vec2) geom.Vec2 {
	offset, across := p.Sub(o.centre), o.along.Left()
	return o.centre.Add(o.along.Scale(clamp(offset.Dot(o.along), o.half.X))).Add(across.Scale(clamp(offset.Dot(across), o.half.Y)))
}

func (o *obstacle) meets(b level.Body) bool { return o.top > b.At.Z+0.2 && o.bottom < b.At.Z+b.Height }

// sites has a level's site for each difficulty.
type sites [Hard + 1]func() *site

// siteOf gives difficulties the same site, unless a harder one has more in the way.
func siteOf(l *level.Level, d Difficulty) *site {
	return level.Shared(l, func(l *level.Level) *sites {
		var all sites
		for d := range all {
			all[d] = sync.OnceValue(func() *site { return newSite(l, Difficulty(d)) })
			if d > 0 && !slices.ContainsFunc(l.Things, func(t level.Thing) bool { return t.Skill == d && inTheWay(t.Kind) }) {
				all[d] = all[d-1]
			}
		}
		return &all
	})[d]()
}

func inTheWay(kind level.Kind) bool {
	_, blocks := footprints[kind]
	return blocks || kind == level.Barrel || kind == level.Ornament
}

func newSite(l *level.Level, d Difficulty) *site {
	s, rest := &site{Level: l, shafts: make([]shaft, len(l.Lifts))}, l.AtRest()
	for i, panel := range l.Panels {
		if panel.Door {
			s.doors = append(s.doors, int32(i))
			s.doorGrid.add(int32(i), geom.Around(panel.A, panel.B))
		}
	}
	for i := range l.Walls {
		s.area += l.Walls[i].A.Cross(l.Walls[i].B) / 2
	}
	secrets := map[int]bool{}
	for i := range l.Sectors {
		sector := &l.Sectors[i]
		if sector.Secret != 0 {
			secrets[sector.Secret] = true
		}
		if sector.Lift != 0 {
			bounds := sector.Bounds
			if before := s.shafts[sector.Lift-1]; before.used {
				bounds = geom.Around(bounds.Min, bounds.Max, before.bounds.Min, before.bounds.Max)
			}
			s.shafts[sector.Lift-1] = shaft{bounds, true}
		}
	}
	s.secrets = len(secrets)
	for _, thing := range l.Things {
		switch {
		case thing.Skill > int(d) || !inTheWay(thing.Kind):
		case thing.Kind == level.Barrel:
			at := bodyOf(rest, thing).At.XY()
			s.barrels.add(int32(len(s.barrelSpots)), geom.Around(at))
			s.barrelSpots = append(s.barrelSpots, at)
		default:
			s.addObstacle(thing, propAt(rest, thing).Z)
		}
	}
	s.nav.Store(newNav(s))
	return s
}

func (s *site) addObstacle(thing level.Thing, base float64) {
	shape := footprints[thing.Kind]
	if thing.Kind == level.Ornament {
		if thing.Model == nil {
			return
		}
		low, high := thing.Model.Bounds()
		shape = obstacle{centre: low.Lerp(high, 0.5).XY(), half: high.Sub(low).XY().Scale(0.5), bottom: low.Z, top: high.Z}
	}
	shape.along = geom.Heading(thing.Angle)
	shape.centre = thing.At.Add(shape.along.Scale(shape.centre.X)).Add(shape.along.Left().Scale(shape.centre.Y))
	shape.bottom, shape.top = shape.bottom+base, shape.top+base
	s.scenery.add(int32(len(s.obstacles)), geom.Around(shape.centre).Grown(shape.half.Len()+shape.radius))
	s.obstacles = append(s.obstacles, shape)
}

// wayOut is the move that takes a body out of the scenery that it overlaps most; zero if it is clear.
func (s *site) wayOut(b level.Body) (move geom.Vec2) {
	deepest := 0.001
	for i := range s.scenery.near(b.At.XY(), b.Radius) {
		o := &s.obstacles[i]
		away := b.At.XY().Sub(o.nearest(b.At.XY()))
		if depth := b.Radius + o.radius - away.Len(); depth > deepest && o.meets(b) {
			if away == (geom.Vec2{}) {
				away = o.along
			}
			move, deepest = away.Unit().Scale(depth), depth
		}
	}
	return move
}
