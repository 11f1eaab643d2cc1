package looks

import (
	"math"

	"cellblock/internal/art/bake"
)

// Guns are built around the hand that grips them and point along X. The same ones lie on the
// floor, arm the enemies and fill the player's hands, so they are stouter than real ones.

func pistol(c bake.Builder) { pistolWithSlide(c, 0) }

// pistolWithSlide has its slide so many metres back.
func pistolWithSlide(c bake.Builder, back float64) {
	c.Pitched(0.25).Pad(rubber, v(-0.005, 0, -0.005), v(0.058, 0.036, 0.125), 1, 1)
	c.Box(rubber|bake.Glossy, v(0.065, 0, 0.045), v(0.2, 0.038, 0.026))
	c.Box(gunmetal, v(0.05, 0, 0.008), v(0.06, 0.012, 0.01))
	c.Tube(steel, v(0.1, 0, 0.07), v(0.19, 0, 0.07), 0.012, 0.012)
	c.Box(soot, v(-0.042, 0, 0.062), v(0.018, 0.012, 0.026))
	slide := c.At(-back, 0, 0.074)
	slide.Wedge(0x78849c|bake.Glossy, v(0.072, 0, 0), v(0.215, 0.044, 0.042), 1, 0.78)
	slide.Box(chrome, v(0.075, 0, 0.019), v(0.2, 0.026, 0.008))
	slide.Box(brass, v(0.075, 0, 0.002), v(0.045, 0.042, 0.014))
	slide.Box(redLight, v(0.168, 0, 0.028), v(0.012, 0.008, 0.013))
	for i := range 3 {
		slide.Wedge(soot, v(-0.018+0.016*float64(i), 0, -0.002), v(0.006, 0.046, 0.03), 1, 0.85)
	}
	for _, side := range sides {
		slide.Box(soot, v(-0.026, side*0.011, 0.026), v(0.012, 0.011, 0.012))
	}
}

func shotgun(c bake.Builder) { shotgunWithPump(c, 0) }

// shotgunWithPump has its pump so many metres back.
func shotgunWithPump(c bake.Builder, back float64) {
	c.At(-0.14, 0, 0.005).Pitched(-1.85).Pad(walnut, v(0, 0, 0), v(0.065, 0.05, 0.3), 1.8, 1)
	c.Wedge(0x3c4252|bake.Glossy, v(0.09, 0, 0.05), v(0.22, 0.062, 0.085), 0.92, 0.8)
	c.Box(steel, v(0.195, 0, 0.05), v(0.02, 0.064, 0.088))
	for i := range 3 {
		at := v(0.06+0.032*float64(i), 0.034, 0.018)
		c.Tube(signal, at, at.Add(v(0, 0, 0.046)), 0.013, 0.013)
		c.Tube(brass, at.Add(v(0, 0, 0.045)), at.Add(v(0, 0, 0.06)), 0.014, 0.014)
	}
	c.Box(soot, v(0.01, 0, 0.096), v(0.02, 0.026, 0.012))
	c.Tube(0x646e84|bake.Glossy, v(0.18, 0, 0.072), v(0.62, 0, 0.072), 0.025, 0.025)
	c.Tube(gunmetal, v(0.18, 0, 0.028), v(0.56, 0, 0.028), 0.02, 0.02)
	c.Pad(gunmetal, v(0.55, 0, 0.052), v(0.03, 0.05, 0.094), 1, 1)
	c.Box(chrome, v(0.33, 0, 0.097), v(0.52, 0.012, 0.007))
	c.Ball(amberLight, v(0.6, 0, 0.101), 0.009)
	pump := c.At(0.39-back, 0, 0.026)
	pump.Pad(walnut, v(0, 0, 0), v(0.22, 0.076, 0.066), 1, 1)
	for i := range 4 {
		pump.Pad(0x50280f, v(-0.06+0.04*float64(i), 0, 0), v(0.01, 0.079, 0.068), 1, 1)
	}
}

func launcher(c bake.Builder) {
	launcherTube(c)
	warhead(c)
}

func warhead(c bake.Builder) {
	c.Tube(enamel, v(0.45, 0, 0.12), v(0.55, 0, 0.12), 0.06, 0.088)
	c.Tube(signal, v(0.54, 0, 0.12), v(0.6, 0, 0.12), 0.09, 0.09)
	c.Tube(signal, v(0.59, 0, 0.12), v(0.76, 0, 0.12), 0.09, 0.015)
}

