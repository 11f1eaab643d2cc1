package raycaster_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// middleRoom is a view from somewhere in the middle one of the benchmark's rooms.
func middleRoom(random *rand.Rand) raycaster.Camera {
	return raycaster.Camera{At: geom.Vec3{X: 1 + 6*random.Float64(), Y: 1 + 6*random.Float64(), Z: 1.5}, Angle: 7 * random.Float64()}
}

func decibels(a, b *texture.Image) float64 {
	sum := 1.0
	for i := range a.Pixels {
		for shift := 0; shift < 24; shift += 8 {
			gap := float64(a.Pixels[i]>>shift&0xff) - float64(b.Pixels[i]>>shift&0xff)
			sum += gap * gap
		}
	}
	return 10 * math.Log10(255*255*3*float64(len(a.Pixels))/sum)
}

func TestBlendedColumnsAreCloseToShadedOnes(t *testing.T) {
	scene, random := &raycaster.Scene{World: rooms(3)}, rand.New(rand.NewPCG(2, 2))
	quick, exact := raycaster.Renderer{}, raycaster.Renderer{Exact: true}
	for _, width := range []int{161, 322, 640} {
		got, want := texture.NewImage(width, width*5/8), texture.NewImage(width, width*5/8)
		for range 3 {
			camera := middleRoom(random)
			quick.Render(got, scene, camera)
			exact.Render(want, scene, camera)
			if score := decibels(got, want); score < 40 {
				t.Errorf("at width %d from %+v: %.1f dB, want 40", width, camera, score)
			}
			for i, pixel := range got.Pixels {
				if x, y := i%width, i/width; pixel>>24 != 0xff || quick.Depth(x, y) != exact.Depth(x, y) {
					t.Fatalf("at width %d, (%d, %d) is %x at %v m, want it solid at %v m", width, x, y, pixel, quick.Depth(x, y), exact.Depth(x, y))
				}
			}
		}
	}
}

// In a steady turn a patch of the picture changes steadily. Shimmer is what is left: the change in
// that change from frame to frame, here over patches of a quarter of a cell.
func TestASlowTurnDoesNotShimmer(t *testing.T) {
	scene, picture := &raycaster.Scene{World: rooms(3)}, texture.NewImage(320, 192)
	camera := raycaster.Camera{At: geom.Vec3{X: 1, Y: 2, Z: 1.5}, Angle: 0.3}
	var renderer raycaster.Renderer
	var patches [12][160 * 48]int
	for frame := range patches {
		camera.Angle += 0.25 / camera.Focal(picture.Width) // a quarter of a pixel
		renderer.Render(picture, scene, camera)
		for i := range picture.Pixels {
			x, y := i%picture.Width, i/picture.Width
			patches[frame][y/4*160+x/2] += grey(picture, x, y)
		}
	}
	jumps := 0
	for frame := 2; frame < len(patches); frame++ {
		for i, now := range patches[frame] {
			if change := (now - 2*patches[frame-1][i] + patches[frame-2][i]) / 8; change > 6 || change < -6 {
				jumps++
			}
		}
	}
	if all := (len(patches) - 2) * len(patches[0]); jumps > all/200 {
		t.Errorf("%d patches of %d jump by more than 6 levels", jumps, all)
	}
}

func TestWorkersDrawTheSamePictureAndAllocateNothing(t *testing.T) {
	scene, random := &raycaster.Scene{World: rooms(3)}, rand.New(rand.NewPCG(3, 3))
	one, several := raycaster.Renderer{}, raycaster.Renderer{Workers: 3}
	got, want := texture.NewImage(403, 200), texture.NewImage(403, 200)
	for range 5 {
		camera := middleRoom(random)
		several.Render(got, scene, camera)
		one.Render(want, scene, camera)
		if !slices.Equal(got.Pixels, want.Pixels) {
			t.Fatalf("from %+v the pictures differ", camera)
		}
	}
	camera := middleRoom(random)
	if allocations := testing.AllocsPerRun(20, func() { several.Render(got, scene, camera) }); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestDriftHoldsAcrossAChangeOfSize(t *testing.T) {
	var renderer raycaster.Renderer
	scene, left := &raycaster.Scene{World: leveltest.World(leveltest.Corridor(0, 0))}, eastward
	renderer.Render(texture.NewImage(width, height), scene, eastward)
	left.Angle += 0.05
	renderer.Render(texture.NewImage(2*width, 2*height), scene, left)
	drift := make([]float32, 2*width)
	renderer.Drift(drift)
	if math.Abs(float64(drift[width])-4) > 0.1 {
		t.Errorf("the middle moved by %v pixels, want 4", drift[width])
	}
}

func TestAHurriedPictureIsALittleRougher(t *testing.T) {
	scene, random := &raycaster.Scene{World: rooms(3)}, rand.New(rand.NewPCG(2, 2))
	hurried, usual := raycaster.Renderer{Hurry: true}, raycaster.Renderer{}
	for _, width := range []int{80, 160} {
		got, want, camera := texture.NewImage(width, width*5/8), texture.NewImage(width, width*5/8), middleRoom(random)
		hurried.Render(got, scene, camera)
		usual.Render(want, scene, camera)
		if score := decibels(got, want); score < 35 || slices.Equal(got.Pixels, want.Pixels) {
			t.Errorf("at width %d: %.1f dB, want a different picture within 35", width, score)
		}
	}
}

func TestASketchIsCloseToThePictureThatReplacesIt(t *testing.T) {
	scene, camera := &raycaster.Scene{World: rooms(3)}, middleRoom(rand.New(rand.NewPCG(2, 2)))
	got, want := texture.NewImage(160, 100), texture.NewImage(160, 100)
	(&raycaster.Renderer{Sketch: true}).Render(got, scene, camera)
	new(raycaster.Renderer).Render(want, scene, camera)
	if score := decibels(got, want); score < 24 || score > 60 {
		t.Errorf("%.1f dB, want a like picture in other light", score)
	}
}

func TestAHiddenSpriteIsNotMade(t *testing.T) {
	made := false
	sprite := raycaster.Sprite{Width: 0.5, Height: 0.5, Texture: texture.Deferred(image.Pt(1, 1), true, func() image.Image {
		made = true
		return texture.NewImage(1, 1)
	})}
	camera := middleRoom(rand.New(rand.NewPCG(2, 2)))
	// Under the floor its columns are open, and only its pixels are hidden.
	for _, drop := range []float64{4, 0} {
		sprite.At = camera.At.Add(geom.Heading(camera.Angle).At(-drop))
		camera.Pitch = -drop
		render(raycaster.Scene{World: rooms(3), Sprites: []raycaster.Sprite{sprite}}, camera)
		if made != (drop == 0) {
			t.Errorf("%v m below the eye, made is %v", drop, made)
		}
	}
}
