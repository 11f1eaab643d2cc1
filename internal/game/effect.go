package game

import "cellblock/level/geom"

// An EffectKind names one of a cast's effects.
type EffectKind string

// The effects that the rules ask for by themselves. A cast may leave any out, and add its own.
const (
	Tracer  EffectKind = "tracer"  // a bullet's path, From the muzzle to At
	Muzzle  EffectKind = "muzzle"  // the flash of a shot
	Spark   EffectKind = "spark"   // a shot on a wall
	Deflect EffectKind = "deflect" // a shot stopped by a shield
	Arrival EffectKind = "arrival" // an actor appearing; At is on the floor
	Restock EffectKind = "restock" // a pickup coming back
)

// An Effect is what is still to be seen of an event. It changes nothing, and goes when its span ends.
type Effect struct {
	Kind     EffectKind
	Def      *EffectDef
	At, From geom.Vec3
	Span
	Owner Ref // who caused it
}

// show starts an effect, and returns nil if the cast has none of the kind.
func (g *Game) show(kind EffectKind, from, at geom.Vec3, owner Ref) *EffectDef {
	def := g.Cast.Effects[kind]
	if def != nil {
		g.Effects = pushed(g.Effects, maxEffects, Effect{kind, def, at, from, g.span(def.Frames.Seconds()), owner})
	}
	return def
}
