package generate

import (
	"fmt"
	"slices"
)

// A foe is a kind of enemy. One bullet is about 10 of toughness, allowing for misses.
type foe struct {
	char              rune
	kind              string
	depth             int // at which it first appears
	threat, toughness int
}

var foes = []foe{
	{'g', "guard", 0, 2, 0}, // it drops more bullets than it takes
	{'g', "guard", 0, 2, 0},
	{'h', "hound", 0, 2, 30},
	{'d', "drone", 0, 3, 45},
	{'e', "enforcer", 1, 4, 60},
	{'s', "sentry", 2, 5, 60},
}

func (m *generator) populate(boss bool) {
	start := m.rooms[0]
	side := start.taken[0]
	at := start.centre.plus(side.times(-2))
	if !slices.Contains(start.free, at) {
		at = at.plus(side)
	}
	m.stand(start, m.define(fmt.Sprintf("start = %q", compass(side))), at)
	m.drop(start, 'a')
	m.drop(m.rooms[1], 'S')
	for _, r := range m.rooms[1:] {
		if r.key != "" {
			m.stand(r, rune(r.key[0]), r.centre)
			m.addLight("#fff4e0", 1.1, 6, 2.5, r.centre)
		}
		threat := 3 + m.depth*2/3 + m.IntN(2)
		if r.key != "" || r == m.exit {
			threat += 2
		}
		if r == m.exit && boss {
			m.addWarden(r)
			threat /= 4
		}
		m.guard(r, threat)
	}
	if m.depth >= 2 {
		m.drop(m.exit.parent, 'A')
	}
}

func (m *generator) addWarden(r *room) {
	m.stand(r, m.define(fmt.Sprintf(`thing = "warden", tag = "warden", facing = %q`, compass(r.taken[0]))), r.centre)
	for _, supply := range "KkkM" {
		m.drop(r.parent, supply)
	}
	for _, supply := range "kccaMM" {
		m.drop(r, supply)
	}
}

// guard fills a room with enemies, and with enough supplies to make up for them.
func (m *generator) guard(r *room, threat int) {
	toughness, health := 0, threat
	for threat > 1 {
		f := pick(m.Rand, foes)
		if f.depth > m.depth || f.threat > threat {
			continue
		}
		if f.kind == "guard" && m.chance(0.3) {
			f.char = m.define(`thing = "guard", patrol = true`)
		}
		if len(r.posts) > 0 && f.kind != "hound" && f.kind != "enforcer" {
			m.things[r.posts[0]], r.posts = f.char, r.posts[1:]
		} else {
			m.post(r, f.char)
		}
		threat, toughness = threat-f.threat, toughness+f.toughness
	}
	if m.chance(0.5) {
		m.post(r, m.define(fmt.Sprintf(`thing = %q, skill = "hard"`, pick(m.Rand, foes[:4]).kind)))
	}
	const perBox = 120
	for ; toughness > 0; toughness -= perBox {
		m.drop(r, pick(m.Rand, []rune{'a', 'c'}))
	}
	for ; health >= 6; health -= 9 {
		m.drop(r, 'M')
	}
	if health > 0 {
		m.drop(r, 'm')
	}
}

// post stands an enemy well clear of the ways in.
func (m *generator) post(r *room, char rune) {
	m.put(r, char, func(p point) bool {
		return !slices.ContainsFunc(r.taken, func(side point) bool { return p.steps(r.wall(side)) <= 3 })
	})
}

// drop leaves a supply near the middle lines, where it will be seen.
func (m *generator) drop(r *room, char rune) {
	m.put(r, char, func(p point) bool { return p != r.centre && min(abs(p.x-r.centre.x), abs(p.y-r.centre.y)) <= 1 })
}

// put uses a free cell that suits, or failing that any free cell.
func (m *generator) put(r *room, char rune, suits func(point) bool) {
	if free := shuffled(m.Rand, r.free); len(free) > 0 {
		m.stand(r, char, free[max(slices.IndexFunc(free, suits), 0)])
	}
}
