package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	thinkEvery   = 6    // ticks between an enemy's decisions
	startle      = 0.4  // seconds from waking to the first wind-up
	reelTime     = 1.2  // seconds of flinching at the end of a stage
	attackGap    = 0.65 // seconds between wind-ups against one player, so that a crowd takes turns
	blindSpot    = 0.8  // radians from a player's facing, beyond which an attacker is off the screen
	blindWarning = 1.5  // how much longer such an attacker winds up
	patrolPace   = 0.45 // of its speed
)

// A Mind is an enemy's memory. Only the rules read it.
type Mind struct {
	Patrols bool `json:",omitzero"`
	Awake   bool `json:",omitzero"`
	Foe     Ref  `json:",omitzero"`
	Sees    bool `json:",omitzero"` // its foe, when it last looked
	Sensed  int  `json:",omitzero"` // when it last saw, heard or felt its foe

	Heading geom.Vec2 `json:",omitzero"` // where it means to go, and at what share of its speed
	Detour  int       `json:",omitzero"` // it keeps that heading until this tick

	Rested   int `json:",omitzero"` // it does not wind up before this tick
	Attacks  int `json:",omitzero"` // how many it has begun
	Repeats  int `json:",omitzero"` // shots left in this burst
	Flinched int `json:",omitzero"`
}

// act is one tick of an enemy or a barrel.
func (g *Game) act(index int) {
	a := &g.Actors[index]
	if a.Doing == Gone {
		return
	}
	before, thinks := a.At, (g.Now+index)%thinkEvery == 0
	switch {
	case !a.Alive():
		g.decay(a)
	case a.Mind.Awake:
		if thinks {
			g.watch(a)
		}
		g.fight(index, thinks)
	case a.Kind != level.Barrel && g.Now >= a.Until:
		if a.Mind.Patrols {
			g.patrol(index)
		} else {
			g.carryOn(a, Idle)
		}
		if thinks {
			g.keepWatch(a)
		}
	}
	if a.At != before || a.Fall != 0 || g.liftsMoving {
		a.Body = g.Settle(a.Body, tickTime)
	}
}

// patrol walks up and down, turning back at walls, ledges and anybody in the way.
func (g *Game) patrol(index int) {
	a := &g.Actors[index]
	m, kind := &a.Mind, bestiary[a.Kind]
	if m.Heading == (geom.Vec2{}) {
		m.Heading = geom.Heading(a.Facing)
	}
	if g.Now < m.Detour {
		a.Facing = turned(a.Facing, m.Heading.Angle(), math.Pi*tickTime)
		a.Turret = a.Facing
		g.carryOn(a, Idle)
		return
	}
	stride := kind.speed * patrolPace * tickTime
	ahead := g.SectorAt(a.At.XY().Add(m.Heading.Scale(a.Radius + 0.4)))
	safe := ahead != level.None && g.Floor(ahead) > a.At.Z-2*a.Step && g.Sectors[ahead].Lift == 0 && g.Sectors[ahead].Hazard == 0
	if !safe || g.walk(actorRef(index), m.Heading.Scale(stride)).Dot(m.Heading) < stride*0.8 {
		m.Heading, m.Detour = m.Heading.Scale(-1), g.Now+ticks(1.5)
	}
	g.carryOn(a, Walking)
}

func (g *Game) fight(index int, thinks bool) {
	a := &g.Actors[index]
	m, kind := &a.Mind, bestiary[a.Kind]
	foe := g.Actor(m.Foe)
	if foe == nil || !m.Awake {
		*m = Mind{Patrols: m.Patrols}
		g.carryOn(a, Idle)
		return
	}
	toFoe := foe.At.Sub(a.At).XY()
	a.face(kind, toFoe)
	switch {
	case g.Now < a.Until:
	case a.Doing == WindingUp, a.Doing == Attacking && m.Repeats > 0:
		g.release(index, kind)
	case thinks && g.windUp(a, kind, toFoe):
	default:
		if thinks && g.Now >= m.Detour {
			m.Heading = g.course(index, kind, toFoe)
		}
		g.advance(index, kind)
	}
}

// face turns an enemy to its foe if it is in sight, or else to where it is going.
func (a *Actor) face(kind *species, toFoe geom.Vec2) {
	m := &a.Mind
	moving := m.Heading != geom.Vec2{} && a.Doing == Walking
	look := toFoe
	// One that runs at its foe round an obstacle looks where it runs.
	if moving && (!m.Sees || !kind.turret && !kind.shield && !kind.weaves) {
		look = m.Heading
	}
	a.Turret = turned(a.Turret, look.Angle(), kind.turn*tickTime)
	if !kind.turret {
		a.Facing = a.Turret
	} else if moving {
		a.Facing = turned(a.Facing, m.Heading.Angle(), 2*tickTime)
	}
}

