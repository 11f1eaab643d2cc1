package game

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
)

// restore makes a fresh game the one that was saved. Sizes and limits are this release's.
func (g *Game) restore(s *savedGame) error {
	c, state, h := g.Cast, &s.State, &s.Hidden
	if len(state.Players) != len(g.Players) || len(state.Seen) != len(g.Seen) || len(state.Projectiles) > maxProjectiles || len(state.Feed) > maxFeed {
		return errors.New("a list has the wrong length")
	}
	g.Now, g.Tally, g.Outcome, g.Ended, g.Winner, g.Seen = state.Now, Tally(state.Tally), state.Outcome, state.Ended, state.Winner, state.Seen
	g.Events, g.Effects = newEvents(), g.Effects[:0]
	world, err := g.Restore(s.Motion.StoredMotion)
	if err != nil {
		return err
	}
	g.World, g.SecretExit = *world, state.SecretExit
	g.hidden = hiddenState{dice(h.Dice), h.Summoned, append(g.hidden.Secrets, h.Secrets...), h.Keys, h.FlowUntil, [2]sweep{sweep(h.Sweeps[0]), sweep(h.Sweeps[1])}}

	g.Actors = slices.Grow(g.Actors[:0], len(state.Actors))
	for i := range state.Actors {
		saved := &state.Actors[i]
		def := c.Actors[saved.Kind]
		if def == nil {
			return fmt.Errorf("nothing is called %q", saved.Kind)
		}
		g.Actors = append(g.Actors, g.restoredActor(def, saved))
		g.Actors[i].Health = min(saved.Health, def.Health)
	}
	for i := range state.Players {
		if saved := &state.Players[i]; saved.Present {
			g.Players[i] = g.restoredPlayer(saved)
		}
	}

	g.Props = slices.Grow(g.Props[:0], g.fixedProps+len(state.Props))
	g.placeScenery()
	g.addSummonedScenery()
	models := map[geom.Vec2]*mesh.Mesh{} // a save holds no meshes, so those of summoned things are found by place
	for _, thing := range g.Things {
		if thing.Dormant && thing.Model != nil {
			models[thing.At] = thing.Model
		}
	}
	for _, p := range state.Props {
		var model *mesh.Mesh
		if !c.Prop(p.Kind).Touchable() {
			model = models[p.At.XY()]
		}
		if c.Prop(p.Kind).Drop != 0 { // some saves give it the height of its floor
			p.At = c.propAt(&g.World, level.Thing{Kind: p.Kind, Place: level.Place{At: p.At.XY()}})
		}
		g.Props = append(g.Props, Prop{
			Kind: p.Kind, Def: c.Prop(p.Kind), Tags: p.Tags, At: p.At, Angle: p.Angle, Model: model,
			Gone: p.Gone, On: p.On, Changed: p.Changed, Seen: p.Seen, Dropped: p.Dropped, TakenBy: p.TakenBy,
		})
	}
	for _, m := range state.Projectiles {
		g.Projectiles = append(g.Projectiles, Projectile{m.Kind, c.Missiles[m.Kind], m.At, m.Velocity, m.Since, m.Owner, m.Target, m.Damage, m.Cause})
	}
	for _, kill := range state.Feed {
		g.Feed = append(g.Feed, Kill(kill))
	}
	if err := g.audit(); err != nil {
		return err
	}
	g.resumeSweeps()
	return nil
}

// loadout leaves out whatever the cast no longer has.
func (c *Cast) loadout(s savedLoadout) Loadout {
	l := Loadout{s.Health, Gear{Armour: s.Armour, Absorbs: s.Absorbs, Weapon: c.weaponNamed(s.Weapon), Pack: s.Pack}}
	for _, name := range s.Weapons {
		l.Weapons = l.Weapons.With(c.weaponNamed(name))
	}
	for a := range c.Ammo {
		l.Ammo[a] = s.Ammo[c.Ammo[a].Name]
	}
	return l
}

