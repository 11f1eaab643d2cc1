package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

// Look and Chase together are an enemy that knows no paths: it zigzags at its foe, a stride to each
// step of its walk, and attacks by chance. It costs so little that a level can have hundreds awake.

const (
	longestLeg = 16    // strides, after which it thinks again
	roamChance = 0.012 // of making its sound, at each stride
	floatSpeed = 4.4   // metres a second at which a flier rises or sinks
)

// Look is the action for the steps of Stand: the enemy keeps watch, and walks once it is awake.
func Look(g *Game, self Ref) {
	a := g.Actor(self)
	if !a.Mind.Awake {
		g.lookForPlayers(self)
	}
	if a.Mind.Awake {
		g.Play(self, Walk)
	}
}

// Chase is the action for the steps of Walk: the enemy attacks, or else takes a stride.
func Chase(g *Game, self Ref) {
	a := g.Actor(self)
	m := &a.Mind
	if !g.canTarget(m.Foe) {
		m.Foe, m.Grudge = g.nearestInSight(a, a.Def.WakeRange, math.Pi), 0
		m.Awake = m.Foe != 0
	}
	if !m.Awake {
		m.calm()
		g.Play(self, Stand)
		return
	}
	legOver := g.Now >= m.Detour
	if attack := g.dueAttack(a, legOver); attack != nil {
		if slot := m.Foe.Slot(); slot != Nobody {
			g.Players[slot].Menaced = g.Now
		}
		// It must take a stride between one attack from afar and the next.
		m.Flinched, m.Detour, m.Rested = 0, 0, g.Now+Ticks(a.Def.States[attack.Label].Seconds())+1
		g.Play(self, attack.Label)
		return
	}
	if legOver && len(g.Players) > 1 && g.Now >= m.Grudge && !g.Spots(a, m.Foe) {
		if other := g.nearestInSight(a, a.Def.WakeRange, math.Pi); other != 0 {
			m.Foe = other
		}
	}
	if g.Roll() < roamChance {
		g.Sound(self, a.Def.RoamSound)
	}
	g.zigzag(self, legOver)
}

// dueAttack is the first of an enemy's attacks that suits, or nil. One from afar is considered only
// as a leg of its walk ends, or at any distance in answer to pain.
func (g *Game) dueAttack(a *Actor, legOver bool) *Attack {
	m, foe := &a.Mind, g.Actor(a.Mind.Foe)
	way := foe.At.Sub(a.At)
	for i := range a.Def.Attacks {
		attack, distance := &a.Def.Attacks[i], way.XY().Len()
		var due bool
		switch {
		case attack.Melee:
			due = attack.spans(max(distance-foe.Def.Girth, 0)) && way.Z < a.Height && -way.Z < foe.Height
		case m.Flinched != 0:
			due = true
		case !attack.spans(distance):
		case g.Now >= m.Rested && (legOver || g.difficulty.Fast):
			due = g.Roll() >= min((distance-attack.Eager)*attack.Reluctance, attack.MostReluctant)
		}
		if due && g.Spots(a, m.Foe) {
			return attack
		}
	}
	return nil
}

// zigzag takes a stride along one of the eight points of the compass. It keeps its heading to the end
// of a leg or until it is blocked. Then it tries the diagonal towards its foe, the two axes beside that,
// and last any way at all.
func (g *Game) zigzag(self Ref, legOver bool) {
	a := g.Actor(self)
	m, toFoe := &a.Mind, g.Actor(a.Mind.Foe).At.Sub(a.At)
	if a.Gravity == 0 && toFoe.XY().Len() < 3*math.Abs(toFoe.Z+a.Height/2) {
		g.float(a, a.At.Z+toFoe.Z+a.Height/2, a.State.Seconds)
	}
	if !legOver && g.stride(self, m.Heading) {
		return
	}
	if legOver {
		m.Detour = g.Now + (1+int(g.Roll()*longestLeg))*(a.Until-a.Since)
	}
	const aligned = 0.3 // metres along an axis that count as none
	var axes [2]geom.Vec2
	if math.Abs(toFoe.X) > aligned {
		axes[0].X = math.Copysign(1, toFoe.X)
	}
	if math.Abs(toFoe.Y) > aligned {
		axes[1].Y = math.Copysign(1, toFoe.Y)
	}
	if math.Abs(toFoe.Y) > math.Abs(toFoe.X) != (g.Roll() < 0.2) {
		axes[0], axes[1] = axes[1], axes[0]
	}
	before, diagonal := m.Heading, axes[0].Add(axes[1]).Unit()
	ways := [...]geom.Vec2{diagonal, axes[0], axes[1], geom.Heading(math.Floor(8*g.Roll()) * math.Pi / 4)}
	for i, way := range ways {
		tried := !legOver && way == before || i > 0 && way == diagonal
		if turnsBack := way.Dot(before) < -0.9 && i < len(ways)-1; !tried && !turnsBack && g.stride(self, way) {
			return
		}
	}
	m.Heading = geom.Vec2{}
}

