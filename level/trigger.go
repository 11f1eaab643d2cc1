package level

import (
	"slices"

	"cellblock/level/geom"
)

// A Trigger does some actions when something happens. Lengths are metres and times are seconds.
type Trigger struct {
	When Cause

	Line      geom.Segment // for Crossed, Used and Shot; its front is to the right of A to B
	FrontOnly bool
	Door      bool     // for Used: walking into the line will do, while the ceiling that its first action moves is shut
	Spaces    []*Space // for Entered
	Panel     int      // for Pushed
	Tag       string   // for Signalled

	By      Who // zero is Players
	Key     Key // that a player must have
	Repeats bool
	Switch  int // 1 + the index in Motion.Thrown that it sets, if it works or has no actions; if it repeats, for a second
	Actions []Action

	firstAction int32 // in Level.actions
}

// Ends reports whether one of the trigger's own actions ends the level.
func (t *Trigger) Ends() bool {
	return slices.ContainsFunc(t.Actions, func(a Action) bool { return a.Do == EndLevel || a.Do == EndLevelSecretly })
}

// Teleports is where one of the trigger's own actions teleports to, or nil.
func (t *Trigger) Teleports() *Place {
	if i := slices.IndexFunc(t.Actions, func(a Action) bool { return a.Do == Teleport }); i >= 0 {
		return &t.Actions[i].Place
	}
	return nil
}

// A Cause is what sets off a trigger.
type Cause uint8

// The causes.
const (
	Crossed Cause = iota // the centre of a body passes over the line
	Used                 // a player presses Use facing the line, or an enemy walks into it
	Shot                 // a shot reaches or passes the line
	Entered              // the centre of a body walks into the spaces from outside them
	Pushed               // somebody walks into the panel, or uses it
	// Signalled is the tag being sent: by a switch that has it being thrown, a pickup that has it
	// being taken, the death of the last enemy that has it, or a Signal.
	Signalled
	Begun // the level starts
)

// Who is a set of those who can set off a trigger.
type Who uint8

// The members of a Who.
const (
	Players Who = 1 << iota
	Enemies
	Missiles // for Shot
)

// An Action is one effect of a trigger.
type Action struct {
	Do    Verb
	Delay float64

	Spaces []*Space // for Move, Stop and Change; each on its own
	Panels []int    // for Move and Stop of the part Slide
	Travel          // for Move; Stop reads only its Part

	// Change copies these aspects from Model at once. A Move does so when it reaches its target.
	Copies Aspects
	Model  *Space

	Place Place  // for Teleport
	Tag   string // for Wake, Summon and Signal
	Text  string // for Say
}

// A Verb is a sort of action.
type Verb uint8

// The verbs. A World carries out the first four, and leaves the rest to its Host.
const (
	Move Verb = iota
	Stop      // pauses what repeats for ever; a later Move resumes it
	Change
	Signal

	Teleport // whoever set it off
	Wake     // the enemies with the tag, once there is a player for them to go after
	Summon   // the dormant things with the tag
	Say
	EndLevel
	EndLevelSecretly
)

// Aspects is a set of what a Change copies.
type Aspects uint8

// The aspects of a space.
const (
	FloorLook    Aspects = 1 << iota // FloorMaterial
	CeilingLook                      // CeilingMaterial
	Danger                           // Hazard and ExitBelow
	LightPattern                     // Flicker
)

// A Travel is how one part of a space or a panel moves.
type Travel struct {
	Part Part
	To   Target
	// Way is 1 for what should only rise and -1 for what should only sink: a target that lies the
	// other way is reached at once. With 0 it travels either way.
	Way   int
	Speed float64 // a second; 0 arrives at once

	Then      Sequel
	Wait      float64 // at To and, if it goes on for ever, at Back
	Back      Target  // the zero value is where it began
	BackSpeed float64 // 0 is Speed

	Blocked Response // to a body that it would squeeze
	Damage  float64  // health a second, to such a body
	Again   Restart  // if the part is already on the move
	Sound   string   // a name for the cast to explain, such as "door", "lift", "floor" or "crusher"
}

// A Part is a number that can change in play.
type Part uint8

// The parts.
const (
	FloorHeight Part = iota
	CeilingHeight
	Dimness // Space.Dim
	Slide   // of a panel: 0 is shut and 1 open
)

// A Target is a value for a part. It is worked out as the move starts, from how things then stand.
type Target struct {
	From    Reference
	Of      Part // what Own and the references to neighbours look at
	WithOwn bool // Lowest and Highest count the space itself too
	Offset  float64
}

// A Reference is what a target is measured from. Where no neighbour suits, it is Here.
type Reference uint8

// The references.
const (
	Here     Reference = iota // the present value of the part that moves
	Absolute                  // zero
	Own                       // a part of the same space
	Lowest                    // among the spaces beside it
	Highest
	NextUp // the lowest of those above Here
	NextDown
)

// A Sequel is what a mover does on reaching its target.
type Sequel uint8

// The sequels.
const (
	Stay    Sequel = iota
	Return         // after Wait
	Forever        // to and fro
	OnCall         // a lift that takes riders between To and Back, and comes to whoever waits
)

// A Response is what a mover does when a body is in its way.
type Response uint8

// The responses.
const (
	Hold    Response = iota // until there is room
	Reverse                 // it goes back to the end that it came from, and tries again later
	Crush                   // it goes on
	Grind                   // it goes on at an eighth of its speed
)

// A Restart is what a Move does to a part that is already moving or waiting to return.
type Restart uint8

// The restarts.
const (
	Ignore  Restart = iota
	Replace         // the old move is forgotten
	Renew           // one that is to return goes to its target again, and waits afresh
	Toggle          // as Renew, but a player sends back one that is waiting to return
)
