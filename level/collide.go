package level

import (
	"cmp"
	"math"

	"cellblock/level/geom"
)

// The size of the person whom our own formats build stairs, doors and railings for, in metres. A game
// takes its player's size from its cast.
const (
	PlayerRadius = 0.4
	PlayerHeight = 1.75
	PlayerStep   = 0.55
	EyeHeight    = 1.5
)

const skin = 1e-4 // metres of overlap that count as touching

// A Body is an upright cylinder.
type Body struct {
	At             geom.Vec3 // its feet
	Radius, Height float64
	Step           float64   // the highest rise that it walks up
	Cling          float64   // the deepest drop that its feet follow at once, rather than fall; 0 is Step
	Gravity        float64   // m/s²; without any it stays at its height
	Fall           float64   // metres a second, downwards
	Barred         WallFlags // walls with any of these stop it too
}

// Follows is the deepest drop that a body takes without leaving the ground.
func (b *Body) Follows() float64 { return cmp.Or(b.Cling, b.Step) }

// Player is a body of that size, under a gravity brisker than the real thing.
func Player(at geom.Vec3) Body {
	return Body{At: at, Radius: PlayerRadius, Height: PlayerHeight, Step: PlayerStep, Gravity: 22}
}

// Slide moves a body as far as it can go: along the walls that it meets, and up steps.
func (w *World) Slide(b Body, by geom.Vec2) Body {
	// No stride is longer than half the radius, so a wall cannot be jumped.
	length := by.Len()
	strides := math.Ceil(min(length, MaxExtent) / (b.Radius / 2))
	var buffer [256]int32
	for stride := 0.0; stride < strides; stride++ {
		near := w.WallsNear(buffer[:0], b.At.XY(), 2*b.Radius)
		moved := b
		moved.At = b.At.Add(by.Scale(min(length, MaxExtent) / length / strides).At(0))
		moved = w.separate(near, moved)
		floor, _, inside := w.clearance(near, moved)
		moved.At.Z = max(moved.At.Z, floor)
		if !inside || floor > b.At.Z+b.Step+skin {
			break
		}
		if _, overlap := w.deepest(near, moved); overlap > skin {
			// A body that a lift or a door has caught may still move, though no deeper in.
			if _, before := w.deepest(near, b); overlap > before {
				break
			}
		}
		b = moved
	}
	return b
}

// Settle lets time pass for a body: it falls to its floor, or rides it, and is eased out of
// anything that has moved into it.
func (w *World) Settle(b Body, seconds float64) Body {
	var buffer [256]int32
	near := w.WallsNear(buffer[:0], b.At.XY(), 2*b.Radius)
	floor, ceiling, inside := w.clearance(near, b)
	if !inside {
		return b
	}
	fall := b.Fall + b.Gravity*seconds
	switch {
	case b.Gravity == 0:
		b.At.Z = max(min(b.At.Z-fall*seconds, ceiling-b.Height), floor)
	case b.Fall == 0 && b.At.Z-floor <= b.Follows():
		b.At.Z = floor // feet keep to stairs and lifts that go down
	case fall < 0 && b.At.Z-fall*seconds+b.Height > ceiling:
		b.Fall = b.Gravity * seconds // thrown upwards, it has hit its head
	case b.At.Z-fall*seconds > floor:
		b.At.Z, b.Fall = b.At.Z-fall*seconds, fall
	default:
		b.At.Z, b.Fall = floor, 0
	}
	if freed := w.separate(near, b); freed != b && w.SectorAt(freed.At.XY()) != None {
		return freed
	}
	return b
}

// Eased is a body moved out of the walls that it was placed too near.
func (w *World) Eased(b Body) Body {
	for range 5 {
		before := b
		b = w.Settle(b, 1)
		if b == before {
			break
		}
	}
	return b
}

// Stand is a body on the floor at p, unless that is in rock.
func (w *World) Stand(b Body, p geom.Vec2) (standing Body, inside bool) {
	sector := w.SectorAt(p)
	if sector == None {
		return b, false
	}
	b.At, b.Fall = p.At(w.Floor(sector)), 0
	return b, true
}

// Fits reports whether a body can be where it is.
func (w *World) Fits(b Body) bool {
	var buffer [256]int32
	near := w.WallsNear(buffer[:0], b.At.XY(), b.Radius)
	floor, ceiling, inside := w.clearance(near, b)
	_, overlap := w.deepest(near, b)
	return inside && overlap <= skin && floor <= b.At.Z+b.Step+skin && max(b.At.Z, floor)+b.Height <= ceiling+skin
}

