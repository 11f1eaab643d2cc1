package wad

import (
	"math"
	"slices"

	"cellblock/level"
)

// An effect gives the actions that work on some sectors. The line is nil if no line sets it off.
type effect func(b *builder, l *line, targets []*sector) []level.Action

func all(effects ...effect) effect {
	return func(b *builder, l *line, targets []*sector) (actions []level.Action) {
		for _, e := range effects {
			actions = append(actions, e(b, l, targets)...)
		}
		return actions
	}
}

// each is an effect whose action depends on the sector.
func each(action func(b *builder, s *sector) level.Action) effect {
	return func(b *builder, _ *line, targets []*sector) (actions []level.Action) {
		for _, s := range targets {
			a := action(b, s)
			a.Spaces = b.spacesOf(s)
			actions = append(actions, a)
		}
		return actions
	}
}

// same is an effect with one action for all its sectors.
func same(a level.Action) effect {
	return func(b *builder, _ *line, targets []*sector) []level.Action {
		if len(targets) == 0 {
			return nil
		}
		action := a
		action.Spaces = b.spacesOf(targets...)
		return []level.Action{action}
	}
}

func move(t level.Travel) effect { return same(level.Action{Do: level.Move, Travel: t}) }

func stop(part level.Part) effect {
	return same(level.Action{Do: level.Stop, Travel: level.Travel{Part: part}})
}

func light(to level.Target) effect { return move(level.Travel{Part: level.Dimness, To: to}) }

func end(verb level.Verb) effect {
	return func(*builder, *line, []*sector) []level.Action { return []level.Action{{Do: verb}} }
}

// matchFront makes the sectors like the one in front of the line.
func matchFront(aspects level.Aspects) effect {
	return func(b *builder, l *line, targets []*sector) []level.Action {
		return same(level.Action{Do: level.Change, Copies: aspects, Model: b.space(l.front.sector)})(b, l, targets)
	}
}

var makeSafe = same(level.Action{Do: level.Change, Copies: level.Danger, Model: &level.Space{}})

var startBlinking = each(func(_ *builder, s *sector) level.Action {
	return level.Action{Do: level.Change, Copies: level.LightPattern, Model: &level.Space{Flicker: slowBlink.on(s)}}
})

// lowerAndMatch makes a floor like the first of those that it comes down to.
func lowerAndMatch(t level.Travel) effect {
	return each(func(b *builder, s *sector) level.Action {
		model := s
		for _, other := range s.neighbours {
			if other.floor < model.floor {
				model = other
			}
		}
		return level.Action{Do: level.Move, Travel: t, Copies: level.FloorLook | level.Danger, Model: b.space(model)}
	})
}

// lowerNearlyToHighest stops 8 units short, unless the floor is level with the highest already.
var lowerNearlyToHighest = each(func(_ *builder, s *sector) level.Action {
	highest := math.Inf(-1)
	for _, other := range s.neighbours {
		highest = max(highest, other.floor)
	}
	to := level.Target{From: level.Highest}
	if highest != s.floor {
		to.Offset = 8 * Unit
	}
	return level.Action{Do: level.Move, Travel: floor(to, -1, 4)}
})

// raiseByTexture raises a floor by the height of the shortest lower texture around it. The original
// counts a missing one as its first texture, which is 64 high, and levels rely on that.
var raiseByTexture = each(func(b *builder, s *sector) level.Action {
	const missing = 64
	shortest := maxHeight
	for _, l := range s.lines {
		if l.back == nil {
			continue
		}
		for _, name := range []string{l.front.lower, l.back.lower} {
			height := missing
			if c, known := b.stack.textures.entries[name]; known {
				height = c.size.Y
			}
			shortest = min(shortest, height)
		}
	}
	return level.Action{Do: level.Move, Travel: floor(level.Target{Offset: float64(shortest) * Unit}, 1, 1)}
})

func (b *builder) moveFloor(s *sector, height float64, t level.Travel) level.Action {
	t.To = level.Target{From: level.Absolute, Offset: height}
	return level.Action{Do: level.Move, Spaces: b.spacesOf(s), Travel: t}
}

// stairs raises each sector by a step, and then, a step higher each time, the sector with the same
// floor behind the first of its lines that faces it.
func stairs(units float64, t level.Travel) effect {
	return func(b *builder, _ *line, targets []*sector) (actions []level.Action) {
		raised := map[*sector]bool{}
		for _, s := range targets {
			for height := s.floor + units*Unit; !raised[s]; height += units * Unit {
				raised[s], actions = true, append(actions, b.moveFloor(s, height, t))
				if next := slices.IndexFunc(s.lines, func(l *line) bool {
					return l.back != nil && l.front.sector == s && l.back.sector.floorFlat == s.floorFlat && !raised[l.back.sector]
				}); next >= 0 {
					s = s.lines[next].back.sector
				}
			}
		}
		return actions
	}
}

// donut lowers a pillar and raises the pool around it, both to the floor beyond the pool.
func donut(b *builder, _ *line, targets []*sector) (actions []level.Action) {
	for _, pillar := range targets {
		if len(pillar.neighbours) == 0 {
			continue
		}
		pool := pillar.neighbours[0]
		beside := pool.neighbours
		b.worked += len(beside)
		if b.worked > maxWorked {
			break
		}
		if i := slices.IndexFunc(beside, func(s *sector) bool { return s != pillar && s != pool }); i >= 0 {
			rise := b.moveFloor(pool, beside[i].floor, floor(level.Target{}, 1, 0.5))
			rise.Copies, rise.Model = level.FloorLook|level.Danger, &level.Space{FloorMaterial: b.space(beside[i]).FloorMaterial}
			actions = append(actions, rise, b.moveFloor(pillar, beside[i].floor, floor(level.Target{}, -1, 0.5)))
		}
	}
	return actions
}

func teleport(b *builder, l *line, _ []*sector) []level.Action {
	if place, found := b.landings[l.tag]; found {
		return []level.Action{{Do: level.Teleport, Place: place}}
	}
	return nil
}
