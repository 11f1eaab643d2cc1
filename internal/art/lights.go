package art

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
)

// A spotlight keeps, of all the lights that it is offered, the one that matters most to an eye.
// One that is far off for its reach lights too few pixels to be worth its cost.
type spotlight struct {
	light level.Light
	worth float64
}

func (s *spotlight) offer(eye, at geom.Vec3, color paint, strength, reach float64) {
	distance := at.Sub(eye).Len()
	if worth := strength * reach / (distance + reach); worth > s.worth && distance < 4*reach {
		rgb := color.rgb().Scale(strength)
		*s = spotlight{level.Light{At: at, Color: level.RGB{R: float32(rgb.X), G: float32(rgb.Y), B: float32(rgb.Z)}, Reach: reach}, worth}
	}
}

// light adds at most two moving lights, since each costs time and bytes: one flash and one missile.
//
// Only the player's own gun, which fires at most three times a second, and explosions, which merge
// into one glow, can light the whole view.
func (st *stage) light() {
	if st.NoFlashes {
		return
	}
	var flash, missile spotlight
	eye := st.Camera.At
	for i := range st.Effects {
		switch e := &st.Effects[i]; {
		case e.Kind == game.Explosion:
			flash.offer(eye, e.At, 0xffa050, 1.4*math.Sqrt(1-st.Progress(e.Span)), 7)
		case e.Kind != game.Muzzle:
		case st.owns(e.Owner):
			flash.offer(eye, e.At, 0xffd090, 0.55, 6)
		case e.At.Sub(eye).Len() > 5 && st.inView(e.At, 2):
			flash.offer(eye, e.At, 0xffd090, 0.8, 3)
		}
	}
	for i := range st.Projectiles {
		switch p := &st.Projectiles[i]; {
		case !st.inView(p.At, 3):
		case p.Kind == game.Rocket:
			missile.offer(eye, p.At, 0xffa050, 0.9, 4)
		case p.Kind == game.Bolt:
			missile.offer(eye, p.At, 0xff40e0, 0.8, 3)
		}
	}
	for _, s := range [...]spotlight{flash, missile} {
		if s.worth > 0 {
			st.scene.Lights = append(st.scene.Lights, s.light)
		}
	}
}
