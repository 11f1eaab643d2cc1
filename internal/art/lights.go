package art

import (
	"cellblock/level"
	"cellblock/level/geom"
)

// strongest keeps, of the lights that it is offered, the one that matters most to an eye. One that
// is far off for its reach lights too few pixels to be worth its cost.
type strongest struct {
	light level.Light
	worth float64
}

func (s *strongest) offer(eye geom.Vec3, light level.Light) {
	distance := light.At.Sub(eye).Len()
	worth := float64(max(light.Color.R, light.Color.G, light.Color.B)) * light.Reach / (distance + light.Reach)
	if worth > s.worth && distance < 4*light.Reach {
		*s = strongest{light, worth}
	}
}

// Flash offers the light of a shot or an explosion. Each moving light costs time and bytes, so a
// scene shows only the flash that matters most.
func (s *Scene) Flash(light level.Light) { s.flash.offer(s.Camera.At, light) }

// MissileLight offers the light of something in flight. A scene shows one of these too.
func (s *Scene) MissileLight(light level.Light) {
	if s.InView(light.At, 3) {
		s.missile.offer(s.Camera.At, light)
	}
}

func (s *Scene) addLights() {
	for _, chosen := range [...]strongest{s.flash, s.missile} {
		if chosen.worth > 0 && !s.NoFlashes {
			s.Lights = append(s.Lights, chosen.light)
		}
	}
}
