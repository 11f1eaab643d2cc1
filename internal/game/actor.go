package game

import (
	"errors"
	"fmt"
	"iter"

	"cellblock/level"
	"cellblock/level/geom"
)

// An ActorDef is a kind of actor: an enemy, a barrel, a player's figure, or anything else that acts.
type ActorDef struct {
	Health        int        // 0 for one that only acts: it blocks nothing and cannot be hit
	Girth, Height float64    // the radius and the height of the cylinder that shots hit
	Hover         float64    // how far above its feet that cylinder begins
	Body          level.Body // the size at which walls stop it; without gravity it flies
	Shrinks       bool       // placed where that does not fit, it takes the player's size
	Floats        bool       // flying, it stays aloft in death
	Hangs         bool       // from the ceiling
	Mass          float64    // a blow pushes it at Damage/Mass metres a second; 0 is not at all

	Enemy        bool   // it can be woken, and a deathmatch leaves it out
	Uncounted    bool   // an enemy that the tally leaves out
	Boss         bool   // its health is shown, and it does not wait its turn to attack
	Shadowy      bool   // hard to see
	Side         string // the shots of one side pass through each other; empty is no side
	Kin          string // missiles do no harm among kin; empty is no kin
	NoInfighting bool   // other enemies do not turn on it
	BlastProof   bool
	Shield       float64 // radians to each side from which shots are stopped, unless it is attacking or flinching

	Wound          EffectKind
	Drops          level.Kind // a prop that it leaves
	Blast          *Blast     // that Detonate sets off; aim help then takes it only when it is pointed at, and paths keep clear of it
	Flinch         float64    // the chance that a blow starts Pain
	FlinchCooldown float64    // seconds after one flinch until the next is possible
	Grudge         float64    // seconds for which it keeps after whoever hurt it; at 0 it fights only players
	Stages         int        // it passes through this many as it loses health, each a quarter faster

	Speed      float64 // metres a second
	FastSteps  bool    // its steps take half the time on a Fast difficulty
	WakeRange  float64 // metres at which it sees a player while it is at rest
	AlertRange float64 // metres within which, as it wakes, it wakes the others that it can see
	Turn       float64 // radians a second, of what it aims with
	Turret     bool    // it aims apart from the way that it faces
	Standoff   float64 // it comes no nearer than this to a foe in sight
	Strafes    bool    // at that distance it moves from side to side

	Think   Action // on every tick of its life, before its step
	States  States
	Attacks []Attack // in order of their stages

	WakeSounds, DeathSounds []string // one of each is chosen
	RoamSound               string   // made now and then by one that Chases
	Loud                    bool     // its sounds carry through the whole level
}

// An Attack says when one of an actor's sequences may be started on its foe.
type Attack struct {
	Label          Label
	Stage          int     // it is used in this stage alone
	Beyond, Within float64 // the nearest and the farthest foe; a Within of 0 is any distance
	Melee          bool

	// One that Chases always attacks a foe within Eager metres. Each metre more adds Reluctance to
	// the chance that it holds back, up to MostReluctant.
	Eager, Reluctance, MostReluctant float64
}

func (a *Attack) spans(distance float64) bool {
	return distance >= a.Beyond && (a.Within == 0 || distance <= a.Within)
}

// Explosive reports whether it has a Blast.
func (d *ActorDef) Explosive() bool { return d.Blast != nil }

func (d *ActorDef) counted() bool { return d.Enemy && !d.Uncounted }

func (d *ActorDef) link(c *Cast) error {
	states, err := d.States.link()
	if err != nil {
		return err
	}
	d.States = states
	if d.Enemy {
		d.Body.Barred = level.BarsEnemies
	}
	for _, attack := range d.Attacks {
		if states[attack.Label] == nil {
			return fmt.Errorf("it has no states for its attack %s", attack.Label)
		}
	}
	switch {
	case states[Stand] == nil:
		return errors.New("it has no states to stand in")
	case d.Body.Radius <= 0:
		return errors.New("it has no body")
	case d.Drops != "" && c.Props[d.Drops] == nil:
		return fmt.Errorf("it drops %s, which is no prop", d.Drops)
	}
	return nil
}

