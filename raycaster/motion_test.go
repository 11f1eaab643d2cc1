package raycaster_test

import (
	"math"
	"slices"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// striped is a material, 4 m square, of two halves: side by side or one above the other.
func striped(sideBySide bool) *texture.Material {
	image := texture.NewImage(32, 32)
	for i := range image.Pixels {
		image.Pixels[i] = texture.RGB(0xff0000)
		if sideBySide && i%32 >= 16 || !sideBySide && i/32 >= 16 {
			image.Pixels[i] = texture.RGB(0x00ff00)
		}
	}
	return &texture.Material{Texture: texture.New(image), Width: 4, Height: 4}
}

// endWall is a corridor of one room whose walls have a face.
func endWall(face level.Face) *level.World {
	plan := leveltest.Corridor(0)
	plan.Shapes[0].Finishes[0].Lower = face
	return leveltest.World(plan)
}

func TestFramesAreShownInTurn(t *testing.T) {
	material := leveltest.Paint(0xff0000)
	material.Frames, material.FrameTime = []*texture.Texture{material.Texture, texture.Plain(texture.RGB(0x00ff00))}, 0.5
	world := endWall(level.Face{Material: material})
	world.Sectors[0].FloorMaterial = material
	for seconds, want := range map[float64]rune{0.1: 'r', 0.6: 'g', 1.1: 'r'} {
		world.Time = seconds
		picture := render(raycaster.Scene{World: world}, raycaster.Camera{At: geom.Vec3{X: 0.2, Y: 2, Z: 1}})
		if wall, floor := hue(picture, width/2, height/2), hue(picture, width/2, height-1); wall != want || floor != want {
			t.Errorf("at %g s the wall is %c and the floor %c, want %c", seconds, wall, floor, want)
		}
	}
}

func TestScrollingIsAShiftThatGrowsWithTime(t *testing.T) {
	moving := striped(true)
	moving.ScrollRight = 0.5
	world := endWall(level.Face{Material: moving})
	before := render(raycaster.Scene{World: world}, eastward)
	world.Time = 2
	after := render(raycaster.Scene{World: world}, eastward)
	shifted := render(raycaster.Scene{World: endWall(level.Face{Material: striped(true), Shift: geom.Vec2{X: 1}})}, eastward)
	if slices.Equal(before.Pixels, after.Pixels) || count(after, 'r') != count(shifted, 'r') {
		t.Errorf("red pixels: %d at first, %d after scrolling a metre, %d when shifted a metre", count(before, 'r'), count(after, 'r'), count(shifted, 'r'))
	}
}

func TestAFaceHangsFromItsAnchor(t *testing.T) {
	for anchor, want := range map[level.Anchor]rune{level.AtZero: 'g', level.AtFloorBeyond: 'r'} {
		plan := leveltest.Corridor(0, 2)
		plan.Shapes[0].Finishes[0].Lower = level.Face{Material: striped(false), Anchor: anchor}
		if got := hue(render(raycaster.Scene{World: leveltest.World(plan)}, eastward), width/2, height/2+12); got != want {
			t.Errorf("anchor %d: the step is %c, want %c", anchor, got, want)
		}
	}
}

func TestAMiddleFaceIsOneRepeatHighAndSeenPast(t *testing.T) {
	plan := leveltest.Corridor(0, 0)
	plan.Shapes[0].Finishes[0].Middle = level.Face{Material: leveltest.Paint(0xff0000), Anchor: level.AtLintel}
	plan.Shapes[1].Space = plan.Shapes[0].Space
	plan.Shapes[1].Finishes[0].Lower.Material = leveltest.Paint(0x00ff00)
	picture := render(raycaster.Scene{World: leveltest.World(plan)}, eastward)
	if above, below := hue(picture, width/2, height/2-6), hue(picture, width/2, height/2+6); above != 'r' || below != 'g' {
		t.Errorf("got %c above %c, want the banner above the far wall", above, below)
	}
}

func TestAThrownSwitchShowsItsOtherFace(t *testing.T) {
	lever := leveltest.Paint(0xff0000)
	lever.Thrown = leveltest.Paint(0x00ff00)
	world := endWall(level.Face{Material: lever})
	world.Walls[0].Switch = 1
	for thrown, want := range map[bool]rune{false: 'r', true: 'g'} {
		world.Thrown = []bool{thrown}
		if got := hue(render(raycaster.Scene{World: world}, eastward), width/2, height/2); got != want {
			t.Errorf("thrown %v: got %c, want %c", thrown, got, want)
		}
	}
}

func TestLightsChangeByThemselvesUnlessTheViewIsSteady(t *testing.T) {
	for _, pattern := range []level.Pattern{level.Flickering, level.Wavering, level.Pulsing, level.Blinking} {
		plan := leveltest.Corridor(0)
		plan.Shapes[0].Space.Flicker = level.Flicker{Pattern: pattern, Period: 0.5, Dim: 0.7}
		world := leveltest.World(plan)
		for _, steady := range []bool{false, true} {
			seen := map[texture.Color]bool{}
			for step := range 100 {
				world.Time = float64(step) * 0.21
				seen[render(raycaster.Scene{World: world, Steady: steady}, eastward).Pixels[height/2*width+width/2]] = true
			}
			if changes := len(seen) > 1; changes == steady {
				t.Errorf("pattern %d, steady %v: the wall had %d colours", pattern, steady, len(seen))
			}
		}
	}
}

func TestASkyImageTurnsWithTheCompassAndStaysPutWhenWalking(t *testing.T) {
	plan := leveltest.Corridor(0)
	plan.Shapes[0].Space.Outdoors, plan.Shapes[0].Space.Ceiling = true, 1
	plan.Sky.Image = striped(true).Texture
	scene := raycaster.Scene{World: leveltest.World(plan)}
	sky := func(x, angle float64) rune {
		return hue(render(scene, raycaster.Camera{At: geom.Vec3{X: x, Y: 2, Z: 2}, Angle: angle}), width/2, height/3)
	}
	const quarter = 2 * math.Pi / 8 / 4 // a square image goes round eight times
	if got := string([]rune{sky(1, -quarter), sky(3, -quarter), sky(1, -3*quarter)}); got != "rrg" {
		t.Errorf("got %s, want red, red from further on, and green to the right", got)
	}
}
