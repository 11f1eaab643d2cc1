package art

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/raycaster"
)

// A still is a thing with one picture, the same from every side and at every moment.
type still struct {
	build  func(clay)
	glow   float64
	shadow float64 // radius in metres
	sprite sprite
}

func stills() map[level.Kind]*still {
	pickup := func(build func(clay)) *still { return &still{build: build, glow: 1, shadow: 0.36} }
	return map[level.Kind]*still{
		level.Bandage:   pickup(bandage),
		level.Medkit:    pickup(medkit),
		level.Armour:    pickup(vest),
		level.Bullets:   pickup(bullets),
		level.Shells:    pickup(shells),
		level.Rockets:   pickup(rockets),
		level.Pistol:    pickup(displayed(pistol, 2.8, 0.07)),
		level.Shotgun:   pickup(displayed(shotgun, 1.35, 0.17)),
		level.Launcher:  pickup(displayed(launcher, 1.2, 0.2)),
		level.RedKey:    pickup(key(0xff2828)),
		level.BlueKey:   pickup(key(0x3080ff)),
		level.YellowKey: pickup(key(0xffe020)),
		level.Switch:    {build: func(c clay) { lever(c, false) }, glow: 0.9},
		level.Barrel:    {build: barrel},
		level.Lamp:      {build: hangingLamp, glow: 1},
		level.LampPost:  {build: lampPost, glow: 1},
		level.Brazier:   {build: brazier, glow: 1, shadow: 0.4},
		level.Tree:      {build: tree, shadow: 1.2},
		level.Bush:      {build: bush, shadow: 0.7},
	}
}

func (s *Studio) stillPicture(look *still, d detail) *picture {
	return s.bake(&look.sprite, d, 0.14, 0, look.build)
}

func (st *stage) prop(p *game.Prop) {
	if p.Model != nil {
		st.model(p.Model, geom.Identity().TurnedZ(p.Angle).Moved(p.At), raycaster.Look{})
		return
	}
	if p.Gone || !st.inView(p.At, 2) || st.Slot != game.Nobody && p.TakenBy>>st.Slot&1 != 0 {
		return
	}
	look, at := st.stills[p.Kind], p.At
	switch {
	case p.Kind == level.Exit:
		st.show(&st.fireworks().exit, at, false, raycaster.Look{Glow: 1})
		return
	case look == nil:
		if m := st.furniture().pieces[p.Kind]; m != nil {
			st.model(m, geom.Identity().TurnedZ(p.Angle).Moved(at), raycaster.Look{Glow: 0.9, Shadow: 0.75})
		}
		return
	case p.Kind == level.Switch && p.On:
		look = &st.thrown
	}
	picture := st.stillPicture(look, st.detail(at))
	if p.Kind == level.Lamp {
		if sector := st.SectorAt(at.XY()); sector != level.None {
			at.Z = st.Sectors[sector].Ceiling - lampDrop
		}
	}
	if p.Kind == level.Brazier {
		st.show(&st.fireworks().blaze, st.towardsEye(at, 0.02), false, raycaster.Look{Glow: 1})
	}
	if p.Dropped {
		hop := clamp(st.Age(p.Changed) / 0.45)
		at.Z += 0.8 * math.Sin(math.Pi*hop)
	}
	st.show(picture, at, false, raycaster.Look{Glow: look.glow, Shadow: look.shadow})
}

func (st *stage) model(m *mesh.Mesh, t geom.Transform, look raycaster.Look) {
	st.scene.Models = append(st.scene.Models, raycaster.Model{Mesh: m, Transform: t, Look: look})
}
