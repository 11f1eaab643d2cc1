package game

import (
	"errors"
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// Bounds on the numbers in a save, far beyond any game but safe to compute with.
const (
	maxCount = 1 << 30 // of ticks or anything else: 200 days
	maxSpeed = 1000    // metres a second
)

func (r Rules) valid() bool {
	return slices.Contains([]Mode{Solo, Coop, Deathmatch}, r.Mode) && r.Difficulty >= Easy && r.Difficulty <= Hard
}

// An audit checks a save against a fresh game of the same level, and keeps the first fault.
type audit struct {
	fresh *Game
	state *State
	err   error
}

func (a *audit) need(ok bool, fault string) {
	if !ok && a.err == nil {
		a.err = errors.New(fault)
	}
}

func (a *audit) counts(counts ...int) {
	for _, n := range counts {
		a.need(n >= 0 && n <= maxCount, "a count is out of range")
	}
}

// ticks checks moments that have passed, or that will soon.
func (a *audit) ticks(ticks ...int) {
	for _, t := range ticks {
		a.need(t >= 0 && t <= a.state.Now+60*Rate, "a time is out of range")
	}
}

func (a *audit) numbers(most float64, numbers ...float64) {
	for _, n := range numbers {
		a.need(math.Abs(n) <= most, "a number is out of range")
	}
}

func (a *audit) points(points ...geom.Vec3) {
	for _, p := range points {
		a.numbers(100*level.MaxExtent, p.X, p.Y, p.Z)
	}
}

func (a *audit) refs(refs ...Ref) {
	for _, r := range refs {
		a.need(r >= actorRef(len(a.fresh.Actors)-1) && r <= playerRef(len(a.fresh.Players)-1), "it names somebody who is not there")
	}
}

func (a *audit) slots(slots ...int) {
	for _, slot := range slots {
		a.need(slot >= Nobody && slot < len(a.fresh.Players), "it names a player who is not there")
	}
}

// check finds anything in a save that the rules, or whatever shows them, could trip over.
func (g *Game) check(s *save) error {
	state := &s.State
	a := audit{fresh: g, state: state}
	a.need(len(state.Players) == len(g.Players) && len(state.Seen) == len(g.Seen) &&
		len(state.Projectiles) <= maxProjectiles && len(state.Effects) <= maxEffects && len(state.Feed) <= maxFeed &&
		len(s.Motion.Open) == len(g.Open) && len(s.Hidden.Doors) == len(g.Open) &&
		len(s.Motion.Raised) == len(g.Raised) && len(s.Hidden.Lifts) == len(g.Raised), "a list has the wrong length")
	a.need(slices.Contains([]Outcome{Playing, Escaped, Died, RoundOver}, state.Outcome), "the outcome is unknown")
	t := state.Tally
	a.counts(state.Now, state.Now-1, t.Ticks, t.Kills, t.Enemies, t.Secrets, t.AllSecrets)
	if a.err != nil {
		return a.err
	}
	a.ticks(state.Ended)
	a.slots(state.Winner)
	a.machinery(s)
	a.loose()
	for i := range state.Actors {
		a.actor(&state.Actors[i])
	}
	for i := range state.Players {
		if p := &state.Players[i]; p.Present {
			a.player(p)
		}
	}
	return a.err
}

func (a *audit) machinery(s *save) {
	for i, d := range s.Hidden.Doors {
		open := s.Motion.Open[i]
		a.need(open == 0 || open > 0 && open <= 1 && a.fresh.Panels[i].Door, "a door is out of its frame")
		a.ticks(d.Until, d.Freed)
	}
	for i, l := range s.Hidden.Lifts {
		a.need(s.Motion.Raised[i] >= a.fresh.Lifts[i].Low && s.Motion.Raised[i] <= a.fresh.Lifts[i].High, "a lift is out of its shaft")
		a.ticks(l.Hold, l.Stopped, l.Freed)
	}
	for _, sweep := range s.Hidden.Sweeps {
		a.need(sweep.Sources >= 0 && sweep.Sources <= len(sweep.From) && sweep.Ticks >= 0 && sweep.Ticks <= 10*sweepTicks, "the enemies' paths are out of range")
		a.ticks(sweep.Since)
		a.points(sweep.From[:]...)
	}
	a.ticks(s.Hidden.FlowUntil)
	a.need(s.Hidden.Keys&^allKeys == 0, "a key is unknown")
}

// loose checks what is neither an actor nor part of the level.
func (a *audit) loose() {
	for _, p := range a.state.Props {
		a.points(p.At)
		a.numbers(maxCount, p.Angle)
		a.ticks(p.Changed)
	}
	for _, m := range a.state.Projectiles {
		a.need(slices.Contains([]Missile{Rocket, Bolt, Slug}, m.Kind), "a missile is unknown")
		a.points(m.At)
		a.numbers(maxSpeed, m.Velocity.Len())
		a.ticks(m.Since)
		a.counts(m.Damage)
		a.refs(m.Owner)
	}
	for _, e := range a.state.Effects {
		a.need(effectTimes[e.Kind] != 0, "an effect is unknown")
		a.points(e.At, e.From)
		a.ticks(e.Since, e.Until)
		a.refs(e.Owner)
	}
	for _, k := range a.state.Feed {
		a.ticks(k.Tick)
		a.slots(k.Killer, k.Victim)
		a.need(k.Victim != Nobody, "nobody was killed")
	}
}

func (a *audit) actor(actor *Actor) {
	doings := []Activity{Falling, Lying, Fading, Gone}
	if actor.Alive() {
		doings = []Activity{Idle, Walking, WindingUp, Attacking, Flinching}
	}
	m := &actor.Mind
	a.need(slices.Contains(doings, actor.Doing), "somebody is doing something impossible")
	a.need(!m.Awake || bestiary[actor.Kind].hostile(), "a barrel or a player is hunting")
	a.need(m.Foe >= 0 || actor.Kind == level.Barrel, "an enemy is hunting an enemy")
	a.points(actor.At)
	a.points(actor.Trail[:]...)
	a.numbers(maxCount, actor.Facing, actor.Turret, actor.Walked)
	a.numbers(maxSpeed, actor.Fall)
	a.numbers(2, actor.Hover, m.Heading.Len())
	a.counts(actor.Health, actor.Stage, m.Attacks, m.Repeats)
	a.ticks(actor.Since, actor.Until, actor.Hit, m.Sensed, m.Detour, m.Rested, m.Flinched)
	a.refs(m.Foe)
	a.need(a.err != nil || a.fresh.SectorAt(actor.At.XY()) != level.None, "somebody is outside the level")
}

func (a *audit) player(p *Player) {
	if a.need(p.Kind == Prisoner, "a player is not a prisoner"); a.err != nil {
		return
	}
	a.actor(&p.Actor)
	a.need(slices.Contains([]WeaponPhase{Raising, Ready, Firing, Lowering}, p.Hand), "a weapon is doing something impossible")
	a.need(p.Keys&^allKeys == 0, "a key is unknown")
	a.numbers(maxSpeed, p.Velocity.Len(), p.Turning, p.Hurt.Angle, p.Eye-p.At.Z)
	a.counts(p.Frags, p.Deaths, p.Hurt.Amount)
	a.ticks(p.HandSpan.Since, p.HandSpan.Until, p.Fired, p.Hurt.Tick, p.Landed, p.Killed, p.PickedUp,
		p.Notice.Tick, p.Hint.Tick, p.Protected, p.Trigger, p.Menaced)
	a.refs(p.Target, p.KilledBy)
}
