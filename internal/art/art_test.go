package art_test

import (
	"image"
	"math"
	"testing"

	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// cards are looks made of ready-made pictures: a colour for each rotation, and a white weapon.
type cards struct {
	art.Looks // for what these tests never show
	rotations [8]art.Picture
}

func newCards() *cards {
	c := new(cards)
	for i := range c.rotations {
		c.rotations[i] = art.Picture{Texture: texture.Plain(texture.RGB(uint32(i))), Width: 1, Height: 2, Right: 0.25, Up: 0.5}
	}
	return c
}

func (c *cards) Actor(s *art.Scene, a *game.Actor) {
	s.Show(&c.rotations[s.Rotation(a.At, a.Facing)], a.At, false, raycaster.Style{})
}

func (c *cards) Weapon(_ *art.Scene, hand art.Hand, _ *game.Player) {
	hand.Draw(texture.Plain(texture.RGB(0xffffff)), geom.Box{Min: geom.Vec2{Y: -0.5}, Max: geom.Vec2{X: 0.25}})
}

func corridor() *game.State {
	player := game.Player{Present: true, Actor: game.Actor{Health: 1}, Hand: game.Ready}
	return &game.State{World: *leveltest.World(leveltest.Corridor(0, 0)), Cast: &game.Cast{Player: game.PlayerDef{ActorDef: game.ActorDef{Speed: 6}}}, Now: 1, Players: []game.Player{player}}
}

func TestAReadyMadePictureIsChosenByRotationAndKeepsItsOffsets(t *testing.T) {
	looks, state := newCards(), corridor()
	var scene art.Scene
	// The viewer looks east, so south is to their right.
	for facing, want := range map[float64]int{math.Pi: 0, -math.Pi / 2: 2, 0: 4, math.Pi / 2: 6, 3 * math.Pi / 4: 7} {
		state.Actors = []game.Actor{{Body: level.Body{At: geom.Vec3{X: 5}}, Facing: facing, Doing: game.Idle}}
		scene.Fill(looks, state, art.View{Width: 80})
		if got := scene.Sprites[0]; got.Texture != looks.rotations[want].Texture || got.At != (geom.Vec3{X: 5, Y: -0.25, Z: 0.5}) {
			t.Errorf("facing %.2f: picture %x at %v, want %d", facing, got.Texture.Average(), got.At, want)
		}
	}
}

func TestAReadyMadeWeaponFillsItsBoxAtAnySize(t *testing.T) {
	var scene art.Scene
	scene.Fill(newCards(), corridor(), art.View{})
	for height, size := range map[int]int{32: 24, 96: 96, 384: 384} { // it shrinks in a small window
		picture := texture.NewImage(2*height, height)
		scene.DrawWeapon(picture)
		box := image.Rect(height, height-size/2, height+size/4, height)
		for i, pixel := range picture.Pixels {
			if at := image.Pt(i%picture.Width, i/picture.Width); at.In(box) != (pixel != 0) {
				t.Fatalf("at height %d, %v is %x; the box is %v", height, at, pixel, box)
			}
		}
	}
}

func TestATargetBelowShowsThroughTheWeapon(t *testing.T) {
	for floor, shows := range map[float64]bool{0: false, -2: true} {
		state, picture := corridor(), texture.NewImage(192, 96)
		state.Actors = []game.Actor{{Def: &game.ActorDef{Height: 1.75}, Health: 1, Body: level.Body{At: geom.Vec3{X: 5, Z: floor}}}}
		state.Players[0].Target = game.ActorRef(0)
		var scene art.Scene
		scene.Fill(newCards(), state, art.View{Width: picture.Width, Camera: raycaster.Camera{At: geom.Vec3{Z: 1.3}, FOV: math.Pi / 2}})
		scene.DrawWeapon(picture)
		if _, _, _, alpha := picture.Pixels[90*picture.Width+100].Channels(); alpha < 128 != shows {
			t.Errorf("with the target %v m down, the weapon's alpha is %d", -floor, alpha)
		}
	}
}
