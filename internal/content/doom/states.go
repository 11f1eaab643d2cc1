package doom

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"cellblock/internal/game"
)

// The labels of the monsters' own sequences.
const (
	melee   game.Label = "melee"
	ranged  game.Label = "ranged"
	again   game.Label = "again"
	raising game.Label = "raising"
)

func (m *monster) def() *game.ActorDef {
	d := m.traits
	d.Health, d.Height, d.Body, d.Mass, d.Flinch = m.health, m.height*unit, body(m.radius, m.height), mass(m.mass), m.flinch/256
	// A square is on average 4/π times as wide as the circle inside it, which matters to what hits it.
	d.Girth = min(m.radius*4/math.Pi, m.radius+8) * unit
	d.Enemy, d.WakeRange, d.Speed = true, anyDistance, m.stride/m.tics*perTic
	d.Kin, d.Wound, d.Grudge = cmp.Or(d.Kin, string(m.kind)), cmp.Or(d.Wound, blood), cmp.Or(d.Grudge, 100*m.tics*tic)
	d.WakeSounds, d.RoamSound, d.DeathSounds = strings.Fields(m.wakes), m.roams, strings.Fields(m.expires)
	if m.flies {
		d.Body.Gravity = 0
	}
	d.States = game.States{
		game.Stand: looped(game.Stand, script(m.sprite, game.Idle, m.poses[:min(2, len(m.poses))]+"10!", game.Look)),
		game.Walk:  looped(game.Walk, m.walk()),
		game.Pain:  looped(game.Walk, script(m.sprite, game.Flinching, m.pain)),
		game.Die:   m.dies,
	}
	d.States[game.Pain][0].Sound = m.hurts
	if m.dies == nil {
		m.addDeaths(d.States)
	}
	maps.Copy(d.States, m.more)
	if m.melee.script != "" {
		d.Attacks = append(d.Attacks, game.Attack{Label: melee, Melee: true, Within: meleeReach})
		m.melee.addTo(d.States, melee, m.sprite)
	}
	if m.ranged.script != "" {
		d.Attacks = append(d.Attacks, m.rangedAttack())
		m.ranged.addTo(d.States, ranged, m.sprite)
	}
	return &d
}

func (m *monster) walk() (steps game.Sequence) {
	for pose := range strings.SplitSeq(m.poses, "") {
		frame := game.Frame{Sprite: m.sprite, Pose: pose, Bright: m.traits.Floats}
		step := game.Step{Frame: frame, Doing: game.Walking, Seconds: m.tics * tic, Do: game.Chase}
		steps = append(steps, step, step)
	}
	footfalls := strings.Fields(m.footfalls)
	for i, name := range footfalls {
		steps[i*len(steps)/len(footfalls)].Sound = name
	}
	return steps
}

func (m *monster) addDeaths(states game.States) {
	fall := func(poses string, tics float64) game.Sequence {
		last := len(poses) - 1
		corpse := script(m.sprite, game.Lying, poses[last:])
		corpse[0].Each = game.Respawn
		return append(script(m.sprite, game.Falling, fmt.Sprint(poses[:last], tics)), corpse...)
	}
	states[game.Die] = fall(m.death, cmp.Or(m.dying, 5))
	if m.burst != "" {
		states[game.Burst] = fall(m.burst, 5)
		states[game.Burst][0].Sound = "SLOP"
	}
	if !m.unraised {
		rise := script(m.sprite, game.Flinching, m.death+"5")
		slices.Reverse(rise)
		states[game.Rise] = looped(game.Walk, rise)
	}
}

// rangedAttack holds back with a chance of 1/256 for each unit by which its foe is farther than some
// distance, which is less for a monster that would rather close in and strike.
func (m *monster) rangedAttack() game.Attack {
	a := &m.ranged
	attack := game.Attack{
		Label: ranged, Beyond: a.beyond * unit, Within: a.within * unit,
		Eager: 192 * unit, Reluctance: 1 / (256 * unit), MostReluctant: cmp.Or(a.most, 200) / 256,
	}
	if m.melee.script != "" {
		attack.Eager = 64 * unit
	}
	if a.keen {
		attack.Reluctance /= 2
	}
	return attack
}

// addTo makes the attack's sequences. The monster turns to its foe at each step, except in a charge.
func (a *attack) addTo(states game.States, label game.Label, sprite string) {
	first, windUp := len(script(sprite, "", a.script, a.actions...)), true
	steps := script(sprite, game.Attacking, a.script+" "+a.again, a.actions...)
	for i := range steps {
		s := &steps[i]
		windUp = windUp && (i == 0 || s.Do == nil)
		if windUp {
			s.Doing = game.WindingUp
		}
		switch {
		case i >= first && a.each != nil:
			s.Each = a.each
		case s.Do == nil:
			s.Do = game.FaceFoe
		default:
			s.Do = game.All(game.FaceFoe, s.Do)
		}
	}
	if a.again == "" {
		states[label] = looped(game.Walk, steps)
		return
	}
	states[label], states[again] = looped(again, steps[:first]), looped(again, steps[first:])
}
