package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

// Track and Hunt together are an enemy that turns smoothly, finds its way to its foe, and takes its
// turn to attack after a fair warning.

const (
	thinkEvery   = 6    // ticks between an enemy's decisions
	attackGap    = 0.65 // seconds between wind-ups against one player, so that a crowd takes turns
	blindSpot    = 0.8  // radians from a player's facing, beyond which an attacker is off the screen
	blindWarning = 1.5  // how much longer such an attacker winds up
	patrolPace   = 0.45 // of its speed
)

// thinks reports whether it is an actor's turn to make decisions. Turns are spread over the ticks.
func (g *Game) thinks(self Ref) bool { return (g.Now-int(self)-1)%thinkEvery == 0 }

// Track is the action, for ActorDef.Think, by which an enemy that is awake keeps its foe in view and turns.
func Track(g *Game, self Ref) {
	a := g.Actor(self)
	m, def := &a.Mind, a.Def
	if !m.Awake {
		return
	}
	if g.thinks(self) {
		g.lookForFoe(a)
	}
	foe := g.Actor(m.Foe)
	if foe == nil || !m.Awake {
		m.calm()
		g.keepPlaying(self, Stand)
		return
	}
	if a.State.Fixed {
		return
	}
	moving, look := m.Heading != geom.Vec2{} && a.Doing == Walking, foe.At.Sub(a.At).XY()
	// One that runs at its foe round an obstacle looks where it runs.
	if moving && (!m.Sees || !def.Turret && def.Shield == 0 && !def.Strafes) {
		look = m.Heading
	}
	a.Turret = turned(a.Turret, look.Angle(), def.Turn*tickTime)
	if !def.Turret {
		a.Facing = a.Turret
	} else if moving {
		a.Facing = turned(a.Facing, m.Heading.Angle(), 2*tickTime)
	}
}

// Hunt is the action for each tick of Stand and Walk: it keeps watch or patrols until it is woken,
// and then closes on its foe and attacks.
func Hunt(g *Game, self Ref) {
	a := g.Actor(self)
	m, thinks := &a.Mind, g.thinks(self)
	switch {
	case !m.Awake || m.Foe == 0:
		if m.Patrols {
			g.patrol(self)
		}
		if thinks {
			g.lookForPlayers(self)
		}
	case thinks && g.windUp(self):
	default:
		if thinks && g.Now >= m.Detour {
			m.Heading = g.course(self)
		}
		g.advance(self)
	}
}

// Rest is the action that ends an attack: the next waits for the present step and some seconds
// more, or up to half as long again.
func Rest(seconds float64) Action {
	return func(g *Game, self Ref) {
		a := g.Actor(self)
		a.Mind.Attacks++
		a.Mind.Rested = max(a.Until, g.Now) + Ticks(seconds*g.difficulty.Pace*(1+g.Roll()/2))
	}
}

// patrol walks up and down, turning back at walls, ledges and anybody in the way.
func (g *Game) patrol(self Ref) {
	a := g.Actor(self)
	m := &a.Mind
	if m.Heading == (geom.Vec2{}) {
		m.Heading = geom.Heading(a.Facing)
	}
	if g.Now < m.Detour {
		a.Face(turned(a.Facing, m.Heading.Angle(), math.Pi*tickTime))
		g.keepPlaying(self, Stand)
		return
	}
	stride := a.Def.Speed * patrolPace * tickTime
	if !g.safeAhead(a, m.Heading) || g.walk(self, m.Heading.Scale(stride)).Dot(m.Heading) < stride*0.8 {
		m.Heading, m.Detour = m.Heading.Scale(-1), g.Now+Ticks(1.5)
	}
	g.keepPlaying(self, Walk)
}

// safeAhead reports whether the next step one way is free of ledges, lifts and hazards.
func (g *Game) safeAhead(a *Actor, way geom.Vec2) bool {
	ahead := g.SectorAt(a.At.XY().Add(way.Scale(a.Radius + 0.4)))
	return ahead != level.None && g.Floor(ahead) > a.At.Z-2*a.Step && g.Sectors[ahead].Lift == 0 && g.Space(ahead).Hazard == 0
}

// windUp begins an attack, if one is due. The difficulty stretches its first step, which is the warning.
func (g *Game) windUp(self Ref) bool {
	a := g.Actor(self)
	m, def, next, pace := &a.Mind, a.Def, a.NextAttack(), g.difficulty.Pace
	way := g.Actor(m.Foe).At.Sub(a.At)
	slow := def.Turret || def.Shield > 0
	if next == nil || !m.Sees || g.Now < m.Rested || !next.spans(way.Len()) || slow && math.Abs(geom.Turn(a.Turret, way.XY().Angle())) > 0.2 {
		return false
	}
	warning := def.States[next.Label][0].Seconds * pace
	if slot := m.Foe.Slot(); slot != Nobody {
		foe := &g.Players[slot]
		if !def.Boss && g.Age(foe.Menaced) < attackGap*pace {
			return false
		}
		if math.Abs(geom.Turn(foe.Facing, way.XY().Scale(-1).Angle())) > blindSpot {
			warning *= blindWarning
		}
		foe.Menaced = g.Now
	}
	g.Play(self, next.Label)
	a.Span = g.span(warning)
	return true
}

// course is the way that an enemy should go now.
func (g *Game) course(self Ref) geom.Vec2 {
	a := g.Actor(self)
	m, toFoe := &a.Mind, g.Actor(a.Mind.Foe).At.Sub(a.At)
	straight := toFoe.XY().Unit()
	if m.Sees && toFoe.Len() < a.Def.Standoff {
		side := straight.Left()
		if (g.Now/Ticks(1.5)-int(self))%2 == 1 {
			side = side.Scale(-1)
		}
		if a.Def.Strafes && g.nav.Firm(a.At, side) {
			return side.Scale(0.5)
		}
		return geom.Vec2{}
	}
	var way geom.Vec2
	var open, found bool
	if m.Foe > 0 { // the flow field leads to players alone
		way, open, found = g.followFlow(a.At)
	}
	switch {
	case m.Sees && found && open && way.Dot(straight) > 0.85:
		return straight
	case found && way != geom.Vec2{}:
		return way
	case found, m.Sees && g.nav.Firm(a.At, straight):
		return straight
	default:
		return geom.Vec2{}
	}
}

// advance moves an enemy on its heading, and round whoever is in its way.
func (g *Game) advance(self Ref) {
	a := g.Actor(self)
	m := &a.Mind
	if m.Heading == (geom.Vec2{}) {
		g.keepPlaying(self, Stand)
		return
	}
	by := m.Heading.Scale(a.Def.Speed * (1 + 0.25*float64(a.Stage)) * tickTime)
	g.pushDoors(self, m.Heading)
	g.keepPlaying(self, Walk)
	if g.walk(self, by).Len() > by.Len()/4 || g.Now < m.Detour {
		return
	}
	m.Detour = g.Now + Ticks(0.3)
	if side := m.Heading.Left().Scale(math.Copysign(1, g.hidden.Dice.either())); g.nav.Firm(a.At, side) {
		m.Heading = side
	} else {
		m.Heading = geom.Vec2{}
	}
}
