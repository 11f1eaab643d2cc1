package looks

import (
	"math"
	"sync"

	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/raycaster"
)

func propLooks(f *flames) map[level.Kind]look[game.Prop] {
	pickup := func(build func(bake.Builder)) *still { return &still{build: build, glow: 1, shadow: 0.36} }
	return map[level.Kind]look[game.Prop]{
		"bandage":    pickup(bandage),
		"medkit":     pickup(medkit),
		"armour":     pickup(vest),
		"bullets":    pickup(bullets),
		"shells":     pickup(shells),
		"rockets":    pickup(rockets),
		"pistol":     pickup(displayed(pistol, 0xd0e0ff, 3.4, 0.07)),
		"shotgun":    pickup(displayed(shotgun, redLight, 1.9, 0.17)),
		"launcher":   pickup(displayed(launcher, 0xa0e040, 1.55, 0.2)),
		"chaingun":   pickup(displayed(chaingun, amberLight, 2.1, 0.25)),
		"railgun":    pickup(displayed(railgun, railLight, 1.9, 0.3)),
		"cells":      pickup(cells),
		"overcharge": pickup(powerUp(0xff30c0|bake.Glowing, lightning)),
		"forcefield": pickup(powerUp(0x30b0ff|bake.Glowing, buckler)),
		"adrenaline": pickup(powerUp(0xb0ff20|bake.Glowing, chevrons)),
		"red-key":    pickup(key(0xff2828)),
		"blue-key":   pickup(key(0x3080ff)),
		"yellow-key": pickup(key(0xffe020)),

		"exit":      flat{&f.exit},
		"switch":    &still{build: lever(redLight, 0.24), glow: 0.9, on: &still{build: lever(greenLight, -0.24), glow: 0.9}},
		"lamp":      &still{build: hangingLamp, glow: 1},
		"lamp-post": &still{build: lampPost, glow: 1},
		"brazier":   &still{build: brazier, glow: 1, shadow: 0.4, burns: true},
		"tree":      &still{build: tree, shadow: 1.2},
		"bush":      &still{build: bush, shadow: 0.7},
		"bunk":      furniture(sync.OnceValue(bunk)),
		"table":     furniture(sync.OnceValue(table)),
		"console":   furniture(sync.OnceValue(console)),
	}
}

// Prop implements art.Looks.
func (l *Looks) Prop(s *art.Scene, p *game.Prop) {
	if look := l.props[p.Kind]; look != nil {
		look.draw(drawing{l, s}, p)
	}
}

// A still is a thing with one picture, the same from every side and at every moment.
type still struct {
	build  func(bake.Builder)
	glow   float64
	shadow float64 // radius in metres
	burns  bool
	on     *still // shown in its place once it has been switched on

	sprite bake.Sprite
}

func (s *still) picture(l *Looks, detail bake.Detail) *art.Picture {
	return l.cache.Sprite(&s.sprite, detail, 0.14, 0, s.build)
}

func (s *still) prepare(l *Looks) { s.picture(l, bake.Far).Texture.Prepare() }

func (s *still) draw(d drawing, p *game.Prop) {
	if p.On && s.on != nil {
		s = s.on
	}
	at := p.At
	if s.burns {
		d.Show(&d.flames.blaze, d.TowardsEye(at, 0.02), false, raycaster.Style{Glow: 1})
	}
	if p.Dropped {
		hop := art.Clamp(d.State.Age(p.Changed) / 0.45)
		at.Z += 0.8 * math.Sin(math.Pi*hop)
	}
	d.Show(s.picture(d.Looks, d.detail(at)), at, false, raycaster.Style{Glow: s.glow, Shadow: s.shadow})
}

// A flat is a painted picture of light.
type flat struct{ picture *art.Picture }

func (flat) prepare(*Looks) {}

func (f flat) draw(d drawing, p *game.Prop) {
	d.Show(f.picture, p.At, false, raycaster.Style{Glow: 1})
}

// furniture is drawn as a mesh in every frame, so it has few triangles.
type furniture func() *mesh.Mesh

func (f furniture) prepare(*Looks) { f() }

func (f furniture) draw(d drawing, p *game.Prop) {
	d.Model(f(), geom.Identity().TurnedZ(p.Angle).Moved(p.At), raycaster.Style{Glow: 0.9, Shadow: 0.75})
}
