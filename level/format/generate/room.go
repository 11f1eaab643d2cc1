package generate

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
)

// A look is a room entry of the legend.
type look struct {
	floor, ceiling            float64
	walls, ground, roof, edge string // no roof is the sky
	more                      string // further keys, after a comma
}

func (m *generator) char(l look) rune {
	keys := fmt.Sprintf("floor = %.4g, ceiling = %.4g, walls = %q, floor-material = %q, ", l.floor, l.ceiling, l.walls, l.ground)
	if l.edge != "" {
		keys += fmt.Sprintf("floor-side = %q, ", l.edge)
	}
	if l.roof == "" {
		return m.define(keys + fmt.Sprintf("sky = true, ambient = %q", m.theme.daylight) + l.more)
	}
	return m.define(keys + fmt.Sprintf("ceiling-material = %q, ambient = %q", l.roof, m.theme.ambient) + l.more)
}

// A style is a kind of room. Every style leaves its two middle lines open to walk along.
type style int

const (
	hall style = iota
	rotunda
	courtyard
	cloister
	store
	pools
	gallery
	crossing
)

func (s style) size(random *rand.Rand) point {
	half := pick(random, [...][]point{
		hall: {{2, 4}, {3, 4}}, rotunda: {{3, 3}}, courtyard: {{3, 4}, {4, 4}}, cloister: {{3, 3}, {3, 4}},
		store: {{2, 2}, {2, 3}}, pools: {{3, 3}, {3, 4}}, gallery: {{3, 3}}, crossing: {{3, 3}},
	}[s])
	if random.IntN(2) == 0 {
		return point{half.y, half.x}
	}
	return half
}

// cells yields each cell of a room's rectangle, with how far it is from the middle lines.
func (r *room) cells() iter.Seq2[point, point] {
	return func(yield func(point, point) bool) {
		for y := -r.half.y; y <= r.half.y; y++ {
			for x := -r.half.x; x <= r.half.x; x++ {
				if !yield(r.centre.plus(point{x, y}), point{abs(x), abs(y)}) {
					return
				}
			}
		}
	}
}

// mirrored is the cells at an offset in each quarter of a room.
func (r *room) mirrored(off point) (cells []point) {
	for p, from := range r.cells() {
		if from == off {
			cells = append(cells, p)
		}
	}
	return cells
}

func (m *generator) build(r *room) {
	t, floor := m.theme, float64(r.floor)
	r.look = look{floor: floor, walls: pick(m.Rand, t.walls), ground: pick(m.Rand, t.floors), roof: pick(m.Rand, t.ceilings)}
	for r.look.roof == r.look.walls || r.look.ground == r.look.roof {
		r.look.roof = pick(m.Rand, append([]string{"concrete", "slate"}, t.ceilings...))
	}
	[...]func(*room){
		hall: m.buildHall, rotunda: m.buildRotunda, courtyard: m.buildCourtyard, cloister: m.buildCloister,
		store: m.buildStore, pools: m.buildPools, gallery: m.buildGallery, crossing: m.buildCrossing,
	}[r.style](r)
}

// fill lays a room's own look, with its corners cut off by so many cells.
func (m *generator) fill(r *room, height float64, chamfer int) {
	r.look.ceiling = r.look.floor + height
	for p, off := range r.cells() {
		switch inset := r.half.x - off.x + r.half.y - off.y; {
		case inset >= chamfer:
			m.ground[p], r.free = m.char(r.look), append(r.free, p)
		case inset == chamfer-1:
			m.ground[p] = slant(r, p)
		}
	}
}

// slant is whichever of the two diagonals looks right in the text.
func slant(r *room, p point) rune {
	if (p.x < r.centre.x) == (p.y < r.centre.y) {
		return '/'
	}
	return '\\'
}

// paint changes the look of the cells within some distance of the middle lines.
func (m *generator) paint(r *room, l look, within point) {
	for p, off := range r.cells() {
		if off.x <= within.x && off.y <= within.y && slices.Contains(r.free, p) {
			m.ground[p] = m.char(l)
		}
	}
}

func (r *room) use(cells ...point) {
	r.free = slices.DeleteFunc(r.free, func(p point) bool { return slices.Contains(cells, p) })
}

func (m *generator) stand(r *room, char rune, cells ...point) {
	for _, p := range cells {
		m.things[p] = char
	}
	r.use(cells...)
}

func (m *generator) addLight(color string, strength, reach, height float64, cells ...point) {
	for _, p := range cells {
		m.lights[p] = m.define(fmt.Sprintf("light = %q, strength = %g, reach = %g, light-height = %g", color, strength, reach, height))
	}
}

// illuminate sets the theme's own kind of light in some cells.
func (m *generator) illuminate(r *room, color string, cells ...point) {
	for _, p := range cells {
		if m.theme.flames && p.x != r.centre.x && p.y != r.centre.y {
			m.stand(r, m.define(fmt.Sprintf(`thing = "brazier", light = %q, strength = 1.1`, color)), p)
		} else {
			m.overhead(color, p)
		}
	}
}

func (m *generator) overhead(color string, p point) {
	fitting := `ceiling-material = "light"`
	if m.theme.flames {
		fitting = `thing = "lamp"`
	}
	m.lights[p] = m.define(fmt.Sprintf("%s, light = %q, strength = 1", fitting, color))
}

// addOrnaments sets the theme's ornament in a room's walls, either side of the middle of each.
func (m *generator) addOrnaments(r *room) {
	if m.theme.ornament == "emblem" && r.floor%4 != 0 {
		return // it is 4 m tall and stands on height 0, so it would be cut in half
	}
	for _, side := range sides {
		for _, along := range [...]int{-2, 2} {
			m.ground[r.wall(side).plus(side.across().times(along))] = m.define(fmt.Sprintf("wall = %q", m.theme.ornament))
		}
	}
}

func (m *generator) pillar(shape string) rune {
	return m.define(fmt.Sprintf("shape = %q, size = 0.9, material = %q", shape, m.theme.pillar))
}

// scatter stands obstacles off the middle lines and apart, so that they can shut nothing in.
func (m *generator) scatter(r *room, count int, chars ...rune) {
	for _, p := range shuffled(m.Rand, r.free) {
		alone := p.x != r.centre.x && p.y != r.centre.y
		for i := range 9 {
			alone = alone && m.things[p.plus(point{i%3 - 1, i/3 - 1})] == 0
		}
		if alone && count > 0 {
			m.stand(r, pick(m.Rand, chars), p)
			count--
		}
	}
}

func (m *generator) pool(r *room) look {
	l := r.look
	l.floor, l.ground = l.floor-0.4, m.theme.pool
	if m.theme.hazard > 0 {
		l.more = fmt.Sprintf(", hazard = %d", m.theme.hazard)
	}
	return l
}
