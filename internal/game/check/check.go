// Package check finds what no player could get to in a level, by searching a game's own paths.
package check

import (
	"maps"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/nav"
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
	LostOn []game.Difficulty
}

// Unreachable lists the goals that no player can get to from the start, in whatever order they go
// about it. Hazards and enemies count as no hindrance. If the level is too large or too tangled to
// search to the end, nothing is listed and known is false.
func Unreachable(cast *game.Cast, l *level.Level) (lost []Goal, known bool) {
	var q *quest
	index := map[target]int{} // in lost
	for _, d := range cast.Offered() {
		if next := newQuest(game.New(cast, l, game.Rules{Difficulty: d}, 0)); q == nil || !q.sameAs(next) {
			q = next
			start := q.Players[0].At
			q.pursue([]geom.Vec3{start}, make(set, len(q.goals)))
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
	*game.Game
	goals       []goal
	around      geom.Index // of goals
	missing     int
	effort      int
	tripped     map[string]bool // tags
	tried       map[detour]bool
	scout, back nav.Search
	aloft       map[*nav.Node]float64 // the highest that a player has been seen to pass over each
}

// A target is a goal as the level has it, the same in every game.
type target struct {
	kind  level.Kind
	place geom.Vec2
	tag   string
}

type goal struct {
	target
	prop    *game.Prop // or else
	foe     *game.Actor
	reached bool
}

// A detour is a goal that may spoil the way to others, taken after a set of goals.
type detour struct {
	goal  int
	after string
}

// A set has a 1 for each goal in it.
type set []byte

func newQuest(g *game.Game) *quest {
	q := &quest{Game: g, effort: reachEffort, tripped: map[string]bool{}, tried: map[detour]bool{}, aloft: map[*nav.Node]float64{}}
	slot := g.Join("", game.Loadout{})
	add := func(next goal, reach float64) {
		q.around.Add(int32(len(q.goals)), geom.Around(next.place).Grown(reach))
		q.goals = append(q.goals, next)
	}
	for i := range g.Props {
		if o, prop := g.Offer(slot, i), &g.Props[i]; o.Switch || o.Exit || o.Key != 0 {
			add(goal{target: target{prop.Kind, prop.At.XY(), o.Tag}, prop: prop}, game.UseReach)
		}
	}
	for i := range g.Actors {
		if a := &g.Actors[i]; a.Tag != "" && g.Threat(a).Hostile && !q.spent() {
			add(goal{target: target{a.Kind, a.At.XY(), a.Tag}, foe: a}, game.SightRange)
			q.effort -= game.SightRange * game.SightRange * traceEffort
		}
	}
	q.around.Build()
	q.missing = len(q.goals)
	return q
}

// DoorFreed is not 0 if a door's tag has been worked.
func (q *quest) DoorFreed(panel int) int {
	return q.freed(q.Panels[panel].Tag, q.Game.DoorFreed(panel))
}

// LiftFreed is not 0 if a lift's tag has been worked.
func (q *quest) LiftFreed(lift int) int { return q.freed(q.Lifts[lift].Tag, q.Game.LiftFreed(lift)) }

func (q *quest) freed(tag string, atFirst int) int {
	if tag != "" && q.tripped[tag] {
		return q.Now
	}
	return atFirst
}

// arrange sets the doors and lifts as they are once some goals are taken, with every door open that can be.
func (q *quest) arrange(taken set) nav.Passage {
	way := nav.Passage{Gates: q, Until: q.Now + 1, Secrets: true}
	q.effort -= len(q.goals) + len(q.Panels) + len(q.Lifts) + len(q.Props)
	clear(q.tripped)
	guarded := map[string]bool{}
	for i, g := range q.goals {
		guarded[g.tag] = guarded[g.tag] || g.foe != nil && taken[i] == 0
	}
	for i, g := range q.goals {
		if taken[i] == 1 {
			way.Keys |= q.Cast.Prop(g.kind).Key()
			q.tripped[g.tag] = q.tripped[g.tag] || g.foe == nil || !guarded[g.tag]
		}
	}
	for i := range q.Panels {
		q.Open[i] = 0
		if q.Panels[i].Door && (q.DoorFreed(i) != 0 || way.Opens(&q.Panels[i])) {
			q.Open[i] = 1
		}
	}
	q.shiftProps(-1)
	for i, lift := range q.Lifts {
		q.Raised[i] = lift.Low
		if q.LiftFreed(i) != 0 {
			q.Raised[i] = lift.High
		}
	}
	q.shiftProps(1)
	return way
}

// shiftProps adds the height of its floor to each prop, or takes it away.
func (q *quest) shiftProps(sign float64) {
	for i := range q.Props {
		if sector := q.SectorAt(q.Props[i].At.XY()); sector != level.None {
			q.Props[i].At.Z += sign * q.Floor(sector)
		}
	}
}

func (q *quest) sameAs(other *quest) bool {
	return q.Nav() == other.Nav() && slices.EqualFunc(q.goals, other.goals, func(a, b goal) bool { return a.target == b.target })
}

func (q *quest) spent() bool { return q.effort <= 0 || q.Nav().Full() }

// pursue takes every goal that costs no other, for as long as that opens the way to more. Then it
// tries each of the rest in turn: those beyond a drop, and those that raise a lift for good.
func (q *quest) pursue(from []geom.Vec3, taken set) {
	for gained := true; gained; {
		way := q.arrange(taken)
		spots := q.explore(way, from, taken)
		if len(spots) == 0 || q.done() {
			return
		}
		way.Inward = true
		for q.back.Start(q.Nav(), way, from...); !q.done() && q.back.Next() != nil; {
			q.effort--
		}
		gained = false
		for i, nodes := range spots {
			if slices.ContainsFunc(nodes, q.back.Reached) && !q.raisesLift(q.goals[i].tag) {
				taken[i] = 1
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

func (q *quest) detour(goal int, spots []*nav.Node, taken set) {
	if d := (detour{goal, string(taken)}); !q.tried[d] {
		q.tried[d], taken = true, slices.Clone(taken)
		taken[goal] = 1
		var from []geom.Vec3
		for _, n := range spots {
			from = append(from, n.At)
		}
		q.pursue(from, taken)
	}
}

func (q *quest) raisesLift(tag string) bool {
	q.effort -= len(q.Lifts) / 16
	return tag != "" && slices.ContainsFunc(q.Lifts, func(l level.Lift) bool { return l.Tag == tag })
}

// explore marks the goals that can be got to. For each that would be a gain, it returns where to stand.
func (q *quest) explore(way nav.Passage, from []geom.Vec3, taken set) map[int][]*nav.Node {
	spots, s := map[int][]*nav.Node{}, &q.scout
	s.Start(q.Nav(), way, from...)
	clear(q.aloft)
	for n := s.Next(); n != nil && !q.done(); n = s.Next() {
		q.effort--
		for i := range q.around.Near(n.At.XY(), 0) {
			q.effort--
			g := &q.goals[i]
			if taken[i] == 1 || !q.achieves(g, n.Feet(&q.World)) {
				continue
			}
			if !g.reached {
				g.reached = true
				q.missing--
			}
			if g.tag != "" || q.Cast.Prop(g.kind).Key()&^way.Keys != 0 {
				spots[int(i)] = append(spots[int(i)], n)
			}
		}
		q.tryStunts(n)
	}
	return spots
}

// achieves reports whether a goal can be taken, thrown or shot from feet, or from within a node's width of there.
func (q *quest) achieves(g *goal, feet geom.Vec3) bool {
	distance := g.place.Sub(feet.XY()).Len() - nav.Pitch/2
	switch {
	case g.foe != nil && distance < game.SightRange:
		q.effort -= traceEffort
		return q.CanAimAt(feet.Add(geom.Vec3{Z: q.Cast.Player.Eye}), g.foe)
	case g.foe == nil && (distance < q.Cast.Player.Reach || distance < game.UseReach && g.prop.Def.Switch):
		q.effort -= traceEffort
		return q.AtHand(feet, g.prop)
	default:
		return false
	}
}
