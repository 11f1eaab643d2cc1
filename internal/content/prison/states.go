package prison

import (
	"cmp"
	"fmt"
	"maps"

	"cellblock/internal/game"
	"cellblock/level"
)

// An enemy is a row of the bestiary, from which its states are made. Times are seconds.
type enemy struct {
	game.ActorDef             // any States in it are added to the usual ones
	flinch, fall  float64     // with no time to flinch, it never does
	final         bool        // a mender cannot raise it
	hunts         game.Action // what it does between attacks, if not game.Hunt
	stages        [][]attack  // as it loses health; each stage's are taken in turn
}

// An attack is a warning, then one shot or a burst, then a rest.
type attack struct {
	game.Shot
	within  float64 // metres to the farthest foe that it is begun on
	windUp  float64
	lock    float64 // a further warning, in which its aim stays put
	repeats int     // shots after the first
	recover float64 // after each shot
	rest    float64 // before the next wind-up; up to half as long again, by chance

	does game.Action   // in place of firing
	then game.Sequence // in place of all that follows the wind-up
}

func only(a attack) [][]attack { return [][]attack{{a}} }

func actors() map[level.Kind]*game.ActorDef {
	all := map[level.Kind]*game.ActorDef{"barrel": barrel()}
	for kind, e := range bestiary() {
		all[kind] = e.def(string(kind))
	}
	return all
}

// def adds what all the prison's enemies have in common. Each has sounds named KIND-wake, -wind-up,
// -attack, -pain and -death.
func (e enemy) def(kind string) *game.ActorDef {
	const reelTime, lieTime, fadeTime, riseTime = 1.2, 12, 1.5, 0.7
	d := e.ActorDef
	d.Enemy, d.Side, d.Think, d.Stages = true, "prison", game.Track, len(e.stages)
	d.AlertRange = 18
	d.Body, d.WakeRange = cmp.Or(d.Body, body(d.Hover+d.Height)), cmp.Or(d.WakeRange, 22)
	d.WakeSounds, d.DeathSounds = []string{kind + "-wake"}, []string{kind + "-death"}
	stand, walk := step(game.Idle, game.Forever), step(game.Walking, game.Forever)
	stand.Each, walk.Each = game.Hunt, game.Hunt
	if e.hunts != nil {
		stand.Each, walk.Each = e.hunts, e.hunts
	}
	d.States = game.States{
		game.Stand: {stand},
		game.Walk:  {walk},
		game.Reel:  {sounding(step(game.Flinching, reelTime), kind+"-pain")},
		game.Die:   {step(game.Falling, e.fall), step(game.Lying, lieTime), step(game.Fading, fadeTime)},
	}
	if e.flinch > 0 {
		d.Flinch, d.States[game.Pain] = 1, game.Sequence{sounding(step(game.Flinching, e.flinch), kind+"-pain")}
	}
	if !e.final {
		d.States[game.Rise] = game.Sequence{fixed(step(game.Flinching, riseTime), "rising")}
	}
	maps.Copy(d.States, e.States)
	for stage, attacks := range e.stages {
		for _, a := range attacks {
			label := game.Label(fmt.Sprint("attack-", len(d.Attacks)+1))
			d.Attacks = append(d.Attacks, game.Attack{Label: label, Stage: stage, Within: a.within, Melee: a.Melee})
			d.States[label] = a.steps(kind)
		}
	}
	return &d
}

func (a attack) steps(kind string) game.Sequence {
	steps := game.Sequence{sounding(step(game.WindingUp, a.windUp), kind+"-wind-up")}
	if a.then != nil {
		return append(steps, a.then...)
	}
	shot := step(game.Attacking, a.recover)
	if a.does != nil {
		shot.Do, shot.Sound = a.does, kind+"-attack"
	} else {
		a.Sound = kind + "-attack"
		shot.Do = game.Fire(a.Shot)
	}
	if a.lock > 0 {
		steps[0].Pose, shot.Fixed = "aiming", true
		steps = append(steps, fixed(step(game.WindingUp, a.lock), "locked"))
	}
	for range a.repeats {
		steps = append(steps, shot)
	}
	shot.Do = game.All(game.Rest(a.rest), shot.Do)
	return append(steps, shot)
}

// fixed is a step in which the enemy does not turn, with a pose of its own unless that is empty.
func fixed(s game.Step, pose string) game.Step {
	s.Fixed, s.Pose = true, pose
	return s
}

func largeBody(radius, height float64) level.Body {
	b := body(height)
	b.Radius, b.Height = radius, height
	return b
}

func barrel() *game.ActorDef {
	const fuse = 0.15 // seconds, so that a chain is seen to run
	burst, blast := step(game.Falling, 0), rocketBlast()
	blast.Damage, blast.HurtsAllies = 100, true
	burst.Do = game.Detonate
	return &game.ActorDef{
		Health: 15, Girth: 0.4, Height: 1.1, Body: body(1.1), Wound: game.Spark, Blast: blast,
		States: game.States{game.Stand: {step(game.Idle, game.Forever)}, game.Die: {step(game.Falling, fuse), burst}},
	}
}
