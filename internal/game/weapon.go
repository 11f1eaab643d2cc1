package game

import "cellblock/level/geom"

// A Weapon has the number of the key that chooses it.
type Weapon uint8

// The weapons.
const (
	NoWeapon Weapon = iota
	Fists
	Pistol
	Shotgun
	Launcher
)

// String is the name in lower case.
func (w Weapon) String() string { return weapons[w].name }

// A WeaponSet is the weapons that a player owns.
type WeaponSet uint8

// Has reports whether w is in the set.
func (s WeaponSet) Has(w Weapon) bool { return s&(1<<w) != 0 }

// With is the set with w added.
func (s WeaponSet) With(w Weapon) WeaponSet { return s | 1<<w }

const (
	raiseTime   = 0.2  // seconds
	lowerTime   = 0.12 // seconds
	triggerTime = 0.25 // seconds for which a press of Fire waits for the weapon
)

var weapons = [...]struct {
	name     string
	shot     shot
	cycle    float64 // seconds from one shot to the next
	capacity int     // the most rounds that can be carried
	noise    float64 // metres within which enemies hear it
}{
	NoWeapon: {name: "none"},
	Fists:    {name: "fists", shot: shot{melee: true, count: 1, damage: 20, reach: 1.9}, cycle: 0.4},
	Pistol:   {name: "pistol", shot: shot{count: 1, damage: 15, reach: 60}, cycle: 0.33, capacity: 150, noise: 14},
	Shotgun:  {name: "shotgun", shot: shot{count: 7, fan: 0.075, scatter: 0.015, damage: 11, reach: 40}, cycle: 0.85, capacity: 40, noise: 18},
	Launcher: {name: "launcher", shot: shot{missile: Rocket, count: 1, speed: 20, damage: 110, reach: 60}, cycle: 0.95, capacity: 20, noise: 18},
}

// loaded reports whether a weapon is owned and could fire.
func (g *Gear) loaded(w Weapon) bool {
	rounds, uses := g.Ammo.For(w)
	return g.Weapons.Has(w) && (!uses || rounds > 0)
}

// fallback is the weapon to turn to when another is empty. The launcher is too dangerous to be a surprise
// while there is a gun.
func (g *Gear) fallback() Weapon {
	for _, w := range [...]Weapon{Shotgun, Pistol, Launcher} {
		if g.loaded(w) {
			return w
		}
	}
	return Fists
}

func (g *Game) handleWeapon(slot int, c Command) {
	p := &g.Players[slot]
	if p.loaded(c.Weapon) {
		p.Next = c.Weapon
	} else if p.Weapons.Has(c.Weapon) {
		g.tell(p, Notice{Kind: NoAmmo})
	}
	if c.Fire && !p.Pulling {
		p.Trigger = g.Now + ticks(triggerTime)
	}
	p.Pulling = c.Fire
	var aim geom.Vec3
	p.Target, aim = g.aimHelp(slot, c.Seen)
	if g.Now < p.HandSpan.Until {
		return
	}
	if !p.loaded(p.Next) {
		p.Next = p.fallback()
		g.tell(p, Notice{Kind: NoAmmo})
	}
	switch {
	case p.Hand == Lowering:
		p.Weapon, p.Hand, p.HandSpan = p.Next, Raising, g.span(raiseTime)
	case p.Next != p.Weapon:
		p.Hand, p.HandSpan = Lowering, g.span(lowerTime)
	case c.Fire || g.Now < p.Trigger:
		g.fire(slot, aim, c.Seen)
	case p.Hand != Ready:
		p.Hand, p.HandSpan = Ready, Span{Since: g.Now}
	}
}

func (g *Game) fire(slot int, aim geom.Vec3, seen int) {
	p := &g.Players[slot]
	w := &weapons[p.Weapon]
	if pool := p.Ammo.pool(p.Weapon); pool != nil {
		*pool--
	}
	p.Hand, p.HandSpan, p.Fired, p.Trigger, p.Protected = Firing, g.span(w.cycle), g.Now, 0, 0
	g.begin(&p.Actor, Attacking, 0.25)
	g.makeNoise(slot, w.noise)
	g.shoot(playerRef(slot), &w.shot, p.EyeAt(), aim, seen, w.name)
}
