package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	noticeRange = 24.0 // metres at which an enemy at rest notices a player
	sightRange  = 40.0 // metres at which one that is awake keeps them in sight
	nearRange   = 2.5  // metres at which it notices them even behind it
	viewArc     = 1.5  // radians to each side
	memory      = 20.0 // seconds for which it hunts a foe that it has lost
	maxEarshot  = 512  // sectors that a noise spreads through
)

// prey reports whether enemies take an interest in a player.
func (p *Player) prey() bool { return p.Alive() && p.Stirred }

// alert wakes an enemy, or renews its interest, if the cause is a player.
func (g *Game) alert(a *Actor, cause Ref) {
	if cause.Slot() == Nobody || !g.Players[cause.Slot()].prey() || !a.Alive() || a.Kind == level.Barrel {
		return
	}
	m := &a.Mind
	if !m.Awake {
		*m = Mind{Patrols: m.Patrols, Awake: true, Rested: g.Now + ticks(startle*difficulties[g.Rules.Difficulty].pace)}
	}
	if m.Sensed = g.Now; !m.Sees {
		m.Foe = cause
	}
}

// nearestInSight is the nearest player that an enemy can see within a range and an arc, or 0.
func (g *Game) nearestInSight(a *Actor, within, arc float64) (seen Ref) {
	for slot := range g.Players {
		p := &g.Players[slot]
		way := p.At.Sub(a.At)
		if !p.prey() || way.Dot(way) > within*within {
			continue
		}
		if arc < math.Pi && way.Len() > nearRange && math.Abs(geom.Turn(a.Turret, way.XY().Angle())) > arc {
			continue
		}
		if g.Sees(a.eye(bestiary[a.Kind]), p.At.Add(geom.Vec3{Z: level.EyeHeight - 0.1})) {
			seen, within = playerRef(slot), way.Len()
		}
	}
	return seen
}

// keepWatch is the look round of an enemy at rest.
func (g *Game) keepWatch(a *Actor) { g.alert(a, g.nearestInSight(a, noticeRange, viewArc)) }

// watch is the look round of an enemy that is awake.
func (g *Game) watch(a *Actor) {
	m := &a.Mind
	seen := g.nearestInSight(a, sightRange, math.Pi)
	if m.Sees = seen != 0; m.Sees {
		m.Foe, m.Sensed = seen, g.Now
	} else if m.Foe == 0 || !g.Players[m.Foe.Slot()].prey() || g.Age(m.Sensed) > memory {
		m.Awake = false
	}
}

// earshot is the working space of makeNoise.
type earshot struct {
	reached []int32 // for each sector, the last noise that came to it
	noise   int32
	queue   [maxEarshot]int32
}

// makeNoise alerts the enemies within a distance of a player, unless rock or a shut door is between.
func (g *Game) makeNoise(slot int, carries float64) {
	at := g.Players[slot].At.XY()
	first := g.SectorAt(at)
	if carries == 0 || first == level.None || g.Tally.Enemies == 0 {
		return
	}
	e := &g.earshot
	e.noise++
	e.reached[first] = e.noise
	queue := append(e.queue[:0], int32(first))
	for i := 0; i < len(queue); i++ {
		walls := g.WallsOf(int(queue[i]))
		for j := range walls {
			w := &walls[j]
			if w.Beyond == level.None || e.reached[w.Beyond] == e.noise || len(queue) == maxEarshot ||
				w.Panel != level.None && g.Panels[w.Panel].Door && g.Open[w.Panel] == 0 ||
				geom.Nearest(at, w.A, w.B).Sub(at).Len() > carries {
				continue
			}
			e.reached[w.Beyond] = e.noise
			queue = append(queue, w.Beyond)
		}
	}
	for i := range g.Actors {
		if a := &g.Actors[i]; a.At.XY().Sub(at).Len() <= carries {
			if sector := g.SectorAt(a.At.XY()); sector != level.None && e.reached[sector] == e.noise {
				g.alert(a, playerRef(slot))
			}
		}
	}
}