// HoldsPlayer reports whether a player can stand at p.
func (w *World) HoldsPlayer(p geom.Vec2) bool {
	body, inside := w.Stand(Player(geom.Vec3{}), p)
	return inside && w.Fits(body)
}

// Clearance is the highest floor that could bear a body, and the lowest ceiling over it.
// In rock both are at its feet.
func (w *World) Clearance(b Body) (floor, ceiling float64) {
	var buffer [256]int32
	floor, ceiling, _ = w.clearance(w.WallsNear(buffer[:0], b.At.XY(), b.Radius), b)
	return floor, ceiling
}

// WallsNear appends the walls that may be within reach of p.
func (l *Level) WallsNear(found []int32, p geom.Vec2, reach float64) []int32 {
	var buffer [128]int32
	for _, sector := range l.index.Touching(buffer[:0], geom.Box{Min: p, Max: p}.Grown(reach)) {
		for i := l.Sectors[sector].FirstWall; i < l.Sectors[sector].EndWall; i++ {
			wall := &l.Walls[i]
			if along := wall.Along.Dot(p.Sub(wall.A)); math.Abs(wall.Inside(p)) < reach && along > -reach && along < wall.Length+reach {
				found = append(found, i)
			}
		}
	}
	return found
}

// Overlaps reports whether any of a body is over a space of Motion.Live.
func (l *Level) Overlaps(b Body, index int) bool {
	var buffer [256]int32
	p := b.At.XY()
	for _, i := range l.WallsNear(buffer[:0], p, b.Radius) {
		if wall := &l.Walls[i]; l.Sectors[wall.Sector].Slot == index+1 && geom.Nearest(p, wall.A, wall.B).Sub(p).Len() < b.Radius-2*skin {
			return true
		}
	}
	sector := l.SectorAt(p)
	return sector != None && l.Sectors[sector].Slot == index+1
}

func (w *World) clearance(near []int32, b Body) (floor, ceiling float64, inside bool) {
	p := b.At.XY()
	sector := w.SectorAt(p)
	if sector == None {
		return b.At.Z, b.At.Z, false
	}
	floor, ceiling = w.Floor(sector), w.Space(sector).Headroom()
	for _, i := range near {
		wall := &w.Walls[i]
		if wall.Beyond == None || geom.Nearest(p, wall.A, wall.B).Sub(p).Len() >= b.Radius-2*skin {
			continue
		}
		beyond := w.Floor(int(wall.Beyond))
		if wall.Panel != None && !w.Panels[wall.Panel].Door && w.Panels[wall.Panel].Top <= b.At.Z+b.Step {
			beyond = max(beyond, w.Panels[wall.Panel].Top)
		}
		if beyond <= b.At.Z+b.Step {
			floor = max(floor, beyond)
		}
		ceiling = min(ceiling, w.Space(int(wall.Beyond)).Headroom())
	}
	return floor, ceiling, true
}

// separate pushes a body out of what it overlaps, by less than its radius in all.
func (w *World) separate(near []int32, b Body) Body {
	allowance := b.Radius / 2
	for range 4 {
		away, overlap := w.deepest(near, b)
		if overlap <= skin/2 {
			break
		}
		overlap = min(overlap, allowance)
		b.At = b.At.Add(away.Unit().Scale(overlap).At(0))
		allowance -= overlap
	}
	return b
}

// deepest is the largest overlap of a body with a wall or a panel, and the way out of it.
func (w *World) deepest(near []int32, b Body) (away geom.Vec2, overlap float64) {
	p := b.At.XY()
	for _, i := range near {
		wall := &w.Walls[i]
		var nearest geom.Vec2
		switch {
		case wall.Beyond == None || wall.Flags&(Impassable|b.Barred) != 0 || !w.admits(int(wall.Beyond), b):
			nearest = geom.Nearest(p, wall.A, wall.B)
		case wall.Panel != None && w.bars(int(wall.Panel), b):
			nearest = geom.Nearest(p, w.Panels[wall.Panel].A, w.Edge(int(wall.Panel)))
		default:
			continue
		}
		if depth := b.Radius - p.Sub(nearest).Len(); depth > overlap {
			away, overlap = p.Sub(nearest), depth
			if p == nearest {
				away = wall.Along.Left()
			}
		}
	}
	return away, overlap
}

func (w *World) admits(sector int, b Body) bool {
	s := w.Space(sector)
	return s.Floor <= b.At.Z+b.Step && max(s.Floor, b.At.Z)+b.Height <= s.Headroom()+skin
}

func (w *World) bars(panel int, b Body) bool {
	sheet := &w.Panels[panel]
	return w.Open[panel] < 1 && sheet.Top > b.At.Z+b.Step && sheet.Bottom < b.At.Z+b.Height
}
