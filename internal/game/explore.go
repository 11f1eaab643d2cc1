package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	exploreRays  = 4    // a tick, for each player
	exploreArc   = 0.9  // radians to each side
	exploreRange = 40.0 // metres
	spotEvery    = 12   // ticks between looks for one thing
)

// explore notes some of what a player can see. Within a few ticks that comes to all of it.
func (g *Game) explore(slot int) {
	if g.Rules.Mode == Deathmatch {
		return
	}
	p := &g.Players[slot]
	eye, ahead := p.EyeAt(), geom.Heading(p.Facing)
	for i := range exploreRays {
		// Steps of the golden ratio fill the arc evenly however many are taken.
		_, share := math.Modf(float64(g.Now*exploreRays+i) * math.Phi)
		g.revealAlong(eye, geom.Heading(p.Facing+exploreArc*(2*share-1)))
	}
	inView := func(at geom.Vec3) bool {
		way := at.Sub(eye).XY()
		return way.Dot(way) < exploreRange*exploreRange && way.Dot(ahead) > math.Abs(way.Cross(ahead))*0.8 && g.Sees(eye, at)
	}
	for i := g.Now % spotEvery; i < len(g.Actors); i += spotEvery {
		a := &g.Actors[i]
		a.Seen = a.Seen || a.Doing != Gone && inView(a.At.Add(geom.Vec3{Z: a.Height * 0.8}))
	}
	for i := g.Now % spotEvery; i < len(g.Props); i += spotEvery {
		prop := &g.Props[i]
		prop.Seen = prop.Seen || !prop.Gone && prop.Def.Touchable() && inView(prop.At.Add(geom.Vec3{Z: 0.4}))
	}
}

// revealAlong marks the sectors along a line for as long as some gap above or below stays in view.
func (g *Game) revealAlong(eye geom.Vec3, along geom.Vec2) {
	from, sector := g.Locate(eye.XY())
	lowest, highest := math.Inf(-1), math.Inf(1) // slopes of the gap
	for crossed := 0; sector != level.None && crossed < 256; crossed++ {
		g.Seen.add(sector)
		index, distance := g.Level.Leave(sector, from, along)
		if index == level.None || distance > exploreRange {
			return
		}
		wall := &g.Walls[index]
		if wall.Beyond == level.None {
			return
		}
		beyond := int(wall.Beyond)
		floor, ceiling := max(g.Floor(sector), g.Floor(beyond)), min(g.Space(sector).Headroom(), g.Space(beyond).Headroom())
		if wall.Panel != level.None && g.Panels[wall.Panel].Opaque() && g.Covers(int(wall.Panel), from.Add(along.Scale(distance))) {
			floor = max(floor, g.Panels[wall.Panel].Top)
			if g.Panels[wall.Panel].Door {
				return
			}
		}
		distance = max(distance, 0.01)
		lowest, highest = max(lowest, (floor-eye.Z)/distance), min(highest, (ceiling-eye.Z)/distance)
		if lowest >= highest {
			if g.Moves(beyond) {
				g.Seen.add(beyond) // so that the map shows a shut door or a raised lift
			}
			return
		}
		sector = beyond
	}
}

// revealMap counts every sector, pickup, switch and exit as seen.
func (g *Game) revealMap() {
	for sector := range g.Sectors {
		g.Seen.add(sector)
	}
	for i := range g.Props {
		g.Props[i].Seen = g.Props[i].Def.Touchable()
	}
}
