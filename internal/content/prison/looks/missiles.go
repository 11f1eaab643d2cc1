package looks

import (
	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// A missileLook is a ball of light, with a trail behind it and perhaps a solid body ahead.
type missileLook struct {
	head  *texture.Texture
	size  float64 // of the head, in metres
	trail trail
	body  func(bake.Builder) // centred at bodyHeight
	light level.Light        // that it casts, if it has a reach

	sprites [directions]bake.Sprite
}

// A trail is a row of pictures that fade with distance. Lengths are metres.
type trail struct {
	picture           *texture.Texture
	count             int
	gap, size, growth float64
}

// bodyHeight keeps a missile's body above the floor of its picture, in metres.
const bodyHeight = 0.3

func missileLooks(f *flames) map[game.Missile]*missileLook {
	return map[game.Missile]*missileLook{
		"bolt": {head: f.bolt, size: 0.7, trail: trail{f.bolt, 2, 0.3, 0.55, -0.12}, light: light(0xff40e0, 0.8, 3)},
		"slug": {head: f.slug, size: 0.36, trail: trail{f.slug, 2, 0.25, 0.28, -0.04}},
		"rocket": {
			head: f.flash, size: 0.6, trail: trail{f.smoke, 8, 0.33, 0.36, 0.04}, light: light(0xffa050, 0.9, 4),
			body: func(c bake.Builder) { rocket(c.At(0, 0, bodyHeight).Scaled(1.4)) },
		},
	}
}

// Projectile implements art.Looks.
func (l *Looks) Projectile(s *art.Scene, p *game.Projectile) {
	look := l.missiles[p.Kind]
	if look == nil {
		return
	}
	heading, flown := p.Velocity.Unit(), s.State.Age(p.Since)*p.Velocity.Len()
	t := &look.trail
	for i := 1.0; i <= float64(t.count) && i*t.gap < flown; i++ {
		s.Glow(t.picture, p.At.Sub(heading.Scale(i*t.gap)), t.size+i*t.growth, i/float64(t.count+1))
	}
	if look.light.Reach > 0 {
		s.MissileLight(placed(look.light, p.At))
	}
	if look.body == nil {
		s.Glow(look.head, p.At, look.size, 0)
		return
	}
	s.Glow(look.head, p.At.Sub(heading.Scale(0.35)), look.size, 0)
	if s.InView(p.At, 0.5) && s.Depth(p.At) > 0.6 {
		direction, mirrored := drawing{l, s}.direction(p.At, heading.XY().Angle())
		body := l.cache.Sprite(&look.sprites[direction], bake.Near, 0, direction, look.body)
		s.Show(body, p.At.Sub(v(0, 0, bodyHeight)), mirrored, raycaster.Style{Glow: 1, Shadow: 0.2})
	}
}

// light is a moving light that has no place yet.
func light(color bake.Paint, strength, reach float64) level.Light {
	rgb := color.RGB().Scale(strength)
	return level.Light{Color: level.RGB{R: float32(rgb.X), G: float32(rgb.Y), B: float32(rgb.Z)}, Reach: reach}
}

func placed(l level.Light, at geom.Vec3) level.Light {
	l.At = at
	return l
}
