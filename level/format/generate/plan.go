package generate

import (
	"cmp"
	"slices"
)

const (
	storey  = 2 // metres between floors; wall textures repeat at this
	passage = 5 // the fewest cells between two rooms
)

// A room sits in a slot of a coarse lattice, and is joined to its neighbours along its middle lines.
type room struct {
	slot     point
	parent   *room
	distance int // in rooms from the start
	floor    int // metres
	zone     int // how many locked doors lie between it and the start
	key      string
	taken    []point // sides with a way out, or built up

	style        style
	centre, half point // in cells; half is how far it reaches on each side of the centre
	look         look
	accent       string  // the colour of its lights
	free         []point // where something may stand
	posts        []point // high ground for a marksman
}

// A link is a passage between two rooms.
type link struct {
	from, to *room
	key      string
}

func (l link) side() point { return l.to.slot.plus(l.from.slot.times(-1)) }

func (m *generator) link(from, to *room) {
	l := link{from: from, to: to}
	m.links = append(m.links, l)
	from.taken, to.taken = append(from.taken, l.side()), append(to.taken, l.side().times(-1))
}

func (m *generator) roomAt(slot point) *room {
	if i := slices.IndexFunc(m.rooms, func(r *room) bool { return r.slot == slot }); i >= 0 {
		return m.rooms[i]
	}
	return nil
}

// plan decides the rooms and how they are joined, and reports whether the result is worth building.
func (m *generator) plan() bool {
	count := min(8+m.depth, 14)
	size := point{3 + count/10, 3 + count/12}
	m.rooms, m.links = []*room{{slot: point{m.IntN(size.x), size.y - 1}}}, nil
	for len(m.rooms) < count {
		from := m.rooms[len(m.rooms)-1]
		if m.chance(0.3) {
			from = pick(m.Rand, m.rooms)
		}
		slot := from.slot.plus(pick(m.Rand, sides))
		if slot.x >= 0 && slot.x < size.x && slot.y >= 0 && slot.y < size.y && m.roomAt(slot) == nil {
			r := &room{slot: slot, parent: from, distance: from.distance + 1, floor: from.floor + storey*pick(m.Rand, []int{-1, 0, 0, 1})}
			m.rooms = append(m.rooms, r)
			m.link(from, r)
		}
	}
	m.exit = slices.MaxFunc(m.rooms, func(a, b *room) int { return a.distance - b.distance })
	return m.exit.distance >= 4 && m.lock() && m.addLoops() && slices.ContainsFunc(m.rooms, func(r *room) bool { return r.floor != 0 })
}

// lock puts doors across the way to the exit, each with its key off that way and on the near side.
func (m *generator) lock() bool {
	var way []*room // from the exit back
	for r := m.exit; r != nil; r = r.parent {
		way = append(way, r)
	}
	keys, behind := []string{"red"}, []*room{way[m.IntN(2)]}
	if m.depth >= 2 {
		keys, behind = []string{"red", "blue"}, []*room{way[len(way)/2-1], m.exit}
	}
	for i := range m.links { // so far, links lead from parent to child, parents first
		l := &m.links[i]
		l.to.zone = l.from.zone
		if at := slices.Index(behind, l.to); at >= 0 {
			l.key, l.to.zone = keys[at], l.to.zone+1
		}
	}
	for zone, key := range keys {
		var farthest *room
		for _, r := range m.rooms {
			if r.zone == zone && !slices.Contains(way, r) && r.distance > 1 && (farthest == nil || r.distance > farthest.distance) {
				farthest = r
			}
		}
		if farthest == nil {
			return false
		}
		farthest.key = key
	}
	return true
}

// addLoops joins more neighbours, but never round a locked door.
func (m *generator) addLoops() bool {
	loops := 0
	for _, r := range shuffled(m.Rand, m.rooms) {
		for _, side := range sides {
			other := m.roomAt(r.slot.plus(side))
			if other != nil && loops < len(m.rooms)/4 && other.zone == r.zone && !slices.Contains(r.taken, side) &&
				abs(other.floor-r.floor) <= storey && r != m.exit && other != m.exit && (r.key == "" && other.key == "" || r.distance+other.distance > 5) {
				m.link(r, other)
				loops++
			}
		}
	}
	return loops > 0
}

// spaceOut gives the rooms their styles and sizes, and packs the lattice round them.
func (m *generator) spaceOut() {
	const slots = 4
	var deck []style
	var widest [slots]point // for each column and each row
	for i, r := range m.rooms {
		if len(deck) == 0 {
			deck = append([]style{courtyard}, shuffled(m.Rand, []style{hall, rotunda, cloister, store, pools, gallery, crossing})...)
			at := m.IntN(4)
			deck[0], deck[at] = deck[at], deck[0]
		}
		r.style, deck = deck[0], deck[1:]
		if r.style == gallery && len(r.taken) > 2 || r == m.exit && (r.style == store || r.style == gallery || r.style == pools) {
			r.style = hall
		}
		r.half = r.style.size(m.Rand)
		if r == m.exit && m.depth >= 4 {
			r.half = point{4, 4}
		}
		r.accent = cmp.Or(keyLight(r.key), m.theme.accents[i%len(m.theme.accents)])
		widest[r.slot.x].x, widest[r.slot.y].y = max(widest[r.slot.x].x, r.half.x), max(widest[r.slot.y].y, r.half.y)
	}
	var centres [slots]point
	for i := 1; i < slots; i++ {
		centres[i] = centres[i-1].plus(widest[i-1]).plus(widest[i]).plus(point{passage + 1, passage + 1})
	}
	for _, r := range m.rooms {
		r.centre = point{centres[r.slot.x].x, centres[r.slot.y].y}
	}
}

func keyLight(key string) string { return map[string]string{"red": "#ff4030", "blue": "#4080ff"}[key] }

// reach is how many cells a room extends from its centre towards a side.
func (r *room) reach(side point) int { return abs(side.x*r.half.x + side.y*r.half.y) }

// wall is the cell of a room's wall in the middle of a side.
func (r *room) wall(side point) point { return r.centre.plus(side.times(r.reach(side) + 1)) }

// blankSide takes a side that has nothing on it yet, if there is one.
func (m *generator) blankSide(r *room) (point, bool) {
	for _, side := range shuffled(m.Rand, sides) {
		if !slices.Contains(r.taken, side) {
			r.taken = append(r.taken, side)
			return side, true
		}
	}
	return point{}, false
}
