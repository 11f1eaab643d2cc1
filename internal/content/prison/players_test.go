package prison_test

import (
	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/bot"
	"cellblock/level/geom"
)

// A fighter is a simulated player with perfect aim and a good choice of weapon. One that dodges also
// moves, and like a person it changes its mind only a few times a second.
type fighter struct {
	*game.Game
	p      *game.Player
	dodges bool
	post   geom.Vec2 // that it keeps near
	move   geom.Vec2
	foe    *game.Actor
}

const reactionTicks = game.Rate / 4

func (f *fighter) command() game.Command {
	if f.Now%reactionTicks == 0 && f.dodges {
		f.move = bot.Dodge(f.Game, 0, f.post, f.move)
	}
	if f.Now%6 == 0 || f.foe != nil && !f.foe.Alive() {
		f.foe = f.chooseFoe()
	}
	var c game.Command
	if f.foe != nil {
		way := f.foe.At.Sub(f.p.At).XY()
		c.Turn = min(max(geom.Turn(f.p.Facing, way.Angle()), -game.MaxTurn), game.MaxTurn)
		c.Weapon = f.chooseWeapon(way.Len())
		unstoppable := f.p.Weapon == prison.Launcher || f.p.Weapon == prison.Railgun
		c.Fire = f.Actor(f.p.Target) == f.foe && (unstoppable || !f.foe.Shields(f.p.At))
		if first, open := f.LineOfFire(0, f.Arm(prison.Launcher).Blast.Radius+1); f.p.Weapon == prison.Launcher && (first != 0 || !open) {
			c.Fire = false
		}
	}
	ahead := geom.Heading(f.p.Facing + c.Turn)
	c.Forward, c.Strafe = f.move.Dot(ahead), f.move.Cross(ahead)
	return c
}

// chooseFoe is the nearest enemy in sight, with a liking for menders and for the one in hand.
func (f *fighter) chooseFoe() (chosen *game.Actor) {
	best := 45.0
	for _, a := range f.Targets(0) {
		score := a.At.Sub(f.p.At).Len()
		switch {
		case !a.Def.Enemy || score > 40:
			continue
		case a.Shields(f.p.At):
			score += 25
		case a == f.foe || a.Kind == "mender":
			score /= 2
		}
		if score < best && game.CanAimAt(&f.World, f.p.EyeAt(), a) {
			chosen, best = a, score
		}
	}
	return chosen
}

// chooseWeapon is the one that does most at a distance. It keeps rockets for bosses.
func (f *fighter) chooseWeapon(distance float64) (chosen game.Weapon) {
	most := 0.0
	for arm := range f.Arms(0) {
		worth := arm.Power * min(f.foe.Def.Girth/max(arm.Spread*distance, 0.01), 1)
		if arm.Weapon == f.p.Weapon {
			worth *= 1.3
		}
		if worth > most && distance < arm.Reach && (arm.Blast == nil || f.foe.Def.Boss && distance > 6) {
			chosen, most = arm.Weapon, worth
		}
	}
	return chosen
}