func launcherTube(c bake.Builder) {
	c.Pitched(0.2).Pad(rubber, v(0, 0, 0), v(0.06, 0.04, 0.13), 1, 1)
	c = c.At(0, 0, 0.12)
	c.Tube(olive, v(-0.26, 0, 0), v(0.42, 0, 0), 0.07, 0.07)
	c.Tube(gunmetal, v(-0.32, 0, 0), v(-0.22, 0, 0), 0.095, 0.075)
	c.Tube(gunmetal, v(0.38, 0, 0), v(0.45, 0, 0), 0.076, 0.08)
	c.Tube(brass, v(0.27, 0, 0), v(0.35, 0, 0), 0.074, 0.074)
	c.Tube(soot, v(0.3, 0, 0), v(0.32, 0, 0), 0.076, 0.076)
	c.Tube(steel, v(0.02, 0, 0), v(0.06, 0, 0), 0.078, 0.078)
	c.Box(gunmetal, v(0.14, 0, 0.072), v(0.24, 0.03, 0.02))
	c.Pad(rubber, v(0.28, 0, -0.11), v(0.05, 0.04, 0.12), 1, 1)
	c.Box(gunmetal, v(0.13, 0.075, 0.05), v(0.08, 0.06, 0.056))
	c.Box(greenLight, v(0.09, 0.075, 0.05), v(0.008, 0.036, 0.03))
}

// rocket points along X and is half a metre long.
func rocket(c bake.Builder) {
	c.Tube(enamel, v(-0.22, 0, 0), v(0.1, 0, 0), 0.06, 0.07)
	c.Egg(signal, v(0.1, 0, 0), v(0.32, 0.15, 0.15))
	c.Box(signal, v(-0.2, 0, 0), v(0.1, 0.22, 0.025))
	c.Box(signal, v(-0.2, 0, 0), v(0.1, 0.025, 0.22))
}

// rifle is the sniper's: a metre long, under a scope.
func rifle(c bake.Builder) {
	c.Pad(walnut, v(0.08, 0, 0.03), v(0.66, 0.06, 0.1), 1, 1)
	c.Tube(chrome, v(0.3, 0, 0.06), v(0.95, 0, 0.06), 0.03, 0.024)
	c.Tube(soot, v(0.88, 0, 0.06), v(1, 0, 0.06), 0.045, 0.045)
	c.Tube(soot, v(0.05, 0, 0.13), v(0.32, 0, 0.13), 0.035, 0.05)
}

func chaingun(c bake.Builder) { spunChaingun(c, 0) }

// spunChaingun has its barrels turned by a share of the step from one to the next.
func spunChaingun(c bake.Builder, turn float64) {
	const barrels, casing = 5, 0xe8b020 | bake.Glossy
	c.Pitched(0.2).Pad(rubber, v(0, 0, -0.01), v(0.06, 0.04, 0.13), 1, 1)
	c = c.At(0, 0, 0.08)
	c.Pad(gunmetal, v(0.04, 0, 0), v(0.26, 0.12, 0.12), 1, 0.85)
	c.Tube(casing, v(0.12, 0, 0), v(0.25, 0, 0), 0.074, 0.07)
	c.Tube(soot, v(0.17, 0, 0), v(0.19, 0, 0), 0.076, 0.076)
	c.Tube(soot, v(0.2, 0, 0), v(0.56, 0, 0), 0.03, 0.03)
	for i := range barrels {
		c.Rolled(2*math.Pi*(float64(i)+turn)/barrels).Tube(chrome, v(0.24, 0, 0.042), v(0.6, 0, 0.042), 0.016, 0.016)
	}
	for _, x := range [...]float64{0.38, 0.53} {
		c.Tube(gunmetal, v(x, 0, 0), v(x+0.025, 0, 0), 0.064, 0.064)
	}
	c.Tube(casing, v(0.1, -0.05, -0.11), v(0.1, 0.05, -0.11), 0.085, 0.085)
	for i := range 5 {
		at := v(0.04, 0.066+0.006*float64(i), 0.03-0.022*(float64(i)-turn))
		c.Tube(brass, at, at.Add(v(0.075, 0, 0)), 0.01, 0.007)
	}
}

const railLight = 0xa070ff | bake.Glowing

func railgun(c bake.Builder) { chargedRailgun(c, 1) }

// chargedRailgun has a share of its coils alight.
func chargedRailgun(c bake.Builder, charge float64) {
	const coils = 4
	c.Pitched(0.25).Pad(rubber, v(0, 0, -0.005), v(0.06, 0.04, 0.13), 1, 1)
	c = c.At(0, 0, 0.075)
	c.Wedge(enamel, v(0.02, 0, 0), v(0.36, 0.075, 0.09), 0.85, 0.7)
	c.Box(0x6838e0|bake.Glossy, v(0.02, 0, -0.005), v(0.24, 0.08, 0.03))
	for _, side := range sides {
		c.Box(steel, v(0.46, side*0.024, 0), v(0.6, 0.018, 0.04))
	}
	for i := range coils {
		light, x := rubber, 0.22+0.085*float64(i)
		if float64(i) < charge*coils {
			light = railLight
		}
		c.Tube(light, v(x, 0, 0), v(x+0.035, 0, 0), 0.052, 0.052)
	}
}
