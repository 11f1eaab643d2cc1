package game

import (
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// This file is the stored form. The names of its fields are in players' saves, so none may change;
// testdata has saves of each version, which must always load. Whatever a cast defines is stored by name.
// A type that is converted to or from a live one stops compiling if that is changed.

type savedGame struct {
	Version int
	Cast    string
	Level   string // a digest of its shape
	Rules   savedRules
	Loadout savedLoadout // for beginning the level again, if the rest no longer fits

	State struct {
		Now         int
		Players     []savedPlayer
		Actors      []savedActor
		Props       []savedProp // all but the level's own scenery
		Projectiles []savedProjectile
		Feed        []savedKill `json:",omitempty"`
		Tally       savedTally
		Outcome     Outcome
		Ended       int `json:",omitzero"`
		Winner      int
		SecretExit  bool `json:",omitzero"`
		Seen        []byte
	}
	Motion struct {
		level.StoredMotion
		Raised []float64 `json:",omitempty"` // in version 1, by lift
	}
	Hidden savedHidden
}

type savedHidden struct {
	Dice      uint64
	Summoned  []string `json:",omitempty"`
	Secrets   []int
	Keys      level.Key
	FlowUntil int
	Sweeps    [2]savedSweep
	Doors     []firstDoor `json:",omitempty"` // in version 1, by panel
	Lifts     []firstLift `json:",omitempty"`
}

type savedSweep struct {
	Since, Ticks, Sources int
	From                  [4]geom.Vec3
	Ways                  nav.Passage `json:",omitzero"`
}

type savedRules struct {
	Mode       Mode
	Difficulty Difficulty
	FragLimit  int `json:",omitzero"`
	TimeLimit  int `json:",omitzero"`
}

type savedTally struct {
	Ticks               int
	Kills, Enemies      int
	Secrets, AllSecrets int
	Items, AllItems     int `json:",omitzero"`
}

type savedKill struct {
	Tick                   int
	Killer, Victim         int
	KillerName, VictimName string
	Cause                  string
}

type savedLoadout struct {
	Health int
	savedGear
}

type savedGear struct {
	Armour  int            `json:",omitzero"`
	Absorbs float64        `json:",omitzero"`
	Weapons []string       `json:",omitempty"`
	Weapon  string         `json:",omitzero"`
	Ammo    map[string]int `json:",omitempty"`
	Pack    bool           `json:",omitzero"`
}

// A savedStep is a place in a table of states.
type savedStep struct {
	Label Label `json:",omitzero"`
	Index int   `json:",omitzero"`
}

type savedActor struct {
	Kind                        level.Kind `json:",omitzero"`
	Tags                        []string   `json:",omitempty"`
	At                          geom.Vec3  `json:",omitzero"`
	Velocity                    geom.Vec2  `json:",omitzero"`
	Radius                      float64    `json:",omitzero"` // only of one that Shrinks
	Fall, Hover, Facing, Walked float64    `json:",omitzero"`
	Turret                      *float64   `json:",omitzero"` // if it is not Facing
	State                       savedStep  `json:",omitzero"`
	Doing                       Activity   `json:",omitzero"` // finds another state if the cast no longer has that one
	Health, Since, Until        int        `json:",omitzero"`
	Hit, Stage                  int        `json:",omitzero"`
	KilledBy                    Ref        `json:",omitzero"`
	Seen                        bool       `json:",omitzero"`
	Mind                        struct {
		savedMind
		Repeats int `json:",omitzero"` // in version 1, the shots left in a burst
	} `json:",omitzero"`
	Trail *[trailSamples]geom.Vec3 `json:",omitzero"` // if it has lately moved
}

type savedMind struct {
	Patrols, Ambush, Awake, Sees bool        `json:",omitzero"`
	Foe                          Ref         `json:",omitzero"`
	Sensed, Grudge, Detour       int         `json:",omitzero"`
	Rested, Attacks, Flinched    int         `json:",omitzero"`
	Heading                      geom.Vec2   `json:",omitzero"`
	Home                         level.Place `json:",omitzero"`
}

type savedPlayer struct {
	Present bool   `json:",omitzero"`
	Name    string `json:",omitzero"`
	savedActor
	savedGear
	Keys   level.Key      `json:",omitzero"`
	Powers map[string]int `json:",omitempty"`

	Hand      WeaponPhase `json:",omitzero"`
	HandState savedStep   `json:",omitzero"`
	HandSpan  savedSpan   `json:",omitzero"`
	Next      string      `json:",omitzero"`
	Target    Ref         `json:",omitzero"`
	Hurt      savedHurt   `json:",omitzero"`
	Hint      savedHint   `json:",omitzero"`

	Eye, Turning                             float64 `json:",omitzero"`
	Fired, Landed, Killed                    int     `json:",omitzero"`
	Frags, Deaths                            int     `json:",omitzero"`
	Protected, Trigger, Menaced, Heard, Used int     `json:",omitzero"`
	Stirred, Pulling, Refired                bool    `json:",omitzero"`
}

type savedSpan struct{ Since, Until int }

type savedHurt struct {
	Tick, Amount int
	Directed     bool
	Angle        float64
}

type savedHint struct {
	Tick int
	Text string
}

type savedProp struct {
	Kind                    level.Kind
	Tags                    []string `json:",omitempty"`
	At                      geom.Vec3
	Angle                   float64 `json:",omitzero"`
	Changed                 int     `json:",omitzero"`
	Gone, On, Seen, Dropped bool    `json:",omitzero"`
	TakenBy                 uint16  `json:",omitzero"`
}

type savedProjectile struct {
	Kind          Missile
	At, Velocity  geom.Vec3
	Since, Damage int
	Owner, Target Ref
	Cause         string
}

func (g *Game) saved() *savedGame {
	c, h := g.Cast, &g.hidden
	s := &savedGame{
		Version: saveVersion, Cast: c.Name, Level: shapeDigest(g.Level), Rules: savedRules(g.Rules),
		Loadout: c.savedLoadout(c.Player.Start),
		Hidden: savedHidden{
			Dice: uint64(h.Dice), Summoned: h.Summoned, Secrets: h.Secrets, Keys: h.Keys, FlowUntil: h.FlowUntil,
			Sweeps: [2]savedSweep{savedSweep(h.Sweeps[0]), savedSweep(h.Sweeps[1])},
		},
	}
	s.Motion.StoredMotion, s.State.SecretExit = g.Store(), g.SecretExit
	if i := slices.IndexFunc(g.Players, func(p Player) bool { return p.Present }); i >= 0 {
		s.Loadout = c.savedLoadout(c.Carried(&g.Players[i]))
	}
	state := &s.State
	state.Now, state.Tally, state.Outcome, state.Ended, state.Winner, state.Seen = g.Now, savedTally(g.Tally), g.Outcome, g.Ended, g.Winner, g.Seen
	for i := range g.Players {
		state.Players = append(state.Players, c.savedPlayer(&g.Players[i]))
	}
	for i := range g.Actors {
		state.Actors = append(state.Actors, g.Actors[i].saved())
	}
	for _, p := range g.Props[g.fixedProps:] {
		state.Props = append(state.Props, savedProp{p.Kind, p.Tags, p.At, p.Angle, p.Changed, p.Gone, p.On, p.Seen, p.Dropped, p.TakenBy})
	}
	for _, m := range g.Projectiles {
		state.Projectiles = append(state.Projectiles, savedProjectile{m.Kind, m.At, m.Velocity, m.Since, m.Damage, m.Owner, m.Target, m.Cause})
	}
	for _, kill := range g.Feed {
		state.Feed = append(state.Feed, savedKill(kill))
	}
	return s
}

func (c *Cast) savedLoadout(l Loadout) savedLoadout {
	s := savedGear{Armour: l.Armour, Absorbs: l.Absorbs, Weapon: c.Weapons[l.Weapon].Name, Ammo: map[string]int{}, Pack: l.Pack}
	for w := range c.Weapons {
		if l.Weapons.Has(Weapon(w)) {
			s.Weapons = append(s.Weapons, c.Weapons[w].Name)
		}
	}
	for a := range c.Ammo {
		if l.Ammo[a] != 0 {
			s.Ammo[c.Ammo[a].Name] = l.Ammo[a]
		}
	}
	return savedLoadout{l.Health, s}
}

func (a *Actor) saved() savedActor {
	s := savedActor{
		Kind: a.Kind, Tags: a.Tags, At: a.At, Velocity: a.Velocity, Fall: a.Fall, Hover: a.Hover, Facing: a.Facing, Walked: a.Walked,
		State: savedStep{a.State.label, a.State.index}, Doing: a.Doing, Health: a.Health, Since: a.Since, Until: a.Until,
		Hit: a.Hit, Stage: a.Stage, KilledBy: a.KilledBy, Seen: a.Seen,
	}
	s.Mind.savedMind = savedMind(a.Mind)
	if a.Def.Shrinks {
		s.Radius = a.Radius
	}
	if a.Turret != a.Facing {
		s.Turret = &a.Turret
	}
	if slices.ContainsFunc(a.Trail[:], func(at geom.Vec3) bool { return at != a.At }) {
		s.Trail = &a.Trail
	}
	return s
}

func (c *Cast) savedPlayer(p *Player) savedPlayer {
	if !p.Present {
		return savedPlayer{}
	}
	s := savedPlayer{
		Present: true, Name: p.Name, savedActor: p.saved(), savedGear: c.savedLoadout(Loadout{Gear: p.Gear}).savedGear, Keys: p.Keys, Powers: map[string]int{},
		Hand: p.Hand, HandState: savedStep{p.HandState.label, p.HandState.index}, HandSpan: savedSpan(p.HandSpan), Next: c.Weapons[p.Next].Name,
		Target: p.Target, Hurt: savedHurt(p.Hurt), Hint: savedHint(p.Hint), Eye: p.Eye, Turning: p.Turning,
		Fired: p.Fired, Landed: p.Landed, Killed: p.Killed, Frags: p.Frags, Deaths: p.Deaths,
		Protected: p.Protected, Trigger: p.Trigger, Menaced: p.Menaced, Heard: p.Heard, Used: p.Used, Stirred: p.Stirred, Pulling: p.Pulling, Refired: p.Refired,
	}
	for i := range c.Powers {
		if p.Powers[i] != 0 {
			s.Powers[c.Powers[i].Name] = p.Powers[i]
		}
	}
	return s
}
