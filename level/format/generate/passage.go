package generate

func (m *maker) passageLook(floor int) look {
	return look{floor: float64(floor), ceiling: float64(floor) + 3, walls: m.theme.passage, ground: m.theme.floors[0], roof: m.theme.ceilings[0]}
}

// join digs a passage, with stairs if its rooms are on different floors.
func (m *maker) join(l link) {
	if l.to == m.rooms[0] {
		l.from, l.to = l.to, l.from
	}
	side, first := l.side(), l.from.wall(l.side())
	last := l.to.wall(side.times(-1))
	length := abs(last.x-first.x) + abs(last.y-first.y) + 1
	// The start is shut in, so that nothing shoots at a player who has not yet moved.
	door, breadth := l.key != "" || l.from == m.rooms[0] || m.chance(0.45), m.IntN(2)
	stairs := (length - 1) / 2
	for i := range length {
		char := m.char(m.passageLook(l.from.floor))
		switch {
		case i == 0 && door:
			m.ground[first] = map[string]rune{"": '+', "red": 'R', "blue": 'B'}[l.key]
			continue
		case i >= stairs+2:
			char = m.char(m.passageLook(l.to.floor))
		case i >= stairs && l.from.floor != l.to.floor:
			char = m.define(`shape = "stairs", material = "steps"`)
		}
		for across := -breadth; across <= breadth; across++ {
			m.ground[first.plus(side.times(i)).plus(side.across().times(across))] = char
		}
	}
	m.overhead(m.theme.lamp, first.plus(side.times(1)))
	if l.from.floor != l.to.floor {
		m.glow(m.theme.lamp, 0.9, 5, 1.8, first.plus(side.times(stairs)))
	}
	m.glow(l.to.accent, 0.8, 7, 2.2, last)
	if l.key != "" {
		m.glow(keyLight(l.key), 1.5, 6, 2.2, first.plus(side.times(-1)))
	}
}

// closet digs a small room behind a door in a blank wall, and returns its back row.
func (m *maker) closet(r *room, side point, door rune, inside look) (back [3]point) {
	m.ground[r.wall(side)] = door
	for i := range 6 {
		back[i%3] = r.wall(side).plus(side.times(1 + i/3)).plus(side.across().times(i%3 - 1))
		m.ground[back[i%3]] = m.char(inside)
	}
	return back
}

const exitLight = "#40ff70"

func (m *maker) addExit(boss bool) {
	keys := `shape = "door", material = "door-exit"`
	if boss {
		keys += `, tag = "warden"`
	}
	side := m.exit.taken[0].times(-1) // facing whoever comes in
	m.exit.taken = append(m.exit.taken, side)
	back := m.closet(m.exit, side, m.define(keys), m.passageLook(m.exit.floor))
	m.things[back[1]] = 'E'
	m.glow(exitLight, 1.1, 6, 2.2, back[1], m.exit.wall(side).plus(side.times(-1)))
}

// addSecret hides a store behind a wall, with a bandage before it as a clue.
func (m *maker) addSecret() {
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
		m.glow("#ffd860", 1.3, 6, 2, back[1])
		m.stand(r, 'm', r.wall(side).plus(side.times(-1)))
		return
	}
}
