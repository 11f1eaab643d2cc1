package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

// A cast is what a game knows of its actors and props, beyond their state.
type cast struct {
	touchable []int32 // the props that are pickups, switches or exits
	propTags  map[int]string
	actorTags map[int]string
	drops     map[int]int // for an actor, the prop that it leaves
	spawns    []level.Place
}

// populate turns the level's things into actors and props.
func (g *Game) populate() {
	c := &g.cast
	c.propTags, c.actorTags, c.drops = map[int]string{}, map[int]string{}, map[int]int{}
	arena := g.Rules.Mode == Deathmatch
	var deserted []string // tags of the wardens that this game leaves out
	for _, thing := range g.Things {
		kind := bestiary[thing.Kind]
		switch {
		case thing.Kind == level.Spawn:
			c.spawns = append(c.spawns, thing.Place)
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
}

func (g *Game) addActor(thing level.Thing, kind *species) {
	c, index := &g.cast, len(g.Actors)
	a := Actor{
		Kind: thing.Kind, Body: bodyOf(&g.World, thing), Hover: kind.hover, Facing: thing.Angle, Turret: thing.Angle, Health: kind.health,
		Doing: Idle, Span: Span{Since: g.Now}, Mind: Mind{Patrols: thing.Patrol},
	}
	a.forgetTrail()
	g.Actors = append(g.Actors, a)
	if thing.Tag != "" {
		c.actorTags[index] = thing.Tag
	}
	if kind.hostile() {
		g.Tally.Enemies++
	}
	if kind.drops != "" {
		c.drops[index] = len(g.Props)
		c.touchable = append(c.touchable, int32(len(g.Props)))
		g.Props = append(g.Props, Prop{Kind: kind.drops, At: a.At, Gone: true, Dropped: true})
	}
}

// bodyOf is an enemy's or a barrel's body as the game begins.
func bodyOf(w *level.World, thing level.Thing) level.Body {
	kind, body := bestiary[thing.Kind], level.Player(thing.At.At(w.Floor(w.SectorAt(thing.At))))
	body.Height = min(body.Height, kind.hover+kind.height)
	if kind.bulky {
		large := body
		large.Radius, large.Height = kind.girth-0.1, kind.height
		if large = w.Eased(large); w.Fits(large) {
			body = large
		}
	}
	return w.Eased(body)
}

func (g *Game) addProp(thing level.Thing) {
	c, index := &g.cast, len(g.Props)
	g.Props = append(g.Props, Prop{Kind: thing.Kind, At: propAt(&g.World, thing), Angle: thing.Angle, Model: thing.Model})
	if _, taken := pickups[thing.Kind]; taken || thing.Kind == level.Switch || thing.Kind == level.Exit {
		c.touchable = append(c.touchable, int32(index))
	}
	if thing.Tag != "" {
		c.propTags[index] = thing.Tag
	}
}

// propAt is where a thing stands, which on a lift is not where the level has it.
func propAt(w *level.World, thing level.Thing) geom.Vec3 {
	sector := w.SectorAt(thing.At)
	return thing.At.At(thing.Z + w.Floor(sector) - w.Sectors[sector].Floor)
}
