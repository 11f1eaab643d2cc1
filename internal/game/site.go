package game

import (
	"slices"
	"sync"
	"sync/atomic"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// A site is what the rules work out from a level. All the games on that level share it.
type site struct {
	*level.Level
	doors   []int32 // the panels that are doors
	shafts  []shaft // by lift
	secrets int
	scenery *nav.Scenery
	nav     atomic.Pointer[nav.Graph] // replaced when it is full
}

// A shaft is where a lift runs.
type shaft struct {
	bounds geom.Box
	used   bool // some sector is this lift
}

// footprints are the kinds of prop that block bodies.
var footprints = map[level.Kind]nav.Obstacle{
	level.Bunk:     {Half: geom.Vec2{X: 0.9, Y: 0.35}, Radius: 0.1, Top: 0.6},
	level.Table:    {Half: geom.Vec2{X: 0.3, Y: 0.6}, Radius: 0.15, Top: 0.8},
	level.Console:  {Half: geom.Vec2{X: 0.2, Y: 0.5}, Radius: 0.1, Top: 1.2},
	level.Tree:     {Radius: 0.3, Top: 3},
	level.LampPost: {Radius: 0.15, Top: 3},
	level.Brazier:  {Radius: 0.35, Top: 1.1},
	level.Switch:   {Radius: 0.15, Top: 1.3},
}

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
		}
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
	var obstacles []nav.Obstacle
	var barrels []geom.Vec2
	for _, thing := range l.Things {
		switch {
		case thing.Skill > int(d) || !inTheWay(thing.Kind):
		case thing.Kind == level.Barrel:
			barrels = append(barrels, bodyOf(rest, thing).At.XY())
		case thing.Kind != level.Ornament || thing.Model != nil:
			obstacles = append(obstacles, obstacleOf(thing, propAt(rest, thing).Z))
		}
	}
	s.scenery = nav.NewScenery(obstacles, barrels)
	s.nav.Store(s.newNav())
	return s
}

func obstacleOf(thing level.Thing, base float64) nav.Obstacle {
	shape := footprints[thing.Kind]
	if thing.Kind == level.Ornament {
		low, high := thing.Model.Bounds()
		shape = nav.Obstacle{Centre: low.Lerp(high, 0.5).XY(), Half: high.Sub(low).XY().Scale(0.5), Bottom: low.Z, Top: high.Z}
	}
	shape.Along = geom.Heading(thing.Angle)
	shape.Centre = thing.At.Add(shape.Along.Scale(shape.Centre.X)).Add(shape.Along.Left().Scale(shape.Centre.Y))
	shape.Bottom, shape.Top = shape.Bottom+base, shape.Top+base
	return shape
}

func (s *site) newNav() *nav.Graph { return nav.New(s.Level, level.Player(geom.Vec3{}), s.scenery) }

// Prepare works out the paths through a level now, so that no tick waits for them. Any goroutine
// may call it. In a very large level they are left to be worked out as they are needed.
func Prepare(l *level.Level) {
	for d := range Hard + 1 {
		siteOf(l, d).nav.Load().LayOut()
	}
}

// Nav is the graph of the ways that a player can walk. A tick may replace it with an equal one.
func (g *Game) Nav() *nav.Graph { return g.nav }

// adoptNav takes up the site's present graph.
func (g *Game) adoptNav() {
	g.nav, g.scout, g.flow = g.site.nav.Load(), nav.Search{}, [2]nav.Search{}
	if g.Tally.Enemies > 0 {
		g.flow[0].Reserve(g.nav)
		g.flow[1].Reserve(g.nav)
	}
	g.resumeSweeps()
}

// navReview is the ticks between looks at the size of the graph.
const navReview = 10 * Rate

// renewNav keeps memory within bounds in a huge level.
func (g *Game) renewNav() {
	if g.Now%navReview == 0 && g.nav.Full() {
		if g.site.nav.Load() == g.nav {
			g.site.nav.CompareAndSwap(g.nav, g.site.newNav())
		}
		g.adoptNav()
	}
}
