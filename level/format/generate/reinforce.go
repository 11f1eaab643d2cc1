package generate

import (
	"fmt"
	"slices"
)

// specialists are the enemies that join a room's guards.
var specialists = []struct {
	kind  string
	depth int // at which it first appears
}{{"charger", 1}, {"sniper", 2}, {"mender", 3}}

var powerUps = []string{"adrenaline", "overcharge", "forcefield"}

// reinforce adds the specialists, and the weapons and power-ups that answer them. It must come last
// and add no other kinds: a saved game of version 1 knows its level by all the rest.
func (m *generator) reinforce(boss bool) {
	thing := func(kind string) rune { return m.define(fmt.Sprintf("thing = %q", kind)) }
	if m.depth >= 1 {
		m.drop(m.rooms[0], thing("chaingun"))
	}
	if m.depth >= 3 {
		m.drop(m.rooms[1], thing("railgun"))
	}
	m.drop(m.exit.parent, thing(powerUps[m.IntN(min(m.depth+1, len(powerUps)))]))

	met := specialists[:0:0]
	for _, s := range specialists {
		if s.depth <= m.depth {
			met = append(met, s)
		}
	}
	for i, r := range slices.Backward(m.rooms[2:]) {
		// The last room has the newest kind for certain, so that each of the first levels brings one.
		last := i == len(m.rooms)-3
		if len(met) == 0 || r == m.exit && boss || !last && !m.chance(0.2+0.025*float64(m.depth)) {
			continue
		}
		s := pick(m.Rand, met)
		if last {
			s = met[len(met)-1]
		}
		m.post(r, thing(s.kind))
		if m.depth >= 3 {
			m.drop(r, thing("cells"))
		}
	}
}
