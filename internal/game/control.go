package game

import (
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	runUp        = 4        // ticks to full speed, without momentum
	eyeEasing    = 0.22     // share of a step that the eye follows in a tick
	deadEye      = 0.35     // metres above the floor
	hazardPeriod = Rate / 2 // ticks between a hazard's blows
)

// applyCommand is one tick of one player.
func (g *Game) applyCommand(slot int, c Command) {
	p := &g.Players[slot]
	if !p.Alive() {
		g.tickDead(slot)
		return
	}
	p.Turning = c.Turn
	p.Face(geom.Turn(0, p.Facing+c.Turn))
	p.Stirred = p.Stirred || c.Forward != 0 || c.Strafe != 0 || c.Fire
	g.run(slot, c)
	g.followEye(p, g.Cast.Player.Eye, eyeEasing)
	if c.Use {
		g.use(slot)
	}
	g.handleWeapon(slot, c)
	if p.Alive() {
		g.touchProps(slot)
		g.explore(slot)
		g.applyFloor(slot)
	}
}

func (g *Game) run(slot int, c Command) {
	p, self, def := &g.Players[slot], PlayerRef(slot), &g.Cast.Player
	ahead, top := geom.Heading(p.Facing), def.Speed*g.Boost(p).Speed
	wish := ahead.Scale(c.Forward).Sub(ahead.Left().Scale(c.Strafe * def.Strafe))
	gait := Stand
	if wish != (geom.Vec2{}) {
		g.pushDoors(self, wish.Unit())
		gait, p.Protected = Walk, min(p.Protected, g.Now+Ticks(walkingProtection))
	}
	switch {
	case c.Guessed && p.Fall == 0:
		g.walkGuessed(slot, wish, top)
	case g.Cast.Friction > 0:
		if p.Fall == 0 { // just enough to make up for friction at the top speed
			p.Velocity = p.Velocity.Add(wish.Scale(top * (1 - g.Cast.grip())))
		}
		if p.Velocity != (geom.Vec2{}) {
			g.coast(self)
		}
	case gait == Walk:
		// Speed is kept through a change of direction, so nothing ever drifts.
		speed := min(p.Velocity.Len()+top/runUp, min(wish.Len(), 1)*top)
		p.Velocity = g.walk(self, wish.Unit().Scale(speed*tickTime)).Scale(Rate)
	default:
		p.Velocity = geom.Vec2{}
	}
	p.Body = g.Settle(p.Body, tickTime)
	g.animate(self)
	if p.Doing == Idle || p.Doing == Walking {
		g.keepPlaying(self, gait)
	}
}

func (g *Game) followEye(p *Player, height, easing float64) {
	goal := p.At.Z + height
	p.Eye += (goal - p.Eye) * easing
	if math.Abs(goal-p.Eye) < 0.002 {
		p.Eye = goal // so that the picture comes to rest
	}
	p.Eye = max(p.Eye, p.At.Z+deadEye)
	if p.Eye > p.At.Z+p.Height-0.1 {
		_, ceiling := g.Clearance(p.Body)
		p.Eye = min(p.Eye, ceiling-0.1)
	}
}

// applyFloor applies what is special about the floor under a player.
func (g *Game) applyFloor(slot int) {
	p := &g.Players[slot]
	sector := g.SectorAt(p.At.XY())
	if sector == level.None {
		return
	}
	space := g.Sectors[sector].Space
	if space.Hint != "" && g.Rules.Mode != Deathmatch {
		p.Hint = Hint{g.Now, space.Hint}
	}
	if space.Secret != 0 && g.Rules.Mode != Deathmatch && !slices.Contains(g.hidden.Secrets, space.Secret) {
		g.hidden.Secrets = append(g.hidden.Secrets, space.Secret)
		g.Tally.Secrets++
		g.Emit(Event{Kind: FoundSecret, Who: PlayerRef(slot)})
	}
	live := g.Space(sector)
	if live.Hazard == 0 || g.Now%hazardPeriod != 0 || p.At.Z > live.Floor+0.01 {
		return
	}
	damage := g.damageOver(live.Hazard, hazardPeriod)
	switch {
	case live.ExitBelow != 0 && p.Health-damage <= live.ExitBelow && g.Rules.Mode != Deathmatch:
		p.Health = max(p.Health-damage, 1)
		g.end(Escaped)
	case live.ExitBelow != 0 || !g.Boost(p).HazardProof:
		g.Hurt(PlayerRef(slot), Blow{Damage: damage, Cause: HazardCause, Fatal: live.ExitBelow != 0})
	}
}

// tickDead turns a dead player's view to the killer, and brings them back if the mode allows.
func (g *Game) tickDead(slot int) {
	p := &g.Players[slot]
	p.Body = g.Settle(p.Body, tickTime)
	g.followEye(p, deadEye, 0.1)
	if g.isAlive(p.KilledBy) && p.KilledBy != PlayerRef(slot) {
		p.Facing = turned(p.Facing, g.Actor(p.KilledBy).At.Sub(p.At).XY().Angle(), TurnSpeed)
	}
	comesBack := g.Rules.Mode != Solo && g.Outcome == Playing
	if comesBack || p.Doing != Lying {
		g.animate(PlayerRef(slot))
	}
	if comesBack && g.over(p.Span) {
		g.enter(slot, g.Cast.toppedUp(Loadout{Gear: p.Gear}, g.Cast.Player.Start))
	}
}
