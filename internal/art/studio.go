// Package art is how everything that is not a wall looks: enemies, players, pickups, scenery,
// shots and the weapon in hand. It reads a game's state and never changes it.
//
// Figures are built from rounded solids and baked, through the raycaster, into sprites. Each
// sprite is baked when it is first seen, and then serves every player.
package art

import (
	"math"
	"sync"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// A Studio holds all that has been baked. One serves a whole process, from any goroutine.
type Studio struct {
	store
	enemies   map[level.Kind]*creature
	inmates   [len(inmateSuits)]creature
	stills    map[level.Kind]*still
	thrown    still // a switch that is on
	rocket    [directions]sprite
	hands     [handSizes][handPoseCount]handSlot
	furniture func() *furniture
	fireworks func() *fireworks
}

// A View is one player's way of seeing a game.
type View struct {
	Camera    raycaster.Camera
	Width     int  // of the picture, in pixels; small figures are drawn bolder
	Slot      int  // whose eyes these are, or game.Nobody; that player's figure is left out
	NoBob     bool // the weapon does not bob or sway
	NoFlashes bool // shots and explosions do not light the walls, and the weapon has no flash
}

// NewStudio returns a studio with nothing baked yet.
func NewStudio() *Studio {
	s := &Studio{
		enemies:   enemies(),
		stills:    stills(),
		thrown:    still{build: func(c clay) { lever(c, true) }, glow: 0.9},
		furniture: sync.OnceValue(newFurniture),
		fireworks: sync.OnceValue(newFireworks),
	}
	for i := range s.inmates {
		s.inmates[i] = creature{build: func(c clay, p pose) { inmate(c, p, i) }, beat: 0.25, shadow: 0.45, brief: true}
	}
	return s
}

// PlayerColor is the colour of a slot's jumpsuit, for its name and its mark on a map.
func PlayerColor(slot int) texture.Color {
	return inmateSuits[uint(slot)%uint(len(inmateSuits))].color()
}

// Prepare bakes what a level will show first and most. Calling it is optional, and it is meant
// for a goroutine of its own.
func (s *Studio) Prepare(l *level.Level) {
	s.fireworks()
	s.furniture()
	for _, thing := range l.Things {
		if look := s.stills[thing.Kind]; look != nil {
			s.stillPicture(look, far)
		}
		if look := s.enemies[thing.Kind]; look != nil {
			for p := range poseCount {
				for direction := range directions {
					s.creaturePicture(look, p, direction, far)
				}
			}
			for p := range windingUp {
				s.creaturePicture(look, p, 0, near)
			}
		}
	}
}

// A stage is a scene while it is being filled.
type stage struct {
	*Studio
	*game.State
	View
	scene          *raycaster.Scene
	forward, right geom.Vec2
	spread         float64 // half the width of the view at a depth of one metre
}

// Populate appends to a scene the sprites, models and moving lights of all that a view may show
// of a game. Once the scene has room and the sprites are baked, it allocates nothing.
func (s *Studio) Populate(scene *raycaster.Scene, state *game.State, view View) {
	forward := geom.Heading(view.Camera.Angle)
	st := stage{s, state, view, scene, forward, forward.Left().Scale(-1), math.Tan(view.Camera.FOV / 2)}
	for i := range state.Props {
		st.prop(&state.Props[i])
	}
	for i := range state.Actors {
		st.actor(&state.Actors[i])
	}
	for slot := range state.Players {
		if player := &state.Players[slot]; player.Present && slot != view.Slot {
			st.player(slot, player)
		}
	}
	for i := range state.Projectiles {
		st.projectile(&state.Projectiles[i])
	}
	for i := range state.Effects {
		st.effect(&state.Effects[i])
	}
	st.light()
}

func (st *stage) depth(p geom.Vec3) float64 { return p.Sub(st.Camera.At).XY().Dot(st.forward) }

// inView reports whether anything within a radius of p may lie between the edges of the view.
func (st *stage) inView(p geom.Vec3, radius float64) bool {
	return math.Abs(p.Sub(st.Camera.At).XY().Dot(st.right))-radius < (st.depth(p)+radius)*st.spread
}

// pixel is the width in metres of a pixel at p.
func (st *stage) pixel(p geom.Vec3) float64 {
	return 2 * st.spread * st.depth(p) / float64(max(st.Width, 1))
}

// detail is the one that suits something at p.
func (st *stage) detail(p geom.Vec3) detail {
	switch pixel := st.pixel(p); {
	case pixel > farPixel:
		return far
	case pixel > nearPixel:
		return near
	default:
		return closeUp
	}
}

// show stands a picture on a point.
func (st *stage) show(p *picture, at geom.Vec3, mirrored bool, look raycaster.Look) {
	right := p.right
	if mirrored {
		right = -right
	}
	st.scene.Sprites = append(st.scene.Sprites, raycaster.Sprite{
		At: at.Add(st.right.Scale(right).At(p.up)), Width: p.width, Height: p.height, Texture: p.texture, Mirrored: mirrored, Look: look,
	})
}
