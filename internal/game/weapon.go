package game

import (
	"errors"

	"cellblock/level/geom"
)

// A Weapon is an index in Cast.Weapons.
type Weapon uint8

// NoWeapon is the blank first row.
const NoWeapon Weapon = 0

// triggerTime is the seconds for which a press of Fire waits for the weapon.
const triggerTime = 0.25

// A WeaponDef is a sort of weapon.
type WeaponDef struct {
	Name        string
	Slot        int // the number key that chooses it; those that share one take turns, the last first
	Ammo        Ammo
	Cost        int // rounds a shot
	Shot        Shot
	Cycle       float64 // seconds between shots while Fire is held, for bots; 0 is as long as Strike
	NoKnockback bool    // it does not push its victim away
	Noise       float64 // metres within which enemies hear it

	// States has Stand, for when it is ready, and Strike, whose steps Shoot and may Refire.
	States     States
	RaiseSound string
}

func (d *WeaponDef) link(c *Cast) error {
	states, err := d.States.link()
	switch {
	case err != nil:
		return err
	case states[Stand] == nil || states[Strike] == nil:
		return errors.New("it needs states to stand and to strike in")
	case int(d.Ammo) >= len(c.Ammo) || d.Ammo == 0 != (d.Cost == 0):
		return errors.New("its ammunition and its cost do not agree")
	case d.Shot.Missile != "" && c.Missiles[d.Shot.Missile] == nil:
		return errors.New("it fires a missile that the cast does not have")
	}
	d.States = states
	return nil
}

// An aim is where a player's shot would go in the present tick.
type aim struct {
	along geom.Vec3
	seen  int // the tick at which it is judged
}

func (g *Game) handleWeapon(slot int, c Command) {
	p, cast := &g.Players[slot], g.Cast
	if wanted := cast.chosen(p, c); cast.Loaded(&p.Gear, wanted) {
		p.Next = wanted
	} else if p.Weapons.Has(wanted) {
		g.refuse(slot, Event{Kind: NoAmmo})
	}
	if c.Fire && !p.Pulling {
		p.Trigger = g.Now + Ticks(triggerTime)
	}
	p.Pulling, p.Refired = c.Fire, p.Refired && c.Fire
	p.Target, g.aim.along = g.aimHelp(slot, c.Seen)
	g.aim.seen = c.Seen

	if p.Hand == Firing || p.Hand == Ready {
		for i := 0; i < maxSteps && g.over(p.HandSpan) && p.HandState.next != nil; i++ {
			g.enterHandStep(slot, p.HandState.next)
		}
	}
	if p.Hand != Ready && !g.over(p.HandSpan) {
		return
	}
	if !cast.Loaded(&p.Gear, p.Next) {
		p.Next = cast.fallback(&p.Gear)
		g.refuse(slot, Event{Kind: NoAmmo})
	}
	switch {
	case p.Hand == Lowering:
		g.raise(slot, p.Next)
	case p.Next != p.Weapon:
		g.moveHand(p, Lowering, cast.Player.Lower)
	case c.Fire || g.Now < p.Trigger:
		g.pullTrigger(slot)
	case p.Hand != Ready || g.over(p.HandSpan):
		p.Hand = Ready
		g.enterHandStep(slot, &cast.Weapons[p.Weapon].States[Stand][0])
	}
}

// chosen is the weapon that a command asks for, or NoWeapon. Of several it prefers one that is loaded.
func (c *Cast) chosen(p *Player, command Command) (empty Weapon) {
	if command.Slot == 0 && command.Cycle == 0 {
		return command.Weapon
	}
	count, from, step := len(c.Weapons), int(p.Next), command.Cycle
	if command.Slot != 0 {
		step = -1
		if c.Weapons[p.Next].Slot != command.Slot {
			from = 0
		}
	}
	for i := 1; i <= count; i++ {
		w := Weapon((from + i*step + count) % count)
		switch {
		case !p.Weapons.Has(w) || command.Slot != 0 && c.Weapons[w].Slot != command.Slot:
		case c.Loaded(&p.Gear, w):
			return w
		default:
			empty = w
		}
	}
	return empty
}

func (g *Game) raise(slot int, w Weapon) {
	p := &g.Players[slot]
	p.Weapon, p.Next = w, w
	g.moveHand(p, Raising, g.Cast.Player.Raise)
	g.Sound(PlayerRef(slot), g.Cast.Weapons[w].RaiseSound)
}

func (g *Game) moveHand(p *Player, phase WeaponPhase, seconds float64) {
	p.Hand, p.HandSpan, p.HandState = phase, g.span(seconds), &g.Cast.Weapons[p.Weapon].States[Stand][0]
}

func (g *Game) enterHandStep(slot int, s *Step) {
	p := &g.Players[slot]
	p.HandState, p.HandSpan = s, g.spanOf(s)
	g.Sound(PlayerRef(slot), s.Sound)
	if s.Do != nil {
		s.Do(g, PlayerRef(slot))
	}
}

func (g *Game) pullTrigger(slot int) {
	p := &g.Players[slot]
	p.Hand, p.Trigger, p.Protected = Firing, 0, 0
	g.enterHandStep(slot, &g.Cast.Weapons[p.Weapon].States[Strike][0])
}

// Shoot is the action that fires a player's weapon once, if it has the rounds.
func Shoot(g *Game, self Ref) {
	p := &g.Players[self.Slot()]
	w := &g.Cast.Weapons[p.Weapon]
	if !g.Cast.Loaded(&p.Gear, p.Weapon) {
		return
	}
	p.Ammo[w.Ammo] -= w.Cost
	p.Fired = g.Now
	g.Play(self, Strike)
	g.makeNoise(self.Slot(), w.Noise)
	shot, boost := w.Shot, g.Boost(p)
	if shot.UsesStrength {
		boost.Damage *= boost.Strength
	}
	shot.Damage = int(float64(shot.Damage) * boost.Damage)
	if shot.AccurateFirst && !p.Refired {
		shot.Scatter = 0
	}
	g.shoot(self, &shot, p.EyeAt(), g.aim, p.Target, w.Name)
}

// Refire is the action that starts a weapon's Strike again at once, if the player still wants to fire.
func Refire(g *Game, self Ref) {
	p := &g.Players[self.Slot()]
	if (p.Pulling || g.Now < p.Trigger) && p.Next == p.Weapon && g.Cast.Loaded(&p.Gear, p.Weapon) {
		p.Refired = g.Now >= p.Trigger
		g.pullTrigger(self.Slot())
	}
}
