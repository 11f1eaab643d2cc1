package viewer

import (
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/raycaster"
)

// A wire is a mesh's distinct points and the outlines of its faces, each edge once.
type wire struct {
	points []geom.Vec3
	edges  [][2]int32
	facets []facet

	dots                  []dot
	pointShown, edgeShown []bool
}

// A facet is a triangle. Those of its edges that only cut a larger face in two are seams.
type facet struct {
	points, edges [3]int32
	twoSided      bool
}

const seam = -1

// A dot is a point on the canvas. Its nearness is 1/depth, which changes evenly along a line.
type dot struct{ x, y, nearness float32 }

// toward is the dot a fraction t of the way to e.
func (d dot) toward(e dot, t float32) dot {
	return dot{d.x + (e.x-d.x)*t, d.y + (e.y-d.y)*t, d.nearness + (e.nearness-d.nearness)*t}
}

func newWire(m *mesh.Mesh) *wire {
	w := &wire{facets: make([]facet, len(m.Triangles))}
	pointOf, pointAt := make([]int32, len(m.Vertices)), map[geom.Vec3]int32{}
	for i := range m.Vertices {
		at := m.Vertices[i].Position
		point, known := pointAt[at]
		if !known {
			point = int32(len(w.points))
			pointAt[at], w.points = point, append(w.points, at)
		}
		pointOf[i] = point
	}
	edgeOf := make(map[[2]int32]int32, len(m.Triangles)*3/2)
	for i, t := range m.Triangles {
		f := facet{edges: [3]int32{seam, seam, seam}, twoSided: m.Materials[t.Material].TwoSided}
		for side, corner := range t.Corners {
			a, b := pointOf[corner], pointOf[t.Corners[(side+1)%3]]
			f.points[side] = a
			if t.Seams>>side&1 != 0 {
				continue
			}
			ends := [2]int32{min(a, b), max(a, b)}
			edge, known := edgeOf[ends]
			if !known {
				edge = int32(len(w.edges))
				edgeOf[ends], w.edges = edge, append(w.edges, ends)
			}
			f.edges[side] = edge
		}
		w.facets[i] = f
	}
	w.dots, w.pointShown, w.edgeShown = make([]dot, len(w.points)), make([]bool, len(w.points)), make([]bool, len(w.edges))
	return w
}

// project places the points as the renderer would in a picture of a size.
func (w *wire) project(turn geom.Transform, camera raycaster.Camera, width, height int) {
	focal := camera.Focal(width)
	for i, p := range w.points {
		p = turn.Point(p)
		at := slope(p)
		x, y := float64(width)/2+at.X*focal, float64(height)/2+(camera.Pitch-at.Y)*focal
		w.dots[i] = dot{float32(x), float32(y), float32(1 / (distance + p.Y))}
	}
}

// cull marks the points and edges of the faces that are turned towards the eye.
func (w *wire) cull() {
	clear(w.pointShown)
	clear(w.edgeShown)
	for i := range w.facets {
		f := &w.facets[i]
		if !w.faces(f) {
			continue
		}
		for side, edge := range f.edges {
			w.pointShown[f.points[side]] = true
			if edge != seam {
				w.edgeShown[edge] = true
			}
		}
	}
}

func (w *wire) faces(f *facet) bool {
	return f.twoSided || clockwise(&w.dots[f.points[0]], &w.dots[f.points[1]], &w.dots[f.points[2]]) < 0
}

func (w *wire) drawFaces(c *cover, culled bool) {
	for i := range w.facets {
		if f := &w.facets[i]; !culled || w.faces(f) {
			c.add(&w.dots[f.points[0]], &w.dots[f.points[1]], &w.dots[f.points[2]])
		}
	}
}

func (w *wire) drawPoints(c *canvas, culled bool) {
	for i, d := range w.dots {
		if !culled || w.pointShown[i] {
			c.point(d, len(w.dots))
		}
	}
}

func (w *wire) drawEdges(c *canvas, culled bool) {
	for i, edge := range w.edges {
		if !culled || w.edgeShown[i] {
			c.line(w.dots[edge[0]], w.dots[edge[1]])
		}
	}
}
