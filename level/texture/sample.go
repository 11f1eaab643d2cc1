package texture

import "math"

// Level picks the size for a pixel that covers du by dv of the whole texture.
func (t *Texture) Level(du, dv float32) *Level {
	t.Prepare()
	return t.level(octave(du, t.shiftU)+blendZone/2, octave(dv, t.shiftV)+blendZone/2)
}

// A Filter is a blend of two sizes, so that no line shows where one gives way to the next.
type Filter struct {
	fine, coarse *Level
	weight       uint64 // of coarse, out of 256; mostly 0
}

// blendZone is how much of each octave, out of 256, is spent fading to the next.
const blendZone = 85

// Filter is Level for surfaces large enough to span several sizes.
func (t *Texture) Filter(du, dv float32) Filter {
	t.Prepare()
	u, v := octave(du, t.shiftU), octave(dv, t.shiftV)
	intoU, intoV := max(u&0xff-(256-blendZone), 0), max(v&0xff-(256-blendZone), 0)
	into := intoU + intoV
	if intoU > 0 && intoV > 0 {
		into /= 2
	}
	return Filter{t.level(u, v), t.level(u+blendZone, v+blendZone), uint64(into * (256 / blendZone))}
}

// Filter is the size alone, blended with no other.
func (l *Level) Filter() Filter { return Filter{fine: l} }

func (t *Texture) level(u, v int) *Level { return &t.levels[v>>8*(t.shiftU+1)+u>>8] }

// octave is log2 of a footprint in texels, in 256ths, as read off the float's bits. With its bias
// a level fades out while a pixel covers from 1.4 to 1.75 of its texels.
func octave(footprint float32, shift int) int {
	const bias = 64
	return min(max(int(math.Float32bits(footprint)&0x7fffffff>>15)+bias+(shift-127)<<8, 0), shift<<8)
}

// A Coord is a position along a repeating texture: the whole range of uint32 is one repeat.
type Coord = uint32

// At converts a position counted in repeats.
func At(repeats float64) Coord { return Coord(int64(repeats * (1 << 32))) }

// Sample blends the four texels around (u, v).
func (l *Level) Sample(u, v Coord) Lanes {
	var sample [1]Lanes
	l.line(sample[:], u, v, 0, 0, []int64{0}, 256)
	return sample[0]
}

// line is the one bilinear loop. It blends its samples into dst with a weight out of 256.
func (l *Level) line(dst []Lanes, u, v Coord, du, dv int64, at []int64, weight uint64) {
	texels := l.texels
	if len(texels) == 0 {
		return
	}
	// Positions are turned into texels, with 32 bits of fraction, ahead of the loop: shifts by a
	// variable are slow, and there are too few registers to hold them.
	shiftU, shiftV, last := l.shiftU&15, l.shiftV&15, uint(len(texels)-1)
	width := uint(1) << shiftU
	x0, y0 := int64(u)<<shiftU-1<<31, int64(v)<<shiftV-1<<31
	dx, dy := du<<shiftU>>Fraction, dv<<shiftV>>Fraction
	for i, t := range at[:len(dst)] {
		x, y := uint(x0+dx*t)>>24, uint(y0+dy*t)>>24
		left, right, upper := x>>8&(width-1), (x>>8+1)&(width-1), y>>8*width
		across := uint64(x & 0xff)
		texel := texels[(upper+left)&last].Lanes().Mix(texels[(upper+right)&last].Lanes(), across).
			Mix(texels[(upper+width+left)&last].Lanes().Mix(texels[(upper+width+right)&last].Lanes(), across), uint64(y&0xff))
		if weight != 256 {
			texel = dst[i].Mix(texel, weight)
		}
		dst[i] = texel
	}
}

// Inset is half a texel, in repeats. Sampling no nearer than this to an edge keeps the opposite edge out.
func (f *Filter) Inset() (u, v float64) {
	return 0.5 / float64(int(1)<<f.fine.shiftU), 0.5 / float64(int(1)<<f.fine.shiftV)
}

// Fraction is the number of bits after the point in the distances given to Line.
const Fraction = 12

// Line fills dst with samples along a line: for each t in at, from (u + du*t, v + dv*t).
func (f *Filter) Line(dst []Lanes, u, v Coord, du, dv int64, at []int64) {
	f.fine.line(dst, u, v, du, dv, at, 256)
	if f.weight != 0 {
		f.coarse.line(dst, u, v, du, dv, at, f.weight)
	}
}

// Clear reports whether all that Column could give at u is transparent, as between two bars.
func (f *Filter) Clear(u Coord) bool { return f.fine.clear(u) && (f.weight == 0 || f.coarse.clear(u)) }

func (l *Level) clear(u Coord) bool {
	x, mask := (u>>(24-l.shiftU)-128)>>8, uint32(1)<<l.shiftU-1
	left, right := x&mask, (x+1)&mask
	return (l.used[left/64]>>(left%64)|l.used[right/64]>>(right%64))&1 == 0
}

// Column fills dst with samples from (u, v) downwards, dv apart. It is quicker than Line.
func (f *Filter) Column(dst []Lanes, u, v, dv Coord) {
	f.fine.column(dst, u, v, dv, 256)
	if f.weight != 0 {
		f.coarse.column(dst, u, v, dv, f.weight)
	}
}

// column blends each pair of texels across once, however many samples fall beside it.
func (l *Level) column(dst []Lanes, u, v, dv Coord, weight uint64) {
	shiftV := l.shiftV & 15
	// Rows are counted from the first sample's, with 24 bits of fraction.
	start, step := uint64(v)<<shiftV>>8+1<<40-1<<23, uint64(dv)<<shiftV>>8
	var rows [32]Lanes
	for len(dst) > 0 {
		count, at := len(dst), start&(1<<24-1)
		if room := uint64(len(rows)-1)<<24 - 1 - at; uint64(count-1)*step > room {
			count = int(room/step) + 1
		}
		l.blendAcross(rows[:(at+uint64(count-1)*step)>>24+2], u, uint(start>>24))
		blendDown(dst[:count], &rows, at, step, weight)
		dst, start = dst[count:], start+uint64(count)*step
	}
}

// The two inner loops of column are kept apart, so that each has the registers to itself.

//go:noinline
func (l *Level) blendAcross(rows []Lanes, u Coord, first uint) {
	texels := l.texels
	if len(texels) == 0 {
		return
	}
	width, last := uint(1)<<(l.shiftU&15), uint(len(texels)-1)
	x := uint(u)*width>>24 - 128
	left, right, across := first*width+x>>8&(width-1), first*width+(x>>8+1)&(width-1), uint64(x&0xff)
	for i := range rows {
		rows[i] = texels[left&last].Lanes().Mix(texels[right&last].Lanes(), across)
		left, right = left+width, right+width
	}
}

//go:noinline
func blendDown(dst []Lanes, rows *[32]Lanes, at, step, weight uint64) {
	for i := range dst {
		texel := rows[at>>24&31].Mix(rows[(at>>24+1)&31], at>>16&0xff)
		if weight != 256 {
			texel = dst[i].Mix(texel, weight)
		}
		dst[i], at = texel, at+step
	}
}
