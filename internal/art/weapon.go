package art

import (
	"image"
	"math"
	"sync"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// The weapon is baked for the size of the view and copied pixel for pixel, which keeps it crisp.
// Sizes are heights of the view, and go up from the smallest by quarters of a doubling.
const (
	handSizes        = 16
	smallestHandSize = 24
)

// A handSlot is a drawing of the weapon at one size, baked when first needed. Positions are in
// pixels from the middle of the view's lower edge.
type handSlot struct {
	once   sync.Once
	image  *texture.Image
	corner image.Point
	muzzle geom.Vec2
}

// A keyframe is shown until some share of the time between shots has passed.
type keyframe struct {
	until float64
	pose  handPose
}

// handling is how each weapon moves when fired.
var handling = [...]struct {
	ready  handPose
	firing []keyframe
	flash  float64 // across, as a share of the view's height
}{
	game.Fists:    {fistsReady, []keyframe{{0.08, fistsSwinging}, {0.45, fistsLanding}, {0.7, fistsSwinging}}, 0},
	game.Pistol:   {pistolReady, []keyframe{{0.08, pistolSettling}, {0.35, pistolKicking}, {0.6, pistolSettling}}, 0.32},
	game.Shotgun:  {shotgunReady, []keyframe{{0.2, shotgunKicking}, {0.32, shotgunReady}, {0.46, shotgunTilted}, {0.68, shotgunPumped}, {0.84, shotgunTilted}}, 0.4},
	game.Launcher: {launcherReady, []keyframe{{0.22, launcherKicking}, {0.45, launcherSettling}}, 0.5},
}

// flashTime is how long a muzzle flash lasts, in seconds: over two frames at 30 a second.
const flashTime = 0.09

// DrawWeapon draws the weapon in the viewer's hand over a finished picture. Once each pose has
// been seen at that size, it allocates nothing.
func (s *Studio) DrawWeapon(dst *texture.Image, state *game.State, view View) {
	if view.Slot < 0 || view.Slot >= len(state.Players) {
		return
	}
	p := &state.Players[view.Slot]
	if !p.Present || !p.Alive() || p.Weapon == game.NoWeapon || int(p.Weapon) >= len(handling) {
		return
	}
	weapon, progress := &handling[p.Weapon], state.Progress(p.HandSpan)
	shown := weapon.ready
	for _, key := range weapon.firing {
		if p.Hand == game.Firing && progress < key.until {
			shown = key.pose
			break
		}
	}
	fitting := max(min(float64(dst.Height), 0.64*float64(dst.Width)), smallestHandSize)
	step := min(int(math.Round(4*math.Log2(fitting/smallestHandSize))), handSizes-1)
	size := smallestHandSize * math.Exp2(float64(step)/4)
	slot := &s.hands[step][shown]
	slot.once.Do(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.kiln.hand(slot, shown, size)
	})

	shift := handShift(p, progress, view.NoBob).Scale(size)
	origin := image.Pt(dst.Width/2+int(math.Round(shift.X)), dst.Height+int(math.Round(shift.Y)))
	light := state.LightAt(p.At).Scale(0.55).Add(level.RGB{R: 0.48, G: 0.48, B: 0.48})
	// Strong light would bleach the hands.
	light = light.Scale(1 / max(max(light.R, light.G, light.B)/1.1, 1))
	if weapon.flash > 0 && !view.NoFlashes && state.Age(p.Fired) < flashTime {
		light = light.Add(level.RGB{R: 0.3, G: 0.17, B: 0.05})
		stampFlash(dst, s.fireworks().flash, slot.muzzle.Add(geom.Vec2{X: float64(origin.X), Y: float64(origin.Y)}), weapon.flash*size)
	}
	stampLit(dst, slot.image, origin.Add(slot.corner), light)
}

// handShift is how far right and down the weapon is from its place, in heights of the view. It is
// never above its place, where the ends of the arms would show.
func handShift(p *game.Player, progress float64, steady bool) geom.Vec2 {
	var shift geom.Vec2
	switch p.Hand {
	case game.Raising:
		shift.Y = 0.5 * smooth(1, 0, progress)
	case game.Lowering:
		shift.Y = 0.5 * smooth(0, 1, progress)
	case game.Firing:
		shift.Y = 0.04 * smooth(0.4, 0, progress)
	}
	if steady {
		return shift
	}
	const stride = 2.1 // metres to a swing from one side to the other
	swing, pace := math.Sin(p.Walked*math.Pi/stride), clamp(p.Velocity.Len()/game.RunSpeed)
	sway := min(max(p.Turning/game.TurnSpeed, -1), 1)
	return shift.Add(geom.Vec2{X: 0.035*pace*swing + 0.035*sway, Y: 0.03 * pace * (1 - swing*swing)})
}

// stampLit lays an image over another, in a light. The light is rounded to a few steps, so that
// the weapon is not sent again at every pace.
func stampLit(dst, src *texture.Image, corner image.Point, light level.RGB) {
	const steps = 12
	red, green, blue := int(light.R*steps+0.5), int(light.G*steps+0.5), int(light.B*steps+0.5)
	for y := range src.Height {
		for x, pixel := range src.Pixels[y*src.Width:][:src.Width] {
			if pixel != 0 {
				r, g, b, a := pixel.Channels()
				dst.Blend(corner.X+x, corner.Y+y, texture.RGBA(r*red/steps, g*green/steps, b*blue/steps, a))
			}
		}
	}
}

func stampFlash(dst *texture.Image, flash *texture.Texture, centre geom.Vec2, size float64) {
	texels, side := flash.Level(float32(0.7/size), float32(0.7/size)), int(size)
	left, top := int(centre.X)-side/2, int(centre.Y)-side/2
	coord := func(i int) texture.Coord { return texture.At((float64(i) + 0.5) / float64(side)) }
	for y := range side {
		for x := range side {
			dst.Blend(left+x, top+y, texels.Sample(coord(x), coord(y)).Color())
		}
	}
}
