package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	// SightRange is the metres at which an enemy that Tracks keeps its foe in sight.
	SightRange = 40.0

	nearRange  = 2.5  // metres at which an enemy notices a player even behind it
	viewArc    = 1.5  // radians to each side
	wakeDelay  = 0.4  // seconds from waking to the first attack
	memory     = 20.0 // seconds for which it hunts a foe that it has lost
	noiseEvery = 0.3  // seconds; a gun that fires faster is not listened to more often
)

// targetable reports whether enemies take an interest in a player.
func (p *Player) targetable() bool { return p.Alive() && p.Stirred }

// canTarget reports whether an enemy could be after an actor.
func (g *Game) canTarget(r Ref) bool { return g.isAlive(r) && (r < 0 || g.Players[r.Slot()].Stirred) }

// calm forgets a fight.
func (m *Mind) calm() { *m = Mind{Patrols: m.Patrols, Ambush: m.Ambush, Home: m.Home} }

// Alert wakes an enemy and sets it after somebody, or renews its interest. It keeps to a foe that it
// can see, and to another enemy that it is fighting.
func (g *Game) Alert(self, cause Ref) {
	a := g.Actor(self)
	asleep := !a.Mind.Awake
	g.wakeOne(self, cause)
	if !asleep || !a.Mind.Awake || a.Def.AlertRange == 0 {
		return
	}
	// Those that it rouses do not pass the call on, or one shot would wake a whole level.
	for i := range g.Actors {
		if other := &g.Actors[i]; !other.Mind.Awake && other.At.Sub(a.At).Len() < a.Def.AlertRange && g.Spots(a, ActorRef(i)) {
			g.wakeOne(ActorRef(i), cause)
		}
	}
}

func (g *Game) wakeOne(self, cause Ref) {
	a := g.Actor(self)
	if !a.Def.Enemy || !a.Alive() || !g.canTarget(cause) || cause < 0 && a.Def.Grudge == 0 {
		return
	}
	m := &a.Mind
	if !m.Awake {
		m.calm()
		m.Awake, m.Rested = true, g.Now+Ticks(wakeDelay*g.difficulty.Pace)
		g.Emit(Event{Kind: Woke, Who: self, By: cause, Name: string(a.Kind), Sound: g.oneOf(a.Def.WakeSounds, self), Loud: a.Def.Loud})
	}
	m.Sensed = g.Now
	if !m.Sees && (m.Foe >= 0 || !g.canTarget(m.Foe)) {
		m.Foe = cause
	}
}

// provoke turns an enemy on whoever hurt it, unless it still bears a grudge against another.
func (g *Game) provoke(self, by Ref) {
	a := g.Actor(self)
	if by == self || !g.canTarget(by) || g.Actor(by).Def.NoInfighting {
		return
	}
	g.Alert(self, by)
	if m := &a.Mind; m.Awake && a.Def.Grudge > 0 && (g.Now >= m.Grudge || !g.canTarget(m.Foe)) {
		m.Foe, m.Grudge, m.Rested = by, g.Now+Ticks(a.Def.Grudge), 0
	}
}

// Spots reports whether nothing stands between an actor's eye and another's.
func (g *Game) Spots(a *Actor, other Ref) bool {
	b := g.Actor(other)
	if other > 0 {
		return g.Sees(a.EyeAt(), b.At.Add(geom.Vec3{Z: g.Cast.Player.Eye - 0.1}))
	}
	return g.Sees(a.EyeAt(), b.EyeAt())
}

// nearestInSight is the nearest player that an enemy can see within a range and an arc, or 0.
func (g *Game) nearestInSight(a *Actor, within, arc float64) (seen Ref) {
	for slot := range g.Players {
		p := &g.Players[slot]
		way := p.At.Sub(a.At)
		if !p.targetable() || way.Dot(way) > within*within {
			continue
		}
		if arc < math.Pi && way.Len() > nearRange && math.Abs(geom.Turn(a.Turret, way.XY().Angle())) > arc {
			continue
		}
		if g.Spots(a, PlayerRef(slot)) {
			seen, within = PlayerRef(slot), way.Len()
		}
	}
	return seen
}

// lookForPlayers is the look round of an enemy at rest.
func (g *Game) lookForPlayers(self Ref) {
	a, arc := g.Actor(self), viewArc
	if a.Mind.Sensed != 0 { // in ambush, it has heard something
		arc = math.Pi
	}
	g.Alert(self, g.nearestInSight(a, a.Def.WakeRange, arc))
}

// lookForFoe is the look round of an enemy that is awake.
func (g *Game) lookForFoe(a *Actor) {
	m, seen := &a.Mind, Ref(0)
	if m.Foe >= 0 && g.Now >= m.Grudge || !g.canTarget(m.Foe) {
		seen = g.nearestInSight(a, SightRange, math.Pi)
	} else if g.Spots(a, m.Foe) {
		seen = m.Foe
	}
	m.Sees = seen != 0
	if m.Sees {
		m.Foe, m.Sensed = seen, g.Now
	} else if !g.canTarget(m.Foe) || g.Age(m.Sensed) > memory {
		m.Awake = false
	}
}

// noiseFlood is the working space of makeNoise.
type noiseFlood struct {
	reached []int32 // for each sector, the last noise that came to it
	noise   int32
	queue   []int32
}

// makeNoise alerts the enemies within a distance of a player, unless rock or a shut door is between.
func (g *Game) makeNoise(slot int, carries float64) {
	p := &g.Players[slot]
	at := p.At.XY()
	first := g.SectorAt(at)
	if carries == 0 || first == level.None || g.Rules.Mode == Deathmatch || g.Age(p.Heard) < noiseEvery {
		return
	}
	p.Heard = g.Now
	e := &g.noiseFlood
	e.noise++
	e.reached[first], e.queue = e.noise, append(e.queue[:0], int32(first))
	g.spreadNoise(at, carries, 0)
	g.spreadNoise(at, carries, len(e.queue))
	for i := range g.Actors {
		a := &g.Actors[i]
		if !a.Alive() && a.Def.Health > 0 || a.At.XY().Sub(at).Len() > carries {
			continue
		}
		switch sector := g.SectorAt(a.At.XY()); {
		case sector == level.None || e.reached[sector] != e.noise:
		case a.Mind.Ambush && !a.Mind.Awake, a.Def.Health == 0:
			a.Mind.Sensed = g.Now
		default:
			g.Alert(ActorRef(i), PlayerRef(slot))
		}
	}
}

// spreadNoise adds to the sectors that a noise has reached. It passes a wall that muffles it only from
// the first few of them: those that it reached without passing one.
func (g *Game) spreadNoise(at geom.Vec2, carries float64, unmuffled int) {
	e := &g.noiseFlood
	for i := 0; i < len(e.queue); i++ {
		own, walls := g.Space(int(e.queue[i])), g.WallsOf(int(e.queue[i]))
		for j := range walls {
			w := &walls[j]
			if w.Beyond == level.None || e.reached[w.Beyond] == e.noise || w.Flags&level.Muffles != 0 && i >= unmuffled {
				continue
			}
			beyond := g.Space(int(w.Beyond))
			shut := w.Panel != level.None && g.Panels[w.Panel].Door && g.Open[w.Panel] == 0 ||
				min(own.Headroom(), beyond.Headroom()) <= max(own.Floor, beyond.Floor)
			if !shut && geom.Nearest(at, w.A, w.B).Sub(at).Len() <= carries {
				e.reached[w.Beyond], e.queue = e.noise, append(e.queue, w.Beyond)
			}
		}
	}
}
