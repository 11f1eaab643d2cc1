package level_test

import (
	"math"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

// dividedHall has a red lamp in its west room, and a wall of the given height in its middle one.
func dividedHall(wall float64, unshadowed bool) *level.World {
	plan := leveltest.Corridor(0, wall, 0)
	for _, shape := range plan.Shapes {
		shape.Space.Ambient = level.RGB{R: 0.3, G: 0.3, B: 0.3}
	}
	plan.Unshadowed = unshadowed
	plan.Lights = []level.Light{{At: geom.Vec3{X: 2, Y: 2, Z: 2}, Color: level.RGB{R: 1}, Reach: 20}}
	return leveltest.World(plan)
}

func TestLampsColourFadeAndCastShadows(t *testing.T) {
	under, far := geom.Vec3{X: 2, Y: 2}, geom.Vec3{X: 10, Y: 2}
	open, walled := dividedHall(0, false), dividedHall(3, false)
	if light := open.LightAt(under, level.Near, true); light.R < 1 || math.Abs(float64(light.G)-0.3) > 0.02 {
		t.Errorf("under a red lamp the light is %v", light)
	}
	if light := open.LightAt(far, level.Near, true); light.R > 0.7 || light.R < 0.4 {
		t.Errorf("8 m from the lamp the light is %v", light)
	}
	if light := walled.LightAt(far, level.Near, true); light.R != light.G {
		t.Errorf("behind a wall the light is %v, want ambient alone", light)
	}
	if walled, open := dividedHall(3, true).LightAt(far, level.Near, true), dividedHall(0, true).LightAt(far, level.Near, true); walled != open {
		t.Errorf("unshadowed light is %v behind a wall and %v without it", walled, open)
	}
}

func TestCornersAreDarkAndSeamsAreNot(t *testing.T) {
	world := leveltest.World(leveltest.Corridor(0, 0))
	middle, seam, corner := world.LightAt(geom.Vec3{X: 2, Y: 2}, level.Near, true), world.LightAt(geom.Vec3{X: 4, Y: 2}, level.Near, true), world.LightAt(geom.Vec3{X: 0.1, Y: 0.1}, level.Near, true)
	if seam != middle || corner.R > 0.7*middle.R {
		t.Errorf("the middle has %v, the seam %v and the corner %v", middle, seam, corner)
	}
}

func TestTheSunReachesOnlyWhatIsUnderTheSky(t *testing.T) {
	plan := leveltest.Corridor(0, 0)
	plan.Sky = level.Sky{Sun: level.RGB{B: 0.5}, SunHeight: 1.4}
	plan.Shapes[0].Space.Outdoors = true
	world := leveltest.World(plan)
	yard, room := world.LightAt(geom.Vec3{X: 2, Y: 2}, level.Near, true), world.LightAt(geom.Vec3{X: 6, Y: 2}, level.Near, true)
	if yard.B < 1.2*yard.R || room.B != room.R {
		t.Errorf("the yard has %v and the room %v", yard, room)
	}
}

func TestTheThinnestFaceHasLight(t *testing.T) {
	world := leveltest.World(leveltest.Corridor(0, 0.001))
	for detail := level.Near; detail <= level.Far; detail++ {
		if light := world.Lighting(0, detail).Walls[1].At(geom.Vec2{X: 2}); light == 0 {
			t.Errorf("a step of 1 mm is unlit at detail %d", detail)
		}
	}
}

func TestStrongAmbientLightKeepsItsCornersDark(t *testing.T) {
	plan := leveltest.Corridor(0)
	plan.Shapes[0].Space.Ambient = level.RGB{R: 2, G: 2, B: 2}
	world := leveltest.World(plan)
	if middle, corner := world.LightAt(geom.Vec3{X: 2, Y: 2}, level.Near, true), world.LightAt(geom.Vec3{X: 0.1, Y: 0.1}, level.Near, true); middle.R < 1.4 || corner.R > 0.55*middle.R {
		t.Errorf("the middle has %v and the corner %v", middle, corner)
	}
}

func TestAfterItsStepsNoLightIsLeftToBake(t *testing.T) {
	for angle := 0.0; angle < 6; angle++ {
		l := dividedHall(1, false).Level
		l.Start = level.Place{At: geom.Vec2{X: 2, Y: 2}, Angle: angle}
		for _, step := range l.BakeSteps() {
			step()
		}
		// AllocsPerRun's own first run is not counted, so it must not be the one that asks.
		asked := false
		if testing.AllocsPerRun(1, func() {
			for sector := 0; asked && sector < len(l.Sectors); sector++ {
				_, _ = l.Lighting(sector, level.Near), l.Lighting(sector, level.Far)
			}
			asked = true
		}) != 0 {
			t.Errorf("facing %v, some light was still to be baked", angle)
		}
	}
}
