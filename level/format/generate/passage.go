package generate

import "fmt"

func (m *generator) passageLook(floor int) look {
	return look{floor: float64(floor), ceiling: float64(floor) + 3, walls: m.theme.passage, ground: m.theme.floors[0], roof: m.theme.ceilings[0]}
}

// join digs a passage, with stairs or a lift if its rooms are on different floors.
func (m *generator) join(l link) {
	if l.to == m.rooms[0] {
		l.from, l.to = l.to, l.from
	}
	side, first := l.side(), l.from.wall(l.side())
	last := l.to.wall(side.times(-1))
	length := first.steps(last) + 1
	// The start is shut in, so that nothing shoots at a player who has not yet moved.
	door, breadth := l.key != "" || l.from == m.rooms[0] || m.chance(0.45), m.IntN(2)
	climb, climbs := (length-1)/2, l.from.floor != l.to.floor
	lift := climbs && (m.lifts == 0 || m.chance(0.25))
	if lift {
		m.lifts++
	}
	for i := range length {
		char := m.char(m.passageLook(l.from.floor))
		switch {
		case i == 0 && door:
			m.ground[first] = map[string]rune{"": '+', "red": 'R', "blue": 'B'}[l.key]
			continue
		case i == climb && lift:
			char = 'L'
		case i >= climb+2, i > climb && lift:
			char = m.char(m.passageLook(l.to.floor))
		case i >= climb && climbs:
			char = m.define(`shape = "stairs", material = "steps"`)
		}
		for across := -breadth; across <= breadth; across++ {
			m.ground[first.plus(side.times(i)).plus(side.across().times(across))] = char
		}
	}
	m.overhead(m.theme.lamp, first.plus(side.times(1)))
	if climbs {
		m.addLight(m.theme.lamp, 0.9, 5, 1.8, first.plus(side.times(climb)))
	}
	m.addLight(l.to.accent, 0.8, 7, 2.2, last)
	if l.key != "" {
		m.addLight(keyLight(l.key), 1.5, 6, 2.2, first.plus(side.times(-1)))
	}
}

// closet digs a small room behind a door in a blank wall, and returns its back row.
func (m *generator) closet(r *room, side point, door rune, inside look) (back [3]point) {
	m.ground[r.wall(side)] = door
	for i := range 6 {
		back[i%3] = r.wall(side).plus(side.times(1 + i/3)).plus(side.across().times(i%3 - 1))
		m.ground[back[i%3]] = m.char(inside)
	}
	return back
}

const exitLight = "#40ff70"

// addExit shuts the exit behind a door, which has a tag if something must open it.
func (m *generator) addExit(tag string) {
	keys := `shape = "door", material = "door-exit"`
	if tag != "" {
		keys += fmt.Sprintf(", tag = %q", tag)
	}
	side := m.exit.taken[0].times(-1) // facing whoever comes in
	m.exit.taken = append(m.exit.taken, side)
	back := m.closet(m.exit, side, m.define(keys), m.passageLook(m.exit.floor))
	m.things[back[1]] = 'E'
	m.addLight(exitLight, 1.1, 6, 2.2, back[1], m.exit.wall(side).plus(side.times(-1)))
}

// addSwitch stands the exit's switch in a room not far from it, lit in the exit's colour.
func (m *generator) addSwitch() {
	chosen := m.exit
	for _, r := range m.rooms[1:] {
		if r != m.exit && r.key == "" && r.slot.steps(m.exit.slot) <= 2 && (chosen == m.exit || r.distance > chosen.distance) {
			chosen = r
		}
	}
	m.stand(chosen, m.define(`thing = "switch", tag = "switch"`), chosen.centre)
	m.addLight(exitLight, 1.3, 7, 2.2, chosen.centre)
}

// addSecret hides a store behind a wall, with a bandage before it as a clue.
func (m *generator) addSecret() {
	for _, r := range shuffled(m.Rand, m.rooms) {
		side, ok := m.blankSide(r)
		if !ok || m.roomAt(r.slot.plus(side)) == m.exit {
			continue // the exit's own closet may be there
		}
		inside := m.passageLook(r.floor)
		inside.more = ", secret = true"
		back := m.closet(r, side, '?', inside)
		prize := []rune{'A', 'M', 'c'}
		if m.depth > 0 {
			prize[2] = 'K'
		}
		for i, p := range back {
			m.things[p] = prize[i]
		}
		m.addLight("#ffd860", 1.3, 6, 2, back[1])
		m.stand(r, 'm', r.wall(side).plus(side.times(-1)))
		return
	}
}
