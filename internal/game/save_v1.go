package game

import (
	"math"
	"slices"
	"strings"

	"cellblock/level"
)

// firstCast is the name of the only cast that version 1 had.
const firstCast = "prison"

// releasedShapes has, for the digest that version 1 took of each level of the campaign, that of the
// level's shape. Version 1's covered the things too, and those levels may since have gained some.
var releasedShapes = map[string]string{
	"c9e661846c30165aa03521537cd7787e": "4d79439640f8a0321fd5d75edb0780d9", // cellblock
	"90ea0644de30a1b98deb02ef24f1556b": "8fde425b39cc27d139373740deb2ceb5", // drains
	"7f06c9b2a7bb66573ce8babc12fe1ed9": "b3a800c210a4deb634be55e9aa19e47c", // foundry
	"8985a0471208c583e115ab1c52a640dc": "eb4d5dfd050f99d1092571dc98989514", // core
	"8211754ae625c027a0f2b2fcf9f68ca4": "55d66a0e4015cb4d2bc0dae50d578b72", // ramparts
	"dbd175b353a97c69a9ff33df3e35a3e0": "d04e6c7acb048a66dab6fd6e0a452d4d", // gatehouse
}

// laterKinds came after version 1. The generator adds them to levels that are otherwise as they were.
var laterKinds = []level.Kind{"sniper", "mender", "charger", "chaingun", "railgun", "cells", "overcharge", "forcefield", "adrenaline"}

// firstDigest is version 1's digest of a level.
func firstDigest(l *level.Level) string {
	var d digester
	d.addShape(l)
	for _, t := range l.Things {
		if slices.Contains(laterKinds, t.Kind) {
			continue
		}
		skill := map[level.Games]float64{level.EasyGames: 1, level.EasyGames | level.NormalGames: 2}[t.Absent]
		d.add(string(t.Kind)+" "+strings.Join(t.Tags, ""), t.At.X, t.At.Y, t.Z, skill)
	}
	return d.sum()
}

// upgradeFrom1 adds to a save of version 1 what that left to the level, which a fresh game has.
func (g *Game) upgradeFrom1(s *savedGame) {
	s.Cast = firstCast
	if shape, released := releasedShapes[s.Level]; released {
		s.Level = shape
	} else if s.Level == firstDigest(g.Level) {
		s.Level = shapeDigest(g.Level)
	}
	s.Loadout.upgradeFrom1()
	g.upgradeMotionFrom1(s)

	state := &s.State
	for i := range state.Players {
		p := &state.Players[i]
		p.savedGear.upgradeFrom1()
		if p.Hand == Firing {
			p.HandState = savedStep{Strike, math.MaxInt} // the shot has been made
		}
	}
	// Actors were in the level's order.
	fresh := map[level.Kind][]*Actor{}
	for i := range g.Actors {
		fresh[g.Actors[i].Kind] = append(fresh[g.Actors[i].Kind], &g.Actors[i])
	}
	for i := range state.Actors {
		a := &state.Actors[i]
		if same := fresh[a.Kind]; len(same) > 0 {
			a.Tags, a.Mind.Home, fresh[a.Kind] = same[0].Tags, same[0].Mind.Home, same[1:]
		}
		a.upgradeFrom1(g.Cast.Actors[a.Kind])
	}
	// It listed scenery, and what each enemy would drop.
	state.Props = slices.DeleteFunc(state.Props, func(p savedProp) bool { return !g.Cast.Prop(p.Kind).Touchable() || p.Dropped && p.Gone })
	for i := range state.Props {
		p := &state.Props[i]
		if j := slices.IndexFunc(g.Props, func(q Prop) bool { return q.Kind == p.Kind && q.At.Sub(p.At).XY().Len() < 0.01 }); j >= 0 {
			p.Tags = g.Props[j].Tags
		}
	}
	for i := range state.Projectiles {
		m := &state.Projectiles[i]
		m.Cause = "launcher" // the only weapon with a missile
		if m.Owner < 0 && m.Owner >= ActorRef(len(state.Actors)-1) {
			m.Cause = string(state.Actors[-m.Owner-1].Kind)
		}
	}
}

