package raycaster_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

const width, height = 80, 48

// eastward stands in the first room of a leveltest.Corridor and looks along it.
var eastward = raycaster.Camera{At: geom.Vec3{X: 1, Y: 2, Z: 2}, FOV: math.Pi / 2}

func render(scene raycaster.Scene, camera raycaster.Camera) *texture.Image {
	picture := texture.NewImage(width, height)
	new(raycaster.Renderer).Render(picture, &scene, camera)
	return picture
}

// hue names the channel that dominates a pixel, or gives '.'.
func hue(picture *texture.Image, x, y int) rune {
	switch r, g, b, _ := picture.Pixels[y*picture.Width+x].Channels(); {
	case r > g+b+20:
		return 'r'
	case g > r+b+20:
		return 'g'
	case b > r+g+20:
		return 'b'
	}
	return '.'
}

func count(picture *texture.Image, want rune) (pixels int) {
	for i := range picture.Pixels {
		if hue(picture, i%picture.Width, i/picture.Width) == want {
			pixels++
		}
	}
	return pixels
}

func TestDepthsAgreeWithBruteForce(t *testing.T) {
	var renderer raycaster.Renderer
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 4))
		plan := leveltest.Random(random)
		camera := raycaster.Camera{At: leveltest.Inside(plan, random), Angle: 7 * random.Float64(), Pitch: random.Float64() - 0.5, FOV: 1 + random.Float64()}
		picture := texture.NewImage(20+random.IntN(100), 20+random.IntN(100))
		renderer.Render(picture, &raycaster.Scene{World: leveltest.World(plan)}, camera)

		pixel := 2 * math.Tan(camera.FOV/2) / float64(picture.Width)
		forward := geom.Heading(camera.Angle)
		for range 150 {
			x, y := random.IntN(picture.Width), random.IntN(picture.Height)
			got := float64(renderer.Depth(x, y))
			agrees := func(down float64) bool {
				ray := forward.Sub(forward.Left().Scale((float64(x) + 0.5 - float64(picture.Width)/2) * pixel))
				want := leveltest.Trace(plan, camera.At, ray.At(camera.Pitch-(float64(y)+down-float64(picture.Height)/2)*pixel))
				return math.Abs(got-want) < 1e-3*(1+want)
			}
			// The renderer places edges to a 256th of a pixel.
			if !agrees(0.5) && !agrees(0.49) && !agrees(0.51) {
				t.Fatalf("seed %d: pixel (%d, %d) has the wrong depth, %v", seed, x, y, got)
			}
		}
	}
}

func TestTexturesAreUprightAndUnmirrored(t *testing.T) {
	quarters := texture.NewImage(64, 64)
	for i := range quarters.Pixels {
		quarters.Pixels[i] = texture.RGB([]uint32{0xff0000, 0x00ff00, 0x0000ff, 0x808080}[i%64/32+i/64/32*2])
	}
	plan := leveltest.Corridor(0)
	plan.Shapes[0].Finishes[0].Lower.Material = &texture.Material{Texture: texture.New(quarters), Width: 4, Height: 4}
	for turns := range 4 {
		for _, distance := range []float64{3, 0.4} {
			angle := float64(turns) * math.Pi / 2
			at := geom.Vec2{X: 2, Y: 2}.Add(geom.Heading(angle).Scale(2 - distance))
			picture := render(raycaster.Scene{World: leveltest.World(plan)}, raycaster.Camera{At: at.At(2), Angle: angle, FOV: math.Pi / 2})
			got := string([]rune{hue(picture, 30, 14), hue(picture, 50, 14), hue(picture, 30, 34), hue(picture, 50, 34)})
			if got != "rgb." {
				t.Errorf("after %d quarter turns, %v m from the wall: quarters are %q", turns, distance, got)
			}
		}
	}
}