func (a *Actor) attack(kind *species) *attack {
	stage := kind.stages[a.Stage]
	return &stage[a.Mind.Attacks%len(stage)]
}

// windUp begins an attack, if one is due.
func (g *Game) windUp(a *Actor, kind *species, toFoe geom.Vec2) bool {
	m, foe := &a.Mind, &g.Players[a.Mind.Foe.Slot()]
	next, pace := a.attack(kind), difficulties[g.Rules.Difficulty].pace
	slow := kind.turret || kind.shield
	if !m.Sees || g.Now < m.Rested || foe.At.Sub(a.At).Len() > next.within ||
		slow && math.Abs(geom.Turn(a.Turret, toFoe.Angle())) > 0.2 ||
		!kind.bulky && g.Age(foe.Menaced) < attackGap*pace {
		return false
	}
	warning := next.windUp * pace
	if math.Abs(geom.Turn(foe.Facing, toFoe.Scale(-1).Angle())) > blindSpot {
		warning *= blindWarning
	}
	g.begin(a, WindingUp, warning)
	foe.Menaced, m.Repeats = g.Now, next.repeats+1
	return true
}

// release fires the shot that an enemy has wound up for, or the next of its burst.
func (g *Game) release(index int, kind *species) {
	a := &g.Actors[index]
	m, now, foe := &a.Mind, a.attack(kind), g.Actor(a.Mind.Foe)
	from, at := a.eye(kind), foe.At
	if !now.melee && now.missile == "" {
		at = g.past(foe, g.Now-MaxLag)
	}
	spot, _ := g.exposed(from, at, foe)
	way := spot.Sub(from)
	// It can hit only what it has managed to point at.
	angle := turned(a.Turret, way.XY().Angle(), 0.15)
	g.begin(a, Attacking, now.recover)
	if m.Repeats--; m.Repeats <= 0 {
		m.Attacks++
		m.Rested = a.Until + ticks(now.rest*difficulties[g.Rules.Difficulty].pace*(1+g.hidden.Dice.roll()/2))
	}
	g.shoot(actorRef(index), &now.shot, from, geom.Heading(angle).Scale(way.XY().Len()).At(way.Z).Unit(), g.Now, string(a.Kind))
}

// eye is where an enemy looks and shoots from.
func (a *Actor) eye(kind *species) geom.Vec3 {
	return a.At.Add(geom.Vec3{Z: min(a.Hover+kind.height*0.82, a.Height-0.1)})
}

// course is the way that an enemy should go now.
func (g *Game) course(index int, kind *species, toFoe geom.Vec2) geom.Vec2 {
	a := &g.Actors[index]
	m, foe := &a.Mind, g.Actor(a.Mind.Foe)
	if m.Sees && foe.At.Sub(a.At).Len() < kind.keeps {
		side := toFoe.Unit().Left()
		if (g.Now/ticks(1.5)+index)%2 == 0 {
			side = side.Scale(-1)
		}
		if kind.weaves && g.nav.Firm(a.At, side) {
			return side.Scale(0.5)
		}
		return geom.Vec2{}
	}
	way, open, found := g.followFlow(a.At)
	straight := toFoe.Unit()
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
func (g *Game) advance(index int, kind *species) {
	a := &g.Actors[index]
	m := &a.Mind
	if m.Heading == (geom.Vec2{}) {
		g.carryOn(a, Idle)
		return
	}
	by := m.Heading.Scale(kind.speed * (1 + 0.25*float64(a.Stage)) * tickTime)
	g.pushDoors(actorRef(index), m.Heading)
	g.carryOn(a, Walking)
	if went := g.walk(actorRef(index), by); went.Len() > by.Len()/4 || g.Now < m.Detour {
		return
	}
	m.Detour = g.Now + ticks(0.3)
	if side := m.Heading.Left().Scale(math.Copysign(1, g.hidden.Dice.either())); g.nav.Firm(a.At, side) {
		m.Heading = side
	} else {
		m.Heading = geom.Vec2{}
	}
}

// flinch interrupts an enemy that has been hurt, unless it is still steeled by the last time.
func (g *Game) flinch(a *Actor) {
	kind := bestiary[a.Kind]
	stage := (kind.health - a.Health) * len(kind.stages) / kind.health
	switch {
	case stage > a.Stage:
		a.Stage = stage
		g.begin(a, Flinching, reelTime)
	case g.Age(a.Mind.Flinched) >= kind.poise:
		g.begin(a, Flinching, kind.flinch)
	default:
		return
	}
	a.Mind.Flinched = g.Now
}
