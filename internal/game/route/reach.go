package route

import (
	"math"
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
)

// Costs, as for a nav.Search.
const (
	waitCost    = 6 * nav.CostPerMetre // for a door or a lift
	leapCost    = 150 * nav.CostPerMetre
	runUpCost   = 15 * nav.CostPerMetre  // at a leap, for each pace of toll
	crusherCost = 300 * nav.CostPerMetre // for standing under one to begin a leap
	hiddenCost  = 400 * nav.CostPerMetre // a hidden door is a last resort
)

const (
	carefulLeap = 0.75 // the most Effort of a leap that is not daring
	hurry       = 0.8  // share of running speed that can be kept up round corners
	atHand      = 3    // metres
	opening     = 0.8  // seconds lost at a door
	maxOptions  = 6    // places from which a target that is shot is offered
)

// A Reach is all that can be got to from a state, with no lasting change on the way.
type Reach struct {
	Regions []bool
	Moves   []Move // the lasting changes that could be made next, the nearest first
	Exit    *Move  // nil if none can be got to

	steps []Step
	edges [][2]int32 // between regions
}

// A Move is going to a target and setting it off.
type Move struct {
	Step
	Target  Target
	harmful bool
}

// A Step is a link to take, or else a spot at which to do something.
type Step struct {
	Link *nav.Link
	Spot *Spot
	At   *nav.Node // where it leaves the player
	// Sets is true if it sets off something that the way depends on.
	Sets bool
	// Timed is true if it is part of a run for something that will go back.
	Timed bool

	// Harm is about the health that hazards have taken by the end of it.
	Harm float64

	parent int32 // in Reach.steps, or level.None
	cost   int32
	run    float64 // metres since the clock began to run on something that will go back
}

// Way is the steps that lead to a move, and then its own.
func (r *Reach) Way(m *Move) []Step {
	way := []Step{m.Step}
	for i := m.parent; r.steps[i].parent != level.None; i = r.steps[i].parent {
		way = append(way, r.steps[i])
	}
	slices.Reverse(way)
	return way
}

// A search is the working space of Planner.Reach.
type search struct {
	state   *State
	tracing bool // the result is to have every edge
	result  *Reach
	passage nav.Passage
	view    *level.World // as open as the passage allows
	effects map[Target]*effect
	offered map[Target]int
	tried   map[[2]int32]int32 // for a target and a region, the least cost at which it has been set off there
	// The first layer has the level at rest. Each of the others has one more thing set moving.
	layers [3]layer
}

// Reach searches from a state.
func (p *Planner) Reach(s *State) *Reach {
	r := &Reach{Regions: make([]bool, len(p.Regions))}
	if p.RegionOf(s.At) == level.None {
		return r
	}
	if p.result != nil { // about as many as the last search needed
		r.steps = make([]Step, 0, len(p.result.steps)*9/8)
	}
	p.state, p.result = s, r
	p.effects, p.offered, p.tried = map[Target]*effect{}, map[Target]int{}, map[[2]int32]int32{}
	p.prepare()
	p.layers[0].round++
	first := Step{At: s.At, parent: level.None}
	p.push(0, first)
	if s.recent != nil {
		p.race(0, first, s.recent)
	}
	p.spread(0)
	slices.SortStableFunc(r.Moves, func(a, b Move) int { return int(a.cost - b.cost) })
	return r
}

// prepare sets the passage and the view for the level at rest. A door that opens to anybody who walks
// into it with the key counts as open.
func (p *Planner) prepare() {
	w := p.state.world
	p.passage.Expect(w)
	for i := w.Explicit; i < len(w.Triggers); i++ {
		if t := &w.Triggers[i]; t.When == level.Pushed && p.state.answers(int32(i)) {
			p.passage.Doors[t.Panel] = true
		}
	}
	w.CopyTo(&p.view.Motion)
	for i := range w.Live {
		p.show(nav.Part{Part: level.FloorHeight, Index: i})
	}
	for i := range w.Open {
		p.show(nav.Part{Part: level.Slide, Index: i})
	}
}

