package raycaster_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// grey is a pixel's green channel, which in these grey scenes stands for its brightness.
func grey(picture *texture.Image, x, y int) int {
	_, g, _, _ := picture.Pixels[y*picture.Width+x].Channels()
	return g
}

// greyRoom is 8 m square, with its south-west corner at the origin.
func greyRoom(outdoors bool, sky level.Sky) *level.World {
	room := leveltest.Room(geom.Box{Max: geom.Vec2{X: 8, Y: 8}}, 0, 4, leveltest.Paint(0x808080))
	room.Space.Outdoors = outdoors
	return leveltest.World(level.Plan{Setting: level.Setting{Sky: sky}, Shapes: []level.Shape{room}})
}

// acrossRoom sees the east wall of a greyRoom 7 m off, and the floor 4 m off in row 44.
var acrossRoom = raycaster.Camera{At: geom.Vec3{X: 1, Y: 4, Z: 2}, FOV: math.Pi / 2}

func TestAZeroFieldOfViewIsTheDefault(t *testing.T) {
	scene := raycaster.Scene{World: greyRoom(false, level.Sky{})}
	zero, stated := acrossRoom, acrossRoom
	zero.FOV, stated.FOV = 0, raycaster.DefaultFOV
	if !slices.Equal(render(scene, zero).Pixels, render(scene, stated).Pixels) {
		t.Error("the pictures differ")
	}
}

func TestAMovingLightBrightensWhatItReaches(t *testing.T) {
	card := raycaster.Sprite{At: geom.Vec3{X: 7, Y: 3, Z: 1.5}, Width: 0.5, Height: 1, Texture: texture.Plain(texture.RGB(0x606060))}
	scene := raycaster.Scene{World: greyRoom(false, level.Sky{}), Sprites: []raycaster.Sprite{card}}
	dark := render(scene, acrossRoom)
	scene.Lights = []level.Light{{At: geom.Vec3{X: 7, Y: 4, Z: 1}, Color: level.RGB{R: 1, G: 1, B: 1}, Reach: 3}}
	lit := render(scene, acrossRoom)
	for name, at := range map[string]image.Point{"wall": {38, 28}, "floor": {40, 37}, "sprite": {46, 24}} {
		if gain := grey(lit, at.X, at.Y) - grey(dark, at.X, at.Y); gain < 15 {
			t.Errorf("the %s is brighter by %d", name, gain)
		}
	}
	if gain := grey(lit, 2, 24) - grey(dark, 2, 24); gain != 0 {
		t.Errorf("a wall out of reach is brighter by %d", gain)
	}
}

func TestAShadowDarkensOnlyTheFloorBelow(t *testing.T) {
	card := raycaster.Sprite{At: geom.Vec3{X: 5, Y: 4, Z: 1.5}, Width: 1, Height: 1, Texture: texture.Plain(texture.RGB(0xff0000))}
	scene := raycaster.Scene{World: greyRoom(false, level.Sky{}), Sprites: []raycaster.Sprite{card}}
	bare := render(scene, acrossRoom)
	scene.Sprites[0].Shadow = 0.6
	shaded := render(scene, acrossRoom)
	if got, was := grey(shaded, 40, 44), grey(bare, 40, 44); got > was*6/10 {
		t.Errorf("the floor below goes from %d to %d", was, got)
	}
	for _, at := range []image.Point{{50, 44}, {40, 37}, {40, 33}} {
		if grey(shaded, at.X, at.Y) != grey(bare, at.X, at.Y) {
			t.Errorf("the shadow reaches %v", at)
		}
	}
}

func TestStarsShowInTheSkyAlone(t *testing.T) {
	sky := level.Sky{Zenith: texture.RGB(0x000008), Horizon: texture.RGB(0x000010)}
	plain := render(raycaster.Scene{World: greyRoom(true, sky)}, acrossRoom)
	sky.Stars = true
	starry := render(raycaster.Scene{World: greyRoom(true, sky)}, acrossRoom)
	stars := 0
	for i := range plain.Pixels {
		x, y := i%width, i/width
		if gain := grey(starry, x, y) - grey(plain, x, y); gain > 30 {
			stars++
		} else if gain != 0 && y > 13 {
			t.Fatalf("a star shines through the wall at (%d, %d)", x, y)
		}
	}
	if stars < 10 {
		t.Errorf("%d pixels are starlit", stars)
	}
}

func TestAStarkPictureOutlinesCorners(t *testing.T) {
	picture := render(raycaster.Scene{World: greyRoom(false, level.Sky{}), Stark: true}, acrossRoom)
	// The far wall's left edge is at column 17, and its foot at row 35.
	wall, floor := grey(picture, 40, 24), grey(picture, 40, 44)
	corner, foot := max(grey(picture, 16, 24), grey(picture, 17, 24)), max(grey(picture, 40, 34), grey(picture, 40, 35))
	if min(corner, foot) < max(wall, floor)+100 {
		t.Errorf("corner %d, foot %d, wall %d, floor %d: want bright lines on a dark ground", corner, foot, wall, floor)
	}
}

func TestARailFadesAtTheEye(t *testing.T) {
	rail := texture.NewImage(1, 4)
	rail.Pixels[1], rail.Pixels[2] = texture.RGB(0xff0000), texture.RGB(0xff0000)
	plan := leveltest.Corridor(0, 0)
	plan.Shapes[1].Finishes[0].Lower.Material = leveltest.Paint(0x00ff00)
	plan.Panels = []level.Panel{{A: geom.Vec2{X: 4}, B: geom.Vec2{X: 4, Y: 4}, Top: 4, Material: &texture.Material{Texture: texture.New(rail), Width: 4, Height: 4}}}
	for x, want := range map[float64]rune{2: 'r', 3.6: 'g'} {
		picture := render(raycaster.Scene{World: leveltest.World(plan)}, raycaster.Camera{At: geom.Vec3{X: x, Y: 2, Z: 2}})
		if got := hue(picture, width/2, height/2); got != want {
			t.Errorf("from x = %v the middle is %c, want %c", x, got, want)
		}
	}
}