func TestAnEdgeGlidesAcrossPixels(t *testing.T) {
	plan := leveltest.Corridor(0)
	plan.Shapes[0].Finishes = []*level.Finish{{Lower: level.Face{Material: leveltest.Paint(0)}}, {Lower: level.Face{Material: leveltest.Paint(0xffffff)}}, {Lower: level.Face{Material: leveltest.Paint(0)}}, {}}
	world, previous := leveltest.World(plan), 0
	for step := range 40 {
		camera := eastward
		camera.Angle = 0.6 + 0.002*float64(step) // a twelfth of a pixel at a time
		sum := 0
		for _, pixel := range render(raycaster.Scene{World: world}, camera).Pixels[24*width+30 : 24*width+50] {
			red, _, _, _ := pixel.Channels()
			sum += red
		}
		if jump := sum - previous; step > 0 && (jump > 45 || jump < -45) {
			t.Fatalf("step %d: the row's brightness jumped by %d", step, jump)
		}
		previous = sum
	}
}

func TestADistantFineTextureIsEven(t *testing.T) {
	checks := texture.NewImage(128, 128)
	for i := range checks.Pixels {
		checks.Pixels[i] = texture.RGB(uint32((i+i/128)%2) * 0xffffff)
	}
	plan := leveltest.Corridor(0, 0)
	plan.Shapes[1].Finishes[0].Lower.Material = &texture.Material{Texture: texture.New(checks), Width: 2, Height: 2}
	picture := render(raycaster.Scene{World: leveltest.World(plan)}, eastward)
	for x := 37; x < 43; x++ {
		if grey, _, _, _ := picture.Pixels[24*width+x].Channels(); grey < 75 || grey > 95 {
			t.Errorf("column %d is %d, want an even, shaded grey", x, grey)
		}
	}
}

func TestADoorSlidesAsideAndShowsWhatIsBehind(t *testing.T) {
	plan := leveltest.Corridor(0, 0)
	plan.Shapes[1].Finishes[0].Lower.Material = leveltest.Paint(0x00ff00)
	plan.Panels = []level.Panel{{A: geom.Vec2{X: 4}, B: geom.Vec2{X: 4, Y: 4}, Top: 4, Door: true, Material: leveltest.Paint(0xff0000)}}
	world := leveltest.World(plan)
	for open, want := range map[float64]string{0: "rr", 0.5: "gr", 1: "gg"} {
		world.Open[0] = open
		picture := render(raycaster.Scene{World: world}, eastward)
		if got := string([]rune{hue(picture, 30, 24), hue(picture, 50, 24)}); got != want {
			t.Errorf("open %v: left and right are %q, want %q", open, got, want)
		}
	}
}

// card is a blue square of 1 m that faces west.
func card() *mesh.Mesh {
	m := &mesh.Mesh{Triangles: []mesh.Triangle{{Corners: [3]int32{0, 1, 2}}, {Corners: [3]int32{0, 2, 3}}}}
	for _, p := range []geom.Vec3{{Y: 0.5}, {Y: -0.5}, {Y: -0.5, Z: 1}, {Y: 0.5, Z: 1}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: p, Normal: geom.Vec3{X: -1}, Color: texture.RGB(0x0000ff)})
	}
	return m
}

