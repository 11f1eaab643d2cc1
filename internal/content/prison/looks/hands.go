package looks

import (
	"math"

	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/level/geom"
)

const glove bake.Paint = 0x6c4830

// forearm runs from a wrist towards an elbow, into a creased sleeve.
func forearm(c bake.Builder, wrist, elbow geom.Vec3) {
	c = c.Within(bake.Between(wrist, elbow)).At(0, 0, -elbow.Sub(wrist).Len()/2)
	c.Limb(skin, v(0, 0, 0), v(0, 0, 0.06), 0.028, 0.032)
	c.Tube(0xffa858, v(0, 0, 0.018), v(0, 0, 0.045), 0.04, 0.043)
	for i := range 8 {
		z, radius := 0.07+0.05*float64(i), 0.046+0.002*float64(i)
		c.At(0, 0, z).Rolled(0.3*sides[i%2]).Pad(jumpsuit, v(0, 0, 0), v(2*radius, 2*radius, 0.085), 1.05, 1.05)
	}
}

// grasp is a right hand in a fingerless glove, closed on an upright grip at the origin, or with
// side -1 a left one.
func grasp(c bake.Builder, side float64) {
	c.Pad(glove, v(-0.022, -side*0.012, -0.01), v(0.08, 0.06, 0.082), 0.85, 0.9)
	for i := range 4 {
		z := 0.018 - 0.021*float64(i)
		c.Limb(skin, v(0.04, -side*0.02, z), v(0.022, side*0.026, z), 0.0125, 0.012)
	}
	c.Limb(glove, v(-0.042, side*0.012, 0.002), v(-0.022, side*0.024, 0.022), 0.02, 0.016)
	c.Limb(skin, v(-0.015, side*0.028, 0.027), v(0.025, side*0.027, 0.032), 0.0135, 0.011)
}

func heldPistol(c bake.Builder, kick float64) geom.Vec3 {
	c = c.At(0.6-0.025*kick, -0.19, -0.225+0.012*kick).Yawed(0.36).Pitched(-0.08 - 0.3*kick)
	pistolWithSlide(c.At(0, 0, -0.002).Scaled(1.08), 0.035*art.Smooth(0.5, 1, kick))
	grasp(c, 1)
	forearm(c, v(-0.052, -0.018, -0.018), v(-0.3, -0.08, -0.07))
	return c.Point(v(0.26, 0, 0.082))
}

func heldShotgun(c bake.Builder, kick, tilt, pump float64) geom.Vec3 {
	c = c.At(0.34-0.06*kick+0.02*tilt, -0.19-0.02*tilt, -0.22).Yawed(0.22 + 0.2*tilt).Pitched(-0.06 - 0.09*kick - 0.12*tilt).Rolled(0.2 * tilt)
	shotgunWithPump(c, pump)
	grasp(c.At(-0.04, 0, 0), 1)
	left := c.At(0.38-pump, 0, 0.02)
	left.Pad(glove, v(-0.01, 0.03, -0.026), v(0.12, 0.074, 0.06), 1, 0.9)
	left.Limb(skin, v(-0.025, 0.052, -0.005), v(0.045, 0.046, 0.026), 0.02, 0.015)
	for i := range 4 {
		x := 0.026*float64(i) - 0.03
		left.Limb(skin, v(x, -0.042, -0.015), v(x, -0.036, 0.028), 0.013, 0.012)
	}
	forearm(left, v(-0.07, 0.055, -0.042), v(-0.24, 0.22, -0.14))
	return c.Point(v(0.66, 0, 0.075))
}

func heldLauncher(c bake.Builder, kick float64) geom.Vec3 {
	c = c.At(0.6-0.08*kick, -0.35, -0.39).Yawed(0.33).Pitched(-0.13 - 0.09*kick)
	launcherTube(c)
	if kick == 0 {
		warhead(c)
	}
	left := c.At(0.28, 0, 0.01)
	grasp(left, -1)
	forearm(left, v(-0.05, 0.02, -0.016), v(-0.25, 0.2, -0.1))
	return c.Point(v(0.56, 0, 0.13))
}

// fists are up in a boxer's guard; the right one is thrown by so much, from 0 to 1.
func fists(c bake.Builder, thrown float64) geom.Vec3 {
	right := v(0.46, -0.17, -0.13).Lerp(v(0.58, -0.04, -0.04), thrown)
	fist(c.Moved(right).Yawed(0.45).Pitched(-0.8+0.35*thrown).Rolled(-0.1-0.2*thrown), 1)
	fist(c.At(0.5-0.06*thrown, 0.17, -0.135-0.03*thrown).Yawed(-0.45).Pitched(-0.8).Rolled(0.1), -1)
	return geom.Vec3{}
}

// fist is a right one with its knuckles forward and its back up, or with side -1 a left one.
func fist(c bake.Builder, side float64) {
	c.Pad(glove, v(-0.008, 0, 0), v(0.085, 0.096, 0.056), 1, 0.92)
	c.Box(0x7c563c, v(-0.014, 0, 0.027), v(0.02, 0.075, 0.01))
	for i := range 4 {
		y := side * (0.034 - 0.023*float64(i))
		x := 0.042 - 0.004*math.Abs(float64(i)-1)
		c.Limb(skin, v(x, y, 0.018), v(x+0.008, y, -0.026), 0.0138, 0.013)
	}
	c.Limb(skin, v(-0.02, side*0.04, -0.012), v(0.022, side*0.055, -0.022), 0.02, 0.015)
	c.Limb(skin, v(0.022, side*0.055, -0.022), v(0.042, side*0.028, -0.04), 0.015, 0.012)
	forearm(c, v(-0.048, 0, 0), v(-0.3, 0, 0.04))
}

func heldChaingun(c bake.Builder, turn float64) geom.Vec3 {
	c = c.At(0.44-0.025*turn, -0.22, -0.28).Yawed(0.26).Pitched(-0.1 - 0.02*turn)
	spunChaingun(c, turn)
	grasp(c, 1)
	return c.Point(v(0.64, 0, 0.08))
}

func heldRailgun(c bake.Builder, charge float64) geom.Vec3 {
	kick := art.Smooth(0.4, 0, charge)
	c = c.At(0.4-0.07*kick, -0.2, -0.24).Yawed(0.21).Pitched(-0.07 - 0.08*kick)
	chargedRailgun(c, charge)
	grasp(c, 1)
	return c.Point(v(0.78, 0, 0.075))
}
