package level

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A Detail is how finely light is baked.
type Detail int

// Far is for sectors so distant that baking them finely would be wasted.
const (
	Near Detail = iota
	Far
)

// FarDetail is the distance in metres from which Far will do.
const FarDetail = 56

// FullLight is the value of a lightmap's lane that shows a texture as it is. 255 doubles it.
const FullLight = 128

// A Lightmap is the baked light on a surface. Its plane's coordinates are X and Y for a floor or
// a ceiling, and distance from A and height for a wall.
type Lightmap struct {
	origin, perMetre geom.Vec2 // perMetre is in 256ths of a sample
	cols, rows       int       // at least 2 of each
	samples          []texture.Color
}

// At blends the four samples around a point. Beyond the edge it gives the edge.
func (m *Lightmap) At(p geom.Vec2) texture.Lanes {
	// Many points lie on an edge, so a branch there would often be mispredicted.
	clamp := func(n, most int) int {
		over := n&^(n>>63) - most
		return most + over&(over>>63)
	}
	x, y := clamp(int((p.X-m.origin.X)*m.perMetre.X), m.cols<<8-257), clamp(int((p.Y-m.origin.Y)*m.perMetre.Y), m.rows<<8-257)
	samples, at, across := m.samples, y>>8*m.cols+x>>8, uint64(x&0xff)
	return samples[at].Lanes().Mix(samples[at+1].Lanes(), across).
		Mix(samples[at+m.cols].Lanes().Mix(samples[at+m.cols+1].Lanes(), across), uint64(y&0xff))
}

// Lighting is the baked light of one sector.
type Lighting struct {
	Floor, Ceiling Lightmap
	Walls          []Lightmap // in the order of WallsOf; empty where a wall has nothing to show
}

type baking struct {
	rest    *World
	spare   atomic.Pointer[World] // another at rest, which a baker may take and change, and must put back as it was
	lights  geom.Index
	sectors [][2]atomic.Pointer[Lighting]
}

func (l *Level) prepareBaking() {
	boxes := make([]geom.Box, len(l.Lights))
	for i, light := range l.Lights {
		boxes[i] = l.Bounds
		if light.Reach > 0 {
			boxes[i] = geom.Around(light.At.XY()).Grown(light.Reach).Within(l.Bounds)
		}
	}
	l.baking = baking{rest: l.AtRest(), lights: geom.NewIndex(boxes), sectors: make([][2]atomic.Pointer[Lighting], len(l.Sectors))}
}

// Lighting returns a sector's light, baking it on first use. Any goroutine may call it.
func (l *Level) Lighting(sector int, detail Detail) *Lighting {
	slot := &l.baking.sectors[sector][detail]
	lighting := slot.Load()
	if lighting == nil {
		lighting = l.bake(sector, detail) // two goroutines at once only repeat the work
		slot.Store(lighting)
	}
	return lighting
}

// BakeSteps paints the materials and works out the light in small parts, for a caller who may stop
// between them. A level too large to bake in a moment has none, and is left to be baked as it is seen.
func (l *Level) BakeSteps() (steps []func()) {
	const largest = 40_000 // square metres
	if size := l.Bounds.Size(); size.X*size.Y > largest {
		return nil
	}
	all := l.SectorsIn(nil, l.Bounds)
	slices.SortFunc(all, func(a, b int32) int {
		return cmp.Compare(l.Sectors[a].Centre.Sub(l.Start.At).Len(), l.Sectors[b].Centre.Sub(l.Start.At).Len())
	})
	light := func(sectors []int32, detail Detail) {
		for _, sector := range sectors {
			if l.baking.sectors[sector][detail].Load() == nil {
				steps = append(steps, func() { l.Lighting(int(sector), detail) })
			}
		}
	}
	for _, sectors := range [][]int32{l.firstSeen(), all} {
		for _, sector := range sectors {
			steps = append(steps, func() { l.prepareMaterials(int(sector)) })
		}
		light(sectors, Near)
	}
	light(all, Far)
	return steps
}

// firstSeen lists the sectors whose floors or walls are in view from the start, from right to left. A frame
// is drawn from the left, so baking them beside it halves its work instead of repeating it.
func (l *Level) firstSeen() (sectors []int32) {
	const halfView, step, eye = 0.7, 0.02, 1.6 // radians; metres
	from, start := l.Locate(l.Start.At)
	listed := make([]bool, len(l.Sectors))
	for bearing := -halfView; bearing < halfView && start != None; bearing += step {
		sector, along, z := start, geom.Heading(l.Start.Angle+bearing), l.Sectors[start].Floor+eye
		low, high := -0.5, 0.5 // the slopes between which the view is still open
		for range l.Sectors {
			i, metres := l.Leave(sector, from, along)
			if i == None || metres > FarDetail {
				break
			}
			wall, open := &l.Walls[i], high-low
			if wall.Beyond == None || wall.Panel != None && l.Panels[wall.Panel].Opaque() {
				high = low
			} else {
				own, beyond := l.Sectors[sector].Space, l.Sectors[wall.Beyond].Space
				low, high = max(low, (max(own.Floor, beyond.Floor)-z)/metres), min(high, (min(own.Headroom(), beyond.Headroom())-z)/metres)
			}
			if high-low < open && !listed[sector] {
				sectors, listed[sector] = append(sectors, int32(sector)), true
			}
			if low >= high {
				break
			}
			sector = int(wall.Beyond)
		}
	}
	return sectors
}

func (l *Level) prepareMaterials(sector int) {
	prepare := func(materials ...*texture.Material) {
		for _, m := range materials {
			if m != nil {
				m.Prepare()
			}
		}
	}
	prepare(l.Sectors[sector].FloorMaterial, l.Sectors[sector].CeilingMaterial)
	for _, wall := range l.WallsOf(sector) {
		prepare(wall.Lower.Material, wall.Upper.Material, wall.Middle.Material)
	}
}

// newLightmap covers an area with samples about pitch metres apart, its edges included.
func newLightmap(area geom.Box, pitch float64) Lightmap {
	const most = 96
	size := area.Size()
	size = geom.Vec2{X: max(size.X, tolerance), Y: max(size.Y, tolerance)}
	steps := func(length float64) float64 { return min(max(math.Ceil(length/pitch-tolerance), 1), most) }
	across, down := steps(size.X), steps(size.Y)
	m := Lightmap{origin: area.Min, perMetre: geom.Vec2{X: 256 * across / size.X, Y: 256 * down / size.Y}, cols: int(across) + 1, rows: int(down) + 1}
	m.samples = make([]texture.Color, m.cols*m.rows)
	return m
}

// position is where in its plane a (possibly fractional) sample lies.
func (m *Lightmap) position(col, row float64) geom.Vec2 {
	return m.origin.Add(geom.Vec2{X: 256 * col / m.perMetre.X, Y: 256 * row / m.perMetre.Y})
}
