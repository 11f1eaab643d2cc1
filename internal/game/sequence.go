package game

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"cellblock/level/geom"
)

// A Frame names what is seen. The zero Frame is nothing.
type Frame struct {
	Sprite, Pose string
	Bright       bool // it shines by itself
}

// An Action is something that an actor does. In a weapon's steps, the actor is the player who holds it.
type Action func(g *Game, self Ref)

// Forever is the Seconds of a step that lasts until something else ends it.
const Forever = -1

// A Step is one state of an actor or a weapon: one row of its table.
type Step struct {
	Frame
	Flash   Frame    // drawn over a weapon
	Doing   Activity // what it amounts to, for bots, shields and screens
	Seconds float64  // 0 passes at once
	Sound   string   // made as it begins
	Do      Action   // as it begins
	Each    Action   // on every tick of it
	Fixed   bool     // an enemy that Tracks does not turn in it, and fires exactly where it points
	Next    Label    // the sequence that follows it, if not the next row

	label Label
	index int
	ticks int
	next  *Step // nil at the end
}

// A Sequence is steps in order. When it runs out a living actor goes back to Stand, any other is
// removed, and a weapon is ready again.
type Sequence []Step

// A Label names one of an actor's sequences. A cast may add its own, as for attacks.
type Label string

// The sequences that the rules start. All but Stand may be left out.
const (
	Stand  Label = "stand"  // as it enters the game
	Walk   Label = "walk"   // on the move
	Strike Label = "strike" // a player's figure, on firing
	Pain   Label = "pain"
	Reel   Label = "reel" // in place of Pain, as it enters another stage
	Die    Label = "die"
	Burst  Label = "burst" // in place of Die, of a blow that exceeds the health left by more than its whole health
	Rise   Label = "rise"  // brought back from the dead
)

// States is an actor's table.
type States map[Label]Sequence

// Seconds is how long the steps last in all, not counting any that lasts Forever.
func (s Sequence) Seconds() (total float64) {
	for i := range s {
		total += max(s[i].Seconds, 0)
	}
	return total
}

// At is the frame shown after some seconds, if the steps are played round and round.
func (s Sequence) At(seconds float64) Frame {
	if len(s) == 0 {
		return Frame{}
	}
	if total := s.Seconds(); total > 0 {
		seconds = math.Mod(seconds, total)
	}
	for i := range s {
		seconds -= s[i].Seconds
		if seconds < 0 || s[i].Seconds == Forever {
			return s[i].Frame
		}
	}
	return s[len(s)-1].Frame
}

// link joins each step to the next. It copies the sequences, which tables often share.
func (states States) link() (States, error) {
	linked := States{}
	for label, steps := range states {
		if len(steps) > 0 {
			linked[label] = slices.Clone(steps)
		}
	}
	for _, label := range slices.Sorted(maps.Keys(linked)) {
		steps, elapsed := linked[label], 0.0
		for i := range steps {
			s := &steps[i]
			s.label, s.index, s.ticks = label, i, Forever
			if s.Seconds != Forever {
				// Rounding the running total keeps a sequence of short steps to its true length.
				s.ticks = Ticks(elapsed+s.Seconds) - Ticks(elapsed)
				elapsed += s.Seconds
			}
			switch {
			case s.Next != "" && linked[s.Next] == nil:
				return nil, fmt.Errorf("%s leads to %s, which it does not have", label, s.Next)
			case s.Next != "":
				s.next = &linked[s.Next][0]
			case i+1 < len(steps):
				s.next = &steps[i+1]
			}
		}
	}
	return linked, nil
}

// spanOf is the time that a step takes if it begins now.
func (g *Game) spanOf(s *Step) Span {
	if s.ticks == Forever {
		return Span{Since: g.Now}
	}
	return Span{g.Now, g.Now + s.ticks}
}

// over reports whether a span has an end, and has reached it.
func (s *State) over(span Span) bool { return span.Until != 0 && s.Now >= span.Until }

// Play starts one of an actor's sequences, and reports whether it has it.
func (g *Game) Play(self Ref, label Label) bool {
	steps := g.Actor(self).Def.States[label]
	if steps != nil {
		g.enterStep(self, &steps[0])
	}
	return steps != nil
}

// keepPlaying starts a sequence unless the actor is in it.
func (g *Game) keepPlaying(self Ref, label Label) {
	if g.Actor(self).State.label != label {
		g.Play(self, label)
	}
}

func (g *Game) enterStep(self Ref, s *Step) {
	a := g.Actor(self)
	a.State, a.Doing, a.Span = s, cmp.Or(s.Doing, Idle), g.spanOf(s)
	if a.Def.FastSteps && g.difficulty.Fast && a.Alive() && s.ticks > 1 {
		a.Until -= s.ticks / 2
	}
	g.Sound(self, s.Sound)
	if s.Do != nil {
		s.Do(g, self)
	}
}

// maxSteps is the most steps taken in a tick, so that a loop of steps that take no time cannot hang the game.
const maxSteps = 8

// animate takes an actor past the steps whose time is up.
func (g *Game) animate(self Ref) {
	a := g.Actor(self)
	for i := 0; i < maxSteps && g.over(a.Span); i++ {
		switch {
		case a.State.next != nil:
			g.enterStep(self, a.State.next)
		case a.Alive():
			g.Play(self, Stand)
		case self > 0:
			return // a player stays until they come back
		default:
			g.Remove(self)
		}
	}
}

// All is the action of doing several in order.
func All(actions ...Action) Action {
	return func(g *Game, self Ref) {
		for _, action := range actions {
			action(g, self)
		}
	}
}

// sinkSpeed is the metres a second at which something that hovered comes down in death.
const sinkSpeed = 3

// act is one tick of one of State.Actors.
func (g *Game) act(self Ref) {
	a := g.Actor(self)
	if a.Doing == Gone {
		return
	}
	before, alive := a.At, a.Alive()
	if !alive {
		a.Hover = max(a.Hover-sinkSpeed*tickTime, 0)
	} else if a.Def.Think != nil {
		a.Def.Think(g, self)
	}
	g.animate(self)
	if a.State.Each != nil {
		a.State.Each(g, self)
	}
	if a.Def.Health == 0 { // it only acts, and goes through anything
		return
	}
	if a.Velocity != (geom.Vec2{}) {
		g.coast(self)
	}
	if a.At != before || a.Fall != 0 || a.Hit >= g.Now-1 || g.onShiftingGround(a) {
		a.Body = g.Settle(a.Body, tickTime)
	}
}

func (g *Game) onShiftingGround(a *Actor) bool {
	var buffer [16]int32
	return len(g.shifted.Touching(buffer[:0], geom.Around(a.At.XY()).Grown(a.Radius))) > 0
}
