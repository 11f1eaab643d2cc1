package looks

import (
	"math"

	"cellblock/internal/art/bake"
)

// hound is the low one, a yellow robot dog. It rears with its jaws wide before it bites.
func hound(c bake.Builder, p pose) {
	const shell = 0xffd010 | bake.Glossy
	c = c.Scaled(1.1)
	height, rear, gape, reach := 0.6, -0.08, 0.15, 0.0
	switch p {
	case stridingLeft, stridingRight:
		height, rear, gape = 0.56, 0.02, 0.35
	case windingUp:
		height, rear, gape = 0.72, -0.65, 0.9
	case attacking:
		height, rear, gape, reach = 0.72, -0.1, 1.1, 0.35
	case flinching:
		height, rear, gape = 0.5, 0.25, 0.5
		c = c.Rolled(0.25)
	case staggering:
		height, rear, gape = 0.7, -0.8, 0.7
		c = c.Rolled(-0.25)
	case falling:
		c = c.At(0, -0.3, 0.25).Rolled(-0.9)
	case lying:
		c, gape = c.At(0, 0.5, 0.22).Rolled(1.65), 0.6
	}
	body := c.At(0, 0, height).Pitched(rear)
	body.Pad(shell, v(0.17, 0, 0.04), v(0.52, 0.6, 0.46), 0.85, 0.85)
	body.Pad(shell, v(-0.36, 0, 0.02), v(0.32, 0.36, 0.28), 0.85, 0.85)
	body.Tube(rubber, v(-0.3, 0, 0.02), v(0.48, 0, 0.08), 0.12, 0.14)
	body.Limb(steel, v(-0.5, 0, 0.1), v(-0.68, 0, 0.36), 0.04, 0.02)
	for _, x := range [...]float64{0.06, 0.22} {
		body.Pad(soot, v(x, 0, 0.1), v(0.06, 0.6, 0.38), 1, 0.88)
		body.Tube(chrome, v(x, 0, 0.22), v(x-0.08, 0, 0.38), 0.05, 0.01)
	}
	for _, side := range sides {
		for _, end := range sides {
			ahead, lifted := p.gait(side * end)
			hip := v(0.3*end-0.06, side*0.27, -0.04)
			hip = v(hip.X*math.Cos(rear), hip.Y, height+hip.Z-hip.X*math.Sin(rear))
			foot := v(hip.X+0.24*ahead+reach*end, side*0.35, max(0.05+0.18*lifted, hip.Z-0.56+reach/2))
			knee := bake.Joint(hip, foot, 0.3, v(-1, side*0.4, 0))
			c.Limb(shell, hip, knee, 0.13, 0.075)
			c.Ball(rubber, knee, 0.08)
			c.Limb(shell, knee, foot, 0.06, 0.055)
			c.Pad(rubber, foot.Add(v(0.04, 0, 0)), v(0.19, 0.13, 0.1), 0.8, 0.8)
		}
	}
	houndHead(body.At(0.52, 0, 0.12).Pitched(-rear*0.7).Scaled(1.3), p, shell, gape)
}

func houndHead(c bake.Builder, p pose, shell bake.Paint, gape float64) {
	skull, jaw := c.Pitched(-0.35*gape), c.At(0, 0, -0.07).Pitched(0.65*gape)
	skull.Pad(rubber|bake.Glossy, v(0.03, 0, 0.04), v(0.28, 0.3, 0.22), 0.9, 0.9)
	skull.Wedge(shell, v(0.22, 0, 0.01), v(0.26, 0.19, 0.11), 0.85, 0.7)
	jaw.Box(steel, v(0.16, 0, -0.03), v(0.3, 0.17, 0.06))
	if p == windingUp || p == attacking {
		c.Box(0x500808, v(0.1, 0, -0.09), v(0.12, 0.22, 0.2))
		jaw.Box(redLight, v(0.17, 0, 0.005), v(0.2, 0.1, 0.03))
		c.Halo(redLight, v(0.2, 0, -0.12), 0.14)
	}
	for _, side := range sides {
		skull.Tube(shell, v(-0.03, side*0.1, 0.1), v(-0.08, side*0.17, 0.33), 0.07, 0.012)
		skull.Tube(enamel, v(0.3, side*0.065, -0.03), v(0.3, side*0.065, -0.15), 0.034, 0.006)
		jaw.Tube(enamel, v(0.25, side*0.06, 0), v(0.25, side*0.06, 0.07), 0.024, 0.006)
		if p < falling {
			eye := skull.At(0.15, side*0.095, 0.09).Yawed(side * 0.5).Rolled(side * 0.4)
			eye.Box(redLight, v(0, 0, 0), v(0.05, 0.12, 0.055))
			eye.Halo(redLight, v(0.03, 0, 0), 0.07)
		}
	}
}

