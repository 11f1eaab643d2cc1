package route

import (
	"cellblock/internal/game"
	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// Goals lists what bears on finishing a game as it stands: exits, keys, and whatever has a tag. If
// spare is set it lists the other pickups too. Enemies are shot from within a range. A goal's ID is a prop's index, or else a game.Ref.
// Those that are dormant have neither.
func Goals(g *game.Game, spare bool, within float64) (goals []Goal) {
	addProp := func(prop game.Prop, index int, dormant bool) {
		if goal := propGoal(g, prop); prop.Def.Touchable() && (spare || prop.Def.Switch || !goal.passive()) {
			goal.ID, goal.Dormant = index, dormant
			goals = append(goals, goal)
		}
	}
	for i, prop := range g.Props {
		if !prop.Gone && !prop.On {
			addProp(prop, i, false)
		}
	}
	for i, a := range g.Actors {
		if a.Alive() && len(a.Tags) > 0 {
			goals = append(goals, foeGoal(g, a, within))
			goals[len(goals)-1].ID = int(game.ActorRef(i))
		}
	}
	for thing := range g.Dormant() {
		at := thing.At.At(g.Floor(g.SectorAt(thing.At)))
		if def := g.Cast.Actors[thing.Kind]; def != nil {
			goals = append(goals, foeGoal(g, game.Actor{Kind: thing.Kind, Def: def, Tags: thing.Tags, Body: level.Body{At: at}, Hover: def.Hover}, within))
			goals[len(goals)-1].Dormant = true
		} else {
			addProp(game.Prop{Kind: thing.Kind, Def: g.Cast.Prop(thing.Kind), Tags: thing.Tags, At: at}, 0, true)
		}
	}
	for i := range g.Sectors {
		if s := &g.Sectors[i]; s.ExitBelow != 0 && s.Hazard > 0 {
			goals = append(goals, Goal{Kind: "exit", At: s.Centre, Area: s.Bounds, Exit: true, Attains: Within(i)})
		}
	}
	return goals
}

// Within is the Attains of a goal that is to stand in a sector.
func Within(sector int) func(*level.World, geom.Vec3) bool {
	return func(w *level.World, feet geom.Vec3) bool { return w.SectorAt(feet.XY()) == sector }
}

// onFloor returns where something that stands at a place in a game would stand in another world.
func onFloor(g *game.Game, at geom.Vec3) func(*level.World) geom.Vec3 {
	sector := g.SectorAt(at.XY())
	if sector == level.None {
		return func(*level.World) geom.Vec3 { return at }
	}
	above := at.Z - g.Floor(sector)
	return func(w *level.World) geom.Vec3 { return at.XY().At(w.Floor(sector) + above) }
}

func propGoal(g *game.Game, prop game.Prop) Goal {
	place, reach := onFloor(g, prop.At), g.Cast.Player.Reach
	if prop.Def.Switch {
		reach = game.UseReach
	}
	return Goal{
		Kind: prop.Kind, At: prop.At.XY(), Area: geom.Around(prop.At.XY()).Grown(reach),
		Exit: prop.Def.Exit, Key: prop.Def.Key(), Tags: prop.Tags,
		Attains: func(w *level.World, feet geom.Vec3) bool {
			// A body can come a little nearer than the nodes do.
			return prop.At.Sub(feet).XY().Len() < reach+nav.Pitch/4 && g.Cast.AtHand(w, feet, place(w))
		},
	}
}

func foeGoal(g *game.Game, a game.Actor, within float64) Goal {
	place := onFloor(g, a.At)
	return Goal{
		Kind: a.Kind, At: a.At.XY(), Area: geom.Around(a.At.XY()).Grown(within), Tags: a.Tags, Foe: true,
		Attains: func(w *level.World, feet geom.Vec3) bool {
			a.At = place(w)
			return a.At.Sub(feet).XY().Len() < within && game.CanAimAt(w, feet.Add(geom.Vec3{Z: g.Cast.Player.Eye}), &a)
		},
	}
}
