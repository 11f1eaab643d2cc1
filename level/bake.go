package level

import (
	"cmp"
	"math"
	"slices"

	"cellblock/internal/reuse"
	"cellblock/level/geom"
)

const (
	nearPitch, farPitch = 0.4, 2.0 // metres between samples
	standOff            = 0.02     // samples float this far off their surface, so it cannot shade itself
	cornerReach         = 1.1      // metres over which a corner darkens what is beside it
	cornerShade         = 0.42     // the share of light lost right in a corner
	sunDistance         = 500
	maxLights           = 32 // to a sector; the nearest count
)

// A baker works out the light of one sector, with the level at rest but that sector as open as it comes.
type baker struct {
	*World
	sector  int
	space   *Space
	pitch   float64
	lights  []*Light
	corners []*Wall // those near enough to darken it
	toSun   geom.Vec3

	samples []lightSample // of the lightmap in hand
}

// A lightSample is a point of a surface, with what direct returned for it.
type lightSample struct {
	at     geom.Vec3
	light  RGB
	hidden uint64
}

// A surface maps a lightmap's plane into space.
type surface struct {
	origin, across, up, normal geom.Vec3
}

func (l *Level) bake(sector int, detail Detail) *Lighting {
	s := &l.Sectors[sector]
	b := baker{World: l.baking.rest, sector: sector, space: s.Space, pitch: [...]float64{nearPitch, farPitch}[detail]}
	extent := l.Extent(sector)
	if l.Moves(sector) {
		b.space = b.Space(sector)
		if b.space.Floor != extent.Floor.Low || b.space.Ceiling != extent.Ceiling.High {
			b.World = l.baking.spare.Swap(nil)
			if b.World == nil {
				b.World = l.AtRest()
			}
			b.space = b.Space(sector)
			defer func() {
				*b.space = *s.Space
				l.baking.spare.Store(b.World)
			}()
			b.space.Floor, b.space.Ceiling = extent.Floor.Low, extent.Ceiling.High
		}
	}
	b.gather(detail)

	east, north, up := geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}
	lighting := &Lighting{Walls: make([]Lightmap, s.EndWall-s.FirstWall)}
	lighting.Floor = b.paint(s.Bounds, surface{up.Scale(extent.Floor.High), east, north, up})
	if !s.Outdoors {
		lighting.Ceiling = b.paint(s.Bounds, surface{up.Scale(extent.Ceiling.High), east, north, up.Scale(-1)})
	}
	for i, wall := range l.WallsOf(sector) {
		if bottom, top := b.mayShow(&wall); top > bottom {
			area := geom.Box{Min: geom.Vec2{Y: bottom}, Max: geom.Vec2{X: wall.Length, Y: top}}
			lighting.Walls[i] = b.paint(area, surface{wall.A.At(0), wall.Along.At(0), up, wall.Along.Left().At(0)})
		}
	}
	return lighting
}

func (b *baker) gather(detail Detail) {
	s := &b.Sectors[b.sector]
	for _, i := range b.baking.lights.Touching(nil, s.Bounds) {
		b.lights = append(b.lights, &b.Lights[i])
	}
	if len(b.lights) > maxLights {
		slices.SortStableFunc(b.lights, func(p, q *Light) int {
			return cmp.Compare(p.At.XY().Sub(s.Centre).Len(), q.At.XY().Sub(s.Centre).Len())
		})
		b.lights = b.lights[:maxLights]
	}
	b.toSun = b.Sky.ToSun()
	if b.Unshadowed || detail == Far {
		return
	}
	area := s.Bounds.Grown(cornerReach)
	for _, near := range b.index.Touching(nil, area) {
		walls := b.WallsOf(int(near))
		for i := range walls {
			if bottom, top := b.shownPart(&walls[i]); top > bottom && geom.Around(walls[i].A, walls[i].B).Touches(area) {
				b.corners = append(b.corners, &walls[i])
			}
		}
	}
}

