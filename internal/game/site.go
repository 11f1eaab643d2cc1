package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

// A site is what a game works out about its level once.
type site struct {
	doors       []int32 // the panels that are doors
	doorGrid    grid
	shafts      []shaft // by lift
	obstacles   []obstacle
	scenery     grid // of obstacles
	barrels     grid // of barrelSpots
	barrelSpots []geom.Vec2
	touchable   []int32 // the props that are pickups, switches or exits
	propTags    map[int]string
	actorTags   map[int]string
	drops       map[int]int // for an actor, the prop that it leaves
	spawns      []level.Place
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

// survey finds the level's doors, lifts and secrets.
func (g *Game) survey() {
	s := &g.site
	for i, panel := range g.Panels {
		if panel.Door {
			s.doors = append(s.doors, int32(i))
			s.doorGrid.add(int32(i), geom.Around(panel.A, panel.B))
		}
	}
	s.shafts = make([]shaft, len(g.Lifts))
	secrets := map[int]bool{}
	for i := range g.Sectors {
		sector := &g.Sectors[i]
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
	g.Tally.AllSecrets = len(secrets)
}

// populate turns the level's things into actors and props.
func (g *Game) populate() {
	s := &g.site
	s.propTags, s.actorTags, s.drops = map[int]string{}, map[int]string{}, map[int]int{}
	arena := g.Rules.Mode == Deathmatch
	var deserted []string // tags of the wardens that this game leaves out
	for _, thing := range g.Things {
		kind := bestiary[thing.Kind]
		switch {
		case thing.Kind == level.Spawn:
			s.spawns = append(s.spawns, thing.Place)
		case thing.Skill > int(g.Rules.Difficulty), arena && kind != nil && kind.hostile():
			if kind != nil && thing.Tag != "" {
				deserted = append(deserted, thing.Tag)
			}
		case arena && (thing.Kind == level.Exit || thing.Kind.Key() != 0):
		case kind != nil:
			g.addActor(thing, kind)
		default:
			g.addProp(thing)
		}
	}
	for _, tag := range deserted {
		if !g.guarded(tag) {
			g.trip(tag)
		}
	}
	g.crowd.entries = make([]gridEntry, 0, len(g.Actors)+len(g.Players))
}

func (g *Game) addActor(thing level.Thing, kind *species) {
	s, index := &g.site, len(g.Actors)
	a := Actor{
		Kind: thing.Kind, Hover: kind.hover, Facing: thing.Angle, Turret: thing.Angle, Health: kind.health,
		Doing: Idle, Span: Span{Since: g.Now}, Mind: Mind{Patrols: thing.Patrol},
	}
	a.Body = level.Player(thing.At.At(g.Floor(g.SectorAt(thing.At))))
	a.Height = min(a.Height, kind.hover+kind.height)
	if kind.bulky {
		large := a.Body
		large.Radius, large.Height = kind.girth-0.1, kind.height
		if large = g.eased(large); g.Fits(large) {
			a.Body = large
		}
	}
	a.Body = g.eased(a.Body)
	a.forgetTrail()
	g.Actors = append(g.Actors, a)
	if thing.Tag != "" {
		s.actorTags[index] = thing.Tag
	}
	if kind.hostile() {
		g.Tally.Enemies++
	} else {
		s.barrels.add(int32(len(s.barrelSpots)), geom.Around(a.At.XY()))
		s.barrelSpots = append(s.barrelSpots, a.At.XY())
	}
	if kind.drops != "" {
		s.drops[index] = len(g.Props)
		s.touchable = append(s.touchable, int32(len(g.Props)))
		g.Props = append(g.Props, Prop{Kind: kind.drops, At: a.At, Gone: true, Dropped: true})
	}
}

// eased is a body moved out of the walls that it was placed too near.
func (g *Game) eased(b level.Body) level.Body { return easedIn(&g.World, b) }

func easedIn(w *level.World, b level.Body) level.Body {
	for range 5 {
		before := b
		if b = w.Settle(b, 1); b == before {
			break
		}
	}
	return b
}

func (g *Game) addProp(thing level.Thing) {
	s, index := &g.site, len(g.Props)
	sector := g.SectorAt(thing.At)
	prop := Prop{Kind: thing.Kind, At: thing.At.At(thing.Z + g.Floor(sector) - g.Sectors[sector].Floor), Angle: thing.Angle, Model: thing.Model}
	g.Props = append(g.Props, prop)
	if _, taken := pickups[thing.Kind]; taken || thing.Kind == level.Switch || thing.Kind == level.Exit {
		s.touchable = append(s.touchable, int32(index))
	}
	if thing.Tag != "" {
		s.propTags[index] = thing.Tag
	}
	shape, blocks := footprints[thing.Kind]
	if thing.Kind == level.Ornament && thing.Model != nil {
		low, high := thing.Model.Bounds()
		shape, blocks = obstacle{centre: low.Lerp(high, 0.5).XY(), half: high.Sub(low).XY().Scale(0.5), bottom: low.Z, top: high.Z}, true
	}
	if !blocks {
		return
	}
	shape.along = geom.Heading(thing.Angle)
	shape.centre = thing.At.Add(shape.along.Scale(shape.centre.X)).Add(shape.along.Left().Scale(shape.centre.Y))
	shape.bottom, shape.top = shape.bottom+prop.At.Z, shape.top+prop.At.Z
	s.scenery.add(int32(len(s.obstacles)), geom.Around(shape.centre).Grown(shape.half.Len()+shape.radius))
	s.obstacles = append(s.obstacles, shape)
}
