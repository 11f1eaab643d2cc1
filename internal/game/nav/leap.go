package nav

import (
	"iter"
	"math"
	"slices"

	"cellblock/level/geom"
)

const (
	leapWays   = 24   // directions tried from each ledge
	leapSample = 0.2  // metres between the places at which a leap is tried
	leapRange  = 20.0 // metres
)

// A Leap is a run off a ledge, over a gap.
type Leap struct {
	over   []*contact // every leapSample of the way
	effort float64    // if no moving part has a say in it, or else 0
}

// Effort is the share of running speed that a leap needs in a passage, or 0 if it cannot be made.
func (s *Survey) Effort(p *Passage, l *Leap) float64 {
	if l.effort != 0 || !s.lands(p, l, s.Speed) {
		return l.effort
	}
	for _, effort := range [...]float64{0.15, 0.3, 0.45, 0.6, 0.75, 0.9} {
		if s.lands(p, l, effort*s.Speed) {
			return effort
		}
	}
	return 1
}

// lands follows a leap at some speed, and reports whether it passes over a gap and gets to its end.
func (s *Survey) lands(p *Passage, l *Leap, speed float64) bool {
	start := p.room(l.over[0])
	z, fall, seconds := min(start.High, start.Ceiling-s.Height), 0.0, leapSample/speed
	overGap, room := false, start
	for i, c := range l.over {
		if i > 0 && c != l.over[i-1] {
			room = p.room(c)
		}
		overGap = overGap || room.Low < z-s.Follows()
		if room.Low > z+s.Step+slack || max(z, room.Low)+s.Height > room.Ceiling+slack {
			return false
		}
		if floor := min(room.High, z+s.Step); fall == 0 && z-floor <= s.Follows() || z <= floor {
			z, fall = min(floor, room.Ceiling-s.Height), 0
		} else {
			z, fall = z-(fall+s.Gravity*seconds/2)*seconds, fall+s.Gravity*seconds
		}
	}
	return overGap
}

// findLeaps adds the easiest leap to each region that no plain step leads to.
func (s *Survey) findLeaps(region int32, links []Link) []Link {
	for _, from := range s.Regions[region].nodes {
		if !s.onLedge(from) {
			continue
		}
		for way := range leapWays {
			ahead := geom.Heading(2 * math.Pi * float64(way) / leapWays)
			for to := range s.landings(from, ahead) {
				if s.RegionOf(to) != region {
					links = s.addLeap(links, from, to)
				}
			}
		}
	}
	return links
}

func (s *Survey) onLedge(n *Node) bool {
	top := s.Room(&s.widest, n).High
	for way := range ways {
		if next := s.neighbour(n, way); next != nil && n.steps&(1<<way) != 0 && next.At.Z < top-s.Follows() {
			return true
		}
	}
	return false
}

// landings yields the nodes in a direction that are too high to step onto from the gap before them, as
// far as a fall could come. It looks only at nodes, so it is quick and rough.
func (s *Survey) landings(from *Node, ahead geom.Vec2) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		top, last, overGap := s.Room(&s.widest, from).High, from, false
		for distance := Pitch; distance < leapRange; distance += Pitch {
			col, row := latticeCell(from.At.XY().Add(ahead.Scale(distance)))
			n := s.node(last.chunk, col, row)
			if n == nil {
				return
			}
			seconds := max(distance-2*s.Radius-2*Pitch, 0) / s.Speed
			z, room := top-s.Gravity*seconds*seconds/2, s.Room(&s.widest, n)
			if room.Low > z+s.Step || !overGap && room.Low >= top-s.Follows() && distance > 2*Pitch {
				return // it has come down, or is still on the ledge
			}
			if overGap && room.High > last.At.Z+s.Step && (!n.Rides() || !n.SameParts(last)) && !yield(n) {
				return
			}
			overGap, last = overGap || room.Low < top-s.Follows(), n
		}
	}
}

// awkwardness is a leap's length, and a little more for being off to one side, where it may clip a wall.
func (s *Survey) awkwardness(from, to *Node) float64 {
	return to.At.Sub(from.At).XY().Len() + s.Regions[s.RegionOf(from)].Middle.At.Sub(from.At).XY().Len()/5
}

func (s *Survey) addLeap(links []Link, from, to *Node) []Link {
	by, region := to.At.Sub(from.At).XY(), s.RegionOf(to)
	known := slices.IndexFunc(links, func(l Link) bool { return l.Region == region && (l.Leap != nil || l.gap == nil) })
	if known >= 0 && (links[known].Leap == nil || s.awkwardness(links[known].From, links[known].To) <= s.awkwardness(from, to)) {
		return links
	}
	var leap Leap
	for distance := 0.0; distance < by.Len()+leapSample; distance += leapSample {
		at := from.At.XY().Add(by.Unit().Scale(min(distance, by.Len())))
		c := s.contactAt(at, s.Radius-slack)
		body := s.Body
		body.At = at.At(max(c.floor, to.At.Z))
		if c.floor == far || s.scenery.WayOut(body).Len() > 0.1 {
			return links
		}
		leap.over = append(leap.over, s.intern(c))
	}
	effort := s.Effort(&s.widest, &leap)
	if effort == 0 {
		return links
	}
	if !slices.ContainsFunc(leap.over, func(c *contact) bool { return !c.fixed() }) {
		leap.effort = effort
	}
	link := Link{From: from, To: to, Region: s.label(to), Trips: slices.Sorted(s.Trips(from, to)), Leap: &leap}
	if known < 0 {
		return append(links, link)
	}
	links[known] = link
	return links
}
