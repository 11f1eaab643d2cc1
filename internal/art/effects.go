package art

import (
	"cellblock/internal/game"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// glow centres a picture of light on a point. However far off it is it covers a few pixels, and
// close to the eye it fades rather than fill the view.
func (st *stage) glow(t *texture.Texture, at geom.Vec3, size, fade float64) {
	fade = max(fade, smooth(1.4*size, 0.5*size, st.depth(at)))
	if fade >= 1 || !st.inView(at, size) {
		return
	}
	size = max(size, 2.5*st.pixel(at))
	st.scene.Sprites = append(st.scene.Sprites, raycaster.Sprite{
		At: at.Sub(v(0, 0, size/2)), Width: size, Height: size, Texture: t, Look: raycaster.Look{Glow: 1, Fade: fade},
	})
}

// play shows an animation of light at some age from 0 to 1, fading at its end.
func (st *stage) play(frames []*texture.Texture, age float64, at geom.Vec3, size float64) {
	st.glow(frames[min(int(age*float64(len(frames))), len(frames)-1)], at, size, smooth(0.7, 1.05, age))
}

// towardsEye moves a point some metres nearer, clear of the wall or the figure that it is on.
func (st *stage) towardsEye(p geom.Vec3, by float64) geom.Vec3 {
	to := st.Camera.At.Sub(p)
	return p.Add(to.Unit().Scale(min(by, to.Len()/3)))
}

func (st *stage) projectile(p *game.Projectile) {
	f, heading := st.fireworks(), p.Velocity.Unit()
	flown := st.Age(p.Since) * p.Velocity.Len()
	trail := func(t *texture.Texture, count int, gap, size, growth float64) {
		for i := 1.0; i <= float64(count) && i*gap < flown; i++ {
			st.glow(t, p.At.Sub(heading.Scale(i*gap)), size+i*growth, i/float64(count+1))
		}
	}
	switch p.Kind {
	case game.Rocket:
		trail(f.smoke, 8, 0.33, 0.36, 0.04)
		st.glow(f.flash, p.At.Sub(heading.Scale(0.35)), 0.6, 0)
		if st.inView(p.At, 0.5) && st.depth(p.At) > 0.6 {
			direction, mirrored := st.direction(p.At, heading.XY().Angle())
			body := st.bake(&st.rocket[direction], near, 0, direction, func(c clay) { rocket(c.at(0, 0, 0.3).scaled(1.4)) })
			st.show(body, p.At.Sub(v(0, 0, 0.3)), mirrored, raycaster.Look{Glow: 1, Shadow: 0.2})
		}
	case game.Bolt:
		trail(f.bolt, 2, 0.3, 0.55, -0.12)
		st.glow(f.bolt, p.At, 0.7, 0)
	case game.Slug:
		trail(f.slug, 2, 0.25, 0.28, -0.04)
		st.glow(f.slug, p.At, 0.36, 0)
	}
}

func (st *stage) effect(e *game.Effect) {
	f, age := st.fireworks(), st.Progress(e.Span)
	switch e.Kind {
	case game.Tracer:
		st.tracer(e, age)
	case game.Muzzle:
		// It is only a light: the flame is part of whoever fired.
	case game.Spark:
		st.play(f.sparks[:], age, st.towardsEye(e.At, 0.4), 0.5)
	case game.Blood:
		st.play(f.blood[:], age, st.towardsEye(e.At, 0.5), 0.55)
	case game.Deflect:
		st.play(f.deflect[:], age, st.towardsEye(e.At, 0.5), 0.65)
	case game.Explosion:
		// Close by it is drawn smaller, so that it is seen and yet does not blot out the view.
		st.play(f.explosion[:], age, st.towardsEye(e.At, 0.9), min(3.4, 0.55*st.depth(e.At)))
	case game.Arrival:
		if st.inView(e.At, 1) && st.depth(e.At) > 1 {
			beam := picture{texture: f.beam, width: 1.3 - age, height: 2 + age}
			st.show(&beam, st.towardsEye(e.At, 0.2), false, raycaster.Look{Glow: 1, Fade: age})
		}
	}
}

// tracer is a short streak that runs down a bullet's path.
func (st *stage) tracer(e *game.Effect, age float64) {
	const beads = 4
	from := e.From
	if st.owns(e.Owner) {
		from = st.Camera.At.Add(st.forward.Scale(1.2).Add(st.right.Scale(0.14)).At(-0.18))
	}
	length := e.At.Sub(from).Len()
	if length < 1.5 {
		return
	}
	gap := min(0.3/length, 0.06)
	for i := range beads {
		st.glow(st.fireworks().tracer, from.Lerp(e.At, 0.2+0.8*age-gap*float64(i)), 0.11, float64(i)/beads)
	}
}

func (st *stage) owns(r game.Ref) bool { return st.Slot != game.Nobody && r.Slot() == st.Slot }
