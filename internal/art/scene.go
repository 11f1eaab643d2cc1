// Package art fills a scene from a game's state, which it never changes. It knows no cast: a
// cast's Looks say what to show for each thing, and a Scene has the means to show it.
package art

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// Looks is how a cast looks. Each method adds one thing of s.State to a scene, and must not
// allocate once its pictures are made. One value serves every player, from any goroutine.
type Looks interface {
	// Prepare makes ahead of time what a level will show first. Calling it is optional.
	Prepare(l *level.Level)

	// These are called only for what is there and may be in view.
	Actor(s *Scene, a *game.Actor)
	Player(s *Scene, slot int, p *game.Player)
	Prop(s *Scene, p *game.Prop)

	// These are called wherever the thing is, since its light or its trail may reach the view.
	Projectile(s *Scene, p *game.Projectile)
	Effect(s *Scene, e *game.Effect)

	// Weapon draws what the viewer holds over the finished picture.
	Weapon(s *Scene, hand Hand, p *game.Player)
}

// A View is one player's way of seeing a game.
type View struct {
	Camera    raycaster.Camera
	Width     int  // of the picture, in pixels; small figures are drawn bolder
	Scale     int  // pixels across one of the terminal's cells; 0 means 1
	Slot      int  // whose eyes these are, or game.Nobody; that player's figure is left out
	NoBob     bool // the weapon does not bob or sway
	NoFlashes bool // shots and explosions do not light the walls, and the weapon has no flash
}

// A Scene is what one viewer sees of a game. It is reused from frame to frame, and the zero value
// is ready.
type Scene struct {
	raycaster.Scene
	View
	State *game.State
	// Lively is false if the camera has kept still since the last Fill, and only scenery can have moved.
	Lively bool

	Forward, Right geom.Vec2 // of the camera
	spread         float64   // half the width of the view at a depth of one metre
	looks          Looks
	flash, missile strongest
}

// widest is how far any actor's or prop's picture reaches to its side, in metres.
const widest = 2.5

// Fill replaces the scene with the sprites, models and moving lights of all that a view may show
// of a state. Once the scene has room and the pictures are made, it allocates nothing.
func (s *Scene) Fill(looks Looks, state *game.State, view View) {
	forward := geom.Heading(view.Camera.Angle)
	*s = Scene{
		Scene: raycaster.Scene{World: &state.World, Sprites: s.Sprites[:0], Models: s.Models[:0], Lights: s.Lights[:0], Steady: view.NoFlashes},
		View:  view, State: state, looks: looks,
		Lively:  view.Camera != s.Camera,
		Forward: forward, Right: forward.Left().Scale(-1), spread: 1 / view.Camera.Focal(2),
	}
	s.Undimmed = s.Slot >= 0 && s.Slot < len(state.Players) && state.Boost(&state.Players[s.Slot]).NightVision
	for i := range state.Props {
		s.prop(&state.Props[i])
	}
	for i := range state.Actors {
		if a := &state.Actors[i]; a.Doing != game.Gone && s.InView(a.At, widest) {
			looks.Actor(s, a)
			s.Lively = s.Lively || a.Doing != game.Idle && a.Doing != game.Lying
		}
	}
	for slot := range state.Players {
		if p := &state.Players[slot]; p.Present && slot != view.Slot && p.Doing != game.Gone && s.InView(p.At, widest) {
			looks.Player(s, slot, p)
			s.Lively = true
		}
	}
	for i := range state.Projectiles {
		looks.Projectile(s, &state.Projectiles[i])
	}
	for i := range state.Effects {
		looks.Effect(s, &state.Effects[i])
	}
	s.addLights()
	s.Lively = s.Lively || s.eventful()
}

// eventful reports whether a shot, the viewer's weapon, or a door or a floor ahead is on the move.
func (s *Scene) eventful() bool {
	state := s.State
	for i := range state.Movers {
		if m := &state.Movers[i]; m.Underway {
			if area := state.Area(m.Part, m.Index); s.InView(area.Min.Lerp(area.Max, 0.5).At(0), area.Size().Len()/2) {
				return true
			}
		}
	}
	armed := s.Slot >= 0 && s.Slot < len(state.Players)
	return len(state.Projectiles)+len(state.Effects) > 0 || armed && state.Players[s.Slot].Hand != game.Ready
}

