// Package looks is how the prison's cast looks: a table for each of actors, props, missiles,
// effects and weapons, by kind, and the models that they show.
//
// Figures are built from rounded solids and baked into sprites. Each sprite is baked when it is
// first seen, and then serves every player.
package looks

import (
	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
)

// Looks implements art.Looks. A kind that it has no row for is not drawn.
type Looks struct {
	cache    bake.Cache
	flames   *flames
	actors   map[level.Kind]look[game.Actor]
	players  [art.PlayerColors]creature
	props    map[level.Kind]look[game.Prop]
	missiles map[game.Missile]*missileLook
	weapons  map[string]*weaponLook
}

// A look draws one kind of actor or prop.
type look[T any] interface {
	prepare(*Looks)
	draw(drawing, *T)
}

// New returns the looks, with nothing baked yet.
func New() *Looks {
	f := newFlames()
	l := &Looks{flames: f, actors: actorLooks(), props: propLooks(f), missiles: missileLooks(f), weapons: weaponLooks()}
	for slot := range l.players {
		l.players[slot] = creature{build: func(c bake.Builder, p pose) { inmate(c, p, slot) }, beat: 0.25, shadow: 0.45, fewPoses: true}
	}
	return l
}

// Prepare bakes what a level will show first and most.
func (l *Looks) Prepare(of *level.Level) {
	l.flames.prepare()
	for _, thing := range of.Things {
		if look := l.props[thing.Kind]; look != nil {
			look.prepare(l)
		}
		if look := l.actors[thing.Kind]; look != nil {
			look.prepare(l)
		}
	}
}

// Bytes is about how much memory the baked sprites take.
func (l *Looks) Bytes() int { return l.cache.Bytes() }

// A drawing is a scene that these looks are filling.
type drawing struct {
	*Looks
	*art.Scene
}

// detail suits something at a place. Cells have two colours however many pixels they are fitted to,
// so a figure that is only a few cells tall is drawn bold at any scale short of true pixels.
func (d drawing) detail(at geom.Vec3) bake.Detail {
	const finestCell = 4 // pixels across
	if d.Scale <= finestCell && d.Cell(at) > bake.FarPixel {
		return bake.Far
	}
	return bake.DetailFor(d.Pixel(at))
}
