package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"cellblock/level/geom"
	"cellblock/level/texture"
)

// Limits on a level.
const (
	MaxWalls  = 1_500_000
	MaxExtent = 20_000 // metres from the origin
)

// tolerance is how near, in metres, two points must be to count as one.
const tolerance = 1e-3

// A Plan is what a reader hands to Build.
type Plan struct {
	Setting
	Shapes   []Shape // they must not overlap
	Panels   []Panel
	Lifts    []Lift
	Things   []Thing
	Triggers []Trigger
}

// A Shape becomes the sector with the same index.
type Shape struct {
	Corners  []geom.Vec2 // convex and counter-clockwise; corners in line are allowed
	Space    *Space
	Finishes []*Finish   // one for the edge after each corner, or one for all
	Flags    []WallFlags // one for the edge after each corner, or none
}

// Build joins shapes wherever their edges touch, hangs each panel in the openings that lie
// under it, stands the things on their floors and connects the triggers. Things in solid rock are
// left out. The plan's spaces become the level's own.
func Build(plan Plan) (*Level, error) {
	l := &Level{Setting: plan.withDefaults(), Panels: plan.Panels, Lifts: plan.Lifts}
	edges, err := l.placeSectors(plan.Shapes)
	if err != nil {
		return nil, err
	}
	panelBoxes := make([]geom.Box, len(l.Panels))
	for i, panel := range l.Panels {
		panelBoxes[i] = geom.Around(panel.A, panel.B).Grown(tolerance)
		if panel.Door {
			l.doors.Add(int32(i), panelBoxes[i])
		}
	}
	l.doors.Build()
	j := joiner{level: l, shapes: plan.Shapes, panels: geom.NewIndex(panelBoxes), steps: 30_000_000 + 200*edges}
	l.Walls = make([]Wall, 0, edges+edges/4)
	for sector := range l.Sectors {
		j.addWalls(sector)
		if j.steps < 0 {
			return nil, errors.New("too many walls crowd into one place")
		}
		if len(l.Walls) > MaxWalls {
			return nil, ErrTooManyWalls
		}
	}
	for _, thing := range plan.Things {
		if sector := l.SectorAt(thing.At); sector != None {
			thing.Z += l.Sectors[sector].Floor
			l.Things = append(l.Things, thing)
		}
	}
	if err := l.wire(plan.Triggers); err != nil {
		return nil, err
	}
	l.prepareBaking()
	return l, nil
}

// ErrTooManyWalls is Build's error for a plan with more than MaxWalls.
var ErrTooManyWalls = fmt.Errorf("more than the limit of %d walls", MaxWalls)

func (s Setting) withDefaults() Setting {
	if s.Sky.Zenith == 0 && s.Sky.Horizon == 0 {
		s.Sky.Zenith, s.Sky.Horizon = texture.RGB(0x3468b8), texture.RGB(0xb8d0e0)
	}
	s.Fog = cmp.Or(s.Fog, texture.RGB(0x0c0e14))
	s.Visibility = cmp.Or(s.Visibility, 40)
	return s
}

// placeSectors makes the sectors, without their walls, and counts their edges.
func (l *Level) placeSectors(shapes []Shape) (edges int, err error) {
	if len(shapes) == 0 {
		return 0, errors.New("there is no open space")
	}
	l.Sectors = make([]Sector, len(shapes))
	boxes := make([]geom.Box, len(shapes))
	l.Bounds = geom.Around(shapes[0].Corners...)
	for i, shape := range shapes {
		edges += len(shape.Corners)
		if edges > MaxWalls {
			return 0, ErrTooManyWalls
		}
		for _, corner := range shape.Corners {
			if !(math.Abs(corner.X) <= MaxExtent && math.Abs(corner.Y) <= MaxExtent) {
				return 0, fmt.Errorf("a wall lies beyond the limit of %d m from the origin", MaxExtent)
			}
		}
		bounds := geom.Around(shape.Corners...)
		l.Sectors[i] = Sector{Space: shape.Space, Bounds: bounds, Centre: geom.Polygon(shape.Corners).Middle()}
		boxes[i] = bounds.Grown(tolerance)
		l.Bounds = l.Bounds.Union(bounds)
	}
	l.index = geom.NewIndex(boxes)
	return edges, nil
}

// A joiner cuts the edges of shapes into walls, at each change of neighbour or of panel.
type joiner struct {
	level  *Level
	shapes []Shape
	panels geom.Index
	steps  int // comparisons left; real levels take under 50 an edge

	near, nearPanels []int32
	cuts             []cut
	shared, hung     []stretch
}