func (s *Scene) prop(p *game.Prop) {
	taken := p.Gone || s.Slot != game.Nobody && p.TakenBy>>s.Slot&1 != 0
	switch {
	case p.Model != nil: // a level's own mesh, of any size
		s.Model(p.Model, geom.Identity().TurnedZ(p.Angle).Moved(p.At), raycaster.Style{})
	case !taken && s.InView(p.At, widest):
		s.looks.Prop(s, p)
	}
}

// Depth is how far ahead of the eye a point is, in metres.
func (s *Scene) Depth(p geom.Vec3) float64 { return p.Sub(s.Camera.At).XY().Dot(s.Forward) }

// InView reports whether anything within a radius of p may lie between the edges of the view.
func (s *Scene) InView(p geom.Vec3, radius float64) bool {
	farthest := s.Depth(p) + radius
	return farthest > 0 && math.Abs(p.Sub(s.Camera.At).XY().Dot(s.Right))-radius < farthest*s.spread
}

// Pixel is the width in metres of a pixel at p.
func (s *Scene) Pixel(p geom.Vec3) float64 {
	return 2 * s.spread * s.Depth(p) / float64(max(s.Width, 1))
}

// Cell is the width in metres of a cell at p. What must stay legible is sized by it, and so keeps its
// size at every scale.
func (s *Scene) Cell(p geom.Vec3) float64 { return s.Pixel(p) * float64(max(s.Scale, 1)) }

// TowardsEye moves a point some metres nearer, clear of the wall or the figure that it is on.
func (s *Scene) TowardsEye(p geom.Vec3, by float64) geom.Vec3 {
	to := s.Camera.At.Sub(p)
	return p.Add(to.Unit().Scale(min(by, to.Len()/3)))
}

// Rotation picks one of eight pictures for something at a place that faces some way: 0 faces the
// viewer, 2 the viewer's right, 4 away and 6 the viewer's left.
func (s *Scene) Rotation(at geom.Vec3, facing float64) int {
	return int(math.Round(geom.Turn(s.Camera.At.Sub(at).XY().Angle(), facing)/(math.Pi/4))) & 7
}

// IsViewer reports whether a Ref names the player whose view this is.
func (s *Scene) IsViewer(r game.Ref) bool { return s.Slot != game.Nobody && r.Slot() == s.Slot }

// PlayerFade is how far another player's figure can be seen through, 0..1. Players pass through one
// another, so it goes as it reaches the eye. Before that a teammate only thins, to keep both them and
// the fight in view. So does whoever cannot yet be hurt.
func (s *Scene) PlayerFade(p *game.Player) float64 {
	const thinned = 0.5
	distance := p.At.Sub(s.Camera.At).XY().Len()
	fade := Smooth(0.7, 0.3, distance)
	switch {
	case s.State.IsProtected(p):
		return max(fade, thinned)
	case s.State.Rules.Mode == game.Coop:
		return max(fade, thinned*Smooth(3, 1.4, distance))
	}
	return fade
}

// A Picture is a texture at its size in the world. Lengths are metres.
type Picture struct {
	Texture       *texture.Texture
	Width, Height float64
	Right, Up     float64 // from the thing's origin to the middle of the picture's lower edge
}

// Show stands a picture on a point.
func (s *Scene) Show(p *Picture, at geom.Vec3, mirrored bool, style raycaster.Style) {
	right := p.Right
	if mirrored {
		right = -right
	}
	s.Sprites = append(s.Sprites, raycaster.Sprite{
		At: at.Add(s.Right.Scale(right).At(p.Up)), Width: p.Width, Height: p.Height, Texture: p.Texture, Mirrored: mirrored, Style: style,
	})
}

// Model places a mesh.
func (s *Scene) Model(m *mesh.Mesh, t geom.Transform, style raycaster.Style) {
	s.Models = append(s.Models, raycaster.Model{Mesh: m, Transform: t, Style: style})
}

// Glow centres a picture of light, so many metres across, on a point. However far off it is it
// covers a few cells, and close to the eye it fades rather than fill the view.
func (s *Scene) Glow(t *texture.Texture, at geom.Vec3, size, fade float64) {
	fade = max(fade, Smooth(1.4*size, 0.5*size, s.Depth(at)))
	if fade >= 1 || !s.InView(at, size) {
		return
	}
	size = max(size, 2.5*s.Cell(at))
	s.Show(&Picture{Texture: t, Width: size, Height: size, Up: -size / 2}, at, false, raycaster.Style{Glow: 1, Fade: fade})
}
