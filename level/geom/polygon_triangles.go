package geom

import "slices"

// stepsPerCorner bounds the search for ears, which keeps the time in step with the corners.
const stepsPerCorner = 400

// A Triangulator cuts polygons into triangles. The zero value is ready; it reuses its memory.
type Triangulator struct {
	polygon        Polygon
	previous, next []int32 // the corners that remain; next is -1 for one cut off
	queue          []candidate
	visits         []int32    // how often each corner has been queued; only its last entry counts
	dents          cornerTree // the corners that are not convex; only those can spoil an ear
	triangles      [][3]int32
	steps          int
}

type candidate struct{ corner, visit int32 }

// Cut returns len(p)-2 triangles, as indices into p, which are good until the next call. The
// polygon runs counter-clockwise, has three corners or more, and may be concave or touch itself.
// One that crosses itself is covered only roughly, as is one so tangled that the search runs out.
func (t *Triangulator) Cut(p Polygon) (triangles [][3]int32, ranOut bool) {
	t.start(p)
	last := int32(0)
	for head := 0; len(t.triangles) < len(p)-2; {
		if t.steps < 0 {
			last = t.next[t.clip(last)]
			continue
		}
		if head == len(t.queue) {
			last = t.clip(t.leastHarmful(last))
			continue
		}
		c := t.queue[head]
		head++
		if t.next[c.corner] >= 0 && c.visit == t.visits[c.corner] && t.isEar(c.corner) {
			last = t.clip(c.corner)
		}
	}
	return t.triangles, t.steps < 0
}

func (t *Triangulator) start(p Polygon) {
	*t = Triangulator{p, t.previous[:0], t.next[:0], t.queue[:0], t.visits[:0], t.dents[:0], t.triangles[:0], stepsPerCorner * len(p)}
	n := int32(len(p))
	for i := range n {
		t.previous, t.next, t.visits = append(t.previous, (i+n-1)%n), append(t.next, (i+1)%n), append(t.visits, 0)
		t.queue = append(t.queue, candidate{i, 0})
		if t.bend(i) <= 0 {
			t.dents = append(t.dents, node{index: i, at: p[i]})
		}
	}
	t.dents.arrange()
}

// bend is positive at a convex corner.
func (t *Triangulator) bend(i int32) float64 {
	return leftOf(t.polygon[t.previous[i]], t.polygon[i], t.polygon[t.next[i]])
}

func (t *Triangulator) isEar(i int32) bool {
	a, b, c := t.polygon[t.previous[i]], t.polygon[i], t.polygon[t.next[i]]
	if bend := leftOf(a, b, c); bend <= 0 {
		// A repeated corner or a spike of no width can go at once. A straight corner must wait.
		return bend == 0 && b.Sub(a).Dot(c.Sub(b)) <= 0
	}
	return len(t.dents) == 0 || !t.dented(t.dents, &[3]Vec2{a, b, c}, Around(a, b, c))
}

// dented reports whether the outline reaches into an ear at one of the dents.
func (t *Triangulator) dented(dents cornerTree, ear *[3]Vec2, bounds Box) bool {
	if len(dents) == 0 {
		return false
	}
	t.steps--
	middle := len(dents) / 2
	d := &dents[middle]
	if !d.bounds.Touches(bounds) || rightOf(ear[0], ear[1], d.bounds) || rightOf(ear[1], ear[2], d.bounds) || rightOf(ear[2], ear[0], d.bounds) {
		return false
	}
	return t.next[d.index] >= 0 && t.intrudes(d.index, ear) ||
		t.dented(dents[:middle], ear, bounds) || t.dented(dents[middle+1:], ear, bounds)
}

func (t *Triangulator) intrudes(corner int32, ear *[3]Vec2) bool {
	p := t.polygon[corner]
	if at := slices.Index(ear[:], p); at >= 0 {
		// Where the outline touches itself, what matters is whether its edges lead inside.
		for _, q := range [2]Vec2{t.polygon[t.previous[corner]], t.polygon[t.next[corner]]} {
			if leftOf(p, ear[(at+1)%3], q) > 0 && leftOf(ear[(at+2)%3], p, q) > 0 {
				return true
			}
		}
		return false
	}
	return leftOf(ear[0], ear[1], p) >= 0 && leftOf(ear[1], ear[2], p) >= 0 && leftOf(ear[2], ear[0], p) >= 0
}

// rightOf reports whether all of a box is to the right of the line from a to b.
func rightOf(a, b Vec2, box Box) bool {
	leftmost := box.Min
	if b.Y < a.Y {
		leftmost.X = box.Max.X
	}
	if b.X > a.X {
		leftmost.Y = box.Max.Y
	}
	return leftOf(a, b, leftmost) < 0
}

// leastHarmful picks the corner to cut off when none was an ear when last tried: one that has
// become an ear since, or else the one with the smallest triangle.
func (t *Triangulator) leastHarmful(from int32) int32 {
	best := from
	for i := t.next[from]; ; i = t.next[i] {
		t.steps--
		if t.steps < 0 || t.isEar(i) {
			return i
		}
		if a, b := t.bend(i), t.bend(best); a*a < b*b {
			best = i
		}
		if i == from {
			return best
		}
	}
}

// clip cuts off a corner and returns one that remains. Its neighbours go to the back of the
// queue, which keeps triangles small for as long as may be.
func (t *Triangulator) clip(i int32) int32 {
	before, after := t.previous[i], t.next[i]
	t.triangles = append(t.triangles, [3]int32{before, i, after})
	t.next[before], t.previous[after], t.next[i] = after, before, -1
	for _, neighbour := range [2]int32{before, after} {
		t.visits[neighbour]++
		t.queue = append(t.queue, candidate{neighbour, t.visits[neighbour]})
	}
	return after
}