func TestSpritesAndModelsAreHiddenPixelByPixel(t *testing.T) {
	red := texture.Plain(texture.RGB(0xff0000))
	sprite := func(x, z float64) []raycaster.Sprite {
		return []raycaster.Sprite{{At: geom.Vec3{X: x, Y: 2, Z: z}, Width: 1, Height: 1, Texture: red}}
	}
	model := func(x, z, turn float64) []raycaster.Model {
		return []raycaster.Model{{Mesh: card(), Transform: geom.Identity().TurnedZ(turn).Moved(geom.Vec3{X: x, Y: 2, Z: z})}}
	}
	open, ledge := leveltest.World(leveltest.Corridor(0, 0, 0)), leveltest.World(leveltest.Corridor(0, 2, 0))
	for _, c := range []struct {
		name      string
		scene     raycaster.Scene
		red, blue int
	}{
		{"a sprite is square", raycaster.Scene{World: open, Sprites: sprite(5, 1.5)}, 100, 0},
		{"a model is square", raycaster.Scene{World: open, Models: model(5, 1.5, 0)}, 0, 100},
		{"back faces are culled", raycaster.Scene{World: open, Models: model(5, 1.5, math.Pi)}, 0, 0},
		{"a ledge hides half a sprite", raycaster.Scene{World: ledge, Sprites: sprite(11, 1.5)}, 8, 0},
		{"a ledge hides half a model", raycaster.Scene{World: ledge, Models: model(11, 1.5, 0)}, 0, 8},
		{"a model hides a sprite", raycaster.Scene{World: open, Sprites: sprite(11, 1.5), Models: model(5, 1.5, 0)}, 0, 100},
		{"a sprite hides a model", raycaster.Scene{World: open, Sprites: sprite(5, 1.5), Models: model(11, 1.5, 0)}, 100, 0},
	} {
		picture := render(c.scene, eastward)
		if red, blue := count(picture, 'r'), count(picture, 'b'); red != c.red || blue != c.blue {
			t.Errorf("%s: %d red and %d blue pixels, want %d and %d", c.name, red, blue, c.red, c.blue)
		}
	}
}

func TestBarsStandBetweenSprites(t *testing.T) {
	bars := texture.NewImage(64, 1)
	for x := range 32 {
		bars.Pixels[x] = texture.RGB(0x00ff00)
	}
	plan := leveltest.Corridor(0, 0)
	plan.Panels = []level.Panel{{A: geom.Vec2{X: 4}, B: geom.Vec2{X: 4, Y: 4}, Top: 4, Material: &texture.Material{Texture: texture.New(bars), Width: 4, Height: 4}}}
	for x, want := range map[float64]string{3: "rr", 6: "gr"} {
		sprite := raycaster.Sprite{At: geom.Vec3{X: x, Y: 2, Z: 1}, Width: 2, Height: 2, Texture: texture.Plain(texture.RGB(0xff0000))}
		picture := render(raycaster.Scene{World: leveltest.World(plan), Sprites: []raycaster.Sprite{sprite}}, eastward)
		if got := string([]rune{hue(picture, 36, 24), hue(picture, 44, 24)}); got != want {
			t.Errorf("sprite at x = %v: left and right are %q, want %q", x, got, want)
		}
	}
}

func TestRaysEndOnWallsAndDriftFollowsATurn(t *testing.T) {
	var renderer raycaster.Renderer
	scene, picture := &raycaster.Scene{World: leveltest.World(leveltest.Corridor(0, 0))}, texture.NewImage(width, height)
	renderer.Render(picture, scene, eastward)
	for x, ray := range renderer.Rays() {
		if off := min(math.Abs(ray.End.X-8), math.Abs(ray.End.Y), math.Abs(ray.End.Y-4)); off > 1e-5 {
			t.Errorf("ray %d ends at %v, on no wall", x, ray.End)
		}
	}
	left, drift := eastward, make([]float32, width)
	left.Angle += 0.05
	renderer.Render(picture, scene, left)
	if renderer.Drift(drift); math.Abs(float64(drift[width/2])-2) > 0.05 {
		t.Errorf("turning left moved the middle by %v pixels, want 2", drift[width/2])
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	var renderer raycaster.Renderer
	picture, camera := texture.NewImage(width, height), eastward
	scene := &raycaster.Scene{
		World:   leveltest.World(leveltest.Corridor(0, 0.5)),
		Sprites: []raycaster.Sprite{{At: geom.Vec3{X: 3, Y: 2}, Width: 1, Height: 1, Texture: texture.Plain(texture.RGB(1))}},
		Models:  []raycaster.Model{{Mesh: card(), Transform: geom.Identity().Moved(geom.Vec3{X: 3, Y: 1})}},
	}
	if allocations := testing.AllocsPerRun(20, func() {
		renderer.Render(picture, scene, camera)
		camera.Angle += 0.3
	}); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}