func (p *Planner) show(part nav.Part) {
	if part.Part == level.Slide {
		p.view.Open[part.Index] = 0
		if p.passage.Doors[part.Index] {
			p.view.Open[part.Index] = 1
		}
		return
	}
	room, space := p.passage.Spaces[part.Index], &p.view.Live[part.Index]
	space.Floor = room.Low
	if !math.IsInf(space.Headroom(), 1) {
		space.Ceiling = room.Ceiling
	}
}

func (p *Planner) push(depth int, step Step) {
	l, region := &p.layers[depth], p.RegionOf(step.At)
	if region == level.None || l.visited[region] == l.round || l.tooLate(&step) {
		return
	}
	step.Timed = l.remote
	l.heap.Push(int32(len(p.result.steps)), step.cost)
	p.result.steps = append(p.result.steps, step)
}

func (p *Planner) spread(depth int) {
	l, r := &p.layers[depth], p.result
	for len(l.heap) > 0 {
		index, cost := l.heap.Pop()
		region := p.RegionOf(r.steps[index].At)
		if l.visited[region] == l.round {
			continue
		}
		l.visited[region] = l.round
		p.Budget--
		if depth == 0 {
			r.Regions[region], l.origin = true, region
		} else {
			// Whoever has come this far may let the parts go back, and carry on from here.
			r.edges = append(r.edges, [2]int32{l.origin, region})
			p.layers[0].heap.Push(index, cost)
		}
		for spots := range runs(p.spots[region], func(s Spot) Target { return s.Target }) {
			p.visit(depth, index, spots)
		}
		for i := range p.Regions[region].Links {
			p.follow(depth, index, &p.Regions[region].Links[i])
		}
	}
}

// walk is the step from an earlier one to a node in its region.
func (p *Planner) walk(from int32, to *nav.Node) Step {
	before := &p.result.steps[from]
	metres := to.At.Sub(before.At.At).XY().Len()
	cost := int32(metres * nav.CostPerMetre * float64(1+int(before.At.Toll)))
	harm := before.Harm
	if before.At.Toll > 0 {
		harm += p.state.world.Space(before.At.Sector()).Hazard * (metres + nav.Pitch) / (p.Speed * hurry)
	}
	return Step{Harm: harm, At: to, parent: from, cost: before.cost + cost, run: before.run + metres}
}

func (p *Planner) follow(depth int, from int32, link *nav.Link) {
	l := &p.layers[depth]
	if (depth > 0 || !p.tracing) && l.visited[link.Region] == l.round && link.Trips == nil || link.Leap == nil && !p.Allows(&p.passage, link) {
		return
	}
	step, metres := p.walk(from, link.From), link.To.At.Sub(link.From.At).XY().Len()
	step.Link, step.At, step.run, step.cost = link, link.To, step.run+metres, step.cost+int32(metres*nav.CostPerMetre)
	if link.Trips == nil && l.tooLate(&step) { // before the toll, which is costly for a leap
		return
	}
	extra := p.toll(link)
	if extra < 0 || p.MostHarm != 0 && step.Harm > p.MostHarm {
		return
	}
	step.cost += extra
	var timed *effect
	for _, trigger := range link.Trips {
		if !p.state.answers(trigger) {
			continue
		}
		switch e := p.effectOf(Target(trigger)); {
		case e.exit || e.lasting:
			p.offer(step, Target(trigger), e)
			return
		case e.teleport != nil:
			step.At, step.Sets = e.teleport, true
		case p.races(depth, e, Target(trigger), &step):
			timed = e
		}
	}
	p.arrive(depth, step, timed)
}

// toll is what a link costs beyond its length, or less than 0 if it is not to be taken.
func (p *Planner) toll(link *nav.Link) (cost int32) {
	effort := 0.0
	if link.Leap != nil {
		effort = p.Effort(&p.passage, link.Leap)
		if effort == 0 || effort > carefulLeap && !p.Daring {
			return -1
		}
		cost += int32(leapCost*effort*effort) + int32(link.From.Toll)*runUpCost
		if p.crushed(link.From) {
			cost += crusherCost
		}
	}
	cost += p.RideCost(&p.passage, link.From, link.To)
	for part := range link.To.Parts() {
		if part.Part == level.Slide && p.level.Panels[part.Index].Hidden && p.state.world.Open[part.Index] == 0 {
			cost += hiddenCost
		}
	}
	if p.Penalty == nil {
		return cost
	}
	if extra := p.Penalty(link, effort); extra >= 0 {
		return cost + extra
	}
	return -1
}

