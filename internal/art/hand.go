package art

import (
	"image"
	"math"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A weapon comes in a few sizes, so that it can be drawn for each ahead of time and copied pixel for
// pixel, which keeps it crisp. Sizes are heights of the view, and go up by eighths of a doubling.
const (
	HandSizes        = 41
	smallestHandSize = 24
	stepsToDouble    = 8
)

// A Hand is where the viewer's weapon goes in a picture.
type Hand struct {
	Step  int       // which of the HandSizes suits the picture
	Size  float64   // that size, in pixels
	Light level.RGB // on the weapon

	dst    *texture.Image
	fade   uint64      // out of 256
	origin image.Point // the middle of the view's lower edge, moved by bob, sway and recoil
}

// A Cutout is a weapon drawn for one size of hand.
type Cutout struct {
	Image  *texture.Image
	Corner image.Point // its top left, in pixels from the hand's origin
	Muzzle geom.Vec2   // in the units of Hand.Draw
}

// DrawWeapon draws the weapon in the viewer's hand over the finished picture of the scene.
func (s *Scene) DrawWeapon(dst *texture.Image) {
	if s.Slot < 0 || s.Slot >= len(s.State.Players) {
		return
	}
	p := &s.State.Players[s.Slot]
	if !p.Present || !p.Alive() {
		return
	}
	// In a small window every cell of the fight counts, so the weapon shrinks, to three quarters at 24 rows.
	rows := float64(dst.Height) / float64(2*max(s.Scale, 1))
	share := 0.75 + 0.25*Clamp((rows-24)/16)
	fitting := max(share*min(float64(dst.Height), 0.64*float64(dst.Width)), smallestHandSize)
	step := min(int(math.Round(stepsToDouble*math.Log2(fitting/smallestHandSize))), HandSizes-1)
	size := smallestHandSize * math.Exp2(float64(step)/stepsToDouble)
	shift := s.handShift(p).Scale(size)

	light := s.State.LightAt(p.At, level.Near, true).Scale(0.55).Add(level.RGB{R: 0.48, G: 0.48, B: 0.48})
	// Strong light would bleach the hands.
	light = light.Scale(1 / max(max(light.R, light.G, light.B)/1.1, 1))
	s.looks.Weapon(s, Hand{
		Step: step, Size: size, Light: light,
		fade: uint64(256 * s.handFade(p, size, dst.Height)),
		dst:  dst, origin: image.Pt(dst.Width/2+int(math.Round(shift.X)), dst.Height+int(math.Round(shift.Y))),
	}, p)
}

// handFade is how far the weapon can be seen through, 0..1. There is no looking down, so it would otherwise
// hide a target below. size and height are the hand's and the picture's, in pixels.
func (s *Scene) handFade(p *game.Player, size float64, height int) float64 {
	const weaponTop, most = 0.3, 0.8 // of its size; of the weapon
	target := s.State.Actor(p.Target)
	if target == nil || !target.Alive() || s.Depth(target.At) <= 0 {
		return 0
	}
	head := target.At.Z + target.Hover + 0.75*target.Def.Height
	above := float64(height)/2 - (s.Camera.At.Z-head)/s.Pixel(target.At) // pixels from the lower edge
	return most * Smooth(1.2*weaponTop, 0.8*weaponTop, above/size)
}

// handShift is how far right and down the weapon is from its place, in heights of the view. It is
// never above its place, where the ends of the arms would show.
func (s *Scene) handShift(p *game.Player) geom.Vec2 {
	var shift geom.Vec2
	progress := s.State.Progress(p.HandSpan)
	switch p.Hand {
	case game.Raising:
		shift.Y = 0.5 * Smooth(1, 0, progress)
	case game.Lowering:
		shift.Y = 0.5 * Smooth(0, 1, progress)
	case game.Firing:
		shift.Y = 0.04 * Smooth(0.4, 0, progress)
	}
	if s.NoBob {
		return shift
	}
	const stride = 2.1 // metres to a swing from one side to the other
	swing, pace := math.Sin(p.Walked*math.Pi/stride), Clamp(p.Velocity.Len()/s.State.Cast.Player.Speed)
	sway := min(max(p.Turning/game.TurnSpeed, -1), 1)
	return shift.Add(geom.Vec2{X: 0.035*pace*swing + 0.035*sway, Y: 0.03 * pace * (1 - swing*swing)})
}

// light is rounded to twelfths, so that the weapon is not sent again at every pace.
func (h Hand) light() texture.Lanes {
	round := func(x float32) float32 { return float32(int(12*x+0.5)) / 12 }
	return level.RGB{R: round(h.Light.R), G: round(h.Light.G), B: round(h.Light.B)}.Lanes()
}

// blend lays a texel, in a light, over a pixel.
func (h *Hand) blend(pixel *texture.Color, texel, light texture.Lanes) {
	texel = texel.Times(256 - h.fade)
	color := texel.Lit(light).Saturated() | texel.Color()&0xff000000
	if color < 0xff000000 {
		color = color.Over(*pixel)
	}
	*pixel = color
}

// Copy draws a cutout that was made for this hand's size.
func (h Hand) Copy(c *Cutout) {
	corner, light := h.origin.Add(c.Corner), h.light()
	area := c.Image.Bounds().Add(corner).Intersect(h.dst.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := h.dst.Pixels[y*h.dst.Width+area.Min.X:][:area.Dx()]
		for x, texel := range c.Image.Pixels[(y-corner.Y)*c.Image.Width+area.Min.X-corner.X:][:len(row)] {
			if texel != 0 {
				h.blend(&row[x], texel.Lanes(), light)
			}
		}
	}
}

// Draw stretches a texture over a box. The box is in heights of the view, from the middle of the
// view's lower edge, with X to the right and Y down: the top of the view is at -1.
func (h Hand) Draw(t *texture.Texture, box geom.Box) {
	pixel := func(p geom.Vec2) image.Point {
		return h.origin.Add(image.Pt(int(math.Round(p.X*h.Size)), int(math.Round(p.Y*h.Size))))
	}
	whole := image.Rectangle{pixel(box.Min), pixel(box.Max)}
	area, light := whole.Intersect(h.dst.Bounds()), h.light()
	du, dv := 1/float64(whole.Dx()), 1/float64(whole.Dy())
	texels := t.Filter(float32(0.7*du), float32(0.7*dv))
	insetU, insetV := texels.Inset()
	du, dv = du*(1-2*insetU), dv*(1-2*insetV)
	var column [64]texture.Lanes
	for x := area.Min.X; x < area.Max.X; x++ {
		u := texture.At(insetU + (float64(x-whole.Min.X)+0.5)*du)
		for top := area.Min.Y; top < area.Max.Y; top += len(column) {
			run := column[:min(len(column), area.Max.Y-top)]
			texels.Column(run, u, texture.At(insetV+(float64(top-whole.Min.Y)+0.5)*dv), texture.At(dv))
			for y, texel := range run {
				if texel != 0 {
					h.blend(&h.dst.Pixels[(top+y)*h.dst.Width+x], texel, light)
				}
			}
		}
	}
}
