package format

import (
	"maps"
	"slices"
	"strings"

	"cellblock/level"
)

// Unreachable is an error for each exit, key or switch that a player cannot get to from the start.
// Only our own format has such goals to check.
func (m *Map) Unreachable() []error {
	if m.locate == nil {
		return nil
	}
	s := newSearch(m.Level)
	s.explore(m.Level.SectorAt(m.Level.Start.At), progress{tags: map[string]bool{}})
	var faults []error
	for _, g := range s.goals {
		if !g.reached && s.effort > 0 {
			name := strings.ReplaceAll(string(g.Kind), "-", " ")
			faults = append(faults, m.locate(spotAt(g.At), "this "+name+" cannot be reached from the start"))
		}
	}
	return faults
}

// A search walks from sector to sector, as a player could.
type search struct {
	world  *level.World // with every door open
	goals  []goal
	narrow []bool // for each wall, that a player does not fit through it
	effort int    // walls still to be looked at; a search that runs out claims nothing
}

type goal struct {
	level.Thing
	sector  int
	reached bool
}

// progress is the keys held and the switches used.
type progress struct {
	keys level.Key
	tags map[string]bool
}

func newSearch(l *level.Level) *search {
	s := &search{world: l.AtRest(), narrow: make([]bool, len(l.Walls)), effort: 50_000_000}
	for i := range s.world.Open {
		s.world.Open[i] = 1
	}
	for _, thing := range l.Things {
		if thing.Kind == level.Exit || thing.Kind == level.Switch || thing.Kind.Key() != 0 || thing.Kind == level.Warden && thing.Tag != "" {
			s.goals = append(s.goals, goal{Thing: thing, sector: l.SectorAt(thing.At)})
		}
	}
	for i := range l.Walls {
		if wall := &l.Walls[i]; wall.Beyond != level.None && wall.Length < 3*level.PlayerRadius {
			s.narrow[i] = !s.fitsThrough(wall)
		}
	}
	return s
}

func (s *search) fitsThrough(wall *level.Wall) bool {
	near, far := s.world.Sectors[wall.Sector], s.world.Sectors[wall.Beyond]
	return near.Lift != 0 || far.Lift != 0 || slices.ContainsFunc([]float64{0.5, 0, 1, 0.25, 0.75}, func(t float64) bool {
		return s.world.Fits(level.Player(wall.A.Lerp(wall.B, t).At(max(near.Floor, far.Floor))))
	})
}

// floors is the lowest and the highest that a sector's floor can now be.
func (s *search) floors(sector int32, p progress) (low, high float64) {
	space := s.world.Sectors[sector].Space
	if space.Lift == 0 {
		return space.Floor, space.Floor
	}
	switch lift := s.world.Lifts[space.Lift-1]; {
	case lift.Tag == "":
		return lift.Low, lift.High
	case p.tags[lift.Tag]:
		return lift.High, lift.High
	default:
		return lift.Low, lift.Low
	}
}

func (s *search) crosses(wall *level.Wall, from, to int32, p progress) bool {
	fromLow, fromHigh := s.floors(from, p)
	toLow, _ := s.floors(to, p)
	feet := max(fromLow, toLow)
	if toLow > fromHigh+level.PlayerStep || feet+level.PlayerHeight > min(s.world.Sectors[from].Headroom(), s.world.Sectors[to].Headroom()) {
		return false
	}
	if wall.Panel == level.None {
		return true
	}
	panel := &s.world.Panels[wall.Panel]
	if panel.Door {
		return panel.Key&^p.keys == 0 && (panel.Tag == "" || p.tags[panel.Tag])
	}
	return panel.Top <= fromHigh+level.PlayerStep || panel.Bottom >= feet+level.PlayerHeight
}

// flood marks the sectors that can be walked to from one, or those from which it can be walked to.
func (s *search) flood(first int, p progress, outward bool) []bool {
	seen := make([]bool, len(s.world.Sectors))
	seen[first] = true
	s.effort -= len(seen)/16 + len(s.goals) + len(p.tags)
	for queue := []int32{int32(first)}; len(queue) > 0; queue = queue[1:] {
		sector := &s.world.Sectors[queue[0]]
		s.effort -= int(sector.EndWall - sector.FirstWall)
		for i := sector.FirstWall; i < sector.EndWall; i++ {
			wall := &s.world.Walls[i]
			from, to := wall.Sector, wall.Beyond
			if !outward {
				from, to = to, from
			}
			if wall.Beyond != level.None && !seen[wall.Beyond] && !s.narrow[i] && s.crosses(wall, from, to, p) {
				seen[wall.Beyond] = true
				queue = append(queue, wall.Beyond)
			}
		}
	}
	return seen
}

// take is the progress after a goal, and whether that is any gain.
func (p progress) take(g *goal) (progress, bool) {
	if key := g.Kind.Key(); key&^p.keys != 0 {
		p.keys |= key
		return p, true
	}
	if g.Tag == "" || p.tags[g.Tag] || g.Kind != level.Switch && g.Kind != level.Warden {
		return p, false
	}
	p.tags = maps.Clone(p.tags)
	p.tags[g.Tag] = true
	return p, true
}

// explore takes whatever can be fetched and brought back, then tries each one-way trip in turn.
func (s *search) explore(from int, p progress) {
	for s.effort > 0 && slices.ContainsFunc(s.goals, func(g goal) bool { return !g.reached }) {
		there, back := s.flood(from, p, true), s.flood(from, p, false)
		var beyond []*goal
		gained := false
		for i := range s.goals {
			g := &s.goals[i]
			if !there[g.sector] {
				continue
			}
			g.reached = true
			if next, gain := p.take(g); gain && back[g.sector] {
				p, gained = next, true
				s.effort -= len(p.tags)
			} else if gain {
				beyond = append(beyond, g)
			}
			if s.effort <= 0 {
				return
			}
		}
		if !gained {
			for _, g := range beyond {
				next, _ := p.take(g)
				s.explore(g.sector, next)
			}
			return
		}
	}
}
