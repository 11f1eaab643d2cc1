package art

import (
	"math"

	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// directions are baked from the front round by the right to the back; the left is mirrored.
const directions = 5

// A creature is a figure with poses and directions.
type creature struct {
	build   func(clay, pose)
	beat    float64 // seconds to a pose of its walk
	shadow  float64 // radius in metres
	brief   bool    // it makes do with fewer poses, because there are so many of its colours
	sprites [poseCount][directions]sprite
}

func enemies() map[level.Kind]*creature {
	return map[level.Kind]*creature{
		level.Guard:    {build: guard, beat: 0.3, shadow: 0.48},
		level.Hound:    {build: hound, beat: 0.2, shadow: 0.55},
		level.Drone:    {build: drone, beat: 0.3, shadow: 0.4},
		level.Enforcer: {build: enforcer, beat: 0.3, shadow: 0.6},
		level.Warden:   {build: warden, beat: 0.35, shadow: 1},
	}
}

func (s *Studio) creaturePicture(c *creature, p pose, direction int, d detail) *picture {
	tilt := 0.12
	switch {
	case p == lying:
		tilt, direction = 0.35, 2
	case p >= staggering:
		direction = 1
	case c.brief && (p == liftingLeft || p == liftingRight):
		p = standing
	}
	// Close-ups are large, so they are kept for an enemy that is face to face with the player.
	if d == closeUp && (c.brief || direction != 0) {
		d = near
	}
	return s.bake(&c.sprites[p][direction], d, tilt, direction, func(k clay) { c.build(k, p) })
}

// direction picks the picture of something at a place, facing some way, for this viewer.
func (st *stage) direction(at geom.Vec3, facing float64) (eighths int, mirrored bool) {
	turn := math.Round(geom.Turn(st.Camera.At.Sub(at).XY().Angle(), facing) / (math.Pi / 4))
	return int(math.Abs(turn)), turn < 0 && turn > -4
}

func (st *stage) pose(a *game.Actor, beat float64) pose {
	switch a.Doing {
	case game.Walking:
		return stridingLeft + pose(uint(float64(st.Now-a.Since)/game.Rate/beat)%4)
	case game.WindingUp:
		return windingUp
	case game.Attacking:
		// The flash is briefer than the attack.
		if a.Kind == level.Hound || st.Age(a.Since) < 0.15 {
			return attacking
		}
		return recovering
	case game.Flinching:
		return flinching
	case game.Falling:
		if st.Progress(a.Span) < 0.5 {
			return staggering
		}
		return falling
	case game.Lying, game.Fading:
		return lying
	default:
		return standing
	}
}

// look is what an actor's state does to its picture: a flash when hit, and the fade after death.
func (st *stage) look(a *game.Actor, shadow float64) raycaster.Look {
	// Whatever can hurt shows in the darkest room, and the smaller it looks the brighter it is.
	look := raycaster.Look{Glow: 0.9 + 0.1*smooth(nearPixel, farPixel, st.pixel(a.At)), Shadow: shadow}
	if flash := clamp(1.3 - st.Age(a.Hit)/0.16); flash > 0 {
		// More light is added than is covered, so it blazes rather than turns pale.
		look.Glow, look.Tint = 1, premultiplied(v(0.72, 0.62, 0.5).Scale(flash), 0.15*flash)
	} else if a.Doing == game.WindingUp || a.Doing == game.Attacking {
		look.Glow = 1
	}
	switch a.Doing {
	case game.Fading:
		look.Fade = st.Progress(a.Span)
		fallthrough
	case game.Lying:
		// The dead are dimmed, so that the living stand out.
		look.Glow, look.Tint = 0, veil(soot, 0.3)
	}
	return look
}

// veil is a tint of some strength, from 0 to 1.
func veil(p paint, strength float64) texture.Color {
	return premultiplied(p.rgb().Scale(strength), strength)
}

func (st *stage) actor(a *game.Actor) {
	if a.Doing == game.Gone || !st.inView(a.At, 2) {
		return
	}
	switch a.Kind {
	case level.Sentry:
		st.sentry(a)
	case level.Barrel:
		look := st.look(a, 0.5)
		if a.Doing == game.Falling {
			look.Glow, look.Tint = 1, veil(amberLight, 0.35+0.5*st.Progress(a.Span))
		}
		st.show(st.stillPicture(st.stills[a.Kind], st.detail(a.At)), a.At, false, look)
	default:
		if c := st.enemies[a.Kind]; c != nil {
			st.creature(c, a, st.pose(a, c.beat), st.look(a, c.shadow))
		}
	}
	st.wreckage(a)
}

func (st *stage) player(slot int, p *game.Player) {
	if p.Doing == game.Gone || !st.inView(p.At, 1.2) {
		return
	}
	c := &st.inmates[slot%len(st.inmates)]
	shown, look := st.pose(&p.Actor, c.beat), st.look(&p.Actor, c.shadow)
	if shown == attacking && p.Weapon == game.Fists {
		shown = recovering
	}
	if st.Now < p.Protected {
		look.Fade = 0.4
	}
	// Players pass through one another, and a team-mate at one's elbow would fill the view.
	reach := 0.9
	if st.Rules.Mode == game.Coop {
		reach = 2.6
	}
	look.Fade = max(look.Fade, smooth(reach, 0.4, p.At.Sub(st.Camera.At).XY().Len()))
	st.creature(c, &p.Actor, shown, look)
}

func (st *stage) creature(c *creature, a *game.Actor, p pose, look raycaster.Look) {
	direction, mirrored := st.direction(a.At, a.Facing)
	if p >= staggering {
		// A body has one picture, which must not flip as the viewer walks past.
		mirrored = math.Sin(a.Facing) < 0
	}
	at := a.At.Add(v(0, 0, a.Hover))
	if a.Kind == level.Hound && a.Alive() {
		// At the player's feet it would be below the view, so it springs up as it closes.
		at.Z += 0.5 * smooth(2.6, 0.9, a.At.Sub(st.Camera.At).XY().Len())
	}
	st.show(st.creaturePicture(c, p, direction, st.detail(a.At)), at, mirrored, look)
}

// wreckage shows a machine's ruin: the warden burns as it weakens, and all blow apart as they fall.
func (st *stage) wreckage(a *game.Actor) {
	if a.Kind == level.Warden && a.Alive() {
		for _, side := range sides[:min(a.Stage, len(sides))] {
			flame := picture{texture: st.fireworks().blaze.texture, width: 1, height: 1.1 + 0.1*math.Sin(0.3*float64(st.Now)+side), up: 2}
			behind := geom.Heading(a.Facing).Scale(-0.4).Add(geom.Heading(a.Facing).Left().Scale(0.5 * side))
			st.show(&flame, a.At.Add(behind.At(0)), st.Now/8%2 == 0, raycaster.Look{Glow: 1})
		}
	}
	if a.Doing == game.Falling && (a.Kind == level.Drone || a.Kind == level.Sentry || a.Kind == level.Warden) {
		middle := a.At.Add(v(0, 0, a.Hover+0.65*a.Height))
		st.play(st.fireworks().explosion[:], st.Progress(a.Span), st.towardsEye(middle, 0.8), 2.2*a.Radius)
	}
}