// An Actor is one of a kind, in a game.
type Actor struct {
	Kind level.Kind
	Def  *ActorDef
	Tags []string // signalled by the death of the last who has each
	level.Body
	Velocity geom.Vec2 // metres a second: a player's, or that of a push or a charge
	Hover    float64   // how far above Body.At its underside is; it sinks to 0 as it dies
	Facing   float64
	Turret   float64 // the angle on the plan at which it aims; it is Facing unless Def.Turret
	Health   int

	State    *Step    // which has the Frame to show
	Doing    Activity // that of State, or Gone
	Span              // of State
	Walked   float64  // metres in all, for the walk cycle
	Hit      int      // when it was last hurt
	KilledBy Ref      // while dead; for one that only acts, whose doing it is
	Stage    int      // from 0; see ActorDef.Stages
	Seen     bool     // a player has seen it

	Mind  Mind
	Trail [trailSamples]geom.Vec3 // where it lately was, for judging shots
}

// Alive reports whether it has health left.
func (a *Actor) Alive() bool { return a.Health > 0 }

// EyeAt is where an actor looks and shoots from.
func (a *Actor) EyeAt() geom.Vec3 {
	return a.At.Add(geom.Vec3{Z: min(a.Hover+a.Def.Height*0.82, a.Height-0.1)})
}

// Face turns an actor, and what it aims with, to an angle.
func (a *Actor) Face(angle float64) { a.Facing, a.Turret = angle, angle }

// NextAttack is the attack whose turn it is among those of the actor's stage, or nil.
func (a *Actor) NextAttack() *Attack {
	attacks, first, count := a.Def.Attacks, 0, 0
	for i := range attacks {
		if attacks[i].Stage < a.Stage {
			first++
		} else if attacks[i].Stage == a.Stage {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return &attacks[first+a.Mind.Attacks%count]
}

// A Mind is an enemy's memory. Only the rules read it.
type Mind struct {
	Patrols bool
	Ambush  bool // a noise does not wake it, but makes it look all round
	Awake   bool
	Sees    bool // its foe, when it last looked
	Foe     Ref
	Sensed  int // when it last saw, heard or felt its foe
	Grudge  int // it keeps to its foe until this tick
	Detour  int // and to its Heading until this one

	Rested   int // it does not attack before this tick
	Attacks  int // how many it has made
	Flinched int
	Heading  geom.Vec2   // where it means to go, and at what share of its speed
	Home     level.Place // where it entered the game
}

// An Activity is what an actor is seen to be doing.
type Activity string

// The activities.
const (
	Idle      Activity = "idle"
	Walking   Activity = "walking"
	WindingUp Activity = "winding-up" // the warning before an attack
	Attacking Activity = "attacking"
	Flinching Activity = "flinching"
	Falling   Activity = "falling"
	Lying     Activity = "lying"
	Fading    Activity = "fading"
	Gone      Activity = "gone" // removed: it is not drawn, and another may take its index
)

// A Ref names an actor: a player from 1 up, one of State.Actors from -1 down. Zero is none.
type Ref int

// PlayerRef names the player in a slot.
func PlayerRef(slot int) Ref { return Ref(slot + 1) }

// ActorRef names one of State.Actors.
func ActorRef(index int) Ref { return Ref(-index - 1) }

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

// inRange reports whether Actor can take a Ref that came from a save.
func (s *State) inRange(r Ref) bool {
	return r >= ActorRef(len(s.Actors)-1) && r <= PlayerRef(len(s.Players)-1)
}

// isAlive reports whether a Ref names somebody who is alive.
func (s *State) isAlive(r Ref) bool { return r != 0 && s.inRange(r) && s.Actor(r).Alive() }

// Living yields the players and the other actors that are alive.
func (s *State) Living() iter.Seq2[Ref, *Actor] {
	return func(yield func(Ref, *Actor) bool) {
		for r := ActorRef(len(s.Actors) - 1); r <= PlayerRef(len(s.Players)-1); r++ {
			if a := s.Actor(r); a != nil && a.Alive() && !yield(r, a) {
				return
			}
		}
	}
}
