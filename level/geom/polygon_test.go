package geom

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// jagged is a polygon around the origin. On a grid, it has corners in line and repeated ones.
func jagged(random *rand.Rand, corners int, onGrid bool) (p Polygon) {
	for i := range corners {
		heading := Heading(2 * math.Pi * float64(i) / float64(corners))
		if onGrid {
			heading = Vec2{math.Round(heading.X * 3), math.Round(heading.Y * 3)}
			if len(p) > 0 && p[len(p)-1].Cross(heading) <= 0 || i > corners/2 && heading.Y == 0 && heading.X > 0 {
				p = append(p, p[len(p)-1])
				continue
			}
		}
		p = append(p, heading.Scale(float64(1+random.IntN(4))))
	}
	return p
}

func checkCut(t *testing.T, p Polygon) {
	t.Helper()
	triangles, ranOut := new(Triangulator).Cut(p)
	covered := 0.0
	for _, c := range triangles {
		covered += math.Abs(Polygon{p[c[0]], p[c[1]], p[c[2]]}.Area())
	}
	if ranOut || len(triangles) != len(p)-2 || math.Abs(covered-p.Area()) > 1e-6*p.Area() {
		t.Fatalf("%d triangles cover %g of %g (ran out: %v) in %v", len(triangles), covered, p.Area(), ranOut, p[:min(len(p), 40)])
	}
}

func TestTrianglesCoverAPolygonExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		p := jagged(random, 6+i%30, i%2 == 0)
		from := random.IntN(len(p))
		checkCut(t, slices.Concat(p[from:], p[:from]))
	}
	checkCut(t, jagged(random, 20_000, false))
}

func TestTrianglesLeaveAKeyholeOpen(t *testing.T) {
	frame := Polygon{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}
	for from := range frame {
		checkCut(t, slices.Concat(frame[from:], frame[:from]))
	}
}

func TestATangleIsGivenUp(t *testing.T) {
	random, p := rand.New(rand.NewPCG(3, 4)), make(Polygon, 5000)
	for i := range p {
		p[i] = Vec2{random.Float64(), random.Float64()}
	}
	if triangles, ranOut := new(Triangulator).Cut(p); !ranOut || len(triangles) != len(p)-2 {
		t.Errorf("got %d triangles, ran out: %v", len(triangles), ranOut)
	}
}

func TestPartsAreConvexAndEachOnOneSideOfAnOutline(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 200 {
		outline, steps := jagged(random, 5+i/2, false), 1_000_000
		var edges []Segment
		for j, a := range outline {
			edges = append(edges, Segment{a, outline[(j+1)%len(outline)]})
		}
		var all, inside float64
		for _, part := range (Polygon{{-5, -5}, {5, -5}, {5, 5}, {-5, 5}}).Partition(edges, &steps) {
			if !part.Convex() {
				t.Fatalf("%v is not convex", part)
			}
			if all += part.Area(); outline.Contains(part.Middle()) {
				inside += part.Area()
			}
		}
		if math.Abs(all-100) > 0.01 || math.Abs(inside-outline.Area()) > 0.01 {
			t.Fatalf("parts cover %g of 100, and %g of %g", all, inside, outline.Area())
		}
	}
}

func TestIndexFindsWhatASearchOfAllDoes(t *testing.T) {
	random, boxes := rand.New(rand.NewPCG(7, 8)), make([]Box, 300)
	for i := range boxes {
		boxes[i] = Around(Vec2{random.Float64() * 50, random.Float64() * 50}).Grown(random.ExpFloat64())
	}
	index := NewIndex(boxes)
	for _, area := range boxes {
		var want []int32
		for i, box := range boxes {
			if box.Touches(area) {
				want = append(want, int32(i))
			}
		}
		got := index.Touching(nil, area)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	}
}
