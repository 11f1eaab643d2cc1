package looks

import (
	"math"
	"sync"

	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/internal/game"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

type robot struct{ tracks, turret *mesh.Mesh }

const (
	sentryGunHeight            = 1.05
	sentryShell     bake.Paint = 0x28e8f0
)

func sentryTracks() *mesh.Mesh {
	m := bake.NewMesh()
	for _, side := range sides {
		m.Slab(rubber, side*0.46, 0.28, -0.42, 0, 0.42, 0, 0.6, 0.22, 0.5, 0.38, -0.5, 0.38, -0.6, 0.22)
		m.Slab(chrome, side*0.46, 0.3, -0.36, 0.13, 0.36, 0.13, 0.42, 0.25, -0.42, 0.25)
	}
	m.Slab(sentryShell, 0, 0.64, -0.48, 0.14, 0.5, 0.14, 0.56, 0.18, 0.56, 0.38, 0.22, 0.64, -0.4, 0.64)
	m.Slab(sentryShell, 0, 1.22, -0.54, 0.38, 0.56, 0.38, 0.4, 0.48, -0.46, 0.48)
	m.Sign(painted(32, 8, hazard), 0.8, v(0.565, 0, 0.28), 0.62, 0.18)
	m.Box(gunmetal, v(0, 0, 0.74), v(0.26, 0.26, 0.24))
	return m.Mesh
}

// sentryTurret turns about its origin, which is level with its guns.
func sentryTurret() *mesh.Mesh {
	m := bake.NewMesh()
	m.Slab(sentryShell, 0, 0.66, -0.36, -0.14, -0.2, -0.22, 0.2, -0.22, 0.34, -0.1, 0.34, 0.21, 0.14, 0.3, -0.3, 0.26)
	m.Sign(painted(32, 16, scowl), 1.3, v(0.345, 0, 0.06), 0.58, 0.24)
	for _, side := range sides {
		m.Slab(enamel, side*0.44, 0.22, -0.3, -0.04, -0.18, -0.15, 0.3, -0.12, 0.3, 0.1, -0.2, 0.17)
		m.Rod(gunmetal, v(0.25, side*0.44, 0), v(0.8, side*0.44, 0), 0.075)
	}
	return m.Mesh
}

// farSentry has under half the triangles, and bolder shapes.
func farSentry() robot {
	tracks, turret := bake.NewMesh(), bake.NewMesh()
	tracks.Box(rubber, v(0, 0, 0.14), v(1.08, 1.2, 0.28))
	tracks.Slab(sentryShell, 0, 1.1, -0.54, 0.28, 0.58, 0.28, 0.2, 0.66, -0.36, 0.66)
	turret.Box(sentryShell, v(0, 0, 0.01), v(0.68, 0.68, 0.54))
	turret.Sign(texture.Plain(redLight.Color()), 1.3, v(0.345, 0, 0.06), 0.46, 0.18)
	for _, side := range sides {
		turret.Slab(enamel, side*0.44, 0.2, -0.25, -0.15, 0.8, 0, -0.25, 0.17)
	}
	return robot{tracks.Mesh, turret.Mesh}
}

// hazard is yellow and black stripes.
func hazard(p geom.Vec2) texture.Color {
	return soot.Color().Mix(texture.RGB(0xffd020), art.Smooth(-0.3, 0.3, math.Sin(3*math.Pi*(math.Abs(p.X)+0.2*p.Y))))
}

// scowl is a sentry's face: two slanted red eyes in a dark plate.
func scowl(p geom.Vec2) texture.Color {
	across := math.Abs(p.X)
	eye := art.Smooth(0.05, 0.15, across) * art.Smooth(0.92, 0.8, across) * art.Smooth(-0.7, -0.5, p.Y) * art.Smooth(0.1, -0.1, p.Y-0.9*across)
	return radiant(0xff2010, 1.3*eye).Over(soot.Color())
}

// sentryLook is drawn as meshes: tracks that face where it drives, and a turret that faces its target.
type sentryLook struct{ near, far func() robot }

func newSentryLook() sentryLook {
	return sentryLook{sync.OnceValue(func() robot { return robot{sentryTracks(), sentryTurret()} }), sync.OnceValue(farSentry)}
}

func (look sentryLook) prepare(*Looks) { look.near() }

func (look sentryLook) draw(d drawing, a *game.Actor) {
	meshes, style := look.near, d.style(a, 0.8)
	if d.detail(a.At) == bake.Far {
		meshes = look.far
	}
	style.Glow = 1 // a mesh has shading of its own, which is darker than a sprite's
	turret := geom.Identity()
	p := d.pose(a, 1, flashSeconds)
	switch {
	case p == attacking:
		turret = turret.Moved(v(-0.08, 0, 0))
	case p == flinching:
		turret = turret.TurnedY(-0.2)
	case p >= staggering:
		blown := 1.0
		if a.Doing == game.Falling {
			blown = d.State.Progress(a.Span)
		}
		turret = turret.TurnedX(0.5 * blown).TurnedY(0.55 * blown).Moved(v(0.3*blown, 0, 2*blown*(1-blown)-0.4*blown))
		style.Glow, style.Tint = 0, soot.Tint(0.6*blown)
	}
	turret = turret.TurnedZ(a.Turret).Moved(a.At.Add(v(0, 0, sentryGunHeight)))
	d.Model(meshes().tracks, geom.Identity().TurnedZ(a.Facing).Moved(a.At), style)
	style.Shadow = 0
	d.Model(meshes().turret, turret, style)
	for _, side := range sides {
		muzzle := turret.Point(v(0.85, side*0.44, 0))
		switch p {
		case windingUp:
			d.Glow(d.flames.warning, muzzle, 0.45+0.4*d.State.Progress(a.Span), 0)
		case attacking:
			d.Glow(d.flames.flash, muzzle, 0.65, 0)
		}
	}
	d.blowApart(a)
}