func (c *Cast) weaponNamed(name string) Weapon {
	return Weapon(max(slices.IndexFunc(c.Weapons, func(w WeaponDef) bool { return w.Name == name }), 0))
}

func (g *Game) restoredActor(def *ActorDef, s *savedActor) Actor {
	a := Actor{
		Kind: s.Kind, Def: def, Tags: s.Tags, Body: def.Body, Velocity: s.Velocity, Hover: s.Hover, Facing: s.Facing, Turret: *cmp.Or(s.Turret, &s.Facing),
		Health: s.Health, State: def.States.find(s.State, s.Doing), Doing: s.Doing, Walked: s.Walked, Hit: s.Hit, KilledBy: s.KilledBy,
		Stage: min(s.Stage, max(def.Stages-1, 0)), Seen: s.Seen, Mind: Mind(s.Mind.savedMind),
	}
	if def.Shrinks && s.Radius == g.Cast.Player.Body.Radius {
		a.Body = g.Cast.Player.Body
	}
	a.At, a.Fall = s.At, s.Fall
	if def.Health > 0 && !a.Alive() {
		g.dropFlier(&a)
	}
	if a.State != nil {
		a.Span = g.restoredSpan(Span{s.Since, s.Until}, a.State.ticks != Forever)
	}
	a.forgetTrail()
	a.Trail = *cmp.Or(s.Trail, &a.Trail)
	return a
}

// restoredSpan has an end if and only if it should, whatever the cast was like when it was saved.
func (g *Game) restoredSpan(s Span, ends bool) Span {
	if !ends {
		return Span{Since: s.Since}
	}
	return Span{s.Since, cmp.Or(s.Until, g.Now)}
}

// find is a saved step. If the table has changed since, it is another with the same activity, or nil.
func (states States) find(s savedStep, doing Activity) *Step {
	if doing == Gone {
		return &removed
	}
	suits := func(step Step) bool { return cmp.Or(step.Doing, Idle) == doing }
	if steps := states[s.Label]; s.Index >= 0 && s.Index < len(steps) && suits(steps[s.Index]) {
		return &steps[s.Index]
	}
	for _, label := range slices.Concat([]Label{s.Label, Stand, Walk, Pain, Die}, slices.Sorted(maps.Keys(states))) {
		if i := slices.IndexFunc(states[label], suits); i >= 0 {
			return &states[label][i]
		}
	}
	return nil
}

func (g *Game) restoredPlayer(s *savedPlayer) Player {
	c := g.Cast
	carried := c.withinLimits(c.loadout(savedLoadout{max(s.Health, 1), s.savedGear}))
	p := Player{
		Present: true, Name: s.Name, Actor: g.restoredActor(&c.Player.ActorDef, &s.savedActor), Gear: carried.Gear, Keys: s.Keys & level.AllKeys,
		Hand: s.Hand, Next: cmp.Or(c.weaponNamed(s.Next), carried.Weapon), Target: s.Target, Hurt: Hurt(s.Hurt), Hint: Hint(s.Hint), Eye: s.Eye, Turning: s.Turning,
		Fired: s.Fired, Landed: s.Landed, Killed: s.Killed, Frags: s.Frags, Deaths: s.Deaths,
		Protected: s.Protected, Trigger: s.Trigger, Menaced: s.Menaced, Heard: s.Heard, Used: s.Used, Stirred: s.Stirred, Pulling: s.Pulling, Refired: s.Refired,
	}
	p.Kind, p.Health = c.Player.Kind, min(s.Health, carried.Health)
	for i := range c.Powers {
		p.Powers[i] = s.Powers[c.Powers[i].Name]
	}
	states := c.Weapons[p.Weapon].States
	steps := states[s.HandState.Label]
	if steps == nil {
		steps = states[Stand]
	}
	p.HandState = &steps[min(max(s.HandState.Index, 0), len(steps)-1)]
	p.HandSpan = g.restoredSpan(Span(s.HandSpan), p.Hand != Ready || p.HandState.ticks != Forever)
	return p
}