// drone is the round one: a pink eye slung between two fans. Its eye swells before it fires.
func drone(c bake.Builder, p pose) {
	const shell = 0xff28a8 | bake.Glossy
	c = c.At(0, 0, 0.36).Scaled(1.15)
	eye, pupil, spread, droop := amberLight, 0.09, 0.1, 0.0
	ahead, lifted := p.gait(1)
	_, other := p.gait(-1)
	switch p {
	case windingUp:
		eye, pupil, spread, droop = whiteLight, 0.2, 0.34, -0.4
	case attacking, recovering:
		c, eye, spread = c.Pitched(-0.25), whiteLight, 0.25
	case flinching:
		c, pupil = c.Rolled(0.4), 0.07
	case staggering:
		c, eye, droop = c.Rolled(-0.5), amberLight, 0.4
	case falling:
		c, eye, droop = c.Rolled(0.9), soot, 0.6
	case lying:
		c, eye, droop, spread = c.At(0, 0, -0.1).Pitched(-0.9).Rolled(0.2), soot, 0.35, 0.4
	}
	c = c.Rolled(0.07 * (lifted - other)).Pitched(0.1 * math.Abs(ahead))
	c.Egg(shell, v(0, 0, 0), v(0.6, 0.6, 0.56))
	c.Tube(soot, v(0, 0, -0.03), v(0, 0, 0.03), 0.305, 0.305)
	c.Tube(shell, v(0.1, 0, 0), v(0.3, 0, 0), 0.23, 0.2)
	c.Tube(soot, v(0.2, 0, 0), v(0.315, 0, 0), 0.16, 0.16)
	c.Egg(eye, v(0.31, 0, 0), v(0.12, 2*pupil, 2*pupil))
	if eye&bake.Glowing != 0 {
		c.Halo(eye, v(0.38, 0, 0), pupil+spread/2)
	}
	c.Limb(steel, v(-0.08, 0, 0.25), v(-0.14, 0, 0.44), 0.025, 0.02)
	for _, side := range sides {
		wing := c.Rolled(-side * droop)
		wing.Limb(steel, v(0, side*0.25, 0.08), v(0, side*0.45, 0.16), 0.055, 0.045)
		fan := wing.At(0, side*0.47, 0.17).Rolled(-side * 0.25)
		fan.Tube(shell, v(0, 0, -0.07), v(0, 0, 0.07), 0.15, 0.2)
		fan.Tube(rubber|bake.Glossy, v(0, 0, 0.06), v(0, 0, 0.09), 0.17, 0.17)
		if p < staggering {
			fan.Tube(pinkLight, v(0, 0, -0.07), v(0, 0, -0.2), 0.08, 0.02)
		}
		claw := v(0.08, side*(0.14+spread), -0.38+spread/3)
		c.Limb(steel, v(0, side*0.13, -0.22), claw, 0.05, 0.04)
		c.Tube(chrome, claw, claw.Add(v(0.14, -side*0.06, -0.12)), 0.045, 0.01)
	}
}