// shownPart is the range of heights over which a wall can ever show a face.
func (b *baker) shownPart(wall *Wall) (bottom, top float64) {
	own := b.Extent(int(wall.Sector))
	floor, ceiling := own.Floor.Low, own.Ceiling.High
	if wall.Beyond == None {
		return floor, max(ceiling, floor+tolerance)
	}
	beyond := b.Extent(int(wall.Beyond))
	bottom, top = math.Inf(1), math.Inf(-1)
	if step := beyond.Floor.High; step > floor {
		bottom, top = floor, step
	}
	if lintel := beyond.Ceiling.Low; lintel < ceiling && b.Sectors[wall.Beyond].Lintel(b.Sectors[wall.Sector].Space) {
		bottom, top = min(bottom, lintel), max(top, ceiling)
	}
	if wall.Middle.Material != nil {
		return floor, ceiling
	}
	if wall.Panel != None {
		bottom, top = min(bottom, b.Panels[wall.Panel].Bottom), max(top, b.Panels[wall.Panel].Top)
	}
	return bottom, top
}

// mayShow is as shownPart, but never empty between spaces that can move apart: an Extent may fall short.
func (b *baker) mayShow(wall *Wall) (bottom, top float64) {
	bottom, top = b.shownPart(wall)
	own := b.Sectors[wall.Sector].Space
	if top <= bottom && wall.Beyond != None && own.Slot != b.Sectors[wall.Beyond].Slot {
		return own.Floor, own.Floor + tolerance
	}
	return bottom, top
}

func (b *baker) paint(area geom.Box, on surface) Lightmap {
	m := newLightmap(area, b.pitch)
	b.samples = reuse.Sized(b.samples, len(m.samples))
	pointAt := func(i int, right, up float64) geom.Vec3 {
		return b.place(on, m.position(float64(i%m.cols)+right, float64(i/m.cols)+up))
	}
	for i := range b.samples {
		s := &b.samples[i]
		s.at = pointAt(i, 0, 0)
		s.light, s.hidden = b.direct(s.at, on.normal)
	}
	for i, s := range b.samples {
		light := s.light
		if b.onShadowEdge(i, m.cols) {
			// More samples here turn a staircase into a soft line.
			for _, offset := range [...]geom.Vec2{{X: .2, Y: .55}, {X: .55, Y: -.2}, {X: -.2, Y: -.55}, {X: -.55, Y: .2}} {
				more, _ := b.direct(pointAt(i, offset.X, offset.Y), on.normal)
				light = light.Add(more)
			}
			light = light.Scale(1.0 / 5)
		}
		m.samples[i] = b.finish(s.at, on.normal, light).Lanes().Color()
	}
	return m
}

func (b *baker) onShadowEdge(i, cols int) bool {
	differs := func(other int) bool { return b.samples[other].hidden != b.samples[i].hidden }
	return i%cols > 0 && differs(i-1) || i%cols < cols-1 && differs(i+1) ||
		i >= cols && differs(i-cols) || i+cols < len(b.samples) && differs(i+cols)
}

// place is the point of a surface, pulled just inside the sector.
func (b *baker) place(on surface, at geom.Vec2) geom.Vec3 {
	p := on.origin.Add(on.across.Scale(at.X)).Add(on.up.Scale(at.Y))
	flat, walls := p.XY(), b.WallsOf(b.sector)
	for i := range walls {
		if depth := walls[i].Inside(flat); depth < standOff {
			flat = flat.Add(walls[i].Along.Left().Scale(standOff - depth))
		}
	}
	// At a sharp corner, or in a sliver, leaving one wall can cross another.
	centre := b.Sectors[b.sector].Centre
	for i := range walls {
		if depth := walls[i].Inside(flat); depth <= 0 {
			inner := walls[i].Inside(centre)
			flat = centre.Lerp(flat, 0.98*inner/max(inner-depth, tolerance))
		}
	}
	return flat.At(min(max(p.Z, b.Floor(b.sector)+standOff), b.space.Headroom()-standOff))
}