// A cut is a point on the edge in hand, with its distance along it.
type cut struct {
	at       geom.Vec2
	distance float64
}

// A stretch is the part of the edge in hand that a neighbour or a panel lies along.
type stretch struct {
	from, to float64
	owner    int32
}

func (j *joiner) addWalls(sector int) {
	l, shape := j.level, &j.shapes[sector]
	l.Sectors[sector].FirstWall = int32(len(l.Walls))
	j.near = l.index.Touching(j.near[:0], l.Sectors[sector].Bounds)
	j.nearPanels = j.panels.Touching(j.nearPanels[:0], l.Sectors[sector].Bounds)
	a := shape.Corners[0]
	for i := range shape.Corners {
		b := shape.Corners[(i+1)%len(shape.Corners)]
		if b == a {
			continue
		}
		edge := Wall{
			A: a, B: b, Along: b.Sub(a).Unit(), Length: b.Sub(a).Len(),
			Sector: int32(sector), Finish: shape.Finishes[i%len(shape.Finishes)],
		}
		if i < len(shape.Flags) {
			edge.Flags = shape.Flags[i]
		}
		j.addEdge(edge)
		a = b
	}
	l.Sectors[sector].EndWall = int32(len(l.Walls))
}

func (j *joiner) addEdge(edge Wall) {
	j.cuts, j.shared, j.hung = j.cuts[:0], j.shared[:0], j.hung[:0]
	box := geom.Around(edge.A, edge.B)
	j.steps -= len(j.near)
	if j.steps < 0 {
		return
	}
	for _, other := range j.near {
		if other == edge.Sector || edge.Flags&Sealed != 0 || !j.level.Sectors[other].Bounds.Grown(tolerance).Touches(box) {
			continue
		}
		corners := j.shapes[other].Corners
		j.steps -= len(corners)
		previous := corners[len(corners)-1]
		for _, corner := range corners {
			j.shared = j.overlap(j.shared, &edge, corner, previous, other)
			previous = corner
		}
	}
	for _, i := range j.nearPanels {
		panel := &j.level.Panels[i]
		j.hung = j.overlap(j.overlap(j.hung, &edge, panel.A, panel.B, i), &edge, panel.B, panel.A, i)
	}
	slices.SortFunc(j.cuts, func(a, b cut) int { return cmp.Compare(a.distance, b.distance) })
	j.cuts = append(j.cuts, cut{edge.B, edge.Length})

	from := cut{edge.A, 0}
	for i, to := range j.cuts {
		if to.distance-from.distance < tolerance && i < len(j.cuts)-1 {
			continue
		}
		wall, middle := edge, (from.distance+to.distance)/2
		wall.A, wall.B, wall.Length = from.at, to.at, to.distance-from.distance
		wall.Beyond, wall.Panel = ownerAt(j.shared, middle), None
		if wall.Beyond != None {
			wall.Panel = ownerAt(j.hung, middle)
		}
		j.level.Walls = append(j.level.Walls, wall)
		from = to
	}
}

// overlap notes the segment from a to b if it runs along the edge, in the same direction.
func (j *joiner) overlap(found []stretch, edge *Wall, a, b geom.Vec2, owner int32) []stretch {
	from, to := edge.Along.Dot(a.Sub(edge.A)), edge.Along.Dot(b.Sub(edge.A))
	start, end := max(from, 0), min(to, edge.Length)
	if end-start < min(tolerance, edge.Length/2) {
		return found
	}
	// Only the shared part need be in line: a short edge says little about a long one's far end.
	offset, slope := edge.Inside(a), (edge.Inside(b)-edge.Inside(a))/(to-from)
	if math.Abs(offset+slope*(start-from)) > tolerance || math.Abs(offset+slope*(end-from)) > tolerance || math.Abs(slope) > 0.1 {
		return found
	}
	for _, c := range [2]cut{{a, from}, {b, to}} {
		if c.distance > tolerance && c.distance < edge.Length-tolerance {
			j.cuts = append(j.cuts, c)
		}
	}
	return append(found, stretch{from - tolerance, to + tolerance, owner})
}

// ownerAt is the owner of the stretch that holds a distance most deeply, or None.
func ownerAt(stretches []stretch, distance float64) int32 {
	owner, deepest := int32(None), 0.0
	for _, s := range stretches {
		if depth := min(distance-s.from, s.to-distance); depth > deepest {
			owner, deepest = s.owner, depth
		}
	}
	return owner
}
