package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	spawnSpacing = 5.0  // metres between the spawns that are chosen for a level with none
	maxSpawns    = 32   // chosen
	safeDistance = 25.0 // metres from a rival, beyond which one spawn is as good as another
)

// prepareArena shows the whole map, lays out its paths, and chooses spawns if the level has none.
func (g *Game) prepareArena() {
	g.revealMap()
	g.nav.LayOut() // bots search far and wide from the first tick
	if len(g.starts) > 0 {
		return
	}
	g.starts = append(g.starts, g.Start)
	sector := g.SectorAt(g.Start.At)
	if sector == level.None {
		return
	}
	g.searchFrom(g.Start.At.At(g.Floor(sector)), level.AllKeys)
	for n := g.search.Next(); n != nil && len(g.starts) < maxSpawns; n = g.search.Next() {
		suits := n.Roomy && n.Safe()
		for _, other := range g.starts {
			suits = suits && other.At.Sub(n.At.XY()).Len() >= spawnSpacing
		}
		if suits {
			g.starts = append(g.starts, level.Place{At: n.At.XY(), Angle: g.longestView(n.At)})
		}
	}
}

// longestView is the point of the compass in which somebody at a place sees farthest.
func (g *Game) longestView(feet geom.Vec3) (angle float64) {
	eye, longest := feet.Add(geom.Vec3{Z: g.Cast.Player.Eye}), 0.0
	for i := range 8 {
		way := float64(i) * math.Pi / 4
		if view := g.Trace(eye, eye.Add(geom.Heading(way).Scale(safeDistance).At(0))).Fraction; view > longest {
			angle, longest = way, view
		}
	}
	return angle
}

// safestSpawn is far from the living and out of their sight, with enough chance to foil an ambush.
func (g *Game) safestSpawn() level.Place {
	best, bestScore := g.Start, math.Inf(-1)
	for _, spawn := range g.starts {
		sector := g.SectorAt(spawn.At)
		if sector == level.None {
			continue
		}
		eye, score := spawn.At.At(g.Floor(sector)+g.Cast.Player.Eye), safeDistance
		for i := range g.Players {
			if rival := &g.Players[i]; rival.Alive() {
				distance := rival.EyeAt().Sub(eye).Len()
				if g.Sees(rival.EyeAt(), eye) {
					distance /= 3
				}
				score = min(score, distance)
			}
		}
		score *= 1 + 0.3*g.Roll()
		if score > bestScore {
			best, bestScore = spawn, score
		}
	}
	return best
}

// judgeRound ends a deathmatch that has reached a limit. Fewer deaths break a tie.
func (g *Game) judgeRound() {
	if g.Rules.Mode != Deathmatch {
		return
	}
	var best *Player
	leader := Nobody
	for slot := range g.Players {
		switch p := &g.Players[slot]; {
		case !p.Present:
		case best == nil || p.Frags > best.Frags || p.Frags == best.Frags && p.Deaths < best.Deaths:
			best, leader = p, slot
		case p.Frags == best.Frags && p.Deaths == best.Deaths:
			leader = Nobody
		}
	}
	if r := g.Rules; r.FragLimit > 0 && best != nil && best.Frags >= r.FragLimit || r.TimeLimit > 0 && g.Tally.Ticks/Rate >= r.TimeLimit {
		g.end(RoundOver)
		g.Winner = leader
	}
}