// A firstDoor is a door as version 1 stored it.
type firstDoor struct {
	Until int // a plain door is open until this tick
	Freed int // when any other was opened, for good
}

// A firstLift is a lift as version 1 stored it.
type firstLift struct {
	Up, Laden bool
	Hold      int // it does not move before this tick
	Stopped   int // when it last moved
	Freed     int // when its tag was sent
}

// upgradeMotionFrom1 fires the triggers of the doors and lifts that were in use, and brings their
// movers to where they had got to. If they are not this level's it leaves no doors, which Restore refuses.
func (g *Game) upgradeMotionFrom1(s *savedGame) {
	open, raised, doors, lifts := s.Motion.Open, s.Motion.Raised, s.Hidden.Doors, s.Hidden.Lifts
	if len(open) != len(g.Panels) || len(doors) != len(open) || len(raised) != len(g.Lifts) || len(lifts) != len(raised) {
		s.Motion.Open = make([]float64, len(g.Panels)+1)
		return
	}
	w, seconds := g.AtRest(), func(ticks int) float64 { return float64(max(ticks, 0)) / Rate }
	w.Time, w.Open = seconds(s.State.Now-1), open
	for i := w.Explicit; i < len(w.Triggers)-len(lifts); i++ {
		panel := w.Triggers[i].Actions[0].Panels[0]
		door := doors[panel]
		if door.Freed != 0 || door.Until > s.State.Now || open[panel] > 0 {
			w.Fire(host{g}, int32(i), level.Agent{})
		}
		if m := w.MoverOf(level.Slide, panel); m != nil && m.Then == level.Return {
			m.Returning = open[panel] == 1 || door.Until <= s.State.Now
			if m.Returning {
				m.Rest = seconds(door.Until - s.State.Now - 1)
			}
		}
	}
	for i, lift := range lifts {
		trigger, plan := len(w.Triggers)-len(lifts)+i, &w.Lifts[i]
		if plan.Tag == "" || lift.Freed != 0 {
			w.Fire(host{g}, int32(trigger), level.Agent{})
		}
		for index := range w.Triggers[trigger].Actions[0].Subjects() {
			w.Live[index].Floor = min(max(raised[i], plan.Low), plan.High)
			if m := w.MoverOf(level.FloorHeight, index); m != nil && m.Then == level.OnCall {
				m.Returning, m.Laden = !lift.Up, lift.Laden
				m.Rest, m.Idle = seconds(lift.Hold-s.State.Now-1), seconds(s.State.Now-max(lift.Stopped, lift.Hold))
			}
		}
	}
	s.Motion.StoredMotion = w.Store()
}

func (s *savedGear) upgradeFrom1() {
	ammo := map[string]int{}
	for name, rounds := range s.Ammo {
		ammo[strings.ToLower(name)] = rounds
	}
	s.Ammo = ammo
}

// upgradeFrom1 finds the step of an attack. The other activities had one step each, which States.find finds.
func (s *savedActor) upgradeFrom1(def *ActorDef) {
	if s.Health == 0 { // a barrel kept who set it off as its foe
		s.KilledBy, s.Mind.Foe = s.Mind.Foe, 0
	}
	if def == nil || s.Mind.Attacks < 0 || s.Doing != WindingUp && s.Doing != Attacking {
		return
	}
	attacker := Actor{Def: def, Stage: s.Stage, Mind: Mind{Attacks: s.Mind.Attacks}}
	if attack := attacker.NextAttack(); attack != nil {
		s.State.Label = attack.Label
		if s.Doing == Attacking {
			s.State.Index = len(def.States[attack.Label]) - 1 - s.Mind.Repeats
		}
	}
}
