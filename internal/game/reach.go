package game

import (
	"maps"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// Effort is counted in the nodes that a search visits.
const (
	reachEffort = 8_000_000 // a second or two
	traceEffort = 10        // a look or a move through the level itself
)

// A Goal is an exit, a key, a switch, or an enemy whose death works a tag.
type Goal struct {
	Kind   level.Kind
	At     geom.Vec2
	LostOn []Difficulty
}

// Unreachable lists the goals that no player can get to from the start, in whatever order they go
// about it. Hazards and enemies count as no hindrance. If the level is too large or too tangled to
// search to the end, nothing is listed and known is false.
func Unreachable(l *level.Level) (lost []Goal, known bool) {
	var q *quest
	index := map[target]int{} // in lost
	for d := range Hard + 1 {
		if next := newQuest(New(l, Rules{Difficulty: d}, 0)); q == nil || !q.sameAs(next) {
			q = next
			start := q.Players[q.Join("", Loadout{})].At
			q.pursue([]geom.Vec3{start}, make(Bits, (len(q.goals)+7)/8))
		}
		if q.missing > 0 && q.spent() {
			return nil, false
		}
		for _, g := range q.goals {
			if g.reached {
				continue
			}
			if _, listed := index[g.target]; !listed {
				index[g.target], lost = len(lost), append(lost, Goal{Kind: g.kind, At: g.place})
			}
			on := &lost[index[g.target]].LostOn
			*on = slices.Compact(append(*on, d))
		}
	}
	return lost, true
}

// A quest searches a game's own paths for its goals. It sets the game's doors and lifts as it
// pleases, so the game is of no use afterwards.
type quest struct {
	*Game
	goals   []goal
	around  grid // of goals
	missing int
	effort  int
	first   workings // of the doors and lifts, as the game began
	tried   map[detour]bool
	back    search
	aloft   map[*node]float64 // the highest that a player has been seen to pass over each
}

// A target is a goal as the level has it, the same in every game.
type target struct {
	kind  level.Kind
	place geom.Vec2
	tag   string
}

type goal struct {
	target
	errand
	reached bool
}

// A detour is a goal that may spoil the way to others, taken after a set of goals.
type detour struct {
	goal  int
	after string
}

func newQuest(g *Game) *quest {
	q := &quest{Game: g, effort: reachEffort, tried: map[detour]bool{}, aloft: map[*node]float64{}}
	q.first.Doors, q.first.Lifts = slices.Clone(g.hidden.Doors), slices.Clone(g.hidden.Lifts)
	add := func(kind level.Kind, e errand, tag string, reach float64) {
		q.around.add(int32(len(q.goals)), geom.Around(e.at(g).XY()).Grown(reach))
		q.goals = append(q.goals, goal{target: target{kind, e.at(g).XY(), tag}, errand: e})
	}
	for i, prop := range g.Props {
		if prop.Kind == level.Switch {
			add(prop.Kind, errand{prop: i + 1}, g.cast.propTags[i], useReach)
		} else if prop.Kind == level.Exit || prop.Kind.Key() != 0 {
			add(prop.Kind, errand{prop: i + 1}, "", pickupReach)
		}
	}
	for _, i := range slices.Sorted(maps.Keys(g.cast.actorTags)) {
		if kind := g.Actors[i].Kind; bestiary[kind].hostile() && !q.spent() {
			add(kind, errand{foe: actorRef(i)}, g.cast.actorTags[i], sightRange)
			q.effort -= sightRange * sightRange * traceEffort
		}
	}
	q.missing = len(q.goals)
	return q
}

func (q *quest) sameAs(other *quest) bool {
	return q.site == other.site && slices.EqualFunc(q.goals, other.goals, func(a, b goal) bool { return a.target == b.target })
}

func (q *quest) spent() bool { return q.effort <= 0 || q.nav.full() }

// pursue takes every goal that costs no other, for as long as that opens the way to more. Then it
// tries each of the rest in turn: those beyond a drop, and those that raise a lift for good.
func (q *quest) pursue(from []geom.Vec3, taken Bits) {
	for gained := true; gained; {
		way := q.arrange(taken)
		spots := q.explore(way, from, taken)
		if len(spots) == 0 || q.done() {
			return
		}
		way.inward = true
		for q.back.start(q.Game, way, from...); !q.done() && q.back.next() != nil; {
			q.effort--
		}
		gained = false
		for i, nodes := range spots {
			if slices.ContainsFunc(nodes, q.back.reached) && !q.raisesLift(q.goals[i].tag) {
				taken.add(i)
				gained = true
			}
		}
		for _, i := range slices.Sorted(maps.Keys(spots)) {
			if !gained && !q.done() {
				q.detour(i, spots[i], taken)
			}
		}
	}
}

func (q *quest) done() bool { return q.missing == 0 || q.spent() }

func (q *quest) detour(goal int, spots []*node, taken Bits) {
	if d := (detour{goal, string(taken)}); !q.tried[d] {
		q.tried[d], taken = true, slices.Clone(taken)
		taken.add(goal)
		var from []geom.Vec3
		for _, n := range spots {
			from = append(from, n.at)
		}
		q.pursue(from, taken)
	}
}

func (q *quest) raisesLift(tag string) bool {
	q.effort -= len(q.Lifts) / 16
	return tag != "" && slices.ContainsFunc(q.Lifts, func(l level.Lift) bool { return l.Tag == tag })
}

// arrange sets the doors and lifts as they are once some goals are taken, with every door open that can be.
func (q *quest) arrange(taken Bits) passage {
	copy(q.hidden.Doors, q.first.Doors)
	copy(q.hidden.Lifts, q.first.Lifts)
	way := passage{until: q.Now + 1, secrets: true}
	for i, g := range q.goals {
		if enemy := q.Actor(g.foe); enemy != nil {
			if enemy.Health = 1; taken.Has(i) {
				enemy.Health = 0
			}
		}
	}
	machinery := len(q.Panels) + len(q.Lifts) + len(q.cast.actorTags)
	q.effort -= len(q.goals) + machinery
	for i, g := range q.goals {
		if taken.Has(i) && !q.spent() {
			if way.keys |= g.kind.Key(); g.foe == 0 || !q.guarded(g.tag) {
				q.trip(g.tag)
			}
			q.effort -= machinery / 16
		}
	}
	for _, i := range q.site.doors {
		if q.Open[i] = 0; q.hidden.Doors[i].Freed != 0 || way.opens(&q.Panels[i]) {
			q.Open[i] = 1
		}
	}
	for i, lift := range q.Lifts {
		height := lift.Low
		if q.hidden.Lifts[i].Freed != 0 {
			height = lift.High
		}
		if height != q.Raised[i] && !q.spent() {
			q.carryProps(i, height-q.Raised[i])
			q.Raised[i] = height
			q.effort -= len(q.Props) / 16
		}
	}
	return way
}

// explore marks the goals that can be got to. For each that would be a gain, it returns where to stand.
func (q *quest) explore(way passage, from []geom.Vec3, taken Bits) map[int][]*node {
	spots, s := map[int][]*node{}, &q.scout
	s.start(q.Game, way, from...)
	clear(q.aloft)
	for n := s.next(); n != nil && !q.done(); n = s.next() {
		q.effort--
		for i := range q.around.near(n.at.XY(), 0) {
			q.effort--
			g := &q.goals[i]
			if taken.Has(int(i)) || !q.achieves(g, n.body(&q.World).At) {
				continue
			}
			if !g.reached {
				g.reached = true
				q.missing--
			}
			if g.tag != "" || g.kind.Key()&^way.keys != 0 {
				spots[int(i)] = append(spots[int(i)], n)
			}
		}
		q.tryStunts(n)
	}
	return spots
}

// achieves reports whether a goal can be taken, thrown or shot from feet, or from within a node's width of there.
func (q *quest) achieves(g *goal, feet geom.Vec3) bool {
	distance := g.place.Sub(feet.XY()).Len() - navPitch/2
	switch {
	case g.foe != 0 && distance < sightRange:
		q.effort -= traceEffort
		_, open := q.exposed(feet.Add(geom.Vec3{Z: level.EyeHeight}), g.at(q.Game), q.Actor(g.foe))
		return open
	case g.foe == 0 && (distance < pickupReach || distance < useReach && g.kind == level.Switch):
		q.effort -= traceEffort
		return q.atHand(feet, &q.Props[g.prop-1])
	default:
		return false
	}
}
