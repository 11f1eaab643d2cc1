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

func (r savedRules) valid() bool {
	return slices.Contains([]Mode{Solo, Coop, Deathmatch}, r.Mode) && r.Difficulty >= Easiest && r.Difficulty <= Hardest
}

// An audit checks a game that has been loaded, and keeps the first fault.
type audit struct {
	*Game
	err error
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
		a.need(t >= 0 && t <= a.Now+60*Rate, "a time is out of range")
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
		a.need(a.inRange(r) && (r <= 0 || a.Players[r.Slot()].Present), "it names somebody who is not there")
	}
}

func (a *audit) slots(slots ...int) {
	for _, slot := range slots {
		a.need(slot >= Nobody && slot < len(a.Players), "it names a player who is not there")
	}
}

// audit finds anything that the rules, or whatever shows them, could trip over.
func (g *Game) audit() error {
	state, a := &g.State, audit{Game: g}
	a.need(slices.Contains([]Outcome{Playing, Escaped, Died, RoundOver}, state.Outcome), "the outcome is unknown")
	t := state.Tally
	a.counts(state.Now, state.Now-1, t.Ticks, t.Kills, t.Enemies, t.Secrets, t.AllSecrets, t.Items, t.AllItems)
	if a.err != nil {
		return a.err
	}
	a.ticks(state.Ended)
	a.slots(state.Winner)
	a.hiddenFields()
	a.objects()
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

func (a *audit) hiddenFields() {
	for _, sweep := range a.hidden.Sweeps {
		a.need(sweep.Sources >= 0 && sweep.Sources <= len(sweep.From) && sweep.Ticks >= 0 && sweep.Ticks <= 10*sweepTicks, "the enemies' paths are out of range")
		a.ticks(sweep.Since)
		a.points(sweep.From[:]...)
	}
	a.ticks(a.hidden.FlowUntil)
	a.need(a.hidden.Keys&^level.AllKeys == 0, "a key is unknown")
}

// objects checks what is neither an actor nor part of the level.
func (a *audit) objects() {
	for _, p := range a.Props {
		a.points(p.At)
		a.numbers(maxCount, p.Angle)
		a.ticks(p.Changed)
	}
	for _, m := range a.Projectiles {
		a.need(m.Def != nil, "a missile is unknown")
		a.points(m.At)
		a.numbers(maxSpeed, m.Velocity.Len())
		a.ticks(m.Since)
		a.counts(m.Damage)
		a.refs(m.Owner, m.Target)
	}
	for _, k := range a.Feed {
		a.ticks(k.Tick)
		a.slots(k.Killer, k.Victim)
		a.need(k.Victim != Nobody, "nobody was killed")
	}
}

func (a *audit) actor(actor *Actor) {
	dead, m := slices.Contains([]Activity{Falling, Lying, Fading, Gone}, actor.Doing), &actor.Mind
	a.need(actor.State != nil && (dead != actor.Alive() || actor.Def.Health == 0), "somebody is doing something impossible")
	a.need(!m.Awake || actor.Def.Enemy || actor.Def.Health == 0, "something harmless is hunting")
	a.points(actor.At, m.Home.At.At(m.Home.Angle))
	a.points(actor.Trail[:]...)
	a.numbers(maxCount, actor.Facing, actor.Turret, actor.Walked)
	a.numbers(maxSpeed, actor.Fall, actor.Velocity.Len())
	a.numbers(2, actor.Hover, m.Heading.Len())
	a.counts(actor.Health, actor.Stage, m.Attacks)
	a.ticks(actor.Since, actor.Until, actor.Hit, m.Sensed, m.Grudge, m.Detour, m.Rested, m.Flinched)
	a.refs(m.Foe, actor.KilledBy)
	a.need(a.err != nil || actor.Def.Health == 0 || a.SectorAt(actor.At.XY()) != level.None, "somebody is outside the level")
}

func (a *audit) player(p *Player) {
	a.actor(&p.Actor)
	a.need(slices.Contains([]WeaponPhase{Raising, Ready, Firing, Lowering}, p.Hand), "a weapon is doing something impossible")
	a.numbers(maxSpeed, p.Turning, p.Hurt.Angle, p.Eye-p.At.Z)
	a.counts(p.Frags, p.Deaths, p.Hurt.Amount)
	a.ticks(p.HandSpan.Since, p.HandSpan.Until, p.Fired, p.Hurt.Tick, p.Landed, p.Killed,
		p.Heard, p.Used, p.Hint.Tick, p.Protected, p.Trigger, p.Menaced)
	a.refs(p.Target)
	a.counts(p.Powers[:]...)
}
