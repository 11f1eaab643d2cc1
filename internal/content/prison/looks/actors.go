package looks

import (
	"cmp"
	"math"

	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/raycaster"
)

func actorLooks() map[level.Kind]look[game.Actor] {
	return map[level.Kind]look[game.Actor]{
		"guard":    &creature{build: guard, beat: 0.3, shadow: 0.48},
		"hound":    &creature{build: hound, beat: 0.2, shadow: 0.55, strike: 0.3, spring: 0.5},
		"drone":    &creature{build: drone, beat: 0.3, shadow: 0.4, extra: drawing.blowApart},
		"sentry":   newSentryLook(),
		"enforcer": &creature{build: enforcer, beat: 0.3, shadow: 0.6},
		"warden":   &creature{build: warden, beat: 0.35, shadow: 1, extra: drawing.burn},
		"sniper":   &creature{build: sniper, beat: 0.3, shadow: 0.42},
		"mender":   &creature{build: mender, beat: 0.3, shadow: 0.4, extra: drawing.blowApart},
		"charger":  &creature{build: charger, beat: 0.22, shadow: 0.85, extra: drawing.blowApart},
		"overseer": &creature{build: overseer, beat: 0.4, shadow: 1.3, extra: drawing.burn},
		"barrel":   &explosive{still{build: barrel}},
	}
}

// Actor implements art.Looks.
func (l *Looks) Actor(s *art.Scene, a *game.Actor) {
	if look := l.actors[a.Kind]; look != nil {
		look.draw(drawing{l, s}, a)
	}
	switch a.State.Pose {
	case "aiming":
		drawing{l, s}.sightLine(a, l.flames.warning, 0.25)
	case "locked":
		drawing{l, s}.sightLine(a, l.flames.hot, 0)
	}
}

// Player implements art.Looks.
func (l *Looks) Player(s *art.Scene, slot int, p *game.Player) {
	d, c := drawing{l, s}, &l.players[slot%len(l.players)]
	shown, style := d.pose(&p.Actor, c.beat, flashSeconds), d.style(&p.Actor, c.shadow)
	if weapon := l.weapons[s.State.Cast.Weapons[p.Weapon].Name]; shown == attacking && (weapon == nil || weapon.flash == 0) {
		shown = recovering
	}
	style.Fade = max(style.Fade, s.PlayerFade(p))
	if boost := s.State.Boost(p); boost.Invulnerable {
		style.Tint = cyanLight.Tint(0.45)
	} else if boost.Damage > 1 {
		style.Tint = pinkLight.Tint(0.35)
	}
	c.show(d, &p.Actor, shown, style)
}

// directions are baked from the front round by the right to the back; the left is mirrored.
const directions = 5

// flashSeconds is how long a figure's muzzle flash lasts, which is less than its attack does.
const flashSeconds = 0.15

// A creature is a figure with poses and directions.
type creature struct {
	build    func(bake.Builder, pose)
	beat     float64                    // seconds to a pose of its walk
	strike   float64                    // seconds that it holds the attacking pose, if not flashSeconds
	shadow   float64                    // radius in metres
	spring   float64                    // metres that it rises as it closes, or it would be below the view
	fewPoses bool                       // to save memory, as there are so many colours of it
	extra    func(drawing, *game.Actor) // adds what is not part of the figure

	sprites [poseCount][directions]bake.Sprite
}

func (c *creature) prepare(l *Looks) {
	for p := range poseCount {
		for direction := range directions {
			c.picture(l, p, direction, bake.Far).Texture.Prepare()
		}
	}
	for p := range windingUp {
		c.picture(l, p, 0, bake.Near).Texture.Prepare()
	}
}

func (c *creature) draw(d drawing, a *game.Actor) {
	c.show(d, a, d.pose(a, c.beat, cmp.Or(c.strike, flashSeconds)), d.style(a, c.shadow))
	if c.extra != nil {
		c.extra(d, a)
	}
}

func (c *creature) show(d drawing, a *game.Actor, p pose, style raycaster.Style) {
	direction, mirrored := d.direction(a.At, a.Facing)
	if p >= staggering {
		// A body has one picture, which must not flip as the viewer walks past.
		mirrored = math.Sin(a.Facing) < 0
	}
	at := a.At.Add(v(0, 0, a.Hover))
	if a.Alive() {
		at.Z += c.spring * art.Smooth(2.6, 0.9, a.At.Sub(d.Camera.At).XY().Len())
	}
	detail := d.detail(a.At)
	if detail < bake.Near && (c.fewPoses || direction != 0) {
		// Fine pictures are large, so they are spent first on an enemy that is face to face with the player.
		detail = bake.DetailFor(2 * d.Pixel(a.At))
	}
	d.Show(c.picture(d.Looks, p, direction, detail), at, mirrored, style)
}