// crushed reports whether a node is under a crusher that is running.
func (p *Planner) crushed(n *nav.Node) bool {
	for part := range n.Parts() {
		if m := p.state.world.MoverOf(level.CeilingHeight, part.Index); part.Part != level.Slide && m != nil && m.Damage > 0 {
			return true
		}
	}
	return false
}

// arrive goes on from a step, which may have set something moving for a time.
func (p *Planner) arrive(depth int, step Step, timed *effect) {
	if to := p.RegionOf(step.At); depth == 0 && to != level.None {
		p.result.edges = append(p.result.edges, [2]int32{p.layers[0].origin, to})
	}
	p.push(depth, step)
	if timed != nil {
		step.Sets, step.cost = true, step.cost+waitCost
		p.race(depth, step, timed)
	}
}

// cheapest reports whether a step is the cheapest yet to set off a target in its region, and notes it if so.
func (p *Planner) cheapest(target Target, step *Step) bool {
	key := [2]int32{int32(target), p.RegionOf(step.At)}
	if cost, tried := p.tried[key]; tried && cost <= step.cost {
		return false
	}
	p.tried[key] = step.cost
	return true
}

func (p *Planner) effectOf(target Target) *effect {
	if p.effects[target] == nil {
		p.effects[target] = p.try(p.state, target)
	}
	return p.effects[target]
}

// visit tries one target from its spots in a region.
func (p *Planner) visit(depth int, from int32, spots []Spot) {
	target := spots[0].Target
	goal := target.Goal()
	switch {
	case p.offered[target] >= maxOptions && p.ranged(target):
		return
	case goal == level.None && !p.state.answers(int32(target)):
		return
	case goal != level.None && (p.state.goals[goal] != present || p.Attained[goal] && p.Goals[goal].passive()):
		return
	}
	// At rest, whoever could not stand in a region is only passing through it.
	room := p.Room(&p.passage, spots[0].Node)
	i := slices.IndexFunc(spots, func(s Spot) bool { return room.Low+p.Height <= room.Ceiling+0.001 && p.works(&s) })
	if i < 0 {
		return
	}
	if goal != level.None {
		p.Attained[goal] = true
		if p.Goals[goal].passive() {
			return
		}
	}
	step, e := p.walk(from, spots[i].Node), p.effectOf(target)
	step.Spot = &spots[i]
	switch {
	case e.exit || e.lasting:
		p.offer(step, target, e)
	case e.teleport != nil:
		step.At, step.Sets = e.teleport, true
		p.arrive(depth, step, nil)
	case p.races(depth, e, target, &step):
		step.Sets, step.cost = true, step.cost+waitCost
		p.race(depth, step, e)
	}
}

// works reports whether a spot's target can be set off from it, with the parts as they now may be.
func (p *Planner) works(s *Spot) bool {
	p.Budget--
	from, room := s.Node.At.XY(), p.Room(&p.passage, s.Node)
	if goal := s.Target.Goal(); goal != level.None {
		attains := p.Goals[goal].Attains
		return attains(p.view, from.At(room.Low)) || room.High > room.Low && attains(p.view, from.At(room.High))
	}
	switch p.level.Triggers[s.Target].When {
	case level.Used:
		var buffer [4]int32
		return slices.Contains(p.view.Facing(buffer[:0], level.Players, from, s.Aim.Sub(from).Unit(), p.Walker.Reach), int32(s.Target))
	default:
		eye := room.Low + p.Eye
		return p.view.Sees(from.At(eye), s.Aim.Sub(s.Aim.Sub(from).Unit().Scale(0.02)).At(eye))
	}
}

func (p *Planner) offer(step Step, target Target, e *effect) {
	step.Sets = true
	m := Move{step, target, e.harmful}
	switch r := p.result; {
	case e.exit:
		if r.Exit == nil || m.cost < r.Exit.cost {
			r.Exit = &m
		}
	case p.cheapest(target, &step):
		p.offered[target]++
		r.Moves = append(r.Moves, m)
	}
}
