// Package media gives Doom's cast the pictures and the sounds of a WAD.
package media

import (
	"image"
	"sync"

	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/format/wad"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// Looks draws each frame with the sprite of that name. A picture is made when it is first shown,
// and then serves every player.
type Looks struct {
	poses map[pose]*[8]rotation
}

type pose struct{ sprite, frame string }

type rotation struct {
	picture  func() *art.Picture // nil if the WAD has none
	mirrored bool
}

// NewLooks indexes a stack's sprites. A lump is named by four letters, a frame and a rotation, which
// is 0 if it serves for all; a second frame and rotation are served by its mirror image.
func NewLooks(stack *wad.Stack) *Looks {
	l := &Looks{poses: map[pose]*[8]rotation{}}
	for _, name := range stack.Sprites() {
		picture := sync.OnceValue(func() *art.Picture { return newPicture(stack, name) })
		for at := 4; at+2 <= len(name); at += 2 {
			key, number := pose{name[:4], name[at : at+1]}, int(name[at+1]-'0')
			if l.poses[key] == nil {
				l.poses[key] = new([8]rotation)
			}
			for i := range l.poses[key] {
				// Doom counts them the other way round, from 1.
				if number == 0 || number == (8-i)%8+1 {
					l.poses[key][i] = rotation{picture, at > 4}
				}
			}
		}
	}
	return l
}

// newPicture is nil for a damaged lump, which wad.Stack.Verify reports.
func newPicture(stack *wad.Stack, name string) *art.Picture {
	sprite, err := stack.Sprite(name)
	if err != nil {
		return nil
	}
	const margin = 1 // of transparent pixels, which the renderer wants
	framed := texture.NewImage(sprite.Width+2*margin, sprite.Height+2*margin)
	for y := range sprite.Height {
		copy(framed.Pixels[(y+margin)*framed.Width+margin:], sprite.Pixels[y*sprite.Width:][:sprite.Width])
	}
	origin := sprite.Origin.Add(image.Pt(margin, margin))
	return &art.Picture{
		Texture: texture.New(framed), Width: float64(framed.Width) * wad.Unit, Height: float64(framed.Height) * wad.Unit,
		Right: (float64(framed.Width)/2 - float64(origin.X)) * wad.Unit, Up: float64(origin.Y-framed.Height) * wad.Unit,
	}
}

func (l *Looks) picture(f game.Frame, turn int) (p *art.Picture, mirrored bool) {
	if all := l.poses[pose{f.Sprite, f.Pose}]; all != nil && all[turn].picture != nil {
		return all[turn].picture(), all[turn].mirrored
	}
	return nil, false
}

// show adds a frame to a scene. Doom draws feet over the floor that they sink into, so here
// something that stands is lifted clear of it.
func (l *Looks) show(s *art.Scene, f game.Frame, at geom.Vec3, facing float64, stands bool, style raycaster.Style) {
	p, mirrored := l.picture(f, s.Rotation(at, facing))
	if p == nil {
		return
	}
	if stands {
		at.Z += max(-p.Up-wad.Unit, 0)
	}
	if f.Bright {
		style.Glow = 1
	}
	s.Show(p, at, mirrored, style)
}

// Prepare implements art.Looks. No picture takes long enough to be worth making ahead.
func (*Looks) Prepare(*level.Level) {}

// shadowy is a dark shape that can be seen through. Doom's shimmer would cost a repaint on every frame.
var shadowy = raycaster.Style{Tint: 0xc0000000, Fade: 0.45}

// Actor implements art.Looks.
func (l *Looks) Actor(s *art.Scene, a *game.Actor) {
	var style raycaster.Style
	if a.Def.Shadowy {
		style = shadowy
	} else if a.Alive() && !a.Def.Hangs {
		style.Shadow, style.Glow = min(a.Def.Girth, 1), 0.9 // a figure a few cells high is lost in a room's own light
	}
	l.show(s, a.State.Frame, a.At, a.Facing, true, style)
}

// Player implements art.Looks.
func (l *Looks) Player(s *art.Scene, slot int, p *game.Player) {
	style := raycaster.Style{Tint: art.PlayerColor(slot).Lanes().Times(70).Color(), Shadow: p.Def.Girth}
	if s.State.Boost(p).Unseen {
		style = shadowy
	}
	style.Fade = max(style.Fade, s.PlayerFade(p))
	l.show(s, p.State.Frame, p.At, p.Facing, true, style)
}

// Prop implements art.Looks.
func (l *Looks) Prop(s *art.Scene, p *game.Prop) {
	var style raycaster.Style
	if p.Def.Pickup != nil {
		style.Glow = 0.75 // a few pixels in a dark corner would be missed
	}
	l.show(s, p.Def.Frames.At(s.State.Time), p.At, p.Angle, p.Def.Drop == 0, style)
}

// Projectile implements art.Looks.
func (l *Looks) Projectile(s *art.Scene, p *game.Projectile) {
	if s.InView(p.At, 1) {
		l.show(s, p.Def.Frames.At(s.State.Age(p.Since)), p.At, p.Velocity.XY().Angle(), false, raycaster.Style{})
	}
}

// Effect implements art.Looks.
func (l *Looks) Effect(s *art.Scene, e *game.Effect) {
	const clearance = 0.25 // metres from the wall or the figure that it is on
	if age := s.State.Age(e.Since); s.InView(e.At, 3) {
		style := raycaster.Style{Fade: art.Smooth(1.5, 0.5, s.Depth(e.At))} // or a puff at arm's length would fill the view
		l.show(s, e.Def.Frames.At(age), s.TowardsEye(e.At, clearance).Add(geom.Vec3{Z: e.Def.Rise * age}), 0, false, style)
	}
}

// Weapon implements art.Looks.
func (l *Looks) Weapon(s *art.Scene, hand art.Hand, p *game.Player) {
	if p.HandState == nil {
		return
	}
	// Most of the guns are as grey as most of the floors, so each has a dark outline.
	outline := hand
	outline.Light = level.RGB{}
	l.hold(outline, game.Frame{Sprite: p.HandState.Sprite, Pose: p.HandState.Pose}, 0.75*float64(max(s.Scale, 1))/hand.Size)
	l.hold(hand, p.HandState.Frame, 0)
	if !s.NoFlashes {
		l.hold(hand, p.HandState.Flash, 0)
	}
}

// hold draws a frame of a weapon, whose origin is a point near the top left of a screen of 320x200. It is
// grown all round by some heights of the view.
func (l *Looks) hold(hand art.Hand, f game.Frame, grown float64) {
	const (
		fromMiddle, fromFoot = 159, 168 - 12 // pixels from that point; 12 lower than Doom's, to hide less
		perMetre             = 1 / wad.Unit / 200
	)
	p, _ := l.picture(f, 0)
	if p == nil {
		return
	}
	if f.Bright {
		hand.Light = level.RGB{R: 1, G: 1, B: 1}
	}
	corner := geom.Vec2{X: p.Right - p.Width/2 - fromMiddle*wad.Unit, Y: -p.Up - p.Height - fromFoot*wad.Unit}.Scale(perMetre)
	hand.Draw(p.Texture, geom.Box{Min: corner, Max: corner.Add(geom.Vec2{X: p.Width, Y: p.Height}.Scale(perMetre))}.Grown(grown))
}
