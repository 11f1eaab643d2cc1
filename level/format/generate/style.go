package generate

import "fmt"

// buildHall makes a tall nave between two rows of pillars.
func (m *generator) buildHall(r *room) {
	m.fill(r, 4, 0)
	nave, within := r.look, point{r.half.x - 2, r.half.y - 1}
	if r.half.x > r.half.y {
		within = point{r.half.x - 1, r.half.y - 2}
	}
	nave.ceiling, nave.ground = nave.floor+6.5, pick(m.Rand, m.theme.floors)
	if m.chance(0.4) {
		nave.roof = ""
	}
	m.paint(r, nave, within)
	pillar := m.pillar(pick(m.Rand, []string{"round", "round", "square"}))
	for _, along := range [...]int{1, 3} {
		if r.half.x > r.half.y {
			m.stand(r, pillar, r.mirrored(point{along, r.half.y - 1})...)
		} else {
			m.stand(r, pillar, r.mirrored(point{r.half.x - 1, along})...)
		}
	}
	m.illuminate(r, r.accent, r.mirrored(r.half)...)
	m.addLight(m.theme.lamp, 1.1, 12, 4, r.centre)
	m.addOrnaments(r)
}

// buildRotunda makes an octagon, with a dais under a hole in its roof.
func (m *generator) buildRotunda(r *room) {
	m.fill(r, 4.5, 2)
	dais := r.look
	dais.floor, dais.ceiling, dais.roof, dais.ground, dais.edge = dais.floor+0.3, dais.ceiling+2, "", m.theme.path, m.theme.trim
	m.paint(r, dais, point{1, 1})
	for _, p := range r.mirrored(point{1, 1}) {
		m.ground[p] = slant(r, p)
		r.use(p)
	}
	m.illuminate(r, r.accent, r.mirrored(point{2, 2})...)
	m.addLight(m.theme.lamp, 0.8, 9, 3.5, r.centre)
}

// buildCourtyard makes a yard with paths across it.
func (m *generator) buildCourtyard(r *room) {
	r.look.roof, r.look.ground = "", m.theme.yard
	m.fill(r, 4+2*float64(m.IntN(2)), m.IntN(3))
	path := r.look
	path.ground = m.theme.path
	for _, within := range [...]point{{0, r.half.y}, {r.half.x, 0}, {1, 1}} {
		m.paint(r, path, within)
	}
	posts := r.mirrored(point{1, 1})
	m.stand(r, m.define(`thing = "lamp-post", strength = 0.6`), posts[0], posts[3])
	m.scatter(r, 5, m.outdoorThings()...)
}

func (m *generator) outdoorThings() []rune {
	chars := []rune{'X'}
	for _, plant := range m.theme.plants {
		chars = append(chars, m.define(fmt.Sprintf("thing = %q", plant)))
	}
	if len(chars) == 1 {
		chars = append(chars, 'o', m.container())
	}
	return chars
}

func (m *generator) container() rune {
	return m.define(`shape = "square", size = 1.6, top = 2, material = "crate"`)
}

// buildCloister makes a covered walk round a garden.
func (m *generator) buildCloister(r *room) {
	m.fill(r, 3, 0)
	garden, within := r.look, r.half.plus(point{-1, -1})
	garden.floor, garden.ceiling, garden.roof, garden.ground = garden.floor-0.25, garden.floor+5.5, "", m.theme.yard
	m.paint(r, garden, within)
	m.stand(r, m.pillar("round"), r.mirrored(within)...)
	if len(m.theme.plants) > 0 {
		m.scatter(r, 2, m.outdoorThings()[1:]...)
	} else {
		m.scatter(r, 2, 'X', 'o')
	}
	for _, p := range r.mirrored(r.half) {
		m.overhead(r.accent, p)
	}
	m.addOrnaments(r)
}

// buildStore makes a low room with crates and barrels to fight among.
func (m *generator) buildStore(r *room) {
	m.fill(r, 3.2, 0)
	m.overhead(m.theme.lamp, r.centre)
	corners := r.mirrored(r.half.plus(point{-1, -1}))
	m.overhead(r.accent, corners[0])
	m.overhead(r.accent, corners[3])
	m.scatter(r, 5, 'X', 'X', 'o', m.container())
	m.addOrnaments(r)
}

// buildPools makes walkways between four sunken pools that light the room.
func (m *generator) buildPools(r *room) {
	r.look.edge = m.theme.trim
	m.fill(r, 4.5, 1)
	pool := m.pool(r)
	pool.ceiling++
	for p, off := range r.cells() {
		if off.x > 0 && off.y > 0 && off.x < r.half.x && off.y < r.half.y && off != (point{1, 1}) {
			m.ground[p] = m.char(pool)
			r.use(p)
		}
	}
	m.addLight(m.theme.poolLight, 1.1, 8, 1.2, r.mirrored(point{2, 2})...)
	m.overhead(m.theme.lamp, r.centre)
}

// buildGallery raises a platform along one wall, with stairs at both ends.
func (m *generator) buildGallery(r *room) {
	m.fill(r, 5.5, 0)
	side, _ := m.blankSide(r)
	deck := r.look
	deck.floor, deck.ground, deck.edge, deck.more = deck.floor+1.25, m.theme.path, m.theme.pillar, ", railing = true"
	for out := 2; out <= 3; out++ {
		for along := -2; along <= 2; along++ {
			p := r.centre.plus(side.times(out)).plus(side.across().times(along))
			m.ground[p] = m.char(deck)
			if abs(along) == 2 {
				m.ground[p] = m.define(fmt.Sprintf(`shape = "stairs", facing = %q`, compass(side.across())))
			}
			r.use(p)
		}
	}
	back := r.centre.plus(side.times(3))
	r.posts = append(r.posts, r.centre.plus(side.times(2)))
	m.things[back] = pick(m.Rand, []rune{'M', 'c', 'A'})
	m.addLight(r.accent, 1.3, 9, 2.5, back)
	m.overhead(m.theme.lamp, r.centre.plus(side.times(-1)))
	for _, along := range [...]int{-2, 2} {
		m.stand(r, m.pillar("square"), r.centre.plus(side.times(-2)).plus(side.across().times(along)))
	}
	m.addOrnaments(r)
}

// buildCrossing makes four low arms that meet under a tower.
func (m *generator) buildCrossing(r *room) {
	m.fill(r, 3, 0)
	for p, off := range r.cells() {
		if off.x >= 2 && off.y >= 2 {
			delete(m.ground, p)
			r.use(p)
		}
	}
	for _, p := range r.mirrored(point{2, 2}) {
		m.ground[p] = slant(r, p)
	}
	tower := r.look
	tower.floor, tower.ceiling, tower.ground = tower.floor-0.25, tower.floor+6, m.theme.path
	m.paint(r, tower, point{1, 1})
	m.addLight(r.accent, 1.5, 10, 4, r.centre)
	for _, side := range sides {
		m.overhead(m.theme.lamp, r.centre.plus(side.times(3)))
	}
}