func (c *creature) picture(l *Looks, p pose, direction int, detail bake.Detail) *art.Picture {
	tilt := 0.12
	switch {
	case p == lying:
		tilt, direction = 0.35, 2
	case p >= staggering:
		direction = 1
	case c.fewPoses && (p == liftingLeft || p == liftingRight):
		p = standing
	}
	sprite, shown := &c.sprites[p][direction], p
	if picture := sprite.Baked(detail); picture != nil {
		return picture // making the function below would allocate
	}
	return l.cache.Sprite(sprite, detail, tilt, direction, func(b bake.Builder) { c.build(b, shown) })
}

// direction picks among the baked directions for something at a place that faces some way.
func (d drawing) direction(at geom.Vec3, facing float64) (eighths int, mirrored bool) {
	rotation := d.Rotation(at, facing)
	return min(rotation, 8-rotation), rotation >= directions
}

func (d drawing) pose(a *game.Actor, beat, strike float64) pose {
	switch a.State.Pose {
	case "charging":
		return attacking + pose(uint(d.State.Now-a.Since)/8%2)
	case "rising":
		return falling - pose(min(2*d.State.Progress(a.Span), 1))
	}
	switch a.Doing {
	case game.Walking:
		return stridingLeft + pose(uint(float64(d.State.Now-a.Since)/game.Rate/beat)%4)
	case game.WindingUp:
		return windingUp
	case game.Attacking:
		if d.State.Age(a.Since) < strike {
			return attacking
		}
		return recovering
	case game.Flinching:
		return flinching
	case game.Falling:
		if d.State.Progress(a.Span) < 0.5 {
			return staggering
		}
		return falling
	case game.Lying, game.Fading:
		return lying
	default:
		return standing
	}
}

// style is what an actor's state does to its picture: a flash when hit, and the fade after death.
func (d drawing) style(a *game.Actor, shadow float64) raycaster.Style {
	// Whatever can hurt shows in the darkest room, and the smaller it looks the brighter it is.
	style := raycaster.Style{Glow: 0.9 + 0.1*art.Smooth(bake.NearPixel, bake.FarPixel, d.Cell(a.At)), Shadow: shadow}
	if flash := art.Clamp(1.3 - d.State.Age(a.Hit)/0.16); flash > 0 {
		// More light is added than is covered, so it blazes rather than turns pale.
		style.Glow, style.Tint = 1, art.Premultiplied(v(0.72, 0.62, 0.5).Scale(flash), 0.15*flash)
	} else if a.Doing == game.WindingUp || a.Doing == game.Attacking {
		style.Glow = 1
	}
	switch a.Doing {
	case game.Fading:
		style.Fade = d.State.Progress(a.Span)
		fallthrough
	case game.Lying:
		// The dead are dimmed, so that the living stand out.
		style.Glow, style.Tint = 0, soot.Tint(0.3)
	}
	return style
}

// blowApart is the explosion in which a machine falls.
func (d drawing) blowApart(a *game.Actor) {
	if a.Doing == game.Falling {
		middle := a.At.Add(v(0, 0, a.Hover+0.65*a.Height))
		d.play(d.flames.explosion[:], d.State.Progress(a.Span), d.TowardsEye(middle, 0.8), 2.2*a.Radius)
	}
}

// burn sets a boss's shoulders alight, one by one as it weakens, and blows it apart at the end.
func (d drawing) burn(a *game.Actor) {
	if !a.Alive() {
		d.blowApart(a)
		return
	}
	now, ahead := d.State.Now, geom.Heading(a.Facing)
	for _, side := range sides[:min(a.Stage, len(sides))] {
		flame := art.Picture{Texture: d.flames.blaze.Texture, Width: 1, Height: 1.1 + 0.1*math.Sin(0.3*float64(now)+side), Up: 2}
		behind := ahead.Scale(-0.4).Add(ahead.Left().Scale(0.5 * side))
		d.Show(&flame, a.At.Add(behind.At(0)), now/8%2 == 0, raycaster.Style{Glow: 1})
	}
}

// An explosive has one picture, which glows while its fuse burns.
type explosive struct{ still }

func (e *explosive) draw(d drawing, a *game.Actor) {
	style := d.style(a, 0.5)
	if a.Doing == game.Falling {
		style.Glow, style.Tint = 1, amberLight.Tint(0.35+0.5*d.State.Progress(a.Span))
	}
	d.Show(e.picture(d.Looks, d.detail(a.At)), a.At, false, style)
}
