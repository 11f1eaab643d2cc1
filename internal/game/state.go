package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
)

// A State is one moment of a game, as plain data: all that a picture and a HUD need.
//
// Moments are given as ticks, which count from 1, so that 0 means never. See Age.
type State struct {
	level.World `json:"-"` // the level, with its doors and lifts as they stand
	Rules       Rules
	Now         int // the present tick

	Players     []Player // by slot, as many as the mode holds; see Player.Present
	Actors      []Actor  // enemies and barrels; they keep their indices
	Props       []Prop   // pickups, fixtures and scenery; they keep their indices
	Projectiles []Projectile
	Effects     []Effect // oldest first
	Feed        []Kill   // the last few deaths of players, oldest first

	Tally   Tally
	Outcome Outcome
	Ended   int  // when the outcome was settled; nothing can be hurt after it
	Winner  int  // for RoundOver, a slot, or Nobody for a draw
	Seen    Bits // the sectors that a player has seen; in a deathmatch, all
}

// Nobody is the slot of no player.
const Nobody = -1

// CopyTo makes dst a snapshot that shares only the level with s. It reuses dst's memory.
func (s *State) CopyTo(dst *State) {
	old := *dst
	*dst = *s
	dst.Open, dst.Raised = refill(old.Open, s.Open), refill(old.Raised, s.Raised)
	dst.Players, dst.Actors = refill(old.Players, s.Players), refill(old.Actors, s.Actors)
	dst.Props, dst.Projectiles = refill(old.Props, s.Props), refill(old.Projectiles, s.Projectiles)
	dst.Effects, dst.Feed = refill(old.Effects, s.Effects), refill(old.Feed, s.Feed)
	dst.Seen = refill(old.Seen, s.Seen)
}

// refill copies a list with its spare room, so that a snapshot never has to grow later.
func refill[S ~[]E, E float64 | byte | Player | Actor | Prop | Projectile | Effect | Kill](dst, src S) S {
	if cap(dst) < cap(src) {
		dst = make(S, 0, cap(src))
	}
	return append(dst[:0], src...)
}

// Age is the seconds that have passed since a tick. It is infinite for 0, which is never.
func (s *State) Age(tick int) float64 {
	if tick == 0 {
		return math.Inf(1)
	}
	return float64(s.Now-tick) / Rate
}

// Progress is how much of a span has passed, from 0 to 1. It is 1 for a span with no end.
func (s *State) Progress(span Span) float64 {
	if span.Until <= span.Since {
		return 1
	}
	return min(max(float64(s.Now-span.Since)/float64(span.Until-span.Since), 0), 1)
}

// A Span is a stretch of ticks. Until is 0 if it has no set end.
type Span struct{ Since, Until int }

// An Outcome is how a game stands.
type Outcome string

// The outcomes.
const (
	Playing   Outcome = "playing"
	Escaped   Outcome = "escaped"    // a player has reached the exit
	Died      Outcome = "died"       // the solo player is dead
	RoundOver Outcome = "round-over" // a deathmatch has reached its limit
)

// A Tally is the score of a level, for all its players together.
type Tally struct {
	Ticks               int // it stops with the outcome
	Kills, Enemies      int
	Secrets, AllSecrets int
}

// A Kill is a line of the kill feed.
type Kill struct {
	Tick                   int
	Killer, Victim         int // slots; Killer is Nobody for an enemy or a hazard, and Victim for a suicide
	KillerName, VictimName string
	// Cause is a weapon's name, the kind of an enemy, "barrel" or "hazard".
	Cause string
}

// Bits is a set of small numbers.
type Bits []byte

// Has reports whether i is in the set.
func (b Bits) Has(i int) bool { return b[i/8]&(1<<(i%8)) != 0 }

func (b Bits) add(i int) { b[i/8] |= 1 << (i % 8) }

// Prisoner is the kind of a player's Actor.
const Prisoner level.Kind = "prisoner"

