package looks

import (
	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
)

// A weaponLook is how a weapon is held and how it moves when fired.
type weaponLook struct {
	ready  *grip
	firing []keyframe
	flash  float64 // across, as a share of the view's height
}

// A grip is one drawing of a weapon in hand.
type grip struct {
	build func(bake.Builder) geom.Vec3 // as bake.Cache.Held takes it
	baked bake.Held
}

// A keyframe is shown until some share of the time between shots has passed.
type keyframe struct {
	until float64
	grip  *grip
}

func weaponLooks() map[string]*weaponLook {
	at := func(held func(bake.Builder, float64) geom.Vec3, amount float64) *grip {
		return &grip{build: func(c bake.Builder) geom.Vec3 { return held(c, amount) }}
	}
	pumping := func(kick, tilt, pump float64) *grip {
		return &grip{build: func(c bake.Builder) geom.Vec3 { return heldShotgun(c, kick, tilt, pump) }}
	}
	swinging, settling := at(fists, 0.5), at(heldPistol, 0.4)
	level, tilted := pumping(0, 0, 0), pumping(0, 0.7, 0)
	return map[string]*weaponLook{
		"fists":    {at(fists, 0), []keyframe{{0.08, swinging}, {0.45, at(fists, 1)}, {0.7, swinging}}, 0},
		"pistol":   {at(heldPistol, 0), []keyframe{{0.08, settling}, {0.35, at(heldPistol, 1)}, {0.6, settling}}, 0.32},
		"shotgun":  {level, []keyframe{{0.2, pumping(1, 0, 0)}, {0.32, level}, {0.46, tilted}, {0.68, pumping(0, 1, 0.11)}, {0.84, tilted}}, 0.4},
		"chaingun": {at(heldChaingun, 0), []keyframe{{0.5, at(heldChaingun, 0.66)}, {1.1, at(heldChaingun, 0.33)}}, 0.3},
		"railgun":  {at(heldRailgun, 1), []keyframe{{0.2, at(heldRailgun, 0)}, {0.5, at(heldRailgun, 0.25)}, {0.85, at(heldRailgun, 0.5)}}, 0.3},
		"launcher": {at(heldLauncher, 0), []keyframe{{0.22, at(heldLauncher, 1)}, {0.45, at(heldLauncher, 0.4)}}, 0.5},
	}
}

// ownFlashSeconds is how long the viewer's muzzle flash lasts: three frames at 30 a second, and
// until the chaingun's next, which would otherwise strobe.
const ownFlashSeconds = 0.099

// Weapon implements art.Looks.
func (l *Looks) Weapon(s *art.Scene, hand art.Hand, p *game.Player) {
	look := l.weapons[s.State.Cast.Weapons[p.Weapon].Name]
	if look == nil {
		return
	}
	shown := look.ready
	for _, key := range look.firing {
		if p.Hand == game.Firing && s.State.Progress(p.HandSpan) < key.until {
			shown = key.grip
			break
		}
	}
	if boost := s.State.Boost(p); boost.Invulnerable {
		hand.Light = level.RGB{R: 0.6, G: 1.3, B: 1.8}
	} else if boost.Damage > 1 {
		hand.Light = level.RGB{R: 1.6, G: 0.7, B: 1.5}
	}
	cutout := l.cache.Held(&shown.baked, hand, shown.build)
	if look.flash > 0 && !s.NoFlashes && s.State.Age(p.Fired) < ownFlashSeconds {
		unlit := hand
		unlit.Light = level.RGB{R: 1, G: 1, B: 1}
		unlit.Draw(l.flames.flash, geom.Around(cutout.Muzzle).Grown(look.flash/2))
		hand.Light = hand.Light.Add(level.RGB{R: 0.3, G: 0.17, B: 0.05})
	}
	hand.Copy(cutout)
}
