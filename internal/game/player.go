package game

import (
	"errors"

	"cellblock/level"
	"cellblock/level/geom"
)

// A PlayerDef is what a player is.
type PlayerDef struct {
	// Its Health is the usual limit, and Speed that of running. Its states are those of the figure
	// that others see: Stand, Walk, Strike, Pain and Die, at the end of which a player may come back.
	ActorDef
	Kind   level.Kind
	Armour int     // the usual limit
	Eye    float64 // above the feet

	ArmouredFeet bool // armour helps against a hazard underfoot too

	// Strafe is the share of Speed at which they sidestep. Where the cast has Friction it adds to
	// running, and they cannot steer in the air.
	Strafe float64

	Reach              float64 // from their centre to a pickup's
	ReachDown, ReachUp float64 // from their feet

	Start        Loadout
	Least        Loadout  // that they carry into a level, so that it is not lost from the start
	Fallbacks    []Weapon // to turn to when one is empty, best first; the last needs no ammunition, and is never lost
	Raise, Lower float64  // seconds, for a weapon
}

func (d *PlayerDef) link(c *Cast) error {
	switch {
	case d.Start.Health <= 0 || len(d.Fallbacks) == 0 || len(c.Ammo) == 0:
		return errors.New("it needs a starting loadout, a weapon to fall back on and a table of ammunition")
	case len(d.States[Die]) == 0:
		return errors.New("it has no states to die in")
	}
	return d.ActorDef.link(c)
}

// BodyAt is a player's body with its feet at a point.
func (d *PlayerDef) BodyAt(feet geom.Vec3) level.Body {
	body := d.Body
	body.At = feet
	return body
}

// A Player is one slot of a game. The slot also chooses the player's colour.
type Player struct {
	Present bool // false for a free slot, whose other fields mean nothing
	Name    string
	Actor
	Gear
	Keys   level.Key
	Powers [MaxPowers]int // by Power, the tick at which each ends

	Hand      WeaponPhase
	HandState *Step  // which has the Frame and the Flash to show
	HandSpan  Span   // of Hand, or while Firing of HandState
	Next      Weapon // what will be raised once the one in hand is lowered
	Fired     int    // when the last shot or punch was made
	Target    Ref    // what aim help would hit now, for the crosshair

	Eye     float64 // absolute height, smoothed over steps; it sinks to the floor in death
	Turning float64 // radians turned in the last tick, for the weapon's sway

	Hurt   Hurt
	Landed int  // when a shot of theirs last hurt an enemy or a rival
	Killed int  // when one last killed
	Hint   Hint // the newest

	Frags, Deaths int // in co-op, Frags counts enemies
	Protected     int // cannot be hurt before this tick, after a respawn

	Stirred bool // has walked or fired; until then enemies leave them alone
	Pulling bool // Fire was held in the last tick
	Refired bool // and has been since the shot before
	Trigger int  // a press of Fire is honoured until this tick
	Used    int  // when they last pressed Use
	Menaced int  // when an enemy last began an attack on them
	Heard   int  // when enemies last listened to a shot of theirs
}

// IsProtected reports whether a player has come into a deathmatch too lately to be hurt.
func (s *State) IsProtected(p *Player) bool { return s.Now < p.Protected }

// EyeAt is where the player looks from.
func (p *Player) EyeAt() geom.Vec3 { return p.At.XY().At(p.Eye) }

// A WeaponPhase is what the weapon in hand is doing.
type WeaponPhase string

// The phases.
const (
	Raising  WeaponPhase = "raising"
	Ready    WeaponPhase = "ready"
	Firing   WeaponPhase = "firing"
	Lowering WeaponPhase = "lowering"
)

// Hurt is the last damage that a player took.
type Hurt struct {
	Tick     int
	Amount   int
	Directed bool    // false for a hazard underfoot
	Angle    float64 // on the plan, from the player towards the source
}

// A Hint is the text of a place that the player has entered. It comes from the level's file.
type Hint struct {
	Tick int // the last on which the player stood there
	Text string
}