// direct is the light that reaches p from lamps and the sun, with a bit set for each that is hidden.
func (b *baker) direct(p, normal geom.Vec3) (sum RGB, hidden uint64) {
	for i, light := range b.lights {
		to := light.At.Sub(p)
		if to.Dot(normal) <= 0 || light.Reach > 0 && to.Dot(to) >= light.Reach*light.Reach {
			continue
		}
		distance := to.Len()
		facing := to.Dot(normal) / max(distance, tolerance)
		switch {
		case b.Unshadowed:
			if light.Reach > 0 {
				facing *= (light.Reach - distance) / (light.Reach + distance)
			}
			sum = sum.Add(light.Color.Scale(float32(facing)))
		case b.ends(p, to) == Nothing:
			// Light that grazes a surface still counts for something, in place of bounces.
			sum = sum.Add(light.Color.Scale(float32(light.Strength(distance*distance) * (0.3 + 0.7*facing))))
		default:
			hidden |= 1 << i
		}
	}
	if facing := b.toSun.Dot(normal); facing > 0 && b.Sky.Sun != (RGB{}) {
		if end := b.ends(p, b.toSun.Scale(sunDistance)); end == OpenSky || end == Nothing {
			sum = sum.Add(b.Sky.Sun.Scale(float32(min(0.3+facing, 1))))
		} else {
			hidden |= 1 << maxLights
		}
	}
	return sum, hidden
}

func (b *baker) ends(from, by geom.Vec3) Surface {
	hit := Hit{Sector: b.sector}
	b.follow(&hit, from, by)
	return hit.Surface
}

// finish adds ambient light, and the shading that tells one surface from the next.
func (b *baker) finish(p, normal geom.Vec3, direct RGB) RGB {
	side := float32(1 - 0.24*normal.X*normal.X - 0.2*max(-normal.Z, 0))
	if b.Unshadowed {
		// Such maps were lit for a bright monitor. The curve lets their dark rooms read.
		light := float64(min(b.space.Ambient.Add(direct).R, 1))
		return RGB{1, 1, 1}.Scale(side * float32(1.3*math.Pow(light, 0.38)))
	}
	open := float32(b.openness(p, normal))
	ambient := b.space.Ambient
	direct = direct.Scale((1 + side) * (1 + open) / 4)
	// Strong ambient light is eased before it is shaded, or the shading would be eased away with it.
	lit := func(ambient, direct float32) float32 {
		gain := max(shoulder(ambient), 1)
		return min(gain*shoulder(min(ambient, 1)*side*open+direct/gain), 2)
	}
	return RGB{lit(ambient.R, direct.R), lit(ambient.G, direct.G), lit(ambient.B, direct.B)}
}

// shoulder eases light above 1 towards 2, so that bright pools keep their shape.
func shoulder(light float32) float32 {
	if light <= 1 {
		return light
	}
	return 2 - 1/light
}

// openness is 1 in the open, and less near a corner.
func (b *baker) openness(p, normal geom.Vec3) float64 {
	nearness := func(distance float64) float64 {
		near := max(1-distance/cornerReach, 0)
		return cornerShade * near * near
	}
	// Keeping the strongest on each axis stops a wall counting once for each of its pieces.
	var shade geom.Vec3
	if normal.Z == 0 && !b.Moves(b.sector) {
		shade.Z = max(nearness(p.Z-b.space.Floor), nearness(b.space.Headroom()-p.Z))
	}
	for _, wall := range b.corners {
		inside := wall.Inside(p.XY())
		if inside < 0 || inside > cornerReach || wall.Along.Left().Dot(normal.XY()) > 0.5 {
			continue
		}
		if strength := nearness(geom.Nearest(p.XY(), wall.A, wall.B).Sub(p.XY()).Len()); strength > 0 {
			strength *= b.solidity(wall, p.Z)
			shade.X, shade.Y = max(shade.X, strength*wall.Along.Y*wall.Along.Y), max(shade.Y, strength*wall.Along.X*wall.Along.X)
		}
	}
	return (1 - shade.X) * (1 - shade.Y) * (1 - shade.Z)
}

// solidity is how much of a wall there is at a height, 0..1: a low step darkens little.
func (b *baker) solidity(wall *Wall, z float64) float64 {
	own := &b.Sectors[wall.Sector]
	switch {
	case z < own.Floor || z > own.Ceiling:
		return 0
	case wall.Beyond == None:
		return 1
	}
	return min(max(b.Floor(int(wall.Beyond))-z, z-b.Sectors[wall.Beyond].Headroom(), 0)/cornerReach, 1)
}
