// Package check finds what is wrong with a level as a game: what no player could get to, and where
// one could be stranded. Hazards and enemies count as no hindrance.
package check

import (
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/game/route"
	"cellblock/level"
	"cellblock/level/geom"
)

// budget is the work allowed for each search, in regions visited: a few seconds.
const budget = 4_000_000

// The kinds of finding that are not things of a cast.
const (
	Exit   level.Kind = "exit" // a trigger that ends the level
	Secret level.Kind = "secret"
	Place  level.Kind = "place"
	Switch level.Kind = "switch" // a trigger
)

// A Finding is something in a level, with the difficulties on which it is at fault.
type Finding struct {
	Kind level.Kind
	At   geom.Vec2
	On   []game.Difficulty
}

// A Report is what is wrong with a level. What could not be decided is left out.
type Report struct {
	Lost    []Finding // exits, keys, switches and enemies with tags that cannot be reached, in any order of play
	Missed  []Finding // other pickups, secrets and deathmatch spawns that cannot
	Traps   []Finding // places, and things to set off, after which the level can no longer be finished
	Unknown bool      // the level was too large or too tangled to decide all of it
}

// Level checks a level on each difficulty, and for a deathmatch if it has spawns.
func Level(cast *game.Cast, l *level.Level) Report {
	var whole, part Report
	var last *search
	for _, d := range cast.Offered() {
		g := game.New(cast, l, game.Rules{Difficulty: d}, 0)
		if next := (&search{g, append(goals(g, true), secrets(l)...)}); last == nil || !next.sameAs(last) {
			part, last = next.run(), next
		}
		whole.add(part, d)
	}
	if spawns := spawns(cast, l); len(spawns) > 0 {
		g := game.New(cast, l, game.Rules{Mode: game.Deathmatch, Difficulty: game.Normal}, 0)
		arena := (&search{g, append(goals(g, false), spawns...)}).run()
		arena.Missed = slices.DeleteFunc(arena.Missed, func(f Finding) bool { return cast.Prop(f.Kind).Start == "" })
		whole.add(Report{Missed: arena.Missed, Unknown: arena.Unknown}, cast.Offered()...)
	}
	return whole
}

// goals leaves out the enemies whose deaths nothing waits for, since finding where to shoot each from is slow.
func goals(g *game.Game, spare bool) []route.Goal {
	return slices.DeleteFunc(route.Goals(g, spare, game.SightRange), func(goal route.Goal) bool { return goal.Foe && !awaited(g, goal) })
}

// awaited reports whether some trigger waits for one of a goal's tags.
func awaited(g *game.Game, goal route.Goal) bool {
	return slices.ContainsFunc(goal.Tags, func(tag string) bool { return len(g.Listeners(tag)) > 0 })
}

func (r *Report) add(part Report, on ...game.Difficulty) {
	merge := func(all, more []Finding) []Finding {
		index := map[geom.Vec2][]int{}
		for i, f := range all {
			index[f.At] = append(index[f.At], i)
		}
		for _, f := range more {
			same := index[f.At]
			if i := slices.IndexFunc(same, func(i int) bool { return all[i].Kind == f.Kind }); i >= 0 {
				all[same[i]].On = slices.Compact(append(all[same[i]].On, on...))
			} else {
				all = append(all, Finding{f.Kind, f.At, slices.Clone(on)})
			}
		}
		return all
	}
	*r = Report{merge(r.Lost, part.Lost), merge(r.Missed, part.Missed), merge(r.Traps, part.Traps), r.Unknown || part.Unknown}
}

func secrets(l *level.Level) (goals []route.Goal) {
	index := map[int]int{}
	for i := range l.Sectors {
		s := &l.Sectors[i]
		if s.Secret == 0 {
			continue
		}
		if _, listed := index[s.Secret]; !listed {
			index[s.Secret] = len(goals)
			goals = append(goals, route.Goal{Kind: Secret, At: s.Centre, Area: s.Bounds, Attains: func(w *level.World, feet geom.Vec3) bool {
				sector := w.SectorAt(feet.XY())
				return sector != level.None && w.Sectors[sector].Secret == s.Secret
			}})
		}
		goal := &goals[index[s.Secret]]
		goal.Area = goal.Area.Union(s.Bounds)
	}
	return goals
}

func spawns(cast *game.Cast, l *level.Level) (goals []route.Goal) {
	const near = 1 // metres
	for _, thing := range l.Things {
		if cast.Prop(thing.Kind).Start == game.Deathmatch {
			goals = append(goals, route.Goal{Kind: thing.Kind, At: thing.At, Area: geom.Around(thing.At).Grown(near), Attains: func(w *level.World, feet geom.Vec3) bool {
				return cast.AtHand(w, feet, thing.At.At(w.Floor(w.SectorAt(thing.At))))
			}})
		}
	}
	return goals
}
