package game

import (
	"cmp"
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

// A Shot is what one pull of a trigger, or one blow, sends out.
type Shot struct {
	Melee     bool
	Missile   Missile // empty for what arrives at once
	Speed     float64 // of a missile, in metres a second
	FastSpeed float64 // on a Fast difficulty, if that differs
	Reach     float64 // metres

	Count      int     // pellets or missiles; 0 is one
	Aside      float64 // radians to the left of the aim
	Fan        float64 // radians to each side, over which they are spread evenly
	Scatter    float64 // radians by which each strays sideways at random
	Stray      float64 // and up or down
	Triangular bool    // small strays are likelier than large ones

	Damage int // of each
	Dice   int // if not 0, Damage is multiplied by a roll from 1 to this

	AimsLate      bool // an enemy aims it where its foe was a moment ago, so that a sidestep beats it
	AccurateFirst bool // a player's has no Scatter until they Refire
	UsesStrength  bool // see Boost.Strength
	Pierces       bool // it goes through shields, and through everybody in line

	Streak EffectKind // shows the path of what arrives at once; if empty, Tracer

	Sound    string
	HitSound string // of what arrives at once, on an actor
}

func (g *Game) rollDamage(s *Shot) int {
	if s.Dice == 0 {
		return s.Damage
	}
	return s.Damage * (1 + int(g.Roll()*float64(s.Dice)))
}

// stray is a share of a shot's scatter, from -1 up to 1.
func (g *Game) stray(s *Shot) float64 {
	if s.Triangular {
		return g.Roll() - g.Roll()
	}
	return g.hidden.Dice.either()
}

// shoot sends a shot on its way. A missile that homes follows the target.
func (g *Game) shoot(owner Ref, s *Shot, from geom.Vec3, aim aim, target Ref, cause string) {
	along := aim.along
	if s.Aside != 0 {
		along = geom.Heading(along.XY().Angle() + s.Aside).Scale(along.XY().Len()).At(along.Z)
	}
	left, muzzle := along.XY().Unit().Left().At(0), from.Add(along.Scale(0.35))
	if owner.Slot() != Nobody {
		muzzle.Z -= 0.2 // from the hand, so that its owner sees the shot go
	}
	fired := Event{Kind: Fired, Who: owner, At: muzzle, From: from, Name: cause, Sound: s.Sound}
	if !s.Melee {
		fired.Effect = Muzzle
	}
	g.Emit(fired)
	for i := range max(s.Count, 1) {
		aside := s.Scatter * g.stray(s)
		if s.Count > 1 {
			aside += s.Fan * (2*float64(i)/float64(s.Count-1) - 1)
		}
		way := along.Add(left.Scale(aside)).Add(geom.Vec3{Z: s.Stray * g.stray(s)}).Unit()
		if s.Missile != "" {
			g.launch(s, Projectile{At: from, Velocity: way, Owner: owner, Target: target, Cause: cause})
			continue
		}
		end := g.strikeAlong(owner, s, from, way, aim.seen, cause)
		g.shootLines(g.agent(owner), from, end)
		if !s.Melee && i%3 == 0 {
			g.show(cmp.Or(s.Streak, Tracer), muzzle, end, owner)
		}
	}
}

// strikeAlong lands one pellet of a shot that arrives at once, and returns where it ends.
func (g *Game) strikeAlong(owner Ref, s *Shot, from, way geom.Vec3, seen int, cause string) geom.Vec3 {
	by := way.Scale(s.Reach)
	wall := g.Trace(from, from.Add(by))
	for passed := -1.0; ; {
		victim, fraction := g.nextInLine(owner, from, by, passed, wall.Fraction, seen)
		impact := Event{Kind: Impact, Who: victim, By: owner, At: from.Add(by.Scale(fraction)).Sub(way.Scale(0.05)), From: from, Name: cause, Effect: Spark}
		if victim != 0 {
			impact.Effect, impact.Sound = g.Actor(victim).Def.Wound, s.HitSound
			g.strike(impact, g.rollDamage(s), s.Pierces)
		} else if wall.Surface != level.Nothing && wall.Surface != level.OpenSky {
			g.Emit(impact)
		}
		if victim == 0 || !s.Pierces {
			return impact.At
		}
		passed = fraction
	}
}

// stops reports whether an actor stops an owner's shots. They pass through friends.
func (g *Game) stops(victim, owner Ref) bool {
	a := g.Actor(victim)
	switch {
	case !a.Alive() || victim == owner:
		return false
	case victim > 0:
		return owner < 0 || g.Rules.Mode == Deathmatch
	default:
		return owner >= 0 || a.Def.Side == "" || a.Def.Side != g.Actor(owner).Def.Side
	}
}

// nextInLine is the first actor to stop a shot between two fractions of its way, and the fraction reached.
func (g *Game) nextInLine(owner Ref, from, by geom.Vec3, passed, fraction float64, seen int) (victim Ref, reached float64) {
	across := by.XY().Unit()
	for r, a := range g.Living() {
		if at := g.Past(a, seen); math.Abs(across.Cross(at.Sub(from).XY())) < a.Def.Girth && g.stops(r, owner) {
			if t := pierce(a, at, from, by, 0); t > passed && t < fraction {
				victim, fraction = r, t
			}
		}
	}
	return victim, fraction
}

// pierce is the fraction of the way at which a line enters an actor standing at feet, grown by a
// margin, or infinity.
func pierce(a *Actor, feet, from, by geom.Vec3, margin float64) float64 {
	offset, along, radius := from.Sub(feet).XY(), by.XY(), a.Def.Girth+margin
	squared, half := along.Dot(along), offset.Dot(along)
	root := half*half - squared*(offset.Dot(offset)-radius*radius)
	if root <= 0 {
		return math.Inf(1)
	}
	enter, leave := max((-half-math.Sqrt(root))/squared, 0), (-half+math.Sqrt(root))/squared
	below, above := feet.Z+a.Hover-margin-from.Z, feet.Z+a.Hover+a.Def.Height+margin-from.Z
	if by.Z != 0 {
		enter, leave = max(enter, min(below/by.Z, above/by.Z)), min(leave, max(below/by.Z, above/by.Z))
	} else if below > 0 || above < 0 {
		return math.Inf(1)
	}
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}

// Fire is the action by which an enemy sends a shot at its foe.
func Fire(s Shot) Action {
	return func(g *Game, self Ref) {
		a := g.Actor(self)
		foe := g.Actor(a.Mind.Foe)
		if foe == nil {
			return
		}
		from, at := a.EyeAt(), foe.At
		if s.AimsLate {
			at = g.Past(foe, g.Now-MaxLag)
		}
		spot, _ := exposed(&g.World, from, at, foe)
		way := spot.Sub(from)
		angle := way.XY().Angle()
		if a.State.Fixed {
			angle = a.Turret
		} else if a.Def.Turn > 0 { // it can hit only what it has managed to point at
			angle = turned(a.Turret, angle, 0.15)
		}
		if slot := a.Mind.Foe.Slot(); slot != Nobody && !s.Melee && g.Boost(&g.Players[slot]).Unseen {
			angle += unseenError * (g.Roll() - g.Roll())
		}
		along := geom.Heading(angle).Scale(way.XY().Len()).At(way.Z).Unit()
		g.shoot(self, &s, from, aim{along, g.Now}, a.Mind.Foe, string(a.Kind))
	}
}

// unseenError is the most radians by which an enemy misjudges where an unseen player is.
const unseenError = 0.55
