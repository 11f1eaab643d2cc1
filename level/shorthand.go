package level

// How doors and lifts behave unless a trigger says otherwise.
const (
	doorSpeed = 1 / 0.35 // widths a second; they shut at half of it
	doorWait  = 4.0      // seconds that a plain door stays open
	liftSpeed = 2.5      // metres a second
)

// Sliding is the travel that opens or shuts a door for good.
func Sliding(open bool) Travel {
	t := Travel{Part: Slide, To: Target{From: Absolute}, Speed: doorSpeed / 2, Again: Replace, Sound: "door"}
	if open {
		t.To.Offset, t.Speed = 1, doorSpeed
	}
	return t
}

// SlidingFor is the travel that opens a door, and shuts it after some seconds once nobody is in the way.
func SlidingFor(seconds float64) Travel {
	t, shut := Sliding(true), Sliding(false)
	t.Then, t.Wait, t.Back, t.BackSpeed, t.Blocked, t.Again = Return, seconds, shut.To, shut.Speed, Reverse, Renew
	return t
}

// shorthand is the triggers that the doors and the lifts stand for, in that order.
func (l *Level) shorthand() (triggers []Trigger) {
	for i := range l.Panels {
		if l.Panels[i].Door {
			triggers = append(triggers, doorTrigger(&l.Panels[i], i))
		}
	}
	spaces, listed := make([][]*Space, len(l.Lifts)), map[*Space]bool{}
	for i := range l.Sectors {
		if s := l.Sectors[i].Space; s.Lift != 0 && !listed[s] {
			s.Floor = l.Lifts[s.Lift-1].Low
			spaces[s.Lift-1], listed[s] = append(spaces[s.Lift-1], s), true
		}
	}
	for i, lift := range l.Lifts {
		triggers = append(triggers, liftTrigger(lift, spaces[i]))
	}
	return triggers
}

func doorTrigger(door *Panel, index int) Trigger {
	t := Trigger{When: Pushed, Panel: index, Key: door.Key, Repeats: true}
	travel := Sliding(true)
	switch {
	case door.Tag != "":
		t = Trigger{When: Signalled, Tag: door.Tag, Repeats: true}
	case door.Key == 0 && !door.Hidden:
		t.By, travel = Players|Enemies, SlidingFor(doorWait-1/doorSpeed)
	}
	t.Actions = []Action{{Do: Move, Panels: []int{index}, Travel: travel}}
	return t
}

func liftTrigger(lift Lift, spaces []*Space) Trigger {
	t := Trigger{When: Signalled, Tag: lift.Tag}
	travel := Travel{Part: FloorHeight, To: Target{From: Absolute, Offset: lift.High}, Speed: liftSpeed, Sound: "lift"}
	if lift.Tag == "" {
		t.When, travel.Then = Begun, OnCall
	}
	t.Actions = []Action{{Do: Move, Spaces: spaces, Travel: travel}}
	return t
}
