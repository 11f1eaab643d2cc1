package game

import (
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

const (
	acceleration = RunSpeed / 4 // metres a second gained in a tick
	eyeEasing    = 0.22         // share of a step that the eye follows in a tick
	deadEye      = 0.35         // metres above the floor
	hazardBeat   = Rate / 2     // ticks between a hazard's bites
)

// obey is one tick of one player.
func (g *Game) obey(slot int, c Command) {
	p := &g.Players[slot]
	if !p.Alive() {
		g.lieDead(slot)
		return
	}
	p.Turning = c.Turn
	p.Facing = geom.Turn(0, p.Facing+c.Turn)
	p.Turret = p.Facing
	p.Stirred = p.Stirred || c.Forward != 0 || c.Strafe != 0 || c.Fire
	g.run(slot, c)
	g.followEye(p, level.EyeHeight, eyeEasing)
	if c.Use {
		g.use(slot)
	}
	g.handleWeapon(slot, c)
	if p.Alive() {
		g.touchProps(slot)
		g.explore(slot)
		g.tread(slot)
	}
}

func (g *Game) run(slot int, c Command) {
	p := &g.Players[slot]
	ahead := geom.Heading(p.Facing)
	wish := ahead.Scale(c.Forward).Sub(ahead.Left().Scale(c.Strafe))
	doing := Idle
	if effort := min(wish.Len(), 1); effort > 0 {
		wish = wish.Unit()
		// Speed is kept through a change of direction, so nothing ever drifts.
		speed := min(p.Velocity.Len()+acceleration, effort*RunSpeed)
		g.pushDoors(playerRef(slot), wish)
		p.Velocity = g.walk(playerRef(slot), wish.Scale(speed*tickTime)).Scale(Rate)
		doing = Walking
	} else {
		p.Velocity = geom.Vec2{}
	}
	p.Body = g.Settle(p.Body, tickTime)
	if g.Now >= p.Until {
		g.carryOn(&p.Actor, doing)
	}
}

func (g *Game) followEye(p *Player, height, easing float64) {
	goal := p.At.Z + height
	if p.Eye += (goal - p.Eye) * easing; math.Abs(goal-p.Eye) < 0.002 {
		p.Eye = goal // so that the picture comes to rest
	}
	p.Eye = max(p.Eye, p.At.Z+deadEye)
	if p.Eye > p.At.Z+p.Height-0.1 {
		_, ceiling := g.Clearance(p.Body)
		p.Eye = min(p.Eye, ceiling-0.1)
	}
}

// tread applies what is special about the floor under a player.
func (g *Game) tread(slot int) {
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
		g.tell(p, Notice{Kind: FoundSecret})
	}
	if space.Hazard > 0 && g.Now%hazardBeat == 0 && p.At.Z <= g.Floor(sector)+0.01 {
		// Rounding the running total keeps the rate true for a hazard of any strength.
		total := func(tick int) int { return int(min(space.Hazard, 1000) * float64(tick) / Rate) }
		g.hurt(playerRef(slot), blow{damage: total(g.Now) - total(g.Now-hazardBeat), cause: hazardCause})
	}
}

func (g *Game) tell(p *Player, n Notice) {
	n.Tick = g.Now
	p.Notice = n
}

func (g *Game) tellAll(n Notice) {
	for slot := range g.Players {
		if p := &g.Players[slot]; p.Present {
			g.tell(p, n)
		}
	}
}

// lieDead turns a dead player's view to the killer, and brings them back if the mode allows.
func (g *Game) lieDead(slot int) {
	p := &g.Players[slot]
	p.Body = g.Settle(p.Body, tickTime)
	g.followEye(p, deadEye, 0.1)
	if killer := g.Actor(p.KilledBy); killer != nil && killer != &p.Actor && killer.Alive() {
		p.Facing = turned(p.Facing, killer.At.Sub(p.At).XY().Angle(), TurnSpeed)
	}
	switch {
	case g.Now < p.Until:
	case p.Doing == Falling:
		g.begin(&p.Actor, Lying, 1.5)
	case g.Rules.Mode == Solo || g.Outcome != Playing:
	case p.Doing == Lying:
		g.begin(&p.Actor, Fading, 0.5)
	default:
		g.enter(slot, revived(p.Gear))
	}
}
