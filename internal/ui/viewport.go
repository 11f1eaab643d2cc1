package ui

import (
	"image"
	"math"

	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/internal/reuse"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
	"cellblock/term/paint"
)

// A viewport is the 3D picture in part of a frame.
type viewport struct {
	renderer  raycaster.Renderer
	scene     art.Scene
	picture   texture.Image
	tone      toneCurve
	mode      paint.Mode // of the terminal
	still     bool       // there is no hurry over the picture
	sharpener sharpener
	scale     int       // of the picture: its pixels across a cell
	drift     []float32 // of each of its columns
}

// fieldOfView keeps the chosen angle, in degrees, up to a picture of 16:9. A wider one sees more
// to the sides rather than less above and below.
func fieldOfView(degrees float64, area image.Rectangle) float64 {
	widening := max(float64(area.Dx())/float64(2*area.Dy())/(16.0/9), 1)
	return min(2*math.Atan(math.Tan(degrees*math.Pi/360)*widening), 2.2)
}

// render draws the picture of a game as the player in a slot sees it, or as nobody does, for an area of a frame.
func (v *viewport) render(f *paint.Frame, area image.Rectangle, state *game.State, slot int, camera raycaster.Camera, settings *profile.Settings) {
	v.scale = f.Scale
	v.picture.Resize(f.PixelSize(area))
	v.scene.Fill(state.Cast.Looks.(art.Looks), state, art.View{Camera: camera, Width: v.picture.Width, Scale: v.scale, Slot: slot, NoBob: !settings.Bob, NoFlashes: !settings.Flashes})
	v.scene.Stark = v.mode.Color == paint.NoColor
	v.renderer.Exact = v.still || v.mode.Glyphs == paint.TruePixels
	v.renderer.Hurry, v.renderer.Sketch = f.Effort == paint.LowEffort, f.Sketch
	v.renderer.Render(&v.picture, &v.scene.Scene, camera)
	if v.scale == 1 && !v.renderer.Hurry { // a sharpened picture takes a fifth more bytes
		v.sharpener.apply(&v.picture)
	}
}

// firstPerson draws a player's view into the frame, with their weapon and their wounds.
func (v *viewport) firstPerson(f *paint.Frame, area image.Rectangle, state *game.State, slot int, camera raycaster.Camera, settings *profile.Settings) {
	v.render(f, area, state, slot, camera, settings)
	player := &state.Players[slot]
	v.scene.DrawWeapon(&v.picture)
	if player.Alive() {
		paintHurt(&v.picture, state, player, camera.Angle, settings.Flashes)
	} else {
		wash(&v.picture, texture.RGB(0x500806), 0.5*min(state.Age(player.Hurt.Tick)/deathSeconds, 1))
	}
	v.show(f, area, settings.Brightness)
}

// show puts the picture in the frame, with the hint of how it has moved.
func (v *viewport) show(f *paint.Frame, area image.Rectangle, brightness float64) {
	paint.Blit(f, area, v.picture.Pixels)
	v.tone.apply(f, area, brightness)
	if v.scene.Stark {
		v.drawMarks(f, area)
	}
	f.Moving, f.Quiet = area, !v.scene.Lively
	v.drift = reuse.Sized(v.drift, v.picture.Width)
	v.renderer.Drift(v.drift)
	for x := range area.Dx() {
		f.Drift[area.Min.X+x] = v.drift[x*v.scale+v.scale/2] / float32(v.scale)
	}
}

// project is where a point is in the last picture, in cells from its corner, and its depth. It is in
// sight if it is within the picture, and no more than an allowance in metres behind what is there.
func (v *viewport) project(p geom.Vec3, allowance float64) (at geom.Vec2, depth float64, inSight bool) {
	x, y, depth := v.renderer.Project(p)
	within := depth > 0 && x >= 0 && y >= 0 && x < float64(v.picture.Width) && y < float64(v.picture.Height)
	at = geom.Vec2{X: x, Y: y / 2}.Scale(1 / float64(v.scale))
	return at, depth, within && float64(v.renderer.Depth(int(x), int(y))) >= depth-allowance
}

// Still draws a level as it starts, from a place in it, over the whole of a frame.
func Still(f *paint.Frame, cast *game.Cast, l *level.Level, from level.Place, mode paint.Mode) {
	world, settings := game.New(cast, l, game.Rules{Difficulty: game.Normal}, 1), profile.DefaultSettings()
	area, view := f.Bounds(), viewport{mode: mode, still: true}
	view.render(f, area, &world.State, game.Nobody, standingAt(&world.State, from, fieldOfView(settings.FieldOfView, area)), &settings)
	view.show(f, area, settings.Brightness)
}

func standingAt(world *game.State, place level.Place, fov float64) raycaster.Camera {
	camera := raycaster.Camera{At: place.At.At(world.Cast.Player.Eye), Angle: place.Angle, FOV: fov}
	if sector := world.SectorAt(place.At); sector != level.None {
		camera.At.Z += world.Floor(sector)
	}
	return camera
}
