package game

import (
	"sync"
	"sync/atomic"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// A levelCache is what the rules work out from a level. All the games on that level share it.
type levelCache struct {
	rest    *level.World
	walker  nav.Walker // a player
	secrets int
	scenery *nav.Scenery
	nav     atomic.Pointer[nav.Graph] // replaced when it is full
}

// levelCaches has a level's caches, by cast and by the things in the way.
type levelCaches struct{ sync.Map }

type cacheKey struct {
	cast  string
	there string // a byte for each thing in the way
}

// cacheOf gives games the same cache, unless one has more in the way.
func cacheOf(c *Cast, l *level.Level, rules Rules) *levelCache {
	var things []level.Thing
	var there []byte
	for _, thing := range l.Things {
		if c.inTheWay(&thing) && !thing.Dormant {
			there = append(there, 0)
			if c.Has(&thing, rules) {
				things, there[len(there)-1] = append(things, thing), 1
			}
		}
	}
	all := level.Shared(l, func(*level.Level) *levelCaches { return new(levelCaches) })
	made, _ := all.LoadOrStore(cacheKey{c.Name, string(there)}, sync.OnceValue(func() *levelCache { return newLevelCache(c, l, things) }))
	return made.(func() *levelCache)()
}

func (c *Cast) inTheWay(thing *level.Thing) bool {
	if def := c.Actors[thing.Kind]; def != nil {
		return def.Explosive()
	}
	return thing.Model != nil || c.Prop(thing.Kind).Footprint != nav.Obstacle{}
}

func newLevelCache(c *Cast, l *level.Level, inTheWay []level.Thing) *levelCache {
	rest := l.AtRest()
	s := &levelCache{rest: rest, walker: nav.Walker{Body: c.Player.Body, Speed: c.Player.Speed, Reach: UseReach, Eye: c.Player.Eye}}
	secrets := map[int]bool{}
	for i := range l.Sectors {
		sector := &l.Sectors[i]
		if sector.Secret != 0 {
			secrets[sector.Secret] = true
		}
	}
	s.secrets = len(secrets)
	var obstacles []nav.Obstacle
	var barrels []geom.Vec2
	for _, thing := range inTheWay {
		if c.Actors[thing.Kind] != nil {
			barrels = append(barrels, c.bodyOf(rest, thing).At.XY())
		} else {
			obstacles = append(obstacles, c.obstacleOf(rest, thing))
		}
	}
	s.scenery = nav.NewScenery(obstacles, barrels)
	s.nav.Store(s.newNav())
	return s
}

// obstacleOf is what a prop blocks, at every height to which its floor can take it. The world is at rest.
func (c *Cast) obstacleOf(rest *level.World, thing level.Thing) nav.Obstacle {
	shape, sector := c.Prop(thing.Kind).Footprint, rest.SectorAt(thing.At)
	if thing.Model != nil {
		low, high := thing.Model.Bounds()
		shape = nav.Obstacle{Centre: low.Lerp(high, 0.5).XY(), Half: high.Sub(low).XY().Scale(0.5), Bottom: low.Z, Top: high.Z}
	}
	shape.Along = geom.Heading(thing.Angle)
	shape.Centre = thing.At.Add(shape.Along.Scale(shape.Centre.X)).Add(shape.Along.Left().Scale(shape.Centre.Y))
	base, floor := c.propAt(rest, thing).Z, rest.Extent(sector).Floor
	shape.Bottom += base + (floor.Low - rest.Floor(sector))
	shape.Top += base + (floor.High - rest.Floor(sector))
	return shape
}

func (s *levelCache) newNav() *nav.Graph { return nav.New(s.rest.Level, s.walker, s.scenery) }

// Prepare works out the paths through a level now, so that no tick waits for them. Any goroutine
// may call it. In a very large level they are left to be worked out as they are needed.
func Prepare(c *Cast, l *level.Level) {
	for d := range c.Difficulties {
		cacheOf(c, l, Rules{Mode: Solo, Difficulty: d}).nav.Load().LayOut()
	}
}

// Nav is the graph of the ways that a player can walk. A tick may replace it with an equal one.
func (g *Game) Nav() *nav.Graph { return g.nav }

// loadNav takes up the cache's present graph.
func (g *Game) loadNav() {
	g.nav, g.search, g.flow = g.cache.nav.Load(), nav.Search{}, [2]nav.Search{}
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
		if g.cache.nav.Load() == g.nav {
			g.cache.nav.CompareAndSwap(g.nav, g.cache.newNav())
		}
		g.loadNav()
	}
}
