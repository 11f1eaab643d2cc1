package gametest

import (
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

// A Row is a plan of rooms 4 m square, from west to east, with their ceilings at 4 m. It starts in the first.
type Row struct{ level.Plan }

// NewRow has a room for each height of floor.
func NewRow(floors ...float64) *Row {
	r := &Row{leveltest.Corridor(floors...)}
	r.Start = Middle(0)
	return r
}

// Middle is that of a room, facing east.
func Middle(room int) level.Place { return level.Place{At: geom.Vec2{X: 4*float64(room) + 2, Y: 2}} }

// West is the west side of a room. Its front is to the west.
func West(room int) geom.Segment {
	return geom.Segment{A: geom.Vec2{X: 4 * float64(room), Y: 4}, B: geom.Vec2{X: 4 * float64(room)}}
}

// North is a metre of the north wall of a room. Its front is in the room.
func North(room int) geom.Segment {
	return geom.Segment{A: geom.Vec2{X: 4*float64(room) + 1.5, Y: 4}, B: geom.Vec2{X: 4*float64(room) + 2.5, Y: 4}}
}

// Room is a list of one space, for a trigger or an action.
func (r *Row) Room(room int) []*level.Space { return []*level.Space{r.Shapes[room].Space} }

// Put adds a thing in the middle of a room, and returns it for changing.
func (r *Row) Put(kind level.Kind, room int, tags ...string) *level.Thing {
	r.Things = append(r.Things, level.Thing{Kind: kind, Place: Middle(room), Tags: tags})
	return &r.Things[len(r.Things)-1]
}

// On adds a trigger on a line, which repeats, and returns it for changing.
func (r *Row) On(when level.Cause, line geom.Segment, actions ...level.Action) *level.Trigger {
	r.Triggers = append(r.Triggers, level.Trigger{When: when, Line: line, Repeats: true, Actions: actions})
	return &r.Triggers[len(r.Triggers)-1]
}

// OnSignal adds a trigger for a tag.
func (r *Row) OnSignal(tag string, actions ...level.Action) {
	r.Triggers = append(r.Triggers, level.Trigger{When: level.Signalled, Tag: tag, Actions: actions})
}

// Floor moves a room's floor to a height. With a wait it then comes back.
func (r *Row) Floor(room int, to, wait float64) level.Action {
	travel := level.Travel{To: level.Target{From: level.Absolute, Offset: to}, Speed: 4, Wait: wait, Blocked: level.Reverse, Sound: "lift"}
	if wait > 0 {
		travel.Then = level.Return
	}
	return level.Action{Do: level.Move, Spaces: r.Room(room), Travel: travel}
}

// Door shuts a room by its ceiling, and returns what opens it. With a wait it then shuts again.
func (r *Row) Door(room int, wait float64) level.Action {
	space := r.Shapes[room].Space
	space.Ceiling = space.Floor
	open := r.Floor(room, 4, wait)
	open.Part, open.Again = level.CeilingHeight, level.Toggle
	return open
}

// Level builds it.
func (r *Row) Level() *level.Level { return leveltest.World(r.Plan).Level }