// mender is the white one: a tall bell that floats under a green ring, trailing its tools. It
// spreads them to raise the fallen.
func mender(c bake.Builder, p pose) {
	c = c.Scaled(1.1)
	ahead, _ := p.gait(1)
	light, spread := greenLight, 0.15+0.08*ahead
	switch p {
	case windingUp:
		spread = 1.1
	case attacking, recovering:
		light, spread = whiteLight, 1.5
	case flinching:
		c = c.Rolled(0.3)
	case staggering:
		c, spread = c.Rolled(-0.4), 0.9
	case falling:
		c, light, spread = c.Rolled(0.8), soot, 0.6
	case lying:
		c, light, spread = c.At(0.6, 0, 0.3).Pitched(-1.5), soot, 0.4
	}
	c.Tube(enamel, v(0, 0, 0.5), v(0, 0, 1.05), 0.42, 0.26)
	c.Tube(0x18a848|bake.Glossy, v(0, 0, 0.46), v(0, 0, 0.54), 0.44, 0.43)
	c.Egg(enamel, v(0, 0, 1.16), v(0.5, 0.5, 0.5))
	c.Pad(soot, v(0.14, 0, 1.18), v(0.24, 0.36, 0.15), 1, 1)
	visor(c.At(0.25, 0, 1.18), p, light, 0.24)
	cross(c.At(0.35, 0, 0.78).Pitched(-0.28), 0.3)
	const beads = 10
	for i := range beads {
		c.At(0, 0, 1.52).Pitched(0.3).Yawed(2*math.Pi*float64(i)/beads).Limb(light, v(0.3, -0.09, 0), v(0.3, 0.09, 0), 0.035, 0.035)
	}
	for i := range 4 {
		arm := c.Yawed(math.Pi/2*float64(i)+0.9).At(0.28, 0, 0.5).Pitched(-spread)
		arm.Limb(steel, v(0, 0, 0), v(0.06, 0, -0.3), 0.05, 0.04)
		arm.Tube(chrome, v(0.06, 0, -0.28), v(0, 0, -0.5), 0.06, 0.015)
		if p >= windingUp && p <= recovering {
			arm.Lamp(greenLight, v(0, 0, -0.52), 0.09)
		}
	}
}

// charger is the wide one: an orange bull of a machine behind a striped ram. It drops its head and
// blows fire from its stacks before it runs.
func charger(c bake.Builder, p pose) {
	const shell = 0xff4c08 | bake.Glossy
	height, nose, reach := 0.92, 0.0, 0.0
	switch p {
	case windingUp:
		height, nose = 0.8, 0.3
	case attacking:
		height, nose, reach = 0.85, 0.18, 0.3
	case recovering:
		height, nose, reach = 0.95, 0.1, -0.15
	case flinching:
		c, height, nose = c.Rolled(0.22), 0.75, -0.3
	case staggering:
		c, nose = c.Rolled(-0.25), -0.5
	case falling:
		c = c.At(0, -0.4, 0.3).Rolled(-0.8)
	case lying:
		c, height, nose, reach = c.At(0, 0, -0.15).Rolled(0.3), 0.4, 0.25, 0.55
	}
	body := c.At(0, 0, height).Pitched(nose)
	body.Pad(shell, v(0.1, 0, 0.16), v(0.85, 1.25, 0.9), 0.8, 0.75)
	body.Pad(shell, v(-0.55, 0, 0), v(0.6, 0.75, 0.55), 0.85, 0.85)
	body.Tube(rubber, v(-0.5, 0, 0), v(0.5, 0, 0), 0.3, 0.3)
	body.Pad(soot, v(0.52, 0, 0.12), v(0.3, 0.56, 0.34), 1, 1)
	visor(body.At(0.67, 0, 0.16), p, amberLight, 0.42)
	for _, side := range sides {
		ram := body.At(0.68, side*0.3, -0.28).Yawed(side * 0.4)
		ram.Box(gunmetal, v(0, 0, 0), v(0.12, 0.68, 0.46))
		for _, y := range [...]float64{-0.16, 0.16} {
			ram.At(0.05, y, 0).Rolled(side*0.45).Box(shell, v(0, 0, 0), v(0.06, 0.16, 0.44))
		}
		body.Limb(enamel, v(0.45, side*0.35, 0.3), v(0.6, side*0.78, 0.42), 0.13, 0.1)
		body.Tube(enamel, v(0.58, side*0.77, 0.38), v(0.88, side*0.72, 0.84), 0.11, 0.015)
		body.Tube(steel, v(-0.15, side*0.26, 0.5), v(-0.25, side*0.26, 0.82), 0.09, 0.1)
		if p >= windingUp && p <= recovering {
			flame(body.At(-0.26, side*0.26, 0.84).Pitched(-1.8), 0.24)
		}
		for _, end := range sides {
			ahead, lifted := p.gait(side * end)
			hip := v(0.38*end-0.18, side*0.45, height-0.15)
			foot := v(hip.X+0.25*ahead+reach*end, side*0.56, 0.1+0.2*lifted)
			knee := bake.Joint(hip, foot, 0.4, v(end, side*0.3, 0))
			c.Limb(shell, hip, knee, 0.2, 0.13)
			c.Limb(gunmetal, knee, foot, 0.11, 0.1)
			c.Pad(rubber, foot, v(0.3, 0.26, 0.2), 0.8, 0.8)
		}
	}
}
