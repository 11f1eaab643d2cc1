package looks

import (
	"math"

	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// effectLooks draw an effect at an age from 0 to 1.
var effectLooks = map[game.EffectKind]func(d drawing, e *game.Effect, age float64){
	"tracer":    drawing.tracer,
	"muzzle":    drawing.muzzleLight,
	"explosion": drawing.explosion,
	"arrival":   drawing.arrival,
	"restock":   drawing.arrival,
	"rail":      func(d drawing, e *game.Effect, age float64) { d.line(d.flames.rail, d.muzzleOf(e), e.At, 0.14, age) },
	"beam":      func(d drawing, e *game.Effect, age float64) { d.line(d.flames.tracer, e.From, e.At, 0.16, age) },
	"mend": func(d drawing, e *game.Effect, age float64) {
		d.line(d.flames.mend, e.From, e.At, 0.16, age)
		d.arrival(e, age)
	},
	"spark": func(d drawing, e *game.Effect, age float64) {
		d.play(d.flames.sparks[:], age, d.TowardsEye(e.At, 0.4), 0.5)
	},
	"blood": func(d drawing, e *game.Effect, age float64) {
		d.play(d.flames.blood[:], age, d.TowardsEye(e.At, 0.5), 0.55)
	},
	"deflect": func(d drawing, e *game.Effect, age float64) {
		d.play(d.flames.deflect[:], age, d.TowardsEye(e.At, 0.5), 0.65)
	},
}

// Effect implements art.Looks.
func (l *Looks) Effect(s *art.Scene, e *game.Effect) {
	if draw := effectLooks[e.Kind]; draw != nil {
		draw(drawing{l, s}, e, s.State.Progress(e.Span))
	}
}

// play shows an animation of light at some age from 0 to 1, fading at its end.
func (d drawing) play(frames []*texture.Texture, age float64, at geom.Vec3, size float64) {
	d.Glow(frames[min(int(age*float64(len(frames))), len(frames)-1)], at, size, art.Smooth(0.7, 1.05, age))
}

// muzzleLight is only a light: the flame is part of whoever fired. Only the viewer's own gun may
// light the whole view, so that a crowd cannot make it flicker.
func (d drawing) muzzleLight(e *game.Effect, _ float64) {
	switch {
	case d.IsViewer(e.Owner):
		d.Flash(placed(light(0xffd090, 0.55, 6), e.At))
	case e.At.Sub(d.Camera.At).Len() > 5 && d.InView(e.At, 2):
		d.Flash(placed(light(0xffd090, 0.8, 3), e.At))
	}
}

func (d drawing) explosion(e *game.Effect, age float64) {
	// Close by it is drawn smaller, so that it is seen and yet does not blot out the view.
	d.play(d.flames.explosion[:], age, d.TowardsEye(e.At, 0.9), min(3.4, 0.55*d.Depth(e.At)))
	d.Flash(placed(light(0xffa050, 1.4*math.Sqrt(1-age), 7), e.At))
}

func (d drawing) arrival(e *game.Effect, age float64) {
	if d.InView(e.At, 1) && d.Depth(e.At) > 1 {
		beam := art.Picture{Texture: d.flames.beam, Width: 1.3 - age, Height: 2 + age}
		d.Show(&beam, d.TowardsEye(e.At, 0.2), false, raycaster.Style{Glow: 1, Fade: age})
	}
}

// tracer is a short streak that runs down a bullet's path.
func (d drawing) tracer(e *game.Effect, age float64) {
	const beads = 4
	from := d.muzzleOf(e)
	length := e.At.Sub(from).Len()
	if length < 1.5 {
		return
	}
	gap := min(0.3/length, 0.06)
	for i := range beads {
		d.Glow(d.flames.tracer, from.Lerp(e.At, 0.2+0.8*age-gap*float64(i)), 0.11, float64(i)/beads)
	}
}

// muzzleOf is where a shot is seen to start. The viewer's own comes from the weapon in the picture.
func (d drawing) muzzleOf(e *game.Effect) geom.Vec3 {
	if d.IsViewer(e.Owner) {
		return d.Camera.At.Add(d.Forward.Scale(1.2).Add(d.Right.Scale(0.14)).At(-0.18))
	}
	return e.From
}

// sightLine is the beam along which an enemy is about to fire. It runs to its foe's waist, since one
// that ran to the eye would be seen as a point.
func (d drawing) sightLine(a *game.Actor, light *texture.Texture, fade float64) {
	foe := d.State.Actor(a.Mind.Foe)
	if foe == nil {
		return
	}
	from := a.EyeAt()
	way := foe.At.Add(v(0, 0, 0.45*foe.Height)).Sub(from)
	to := from.Add(geom.Heading(a.Turret).Scale(way.XY().Len()).At(way.Z).Scale(1.5))
	d.line(light, from, d.State.Trace(from, to).At, 0.14, fade)
	d.Glow(light, d.TowardsEye(from, 1), 0.5, 0)
}

// line draws a streak of light so many metres thick, as beads that are evenly spaced on the screen.
func (d drawing) line(bead *texture.Texture, from, to geom.Vec3, thickness, fade float64) {
	const nearest, mostBeads = 0.8, 90 // metres
	a, b := d.Depth(from), d.Depth(to)
	if a < b {
		from, to, a, b = to, from, b, a
	}
	if a <= nearest {
		return
	}
	if b < nearest {
		to, b = from.Lerp(to, (a-nearest)/(a-b)), nearest
	}
	eye := d.Camera.At
	cells := from.Sub(eye).Scale(1/a).Sub(to.Sub(eye).Scale(1/b)).Len() * a / d.Cell(from)
	beads := min(math.Ceil(1.4*cells)+1, mostBeads)
	for i := 0.0; i <= beads; i++ {
		// On the screen it is 1/depth that changes evenly.
		at := from.Lerp(to, i*a/(i*a+(beads-i)*b))
		size := min(max(thickness, 1.5*d.Cell(at)), 9*d.Cell(at))
		d.Show(&art.Picture{Texture: bead, Width: size, Height: size, Up: -size / 2}, at, false, raycaster.Style{Glow: 1, Fade: fade})
	}
}
