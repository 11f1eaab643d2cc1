package art

import (
	"math"

	"cellblock/level/geom"
)

// A handPose is one drawing of the weapon in hand.
type handPose int

const (
	fistsReady handPose = iota
	fistsSwinging
	fistsLanding
	pistolReady
	pistolKicking
	pistolSettling
	shotgunReady
	shotgunKicking
	shotgunTilted
	shotgunPumped
	launcherReady
	launcherKicking
	launcherSettling
	handPoseCount
)

// build makes the weapon and the arms around an eye at the origin, and returns where the muzzle is.
func (p handPose) build(c clay) geom.Vec3 {
	switch p {
	case fistsReady:
		return fists(c, 0)
	case fistsSwinging:
		return fists(c, 0.5)
	case fistsLanding:
		return fists(c, 1)
	case pistolReady:
		return heldPistol(c, 0)
	case pistolKicking:
		return heldPistol(c, 1)
	case pistolSettling:
		return heldPistol(c, 0.4)
	case shotgunReady:
		return heldShotgun(c, 0, 0, 0)
	case shotgunKicking:
		return heldShotgun(c, 1, 0, 0)
	case shotgunTilted:
		return heldShotgun(c, 0, 0.7, 0)
	case shotgunPumped:
		return heldShotgun(c, 0, 1, 0.11)
	case launcherKicking:
		return heldLauncher(c, 1)
	case launcherSettling:
		return heldLauncher(c, 0.4)
	default:
		return heldLauncher(c, 0)
	}
}

// forearm runs from a wrist towards an elbow, into a rolled sleeve.
func forearm(c clay, wrist, elbow geom.Vec3) {
	along := func(metres float64) geom.Vec3 { return wrist.Add(elbow.Sub(wrist).Unit().Scale(metres)) }
	c.limb(skin, wrist, along(0.08), 0.029, 0.035)
	c.tube(0xff9a40, along(0.035), along(0.07), 0.043, 0.046)
	c.limb(jumpsuit, along(0.09), along(0.3), 0.046, 0.058)
}

// grasp is a right hand closed on an upright grip at the origin, or with side -1 a left one.
func grasp(c clay, side float64) {
	c.pad(skin, v(-0.018, -side*0.014, -0.004), v(0.085, 0.058, 0.088), 0.9, 0.9)
	for i := range 4 {
		z := 0.024 - 0.021*float64(i)
		c.limb(skin, v(0.04, -side*0.02, z), v(0.03, side*0.024, z), 0.0125, 0.012)
	}
	c.limb(skin, v(-0.04, side*0.012, 0.012), v(-0.005, side*0.027, 0.032), 0.02, 0.015)
	c.limb(skin, v(-0.005, side*0.027, 0.032), v(0.035, side*0.026, 0.034), 0.014, 0.011)
}

func heldPistol(c clay, kick float64) geom.Vec3 {
	c = c.at(0.42-0.03*kick, -0.125, -0.172+0.008*kick).yawed(0.2).pitched(-0.06 - 0.3*kick)
	pistolWithSlide(c, 0.04*smooth(0.5, 1, kick))
	grasp(c, 1)
	forearm(c, v(-0.055, -0.014, -0.016), v(-0.3, -0.1, -0.1))
	c.pad(skin, v(0.005, 0.028, -0.028), v(0.085, 0.04, 0.07), 0.9, 0.8)
	c.limb(skin, v(0, 0.04, 0), v(0.06, 0.03, 0.02), 0.016, 0.011)
	forearm(c, v(-0.035, 0.04, -0.042), v(-0.25, 0.2, -0.12))
	return c.frame.Point(v(0.22, 0, 0.075))
}

func heldShotgun(c clay, kick, tilt, pump float64) geom.Vec3 {
	c = c.at(0.36-0.06*kick+0.04*tilt, -0.15, -0.225).yawed(0.15 + 0.16*tilt).pitched(-0.08 - 0.12*kick - 0.16*tilt).rolled(0.25 * tilt)
	shotgunWithPump(c, pump)
	grasp(c.at(-0.04, 0, 0), 1)
	left := c.at(0.38-pump, 0, 0.02)
	left.pad(skin, v(-0.01, 0.024, -0.022), v(0.11, 0.066, 0.056), 1, 0.9)
	left.limb(skin, v(-0.035, 0.044, -0.005), v(0.035, 0.042, 0.026), 0.02, 0.013)
	for i := range 4 {
		x := 0.026*float64(i) - 0.03
		left.limb(skin, v(x, -0.042, -0.015), v(x, -0.036, 0.028), 0.013, 0.012)
	}
	forearm(left, v(-0.06, 0.045, -0.038), v(-0.26, 0.2, -0.16))
	return c.frame.Point(v(0.66, 0, 0.075))
}

func heldLauncher(c clay, kick float64) geom.Vec3 {
	c = c.at(0.42-0.08*kick, -0.24, -0.35).yawed(0.2).pitched(-0.12 - 0.1*kick)
	launcher(c)
	left := c.at(0.28, 0, 0.01)
	grasp(left, -1)
	forearm(left, v(-0.05, 0.02, -0.016), v(-0.25, 0.2, -0.1))
	return c.frame.Point(v(0.56, 0, 0.13))
}

// fists are up in a boxer's guard; the right one is thrown by so much, from 0 to 1.
func fists(c clay, thrown float64) geom.Vec3 {
	right := v(0.46, -0.17, -0.15).Lerp(v(0.56, -0.035, -0.065), thrown)
	fist(c.moved(right).yawed(0.4).pitched(-0.65+0.3*thrown).rolled(0.7-0.6*thrown), 1)
	fist(c.at(0.48-0.06*thrown, 0.17, -0.15-0.02*thrown).yawed(-0.4).pitched(-0.65).rolled(-0.7), -1)
	return geom.Vec3{}
}

// fist is a right one with its knuckles forward and its back up, or with side -1 a left one.
func fist(c clay, side float64) {
	c.pad(skin, v(0, 0, 0), v(0.095, 0.092, 0.056), 1, 0.95)
	c.pad(0xe8e4d8, v(-0.004, 0, 0), v(0.042, 0.098, 0.063), 1, 0.95)
	for i := range 4 {
		y := side * (0.034 - 0.023*float64(i))
		x := 0.046 - 0.004*math.Abs(float64(i)-1)
		c.limb(skin, v(x, y, 0.018), v(x+0.004, y, -0.026), 0.0145, 0.013)
	}
	c.limb(skin, v(-0.02, side*0.04, -0.012), v(0.022, side*0.055, -0.022), 0.02, 0.015)
	c.limb(skin, v(0.022, side*0.055, -0.022), v(0.042, side*0.028, -0.04), 0.015, 0.012)
	forearm(c, v(-0.055, 0, 0), v(-0.3, 0, 0))
}