// stride moves an enemy one whole stride of its walk, or not at all, and reports whether it may keep
// to that heading. One that walks does not step off a ledge.
func (g *Game) stride(self Ref, heading geom.Vec2) bool {
	a := g.Actor(self)
	if heading == (geom.Vec2{}) {
		return false
	}
	length := a.Def.Speed * a.State.Seconds
	here, ahead := g.SectorAt(a.At.XY()), g.SectorAt(a.At.XY().Add(heading.Scale(length+a.Radius*0.6)))
	if here == level.None || ahead == level.None || a.Gravity > 0 && g.Floor(ahead) < g.Floor(here)-a.Step-0.01 {
		return false
	}
	moved := g.slid(self, heading.Scale(length))
	if moved.At.Sub(a.At).XY().Dot(heading) < 0.6*length {
		g.pushDoors(self, heading)
		if !g.floatsThrough(a, heading) {
			return false
		}
		moved = a.Body
	}
	a.Mind.Heading = heading
	a.Face(turned(a.Facing, heading.Angle(), math.Pi/4))
	g.moveTo(self, moved)
	return true
}

// floatsThrough has a flier that is blocked rise or sink towards the opening ahead, if it would fit there.
func (g *Game) floatsThrough(a *Actor, heading geom.Vec2) bool {
	if a.Gravity > 0 {
		return false
	}
	sector := g.SectorAt(a.At.XY().Add(heading.Scale(a.Radius + 0.3)))
	if sector == level.None {
		return false
	}
	space, before := g.Space(sector), a.At.Z
	if lowest, highest := space.Floor, space.Headroom()-a.Height; lowest <= highest {
		g.float(a, min(max(a.At.Z, lowest), highest), a.State.Seconds/2)
	}
	return a.At.Z != before
}

// float moves a flier towards a height for some seconds, as far as its floor and its ceiling allow.
func (g *Game) float(a *Actor, to, seconds float64) {
	floor, ceiling := g.Clearance(a.Body)
	a.At.Z = max(min(a.At.Z+clamp(to-a.At.Z, floatSpeed*seconds), ceiling-a.Height), floor)
}

// FaceFoe is the action of turning at once to one's foe.
func FaceFoe(g *Game, self Ref) {
	a := g.Actor(self)
	if foe := g.Actor(a.Mind.Foe); foe != nil {
		a.Face(foe.At.Sub(a.At).XY().Angle())
	}
}

// IfWithin is one action if the side of the foe is within some metres, and another if not.
func IfWithin(reach float64, near, far Action) Action {
	return func(g *Game, self Ref) {
		a := g.Actor(self)
		if foe := g.Actor(a.Mind.Foe); foe != nil && foe.At.Sub(a.At).Len()-foe.Def.Girth <= reach {
			near(g, self)
		} else {
			far(g, self)
		}
	}
}

// KeepFiring is the action that ends an attack that goes round and round, once the foe is dead or out
// of sight. With some chance it does not notice.
func KeepFiring(heedless float64) Action {
	return func(g *Game, self Ref) {
		if a := g.Actor(self); g.Roll() >= heedless && (!g.canTarget(a.Mind.Foe) || !g.Spots(a, a.Mind.Foe)) {
			g.Play(self, Walk)
		}
	}
}

// Swoop is the action, for each tick of a step, by which a flier hurls itself straight ahead at some
// metres a second, rising or sinking to its foe. It hurts whoever it meets, and then Walks.
func Swoop(speed float64, blow Shot) Action {
	return func(g *Game, self Ref) {
		a := g.Actor(self)
		by := geom.Heading(a.Facing).Scale(speed * tickTime)
		if foe := g.Actor(a.Mind.Foe); foe != nil {
			way := foe.At.Sub(a.At)
			g.float(a, a.At.Z+way.Z*by.Len()/max(way.XY().Len(), by.Len()), speed/floatSpeed*tickTime)
		}
		if g.walk(self, by).Dot(by.Unit()) > 0.9*by.Len() {
			return
		}
		if victim := g.bumped(self, by.Unit(), by.Len()); victim != 0 {
			g.Hurt(victim, Blow{By: self, From: a.EyeAt(), Damage: g.rollDamage(&blow), Cause: string(a.Kind)})
		}
		g.Play(self, Walk)
	}
}
