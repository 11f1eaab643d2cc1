package nav

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// A Passage is what the moving parts may be counted on to do, if one waits for them. Its JSON form
// is stored in saved games.
type Passage struct {
	Spaces []Room `json:",omitempty"` // by the index in Motion.Live
	Doors  []bool `json:",omitempty"` // by panel: it is open, or will be
}

// A Room is the heights that a floor will come to, and the highest that the ceiling over it will.
type Room struct{ Low, High, Ceiling float64 }

// Freeze makes the passage what a world offers at this moment.
func (p *Passage) Freeze(w *level.World) {
	p.Spaces, p.Doors = p.Spaces[:0], p.Doors[:0]
	for i := range w.Live {
		s := &w.Live[i]
		p.Spaces = append(p.Spaces, Room{s.Floor, s.Floor, min(s.Headroom(), far)})
	}
	for _, open := range w.Open {
		p.Doors = append(p.Doors, open == 1)
	}
}

// Expect makes the passage what a world will offer with no more triggers fired.
func (p *Passage) Expect(w *level.World) {
	p.Freeze(w)
	for i := range w.Movers {
		m := &w.Movers[i]
		if !m.Paused && (!m.Returning || m.Then != level.Return) {
			p.Include(m.Part, m.Index, m.Out)
		}
		if !m.Paused && m.Then != level.Stay {
			p.Include(m.Part, m.Index, m.Home)
		}
	}
}

// Include counts on a part coming to a value as well.
func (p *Passage) Include(part level.Part, index int, value float64) {
	switch part {
	case level.Slide:
		p.Doors[index] = p.Doors[index] || value == 1
	case level.FloorHeight:
		r := &p.Spaces[index]
		r.Low, r.High = min(r.Low, value), max(r.High, value)
	case level.CeilingHeight:
		p.Spaces[index].Ceiling = max(p.Spaces[index].Ceiling, value)
	}
}

// Suits reports whether the passage has an entry for each part of a world.
func (p *Passage) Suits(w *level.World) bool {
	return len(p.Spaces) == len(w.Live) && len(p.Doors) == len(w.Open)
}

func (p *Passage) room(c *contact) Room {
	r := Room{c.floor, c.floor, c.ceiling}
	for _, part := range c.parts {
		if part > 0 {
			s := &p.Spaces[part-1]
			r = Room{max(r.Low, s.Low), max(r.High, s.High), min(r.Ceiling, s.Ceiling)}
		} else if part < 0 && !p.Doors[-1-part] {
			return Room{r.Low, r.High, -far}
		}
	}
	return r
}

// Room is the room that a body has at a node.
func (g *Graph) Room(p *Passage, n *Node) Room {
	if n.junction == nil || n.junction.here.fixed() {
		return Room{n.At.Z, n.At.Z, far}
	}
	return p.room(n.junction.here)
}

// passes reports whether the moving parts allow a step, whose middle has the contact gap.
func (g *Graph) passes(p *Passage, from, to *Node, gap *contact) bool {
	start := p.room(from.junction.here)
	highest := min(start.High, start.Ceiling-g.Height)
	for _, next := range [...]Room{p.room(gap), p.room(to.junction.here)} {
		if next.Low > highest+g.Step+slack || max(start.Low, next.Low)+g.Height > min(start.Ceiling, next.Ceiling)+slack {
			return false
		}
		highest, start = max(highest, next.Low), Room{max(start.Low, next.Low), next.High, next.Ceiling}
	}
	return true
}

func (g *Graph) canStep(p *Passage, from, to *Node, way int) bool {
	if from.steps&(1<<way) == 0 {
		return false
	}
	return from.junction == nil || from.junction.gaps[way] == nil || g.passes(p, from, to, from.junction.gaps[way])
}

// CanStep reports whether a passage allows the step between two neighbours. It is true of any others.
func (g *Graph) CanStep(p *Passage, from, to *Node) bool {
	way := slices.Index(ways[:], [2]int32{to.col - from.col, to.row - from.row})
	g.link(from)
	return way < 0 || g.canStep(p, from, to, way)
}

// A service is a part that can be worked on the spot, as most doors and lifts can.
type service struct {
	trigger int32
	travel  *level.Travel
	index   int
}

func findServices(l *level.Level) (found []service) {
	const onTheSpot = 2.5 // metres from the trigger to the part
	for i := range l.Triggers {
		t := &l.Triggers[i]
		for j := range t.Actions {
			a := &t.Actions[j]
			for index := range a.Subjects() {
				atHand := t.When == level.Pushed && a.Part == level.Slide && index == t.Panel ||
					t.When <= level.Used && l.Area(a.Part, index).Grown(onTheSpot).Touches(geom.Around(t.Line.A, t.Line.B))
				if a.Do == level.Move && atHand {
					found = append(found, service{int32(i), &a.Travel, index})
				}
			}
		}
	}
	return found
}

// Serve adds to a passage what somebody could work on the spot, through the triggers that they accept.
func (g *Graph) Serve(p *Passage, w *level.World, who level.Who, accepts func(*level.Trigger) bool) {
	for _, s := range g.services {
		if w.Answers(s.trigger, who) && accepts(&w.Triggers[s.trigger]) {
			out, _ := w.Ends(s.travel, s.index)
			p.Include(s.travel.Part, s.index, out)
		}
	}
}
