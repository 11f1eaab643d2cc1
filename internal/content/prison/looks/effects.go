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
	"spark": func(d drawing, e *game.Effect, age float64) {
		d.play(d.flames().sparks[:], age, d.TowardsEye(e.At, 0.4), 0.5)
	},
	"blood": func(d drawing, e *game.Effect, age float64) {
		d.play(d.flames().blood[:], age, d.TowardsEye(e.At, 0.5), 0.55)
	},
	"deflect": func(d drawing, e *game.Effect, age float64) {
		d.play(d.flames().deflect[:], age, d.TowardsEye(e.At, 0.5), 0.65)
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
	d.play(d.flames().explosion[:], age, d.TowardsEye(e.At, 0.9), min(3.4, 0.55*d.Depth(e.At)))
	d.Flash(placed(light(0xffa050, 1.4*math.Sqrt(1-age), 7), e.At))
}

func (d drawing) arrival(e *game.Effect, age float64) {
	if d.InView(e.At, 1) && d.Depth(e.At) > 1 {
		beam := art.Picture{Texture: d.flames().beam, Width: 1.3 - age, Height: 2 + age}
		d.Show(&beam, d.TowardsEye(e.At, 0.2), false, raycaster.Style{Glow: 1, Fade: age})
	}
}

// tracer is a short streak that runs down a bullet's path.
func (d drawing) tracer(e *game.Effect, age float64) {
	const beads = 4
	from := e.From
	if d.IsViewer(e.Owner) {
		from = d.Camera.At.Add(d.Forward.Scale(1.2).Add(d.Right.Scale(0.14)).At(-0.18))
	}
	length := e.At.Sub(from).Len()
	if length < 1.5 {
		return
	}
	gap := min(0.3/length, 0.06)
	for i := range beads {
		d.Glow(d.flames().tracer, from.Lerp(e.At, 0.2+0.8*age-gap*float64(i)), 0.11, float64(i)/beads)
	}
}
