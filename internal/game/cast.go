package game

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"cellblock/level"
)

// A Cast is everything that a game can hold, as data: what each kind of thing in a level is, and
// what the player is and can carry. The rules read these tables, and never ask which kind something is.
//
// Lengths are metres, times are seconds and angles are radians. Sounds, sprites and poses are names,
// for whatever plays and draws them to look up. Make one with NewCast; it never changes afterwards,
// so any number of games can share it.
type Cast struct {
	Name   string // saves hold it
	Player PlayerDef

	// A thing of a kind that is in neither table is scenery that blocks nothing, unless it has a model.
	Actors map[level.Kind]*ActorDef
	Props  map[level.Kind]*PropDef

	Missiles map[Missile]*MissileDef
	Effects  map[EffectKind]*EffectDef

	// These are indexed by Weapon, Ammo and Power, whose zero is none, so their first rows are blank.
	Weapons []WeaponDef
	Ammo    []AmmoDef
	Powers  []PowerDef

	Difficulties map[Difficulty]*DifficultyDef

	// Friction is how fast a sliding body slows: to 1/e of its speed in 1/Friction seconds. At 0
	// nothing has momentum, and players start and stop at once.
	Friction float64
	// Sounds is for the events that bring no sound of their own, such as those of doors.
	Sounds map[EventKind]string
	// MoverSounds takes its place for some sorts of mover, by their level.Travel.Sound.
	MoverSounds map[string]map[EventKind]string
	// Spare is how many actors, and how many props, can be spawned beyond those that a level places.
	Spare int

	// Looks, Words and Clips travel with a cast for the screens to find. The rules never use them, and they may be nil.
	Looks interface{ Prepare(*level.Level) }
	Words interface{ Message(*Event) string }
	Clips interface{ Has(sound string) bool }
}

// A DifficultyDef is what a difficulty changes.
type DifficultyDef struct {
	Things          level.Games // which of a level's three sets of things it has
	Damage          float64     // share of the enemies' damage that a player takes
	LowHealthDamage float64     // scales that again for a player who is nearly dead
	Pace            float64     // scales the wind-ups and rests of enemies that Hunt
	Ammo            float64     // scales the rounds that pickups give
	Fast            bool        // enemies that Chase attack without pause; see also ActorDef.FastSteps and Shot.FastSpeed
	Respawn         float64     // seconds after which a dead enemy may come back; 0 is never
}

// An EffectDef is a sort of brief sight.
type EffectDef struct {
	Frames Sequence // it lasts as long as these
	Rise   float64  // metres a second at which it drifts up
	Sound  string
}

// NewCast checks the tables and links their steps. It takes them over: they must not be changed,
// or be used in another cast.
func NewCast(c Cast) (*Cast, error) {
	var faults []error
	fault := func(name string, err error) {
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", name, err))
		}
	}
	if len(c.Weapons) > MaxWeapons || len(c.Ammo) > MaxAmmo || len(c.Powers) > MaxPowers || len(c.Difficulties) == 0 {
		return nil, fmt.Errorf("a cast has at least one difficulty, and at most %d weapons, %d sorts of ammunition and %d powers",
			MaxWeapons-1, MaxAmmo-1, MaxPowers-1)
	}
	fault("the player", c.Player.link(&c))
	for _, kind := range slices.Sorted(maps.Keys(c.Actors)) {
		fault(string(kind), c.Actors[kind].link(&c))
	}
	for _, kind := range slices.Sorted(maps.Keys(c.Props)) {
		fault(string(kind), c.Props[kind].check(&c))
	}
	for w := 1; w < len(c.Weapons); w++ {
		fault(c.Weapons[w].Name, c.Weapons[w].link(&c))
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return &c, nil
}

// Prop is what a kind of prop is. It is never nil.
func (c *Cast) Prop(kind level.Kind) *PropDef { return cmp.Or(c.Props[kind], &scenery) }

// HasExit reports whether a level has a way out: a prop, or a trigger that ends it.
func (c *Cast) HasExit(l *level.Level) bool {
	return slices.ContainsFunc(l.Things, func(t level.Thing) bool { return c.Prop(t.Kind).Exit }) ||
		slices.ContainsFunc(l.Triggers, func(t level.Trigger) bool { return t.Ends() })
}

// IsArena reports whether a level has starts for deathmatch.
func (c *Cast) IsArena(l *level.Level) bool {
	return slices.ContainsFunc(l.Things, func(t level.Thing) bool { return c.Prop(t.Kind).Start == Deathmatch })
}

// Offered lists the cast's difficulties, easiest first.
func (c *Cast) Offered() []Difficulty { return slices.Sorted(maps.Keys(c.Difficulties)) }

// nearest is the difficulty that the cast has for one that is asked for.
func (c *Cast) nearest(d Difficulty) Difficulty {
	return slices.MinFunc(c.Offered(), func(a, b Difficulty) int { return int(max(a-d, d-a) - max(b-d, d-b)) })
}

// Has reports whether a thing of the level is there in a game with some rules.
func (c *Cast) Has(thing *level.Thing, rules Rules) bool {
	if thing.Absent&(c.Difficulties[rules.Difficulty].Things|rules.Mode.games()) != 0 {
		return false
	}
	if def := c.Actors[thing.Kind]; def != nil {
		return !def.Enemy || rules.Mode != Deathmatch
	}
	if rules.Mode != Deathmatch {
		return true
	}
	def := c.Prop(thing.Kind)
	return !def.Exit && def.Key() == 0
}
