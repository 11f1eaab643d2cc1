package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

// Limits on what a player carries.
const (
	MaxHealth = 100
	MaxArmour = 100
)

const leastCarried = 70 // health

// A Player is one slot of a game. The slot also chooses the player's colour.
type Player struct {
	Present bool // false for a free slot, whose other fields mean nothing
	Name    string
	Actor
	Gear
	Keys level.Key

	Hand     WeaponPhase
	HandSpan Span   // of Hand
	Next     Weapon // what will be raised once the one in hand is lowered
	Fired    int    // when the last shot or punch was made
	Target   Ref    // what aim help would hit now, for the crosshair

	Eye      float64   // absolute height, smoothed over steps; it sinks to the floor in death
	Velocity geom.Vec2 // metres a second; with Actor.Walked it gives the bob
	Turning  float64   // radians turned in the last tick, for the weapon's sway

	Hurt     Hurt
	Landed   int    // when a shot of theirs last hurt an enemy or a rival
	Killed   int    // when one last killed
	PickedUp int    // when they last took something
	Notice   Notice // the newest
	Hint     Hint   // the newest

	Frags, Deaths int
	KilledBy      Ref // while dead
	Protected     int // cannot be hurt before this tick, after a respawn

	Stirred bool // has walked or fired; until then enemies leave them alone
	Pulling bool // Fire was held in the last tick
	Trigger int  // a press of Fire is honoured until this tick
	Menaced int  // when an enemy last began an attack on them
}

// EyeAt is where the player looks from.
func (p *Player) EyeAt() geom.Vec3 { return p.At.XY().At(p.Eye) }

// Loadout is what the player would carry into the next level. It is never so poor that the level
// is lost from the start, however often it is tried.
func (p *Player) Loadout() Loadout {
	l := revived(p.Gear)
	l.Health = max(p.Health, leastCarried)
	return l
}

// Gear is a player's arms and armour.
type Gear struct {
	Armour  int
	Weapons WeaponSet
	Weapon  Weapon // in hand
	Ammo    Ammo
}

// A Loadout is what a player carries from level to level. Its JSON form is made to be stored.
type Loadout struct {
	Health int
	Gear
}

// StartingLoadout is what a new campaign begins with: fists and a pistol.
func StartingLoadout() Loadout {
	return Loadout{MaxHealth, Gear{Weapons: WeaponSet(0).With(Fists).With(Pistol), Weapon: Pistol, Ammo: Ammo{Bullets: 40}}}
}

// Ammo is rounds of each sort.
type Ammo struct{ Bullets, Shells, Rockets int }

// For is the rounds that a weapon has left, and whether it uses any.
func (a Ammo) For(w Weapon) (rounds int, uses bool) {
	if pool := a.pool(w); pool != nil {
		return *pool, true
	}
	return 0, false
}

func (a *Ammo) pool(w Weapon) *int {
	switch w {
	case Pistol:
		return &a.Bullets
	case Shotgun:
		return &a.Shells
	case Launcher:
		return &a.Rockets
	default:
		return nil
	}
}

// A WeaponPhase is what the weapon in hand is doing.
type WeaponPhase string

// The phases.
const (
	Raising  WeaponPhase = "raising"
	Ready    WeaponPhase = "ready"
	Firing   WeaponPhase = "firing" // the shot comes at its start; the rest is recoil and reloading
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

// A Notice is something that a player should be told.
type Notice struct {
	Tick  int
	Kind  NoticeKind
	Thing level.Kind // for Took
	Key   level.Key  // for NeedsKey
}

// A NoticeKind is a sort of notice.
type NoticeKind string

// The notices.
const (
	Took        NoticeKind = "took"         // a pickup; in co-op everybody is told of a key
	NeedsKey    NoticeKind = "needs-key"    // a locked door
	NeedsSwitch NoticeKind = "needs-switch" // a door that is opened from elsewhere
	NeedsWarden NoticeKind = "needs-warden" // a door that opens when the warden dies
	Switched    NoticeKind = "switched"     // a switch or the warden's death has worked something
	FoundSecret NoticeKind = "found-secret"
	NoAmmo      NoticeKind = "no-ammo"
)

// String is the notice in words.
func (n Notice) String() string {
	switch n.Kind {
	case Took:
		return "Picked up " + pickups[n.Thing].name
	case NeedsKey:
		return "You need the " + n.Key.String() + " key"
	case NeedsSwitch:
		return "A switch somewhere opens this door"
	case NeedsWarden:
		return "This door is sealed while the warden lives"
	case Switched:
		return "Somewhere, a way has opened"
	case FoundSecret:
		return "You found a secret"
	case NoAmmo:
		return "Out of ammunition"
	default:
		return ""
	}
}
