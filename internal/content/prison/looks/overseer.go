package looks

import (
	"math"

	"cellblock/internal/art/bake"
)

// overseer is the eye that watches from the prison's walls, come down: an iron globe in a steel
// ring, with a gun at each corner. Its lids part and its pupil whitens before it fires.
func overseer(c bake.Builder, p pose) {
	const iron, iris = 0x585490 | bake.Glossy, 0xff1828 | bake.Glowing
	c = c.At(0, 0, 1.3)
	ahead, _ := p.gait(1)
	eye, pupil, lids, reach, turn := iris, soot, 0.5, 1.35, 0.1*ahead
	switch p {
	case windingUp:
		eye, pupil, lids, reach = amberLight, whiteLight, 0.85, 1.55
	case attacking, recovering:
		c, lids, reach = c.Pitched(-0.1), 0.7, 1.45
	case flinching:
		c, lids = c.Rolled(0.25), 0.22
	case staggering:
		c, lids, turn = c.Rolled(-0.35), 0.85, 0.3
	case falling:
		c, eye, lids, turn = c.Rolled(0.6), 0x601810, 0.3, 0.5
	case lying:
		c, eye, lids, reach = c.At(0, 0, -0.55).Pitched(-0.8), 0x401010, 0.3, 1.1
	}
	c.Ball(iron, v(0, 0, 0), 1.05)
	c.Tube(chrome, v(0.5, 0, 0), v(0.82, 0, 0), 0.95, 0.84)
	c.Tube(soot, v(0.7, 0, 0), v(0.86, 0, 0), 0.76, 0.76)
	c.Egg(eye, v(0.84, 0, 0), v(0.55, 1.4, 1.4))
	c.Egg(pupil, v(1.06, 0, 0), v(0.2, 0.12+0.45*lids*lids, 0.8))
	if eye&bake.Glowing != 0 {
		c.Halo(eye, v(1.2, 0, 0), 0.75*lids)
	}
	for _, side := range sides {
		c.Pitched(-side*(lids+0.22)).Pad(iron, v(1, 0, 0), v(0.36, 1.5-0.4*lids, 0.42), 1, 1)
		c.Tube(redLight, v(-0.9, side*0.35, -0.2), v(-1.12, side*0.35, -0.25), 0.2, 0.12)
	}
	const links = 12
	for i := range links {
		link := c.Rolled(turn + 2*math.Pi*(float64(i)+0.5)/links)
		link.Box(steel, v(0.1, 0, 1.17), v(0.34, 0.66, 0.2))
		if i%3 != 1 {
			continue
		}
		gun := link.At(0.2, 0, reach)
		gun.Tube(signal, v(-0.4, 0, 0), v(0.35, 0, 0), 0.2, 0.26)
		gun.Tube(soot, v(0.3, 0, 0), v(0.62, 0, 0), 0.15, 0.15)
		switch p {
		case attacking:
			flame(gun.At(0.62, 0, 0), 0.26)
		case windingUp:
			gun.Lamp(pinkLight, v(0.64, 0, 0), 0.13)
		}
	}
}
