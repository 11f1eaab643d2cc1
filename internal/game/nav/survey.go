package nav

import (
	"iter"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// MaxSurvey is the most nodes that a survey covers: the floor of some 200,000 cells of a grid.
const MaxSurvey = 3_400_000

// A Survey is all that could ever be walked to from the start, as regions and the links between
// them. It never changes once made.
type Survey struct {
	*Graph
	Regions []Region
	Whole   bool // it was not cut short by MaxSurvey

	regionOf []int32 // by the id of a node: 1 + its region, or 0
	widest   Passage // all that the moving parts could ever do
}

// A Region is nodes of one chunk, alike in toll and in the moving parts that they touch, among which
// a body can walk freely and set nothing off.
type Region struct {
	Middle *Node
	Links  []Link
	nodes  []*Node // only while surveying
}

// A Link is a way from one region to another.
type Link struct {
	From, To *Node
	Region   int32   // that it leads to
	Trips    []int32 // the triggers that it sets off
	Leap     *Leap   // nil for a step

	gap *contact // nil if no moving part has a say
}

// Survey is made by the first call. In a large level that takes seconds.
func (g *Graph) Survey() *Survey { return g.survey() }

func (g *Graph) newSurvey() *Survey {
	s := &Survey{Graph: g}
	s.widest.Expect(g.open)
	for i := range g.open.Sectors {
		if slot := g.open.Sectors[i].Slot; slot != 0 {
			s.widest.Include(level.FloorHeight, slot-1, g.open.Extent(i).Floor.High)
		}
	}
	s.label(g.At(g.open.Start.At))
	for i := range g.open.Triggers {
		if to := g.open.Triggers[i].Teleports(); to != nil {
			s.label(g.At(to.At))
		}
	}
	for i := 0; i < len(s.Regions); i++ {
		if g.Len() > MaxSurvey {
			return s
		}
		links := s.findLeaps(int32(i), s.findSteps(int32(i)))
		s.Regions[i].Links, s.Regions[i].nodes = slices.Clip(links), nil
	}
	s.Whole = true
	return s
}

// Widest is all that the moving parts could ever do. The caller must not change it.
func (s *Survey) Widest() *Passage { return &s.widest }

// RegionOf is the region that holds a node, or level.None.
func (s *Survey) RegionOf(n *Node) int32 {
	if n == nil || int(n.id) >= len(s.regionOf) {
		return level.None
	}
	return s.regionOf[n.id] - 1
}

// Nodes yields the surveyed nodes of the lattice points in an area, or of every few along each axis.
func (s *Survey) Nodes(area geom.Box, every int32) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		area = area.Grown(s.Radius).Within(s.open.Bounds)
		left, bottom := latticeCell(area.Min)
		right, top := latticeCell(area.Max)
		for row := bottom; row <= top; row += every {
			for col := left; col <= right; col += every {
				if n := s.node(nil, col, row); s.RegionOf(n) != level.None && !yield(n) {
					return
				}
			}
		}
	}
}

// Allows reports whether a link can be taken in a passage.
func (s *Survey) Allows(p *Passage, l *Link) bool {
	if l.Leap != nil {
		return l.Leap.effort != 0 || s.lands(p, l.Leap, s.Speed)
	}
	return l.gap == nil || s.passes(p, l.From, l.To, l.gap)
}

// label is the region of a node, which it makes if there is none.
func (s *Survey) label(first *Node) int32 {
	if region := s.RegionOf(first); region != level.None || first == nil {
		return region
	}
	region, nodes := int32(len(s.Regions)), []*Node{first}
	s.mark(first, region)
	var sum geom.Vec2
	for i := 0; i < len(nodes); i++ {
		n := nodes[i]
		s.link(n)
		sum = sum.Add(n.At.XY())
		for way := range ways {
			if next := s.neighbour(n, way); next != nil && s.RegionOf(next) == level.None && s.alike(n, next, way) {
				s.mark(next, region)
				nodes = append(nodes, next)
			}
		}
	}
	middle, mean := first, sum.Scale(1/float64(len(nodes)))
	for _, n := range nodes {
		if n.At.XY().Sub(mean).Len() < middle.At.XY().Sub(mean).Len() {
			middle = n
		}
	}
	s.Regions = append(s.Regions, Region{Middle: middle, nodes: nodes})
	return region
}

func (s *Survey) mark(n *Node, region int32) {
	for int(n.id) >= len(s.regionOf) {
		s.regionOf = append(s.regionOf, 0)
	}
	s.regionOf[n.id] = region + 1
}

func (n *Node) gap(way int) *contact {
	if n.junction == nil {
		return nil
	}
	return n.junction.gaps[way]
}

// alike reports whether two neighbours belong in one region.
func (s *Survey) alike(a, b *Node, way int) bool {
	if a.chunk != b.chunk || a.Toll != b.Toll || a.steps&(1<<way) == 0 {
		return false
	}
	s.link(b)
	if b.steps&(1<<(way^4)) == 0 || s.SetsOff(a, b) || s.SetsOff(b, a) {
		return false
	}
	gap := a.gap(way)
	if gap == nil {
		return true
	}
	here := a.junction.here
	return here == b.junction.here && gap.within(here) && gap.floor <= here.floor && gap.ceiling >= here.ceiling
}

// findSteps keeps, of the steps that are alike in where they lead and in what they need and set off,
// the one that is least out of the way.
func (s *Survey) findSteps(region int32) (links []Link) {
	for _, n := range s.Regions[region].nodes {
		for way := range ways {
			to := s.neighbour(n, way)
			if s.RegionOf(to) == region || !s.canStep(&s.widest, n, to, way) {
				continue
			}
			link := Link{From: n, To: to, Region: s.label(to), gap: n.gap(way)}
			if n.nearLine {
				link.Trips = slices.Sorted(s.Trips(n, to))
			}
			i := slices.IndexFunc(links, func(l Link) bool {
				return l.Region == link.Region && l.gap == link.gap && slices.Equal(l.Trips, link.Trips)
			})
			if i < 0 {
				links = append(links, link)
			} else if s.detour(region, &link) < s.detour(region, &links[i]) {
				links[i] = link
			}
		}
	}
	return links
}

func (s *Survey) detour(region int32, l *Link) float64 {
	return s.Regions[region].Middle.At.Sub(l.From.At).Len() + l.To.At.Sub(l.From.At).Len() + s.Regions[l.Region].Middle.At.Sub(l.To.At).Len()
}