// An Actor is something that can be hurt: an enemy, a barrel or a player's figure.
type Actor struct {
	Kind level.Kind
	level.Body
	Hover  float64 // how far above Body.At a drone's underside is; it sinks to 0 as it dies
	Facing float64
	Turret float64 // the angle on the plan at which it aims; only a sentry's differs from Facing
	Health int

	Doing  Activity
	Span           // of Doing
	Walked float64 // metres in all, for the walk cycle
	Hit    int     // when it was last hurt
	Stage  int     // the warden's phase: 0, 1, then 2 as it weakens
	Seen   bool    // a player has seen it

	Mind  Mind                    `json:",omitzero"`
	Trail [trailSamples]geom.Vec3 // where it lately was, for judging shots
}

// FullHealth is the health that an enemy starts with.
func (a *Actor) FullHealth() int { return bestiary[a.Kind].health }

// Alive reports whether it has health left.
func (a *Actor) Alive() bool { return a.Health > 0 }

// An Activity is what an actor is seen to be doing.
type Activity string

// The activities. A barrel is Idle, then Falling while its fuse burns, then Gone.
const (
	Idle      Activity = "idle"
	Walking   Activity = "walking"
	WindingUp Activity = "winding-up" // the warning before an attack; an enforcer's shield is aside
	Attacking Activity = "attacking"  // the shot or the bite comes at its start; the shield is still aside
	Flinching Activity = "flinching"
	Falling   Activity = "falling"
	Lying     Activity = "lying"
	Fading    Activity = "fading"
	Gone      Activity = "gone" // not drawn
)

// A Prop is a pickup, a fixture or a piece of scenery. Spawn things have none.
type Prop struct {
	Kind    level.Kind
	At      geom.Vec3
	Angle   float64
	Model   *mesh.Mesh `json:"-"` // for an Ornament
	Gone    bool       // picked up: not drawn
	On      bool       // a switch that has been thrown
	Changed int        // when it was last dropped, taken, brought back or thrown
	Seen    bool       // a player has seen it
	Dropped bool       // left by an enemy, and Gone until that dies
	TakenBy uint16     // in co-op weapons stay: a bit for each slot that has had this one
}

// A Missile is a sort of projectile.
type Missile string

// The missiles.
const (
	Rocket Missile = "rocket" // from a launcher or the warden; it explodes
	Bolt   Missile = "bolt"   // a slow ball of energy, from a drone or the warden
	Slug   Missile = "slug"   // a sentry's small, quick round
)

// A Projectile is a missile in flight.
type Projectile struct {
	Kind     Missile
	At       geom.Vec3
	Velocity geom.Vec3 // metres a second
	Since    int
	Owner    Ref
	Damage   int
}

// A Ref names an actor: a player from 1 up, one of State.Actors from -1 down. Zero is none.
type Ref int

func playerRef(slot int) Ref { return Ref(slot + 1) }
func actorRef(index int) Ref { return Ref(-index - 1) }

// Slot is the slot of the player named, or Nobody.
func (r Ref) Slot() int { return max(int(r)-1, Nobody) }

// Actor is the actor that a Ref names, or nil.
func (s *State) Actor(r Ref) *Actor {
	switch {
	case r > 0:
		return &s.Players[r-1].Actor
	case r < 0:
		return &s.Actors[-r-1]
	default:
		return nil
	}
}

// An EffectKind is a sort of effect.
type EffectKind string

// The effects.
const (
	Tracer    EffectKind = "tracer"    // a bullet's path, From the muzzle to At
	Muzzle    EffectKind = "muzzle"    // the flash of a shot
	Spark     EffectKind = "spark"     // a shot or a bolt on a wall, or on a machine
	Blood     EffectKind = "blood"     // a hit on flesh
	Deflect   EffectKind = "deflect"   // a shot stopped by a shield
	Explosion EffectKind = "explosion" // about 1.5 m in radius to the eye
	Arrival   EffectKind = "arrival"   // a player or a pickup appearing; At is on the floor
)

// An Effect is something brief to see. It changes nothing, and goes when its span ends.
type Effect struct {
	Kind     EffectKind
	At, From geom.Vec3
	Span
	Owner Ref // who caused it
}
